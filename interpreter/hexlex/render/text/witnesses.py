"""What `find` and `test --suggest` found, as text and JSON."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from hexlex.analysis.examples.mutation import Mutant
from hexlex.analysis.suggestions import Lack, Suggestions
from hexlex.analysis.witnesses.finding import FoundPosition
from hexlex.analysis.witnesses.wording import sentence
from hexlex.core.wording import counted
from hexlex.render.outline import Display
from hexlex.render.text.coverage_report import place_json
from hexlex.render.text.explanations import assumption_lines, assumptions_data, wrapped
from hexlex.render.text.stories import paragraph_lines
from hexlex.render.words.results import step_paragraphs

_MOST_SENTENCES = 12


def found_paragraphs(found: FoundPosition) -> list[str]:
    if found.witness is None:
        return [_nothing_words(found)]
    told = [found.setting] * bool(found.setting)
    if found.games:
        start = f" from the scenario {found.scenario}" if found.scenario else ""
        whole = "The example has the whole position, and these words only the pieces that matter."
        told.insert(0, f"A random game{start} reached this. {whole}")
    if found.section:
        without = f" Without {found.section}: {found.without}." if found.without else ""
        told.append(f"{found.question} {sentence(found.answer)}{without}")
        if found.only_applies:
            told.append(
                f"That cites {found.section}, but no answer was found that its amendments change."
            )
    return told + step_paragraphs(found.witness.traced().steps[0], _MOST_SENTENCES)


def _nothing_words(found: FoundPosition) -> str:
    what = f"{found.sought} decides anything" if found.section else "that holds"
    if found.is_proved:
        return f"There is no position in which {what}. That is proved: every case was tried."
    games = f" from {counted(found.games, 'random game')}" if found.games else ""
    return (
        f"No position in which {what} was found in {counted(found.trials, 'trial')}{games}."
        " That is no proof that there is none; `--effort` searches for longer."
    )


def found_lines(
    found: FoundPosition, display: Display, *, with_example: bool = True
) -> Iterator[Text]:
    yield from paragraph_lines(found_paragraphs(found), display)
    if found.witness:
        yield from (Text(), *assumption_lines(found.witness.assumptions, display))
        if with_example:
            yield from (Text(), *(Text(line, "dim") for line in found.witness.text.splitlines()))


def found_json(found: FoundPosition) -> dict[str, Any]:
    witness = found.witness
    return {
        "found": witness is not None,
        "proved": found.is_proved,
        "question": witness.trial.code if witness else None,
        "example": witness.text if witness else None,
        "words": "\n\n".join(found_paragraphs(found)),
        "trials": found.trials,
        "games": found.games,
        **assumptions_data(witness.assumptions if witness else []),
    }


def _lack_text(lack: Lack) -> str:
    what = lack.change if isinstance(lack, Mutant) else f"the {lack.kind} {lack.text}"
    return f"{lack.section} line {lack.span.line}: {what}"


def suggestion_lines(suggestions: Suggestions, width: int) -> Iterator[Text]:
    examples = suggestions.examples
    if not (examples or suggestions.unfilled):
        yield Text("Nothing to suggest: all is reached, and every mutant is caught.", "bold")
        return
    filled = sum(len(each.fills) for each in examples)
    gaps = counted(filled + len(suggestions.unfilled), "gap")
    summary = f"Suggested {counted(len(examples), 'example')}, for {filled} of {gaps}"
    yield Text(summary + ". None counts until you confirm it." * bool(examples), "bold")
    for example in examples:
        yield Text(f"  {example.path or example.section}", "cyan")
        yield from wrapped(example.title, width, "    ")
    trials = counted(suggestions.trials, "trial")
    headings = {
        True: "No example can fill these, as trying every case proves:",
        False: f"No example was found for these in {trials}, though there may be one:",
    }
    for is_proved, heading in headings.items():
        if lacks := [lack for lack, proved in suggestions.unfilled if proved == is_proved]:
            yield from wrapped(heading, width)
            yield from (
                line for each in lacks for line in wrapped(_lack_text(each), width, "  ", "    ")
            )


def suggestions_json(found: dict[str, Suggestions]) -> dict[str, Any]:
    return {
        "suggested": [
            {
                "ruleset": name,
                "file": str(each.path) if each.path else None,
                "title": each.title,
                "citation": each.section.citation,
                "example": each.text,
                "fills": list(map(place_json, each.fills)),
            }
            for name, suggestions in found.items()
            for each in suggestions.examples
        ],
        "unfilled": [
            {"ruleset": name, **place_json(lack), "proved": is_proved}
            for name, suggestions in found.items()
            for lack, is_proved in suggestions.unfilled
        ],
    }
