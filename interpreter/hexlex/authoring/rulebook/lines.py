"""A rulebook as lines. In plain text, page numbers and running heads are told by their repeats."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from rich.cells import cell_len

from hexlex.authoring.rulebook.numbers import read_number
from hexlex.core.folding import INVISIBLE, folded_in_place
from hexlex.core.source import Source, Span

_LINE = re.compile(r"[^\n\v\f\x85\u2028\u2029]*.?", re.S)
_WIDEST_FOOTER, _WIDEST_HEADING = 150, 100
# Some viewers copy a whole page as one line.
_RUN_TOGETHER = 150
_INNER_HEADING = re.compile(
    r"(?:(?<=[a-z)\]][.!?] )|(?<=[A-Z]{4} )|(?<=。)|(?<=。 ))"
    r"(?=\[?[A-Z]?[0-9]{1,3}(?:\.[0-9]{1,4}){1,5}\]? ?[A-Z\u30a1-\u9fff])"
)
_SURE_PAGE = re.compile(
    r"- ?[0-9]{1,3} ?-|(?:page|p\.) ?[0-9]{1,3}(?: ?(?:of|/) ?[0-9]{1,3})?|[0-9]{1,3} ?ページ", re.I
)
_PAGE = re.compile(r"([0-9]{1,3})(?: ?(?:of|/) ?[0-9]{1,3})?")
_FOOTER = re.compile(r"([0-9]{1,3}) +(\D.*)|(.*\D) +([0-9]{1,3})")
SYMBOL_BULLET = "\uf0b7"  # As Word writes one.
_SHORTEST_PAGE = 8
_FEWEST_PAGES = 3
_NARROWEST_COLUMN = 28
_SENTENCE_END = re.compile(r"[.!?:;。][\"')\]』]*$")


@dataclass(eq=False)
class PrintedLine:
    """A line that holds text, with what its file says of it."""

    span: Span
    parted: bool = False  # It starts a paragraph.
    starts_page: bool = False
    furniture: bool = False  # The printer put it on each page, and it is no part of the rules.
    rank: int = 0  # Above 0 it is set as a heading, and the higher the more prominent.
    bold: int = 0  # How many characters it opens with in bold.
    cells: list[str] = field(default_factory=list)  # If it is a row of a table.

    @cached_property
    def text(self) -> str:
        return self.span.text.strip().strip(INVISIBLE).strip()

    @cached_property
    def folded(self) -> str:
        return _folded(self.text)

    @cached_property
    def width(self) -> int:
        return cell_len(self.text)

    @property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.folded[-8:]))


def line_at(name: str, number: int, text: str) -> PrintedLine:
    """A line taken out of markup or a page, which messages show as it was read."""
    return PrintedLine(Source(name, text.replace(SYMBOL_BULLET, "•"), number).whole())


def _folded(text: str) -> str:
    """The Japanese full stop stays, since unlike a dot it surely ends a sentence."""
    return "。".join(map(folded_in_place, text.split("。"))).replace("\t", " ")


def read_lines(source: Source) -> list[PrintedLine]:
    lines = list(_split(source))
    _mark_furniture(lines)
    return lines


def rank_by_type(line: PrintedLine, size: float, body: float) -> int:
    """A heading is larger than the body, or else stands alone in bold. Sizes are in points."""
    is_bold = line.bold >= len(line.text)
    is_large = size >= body * (1.07 if is_bold else 1.25) and len(line.text) <= _WIDEST_HEADING
    stands_alone = is_bold and line.parted and not line.ends_sentence
    return round(2 * size) if (is_large or stands_alone) and not line.cells else 0


def is_plain(lines: list[PrintedLine]) -> bool:
    """Whether no type shows where a heading ends, as in text that was pasted."""
    return not any(line.rank or line.bold for line in lines)


def full_width(lines: list[PrintedLine]) -> int:
    """A line this wide may have been broken by the margin, and not by its author."""
    usual = sorted(line.width for line in lines)[len(lines) * 9 // 10] if lines else 0
    return max(_NARROWEST_COLUMN, usual * 4 // 5)


def _split(source: Source) -> Iterator[PrintedLine]:
    parted = starts_page = False
    for found in _LINE.finditer(source.text):
        for start, end in pairwise(_cuts(found[0])):
            text, at = found[0][start:end].rstrip(), found.start() + start
            line = PrintedLine(Span(source, at, at + len(text)), parted, starts_page)
            if line.text:
                line.cells = [it.strip() for it in text.split("\t")] if "\t" in line.text else []
                yield line
            parted = not line.text
            starts_page = starts_page and parted
        starts_page = starts_page or found[0].endswith("\f")


def _cuts(line: str) -> list[int]:
    """Its two ends and, if it is as long as a page, where each heading in it starts."""
    inner = _INNER_HEADING.finditer(_folded(line)) if cell_len(line) > _RUN_TOGETHER else ()
    return [0, *(each.start() for each in inner), len(line)]


def _mark_furniture(lines: list[PrintedLine]) -> None:
    pages = {at for at, line in enumerate(lines) if _SURE_PAGE.fullmatch(line.folded)}
    numbered: dict[str, list[tuple[int, int]]] = {}
    for at, line in enumerate(lines):
        if alone := _PAGE.fullmatch(line.folded):
            numbered.setdefault("", []).append((at, int(alone[1])))
        elif line.width < _WIDEST_FOOTER and (footer := _FOOTER.fullmatch(line.folded)):
            words = (footer[2] or footer[3]).strip()
            if len(words.split()) > 2:  # "Turn 3" and "Combat example 3" count up too.
                numbered.setdefault(words, []).append((at, int(footer[1] or footer[4])))
    for found in numbered.values():
        pages |= _counting_up(found)
    edges = {near for at in pages for near in (at - 1, at + 1)}
    edges |= {near for at, line in enumerate(lines) if line.starts_page for near in (at - 1, at)}
    edges &= set(range(len(lines)))
    heads = {at: _without_page(lines[at]) for at in edges if not read_number(lines[at].folded)}
    repeats = Counter(heads.values())
    anywhere = Counter(map(_without_page, lines))
    for at, text in heads.items():
        lines[at].furniture = repeats[text] >= max(_FEWEST_PAGES, anywhere[text] / 2)
    for at in pages:
        lines[at].furniture = True


def _without_page(line: PrintedLine) -> str:
    return line.folded if line.ends_sentence else re.sub("[0-9]+", "0", line.folded)


def _counting_up(numbered: list[tuple[int, int]]) -> set[int]:
    """The lines whose numbers count the pages. A table's numbers lie closer together."""
    apart = [
        (at, number)
        for index, (at, number) in enumerate(numbered)
        if not any(
            other != at and abs(other - at) < _SHORTEST_PAGE
            for other, _ in numbered[max(index - 1, 0) : index + 2]
        )
    ]
    runs: dict[int, list[int]] = {}
    for at, number in apart:
        runs[number] = [*runs.get(number - 1, []), at]
    longest = max(runs.values(), key=len, default=[])
    return set(longest) if len(longest) >= _FEWEST_PAGES else set()
