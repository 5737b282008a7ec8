"""Typographic and full-width characters as the ASCII that they stand for.

Folding is for code, numbers and labels. Prose and quoted text are never folded, and a source keeps
the author's characters, so that a message quotes the line as it was typed.
"""

from __future__ import annotations

import re
import unicodedata

SPACES = "\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d"
# Soft hyphens, zero-width spaces, and left-to-right and byte-order marks come with pasted text.
INVISIBLE = "\xad\u200b\u200e\u2060\ufeff"
FRACTIONS = "\xbc\xbd\xbe" + "".join(map(chr, range(0x2150, 0x215F)))
_CURLY = "\u201c\u201d\u201e\u201f\uff02"

_ONE_FOR_ONE = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | {
    ord(char): plain
    for plain, chars in {
        " ": SPACES,
        "-": DASHES,
        '"': _CURLY + "\u300c\u300d",
        "'": "\u2018\u2019\u201a\u201b",
        ",": "\u3001\uff64",
        ".": "\u3002",
        ":": "\u2236",
        "*": "\xd7\u2217",
        "/": "\xf7\u2044\u2215",
        "[": "\u3010\u3014",
        "]": "\u3011\u3015",
        "|": "\u2502\u2223",
        "~": "\u301c\u223c",
        "\\": "\xa5\uffe5",  # Japanese keyboards and fonts have the yen sign in its place.
    }.items()
    for char in chars
}
SIGNS = {
    **dict.fromkeys("\u2264\u2266", "<="),
    **dict.fromkeys("\u2265\u2267", ">="),
    **dict.fromkeys("\u2025\u2026", ".."),
    "\u2260": "!=",
    "\u2192": "->",
}
_ALL = _ONE_FOR_ONE | str.maketrans(SIGNS | dict.fromkeys(INVISIBLE, ""))

# A straight quote that begins a text prefers another to end it, so curly ones may stand inside.
QUOTED = rf'"(?:\\.|[^"\\\n])*+"|["{_CURLY}](?:\\.|[^"{_CURLY}\\\n])*+["{_CURLY}]'
# In data, corner brackets are part of a Japanese text; in code they can only be its quotes.
QUOTED_IN_CODE = QUOTED + r"|\u300c(?:\\.|[^\u300c\u300d\\\n])*+\u300d"
# The minus key of a Japanese keyboard gives the mark for a long vowel, which starts no word.
LONG_VOWEL = "\u30fc"
_FRACTION = f"(?<![0-9])(?:([0-9]{{1,9}}) ?)?([{FRACTIONS}])"


def folded_in_place(text: str) -> str:
    """Folds only what is one character either way, so that every offset holds."""
    return text if text.isascii() else text.translate(_ONE_FOR_ONE)


def folded(text: str) -> str:
    """A name, a label, a number or an operator. `1½` becomes `1.5`, and `1⅓` becomes `4/3`."""
    if text.isascii():
        return text
    return re.sub(rf"(?<!\w){LONG_VOWEL}", "-", re.sub(_FRACTION, _spelled, text.translate(_ALL)))


def folded_code(text: str) -> str:
    """Like `folded`, but what stands between quotes is kept."""
    if text.isascii():
        return text
    parts = re.split(rf"(?<!\\)({QUOTED_IN_CODE})", text)
    return "".join(f'"{part[1:-1]}"' if at % 2 else folded(part) for at, part in enumerate(parts))


def loosely(name: str) -> str:
    """The same for `kill_number` and a spreadsheet's `Kill Number`."""
    return re.sub(r"[\s_-]+", "_", folded(name).strip().casefold())


def _spelled(fraction: re.Match[str]) -> str:
    above, below = map(int, unicodedata.normalize("NFKD", fraction[2]).split("\u2044"))
    whole = int(fraction[1] or 0)
    if below in (2, 4):  # A decimal can stand in a ratio, as in 1½:1.
        return f"{whole}.{100 * above // below}".rstrip("0")
    return f"{whole * below + above}/{below}"
