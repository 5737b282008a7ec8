"""Cheapest ways and all ways across a map, with the rules of movement given as functions."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import gcd, inf

from hexlex.core.values import Number, Place, exact


class NegativeCostError(Exception):
    def __init__(self, left: Place, entered: Place, cost: Number) -> None:
        self.left, self.entered, self.cost = left, entered, cost


@dataclass(frozen=True, slots=True)
class Movement:
    """`cost` is asked only of a step that is allowed, and `stop` never of a start.

    `spend` hears of each place that is left, with the denominator of the costs so far, and may
    raise to end a search that has grown too large.
    """

    allow: Callable[[Place, Place], bool] | None = None
    cost: Callable[[Place, Place], Number] | None = None
    stop: Callable[[Place], bool] | None = None
    within: Number | None = None
    spend: Callable[[int], None] = lambda denominator: None


@dataclass(slots=True)
class Reached:
    """Costs are whole multiples of 1/`scale`, since fractions make a heap many times slower."""

    scaled: dict[Place, int]
    previous: dict[Place, Place]
    scale: int
    goal: Place | None

    def cost(self, place: Place) -> Number:
        return exact(Fraction(self.scaled[place], self.scale))

    def way_to(self, place: Place) -> list[Place]:
        way = [place]
        while way[-1] in self.previous:
            way.append(self.previous[way[-1]])
        return way[::-1]


def explore(starts: Iterable[Place], movement: Movement, goals: Collection[Place] = ()) -> Reached:
    """Dijkstra's search, which ends at the first goal. Ties go by map order."""
    allow, cost, stop, within = movement.allow, movement.cost, movement.stop, movement.within
    spend = movement.spend
    best = dict.fromkeys(starts, 0)
    previous: dict[Place, Place] = {}
    settled: dict[Place, int] = {}
    heap = [(0, place.index, place) for place in best]
    heapify(heap)
    scale = 1
    limit = inf if within is None else within // 1
    while heap:
        spent, _, here = heappop(heap)
        if here in settled:
            continue
        settled[here] = spent
        if here in goals:
            return Reached(settled, previous, scale, here)
        if (cost is None and spent >= limit) or (stop and here in previous and stop(here)):
            continue
        spend(scale)
        for there in here.neighbours:
            if there in settled or (allow and not allow(here, there)):
                continue
            step = cost(here, there) if cost else 1
            if type(step) is int:
                total = spent + step * scale
            else:
                above, below = step.as_integer_ratio()
                if scale % below:
                    factor = below // gcd(scale, below)
                    scale, spent = scale * factor, spent * factor
                    best = {place: each * factor for place, each in best.items()}
                    settled = {place: each * factor for place, each in settled.items()}
                    heap = [(each * factor, index, place) for each, index, place in heap]
                    limit = inf if within is None else within * scale // 1
                total = spent + above * (scale // below)
            if total < spent:
                raise NegativeCostError(here, there, step)
            if total <= limit and (there not in best or total < best[there]):
                best[there], previous[there] = total, here
                heappush(heap, (total, there.index, there))
    return Reached(settled, previous, scale, None)


def all_routes(
    starts: Collection[Place], goals: Collection[Place], movement: Movement
) -> Iterator[tuple[tuple[Place, ...], Number]]:
    """Every loop-free way from a start to a goal, with its cost, in no particular order."""
    steps = _usable_steps(starts, movement)
    backwards = Movement(
        allow=lambda a, b: a in steps.get(b, ()),
        cost=lambda a, b: steps[b][a],
        spend=movement.spend,
    )
    # What the rest of the way must cost at least, so that hopeless ways are not followed.
    remaining = explore(goals, backwards)
    least = {place: remaining.cost(place) for place in remaining.scaled}
    limit = inf if movement.within is None else max(movement.within, 0)
    for start in dict.fromkeys(starts):
        way: dict[Place, Number] = {}
        waiting: list[Iterator[tuple[Place, Number]]] = [iter([(start, 0)])]
        while waiting:
            spent = next(reversed(way.values()), 0)
            for there, step in waiting[-1]:
                if there not in way and there in least and spent + step + least[there] <= limit:
                    movement.spend(1)
                    way[there] = exact(spent + step)
                    done = there in goals and all(goal in way for goal in goals)
                    waiting.append(iter(() if done else steps.get(there, {}).items()))
                    if there in goals:
                        yield tuple(way), way[there]
                    break
            else:
                waiting.pop()
                if way:
                    way.popitem()


def _usable_steps(
    starts: Collection[Place], movement: Movement
) -> dict[Place, dict[Place, Number]]:
    """The cost of each allowed step out of each place that can be reached and left."""
    steps: dict[Place, dict[Place, Number]] = {}

    def ways_out(here: Place) -> dict[Place, Number]:
        if here not in steps:
            steps[here] = {}
            for there in here.neighbours:
                if not movement.allow or movement.allow(here, there):
                    step = steps[here][there] = movement.cost(here, there) if movement.cost else 1
                    if step < 0:
                        raise NegativeCostError(here, there, step)
        return steps[here]

    def stop(here: Place) -> bool:
        stopped = bool(movement.stop and movement.stop(here))
        if not stopped:
            ways_out(here)
        return stopped

    for start in starts:
        ways_out(start)
    cost = (lambda a, b: steps[a][b]) if movement.cost else None
    explore(
        starts, Movement(lambda a, b: b in steps[a], cost, stop, movement.within, movement.spend)
    )
    return steps
