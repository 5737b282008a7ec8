"""Numbers in data, as people write them and as spreadsheets rewrite them."""

from __future__ import annotations

import re
from fractions import Fraction
from math import gcd

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.folding import folded
from hexlex.core.values import Number, exact, parse_number
from hexlex.files.yaml_nodes import Scalar

_LONGEST_RESPELLED = 60
_TIME = r"(?i)([0-9]{1,2}):([0-9]{2})(?::00)?(?: ?([AP])\.?M\.?)?"
_DATE = (
    r"(?i)[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}|[0-9]{1,2}月[0-9]{1,2}日"
    r"|[0-9]{1,2}(-|\. ?)[^\W\d]{3,5}\.?(-[0-9]+)?|[^\W\d]{3}-[0-9]{1,2}"
)
_SCIENTIFIC = r"(?i)[-+]?[0-9]([.,][0-9]+)?E[-+][0-9]{1,2}"
_AS_TEXT = "format the column as text, retype the cell, and save the sheet again"


def read_number(cell: Scalar) -> Number | None:
    """None if it is no number. Raises if it could be either of two, or was lost in a sheet."""
    text = folded(cell.text).strip()
    if text.isdigit() or len(text) > _LONGEST_RESPELLED:
        return parse_number(text)
    if text == "±0":  # Charts of modifiers print it so.
        return 0
    if cell.delimiter:
        _refuse_mangled(cell, text)
        text = ratio_of_time(text)
        if re.fullmatch(_SCIENTIFIC, text):
            return exact(Fraction(text.replace(",", ".")))
    # A sheet that parts its cells with semicolons keeps the point for thousands.
    separators = ",." if cell.delimiter == ";" else ","
    if grouped := re.fullmatch(rf"([-+]?[1-9][0-9]{{0,2}})([{separators}])([0-9]{{3}})", text):
        raise _thousands_or_decimals(cell, *grouped.groups())
    if mixed := re.fullmatch(r"([-+]?)([0-9]+) +([0-9]+)/([1-9][0-9]*)", text):
        sign, whole, above, below = mixed.groups()
        text = f"{sign}{int(whole) * int(below) + int(above)}/{below}"
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}([ ',])[0-9]{3}(\1[0-9]{3})*", text):
        text = re.sub("[ ',]", "", text)
    text = re.sub(r" *([-+:/]) *", r"\1", text).replace(",", ".")
    return parse_number(re.sub(r"^([-+]?)\.(?=[0-9])", r"\g<1>0.", text))


def dashed_odds(cell: Scalar) -> str | None:
    """`3:1` for `3-1`. Odds are printed in lowest terms, as `2-4` is not."""
    found = re.fullmatch(r"([0-9][0-9.,]{0,9}) ?- ?([0-9][0-9.,]{0,9})", folded(cell.text))
    if not found:
        return None
    above, below = (part.replace(",", ".") for part in found.groups())
    if (above + below).isdigit() and (gcd(int(above), int(below)) != 1 or not int(above)):
        message = f"`{cell.text}` could be odds or a range"
        suggestion = f"write `{above}:{below}` or `{above}..{below}`, or make its type `int`"
        raise error("bad-value", message, cell.span, suggestion)
    return f"{above}:{below}"


def ratio_of_time(text: str) -> str:
    """`3:1` for the `03:01:00` or `3:01 AM` that a spreadsheet makes of it. Other text is kept."""
    time = re.fullmatch(_TIME, text)
    if not time:
        return text
    hours = int(time[1])
    if time[3]:
        hours = hours % 12 + 12 * (time[3] in "Pp")
    return f"{hours}:{int(time[2])}"


def _refuse_mangled(cell: Scalar, text: str) -> None:
    if re.fullmatch(_DATE, text):
        message = f"`{cell.text}` is a date, which a spreadsheet makes of `1/2` or `2-3`"
        raise error("bad-value", message, cell.span, _AS_TEXT)
    if re.fullmatch(r"(?i)0[.,][0-9]{6,}|[0-9][.,][0-9]{4,}E-0?[12]", text):
        day = Fraction(text.replace(",", ".")) * 24 * 60
        hours, minutes = divmod(round(day), 60)
        if hours and 1 <= minutes <= 9 and abs(day - round(day)) < Fraction(1, 1000):
            message = (
                f"`{cell.text}` is what a spreadsheet keeps for the odds {hours}:{minutes}, "
                "as a time of day"
            )
            raise error("bad-value", message, cell.span, _AS_TEXT)


def _thousands_or_decimals(cell: Scalar, before: str, mark: str, after: str) -> HexlexError:
    message = f"the `{mark}` in `{cell.text}` could mark thousands or decimals"
    suggestion = f"write `{before}{after}`, or `{before}{mark}{after}0` for decimals"
    return error("bad-value", message, cell.span, suggestion)
