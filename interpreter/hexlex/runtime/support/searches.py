"""`reach`, `cost_to` and `routes`, with what they cite and show.

A search runs with the trace muted. Asked about one place, it then forgets what it looked at and
walks a cheapest way there again, on the record. Otherwise it cites all that it looked at.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import TypeVar

from hexlex.board.search import (
    Allow,
    Cost,
    Movement,
    NegativeCostError,
    Reached,
    Steps,
    Stop,
    Untested,
    all_routes,
    by_index,
    explore,
)
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Number, Place, Route, Value, brief
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.focus import Miss, SearchSite
from hexlex.runtime.linkage import Mode
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.support import library
from hexlex.runtime.support.faults import fault

T = TypeVar("T")
# A search that reaches more places than this is traced without its steps.
_MOST_STEPS_TRACED = 200
_MOST_PRICE_LISTS = 256
_FINEST_USUAL_SCALE = 1000


def movement_of(
    c: Context,
    search: SearchSite,
    allow: Allow | None,
    cost: Cost | None,
    stop: Stop | None,
    within: Number | None,
    key: Hashable,
) -> Movement:
    """`key` holds all that the costs depend on besides the map, or is None if that is the state."""

    def spend(places: int, scale: int) -> None:
        c.fuel -= places * search.steps
        if c.fuel < 0:
            raise c.out_of_steps(search.site)
        if scale > _FINEST_USUAL_SCALE:
            library.bounded(c, search.site, scale)

    if cost is None:
        return Movement(allow, None, stop, within, spend)
    known = c.link.known_steps
    steps = known.get((search, key))
    price = partial(_price, c, cost)
    if steps is None or key is None:
        if len(known) >= _MOST_PRICE_LISTS:
            known.clear()
        # A fresh list starts at the scale that the last one came to.
        scale = steps.scale if steps is not None and steps.scale < _FINEST_USUAL_SCALE else 1
        steps = known[search, key] = Steps(price, scale)
    steps.price = price
    return Movement(allow, cost, stop, within, spend, steps, partial(_heed, c, allow))


def _price(c: Context, cost: Cost, here: Place, there: Place) -> tuple[Number, int | RuleError]:
    """A step's cost, with what it would cite or else why it cannot be had."""
    cited, depth, c.cited = c.cited, c.depth, 0
    try:
        return cost(here, there), c.cited
    except RuleError as failure:
        c.depth = depth
        return 0, failure
    finally:
        c.cited = cited


def _heed(c: Context, allow: Allow | None, cited: int, untested: Untested | None) -> None:
    """A cost that ruled a step out is cited, unless the step was barred anyway."""
    if cited & ~c.cited and not (untested and _is_barred(c, allow, *untested)):
        c.cited |= cited


def _is_barred(
    c: Context, allow: Allow | None, here: Place, there: Place, stop: Stop | None
) -> bool:
    """The search itself never asked, so this gets only a few steps, and an error is no bar."""
    held_back = max(c.fuel - library.STEPS_FOR_AN_ASIDE, 0)
    c.fuel -= held_back
    barred = False
    with c.muted(), suppress(HexlexError, RecursionError):
        barred = bool((stop and stop(here)) or (allow and not allow(here, there)))
    c.fuel += held_back
    return barred


def _least_left(c: Context, goals: Collection[Place]) -> Callable[[Place], int] | None:
    """On a grid, no more than the steps to the nearest goal."""
    board = c.world.board
    if not (board and board.is_grid and goals):
        return None
    hexes = board.plain_hexes
    if len(goals) > 1 or hexes is None:
        c.fuel -= 0 if c.world.has_ranges_to(goals) else len(c.world.places) * 4
        ranges = c.world.ranges_to(goals)
        return lambda place: ranges[place.index]
    goal_q, goal_r = hexes[next(iter(goals)).index]

    def least_left(place: Place) -> int:
        q, r = hexes[place.index]
        q, r = q - goal_q, r - goal_r
        return (abs(q) + abs(r) + abs(q + r)) >> 1

    return least_left


