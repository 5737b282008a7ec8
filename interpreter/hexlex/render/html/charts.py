"""A rule's table as an HTML table, in which each cell can be linked to and lit."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from string import ascii_lowercase

from rich.cells import cell_len

from hexlex.checker.model import Definition, Doubt, Routine
from hexlex.checker.tables import Entry
from hexlex.render.html.chart_text import Cell, ChartText, Line
from hexlex.render.html.links import anchor
from hexlex.render.html.markup import Content, Html, group, separated, tag, wrap
from hexlex.render.html.prose import Prose

# About how many characters fit one of a printed page's two columns: in small type, and as usual.
_SIZES = ((84, "wide"), (54, "tight"))


class Chart:
    def __init__(self, routine: Routine, definition: Definition, prose: Prose) -> None:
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

    def doubts(self) -> Iterator[tuple[Doubt, str, str, str]]:
        """Each assumed or unknown cell, with its row's keys, its column's, and its id."""
        for line in self.text.lines:
            for column, cell in zip(self.text.columns, line.cells, strict=True):
                if cell.doubt:
                    target = self.cell_id(cell.entry, cell.field)
                    yield cell.doubt, " / ".join(line.keys), column, target

    def html(self, lit: Collection[str] = ()) -> Html:
        lines, marks = self.text.lines, self._footnotes()
        lit_columns = {
            at for line in lines for at, cell in enumerate(line.cells) if self._own_id(cell) in lit
        }
        status = self.section.status if self.section.status != "stated" else None
        table = tag(
            "table.table",
            tag("caption", self.title, " ", wrap("i", status)),
            tag("thead", self._head(lit_columns)),
            tag("tbody", (self._row(line, marks.get(line.note), lit) for line in lines)),
        )
        width = self._width()
        size = next((name for most, name in _SIZES if width > most), "")
        return tag(f"figure.chart.{size}", tag("div.scroll", table), self._key(marks), id=self.id)

    def _own_id(self, cell: Cell) -> str | None:
        """A list's one value goes by its row's."""
        return self.cell_id(cell.entry, cell.field) if self.text.across or cell.field else None

    def _width(self) -> int:
        """In characters, with the headings broken between their words."""
        headings = (self._prose.readable(each) for each in self.text.keys + self.text.columns)
        rows = ([*line.keys, *(cell.text for cell in line.cells)] for line in self.text.lines)
        return sum(
            2 + max(map(cell_len, [*heading.split(), *texts]))
            for heading, *texts in zip(headings, *rows, strict=True)
        )

    def _head(self, lit: set[int]) -> Html:
        text, readable = self.text, self._prose.readable
        span = 2 if text.across else None
        keys = (tag("th.key", readable(name), scope="col", rowspan=span) for name in text.keys)
        columns = (
            tag("th.lit-key" if at in lit else "th", name, scope="col")
            for at, name in enumerate(text.columns if text.across else map(readable, text.columns))
        )
        if not text.across:
            return tag("tr", keys, columns)
        axis = tag("th.axis", readable(text.across), scope="colgroup", colspan=len(text.columns))
        return group(tag("tr", keys, axis), tag("tr", columns))

    def _row(self, line: Line, mark: str | None, lit: Collection[str]) -> Html:
        own = None if self.text.across else self.cell_id(line.cells[0].entry)
        has_lit = any(self._own_id(cell) in lit for cell in line.cells)
        keys: list[Content] = [*line.keys[:-1], [line.keys[-1], wrap("sup", mark)]]
        return tag(
            "tr.lit" if own in lit else "tr",
            (tag("th.key.lit-key" if has_lit else "th.key", key, scope="row") for key in keys),
            (self._data(cell, lit) for cell in line.cells),
            id=own,
        )

    def _data(self, cell: Cell, lit: Collection[str]) -> Html:
        own, status, title = self._own_id(cell), "", None
        if cell.doubt:
            status = "assumed" if cell.doubt.known else "unknown"
            title = f"{status.capitalize()}. {cell.doubt.why}".rstrip()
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
