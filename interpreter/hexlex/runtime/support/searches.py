"""`reach`, `cost_to` and `routes`, with what they cite and show.

A search runs with the trace muted. Asked about one place, it then forgets what it looked at and
walks a cheapest way there again, on the record. Otherwise it cites all that it looked at.
What it forgets is weighed by `guesses`, in case the result rests on it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NoReturn, TypeVar

from hexlex.board.search import (
    Allow,
    Cost,
    FinerScaleError,
    Movement,
    NegativeCostError,
    Price,
    PriceList,
    Reached,
    Stop,
    Untested,
    all_routes,
    explore,
)
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Number, Place, Route, Value, brief, by_index
from hexlex.runtime.context import CircleError, Context, RuleError
from hexlex.runtime.focus import Miss, SearchSite
from hexlex.runtime.linkage import Mode
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.state import Cache
from hexlex.runtime.support import library
from hexlex.runtime.support.faults import fault
from hexlex.runtime.support.guesses import links
from hexlex.runtime.support.guesses.detours import Searched, rest_on_detours
from hexlex.runtime.support.guesses.marks import with_bits

T = TypeVar("T")
# A search that reaches more places than this is traced without its steps.
_MOST_STEPS_TRACED = 200
_MOST_PRICE_LISTS = 256
_FINEST_USUAL_SCALE = 1000
_PLAIN = Mode.PLAIN  # A member of an enum is slow to look up.


def movement_of(
    c: Context,
    search: SearchSite,
    allow: Allow | None,
    cost: Cost | None,
    stop: Stop | None,
    within: Number | None,
    price_lists: Cache | None = None,
    key: Hashable = None,
    unusual: Callable[[Place], bool] | None = None,
) -> Movement:
    """`key` picks one of the cached `price_lists`: it holds the locals that the costs depend on.

    `unusual` tests the amendments that those lists leave out, on the steps out of a place.
    """

    spend = partial(_spend, c, search)
    if cost is None:
        return Movement(allow, None, stop, within, spend)
    prices = PriceList() if price_lists is None else price_list(price_lists, key)
    price, heed = _pricing(c, cost), partial(_heed, c, allow)
    return Movement(allow, cost, stop, within, spend, prices, price, unusual, heed)


def _spend(c: Context, search: SearchSite, places: int, scale: int) -> None:
    c.fuel -= places * search.steps
    if c.fuel < 0:
        raise c.out_of_steps(search.site)
    if scale > _FINEST_USUAL_SCALE:
        library.bounded(c, search.site, scale)


def price_list(price_lists: Cache, key: Hashable) -> PriceList:
    if (prices := price_lists.get(key)) is None:
        # A fresh list starts at the scale that another came to.
        scale = next(reversed(price_lists.values())).scale if price_lists else 1
        if len(price_lists) >= _MOST_PRICE_LISTS:
            price_lists.clear()
        prices = price_lists[key] = PriceList(scale if scale < _FINEST_USUAL_SCALE else 1)
    return prices


def _pricing(c: Context, cost: Cost) -> Price:
    def price(here: Place, there: Place) -> tuple[Number, int | RuleError]:
        """A step's cost, with what it would cite or else why it cannot be had."""
        cited, depth, c.cited = c.cited, c.depth, 0
        try:
            return cost(here, there), c.cited
        except CircleError:  # It depends on who is asking, so no price list may hold it.
            raise
        except RuleError as failure:
            c.depth = depth
            return 0, failure
        finally:
            c.cited = cited

    return price


def price_steps(c: Context, search: SearchSite, prices: PriceList, here: Place, cost: Cost) -> None:
    """Lists the steps out of a place for a compiled search, unless they change the list's scale."""
    try:
        prices.known[here] = prices.work_out(here, _pricing(c, cost))
    except FinerScaleError as restart:
        _spend(c, search, restart.wasted, prices.scale)


def unpriced(search: SearchSite, failure: Exception) -> NoReturn:
    """A search needs a step whose cost could not be had."""
    if not isinstance(failure, NegativeCostError):
        raise failure.with_traceback(None)
    message = f"the step from {failure.left} to {failure.entered} costs {brief(failure.cost)}"
    raise fault(search.site, "negative-cost", message, "no cost may be below 0") from None


def _heed(c: Context, allow: Allow | None, cited: int, untested: Untested | None) -> bool:
    """A cost that ruled a step out is cited, unless the step was barred anyway."""
    guesses = c.world.rulebook.guesses_in(cited)
    if (cited | guesses) & ~c.cited and untested:
        barred, behind = _is_barred(c, allow, *untested)
        if barred:  # If that is a guess too, the two could fall together.
            c.cited |= guesses if c.world.rulebook.guesses_in(behind) else 0
            return False
    c.cited |= cited | guesses
    return True


