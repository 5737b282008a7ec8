"""Reading a table's rows, as a grid or as a list, by the types that its declaration gives."""

from __future__ import annotations

import re
from dataclasses import replace

from hexlex.checker import types
from hexlex.checker.literals import as_printed, doubt_mark, listed_items, part_of, read_literal
from hexlex.checker.model import Routine, Section, UncertainValue
from hexlex.checker.scope import Environment
from hexlex.checker.tables import Entry, Key, Table
from hexlex.checker.types import Type, described
from hexlex.core.diagnostics import error
from hexlex.core.effort import spend, spend_on_value
from hexlex.core.folding import folded, folded_code, folded_in_place, loosely
from hexlex.core.values import Member, PieceName, PlaceName, Value, show
from hexlex.core.wording import counted, joined, quoted, suggest
from hexlex.files.folder import Folder
from hexlex.files.numbers import ratio_of_time
from hexlex.files.printed import printed_range
from hexlex.files.rows import Row, pipe_rows
from hexlex.files.sheets import csv_rows
from hexlex.files.yaml_nodes import Scalar
from hexlex.syntax import tree

_MOST_OVERLAPS_SHOWN = 5
_STEPS_A_CELL = 10
_DOTS, _WAVES = r"[.\uff0e]{2}|[\u2025\u2026]", r"|[\u301c\uff5e]"


def _row_advice(row: Row, header: Row) -> str:
    if len(row.cells) > len(header.cells) and row.cells[0].delimiter == ",":
        return 'put quotes round a cell that holds a comma, as in "1,5"; start a remark with `#`'
    advice = "fill every cell, with `?` where the value is not known"
    return advice + "; start a total or a footnote with `#`" * bool(row.cells[0].delimiter)


def _is_free(word: str, type_: Type, cell: Scalar) -> bool:
    """Whether a sheet's `Else` can be nothing but `else`."""
    is_member = isinstance(type_, types.Enum) and word in type_.members
    return bool(cell.delimiter) and not is_member and type_ is not types.TEXT


def _range_ends(item: Scalar, type_: Type) -> tuple[Scalar, Scalar] | None:
    """The ends of `2..4`, or of a range as charts print it. An open end is empty."""
    if item.quoted or type_ is types.TEXT:
        return None
    is_numeric, is_whole = types.is_numeric(type_), isinstance(type_, types.Int)
    if dots := re.search(_DOTS + _WAVES * is_numeric, item.text):
        return part_of(item, 0, dots.start()), part_of(item, dots.end(), len(item.text))
    text = item.text.removeprefix("'") if item.delimiter else item.text
    if not is_numeric or not (printed := printed_range(text, whole=is_whole)):
        return None
    low, high, strict = printed
    if strict and not is_whole:
        message = f"`{item.text}` leaves out its end, which only a range of whole numbers can"
        raise error("bad-table", message, item.span, "write `else`, or a range with its end")
    if strict:
        low, high = low and str(int(low) + 1), high and str(int(high) - 1)
    return replace(item, text=low), replace(item, text=high)


