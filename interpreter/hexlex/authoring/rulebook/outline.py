"""A rulebook's lines as `.rules` files, a chapter in each. Every line of the text is kept."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from hexlex.authoring.rulebook.candidates import Candidate
from hexlex.authoring.rulebook.headings import Headings, find_headings
from hexlex.authoring.rulebook.lines import PrintedLine
from hexlex.authoring.rulebook.matter import titled_headings, under_matter
from hexlex.authoring.rulebook.numbers import Key
from hexlex.authoring.rulebook.tables import declaration
from hexlex.core.citations import normal_citation
from hexlex.core.diagnostics import Diagnostic, Report, error
from hexlex.core.folding import folded
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.core.wording import counted, joined
from hexlex.files.rows import pipe_rows
from hexlex.formatter.layout import formatted
from hexlex.render.safety import printable

_LONGEST_NAME = 40
_LONGEST_CITATION = 80


@dataclass(frozen=True)
class Book:
    name: str
    lines: list[PrintedLine]
    warnings: list[Diagnostic] = field(default_factory=list)


@dataclass
class Outline:
    """`front`, `matter` and `furniture` count the lines that became comments."""

    files: dict[str, str]
    citations: list[str]
    tables: list[str]
    front: int
    matter: int
    furniture: int
    warnings: list[Diagnostic]


@dataclass(eq=False)
class _Heading:
    """`chapter` is the number of its chapter, if it has one. `rest` is prose on its own line."""

    lines: list[PrintedLine]
    printed: str
    title: str
    rest: str = ""
    chapter: Key | None = None
    citation: str = ""


def outline(book: Book, limits: Limits) -> Outline:
    lines, report = [line for line in book.lines if not line.furniture], Report()
    found = find_headings(lines)
    numbered = {each.at for each in found.chosen}
    matter = under_matter(lines, numbered)
    for cited in found.changes:
        matter.update(range(cited[0].at, cited[-1].at + 1))
    titled = titled_headings(lines, found.chosen, matter)
    by_place = {each.at: _numbered(each) for each in found.chosen}
    by_place |= {at: _titled(lines[at]) for at in titled}
    headings = [by_place[at] for at in sorted(by_place)]
    if not headings:
        message = f"no line of `{book.name}` is a heading"
        suggestion = "start each section on a new line with its number, as in `3.2 Odds`"
        raise error("no-headings", message, Source(book.name, "").whole(), suggestion)
    _give_citations(headings, report)
    _warn_of_numbers(found, report)
    _warn_of_matter(lines, {at for at in matter if at > min(by_place)}, report)
    index = {line: at for at, line in enumerate(book.lines)}
    starts = [index[each.lines[0]] for each in headings]
    writer = _SectionWriter({lines[at] for at in matter}, limits, report)
    sections = {
        each: writer.section(each, book.lines[start:end])
        for each, (start, end) in zip(headings, pairwise([*starts, None]), strict=True)
    }
    has_levels = any(each.number.has_levels for each in found.chosen)
    files = {
        name: "\n".join(sections[each] for each in chapter)
        for name, chapter in _chapters(headings, has_levels).items()
    }
    if front := book.lines[: starts[0]]:
        comments = "".join(f"# {_safe(line.text)}\n" for line in front)
        files["rules/0-front.rules"] = "# What stands before the first heading:\n#\n" + comments
    writer.warn_of_tables()
    return Outline(
        files,
        [each.citation for each in headings],
        list(writer.tables),
        len(front),
        sum(at > min(by_place) for at in matter),
        sum(line.furniture for line in book.lines[starts[0] :]),
        book.warnings + _in_reading_order(report, book),
    )


def _in_reading_order(report: Report, book: Book) -> list[Diagnostic]:
    order = {line.span: at for at, line in enumerate(book.lines)}
    return sorted(report.diagnostics, key=lambda each: order[each.span] if each.span else 0)


def _numbered(heading: Candidate) -> _Heading:
    """`A1.2` is in chapter A1, and `A.2` in chapter A."""
    citation = heading.number.citation
    chapter = heading.number.key[: 1 if re.match(r"[A-Z]\.", citation) else 2]
    return _Heading(heading.lines, citation, heading.title, heading.rest, chapter)


def _titled(line: PrintedLine) -> _Heading:
    """A citation holds no brackets, and a comma would make two of it."""
    title = re.sub("[#\uff03]", "", printable(" ".join(line.text.split()))).strip(" :")
    words = re.sub(r"[\[\],]", " ", folded(title))
    citation = normal_citation(words[:_LONGEST_CITATION])
    return _Heading([line], citation, "" if citation == title else title)


def _give_citations(headings: list[_Heading], report: Report) -> None:
    seen: Counter[str] = Counter()
    taken = {each.printed for each in headings}
    for each in headings:
        each.citation = each.printed
        while seen[each.printed] and each.citation in taken:
            seen[each.printed] += 1
            each.citation = f"{each.printed} ({seen[each.printed]})"
        seen[each.printed] = seen[each.printed] or 1
    if again := [each for each in headings if each.citation != each.printed]:
        names = joined(f"[{each.citation}]" for each in again)
        message = f"a citation can head only one section, so those that repeat one became {names}"
        suggestion = "give each its own citation, or join it to the first"
        report.warning("repeated-number", message, again[0].lines[0].span, suggestion)


def _safe(text: str) -> str:
    """Tabs part a table's cells, and so are kept."""
    return "\t".join(map(printable, text.split("\t")))


def _slug(text: str, gap: str) -> str:
    return re.sub(r"[\W_]+", gap, text.lower())[:_LONGEST_NAME].strip(gap)


