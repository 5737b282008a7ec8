"""A rule's table as an HTML table, in which each cell can be linked to and lit."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from string import ascii_lowercase

from hexlex.checker.model import Definition, Routine, UncertainValue
from hexlex.checker.tables import Entry
from hexlex.render.html.chart_text import ChartCell, ChartLine, ChartText
from hexlex.render.html.links import anchor
from hexlex.render.html.markup import Content, Html, group, separated, tag, wrap
from hexlex.render.html.prose import ProseWriter
from hexlex.render.html.widths import bands, column_widths, size_of


class Chart:
    def __init__(self, routine: Routine, definition: Definition, prose: ProseWriter) -> None:
        assert definition.table
        self.section = definition.section
        self.entries = definition.table.entries
        self.title = prose.readable(routine.name)
        self.id = anchor("t", f"{routine.name} {self.section.citation}")
        self.text = ChartText(routine, definition.table)
        self._prose = prose
        self._numbers = {entry: number for number, entry in enumerate(self.entries, 1)}
        self._fields = [cell.field for cell in self.text.lines[0].cells if cell.field]

    def cell_id(self, entry: Entry, field: str | None = None) -> str:
        """A list's entry is a whole row, in which each of a record's fields has a cell."""
        column = f".{self._fields.index(field) + 1}" if field and field in self._fields else ""
        return f"{self.id}:{self._numbers[entry]}{column}"

    def doubts(self) -> Iterator[tuple[UncertainValue, str, str, str]]:
        """Each assumed or unknown cell, with its row's keys, its column's, and its id."""
        for line in self.text.lines:
            for column, cell in zip(self.text.columns, line.cells, strict=True):
                if cell.doubt:
                    target = self.cell_id(cell.entry, cell.field)
                    yield cell.doubt, " / ".join(line.keys), column, target

    def reason(self, doubt: UncertainValue) -> str:
        """The header's comment says where guesses come from, not why a cell has none."""
        return doubt.why if doubt.known or doubt.why != self.text.note else ""

    def html(self, lit: Collection[str] = ()) -> Html:
        """One that is wider than a page is continued below."""
        text, marks = self.text, self._footnotes()
        widths = column_widths(
            [self._prose.readable(each) for each in text.keys + text.columns],
            ([*line.keys, *(cell.text for cell in line.cells)] for line in text.lines),
        )
        tables = (self._table(band, marks, lit) for band in bands(widths, len(text.keys)))
        return tag(f"figure.chart.{size_of(widths)}", tables, self._key(marks), id=self.id)

    def _table(self, band: slice, marks: dict[str, str], lit: Collection[str]) -> Html:
        lines = self.text.lines
        lit_columns = {
            at
            for line in lines
            for at, cell in enumerate(line.cells[band])
            if self._own_id(cell) in lit
        }
        status = self.section.status if self.section.status != "stated" else None
        rows = (self._row(line, band, marks.get(line.note), lit) for line in lines)
        head = self._head(self.text.columns[band], lit_columns)
        return table(self.title, status, head, rows, is_continued=band.start > 0)

    def _own_id(self, cell: ChartCell) -> str | None:
        """A list's one value goes by its row's."""
        return self.cell_id(cell.entry, cell.field) if self.text.across or cell.field else None

    def _head(self, names: list[str], lit: set[int]) -> Html:
        text, readable = self.text, self._prose.readable
        span = 2 if text.across else None
        keys = (tag("th.key", readable(name), scope="col", rowspan=span) for name in text.keys)
        columns = (
            tag("th.lit-key" if at in lit else "th", name, scope="col")
            for at, name in enumerate(names if text.across else map(readable, names))
        )
        if not text.across:
            return tag("tr", keys, columns)
        axis = tag("th.axis", readable(text.across), scope="colgroup", colspan=len(names))
        return group(tag("tr", keys, axis), tag("tr", columns))

    def _row(self, line: ChartLine, band: slice, mark: str | None, lit: Collection[str]) -> Html:
        own = None if self.text.across else self.cell_id(line.cells[0].entry)
        has_lit = any(self._own_id(cell) in lit for cell in line.cells[band])
        keys: list[Content] = [*line.keys[:-1], [line.keys[-1], wrap("sup", mark)]]
        return tag(
            "tr.lit" if own in lit else "tr",
            (tag("th.key.lit-key" if has_lit else "th.key", key, scope="row") for key in keys),
            (self._data(cell, lit) for cell in line.cells[band]),
            id=None if band.start else own,
        )

    def _data(self, cell: ChartCell, lit: Collection[str]) -> Html:
        own, status, title = self._own_id(cell), "", None
        if cell.doubt:
            status = "assumed" if cell.doubt.known else "unknown"
            title = f"{status.capitalize()}. {self.reason(cell.doubt)}".rstrip()
        return tag(f"td.{status}{'.lit' * (own in lit)}", cell.text, id=own, title=title)

    def _footnotes(self) -> dict[str, str]:
        """The mark of each row's comment."""
        notes = dict.fromkeys(line.note for line in self.text.lines if line.note)
        if len(notes) <= len(ascii_lowercase):
            return dict(zip(notes, ascii_lowercase, strict=False))
        return {note: f"({number})" for number, note in enumerate(notes, 1)}

    def _key(self, marks: dict[str, str]) -> Html:
        known, line = {doubt.known for doubt, *_ in self.doubts()}, self._prose.line
        signs = [
            group(tag("span.assumed", "value?"), " assumed") if True in known else None,
            group(tag("span.unknown", "?"), " unknown") if False in known else None,
        ]
        return wrap(
            "figcaption",
            wrap("p", separated(signs, "\u2003")),
            wrap("p", line(self.text.note)),
            (tag("p", tag("sup", mark), " ", line(note)) for note, mark in marks.items()),
        )


def table(
    title: str, status: str | None, head: Content, rows: Content, *, is_continued: bool
) -> Html:
    remark = separated([status, "continued" if is_continued else None])
    caption = tag("caption", title, " ", wrap("i", remark))
    return tag("div.scroll", tag("table.table", caption, tag("thead", head), tag("tbody", rows)))
