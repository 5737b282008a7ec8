"""One printed board: a `grid` mapping read into cells and their labels.

A *lane* is a straight line of hexes that is staggered against the next: a column when tops are
flat, a row when they are pointed. A `Point` is `(x, y)`, eastwards and southwards, counted in lanes
one way and in half hexes the other, so that a board is a rectangle that can be turned and slid.
Squares are read as flat-topped hexes would be, but no lane is staggered and none counts halves.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hexlex.board.hexes import Hexes, Tops
from hexlex.board.numbering import Numbering, Run, read_numbering, read_run
from hexlex.board.squares import Squares
from hexlex.board.tiling import Point, Tiling
from hexlex.core.diagnostics import Report, error
from hexlex.core.source import Span
from hexlex.files.documents import BOOLEANS
from hexlex.files.yaml_nodes import Mapping

_ONLY_FOR = {
    "hex": "tops low low_rows indented indented_columns oblique half_hexes numbering",
    "square": "diagonals",
}
_WRAPS = {"east-west": ("columns",), "north-south": ("rows",), "both": ("columns", "rows")}
_FEWEST_IN_A_RING = 3  # With fewer, a cell would touch another on two sides.


class Printed(NamedTuple):
    """What a cell is called on its board."""

    label: str
    column: int
    row: int


class _Keys(NamedTuple):
    lanes: str
    along: str
    stagger: str
    along_staggered: str


_KEYS: dict[Tops, _Keys] = {
    "flat": _Keys("columns", "rows", "low", "low_rows"),
    "pointed": _Keys("rows", "columns", "indented", "indented_columns"),
}


@dataclass(frozen=True)
class Sheet:
    """`along` numbers the hexes of a plain lane, and `along_staggered` those of a staggered one."""

    written: Mapping
    shape: str
    diagonals: bool
    tops: Tops
    lanes: Run
    along: Run
    along_staggered: Run
    staggered_parity: int | None
    numbering: Numbering
    oblique: str
    is_doubled: bool  # `along` then numbers the half hexes, for both kinds of lane.
    half_hexes: bool
    wraps: tuple[str, ...]  # `columns`, `rows` or both.

    def span(self, key: str) -> Span:
        return self.written.values.get(key, self.written).span

    @property
    def tiling(self) -> Tiling:
        return Squares(self.diagonals) if self.shape == "square" else Hexes(self.tops)

    @property
    def points_to_a_cell(self) -> Point:
        return (1, 1) if self.shape == "square" else (1, 2) if self.tops == "flat" else (2, 1)

    @property
    def size(self) -> int:
        """How many cells there are, found without listing them."""
        staggered = (self.lanes.count + self._is_staggered(0)) // 2
        plain = self.lanes.count - staggered
        return plain * self.length(staggered=False) + staggered * self.length(staggered=True)

    def length(self, *, staggered: bool) -> int:
        """How many cells a lane has."""
        if self.is_doubled:
            return (self.along.count + 1 - staggered) // 2
        return (self.along_staggered if staggered else self.along).count

    def count(self, key: str) -> int:
        """How many `columns` or `rows` of cells there are."""
        return self.lanes.count if key == _KEYS[self.tops].lanes else self.length(staggered=False)

    @property
    def period(self) -> Point:
        """How far on the board repeats itself, each way that it wraps."""
        across, down = (self.count(key) * (key in self.wraps) for key in ("columns", "rows"))
        return across * self.points_to_a_cell[0], down * self.points_to_a_cell[1]

    def cells(self, prefix: str = "") -> Iterator[tuple[Point, Printed]]:
        step = self.along.step if self.along.count > 1 else self.along_staggered.step
        flat, pitch = self.tops == "flat", max(self.points_to_a_cell)
        for lane in range(self.lanes.count):
            lane_number = self.lanes.first + lane * self.lanes.step
            staggered = self._is_staggered(lane)
            run = self.along_staggered if staggered else self.along
            slant = step * self._slant(lane)
            if min(run.first, run.last) + slant < 0:
                raise error(
                    "bad-value",
                    f"the oblique {_KEYS[self.tops].along} would be numbered below 0",
                    self.span("oblique"),
                    f"start `{_KEYS[self.tops].along}` higher, or use the other diagonal",
                )
            numbers = range(run.first, run.last + step, step)
            for number in numbers[staggered::2] if self.is_doubled else numbers:
                down = step * (number - self.along.first)
                down = down if self.is_doubled else pitch * down + staggered
                at = (lane_number, number + slant) if flat else (number + slant, lane_number)
                point = (lane, down) if flat else (down, lane)
                yield point, Printed(prefix + self.numbering.label(*at), *at)

    def _is_staggered(self, lane: int) -> bool:
        return (self.lanes.first + lane) % 2 == self.staggered_parity

    def _slant(self, lane: int) -> int:
        """How many hexes further on a lane's count is than it would be with zigzag numbering."""
        if not self.oblique:
            return 0
        drift = -lane if self.oblique == "nw-se" else lane
        return (self._is_staggered(lane) - self._is_staggered(0) + drift) // 2


