"""CSV in the dialects that spreadsheets save and people type.

The `csv` module tries each delimiter. The cells are then found by a pattern, because messages point
at them, and because people write what that module splits wrongly: `“2, 3”`, `="0201"`, a tab before
a quote, and a lone quote mark in a comment.
"""

from __future__ import annotations

import csv
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import takewhile

from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.effort import spend
from hexlex.core.folding import INVISIBLE, SPACES
from hexlex.core.source import Source, Span, composed
from hexlex.files.columns import Columns
from hexlex.files.encodings import ReadingDoubt
from hexlex.files.rows import COMMENT_MARKS, Row, trimmed_cell
from hexlex.files.yaml_nodes import Scalar

# Where two fit equally well the earlier wins: a file of semicolons may well hold decimal commas.
_DELIMITERS = "\t;,\uff0c|"
_STATED_DELIMITER = re.compile(r'"?sep=(.)"?[ \t,;]*$', re.IGNORECASE | re.MULTILINE)
_FAILED_FORMULA = re.compile(r"#(REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!)|#{3,}$")
_TORN = re.compile(f'[{_DELIMITERS}]"')  # Another delimiter opens a quoted cell here.
_STEPS_A_CELL = 10
_SAMPLE_SIZE = 8_000
_MOST_TITLE_ROWS = 20


@dataclass(eq=False)
class SheetText(Source):
    """A ruleset's sheet as CSV. `doubts` are the warnings about its folder's files."""

    columns: Columns = field(default_factory=Columns)
    doubts: dict[object, Diagnostic] = field(default_factory=dict)


def doubt_cell(span: Span, code: str, message: str, suggestion: str) -> None:
    """Warns once, wherever the sheet is being read, that a cell may mean something else."""
    sheet, key = span.source, (span.source.name, span.start)
    if isinstance(sheet, SheetText) and key not in sheet.doubts:
        sheet.doubts[key] = Diagnostic(code, message, span, suggestion, "warning")
        warnings.warn(ReadingDoubt(sheet.doubts[key]), stacklevel=2)


def csv_grid(source: Source) -> list[Row]:
    """Every row and cell as it stands, the empty ones too. `#` means nothing here."""
    return list(_rows(source, _delimiters(source, comments=False)[0], comments=False))


def csv_rows(source: Source, is_header: Callable[[Row], bool] = lambda _: True) -> list[Row]:
    """A header and the rows under it, without any title, comments, or empty rows and columns.

    If no row looks like the header, the first of several cells is taken, for the caller to refuse.
    """
    columns = source.columns if isinstance(source, SheetText) else Columns()

    def fits(row: Row) -> bool:
        return columns.are_in(row) and any(map(is_header, columns.applied([row])))

    rows = _from_the_header(source, fits)
    if not rows:
        return rows
    columns.require_in(rows[0])
    for row in rows[1:]:
        if row.doubtful_note and len(row.cells) + 1 < len(rows[0].cells):
            message = "this cell starts a comment, so the filled cells after it are not read"
            suggestion = "if it is a value, remove the space after `#`; if not, join the cells"
            doubt_cell(row.doubtful_note, "hidden-cells", message, suggestion)
    return columns.applied(rows)


def _from_the_header(source: Source, is_header: Callable[[Row], bool]) -> list[Row]:
    delimiters, failure = _delimiters(source, comments=True), None
    attempts = []
    for delimiter in delimiters:
        try:
            rows = _filled(_rows(source, delimiter, comments=True))
        except HexlexError as raised:
            failure = raised if delimiter == delimiters[0] else failure
            continue
        attempts.append(rows)
        for at, row in enumerate(rows[:_MOST_TITLE_ROWS]):
            if _width(row) > 1 and is_header(_without_gaps([row])[0]):
                _require_titles(rows[:at], row)
                return _without_gaps([row, *_body(source, delimiter, row, rows[at + 1 :])])
    if failure:
        raise failure
    rows = attempts[0]
    first = next((at for at, row in enumerate(rows) if _width(row) > 1), 0)
    return _without_gaps(rows[first:])


def _body(source: Source, delimiter: str, header: Row, rows: list[Row]) -> list[Row]:
    """Under a heading, `#2` and `#ff0000` are values. As comments they would hide other cells."""
    cut_short = (row.span.text for row in rows if len(row.cells) < len(header.cells))
    if not any(mark in text for text in cut_short for mark in COMMENT_MARKS):
        return rows
    headed = frozenset(at for at, cell in enumerate(header.cells) if cell.text)
    again = _filled(_rows(source, delimiter, comments=True, headed=headed))
    return [row for row in again if row.span.start > header.span.start]


def _width(row: Row) -> int:
    return sum(bool(cell.text) for cell in row.cells)


def _require_titles(above: list[Row], header: Row) -> None:
    """Sorting a sheet can move its header down, and the rows above it must not be lost."""
    for row in above:
        if _width(row) >= _width(header):
            message = "this row stands above the header, but is too wide for a title"
            suggestion = (
                f"move it below line {header.span.line}; if it is a title, start it with `#`"
            )
            raise error("csv", message, row.span, suggestion)


