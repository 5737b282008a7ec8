"""Points, boxes and the curves through them. `y` grows southwards."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import atan2, degrees, dist
from typing import NamedTuple, TypeVar
from zlib import crc32

from hexlex.render.svg.elements import number

Point = tuple[float, float]
T = TypeVar("T", bound=Hashable)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def round(cls, points: Collection[Point]) -> Box:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def corners(self) -> list[Point]:
        right, bottom = self.x + self.width, self.y + self.height
        return [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, across: float, down: float | None = None) -> Box:
        down = across if down is None else down
        return Box(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x <= self.width and 0 <= point[1] - self.y <= self.height

    def meets(self, other: Box) -> bool:
        across, down = self.x - other.x, self.y - other.y
        return -self.width <= across <= other.width and -self.height <= down <= other.height

    def nearest(self, point: Point) -> Point:
        x, y = point
        return min(max(x, self.x), self.x + self.width), min(max(y, self.y), self.y + self.height)

    def within(self, other: Box) -> Box:
        return Box.round([other.nearest(each) for each in self.corners])


class Affine(NamedTuple):
    """A move, turn, stretch and skew, in the order of SVG's `matrix`."""

    a: float
    b: float
    c: float
    d: float
    e: float
    f: float

    @classmethod
    def taking(cls, sources: Sequence[Point], targets: Sequence[Point]) -> Affine:
        """The one that takes three points, which are not in a line, to three others."""
        (x, y), *others = sources
        (x1, y1), (x2, y2) = ((each[0] - x, each[1] - y) for each in others)

        def row(first: float, second: float, third: float) -> tuple[float, float, float]:
            across = ((second - first) * y2 - (third - first) * y1) / (x1 * y2 - x2 * y1)
            down = ((third - first) * x1 - (second - first) * x2) / (x1 * y2 - x2 * y1)
            return across, down, first - across * x - down * y

        (a, c, e), (b, d, f) = (row(*axis) for axis in zip(*targets, strict=True))
        return cls(a, b, c, d, e, f)

    def apply(self, point: Point) -> Point:
        x, y = point
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def __str__(self) -> str:
        return f"matrix({' '.join(f'{each:.8g}' for each in self)})"


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def heading(a: Point, b: Point) -> float:
    """In degrees clockwise from north."""
    return degrees(atan2(b[0] - a[0], a[1] - b[1]))


def inset(ring: Sequence[Point], depth: float) -> list[Point]:
    """A ring of cells' sides with its inside on the right, moved that way."""
    moved = []
    for index, (x, y) in enumerate(ring):
        before, after = ring[index - 1], ring[(index + 1) % len(ring)]
        share = depth * 2 * dist(before, (x, y)) / dist(before, after) ** 2
        moved.append((x - (after[1] - before[1]) * share, y + (after[0] - before[0]) * share))
    return moved


def wobble(*seed: object) -> Point:
    """From -1 to 1 each way, and always the same for the same seed."""
    bits = crc32(crc32(repr(seed).encode()).to_bytes(4) * 3) * 2654435761 >> 12
    return (bits & 255) / 127.5 - 1, (bits >> 8 & 255) / 127.5 - 1


def spelled(*points: Point) -> str:
    return " ".join(f"{number(round(x, 1))},{number(round(y, 1))}" for x, y in points)


def straight(points: Sequence[Point]) -> str:
    return "M" + spelled(*points)


def smooth(points: Sequence[Point]) -> str:
    """A path from the first point to the last, that rounds off those between."""
    bends = (f"Q{spelled(a, between(a, b))}" for a, b in pairwise(points[1:]))
    start = straight([points[0], between(points[0], points[1])])
    return f"{start}{''.join(bends)}L{spelled(points[-1])}"


def smooth_loop(points: Sequence[Point]) -> str:
    """A point that is given twice stays a corner."""
    bends = (f"Q{spelled(a, between(a, b))}" for a, b in pairwise([*points, points[0]]))
    return f"M{spelled(between(points[-1], points[0]))}{''.join(bends)}Z"


def chains(links: Iterable[tuple[T, T]]) -> Iterator[list[T]]:
    """The links joined end to end, with a break at each junction. A ring ends where it starts."""
    unused: dict[T, dict[T, None]] = {}
    for a, b in links:
        unused.setdefault(a, {})[b] = unused.setdefault(b, {})[a] = None
    passing = {node for node, others in unused.items() if len(others) == 2}
    for start in sorted(unused, key=passing.__contains__):
        while unused[start]:
            chain = [start]
            while unused[here := chain[-1]] and (len(chain) == 1 or here in passing):
                chain.append(there := next(iter(unused[here])))
                del unused[here][there], unused[there][here]
            yield chain
