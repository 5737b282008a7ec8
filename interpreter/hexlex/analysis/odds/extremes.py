"""The worst and the best that open decisions can make of the endings' mean worth."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from hexlex.analysis.odds.equations import Equations
from hexlex.analysis.odds.solving import Situation, components
from hexlex.analysis.odds.work import Work
from hexlex.core.values import Number

Worth = Callable[[Any], Number]  # Of an ending, and never negative.
Pick = Callable[..., Any]  # `min`, `max` or `first`
_STEPS_A_WAY = 6


def first(items: Iterable[Any], key: object = None) -> Any:
    return next(iter(items))


class Extremes:
    """What goes round for ever is worth nothing. A cycle is solved by improving one policy in turn.

    `telling` gathers the decisions whose options have been seen to differ in worth.
    """

    def __init__(self, situations: list[Situation], work: Work) -> None:
        self._situations = situations
        self._work = work
        self._order = components(situations, work)
        self.reached = [situations[each] for members in self._order for each in members]
        self._ways = sum(len(each.ways) + 1 for each in self.reached)
        self._equations: dict[int, Equations] = {}  # Of the cycles that have no decision in them.
        self.telling: set[str] = set()

    def of(self, worth: Worth, pick: Pick) -> Fraction:
        self._work.spend(self._ways * _STEPS_A_WAY)
        values: dict[int, Number] = {}

        def value(target: Any) -> Number:
            return values[target] if type(target) is int else worth(target)

        for members in self._order:
            only = self._situations[members[0]]
            if members[1:] or members[0] in only.ways:
                self._solve_cycle(members, values, value, pick)
            elif only.decision:
                values[members[0]] = pick(map(value, only.ways))
            else:
                values[members[0]] = Fraction(_weighed(only.ways, value), sum(only.ways.values()))
        for each in self.reached:
            if each.decision and each.decision not in self.telling:
                one = value(first(each.ways))
                if any(value(other) != one for other in each.ways):
                    self.telling.add(each.decision)
        return Fraction(values[0])

    def _solve_cycle(
        self, members: list[int], values: dict[int, Number], value: Worth, pick: Pick
    ) -> None:
        situations = self._situations
        policy = {
            each: first(situations[each].ways) for each in members if situations[each].decision
        }
        has_decisions = bool(policy)
        idle = self._can_come_to_nothing(members, value) if policy and pick is min else set()
        policy = {each: there for each, there in policy.items() if each not in idle}
        while True:
            rows = {
                each: {policy[each]: 1} if each in policy else situations[each].ways
                for each in members
                if each not in idle
            }
            values.update(dict.fromkeys(members, 0))
            rows = _with_a_way_out(rows)
            equations = self._equations.get(members[0]) or Equations(
                {each: sum(row.values()) for each, row in rows.items()},
                {each: {to: row[to] for to in row if to in rows} for each, row in rows.items()},
                self._work,
            )
            if not has_decisions:
                self._equations[members[0]] = equations
            values |= equations.solution({each: _weighed(row, value) for each, row in rows.items()})
            best = {each: pick(situations[each].ways, key=value) for each in policy}
            better = {each: to for each, to in best.items() if value(to) != value(policy[each])}
            if not better:
                return
            policy |= better

    def _can_come_to_nothing(self, members: list[int], value: Worth) -> set[int]:
        """The members from which the decisions can keep clear of every ending that has worth."""
        inside, idle = set(members), set(members)

        def is_nothing(target: Any) -> bool:
            return target in idle if target in inside else not value(target)

        def can_idle(situation: Situation) -> bool:
            return (any if situation.decision else all)(map(is_nothing, situation.ways))

        while lively := {each for each in idle if not can_idle(self._situations[each])}:
            self._work.spend(len(idle))
            idle -= lively
        return idle


def _weighed(ways: dict[Any, int], value: Worth) -> Number:
    return sum(weight * worth for there, weight in ways.items() if (worth := value(there)))


def _with_a_way_out(rows: dict[int, dict[Any, int]]) -> dict[int, dict[Any, int]]:
    """The rows that lead, in the end, to something other than a row."""
    sources: dict[Any, list[int]] = {}
    for here, row in rows.items():
        for there in row:
            sources.setdefault(there if there in rows else None, []).append(here)
    found: list[int | None] = [None]
    leaving = set()
    for there in found:
        for here in sources.get(there, ()):
            if here not in leaving:
                leaving.add(here)
                found.append(here)
    return {here: row for here, row in rows.items() if here in leaving}
