"""`ways`: each place with its cost and a cheapest way there, from one search.

It cites all that it looked at. With a goal, the trace then walks each way that it gives.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from itertools import pairwise

from hexlex.board.search import Movement, explore
from hexlex.board.ways import Way, differing_ways
from hexlex.core.values import Number, Place, Route, Value, exact
from hexlex.runtime.context import Context
from hexlex.runtime.focus import SearchSite
from hexlex.runtime.linkage import Mode
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.support import library
from hexlex.runtime.support.guesses import links
from hexlex.runtime.support.searches import run_muted

_MOST_STEPS_TRACED = 200


def ways(
    c: Context,
    search: SearchSite,
    starts: Collection[Place],
    goals: Collection[Place] | None,
    movement: Movement,
    matters: Callable[[Place], bool] | None,
) -> Value:
    ends = None if goals is None else set(goals)

    def find() -> list[Way]:
        found = []
        for way in (
            differing_ways(starts, ends, movement, matters)
            if matters
            else _cheapest(starts, ends, movement)
        ):
            found.append(way)
            c.spend(1 + len(way[0]) // 4, search.site)
        return found

    c.spend(len(starts) + (len(goals or ()) >> 2), search.site)
    c.open(search.site, (starts, goals, movement.within))
    found, looked_at = run_muted(c, search, find, citing=True)
    library.sized(c, search.site, len(found))
    found.sort(key=lambda way: (way[1], way[0][-1].index, [each.index for each in way[0]]))
    if c.link.mode is not Mode.PLAIN:
        c.cited |= c.world.rulebook.guesses_in(looked_at)
        for places, _ in found if c.world.assumed_links else ():
            c.cited |= links.on_way(c, places)
    is_short = sum(len(places) for places, _ in found) <= _MOST_STEPS_TRACED
    if c.events is not None and goals is not None and is_short:
        cited = c.cited
        for places, _ in found:
            _trace_way(c, search, movement, places)
        c.cited = cited  # The modes must cite alike.
    result = tuple(map(Route, found))
    c.close(result)
    return result


def _cheapest(
    starts: Collection[Place], goals: Collection[Place] | None, movement: Movement
) -> Iterable[Way]:
    only = goals if goals is not None and len(goals) == 1 else ()
    reached = explore(starts, movement, only)
    ends = (each for each in reached.scaled if goals is None or each in goals)
    return ((tuple(reached.way_to(each)), reached.cost(each)) for each in ends)


def _trace_way(c: Context, search: SearchSite, movement: Movement, way: Iterable[Place]) -> None:
    focus, c.focus = c.focus, None
    site = Site(SiteKind.STEP, "step", search.site.span)
    total: Number = 0
    for here, there in pairwise(way):
        with c.muted():
            total = exact(total + (movement.cost(here, there) if movement.cost else 1))
        c.open(site, (here, there, total))
        if movement.allow:
            movement.allow(here, there)
        c.close(movement.cost(here, there) if movement.cost else 1)
    c.focus = focus