class TableReader:
    def __init__(
        self, environment: Environment, routine: Routine, declaration: tree.Table, section: Section
    ) -> None:
        self._environment = environment
        self._report = environment.report
        self._declaration = declaration
        self._name = routine.name
        self._parameters = [each.name.text for each in declaration.parameters]
        self._key_types = [each for _, each in routine.parameters]
        self._result = routine.result or types.BROKEN
        self._section = section
        self._entries: list[Entry] = []

    def read(self, folder: Folder) -> Table:
        """Raises if the rows cannot be made out at all; lesser faults are reported."""
        path, limits = self._declaration.path, folder.limits
        self._check_parameters()
        csv = folder.read_sheet(path.text, path.span) if path else None
        rows = csv_rows(csv, self._is_header) if csv else pipe_rows(self._declaration.rows)
        if len(rows) < 2:
            message = f"the table `{self._name}` has no rows under its header"
            raise error("bad-table", message, self._declaration.name.span, "add a row")
        if sum(len(row.cells) for row in rows) > limits.table_cells:
            raise limits.exceeded(
                "table_cells", "this table is too large", self._declaration.name.span
            )
        errors_before = len(self._report.diagnostics)
        header, *body = rows
        for row in body:
            row.note = row.note or header.note
        if csv:
            self._complete_corner(header)
        corner = next((i for i, cell in enumerate(header.cells) if "\\" in folded(cell.text)), None)
        if corner is None and csv:
            self._put_keys_first(header, body)
        axes = self._list(header, body) if corner is None else self._grid(header, body, corner)
        table = Table(self._entries, self._key_types, axes, csv, rows)
        if len(self._report.diagnostics) == errors_before and types.BROKEN not in self._key_types:
            spend(1, self._declaration.name.span)
            self._check_coverage(table)
        return table

    def find(self, name: Scalar, kind: types.Kind) -> Value:
        if kind.is_piece:
            return self._piece(name, kind)
        if kind is not self._environment.rulebook.place:
            message = f"a table cannot name {described(kind)}"
            raise error("bad-table", message, name.span, "use one of its fields instead")
        label = name.text.removeprefix("@")
        if name.delimiter:
            label = self._environment.atlas.label_in_a_sheet(label, name.span)
        self._environment.check_place(label, name.span)
        return PlaceName(label)

    def _piece(self, name: Scalar, kind: types.Kind) -> PieceName:
        pieces = self._environment.rulebook.pieces
        known = {each for each, piece in pieces.items() if types.fits(piece.kind, kind)}
        spend(len(pieces) // 10)
        if (found := name.name_among(known)) not in known:
            message = f"`{name.text}` is not {described(kind)} that the rules declare"
            advice = f"write `piece NAME: {kind}`; for a position's pieces, use one of their fields"
            raise error("bad-table", message, name.span, suggest(found, sorted(known), advice))
        return PieceName(found)

    def _is_header(self, row: Row) -> bool:
        names = {loosely(name) for cell in row.cells for name in folded(cell.text).split("\\")}
        return all(loosely(each) in names for each in self._parameters)

    def _complete_corner(self, header: Row) -> None:
        """A printed grid names only the key that runs down its first column, as `Die`."""
        first, *others = header.cells
        known = dict.fromkeys(self._parameters)
        across = [each for each in known if each != first.name_among(known)]
        names = (it.name_among(known) in known or "\\" in folded(it.text) for it in others)
        if (len(known), len(across)) == (2, 1) and len(others) > 1 and not any(names):
            header.cells[0] = replace(first, text=f"{first.text}\\{across[0]}")

    def _put_keys_first(self, header: Row, body: list[Row]) -> None:
        """A sheet's columns may come in any order."""
        known = dict.fromkeys(self._parameters)
        keys = [at for at, cell in enumerate(header.cells) if cell.name_among(known) in known]
        if len(keys) == len(known):
            order = dict.fromkeys([*keys, *range(len(header.cells))])
            for row in (it for it in (header, *body) if max(keys) < len(it.cells) <= len(order)):
                # What a short row lacks comes after its keys, and so stays at its end.
                row.cells = [row.cells[at] for at in order if at < len(row.cells)]

    def _check_parameters(self) -> None:
        if not self._parameters:
            message = "a table needs at least one key"
            raise error("bad-table", message, self._declaration.name.span, "use a rule instead")
        for parameter, type_ in zip(self._declaration.parameters, self._key_types, strict=True):
            if isinstance(types.present(type_), types.List | types.Deck | types.RecordType):
                message = f"{described(type_)} cannot be a table's key"
                suggestion = "use a number, a text, a bool, an enum, a place or a piece"
                raise error("bad-table", message, parameter.type.span, suggestion)

    def _positions(self, names: list[Scalar], header: Row) -> list[int]:
        """Which parameter each of the header's key names is."""
        usage = f"the header names each key once: {quoted(self._parameters)}"
        positions = {name: at for at, name in enumerate(self._parameters)}
        if len(positions) == 2:
            usage += "; a grid has both in its corner, as `{} \\ {}`".format(*positions)
        if self._declaration.path:
            usage += "; `sheets` in ruleset.yaml can rename a column"
        names = [replace(name, text=name.name_among(positions)) for name in names]
        for name in names:
            if name.text not in positions:
                subject = f"`{name.text}`" if name.text else "an empty cell"
                message = f"{subject} is not a key of the table `{self._name}`"
                suggestion = suggest(name.text, self._parameters, usage)
                raise error("bad-table", message, name.span, suggestion)
        if sorted(name.text for name in names) != sorted(self._parameters):
            raise error(
                "bad-table", "this header does not fit the table's keys", header.span, usage
            )
        return [positions[name.text] for name in names]

    def _full_rows(self, header: Row, body: list[Row], may_be_empty: list[bool]) -> list[Row]:
        """`may_be_empty` is for the last columns, as a sheet's row may stop short."""
        for row in body:
            lacking = len(header.cells) - len(row.cells)
            if (
                row.cells
                and row.cells[0].delimiter
                and 0 < lacking <= len(may_be_empty)
                and all(may_be_empty[-lacking:])
            ):
                row.cells += [replace(row.cells[-1], text="")] * lacking
            if len(row.cells) != len(header.cells):
                cells = counted(len(row.cells), "cell")
                message = f"this row has {cells}, and the header {len(header.cells)}"
                self._report.error("bad-table", message, row.span, _row_advice(row, header))
        return [row for row in body if len(row.cells) == len(header.cells)]

    def _grid(self, header: Row, body: list[Row], corner: int) -> dict[str, int]:
        cell = header.cells[corner]
        slash = folded_in_place(cell.text).index("\\")
        halves = [part_of(cell, 0, slash), part_of(cell, slash + 1, len(cell.text))]
        *down, across = self._positions([*header.cells[:corner], *halves], header)
        columns = [self._key(each, across) for each in header.cells[corner + 1 :]]
        if not columns:
            raise error("bad-table", "this grid has no columns", header.span, "add their keys")
        for row in self._full_rows(header, body, [self._result is types.BOOL] * len(columns)):
            keys, label = self._row_keys(row, down)
            for column, cell in zip(columns, row.cells[corner + 1 :], strict=True):
                spend(len(keys))
                ordered = [key for _, key in sorted({**keys, across: column}.items())]
                entry = Entry(ordered, None, cell.span, label, column.text, row.note)
                entry.value = self._cell(cell, self._result, entry.position, row)
                self._entries.append(entry)
        return {"columns": across} | ({"rows": down[0]} if len(down) == 1 else {})

    def _list(self, header: Row, body: list[Row]) -> dict[str, int]:
        count = len(self._parameters)
        down = self._positions(header.cells[:count], header)
        result = types.present(self._result)
        fields = result.fields if isinstance(result, types.RecordType) else {}
        names = [replace(name, text=name.name_among(fields)) for name in header.cells[count:]]
        record = self._record_columns(names, header)
        defaults = {
            name: each.default
            for name, each in fields.items()
            if record and each.default is not types.NO_DEFAULT
        }
        column_types = {
            it.text: record.fields[it.text].type if record else self._result for it in names
        }
        may_be_empty = [name in defaults or it is types.BOOL for name, it in column_types.items()]
        for row in self._full_rows(header, body, may_be_empty):
            keys, label = self._row_keys(row, down)
            cells = {name.text: cell for name, cell in zip(names, row.cells[count:], strict=True)}
            values = {
                name: defaults[name]
                if not cell.text and name in defaults
                else self._cell(cell, column_types[name], f"row {label}, column {name}", row)
                for name, cell in cells.items()
            }
            value = values[names[0].text]
            if record:
                value = record.make(
                    values.get(name, each.default) for name, each in record.fields.items()
                )
                spend_on_value(value)
                record.doubtful |= any(isinstance(each, UncertainValue) for each in value)
            ordered = [key for _, key in sorted(keys.items())]
            self._entries.append(Entry(ordered, value, row.span, label, None, row.note))
        return {"rows": down[0]} if count == 1 else {}

    def _record_columns(self, names: list[Scalar], header: Row) -> types.RecordType | None:
        """The record whose fields the columns after the keys are, unless they are one value."""
        record, texts = types.present(self._result), [name.text for name in names]
        fields = record.fields if isinstance(record, types.RecordType) else {}
        is_one_value = len(names) < 2 and not any(each in fields for each in texts)
        if not isinstance(record, types.RecordType) or is_one_value:
            if len(names) != 1:
                message = (
                    f"the keys are followed by {len(names)} columns, not by the one for the value"
                )
                suggestion = "for a grid, name both keys in the corner, as in `| die \\ odds |`"
                raise error("bad-table", message, header.span, suggestion)
            return None
        seen: set[str] = set()
        for name in names:
            if name.text not in record.fields:
                message = f"{described(record)} has no field `{name.text}`"
                advice = f"use {quoted(record.fields, 'or')}; start each remark with `#`"
                suggestion = suggest(name.text, record.fields, advice)
                raise error("unknown-field", message, name.span, suggestion)
            if name.text in seen:
                raise error("bad-table", f"`{name.text}` has two columns", name.span, "remove one")
            seen.add(name.text)
        for field in record.fields.values():
            if field.name not in seen and field.default is types.NO_DEFAULT:
                message = f"the table has no column for the field `{field.name}`"
                raise error("missing-field", message, header.span, "add one, or give it a default")
        return record

    def _row_keys(self, row: Row, positions: list[int]) -> tuple[dict[int, Key], str]:
        keys = {at: self._key(cell, at) for at, cell in zip(positions, row.cells, strict=False)}
        return keys, " / ".join(key.text for key in keys.values())

    def _key(self, cell: Scalar, parameter: int) -> Key:
        type_ = self._key_types[parameter]
        bare = types.present(type_)
        word = cell.text if bare is types.TEXT else folded(cell.text)
        if word in ("*", "else") or (word.lower() == "else" and _is_free(word, bare, cell)):
            return Key(wildcard=word.lower(), text=word.lower())
        values, ranges = [], []
        with self._report.collecting():
            for item in listed_items(cell, bare) or [cell]:
                if ends := _range_ends(item, bare):
                    ranges.append(self._range(item, ends, bare))
                else:
                    values.append(read_literal(as_printed(item, type_), type_, self))
        # A trace shows the key as its author meant it.
        text = cell.text if bare is types.TEXT else folded_code(cell.text)
        if cell.delimiter and len(values) == 1 and not ranges:
            if isinstance(values[0], Member | PieceName | PlaceName):
                text = values[0].name
            elif types.is_numeric(bare):
                text = ratio_of_time(text)
        return Key(tuple(values), tuple(ranges), text=text)

    def _range(self, item: Scalar, ends: tuple[Scalar, Scalar], type_: Type) -> tuple[Value, Value]:
        if not types.is_numeric(type_) and not isinstance(type_, types.Enum):
            raise error(
                "bad-table", f"{described(type_)} has no ranges", item.span, "list the keys"
            )
        low, high = (
            read_literal(as_printed(end, type_), type_, self) if end.text else None for end in ends
        )
        if low is not None and high is not None and high < low:
            suggestion = f"write `{ends[1].text}..{ends[0].text}`"
            raise error("bad-table", f"the range `{item.text}` is empty", item.span, suggestion)
        return low, high

    def _cell(self, cell: Scalar, type_: Type, position: str, row: Row) -> Value:
        spend(_STEPS_A_CELL + (len(position) + len(self._name)) // 10, cell.span)
        doubtful = doubt_mark(cell, type_)
        bare = part_of(cell, 0, len(cell.text) - doubtful)
        known = not doubtful or len(cell.text) > 1
        value = None
        if not cell.text and cell.delimiter and type_ is types.BOOL:
            return False  # A chart marks only what holds.
        with self._report.collecting():
            if not cell.text:
                suggestion = "write the value, or `?` if it is not known"
                raise error("bad-table", "this cell is empty", cell.span, suggestion)
            value = read_literal(as_printed(bare, type_), type_, self) if known else None
        if not doubtful:
            return value
        rulebook = self._environment.rulebook
        what = f"the table `{self._name}` at {position}"
        doubt = UncertainValue(what, cell.span, known, value, row.note, self._section)
        if known:
            rulebook.require_bit(cell.span)
            doubt.bit = rulebook.next_bit()
        (rulebook.doubts if known else rulebook.unknowns).append(doubt)
        return doubt

    def _arguments(self, values: dict[int, Value]) -> str:
        return joined(f"{self._parameters[at]} = {show(value)}" for at, value in values.items())

    def _check_coverage(self, table: Table) -> None:
        blamed: set[object] = set()
        for (first, second), witness in table.overlaps():
            same_row = first.row == second.row and first.span.line == second.span.line
            culprit = second.column if same_row else second.span.line
            if culprit not in blamed and len(blamed) < _MOST_OVERLAPS_SHOWN:
                blamed.add(culprit)
                arguments = self._arguments(dict(enumerate(witness)))
                self._report.error(
                    "table-overlap",
                    f"two entries of `{self._name}` match {arguments}",
                    second.span,
                    "narrow one of the keys; `else` matches whatever the others leave",
                    [(first.span, f"{first.position} matches too")],
                )
        if gap := table.gap():
            message = f"the table `{self._name}` has no entry for {self._arguments(gap)}"
            suggestion = "add one, with `?` if the source does not say"
            self._report.error("table-gap", message, self._declaration.name.span, suggestion)
