"""Guessing at what a position hides.

The pieces of the position are public, each with its own values; which label is which piece is not.
Hidden state that the position leaves at its default is known to be that. Where the position sets a
hidden field, lists are dealt again from all their items together, and anything else may be any
value of its type.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import TypeAlias

from hexlex.checker import types
from hexlex.checker.secrecy.lengths import shows_its_length
from hexlex.checker.types import Field, Kind
from hexlex.core import decks
from hexlex.core.values import Piece, Value
from hexlex.game.knowledge.labels import rank
from hexlex.game.knowledge.observer import Observer
from hexlex.game.knowledge.sight import values_of
from hexlex.game.knowledge.veiling import Renaming
from hexlex.game.snapshots import field_value
from hexlex.loading.position import Position
from hexlex.runtime.secrets import Secret
from hexlex.runtime.state import State
from hexlex.runtime.world import World, value_attribute

# Picks one of some options. The first argument is the same for that guess in every attempt.
Guess: TypeAlias = Callable[[object, Sequence[Value]], Value]


class Starts:
    """`first` is the viewer's observer as the game began."""

    def __init__(self, first: Observer) -> None:
        self._true, self._seen = first.start, first.position()
        self._renaming, world = first.renaming(), first.start.world
        self._unseen = sorted(key for field, key in first.hidden if field is None)
        #: For the number of each label, the pieces that look as it does but for their state.
        self.candidates = {
            number: {
                it for it in self._unseen if first.veiler.piece(it, first.hidden, number) is label
            }
            for label in map(self._renaming, self._unseen)
            if (number := label.index - len(world.pieces) + 1)
        }
        cells = [(field, key) for field, key in first.hidden if field and key not in self._unseen]
        given = {field for field, key in cells if self._is_given(field, key)}
        self._unknown = sorted(
            ((field, key) for field, key in cells if field in given),
            key=lambda cell: (cell[0].number, rank(self._renaming.key(cell[1]))),
        )

    def _is_given(self, field: Field, key: Value) -> bool:
        state = self._true.state
        is_default = field.changing and state.read(field, key) == state.defaults.values.get(field)
        return not is_default or any(_mentions(each, field) for each in self._true.layers)

    def position(self, cast: Mapping[int, Piece], guess: Guess) -> Position:
        """`cast` has the piece for each label."""
        true = self._true
        if not (self._unseen or self._unknown):
            return true
        values, state = self._guessed(guess), true.state.copy()
        count = len(true.world.pieces)
        pieces = {
            shown: cast[shown.index - count + 1] if piece in self._unseen else piece
            for piece, shown in self._renaming.pieces.items()
        }
        world, altered = _with_fixed_values(true.world, values)
        meant = Renaming({shown: altered.get(it, it) for shown, it in pieces.items()})
        if altered:
            state = _with_pieces(state, world, Renaming(altered))
        for field in (each for each in world.rulebook.fields if each.changing):
            for key in [*state.columns[field.number]] if field.keys else ():
                state.write(field, key, state.defaults.values[field])
            for key in self._keys(field):
                value = self._seen.state.read(field, key)
                if not isinstance(value, Secret):
                    state.write(field, meant.key(key), meant(value))
        for (field, key), value in values.items():
            if field.changing:
                state.write(field, Renaming(altered).key(key), Renaming(altered)(value))
        return replace(true, world=world, state=state)

    def _keys(self, field: Field) -> Sequence[Value]:
        if field.keys:
            return [*self._seen.state.columns[field.number]]
        return self._seen.world.members(field.owner) if isinstance(field.owner, Kind) else [None]

    def _guessed(self, guess: Guess) -> dict[tuple[Field, Value], Value]:
        state, world = self._true.state, self._true.world

        def true(field: Field, key: Value) -> Value:
            return state.read(field, key) if field.changing else field_value(state, key, field)

        heaps: dict[object, list[Value]] = {}
        for field, key in self._unknown:
            value = true(field, key)
            items = decks.contents(value) if isinstance(field.type, types.Deck) else value
            heap = heaps.setdefault(_heap_of(field), [])
            heap += items if shows_its_length(field.type) else [value]
        for heap in heaps.values():
            heap.sort(key=rank)

        def deal(field: Field, name: object) -> Value:
            heap = heaps[_heap_of(field)]
            heap.remove(item := guess(name, heap))
            return item

        found = {}
        for at, (field, key) in enumerate(self._unknown):
            value, is_deck = true(field, key), isinstance(field.type, types.Deck)
            if shows_its_length(field.type):
                size = decks.size(value) if is_deck else len(value)
                dealt = tuple([deal(field, (at, each)) for each in range(size)])
                found[field, key] = decks.shuffled(dealt) if is_deck else dealt
            elif options := values_of(field.type, world):
                found[field, key] = guess(at, options)
            else:
                found[field, key] = deal(field, at)
        return found


def _heap_of(field: Field) -> object:
    return types.item_hint(field.type) if shows_its_length(field.type) else field


def _mentions(layer: Value, field: Field) -> bool:
    if field.owner is None:
        return any(each.partition("(")[0] == field.name for each in layer.mapping("state").keys)
    listed = layer.mapping({"Place": "places", "Edge": "edges"}.get(field.owner.name, "pieces"))
    return any(field.name in listed.mapping(each) for each in listed.keys)


def _with_fixed_values(
    world: World, values: Mapping[tuple[Field, Value], Value]
) -> tuple[World, dict[Piece, Piece]]:
    """A piece carries its fixed fields, so other values need other pieces, and another world."""
    altered: dict[Piece, Piece] = {}
    for (field, piece), value in values.items():
        if not field.changing:
            setattr(altered.setdefault(piece, copy(piece)), value_attribute(field), value)
    if not altered:
        return world, altered
    twin, renamed = world.twin(), Renaming(altered)
    twin.pieces = {name: renamed(each) for name, each in world.pieces.items()}
    twin.kind_of = {renamed(each): kind for each, kind in world.kind_of.items()}
    twin.groups = {name: [*map(renamed, each)] for name, each in world.groups.items()}
    twin.assumed_fields -= world.starts.keys()
    return twin, altered


def _with_pieces(state: State, world: World, renamed: Renaming) -> State:
    columns = [
        {renamed.key(key): renamed(value) for key, value in each.items()}
        if isinstance(each, dict)
        else each and [*map(renamed, each)]
        for each in state.columns
    ]
    twin = State(replace(state.defaults, pieces=tuple(world.pieces.values())), columns)
    twin.periods = state.periods
    return twin
