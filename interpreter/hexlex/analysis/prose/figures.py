"""Reading the numbers that prose states: digits, words, fractions, "halved" and "doubled"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from hexlex.analysis.prose.references import kanji_number
from hexlex.analysis.prose.text import SectionText
from hexlex.core.folding import FRACTIONS, folded

HALF = Fraction(1, 2)
_FLAGS = re.IGNORECASE | re.ASCII
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
WORDS = {word: value for value, word in enumerate(_SMALL.split())}
WORDS |= {word: value * 10 for value, word in enumerate(_TENS.split(), 2)} | {"dozen": 12}
_PARTS = {"third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_FACTORS: dict[str, Fraction | int] = {
    "halv": HALF,
    "half": HALF,
    "半": HALF,
    "doubl": 2,
    "twice": 2,
    "倍": 2,
}
_FACTORS |= {"tripl": 3, "trebl": 3, "thrice": 3, "quadrupl": 4, "quartered": Fraction(1, 4)}

_UNITS = "|".join(_SMALL.split()[1:10])
_WORD = rf"(?:{_TENS.replace(' ', '|')})[-\s](?:{_UNITS})|{'|'.join(WORDS)}"
_KANJI = "[一二三四五六七八九十]{1,3}"
_DIGITS = r"\d{1,3}(?:,\d{3}){1,3}|\d{1,9}(?:\.\d{1,9})?"
_FIGURE = re.compile(
    rf"""
      (?P<below>{_KANJI}|[1-9]\d?)分の(?P<above>{_KANJI}|\d\d?)
    | (?P<kanji>{_KANJI})(?=倍|個|つ|点|枚|回|[ァ-ヶ]|戦力|移動力|以[上下内]|未満)
    | \b(?P<count>a|{_UNITS})[-\s](?P<part>{"|".join(_PARTS)})(?:s\b|\b(?=\s+of\b|\s*[.,;)]))
    | \b(?P<whole>{_UNITS})\sand\sa\shalf\b
    | (?P<factor>\b(?:(?:one[-\s])?half|halv(?:e|es|ed|ing)|twice|thrice|quartered
        |(?:doubl|tripl|trebl|quadrupl)(?:e|es|ed|ing))\b(?!-)
        | 半[分減数]|(?<![0-9二三四五六七八九十])倍)
    | \b(?P<word>{_WORD})\b(?P<hundred>\shundred\b)?
    | (?<![\w@#])(?<!\d[.,])(?<![a-z]-)(?P<sign>(?<![\d)])[-+])?(?:[x*](?=\d))?
        (?P<digits>(?:\d\ ?)?[{FRACTIONS}] | (?:\d\ )?\d{{1,3}}/[1-9]\d? | \d{{1,3}}:[1-9]\d?
            | {_DIGITS})
        (?P<percent>\s?%|\spercent)?(?=(?:x|[mc]ps?|vps?|drm)\b|(?!\w|[.,]\d))
    """,
    _FLAGS | re.VERBOSE,
)

# What is no quantity of the rules.
_SCENERY_AFTER = re.compile(
    r"[-\s]*(?:(?:[kcm]?m|(?:kilo)?met(?:er|re)s?|miles?|yards?|feet|minutes?|days?|weeks?|months?"
    r"|years?|men|sided|players?|january|february|march|april|june|july|august|september|october"
    r"|november|december)\b|年|月|日|ページ|メートル|キロ|面)",
    _FLAGS,
)
_SCENERY_BEFORE = re.compile(r"\b(?:pages?|pp?\.|figure|fig\.|table|note|version)\s*$", _FLAGS)
_ILLUSTRATION = re.compile(
    r"\b(?:for example|for instance|examples?\s*[:.]|e\.g\.|design(?:er's)? note|we write)"
    r"|例えば|たとえば|例\s*[:)\]]",
    _FLAGS,
)
_OPENS_A_LINE = re.compile(r"(?:\n|\()$")
_POINTS_BACK = re.compile(
    r"\b(?:the|these|those|its|their|all|between|first|last|other)\s+$", _FLAGS
)
_AMOUNT_BEFORE = re.compile(
    r"\b(?:adds?|subtracts?|costs?|pays?|loses?|gains?|scores?|by|plus|minus)\s+$", _FLAGS
)
_AMOUNT_AFTER = re.compile(
    r"\s+(?:more|less|fewer|extra|higher|lower|above|below|(?:\w+\s+)?points?|columns?)\b", _FLAGS
)
_STARTS_A_RUN = re.compile(r"\s*(?:-|~|,|、|to\b|or\b|through\b|から|か)\s*\d", _FLAGS)

_FROM_IT_UP = (
    re.compile(r"\b(?:at least|less than|fewer than|below|under)\s+$", _FLAGS),
    re.compile(
        r"\+|(?:\s+\w+){0,2}\s+or\s+(?:more|higher|greater|above)"
        r"|\D{0,5}(?:以上|未満)",
        _FLAGS,
    ),
)
_UP_TO_IT = (
    re.compile(
        r"\b(?:at most|up to|more than|greater than|above|over|within|exceeds?)\s+$", _FLAGS
    ),
    re.compile(
        r"(?:\s+\w+){0,2}\s+or\s+(?:less|fewer|lower|below)|\D{0,5}(?:以[下内]|まで|を超)", _FLAGS
    ),
)


@dataclass(frozen=True)
class Figure:
    """A number in the prose. The code may have it as any one of `values`."""

    start: int
    end: int
    values: tuple[Fraction, ...]
    sign: str = ""
    is_factor: bool = False  # "Doubled" is not met by a division by 2.
    cut: Fraction | None = None  # "5 or more" parts the numbers at 4.5, as `> 4` does.
    is_weak: bool = False  # It is often no quantity, so it counts only against a rival number.
    is_in_run: bool = False  # As 2 is in "1, 2 or 3", for which the code has `1..3`.


def figures_in(text: SectionText, skipped: set[int]) -> Iterator[Figure]:
    """`skipped` are the offsets of the references."""
    skipped = skipped | _illustrations(text)
    for found in _FIGURE.finditer(text.text, text.prose_start):
        start, end = found.span()
        if end - 1 in skipped or _is_scenery(text, found):
            continue
        values, before = _values(found), text.before(start)
        is_in_words = bool(found["word"] or found["kanji"])
        is_weak = found[0].lower() == "twice" or bool(
            not found["digits"] and _POINTS_BACK.search(before)
        )
        is_in_run = bool(_STARTS_A_RUN.match(text.text, end))
        if values[0] in (0, 1) and not found["sign"]:
            is_amount = _AMOUNT_BEFORE.search(before) or _AMOUNT_AFTER.match(text.text, end)
            if is_in_run or (is_in_words and not is_amount):
                continue
            is_weak = is_in_words or not is_amount
        cut = _cut(text, found, values[0])
        yield Figure(
            start, end, values, found["sign"] or "", bool(found["factor"]), cut, is_weak, is_in_run
        )


def _illustrations(text: SectionText) -> set[int]:
    """An example runs to the end of its sentence, or of its paragraph if it is headed as one."""
    found, end = set[int](), 0
    while cue := _ILLUSTRATION.search(text.text, end):
        end = max(text.sentence_at(cue.end() - 1)[1], cue.end())
        if cue[0].endswith((":", ")", "]")) or cue[0].lower().endswith(("note", "example.")):
            gap = text.text.find("\n\n", cue.end())
            end = gap if gap >= 0 else len(text.text)
        found.update(range(cue.start(), end))
    return found


def _is_scenery(text: SectionText, found: re.Match[str]) -> bool:
    """Dates, hex numbers, the scale, pages and the numbers of a list's items."""
    before, after = text.before(found.start()), text.text[found.end() : found.end() + 2]
    return bool(
        _SCENERY_AFTER.match(text.text, found.end())
        or _SCENERY_BEFORE.search(before)
        or re.fullmatch(r"0\d+|\d{4}", found[0])
        or (found[0].isdigit() and after in (") ", ". ") and _OPENS_A_LINE.search(before))
    )


def _values(found: re.Match[str]) -> tuple[Fraction, ...]:
    if found["below"]:
        return (Fraction(_japanese(found["above"]), _japanese(found["below"])),)
    if found["kanji"]:
        return (Fraction(kanji_number(found["kanji"])),)
    if found["part"]:
        return (Fraction(WORDS.get(found["count"].lower(), 1), _PARTS[found["part"].lower()]),)
    if found["whole"]:
        return (WORDS[found["whole"].lower()] + HALF,)
    if found["factor"]:
        return (Fraction(next(it for stem, it in _FACTORS.items() if stem in found[0].lower())),)
    if found["word"]:
        value = sum(WORDS[each] for each in re.split(r"[-\s]", found["word"].lower()))
        return (Fraction(value * (100 if found["hundred"] else 1)),)
    parts = folded(found["digits"]).replace(",", "").replace(":", "/").split()
    number = sum(map(Fraction, parts), Fraction())
    share = number / 100
    return (number, share, 1 + share, 1 - share) if found["percent"] else (number,)


def _japanese(written: str) -> int:
    return int(written) if written.isascii() else kanji_number(written)


def _cut(text: SectionText, found: re.Match[str], value: Fraction) -> Fraction | None:
    for (before, after), side in ((_FROM_IT_UP, -HALF), (_UP_TO_IT, HALF)):
        if before.search(text.before(found.start())) or after.match(text.text, found.end()):
            return value + side
    return None
