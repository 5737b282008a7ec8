"""A state spelled out by name: to show it, or to compare two."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import blake2b
from typing import Any

from hexlex.checker.model import UncertainValue
from hexlex.checker.types import Enum, Field, Kind, present
from hexlex.core.diagnostics import HexlexError
from hexlex.core.source import Source
from hexlex.core.values import Thing, Value, as_code
from hexlex.loading.position import Position
from hexlex.loading.questions import Questions
from hexlex.runtime.linkage import Mode
from hexlex.runtime.state import OCCUPANTS, State
from hexlex.runtime.world import World, doubt_attribute, value_attribute


def digest(text: str) -> str:
    return blake2b(text.encode("utf-8", "replace"), digest_size=5).hexdigest()


def target_code(field: Field, key: Value) -> str:
    """The expression that reads one value of the state."""
    if field.keys:
        return f"{field.name}({', '.join(map(as_code, key))})"
    return field.name if key is None else f"{as_code(key)}.{field.name}"


def _keys(world: World, field: Field, *states: State) -> Iterator[Value]:
    if field.keys:
        yield from dict.fromkeys(key for state in states for key in state.columns[field.number])
    elif isinstance(field.owner, Kind):
        yield from world.members(field.owner)
    else:
        yield None


def changed_values(world: World, before: State, after: State) -> list[tuple[Field, Value]]:
    """Each `var` that has changed, with its owner or its keys."""
    return [
        (field, key)
        for field in world.rulebook.fields
        if field.changing and before.columns[field.number] != after.columns[field.number]
        for key in _keys(world, field, before, after)
        if before.read(field, key) != after.read(field, key)
    ]


def differences(world: World, before: State, after: State) -> dict[str, Value]:
    """What has changed, each under the expression that reads it."""
    changed = changed_values(world, before, after)
    return {target_code(field, key): after.read(field, key) for field, key in changed}


def field_value(state: State, thing: Thing, field: Field) -> Value:
    """An unknown value is its `UncertainValue`."""
    doubt = getattr(thing, doubt_attribute(field), None)
    if doubt and not doubt.known:
        return doubt
    return state.read(field, thing) if field.changing else getattr(thing, value_attribute(field))


@dataclass(frozen=True)
class PlayerView:
    """A world and a state, spelled out by name. In a viewer's own, what is hidden is a `Secret`."""

    world: World
    player: Value
    _state: State
    _evaluate: Callable[[str], Value]

    @property
    def periods(self) -> list[str]:
        return [label for _, label in self._state.periods]

    @property
    def state(self) -> State:
        """A copy of what is seen, for a machine to read."""
        return self._state.copy()

    def evaluate(self, expression: str) -> Value:
        return self._evaluate(expression)

    def fields(self, thing: Any, kind: Kind | None = None) -> dict[Field, Value]:
        kind = kind or self.world.kind_of[thing]
        return {each: field_value(self._state, thing, each) for each in kind.fields.values()}

    def by_the_rules(self, thing: Thing, field: Field) -> Value:
        """The number that a rule of a field's own name makes of it, if there is such a rule."""
        rule = self.world.rulebook.routines.get(field.name)
        if rule and rule.is_pure and len(rule.parameters) == 1:
            with suppress(HexlexError):  # It may be meant for other things, or have no value yet.
                value = self._evaluate(f"{rule.name}({as_code(thing)})")
                return value if type(value) in (int, Fraction) else None
        return None

    def owner(self, piece: Thing) -> Value:
        """Its first field that is a player; failing that, its first fixed enum."""
        fields, players = self.fields(piece), self.world.rulebook.players
        candidates = [each for each in fields if present(each.type) is players]
        candidates += [each for each in fields if isinstance(each.type, Enum) and not each.changing]
        return next((fields[each] for each in candidates if isinstance(fields[each], Thing)), None)

    def is_default(self, field: Field, value: Value) -> bool:
        return bool(value == self._state.defaults.values.get(field))

    def pieces_at(self, place: Thing) -> tuple[Thing, ...]:
        pieces: tuple[Thing, ...] = self._state.columns[OCCUPANTS][place.index]
        return pieces

    def variables(self) -> dict[str, Value]:
        """State with keys is listed for every player, or else where it differs from its default."""
        return {
            target_code(field, key): self._state.read(field, key)
            for field in self.world.rulebook.variables.values()
            for key in self._each_player(field) or _keys(self.world, field, self._state)
        }

    def notable_variables(self) -> dict[str, Value]:
        """Those that are not `none`, `false` or empty."""
        return {
            code: value
            for code, value in self.variables().items()
            if value not in (None, ()) and value is not False
        }

    def notable_fields(self, thing: Thing, kind: Kind | None = None) -> dict[Field, Value]:
        """Those that are known, and differ from their defaults, but for where it is."""
        return {
            field: value
            for field, value in self.fields(thing, kind).items()
            if not (
                field.locates or isinstance(value, UncertainValue) or self.is_default(field, value)
            )
        }

    def _each_player(self, field: Field) -> list[tuple[Value]]:
        players = self.world.rulebook.players
        is_by_player = players and [type_ for _, type_ in field.keys] == [players]
        return [(each,) for each in players.members.values()] if players and is_by_player else []


def view_of(position: Position, state: State | None = None) -> PlayerView:
    """The referee's view of a position, or of a later state of it."""
    machine = replace(position, state=state or position.state).machine(Mode.PLAIN)
    questions = Questions(position)

    def evaluate(text: str) -> Value:
        expression = questions.expression(Source("<question>", text).whole())
        return machine.context.settled(machine.evaluate(expression))

    return PlayerView(position.world, None, machine.state, evaluate)
