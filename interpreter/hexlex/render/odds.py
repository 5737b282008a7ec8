"""Odds as a bar chart, a table, CSV and JSON."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hexlex.analysis.explanation import assumed_citations
from hexlex.analysis.intervals import wilson_interval
from hexlex.analysis.odds.decisions import POLICIES
from hexlex.analysis.odds.graph import UNKNOWN, UNRESOLVED, Ending
from hexlex.analysis.odds.question import Bounds, Odds, OddsQuestion, in_order
from hexlex.checker.model import Doubt, Section
from hexlex.core.values import as_text, brief, parse_number
from hexlex.core.wording import joined
from hexlex.render.explanations import assumption_json, assumption_lines, wrapped
from hexlex.render.outline import View
from hexlex.render.safety import plain_text
from hexlex.render.simulations import bar
from hexlex.runtime.plain import json_value

_LONGEST_FRACTION = 24
_NAMES = {UNKNOWN: "(unknown)", UNRESOLVED: "(unresolved)"}
_NEVER = Fraction(0), Fraction(0)


def _percent(chance: Fraction) -> str:
    text = f"{float(chance):.2%}"
    if 0 < chance < 1 and text in ("0.00%", "100.00%"):
        return "<0.01%" if text == "0.00%" else ">99.99%"
    return text


def _fraction(chance: Fraction) -> str:
    short = chance.denominator.bit_length() < _LONGEST_FRACTION * 2
    return str(chance) if short else f"≈{float(chance):.12g}"


def _range(bounds: Bounds, spell: Callable[[Fraction], str]) -> str:
    return spell(bounds[0]) if bounds[0] == bounds[1] else " to ".join(map(spell, bounds))


def _interval(odds: Odds, chance: Fraction) -> tuple[float, float]:
    assert odds.samples
    return wilson_interval(int(chance * odds.samples), odds.samples)


def _endings(answers: list[Odds]) -> list[Ending]:
    found = {each for odds in answers for each in odds.chances}
    values = in_order(each.value for each in found if each.kind == "value")
    return [
        *(Ending("value", each) for each in values),
        *(each for each in _NAMES if each in found),
    ]


def _name(ending: Ending) -> str:
    return _NAMES.get(ending) or brief(ending.value)


def _aligned(rows: list[list[str]]) -> list[str]:
    """The first column to the left, and the others to the right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            [
                set_cell_size(row[0], widths[0]),
                *(
                    " " * (w - cell_len(cell)) + cell
                    for cell, w in zip(row[1:], widths[1:], strict=True)
                ),
            ]
        )
        for row in rows
    ]


def _chart(odds: Odds) -> Iterator[Text]:
    endings, rows = _endings([odds]), []
    for ending in endings:
        bounds = odds.chances[ending]
        exact = (
            "95%: {:.2%} to {:.2%}".format(*_interval(odds, bounds[0]))
            if odds.samples
            else _range(bounds, _fraction)
        )
        rows.append([_name(ending), exact, _range(bounds, _percent)])
    tallest = max(best for _, best in odds.chances.values())
    for ending, line in zip(endings, _aligned(rows), strict=True):
        worst, best = (bar(float(each / tallest)) for each in odds.chances[ending])
        row = Text.assemble("  ", line, "  ", worst, ("░" * (len(best) - len(worst)), "cyan"))
        row.rstrip()
        yield row
    if odds.mean:
        yield Text(f"  mean {_range(odds.mean, lambda each: f'{float(each):.6g}')}", "dim")


def _table(question: OddsQuestion, answers: list[Odds]) -> Iterator[Text]:
    endings = _endings(answers)
    rows = [[question.parameter, *map(_name, endings)]]
    for value, odds in zip(question.values, answers, strict=True):
        rows.append(
            [
                brief(value),
                *(
                    _sampled_cell(odds, each)
                    if odds.samples
                    else _range(odds.chances.get(each, _NEVER), _percent)
                    for each in endings
                ),
            ]
        )
    for index, line in enumerate(_aligned(rows)):
        yield Text(f"  {line}", "" if index else "bold")


def _sampled_cell(odds: Odds, ending: Ending) -> str:
    return "{:.1%} to {:.1%}".format(*_interval(odds, odds.chances.get(ending, _NEVER)[0]))


def remarks(question: OddsQuestion, answers: list[Odds]) -> Iterator[str]:
    if samples := answers[0].samples:
        yield f"Sampled, not exact: {samples:,} runs, with 95% intervals."
    if policy := next((each.policy for each in answers if each.policy), None):
        yield POLICIES[policy]
    if decisions := joined(dict.fromkeys(each for odds in answers for each in odds.decisions)):
        if any(each.depends_on_decisions for each in answers):
            yield (
                f"The odds depend on {decisions}, so each is given at its worst and its best."
                " Settle them with `--choices` or `--policy`."
            )
        else:
            yield f"The odds are the same whatever is decided for {decisions}."
    for found in list(dict.fromkeys(each for odds in answers for each in odds.unknowns))[:5]:
        yield f"Unknown: {found.message} ({found.file}:{found.line})."
    limits = dict.fromkeys(each for odds in answers for each in odds.cut_by)
    for name in limits:
        if name == "cycle":
            yield "The re-rolls are too tangled to be solved exactly. `--samples N` estimates the odds."
        else:
            yield f"Unresolved: cut off at a limit. Raise it with `--limit {name}=N`" + (
                "." if samples else ", or estimate with `--samples N`."
            )
    if not limits and any(each.unresolved[1] for each in answers):
        yield "Unresolved: the rules can go round for ever."
    if question.says_nothing and all(
        value is None for odds in answers for value, _ in odds.outcomes
    ):
        yield "This call gives no result. Say what to read afterwards with `--of`."


