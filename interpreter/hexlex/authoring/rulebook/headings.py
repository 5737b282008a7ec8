"""Choosing the headings.

No line can be judged alone: `3.2 Odds` may be a heading, an entry in the contents, or a reference
that a line break left in column one. So each candidate scores for its looks, each pair for how well
the second number follows the first, and the headings are the chain with the best total. Plain
numbers (`3.`, `(3)`, `第3章`) also count the items of lists, so only one such form may be chosen.

The count may start again, as a second booklet's does. But a stretch that picks here and there among
the numbers of a longer one is a list of changes, and heads nothing.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from heapq import nlargest
from itertools import pairwise

from hexlex.authoring.rulebook.candidates import Candidate, find_candidates
from hexlex.authoring.rulebook.lines import PrintedLine, is_plain
from hexlex.authoring.rulebook.lists import (
    confirm_titles,
    contents,
    lettered_steps,
    list_items,
    same_section,
)
from hexlex.authoring.rulebook.matter import lists_changes, under_matter
from hexlex.authoring.rulebook.numbers import Key, Succession, read_number, step

_WORTH = {
    Succession.NEXT: 3,
    Succession.SKIP: 1,
    Succession.LEAP: -1,
    Succession.SAME: -2,
    Succession.BACK: -5,
}
_BARRED = -1_000_000
_CHAINS_KEPT = 24
_FORMS_TRIED = 6
_CONVINCING = 3
_LINES_OF_PREAMBLE = 3

_Links = list[tuple[Candidate, Key]]


@dataclass(frozen=True)
class _Chain:
    total: int
    key: Key
    last: Candidate | None = None
    before: _Chain | None = None


@dataclass
class Headings:
    """The numbered headings, and the doubts about them."""

    chosen: list[Candidate]
    doubtful: list[Candidate]  # They look like headings, but are out of order.
    misplaced: list[
        Candidate
    ]  # They are out of order, but their type or their run leaves no doubt.
    gaps: list[tuple[Candidate, Candidate]]  # Numbers are missing between the two.
    changes: list[list[Candidate]]  # Lists that cite sections, and head none.


def find_headings(lines: list[PrintedLine]) -> Headings:
    """`lines` hold no furniture."""
    found = find_candidates(lines)
    entries = contents(found, lines)
    found = [each for each in found if each not in entries]
    if is_plain(lines):
        confirm_titles(found, entries, lines)
    steps = lettered_steps(found)
    found = _in_the_usual_form(_in_the_usual_type([it for it in found if it not in steps], lines))
    parents = {a for a, b in pairwise(found) if a.opens(b)}
    titled = {each.number.key for each in found if each.number.has_levels and each.title}
    for each in list_items(found):
        if each not in parents or each.number.key in titled:
            parents.discard(each)
            each.score -= 7
    for each in parents:
        each.score += 2 if each.title else 0
    chains = (
        _best_chain([c for c in found if c.number.has_levels or c.number.form == form], parents)
        for form in ("", *_chapter_forms(found, parents))
    )
    best = _links(max(chains, key=lambda chain: chain.total))
    if _count_only_steps(best, lines):
        return Headings([], [], [], [], [])
    booklets = _booklets(best)
    main = max(reversed(booklets), key=lambda links: sum(each.score for each, _ in links))
    changes = [links for links in booklets if links is not main and _cites(links, main, lines)]
    links = [link for booklet in booklets if booklet not in changes for link in booklet]
    chosen = [candidate for candidate, _ in links]
    by_key = {each.number.key: each for each in chosen}
    settled = {each for booklet in booklets for each, _ in booklet}
    set_apart = under_matter(lines, {each.at for each in chosen})
    strays = [
        each
        for each in found
        if each not in settled and each.at not in set_apart
        if each.number.has_levels and each.score >= _CONVINCING
        if not (each.number.key in by_key and same_section(each, by_key[each.number.key]))
    ]
    # Pasted columns may come in the wrong order, which moves several headings together.
    moved = {
        each
        for a, b in pairwise(strays if is_plain(lines) else ())
        if a.title and b.title and step(a.number.key, b.number.key) is Succession.NEXT
        for each in (a, b)
    }
    misplaced = [
        each
        for each in strays
        if (each.is_set_off or each in moved) and by_key.setdefault(each.number.key, each) is each
    ]
    gaps = [
        (a, b)
        for (a, last), (b, key) in pairwise(links)
        if step(last, key) in (Succession.SKIP, Succession.LEAP)
    ]
    return Headings(
        sorted(chosen + misplaced, key=lambda each: each.at),
        [each for each in strays if by_key.get(each.number.key) is not each],
        misplaced,
        gaps,
        [[each for each, _ in booklet] for booklet in changes],
    )


def _count_only_steps(links: _Links, lines: list[PrintedLine]) -> bool:
    """Whether the numbers start again under unnumbered chapters, so that none can be a citation."""
    ranked = [line for line in lines if line.rank and read_number(line.folded)]
    return not any(each.number.has_levels for each, _ in links) and 2 * len(links) <= len(ranked)


def _booklets(links: _Links) -> list[_Links]:
    """The stretches within which the numbers rise."""
    starts = [at for at in range(1, len(links)) if links[at][1] < links[at - 1][1]]
    return [links[start:end] for start, end in pairwise([0, *starts, len(links)])]


def _cites(links: _Links, main: _Links, lines: list[PrintedLine]) -> bool:
    """Whether this stretch speaks of the main one's sections."""
    keys, first = {key for _, key in main}, links[0][0]
    if 2 * sum(key in keys for _, key in links) <= len(links):
        return False
    jumps = sum(step(a, b) is not Succession.NEXT for (_, a), (_, b) in pairwise(links))
    is_announced = any(map(lists_changes, lines[max(first.at - _LINES_OF_PREAMBLE, 0) : first.at]))
    return is_announced or links[0][1] != main[0][1] or 3 * jumps > len(links)


