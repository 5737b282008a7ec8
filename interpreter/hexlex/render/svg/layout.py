"""Where each place lies on the page. `area_layout` and `grid_layout` work that out."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby, product
from math import ceil, dist
from typing import NamedTuple

from hexlex.board.board import Board
from hexlex.core.values import Place
from hexlex.render.svg.geometry import Affine, Box, Point, between
from hexlex.style.maps import MapStyle
from hexlex.style.outlines import room, sides

AREA_WIDTH, AREA_HEIGHT = 212, 138
MARGIN = 26
_SMALLEST_FRAME = 64, 60
# How far aside a link's middle may be pulled, to pass round an area that is in its way.
_BOWS = (0, *(side * bow for bow in range(20, 320, 25) for side in (1, -1)))
_POINTS_ON_A_LINK = 24
_MOST_PAIRS_KEPT_APART = 50_000  # Of an area and a link.
# Outlines are compared at points this far apart, and touch if so many in a row lie together.
_BORDER_PITCH, _MOST_BORDER_POINTS, _SHORTEST_BORDER = 4, 100_000, 8


class Area(NamedTuple):
    """`frame` holds its name and counters. Without an `outline`, the frame is drawn as its box."""

    frame: Box
    outline: list[Point] | None = None

    @classmethod
    def at(cls, centre: Point, outline: list[Point] | None = None) -> Area:
        across, down = AREA_WIDTH / 2, AREA_HEIGHT / 2
        if outline:
            rooms = ((aspect, room(outline, centre, aspect)) for aspect in (1.5, 1, 2.5))
            fitting = ((min(aspect * half, across), min(half, down)) for aspect, half in rooms)
            across, down = max(fitting, key=lambda it: it[0] * it[1])
            across, down = max(across, _SMALLEST_FRAME[0] / 2), max(down, _SMALLEST_FRAME[1] / 2)
        return cls(Box(*centre, 0, 0).grown(across, down), outline)

    @property
    def bounds(self) -> Box:
        return Box.round([*self.frame.corners, *self.outline]) if self.outline else self.frame


class Layout:
    """What all maps have: centres, areas and the links to them. A grid adds its cells.

    `picture` is where the background lies, and `cut` the edge of a board with half-hexes. A
    picture with three pins may lie askew: `fit` puts it there, and `picture` is the box round it.
    """

    context: float = 44  # How much of its surroundings a cropped drawing shows.

    def __init__(
        self,
        board: Board,
        style: MapStyle,
        areas: Mapping[int, Area],
        picture: Box | None,
        cells: Sequence[Point] = (),
        grid_box: Box | None = None,
    ) -> None:
        self.background, self.picture = style.background, picture
        self.cut: Box | None = None
        self._areas = areas
        self._centres = [*cells, *(areas[each].frame.centre for each in board.areas)]
        self.fit: Affine | None = None
        if style.background and (pins := style.background.pins):
            self.fit = Affine.taking([*pins.values()], [self._centres[each] for each in pins])
            corners = Box(0, 0, *style.background.size).corners
            self.picture = picture = Box.round(list(map(self.fit.apply, corners)))
        self._links: dict[tuple[Place, Place], list[Point]] = {}
        self._borders: dict[int, tuple[list[Point], set[Point]]] = {}
        links = sum(b in areas for _, b in board.edges) if areas else 0
        self._avoids_areas = len(areas) * links <= _MOST_PAIRS_KEPT_APART
        parts = [grid_box, picture, *(each.bounds for each in areas.values())]
        self.box = Box.round([at for each in parts if each for at in each.corners]).grown(MARGIN)

    def centre(self, place: Place) -> Point:
        return self._centres[place.index]

    def area(self, place: Place) -> Area | None:
        """None for a cell of the grid."""
        return self._areas.get(place.index)

    def frame(self, place: Place) -> Box:
        """Where its counters stand."""
        return self._areas[place.index].frame

    def bounds(self, place: Place) -> Box:
        return self._areas[place.index].bounds

    def outline(self, place: Place) -> list[Point]:
        area = self._areas[place.index]
        return area.outline or area.frame.corners

    def on_the_board(self, point: Point, half_width: float) -> Point:
        """Words that a board's cut edge would lose move into the half-hex that is left."""
        return self.cut.grown(-half_width, -8).nearest(point) if self.cut else point

    def window(self, places: Collection[Place]) -> Box:
        if not places:
            return self.box
        wanted = Box.round([corner for each in places for corner in self.bounds(each).corners])
        return wanted.grown(self.context).within(self.box)

    def shows(self, window: Box, place: Place, margin: float = 0) -> bool:
        """Whether a window shows any of it. `margin` widens the window by so many cells' radii."""
        return window.meets(self.bounds(place))

    # ---- Links

    def link(self, a: Place, b: Place) -> list[Point]:
        """Points along the way from one frame to the other, the same in both directions."""
        if b < a:
            return self.link(b, a)[::-1]
        if (a, b) not in self._links:
            points = self._clearest(self.centre(a), self.centre(b))
            first, second = self.frame(a).grown(2), self.frame(b).grown(2)
            if not first.meets(second):
                points = _until(first, _until(second, points)[::-1])[::-1]
            self._links[a, b] = points
        return self._links[a, b]

    def _clearest(self, start: Point, end: Point) -> list[Point]:
        if not self._avoids_areas:
            return _bowed(start, end, 0)
        near = Box.round([start, end]).grown(max(_BOWS))
        others = [
            frame.grown(10)
            for frame, _ in self._areas.values()
            if near.holds(frame.centre) and frame.centre not in (start, end)
        ]
        tried = []
        for bow in _BOWS:
            points = _bowed(start, end, bow)
            faults = sum(box.holds(point) for box in others for point in points)
            if not (faults := faults + sum(not self.box.holds(point) for point in points)):
                return points
            tried.append((faults, abs(bow), points))
        return min(tried)[2]

    # ---- Outlines that touch

    def border(self, a: Place, b: Place) -> list[list[Point]]:
        """The stretches along which two outlines run together."""
        if not all((area := self.area(each)) and area.outline for each in (a, b)):
            return []
        (points, _), (_, near) = self._traced(min(a, b)), self._traced(max(a, b))
        runs = groupby(points, lambda point: self._square(point) in near)
        shared = (list(run) for is_shared, run in runs if is_shared)
        return [run for run in shared if len(run) >= _SHORTEST_BORDER]

    @cached_property
    def _pitch(self) -> float:
        rings = (each.outline for each in self._areas.values() if each.outline)
        length = sum(dist(*side) for ring in rings for side in sides(ring))
        return max(_BORDER_PITCH, length / _MOST_BORDER_POINTS)

    def _square(self, point: Point) -> Point:
        return point[0] // self._pitch, point[1] // self._pitch

    def _traced(self, place: Place) -> tuple[list[Point], set[Point]]:
        """Points all round its outline, and the small squares in and beside which they lie."""
        if place.index not in self._borders:
            points = list(_every(self._pitch, self.outline(place)))
            squares = set(map(self._square, points))
            near = {(x + i, y + j) for x, y in squares for i, j in product((-1, 0, 1), repeat=2)}
            self._borders[place.index] = points, near
        return self._borders[place.index]


def _every(pitch: float, ring: list[Point]) -> Iterator[Point]:
    for start, end in sides(ring):
        count = ceil(dist(start, end) / pitch)
        yield from (between(start, end, step / count) for step in range(count))
    yield ring[0]


def _until(box: Box, points: list[Point]) -> list[Point]:
    """The line as far as the box's border."""
    entry = next(index for index, each in enumerate(points) if box.holds(each))
    finely = (between(points[entry - 1], points[entry], step / 32) for step in range(1, 33))
    return [*points[:entry], next(filter(box.holds, finely), points[entry])]


def _bowed(start: Point, end: Point, bow: float) -> list[Point]:
    (x, y), aside = between(start, end), 2 * bow / (dist(start, end) or 1)
    pull = x + (end[1] - start[1]) * aside, y - (end[0] - start[0]) * aside
    shares = (step / _POINTS_ON_A_LINK for step in range(_POINTS_ON_A_LINK + 1))
    return [between(between(start, pull, t), between(pull, end, t), t) for t in shares]
