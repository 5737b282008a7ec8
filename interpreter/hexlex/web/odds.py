"""Odds as the page shows them."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from hexlex.analysis.odds.answer import Distribution
from hexlex.analysis.preview.next_roll import Subject
from hexlex.core.wording import counted, joined
from hexlex.render.text.odds import all_endings, chance_texts, ending_name
from hexlex.render.words.chances import outcome_text, subject_text
from hexlex.web.form import Json

_MOST_OUTCOMES = 40


def odds_json(subject: Subject | str, odds: Distribution) -> Json:
    outcomes, remarks, endings = [], list(_remarks(odds)), all_endings([odds])
    rare = set(sorted(endings, key=lambda each: -odds.chances[each][1])[_MOST_OUTCOMES:])
    if rare:
        most = min(sum((odds.chances[each][1] for each in rare), Fraction(0)), Fraction(1))
        bound = "at most " if odds.depends_on_decisions else ""
        left_out = counted(len(rare), "less likely outcome")
        remarks.append(f"Not shown: {left_out}, {bound}{chance_texts((most, most))[1]} in all.")
    for each in (each for each in endings if each not in rare):
        fraction, percent = chance_texts(bounds := odds.chances[each])
        label, (worst, best) = ending_name(each, outcome_text), map(float, bounds)
        outcomes.append(
            {"label": label, "fraction": fraction, "percent": percent, "worst": worst, "best": best}
        )
    about = subject if isinstance(subject, str) else subject_text(subject)
    return {"subject": about, "outcomes": outcomes, "remarks": remarks}


def _remarks(odds: Distribution) -> Iterator[str]:
    if odds.depends_on_decisions:
        yield f"Each is given at its worst and its best, as {joined(odds.decisions)} may go."
    if odds.unknowns:
        yield f"Unknown: {joined(each.message for each in odds.unknowns)}."
    if odds.cut_by:
        yield "Unresolved: there is too much to work out here. `hexlex odds` goes further."
