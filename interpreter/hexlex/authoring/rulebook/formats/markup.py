"""HTML, and Markdown by way of it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from hexlex.authoring.rulebook.formats.pages import Page, Scrap, lines_of_pages
from hexlex.authoring.rulebook.lines import PrintedLine, line_at
from hexlex.core.source import Source

_HEADINGS = {f"h{level}": 7 - level for level in range(1, 7)}
_BLOCKS = {"p", "div", "li", "ul", "ol", "dl", "dt", "dd", "blockquote", "pre", "hr", *_HEADINGS}
_BLOCKS |= {"section", "article", "header", "footer", "aside", "main", "nav", "center", "summary"}
_BLOCKS |= {"table", "caption", "figure", "figcaption"}
_UNSEEN = ("script", "style", "title", "template", "svg")
_CHARSET = re.compile(rb"""<meta[^>]{0,100}charset=["']?([-\w]{1,40})""", re.I)
_LENGTH = re.compile(r"(?<![-\w])(top|left|font-size) *: *(-?[0-9]{1,6}(?:\.[0-9]+)?)p[tx]")
_BOLD = re.compile(r"font-weight *: *(bold|[6-9]00)")
# HTML gives no widths. A guess that is too narrow still shows which lines cross a gutter.
_EMS_A_LETTER = 0.36
_USUAL_SIZE = 12.0
_DEEPEST_SPAN = 50
_LONGEST_CELL = 400


def declared_encoding(data: bytes) -> str:
    found = _CHARSET.search(data[:2000])
    return found[1].decode() if found and found[1].lower() != b"utf-8" else ""


def read_markdown(source: Source) -> list[PrintedLine]:
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    tokens = markdown.parse(source.text)
    for token in tokens:
        if token.map and token.nesting > 0:
            token.attrSet("data-line", token.map[0] + 1)
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)
    html = markdown.renderer.render(tokens, markdown.options, {})
    return _HtmlReader(source.name, from_markdown=True).read(html)


def read_html(source: Source) -> list[PrintedLine]:
    return _HtmlReader(source.name, from_markdown=False).read(source.text)


@dataclass
class _Text:
    """A line as it is gathered. It opens with `bold` parts in bold."""

    line: int = 1
    parts: list[str] = field(default_factory=list)
    bold: int = 0
    has_plain: bool = False


class _HtmlReader(HTMLParser):
    """Tags are taken as they come, so one that is never closed does no harm."""

    def __init__(self, name: str, from_markdown: bool) -> None:
        super().__init__()
        self._name, self._from_markdown = name, from_markdown
        self._lines: list[PrintedLine] = []
        self._pages: list[Page] = []
        self._text = _Text()
        self._line = self._rank = 0
        self._parted = self._preformatted = False
        self._unseen = self._bullet = ""
        self._bold: list[tuple[str, bool]] = []
        self._counts: list[int | None] = []  # The next number of each list that is open.
        self._row: list[int] | None = None  # Where each cell starts among the text's parts.
        self._place: dict[str, float] = {}

    def read(self, html: str) -> list[PrintedLine]:
        self.feed(html)
        self.close()
        self._end_line()
        placed = sum(len(page.scraps) for page in self._pages)
        return lines_of_pages(self._pages) if 2 * placed > len(self._lines) else self._lines

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {key: value or "" for key, value in attrs}
        if tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif tag == "tr":
            self._end_line()
            self._row = []
        elif tag in ("td", "th") and self._row is not None:
            self._row += [len(self._text.parts)]
            self._text.parts.append(" ")
        elif tag == "br":
            self._add(" ")
            if self._row is None and not self._rank:
                self._end_line()
            self._line += self._from_markdown
        elif tag in _BLOCKS:
            self._start_block(tag, values)
        elif tag in ("b", "strong", "span"):
            self._bold.append((tag, tag != "span" or bool(_BOLD.search(values.get("style", "")))))
            del self._bold[:-_DEEPEST_SPAN]
        if self._from_markdown and _number(values.get("data-line")):
            self._line = _number(values["data-line"])

    def _start_block(self, tag: str, values: dict[str, str]) -> None:
        if tag in _HEADINGS or tag == "table":
            self._row = None  # A table that holds these only lays the page out.
        if self._row is not None:
            self._add(" ")
            return
        self._end_line()
        self._bold.clear()
        self._rank, self._preformatted = _HEADINGS.get(tag, 0), tag == "pre"
        self._parted = self._parted or tag != "li"
        self._place = {key: float(it) for key, it in _LENGTH.findall(values.get("style", ""))}
        if tag == "div" and "top" not in self._place:
            self._pages.append(Page(self._name))
        elif tag in ("ol", "ul"):
            self._counts.append((_number(values.get("start")) or 1) if tag == "ol" else None)
        elif tag == "li":
            count = _number(values.get("value")) or (self._counts[-1] if self._counts else None)
            self._bullet = "- " if count is None else f"{count}. "
            self._counts[-1:] = [count and count + 1]

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = ""
        elif self._bold and self._bold[-1][0] == tag:
            self._bold.pop()
        elif tag in ("tr", "table") or (tag in _BLOCKS and self._row is None):
            self._end_line()
            self._rank, self._row, self._preformatted = 0, None, False
            self._parted = self._parted or tag not in ("li", "tr")
            if tag in ("ol", "ul"):
                del self._counts[-1:]

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        first, *others = data.split("\n") if self._preformatted else [data]
        self._add(first)
        for text in others:
            self._end_line()
            self._add(text)

    def _add(self, data: str) -> None:
        text = self._text
        if data.strip() and not text.bold and not text.has_plain:
            text.line = self._line if self._from_markdown else self.getpos()[0]
        text.parts.append(data)
        if not text.has_plain and any(is_bold for _, is_bold in self._bold):
            text.bold = len(text.parts)
        elif any(map(str.isalnum, data)):
            text.has_plain = True

    def _end_line(self) -> None:
        text, self._text = self._text, _Text()
        words = _closed_up(text.parts)
        if not words:
            return
        starts = self._row or []
        cells = [
            _closed_up(text.parts[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=False)
        ]
        is_row = len(cells) > 1 and max(map(len, cells)) < _LONGEST_CELL
        line = line_at(self._name, text.line, "\t".join(cells) if is_row else self._bullet + words)
        line.parted, line.rank, line.cells = self._parted, self._rank, cells * is_row
        bold = len(_closed_up(text.parts[: text.bold]))
        line.bold = bold and len(self._bullet) + bold
        self._lines.append(line)
        self._parted, self._bullet = False, ""
        if self._pages and {"top", "left"} <= self._place.keys():
            left, size = self._place["left"], self._place.get("font-size", _USUAL_SIZE)
            right = left + _EMS_A_LETTER * size * len(words)
            scrap = Scrap(words, left, right, self._place["top"], size, bold, text.line)
            self._pages[-1].scraps.append(scrap)


def _closed_up(parts: list[str]) -> str:
    return " ".join("".join(parts).split())


def _number(text: str | None) -> int:
    return int(text) if text and re.fullmatch("[0-9]{1,9}", text) else 0
