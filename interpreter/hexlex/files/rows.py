"""A table's rows as cells of text, from `|` lines. `sheets` makes the same from CSV."""

from __future__ import annotations

import re
from dataclasses import dataclass

from hexlex.core.folding import INVISIBLE, SPACES, folded
from hexlex.core.source import Span, composed
from hexlex.files.yaml_nodes import Scalar

COMMENT_MARKS = ("#", "\uff03")
_BARS = "|\uff5c\u2502\u2223"
_CELL = re.compile(rf'((?:(?<!\\)"(?:\\.|[^"\\])*+"|“[^“”]*+”|[^{_BARS}])*+)([{_BARS}]?)')
_RULING = re.compile(r":?-+:?")
_BLANKS = f" \t{SPACES}{INVISIBLE}"


@dataclass
class Row:
    """`note` is the comment that ends the row: all that follows a cell's opening `#`."""

    cells: list[Scalar]
    span: Span
    note: str = ""
    doubtful_note: Span | None = None  # Its first cell, if it may rather be a value.


def pipe_rows(lines: list[Span]) -> list[Row]:
    rows = []
    for line in lines:
        row, text, at = Row([], line), line.text.rstrip(), 1
        while at < len(text):
            cell = _CELL.match(text, at)
            assert cell
            if cell[1].lstrip().startswith(COMMENT_MARKS):
                row.note = text[at:].strip()[1:].strip()
                break
            row.cells.append(trimmed_cell(line, cell[1], at))
            at = cell.end()
        is_ruling = all(_RULING.fullmatch(folded(cell.text)) for cell in row.cells)
        has_lone_dash = any(len(cell.text) == 1 for cell in row.cells)
        if not is_ruling or (line not in lines[:2] and has_lone_dash):
            rows.append(row)
    return rows


def trimmed_cell(line: Span, text: str, at: int) -> Scalar:
    """The text that stands at an offset in a line, without the spaces round it."""
    start = at + len(text) - len(text.lstrip().lstrip(_BLANKS))
    bare = text.strip().strip(_BLANKS)
    return Scalar(composed(bare), line.part(start, start + len(bare)))
