"""Laying boards side by side, to make one field of labelled hexes."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

from hexlex.board.hexes import Hex, Tops
from hexlex.board.sheet import Point, Sheet, read_sheet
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
    """A board on the table. `low` and `high` are the corners of the box round its hex centres."""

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
    """Each hex in map order, with its labels: the first board's comes first."""

    tops: Tops
    labels: dict[Hex, list[str]]
    prefixes: list[str]


def lay_out(boards: list[tuple[Mapping, Sheet]]) -> JoinedBoards:
    table = _Table(boards[0][1].tops)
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
            sheets.append(read_sheet(holder.mapping("grid")))
    if "grid" in document and all("grid" in entry for entry in entries):
        message = "no board uses this `grid`, as each has its own"
        report.error("bad-value", message, document.keys["grid"].span, "remove it")
    report.raise_errors()
    return list(zip(entries, sheets, strict=True))


@dataclass
class _Table:
    """`boards` holds `None` for one that could not be laid, so that its fault is told once."""

    tops: Tops
    boards: dict[str, _Laid | None] = field(default_factory=dict)
    hexes: dict[Point, list[tuple[str, _Laid]]] = field(default_factory=dict)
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
        hexes = list(sheet.hexes())
        xs, ys = zip(*(point for point, _ in hexes), strict=True)
        low, high = (min(xs), min(ys)), (max(xs), max(ys))
        if int(entry.text("turned", "0")):
            hexes = [((low[0] + high[0] - x, low[1] + high[1] - y), name) for (x, y), name in hexes]
        board = _Laid(entry, sheet, low, high)
        if side and neighbour:
            slide = self._slide(board, side, neighbour)
            board = _Laid(entry, sheet, _moved(low, slide), _moved(high, slide))
            hexes = [(_moved(point, slide), label) for point, label in hexes]
            self._check_mesh(board, side, hexes[0][0])
        for point, label in hexes:
            self._put(board, point, prefix + label)
        self.boards[prefix] = board

    def layout(self) -> JoinedBoards:
        if self.tops == "flat":
            order = [((x, (y - x) // 2), (x, y)) for x, y in sorted(self.hexes)]
        else:
            by_column = sorted(self.hexes, key=lambda point: (point[_X] // 2, point[_Y]))
            order = [(((x - y) // 2, y), (x, y)) for x, y in by_column]
        labels = {hex_: [label for label, _ in self.hexes[point]] for hex_, point in order}
        return JoinedBoards(self.tops, labels, list(self.boards))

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
        for key in "tops", "half_hexes":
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

    def _points_to_a_hex(self, axis: int) -> int:
        return 2 if axis == (_Y if self.tops == "flat" else _X) else 1

    def _offset(self, entry: Mapping, axis: int) -> int:
        scale = self._points_to_a_hex(axis)
        offset = parse_number(entry.text("offset", "0"))
        if offset is None or (offset * scale).denominator != 1:
            unit = "whole or half hexes" if scale == 2 else ("whole columns", "whole rows")[axis]
            message = f"along this side, `offset` is a number of {unit}"
            suggestion = f"write a number such as `2` or `{'-0.5' if scale == 2 else '-4'}`"
            raise error("bad-value", message, _span(entry, "offset"), suggestion)
        return int(offset * scale)

    def _check_mesh(self, board: _Laid, side: str, one_of_its_hexes: Point) -> None:
        # Every centre of one field has the same parity of x + y.
        if (sum(one_of_its_hexes) - sum(next(iter(self.hexes)))) % 2 == 0:
            return
        along = 1 - _SIDES[side][0]
        now, scale = self._offset(board.entry, along), self._points_to_a_hex(along)
        near = quoted((f"offset: {show(Fraction(now + nudge, scale))}" for nudge in (-1, 1)), "or")
        raise error(
            "bad-join",
            f"the hexes of boards `{board.entry.text(side)}` and `{board.prefix}` do not mesh",
            _span(board.entry, "offset" if "offset" in board.entry else side),
            f"they would with {near}"
            + ("" if board.sheet.half_hexes else "; if they share hexes, add `half_hexes: true`"),
        )

    def _put(self, board: _Laid, point: Point, label: str) -> None:
        here = self.hexes.setdefault(point, [])
        spend(2 * len(here))
        for other_label, other in here:
            if not board.may_share_with(other):
                raise error(
                    "bad-join",
                    f"boards `{other.prefix}` and `{board.prefix}` overlap: "
                    f"`{label}` would lie on `{other_label}`",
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
            raise error("duplicate-label", f"two hexes have the label `{label}`", span, suggestion)
        self.owners[label] = board
        here.append((label, board))


def _moved(point: Point, slide: Point) -> Point:
    return point[_X] + slide[_X], point[_Y] + slide[_Y]


def _span(entry: Mapping, key: str) -> Span:
    return entry.values.get(key, entry).span