def _run(
    c: Context, search: SearchSite, work: Callable[..., T], *arguments: object, citing: bool
) -> T:
    try:
        if c.link.mode is Mode.PLAIN:
            return work(*arguments)
        with c.muted(citing=citing):
            return work(*arguments)
    except NegativeCostError as negative:
        message = (
            f"the step from {negative.left} to {negative.entered} costs {brief(negative.cost)}"
        )
        raise fault(search.site, "negative-cost", message, "no cost may be below 0") from None


def retrace_steps(
    c: Context,
    search: SearchSite,
    movement: Movement,
    reached: Reached,
    steps: Iterable[tuple[Place, Place]],
) -> None:
    focus, c.focus = c.focus, None
    site = Site(SiteKind.STEP, "step", search.site.span)
    for here, there in steps:
        c.open(site, (here, there, reached.cost(there)))
        if movement.stop and here in reached.previous:
            movement.stop(here)
        if movement.allow:
            movement.allow(here, there)
        c.close(movement.cost(here, there) if movement.cost else 1)
    c.focus = focus


def reach(c: Context, search: SearchSite, starts: Collection[Place], movement: Movement) -> Value:
    c.fuel -= len(starts)  # The search tests the budget.
    focus = c.focus if c.focus and search.node in c.focus.searches else None
    if c.events is not None:
        c.open(search.site, (starts, (focus.place,) if focus else None, movement.within))
    reached = _run(
        c, search, explore, starts, movement, citing=not focus or focus.searches[search.node]
    )
    places = tuple(sorted(reached.scaled, key=by_index))
    if focus and focus.place in reached.scaled:
        retrace_steps(c, search, movement, reached, pairwise(reached.way_to(focus.place)))
    elif focus:
        focus.misses.append(Miss(search, starts, movement, reached))
    elif c.events is not None and len(places) <= _MOST_STEPS_TRACED:
        previous = reached.previous
        nearest_first = sorted(previous, key=lambda place: (reached.scaled[place], place.index))
        steps = [(previous[place], place) for place in nearest_first]
        retrace_steps(c, search, movement, reached, steps)
    c.close(places)
    return places


def cost_to(
    c: Context,
    search: SearchSite,
    starts: Collection[Place],
    goals: Collection[Place],
    movement: Movement,
) -> Number | None:
    c.spend(len(starts) + (len(goals) >> 2), search.site)
    c.open(search.site, (starts, goals, movement.within))
    cited = c.cited
    # Ranges to many goals take the whole map to work out, which a search with a limit never sees.
    guided = movement.cost is None and (len(goals) == 1 or movement.within is None)
    least_left = _least_left(c, goals) if guided else None
    reached = _run(c, search, explore, starts, movement, set(goals), least_left, citing=True)
    cost = None
    if reached.goal:
        cost, c.cited = reached.cost(reached.goal), cited
        if c.link.mode is not Mode.PLAIN:
            retrace_steps(c, search, movement, reached, pairwise(reached.way_to(reached.goal)))
    c.close(cost)
    return cost


def routes(
    c: Context,
    search: SearchSite,
    starts: Collection[Place],
    goals: Collection[Place],
    movement: Movement,
) -> Value:
    def find() -> list[tuple[tuple[Place, ...], Number]]:
        found = []
        for places, cost in all_routes(starts, set(goals), movement):
            found.append((places, cost))
            c.spend(len(places), search.site)
        return found

    def cheapest_then_map_order(way: tuple[tuple[Place, ...], Number]) -> tuple[Number, list[int]]:
        places, cost = way
        return cost, [place.index for place in places]

    c.spend(len(starts) + (len(goals) >> 2), search.site)
    c.open(search.site, (starts, goals, movement.within))
    found = _run(c, search, find, citing=True)
    library.sized(c, search.site, len(found))
    result = tuple(map(Route, sorted(found, key=cheapest_then_map_order)))
    c.close(result)
    return result
