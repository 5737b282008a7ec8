"""The sheets of an `.xlsx` or `.ods` workbook, each as the CSV that it would be saved as."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import product
from typing import Any

from hexlex.core.diagnostics import error
from hexlex.core.extras import require_extra
from hexlex.core.folding import loosely
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span
from hexlex.core.wording import quoted, suggest
from hexlex.files.archives import read_by_a_library, safe_package

WORKBOOKS = (".xlsx", ".xlsm", ".ods")
# The text opens with a line that states its delimiter, so that rows keep their numbers.
FIRST_LINE = 0
_REFERENCE = re.compile(r"(.*?\.(?:xls[xm]|ods))(?:#(.*))?", re.I | re.S)
_BLOCK = re.compile(
    r"(?:'?(.*?)'?!)?\$?([A-Z]{1,3})\$?([0-9]{1,7}):\$?([A-Z]{1,3})\$?([0-9]{1,7})", re.I | re.S
)
_UNCALCULATED = re.compile(
    rb'<c (?![^>]*t="str")[^>]{0,200}><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


@dataclass
class _Cells:
    """A sheet's filled cells by row and column from 0, and the ranges that are merged."""

    texts: dict[tuple[int, int], str] = field(default_factory=dict)
    merged: list[tuple[range, range]] = field(default_factory=list)


def workbook_and_sheet(reference: str) -> tuple[str, str] | None:
    """The two halves of `charts.xlsx#Combat`. None if it names no workbook."""
    found = _REFERENCE.fullmatch(reference)
    return (found[1], found[2] or "") if found else None


def without_block(reference: str) -> str:
    """`charts.xlsx#Combat!B2:F9` is a part of `charts.xlsx#Combat`."""
    file, sheet = workbook_and_sheet(reference) or ("", "")
    block = _BLOCK.fullmatch(sheet)
    return reference if not block else f"{file}#{block[1]}" if block[1] else file


def sheet_as_csv(
    data: bytes, name: str, sheet: str, limits: Limits, asked_at: Span, *, fill: bool = True
) -> str:
    """With `fill`, a merged cell stands in every place that it covers, unless it is a title.

    `sheet` may end in a block of cells, as in `Charts!B2:F9`. The rest of the sheet is then empty.
    """
    require_extra(
        "sheets",
        "odfdo" if name.lower().endswith(".ods") else "openpyxl",
        "reading a workbook",
        asked_at,
    )
    sheets = {title: cells for title, cells in _read(data, name, limits).items() if cells.texts}
    if block := _BLOCK.fullmatch(sheet):
        sheet = block[1] or ""
    alike = [title for title in sheets if not sheet or loosely(title) == loosely(sheet)]
    if sheet not in sheets and len(alike) != 1:
        message = f"`{name}` has no filled sheet" + f" `{sheet}`" * bool(sheet)
        advice = suggest(sheet, sheets) if sheets else "fill one in"
        if alike and not sheet:
            message = f"`{name}` has the sheets {quoted(alike)}"
            advice = f"name one, as in `{name}#{alike[0]}`"
        raise error("unknown-sheet", message, asked_at, advice)
    cells = sheets[sheet if sheet in sheets else alike[0]]
    if block and not (cells := _within(cells, block)).texts:
        message = f"the cells `{block[0]}` of `{name}` are all empty"
        raise error("unknown-sheet", message, asked_at, "give two corners, as in `B2:F9`")
    texts = _filled(cells) if fill else cells.texts
    height, width = (1 + max(at[axis] for at in texts) for axis in (0, 1))
    if height * width + sum(map(len, texts.values())) > limits.file_bytes:
        raise limits.exceeded("file_bytes", f"this sheet of `{name}` is too large", asked_at)
    rows = (
        [" ".join(texts.get((y, x), "").splitlines()) for x in range(width)] for y in range(height)
    )
    csv.writer(out := io.StringIO(), lineterminator="\n").writerows(rows)
    return "sep=,\n" + out.getvalue()


def _within(cells: _Cells, block: re.Match[str]) -> _Cells:
    def column(letters: str) -> int:
        return reduce(lambda total, it: 26 * total + ord(it) - ord("@"), letters.upper(), 0)

    def overlap(a: range, b: range) -> range:
        return range(max(a.start, b.start), min(a.stop, b.stop))

    ends = (int(block[3]), int(block[5])), (column(block[2]), column(block[4]))
    rows, columns = (range(min(each) - 1, max(each)) for each in ends)
    return _Cells(
        {at: text for at, text in cells.texts.items() if at[0] in rows and at[1] in columns},
        [
            (overlap(down, rows), overlap(across, columns))
            for down, across in cells.merged
            if down[0] in rows and across[0] in columns
        ],
    )


def _filled(cells: _Cells) -> dict[tuple[int, int], str]:
    texts = dict(cells.texts)
    widths = Counter(y for y, _ in texts)
    for rows, columns in cells.merged:
        text = cells.texts.get((rows[0], columns[0]))
        if text and widths[rows[0]] > 1:
            texts.update(dict.fromkeys(product(rows, columns), text))
    return texts


