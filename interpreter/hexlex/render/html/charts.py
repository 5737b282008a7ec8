"""A rule's table as an HTML table, laid out as its author wrote it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from hexlex.checker.model import Definition, Doubt, Routine
from hexlex.checker.tables import Entry, Table
from hexlex.core.values import Record, Value
from hexlex.files.rows import Row, pipe_rows
from hexlex.files.sheets import csv_rows
from hexlex.render.html.links import anchor
from hexlex.render.html.markup import Content, Html, group, separated, tag, wrap
from hexlex.render.html.prose import Prose

# About how many characters fit one of a printed page's two columns: in small type, and as usual.
_SIZES = ((84, "wide"), (54, "tight"))
_FOOTNOTES = "abcdefghijklmnopqrstuvwxyz"


def _rows_of(table: Table) -> list[Row]:
    if table.rows:
        return table.rows
    if table.csv:
        return csv_rows(table.csv)
    source = table.entries[0].span.source
    first, last = table.entries[0].span.line, table.entries[-1].span.line
    while source.line_span(first - 1).text.lstrip().startswith("|"):
        first -= 1
    spans = (source.line_span(each) for each in range(first, last + 1))
    lines = (each for each in spans if each.text.strip()[:1] == "|")
    return pipe_rows([each.part(each.text.index("|"), len(each.text)) for each in lines])


@dataclass
class _Cell:
    id: str | None
    text: str
    value: Value


class Chart:
    def __init__(self, routine: Routine, definition: Definition, prose: Prose) -> None:
        assert definition.table
        self._prose = prose
        self.routine = routine
        self.section = definition.section
        self.table = definition.table
        self.title = self._prose.readable(routine.name)
        self.id = anchor("t", f"{routine.name} {self.section.citation}")
        self._header, *self._body = _rows_of(self.table)
        self._keys = len(routine.parameters)
        self._is_grid = self.table.entries[0].column is not None
        self._keys -= self._is_grid
        self.columns = [cell.text for cell in self._header.cells[self._keys :]]
        self._numbers = {entry: number for number, entry in enumerate(self.table.entries, 1)}

    def cell_id(self, entry: Entry, field: str | None = None) -> str:
        """A list's entry is a whole row, in which each of a record's fields has a cell."""
        is_column = field in self.columns and self._has_fields(entry)
        column = f".{self.columns.index(field) + 1}" if field and is_column else ""
        return f"{self.id}--{self._numbers[entry]}{column}"

    def _has_fields(self, entry: Entry) -> bool:
        value = entry.value
        is_record = not self._is_grid and isinstance(value, Record)
        return is_record and self.columns[0] in value.field_names

    def _cells(self, index: int) -> list[_Cell]:
        texts = [cell.text for cell in self._body[index].cells[self._keys :]]
        if self._is_grid:
            entries = self.table.entries[index * len(texts) : (index + 1) * len(texts)]
            pairs = zip(entries, texts, strict=True)
            return [_Cell(self.cell_id(entry), text, entry.value) for entry, text in pairs]
        entry = self.table.entries[index]
        if not self._has_fields(entry):
            return [_Cell(None, texts[0], entry.value)]
        values = dict(zip(entry.value.field_names, entry.value, strict=True))
        pairs_of_fields = zip(self.columns, texts, strict=True)
        return [_Cell(self.cell_id(entry, at), text, values[at]) for at, text in pairs_of_fields]

    def doubts(self) -> Iterator[tuple[Doubt, str, str, str]]:
        """Each assumed or unknown cell, with its row's keys, its column's, and an id to link to."""
        for index, row in enumerate(self._body):
            keys = " / ".join(printed_key(cell.text) for cell in row.cells[: self._keys])
            for column, cell in zip(self.columns, self._cells(index), strict=True):
                if isinstance(cell.value, Doubt):
                    target = cell.id or self.cell_id(self.table.entries[index])
                    yield cell.value, keys, printed_key(column), target

    def html(self, lit: Collection[str] = ()) -> Html:
        notes = self._footnotes()
        rows = [self._cells(index) for index in range(len(self._body))]
        lit_columns = {at for cells in rows for at, cell in enumerate(cells) if cell.id in lit}
        status = self.section.status if self.section.status != "stated" else None
        table = tag(
            "table.table",
            tag("caption", self.title, " ", wrap("i", status)),
            tag("thead", self._head(lit_columns)),
            tag("tbody", (self._row(at, cells, notes, lit) for at, cells in enumerate(rows))),
        )
        selector = (
            f"figure.chart.{next((name for most, name in _SIZES if self._width() > most), '')}"
        )
        return tag(selector, tag("div.scroll", table), self._legend(notes), id=self.id)

    def _width(self) -> int:
        columns = zip(*(row.cells for row in self._body), strict=True)
        widths = [max(len(cell.text) for cell in column) for column in columns]
        words = [
            max(map(len, self._prose.readable(c.text).split()), default=0)
            for c in self._header.cells
        ]
        return sum(max(pair) + 2 for pair in zip(widths, words, strict=True))

    def _head(self, lit: set[int]) -> Iterator[Html]:
        names = [cell.text for cell in self._header.cells[: self._keys]]
        selectors = [f"th{'.lit-key' * (at in lit)}" for at in range(len(self.columns))]
        if not self._is_grid:
            yield tag(
                "tr",
                (tag("th.key", self._prose.readable(name), scope="col") for name in names),
                (
                    tag(selector, self._prose.readable(name), scope="col")
                    for selector, name in zip(selectors, self.columns, strict=True)
                ),
            )
            return
        names[-1] = names[-1].partition("\\")[0].strip()
        across = self.routine.parameters[self.table.axes["columns"]][0]
        yield tag(
            "tr",
            (tag("th.key", self._prose.readable(name), scope="col", rowspan=2) for name in names),
            tag(
                "th.axis", self._prose.readable(across), scope="colgroup", colspan=len(self.columns)
            ),
        )
        keys = zip(selectors, self.columns, strict=True)
        yield tag("tr", (tag(selector, printed_key(key), scope="col") for selector, key in keys))

    def _row(
        self, index: int, cells: list[_Cell], notes: dict[str, str], lit: Collection[str]
    ) -> Html:
        row = self._body[index]
        own = None if self._is_grid else self.cell_id(self.table.entries[index])
        selector = "th.key.lit-key" if any(cell.id in lit for cell in cells) else "th.key"
        keys: list[Content] = [printed_key(cell.text) for cell in row.cells[: self._keys]]
        if mark := notes.get(row.note):
            keys[-1] = group(keys[-1], tag("sup", mark))
        return tag(
            "tr.lit" if own in lit else "tr",
            (tag(selector, key, scope="row") for key in keys),
            (_data(cell, lit) for cell in cells),
            id=own,
        )

    def _footnotes(self) -> dict[str, str]:
        """A letter for each row's own comment. The header's serves the whole table."""
        notes = dict.fromkeys(
            row.note for row in self._body if row.note not in ("", self._header.note)
        )
        return {
            note: _FOOTNOTES[at] if len(notes) <= len(_FOOTNOTES) else str(at + 1)
            for at, note in enumerate(notes)
        }

    def _legend(self, notes: dict[str, str]) -> Html:
        known = {doubt.known for doubt, *_ in self.doubts()}
        key = [
            group(tag("span.assumed", "value?"), " assumed") if True in known else None,
            group(tag("span.unknown", "?"), " unknown") if False in known else None,
        ]
        return wrap(
            "figcaption",
            wrap("p", separated(key, "\u2003")),
            wrap("p", self._prose.line(self._header.note)),
            (
                tag("p", tag("sup", mark), " ", self._prose.line(note))
                for note, mark in notes.items()
            ),
        )


def _data(cell: _Cell, lit: Collection[str]) -> Html:
    doubt = cell.value if isinstance(cell.value, Doubt) else None
    status = doubt and ("assumed" if doubt.known else "unknown")
    selector = f"td.{status or ''}{'.lit' * (cell.id in lit)}"
    return tag(
        selector,
        printed_value(cell.text),
        id=cell.id,
        title=": ".join(filter(None, [(status or "").capitalize(), doubt.why if doubt else ""]))
        or None,
    )


def printed_value(text: str) -> str:
    if text[:1] == "-" and text[1:2].isdigit():
        return "\u2212" + text[1:]
    word = text.removesuffix("?")
    if not word.isidentifier():
        return text
    return {"true": "yes", "false": "no"}.get(word, word.replace("_", " ")) + text[len(word) :]


def printed_key(text: str) -> str:
    """Ranges and wildcards as a printed chart has them."""
    if text in ("*", "else"):
        return "any" if text == "*" else "other"
    if '"' in text:
        return text
    return ", ".join(_range_text(each.strip()) for each in text.strip("{}").split(","))


def _range_text(text: str) -> str:
    low, dots, high = (printed_value(each.strip()) for each in text.partition(".."))
    if not dots or "." in (low[-1:], high[:1]) or not (low or high):
        return printed_value(text)
    if not low or not high:
        return f"\u2265\u202f{low}" if low else f"\u2264\u202f{high}"
    return f"{low}\u2013{high}" if (low + high).isdigit() else f"{low} to {high}"