class _SectionWriter:
    def __init__(self, matter: set[PrintedLine], limits: Limits, report: Report) -> None:
        self._matter, self._limits, self._report = matter, limits, report
        self._irregular: list[PrintedLine] = []
        self.tables: dict[str, None] = {}

    def section(self, heading: _Heading, lines: list[PrintedLine]) -> str:
        lines = [line for line in lines if line not in heading.lines]
        tables, rows = self._tables(heading, lines)
        text = "\n".join([*self._prose(heading, lines, rows), *tables, ""])
        return (
            formatted(Source(heading.citation, text), self._limits, pipe_rows) if tables else text
        )

    def _prose(
        self, heading: _Heading, lines: list[PrintedLine], rows: set[PrintedLine]
    ) -> Iterator[str]:
        yield f"[{heading.citation}] {_safe(' '.join(heading.title.split()))}".rstrip()
        if heading.rest:
            yield f"> {_safe(heading.rest)}"
        before = heading.lines[0] if heading.rest else None
        parted = new_page = False
        for line in lines:
            parted = parted or line.parted
            if line.furniture or line in self._matter:
                new_page = True
                yield f"# {_safe(line.text)}"
            elif line not in rows:
                # A page may end in the middle of a sentence, which is no new paragraph.
                if (
                    before
                    and parted
                    and (before.ends_sentence or not (new_page or line.starts_page))
                ):
                    yield ">"
                yield f"> {_safe(line.text)}"
                before, parted, new_page = line, False, False

    def _tables(
        self, heading: _Heading, lines: list[PrintedLine]
    ) -> tuple[list[str], set[PrintedLine]]:
        """The declarations of a section's tables, and the lines that they stand for."""
        written: list[str] = []
        taken: set[PrintedLine] = set()
        for rows in _runs_of_rows([line for line in lines if line not in self._matter]):
            stem = f"table_{_slug(folded(heading.citation), '_')}"
            name, number = stem, 1
            while name in self.tables:
                name = f"{stem}_{chr(ord('a') + number % 26) * (1 + number // 26)}"
                number += 1
            if name.isidentifier() and (table := declaration(name, [it.cells for it in rows])):
                self.tables[name] = None
                written += table
                taken.update(rows)
            elif len(rows) > 2:
                self._irregular.append(rows[0])
        return written, taken

    def warn_of_tables(self) -> None:
        for row in self._irregular:
            message = "this table lacks a heading or a key, or repeats one, so it stays prose"
            suggestion = "if the rules need it, write it as a `table`"
            self._report.warning("irregular-table", message, row.span, suggestion)


def _runs_of_rows(lines: list[PrintedLine]) -> Iterator[list[PrintedLine]]:
    for is_row, group in groupby(lines, lambda line: len(line.cells) > 1 and not line.furniture):
        rows = list(group)
        starts = [at for at, row in enumerate(rows) if row.parted or not at] if is_row else []
        yield from (rows[start:end] for start, end in pairwise([*starts, len(rows)]))


def _chapters(headings: list[_Heading], has_levels: bool) -> dict[str, list[_Heading]]:
    """The files' names sort in the book's order, and bear its chapters' numbers where they can."""
    if not has_levels:
        return {"rules/1-rules.rules": headings}
    chapters = [list(group) for _, group in groupby(headings, lambda each: each.chapter)]
    numbers: list[int] = []
    for first, *_ in chapters:
        numbers.append(first.chapter[-1] if first.chapter else numbers[-1] + 1 if numbers else 0)
    if not all(a < b for a, b in pairwise(numbers)) or (chapters[0][0].chapter and not numbers[0]):
        numbers = list(range(1, len(chapters) + 1))
    titles = (first.title if first.chapter else first.citation for first, *_ in chapters)
    stems = (_slug(title, "-") or "rules" for title in titles)
    return {
        f"rules/{number}-{stem}{'-matter' * (not number and stem == 'front')}.rules": chapter
        for number, stem, chapter in zip(numbers, stems, chapters, strict=True)
    }


def _warn_of_numbers(headings: Headings, report: Report) -> None:
    for each in headings.doubtful:
        message = f"`{each.number.citation}` is out of order here, so this line was kept as prose"
        suggestion = "if it is a heading, make it one in the rules"
        report.warning("doubtful-heading", message, each.lines[0].span, suggestion)
    for each in headings.misplaced:
        message = f"`{each.number.citation}` is out of order here, but looks like a heading"
        suggestion = "it heads a section: check its number, and the prose on either side"
        report.warning("misplaced-heading", message, each.lines[0].span, suggestion)
    for before, each in headings.gaps:
        message = f"the numbers jump from `{before.number.citation}` to `{each.number.citation}`"
        suggestion = "if the book has headings between them, look for them in the prose above"
        report.warning("numbering-gap", message, each.lines[0].span, suggestion)
    for first, *others in headings.changes:
        lines = counted(1 + len(others), "numbered line")
        message = f"from here, {lines} seemed to cite sections and not to head any"
        suggestion = "they were kept as comments: if they are rules, make them sections"
        report.warning("list-of-changes", message, first.lines[0].span, suggestion)


def _warn_of_matter(lines: list[PrintedLine], matter: set[int], report: Report) -> None:
    warned = {each.span for each in report.diagnostics}
    starts = sorted(at for at in matter if at - 1 not in matter)
    for start, end in zip(starts, sorted(at for at in matter if at + 1 not in matter), strict=True):
        if lines[start].span not in warned:
            message = f"from here, {counted(end - start + 1, 'line')} seemed to hold no rules"
            suggestion = "they were kept as comments: move any rules among them into sections"
            report.warning("back-matter", message, lines[start].span, suggestion)
