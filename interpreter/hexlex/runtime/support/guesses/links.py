"""Which assumed links of a map a result rests on. Compiled code calls these beside the built-ins.

Losing a link only makes ways longer. So a link counts if it lies on the way that was found, and no
way as good is left without the assumed links.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import pairwise

from hexlex.board.search import Movement, Reached, explore
from hexlex.core.values import Place
from hexlex.runtime.context import Context
from hexlex.runtime.sites import Site
from hexlex.runtime.support.guesses.detours import GIVING_UP, Searched, SecondLook
from hexlex.runtime.support.guesses.marks import aside


def _bit(c: Context, here: Place, there: Place) -> int:
    link = here.edges.get(there)
    return c.world.assumed_links.get(link, 0) if link else 0


def on_way(c: Context, way: Iterable[Place]) -> int:
    return sum({_bit(c, here, there) for here, there in pairwise(way)})


def _on_ways_to(c: Context, reached: Reached, places: Iterable[Place]) -> int:
    bits, seen = 0, set()
    for place in places:
        while place in reached.previous and place not in seen:
            seen.add(place)
            bits |= _bit(c, place, reached.previous[place])
            place = reached.previous[place]
    return bits


def rest_on_links(
    c: Context,
    searched: Searched,
    places: Collection[Place],
    cited: int = 0,
    goals: Collection[Place] = (),
) -> None:
    """For a search that came to these places. With `goals`, any of them at that cost would do."""
    reached = searched.reached
    if not (c.world.assumed_links and _on_ways_to(c, reached, places)):
        return
    look = SecondLook(c, searched, c.world.rulebook.guesses_in(cited))
    within = reached.cost(reached.goal) if reached.goal else searched.movement.within
    with suppress(*GIVING_UP), aside(c, look.budget):
        movement = look.certain(within, lambda here, there: not _bit(c, here, there))
        without = explore(searched.starts, movement, goals)
        places = [] if without.goal else [each for each in places if each not in without.scaled]
    c.cited |= _on_ways_to(c, reached, places)


def neighbours(c: Context, site: Site, place: Place) -> None:
    c.spend(len(place.neighbours) >> 3, site)
    for each in place.neighbours:
        c.cited |= _bit(c, place, each)


def every(c: Context) -> None:
    c.cited |= sum(set(c.world.assumed_links.values()))


def edge(c: Context, site: Site, a: Place, b: Place) -> None:
    c.cited |= _bit(c, a, b)


def _is_cell(c: Context, place: Place) -> bool:
    """Between cells of a grid, links play no part in a range."""
    return bool(c.world.board and place.index not in c.world.board.areas)


def distance(c: Context, site: Site, a: Place, b: Place) -> None:
    if not (_is_cell(c, a) and _is_cell(c, b)):
        reached = explore([a], movement := Movement(), [b])
        c.spend(len(reached.scaled), site)
        if reached.goal:
            rest_on_links(c, Searched([a], movement, reached, 1), [b], goals=[b])


def around(c: Context, site: Site, centre: Place, radius: int) -> None:
    reached = explore([centre], movement := Movement(within=radius))
    c.spend(len(reached.scaled), site)
    places = [each for each in reached.scaled if not (_is_cell(c, centre) and _is_cell(c, each))]
    rest_on_links(c, Searched([centre], movement, reached, 1), places)
