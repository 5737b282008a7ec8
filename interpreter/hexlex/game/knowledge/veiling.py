"""A position as one viewer knows it: a world and a state from which the secrets are absent.

An identified piece is the true one, or a copy that lacks its hidden fixed fields. A label is a
piece of its own, whose index lies beyond all the true ones. Whatever is hidden is a `Secret`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from functools import lru_cache

from hexlex.checker.model import UncertainValue
from hexlex.checker.secrecy.lengths import shows_its_length
from hexlex.checker.types import Deck, Field, Kind
from hexlex.core import decks
from hexlex.core.values import Piece, Record, Value, by_index
from hexlex.files import yaml_nodes
from hexlex.game.knowledge.labels import pieces_in, rank
from hexlex.game.knowledge.sight import Cell, secrets_of
from hexlex.game.snapshots import field_value
from hexlex.loading.position import Position
from hexlex.runtime.requests import Act
from hexlex.runtime.secrets import SECRET, Secret, Unidentified, Veil, Worded
from hexlex.runtime.state import OCCUPANTS, State
from hexlex.runtime.world import World, doubt_attribute, value_attribute

_WORLDS_KEPT, _RENAMINGS_KEPT = 4, 16
_PUBLIC_KEYS = ("title", "about", "map", "options", "assumed")


def concealed(field: Field, value: Value) -> Value:
    """What shows of a value that is hidden. An empty list is given away by its length."""
    if not shows_its_length(field.type):
        return SECRET
    return (
        Secret(decks.size(value) if isinstance(field.type, Deck) else len(value)) if value else ()
    )


class Renaming:
    """Puts other pieces in place of some, wherever a value holds them."""

    def __init__(self, pieces: Mapping[Piece, Piece]) -> None:
        self.pieces = pieces

    def __call__(self, value: Value) -> Value:
        if isinstance(value, Piece):
            return self.pieces.get(value, value)
        if isinstance(value, Worded):
            return value.respelled(self)
        if isinstance(value, Act):
            return Act(value.action, self.key(value.arguments))
        if not (isinstance(value, tuple) and self.pieces):
            return value
        items = [*map(self, value)]
        if all(new is old for new, old in zip(items, value, strict=True)):
            return value
        if isinstance(value, Record):
            return type(value)(items)
        # The rules' own order would say which label is which piece.
        is_telling = any(isinstance(each, Unidentified) for each in pieces_in(tuple(items)))
        return tuple(sorted(items, key=rank) if is_telling else items)

    def key(self, key: Value) -> Value:
        """The keys of state and the arguments of a call keep their order."""
        return tuple(map(self, key)) if type(key) is tuple else self(key)

    def inverse(self) -> Renaming:
        return Renaming({new: old for old, new in self.pieces.items()})


class Veiler:
    """Builds one viewer's pieces and positions. What looks the same is the same object."""

    def __init__(self, position: Position, viewer: Value) -> None:
        self._position, self._world, self._viewer = position, position.world, viewer
        self._secrets = secrets_of(position)
        self._made: dict[object, Piece] = {}
        self._kinds: dict[Piece, Kind] = {}
        self._veiled_world = lru_cache(_WORLDS_KEPT)(self._build_world)
        self._renaming = lru_cache(_RENAMINGS_KEPT)(self._build_renaming)
        self._layers = [*map(_public_part, position.layers)]
        fixed = {each for each in self._secrets.fields if not each.changing}
        self._alterable = [
            piece
            for piece, kind in self._world.kind_of.items()
            if kind in self._secrets.kinds or not fixed.isdisjoint(kind.fields.values())
        ]

    # ---- Pieces

    def renaming(self, hidden: frozenset[Cell], numbers: Mapping[Piece, int]) -> Renaming:
        """From the true pieces to the viewer's. `numbers` are those of their labels."""
        found = [numbers[each] if (None, each) in hidden else 0 for each in self._alterable]
        return self._renaming(hidden, tuple(found))

    def _build_renaming(self, hidden: frozenset[Cell], numbers: tuple[int, ...]) -> Renaming:
        found = {}
        for piece, number in zip(self._alterable, numbers, strict=True):
            if (shown := self.piece(piece, hidden, number)) is not piece:
                found[piece] = shown
        return Renaming(found)

    def piece(self, piece: Piece, hidden: frozenset[Cell], number: int) -> Piece:
        """Under the label of that number, or with 0 under its own name."""
        kind = self._world.kind_of[piece]
        kind = self._secrets.outward_kind(kind) if number else kind
        fixed = [each for each in kind.fields.values() if not each.changing]
        if not (number or any((each, piece) in hidden for each in fixed)):
            return piece
        values = {}
        for field in fixed:
            value = field_value(self._position.state, piece, field)
            if isinstance(value, UncertainValue):  # It would say where the piece is listed.
                values[field] = SECRET
            else:
                values[field] = concealed(field, value) if (field, piece) in hidden else value
        key = number or piece, kind, *values.values()
        if key not in self._made:
            made = self._made[key] = self._label(kind, number) if number else copy(piece)
            self._kinds[made] = kind
            for field, value in values.items():
                if number or (field, piece) in hidden:
                    setattr(made, value_attribute(field), value)
                    setattr(made, doubt_attribute(field), None)
        return self._made[key]

    def _label(self, kind: Kind, number: int) -> Piece:
        world, name = self._world, f"{kind.name.lower()}_{number}"
        while name in world.pieces or name in world.groups or world.rulebook.declared(name):
            name = f"hidden_{name}"
        kinds = frozenset(each.name for each in kind.lineage())
        label = Unidentified(name, len(world.pieces) + number - 1, kinds)
        label.phrase = kind.phrase_for("")
        return label

    # ---- Positions

    def position(
        self,
        state: State,
        hidden: frozenset[Cell],
        renaming: Renaming,
        periods: tuple[tuple[str, str], ...],
    ) -> Position:
        pieces = tuple(sorted(map(renaming, self._world.pieces.values()), key=by_index))
        world, state = self._veiled_world(pieces), state.copy()
        by_field: dict[Field | None, set[Value]] = {}
        for field, key in hidden:
            by_field.setdefault(field, set()).add(key)
        columns = [
            self._column(state, field, by_field.get(field, set()), renaming)
            if field.changing
            else state.columns[field.number]
            for field in world.rulebook.fields
        ]
        room = len(self._world.pieces) * bool(self._secrets.kinds)
        usual = {
            field: column + [state.defaults.values[field]] * room
            if _is_of_pieces(field)
            else column
            for field, column in state.defaults.columns.items()
        }
        defaults = replace(state.defaults, pieces=pieces, columns=usual, restated=frozenset())
        veiled = State(defaults, [*columns, self._occupants(state, hidden, renaming)])
        veiled.periods = periods
        return replace(self._position, world=world, state=veiled, layers=self._layers)

    def _build_world(self, pieces: tuple[Piece, ...]) -> World:
        true, world = self._world, self._world.twin()
        world.pieces = {each.name: each for each in pieces}
        world.kind_of = {each: self._kinds.get(each) or true.kind_of[each] for each in pieces}
        unseen = {name: each for name, each in true.pieces.items() if name not in world.pieces}
        world.groups = {
            name: [world.pieces[each.name] for each in group]
            for name, group in true.groups.items()
            if not any(each.name in unseen for each in group)
        }
        # A guess at a starting value is kept with that value, which may be a secret.
        world.starts = {
            field: start
            for field, start in true.starts.items()
            if not (self._secrets.may_lack(field) or self._may_name_pieces(field))
        }
        world.assumed_fields -= true.starts.keys() - world.starts.keys()
        world.veil = Veil(self._viewer, unseen)
        return world

    def _may_name_pieces(self, field: Field) -> bool:
        return any(map(self._secrets.may_be_unidentified, [field.type, *dict(field.keys).values()]))

    def _column(self, state: State, field: Field, hidden: set[Value], renaming: Renaming) -> Value:
        def shown(key: Value) -> Value:
            value = state.read(field, key)
            return concealed(field, value) if key in hidden else renaming(value)

        column = state.columns[field.number]
        if field.keys:
            values = {renaming.key(key): shown(key) for key in (*column, *hidden)}
            in_order = sorted(values, key=lambda key: [*map(rank, key)])
            return {it: values[it] for it in in_order if values[it] != state.defaults.values[field]}
        if _is_of_pieces(field):
            return self._column_of_pieces(field, shown, renaming)
        if not (hidden or self._may_name_pieces(field) or renaming.pieces):
            return column
        keys = self._world.members(field.owner) if isinstance(field.owner, Kind) else [None]
        return [*map(shown, keys)] if hidden else [*map(renaming, column)]

    def _column_of_pieces(
        self, field: Field, shown: Callable[[Value], Value], renaming: Renaming
    ) -> list[Value]:
        assert isinstance(field.owner, Kind)
        column: list[Value] = [SECRET] * (len(self._world.pieces) * (1 + bool(self._secrets.kinds)))
        for piece in self._world.members(field.owner):
            if field.owner.name in (seen := renaming(piece)).kinds:
                column[seen.index] = shown(piece)
        return column

    def _occupants(self, state: State, hidden: frozenset[Cell], renaming: Renaming) -> list[Value]:
        lost = {key for field, key in hidden if field and field.locates}
        lost |= {it for it, seen in renaming.pieces.items() if "at" not in self._kinds[seen].fields}
        return [
            stack and tuple(sorted((renaming(it) for it in stack if it not in lost), key=by_index))
            for stack in state.columns[OCCUPANTS]
        ]


def _is_of_pieces(field: Field) -> bool:
    return isinstance(field.owner, Kind) and field.owner.is_piece


def _public_part(layer: yaml_nodes.Mapping) -> yaml_nodes.Mapping:
    kept = [name for name in _PUBLIC_KEYS if name in layer]
    values = {name: layer.values[name] for name in kept}
    return replace(layer, values=values, keys={name: layer.keys[name] for name in kept})
