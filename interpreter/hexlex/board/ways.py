"""The ways across a map that differ in the places that matter, and a cheapest of each."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from heapq import heappop, heappush
from math import inf

from hexlex.board.search import Movement, least_costs_to, usable_steps
from hexlex.core.values import Number, Place, exact

Way = tuple[tuple[Place, ...], Number]  # Its places, with both ends, and its cost.
_Stage = tuple[Place, frozenset[Place]]  # Where a way has got to, and what matters of it so far.


def differing_ways(
    starts: Collection[Place],
    goals: Collection[Place] | None,
    movement: Movement,
    matters: Callable[[Place], bool],
) -> Iterator[Way]:
    """For each goal, and each set of places that matter, the cheapest way that enters just those.

    This is Dijkstra's search over pairs of a place and such a set. So a way may turn back,
    to visit a place that lies aside. Ties go to the fewest steps, and then by map order. With no
    `goals`, every place is one. A start never matters.
    """
    steps = usable_steps(starts, movement)
    least = None if goals is None else least_costs_to(goals, steps, movement)
    limit = inf if movement.within is None else max(movement.within, 0)
    mattering = dict.fromkeys(starts, False)
    places = {each.index: each for each in starts}
    heap: list[tuple[Number, int, tuple[int, ...], frozenset[Place]]] = [
        (0, 0, (index,), frozenset()) for index in sorted(places)
    ]
    settled: set[_Stage] = set()
    while heap:
        spent, count, way, entered = heappop(heap)
        here = places[way[-1]]
        movement.spend(1 + count // 16, 1)
        if (here, entered) in settled:
            continue
        settled.add((here, entered))
        if goals is None or here in goals:
            yield tuple([places[index] for index in way]), exact(spent)
        if count and here in starts and movement.stop and movement.stop(here):
            continue  # Only setting out is free of `stop`; the steps allow for all other places.
        for there, cost in steps.get(here, {}).items():
            rest = 0 if least is None else least.get(there)
            if rest is None or spent + cost + rest > limit:
                continue
            if there not in mattering:
                mattering[there], places[there.index] = matters(there), there
            onward = entered | {there} if mattering[there] else entered
            if (there, onward) not in settled:
                heappush(heap, (spent + cost, count + 1, (*way, there.index), onward))
