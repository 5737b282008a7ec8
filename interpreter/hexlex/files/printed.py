"""The notation of printed charts: `2-4`, `7+`, `≤1`, the odds `3-1`, and a dash for nothing."""

from __future__ import annotations

import re
from typing import NamedTuple

from hexlex.core.folding import folded

_WHOLE = r"[-+]?[0-9]{1,30}"
_NUMBER = r"[-+]?[0-9][0-9.,]{0,30}(?: ?[-:/] ?[0-9][0-9.,]{0,30})?"
_UP = r"\+|(?:or|and|&) (?:more|greater|higher|above|over|up|better)|以上"
_DOWN = r"-|(?:or|and|&) (?:less|fewer|lower|below|under|worse)|以下"
_TRUTHS = dict.fromkeys(("true", "yes", "y", "x", "1", "✓", "✔", "○", "●", "•"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "n", "0"), False)


class PrintedRange(NamedTuple):
    """The ends as they are written, empty where it is open. `strict` leaves out the one end."""

    low: str
    high: str
    strict: bool = False


def printed_range(key: str, *, whole: bool) -> PrintedRange | None:
    """Between whole numbers a dash makes a range. Otherwise it is the colon of odds."""
    text = folded(key).strip().lower()
    end = _WHOLE if whole else _NUMBER
    if found := re.fullmatch(rf"([<>])(=?) ?({end})", text):
        sign, equal, number = found.groups()
        return PrintedRange(number * (sign == ">"), number * (sign == "<"), not equal)
    if found := re.fullmatch(rf"({end}) ?(?:({_UP})|{_DOWN})", text):
        return PrintedRange(found[1], "") if found[2] else PrintedRange("", found[1])
    if whole and (found := re.fullmatch(rf"({end}) ?(?:-|to) ?({end})", text)):
        return PrintedRange(found[1], found[2])
    return None


def is_dash(cell: str) -> bool:
    return folded(cell) in ("-", "--")


def printed_truth(cell: str) -> bool | None:
    """`Yes`, `x` or a tick is true, and `No` or a dash false."""
    return False if is_dash(cell) else _TRUTHS.get(folded(cell).lower())
