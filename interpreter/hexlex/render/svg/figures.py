"""Costs as a terrain chart prints them: `7/2` on a hex would be read as odds."""

from __future__ import annotations

from fractions import Fraction

_GLYPHS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}


def cost_figure(cost: str) -> str:
    top, _, bottom = cost.partition("/")
    if not (top.isdecimal() and bottom.isdecimal()):
        return cost
    whole, rest = divmod(Fraction(cost), 1)
    return f"{whole or ''}{_GLYPHS[str(rest)]}" if str(rest) in _GLYPHS else cost
