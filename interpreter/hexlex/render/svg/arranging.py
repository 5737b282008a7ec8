"""Positions for areas that have none: neighbours near each other, and the same every time.

Each connected part is spread so that distances on the page follow those on the graph (stress
majorization). Its areas then take the nearest free spots in a wall of bricks, so that none overlap.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, count
from math import ceil, dist, sqrt
from random import Random

from hexlex.render.svg.geometry import Box, Point

Adjacency = Sequence[Sequence[int]]
_ROUNDS = 40
_EDGE_LENGTH = 1.3
# The work grows with the square of a part's size, so a large one gets fewer tries, and then none.
_MOST_TRIES, _PAIRS_FOR_ALL_TRIES, _LARGEST_SPREAD = 8, 4_000, 200


def arranged(adjacency: Adjacency) -> list[Point]:
    """In bricks: two areas are at least 1 apart, across or down."""
    found: dict[int, Point] = {}
    widest = ceil(1.5 * sqrt(len(adjacency)))
    left = top = bottom = 0.0
    for part in _parts(adjacency):
        spots = _spread(part, adjacency) if len(part) <= _LARGEST_SPREAD else _in_rows(part)
        box = Box.round(spots)
        if left and left + box.width > widest:
            left, top = 0, bottom + 1
        for area, (x, y) in zip(part, spots, strict=True):
            found[area] = left + x - box.x, top + y - box.y
        left, bottom = left + box.width + 1, max(bottom, top + box.height)
    return [found[area] for area in range(len(adjacency))]


def _steps_from(start: int, adjacency: Adjacency) -> dict[int, int]:
    steps, waiting = {start: 0}, [start]
    for here in waiting:
        for there in adjacency[here]:
            if there not in steps:
                steps[there] = steps[here] + 1
                waiting.append(there)
    return steps


def _parts(adjacency: Adjacency) -> Iterator[list[int]]:
    seen: set[int] = set()
    for area in range(len(adjacency)):
        if area not in seen:
            seen.update(part := list(_steps_from(area, adjacency)))
            yield part


def _in_rows(part: list[int]) -> list[Point]:
    width = ceil(sqrt(len(part)))
    return [(index % width + index // width % 2 / 2, index // width) for index in range(len(part))]


def _spread(part: list[int], adjacency: Adjacency) -> list[Point]:
    if len(part) < 3:
        return _in_rows(part)
    from_each = (_steps_from(area, adjacency) for area in part)
    steps = [[row[area] for area in part] for row in from_each]
    links = [(a, b) for a, b in combinations(range(len(part)), 2) if steps[a][b] == 1]
    tries = min(_MOST_TRIES, _PAIRS_FOR_ALL_TRIES // len(part) ** 2 + 1)
    layouts = [_bricked(_relaxed(steps, Random(seed))) for seed in range(tries)]
    if len(links) > 4 * len(part):
        return layouts[0]
    return min(layouts, key=lambda spots: _untidiness([(spots[a], spots[b]) for a, b in links]))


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


def _bricked(wanted: list[Point]) -> list[Point]:
    taken: dict[Point, None] = {}
    for x, y in wanted:
        for reach in count(1):
            near = range(-reach, reach + 1)
            rows = (round(y) + down for down in near)
            spots = ((round(x) + across + row % 2 / 2, row) for row in rows for across in near)
            if free := [each for each in spots if each not in taken]:
                taken[min(free, key=lambda each: dist(each, (x, y)))] = None
                break
    return list(taken)


def _untidiness(links: list[tuple[Point, Point]]) -> float:
    def side(a: Point, b: Point, c: Point) -> float:
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    crossings = sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(links, 2)
    )
    return 3 * crossings + sum(dist(a, b) for a, b in links)
