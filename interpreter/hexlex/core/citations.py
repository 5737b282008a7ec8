"""Citations are text: `8.10` is not `8.1`, and comes after `8.9`."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import takewhile

from hexlex.core.effort import spend
from hexlex.core.folding import folded
from hexlex.core.source import composed
from hexlex.core.wording import close_matches, joined


def natural_key(text: str) -> tuple[tuple[int, str] | str, ...]:
    """Sorts the numbers inside a text as numbers."""
    parts = re.split(r"([0-9]+)", text)
    return tuple(
        (len(part.lstrip("0")), part.lstrip("0")) if index % 2 else part
        for index, part in enumerate(parts)
    )


def normal_citation(text: str) -> str:
    bare = folded(text).strip().removeprefix("[").removesuffix("]")
    return composed(" ".join(bare.split()))


def near_citations(wanted: str, known: Iterable[str]) -> list[str]:
    """The sections that a reader who asked for `wanted` may have meant, the likeliest first."""
    key = natural_key(wanted.casefold())

    def shared_parts(citation: str) -> int:
        pairs = zip(key, natural_key(citation.casefold()), strict=False)
        return sum(1 for part, _ in takewhile(lambda pair: pair[0] == pair[1], pairs) if part)

    shared = {citation: shared_parts(citation) for citation in known}
    spend(sum(4 + len(citation) // 4 for citation in shared))
    best = max(shared.values(), default=0)
    if not best:
        return close_matches(wanted, shared, 3, cutoff=0.5)
    family = sorted((citation for citation in shared if shared[citation] == best), key=natural_key)
    before = bisect_left(family, natural_key(wanted), key=natural_key)
    start = max(0, min(before - 2, len(family) - 3))
    return family[start : start + 3]


def suggest_citation(wanted: str, known: Iterable[str]) -> str:
    if near := near_citations(wanted, known):
        return f"did you mean {joined((f'[{citation}]' for citation in near), 'or')}?"
    return f"a section is declared by a heading such as `[{wanted}] Title`"
