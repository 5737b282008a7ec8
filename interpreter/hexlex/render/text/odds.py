"""Odds as a bar chart or a table, with what the reader must know of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hexlex.analysis.intervals import wilson_interval
from hexlex.analysis.odds.answer import NEVER, Bounds, Distribution, in_order
from hexlex.analysis.odds.decisions import POLICIES
from hexlex.analysis.odds.graph import Ending
from hexlex.analysis.odds.question import OddsQuestion
from hexlex.checker.model import Section, UncertainValue
from hexlex.core.values import Value, show
from hexlex.core.wording import counted, joined
from hexlex.naming.names import Spoken, as_odds, with_meaning
from hexlex.render.outline import Display
from hexlex.render.text.explanations import assumption_lines, wrapped
from hexlex.render.text.simulations import bar

_BITS_OF_LONGEST_FRACTION = 48
_MOST_UNKNOWNS = 5


def interval(odds: Distribution, chance: Fraction) -> tuple[float, float]:
    assert odds.samples
    return wilson_interval(int(chance * odds.samples), odds.samples)


def all_endings(answers: list[Distribution]) -> list[Ending]:
    return in_order({each for odds in answers for each in odds.chances})


def all_assumptions(answers: list[Distribution]) -> list[Section | UncertainValue]:
    return list(dict.fromkeys(each for odds in answers for each in odds.assumptions))


def ending_name(ending: Ending, spell: Callable[[Value], str] = show) -> str:
    return spell(ending.value) if ending.kind == "value" else f"({ending.kind})"


def odds_lines(
    title: str, question: OddsQuestion, answers: list[Distribution], display: Display
) -> Iterator[Text]:
    yield Text(title, "bold")
    yield from _table(question, answers) if question.values else _chart(answers[0])
    yield from footer_lines(question, answers, display)


def footer_lines(
    question: OddsQuestion, answers: list[Distribution], display: Display
) -> Iterator[Text]:
    for remark in remarks(question, answers):
        yield from wrapped(remark, display.width, "", "  ")
    yield from assumption_lines(all_assumptions(answers), display)


def _percent(chance: Fraction) -> str:
    text = f"{float(chance):.2%}"
    if 0 < chance < 1:
        return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)
    return text


def _fraction(chance: Fraction) -> str:
    is_short = chance.denominator.bit_length() < _BITS_OF_LONGEST_FRACTION
    return str(chance) if is_short else f"≈{decimal(chance, 12)}"


def decimal(number: Fraction, digits: int) -> str:
    """An exact number may be too large or too small for a float."""
    if not number or 1e-300 < abs(number) < 1e300:
        return f"{float(number):.{digits}g}"
    return f"{Decimal(number.numerator) / number.denominator:.{digits}g}"


def _range(bounds: Bounds, spell: Callable[[Fraction], str]) -> str:
    return spell(bounds[0]) if bounds[0] == bounds[1] else " to ".join(map(spell, bounds))


def chance_texts(bounds: Bounds) -> tuple[str, str]:
    """As a fraction, and as a percentage."""
    return _range(bounds, _fraction), _range(bounds, _percent)


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    """The first column to the left, and the others to the right."""
    name_width, *widths = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        padded = (
            " " * (width - cell_len(cell)) + cell for cell, width in zip(cells, widths, strict=True)
        )
        yield "  ".join([set_cell_size(name, name_width), *padded])


def chart_rows(odds: Distribution) -> list[list[str]]:
    """Each ending's name and figures."""
    rows = []
    for ending in all_endings([odds]):
        bounds, name = odds.chances[ending], ending_name(ending, with_meaning)
        if odds.samples:
            low, high = interval(odds, bounds[0])
            rows.append([name, _percent(bounds[0]), f"({low:.2%} to {high:.2%})"])
        else:
            rows.append([name, *chance_texts(bounds)])
    return rows


