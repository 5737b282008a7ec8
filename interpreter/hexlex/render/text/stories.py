"""An explanation in words, for a terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator

from rich.text import Text

from hexlex.analysis.examples.running import ExampleResult
from hexlex.analysis.explanation import Explained
from hexlex.render.outline import Display
from hexlex.render.paragraphs import unwrapped
from hexlex.render.text.explanations import assumption_lines, explanation_lines, wrapped
from hexlex.render.words.paragraphs import MOST_SENTENCES
from hexlex.render.words.refusals import why_not_paragraph
from hexlex.render.words.results import misprint_sentence, outcome_paragraphs, step_paragraphs
from hexlex.runtime.trace import nodes
from hexlex.runtime.why_not.wording import sentences

_FEWEST_SENTENCES = 16


def paragraph_lines(paragraphs: Iterable[str], display: Display) -> list[Text]:
    lines: list[Text] = []
    for paragraph in paragraphs:
        lines += [Text()] * bool(lines) + wrapped(paragraph, display.width)
    for line in lines:
        line.highlight_regex(r"\[[^\[\]]*\]", "cyan")
    return lines


def explanation_paragraphs(explained: Explained, most: int = MOST_SENTENCES) -> list[str]:
    """Without an example's title, and without the assumptions."""
    if explained.example:
        return list(_example_paragraphs(explained.example, most))
    why_not = [] if explained.main.failure else sentences(explained.obstacles)
    parts = explained.main.trace().children if why_not else ()
    if any(isinstance(each, nodes.AmendmentNode) and each.verb == "forbid" for each in parts):
        return [why_not_paragraph(why_not)]  # The story of a forbid would only say it twice.
    return outcome_paragraphs(explained.main, most) + [why_not_paragraph(why_not)] * bool(why_not)


def shown_lines(explained: Explained, display: Display) -> list[Text]:
    """In words or as a tree, as the display asks."""
    if not display.words:
        return explanation_lines(explained, display)
    most = sys.maxsize if display.full else MOST_SENTENCES
    lines = paragraph_lines(explanation_paragraphs(explained, most), display)
    if explained.example:
        lines[:0] = [Text(explained.example.title, "bold underline"), Text()]
    if not explained.main.failure or explained.main.refusal or explained.assumptions:
        lines += [Text(), *assumption_lines(explained.assumptions, display)]
    return lines


def _example_paragraphs(example: ExampleResult, most: int) -> Iterator[str]:
    yield from [unwrapped(example.about)] * bool(example.about.strip())
    most = max(2 * most // (1 + len(example.steps)), _FEWEST_SENTENCES)
    for number, step in enumerate(example.steps, 1):
        title = step.step.written.text("title").strip()
        if title or example.steps[1:]:
            yield f"Step {number}" + (f": {title}" if title else "")
        yield from step_paragraphs(step, most)
        for misprint in example.misprints_in(step.step):
            yield f"Misprint: {misprint_sentence(misprint)} {misprint.because}".rstrip()
