"""The chance of each ending of a graph of situations, in exact fractions.

Chance flows from the start, through each situation after all that lead to it. A re-roll makes a
cycle, whose situations are solved together, as equations for how often each is visited.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Any

from hexlex.analysis.odds.equations import Equations, Terms
from hexlex.analysis.odds.work import Work

_LEAST_WORTH_FOLLOWING = 1e-15
_WIDEST_BASE = 512
_STEPS_A_FRACTION, _STEPS_AN_ENDING = 6, 100
_BIT_PAIRS_A_STEP = 300_000  # In multiplying or reducing long numbers.

Shares = dict[Any, Fraction]


@dataclass(slots=True)
class Situation:
    """`ways` leads to situations, by their numbers, and to endings. Each has a weight."""

    ways: dict[Any, int] = field(default_factory=dict)
    decision: str | None = None  # If a player picks the way, and the weights mean nothing.


def components(situations: list[Situation], work: Work) -> list[list[int]]:
    """The strongly connected components in reach of the start, each before all that lead to it.

    That is the order in which Tarjan's algorithm finds them, starting from the first node.
    """
    import networkx

    work.spend(sum(4 * len(each.ways) + 8 for each in situations))
    graph: networkx.DiGraph[int] = networkx.DiGraph()
    graph.add_nodes_from(range(len(situations)))
    graph.add_edges_from(
        (here, to) for here, each in enumerate(situations) for to in each.ways if type(to) is int
    )
    order = []
    for members in networkx.strongly_connected_components(graph):
        order.append(sorted(members))
        if 0 in members:
            break
    return order


def forward(situations: list[Situation], never: Hashable, work: Work) -> Shares:
    """With no open decision. `never` is the ending of what goes round for ever."""
    if (chances := _in_whole_numbers(situations, work)) is not None:
        return chances
    mass: Shares = defaultdict(Fraction, {0: Fraction(1)})
    for members in reversed(components(situations, work)):
        arrived = {each: mass.pop(each) for each in members if each in mass}
        rows = {each: situations[each].ways for each in members}
        if not any(there not in rows for row in rows.values() for there in row):
            mass[never] += sum(arrived.values())
            continue
        visits, denominator = _visits(rows, arrived, work)
        leaving: dict[Any, int] = defaultdict(int)
        for here, row in rows.items():
            for there, weight in row.items():
                if there not in rows:
                    leaving[there] += visits[here] * weight
        steps = _STEPS_A_FRACTION + denominator.bit_length() ** 2 // _BIT_PAIRS_A_STEP
        work.spend(len(leaving) * steps)
        for there, ways in leaving.items():
            mass[there] += Fraction(ways, denominator)
    work.spend(len(mass) * _STEPS_AN_ENDING)
    assert sum(mass.values()) == 1
    return {ending: chance for ending, chance in mass.items() if chance}


def _visits(rows: dict[int, dict[Any, int]], arrived: Shares, work: Work) -> tuple[Terms, int]:
    """How often each situation is visited for each unit of its weights, over one denominator."""
    totals = {here: sum(row.values()) for here, row in rows.items()}
    if len(rows) == 1:
        ((here, chance),) = arrived.items()
        return {here: chance.numerator}, chance.denominator * (
            totals[here] - rows[here].get(here, 0)
        )
    sources: dict[int, Terms] = {here: {} for here in rows}
    for here, row in rows.items():
        for there in row.keys() & rows.keys():
            sources[there][here] = row[there]
    return Equations(totals, sources, work).solve(arrived)


def _in_whole_numbers(situations: list[Situation], work: Work) -> Shares | None:
    """Without cycles, a chance is a whole number over a power of one base, and needs no reducing.

    Gives up on a cycle, or when many kinds of roll make that base too large to be worth it.
    """
    work.spend(sum(len(each.ways) + 1 for each in situations))
    totals = [sum(each.ways.values()) for each in situations]
    base = lcm(*set(totals))
    sources = Counter(there for each in situations for there in each.ways)
    if (width := base.bit_length()) > _WIDEST_BASE:
        return None
    # The ways, and the power of the base under them.
    mass: dict[Any, tuple[int, int]] = {0: (1, 0)}
    ready = [0]
    while ready:
        here = ready.pop()
        arrived, power = mass.pop(here)
        arrived, power = arrived * (base // totals[here]), power + 1
        if steps := power * width * (width + 60) // _BIT_PAIRS_A_STEP:
            work.spend(steps * len(situations[here].ways))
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
    if any(type(each) is int for each in mass):  # It waits on a cycle.
        return None
    highest = max(power for _, power in mass.values())
    work.spend(len(mass) * (_STEPS_AN_ENDING + (highest * width) ** 2 // _BIT_PAIRS_A_STEP))
    assert sum(ways * base ** (highest - power) for ways, power in mass.values()) == base**highest
    return {ending: Fraction(ways, base**power) for ending, (ways, power) in mass.items()}


def prune(situations: list[Situation], cut: Hashable) -> None:
    """Cuts off the situations that no likely way leads to."""
    likeliest = [0.0] * len(situations)
    likeliest[0] = 1.0
    for here, situation in enumerate(situations):
        total = sum(situation.ways.values())
        if likeliest[here] < _LEAST_WORTH_FOLLOWING:
            situation.ways, situation.decision = {cut: 1}, None
        for there, weight in situation.ways.items():
            if type(there) is int and there > here:
                likeliest[there] += likeliest[here] * (1 if situation.decision else weight / total)


def truncate(situations: list[Situation], keep: int, cut: Hashable) -> None:
    """Cuts off all but the first situations, which are those nearest to the start."""
    del situations[keep:]
    for each in situations:
        if beyond := [there for there in each.ways if type(there) is int and there >= keep]:
            each.ways[cut] = each.ways.get(cut, 0) + sum(map(each.ways.pop, beyond))
