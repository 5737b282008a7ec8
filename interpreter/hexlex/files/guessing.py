"""Telling Shift-JIS from Windows-1252, and both from everything else.

Almost any bytes can be decoded as either, so a reading counts only if it looks like writing. A
statistical detector always has a best guess; here a doubtful file must get none.
"""

from __future__ import annotations

import re

JAPANESE = "cp932"
WESTERN = "cp1252"

_SHIFT_JIS_RUN = re.compile(rb"(?:[\x81-\x9f\xe0-\xfc].|[\x80-\xff])++", re.DOTALL)
_SHIFT_JIS_CHARACTER = re.compile(rb"[\x81-\x9f\xe0-\xfc].|.", re.DOTALL)
# Punctuation, kana, circled numbers, and the three thousand kanji in daily use.
_COMMON_FIRST_BYTES = frozenset([0x81, 0x82, 0x83, *range(0x87, 0x99)])

_SMALL = "ßàáâãäåæçèéêëìíîïñòóôõöøùúûüœ"
_CAPITAL = _SMALL[1:].upper()
_LETTER = f"[A-Za-z{_SMALL}{_CAPITAL}]"
_SYMBOLS = "¡¿£¥€§©®™°±²³¼½¾\xd7÷•†‡«»„“”\u2018"
_JOINERS = "\xa0\xad\u2019\u2013—…·ªº"
# Each is what another code page looks like when it is read as this one.
_NOT_WESTERN = re.compile(
    f"[^\\x00-\\x7f{_SMALL}{_CAPITAL}{_SYMBOLS}{_JOINERS}]"
    f"|[{_SMALL}{_CAPITAL}]{{3}}"
    f"|[a-z{_SMALL}][{_CAPITAL}]"
    f"|{_LETTER}[{_SYMBOLS}]{_LETTER}|{_LETTER}[¡¿£¥]|[²³£¥]{_LETTER}|{_LETTER}{{3}}³"
    f"|[ìòù]{_LETTER}|\\bè{_LETTER}|è[aeiouí]|ø[áíì]|[êæñ]\\b|\\b[ÒÓÔÕ]{_LETTER}"
    f"|[{_SYMBOLS}]{{3}}|[{_CAPITAL}][{_SYMBOLS}][^\\x00-\\x7f]"
)


def sure_encoding(data: bytes) -> str | None:
    """For bytes that are not UTF-8: the one encoding in which they look like writing."""
    japanese, western = _looks_japanese(data), _looks_western(data)
    return None if japanese == western else JAPANESE if japanese else WESTERN


def is_damaged_utf8(data: bytes) -> bool:
    """Whether it is UTF-8 for the most part, as when a line was pasted in from another file."""
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - broken >= broken


def reading(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _looks_japanese(data: bytes) -> bool:
    if reading(data, JAPANESE) is None:
        return False
    likely = unlikely = 0
    for run in _SHIFT_JIS_RUN.finditer(data):
        characters = _SHIFT_JIS_CHARACTER.findall(run[0])
        common = sum(each[0] in _COMMON_FIRST_BYTES for each in characters)
        before, after = data[run.start() - 1 : run.start()], data[run.end() : run.end() + 1]
        # A curly apostrophe and the letter after it also spell a kanji, in the midst of a word.
        if len(characters) == 1 and run[0][1:].isalpha() and (before.isalpha() or after.isalpha()):
            common = 0
        likely, unlikely = likely + common, unlikely + len(characters) - common
    return likely > 2 * unlikely


def _looks_western(data: bytes) -> bool:
    text = reading(data, WESTERN)
    if text is None or _NOT_WESTERN.search(text):
        return False
    has_utf8 = not data.decode("utf-8", "ignore").isascii()
    quotes = sum(map(text.count, "„“”"))
    return not has_utf8 and quotes != 1 and ("ø" not in text or not re.search("[áíè]", text))
