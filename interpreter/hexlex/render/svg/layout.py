"""Where each place lies on the page."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from contextlib import suppress
from math import ceil, dist, sqrt

from hexlex.board.board import Board, Grid
from hexlex.board.hexes import STEPS, Hex, Tops
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Place
from hexlex.files.documents import BOOLEANS
from hexlex.loading.position import Position
from hexlex.render.svg.arranging import arranged
from hexlex.render.svg.geometry import Box, Point, between
from hexlex.style.maps import MapStyle
from hexlex.style.stylesheet import Style

HEX_RADIUS = 40
AREA_WIDTH, AREA_HEIGHT = 212, 138
_BRICK = AREA_WIDTH + 116, AREA_HEIGHT + 90
_MARGIN, _LEAST_GAP = 26, 36
# How far aside a link's middle may be pulled, to pass round an area that is in its way.
_BOWS = (0, *(side * bow for bow in range(20, 320, 25) for side in (1, -1)))
_MOST_WIDENINGS = 3
_POINTS_ON_A_LINK = 24
_MOST_PAIRS_KEPT_APART = 50_000  # Of an area and a link.

# A corner is the sum of the three hexes that meet there, which names it exactly.
Corner = tuple[int, int]


class Layout(ABC):
    """`picture` is where the background lies, and `cut` the edge of a board with half-hexes."""

    reach: Point  # From a place's centre to its furthest, across and down.
    context: float  # How much of its surroundings a cropped drawing shows.

    def __init__(
        self, centres: list[Point], style: MapStyle, picture: Box | None, cut: Box | None = None
    ) -> None:
        self._centres = centres
        self.background, self.picture, self.cut = style.background, picture, cut
        box = cut.grown(_MARGIN + 6) if cut else Box.round(centres).grown(*self.reach)
        if picture:
            box = Box.round([*box.corners, *picture.corners])
        self.box = box if cut else box.grown(_MARGIN)

    def centre(self, place: Place) -> Point:
        return self._centres[place.index]

    @abstractmethod
    def outline(self, place: Place) -> list[Point]: ...

    def on_the_board(self, point: Point, half_width: float) -> Point:
        """Words that a board's cut edge would lose move into the half-hex that is left."""
        return self.cut.grown(-half_width, -8).nearest(point) if self.cut else point

    def window(self, places: Collection[Place]) -> Box:
        if not places:
            return self.box
        wanted = Box.round([self.centre(each) for each in places]).grown(*self.reach)
        return wanted.grown(self.context).within(self.box)


def hex_centre(hex_: Hex, tops: Tops) -> Point:
    q, r = hex_
    if tops == "flat":
        return 1.5 * HEX_RADIUS * q, sqrt(3) * HEX_RADIUS * (r + q / 2)
    return sqrt(3) * HEX_RADIUS * (q + r / 2), 1.5 * HEX_RADIUS * r


