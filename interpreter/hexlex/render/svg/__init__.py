"""Maps and counters as SVG.

A drawing is made in three steps. A `Layout` says where each place lies: `grid_layout` for hexes
and squares with the boxes beside them, and `area_layout` for a map of areas. `styling` says how
each thing looks in a state, from the style and otherwise from the declared fields. The rest draw
layers: the ground, then overlays, then pieces, and a legend. `artist` puts those together.
"""

from hexlex.render.svg.artist import Artist
from hexlex.render.svg.elements import svg_text
from hexlex.render.svg.geometry import Box

__all__ = ["Artist", "Box", "svg_text"]
