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
_ACCENT = f"[{_SMALL}{_CAPITAL}]"
_LETTER = f"[A-Za-z{_SMALL}{_CAPITAL}]"
_OPENERS, _CLOSERS = "¡¿«„“\u2018", "»”"
_SYMBOLS = "£¥€§©®™°±²³¼½¾\xd7÷•†‡·ªº"
_JOINERS = "\xa0\xad\u2019\u2013—…"
# Each is how another code page looks when it is read as this one, and no Western language does.
_NEVER_WESTERN = "|".join(
    [
        f"[^\\x00-\\x7f{_SMALL}{_CAPITAL}{_OPENERS}{_CLOSERS}{_SYMBOLS}{_JOINERS}]",
        f"[a-z{_SMALL}][{_CAPITAL}]|[A-Z][{_CAPITAL}][a-z]|[ÒÔÕÏËÊÎÌÙÛÃ](?![A-Z])",
        f"[{_SYMBOLS}]{_ACCENT}|{_ACCENT}[£¥€§±³¼½¾\xd7÷¡¿]|[a-z][¡¿£¥\u2018]|[¡¿](?![\\w¡¿])",
        f"[³£¥€†‡][a-z]|{_LETTER}[{_OPENERS}™®©§•±°][a-z]|[A-Z][±¼½][A-Z]",
        f"{_ACCENT}{{4}}|[{_OPENERS}{_CLOSERS}][{_SYMBOLS}]{{2}}",
        "õ(?!e)|û[^trlc\\W]|ñ(?![aeiouáéíóú])|[œŒ](?![uiUI])|ê[^tmlcnvsq\\W]|è[aeiouí]|ø[áíì]",
        "pø[ei]",
    ]
)
# These do occur, but seldom.
_SELDOM_WESTERN = "|".join(
    [
        f"(?<!{_LETTER})(?![àèéåÀÈÉ](?!{_LETTER})){_ACCENT}++(?![A-Za-z])|{_ACCENT}{{3}}",
        f"[{_SYMBOLS}]{{2}}|(?<![0-9Nn.])[ªº]|{_LETTER}{{3}}³",
        f"[ìòù]{_LETTER}|\\bè{_LETTER}|(?<![cvl])ê\\b|[a-z][\u2013—][a-z]\\b",
    ]
)
_CHARACTERS_A_DOUBT = 10


def sure_encoding(data: bytes) -> str | None:
    """For bytes that are not UTF-8: the one encoding in which they look like writing."""
    japanese, western = _looks_japanese(data), _looks_western(data)
    return None if japanese == western else JAPANESE if japanese else WESTERN


def is_damaged_utf8(data: bytes) -> bool:
    """Whether part of it is UTF-8, as when a line was pasted in from another file."""
    if re.search(rb"(?:[\xe3-\xe9][\x80-\xbf]{2}){3}", data):  # Japanese words, beyond chance.
        return True
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    return sound >= broken and not _looks_japanese(data)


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
        letters = before.isalpha() + run[0][1:].isalpha() + after.isalpha()
        if len(characters) == 1 and letters >= 2:
            common = 0
        likely, unlikely = likely + common, unlikely + len(characters) - common
    return likely > 2 * unlikely


def _looks_western(data: bytes) -> bool:
    text = reading(data, WESTERN)
    has_utf8 = not data.decode("utf-8", "ignore").isascii()
    if text is None or has_utf8 or re.search(_NEVER_WESTERN, text):
        return False
    doubts = len(re.findall(_SELDOM_WESTERN, text))
    doubts += sum(map(text.count, "„“”")) % 2 + ("ø" in text and bool(re.search("[áíè]", text)))
    return doubts * _CHARACTERS_A_DOUBT < sum(not char.isascii() for char in text)
