"""One printed board: a `grid` mapping read into hexes and their labels.

A *lane* is a straight line of hexes that is staggered against the next: a column when tops are
flat, a row when they are pointed. A `Point` is `(x, y)`, eastwards and southwards, counted in lanes
one way and in half hexes the other, so that a board is a rectangle that can be turned and slid.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from hexlex.board.hexes import Tops
from hexlex.board.numbering import Numbering, Run, read_numbering, read_run
from hexlex.core.diagnostics import Report, error
from hexlex.core.source import Span
from hexlex.files.documents import BOOLEANS
from hexlex.files.yaml_nodes import Mapping

Point: TypeAlias = tuple[int, int]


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
    tops: Tops
    lanes: Run
    along: Run
    along_staggered: Run
    staggered_parity: int
    numbering: Numbering
    oblique: str
    half_hexes: bool

    def span(self, key: str) -> Span:
        return self.written.values.get(key, self.written).span

    @property
    def size(self) -> int:
        """How many hexes there are, found without listing them."""
        staggered = (self.lanes.count + self._is_staggered(0)) // 2
        plain = self.lanes.count - staggered
        return plain * self.along.count + staggered * self.along_staggered.count

    def hexes(self) -> Iterator[tuple[Point, str]]:
        step = self.along.step if self.along.count > 1 else self.along_staggered.step
        flat, label = self.tops == "flat", self.numbering.label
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
            for number in range(run.first, run.last + step, step):
                half_steps = 2 * step * (number - self.along.first) + staggered
                if flat:
                    yield (lane, half_steps), label(lane_number, number + slant)
                else:
                    yield (half_steps, lane), label(number + slant, lane_number)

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
        tops=tops,
        lanes=runs[keys.lanes],
        along=runs[keys.along],
        along_staggered=runs.get(keys.along_staggered, runs[keys.along]),
        staggered_parity=1 if grid.text(keys.stagger) == "odd" else 0,
        numbering=numbering,
        oblique=grid.text("oblique"),
        half_hexes=BOOLEANS[grid.text("half_hexes", "false")],
    )
    for key, message, suggestion in _contradictions(sheet):
        report.error("bad-value", message, sheet.span(key), suggestion)
    report.raise_errors()
    return sheet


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
