"""Geometry on an endless field of hexes, all in integers.

A hex is its axial coordinates `(q, r)`. With flat tops, `q` counts columns eastwards and `r` grows
southwards. With pointed tops, `r` counts rows southwards and `q` grows eastwards: the same field,
turned anticlockwise by one hour of the clock. So only `bearing` needs to know the tops.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, TypeAlias

Hex: TypeAlias = tuple[int, int]
Tops: TypeAlias = Literal["flat", "pointed"]

# The nearest centre in each direction of the clock, for flat tops. Odd hours follow a hexspine.
_HOURS: tuple[Hex, ...] = (
    *((0, -1), (1, -2), (1, -1), (2, -1), (1, 0), (1, 1)),
    *((0, 1), (-1, 2), (-1, 1), (-2, 1), (-1, 0), (-1, -1)),
)
STEPS = _HOURS[::2]


def distance(a: Hex, b: Hex) -> int:
    q, r = _towards(a, b)
    return max(abs(q), abs(r), abs(q + r))


def disc_size(radius: int) -> int:
    return 3 * radius * (radius + 1) + 1


def disc(centre: Hex, radius: int) -> Iterator[Hex]:
    for q in range(-radius, radius + 1):
        for r in range(max(-radius, -radius - q), min(radius, radius - q) + 1):
            yield centre[0] + q, centre[1] + r


def bearing(a: Hex, b: Hex, tops: Tops) -> int | Fraction | None:
    """The clock hour: whole exactly along a row or a spine, else the half hour between."""
    if a == b:
        return None
    heading = _towards(a, b)
    hour = _last_hour(heading)
    exact = _cross(_HOURS[hour], heading) == 0
    if tops == "pointed":
        hour = (hour - 1) % 12
    return hour if exact else hour + Fraction(1, 2)


def line(a: Hex, b: Hex) -> list[tuple[Hex, ...]]:
    """What lies strictly between two centres: each hex crossed, or pair whose side is followed."""
    if a == b:
        return []
    heading = _towards(a, b)
    hour = _last_hour(heading)
    if hour % 2 and _cross(_HOURS[hour], heading) == 0:
        return _along_spines(a, b, hour)
    return [(crossed,) for crossed in _through_hexes(a, b)]


def _along_spines(a: Hex, b: Hex, hour: int) -> list[tuple[Hex, ...]]:
    left, right = _HOURS[hour - 1], _HOURS[(hour + 1) % 12]
    found: list[tuple[Hex, ...]] = []
    here = a
    while here != b:
        found.append((_plus(here, left), _plus(here, right)))
        here = _plus(here, _HOURS[hour])
        found.append((here,))
    return found[:-1]


def _through_hexes(a: Hex, b: Hex) -> Iterator[Hex]:
    """Walks a line that follows no side.

    A line meets hexes in the order of their centres along it, so the next hex is the crossed
    neighbour that is least far ahead.
    """
    heading = _towards(a, b)
    # A hex's corners lie a third of the way to the centres at odd hours, hence the 3 below.
    corner_reach = max(_cross(heading, spine) for spine in _HOURS[1::2])
    ahead = sorted((_dot(heading, step), step) for step in STEPS)
    forward = [(step, 3 * _cross(heading, step)) for gain, step in ahead if gain > 0]
    here, aside = a, 0
    while True:
        step, drift = next(each for each in forward if abs(aside + each[1]) < corner_reach)
        here, aside = _plus(here, step), aside + drift
        if here == b:
            return
        yield here


def _last_hour(heading: Hex) -> int:
    """The whole hour that a heading is at or has just passed, for flat tops."""
    return next(
        hour
        for hour in range(12)
        if _cross(_HOURS[hour], heading) >= 0 > _cross(_HOURS[(hour + 1) % 12], heading)
    )


def _towards(a: Hex, b: Hex) -> Hex:
    return b[0] - a[0], b[1] - a[1]


def _plus(a: Hex, step: Hex) -> Hex:
    return a[0] + step[0], a[1] + step[1]


def _cross(u: Hex, v: Hex) -> int:
    """Positive when `v` lies clockwise of `u`."""
    return u[0] * v[1] - u[1] * v[0]


def _dot(u: Hex, v: Hex) -> int:
    """Twice the dot product; the axes meet at 60 degrees."""
    return 2 * (u[0] * v[0] + u[1] * v[1]) + u[0] * v[1] + u[1] * v[0]
