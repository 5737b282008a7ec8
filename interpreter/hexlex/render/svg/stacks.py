"""What stands on the map: the names and markers of places, and counters in their stacks."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from math import ceil
from xml.etree.ElementTree import Element

from hexlex.core.values import Piece, Place, Thing
from hexlex.render.svg.area_ground import HEADER
from hexlex.render.svg.colours import INK, PAPER, WHITE
from hexlex.render.svg.counters import (
    MARKER_HEIGHT,
    SIZE,
    at_most,
    draw_counter,
    draw_marker,
    marker_width,
)
from hexlex.render.svg.elements import SERIF, add, entitle, placed, write
from hexlex.render.svg.geometry import Box, Point
from hexlex.render.svg.layout import Layout
from hexlex.render.svg.styling import Looks
from hexlex.render.text.boards import place_of

_MOST_APART = 12  # In an area with more, counters that look alike are piled.
_DEEPEST_PILE = 3
_MOST_READ_IN_A_FAN = 3
_CELL = SIZE + 9, SIZE + 4


def draw_piece(
    parent: Element, looks: Looks, piece: Piece, at: Point, scale: float = 1, *, lit: bool = False
) -> None:
    place, look = place_of(looks.view, piece), looks.piece(piece)
    group = add(
        parent,
        "g",
        class_="hx-piece",
        data_piece=piece.name,
        data_at=place.name if place else None,
        transform=placed(*at, scale),
    )
    signs = (each.label or each.text for each in look.markers)
    entitle(group, ", ".join(filter(None, [piece.name, look.face.bottom, *signs])))
    draw_counter(group, look.face, look.markers, lit=lit)


class Stacks:
    def __init__(self, layout: Layout, looks: Looks, lit: Collection[Thing]) -> None:
        self._layout = layout
        self._looks = looks
        self._lit = set(lit)

    def draw(self, parent: Element, places: Sequence[Place]) -> None:
        layout, markers = self._layout, add(parent, "g", pointer_events="none")
        # From the east, so that no neighbour covers the tabs on a counter's right.
        for place in reversed(places):
            pieces = [each for each in self._looks.view.pieces_at(place) if isinstance(each, Piece)]
            if layout.area(place):
                self._area_markers(markers, place, layout.frame(place))
                self._spread(parent, pieces, layout.frame(place))
            else:
                self._cell_name(markers, place, len(pieces))
                self._cell_markers(markers, place, len(pieces))
                self._fan(parent, pieces, layout.centre(place))

    def draw_signs(self, parent: Element, places: Sequence[Place]) -> None:
        """Only the names and markers of places, as on a map with no counters on it yet."""
        for place in places:
            if self._layout.area(place):
                self._area_markers(parent, place, self._layout.frame(place))
            else:
                self._cell_name(parent, place, 0)
                self._cell_markers(parent, place, 0)

    def _piece(self, parent: Element, piece: Piece, at: Point, scale: float) -> None:
        draw_piece(parent, self._looks, piece, at, scale, lit=piece in self._lit)

    # ---- Hexes and squares

    def _cell_markers(self, parent: Element, place: Place, counters: int) -> None:
        """At the left, where a counter leaves them in view."""
        markers, (x, y) = at_most(self._looks.place(place).markers, 3), self._layout.centre(place)
        for index, marker in enumerate(markers):
            width = marker_width(marker, 36)
            across = -SIZE / 2 - width / 2 if counters else min(width / 2 - 34, -10)
            down = (index - (len(markers) - 1) / 2) * (MARKER_HEIGHT + 1)
            at = self._layout.on_the_board((x + across, y + down), width / 2)
            draw_marker(parent, marker, at, width)

    def _cell_name(self, parent: Element, place: Place, counters: int) -> None:
        """It is drawn here so that no overlay strikes it through."""
        (x, y), name = self._layout.centre(place), self._looks.place(place).name
        depth = 36 if counters > 1 else 31
        at = self._layout.on_the_board((x, y + depth), 40)
        write(parent, name, at, 13, 110, PAPER, font_family=SERIF, font_weight="bold", fill=INK)

    def _fan(self, parent: Element, pieces: list[Piece], centre: Point) -> None:
        """The first lies on top, and the lower line of the next two shows beneath it."""
        count, (x, y) = len(pieces), centre
        scale = 1 if count < 2 else 0.94 if count == 2 else 0.84
        down = min(14.5 * scale, 25 / max(count - 1, 1))
        for index, piece in reversed(list(enumerate(pieces))):
            offset = (index - (count - 1) / 2) * down
            self._piece(parent, piece, (x + offset * 0.35, y + offset), scale)
        if count > _MOST_READ_IN_A_FAN:
            _tally(parent, count, (x - 24, y - 28))

    # ---- Areas

    def _area_markers(self, parent: Element, place: Place, frame: Box) -> None:
        markers = at_most(self._looks.place(place).markers, 4)
        widths = [marker_width(each, 90) for each in markers]
        total = sum(widths) + 2 * len(widths)
        scale = min(1.4, frame.width / (total or 1))
        x = frame.x + (frame.width - total * scale) / 2
        for marker, width in zip(markers, widths, strict=True):
            step = (width + 2) * scale
            draw_marker(parent, marker, (x + step / 2, frame.y + frame.height + 2), width, scale)
            x += step

    def _spread(self, parent: Element, pieces: list[Piece], frame: Box) -> None:
        piles = self._piles(pieces)
        room = Box(frame.x, frame.y + HEADER, frame.width, frame.height - HEADER - 3).grown(-4)
        cells = list(zip(piles, _cells(len(piles), room), strict=True))
        for pile, (x, y, scale) in reversed(cells):
            for index, piece in reversed(list(enumerate(pile))):
                offset = 2.5 * scale * (min(index, _DEEPEST_PILE) - (len(pile) > 1))
                self._piece(parent, piece, (x + offset, y + offset), scale)
        for pile, (x, y, scale) in cells:
            if len(pile) > 1:
                _tally(parent, len(pile), (x + 19 * scale, y - 20 * scale))

    def _piles(self, pieces: list[Piece]) -> list[list[Piece]]:
        if len(pieces) <= _MOST_APART:
            return [[each] for each in pieces]
        piles: dict[object, list[Piece]] = {}
        for piece in pieces:
            look = self._looks.piece(piece)
            likeness = replace(look.face, top=""), *look.markers, piece in self._lit
            piles.setdefault(likeness, []).append(piece)
        return list(piles.values())


def _cells(count: int, room: Box) -> Iterator[tuple[float, float, float]]:
    """The centre and scale of each, in the rows that let them be largest."""

    def scale_with(rows: int) -> float:
        return min(1, room.width / ceil(count / rows) / _CELL[0], room.height / rows / _CELL[1])

    rows = max(range(1, count + 1), key=scale_with, default=1)
    for index in range(count):
        scale, columns = scale_with(rows), ceil(count / rows)
        row, column = divmod(index, columns)
        x = room.x + room.width / 2 + (column - (columns - 1) / 2) * _CELL[0] * scale
        yield x, room.y + room.height / 2 + (row - (rows - 1) / 2) * _CELL[1] * scale, scale


def _tally(parent: Element, count: int, at: Point) -> None:
    group = add(parent, "g", class_="hx-tally", pointer_events="none")
    add(group, "circle", cx=at[0], cy=at[1], r=7.5, fill=INK, stroke=WHITE)
    write(group, str(count), at, 10, 12, fill=WHITE, font_weight="bold")
