"""The working behind a step of a game, or behind a fact, at the terminal."""

from __future__ import annotations

from dataclasses import replace

from rich.text import Text

from hexlex.analysis.causes import Cause, Fact
from hexlex.analysis.explanation import assumed_citations
from hexlex.checker import ir
from hexlex.checker.model import UncertainValue
from hexlex.core.values import brief
from hexlex.core.wording import counted, joined
from hexlex.naming.english import capitalised
from hexlex.render.outline import Display
from hexlex.render.text.explanations import assumption_lines, why_not_lines, wrapped
from hexlex.render.text.stories import paragraph_lines, shown_lines
from hexlex.render.text.traces import trace_lines
from hexlex.render.words.conditions import answer_to
from hexlex.render.words.results import cause_paragraphs
from hexlex.runtime.trace import nodes

_MOST_LINES_OF_ASSUMPTIONS = 4


def why_lines(cause: Cause, display: Display) -> list[Text]:
    assumptions = cause.stretch.position.assumptions(cause.cited)
    footer = assumption_lines(assumptions, display)
    if len(footer) > _MOST_LINES_OF_ASSUMPTIONS:  # They would push the trace off the screen.
        homes = [f"[{each}]" for each in assumed_citations(assumptions)]
        if any(isinstance(each, UncertainValue) and not each.section for each in assumptions):
            homes.append("the position's data")
        text = f"Rests on {counted(len(assumptions), 'assumption')}, in {joined(homes, most=None)}."
        footer = wrapped(text, display.width, "", "  ", "yellow")
    if display.words:
        return paragraph_lines(cause_paragraphs(cause), display) + footer
    why_not = why_not_lines(cause.obstacles, display.width)
    return [*trace_lines(cause.trace, replace(display, focus=cause.focus)), *why_not, *footer]


def fact_heading(fact: Fact) -> str:
    """Says when a `var` got its value. Any other expression needs no heading."""
    if not fact.state:
        return ""
    asked, value, cause = fact.working.main.question, fact.working.value, fact.cause
    in_words = answer_to(asked, value) if isinstance(asked, ir.Expression) else None
    stated = capitalised(in_words) if in_words else f"{asked.span.one_line} is {brief(value)}"
    if cause is None:
        return f"{stated}, as it has been since the set-up."
    when = f"at step {cause.step}" if cause.step else "at the start of the game"
    when += f" ({' / '.join(cause.periods)})" if cause.periods else ""
    if isinstance(cause.focus, nodes.ResetNode):
        return f"{stated}. It returned to its default as the {cause.focus.name} ended, {when}."
    return f"{stated}. It was last set {when}:"


def fact_lines(fact: Fact, display: Display) -> list[Text]:
    heading = wrapped(fact_heading(fact), display.width, style="bold")
    if not fact.state:
        return shown_lines(fact.working, display)
    if not fact.cause:
        return heading + assumption_lines(fact.working.assumptions, display)
    is_reset = isinstance(fact.cause.focus, nodes.ResetNode)
    return heading if is_reset else heading + why_lines(fact.cause, display)