def read_sheet(grid: Mapping) -> Sheet:
    report = Report()
    tops: Tops = "pointed" if grid.text("tops") == "pointed" else "flat"
    keys = _KEYS[tops]
    shape = grid.text("shape", "hex")
    _check_shape_keys(grid, shape, report)
    report.raise_errors()
    _check_stagger_keys(grid, tops, report)
    runs: dict[str, Run] = {}
    for key in keys.lanes, keys.along, keys.along_staggered:
        if written := grid.scalar(key):
            with report.collecting():
                runs[key] = read_run(written, grid.text("letters", "doubled"))
    if "columns" in runs and "rows" in runs:
        with report.collecting():
            numbering = read_numbering(grid.scalar("labels"), runs["columns"], runs["rows"])
    report.raise_errors()
    sheet = Sheet(
        written=grid,
        shape=shape,
        diagonals=BOOLEANS[grid.text("diagonals", "false")],
        tops=tops,
        lanes=runs[keys.lanes],
        along=runs[keys.along],
        along_staggered=runs.get(keys.along_staggered, runs[keys.along]),
        staggered_parity=int(grid.text(keys.stagger) == "odd") if shape == "hex" else None,
        numbering=numbering,
        oblique=grid.text("oblique"),
        half_hexes=BOOLEANS[grid.text("half_hexes", "false")],
        is_doubled=grid.text("numbering") == "doubled",
        wraps=_WRAPS.get(grid.text("wraps"), ()),
    )
    for key, message, suggestion in (
        *_contradictions(sheet),
        *_doubling_faults(sheet),
        *_wrapping_faults(sheet),
    ):
        report.error("bad-value", message, sheet.span(key), suggestion)
    report.raise_errors()
    return sheet


def _check_shape_keys(grid: Mapping, shape: str, report: Report) -> None:
    other = "square" if shape == "hex" else "hex"
    for key in _ONLY_FOR[other].split():
        if key in grid:
            message = f"`{key}` is for a {other} grid, and this is a {shape} grid"
            suggestion = f"remove it, or write `shape: {other}`"
            report.error("unknown-key", message, grid.keys[key].span, suggestion)


def _check_stagger_keys(grid: Mapping, tops: Tops, report: Report) -> None:
    other: Tops = "flat" if tops == "pointed" else "pointed"
    ours, theirs = _KEYS[tops], _KEYS[other]
    for wrong, right in (
        (theirs.stagger, ours.stagger),
        (theirs.along_staggered, ours.along_staggered),
    ):
        if wrong in grid:
            message = f"`{wrong}` is for {other} tops, and these are {tops}"
            suggestion = f"use `{right}`, or write `tops: {other}`"
            report.error("unknown-key", message, grid.keys[wrong].span, suggestion)


def _contradictions(sheet: Sheet) -> Iterator[tuple[str, str, str]]:
    """The key to blame, the fault and its remedy."""
    keys, plain, staggered = _KEYS[sheet.tops], sheet.along, sheet.along_staggered
    opposed = plain.step != staggered.step and min(plain.count, staggered.count) > 1
    if opposed or plain.letters != staggered.letters:
        yield (
            keys.along_staggered,
            f"`{keys.along_staggered}` is not counted as `{keys.along}` is",
            "write both in numbers or both in letters, running the same way",
        )
    elif abs(plain.first - staggered.first) > plain.count + staggered.count:
        yield (
            keys.along_staggered,
            f"`{keys.along_staggered}` lies nowhere near `{keys.along}`",
            "give two ranges that overlap, such as `1..10` and `0..10`",
        )
    if "letters" in sheet.written and not (sheet.lanes.letters or plain.letters):
        yield (
            "letters",
            "neither the columns nor the rows are lettered",
            "write them as a range such as `A..Z`, or remove `letters`",
        )
    if sheet.oblique and plain.letters:
        yield (
            "oblique",
            f"with {sheet.tops} tops the {keys.along} are oblique, and must be numbers",
            f"check `tops`, or write `{keys.along}` in numbers",
        )
    if sheet.half_hexes and min(sheet.lanes.count, plain.count) < 2:
        yield (
            "half_hexes",
            "this board is too narrow to be cut through its outer hexes",
            "give it at least 2 columns and 2 rows",
        )


def _doubling_faults(sheet: Sheet) -> Iterator[tuple[str, str, str]]:
    if not sheet.is_doubled:
        return
    keys = _KEYS[sheet.tops]
    whole_range = f"give `{keys.along}` the first and the last number on the board, as in `1..10`"
    if keys.along_staggered in sheet.written:
        message = f"with doubled numbering, `{keys.along}` numbers all the {keys.lanes}"
        yield keys.along_staggered, message, f"remove it, and {whole_range}"
    if sheet.oblique:
        yield "oblique", "numbering cannot be both doubled and oblique", "remove one of the two"
    if sheet.along.count < 2:
        yield keys.along, f"this leaves half of the {keys.lanes} without a hex", whole_range


def _wrapping_faults(sheet: Sheet) -> Iterator[tuple[str, str, str]]:
    keys = _KEYS[sheet.tops]
    if sheet.wraps and sheet.half_hexes:
        suggestion = "remove `half_hexes`, and list the hexes of the seam only once"
        yield "wraps", "a grid that wraps has whole hexes", suggestion
    for key in sheet.wraps:
        count = sheet.count(key)
        if count < _FEWEST_IN_A_RING:
            message = f"this grid has too few {key} to wrap"
            yield "wraps", message, f"give it at least {_FEWEST_IN_A_RING}"
        elif key == keys.lanes and sheet.shape == "hex" and count % 2:
            message = f"with {count} {key}, the hexes of the first and the last do not mesh"
            yield "wraps", message, f"give it an even number of {key}"
        elif key == keys.along and count != sheet.length(staggered=True):
            message = f"the {keys.lanes} differ in length, so their ends cannot be joined"
            yield "wraps", message, f"give all the {keys.lanes} the same number of hexes"
