"""Geometry on an endless field of squares. A cell is its column and its row."""

from __future__ import annotations

from fractions import Fraction

from hexlex.board.tiling import Cell, Point, Tiling, minus
from hexlex.core.values import Number


class Squares(Tiling):
    """With `diagonals`, squares that share only a corner are neighbours too."""

    noun, plural, scale = "square", "squares", 2
    sides = ((0, -1), (1, 0), (0, 1), (-1, 0))

    def __init__(self, diagonals: bool) -> None:
        self.diagonals = diagonals
        self.steps = self.sides + ((1, -1), (1, 1), (-1, 1), (-1, -1)) * diagonals

    def point(self, cell: Cell) -> Point:
        return cell

    def cell(self, point: Point) -> Cell:
        return point

    def distance(self, a: Cell, b: Cell) -> int:
        across, down = abs(b[0] - a[0]), abs(b[1] - a[1])
        return max(across, down) if self.diagonals else across + down

    def bearing(self, a: Cell, b: Cell) -> Number | None:
        if a == b:
            return None
        (east, south), quarter = minus(b, a), 0
        while not (east >= 0 > south):  # Turned back until it lies from 0 to before 3 o'clock.
            east, south, quarter = south, -east, quarter + 3
        if not east:
            return quarter
        # One and two o'clock have the slopes √3 and 1/√3, which no line between centres has.
        passed = (3 * east**2 > south**2) + (east**2 > 3 * south**2)
        return quarter + passed + Fraction(1, 2)

    def line(self, a: Cell, b: Cell) -> list[tuple[Cell, ...]]:
        (x, y), (across, down) = a, minus(b, a)
        found: list[tuple[Cell, ...]] = []
        while (x, y) != b:
            # How far along the line it meets the next column and the next row, in one unit.
            column = (2 * abs(x - a[0]) + 1) * abs(down)
            row = (2 * abs(y - a[1]) + 1) * abs(across)
            x += (column <= row) * (1 if across > 0 else -1)
            y += (row <= column) * (1 if down > 0 else -1)
            found.append(((x, y),))
        return found[:-1]
