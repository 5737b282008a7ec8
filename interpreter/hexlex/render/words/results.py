"""A whole result in words: the answer to a question, a refusal, a misprint."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexlex.analysis.examples.reading import Expected
from hexlex.analysis.examples.running import StepResult
from hexlex.checker import ir
from hexlex.core.values import Thing
from hexlex.game.outcome import Outcome
from hexlex.naming import english
from hexlex.naming.names import name_of
from hexlex.render.words.conditions import answer_to
from hexlex.render.words.paragraphs import MOST_SENTENCES, told
from hexlex.render.words.refusals import refusal_paragraphs, why_not_paragraph
from hexlex.runtime.trace import nodes
from hexlex.runtime.why_not.wording import sentences

if TYPE_CHECKING:  # It would import the session and the records, which few commands need.
    from hexlex.analysis.causes import Cause


def outcome_paragraphs(outcome: Outcome, most: int = MOST_SENTENCES) -> list[str]:
    if outcome.refusal:
        return refusal_paragraphs(outcome.refusal)
    story = told(outcome.trace(), outcome.focus, _answer(outcome), most)
    return story + ["Here the rules stop."] * bool(outcome.failure)


def cause_paragraphs(cause: Cause) -> list[str]:
    """What led to one line of a game; and then, if that was a search, where it was cut."""
    why_not = sentences(cause.obstacles)
    return told(cause.trace, cause.focus) + [why_not_paragraph(why_not)] * bool(why_not)


def _answer(outcome: Outcome) -> str:
    """Of a question that is no single call."""
    question = outcome.question
    if outcome.failure or not isinstance(question, ir.Expression):
        return ""
    return answer_to(question, outcome.value) or ""


def step_paragraphs(step: StepResult, most: int = MOST_SENTENCES) -> list[str]:
    """What a step of a worked example does, and then what it finds to be so."""
    if not step.done:
        share = max(most // max(len(step.readings), 1), 5)
        return [text for each in step.readings for text in _reading(each, share)]
    story = outcome_paragraphs(step.done, most)
    facts = (english.capitalised(_answer(each)) for each in step.readings if not _is_stored(each))
    found = english.run_together(english.ended(each) for each in facts if each)
    return story + [found] * bool(found)


def _reading(reading: Outcome, most: int) -> list[str]:
    """The reader of an example has not seen the question, so one with no plain words is quoted."""
    trace = reading.trace()
    if reading.failure or _answer(reading) or not isinstance(trace, nodes.ExpressionNode):
        return outcome_paragraphs(reading, most)
    return told(trace, None, f"`{trace.name}` comes to {name_of(reading.value)}", most)


def _is_stored(reading: Outcome) -> bool:
    """Whether it only reads the state, whose changes the story has told."""
    return not any(reading.trace().find(nodes.CallNode))


def misprint_sentence(misprint: Expected) -> str:
    """ "The stack of Austria is 0/3, where the source prints 0/4." """
    stated = misprint.asked and answer_to(misprint.asked, misprint.value)
    if isinstance(misprint.value, bool) and stated:
        return english.capitalised(f"{stated}, though the source says otherwise.")
    stated = stated or f"the rules give {name_of(misprint.value)}"
    is_a_name = isinstance(misprint.printed_value, Thing)
    printed = name_of(misprint.printed_value) if is_a_name else misprint.printed
    return english.capitalised(f"{stated}, where the source prints {printed}.")
