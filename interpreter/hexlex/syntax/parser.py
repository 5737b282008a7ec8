"""Parsing files and expressions, with syntax errors in the author's words."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from itertools import islice, pairwise
from typing import Any

from lark import UnexpectedToken

from hexlex.core.diagnostics import HexlexError, Report, error
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span
from hexlex.syntax import tree
from hexlex.syntax.builder.declarations import Builder
from hexlex.syntax.grammar import Reduction, Token, parser, pattern, spellings
from hexlex.syntax.indexing import index_warnings
from hexlex.syntax.layout import Line, check_brackets, lay_out, split_items
from hexlex.syntax.syntax_errors import unexpected
from hexlex.syntax.tokens import RESERVED, scan

_TYPE_WORDS = ("enum", "record", "kind", "var")
_WORD = re.compile(r"^>.*|^[ \t]*+#.*|\w+|\S", re.MULTILINE)
# No rule of the grammar is longer, so a parser with more pending is too deep already.
_SYMBOLS_A_LEVEL = 12


def limit_words(sources: Iterable[Source], limits: Limits) -> None:
    """Counting is a hundred times quicker than parsing, so too much code is refused at once."""
    words = ((source, word) for source in sources for word in _WORD.finditer(source.text))
    for source, word in islice(words, min(limits.words, sys.maxsize), None):
        raise limits.exceeded("words", "the rules are too long", Span(source, *word.span()))


def parse_file(source: Source, limits: Limits, report: Report) -> tree.File:
    """Reports each item that cannot be parsed, and goes on with the next."""
    file = tree.File(source, tree.Part(None), [])
    part = file.preamble
    for lines in split_items(source):
        try:
            item = parse_item(lines, limits)
        except HexlexError as failure:
            for found in failure.diagnostics:
                report.add(found)
            item = _salvage(lines, limits)
        if not isinstance(item, tree.Unreadable | tree.Phrase):
            for found in index_warnings([token for line in lines for token in line.tokens]):
                report.add(found)
        if isinstance(item, tree.Heading):
            part = tree.Part(item)
            file.sections.append(part)
        elif isinstance(item, tree.Prose):
            part.prose.append(item)
        elif isinstance(item, tree.Mark):
            part.marks.append(item)
        elif isinstance(item, tree.Phrase):
            item.follows = len(part.declarations)
            part.phrases.append(item)
        else:
            part.declarations.append(item)
    return file


def parse_item(lines: list[Line], limits: Limits) -> Any:
    """One heading, line of prose, mark or declaration. Its words become keywords or names."""
    return _parse("item", lay_out(lines), limits)


def parse_expression(code: Span, limits: Limits) -> tree.Expression:
    """Parses an expression, or a call that may start with `do`."""
    tokens = [*scan(code)]
    if not tokens:
        raise error("syntax", "an expression is missing here", code, "write a value or a call")
    check_brackets(tokens)
    expression: tree.Expression = _parse("request", tokens, limits)
    return expression


def _salvage(lines: list[Line], limits: Limits) -> Any:
    """What can be kept of an item with an error, so that the error has no echoes."""
    if lines[0].tokens[0].type == "HEADING" and len(lines) > 1:
        try:
            return _parse("item", lay_out(lines[:1]), limits)
        except HexlexError:
            pass
    words = [text for line in lines for token in line.tokens if (text := token.text).isidentifier()]
    is_code = bool(words) and words[0] in spellings() and words[0] not in _TYPE_WORDS
    span = lines[0].span.to(lines[-1].span)
    return tree.Unreadable(span, words[1:2] if is_code else words[1:], may_be_a_type=not is_code)


def _session(start: str) -> Any:
    # Each has its own stacks and Lark's lexer is not used, so threads need no lock.
    return parser().parse_interactive(start=start)


def _parse(start: str, tokens: Iterable[Token], limits: Limits) -> Any:
    return Builder(limits, parse_expression).build(reduce_tokens(start, tokens, limits))


def reduce_tokens(start: str, tokens: Iterable[Token], limits: Limits) -> Reduction:
    """The grammar's own tree, which keeps every token."""
    session = _session(start)
    seen: list[Token] = []
    try:
        for token, following in pairwise([*tokens, None]):
            assert token
            if token.type == "WORD":
                token.type = _word_type(token.text, following, session.choices())
            seen.append(token)
            session.feed_token(token)
            if len(session.parser_state.state_stack) > limits.nesting * _SYMBOLS_A_LEVEL:
                raise limits.exceeded("nesting", "this is nested too deeply", token.span)
        last = seen[-1].span
        seen.append(Token("$END", Span(last.source, last.end, last.end)))
        root: Reduction = session.feed_token(seen[-1])
    except UnexpectedToken:
        raise unexpected(seen, _accepted(start, seen[:-1])) from None
    if root.height > limits.nesting:
        raise limits.exceeded("nesting", "this is nested too deeply", _deepest(root).span)
    return root


def _word_type(word: str, following: Token | None, acceptable: Any) -> str:
    keyword = spellings().get(word)
    if word == "offer" and "NAME" in acceptable and not _could_be_an_action(following):
        return "NAME"
    if word == "seen" and following and following.text == "from":  # As in `draw 2 seen from`.
        return "NAME"
    if keyword and (keyword in acceptable or word in RESERVED):
        return keyword
    if "DICE" in acceptable and re.fullmatch(pattern("DICE"), word):
        return "DICE"
    return "NAME"


def _could_be_an_action(token: Token | None) -> bool:
    """`let x = offer ...` is the one place where a keyword and a name could both stand."""
    operators = ("and", "or", "if", "in", "not", "at")
    return token is not None and token.type == "WORD" and token.text not in operators


def _accepted(start: str, tokens: list[Token]) -> set[str]:
    """The terminals that could come next, asked afresh since a failed parse has already reduced."""
    session = _session(start)
    for token in tokens:
        session.feed_token(token)
    accepted: set[str] = session.accepts()
    return accepted


def _deepest(node: Reduction | Token) -> Reduction | Token:
    while isinstance(node, Reduction):
        node = max(node.children, key=lambda child: child.height)
    return node
