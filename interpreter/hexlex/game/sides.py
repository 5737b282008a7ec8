"""Which of a ruleset's players have a part in a game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from math import prod

from hexlex.checker import ir, types
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Value
from hexlex.game.players import player_names
from hexlex.loading.position import Position
from hexlex.runtime.linkage import Mode

_MOST_CALLS = 200


def players_in_play(position: Position) -> list[str]:
    """All the players, but for those whom the rules can be shown never to ask.

    That is shown where every decision goes to a named player, or to the value of a rule that takes
    only enums and that play cannot change, as in `by player(nation)`.
    """
    rulebook, graph = position.ruleset.rulebook, position.program.active_rules.dependencies
    everyone, play = player_names(rulebook), rulebook.routines.get("play")
    if play is None:
        return everyone
    deciders = [
        it.player for it in graph.nodes_behind(play) if isinstance(it, ir.Offer | ir.Choose)
    ]
    try:
        found = _values(deciders, position, graph.footprint(play).writes)
        asked = set(map(str, found))
    except (_NotKnownError, HexlexError):
        return everyone
    return [each for each in everyone if each in asked]


class _NotKnownError(Exception):
    pass


def _values(
    players: Iterable[ir.Expression | None], position: Position, written: frozenset[types.Field]
) -> Iterator[Value]:
    """All that the expressions can come to in a game that changes only the `written` fields."""
    rules = position.program.active_rules
    for player in players:
        if isinstance(player, ir.Constant):
            yield player.value
        elif not isinstance(player, ir.Call) or rules.dependencies.recurses(player.routine):
            raise _NotKnownError
        elif not rules.dependencies.footprint(player.routine).reads & written:
            yield from _for_all_arguments(player, position)
        else:
            definition, amendments = (
                rules.definition(player.routine),
                rules.amendments(player.routine),
            )
            sources = [definition.value if definition else None, *(it.value for it in amendments)]
            yield from _values(sources, position, written)


def _for_all_arguments(call: ir.Call, position: Position) -> Iterator[Value]:
    domains = [
        [ir.Constant(call.span, type_, each) for each in type_.members.values()]
        for _, type_ in call.routine.parameters
        if isinstance(type_, types.Enum)
    ]
    if len(domains) < len(call.arguments) or prod(map(len, domains)) > _MOST_CALLS:
        raise _NotKnownError
    machine = position.machine(Mode.PLAIN)
    for arguments in product(*domains):
        yield machine.context.settled(machine.evaluate(replace(call, arguments=[*arguments])))
