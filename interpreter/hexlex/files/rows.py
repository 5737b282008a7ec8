"""A table's rows as cells of text, from `|` lines or from a CSV file."""

from __future__ import annotations

import csv
import re
from dataclasses import dataclass

from hexlex.core.diagnostics import error
from hexlex.core.effort import spend
from hexlex.core.source import Source, Span, composed
from hexlex.files.yaml_nodes import Scalar

_CELL = re.compile(r'((?:(?<!\\)"(?:\\.|[^"\\])*+"|[^|])*+)(\|?)')
_RULING = re.compile(r":?-+:?")
_STEPS_A_CELL = 4
_WIDEST_GAP = 1_000


@dataclass
class Row:
    """`note` is the comment that ends the row: all that follows a cell's opening `#`."""

    cells: list[Scalar]
    span: Span
    note: str = ""


def pipe_rows(lines: list[Span]) -> list[Row]:
    rows = []
    for line in lines:
        row, text, at = Row([], line), line.text.rstrip(), 1
        while at < len(text):
            cell = _CELL.match(text, at)
            assert cell
            if cell[1].lstrip().startswith("#"):
                row.note = text[at:].strip()[1:].strip()
                break
            row.cells.append(_cell(line, cell[1], at))
            at = cell.end()
        is_ruling = all(_RULING.fullmatch(cell.text) for cell in row.cells)
        if not is_ruling or (line not in lines[:2] and any(cell.text == "-" for cell in row.cells)):
            rows.append(row)
    return rows


def csv_rows(source: Source) -> list[Row]:
    spend(source.text.count("\n") + source.text.count(","))
    # A comment line is blanked first, so that a quote mark in it cannot open a cell.
    lines = ["" if line.lstrip().startswith("#") else line for line in source.text.split("\n")]
    reader = csv.reader((line + "\n" for line in lines), skipinitialspace=True, strict=True)
    rows, first = [], 1
    try:
        for texts in reader:
            span = source.line_span(first).to(source.line_span(reader.line_num))
            first = reader.line_num + 1
            if (row := _csv_row(texts, span)).cells:
                rows.append(row)
    except csv.Error as failure:
        message = f"this row is not CSV: {failure}"
        raise error("csv", message, source.line_span(first), "close each quote") from None
    return rows


def _csv_row(texts: list[str], span: Span) -> Row:
    spend(_STEPS_A_CELL * (1 + len(texts)), span)
    row, written, at = Row([], span), span.text, 0
    for index, text in enumerate(texts):
        if text.lstrip().startswith("#"):
            row.note = ", ".join(filter(None, texts[index:])).strip()[1:].strip()
            break
        # A cell with a doubled quote mark is not found as it reads, and is not sought to the end.
        found = written.find(text, at, at + len(text) + _WIDEST_GAP)
        if found < 0:
            row.cells.append(Scalar(composed(text.strip()), span))
        else:
            row.cells.append(_cell(span, text, found))
            at = found + len(text) + 1
    while row.cells and not row.cells[-1].text:
        row.cells.pop()
    return row


def _cell(line: Span, text: str, at: int) -> Scalar:
    start = at + len(text) - len(text.lstrip())
    span = line.part(start, start + len(text.strip()))
    return Scalar(composed(text.strip()), span)
