"""The map at its true size, cut into pages that overlap."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product
from math import ceil

from hexlex.game.snapshots import PlayerView
from hexlex.render.html.markup import Html
from hexlex.render.kit.paper import MARGIN, Paper, Sheet
from hexlex.render.svg import Artist, Box
from hexlex.render.svg.elements import add, clipped

OVERLAP = 10
_FOOT = 4  # More margin, for the caption.
_CROSS = 2


@dataclass(frozen=True)
class Tiling:
    """`scale` is in millimetres to a unit of the drawing, of which `box` is printed."""

    paper: Paper
    box: Box
    scale: float

    @classmethod
    def fewest(cls, paper: Paper, box: Box, scale: float) -> Tiling:
        """Upright or on its side, whichever takes less paper."""
        return min((cls(it, box, scale) for it in (paper, paper.turned())), key=lambda it: it.pages)

    @property
    def size(self) -> tuple[float, float]:
        return self.box.width * self.scale, self.box.height * self.scale

    @property
    def counts(self) -> tuple[int, int]:
        """Across and down."""
        rooms = self.paper.width - 2 * MARGIN, self.paper.height - 2 * MARGIN - _FOOT
        across, down = (
            max(ceil((length - OVERLAP) / (room - OVERLAP)), 1)
            for length, room in zip(self.size, rooms, strict=True)
        )
        return across, down

    @property
    def pages(self) -> int:
        return self.counts[0] * self.counts[1]


def tiles(tiling: Tiling, artist: Artist, view: PlayerView, scale_words: str) -> list[Html]:
    """In reading order. All are of one size, so that none is a sliver."""
    (across, down), (width, height), scale = tiling.counts, tiling.size, tiling.scale
    step = (width - OVERLAP) / across, (height - OVERLAP) / down
    frame = Box(MARGIN, MARGIN, step[0] + OVERLAP, step[1] + OVERLAP)
    pages = []
    for row, column in product(range(down), range(across)):
        where = f"row {row + 1} of {down}, column {column + 1} of {across}"
        sheet = Sheet(tiling.paper, f"Map, {where}. {scale_words}")
        x, y = tiling.box.x + column * step[0] / scale, tiling.box.y + row * step[1] / scale
        window = Box(x, y, frame.width / scale, frame.height / scale)
        # `placed` would round the scale, and the hexes with it.
        matrix = f"matrix({scale} 0 0 {scale} {MARGIN - x * scale} {MARGIN - y * scale})"
        shown = add(clipped(sheet.art, frame, "tile"), "g", transform=matrix)
        shown.extend(artist.bare_map(view, window))
        inside = frame.grown(-OVERLAP / 2)
        xs = [inside.x] * (column > 0) + [inside.x + inside.width] * (column < across - 1)
        ys = [inside.y] * (row > 0) + [inside.y + inside.height] * (row < down - 1)
        _mark_joins(sheet, frame, xs, ys)
        pages.append(sheet.html())
    return pages


def _mark_joins(sheet: Sheet, frame: Box, xs: list[float], ys: list[float]) -> None:
    """Each join runs down the middle of an overlap, with the same crosses on both pages."""
    sheet.cut_marks(frame, xs, ys)
    shares = (0.15, 0.5, 0.85)
    for x, y in [
        *product(xs, (frame.y + each * frame.height for each in shares)),
        *product((frame.x + each * frame.width for each in shares), ys),
    ]:
        sheet.line([(x - _CROSS, y), (x + _CROSS, y)])
        sheet.line([(x, y - _CROSS), (x, y + _CROSS)])
