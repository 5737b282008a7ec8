"""Maps and counters as SVG.

`layout` says where each place lies, and `styling` how each thing looks in a state. The rest draw:
the ground, then overlays, then pieces, and a legend. `artist` puts them together.
"""

from hexlex.render.svg.artist import Artist
from hexlex.render.svg.elements import svg_text
from hexlex.render.svg.geometry import Box

__all__ = ["Artist", "Box", "svg_text"]
