"""The inside of an area's outline, which is a ring of points."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

Point = tuple[float, float]
Ring = Sequence[Point]
_ROUNDING_ERROR = 1e-6
_LEVELS_TRIED = 12
_MOST_POINTS_TRIED = 80


def sides(ring: Ring) -> Iterator[tuple[Point, Point]]:
    return pairwise([*ring, ring[0]])


def _spans(ring: Ring, y: float) -> Iterator[tuple[float, float]]:
    """The stretches of a level line that are inside, from west to east."""
    xs = sorted(
        x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in sides(ring)
        if (y1 > y) != (y2 > y)
    )
    spans = zip(xs[::2], xs[1::2], strict=True)
    return ((west, east) for west, east in spans if east - west > _ROUNDING_ERROR)


def encloses(ring: Ring, point: Point) -> bool:
    return any(west < point[0] < east for west, east in _spans(ring, point[1]))


def room(ring: Ring, centre: Point, aspect: float = 1.5) -> float:
    """Half the height of the largest box inside, round a centre, that is `aspect` times as wide."""
    least = []
    for (u1, v1), (u2, v2) in sides([((x - centre[0]) / aspect, y - centre[1]) for x, y in ring]):
        # A growing box first meets a side at one of its ends, or with one of its own corners.
        gaps = ((u1 - sign * v1, u2 - sign * v2) for sign in (1, -1))
        shares = [0, *(first / (first - last) for first, last in gaps if first * last < 0)]
        least += [max(abs(u1 + (u2 - u1) * t), abs(v1 + (v2 - v1) * t)) for t in shares]
    return min(least)


def roomy_point(ring: Ring) -> Point | None:
    """A point well inside, if the ring encloses anything. A bay may hold the middle."""
    top, bottom = min(y for _, y in ring), max(y for _, y in ring)
    levels = [top + (bottom - top) * at / _LEVELS_TRIED for at in range(1, _LEVELS_TRIED)]
    levels.sort(key=lambda y: abs(2 * y - top - bottom))
    widest = ((max(_spans(ring, y), key=lambda it: it[1] - it[0], default=None), y) for y in levels)
    tried = [
        (span[0] + (span[1] - span[0]) * share, y)
        for span, y in widest
        if span
        for share in (0.5, 0.3, 0.7)
    ]
    rough = ring[:: 1 + len(ring) // _MOST_POINTS_TRIED]
    return max(tried, key=lambda point: round(room(rough, point), 6), default=None)
