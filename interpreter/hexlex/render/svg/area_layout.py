"""Where the areas of a map without a grid lie on the page."""

from __future__ import annotations

from collections.abc import Collection
from math import ceil, sqrt
from statistics import median

from hexlex.board.board import Board
from hexlex.core.values import Place
from hexlex.render.svg.arranging import arranged
from hexlex.render.svg.geometry import Box, Point
from hexlex.render.svg.layout import AREA_HEIGHT, AREA_WIDTH, Area, Layout
from hexlex.style.maps import MapStyle
from hexlex.style.outlines import room

_BRICK = AREA_WIDTH + 116, AREA_HEIGHT + 90
_LEAST_GAP = 36
_MOST_WIDENINGS = 3
# Half the height of the box that should fit in a middling outline, and in the smallest.
_USUAL_ROOM, _LEAST_ROOM = 52, 30
_MOST_FOR_THE_SMALLEST = 2  # One islet must not make the whole map vast.


class AreaLayout(Layout):
    def __init__(self, board: Board, style: MapStyle) -> None:
        boxes = [at for area, at in style.positions.items() if area not in style.outlines]
        scale, picture = max(_roomy_scale(boxes), _outline_scale(style)), None

        def scaled(point: Point) -> Point:
            return point[0] * scale, point[1] * scale

        areas = {
            area: Area.at(scaled(at), list(map(scaled, style.outlines.get(area, ()))) or None)
            for area, at in style.positions.items()
        }
        if style.background and not style.background.pins:
            picture = Box(0, 0, *scaled(style.background.size))
        super().__init__(board, style, areas | _unplaced(board, areas, picture), picture)

    def window(self, places: Collection[Place]) -> Box:
        """It grows to hold the whole of each box that is mostly within it."""
        window = wanted = super().window(places)
        boxes = [each.frame for each in self._areas.values() if not each.outline]
        for _ in range(_MOST_WIDENINGS if places else 0):
            held = (each.grown(self.context) for each in boxes if window.holds(each.centre))
            corners = [corner for each in (wanted, *held) for corner in each.corners]
            window = Box.round(corners).within(self.box)
        return window

    def shows(self, window: Box, place: Place, margin: float = 0) -> bool:
        """Of a box that is not wholly in the window, only its links show."""
        frame, outline = self._areas[place.index]
        if outline:
            return super().shows(window, place)
        return all(map(window.grown(1).holds, frame.corners))


def _outline_scale(style: MapStyle) -> float:
    """The drawing is enlarged until the outlines have room for a name and some counters."""
    rooms = [room(ring, style.positions[area]) for area, ring in style.outlines.items()]
    if not (rooms := [each for each in rooms if each > 0]):
        return 1
    usual = _USUAL_ROOM / median(rooms)
    return max(usual, min(_LEAST_ROOM / min(rooms), _MOST_FOR_THE_SMALLEST * usual))


def _roomy_scale(positions: Collection[Point]) -> float:
    """Positions may be in any unit: they are spread until their boxes keep apart."""

    def crowded(across: float, down: float) -> bool:
        cells: dict[tuple[float, float], Point] = {}
        for x, y in positions:
            column, row = x // across, y // down
            near = (cells.get((column + i, row + j)) for i in (-1, 0, 1) for j in (-1, 0, 1))
            if any(it and abs(it[0] - x) < across and abs(it[1] - y) < down for it in near):
                return True
            cells[column, row] = x, y
        return False

    scale = 1.0
    while crowded((AREA_WIDTH + _LEAST_GAP) / scale, (AREA_HEIGHT + _LEAST_GAP) / scale):
        scale *= 1.1
    return scale


def _unplaced(board: Board, given: dict[int, Area], picture: Box | None) -> dict[int, Area]:
    across, down = _BRICK
    if not (given or picture):
        bricks = enumerate(arranged(board.network))
        return {area: Area.at((x * across, y * down)) for area, (x, y) in bricks}
    points = [at for it in given.values() for at in it.outline or [it.frame.centre]]
    taken = Box.round([*points, *(picture.corners if picture else ())])
    lacking = [area for area in board.areas if area not in given]
    return in_rows(lacking, (taken.x, taken.y + taken.height + down), taken.width, _BRICK)


def in_rows(areas: list[int], first: Point, width: float, pitch: Point) -> dict[int, Area]:
    """Boxes from a first centre onwards, in rows of about that width."""
    in_a_row = max(int(width // pitch[0]), ceil(sqrt(len(areas))))
    spots = ((area, *divmod(index, in_a_row)) for index, area in enumerate(areas))
    return {
        area: Area.at((first[0] + column * pitch[0], first[1] + row * pitch[1]))
        for area, row, column in spots
    }
