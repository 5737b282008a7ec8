"""Giving each thing its look in one state: the default, changed by each entry that applies."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from hexlex.checker import ir
from hexlex.checker.types import Field
from hexlex.core.values import Edge, Member, Piece, Place, Thing
from hexlex.game.snapshots import PlayerView, view_of
from hexlex.loading.position import Position
from hexlex.render.svg.default_counters import PieceDefaults
from hexlex.render.svg.default_ground import EdgeDefaults, PlaceDefaults
from hexlex.render.svg.looks import (
    PLAIN_MARKER,
    Face,
    Marker,
    PieceLook,
    PlaceLook,
    Stroke,
    Terrain,
)
from hexlex.render.svg.signs import spoken
from hexlex.runtime.secrets import Unidentified
from hexlex.style.formulas import UNKNOWN, Evaluator
from hexlex.style.stylesheet import Style, StyleEntry

_ON_A_MARKER = ("marker", "marker_fill")


class Stylist:
    """What holds for a whole game. An entry that needs a rule that is not in force is idle."""

    def __init__(self, position: Position, style: Style) -> None:
        self.position = position
        places, edges, pieces = map(self._in_force, (style.places, style.edges, style.pieces))
        self.style = Style(places, edges, pieces)
        start = view_of(position)
        self.places = PlaceDefaults(start)
        self.edges = EdgeDefaults(start)
        self.pieces = PieceDefaults(position)

    def _in_force(self, entries: list[StyleEntry]) -> list[StyleEntry]:
        definition = self.position.program.active_rules.definition
        return [
            entry
            for entry in entries
            if all(definition(rule) for formula in entry.formulas for rule in formula.rules)
        ]


class Looks:
    def __init__(self, stylist: Stylist, view: PlayerView) -> None:
        self.view = view
        self._stylist = stylist
        self._state = view.state
        self._evaluator = Evaluator(stylist.position, self._state)
        self._places: dict[Place, PlaceLook] = {}
        self._edges: dict[Edge, list[Stroke]] = {}
        self._pieces: dict[Piece, PieceLook] = {}

    def shows(self, view: PlayerView) -> bool:
        return view is self.view and view.state.is_copy_of(self._state)

    def labels(self) -> list[str]:
        """What the legend calls each entry of the style."""
        style = self._stylist.style
        return list(map(_label, [*style.places, *style.edges, *style.pieces]))

    def place(self, place: Place) -> PlaceLook:
        if place not in self._places:
            entries = self._applying(self._stylist.style.places, place)
            defaults, covered = self._stylist.places, _covered(entries)
            if not any(defaults.name_field in _printed_or_hidden(each) for each in entries):
                covered.discard(defaults.name_field)  # A mere condition does not show a name.
            look = defaults.look(self.view, place, covered)
            look.terrain = _terrain(look, entries)
            for entry in entries:
                if "name" in entry.texts:
                    look.name = self._evaluator.text(entry.texts["name"], place)
                look.markers += self._markers(entry, place)
            self._places[place] = look
        return self._places[place]

    def edge(self, edge: Edge) -> list[Stroke]:
        if edge not in self._edges:
            entries = self._applying(self._stylist.style.edges, edge)
            strokes = self._stylist.edges.strokes(self.view, edge, _covered(entries))
            self._edges[edge] = strokes + [
                self._stroke(entry, edge) for entry in entries if entry.settings
            ]
        return self._edges[edge]

    def _stroke(self, entry: StyleEntry, edge: Edge) -> Stroke:
        """What the entry leaves unsaid is as the field that it reads would have it by default."""
        others = set(self.view.world.rulebook.edge.fields.values()) - entry.covers
        usual = [*self._stylist.edges.strokes(self.view, edge, others), Stroke()][0]
        given: dict[str, Any] = dict(entry.settings)
        given["width"] = int(given["width"]) if "width" in given else usual.width
        return replace(usual, **given, label=_label(entry))

    def piece(self, piece: Piece) -> PieceLook:
        if piece not in self._pieces:
            entries = self._applying(self._stylist.style.pieces, piece)
            look = self._stylist.pieces.look(self.view, self._evaluator, piece, _covered(entries))
            for entry in entries:
                self._print(look, entry, piece)
                look.markers += self._markers(entry, piece)
            self._pieces[piece] = look
        return self._pieces[piece]

    def _print(self, look: PieceLook, entry: StyleEntry, piece: Piece) -> None:
        evaluator = self._evaluator
        parts: dict[str, Any] = {
            key: value for key, value in entry.settings.items() if key not in _ON_A_MARKER
        }
        for key, text in entry.texts.items():
            if key not in _ON_A_MARKER:
                parts[key] = evaluator.text(text, piece)
        if isinstance(piece, Unidentified):  # Its back has no question marks on it.
            parts = {key: it for key, it in parts.items() if UNKNOWN not in str(it)}
        for key, formula in entry.hours.items():
            hour = evaluator.value(formula, piece)
            parts[key] = None if hour is None else float(hour % 12)
        if "symbol" in parts or "middle" in parts:  # They take the same spot.
            parts = {"symbol": "none", "middle": "", **parts}
            if initials := look.samples.get("fill", Face()).middle:
                look.face = replace(look.face, left=look.face.left or initials)
                look.samples["fill"] = replace(look.samples["fill"], left=initials, middle="")
        look.face = replace(look.face, **parts)
        look.samples |= dict.fromkeys(parts, Face(label=_label(entry), **parts))

    def _applying(self, entries: list[StyleEntry], thing: Thing) -> list[StyleEntry]:
        return [each for each in entries if self._applies(each, thing)]

    def _applies(self, entry: StyleEntry, thing: Thing) -> bool:
        self._evaluator.spend(1 + len(entry.covers), entry.span)
        if isinstance(thing, Piece) and entry.kind and entry.kind.name not in thing.kinds:
            return False
        return not entry.when or bool(self._evaluator.value(entry.when, thing))

    def _markers(self, entry: StyleEntry, thing: Thing) -> list[Marker]:
        text = self._evaluator.text(entry.texts["marker"], thing) if "marker" in entry.texts else ""
        text = "" if isinstance(thing, Unidentified) and UNKNOWN in text else text
        fill = entry.settings.get("marker_fill", PLAIN_MARKER)
        return [Marker(text, fill, _label(entry))] if text else []


def _covered(entries: list[StyleEntry]) -> set[Field]:
    return {field for entry in entries for field in entry.covers}


def _printed_or_hidden(entry: StyleEntry) -> set[Field]:
    return entry.hides | {field for text in entry.texts.values() for field in text.fields}


class _Layer(NamedTuple):
    """A pattern on a place, and the fields that put it there. `None` is for every place."""

    pattern: str
    label: str
    fields: set[Field] | None


def _terrain(look: PlaceLook, entries: list[StyleEntry]) -> Terrain:
    """Patterns add up, but one replaces another that is about the same field, or about none."""
    terrain = look.terrain
    layers = [_Layer(terrain.pattern, terrain.label, {look.ground} if look.ground else None)]
    for entry in (it for it in entries if it.settings.keys() & {"fill", "pattern"}):
        label = _label(entry) if entry.when or entry.legend else terrain.label
        fields = entry.when.fields if entry.when else None
        if pattern := entry.settings.get("pattern"):
            adds = fields is not None and pattern != "none"
            layers = [
                each
                for each in layers
                if adds and each.fields is not None and each.fields.isdisjoint(fields or ())
                if each.pattern not in ("none", pattern)
            ] + [_Layer(pattern, label, fields)]
        else:
            layers[-1] = layers[-1]._replace(label=label)
        terrain = replace(terrain, fill=entry.settings.get("fill", terrain.fill), label=label)
    *under, top = layers
    label = " + ".join(filter(None, (each.label for each in layers))) if top.label else ""
    return Terrain(terrain.fill, top.pattern, label, tuple(each.pattern for each in under))


def _label(entry: StyleEntry) -> str:
    """Unless it is given: `it.river` is "River", and `it.terrain == woods` is "Woods"."""
    if entry.legend is not None or entry.when is None:
        return entry.legend or ""
    match condition := entry.when.parts[0]:
        case ir.FieldOf(field=field):
            return spoken(field.name)
        case ir.Comparison(operator="==", right=ir.Constant(value=Member() | str() as value)):
            return spoken(str(value))
    return spoken(condition.span.one_line.replace("it.", ""))
