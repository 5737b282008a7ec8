"""Which values are hidden from one viewer, as the rules of sight have it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import TypeAlias

from hexlex.checker import types
from hexlex.checker.model import IDENTITY, Routine, SecrecyLine
from hexlex.checker.secrecy.secrets import Secrets
from hexlex.checker.types import Field, Kind
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Value
from hexlex.loading.position import Position
from hexlex.runtime.context import Context
from hexlex.runtime.linkage import Mode, entry_name
from hexlex.runtime.state import State
from hexlex.runtime.world import World

# A field with its key, as `State.read` takes them; or no field and a piece, for which piece it is.
Cell: TypeAlias = tuple[Field | None, Value]
_Test: TypeAlias = tuple[Routine, tuple[Value, ...], list[Cell]]


def secrets_of(position: Position) -> Secrets:
    secrets = position.program.active_rules.secrets
    assert secrets
    return secrets


class Sight:
    """`viewer` is a player, or None for a spectator, who sees only what every player sees."""

    def __init__(self, position: Position, viewer: Value) -> None:
        world, secrets = position.world, secrets_of(position)
        assert world.rulebook.players
        self.viewer = viewer
        self._players = [viewer] if viewer else [*world.rulebook.players.members.values()]
        self._link = position.program.link(world, Mode.PLAIN)
        self._tests = [it for each in secrets.rules.items() for it in _tests(position, *each)]
        dependencies = position.program.active_rules.dependencies
        #: The state that can change what is hidden.
        self.watched = {it for each in secrets.rules for it in dependencies.footprint(each).reads}

    def is_among(self, audience: frozenset[Value] | None) -> bool:
        return audience is None or self.viewer in audience

    def hidden(self, state: State) -> frozenset[Cell]:
        c, found = Context(self._link, state), list[Cell]()
        for rule, arguments, cells in self._tests:
            sees = self._link.function(entry_name(rule))
            try:
                for player in self._players:
                    if not sees(c, player, *arguments):
                        found += cells
                        break
            except HexlexError as failure:
                raise _unworkable(failure, rule) from None
        return frozenset(found)


def _unworkable(failure: HexlexError, rule: Routine) -> HexlexError:
    """The error's own words may hold the very secret."""
    assert rule.conceals
    message = f"the rules cannot work out who sees `{rule.conceals.name}`"
    advice = "in the referee's view, ask `sees(PLAYER, ...)` for the cause"
    found = replace(failure.diagnostics[0], message=message, suggestion=advice, related=())
    return HexlexError(found)


def _tests(position: Position, rule: Routine, lines: list[SecrecyLine]) -> Iterator[_Test]:
    world, subject = position.world, rule.conceals
    if isinstance(subject, Field):
        domains = [values_of(type_, world) for _, type_ in subject.keys]
        limits = position.ruleset.limits
        for count, key in enumerate(product(*domains)):
            if count > limits.list_length:
                what = f"`{subject.name}` has too many keys to hide"
                raise limits.exceeded("list_length", what, rule.span)
            yield rule, key, [(subject, key or None)]
        return
    assert isinstance(subject, Kind)
    for thing in world.members(subject):
        kind = world.kind_of[thing] if subject.is_piece else subject  # type: ignore[index]
        bearing = [each for each in lines if each.kind in kind.lineage()]
        alike: dict[tuple[SecrecyLine, ...], list[str]] = {}  # One call serves for these parts.
        for part in (IDENTITY, *kind.fields):
            alike.setdefault(tuple(each for each in bearing if part in each.parts), []).append(part)
        for covering, parts in alike.items():
            if any(each.verb == "forbid" for each in covering):
                yield rule, (thing, parts[0]), [(kind.fields.get(each), thing) for each in parts]


def values_of(type_: types.Type, world: World) -> list[Value]:
    """Empty if they cannot be listed."""
    if isinstance(kind := types.present(type_), Kind):
        return [*world.members(kind), *[None] * (kind is not type_)]
    return types.finite_values(type_) or []
