"""The line pass: a file's physical lines to the tokens of each item.

An item is a heading, a line of prose, a mark or a declaration, and starts in column one. Within a
declaration a logical line goes on inside brackets and, unless it ends in `:`, on deeper lines.
Each item is laid out alone, so that one mistake does not spill into the next.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.folding import INVISIBLE
from hexlex.core.source import Source, Span
from hexlex.syntax.grammar import Token, spellings
from hexlex.syntax.tokens import scan, stray_error

_TAB_WIDTH = 4
_NOTEPADS_TAB_WIDTH = 8
_UNSEEN = "\f" + INVISIBLE  # Text from a PDF has a form feed at the top of each page.
_WIDTHS = str.maketrans({"\u3000": "  "} | dict.fromkeys(_UNSEEN, ""))
_CLOSERS = {"(": ")", "{": "}"}
_HEADING = re.compile(r"(\[[^\[\]]*\]|[0-9][^\s#,]*(?:, *[0-9][^\s#,]*)*,?)(.*?)(?:(?<=\s)#.*)?$")
_FREE_MARK = re.compile(r"(inferred|assumed|reveals|source)\s*(:)")
# Inside an open bracket only these end the item, since nothing else starts this way.
_SURE_START = re.compile(
    r"[\[>]|[0-9]+(\.[0-9]+)+ +(?!(and|or|if|else|in|not|for)\b)[^\W\d]"
    r"|(enum|record|kind|var|rule|search|table|procedure|action|override|modify|forbid|permit"
    r"|before|after|instead|always|hide|show|say) +(?!(and|or|if|else|in|not|for)\b)\w"
    r"|(option|piece) +\w+ *:|at +(start|end) +of\b"
)


@dataclass
class Line:
    """A physical line that is not blank or a comment."""

    indent: int
    span: Span
    tokens: list[Token]


def split_items(source: Source) -> Iterator[list[Line]]:
    item: list[Line] = []
    open_brackets = 0
    for indent, span in _lines(source):
        text = _folded(span)
        if indent == 0 and text[0] != "|" and (open_brackets <= 0 or _SURE_START.match(text)):
            if item:
                yield item
            item, open_brackets = [], 0
        if not item:
            tokens = _first_line(span) if indent == 0 else [*scan(span)]
        elif text[0] == "|" and open_brackets <= 0:
            tokens = [Token("ROW", span)]
        elif _is_free_mark(item[0]):
            tokens = []
        else:
            tokens = [*scan(span)]
        open_brackets += sum(_bracket_change(token) for token in tokens)
        item.append(Line(indent, span, tokens))
    if item:
        yield item


def _folded(span: Span) -> str:
    return span.source.folded[span.start : span.end]


def _lines(source: Source) -> Iterator[tuple[int, Span]]:
    start, blanks = 0, " \t" + _UNSEEN
    for line in source.folded.split("\n"):
        content = line.strip(blanks)
        if content.strip() and not content.startswith("#"):
            first = start + len(line) - len(line.lstrip(blanks))
            yield margin_width(source.text[start:first]), Span(source, first, first + len(content))
        start += len(line) + 1


def margin_width(margin: str, tab_width: int = _TAB_WIDTH) -> int:
    return len(margin.translate(_WIDTHS).expandtabs(tab_width))


def _first_line(span: Span) -> list[Token]:
    text = _folded(span)
    if text[0] == ">":
        return [Token(spellings()[">"], span.part(0, 1)), Token("TEXT", span.part(1, len(text)))]
    if heading := _HEADING.match(text):
        return [
            Token("HEADING", span.part(*heading.span(1))),
            Token("TEXT", span.part(*heading.span(2))),
        ]
    if mark := _FREE_MARK.match(text):
        return [*scan(span.part(0, mark.end())), Token("TEXT", span.part(mark.end(), len(text)))]
    return [*scan(span)]


def _is_free_mark(line: Line) -> bool:
    return len(line.tokens) == 3 and line.tokens[2].type == "TEXT"


def _bracket_change(token: Token) -> int:
    return _bracket_changes().get(token.type, 0)


@cache
def _bracket_changes() -> dict[str, int]:
    opening = {spellings()[opener]: 1 for opener in _CLOSERS}
    return opening | {spellings()[closer]: -1 for closer in _CLOSERS.values()}


def lay_out(item: list[Line]) -> Iterator[Token]:
    """An item's tokens, with the ends of its logical lines and its blocks marked."""
    first = item[0]
    if first.indent:
        message = "this line is indented, but there is nothing above for it to belong to"
        raise error("indentation", message, first.span, "start it in column one")
    if first.tokens[-1].type == "TEXT":
        if _is_free_mark(first):
            first.tokens[-1].span = first.tokens[-1].span.to(item[-1].span)
        elif len(item) > 1:
            message = "this line cannot continue a heading or a line of prose"
            suggestion = "start a declaration in column one, and each line of prose with `>`"
            raise error("indentation", message, item[1].span, suggestion)
        yield from [*first.tokens, _mark("_NL", first.tokens[-1])]
        return
    check_brackets([token for line in item for token in line.tokens])
    _check_tabs(item)
    yield from _blocks(item)


