"""Noticing `hands[1]`, which other languages read as an item and this one as a citation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from hexlex.core.diagnostics import Diagnostic
from hexlex.core.source import Span
from hexlex.syntax.grammar import Token

_LONGEST_NAME = 200
# Read backwards from the bracket: a name, with the fields that lead to it, or a closing bracket.
_OPERAND = re.compile(r"\[(?:(\w+(?:\.\w+)*)|[)}])")
_BEFORE_A_CITATION = ("despite", "before", "after", "pass", "return", "cancel", "once")


def item_advice(inside: Span) -> str:
    """What to write for `hands[1]`, given the `1`. Empty unless its bracket touches a value."""
    before = inside.source.folded[max(inside.start - _LONGEST_NAME, 0) : inside.start]
    touched = _OPERAND.match(before[::-1])
    if not touched or (name := (touched[1] or "")[::-1]) in _BEFORE_A_CITATION:
        return ""
    whole = name if name[:1].isidentifier() else "LIST"
    return f"for an item of a list, write `item({whole}, {inside.one_line})`, counting from 1"


def touches_a_name(before: Token, token: Token) -> bool:
    """The parser must have told names from keywords."""
    is_next = before.span.end == token.span.start
    return is_next and (before.type, token.type) == ("NAME", "CITATION")


def inside_of(citation: Token) -> Span:
    return citation.span.part(1, len(citation.span.text) - 1)


def index_warnings(tokens: list[Token]) -> Iterator[Diagnostic]:
    for name, citation in pairwise(tokens):
        if touches_a_name(name, citation) and (advice := item_advice(inside_of(citation))):
            read_as = f"`{name.text}` with the citation {citation.text}"
            yield Diagnostic(
                "touching-citation",
                f"`{name.text}{citation.text}` is read as {read_as}",
                citation.span,
                f"{advice}; for a citation, put a space before the `[`",
                severity="warning",
            )
