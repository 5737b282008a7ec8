"""A rulebook's text as `.rules` files, a chapter in each. Every line of the text is kept."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from hexlex.authoring.rulebook.candidates import Candidate
from hexlex.authoring.rulebook.headings import Headings, find_headings
from hexlex.authoring.rulebook.lines import PrintedLine, read_lines
from hexlex.authoring.rulebook.numbers import Key
from hexlex.core.diagnostics import Diagnostic, Report, error
from hexlex.core.source import Source
from hexlex.core.wording import joined
from hexlex.render.safety import printable

_LONGEST_FILE_NAME = 40


@dataclass
class Outline:
    """`front` and `furniture` count the lines that became comments."""

    files: dict[str, str]
    citations: list[str]
    front: int
    furniture: int
    warnings: list[Diagnostic]


def outline(source: Source) -> Outline:
    lines = read_lines(source)
    headings = find_headings(lines)
    if not headings.chosen:
        message = f"no line of `{source.name}` is a numbered heading"
        suggestion = "start each section on a new line with its number, as in `3.2 Odds`"
        raise error("no-headings", message, source.line_span(1), suggestion)
    citations = _citations(headings.chosen)
    index = {line: at for at, line in enumerate(lines)}
    starts = [index[each.lines[0]] for each in headings.chosen]
    sections = {
        each: "\n".join(_section(each, citations[each], lines[start:end])) + "\n"
        for each, (start, end) in zip(headings.chosen, pairwise([*starts, None]), strict=True)
    }
    files = {
        name: "\n".join(sections[each] for each in chapter)
        for name, chapter in _chapters(headings.chosen).items()
    }
    if front := [line for line in lines[: starts[0]] if line.text]:
        comments = "".join(f"# {_safe(line.text)}\n" for line in front)
        files["rules/0-front.rules"] = "# What stands before the first heading:\n#\n" + comments
    furniture = sum(line.furniture for line in lines[starts[0] :])
    warnings = _warnings(headings, citations)
    return Outline(files, list(citations.values()), len(front), furniture, warnings)


def _citations(headings: list[Candidate]) -> dict[Candidate, str]:
    seen: Counter[str] = Counter()
    citations = {}
    for each in headings:
        printed = each.number.citation
        seen[printed] += 1
        citations[each] = printed if seen[printed] == 1 else f"{printed} ({seen[printed]})"
    return citations


def _safe(text: str) -> str:
    """Tabs part a table's cells, and so are kept."""
    return "\t".join(map(printable, text.split("\t")))


def _section(heading: Candidate, citation: str, lines: list[PrintedLine]) -> Iterator[str]:
    yield f"[{citation}] {_safe(' '.join(heading.title.split()))}".rstrip()
    if heading.rest:
        yield f"> {_safe(heading.rest)}"
    before = heading.lines[0] if heading.rest else None
    blank = new_page = False
    for line in lines:
        if not line.text:
            blank = True
        elif line.furniture:
            new_page = True
            yield f"# {_safe(line.text)}"
        elif line not in heading.lines:
            # A page may end in the middle of a sentence, which is no new paragraph.
            if before and blank and (before.ends_sentence or not (new_page or line.starts_page)):
                yield ">"
            yield f"> {_safe(line.text)}"
            before, blank, new_page = line, False, False


def _chapters(headings: list[Candidate]) -> dict[str, list[Candidate]]:
    """The files' names sort in the book's order, and bear its chapters' numbers where they can."""
    if not any(each.number.has_levels for each in headings):
        return {"rules/1-rules.rules": headings}
    chapters = [list(group) for _, group in groupby(headings, _chapter)]
    numbers = [_chapter(first)[-1] for first, *_ in chapters]
    if not all(a < b for a, b in pairwise([0, *numbers])):
        numbers = list(range(1, len(chapters) + 1))
    return {
        f"rules/{number}-{_file_name(chapter[0].title)}.rules": chapter
        for number, chapter in zip(numbers, chapters, strict=True)
    }


def _chapter(heading: Candidate) -> Key:
    """`A1.2` is in chapter A1, and `A.2` in chapter A."""
    return heading.number.key[: 1 if re.match(r"[A-Z]\.", heading.number.citation) else 2]


def _file_name(title: str) -> str:
    return re.sub(r"[\W_]+", "-", title.lower())[:_LONGEST_FILE_NAME].strip("-") or "rules"


def _warnings(headings: Headings, citations: dict[Candidate, str]) -> list[Diagnostic]:
    report = Report()
    if again := [each for each in citations if citations[each] != each.number.citation]:
        names = joined(f"[{citations[each]}]" for each in again)
        message = f"a number can head only one section, so those that repeat one became {names}"
        suggestion = "give each its own citation, or join it to the first"
        report.warning("repeated-number", message, again[0].lines[0].span, suggestion)
    for each in headings.doubtful:
        message = f"`{each.number.citation}` is out of order here, so this line was kept as prose"
        suggestion = "if it is a heading, make it one in the rules"
        report.warning("doubtful-heading", message, each.lines[0].span, suggestion)
    for before, each in headings.gaps:
        message = f"the numbers jump from `{before.number.citation}` to `{each.number.citation}`"
        suggestion = "if the book has headings between them, look for them in the prose above"
        report.warning("numbering-gap", message, each.lines[0].span, suggestion)
    return sorted(report.diagnostics, key=lambda each: each.line or 0)
