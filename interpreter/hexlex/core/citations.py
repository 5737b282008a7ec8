"""Citations are text: `8.10` is not `8.1`, and comes after `8.9`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import takewhile

from hexlex.core.wording import joined


def natural_key(text: str) -> tuple[tuple[int, str] | str, ...]:
    """Sorts the numbers inside a text as numbers."""
    parts = re.split(r"([0-9]+)", text)
    return tuple(
        (len(part.lstrip("0")), part.lstrip("0")) if index % 2 else part
        for index, part in enumerate(parts)
    )


def normal_citation(text: str) -> str:
    bare = text.strip().removeprefix("[").removesuffix("]")
    return unicodedata.normalize("NFC", " ".join(bare.split()))


def near_citations(wanted: str, known: Iterable[str]) -> list[str]:
    """The sections that a reader who asked for `wanted` may have meant, the likeliest first."""
    key = natural_key(wanted.casefold())

    def shared_parts(citation: str) -> int:
        pairs = zip(key, natural_key(citation.casefold()), strict=False)
        return sum(1 for part, _ in takewhile(lambda pair: pair[0] == pair[1], pairs) if part)

    ordered = sorted(known, key=natural_key)
    best = max(map(shared_parts, ordered), default=0)
    family = [citation for citation in ordered if best and shared_parts(citation) == best]
    before = [citation for citation in family if natural_key(citation) < natural_key(wanted)]
    start = max(0, min(len(before) - 2, len(family) - 3))
    return family[start : start + 3] or get_close_matches(wanted[:100], ordered, n=3, cutoff=0.5)


def suggest_citation(wanted: str, known: Iterable[str]) -> str:
    if near := near_citations(wanted, known):
        return f"did you mean {joined((f'[{citation}]' for citation in near), 'or')}?"
    return f"a section is declared by a heading such as `[{wanted}] Title`"
