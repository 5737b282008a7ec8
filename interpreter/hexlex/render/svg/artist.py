"""Putting a drawing together from its layers."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from xml.etree.ElementTree import Element

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Piece, Place, Thing
from hexlex.files.documents import BOOLEANS
from hexlex.game.snapshots import PlayerView, digest
from hexlex.loading.position import Position
from hexlex.render.svg.area_ground import AreaGround
from hexlex.render.svg.area_layout import AreaLayout
from hexlex.render.svg.colours import INK, PAPER
from hexlex.render.svg.counters import SIZE, draw_counter
from hexlex.render.svg.elements import (
    SERIF,
    add,
    broken,
    canvas,
    clipped,
    element,
    fitted,
    layer,
    placed,
    write,
)
from hexlex.render.svg.geometry import Box, Point
from hexlex.render.svg.grid_ground import GridGround
from hexlex.render.svg.grid_layout import GridLayout
from hexlex.render.svg.highlights import Highlighter
from hexlex.render.svg.layout import Layout
from hexlex.render.svg.legend import Legend
from hexlex.render.svg.stacks import Stacks, draw_piece
from hexlex.render.svg.styling import Looks, Stylist
from hexlex.render.text.boards import place_of
from hexlex.render.tracks import track_phrases, tracks
from hexlex.style.maps import MapStyle
from hexlex.style.overlays import Overlay, places_of
from hexlex.style.stylesheet import Style

_MARGIN = 26
_NARROWEST_LEGEND, _WIDEST_AT_NATURAL_SIZE = 440, 1250


class Artist:
    """Draws the states of one position. Every id that it writes starts with `prefix`."""

    def __init__(self, position: Position, style: Style, prefix: str = "hx-") -> None:
        self._position = position
        self._map = position.ruleset.atlas[name := _map_name(position)]
        self._layout = _layout_of(position, name, style)
        self._stylist = Stylist(position, style)
        self._prefix = prefix
        self._places = position.world.places
        self._latest: Looks | None = None
        self.box = self._layout.box
        self.title = self._map.title

    def centre(self, place: Place) -> Point:
        return self._layout.centre(place)

    def outline(self, place: Place) -> list[Point]:
        return self._layout.outline(place)

    def window(self, places: Collection[Place]) -> Box:
        return self._layout.window(places)

    def _looks(self, view: PlayerView) -> Looks:
        looks = self._latest
        if not (looks and looks.shows(view)):
            looks = self._latest = Looks(self._stylist, view)
        return looks

    # ---- Layers

    def ground(self, view: PlayerView) -> Element:
        return self._ground(self._looks(view), self._places, self._prefix)

    def picture(self) -> Element | None:
        """The style's background, where it lies."""
        layout, background = self._layout, self._layout.background
        if not (background and layout.picture):
            return None
        href = f"data:{background.media_type};base64,{b64encode(background.data).decode()}"
        box = Box(0, 0, *background.size) if layout.fit else layout.picture
        image = element("image", href=href, preserveAspectRatio="none", **box._asdict())
        if layout.fit:
            image.set("transform", str(layout.fit))
        return image

    def ground_key(self, view: PlayerView) -> str:
        """It changes when the ground does."""
        looks = self._looks(view)
        places = [(look.terrain, look.name) for look in map(looks.place, self._places)]
        return digest(repr((places, list(map(looks.edge, self._position.world.edges)))))

    def overlays(self, overlays: Sequence[Overlay]) -> Element:
        return self._overlays(overlays, None, self._prefix)

    def pieces(self, view: PlayerView, lit: Collection[Thing] = ()) -> Element:
        return self._pieces(self._looks(view), self._places, lit)

    def bare_map(self, view: PlayerView, window: Box) -> list[Element]:
        """The layers of what a window shows, without the pieces."""
        looks, layout = self._looks(view), self._layout
        # A link between two areas may pass through a window that shows neither.
        near = [it for it in self._places if layout.area(it) or layout.shows(window, it, 2.2)]
        Stacks(layout, looks, ()).draw_signs(signs := layer("signs"), near)
        return [self._ground(looks, near, self._prefix), signs]

    def _ground(self, looks: Looks, places: Sequence[Place], prefix: str) -> Element:
        ground, layout = layer("ground"), self._layout
        board = clipped(ground, layout.cut, f"{prefix}board")
        if (picture := self.picture()) is not None:
            board.append(picture)
        if isinstance(layout, GridLayout):
            cells = [each for each in places if not layout.area(each)]
            GridGround(layout, looks, cells).draw(board, prefix)
        if edge := layout.cut or (None if layout.fit else layout.picture):
            _frame(ground, edge)
        if self._map.board.areas:
            AreaGround(layout, looks, places).draw(ground)
        return ground

    def _overlays(
        self, overlays: Sequence[Overlay], view: PlayerView | None, prefix: str
    ) -> Element:
        group = layer("overlays", pointer_events="none")
        if overlays:
            Highlighter(self._layout, self._places, view).draw(group, overlays, prefix)
        return group

    def _pieces(self, looks: Looks, places: Sequence[Place], lit: Collection[Thing]) -> Element:
        Stacks(self._layout, looks, lit).draw(group := layer("pieces"), places)
        return group

    # ---- Whole drawings

    def draw(
        self,
        view: PlayerView,
        overlays: Sequence[Overlay] = (),
        focus: Collection[Thing] = (),
        legend: bool = False,
        title: str = "",
        lit: Collection[Thing] = (),
        prefix: str | None = None,
    ) -> Element:
        """Cropped to `focus`, if any of that is on the map."""
        prefix, looks = self._prefix if prefix is None else prefix, self._looks(view)
        window = self.window(places_of(view, focus))
        is_whole = window == self.box
        # The ground goes a cell further, so that no border or river ends in view.
        near = [each for each in self._places if self._layout.shows(window, each, 1.6)]
        seen = [each for each in near if self._layout.shows(window, each)]
        sheet = window if is_whole else window.grown(_MARGIN if legend or title else 1)
        if legend and sheet.width < _NARROWEST_LEGEND:
            sheet = sheet.grown((_NARROWEST_LEGEND - sheet.width) / 2, 0)
        scale = max(sheet.width / _WIDEST_AT_NATURAL_SIZE, 1)
        key = Legend((sheet.width - 2 * _MARGIN) / scale, prefix)
        if legend:
            key.explain_overlays(overlays)
            key.state(track_phrases(tracks(view)))
            key.explain(self._layout, looks, seen)
            key.tray(looks, self._off_the_map(view) if is_whole else [])
            self._own_up(key)
        room = sheet.width - 2 * _MARGIN
        lines, size = _title_lines(title, 25 * scale, room)
        above = 38 * scale + 1.2 * size * (len(lines) - 1) if lines else 0
        below = key.height * scale + 14 * legend
        page = Box(sheet.x, sheet.y - above, sheet.width, above + sheet.height + below)
        svg = canvas(page, title or self.title or "Map")
        add(svg, "rect", **page._asdict(), fill=PAPER)
        shown = clipped(svg, None if is_whole else window, f"{prefix}view")
        shown.append(self._ground(looks, near, prefix))
        shown.append(self._overlays(overlays, view, prefix))
        shown.append(self._pieces(looks, seen, lit))
        if not is_whole:
            _frame(svg, window)
        left = sheet.x + _MARGIN
        heading = add(svg, "g", font_family=SERIF, font_weight="bold", fill=INK)
        for index, line in enumerate(lines):
            write(heading, line, (left, page.y + 32 * scale + 1.2 * size * index), size, room)
        if legend:
            key.group.set("transform", placed(left, sheet.y + sheet.height - 10, scale))
            svg.append(key.group)
        return svg

    def legend(
        self, view: PlayerView, overlays: Sequence[Overlay] = (), width: float = 600
    ) -> Element:
        key = Legend(width - 16, self._prefix)
        key.explain_overlays(overlays)
        key.explain(self._layout, self._looks(view), self._places)
        svg = canvas(page := Box(-8, 0, width, key.height + 4), "Legend")
        add(svg, "rect", **page._asdict(), fill=PAPER)
        svg.append(key.group)
        return svg

    def counter(self, view: PlayerView, piece: Piece) -> Element:
        looks = self._looks(view)
        look, box = looks.piece(piece), Box(0, 0, 0, 0).grown(SIZE / 2 + 4)
        if look.face.facing is not None or look.face.aim is not None:
            box = box.grown(10)
        svg = canvas(box._replace(width=box.width + 18 * bool(look.markers)), piece.name)
        svg.append(group := layer("counter"))
        draw_piece(group, looks, piece, (0, 0))
        return svg

    def face(self, view: PlayerView, piece: Piece) -> Element:
        """The cardboard alone, with no markers and no facing."""
        svg = canvas(Box(0, 0, 0, 0).grown(SIZE / 2 + 4), piece.name)
        svg.append(group := layer("counter"))
        draw_counter(group, replace(self._looks(view).piece(piece).face, facing=None, aim=None))
        return svg

    def _off_the_map(self, view: PlayerView) -> list[Piece]:
        return [
            piece
            for piece in self._position.world.pieces.values()
            if any(each.locates for each in view.fields(piece)) and not place_of(view, piece)
        ]

    def _own_up(self, key: Legend) -> None:
        """A drawing looks authoritative, so it says what was made up."""
        marks = [
            ("The map is assumed", self._map.assumed),
            ("The map is inferred", self._map.inferred),
            *(("The set-up is assumed", each.scalar("assumed")) for each in self._position.layers),
        ]
        for what, why in marks:
            if why:
                key.note(f"{what}. {why.text}")


