"""Lining up a table's columns, by the width that each cell takes on a screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Protocol

from rich.cells import cell_len

from hexlex.core.folding import folded
from hexlex.core.limits import Limits
from hexlex.core.source import Span
from hexlex.formatter.comments import comment_in
from hexlex.formatter.lines import WIDTH


class WrittenCell(Protocol):
    @property
    def span(self) -> Span: ...

    @property
    def text(self) -> str: ...


class WrittenRow(Protocol):
    @property
    def span(self) -> Span: ...

    @property
    def cells(self) -> Sequence[WrittenCell]: ...

    @property
    def note(self) -> str: ...


# The checker's own reader of rows, so that the two cannot split a cell differently.
RowReader = Callable[[list[Span]], Sequence[WrittenRow]]


def aligned_rows(lines: list[Span], read_rows: RowReader, limits: Limits) -> dict[Span, list[str]]:
    """What each line becomes. A header that has no ruling under it gets one."""
    rows = {row.span: row for row in read_rows(lines)}
    cells = {line: [cell.span.text for cell in row.cells] for line, row in rows.items()}
    if len(lines) * max(map(len, cells.values()), default=0) > 2 * limits.table_cells:
        raise limits.exceeded("table_cells", "this table is too large", lines[0])
    # A cell wider than the page sticks out, rather than stretch every row.
    widths = [
        max([1, *(width for width in map(cell_len, column) if width <= WIDTH)])
        for column in zip_longest(*cells.values(), fillvalue="")
    ]
    ruling = "|" + "".join("-" * (width + 2) + "|" for width in widths)
    aligned = {}
    for line in lines:
        if line in rows:
            padded = (
                f" {cell}{' ' * (width - cell_len(cell))} |"
                for cell, width in zip(cells[line], widths, strict=False)
            )
            end = rows[line].cells[-1].span.end if cells[line] else line.start
            text, comment = "|" + "".join(padded), comment_in(line.source.text[end : line.end])
        else:
            comment = comment_in(line.text)
            text = ruling if "-" in folded(line.text.removesuffix(comment)) or not comment else "|"
        aligned[line] = [f"{text} {comment}".rstrip()]
    if len(lines) > 1 and lines[0] in rows and not aligned[lines[1]][0].startswith(ruling):
        aligned[lines[0]].append(ruling)
    return aligned
