"""What hexes and squares have in common: an endless field of cells, measured in whole numbers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, product
from typing import ClassVar, TypeAlias

from hexlex.core.values import Number

# A hex's axial coordinates, or a square's column and row.
Cell: TypeAlias = tuple[int, int]
# Where cells meet, on a lattice that is `scale` times as fine as theirs.
Corner: TypeAlias = tuple[int, int]
# Eastwards and southwards. Along a straight line of hexes it counts half hexes.
Point: TypeAlias = tuple[int, int]


class Tiling(ABC):
    """The geometry of one shape of cell."""

    noun: ClassVar[str]
    plural: ClassVar[str]
    scale: ClassVar[int]
    sides: ClassVar[tuple[Cell, ...]]  # The step across each side, clockwise.
    steps: tuple[Cell, ...]  # To each neighbour.

    @abstractmethod
    def point(self, cell: Cell) -> Point: ...

    @abstractmethod
    def cell(self, point: Point) -> Cell: ...

    @abstractmethod
    def distance(self, a: Cell, b: Cell) -> int:
        """The fewest steps."""

    @abstractmethod
    def bearing(self, a: Cell, b: Cell) -> Number | None:
        """The clock hour: whole when it is exactly that, else the half hour between."""

    @abstractmethod
    def line(self, a: Cell, b: Cell) -> list[tuple[Cell, ...]]:
        """What lies between two centres: each cell crossed, or pair whose side is followed."""

    @cached_property
    def directions(self) -> dict[Number, Cell]:
        """The step to each neighbour, by its bearing."""
        return {self.bearing((0, 0), step) or 0: step for step in self.steps}

    def disc(self, radius: int) -> list[Cell]:
        """The cells within a range of the origin."""
        box = product(reach := range(-radius, radius + 1), reach)
        return [cell for cell in box if self.distance((0, 0), cell) <= radius]

    @cached_property
    def _corners(self) -> list[Corner]:
        return [plus(self.sides[index - 1], step) for index, step in enumerate(self.sides)]

    def corners(self, cell: Cell) -> list[Corner]:
        """Where each of its sides starts."""
        return [(self.scale * cell[0] + x, self.scale * cell[1] + y) for x, y in self._corners]

    def cells_at(self, corner: Corner) -> list[Cell]:
        centres, scale = (minus(corner, each) for each in self._corners), self.scale
        return [(x // scale, y // scale) for x, y in centres if x % scale == y % scale == 0]

    def sides_crossed(self, a: Cell, b: Cell) -> Iterator[tuple[Cell, Cell]]:
        """Where a line goes from one cell straight into another that shares a side with it."""
        for here, there in pairwise([(a,), *self.line(a, b), (b,)]):
            if len(here) == len(there) == 1 and minus(there[0], here[0]) in self.sides:
                yield here[0], there[0]

    def corners_touched(self, a: Cell, b: Cell) -> list[Corner]:
        """Those that lie exactly on the line between two centres, in order."""
        start, end = ((self.scale * x, self.scale * y) for x, y in (a, b))
        cells = (cell for item in [(a, b), *self.line(a, b)] for cell in item)
        found = {
            corner
            for cell in cells
            for corner in self.corners(cell)
            # Along one line, the order of the coordinates is that of the points.
            if not cross(minus(b, a), minus(corner, start))
            and min(start, end) < corner < max(start, end)
        }
        return sorted(found, reverse=end < start)


def plus(a: Cell, step: Cell) -> Cell:
    return a[0] + step[0], a[1] + step[1]


def minus(b: Cell, a: Cell) -> Cell:
    return b[0] - a[0], b[1] - a[1]


def cross(u: Cell, v: Cell) -> int:
    """Positive when `v` lies clockwise of `u`."""
    return u[0] * v[1] - u[1] * v[0]