def _filled(rows: Iterator[Row]) -> list[Row]:
    kept = []
    for row in rows:
        while row.cells and not row.cells[-1].text:
            row.cells.pop()
        if row.cells:
            kept.append(row)
    return kept


def _without_gaps(rows: list[Row]) -> list[Row]:
    """Leaves out the columns that are empty from top to bottom."""
    used = {at for row in rows for at, cell in enumerate(row.cells) if cell.text}
    return [
        replace(row, cells=[cell for at, cell in enumerate(row.cells) if at in used])
        for row in rows
    ]


def _delimiters(source: Source, comments: bool) -> list[str]:
    """Those that the file could have, the one that gives most rows the same width first."""
    if stated := _STATED_DELIMITER.match(source.text):
        return [stated[1]]
    sample = source.text[:_SAMPLE_SIZE]
    # Tabs beside commas only line the columns up.
    bare = re.sub(r"\t*+[,;]\t*+|\t++$|(\t+)", r"\1", sample, flags=re.MULTILINE)
    present = [each for each in _DELIMITERS if each in (bare if each == "\t" else sample)]

    lines = re.sub(r'(?<! ) *+["“”] *+', '"', sample).split("\n")
    lines = [line for line in lines if not (comments and line.lstrip().startswith(COMMENT_MARKS))]
    return sorted(present, key=lambda each: _evenness(lines, each, comments), reverse=True) or [","]


def _evenness(lines: list[str], delimiter: str, comments: bool) -> int:
    """How many rows have the commonest width."""
    reader, widths = csv.reader(lines, delimiter=delimiter, strict=True), Counter[int]()
    while reader.line_num < len(lines):
        with suppress(csv.Error):  # The wrong delimiter cuts through quotes.
            cells = next(reader)
            if comments:
                cells = [*takewhile(lambda it: not it.lstrip().startswith(COMMENT_MARKS), cells)]
            if cells[1:] and not any(map(_TORN.search, cells)):
                widths[len(cells)] += 1
    return max(widths.values(), default=0)


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    stop = re.escape(delimiter)
    pad = "[" + f" \t{SPACES}{INVISIBLE}".replace(delimiter, "") + "]*+"
    return re.compile(
        rf'(?:{pad}(?:=?"(?P<quoted>(?:[^"]++|"")*+)"|“(?P<curly>[^“”\n]*+)”){pad}'
        rf"|(?P<bare>[^{stop}\n]*+))(?:(?P<more>{stop})|\n|\Z)"
    )


def _rows(
    source: Source,
    delimiter: str,
    comments: bool,
    headed: frozenset[int] = frozenset(),
) -> Iterator[Row]:
    text, cell_at, whole = source.text, _cell_pattern(delimiter).match, source.whole()
    spend(_STEPS_A_CELL * (text.count(delimiter) + text.count("\n")), whole.part(0, 0))
    at = stated.end() + 1 if (stated := _STATED_DELIMITER.match(text)) else 0
    while at < len(text):
        start, end, more = at, len(text), True
        cells: list[Scalar] = []
        note: list[str] = []
        opening = doubtful = None
        while more:
            match = cell_at(text, at, end)
            assert match
            cell, at, more = _cell(whole, match, delimiter), match.end(), bool(match["more"])
            if not note:
                _require_readable(cell, is_bare=match["bare"] is not None, is_first=not cells)
            if note:
                note.append(cell.text)
                # People put a space after a comma in a sentence, and spreadsheets put none.
                if cell.text and not match[0][0].isspace() and any(it.text for it in cells):
                    doubtful = opening
            elif comments and _opens_comment(cell.text, cells, headed):
                # A quote mark in a comment must not open a cell that runs on over the next rows.
                note, end = [cell.text], text.find("\n", at) + 1 or end
                opening = cell.span
            else:
                cells.append(cell)
        span = Span(source, start, at - (text[at - 1] == "\n"))
        yield Row(cells, span, ", ".join(filter(None, note))[1:].strip(), doubtful)


def _opens_comment(text: str, before: list[Scalar], headed: frozenset[int]) -> bool:
    if not text.startswith(COMMENT_MARKS):
        return False
    return len(before) not in headed or text[1:2].isspace() or not any(c.text for c in before)


def _cell(whole: Span, match: re.Match[str], delimiter: str) -> Scalar:
    form = next(name for name in ("bare", "quoted", "curly") if match[name] is not None)
    cell = trimmed_cell(whole, match[form], match.start(form))
    if form == "quoted":
        cell.text = composed(cell.text.replace('""', '"'))
    cell.delimiter = delimiter
    return cell


def _require_readable(cell: Scalar, is_bare: bool, is_first: bool) -> None:
    if is_bare and cell.text.startswith('"'):
        message = "this row is not CSV: a cell that starts with a quote must end with it"
        raise error("csv", message, cell.span, 'close each quote, and write `""` for one inside')
    if _FAILED_FORMULA.match(cell.text) and not (is_first and cell.text.startswith("##")):
        message = f"the spreadsheet saved `{cell.text}` in place of this cell's value"
        raise error(
            "csv", message, cell.span, "mend its formula or widen its column, and save again"
        )