def _assumptions(answers: list[Odds]) -> list[Section | Doubt]:
    return list(dict.fromkeys(each for odds in answers for each in odds.assumptions))


def footer_lines(question: OddsQuestion, answers: list[Odds], view: View) -> Iterator[Text]:
    for remark in remarks(question, answers):
        yield from wrapped(remark, view.width, "", "  ")
    yield from assumption_lines(_assumptions(answers), view)


def odds_lines(
    title: str, question: OddsQuestion, answers: list[Odds], view: View
) -> Iterator[Text]:
    yield Text(title, "bold")
    yield from _table(question, answers) if question.values else _chart(answers[0])
    yield from footer_lines(question, answers, view)


def _spreadsheet_text(text: str) -> str:
    """A spreadsheet would run `=...` as a formula, and read `3/2` as a date."""
    text = plain_text([Text(text)])
    is_whole = (
        isinstance(parse_number(text), int)
        and (text == "0" or text[0] not in "0+")
        and text.lstrip("-").isdigit()
    )
    return text if is_whole or text[:1].isalpha() or text[:1] in "({" else f"'{text}"


def odds_csv(question: OddsQuestion, answers: list[Odds]) -> str:
    """A row for each value of the parameter, or without one a row for each outcome."""
    ranged = any(each.depends_on_decisions for each in answers)
    parts = [" worst", " best"] if ranged else ["", " low", " high"] if answers[0].samples else [""]

    def cells(odds: Odds, ending: Ending) -> list[str]:
        bounds = odds.chances.get(ending, _NEVER)
        numbers = (
            bounds if ranged else (bounds[0], *(_interval(odds, bounds[0]) if odds.samples else ()))
        )
        return [f"{float(each):.12g}" for each in numbers]

    def name(ending: Ending) -> str:
        return _NAMES.get(ending) or as_text(ending.value)

    endings, out = _endings(answers), io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    if question.values:
        writer.writerow(
            map(
                _spreadsheet_text,
                [question.parameter, *(name(each) + part for each in endings for part in parts)],
            )
        )
        for value, odds in zip(question.values, answers, strict=True):
            writer.writerow(
                [
                    _spreadsheet_text(as_text(value)),
                    *(cell for each in endings for cell in cells(odds, each)),
                ]
            )
    else:
        writer.writerow(["value", *(f"probability{part}" for part in parts)])
        writer.writerows(
            [_spreadsheet_text(name(each)), *cells(answers[0], each)] for each in endings
        )
    return out.getvalue()


def _one_json(odds: Odds) -> dict[str, Any]:
    def chance(bounds: Bounds) -> Any:
        return json_value(bounds[0]) if bounds[0] == bounds[1] else None

    def spread(bounds: Bounds) -> dict[str, Any]:
        if odds.samples:
            return {"interval": _interval(odds, bounds[0])}
        return (
            {"worst": json_value(bounds[0]), "best": json_value(bounds[1])}
            if odds.depends_on_decisions
            else {}
        )

    found = {
        "outcomes": [
            {"value": json_value(value), "probability": chance(bounds), **spread(bounds)}
            for value, bounds in odds.outcomes
        ],
        "unknown": chance(odds.unknown),
        "unresolved": chance(odds.unresolved),
        "mean": chance(odds.mean) if odds.mean else None,
        "exact": not odds.samples,
        "samples": odds.samples,
        "limits": odds.cut_by,
        "policy": odds.policy,
        "decisions": odds.decisions,
    }
    others = {
        "unknown": odds.unknown,
        "unresolved": odds.unresolved,
        "mean": None if odds.samples else odds.mean,
    }
    return found | {
        f"{name}_{key}": value
        for name, bounds in others.items()
        if bounds
        for key, value in spread(bounds).items()
    }


def odds_json(question: OddsQuestion, answers: list[Odds]) -> dict[str, Any]:
    assumptions = _assumptions(answers)
    rows = [
        {"value": json_value(value), **_one_json(odds)}
        for value, odds in zip(question.values, answers, strict=False)
    ]
    return ({"parameter": question.parameter, "rows": rows} if rows else _one_json(answers[0])) | {
        "assumed": assumed_citations(assumptions),
        "assumptions": [assumption_json(each) for each in assumptions],
        "remarks": list(remarks(question, answers)),
    }
