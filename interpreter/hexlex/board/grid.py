"""The places of a map that lie on hexes or squares."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from hexlex.board.tiling import Cell, Point, Tiling, minus, plus
from hexlex.core.values import Number

# Places that meet, in map order. `None` stands for a cell off the map, and comes last.
Group: TypeAlias = tuple[int | None, ...]
_DISCS_KEPT = 8


class Grid:
    """`cells[place]` is where a place lies, and `places[cell]` leads back, as does `place_at`.

    `numbers[place]` are its column and row as they are printed. A map that wraps repeats itself
    on the endless field, every `period[0]` points eastwards and `period[1]` southwards (0: never).
    Only `place_at` looks across the seam.
    """

    def __init__(
        self, tiling: Tiling, numbers: Mapping[Cell, tuple[int, int]], period: Point = (0, 0)
    ) -> None:
        self.tiling = tiling
        self.cells = tuple(numbers)
        self.numbers = tuple(numbers.values())
        self.places = {cell: place for place, cell in enumerate(self.cells)}
        self.period = period
        self.wraps = any(period)
        self._repeated = {self._in_period(it): at for it, at in self.places.items() if self.wraps}
        self.place_at: Callable[[Cell], int | None] = (
            self._place_repeated_at if self.wraps else self.places.get
        )
        self._disc = lru_cache(_DISCS_KEPT)(tiling.disc)

    def _in_period(self, cell: Cell) -> Point:
        (x, y), (width, height) = self.tiling.point(cell), self.period
        return x % width if width else x, y % height if height else y

    def _place_repeated_at(self, cell: Cell) -> int | None:
        return self._repeated.get(self._in_period(cell))

    def ends(self, a: int, b: int) -> tuple[Cell, Cell]:
        """The cell of `a`, and the repeat of `b` nearest to it. A tie keeps off the seam."""
        start, end = self.cells[a], self.cells[b]
        if not self.wraps:
            return start, end
        x, y = (
            apart if 2 * abs(apart) <= period else apart - period * (1 if apart > 0 else -1)
            for apart, period in zip(self.tiling.point(minus(end, start)), self.period, strict=True)
        )
        return start, plus(start, self.tiling.cell((x, y)))

    def distance(self, a: int, b: int) -> int:
        if self.wraps:
            return self.tiling.distance(*self.ends(a, b))
        return self.tiling.distance(self.cells[a], self.cells[b])

    def beyond(self, place: int, step: Cell) -> int | None:
        return self.place_at(plus(self.cells[place], step))

    def neighbours(self, place: int) -> list[int]:
        found = (self.beyond(place, step) for step in self.tiling.steps)
        return sorted(other for other in found if other is not None)

    def touching(self) -> Iterator[tuple[int, int]]:
        """Each pair of adjacent places, once."""
        half_of_the_steps = [step for step in self.tiling.steps if step > (0, 0)]
        for (x, y), place in self.places.items():
            for across, down in half_of_the_steps:
                if (other := self.place_at((x + across, y + down))) is not None:
                    yield place, other

    def around(self, centre: int, radius: int) -> set[int]:
        if (2 * radius + 1) ** 2 > len(self.cells):
            return {b for b in range(len(self.cells)) if self.distance(centre, b) <= radius}
        x, y = self.cells[centre]
        found = (self.place_at((x + across, y + down)) for across, down in self._disc(radius))
        return {place for place in found if place is not None}

    def bearing(self, a: int, b: int) -> Number | None:
        """The direction as a clock hour from 0 (north) to below 12; `None` from `a` to itself."""
        return self.tiling.bearing(*self.ends(a, b))

    def line(self, a: int, b: int) -> tuple[Group, ...]:
        """What lies strictly between two centres, in order."""
        return tuple(map(self._group, self.tiling.line(*self.ends(a, b))))

    def sides_crossed(self, a: int, b: int) -> list[tuple[int, int]]:
        """The place left and the place entered at each, where both are on the map."""
        pairs = (map(self.place_at, pair) for pair in self.tiling.sides_crossed(*self.ends(a, b)))
        return [(left, entered) for left, entered in pairs if not (left is None or entered is None)]

    def corners_touched(self, a: int, b: int) -> tuple[Group, ...]:
        corners = self.tiling.corners_touched(*self.ends(a, b))
        return tuple(self._group(self.tiling.cells_at(each)) for each in corners)

    def _group(self, cells: Sequence[Cell]) -> Group:
        if len(cells) == 1:
            return (self.place_at(cells[0]),)
        return tuple(sorted(map(self.place_at, cells), key=lambda it: (it is None, it or 0)))
