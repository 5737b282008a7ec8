"""Odds for other programs: CSV and JSON."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rich.text import Text

from hexlex.analysis.odds.answer import NEVER, Bounds, Distribution
from hexlex.analysis.odds.graph import Ending
from hexlex.analysis.odds.question import OddsQuestion
from hexlex.core.values import as_text
from hexlex.render.safety import plain_text
from hexlex.render.text.explanations import assumptions_data
from hexlex.render.text.odds import (
    all_assumptions,
    all_endings,
    decimal,
    ending_name,
    interval,
    remarks,
)
from hexlex.runtime.plain import json_value

# A whole number, or text that starts with a letter or a bracket.
_LEFT_ALONE_BY_SPREADSHEETS = re.compile(r"(0|-?[1-9][0-9]*|[^\W\d_].*|[({].*|)")


def odds_csv(question: OddsQuestion, answers: list[Distribution]) -> str:
    """A row for each value of the parameter, or without one a row for each outcome."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(_csv_rows(question, answers))
    return out.getvalue()


def _csv_rows(question: OddsQuestion, answers: list[Distribution]) -> Iterator[list[str]]:
    ranged = any(each.depends_on_decisions for each in answers)
    suffixes = [" worst", " best"] if ranged else [""]
    if answers[0].samples:
        suffixes += [" low", " high"]

    def cells(odds: Distribution, ending: Ending) -> list[str]:
        worst, best = odds.chances.get(ending, NEVER)
        numbers = [worst, best] if ranged else [worst]
        if odds.samples:
            numbers += map(Fraction, interval(odds, worst))
        return [decimal(each, 12) for each in numbers]

    names = {each: ending_name(each, as_text) for each in all_endings(answers)}
    if question.values:
        headings = [name + suffix for name in names.values() for suffix in suffixes]
        yield [_spreadsheet_text(each) for each in (question.parameter, *headings)]
        for value, odds in zip(question.values, answers, strict=True):
            figures = (cell for ending in names for cell in cells(odds, ending))
            yield [_spreadsheet_text(as_text(value)), *figures]
    else:
        yield ["value", *(f"probability{suffix}" for suffix in suffixes)]
        for ending, name in names.items():
            yield [_spreadsheet_text(name), *cells(answers[0], ending)]


def _spreadsheet_text(text: str) -> str:
    """A spreadsheet would run `=...` as a formula, read `3/2` as a date and `0203` as 203."""
    text = plain_text([Text(text)])
    return text if _LEFT_ALONE_BY_SPREADSHEETS.fullmatch(text) else f"'{text}"


def odds_json(question: OddsQuestion, answers: list[Distribution]) -> dict[str, Any]:
    if question.values:
        pairs = zip(question.values, answers, strict=True)
        rows = [{"value": json_value(value), **_answer_json(odds)} for value, odds in pairs]
        figures = {"parameter": question.parameter, "rows": rows}
    else:
        figures = _answer_json(answers[0])
    return figures | {
        **assumptions_data(all_assumptions(answers)),
        "remarks": list(remarks(question, answers)),
    }


def _answer_json(odds: Distribution) -> dict[str, Any]:
    found: dict[str, Any] = {
        "outcomes": [
            {"value": json_value(value), "probability": _if_settled(bounds)} | _spread(odds, bounds)
            for value, bounds in odds.outcomes
        ],
        "unknown": _if_settled(odds.unknown),
        "unresolved": _if_settled(odds.unresolved),
        "mean": _if_settled(odds.mean) if odds.mean else None,
        "exact": not odds.samples,
        "samples": odds.samples,
        "limits": odds.cut_by,
        "policy": odds.policy,
        "decisions": odds.decisions,
    }
    found |= _spread(odds, odds.unknown, "unknown_") | _spread(odds, odds.unresolved, "unresolved_")
    if odds.mean and not odds.samples:
        found |= _spread(odds, odds.mean, "mean_")
    return found


def _if_settled(bounds: Bounds) -> Any:
    return json_value(bounds[0]) if bounds[0] == bounds[1] else None


def _spread(odds: Distribution, bounds: Bounds, prefix: str = "") -> dict[str, Any]:
    if odds.samples:
        return {f"{prefix}interval": interval(odds, bounds[0])}
    if odds.depends_on_decisions:
        return {f"{prefix}worst": json_value(bounds[0]), f"{prefix}best": json_value(bounds[1])}
    return {}
