"""The Lark parser, built once."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from lark import Lark, Tree

from hexlex.core.data import GRAMMAR
from hexlex.core.source import Span


class Reduction:
    """A grammar rule that has matched, with its children, before it becomes a syntax node."""

    __slots__ = ("children", "height", "name", "span")

    def __init__(self, name: str, children: list[Reduction | Token], start: Span) -> None:
        self.name = name
        self.children = children
        self.height: int = 1 + max(child.height for child in children)
        last = next((child.span for child in reversed(children) if child.span.text), start)
        self.span: Span = start.to(last)


@dataclass(slots=True)
class Token:
    """What Lark's parser needs of a token. A WORD gets its type when the parser is ready for it."""

    type: str
    span: Span
    height: int = 0


class _Reducer:
    """Lark calls this as it reduces, so that no deep tree is ever walked to be measured."""

    def __default__(self, name: str, children: list[Any], meta: object) -> Any:
        if name.startswith("_"):
            return Tree(name, children)
        return Reduction(str(name), children, children[0].span)


@cache
def parser() -> Lark:
    return build_parser(transformer=_Reducer())


def build_parser(**options: Any) -> Lark:
    make: Callable[..., Lark] = Lark
    return make(
        GRAMMAR.read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start=["item", "request"],
        keep_all_tokens=True,
        **options,
    )


@cache
def spellings() -> dict[str, str]:
    """The terminal that each keyword and each piece of punctuation is."""
    terminals = parser().terminals
    return {each.pattern.value: each.name for each in terminals if each.pattern.type == "str"}


def pattern(terminal: str) -> str:
    return parser().get_terminal(terminal).pattern.to_regexp()