class HexLayout(Layout):
    context = 1.75 * HEX_RADIUS

    def __init__(self, grid: Grid, style: MapStyle, *, half_hexes: bool = False) -> None:
        self.grid = grid
        wide, narrow = HEX_RADIUS, HEX_RADIUS * sqrt(3) / 2
        self.reach = (wide, narrow) if grid.tops == "flat" else (narrow, wide)
        centres = [hex_centre(each, grid.tops) for each in grid.hexes]
        cut = Box.round(centres) if half_hexes else None
        super().__init__(centres, style, _pinned(style, centres), cut)

    def point(self, corner: Corner) -> Point:
        x, y = hex_centre(corner, self.grid.tops)
        return x / 3, y / 3

    def sides(self, place: Place) -> Iterator[tuple[int | None, Corner, Corner]]:
        """Clockwise: the index of the place beyond each, and its two ends."""
        q, r = self.grid.hexes[place.index]
        for index, (step_q, step_r) in enumerate(STEPS):
            start, end = (
                (3 * q + step_q + aside_q, 3 * r + step_r + aside_r)
                for aside_q, aside_r in (STEPS[index - 1], STEPS[(index + 1) % 6])
            )
            yield self.grid.places.get((q + step_q, r + step_r)), start, end

    def side(self, a: Place, b: Place) -> tuple[Corner, Corner]:
        return next((start, end) for beyond, start, end in self.sides(a) if beyond == b.index)

    def outline(self, place: Place) -> list[Point]:
        return [self.point(start) for _, start, _ in self.sides(place)]

    def borders(self, places: Collection[Place]) -> Iterator[list[Corner]]:
        """The rings round some hexes, and round the holes among them."""
        inside = {each.index for each in places}
        onwards = {
            start: end
            for place in places
            for beyond, start, end in self.sides(place)
            if beyond not in inside
        }
        for first in list(onwards):
            ring, corner = [], first
            while corner in onwards:
                ring.append(corner)
                corner = onwards.pop(corner)
            if ring:
                yield ring

    def is_on_the_rim(self, corner: Corner) -> bool:
        q, r = corner
        for index, (step_q, step_r) in enumerate(STEPS):
            across, down = q - step_q - STEPS[index - 1][0], r - step_r - STEPS[index - 1][1]
            if across % 3 == down % 3 == 0 and (across // 3, down // 3) not in self.grid.places:
                return True
        return False


def _pinned(style: MapStyle, centres: list[Point]) -> Box | None:
    """A scan may be stretched, so each axis has its own scale if the pins lie apart along it."""
    if style.background is None:
        return None
    (first, pin), (second, other_pin) = style.positions.items()
    here, there = centres[first], centres[second]
    across, down = (
        abs((there[axis] - here[axis]) / (other_pin[axis] - pin[axis]))
        if abs(there[axis] - here[axis]) > 2 * HEX_RADIUS and other_pin[axis] != pin[axis]
        else dist(here, there) / dist(pin, other_pin)
        for axis in (0, 1)
    )
    width, height = style.background.size
    return Box(here[0] - pin[0] * across, here[1] - pin[1] * down, width * across, height * down)


class AreaLayout(Layout):
    reach = AREA_WIDTH / 2, AREA_HEIGHT / 2
    context = 44

    def __init__(self, board: Board, style: MapStyle) -> None:
        scale, picture = _roomy_scale(style.positions.values()), None
        given = {area: (x * scale, y * scale) for area, (x, y) in style.positions.items()}
        if style.background:
            width, height = style.background.size
            picture = Box(0, 0, width * scale, height * scale)
        super().__init__(_area_centres(board, given, picture), style, picture)
        self._links: dict[tuple[Place, Place], list[Point]] = {}
        self._avoids_areas = len(board.labels) * len(board.edges) <= _MOST_PAIRS_KEPT_APART

    def window(self, places: Collection[Place]) -> Box:
        """It grows to hold the whole of each area that is mostly within it."""
        window = super().window(places)
        for _ in range(_MOST_WIDENINGS if places else 0):
            held = Box.round([each for each in self._centres if window.holds(each)])
            window = held.grown(*self.reach).grown(self.context).within(self.box)
        return window

    def frame(self, place: Place) -> Box:
        return Box(*self.centre(place), 0, 0).grown(*self.reach)

    def outline(self, place: Place) -> list[Point]:
        return self.frame(place).corners

    def link(self, a: Place, b: Place) -> list[Point]:
        """Points along the way from one border to the other, the same in both directions."""
        if b < a:
            return self.link(b, a)[::-1]
        if (a, b) not in self._links:
            points = _until(self.frame(b).grown(2), self._clearest(self.centre(a), self.centre(b)))
            self._links[a, b] = _until(self.frame(a).grown(2), points[::-1])[::-1]
        return self._links[a, b]

    def _clearest(self, start: Point, end: Point) -> list[Point]:
        if not self._avoids_areas:
            return _bowed(start, end, 0)
        near = Box.round([start, end]).grown(max(_BOWS))
        others = [
            Box(*each, 0, 0).grown(*self.reach).grown(10)
            for each in self._centres
            if near.holds(each) and each not in (start, end)
        ]
        tried = []
        for bow in _BOWS:
            points = _bowed(start, end, bow)
            faults = sum(box.holds(point) for box in others for point in points)
            if not (faults := faults + sum(not self.box.holds(point) for point in points)):
                return points
            tried.append((faults, abs(bow), points))
        return min(tried)[2]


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


def _area_centres(board: Board, given: dict[int, Point], picture: Box | None) -> list[Point]:
    across, down = _BRICK
    if not (given or picture):
        return [(x * across, y * down) for x, y in arranged(board.network)]
    centres = dict(given)
    taken = Box.round([*centres.values(), *(picture.corners if picture else ())])
    lacking = [area for area in range(len(board.labels)) if area not in centres]
    in_a_row = max(int(taken.width // across), ceil(sqrt(len(lacking))))
    for index, area in enumerate(lacking):
        row, column = divmod(index, in_a_row)
        centres[area] = taken.x + column * across, taken.y + taken.height + (row + 1) * down
    return [centres[area] for area in range(len(board.labels))]


def map_name(position: Position) -> str:
    named = [each.text("map") for each in reversed(position.layers) if "map" in each]
    for name in [*named, *position.ruleset.files.maps]:
        with suppress(HexlexError):  # Another map's faults are no concern of this one's.
            if position.ruleset.atlas[name].board is position.world.board:
                return name
    advice = "use a position that has a `map`"
    raise error("no-map", "there is no map to draw", None, advice)


def layout_of(position: Position, style: Style) -> Layout:
    ruleset, name = position.ruleset, map_name(position)
    board, map_style = ruleset.atlas[name].board, style.maps.get(name, MapStyle({}))
    if board.grid is None:
        return AreaLayout(board, map_style)
    document = ruleset.document(ruleset.files.maps[name], "map")
    grids = (each.mapping("grid") for each in (document, *document.mappings("boards")))
    half_hexes = any(BOOLEANS[each.text("half_hexes", "false")] for each in grids)
    return HexLayout(board.grid, map_style, half_hexes=half_hexes)
