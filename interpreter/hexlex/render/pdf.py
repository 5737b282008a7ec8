"""HTML as a PDF, made by WeasyPrint. It is handed all that it needs, and can fetch nothing."""

from __future__ import annotations

import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from logging.handlers import BufferingHandler
from sys import maxsize
from typing import Any
from xml.etree.ElementTree import Element

from hexlex.core.diagnostics import Diagnostic, Report, error
from hexlex.core.extras import require_extra
from hexlex.render.html.markup import Html

_SVG = "{http://www.w3.org/2000/svg}"
_PICTURE = re.compile(r'(<image [^<>]*?href=")(data:[^"]*)')
_NO_GLYPH = re.compile(r"notdef glyph.*U\+([0-9A-F]+)", re.DOTALL)
_MOST_GLYPHS_NAMED = 8


@dataclass(frozen=True)
class Pdf:
    """A finished document. A warning names the characters that no font has."""

    data: bytes
    pages: int
    warnings: list[Diagnostic]


def pdf_mark(noun: str) -> str:
    """A comment near the end of the file, by which a later run knows that it may replace it."""
    return f"% Made by hexlex {noun}\n"


def require_printer() -> Any:
    """The library, or an error that says what to install."""
    require_extra("print", "weasyprint", "making a PDF")
    try:
        with redirect_stdout(io.StringIO()):  # Its own advice would spoil `--json`.
            import weasyprint
    except OSError:
        advice = (
            "on Debian, `apt install libpangoft2-1.0-0 libharfbuzz-subset0`; on macOS,"
            " `brew install pango`; on Windows, see WeasyPrint's installation guide"
        )
        raise error("missing-library", "making a PDF needs Pango", None, advice) from None
    return weasyprint


def print_pdf(html: Html, noun: str) -> Pdf:
    library = require_printer()
    pictures: dict[str, str] = {}

    def set_aside(found: re.Match[str]) -> str:
        """A scan is megabytes long and is on every tile, so the parser is spared it."""
        return found[1] + pictures.setdefault(found[2], f"picture:{len(pictures)}")

    markup = _PICTURE.sub(set_aside, html.markup)
    addresses = {short: data for data, short in pictures.items()}
    fetcher = library.URLFetcher(allowed_protocols=["data"])
    fetch = fetcher.fetch
    fetcher.fetch = lambda url, headers=None: fetch(addresses.get(url, url), headers)
    with _listening() as records:
        page = library.HTML(string=markup, url_fetcher=fetcher)
        _simplify(page.etree_element)
        document = page.render()
        body, start, end = document.write_pdf().rpartition(b"startxref")
    data = body + pdf_mark(noun).encode() + start + end
    return Pdf(data, len(document.pages), _warnings(records))


def _simplify(root: Element) -> None:
    """Works round what WeasyPrint does otherwise than a browser.

    It has no `paint-order`, takes the quotes in a drawing for part of a font's name, and counts it
    an error to cite a section that is not in the document.
    """
    targets = {f"#{each.get('id')}" for each in root.iter()}
    for link in (each for each in root.iter("a") if each.get("href") not in targets):
        link.attrib.pop("href", None)
    for parent in list(root.iter()):
        if families := parent.get("font-family"):
            parent.set("font-family", re.sub("'|(?<=,) ", "", families))
        for at, text in reversed(list(enumerate(parent))):
            if text.tag == f"{_SVG}text" and text.attrib.pop("paint-order", "") != "":
                parent.insert(at + 1, above := Element(text.tag, text.attrib, stroke="none"))
                above.text = text.text


@contextmanager
def _listening() -> Iterator[list[logging.LogRecord]]:
    """The library leaves out what it cannot draw, and only logs that."""
    logger, handler = logging.getLogger("weasyprint"), BufferingHandler(maxsize)
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)


def _warnings(records: list[logging.LogRecord]) -> list[Diagnostic]:
    report = Report()
    if failed := next((each for each in records if each.levelno >= logging.ERROR), None):
        said = failed.getMessage()
        if "'picture:" in said:
            message = "the picture behind the map cannot be read: it is damaged, or too large"
            raise error("bad-picture", message, None, "open it, and save it again as a PNG")
        message = f"a part could not be printed: {said[:200]}"
        raise error("unprintable", message, None, "if the map has a picture, save it as a PNG")
    found = (_NO_GLYPH.search(each.getMessage()) for each in records)
    if lacking := list(dict.fromkeys(chr(int(each[1], 16)) for each in found if each)):
        named = " ".join(lacking[:_MOST_GLYPHS_NAMED]) + " …" * (len(lacking) > _MOST_GLYPHS_NAMED)
        message = f"no installed font has these characters, which are printed as boxes: {named}"
        advice = "install one that has; for Japanese on Debian, `apt install fonts-ipafont-gothic`"
        report.warning("missing-font", message, None, advice)
    return report.diagnostics