def _chart(odds: Distribution) -> Iterator[Text]:
    tallest = max(best for _, best in odds.chances.values())
    for ending, line in zip(all_endings([odds]), _aligned(chart_rows(odds)), strict=True):
        worst, best = (bar(float(each / tallest)) for each in odds.chances[ending])
        row = Text.assemble("  ", line, "  ", worst, ("░" * (len(best) - len(worst)), "cyan"))
        row.rstrip()
        yield row
    yield from mean_lines(odds)


def mean_lines(odds: Distribution) -> Iterator[Text]:
    if odds.mean:
        yield Text(f"  mean {_range(odds.mean, lambda each: decimal(each, 6))}", "dim")


def table_rows(question: OddsQuestion, answers: list[Distribution]) -> list[list[str]]:
    """The headings, then a row for each value of the parameter."""
    endings = all_endings(answers)
    rows = [[question.parameter, *map(ending_name, endings)]]
    for value, odds in zip(question.values, answers, strict=True):
        given = as_odds(value) if question.parameter in ("odds", "ratio") else value
        rows.append(
            [
                given if isinstance(given, Spoken) else show(given),
                *(_table_cell(odds, each) for each in endings),
            ]
        )
    return rows


def _table(question: OddsQuestion, answers: list[Distribution]) -> Iterator[Text]:
    for index, line in enumerate(_aligned(table_rows(question, answers))):
        yield Text(f"  {line}", "" if index else "bold")
    names = ((ending_name(each), ending_name(each, with_meaning)) for each in all_endings(answers))
    yield from (Text(f"  {meaning}", "dim") for name, meaning in names if meaning != name)


def _table_cell(odds: Distribution, ending: Ending) -> str:
    bounds = odds.chances.get(ending, NEVER)
    if not odds.samples:
        return _range(bounds, _percent)
    low, high = interval(odds, bounds[0])
    return f"{low:.1%} to {high:.1%}"


def remarks(question: OddsQuestion, answers: list[Distribution]) -> Iterator[str]:
    if samples := answers[0].samples:
        yield f"Sampled, not exact: {counted(samples, 'run')}, with 95% intervals."
    if policy := next((each.policy for each in answers if each.policy), None):
        yield POLICIES[policy]
    yield from _on_decisions(answers)
    yield from _on_unknowns(answers)
    yield from _on_the_unresolved(answers)
    values = [value for odds in answers for value, _ in odds.outcomes]
    if question.says_nothing and values and all(each is None for each in values):
        yield "This call gives no result. Say what to read afterwards with `--of`."


def _on_decisions(answers: list[Distribution]) -> Iterator[str]:
    swayed = [each for each in answers if each.depends_on_decisions]
    decisions = joined(dict.fromkeys(each for odds in swayed or answers for each in odds.decisions))
    if swayed:
        yield (
            f"The odds depend on what is decided for {decisions}, so each is given at its worst"
            " and its best. Settle them with `--choices` or `--policy`."
        )
    elif decisions and not any(each.cut_by for each in answers):
        yield f"The odds are the same whatever is decided for {decisions}."


def _on_unknowns(answers: list[Distribution]) -> Iterator[str]:
    unknowns = list(dict.fromkeys(each for odds in answers for each in odds.unknowns))
    for found in unknowns[:_MOST_UNKNOWNS]:
        yield f"Unknown: {found.message} ({found.file}:{found.line})."
    if others := unknowns[_MOST_UNKNOWNS:]:
        yield f"Unknown: {len(others):,} more."


def _on_the_unresolved(answers: list[Distribution]) -> Iterator[str]:
    limits = dict.fromkeys(each for odds in answers for each in odds.cut_by)
    otherwise = "" if answers[0].samples else ", or estimate with `--samples N`"
    for name in limits:
        if name == "cycle":
            yield "Unresolved: the re-rolls are too tangled to solve. Estimate with `--samples N`."
        elif name == "options":
            too_wide = dict(each for odds in answers for each in odds.too_wide.items())
            for decision, advice in too_wide.items():
                yield f"Unresolved: {decision} has too many options. To go on, {advice}."
        else:
            yield f"Unresolved: cut off at a limit. Raise it with `--limit {name}=N`{otherwise}."
    if not limits and any(each.unresolved != NEVER for each in answers):
        yield "Unresolved: the rules can go round for ever."
