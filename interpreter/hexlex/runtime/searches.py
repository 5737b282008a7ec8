"""`reach`, `cost_to` and `routes`, with what they cite and show.

A search runs with the trace muted. Asked about one place, it then forgets what it looked at and
walks a cheapest way there again, on the record. Otherwise it cites all that it looked at.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from hexlex.board.search import Movement, NegativeCostError, Reached, all_routes, explore
from hexlex.checker import ir
from hexlex.core.values import Number, Place, Route, Value, brief
from hexlex.runtime import library
from hexlex.runtime.context import Context, Mode
from hexlex.runtime.trace import Site

T = TypeVar("T")
# A search that reaches more places than this is traced without its steps.
_MOST_STEPS_TRACED = 200


@dataclass(frozen=True)
class Search:
    """One search in the rules. `steps` is what leaving one place costs the budget."""

    site: Site
    node: ir.Search
    steps: int


@dataclass(frozen=True)
class Miss:
    """A search that did not reach the place that it was asked about."""

    search: Search
    starts: Collection[Place]
    movement: Movement
    reached: Reached


@dataclass
class Focus:
    """Tells the searches that make up an action's list which place the action is about."""

    place: Place
    searches: Collection[ir.Search]
    misses: list[Miss] = field(default_factory=list)


def movement_of(
    c: Context, search: Search, allow: Value, cost: Value, stop: Value, within: Value
) -> Movement:
    site, steps = search.site, search.steps

    def spend(denominator: int) -> None:
        c.fuel -= steps
        if c.fuel < 0:
            raise c.out_of_steps(site)
        if denominator > 1000:
            library.bounded(c, site, denominator)

    return Movement(allow, cost, stop, within, spend)


def _run(c: Context, search: Search, work: Callable[[], T], *, citing: bool) -> T:
    try:
        if c.link.mode is Mode.PLAIN:
            return work()
        with c.muted(citing=citing):
            return work()
    except NegativeCostError as negative:
        message = (
            f"the step from {negative.left} to {negative.entered} costs {brief(negative.cost)}"
        )
        raise library.fault(
            search.site, "negative-cost", message, "no cost may be below 0"
        ) from None


def _retrace(
    c: Context,
    search: Search,
    movement: Movement,
    reached: Reached,
    steps: Iterable[tuple[Place, Place]],
) -> None:
    focus, c.focus = c.focus, None
    site = Site("step", "step", search.site.span)
    for here, there in steps:
        c.open(site, (here, there, reached.cost(there)))
        if movement.stop and here in reached.previous:
            movement.stop(here)
        if movement.allow:
            movement.allow(here, there)
        c.close(movement.cost(here, there) if movement.cost else 1)
    c.focus = focus


def reach(c: Context, search: Search, starts: Collection[Place], movement: Movement) -> Value:
    focus = c.focus if c.focus and search.node in c.focus.searches else None
    c.open(search.site, (starts, focus.place if focus else None, movement.within))
    reached = _run(c, search, lambda: explore(starts, movement), citing=not focus)
    places = tuple(sorted(reached.scaled, key=library.by_index))
    if focus and focus.place in reached.scaled:
        _retrace(c, search, movement, reached, pairwise(reached.way_to(focus.place)))
    elif focus:
        focus.misses.append(Miss(search, starts, movement, reached))
    elif c.events is not None and len(places) <= _MOST_STEPS_TRACED:
        previous = reached.previous
        steps = [(previous[place], place) for place in reached.scaled if place in previous]
        _retrace(c, search, movement, reached, steps)
    c.close(places)
    return places


def cost_to(
    c: Context,
    search: Search,
    starts: Collection[Place],
    goals: Collection[Place],
    movement: Movement,
) -> Number | None:
    c.open(search.site, (starts, goals, movement.within))
    cited = c.cited
    reached = _run(c, search, lambda: explore(starts, movement, set(goals)), citing=True)
    cost = None
    if reached.goal:
        cost, c.cited = reached.cost(reached.goal), cited
        if c.link.mode is not Mode.PLAIN:
            _retrace(c, search, movement, reached, pairwise(reached.way_to(reached.goal)))
    c.close(cost)
    return cost


def routes(
    c: Context,
    search: Search,
    starts: Collection[Place],
    goals: Collection[Place],
    movement: Movement,
) -> Value:
    def find() -> list[Value]:
        found = []
        for places, cost in all_routes(starts, set(goals), movement):
            found.append(Route((places, cost)))
            c.spend(len(places), search.site)
        return found

    c.open(search.site, (starts, goals, movement.within))
    found = _run(c, search, find, citing=True)
    library.sized(c, search.site, len(found))
    result = tuple(sorted(found, key=lambda route: (route[1], [place.index for place in route[0]])))
    c.close(result)
    return result
