"""The positions that trials start from, and setting one up with changes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from hexlex.checker import types
from hexlex.checker.types import NO_DEFAULT, Field, Kind
from hexlex.core.diagnostics import HexlexError, Report
from hexlex.core.values import Member, Piece, Thing, Value
from hexlex.files import yaml_nodes
from hexlex.game.snapshots import field_value
from hexlex.loading.counters import Specification, listed_pieces
from hexlex.loading.position import Position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.loading.setup import read_field
from hexlex.runtime.state import State
from hexlex.runtime.world import World, doubt_attribute, value_attribute

# One value of a position: a field with its owner, its tuple of keys, or else None.
Address = tuple[Field, Value]
_MOST_CASTS = 60


class TrialStage:
    """A set-up, whatever the options, and whether or not it keeps the invariants."""

    def __init__(self, position: Position, name: str | None = None) -> None:
        self.position = position
        self.name = name  # That of its scenario or example.
        self.world, self.state, self.layers = position.world, position.state, position.layers
        self._casts: dict[frozenset[Piece], tuple[World, State]] = {}

    @classmethod
    def of(cls, ruleset: LoadedRuleset, layers: list[yaml_nodes.Mapping]) -> TrialStage:
        name = _map_of(ruleset, layers)
        map_file = ruleset.atlas[name] if name in ruleset.files.maps else None
        setup = ruleset.setups.build(map_file, layers, None)
        program = ruleset.program(ruleset.options)
        return cls(Position(ruleset, program, setup.world, setup.state.copy(), layers, 0))

    @property
    def map(self) -> str | None:
        return _map_of(self.position.ruleset, self.layers)

    def value(self, address: Address) -> Value:
        field, key = address
        if field.changing:
            return self.state.read(field, key)
        return field_value(self.state, key, field)

    def location(self, piece: Piece) -> Field | None:
        return self._locations.get(piece)

    @cached_property
    def _locations(self) -> dict[Piece, Field]:
        kinds = self.world.kind_of.items()
        return {piece: kind.fields["at"] for piece, kind in kinds if "at" in kind.fields}

    @cached_property
    def mentions(self) -> list[Address]:
        """The addresses that have a piece among their keys, or in their value."""
        world, rulebook = self.world, self.world.rulebook
        owners: list[tuple[Thing, Kind]] = [*world.kind_of.items()]
        owners += (
            (it, kind) for kind in (rulebook.place, rulebook.edge) for it in world.members(kind)
        )
        holding = {each for each in rulebook.fields if _may_hold_pieces(each.type)}
        addresses = [
            (field, thing)
            for thing, kind in owners
            for field in kind.fields.values()
            if field in holding
        ] + self._variables()
        return [
            (field, key)
            for field, key in addresses
            for held in [(key if field.keys else None, self.value((field, key)))]
            if any(isinstance(each, Piece) for each in things_in(held))
        ]

    def _variables(self) -> list[Address]:
        return [
            (field, keys)
            for field in self.world.rulebook.variables.values()
            for keys in (self.state.columns[field.number] if field.keys else [None])
        ]

    # ---- Setting it up

    @contextmanager
    def set_up(
        self, changes: Mapping[Address, Value], absent: frozenset[Piece]
    ) -> Iterator[tuple[World, State]]:
        """Fixed fields lie on the things, which stages share, so they are put back afterwards."""
        world, start = self._without(absent)
        state, saved = start.copy(), list[tuple[dict[str, Any], str, Value]]()
        state.caches = {}
        try:
            for (field, key), value in changes.items():
                if field.changing:
                    state.write(field, key, None if key in absent and field.locates else value)
                    continue
                held: dict[str, Any] = key.__dict__
                for name, new in ((value_attribute(field), value), (doubt_attribute(field), None)):
                    if name in held:
                        saved.append((held, name, held[name]))
                        held[name] = new
            yield world, state
        finally:
            for attributes, name, value in saved:
                attributes[name] = value

    def _without(self, absent: frozenset[Piece]) -> tuple[World, State]:
        """The others keep their indexes, so the same columns serve."""
        if not absent:
            return self.world, self.state
        if absent not in self._casts:
            if len(self._casts) >= _MOST_CASTS:
                del self._casts[next(iter(self._casts))]
            world, state = self._casts[absent] = self.world.twin(), self.state.copy()
            world.starts = self.world.starts
            world.pieces = {name: each for name, each in world.pieces.items() if each not in absent}
            for piece in absent:
                if (field := self.location(piece)) and field.changing:
                    state.move(field.number, piece, None)
        return self._casts[absent]

    def unlink(self) -> None:
        """Lets go of the code that has run here."""
        self.world.links.clear()
        self._casts.clear()

    # ---- What its documents say

    @cached_property
    def _listed(self) -> dict[str, Specification]:
        ruleset = self.position.ruleset
        declared = ruleset.rulebook.pieces.values()
        listed = listed_pieces(self.layers, ruleset.limits, Report(), declared)
        return {each.name: each for each in listed}

    def counter(self, piece: Piece) -> str | None:
        entries = reversed(self._listed[piece.name].entries)
        return next((entry.text("counter") for _, entry in entries if "counter" in entry), None)

    def states_kind(self, piece: Piece) -> bool:
        return any("kind" in entry for _, entry in self._listed[piece.name].entries)

    @cached_property
    def stated(self) -> dict[Address, Value]:
        """The values that its documents give, each with what it would be if they did not.

        That is `NO_DEFAULT` where it has to be given.
        """
        world, found = self.world, dict[Address, Value]()
        for piece in world.pieces.values():
            found |= self._stated_of(piece)
        for key, kind in (("places", world.rulebook.place), ("edges", world.rulebook.edge)):
            for entries in (layer.mapping(key) for layer in self.layers):
                for label, written in entries.keys.items():
                    thing, names = world.find(written, kind), entries.mapping(label).keys
                    for field in (kind.fields[name] for name in names if name in kind.fields):
                        found[field, thing] = self._on_the_map(field, thing)
        return found | {(field, keys): self._default(field) for field, keys in self._variables()}

    def plain(self, address: Address) -> Value:
        """The value that needs no mention in a position."""
        return self.stated[address] if address in self.stated else self.value(address)

    def _default(self, field: Field) -> Value:
        with suppress(HexlexError):  # It may name a place of another map.
            return self.world.bind(field.default, field.span)
        return NO_DEFAULT

    def _stated_of(self, piece: Piece) -> dict[Address, Value]:
        listed, world = self._listed[piece.name], self.world
        bare = [(origin, _only(entry, "kind", "counter")) for origin, entry in listed.entries]
        kind, printed = self.position.ruleset.setups.counters.resolve(replace(listed, entries=bare))
        names = {
            key.name_among(kind.fields) for _, each in listed.entries for key in each.keys.values()
        }
        found: dict[Address, Value] = {}
        for field in (each for each in kind.fields.values() if each.name in names):
            value = self._default(field)
            if field.name in printed:
                value = NO_DEFAULT
                with suppress(HexlexError):
                    _, read, status = read_field(kind, printed[field.name], world)
                    value = NO_DEFAULT if status == "unknown" else world.bind(read, None)
            elif listed.declared and field in listed.declared.values:
                value = world.bind(listed.declared.values[field], None)
            found[field, piece] = value
        return found

    @cached_property
    def _bare_map(self) -> TrialStage | None:
        with suppress(HexlexError):
            layers = [_only(each, "map") for each in self.layers if "map" in each]
            return TrialStage.of(self.position.ruleset, layers[-1:])
        return None

    def _on_the_map(self, field: Field, thing: Thing) -> Value:
        assert isinstance(field.owner, Kind)
        if not self._bare_map or isinstance(types.innermost(field.type), Kind):
            return NO_DEFAULT
        twin = self._bare_map.world.members(field.owner)[thing.index]
        value = self._bare_map.value((field, twin))
        return value if isinstance(value, Member | int | str | tuple | None) else NO_DEFAULT


def _may_hold_pieces(type_: types.Type) -> bool:
    inner = types.innermost(type_)
    return inner.is_piece if isinstance(inner, Kind) else isinstance(inner, types.RecordType)


def _only(entry: yaml_nodes.Mapping, *names: str) -> yaml_nodes.Mapping:
    kept = [name for name in entry.keys if name in names]
    return replace(
        entry,
        keys={name: entry.keys[name] for name in kept},
        values={name: entry.values[name] for name in kept},
    )


def _map_of(ruleset: LoadedRuleset, layers: list[yaml_nodes.Mapping]) -> str | None:
    if not layers and len(ruleset.files.maps) == 1:
        return next(iter(ruleset.files.maps))
    return next((each.text("map") for each in reversed(layers) if "map" in each), None)


def things_in(value: Value) -> Iterator[Thing]:
    """The pieces, places, edges and members that a value holds."""
    if isinstance(value, Thing):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from things_in(item)
