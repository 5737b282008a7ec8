"""Positions for areas that have none: neighbours near each other, and the same every time.

Each connected part is spread so that distances on the page follow those on the graph (stress
majorization). Its areas then take the nearest free spots in a wall of bricks, so that none
overlap, and shuffle to where their lines cross least.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, count
from math import ceil, dist, sqrt
from random import Random

import networkx

from hexlex.render.svg.geometry import Box, Point

Link = tuple[int, int]
_ROUNDS = 40
_EDGE_LENGTH = 1.3
_HALF_AN_AREA, _BLOCKING, _CROSSING = 0.33, 8, 2.5
# The work grows fast with a part's size, so a large one is not tidied, and a vast one not spread.
_MOST_TRIES, _TIDYING_ROUNDS, _EFFORT_FOR_ALL_TRIES, _LARGEST_SPREAD = 4, 3, 200_000, 200


def arranged(network: networkx.Graph[int]) -> list[Point]:
    """In bricks: two areas are at least 1 apart, across or down."""
    found: dict[int, Point] = {}
    widest = ceil(1.5 * sqrt(len(network)))
    left = top = bottom = 0.0
    for part in _parts(network):
        spots = _spread(part, network) if len(part) <= _LARGEST_SPREAD else _in_rows(part)
        box = Box.round(spots)
        if left and left + box.width > widest:
            left, top = 0, bottom + 1
        for area, (x, y) in zip(part, spots, strict=True):
            found[area] = left + x - box.x, top + y - box.y
        left, bottom = left + box.width + 1, max(bottom, top + box.height)
    return [found[area] for area in range(len(network))]


def _parts(network: networkx.Graph[int]) -> Iterator[list[int]]:
    """Each lists its areas outwards from its first."""
    for part in networkx.connected_components(network):
        yield list(networkx.single_source_shortest_path_length(network, min(part)))


def _in_rows(part: list[int]) -> list[Point]:
    width = ceil(sqrt(len(part)))
    return [(index % width + index // width % 2 / 2, index // width) for index in range(len(part))]


def _spread(part: list[int], network: networkx.Graph[int]) -> list[Point]:
    if len(part) < 3:
        return _in_rows(part)
    from_each = (networkx.single_source_shortest_path_length(network, area) for area in part)
    steps = [[row[area] for area in part] for row in from_each]
    links = [(a, b) for a, b in combinations(range(len(part)), 2) if steps[a][b] == 1]
    spots = _bricked(_relaxed(steps, Random(0)))
    effort = len(part) * len(links) * (len(part) + len(links))
    tries = min(_MOST_TRIES, _EFFORT_FOR_ALL_TRIES // effort)
    starts = (_bricked(_relaxed(steps, Random(seed))) for seed in range(tries))
    tidied = (_tidied(each, links) for each in starts)
    return min(tidied, key=lambda each: _untidiness(each, links, links), default=spots)


def _relaxed(steps: list[list[int]], random: Random) -> list[Point]:
    """It starts from each area's distances to the ends of two long ways across the map."""
    areas = range(len(steps))
    ends = [max(areas, key=steps[random.randrange(len(steps))].__getitem__)]
    for _ in range(3):
        ends.append(max(areas, key=lambda area: min(steps[end][area] for end in ends)))
    west, east, north, south = (steps[end] for end in ends)
    spots = [
        complex(west[i] - east[i] + random.random(), north[i] - south[i] + random.random()) / 2
        for i in areas
    ]
    for _ in range(_ROUNDS):
        for area, row in enumerate(steps):
            here, pull, weight = spots[area], 0j, 0.0
            for there, apart in zip(spots, row, strict=True):
                if apart:
                    pull += (there + apart * (here - there) / (abs(here - there) or 1)) / apart**2
                    weight += 1 / apart**2
            spots[area] = pull / weight
    # Turned so that its longer axis runs from west to east.
    middle = sum(spots) / len(spots)
    axis = sum((each - middle) ** 2 for each in spots) ** 0.5 or 1
    turned = [(each - middle) * abs(axis) / axis * _EDGE_LENGTH for each in spots]
    mirror = -1 if turned[0].real > 0 else 1
    return [(round(mirror * each.real, 3), round(each.imag, 3)) for each in turned]


def _bricks_near(spot: Point, reach: int) -> Iterator[Point]:
    x, y = round(spot[0]), round(spot[1])
    for row in range(y - reach, y + reach + 1):
        yield from ((across + row % 2 / 2, row) for across in range(x - reach, x + reach + 1))


def _bricked(wanted: list[Point]) -> list[Point]:
    taken: dict[Point, None] = {}
    for spot in wanted:
        rings = ([it for it in _bricks_near(spot, reach) if it not in taken] for reach in count(1))
        taken[min(next(filter(None, rings)), key=partial(dist, spot))] = None
    return list(taken)


def _tidied(spots: list[Point], links: list[Link]) -> list[Point]:
    """Moves each area in turn to the best free spot nearby."""
    for area in [*range(len(spots))] * _TIDYING_ROUNDS:
        own = [each for each in links if area in each]
        others = [each for each in links if area not in each]
        scores = {}
        for spot in [spots[area], *(it for it in _bricks_near(spots[area], 1) if it not in spots)]:
            spots[area] = spot
            in_the_way = sum(_blocks(spot, spots[a], spots[b]) for a, b in others)
            scores[spot] = round(_untidiness(spots, own, others) + _BLOCKING * in_the_way, 6)
        spots[area] = min(scores, key=scores.__getitem__)
    return spots


def _untidiness(spots: list[Point], links: list[Link], others: list[Link]) -> float:
    """Of some links: their length, the areas in their way, and the others that they cross."""
    total = 0.0
    for start, end in ((spots[a], spots[b]) for a, b in links):
        total += dist(start, end) ** 2 / 2
        total += _BLOCKING * sum(_blocks(each, start, end) for each in spots)
        total += _CROSSING * sum(
            _side(start, end, spots[c]) * _side(start, end, spots[d]) < 0
            and _side(spots[c], spots[d], start) * _side(spots[c], spots[d], end) < 0
            for c, d in others
        )
    return total


def _side(a: Point, b: Point, point: Point) -> float:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def _blocks(spot: Point, a: Point, b: Point) -> bool:
    """Whether the area at a spot lies on the straight way between two others."""
    is_between = (spot[0] - a[0]) * (spot[0] - b[0]) + (spot[1] - a[1]) * (spot[1] - b[1]) < 0
    return is_between and abs(_side(a, b, spot)) < _HALF_AN_AREA * (
        abs(b[0] - a[0]) + abs(b[1] - a[1])
    )
