"""Splitting code into tokens, by the grammar's own terminals."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.folding import FRACTIONS, INVISIBLE, LONG_VOWEL, QUOTED_IN_CODE, SIGNS, folded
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
    "~": ("`~` is not an operator", "write a range as `2..3`"),
    "-": (
        "a dash between two numbers could be a range or a subtraction",
        "write `2..3` for a range, or `2 - 3`",
    ),
}


@cache
def _scanner(is_ascii: bool) -> re.Pattern[str]:
    """It reads folded text, so it need know only what does not fold to one character."""
    marks = sorted((text for text in spellings() if not text.isidentifier()), key=len, reverse=True)
    kinds = {
        "SKIP": r"[ \t\n\f]+|#[^\n]*",
        "MARK": "|".join(map(re.escape, marks)),
        "WORD": pattern("NAME"),
        **{name: pattern(name) for name in ("DICE", "NUMBER", "PLACE", "CITATION")},
        # A repeat that could backtrack keeps some 200 bytes for each character of a text.
        "STRING": pattern("STRING").replace(")*", ")*+"),
    }
    if not is_ascii:
        signs = "".join(SIGNS)
        term = r"(?:[0-9]++ ?)?[¼½¾]|[0-9]++(?:\.[0-9]+)?"
        kinds["SKIP"] += f"|[{INVISIBLE}]"
        kinds["MARK"] += f"|{LONG_VOWEL}[>=]?|[{signs}]"
        kinds["NUMBER"] = f"(?:[0-9]++ ?)?(?![¼½¾])[{FRACTIONS}]|(?:{term})(?::(?:{term}))?"
        kinds["WORD"] = kinds["WORD"].replace("[^", f"[^{signs}{FRACTIONS}")
        kinds["PLACE"] = kinds["PLACE"].replace("[^", f"[^{signs}", 1)
    return re.compile("|".join(f"(?P<{kind}>{each})" for kind, each in kinds.items()))


def scan(code: Span) -> Iterator[Token]:
    """The tokens of a stretch of code. A character that starts none becomes a STRAY token."""
    text, at, is_ascii = code.source.folded, code.start, code.text.isascii()
    match_at = _scanner(is_ascii).match
    strays = 0
    while at < code.end and strays < _MOST_STRAYS:
        match = match_at(text, at, code.end)
        kind, end = (match.lastgroup or "", match.end()) if match else ("STRAY", at + 1)
        if not is_ascii:
            kind, at, end = _as_typed(code, kind, at, end)
        if kind != "SKIP":
            span = Span(code.source, at, end)
            yield Token(spellings()[span.code] if kind == "MARK" else kind, span)
        strays += kind == "STRAY"
        at = end


def _as_typed(code: Span, kind: str, at: int, end: int) -> tuple[str, int, int]:
    """Corrects a token where it matters which characters the author really typed."""
    typed, text = code.source.text, code.source.folded
    if text.startswith(('"', '@"'), at, code.end):
        is_place = text[at] == "@"
        quoted = re.compile(QUOTED_IN_CODE).match(typed, at + is_place, code.end)
        if not quoted or (is_place and len(quoted[0]) == 2):
            return "STRAY", at, at + 1
        return "PLACE" if is_place else "STRING", at, quoted.end()
    if kind == "WORD" and not folded(word := typed[at:end]).isidentifier():
        odd = (i for i, char in enumerate(word) if not ("a" * bool(i) + char).isidentifier())
        at += next(odd, 0)
        return "STRAY", at, at + 1
    if typed[at] in "\u2013\u2014" and re.fullmatch("[0-9]-[0-9]", text[at - 1 : at + 2]):
        return "STRAY", at, at + 1
    return kind, at, end


def stray_error(token: Token) -> HexlexError:
    char = token.span.text
    if folded(char) in _ADVICE:
        message, suggestion = _ADVICE[folded(char)]
        return error("syntax", message, token.span, suggestion)
    name = unicodedata.name(char, "a control character").lower()
    message = f"the character U+{ord(char):04X} ({name}) cannot stand in code"
    return error("syntax", message, token.span, "remove it, or retype it as plain ASCII")
