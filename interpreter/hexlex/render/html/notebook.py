"""Results as a notebook shows them: fragments of HTML that bring their own style and no script."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

from rich.text import Text

from hexlex.analysis.explanation import Explained
from hexlex.analysis.odds.answer import Bounds
from hexlex.analysis.odds.report import OddsReport
from hexlex.game.outcome import Outcome
from hexlex.render.html.markup import Content, Html, tag, wrap
from hexlex.render.html.sections import Fragments
from hexlex.render.html.traces import Trace
from hexlex.render.outline import Display
from hexlex.render.text.explanations import assumption_lines, ending_lines
from hexlex.render.text.odds import all_endings, chart_rows, footer_lines, mean_lines, table_rows
from hexlex.render.text.stories import explanation_paragraphs

_STYLESHEET = Path(__file__).with_name("notebook.css")
_UNWRAPPED = Display(width=1_000_000)  # The browser breaks the lines.
_OPEN_LINES, _OPEN_LINES_A_STEP, _FOLDED_LINES = 34, 12, 600


def _fragment(*contents: Content) -> str:
    style = tag("style", Html(_STYLESHEET.read_text(encoding="utf-8")))
    return str(tag("div.notebook", style, contents))


def _lines(lines: Iterable[Text]) -> Html:
    return wrap("div.lines", (tag("div", each.plain) for each in lines))


def explanation_html(explained: Explained) -> str:
    """The result in words, its trace as a tree that unfolds, and what the result rests on."""
    fragments = Fragments(explained.position.ruleset)

    def told(outcome: Outcome, lines: int, sought: frozenset[str] = frozenset()) -> Content:
        tree = Trace(outcome.trace(), lines, _FOLDED_LINES, sought)
        return tree.html(fragments, is_main=lines > 1), _lines(ending_lines(outcome))

    parts: list[Content] = []
    if example := explained.example:
        for step in example.steps:
            parts.append(wrap("p", step.step.written.text("title").strip()))
            if step.done:
                parts.append(told(step.done, _OPEN_LINES_A_STEP, step.step.sought))
            parts += (
                told(each, 1 if step.done else _OPEN_LINES_A_STEP)
                for each in step.readings
                if not (step.done and each.question.span.text == "it")
            )
    else:
        parts.append(told(explained.main, _OPEN_LINES))
    return _fragment(
        tag("p", tag("b", example.title)) if example else None,
        (tag("p", each) for each in explanation_paragraphs(explained)),
        tag("details", tag("summary", "The working"), parts),
        _lines(assumption_lines(explained.assumptions, _UNWRAPPED)),
    )


def odds_html(report: OddsReport) -> str:
    """A bar chart, or a table if a parameter was varied."""
    question, answers = report.question, report.answers
    rows: Iterable[Html]
    if question.values:
        heading, *figures = table_rows(question, answers)
        rows = [_row("th", heading), *(_row("td", each) for each in figures)]
        mean = []
    else:
        rows, mean = _chart(report), list(mean_lines(answers[0]))
    footer = footer_lines(question, answers, _UNWRAPPED)
    return _fragment(tag("p", tag("b", report.title)), tag("table", rows), _lines([*mean, *footer]))


def _row(name: str, cells: list[str], last: Content = None) -> Html:
    return tag("tr", (tag(name, each) for each in cells), last)


def _chart(report: OddsReport) -> Iterator[Html]:
    (odds,) = report.answers
    tallest = max(best for _, best in odds.chances.values())
    for ending, cells in zip(all_endings([odds]), chart_rows(odds), strict=True):
        yield _row("td", cells, _bar(odds.chances[ending], tallest))


def _bar(bounds: Bounds, tallest: Fraction) -> Html:
    """Solid up to the worst chance, and pale from there to the best."""
    worst, best = bounds
    parts = (float(each / tallest) for each in (worst, best - worst))
    return tag("td.share", (tag("span", style=f"width:{each:.1%}") for each in parts))
