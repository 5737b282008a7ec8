"""A PDF's text, with its places and its type."""

from __future__ import annotations

import io
import logging
import re
from collections.abc import Iterator
from typing import Any

import pdfplumber

from hexlex.authoring.rulebook.formats.pages import FEWEST_ROWS, Page, Scrap, lines_of_pages
from hexlex.authoring.rulebook.outline import Book
from hexlex.core.diagnostics import Report, error
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.core.wording import joined
from hexlex.files.archives import read_by_a_library

_BOLD = re.compile("bold|black|heavy|demi", re.I)
_UNMAPPED = re.compile(r"\(cid:[0-9]+\)")
_MOST_RULINGS = 20_000  # More make a drawing, in which the search for tables takes minutes.
_LONGEST_CELL = 200

# Without a handler, the library's remarks on a file's fonts would go to the terminal.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())


def read_pdf(data: bytes, name: str, limits: Limits) -> Book:
    top, room = Source(name, "").whole(), limits.file_bytes
    pages: list[Page] = []
    with read_by_a_library("a PDF", top), pdfplumber.open(io.BytesIO(data)) as document:
        for page in document.pages:
            pages.append(Page(f"{name}, page {page.page_number}", list(_scraps(page))))
            page.close()
            if (room := room - sum(len(each.text) for each in pages[-1].scraps)) < 0:
                raise limits.exceeded("file_bytes", f"`{name}` holds too much text", top)
    unread = [str(number) for number, page in enumerate(pages, 1) if not _is_legible(page)]
    advice = "if it is a scan, run it through an OCR program first"
    if len(unread) == len(pages):
        raise error("no-text", f"`{name}` holds no text that can be read", top, advice)
    report = Report()
    if unread:
        message = f"these pages hold no text that can be read: {joined(unread)}"
        report.warning("no-text", message, top, advice)
    return Book(name, lines_of_pages(pages), report.diagnostics)


def _scraps(page: Any) -> Iterator[Scrap]:
    words = page.extract_words(
        use_text_flow=True, x_tolerance_ratio=0.15, extra_attrs=["size", "fontname"]
    )
    for table in page.find_tables() if len(page.edges) < _MOST_RULINGS else ():
        inside = [each for each in words if _lies_in(table.bbox, each)]
        if inside and (rows := _rows(table, inside[0]["size"])):
            words = [each for each in words if not _lies_in(table.bbox, each)]
            yield from rows
    for word in words:
        text = _UNMAPPED.sub("\ufffd", word["text"])
        bold = len(text) if _BOLD.search(str(word["fontname"])) else 0
        yield Scrap(text, word["x0"], word["x1"], word["top"], word["size"], bold)


def _lies_in(box: tuple[float, float, float, float], word: Any) -> bool:
    x, y = (word["x0"] + word["x1"]) / 2, (word["top"] + word["bottom"]) / 2
    return bool(box[0] <= x < box[2] and box[1] <= y < box[3])


def _rows(table: Any, size: float) -> list[Scrap]:
    """None, unless the rulings make a grid of short cells: they also frame pages and sidebars."""
    cells = table.extract(x_tolerance_ratio=0.15)
    if len(cells) < FEWEST_ROWS or len(cells[0]) < 2 or not all(map(any, cells)):
        return []
    if any(cell is None or len(cell) > _LONGEST_CELL for row in cells for cell in row):
        return []
    texts = ("\t".join(" ".join(cell.split()) for cell in row) for row in cells)
    left, _, right, _ = table.bbox
    return [
        Scrap(_UNMAPPED.sub("\ufffd", text), left, right, row.bbox[1], size, row=number)
        for number, (text, row) in enumerate(zip(texts, table.rows, strict=True), 1)
    ]


def _is_legible(page: Page) -> bool:
    text = "".join(each.text for each in page.scraps)
    return 2 * text.count("\ufffd") < len(text)