def _in_the_usual_type(found: list[Candidate], lines: list[PrintedLine]) -> list[Candidate]:
    """Where a book sets its headings off, a number in plain type is a reference or an item."""
    likely = [each for each in found if each.number.has_levels and each.score > 0]
    if likely and 4 * sum(each.is_set_off for each in likely) >= 3 * len(likely):
        for each in found:
            each.score -= 0 if each.is_set_off else 4
    if sum(line.rank > 0 for line in lines) < 2:
        return found
    # Chapters that were set by hand may be alike only in their capitals.
    capitals = {each.number.form for each in found if each.lines[0].rank and each.title.isupper()}
    return [
        each
        for each in found
        if each.number.has_levels
        or each.lines[0].rank
        or (each.number.form in capitals and each.title.isupper())
    ]


def _chapter_forms(found: list[Candidate], parents: set[Candidate]) -> list[str]:
    """The forms of plain number that may head chapters: best, those seen above their sections."""
    plain = [each for each in found if not each.number.has_levels]
    proven = Counter(each.number.form for each in plain if each in parents and each.score > 2)
    forms = proven if proven.total() > 2 else Counter(each.number.form for each in plain)
    return [form for form, _ in forms.most_common(_FORMS_TRIED)]


def _in_the_usual_form(found: list[Candidate]) -> list[Candidate]:
    """Where headings are `[3.2]`, a `3.2` is likely a reference, and `4-4` is surely a counter."""
    weights: Counter[str] = Counter()
    for each in found:
        if each.number.has_levels and each.score > 0:
            weights[each.number.form] += each.score * (1 if "-" in each.number.form else 2)
    usual = max(weights, key=weights.__getitem__, default="")
    for each in found:
        if each.number.has_levels and each.number.form != usual:
            each.score -= 2
    return [each for each in found if "-" not in each.number.form or "-" in usual]


def _best_chain(found: list[Candidate], parents: set[Candidate]) -> _Chain:
    start = _Chain(0, (0,))
    chains: dict[Key, _Chain] = {}
    earlier: dict[Key, Candidate] = {}
    for each in found:
        twin = earlier.get(each.number.key)
        # A running head repeats a heading; only a new part of the book starts the count again.
        is_echo = twin is not None and same_section(twin, each) and twin.score >= each.score
        may_go_back = not is_echo and (each.number.has_levels or each in parents)
        kept = [*chains.values(), start]
        for key in each.number.keys:
            worth, before = max(
                ((chain.total + _worth(chain, each, key, may_go_back), chain) for chain in kept),
                key=lambda pair: pair[0],
            )
            if key not in chains or worth + each.score > chains[key].total:
                chains[key] = _Chain(worth + each.score, key, each, before)
        if len(chains) > 2 * _CHAINS_KEPT:
            chains = dict(nlargest(_CHAINS_KEPT, chains.items(), key=lambda pair: pair[1].total))
        earlier[each.number.key] = each
    return max([start, *chains.values()], key=lambda chain: chain.total)


def _worth(chain: _Chain, each: Candidate, key: Key, may_go_back: bool) -> int:
    taken = step(chain.key, key)
    if chain.last is None:
        return max(_WORTH[taken], 0)
    if taken in (Succession.SAME, Succession.BACK):
        reopens = len(key) == 2 and key == chain.key[:2] and not each.number.has_levels
        if reopens or not (may_go_back and chain.last.number.has_levels):
            return _BARRED
        if taken is Succession.BACK and max(key[1:], default=0) > 1:
            return _BARRED  # A count that starts again starts from 1.
    return _WORTH[taken]


def _links(chain: _Chain) -> _Links:
    links = []
    while chain.last and chain.before:
        links.append((chain.last, chain.key))
        chain = chain.before
    return links[::-1]
