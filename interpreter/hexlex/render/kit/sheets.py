"""Sheets of counters, each followed by its backs."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from hexlex.render.html.markup import Html
from hexlex.render.kit.faces import Cardboard
from hexlex.render.kit.paper import MARGIN, Paper, Sheet
from hexlex.render.svg import Box
from hexlex.render.svg.colours import ink_on
from hexlex.render.svg.counters import SIZE, draw_print
from hexlex.render.svg.elements import add, broken, layer, text_width, write
from hexlex.render.svg.looks import Face, Marker

_BLEED = 1  # Colour runs this far past each cut, since no printer lines two sides up exactly.
_WIDEST_SIGN = 3.7  # In ems.
_EDGE = MARGIN + 3


def marker_face(marker: Marker) -> Face:
    """Its sign, over what the legend calls it. A sign that is too long is set as that is."""
    label = "" if marker.label.casefold() == marker.text.casefold() else marker.label
    if text_width(marker.text, 1) > _WIDEST_SIGN:
        return Face(fill=marker.fill, label=marker.text + f" ({label})" * bool(label))
    return Face(fill=marker.fill, middle=marker.text, label=label)


def counter_sheets(paper: Paper, size: float, counters: Sequence[Cardboard]) -> list[list[Html]]:
    """Each sheet's one or two pages. No sheet of one page comes before a sheet of two."""
    pitch = size + 2 * _BLEED
    across, down = (int((each - 2 * _EDGE) // pitch) for each in (paper.width, paper.height))
    sheets = [counters[at : at + across * down] for at in range(0, len(counters), across * down)]
    last = max((at for at, some in enumerate(sheets, 1) if any(it.back for it in some)), default=0)
    pages: list[list[Html]] = [[] for _ in sheets]
    for number, some in enumerate(sheets, 1):
        # Centred, so that the columns fall on themselves when the leaf is turned over.
        rows = -(-len(some) // across)
        block = Box((paper.width - across * pitch) / 2, _EDGE, across * pitch, rows * pitch)
        xs, ys = (
            [start + at * pitch + cut for at in range(count) for cut in (_BLEED, _BLEED + size)]
            for start, count in ((block.x, across), (block.y, rows))
        )
        for side in ("fronts", "backs") if number <= last else ("fronts",):
            sheet = Sheet(paper, f"Counters of {size:g} mm, sheet {number}: {side}")
            sheet.cut_marks(block, xs, ys)
            sheet.art.append(group := layer("counters"))
            for index, counter in enumerate(some):
                row, column = divmod(index, across)
                x, y = block.x + (column + 0.5) * pitch, block.y + (row + 0.5) * pitch
                if side == "fronts":
                    _draw(group, counter.front, x, y, size)
                elif counter.back:
                    _draw(group, counter.back, paper.width - x, y, size)
            pages[number - 1].append(sheet.html())
    return pages


def _draw(parent: Element, face: Face, x: float, y: float, size: float) -> None:
    scale = size / SIZE
    group = add(parent, "g", transform=f"matrix({scale} 0 0 {scale} {x} {y})")
    bled = Box(0, 0, 0, 0).grown(SIZE / 2 + _BLEED / scale)
    add(group, "rect", **bled._asdict(), fill=face.fill, stroke="#999", stroke_width=0.2)
    ink, lines = face.ink or ink_on(face.fill), broken(face.label, 7, 50)
    lines = [*lines[:2], " ".join(lines[2:])] if lines[3:] else lines
    has_both = bool(lines and face.middle)
    above = add(group, "g", transform=f"translate(0 {-3 - 3 * len(lines)})") if has_both else group
    draw_print(above, face, bled.width)
    for index, line in enumerate(lines):
        at = 0, 8 * has_both + 7.5 * (index - (len(lines) - 1) / 2)
        write(group, line, at, 7, 43, fill=ink)
    if face.facing is not None:
        add(group, "path", d="M0-23l4 2.6h-8Z", fill=ink)
