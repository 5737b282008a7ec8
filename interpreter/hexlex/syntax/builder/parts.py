"""The walk over the parser's reductions, and a reduction's children in a handy form."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from hexlex.core.citations import normal_citation
from hexlex.core.diagnostics import error
from hexlex.core.folding import folded, folded_in_place
from hexlex.core.limits import Limits
from hexlex.core.source import Span, composed
from hexlex.syntax import tree
from hexlex.syntax.grammar import Reduction, Token

_KEPT_TOKENS = frozenset(
    ["NAME", "NUMBER", "STRING", "PLACE", "DICE", "CITATION", "HEADING", "TEXT", "ROW"]
)


class Parts:
    """A reduction's children: `items` in order, and apart from them the clauses, by rule name."""

    def __init__(self, span: Span) -> None:
        self.span = span
        self.items: list[Any] = []
        self.clauses: list[tuple[str, Parts]] = []

    def clause(self, name: str) -> Parts | None:
        return next((parts for each, parts in self.clauses if each == name), None)

    def all(self, name: str) -> list[Any]:
        return [item for each, parts in self.clauses if each == name for item in parts.items]

    def one(self, name: str) -> Any:
        return next(iter(self.all(name)), None)

    def words(self, name: str) -> list[str]:
        """The text of each clause of this name that holds only keywords or punctuation."""
        return [folded(parts.span.one_line) for each, parts in self.clauses if each == name]

    def citations(self, name: str) -> list[tree.Word]:
        return [each for word in self.all(name) for each in split_citations(word)]


def split_citations(word: tree.Word) -> list[tree.Word]:
    citations = []
    text = folded_in_place(word.span.text)
    for match in re.finditer(r"[^\[\],\s](?:[^\[\],]*[^\[\],\s])?", text):
        citations.append(tree.Word(word.span.part(*match.span()), normal_citation(match[0])))
    if not citations:
        raise error("syntax", "this citation is empty", word.span, "write one such as [3.2]")
    return citations


class Walker:
    """Calls the method that is named for each grammar rule. A rule without one is a clause."""

    def __init__(self, limits: Limits, parse: Callable[[Span, Limits], tree.Expression]) -> None:
        self._limits = limits
        self._parse = parse

    def build(self, reduction: Reduction) -> Any:
        parts = self._parts(reduction)
        node = getattr(self, f"_{reduction.name}")(parts)
        if parts.clauses and isinstance(node, tree.Statement) and parts.clause("seen"):
            node.audience = parts.one("seen")
        return node

    def _parts(self, reduction: Reduction) -> Parts:
        parts = Parts(reduction.span)
        for child in reduction.children:
            if isinstance(child, Token):
                if child.type in _KEPT_TOKENS:
                    text = composed(child.text)
                    parts.items.append(tree.Word(child.span, text))
            elif hasattr(self, f"_{child.name}"):
                parts.items.append(self.build(child))
            else:
                parts.clauses.append((child.name, self._parts(child)))
        return parts

    def _group(self, parts: Parts) -> Any:
        return parts.items[0]

    _request = _group
