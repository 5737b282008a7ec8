"""Scraps of text placed on pages, as lines in reading order.

A gutter is where several lines start and few cross. Scraps that follow each other at one height
make a line, unless a gutter parts them; wide gaps make it a row of cells. A page is read column by
column, in bands that are parted by the lines that cross a gutter.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from statistics import median

from hexlex.authoring.rulebook.candidates import run_on
from hexlex.authoring.rulebook.lines import SYMBOL_BULLET, PrintedLine, line_at, rank_by_type
from hexlex.authoring.rulebook.numbers import read_number
from hexlex.core.folding import folded_in_place

_FEWEST_IN_A_COLUMN = 4
FEWEST_ROWS = 3
_SHORTEST_PROSE = 24  # Shorter scraps may be a table's cells.
_SLACK = 4.0  # In points.
_MOST_STARTS = 30
_MARGIN = 0.08  # Of the height of the text.


@dataclass(eq=False)
class Scrap:
    """Text in one place. It opens with `bold` characters in bold; `line` is that of its file."""

    text: str
    left: float
    right: float
    top: float
    size: float
    bold: int = 0
    line: int = 0
    row: int = 0  # In a ruled table, whose rows are whole already, it counts them from 1.


@dataclass
class Page:
    """`name` is what messages call it. The scraps are in the order that the file has them."""

    name: str
    scraps: list[Scrap] = field(default_factory=list)


def lines_of_pages(pages: list[Page]) -> list[PrintedLine]:
    pages = [Page(page.name, _joined(page.scraps)) for page in pages if page.scraps]
    sizes: Counter[float] = Counter()
    for scrap in (scrap for page in pages for scrap in page.scraps):
        sizes[round(scrap.size, 1)] += len(scrap.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    furniture, lines = _furniture(pages), []
    for page in pages:
        scraps = _in_reading_order([each for each in page.scraps if each not in furniture])
        found = _lines(page.name, list(_without_lone_rows(scraps)), body)
        for scrap in (each for each in page.scraps if each in furniture):
            found.append(line_at(page.name, scrap.line or len(found) + 1, scrap.text))
            found[-1].furniture = True
        found[0].starts_page = True
        lines += found
    return lines


def _joined(scraps: list[Scrap]) -> list[Scrap]:
    phrases = _in_rows([each for each in scraps if not each.row], [], widest=0.8)
    prose = [each for each in phrases if len(each.text) >= _SHORTEST_PROSE]
    rows = _in_rows(phrases, _gutters(prose), widest=float("inf"))
    return [_trimmed(it) for it in rows if it.text.strip()] + [it for it in scraps if it.row]


def _trimmed(scrap: Scrap) -> Scrap:
    def closed_up(text: str) -> str:
        return "\t".join(filter(None, (" ".join(cell.split()) for cell in text.split("\t"))))

    return replace(scrap, text=closed_up(scrap.text), bold=len(closed_up(scrap.text[: scrap.bold])))


def _in_rows(scraps: list[Scrap], gutters: list[float], widest: float) -> list[Scrap]:
    """Joins each scrap to the last, if it goes on from it after at most `widest` ems."""
    rows: list[Scrap] = []
    for scrap in scraps:
        last = rows[-1] if rows else scrap
        size = max(last.size, scrap.size, 1)
        gap = (scrap.left - last.right) / size
        if (
            last is scrap
            or abs(scrap.top - last.top) > size / 2
            or not -0.5 < gap <= widest
            or bisect_right(gutters, last.left) != bisect_right(gutters, scrap.left)
        ):
            rows.append(replace(scrap))
            continue
        is_number = last.text.strip()[-1:] in f".•-{SYMBOL_BULLET}" or _is_only_a_number(last.text)
        is_cell = gap > 0.8 and ("\t" in last.text or not is_number or len(scrap.text) < 4)
        text = last.text + ("\t" if is_cell else " " * (gap > 0.15))
        if scrap.bold and not any(map(str.isalnum, last.text[last.bold :])):
            last.bold = len(text) + scrap.bold
        if len(scrap.text.strip()) > len(last.text.strip()):
            last.size = scrap.size
        last.text, last.right = text + scrap.text, scrap.right
    return rows


def _is_only_a_number(text: str) -> bool:
    """A heading's number may hang in the margin, far from its title."""
    number = read_number(folded_in_place(text.strip()))
    return (
        number is not None
        and number.has_levels
        and "-" not in number.form
        and number.end >= len(text.strip())
    )


