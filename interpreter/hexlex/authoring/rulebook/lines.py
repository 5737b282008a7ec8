"""Pasted text as lines, with page numbers and running heads told from the rest."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rich.cells import cell_len

from hexlex.authoring.rulebook.numbers import read_number
from hexlex.core.folding import INVISIBLE, folded_in_place
from hexlex.core.source import Source, Span

_LINE = re.compile(r"[^\n\v\f\x85\u2028\u2029]*.?", re.S)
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
_SHORTEST_PAGE = 8
_FEWEST_PAGES = 3
_NARROWEST_COLUMN = 28
_SENTENCE_END = re.compile(r"[.!?:;。][\"')\]』]*$")


@dataclass(eq=False)
class PrintedLine:
    """`furniture` is what the printer put on each page, and no part of the rules."""

    span: Span
    starts_page: bool = False
    furniture: bool = False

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


def _folded(text: str) -> str:
    """The Japanese full stop stays, since unlike a dot it surely ends a sentence."""
    return "。".join(map(folded_in_place, text.split("。"))).replace("\t", " ")


def read_lines(source: Source) -> list[PrintedLine]:
    lines = list(_split(source))
    _mark_furniture([line for line in lines if line.text])
    return lines


def full_width(lines: list[PrintedLine]) -> int:
    """A line this wide may have been broken by the margin, and not by its author."""
    usual = sorted(line.width for line in lines)[len(lines) * 9 // 10] if lines else 0
    return max(_NARROWEST_COLUMN, usual * 4 // 5)


def _split(source: Source) -> Iterator[PrintedLine]:
    starts_page = False
    for found in _LINE.finditer(source.text):
        cuts = [0, len(found[0])]
        if cell_len(found[0]) > _RUN_TOGETHER:
            cuts[1:1] = [at.start() for at in _INNER_HEADING.finditer(_folded(found[0]))]
        for start, end in pairwise(cuts):
            text = found[0][start:end].rstrip()
            at = found.start() + start
            yield PrintedLine(Span(source, at, at + len(text)), starts_page)
            starts_page = starts_page and not text
        starts_page = starts_page or found[0].endswith("\f")


def _mark_furniture(lines: list[PrintedLine]) -> None:
    pages = {at for at, line in enumerate(lines) if _SURE_PAGE.fullmatch(line.folded)}
    numbered: dict[str, list[tuple[int, int]]] = {}
    for at, line in enumerate(lines):
        if alone := _PAGE.fullmatch(line.folded):
            numbered.setdefault("", []).append((at, int(alone[1])))
        elif line.width < _RUN_TOGETHER and (footer := _FOOTER.fullmatch(line.folded)):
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
