"""The key to a drawing: only what it shows, each sign beside its meaning."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from typing import TypeVar
from xml.etree.ElementTree import Element

from hexlex.board.hexes import Hexes
from hexlex.checker.model import Section
from hexlex.core.values import Piece, Place
from hexlex.core.wording import counted, joined
from hexlex.render.svg import patterns
from hexlex.render.svg.area_ground import link_strokes
from hexlex.render.svg.colours import FAINT_INK, INK, darker
from hexlex.render.svg.counters import SIZE, draw_counter, draw_marker, marker_width
from hexlex.render.svg.elements import add, broken, layer, placed, text_width, write
from hexlex.render.svg.geometry import Box, straight
from hexlex.render.svg.grid_layout import GridLayout
from hexlex.render.svg.highlights import draw_arrow, draw_region, pen_for
from hexlex.render.svg.layout import Layout
from hexlex.render.svg.looks import Face, Marker, PieceLook, PlaceLook, Stroke, Terrain
from hexlex.render.svg.stacks import draw_piece
from hexlex.render.svg.strokes import draw_stroke, in_drawing_order
from hexlex.render.svg.styling import Looks
from hexlex.style.overlays import Overlay

Sign = TypeVar("Sign", Terrain, Stroke, Marker, Face)
Item = tuple[str, Callable[[Element], None]]
_TEXT, _NOTE = 13, 11.5
_ROW, _LINE, _SAMPLE, _WIDEST_COLUMN = 42, 22, 50, 210
_HEX = ((-40, 0), (-20, -34.6), (20, -34.6), (40, 0), (20, 34.6), (-20, 34.6))


class Legend:
    """`group` grows downwards from the origin as parts are added, to `height`."""

    def __init__(self, width: float, prefix: str) -> None:
        self.group = layer("legend", fill=INK)
        self.height = 0.0
        self._width = width
        self._prefix = prefix

    def explain(self, layout: Layout, looks: Looks, places: Sequence[Place]) -> None:
        grounds = [looks.place(each) for each in places]
        stacks = (looks.view.pieces_at(each) for each in places)
        pieces = [looks.piece(it) for stack in stacks for it in stack if isinstance(it, Piece)]
        grid, shown = layout.grid if isinstance(layout, GridLayout) else None, set(places)
        has_hexes = bool(grid and isinstance(grid.tiling, Hexes))
        strokes = {
            stroke
            for a in places
            for b in a.edges
            if b in shown or layout.area(a) or layout.area(b)
            for stroke in link_strokes(layout, looks, a, b)
        }
        terrains = sorted((each.terrain for each in grounds), key=_plain_first)
        on_the_map = [
            *_items(terrains, partial(_terrain, is_hex=has_hexes)),
            *_items(in_drawing_order(sorted(strokes, key=repr)), _stroke),
        ]
        if grid and layout.background:
            on_the_map.clear()
        self._part("Map", _as_listed(on_the_map + _markers(grounds), looks))
        if grid and grid.wraps:
            self.note(f"The map wraps: the faint {grid.tiling.plural} repeat its opposite edge.")
        faces = sorted((each for look in pieces for each in look.samples.values()), key=_rank)
        self._part("Counters", _as_listed(_items(faces, _face) + _markers(pieces), looks))

    def explain_overlays(self, overlays: Sequence[Overlay]) -> None:
        titled = [(serial, each) for serial, each in enumerate(overlays) if each.title]
        self._part(
            "Shown", [(each.title, partial(self._overlay, serial, each)) for serial, each in titled]
        )
        for _, overlay in titled:
            if remarks := f"{overlay.note} {_doubts(overlay)}".strip():
                self.note(f"{overlay.title}: {remarks}" if titled[1:] else remarks)
                self.height += 4

    def tray(self, looks: Looks, pieces: Sequence[Piece]) -> None:
        if not pieces:
            return
        self._heading("Off the map")
        pitch = SIZE + 12
        in_a_row = max(int(self._width // pitch), 1)
        for index, piece in enumerate(pieces):
            row, column = divmod(index, in_a_row)
            at = column * pitch + SIZE / 2 + 2, self.height + (row + 0.5) * pitch
            draw_piece(self.group, looks, piece, at, 0.9)
        self.height += ceil(len(pieces) / in_a_row) * pitch + 6

    def state(self, phrases: Sequence[str]) -> None:
        if not phrases:
            return
        self._heading("State")
        x = 0.0
        for phrase in phrases:
            for line in broken(phrase, _TEXT, self._width):
                wanted = text_width(line, _TEXT)
                if x and x + wanted > self._width:
                    x, self.height = 0, self.height + _LINE
                at = x, self.height + _LINE / 2
                write(self.group, line, at, _TEXT, self._width, text_anchor="start")
                x += wanted + 18
        self.height += _LINE + 8

    def note(self, text: str) -> None:
        for line in broken(text, _NOTE, self._width):
            at = 0, self.height + 9
            write(self.group, line, at, _NOTE, self._width, text_anchor="start", fill=FAINT_INK)
            self.height += 17

    def _heading(self, heading: str) -> None:
        y, words = self.height + 12, add(self.group, "g", text_anchor="start", fill=FAINT_INK)
        write(
            words, heading.upper(), (0, y), 10.5, self._width, font_weight="bold", letter_spacing=1
        )
        rule = straight(
            [(text_width(heading.upper(), 10.5) + len(heading) + 8, y), (self._width, y)]
        )
        add(self.group, "path", d=rule, stroke=FAINT_INK, stroke_width=0.6)
        self.height += 22

    def _part(self, heading: str, items: list[Item]) -> None:
        if not items:
            return
        self._heading(heading)
        widths = [_SAMPLE + text_width(label, _TEXT) + 6 for label, _ in items]
        # Rows line up in columns. A label that is far longer than most takes several.
        usual = max((each for each in widths if each <= _WIDEST_COLUMN), default=_WIDEST_COLUMN)
        x, column = 0.0, self._width / max(self._width // usual, 1)
        for (label, draw_sample), wanted in zip(items, widths, strict=True):
            if x and x + wanted > self._width:
                x, self.height = 0, self.height + _ROW
            y, room = self.height + _ROW / 2, self._width - x - _SAMPLE
            draw_sample(add(self.group, "g", transform=placed(x + _SAMPLE / 2 - 4, y)))
            write(self.group, label, (x + _SAMPLE, y), _TEXT, room, text_anchor="start")
            x += ceil(wanted / column) * column
        self.height += _ROW + 4

    def _overlay(self, serial: int, overlay: Overlay, parent: Element) -> None:
        if overlay.places or not overlay.extent:
            square = straight(Box(-18, -13, 36, 26).corners) + "Z"
            draw_region(parent, pen_for(serial), square, f"{self._prefix}k{serial}")
        else:
            draw_arrow(parent, pen_for(serial), [(-18, 0), (20, 0)], 2.4 if overlay.lines else 4.5)


def _doubts(overlay: Overlay) -> str:
    sections = [str(each) for each in overlay.assumptions if isinstance(each, Section)]
    parts = [f"the assumed {joined(sections)}"] if sections else []
    if data := len(overlay.assumptions) - len(sections):
        parts.append(counted(data, "assumed entry", "assumed entries") + " in the data")
    return f"It rests on {', and on '.join(parts)}." if parts else ""


def _items(signs: Iterable[Sign], draw: Callable[[Sign, Element], None]) -> list[Item]:
    """The first sign with each label."""
    first: dict[str, Sign] = {}
    for sign in signs:
        first.setdefault(sign.label, sign)
    return [(label, partial(draw, sign)) for label, sign in first.items() if label]


def _as_listed(items: list[Item], looks: Looks) -> list[Item]:
    """The default signs, and then the style's in its own order."""
    ranks = {label: rank for rank, label in enumerate(dict.fromkeys(looks.labels()), 1)}
    return sorted(items, key=lambda item: ranks.get(item[0], 0))


