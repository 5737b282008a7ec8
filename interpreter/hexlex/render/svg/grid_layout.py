"""Where a grid's hexes or squares lie on the page, and the boxes beside them.

A map that wraps is drawn once. Beyond each seam, a rank of faint *repeats* stands for the cells of
the opposite edge, and a way across the seam leaves at one side and enters at the other.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from itertools import product
from math import dist, inf, sqrt
from statistics import fmean

from hexlex.board.board import Board
from hexlex.board.grid import Grid
from hexlex.board.hexes import Hexes
from hexlex.board.tiling import Cell, Corner, minus, plus
from hexlex.core.values import Place
from hexlex.render.svg.area_layout import in_rows
from hexlex.render.svg.geometry import Box, Point
from hexlex.render.svg.layout import AREA_HEIGHT, AREA_WIDTH, MARGIN, Area, Layout
from hexlex.style.maps import MapStyle

HEX_RADIUS, SQUARE_SIDE = 40, 76
_HALF_A_COUNTER = 23
_BOX_PITCH = AREA_WIDTH + 40, AREA_HEIGHT + 40
_ROOM_FOR_LINKS = 56


class GridLayout(Layout):
    context = 1.75 * HEX_RADIUS

    def __init__(
        self, board: Board, grid: Grid, style: MapStyle, *, half_hexes: bool = False
    ) -> None:
        self.grid, self.tiling = grid, grid.tiling
        wide, narrow = HEX_RADIUS, HEX_RADIUS * sqrt(3) / 2
        # From a centre to the furthest of its cell, and from one `Point` of the tiling to the next.
        self._reach = SQUARE_SIDE / 2, SQUARE_SIDE / 2
        self._unit: Point = SQUARE_SIDE, SQUARE_SIDE
        if isinstance(self.tiling, Hexes):
            is_flat = self.tiling.tops == "flat"
            self._reach = (wide, narrow) if is_flat else (narrow, wide)
            self._unit = (1.5 * wide, narrow) if is_flat else (narrow, 1.5 * wide)
        self.repeats = dict(self._repeats()) if grid.wraps else {}
        centres = list(map(self.spot, grid.cells))
        extent = Box.round([*centres, *map(self.spot, self.repeats)])
        extent = extent.grown(6) if half_hexes else extent.grown(*self._reach)
        areas, picture = {}, None
        if style.pins:
            pinned = _pinning(style.pins, centres)
            areas = {
                area: Area.at(pinned(at), list(map(pinned, style.outlines.get(area, ()))) or None)
                for area, at in style.positions.items()
            }
            if style.background and not style.background.pins:
                picture = Box.round([pinned((0, 0)), pinned(style.background.size)])
        parts = [extent, picture, *(each.bounds for each in areas.values())]
        taken = Box.round([corner for each in parts if each for corner in each.corners])
        areas |= _beside(board, centres, extent, taken, areas)
        super().__init__(board, style, areas, picture, centres, extent)
        if half_hexes:
            self.cut = Box.round(centres)
            if not areas:  # What the cut leaves of a picture needs no margin.
                shown = [self.cut.grown(MARGIN + 6), *filter(None, [self.picture])]
                self.box = Box.round([corner for each in shown for corner in each.corners])

    def _repeats(self) -> Iterator[tuple[Cell, int]]:
        for cell, step in product(self.grid.cells, self.tiling.steps):
            beyond = plus(cell, step)
            if beyond not in self.grid.places and (place := self.grid.place_at(beyond)) is not None:
                yield beyond, place

    def spot(self, cell: Cell) -> Point:
        """The centre of any cell of the endless field."""
        x, y = self.tiling.point(cell)
        return x * self._unit[0], y * self._unit[1]

    def point(self, corner: Corner) -> Point:
        x, y = self.spot(corner)
        return x / self.tiling.scale, y / self.tiling.scale

    def shape(self, cell: Cell) -> list[Point]:
        return list(map(self.point, self.tiling.corners(cell)))

    def frame(self, place: Place) -> Box:
        if self.area(place):
            return super().frame(place)
        return Box(*self.centre(place), 0, 0).grown(_HALF_A_COUNTER)

    def bounds(self, place: Place) -> Box:
        if self.area(place):
            return super().bounds(place)
        return Box(*self.centre(place), 0, 0).grown(*self._reach)

    def outline(self, place: Place) -> list[Point]:
        if self.area(place):
            return super().outline(place)
        return self.shape(self.grid.cells[place.index])

    def shows(self, window: Box, place: Place, margin: float = 0) -> bool:
        return window.grown(*(margin * each for each in self._reach)).meets(self.bounds(place))

    def sides(self, place: Place) -> Iterator[tuple[Cell, Corner, Corner]]:
        """Clockwise: the cell beyond each, and its two ends."""
        cell = self.grid.cells[place.index]
        corners = self.tiling.corners(cell)
        for step, start, end in zip(
            self.tiling.sides, corners, corners[1:] + corners, strict=False
        ):
            yield plus(cell, step), start, end

    def borders(self, places: Collection[Place]) -> Iterator[list[Corner]]:
        """The rings round some cells, and round the holes among them."""
        steps, count = self.tiling.sides, len(self.tiling.sides)
        inside = dict.fromkeys(self.grid.cells[each.index] for each in places)
        outer = [
            (it, at) for it in inside for at in range(count) if plus(it, steps[at]) not in inside
        ]
        left = set(outer)
        for cell, side in outer:
            ring = []
            while (cell, side) in left:
                left.remove((cell, side))
                ring.append(self.tiling.corners(cell)[side])
                side = (side + 1) % count
                # Round this corner, through the cells that are inside, to the next outer side.
                while (beyond := plus(cell, steps[side])) in inside:
                    cell, side = beyond, (side + count // 2 + 1) % count
            if ring:
                yield ring

    def is_on_the_rim(self, corner: Corner) -> bool:
        return any(cell not in self.grid.places for cell in self.tiling.cells_at(corner))

    def ways(self, a: Place, b: Place) -> list[tuple[Point, Point]]:
        """The line between two cells' centres, once for each piece that the seams cut it into."""
        grid = self.grid
        start, end = grid.ends(a.index, b.index)
        crossed = [] if end in grid.places else [it[0] for it in self.tiling.line(start, end)]
        passed = ((cell, grid.place_at(cell)) for cell in [start, *crossed, end])
        shifts = dict.fromkeys(minus(grid.cells[at], it) for it, at in passed if at is not None)
        return [(self.spot(plus(start, it)), self.spot(plus(end, it))) for it in shifts]


