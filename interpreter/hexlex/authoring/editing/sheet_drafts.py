"""Changing cells of a CSV file, and leaving the rest as it was saved."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from hexlex.authoring.editing.yaml_drafts import Splice, spliced
from hexlex.board.mapfile import END_HEADINGS
from hexlex.core.folding import loosely
from hexlex.core.source import Source
from hexlex.files.sheets import csv_grid, csv_rows
from hexlex.files.yaml_nodes import Scalar

_QUOTED_BEFORE, _QUOTED_AFTER = re.compile(r'=?["“] *\Z'), re.compile(r' *["”]')
_REMARK = re.compile(r"[#\uff03](\s|$)")


def fits_a_cell(text: str) -> bool:
    """A spreadsheet would run some texts as formulas, and others are no value there."""
    return bool(re.fullmatch(r"(\w|-[0-9.]+$|\{).*", text))


class SheetDraft:
    """A row is known by the offset at which it starts, and a column by its place in the file."""

    def __init__(self, source: Source, headings: Sequence[str]) -> None:
        self.source = source
        self._rows = {row.span.start: row for row in csv_grid(source)}
        # As it is read: the manifest may skip columns, rename them and add some.
        read, *_ = csv_rows(
            source, lambda row: any(loosely(it.text) in headings for it in row.cells)
        )
        self._header = self._rows[read.span.start]
        columns = {cell.span: at for at, cell in enumerate(self._header.cells)}
        self._names = {columns[it.span]: it for it in read.cells if it.span in columns}
        by_name = {loosely(it.text): at for at, it in self._names.items()}
        heading = next(each for each in headings if each in by_name)
        names = [heading, *filter(by_name.__contains__, [END_HEADINGS.get(heading, "")])]
        self._subjects = [by_name[each] for each in names]
        self.says_only_its_cells = len(self._names) == len(read.cells)
        self._delimiter = self._header.cells[0].delimiter
        self._between = self._delimiter + " " * (f"{self._delimiter} " in self._header.span.text)
        self._splices: list[Splice] = []
        self._added: list[str] = []

    @property
    def text(self) -> str:
        text = spliced(self.source.text, self._splices)
        if self._added and not text.endswith("\n"):
            text += "\n"
        return text + "".join(self._added)

    def column(self, field: str, fields: Collection[str]) -> int | None:
        return next((at for at, it in self._names.items() if it.name_among(fields) == field), None)

    def subject(self, labels: str) -> dict[int, str]:
        """The cells that name these places or edges. An edge may have a column for each end."""
        cells = labels.split("/") if self._subjects[1:] else [labels]
        return dict(zip(self._subjects, cells, strict=True))

    def rename(self, row: int, labels: str) -> None:
        self.fill(row, self._subjects[0], labels)

    def texts(self, row: int) -> dict[int, str]:
        return {at: cell.text for at, cell in enumerate(self._cells(row))}

    def fill(self, row: int, column: int, text: str) -> None:
        cells = self._cells(row)
        if column < len(cells):
            self._splices.append((*self._extent(cells[column]), self._cell(text)))
        elif text:
            _, end = self._extent(cells[-1])
            gap = self._between * (column - len(cells) + 1)
            self._splices.append((end, end, gap + self._cell(text)))

    def add_row(self, texts: dict[int, str]) -> None:
        width = max(len(self._header.cells), max(texts) + 1)
        cells = (self._cell(texts.get(at, "")) for at in range(width))
        self._added.append(self._between.join(cells).rstrip(" ") + "\n")

    def drop_row(self, row: int) -> None:
        """Its comment stays."""
        span, remark = self._rows[row].span, self._rows[row].cells[len(self._cells(row)) :]
        self._splices.append(
            (span.start, self._extent(remark[0])[0] if remark else span.end + 1, "")
        )

    def _cells(self, row: int) -> list[Scalar]:
        return [*takewhile(lambda cell: not _REMARK.match(cell.text), self._rows[row].cells)]

    def _extent(self, cell: Scalar) -> tuple[int, int]:
        """With its quotes."""
        text, (start, end) = self.source.text, (cell.span.start, cell.span.end)
        before = _QUOTED_BEFORE.search(text, text.rfind("\n", 0, start) + 1, start)
        after = _QUOTED_AFTER.match(text, end)
        return (before.start(), after.end()) if before and after else (start, end)

    def _cell(self, text: str) -> str:
        is_plain = not re.search(f'[,;"\n{re.escape(self._delimiter)}]', text)
        return text if is_plain else '"' + text.replace('"', '""') + '"'
