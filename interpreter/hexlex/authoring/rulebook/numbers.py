"""The number that starts a line, in the forms that rulebooks use, and how numbers follow on."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TypeAlias

# The letter of `A1.2` (0 for none), then the levels without a closing zero: `3.0` is (0, 3).
Key: TypeAlias = tuple[int, ...]

# Marks of revision are daggers, deltas, bars, shapes, dingbats, and the signs of symbol fonts.
_MARKS = r"\u2020\u2021\u0394\u2206|\u25a0-\u2775\u2794-\u27bf\u2b00-\u2bff\ue000-\uf8ff\ufe0f"
_ORNAMENT = re.compile(
    rf"(?:[#=*_§ {_MARKS}]|(?i:[(\[](?:new|revised|changed)[)\]])|NEW )*(?:- +)?"
)
_LEVELS = r"(?:[A-Z]\.?)?[0-9]{1,3}(?:(?:\.[0-9]{1,4}){1,7}|(?:-[0-9]{1,2}){1,7})?(?:[a-z]\b)?"
_ROMAN = r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})"
_KANJI = "一二三四五六七八九"
_FORMS = [
    re.compile(form)
    for form in (
        rf"(?P<open>[\[(<〈《]) ?(?P<number>{_LEVELS})\.? ?(?P<close>[\])>〉》])",
        rf"(?P<open>第) ?(?P<number>[0-9]{{1,3}}|[{_KANJI}十]{{1,3}}) ?(?P<close>[章節条項])",
        rf"(?P<open>(?i:chapter|section|rule|case)) (?P<number>{_LEVELS}|{_ROMAN}\b)(?P<close>)\.?",
        rf"(?P<open>)(?P<number>(?>{_LEVELS}))(?P<close>[.)]?)",
        rf"(?P<open>)(?P<number>{_ROMAN}|[A-Z])(?P<close>\.)(?= )",
    )
]
_SEPARATOR = re.compile(rf"[*_]* *(?:[{_MARKS}]+ *)?(?::|-+ )? *")
# What carries a number on, so that it is a quantity, a date or a reference.
_GOES_ON = re.compile(r"[0-9a-z.,;)\]。%/+~=-]|:[0-9]|[A-Z](?![a-z]|[A-Z]{3})")


@dataclass(frozen=True)
class Number:
    """`form` is how it is written: `[1.1]` or `1)`. `keys` are its possible places in the order."""

    citation: str
    form: str
    keys: tuple[Key, ...]
    end: int
    ornamented: bool

    @property
    def key(self) -> Key:
        return self.keys[0]

    @property
    def has_levels(self) -> bool:
        return "1.1" in self.form or "1-1" in self.form

    def holds(self, other: Number) -> bool:
        size = len(self.key)
        return any(len(key) > size and key[:size] == self.key for key in other.keys)


def read_number(folded: str) -> Number | None:
    ornament = _ORNAMENT.match(folded)
    assert ornament
    found = next(filter(None, (form.match(folded, ornament.end()) for form in _FORMS)), None)
    if not found:
        return None
    closed = found["close"] not in ("", ".")
    if not closed and _GOES_ON.match(folded, found.end()):
        return None
    separator = _SEPARATOR.match(folded, found.end())
    assert separator
    citation, style, keys = _read_levels(found["number"])
    close = "" if len(style) > 1 and found["close"] == "." else found["close"]
    form = found["open"].lower() + style + close
    return Number(citation, form, keys, separator.end(), bool(ornament[0].strip(" -")))


def with_letters_in_turn(numbers: Iterable[Number | None]) -> Iterator[Number | None]:
    """After `H.`, an `I.` is a letter and no Roman numeral."""
    last = 0
    for each in numbers:
        if each and each.form in ("A.", "I.") and len(each.citation) == 1:
            letter = ord(each.citation) - ord("@")
            if each.form == "A." or letter == last + 1:
                each, last = replace(each, form="A.", keys=((0, letter), (letter,))), letter
        yield each


def _read_levels(text: str) -> tuple[str, str, tuple[Key, ...]]:
    if text[0] in _KANJI + "十":
        tens, ten, ones = (_KANJI.find(part[:1] or "?") + 1 for part in text.rpartition("十"))
        value = ones + (10 * (tens or 1) if "十" in text else ten)
        return str(value), "1", ((0, value),)
    if re.fullmatch(_ROMAN, text):
        values = [{"I": 1, "V": 5, "X": 10}[letter] for letter in text]
        signed = (-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
        return text, "I", ((0, sum(signed)),)
    letter = ord(text[0]) - ord("@") if text[0].isalpha() else 0
    parts = re.findall(r"[0-9]+", text)
    if not parts:
        return text, "A", ((0, letter), (letter,))
    readings = [[int(part) for part in parts]]
    # In the case system, 5.11 and 5.12 come between 5.1 and 5.2.
    if len(parts) > 1 and len(parts[-1]) > 1 and parts[-1][-1] != "0":
        readings.append([*readings[0][:-1], *map(int, parts[-1])])
    for levels in readings:
        while len(levels) > 1 and not levels[-1]:
            levels.pop()
        if text[-1].islower():
            levels.append(ord(text[-1]) - ord("`"))
    style = "1-1" if "-" in text else "1.1" if "." in text else "1"
    return text, style, tuple((letter, *levels) for levels in readings)


class Succession(Enum):
    NEXT = auto()
    SKIP = auto()  # a number or two are missing
    LEAP = auto()
    SAME = auto()
    BACK = auto()


def step(last: Key, key: Key) -> Succession:
    if key <= last:
        return Succession.SAME if key == last else Succession.BACK
    level = next((at for at, (a, b) in enumerate(zip(last, key, strict=False)) if a != b), None)
    if level is None:
        missed = sum(max(number - 1, 0) for number in key[len(last) :])
    else:
        missed = 0 if level == 0 else key[level] - last[level] - 1
        missed += sum(max(number - 1, 0) for number in key[level + 1 :])
    return Succession.NEXT if missed == 0 else Succession.SKIP if missed <= 2 else Succession.LEAP
