"""Cheapest ways and all ways across a map, with the rules of movement given as functions."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from heapq import heapify, heappop, heappush
from math import inf, lcm

from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Number, Place, by_index, exact

_PLACES_A_PAYMENT = 64

Allow = Callable[[Place, Place], bool]
Cost = Callable[[Place, Place], Number]
Stop = Callable[[Place], bool]
# What comes with a cost: bits to heed if it counts, or else why it cannot be had.
Note = int | Exception
Price = Callable[[Place, Place], tuple[Number, Note]]
Step = tuple[Place, int, Note]  # A neighbour, the scaled cost of the step there, and its note.
Onward = tuple[float, tuple[Step, ...]]  # With less than this to spend, no step needs a look.
Untested = tuple[Place, Place, Stop | None]  # A step's ends, and `stop` if that was not asked.


class NegativeCostError(Exception):
    def __init__(self, left: Place, entered: Place, cost: Number) -> None:
        self.left, self.entered, self.cost = left, entered, cost


class FinerScaleError(Exception):
    """A cost has a new denominator, so the search must start again."""

    def __init__(self, priced: int) -> None:
        self.wasted = min(priced, _PLACES_A_PAYMENT)  # The places to pay for, whose steps are lost.


class PriceList:
    """The steps out of each place, priced when they are first needed.

    Costs are whole multiples of 1/`scale`, since fractions make a heap many times slower. A note
    that is an exception stands for a cost that cannot be had: it is raised only if the step turns
    out to be allowed.
    """

    def __init__(self, scale: int = 1) -> None:
        self.scale = scale
        self.known: dict[Place, Onward] = {}
        # Most steps into a place are alike. Sharing them spares memory, and its collector.
        self._steps: dict[Step, Step] = {}

    def work_out(self, here: Place, price: Price) -> Onward:
        steps, scale, least = [], self.scale, inf
        for there in here.neighbours:
            cost, note = price(here, there)
            if type(cost) is int and cost >= 0:
                cost *= scale
            elif cost.numerator < 0:
                cost, note = 0, NegativeCostError(here, there, cost)
            else:
                cost = self._scaled(cost, scale)
            step = there, cost, note
            steps.append(self._steps.setdefault(step, step) if type(note) is int else step)
            if note or cost < least:
                least = 0 if note else cost
        if scale != self.scale:
            raise FinerScaleError(0)
        return least, tuple(steps)

    def _scaled(self, cost: Number, scale: int) -> int:
        above, below = cost.as_integer_ratio()
        if scale % below:
            restart = FinerScaleError(len(self.known))
            self.scale = lcm(self.scale, below)
            self.known.clear()
            raise restart
        return above * (scale // below)


@dataclass(slots=True)
class Movement:
    """The rules of a search.

    `stop` is never asked of a start. `allow` waits for a step that would gain something, and where
    steps have costs so does `stop`. `spend` hears how many places have been left, and the scale of
    the costs. It may raise, to end a search that has grown too large.

    `prices` may bring costs that are already known, and `price` then adds to them. They do not hold
    for the steps out of a place that is `unusual`. `heed` hears the note of a step whose cost
    counted, with what was left untested if it was too dear, until it says that it has heard enough.
    """

    allow: Allow | None = None
    cost: Cost | None = None
    stop: Stop | None = None
    within: Number | None = None
    spend: Callable[[int, int], None] = lambda places, scale: None
    prices: PriceList | None = None
    price: Price | None = None
    unusual: Callable[[Place], bool] | None = None
    heed: Callable[[int, Untested | None], bool] = lambda note, untested: True


@dataclass(slots=True)
class Reached:
    """If the search ended at a `goal`, only the way to that is sure to be the cheapest."""

    scaled: dict[Place, int]
    previous: dict[Place, Place]
    scale: int
    goal: Place | None

    def cost(self, place: Place) -> Number:
        scaled = self.scaled[place]
        return scaled if self.scale == 1 else exact(Fraction(scaled, self.scale))

    def way_to(self, place: Place) -> list[Place]:
        way = [place]
        while way[-1] in self.previous:
            way.append(self.previous[way[-1]])
        return way[::-1]


def explore(
    starts: Iterable[Place],
    movement: Movement,
    goals: Collection[Place] = (),
    least_left: Callable[[Place], int] | None = None,
) -> Reached:
    """Ends at the first goal. `least_left` is a lower bound on the steps to one that cost 1."""
    if movement.cost is None:
        if least_left:
            return _towards_goals(starts, movement, goals, least_left)
        return _breadth_first(starts, movement, goals)
    prices = movement.prices or PriceList()
    price = movement.price or partial(_priced, movement.cost)
    while True:
        try:
            reached = _cheapest_first(starts, movement, prices, price, goals)
        except FinerScaleError as restart:
            movement.spend(restart.wasted, prices.scale)
        else:
            # A search inside `allow`, `cost` or `stop` may share the list, and have rescaled it.
            if reached.scale == prices.scale:
                return reached


def _priced(cost: Cost, here: Place, there: Place) -> tuple[Number, Note]:
    try:
        return cost(here, there), 0
    except HexlexError as failure:
        return 0, failure


def _cheapest_first(
    starts: Iterable[Place],
    movement: Movement,
    prices: PriceList,
    price: Price,
    goals: Collection[Place],
) -> Reached:
    """Dijkstra's search, with one entry in the heap for each cost. Ties go by map order."""
    allow, stop, within, scale = movement.allow, movement.stop, movement.within, prices.scale
    unusual, listed, heard = movement.unusual, prices.known, set()
    beyond = inf if within is None else within * scale // 1 + 1
    best = dict.fromkeys(starts, 0)
    previous: dict[Place, Place] = {}
    heap, waiting = [0], {0: list(best)}
    known, left = best.get, 0
    while heap:
        places = waiting.pop(spent := heappop(heap))
        places.sort(key=by_index)
        if (left := left + len(places)) >= _PLACES_A_PAYMENT:
            movement.spend(left, scale)
            left = 0
        room = beyond - spent
        for here in places:
            if spent > best[here]:
                continue
            if here in goals:
                movement.spend(left, scale)
                return Reached(best, previous, scale, here)
            if unusual and unusual(here):
                least, onward = prices.work_out(here, price)
            elif here in listed:
                least, onward = listed[here]
            else:
                least, onward = listed[here] = prices.work_out(here, price)
            if least >= room:
                continue
            may_stop = stop if here in previous else None
            for there, cost, note in onward:
                if (total := spent + cost) < known(there, beyond):
                    if may_stop:
                        if may_stop(here):
                            break
                        may_stop = None
                    if not allow or allow(here, there):
                        if note and note not in heard:
                            if isinstance(note, Exception):
                                raise note.with_traceback(None)
                            movement.heed(note, None)
                            heard.add(note)
                        best[there], previous[there] = total, here
                        if total in waiting:
                            waiting[total].append(there)
                        else:
                            waiting[total] = [there]
                            heappush(heap, total)
                elif (
                    note
                    and note not in heard
                    and spent < known(there, beyond)
                    and isinstance(note, int)
                    and movement.heed(note, (here, there, may_stop))
                ):
                    heard.add(note)
    movement.spend(left, scale)
    return Reached(best, previous, scale, None)


