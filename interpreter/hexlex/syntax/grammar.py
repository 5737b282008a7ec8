"""The Lark parser, built once."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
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
        height, end = 0, start.end
        for child in children:
            if child.height > height:
                height = child.height
            if child.span.end > child.span.start:
                end = child.span.end
        self.height: int = height + 1
        self.span: Span = start if end == start.end else Span(start.source, start.start, end)


@dataclass(slots=True)
class Token:
    """What Lark's parser needs of a token. A WORD gets its type when the parser is ready for it."""

    type: str
    span: Span
    height: int = 0

    @property
    def text(self) -> str:
        """Code as if it had been typed in ASCII; prose and a table's row as they stand."""
        return self.span.text if self.type in ("TEXT", "ROW") else self.span.code


class _Reducer:
    """Lark calls this as it reduces, so that no deep tree is ever walked to be measured."""

    def __default__(self, name: str, children: list[Any], meta: object) -> Any:
        if name.startswith("_"):
            return Tree(name, children)
        return Reduction(str(name), children, children[0].span)


@cache
def parser() -> Lark:
    return build_parser(transformer=_Reducer(), cache=_cache_file() or False)


def _cache_file() -> str | None:
    """Working out the parser's tables takes longer than most commands, so Lark keeps them here.

    It unpickles what it finds, so the folder must be this user's own and closed to others. A
    relative path is ignored, as the XDG specification says: it could lead into a stranger's files.
    """
    try:
        bases = (Path(os.environ.get(name, "")) for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"))
        folder = (next(filter(Path.is_absolute, bases), None) or Path.home() / ".cache") / "hexlex"
        if not folder.is_absolute():
            return None
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    if sys.platform != "win32" and (status.st_uid != os.getuid() or status.st_mode & 0o077):
        return None
    return str(folder / f"parser-{sys.implementation.cache_tag}.pickle")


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
