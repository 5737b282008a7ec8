"""Choosing the headings.

No line can be judged alone: `3.2 Odds` may be a heading, an entry in the contents, or a reference
that a line break left in column one. So each candidate scores for its looks, each pair for how well
the second number follows the first, and the headings are the chain with the best total. Plain
numbers (`3.`, `(3)`, `第3章`) also count the items of lists, so only one such form may be chosen.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from heapq import nlargest
from itertools import pairwise

from hexlex.authoring.rulebook.candidates import Candidate, find_candidates
from hexlex.authoring.rulebook.lines import PrintedLine
from hexlex.authoring.rulebook.lists import confirm_titles, contents, list_items, same_section
from hexlex.authoring.rulebook.numbers import Key, Succession, step

_WORTH = {
    Succession.NEXT: 3,
    Succession.SKIP: 1,
    Succession.LEAP: -1,
    Succession.SAME: -2,
    Succession.BACK: -5,
}
_CHAINS_KEPT = 24
_FORMS_TRIED = 6
_CONVINCING = 3


@dataclass(frozen=True)
class _Chain:
    total: int
    key: Key
    last: Candidate | None = None
    before: _Chain | None = None


@dataclass
class Headings:
    """`doubtful` look like headings, but are out of order. `gaps` follow missing numbers."""

    chosen: list[Candidate]
    doubtful: list[Candidate]
    gaps: list[tuple[Candidate, Candidate]]


def find_headings(lines: list[PrintedLine]) -> Headings:
    lines = [line for line in lines if line.text and not line.furniture]
    found = find_candidates(lines)
    entries = contents(found, lines)
    found = [each for each in found if each not in entries]
    confirm_titles(found, entries, lines)
    found = _in_the_usual_form(found)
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
    links = _links(max(chains, key=lambda chain: chain.total))
    chosen = [candidate for candidate, _ in links]
    by_key = {each.number.key: each for each in chosen}
    doubtful = [
        each
        for each in sorted(set(found) - set(chosen), key=lambda each: each.at)
        if each.number.has_levels and each.score >= _CONVINCING
        if not (each.number.key in by_key and same_section(each, by_key[each.number.key]))
    ]
    gaps = [
        (a, b)
        for (a, last), (b, key) in pairwise(links)
        if step(last, key) in (Succession.SKIP, Succession.LEAP)
    ]
    return Headings(chosen, doubtful, gaps)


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
            return 3 * _WORTH[Succession.BACK]
    return _WORTH[taken]


def _links(chain: _Chain) -> list[tuple[Candidate, Key]]:
    links = []
    while chain.last and chain.before:
        links.append((chain.last, chain.key))
        chain = chain.before
    return links[::-1]
