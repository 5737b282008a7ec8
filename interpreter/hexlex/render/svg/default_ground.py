"""How places and edges look when no style says, worked out from their declared fields."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from itertools import count

from hexlex.checker import types
from hexlex.checker.model import UncertainValue
from hexlex.checker.types import Field
from hexlex.core.values import Edge, Member, Place, Value, brief
from hexlex.game.snapshots import PlayerView
from hexlex.render.svg import conventions
from hexlex.render.svg.colours import darker
from hexlex.render.svg.conventions import customary
from hexlex.render.svg.looks import Marker, PlaceLook, Stroke, Terrain
from hexlex.render.svg.signs import Abbreviations, meaning, notable, signed_values, spoken
from hexlex.render.text.hexmaps import is_border

_UNKNOWN_GROUND = Terrain("#dddddd", "unknown", "Unknown")


def _is_terrain(name: str) -> bool:
    return customary(conventions.TERRAINS, name) is not None


class PlaceDefaults:
    """The terrain is a place's first enum that is no player; failing that, a flag such as `sea`."""

    def __init__(self, view: PlayerView) -> None:
        rulebook, board = view.world.rulebook, view.world.board
        self._kind = rulebook.place
        self._areas = board.areas if board else range(0)
        fields = list(self._kind.fields.values())
        enums = [
            each
            for each in fields
            if each.type is not rulebook.players
            and isinstance(types.present(each.type), types.Enum)
            and (isinstance(each.type, types.Enum) or self._names_terrain(each))
        ]
        flags = [each for each in fields if each.type is types.BOOL and _is_terrain(each.name)]
        self._ground = [*flags, *sorted(enums, key=self._names_terrain, reverse=True)[:1]]
        self._terrains = self._distinct_terrains()
        self.name_field = next(
            (each for each in fields if types.present(each.type) is types.TEXT), None
        )
        self._signs = Abbreviations(each for each in fields if each not in self._ground)

    @staticmethod
    def _names_terrain(field: Field) -> bool:
        return any(_is_terrain(str(each)) for each in signed_values(field))

    def _distinct_terrains(self) -> dict[tuple[Field, Value], Terrain]:
        names = {
            (field, value): field.name if value is True else value.name
            for field in self._ground
            for value in signed_values(field)
            if value is not False
        }
        known = {key: customary(conventions.TERRAINS, name) for key, name in names.items()}
        used = {each.pattern for each in known.values() if each}
        spare = sorted(conventions.OTHER_TERRAINS, key=lambda each: each.pattern in used)
        terrains, uses, serials = {}, dict[Terrain, int](), count()
        for (field, value), name in names.items():
            terrain = known[field, value] or (
                Terrain() if value is field.default else spare[next(serials) % len(spare)]
            )
            repeats = uses[terrain] = uses.get(terrain, -1) + 1
            fill = darker(terrain.fill, 1 - 0.82**repeats)
            terrains[field, value] = Terrain(fill, terrain.pattern, spoken(name))
        return terrains

    def look(self, view: PlayerView, place: Place, covered: Collection[Field]) -> PlaceLook:
        fields, look = view.fields(place, self._kind), PlaceLook(Terrain())
        for field in self._ground:
            value = fields[field]
            terrain = _UNKNOWN_GROUND if isinstance(value, UncertainValue) else None
            if terrain := terrain or self._terrains.get((field, value)):
                look.terrain, look.ground = terrain, field
                break
        for field, value in notable(view, place, self._kind, covered):
            if field is self.name_field:
                look.name = value or ""
            elif field is not look.ground and place.index in self._areas:
                is_said = isinstance(value, bool | Member)
                figure = "" if is_said else f" {value if isinstance(value, str) else brief(value)}"
                look.markers.append(Marker(meaning(field, value) + figure))
            elif field is not look.ground:
                look.markers.append(self._signs.marker(field, value))
        return look


class EdgeDefaults:
    def __init__(self, view: PlayerView) -> None:
        """`view` is the start, whose shapes tell a border from a way where the name does not."""
        self._start = view
        self._kind = view.world.rulebook.edge
        self._strokes: dict[str, Stroke] = {}
        serials = count()
        self._spare = {
            meaning(field, value): next(serials)
            for field in self._kind.fields.values()
            for value in signed_values(field) or [None]
            if value is not field.default and not self._customary(field, value)
        }

    @staticmethod
    def _customary(field: Field, value: Value) -> Stroke | None:
        names = [value.name] if isinstance(value, Member) else []
        signs = (customary(conventions.STROKES, each) for each in [*names, field.name])
        return None if value is False else next(filter(None, signs), None)

    def strokes(self, view: PlayerView, edge: Edge, covered: Collection[Field]) -> list[Stroke]:
        return [self._stroke(*each) for each in notable(view, edge, self._kind, covered)]

    def _stroke(self, field: Field, value: Value) -> Stroke:
        label = meaning(field, value)
        if label not in self._strokes:
            if stroke := self._customary(field, value):
                alike = [
                    each for each in signed_values(field) if self._customary(field, each) is stroke
                ]
                alike = [each for each in alike if each is not field.default]
                rank = alike.index(value) if value in alike else 0
                stroke = replace(stroke, width=stroke.width + 3 * min(rank, 4))
            else:
                turn, index = divmod(self._spare.get(label, 0), len(conventions.OTHER_LINES))
                line, colour = conventions.OTHER_LINES[index]
                stroke = Stroke(self._runs(label), line, colour, 4 + 3 * min(turn, 4))
            self._strokes[label] = replace(stroke, label=self._label(field, value))
        return self._strokes[label]

    def _label(self, field: Field, value: Value) -> str:
        """A lane needs no "Way:" before it, but "Major" needs its "River:"."""
        name = value.name if isinstance(value, Member) else ""
        sign = customary(conventions.STROKES, name)
        owners = [
            each
            for each in self._kind.fields.values()
            if name in (each.name, *map(str, signed_values(each)))
        ]
        return spoken(name) if sign and owners == [field] else meaning(field, value)

    def _runs(self, label: str) -> str:
        board, pairs = self._start.world.board, self._pairs.get(label, set())
        # A lone hexside has no shape, and is more often a barrier than a way.
        is_chain = len({place for place, _ in pairs}) < len(pairs)
        is_way = not (board and board.grid) or (is_chain and not is_border(board.grid, pairs))
        return "across" if is_way else "along"

    @cached_property
    def _pairs(self) -> dict[str, set[tuple[Place, Place]]]:
        pairs: dict[str, set[tuple[Place, Place]]] = {}
        for place in self._start.world.places:
            for other, edge in place.edges.items():
                for field, value in notable(self._start, edge, self._kind, ()):
                    pairs.setdefault(meaning(field, value), set()).add((place, other))
        return pairs
