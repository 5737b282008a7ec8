"""Reading a declaration that does not parse, as most do not while they are being typed.

The locals are found from the tokens alone: by the words that declare them, by brackets and by
indentation.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from hexlex.core.source import Span
from hexlex.formatter.comments import indent_of
from hexlex.syntax.grammar import Token
from hexlex.syntax.tokens import scan

AMENDING = ("override", "modify", "forbid", "permit")
TRIGGERING = ("before", "after", "instead", "at")
_DEPTHS = {"(": 1, "{": 1, ")": -1, "}": -1}
# The word that declares a local, and those that may follow the local's name.
_DECLARING = {
    "let": ("=", ":"),
    "roll": ("=",),
    "draw": ("from",),
    "choose": ("from",),
    "some": ("from",),
    "for": ("in",),
}
_MOST_TOKENS = 5_000


@dataclass
class Binder:
    """Where a local is declared, and what tells its type."""

    name: Token
    how: str  # `code` is its "type", its "value", or a list that it is an "item" of; or "position"
    code: list[Token]
    position: int = 0
    within: tuple[int, int] | None = None  # Where it is seen, unless indentation decides that.
    indent: int = 0  # A line with less ends its block.


def tokens_of(code: Span) -> list[Token]:
    """A line at a time, so that one line's stray characters do not hide the next."""
    tokens: list[Token] = []
    at = 0
    for line in code.text.split("\n"):
        tokens += scan(code.part(at, at + len(line)))
        at += len(line) + 1
    return tokens[:_MOST_TOKENS]


def opening(code: Span) -> tuple[str, Token | None]:
    """A declaration's first word, and the name that it declares or amends."""
    tokens = tokens_of(code.part(0, len(code.text.partition("\n")[0])))
    keyword = tokens[0].text if tokens else ""
    named = tokens[{"instead": 2, "at": 3}.get(keyword, 1) :]
    return keyword, named[0] if named and named[0].type == "WORD" else None


def _indent(span: Span) -> int:
    return indent_of(span.source.line_span(span.line).text)


def binders(tokens: list[Token]) -> list[Binder]:
    """In the order in which each may need the type of an earlier one."""
    # A bracket counts as lying outside itself.
    after = accumulate(_DEPTHS.get(token.text, 0) for token in tokens)
    depths = [depth - (token.text in "({") for token, depth in zip(tokens, after, strict=True)]
    found = [*_parameters(tokens, depths), *_viewer(tokens, depths), *_locals(tokens, depths)]
    return sorted(found, key=lambda each: each.within[0] if each.within else each.name.span.start)


def _code(tokens: list[Token], depths: list[int], start: int, *ends: str) -> list[Token]:
    """From `start` up to one of the `ends`, or the end of the brackets or the statement."""
    depth, first = depths[start - 1], tokens[start - 1].span
    for at in range(start, len(tokens)):
        token = tokens[at]
        is_next_statement = token.span.line > first.line and _indent(token.span) <= _indent(first)
        stops = token.text in (",", ":", *ends) or token.type == "CITATION"
        if depths[at] < depth or (
            depths[at] == depth and (stops or (is_next_statement and token.text not in ")}"))
        ):
            return tokens[start:at]
    return tokens[start:]


def _parameters(tokens: list[Token], depths: list[int]) -> Iterator[Binder]:
    opener = next((at for at, token in enumerate(tokens[:4]) if token.text == "("), None)
    if opener is None or tokens[0].text in ("always", "when", "piece", "option"):
        return
    position, everywhere = 0, (tokens[0].span.start, len(tokens[0].span.source.text))
    for at in range(opener + 1, len(tokens)):
        if depths[at] <= 0 or tokens[at].text == "->":
            return
        if depths[at] == 1 and tokens[at].type == "WORD" and tokens[at - 1].text in "(,":
            following = tokens[at + 1].text if at + 1 < len(tokens) else ""
            how = {":": "type", "from": "item"}.get(following, "position")
            code = _code(tokens, depths, at + 2) if how != "position" else []
            yield Binder(tokens[at], how, code, position, everywhere)
            position += 1


def _viewer(tokens: list[Token], depths: list[int]) -> Iterator[Binder]:
    """The player of a `hide ... from p` or a `show ... to p`."""
    link = {"hide": "from", "show": "to"}.get(tokens[0].text) if tokens else None
    for word, name, depth in zip(tokens[2:], tokens[3:], depths[2:], strict=False):
        if word.text == link and not depth and name.type == "WORD":
            yield Binder(name, "value", [], 0, (name.span.end, len(name.span.source.text)))
            return


def _locals(tokens: list[Token], depths: list[int]) -> Iterator[Binder]:
    for at, (keyword, name, link) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        if name.type != "WORD" or link.text not in _DECLARING.get(keyword.text, ()):
            continue
        how = "value" if keyword.text == "some" else {":": "type", "=": "value"}.get(link.text)
        ends = {"for": ("if", "for"), "let": ("=",)}.get(keyword.text, ("by", "seen"))
        binder = Binder(name, how or "item", _code(tokens, depths, at + 3, *ends))
        binder.indent = _indent(keyword.span) + (keyword.text == "for")
        if keyword.text == "for" and depths[at] > 0:
            outside = [index for index, depth in enumerate(depths) if depth < depths[at]]
            start = max(index for index in outside if index < at)
            end = next((tokens[index].span.start for index in outside if index > at), None)
            binder.within = tokens[start].span.end, end or len(name.span.source.text)
        yield binder


def visible(tokens: list[Token], cursor: Span) -> list[Binder]:
    """The locals that can be used at a point."""
    indents = {token.span.line: _indent(token.span) for token in tokens}
    indents[cursor.line] = _indent(cursor)

    def is_seen(binder: Binder) -> bool:
        if binder.within:
            return binder.within[0] <= cursor.start <= binder.within[1]
        since = range(binder.name.span.line + 1, cursor.line + 1)
        is_open = all(indents.get(line, binder.indent) >= binder.indent for line in since)
        last = binder.code[-1].span if binder.code else binder.name.span
        goes_on = binder.code and any(last.end <= t.span.start < cursor.start for t in tokens)
        return is_open and bool(last.line < cursor.line or goes_on)

    return [each for each in binders(tokens) if is_seen(each) and each.name.text != "_"]