def _pinning(pins: dict[int, Point], centres: list[Point]) -> Callable[[Point], Point]:
    """A scan may be stretched, so each axis has its own scale if the pins lie apart along it."""
    (first, pin), (second, other_pin) = pins.items()
    here, there = centres[first], centres[second]
    across, down = (
        abs((there[axis] - here[axis]) / (other_pin[axis] - pin[axis]))
        if abs(there[axis] - here[axis]) > 2 * HEX_RADIUS and other_pin[axis] != pin[axis]
        else dist(here, there) / dist(pin, other_pin)
        for axis in (0, 1)
    )
    return lambda at: (here[0] + (at[0] - pin[0]) * across, here[1] + (at[1] - pin[1]) * down)


def _beside(
    board: Board, centres: list[Point], grid: Box, taken: Box, placed: Collection[int]
) -> dict[int, Area]:
    """A box lies beyond the edge that is nearest to the cells that it joins. The rest lie below."""
    rims = {(0, -1): grid.x, (0, 1): grid.x + grid.width, (1, -1): grid.y}
    rims[1, 1] = grid.y + grid.height
    wanted: dict[tuple[int, int], list[tuple[float, int]]] = {side: [] for side in rims}
    found: dict[int, Area] = {}
    apart = []
    for area in (each for each in board.areas if each not in placed):
        if joined := [centres[each] for each in board.adjacency[area] if each not in board.areas]:
            middle = [fmean(axis) for axis in zip(*joined, strict=True)]
            side = min(rims, key=lambda it: fmean(abs(at[it[0]] - rims[it]) for at in joined))
            wanted[side].append((middle[1 - side[0]], area))
        else:
            apart.append(area)
    for (axis, way), boxes in wanted.items():
        edge = taken[axis] + taken[axis + 2] * (way > 0)
        out, along = edge + way * ((AREA_WIDTH, AREA_HEIGHT)[axis] / 2 + _ROOM_FOR_LINKS), -inf
        for middle_along, area in sorted(boxes):
            along = max(middle_along, along + _BOX_PITCH[1 - axis])
            found[area] = Area.at((along, out) if axis else (out, along))
            taken = Box.round([*taken.corners, *found[area].frame.corners])
    first = grid.x + AREA_WIDTH / 2, taken.y + taken.height + MARGIN + AREA_HEIGHT / 2
    return found | in_rows(apart, first, grid.width, _BOX_PITCH)