def _markers(looks: Iterable[PlaceLook | PieceLook]) -> list[Item]:
    markers = (each for look in looks for each in look.markers)
    return _items(sorted(markers, key=lambda each: each.label), _marker)


def _plain_first(terrain: Terrain) -> tuple[bool, str]:
    return terrain.pattern != "none", terrain.label


def _rank(sample: Face) -> tuple[bool, bool, str]:
    """Sides come first, then symbols, then values."""
    return sample.fill == Face().fill, sample.symbol == "none" and not sample.middle, sample.label


def _terrain(terrain: Terrain, parent: Element, *, is_hex: bool) -> None:
    group, border = add(parent, "g", transform=placed(0, 0, 0.54)), darker(terrain.fill, 0.5)
    outline = _HEX if is_hex else Box(-36, -28, 72, 62).corners
    add(
        group, "path", d=straight(outline) + "Z", fill=terrain.fill, stroke=border, stroke_width=1.6
    )
    patterns.cover(add(group, "g", transform=placed(0, -3)), terrain)


def _stroke(stroke: Stroke, parent: Element) -> None:
    path = "M-18 4Q-9-8 0 0T18-4" if stroke.runs == "along" else "M-18 0H18"
    draw_stroke(parent, replace(stroke, width=min(stroke.width, 14)), path)


def _marker(marker: Marker, parent: Element) -> None:
    draw_marker(parent, marker, (0, 0), marker_width(marker, 32), 1.3)


def _face(face: Face, parent: Element) -> None:
    has_pointer = face.facing is not None or face.aim is not None
    draw_counter(add(parent, "g", transform=placed(0, 0, 0.62 if has_pointer else 0.76)), face)
