"""Pages that are measured: each is one drawing, in millimetres from the paper's corner."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from hexlex.render.html.markup import Content, Html, tag
from hexlex.render.svg.elements import add, canvas, layer, placed, svg_text, write
from hexlex.render.svg.geometry import Box, Point

MARGIN = 10  # Home printers reach to about 5 mm from the edge.
_RULER = 50
_GAP, _MARK = 1.5, 3


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float

    def turned(self) -> Paper:
        return Paper(self.name, self.height, self.width)


PAPERS = {"a4": Paper("A4", 210, 297), "letter": Paper("Letter", 215.9, 279.4)}


class Sheet:
    """One page, with a caption and a ruler at its foot."""

    def __init__(self, paper: Paper, caption: str) -> None:
        self._paper = paper
        self._svg = canvas(Box(0, 0, paper.width, paper.height), caption)
        self._svg.attrib |= {"width": f"{paper.width}mm", "height": f"{paper.height}mm"}
        self.art = add(self._svg, "g")
        self._svg.append(marks := layer("marks"))
        self._marks = marks
        y, end = paper.height - 6, paper.width - MARGIN
        self.write(caption, (MARGIN, y), end - MARGIN - _RULER - 14, "start")
        self.write(f"{_RULER} mm", (end - _RULER - 1.5, y), 12, "end")
        self.line([(end - _RULER, y), (end, y)])
        for x in range(0, _RULER + 1, 10):
            self.line([(end - x, y - 0.8), (end - x, y + 0.8)])

    def write(self, text: str, at: Point, room: float, anchor: str = "middle") -> None:
        # Glyphs are spaced badly at a size of two or three units, so the type is scaled down.
        group = add(self._marks, "g", transform=placed(*at, 0.1))
        write(group, text, (0, 0), 25, 10 * room, text_anchor=anchor)

    def line(self, points: list[Point], dashes: str | None = None) -> None:
        path = "M" + "L".join(f"{x:.2f},{y:.2f}" for x, y in points)
        pen = {"fill": "none", "stroke": "#000", "stroke_dasharray": dashes}
        add(self._marks, "path", d=path, stroke_width=0.15, **pen)

    def cut_marks(self, round_: Box, xs: Iterable[float], ys: Iterable[float]) -> None:
        """Outside the box, at both ends of each cut."""
        left, top, width, height = round_.grown(_GAP)
        for x in xs:
            self.line([(x, top - _MARK), (x, top)])
            self.line([(x, top + height), (x, top + height + _MARK)])
        for y in ys:
            self.line([(left - _MARK, y), (left, y)])
            self.line([(left + width, y), (left + width + _MARK, y)])

    def html(self, *over: Content) -> Html:
        is_wide = self._paper.width > self._paper.height
        return tag("div.leaf" + ".turned" * is_wide, inline(self._svg), over)


def inline(svg: Element) -> Html:
    return Html(svg_text(svg))
