"""Laying boards side by side, to make one field of labelled cells."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

from hexlex.board.sheet import Printed, Sheet, read_sheet
from hexlex.board.tiling import Cell, Point, plus
from hexlex.core.diagnostics import Report, error
from hexlex.core.effort import spend
from hexlex.core.source import Span
from hexlex.core.values import parse_number, show
from hexlex.core.wording import quoted, suggest
from hexlex.files.yaml_nodes import Mapping

_X, _Y = 0, 1
# The axis that a join crosses, and whether the new board lies further along it.
_SIDES = {
    "north_of": (_Y, False),
    "south_of": (_Y, True),
    "west_of": (_X, False),
    "east_of": (_X, True),
}


@dataclass(frozen=True)
class _Laid:
    """A board on the table. `low` and `high` are the corners of the box round its centres."""

    entry: Mapping
    sheet: Sheet
    low: Point
    high: Point

    @property
    def prefix(self) -> str:
        return self.entry.text("prefix")

    def may_share_with(self, other: _Laid) -> bool:
        apart = any(
            self.high[axis] <= other.low[axis] or other.high[axis] <= self.low[axis]
            for axis in (_X, _Y)
        )
        return apart and self.sheet.half_hexes and other.sheet.half_hexes


@dataclass
class JoinedBoards:
    """Each cell in map order, with its names: the first board's comes first."""

    names: dict[Cell, list[Printed]]
    boards: dict[str, dict[str, Printed]]  # For each prefix, its cells by their labels.

    @property
    def prefixes(self) -> list[str]:
        return list(self.boards)

    def block(self, first: str, last: str) -> list[str] | None:
        """The labels from one corner to the other, by their printed numbers, on one board."""
        for board in self.boards.values():
            if first in board and last in board:
                spend(len(board) // 10)
                left, right = sorted(board[each].column for each in (first, last))
                top, bottom = sorted(board[each].row for each in (first, last))
                return [
                    each.label
                    for each in board.values()
                    if left <= each.column <= right and top <= each.row <= bottom
                ]
        return None


def lay_out(boards: list[tuple[Mapping, Sheet]]) -> JoinedBoards:
    table = _Table(boards[0][1])
    report = Report()
    for entry, sheet in boards:
        with report.collecting():
            table.add(entry, sheet)
    report.raise_errors()
    return table.layout()


def read_boards(document: Mapping) -> list[tuple[Mapping, Sheet]]:
    """Reads `grid` and `boards`. A lone grid is one board with no prefix."""
    entries = document.mappings("boards") or [Mapping(document.keys["grid"].span)]
    report = Report()
    sheets = []
    for entry in entries:
        with report.collecting():
            holder = entry if "grid" in entry else document
            if "grid" not in holder:
                suggestion = "add `grid:` to it, or at the top of the file for every board"
                raise error("missing-key", "this board has no `grid`", entry.span, suggestion)
            sheets.append(sheet := read_sheet(holder.mapping("grid")))
            if sheet.wraps and entries[1:]:
                suggestion = "describe the whole map as one `grid`, or remove `wraps`"
                raise error(
                    "bad-join", "joined boards cannot wrap", sheet.span("wraps"), suggestion
                )
    if "grid" in document and all("grid" in entry for entry in entries):
        message = "no board uses this `grid`, as each has its own"
        report.error("bad-value", message, document.keys["grid"].span, "remove it")
    report.raise_errors()
    return list(zip(entries, sheets, strict=True))


@dataclass
class _Table:
    """`boards` holds `None` for one that could not be laid, so that its fault is told once."""

    first: Sheet
    boards: dict[str, _Laid | None] = field(default_factory=dict)
    cells: dict[Point, list[tuple[Printed, _Laid]]] = field(default_factory=dict)
    owners: dict[str, _Laid] = field(default_factory=dict)

    def add(self, entry: Mapping, sheet: Sheet) -> None:
        prefix = entry.text("prefix")
        if prefix in self.boards:
            message = f"two boards have the prefix `{prefix}`"
            raise error("duplicate-label", message, _span(entry, "prefix"), "change one of them")
        self.boards[prefix] = None
        side = self._side(entry)
        neighbour = self.boards[entry.text(side)] if side else None
        if side and neighbour is None:
            return
        cells = list(sheet.cells(prefix))
        xs, ys = zip(*(point for point, _ in cells), strict=True)
        low, high = (min(xs), min(ys)), (max(xs), max(ys))
        if int(entry.text("turned", "0")):
            cells = [((low[0] + high[0] - x, low[1] + high[1] - y), name) for (x, y), name in cells]
        board = _Laid(entry, sheet, low, high)
        if side and neighbour:
            slide = self._slide(board, side, neighbour)
            board = _Laid(entry, sheet, plus(low, slide), plus(high, slide))
            cells = [(plus(point, slide), label) for point, label in cells]
            self._check_mesh(board, side, cells[0][0])
        for point, name in cells:
            self._put(board, point, name)
        self.boards[prefix] = board

    def layout(self) -> JoinedBoards:
        tiling, width = self.first.tiling, self.first.points_to_a_cell[_X]
        by_column = sorted(self.cells, key=lambda point: (point[_X] // width, point[_Y]))
        names = {tiling.cell(point): [name for name, _ in self.cells[point]] for point in by_column}
        boards: dict[str, dict[str, Printed]] = {prefix: {} for prefix in self.boards}
        for name, board in (each for point in by_column for each in self.cells[point]):
            boards[board.prefix][name.label] = name
        return JoinedBoards(names, boards)

    def _side(self, entry: Mapping) -> str | None:
        """The key that places the newest board against an earlier one; none for the first."""
        sides = [key for key in entry.keys if key in _SIDES]
        if len(self.boards) == 1:
            if placing := [key for key in entry.keys if key in _SIDES or key == "offset"]:
                message = f"the first board cannot have `{placing[0]}`"
                suggestion = "place each later board against one that is listed before it"
                raise error("bad-join", message, entry.keys[placing[0]].span, suggestion)
            return None
        prefix = entry.text("prefix")
        if len(sides) != 1:
            message = f"board `{prefix}` must be placed against exactly one other"
            span = entry.keys[sides[1]].span if sides else _span(entry, "prefix")
            raise error("bad-join", message, span, f"give it one of {quoted(_SIDES, 'or')}")
        other = entry.text(sides[0])
        if other == prefix or other not in self.boards:
            earlier = (each for each in self.boards if each != prefix)
            message = f"no board before this one has the prefix `{other}`"
            raise error("bad-join", message, _span(entry, sides[0]), suggest(other, earlier))
        return sides[0]

    def _slide(self, board: _Laid, side: str, neighbour: _Laid) -> Point:
        """How far a board must move to lie against its neighbour."""
        both = f"boards `{neighbour.prefix}` and `{board.prefix}`"
        for key in "shape", "diagonals", "tops", "half_hexes":
            if getattr(board.sheet, key) != getattr(neighbour.sheet, key):
                message = f"{both} do not mesh: they differ in `{key}`"
                suggestion = f"give their grids the same `{key}`"
                raise error("bad-join", message, _span(board.entry, side), suggestion)
        across, beyond = _SIDES[side]
        along = 1 - across
        gap = 0 if board.sheet.half_hexes else 1
        if beyond:
            outwards = neighbour.high[across] + gap - board.low[across]
        else:
            outwards = neighbour.low[across] - gap - board.high[across]
        sideways = neighbour.low[along] + self._offset(board.entry, along) - board.low[along]
        start, end = board.low[along] + sideways, board.high[along] + sideways
        if start > neighbour.high[along] or end < neighbour.low[along]:
            span = _span(board.entry, "offset")
            raise error("bad-join", f"{both} do not touch", span, "use a smaller `offset`")
        return (outwards, sideways) if across == _X else (sideways, outwards)

    def _offset(self, entry: Mapping, axis: int) -> int:
        scale = self.first.points_to_a_cell[axis]
        offset = parse_number(entry.text("offset", "0"))
        if offset is None or (offset * scale).denominator != 1:
            unit = "whole or half hexes" if scale == 2 else ("whole columns", "whole rows")[axis]
            message = f"along this side, `offset` is a number of {unit}"
            suggestion = f"write a number such as `2` or `{'-0.5' if scale == 2 else '-4'}`"
            raise error("bad-value", message, _span(entry, "offset"), suggestion)
        return int(offset * scale)

    def _check_mesh(self, board: _Laid, side: str, one_of_its_cells: Point) -> None:
        # Every centre of one field of hexes has the same parity of x + y.
        if (
            self.first.shape == "square"
            or sum(plus(one_of_its_cells, next(iter(self.cells)))) % 2 == 0
        ):
            return
        along = 1 - _SIDES[side][0]
        now, scale = self._offset(board.entry, along), self.first.points_to_a_cell[along]
        near = quoted((f"offset: {show(Fraction(now + nudge, scale))}" for nudge in (-1, 1)), "or")
        raise error(
            "bad-join",
            f"the hexes of boards `{board.entry.text(side)}` and `{board.prefix}` do not mesh",
            _span(board.entry, "offset" if "offset" in board.entry else side),
            f"they would with {near}"
            + ("" if board.sheet.half_hexes else "; if they share hexes, add `half_hexes: true`"),
        )

    def _put(self, board: _Laid, point: Point, name: Printed) -> None:
        here, label = self.cells.setdefault(point, []), name.label
        spend(2 * len(here))
        for other_name, other in here:
            if not board.may_share_with(other):
                raise error(
                    "bad-join",
                    f"boards `{other.prefix}` and `{board.prefix}` overlap: "
                    f"`{label}` would lie on `{other_name.label}`",
                    _span(board.entry, "prefix"),
                    "place it on another side, or change its `offset`",
                )
        if owner := self.owners.get(label):
            if owner is board:
                span = board.sheet.span("labels")
                suggestion = "give `labels` more digits or a separator, as in `CCCRRR` or `C.R`"
            else:
                span = _span(board.entry, "prefix")
                suggestion = f"use a prefix that cannot be confused with `{owner.prefix}`"
            message = f"two {self.first.tiling.plural} have the label `{label}`"
            raise error("duplicate-label", message, span, suggestion)
        self.owners[label] = board
        here.append((name, board))


def _span(entry: Mapping, key: str) -> Span:
    return entry.values.get(key, entry).span
