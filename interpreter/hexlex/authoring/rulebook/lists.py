"""Numbered lines that only look like headings: contents, lettered phases and a list's steps."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product

from hexlex.authoring.rulebook.candidates import Candidate, letters_of
from hexlex.authoring.rulebook.lines import PrintedLine
from hexlex.authoring.rulebook.numbers import Key, Succession, step

_LEADERS = re.compile(r"(?:(?:[.·・･_] ?){4}|[…‥]) *(?P<page>(?:p\.? ?)?[0-9]{1,3})?$", re.I)
_PAGE = re.compile(r" [0-9]{1,3}$")
_FEWEST_ENTRIES = 3
_MOST_TWINS = 20
_LINES_OF_AN_ENTRY = 3
_LINES_OF_AN_ITEM = 5
_LINES_BETWEEN_LEADERS = 25


def same_section(a: Candidate, b: Candidate) -> bool:
    shorter, longer = sorted((a.words, b.words), key=len)
    return a.number.key == b.number.key and bool(shorter) and longer.startswith(shorter[:20])


def contents(candidates: list[Candidate], lines: list[PrintedLine]) -> set[Candidate]:
    """Entries point to a page, or stand close together and name sections that stand elsewhere."""
    runs = list(_runs(candidates, lines))
    size = {each: _breadth(run) for run in runs for each in run}
    entries = set(_among_leaders(candidates, lines))
    by_key: dict[Key, list[Candidate]] = defaultdict(list)
    for each in sorted(candidates, key=lambda each: -each.score):
        if each not in entries:
            by_key[each.number.key].append(each)

    def stands_elsewhere(entry: Candidate) -> bool:
        return any(
            (size[twin], entry.at) < (size[entry], twin.at) and same_section(entry, twin)
            for twin in by_key[entry.number.key][:_MOST_TWINS]
            if twin not in entries
        )

    for before, run, after in zip([[], *runs], runs, [*runs[1:], []], strict=False):
        is_in_its_place = _leads_to(before, run) and (
            _leads_to(run, after) or not stands_elsewhere(run[-1])
        )
        if size[run[0]] >= _FEWEST_ENTRIES and not is_in_its_place:
            paged = [each for each in run if _PAGE.search(each.lines[-1].folded[-20:])]
            named = [each for each in run if not each.lines[0].rank and stands_elsewhere(each)]
            if 3 * len(paged) > 2 * len(run) or len(named) > 1:
                # The last may be the true heading that follows the list.
                plain = (each for each in run[:-1] if each.title and not each.lines[0].rank)
                entries.update(plain, paged, named)
    return entries


def _leads_to(run: list[Candidate], after: list[Candidate]) -> bool:
    keys = product(run[-1].number.keys, after[0].number.keys) if run and after else ()
    return any(step(*pair) is Succession.NEXT for pair in keys)


def _among_leaders(candidates: list[Candidate], lines: list[PrintedLine]) -> Iterator[Candidate]:
    """Rows of dots mark the contents, even where copying has parted numbers from their titles."""
    leaders = {
        at: found for at, line in enumerate(lines) if (found := _LEADERS.search(line.folded[-20:]))
    }
    among = set(leaders)
    for start, end in pairwise(leaders):
        between = range(start + 1, end)
        if len(between) < _LINES_BETWEEN_LEADERS and not any(
            lines[at].ends_sentence for at in between
        ):
            among.update(between)
    inside = {each for each in candidates if each.at in among or each.at + 1 in leaders}
    elsewhere = {each.number.key for each in candidates if each not in inside}
    for each in inside:
        if each.number.key in elsewhere or (each.at in leaders and leaders[each.at]["page"]):
            yield each


def confirm_titles(
    candidates: list[Candidate], entries: set[Candidate], lines: list[PrintedLine]
) -> None:
    """The contents vouch for a heading, and tell where a wrapped title ends."""
    titles = {(each.number.key, each.words) for each in entries if each.words}
    for each in candidates:
        for size in (3, 2, 1):
            taken = lines[each.at : each.at + size]
            text = "".join(line.text for line in taken)[each.number.end :]
            if letters_of(taken[-1].text) and (each.number.key, letters_of(text)) in titles:
                each.take_title(taken)
                each.score = max(each.score + 2, 1)
                break


def _runs(candidates: list[Candidate], lines: list[PrintedLine]) -> Iterator[list[Candidate]]:
    """Rising numbers with no prose between them."""
    run = candidates[:1]
    for last, each in pairwise(candidates):
        if (
            each.at - last.at > _LINES_OF_AN_ENTRY
            or not _rises(last, each)
            or (each.number.has_levels > last.number.has_levels and not last.opens(each))
            or any(line.ends_sentence for line in lines[last.at : each.at])
        ):
            yield run
            run = []
        run.append(each)
    if run:
        yield run


def _rises(last: Candidate, each: Candidate) -> bool:
    """A lettered step such as `B.` may be read as a chapter, but goes on no list of sections."""
    keys = each.number.keys if each.number.has_levels else [each.number.key]
    return max(keys) > min(last.number.keys)


def _breadth(run: list[Candidate]) -> int:
    """A chapter's heading straight above its first section's counts as one with it."""
    return 1 + sum(not a.number.holds(b.number) for a, b in pairwise(run))


def list_items(candidates: list[Candidate]) -> set[Candidate]:
    """Those that count on from a 1 which stands inside some section."""
    items: set[Candidate] = set()
    last: dict[str, Candidate] = {}
    in_a_section = False
    for each in candidates:
        form, key = each.number.form, each.number.key
        if each.number.has_levels:
            in_a_section = in_a_section or each.score > 0
            continue
        before = last.get(form)
        if key[-1] == 1:
            if in_a_section or (before and before.number.key[-1]):
                items.add(each)
        elif (
            before in items
            and before
            and key[-1] == before.number.key[-1] + 1
            and each.at - before.at <= _LINES_OF_AN_ITEM
            and each.title.isupper() <= before.title.isupper()
        ):
            items.add(each)
        last[form] = each
    return items


def lettered_steps(candidates: list[Candidate]) -> set[Candidate]:
    """Where the sections are numbered, `C.` and `C.1` are steps of the one that they stand in.

    Past the last numbered section, `A.1` may start an appendix.
    """
    likely = [each for each in candidates if each.number.has_levels and each.score > 0]
    numbered = [each for each in likely if not each.number.key[0]]
    if 2 * len(numbered) <= len(likely):
        return set()
    lettered = [each for each in candidates if each.number.keys[-1][0]]
    after = next((each for each in lettered if each.at > numbered[-1].at), None)
    has_appendix = after is not None and after.number.has_levels
    return {each for each in lettered if each.at < numbered[-1].at or not has_appendix}
