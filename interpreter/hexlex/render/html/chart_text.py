"""A table's headings, keys and cells in the words of a printed chart, in its author's layout."""

from __future__ import annotations

from dataclasses import dataclass

from hexlex.checker import types
from hexlex.checker.model import Routine, UncertainValue
from hexlex.checker.tables import Entry, Key, Table
from hexlex.core.values import Value, as_text
from hexlex.files.numbers import ratio_of_time
from hexlex.files.rows import Row
from hexlex.files.yaml_nodes import Scalar


@dataclass
class ChartCell:
    """In a list of records, `field` says which part of the row's entry it is."""

    entry: Entry
    field: str | None
    text: str
    doubt: UncertainValue | None


@dataclass
class ChartLine:
    keys: list[str]
    cells: list[ChartCell]
    note: str


class ChartText:
    """`across` names a grid's last key, whose values head the columns. A list has none."""

    def __init__(self, routine: Routine, table: Table) -> None:
        header, *body = table.rows
        names = [name for name, _ in routine.parameters]
        across = table.axes.get("columns")
        count = len(names) - (across is not None)
        # The last key before the values is the one left over, since a corner names two.
        self._down = [names.index(each.name_among(names)) for each in header.cells[: count - 1]]
        self._down += set(range(len(names))) - {*self._down, across}
        headings = header.cells[count:]
        result = types.present(routine.result or types.BROKEN)
        fields = result.fields if isinstance(result, types.RecordType) else {}
        named = [each.name_among(fields) for each in headings]
        self._fields = named if across is None and named[0] in fields else []
        self.note = header.note
        self.keys = [names[each] for each in self._down]
        self.across = None if across is None else names[across]
        self.columns = [each.text for each in headings]
        if across is not None:
            self.columns = [_key_text(e.keys[across]) for e in table.entries[: len(headings)]]
        width = 1 if across is None else len(headings)
        self.lines = [
            self._line(row, table.entries[at * width : (at + 1) * width])
            for at, row in enumerate(body)
        ]

    def _line(self, row: Row, entries: list[Entry]) -> ChartLine:
        first, written = entries[0], row.cells[len(self._down) :]
        if self._fields:
            values = dict(zip(first.value.field_names, first.value, strict=True))
            pairs = zip(self._fields, written, strict=True)
            cells = [_cell(first, name, each, values[name]) for name, each in pairs]
        else:
            cells = [_cell(e, None, w, e.value) for e, w in zip(entries, written, strict=True)]
        keys = [_key_text(first.keys[each]) for each in self._down]
        return ChartLine(keys, cells, "" if row.note == self.note else row.note)


def _cell(entry: Entry, field: str | None, written: Scalar, value: Value) -> ChartCell:
    doubt = value if isinstance(value, UncertainValue) else None
    text, held = written.text[: -1 if doubt else None], doubt.value if doubt else value
    if isinstance(held, str):
        text = held  # Without the quotes that it may have needed.
    elif isinstance(held, bool) and text.lower() in ("true", "false"):
        text = printed_value(text.lower())
    else:
        text = printed_value(ratio_of_time(text) if written.delimiter else text)
    return ChartCell(entry, field, f"{text}?" if doubt else text, doubt)


def printed_value(text: str) -> str:
    if text[:1] == "-" and text[1:2].isdigit():
        return "\u2212" + text[1:]
    if not text.isidentifier():
        return text
    return {"true": "yes", "false": "no"}.get(text, text.replace("_", " "))


def _key_text(key: Key) -> str:
    if key.wildcard:
        return "any" if key.wildcard == "*" else "other"
    if any(isinstance(each, str) for each in key.values):
        return ", ".join(map(as_text, key.values))
    if len(key.values) + len(key.ranges) == 1:
        return _range_text(key.text)
    return ", ".join(_range_text(each.strip()) for each in key.text.strip("{}").split(","))


def _range_text(text: str) -> str:
    low, dots, high = (printed_value(each.strip()) for each in text.partition(".."))
    if not dots or not (low or high):
        return printed_value(text)
    if not low or not high:
        return f"\u2265\u202f{low}" if low else f"\u2264\u202f{high}"
    return f"{low}\u2013{high}" if (low + high).isdigit() else f"{low} to {high}"