def _breadth_first(
    starts: Iterable[Place], movement: Movement, goals: Collection[Place]
) -> Reached:
    """For steps that all cost 1. Ties go by map order."""
    allow, stop, within = movement.allow, movement.stop, movement.within
    best = dict.fromkeys(starts, 0)
    previous: dict[Place, Place] = {}
    ring, total, left = list(best), 1, 0
    while ring and (goals or within is None or total <= within):
        ring.sort(key=by_index)
        places, ring = ring, []
        may_go_on = within is None or total <= within
        for here in places:
            if here in goals:
                movement.spend(left, 1)
                return Reached(best, previous, 1, here)
            if not may_go_on or (stop and total > 1 and stop(here)):
                continue
            if (left := left + 1) == _PLACES_A_PAYMENT:
                movement.spend(left, 1)
                left = 0
            for there in here.neighbours:
                if there not in best and (not allow or allow(here, there)):
                    best[there], previous[there] = total, here
                    ring.append(there)
        total += 1
    movement.spend(left, 1)
    return Reached(best, previous, 1, None)


def _towards_goals(
    starts: Iterable[Place],
    movement: Movement,
    goals: Collection[Place],
    least_left: Callable[[Place], int],
) -> Reached:
    """A*, for steps that all cost 1. Ties: the furthest on, then map order."""
    allow, stop = movement.allow, movement.stop
    beyond = inf if movement.within is None else movement.within // 1 + 1
    best = dict.fromkeys(starts, 0)
    previous: dict[Place, Place] = {}
    heap = [(least_left(each), 0, each.index, each) for each in best]
    heapify(heap)
    known, left, goal = best.get, 0, None
    while heap:
        _, minus_spent, _, here = heappop(heap)
        if -minus_spent > best[here]:
            continue
        total = 1 - minus_spent
        if here in goals:
            goal = here
            break
        if total >= beyond or (stop and here in previous and stop(here)):
            continue
        if (left := left + 1) == _PLACES_A_PAYMENT:
            movement.spend(left, 1)
            left = 0
        for there in here.neighbours:
            if total < known(there, beyond):
                hoped = total + least_left(there)
                if hoped < beyond and (not allow or allow(here, there)):
                    best[there], previous[there] = total, here
                    heappush(heap, (hoped, -total, there.index, there))
    movement.spend(left, 1)
    return Reached(best, previous, 1, goal)