def _map_name(position: Position) -> str:
    named = [each.text("map") for each in reversed(position.layers) if "map" in each]
    for name in [*named, *position.ruleset.files.maps]:
        with suppress(HexlexError):  # Another map's faults are no concern of this one's.
            if position.ruleset.atlas[name].board is position.world.board:
                return name
    advice = "use a position that has a `map`"
    raise error("no-map", "there is no map to draw", None, advice)


def _layout_of(position: Position, name: str, style: Style) -> Layout:
    ruleset = position.ruleset
    board, map_style = ruleset.atlas[name].board, style.maps.get(name, MapStyle())
    if board.grid is None:
        return AreaLayout(board, map_style)
    document = ruleset.document(ruleset.files.maps[name], "map")
    grids = (each.mapping("grid") for each in (document, *document.mappings("boards")))
    half_hexes = any(BOOLEANS[each.text("half_hexes", "false")] for each in grids)
    return GridLayout(board, board.grid, map_style, half_hexes=half_hexes)


def _title_lines(title: str, size: float, room: float) -> tuple[list[str], float]:
    """One that would be cut short is set smaller, in up to three lines."""
    if fitted(title, size, room)[0] == title:
        return [title] if title else [], size
    lines = broken(title, smaller := 0.8 * size, room)
    return [each for each in (*lines[:2], " ".join(lines[2:])) if each], smaller


def _frame(parent: Element, box: Box) -> None:
    add(parent, "rect", **box._asdict(), fill="none", stroke=INK, stroke_width=1.6)
