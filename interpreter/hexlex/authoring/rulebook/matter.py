"""Headings without numbers: those that head rules, and those that head other matter."""

from __future__ import annotations

import re
from collections.abc import Collection

from hexlex.authoring.rulebook.candidates import Candidate
from hexlex.authoring.rulebook.lines import PrintedLine
from hexlex.authoring.rulebook.numbers import read_number

_CHANGES = (
    r"what(?:'s| is) (?:new|changed)(?: in .*)?|(?:\w+ )?(?:errata|addenda)(?: and .*)?"
    r"|(?:(?:list|summary) of |rules? )?changes"
    r"(?: (?:from|since|in) .*(?:edition|version|[0-9]).*)?"
    r"|change ?log|(?:revision|version) history|正誤表|変更点|[改更][訂新]履歴"
)
_OTHER = (
    r"(?:table of )?contents|index(?: (?:to|of) .*)?|(?:game )?credits|acknowledge?ments"
    r"|(?:selected )?bibliography(?: .*)?|(?:extended|comprehensive) examples? of play"
    r"|(?:.* )?(?:design|designer|developer|historical|player|card)(?:'?s'?)? notes(?: .*)?"
    r"|目次|索引|参考文献|クレジット|デザイナーズ・?ノート"
)
_WIDEST_TITLE = 60


def _is_titled(pattern: str, line: PrintedLine) -> bool:
    if line.width > _WIDEST_TITLE or line.cells or read_number(line.folded):
        return False
    title = line.folded.replace("\u2019", "'").strip("#=*_ :?").lower()
    if not line.rank and (
        line.text[0].islower() or line.text.endswith(".") or title.count(" ") > 3
    ):
        return False
    return bool(re.fullmatch(pattern, title))


def lists_changes(line: PrintedLine) -> bool:
    return _is_titled(_CHANGES, line)


def under_matter(lines: list[PrintedLine], numbered: Collection[int]) -> set[int]:
    """The lines from each title of contents, changes, notes or an index to where rules resume.

    They resume at a numbered heading or, before the first of those, at any heading that is as
    prominent as the title.
    """
    first = min(numbered, default=len(lines))
    found: set[int] = set()
    title: PrintedLine | None = None
    for at, line in enumerate(lines):
        if at in numbered or (title and max(title.rank, 1) <= line.rank and at < first):
            title = None
        if at not in numbered and not title and _is_titled(f"{_CHANGES}|{_OTHER}", line):
            title = line
        if title:
            found.add(at)
    return found


def titled_headings(
    lines: list[PrintedLine], numbered: list[Candidate], matter: set[int]
) -> list[int]:
    """The headings that are cited by their titles.

    Among numbered sections only one as prominent as a chapter counts: `General Rule` and the
    caption of an example belong to the section that they stand in. The book's title is none.
    """
    taken = {line for each in numbered for line in each.lines}
    ranks = [line.rank for line in lines if line.rank]
    lowest, highest = 1, max(ranks, default=0)
    if any(each.number.has_levels for each in numbered):
        lowest = highest = max(each.lines[0].rank for each in numbered)
    elif len(ranks) > 1 and ranks.count(highest) == 1 and ranks[0] == highest:
        highest -= 1
    found = [
        at
        for at, line in enumerate(lines)
        if max(lowest, 1) <= line.rank <= highest and at not in matter and line not in taken
        if any(map(str.isalpha, line.text)) and not (numbered and read_number(line.folded))
    ]
    # Before the first numbered section, a heading with nothing under it is part of the cover.
    first = numbered[0].at if numbered else 0
    return [at for at in found if at > first or not numbered or _has_prose(lines, at, matter)]


def _has_prose(lines: list[PrintedLine], at: int, matter: set[int]) -> bool:
    is_title = at == 0 and not _is_titled("introduction|overview|はじめに", lines[at])
    return not is_title and not lines[at + 1].rank and at + 1 not in matter
