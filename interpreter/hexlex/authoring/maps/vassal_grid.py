"""A VASSAL grid and its numbering, as the keys of a map's `grid`.

VASSAL counts *lanes* from the grid's origin, `dx` apart, and cells along each, `dy` apart. Odd
lanes of hexes lie half a cell further on. A sideways grid swaps x and y, the origin's too, so its
lanes are rows. The numbering's `h` keys still describe the lanes, but `hDescend` and `vDescend`
keep to the screen. See `HexGridNumbering` and `RegularGridNumbering` in VASSAL's source.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil, floor
from typing import NamedTuple

from hexlex.authoring.maps.drawing import MapImport
from hexlex.authoring.maps.elements import Element, damaged
from hexlex.authoring.maps.plan import Pixel
from hexlex.board.numbering import Run
from hexlex.core.diagnostics import error
from hexlex.core.effort import spend

_MOST_LETTERED = 9 * 26


class Bounds(NamedTuple):
    """What a grid fills: a board or a zone."""

    west: int
    north: int
    east: int
    south: int


class Cell(NamedTuple):
    """`lane` and `along` are the numbers in its label, where A is 1."""

    centre: Pixel
    lane: int
    along: int
    is_staggered: bool


@dataclass(frozen=True)
class _Count:
    """How one of a label's two numbers is made from a raw one."""

    step: int
    start: int
    is_lettered: bool
    digits: int

    def range_of(self, numbers: list[int]) -> str:
        ends = sorted((min(numbers), max(numbers)), reverse=self.step < 0)
        if self.is_lettered and max(ends) > _MOST_LETTERED:
            message = "this grid's labels would have more than nine letters in a row"
            raise error("damaged-map", message, None, "check its origin and offsets in VASSAL")
        run = Run(ends[0], ends[1], "doubled" if self.is_lettered else None)
        return "..".join(run.spell(end, 1) for end in ends)


class NumberedGrid:
    def __init__(self, grid: Element, bounds: Bounds) -> None:
        self.is_hexes = grid.tag.endswith("HexGrid")
        numberings = (each for each in grid.nested if each.tag.endswith("GridNumbering"))
        self.numbering = next(numberings, Element({}, grid.span))
        self._bounds, self._sideways = bounds, self.is_hexes and grid.flag("sideways", False)
        self._dy = _length(grid, "dy", 64)
        self._dx = _length(grid, "dx", self._dy * (3**0.5 / 2 if self.is_hexes else 1))
        self._origin = grid.whole("x0", 0), grid.whole("y0", 32)
        # These divide by the wrong side of a hex, as VASSAL's own `getMaxRows` does.
        across, down = (self._dy, self._dx) if self.is_hexes else (self._dx, self._dy)
        last = {
            "h": floor((bounds.east - bounds.west) / across + 0.5),
            "v": floor((bounds.south - bounds.north) / down + 0.5),
        }
        ways = "vh" if self._sideways else "hv"
        self._lanes, self._along = (
            self._count(axis, last[way] if self.numbering.flag(f"{way}Descend", False) else None)
            for axis, way in zip("hv", ways, strict=True)
        )
        self._stagger = self.is_hexes and self.numbering.flag("stagger", True)

    def _count(self, axis: str, descends_from: int | None) -> _Count:
        is_lettered = self.numbering.text(f"{axis}Type").startswith("A")
        start = self.numbering.whole(f"{axis}Off", 1) + is_lettered + (descends_from or 0)
        digits = 1 if is_lettered else 1 + min(max(self.numbering.whole(f"{axis}Leading", 1), 0), 8)
        return _Count(1 if descends_from is None else -1, start, is_lettered, digits)

    def cells(self, job: MapImport, holds: Callable[[Pixel], bool]) -> Iterator[Cell]:
        """Those whose centres it holds."""
        west, north, east, south = self._bounds
        xs, ys = (
            ((north, south), (west, east)) if self._sideways else ((west, east), (north, south))
        )
        (x0, y0), dx, dy = self._origin, self._dx, self._dy
        lanes = range(floor((xs[0] - x0) / dx), ceil((xs[1] - x0) / dx) + 1)
        along = range(floor((ys[0] - y0) / dy) - 1, ceil((ys[1] - y0) / dy) + 1)
        job.require_room(len(lanes), len(along))
        spend(4 * len(lanes) * len(along))
        for lane in lanes:
            is_odd = self.is_hexes and lane % 2 == 1
            for at in along:
                x, y = round(x0 + lane * dx), round(y0 + (at + is_odd / 2) * dy)
                # VASSAL rounds a square's row towards 0, and so miscounts those above the origin.
                raw = at + (is_odd and self._stagger) if self.is_hexes else at + (at < 0)
                if (self.is_hexes or at != -1) and holds(
                    centre := (y, x) if self._sideways else (x, y)
                ):
                    yield Cell(
                        centre,
                        self._lanes.start + self._lanes.step * lane,
                        self._along.start + self._along.step * raw,
                        self.is_hexes and is_odd != self._stagger,
                    )

    def can_label(self, cell: Cell) -> bool:
        return cell.lane >= self._lanes.is_lettered and cell.along >= self._along.is_lettered

    @property
    def separator(self) -> str:
        """VASSAL takes any text; a label takes one of three marks."""
        written = self.numbering.text("sep")
        return written if written in ("", ".", "-", "_") else "-"

    def column_and_row(self, cell: Cell) -> tuple[int, int]:
        return (cell.along, cell.lane) if self._sideways else (cell.lane, cell.along)

    def keys(self, cells: list[Cell]) -> dict[str, str]:
        lanes, along = ("rows", "columns") if self._sideways else ("columns", "rows")
        plain, staggered = (
            [it.along for it in cells if it.is_staggered == kind] for kind in (0, 1)
        )
        keys = {
            lanes: self._lanes.range_of([each.lane for each in cells]),
            along: self._along.range_of(plain or staggered),
        }
        marks = [lanes[0].upper() * self._lanes.digits, along[0].upper() * self._along.digits]
        order = 1 if self.numbering.text("first", "H").startswith("H") else -1
        keys["labels"] = self.separator.join(marks[::order])
        if not self.is_hexes:
            return keys | {"shape": "square"}
        stagger = "indented" if self._sideways else "low"
        keys["tops"] = "pointed" if self._sideways else "flat"
        keys[stagger] = "odd" if cells[0].lane % 2 == cells[0].is_staggered else "even"
        if staggered and self._along.range_of(staggered) != keys[along]:
            keys[f"{stagger}_{along}"] = self._along.range_of(staggered)
        return keys


def _length(grid: Element, key: str, default: float) -> float:
    text = grid.text(key, str(default))
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,30})?", text) or float(text) < 1:
        raise damaged(f"`{key}` should be a length of at least one pixel", grid.span)
    return float(text)
