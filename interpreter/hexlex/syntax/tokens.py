"""Splitting code into tokens, by the grammar's own terminals."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Span
from hexlex.syntax.grammar import Token, pattern, spellings

RESERVED = frozenset(
    ["not", "true", "false", "none", "it", "_", "do", "some", "var", "list", "pass"]
)
# Finding a stray can mean reading to the end of the line, and only the first is reported.
_MOST_STRAYS = 10
_ADVICE = {
    '"': ("this text is never closed", 'end it with `"` on the same line'),
    "'": ("a text takes double quotes", 'write it as "text"'),
    "[": ("this citation is never closed", "end it with `]`; a list is written `{a, b}`"),
    "@": ("`@` must be followed by a place's label", 'write `@0203`, or `@"St Vith"`'),
    "\\": (
        "`\\` has no meaning in code",
        "a text cannot stand inside `{...}` in a text: `let` it first",
    ),
    "!": ("`!` is not an operator", "write `not`"),
    "&": ("`&` is not an operator", "write `and`"),
    "|": ("`|` is not an operator", "write `or`; a table's row must start its line with `|`"),
    ";": ("`;` does not separate statements", "give each statement a line of its own"),
}


@cache
def _scanner() -> re.Pattern[str]:
    marks = sorted((text for text in spellings() if not text.isidentifier()), key=len, reverse=True)
    # A repeat that could backtrack keeps some 200 bytes for each character of a text.
    string = pattern("STRING").replace(")*", ")*+")
    return re.compile(
        "|".join(
            [
                r"(?P<SKIP>[ \t\n]+|#[^\n]*)",
                f"(?P<WORD>{pattern('NAME')})",
                *(f"(?P<{name}>{pattern(name)})" for name in ("DICE", "NUMBER")),
                f"(?P<STRING>{string})",
                *(f"(?P<{name}>{pattern(name)})" for name in ("PLACE", "CITATION")),
                f"(?P<MARK>{'|'.join(map(re.escape, marks))})",
            ]
        )
    )


def scan(code: Span) -> Iterator[Token]:
    """The tokens of a stretch of code. A character that starts none becomes a STRAY token."""
    match_at, text, at = _scanner().match, code.source.text, code.start
    strays = 0
    while at < code.end and strays < _MOST_STRAYS:
        match = match_at(text, at, code.end)
        kind, end = (match.lastgroup or "", match.end()) if match else ("STRAY", at + 1)
        if kind == "WORD" and not text[at:end].isidentifier():
            word = text[at:end]
            at += next(
                i for i, char in enumerate(word) if not ("a" * bool(i) + char).isidentifier()
            )
            kind, end = "STRAY", at + 1
        if kind != "SKIP":
            yield Token(
                spellings()[text[at:end]] if kind == "MARK" else kind, Span(code.source, at, end)
            )
        strays += kind == "STRAY"
        at = end


def stray_error(token: Token) -> HexlexError:
    char = token.span.text
    if char in _ADVICE:
        message, suggestion = _ADVICE[char]
        return error("syntax", message, token.span, suggestion)
    name = unicodedata.name(char, "a control character").lower()
    message = f"the character U+{ord(char):04X} ({name}) cannot stand in code"
    return error("syntax", message, token.span, "remove it, or retype it as plain ASCII")
