"""The chance of each ending of a graph of situations, in exact fractions.

A re-roll makes a cycle. Each strongly connected component is solved by itself, by eliminating its
situations one at a time: what would come back to a situation is shared among its other ways out.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Any

from hexlex.core.values import Number

_LEAST_WORTH_FOLLOWING = 1e-15
# Elimination may update this many fractions in one component before it is given up.
_MOST_UPDATES = 2_000_000
_WIDEST_BASE = 512

Shares = dict[Any, Fraction]


class TangledError(Exception):
    """A cycle is too large to be solved exactly."""


@dataclass
class Situation:
    """`ways` leads to situations, by their numbers, and to endings. Each has a weight."""

    ways: dict[Any, int] = field(default_factory=dict)
    is_open: bool = False  # A player picks the way, and the weights mean nothing.

    def shares(self) -> Shares:
        total = sum(self.ways.values())
        return {target: Fraction(weight, total) for target, weight in self.ways.items()}


def components(situations: list[Situation]) -> list[list[int]]:
    """The strongly connected components in reach of the start, each before all that lead to it."""
    import networkx

    graph: networkx.DiGraph[int] = networkx.DiGraph(
        {here: [to for to in each.ways if type(to) is int] for here, each in enumerate(situations)}
    )
    condensed = networkx.condensation(graph)
    order = networkx.dfs_postorder_nodes(condensed, condensed.graph["mapping"][0])
    return [sorted(condensed.nodes[each]["members"], reverse=True) for each in order]


def _eliminated(rows: dict[int, Shares], never: Hashable) -> dict[int, Shares]:
    """Rewrites each row to lead only out of the component, or to rows that come later."""
    sources: dict[int, set[int]] = defaultdict(set)
    for here, row in rows.items():
        for there in row.keys() & rows.keys():
            sources[there].add(here)
    settled, updates = set(), 0
    for here, row in rows.items():
        stays = row.pop(here, 0)
        row = rows[here] = (
            {there: share / (1 - stays) for there, share in row.items()}
            if row
            else {never: Fraction(1)}
        )
        settled.add(here)
        for source in sources[here] - settled:
            weight = rows[source].pop(here)
            for there, share in row.items():
                rows[source][there] = rows[source].get(there, 0) + weight * share
                if there in rows:
                    sources[there].add(source)
            updates += len(row)
        if updates > _MOST_UPDATES:
            raise TangledError
    return rows


def forward(situations: list[Situation], never: Hashable) -> Shares:
    """With no open decision. `never` is the ending of what goes round for ever."""
    if (chances := _in_whole_numbers(situations)) is not None:
        return chances
    mass: Shares = defaultdict(Fraction, {0: Fraction(1)})
    for members in reversed(components(situations)):
        rows = {each: situations[each].shares() for each in members}
        if members[1:] or members[0] in rows[members[0]]:
            rows = _eliminated(rows, never)
        for here, row in rows.items():
            arrived = mass.pop(here, 0)
            for there, share in row.items():
                mass[there] += arrived * share
    assert sum(mass.values()) == 1
    return {ending: chance for ending, chance in mass.items() if chance}


def _in_whole_numbers(situations: list[Situation]) -> Shares | None:
    """Without cycles, a chance is a whole number over a power of one base, and needs no reducing.

    Gives up on a cycle, or when many kinds of roll make that base too large to be worth it.
    """
    totals = [sum(each.ways.values()) for each in situations]
    base = lcm(*set(totals))
    sources = Counter(there for each in situations for there in each.ways)
    all_are_led_to = sum(type(each) is int for each in sources) == len(situations) - 1
    if base.bit_length() > _WIDEST_BASE or not all_are_led_to:
        return None
    mass: dict[Any, tuple[int, int]] = {
        0: (1, 0)
    }  # The ways, and the power of the base under them.
    ready, solved = [0], 0
    while ready:
        here = ready.pop()
        solved += 1
        arrived, power = mass.pop(here)
        arrived, power = arrived * (base // totals[here]), power + 1
        for there, weight in situations[here].ways.items():
            if there not in mass:
                mass[there] = arrived * weight, power
            else:
                earlier, its_power = mass[there]
                if its_power >= power:
                    raised = weight * base ** (its_power - power)
                    mass[there] = earlier + arrived * raised, its_power
                else:
                    mass[there] = earlier * base ** (power - its_power) + arrived * weight, power
            if type(there) is int:
                sources[there] -= 1
                if not sources[there]:
                    ready.append(there)
    if solved < len(situations):
        return None
    highest = max(power for _, power in mass.values())
    assert sum(ways * base ** (highest - power) for ways, power in mass.values()) == base**highest
    return {ending: Fraction(ways, base**power) for ending, (ways, power) in mass.items()}


def prune(situations: list[Situation], cut: Hashable) -> None:
    """Cuts off the situations that no likely way leads to."""
    likeliest = [0.0] * len(situations)
    likeliest[0] = 1.0
    for here, situation in enumerate(situations):
        total = sum(situation.ways.values())
        if likeliest[here] < _LEAST_WORTH_FOLLOWING:
            situation.ways, situation.is_open = {cut: 1}, False
        for there, weight in situation.ways.items():
            if type(there) is int and there > here:
                likeliest[there] += likeliest[here] * (1 if situation.is_open else weight / total)


def extreme(
    situations: list[Situation],
    order: list[list[int]],
    worth: Callable[[Any], Number],
    pick: Callable[..., Any],
) -> Fraction:
    """The `min` or `max` that open decisions can make of the endings' mean worth, all >= 0.

    What goes round for ever is worth nothing. A cycle is solved by improving one policy in turn.
    """
    values: dict[int, Fraction] = {}

    def value(target: Any) -> Fraction:
        if type(target) is int:
            return values[target]
        return Fraction(0 if target is None else worth(target))

    def mean(row: Mapping[Any, Fraction]) -> Fraction:
        return sum((share * value(there) for there, share in row.items()), Fraction(0))

    for members in order:
        first = situations[members[0]]
        if not members[1:] and members[0] not in first.ways:
            values[members[0]] = (
                pick(map(value, first.ways)) if first.is_open else mean(first.shares())
            )
            continue
        idle = _can_come_to_nothing(situations, members, value) if pick is min else set()
        values.update(dict.fromkeys(idle, Fraction(0)))
        members = [each for each in members if each not in idle]
        policy = {
            each: next(iter(situations[each].ways)) for each in members if situations[each].is_open
        }
        while True:
            rows = {
                each: {policy[each]: Fraction(1)} if each in policy else situations[each].shares()
                for each in members
            }
            for here, row in reversed(_eliminated(rows, None).items()):
                values[here] = mean(row)
            best = {each: pick(situations[each].ways, key=value) for each in policy}
            better = {
                each: there for each, there in best.items() if value(there) != value(policy[each])
            }
            if not better:
                break
            policy |= better
    return values[0]


def _can_come_to_nothing(
    situations: list[Situation], members: list[int], value: Callable[[Any], Fraction]
) -> set[int]:
    """The members from which the decisions can keep clear of every ending that has worth."""
    inside, idle = set(members), set(members)

    def is_nothing(target: Any) -> bool:
        return target in idle if target in inside else not value(target)

    def can_idle(situation: Situation) -> bool:
        return (any if situation.is_open else all)(map(is_nothing, situation.ways))

    while lively := {each for each in idle if not can_idle(situations[each])}:
        idle -= lively
    return idle