def _is_barred(
    c: Context, allow: Allow | None, here: Place, there: Place, stop: Stop | None
) -> tuple[bool, int]:
    """With the bits behind it. The search itself never asked, so an error is no bar."""
    held_back = max(c.fuel - library.STEPS_FOR_AN_ASIDE, 0)
    c.fuel -= held_back
    barred, behind = False, 0
    with c.muted(), suppress(HexlexError, RecursionError):
        c.cited = 0
        barred = bool((stop and stop(here)) or (allow and not allow(here, there)))
        behind = c.cited
    c.fuel += held_back
    return barred, behind


def _least_left(c: Context, goals: Collection[Place]) -> Callable[[Place], int] | None:
    """On a grid, no more than the steps to the nearest goal."""
    board = c.world.board
    if not (board and board.is_grid and goals):
        return None
    if len(goals) > 1 or board.has_ways_through_areas:
        c.fuel -= 0 if c.world.has_ranges_to(goals) else len(c.world.places) * 4
        ranges = c.world.ranges_to(goals)
        return lambda place: ranges[place.index]
    hexes, goal = board.plain_hexes, next(iter(goals)).index
    if hexes is None:
        return lambda place: board.distance(goal, place.index) or 0
    goal_q, goal_r = hexes[goal]

    def least_left(place: Place) -> int:
        q, r = hexes[place.index]
        q, r = q - goal_q, r - goal_r
        return (abs(q) + abs(r) + abs(q + r)) >> 1

    return least_left


def run_muted(
    c: Context, search: SearchSite, work: Callable[..., T], *arguments: object, citing: bool
) -> tuple[T, int]:
    """The result, and the bits of all that the work looked at."""
    try:
        if c.link.mode is _PLAIN:
            return work(*arguments), 0
        with c.muted(citing=citing):
            result, looked_at = with_bits(c, work, *arguments)
            # No line of the trace shows these, so one who goes by the lines would lose them.
            c.cited |= c.world.rulebook.guesses_in(looked_at)
            return result, looked_at
    except NegativeCostError as negative:
        unpriced(search, negative)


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


def _cite_way(
    c: Context, search: SearchSite, movement: Movement, reached: Reached, goal: Place
) -> int:
    """Walks the way to a place on the record, and gives its bits."""
    steps = pairwise(reached.way_to(goal))
    return with_bits(c, retrace_steps, c, search, movement, reached, steps)[1]


def cited_flood(c: Context, flood: Callable[..., Value], *arguments: Value) -> tuple[Value, int]:
    """The places that a compiled search finds, with the bits of all that it looked at."""
    places, looked_at = with_bits(c, flood, c, *arguments)
    return places, looked_at and looked_at | c.world.rulebook.guesses_in(looked_at)


def reach(c: Context, search: SearchSite, starts: Collection[Place], movement: Movement) -> Value:
    c.fuel -= len(starts)  # The search tests the budget.
    focus = c.focus if c.focus and search.node in c.focus.searches else None
    if c.events is not None:
        c.open(search.site, (starts, (focus.place,) if focus else None, movement.within))
    cites_all = not focus or focus.searches[search.node]
    reached, looked_at = run_muted(c, search, explore, starts, movement, citing=cites_all)
    if c.link.mode is not _PLAIN:
        searched = Searched(starts, movement, reached, search.steps)
        if cites_all or (focus and focus.compares):
            c.cited |= c.world.rulebook.guesses_in(looked_at)
            links.rest_on_links(c, searched, reached.scaled, looked_at)
    places = tuple(sorted(reached.scaled, key=by_index))
    if focus and focus.place in reached.scaled:
        on_the_way = _cite_way(c, search, movement, reached, focus.place)
        links.rest_on_links(c, searched, [focus.place], on_the_way)
    elif focus:
        rest_on_detours(c, searched, [focus.place], looked_at)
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
    ends = set(goals)
    reached, looked_at = run_muted(
        c, search, explore, starts, movement, ends, least_left, citing=True
    )
    cost = None
    if reached.goal:
        cost, c.cited = reached.cost(reached.goal), cited
        if c.link.mode is not Mode.PLAIN:
            searched = Searched(starts, movement, reached, search.steps)
            on_the_way = _cite_way(c, search, movement, reached, reached.goal)
            rest_on_detours(c, searched, ends, looked_at, on_the_way, least_left)
            links.rest_on_links(c, searched, [reached.goal], on_the_way, ends)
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
    found, _ = run_muted(c, search, find, citing=True)
    for way, _ in found if c.link.mode is not Mode.PLAIN and c.world.assumed_links else ():
        c.cited |= links.on_way(c, way)
    library.sized(c, search.site, len(found))
    result = tuple(map(Route, sorted(found, key=cheapest_then_map_order)))
    c.close(result)
    return result