class _Room:
    """A few bytes can repeat or merge a billion cells, so they are counted before they are made."""

    def __init__(self, limits: Limits, span: Span) -> None:
        self._limits, self._span, self._left = limits, span, limits.yaml_nodes

    def take(self, cells: int) -> None:
        self._left -= max(cells, 0)
        if self._left < 0:
            raise self._limits.exceeded(
                "yaml_nodes", "this workbook has too many cells", self._span
            )


@lru_cache(2)  # A ruleset reads many sheets of one workbook.
def _read(data: bytes, name: str, limits: Limits) -> dict[str, _Cells]:
    top = Source(name, "").whole()
    with read_by_a_library("a workbook", top), warnings.catch_warnings(action="ignore"):
        return dict((_ods if name.lower().endswith(".ods") else _xlsx)(data, limits, top))


def _xlsx(data: bytes, limits: Limits, top: Span) -> Iterator[tuple[str, _Cells]]:
    from openpyxl import load_workbook
    from openpyxl.utils import range_boundaries

    room = _Room(limits, top)

    def count(tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        room.take(name in ("c", "row", "si", "xf", "sheet"))
        if name in ("mergeCell", "hyperlink", "comment"):
            west, north, east, south = range_boundaries(attributes.get("ref", "A1"))
            room.take((1 + (east or 2**14) - (west or 1)) * (1 + (south or 2**20) - (north or 1)))

    package = safe_package(data, limits, top, count)
    if _UNCALCULATED.search(package.getvalue()):
        message = "this workbook has formulas whose values were never saved"
        raise error("csv", message, top, "open it in a spreadsheet program, and save it again")
    for sheet in load_workbook(package, data_only=True, keep_links=False).worksheets:
        cells = _Cells()
        # The public iterators make every cell of the rectangle, however empty.
        for (row, column), cell in sheet._cells.items():
            if text := _printed(cell.value, cell.number_format):
                cells.texts[row - 1, column - 1] = text
        for west, north, east, south in (each.bounds for each in sheet.merged_cells.ranges):
            cells.merged.append((range(north - 1, south), range(west - 1, east)))
        yield sheet.title, cells


def _ods(data: bytes, limits: Limits, top: Span) -> Iterator[tuple[str, _Cells]]:
    from odfdo import Document

    room = _Room(limits, top)

    def number(element: Any, what: str) -> int:
        return max(int(element.get_attribute_string(f"table:number-{what}") or 1), 1)

    def count(tag: str, attributes: dict[str, str]) -> None:
        room.take(tag.endswith(("table-cell", "table-row")))
        if tag.endswith(":s"):  # A run of spaces.
            room.take(sum(int(it) for key, it in attributes.items() if key.endswith(":c")))

    for sheet in Document(safe_package(data, limits, top, count)).body.tables:
        cells, y = _Cells(), 0
        for row in sheet.get_elements("descendant::table:table-row"):
            x, height = 0, number(row, "rows-repeated")
            for cell in row.children:
                width = number(cell, "columns-repeated")
                if not cell.tag.endswith("covered-table-cell") and (text := _ods_text(cell)):
                    down, across = number(cell, "rows-spanned"), number(cell, "columns-spanned")
                    room.take(height * width * down * across - 1)
                    places = product(range(y, y + height), range(x, x + width))
                    cells.texts.update(dict.fromkeys(places, text))
                    if down * across > 1:
                        cells.merged.append((range(y, y + down), range(x, x + across)))
                x += width
            y += height
        yield sheet.name or "", cells


def _ods_text(cell: Any) -> str:
    """The file holds each cell as it was shown, which for a number may be rounded or localised."""
    shown = "\n".join(each.inner_text for each in cell.get_elements("text:p"))
    if cell.type in ("float", "percentage", "currency"):
        digits = re.fullmatch(r"[0-9]+(?:[.,][0-9]+)?", shown) and re.sub("[0-9]", "0", shown)
        value = float(cell.get_attribute_string("office:value"))
        is_grouped = bool(digits) and float(shown.replace(",", ".")) != value
        return _printed(value, "" if is_grouped else (digits or "").replace(",", "."))
    return _printed(cell.value, "") or shown


def _printed(value: object, number_format: str) -> str:
    """Zeros that a format adds are kept, as they matter in a hex's number. Nothing is rounded."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * bool(seconds)
    if isinstance(value, date | time):
        return value.isoformat()[:10]
    if not isinstance(value, int | float):
        return "" if value is None else str(value)
    text = f"{value:.15g}"
    if len(text) > 12 and abs((near := Fraction(value).limit_denominator(100)) - value) < 1e-12:
        return str(near)
    if (zeros := re.fullmatch(r"(0{1,9})(?:\.(0{1,9}))?", number_format)) and "e" not in text:
        whole, _, decimals = text.partition(".")
        decimals = decimals.ljust(len(zeros[2] or ""), "0")
        return whole.zfill(len(zeros[1])) + f".{decimals}" * bool(decimals)
    return text
