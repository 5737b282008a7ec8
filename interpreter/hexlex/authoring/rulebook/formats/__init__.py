"""Reading a rulebook's file as lines that know how they are set.

Markdown becomes HTML. HTML and Word state their headings and tables. A PDF, and HTML that was made
from one, only place scraps of text, from which `pages` works out columns, lines and headings.
"""

from __future__ import annotations

from pathlib import Path

from hexlex.authoring.reading import read_named_bytes
from hexlex.authoring.rulebook.formats.markup import declared_encoding, read_html, read_markdown
from hexlex.authoring.rulebook.lines import read_lines
from hexlex.authoring.rulebook.outline import Book
from hexlex.core.diagnostics import error
from hexlex.core.extras import require_extra
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.files.archives import ZIP_MARK
from hexlex.files.encodings import decode


def read_rulebook(path: Path, limits: Limits) -> Book:
    name, suffix = str(path), path.suffix.lower()
    data, top = read_named_bytes(path, limits), Source(str(path), "").whole()
    if data.startswith(b"%PDF-") or suffix == ".pdf":
        require_extra("pdf", "pdfplumber", "reading a PDF", top)
        from hexlex.authoring.rulebook.formats.pdf import read_pdf

        return read_pdf(data, name, limits)
    if suffix in (".doc", ".odt", ".rtf", ".pages", ".epub"):
        message = f"hexlex does not read `{suffix}` files"
        raise error("unknown-format", message, top, "save it as `.docx`, HTML or PDF")
    if data.startswith(ZIP_MARK) or suffix == ".docx":
        require_extra("word", "docx", "reading a Word document", top)
        from hexlex.authoring.rulebook.formats.word import read_word

        return Book(name, read_word(data, name, limits))
    if len(data) > limits.file_bytes:
        raise limits.exceeded("file_bytes", f"`{name}` is too large", top)
    source = Source(name, decode(data, name, declared_encoding(data)).warn().text)
    if suffix in (".md", ".markdown"):
        return Book(name, read_markdown(source))
    opening = source.text.lstrip()[:14].lower()
    if suffix in (".html", ".htm", ".xhtml") or opening.startswith(("<!doctype html", "<html")):
        return Book(name, read_html(source))
    return Book(name, read_lines(source))