def _check_tabs(item: list[Line]) -> None:
    """Where tabs and spaces mix, the author's editor may show other blocks than we would read."""
    text = item[0].span.source.text
    margins = [text[text.rfind("\n", 0, line.span.start) + 1 : line.span.start] for line in item]
    tabbed = [line for line, margin in zip(item, margins, strict=True) if "\t" in margin]
    if not tabbed:
        return
    shown = [
        replace(line, indent=margin_width(margin, _NOTEPADS_TAB_WIDTH))
        for line, margin in zip(item, margins, strict=True)
    ]
    try:
        ours, theirs = ([token.type for token in _blocks(each)] for each in (item, shown))
    except HexlexError:
        return
    if ours != theirs and all(
        ours.count(each) == theirs.count(each) for each in ("_NL", "_INDENT")
    ):
        message = "these blocks mix tabs and spaces, and what they hold depends on a tab's width"
        raise error("indentation", message, tabbed[0].span, "indent with spaces")


def check_brackets(tokens: list[Token]) -> None:
    """Blames an unclosed bracket itself, where the parser would blame some later, innocent word."""
    brackets: list[Span] = []
    for token in tokens:
        if token.type == "STRAY":
            raise stray_error(token)
        if _bracket_change(token) > 0:
            brackets.append(token.span)
        elif _bracket_change(token) < 0 and brackets:
            if _CLOSERS[brackets[-1].code] != token.text:
                break
            brackets.pop()
    if brackets:
        opener = brackets[-1]
        message = f"this `{opener.text}` is never closed"
        raise error("syntax", message, opener, f"add the `{_CLOSERS[opener.code]}`")


def _mark(kind: str, after: Token) -> Token:
    return Token(kind, Span(after.span.source, after.span.end, after.span.end))


def _blocks(item: list[Line]) -> Iterator[Token]:
    levels = [0]
    brackets = 0
    last: Token | None = None
    for line in item:
        if last is not None and not brackets:
            yield from _between_lines(last, line, levels)
        for last in line.tokens:
            brackets += _bracket_change(last)
            yield last
    assert last is not None
    yield _mark("_NL", last)
    for _ in levels[1:]:
        yield _mark("_DEDENT", last)


def _between_lines(last: Token, line: Line, levels: list[int]) -> Iterator[Token]:
    is_row = line.tokens[0].type == "ROW"
    if last.text == ":":
        yield _mark("_NL", last)
        if line.indent > levels[-1] or is_row:
            levels.append(line.indent)
            yield _mark("_INDENT", last)
    elif last.type == "ROW":
        yield _mark("_NL", last)
    elif line.indent <= levels[-1]:
        yield _mark("_NL", last)
        while line.indent < levels[-1]:
            levels.pop()
            yield _mark("_DEDENT", last)
        if line.indent != levels[-1]:
            message = "this line's indentation matches no block that is open"
            raise error("indentation", message, line.span, "line it up with the lines above")