def all_routes(
    starts: Collection[Place], goals: Collection[Place], movement: Movement
) -> Iterator[tuple[tuple[Place, ...], Number]]:
    """Every loop-free way from a start to a goal, with its cost, in no particular order."""
    steps = usable_steps(starts, movement)
    least = least_costs_to(goals, steps, movement)
    limit = inf if movement.within is None else max(movement.within, 0)
    for start in dict.fromkeys(starts):
        way: dict[Place, Number] = {}
        waiting: list[Iterator[tuple[Place, Number]]] = [iter([(start, 0)])]
        while waiting:
            spent = next(reversed(way.values()), 0)
            for there, step in waiting[-1]:
                if there not in way and there in least and spent + step + least[there] <= limit:
                    movement.spend(1, 1)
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


def least_costs_to(
    goals: Collection[Place], steps: dict[Place, dict[Place, Number]], movement: Movement
) -> dict[Place, Number]:
    """What the rest of a way must cost at least, so that hopeless ways are not followed."""
    backwards = Movement(
        allow=lambda a, b: a in steps.get(b, ()),
        cost=lambda a, b: steps.get(b, {}).get(a, 0),
        spend=movement.spend,
    )
    remaining = explore(goals, backwards)
    return {place: remaining.cost(place) for place in remaining.scaled}


def usable_steps(starts: Collection[Place], movement: Movement) -> dict[Place, dict[Place, Number]]:
    """The cost of each allowed step out of each place that can be reached and left."""
    allow, cost, stop = movement.allow, movement.cost, movement.stop
    reached = explore(starts, movement)
    steps: dict[Place, dict[Place, Number]] = {}
    for here in reached.scaled:
        movement.spend(1, 1)
        if not (stop and here in reached.previous and stop(here)):
            onward = (each for each in here.neighbours if each in reached.scaled)
            allowed = [each for each in onward if not allow or allow(here, each)]
            steps[here] = {there: cost(here, there) if cost else 1 for there in allowed}
            for there, step in steps[here].items():
                if step < 0:
                    raise NegativeCostError(here, there, step)
    return steps