def _gutters(scraps: list[Scrap]) -> list[float]:
    starts = Counter(round(each.left) for each in scraps)
    gutters: list[float] = []
    for start in sorted(start for start, _ in starts.most_common(_MOST_STARTS)):
        edge, last = start - _SLACK, gutters[-1] if gutters else -float("inf")
        starting = sum(abs(each.left - start) < _SLACK for each in scraps)
        before = [each for each in scraps if last <= each.left < edge]
        crossing = sum(each.right > start for each in before)
        if min(starting, len(before) - crossing) >= max(_FEWEST_IN_A_COLUMN, 2 * crossing):
            gutters.append(edge)
    return gutters


def _in_reading_order(scraps: list[Scrap]) -> list[Scrap]:
    gutters = _gutters(scraps)
    column = {each: bisect_right(gutters, each.left) for each in scraps}
    # Text that only pokes into the next column is no title across the page.
    across = {
        each
        for each in scraps
        if not column[each] and bisect_right(gutters, each.right - 4 * _SLACK)
        if not any(other is not each and abs(other.top - each.top) < each.size for other in scraps)
    }
    cuts = sorted(each.top for each in across)
    return sorted(
        scraps,
        key=lambda it: (bisect_right(cuts, it.top), -1 if it in across else column[it], it.top),
    )


def _furniture(pages: list[Page]) -> set[Scrap]:
    """What stands at the head or foot of many pages, and differs only in its numbers."""
    tops = [scrap.top for page in pages for scrap in page.scraps]
    high, low = min(tops, default=0), max(tops, default=0)
    margin = (low - high) * _MARGIN
    alike: dict[tuple[int, str], dict[Scrap, int]] = {}
    for number, page in enumerate(pages):
        for scrap in page.scraps:
            heading = read_number(folded_in_place(scrap.text))
            is_inside = high + margin < scrap.top < low - margin
            if not (is_inside or scrap.row or (heading and heading.has_levels)):
                key = round(scrap.top / _SLACK), re.sub(r"[0-9]+|\s", "", scrap.text)
                alike.setdefault(key, {})[scrap] = number
    fewest = max(2, len(pages) // 4)
    return {each for on in alike.values() if len(set(on.values())) >= fewest for each in on}


def _without_lone_rows(scraps: list[Scrap]) -> Iterator[Scrap]:
    """Justified text has wide gaps too, but seldom for several lines together."""
    for is_row, group in groupby(scraps, lambda each: "\t" in each.text):
        run = list(group)
        is_table = is_row and len(run) >= FEWEST_ROWS
        yield from (it if is_table else replace(it, text=it.text.replace("\t", " ")) for it in run)


def _lines(name: str, scraps: list[Scrap], body: float) -> list[PrintedLine]:
    drops = [b.top - a.top for a, b in pairwise(scraps) if b.top > a.top]
    leading = median(drops) if drops else 0
    lines: list[PrintedLine] = []
    for before, scrap in pairwise([None, *_with_whole_headings(scraps, body)]):
        assert scrap
        line = line_at(name, scrap.line or len(lines) + 1, scrap.text)
        line.cells = scrap.text.split("\t") if "\t" in scrap.text else []
        drop = scrap.top - before.top if before else 0
        is_next_row = bool(line.cells and lines and lines[-1].cells) and 0 < drop < 3 * leading
        after_a_stop = bool(lines) and lines[-1].ends_sentence
        goes_on = is_next_row or (line.text[:1].islower() and not after_a_stop)
        line.parted = not goes_on and (drop > 1.15 * leading or (drop <= 0 and after_a_stop))
        line.parted = scrap.row == 1 if scrap.row else line.parted
        line.bold = scrap.bold
        line.rank = rank_by_type(line, scrap.size, body)
        lines.append(line)
    return lines


def _rank(scrap: Scrap, body: float) -> int:
    line = line_at("", 1, scrap.text)
    line.bold = scrap.bold
    return 0 if "\t" in scrap.text else rank_by_type(line, scrap.size, body)


def _with_whole_headings(scraps: list[Scrap], body: float) -> Iterator[Scrap]:
    """Joins the lines of a heading that is wrapped."""
    held: Scrap | None = None
    for scrap in scraps:
        if (
            held
            and 0 < _rank(held, body) == _rank(scrap, body)
            and 0 < scrap.top - held.top < 1.4 * scrap.size
            and not read_number(folded_in_place(scrap.text))
        ):
            text = run_on(held.text, scrap.text)
            held = replace(held, text=text, top=scrap.top, bold=held.bold and len(text))
            continue
        if held:
            yield held
        held = scrap
    if held:
        yield held
