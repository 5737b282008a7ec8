"""Geometry on an endless field of hexes, all in integers.

A hex is its axial coordinates `(q, r)`. With flat tops, `q` counts columns eastwards and `r` grows
southwards. With pointed tops, `r` counts rows southwards and `q` grows eastwards: the same field,
turned anticlockwise by one hour of the clock. So ranges and lines do not depend on the tops.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias

from hexlex.board.tiling import Cell, Point, Tiling, cross, minus, plus
from hexlex.core.values import Number

Tops: TypeAlias = Literal["flat", "pointed"]

# The nearest centre in each direction of the clock, for flat tops. Odd hours follow a hexspine.
_HOURS: tuple[Cell, ...] = (
    *((0, -1), (1, -2), (1, -1), (2, -1), (1, 0), (1, 1)),
    *((0, 1), (-1, 2), (-1, 1), (-2, 1), (-1, 0), (-1, -1)),
)
STEPS = _HOURS[::2]
_HALF_PAST = [hour + Fraction(1, 2) for hour in range(12)]
_HEADINGS_KEPT = 512


class Hexes(Tiling):
    noun, plural, scale = "hex", "hexes", 3
    sides = STEPS

    def __init__(self, tops: Tops) -> None:
        self.tops = tops
        self.steps = STEPS

    def point(self, cell: Cell) -> Point:
        q, r = cell
        return (q, 2 * r + q) if self.tops == "flat" else (2 * q + r, r)

    def cell(self, point: Point) -> Cell:
        x, y = point
        return (x, (y - x) // 2) if self.tops == "flat" else ((x - y) // 2, y)

    def distance(self, a: Cell, b: Cell) -> int:
        q, r = b[0] - a[0], b[1] - a[1]
        return (abs(q) + abs(r) + abs(q + r)) >> 1

    def bearing(self, a: Cell, b: Cell) -> Number | None:
        return None if a == b else _bearing(minus(b, a), self.tops)

    def line(self, a: Cell, b: Cell) -> list[tuple[Cell, ...]]:
        return [tuple([plus(a, each) for each in group]) for group in _line_to(minus(b, a))]


@lru_cache(_HEADINGS_KEPT)
def _bearing(heading: Cell, tops: Tops) -> Number:
    hour = _last_hour(heading)
    exact = cross(_HOURS[hour], heading) == 0
    if tops == "pointed":
        hour = (hour - 1) % 12
    return hour if exact else _HALF_PAST[hour]


@lru_cache(_HEADINGS_KEPT)
def _line_to(end: Cell) -> list[tuple[Cell, ...]]:
    """From the origin."""
    if end == (0, 0):
        return []
    hour = _last_hour(end)
    if hour % 2 and cross(_HOURS[hour], end) == 0:
        return _along_spines((0, 0), end, hour)
    return [(crossed,) for crossed in _through_hexes((0, 0), end)]


def _along_spines(a: Cell, b: Cell, hour: int) -> list[tuple[Cell, ...]]:
    left, right = _HOURS[hour - 1], _HOURS[(hour + 1) % 12]
    found: list[tuple[Cell, ...]] = []
    here = a
    while here != b:
        found.append((plus(here, left), plus(here, right)))
        here = plus(here, _HOURS[hour])
        found.append((here,))
    return found[:-1]


def _through_hexes(a: Cell, b: Cell) -> Iterator[Cell]:
    """Walks a line that follows no side.

    A line meets hexes in the order of their centres along it, so the next hex is the crossed
    neighbour that is least far ahead.
    """
    heading = minus(b, a)
    # A hex's corners lie a third of the way to the centres at odd hours, hence the 3 below.
    corner_reach = max(cross(heading, spine) for spine in _HOURS[1::2])
    ahead = sorted((_dot(heading, step), step) for step in STEPS)
    forward = [(step, 3 * cross(heading, step)) for gain, step in ahead if gain > 0]
    here, aside = a, 0
    while True:
        step, drift = next(each for each in forward if abs(aside + each[1]) < corner_reach)
        here, aside = plus(here, step), aside + drift
        if here == b:
            return
        yield here


def _last_hour(heading: Cell) -> int:
    """The whole hour that a heading is at or has just passed, for flat tops."""
    return next(
        hour
        for hour in range(12)
        if cross(_HOURS[hour], heading) >= 0 > cross(_HOURS[(hour + 1) % 12], heading)
    )


def _dot(u: Cell, v: Cell) -> int:
    """Twice the dot product; the axes meet at 60 degrees."""
    return 2 * (u[0] * v[0] + u[1] * v[1]) + u[0] * v[1] + u[1] * v[0]
