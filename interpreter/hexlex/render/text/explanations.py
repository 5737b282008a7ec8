"""An explanation as text and as JSON."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rich.text import Text

from hexlex.analysis.examples.reading import Expected
from hexlex.analysis.examples.running import ExampleResult, Failure, StepResult
from hexlex.analysis.explanation import Explained, assumed_citations, citations_of
from hexlex.checker.model import Section, UncertainValue
from hexlex.core.values import brief, ending, winner_keys
from hexlex.core.wording import counted, joined
from hexlex.game.outcome import Outcome
from hexlex.naming.english import ended
from hexlex.render.outline import Display
from hexlex.render.paragraphs import broken
from hexlex.render.text.diagnostics import diagnostic_lines, diagnostics_json
from hexlex.render.text.traces import trace_json, trace_lines
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.legality.wording import reason_text
from hexlex.runtime.plain import json_value
from hexlex.runtime.why_not.facts import Obstacle
from hexlex.runtime.why_not.wording import Sentence, sentences

_FEWEST_LINES = 8
_MOST_REASONS = 6


def wrapped(
    text: str, width: int, indent: str = "", hanging: str | None = None, style: str = ""
) -> list[Text]:
    hanging = indent if hanging is None else hanging
    return [Text(part, style) for part in broken(text, width, indent, hanging)]


def explanation_lines(explained: Explained, display: Display) -> list[Text]:
    if explained.example:
        lines = list(_example_lines(explained.example, display))
    else:
        lines = [
            *outcome_lines(explained.main, display, set()),
            *why_not_lines([] if explained.main.failure else explained.obstacles, display.width),
        ]
    if not explained.main.failure or explained.main.refusal or explained.assumptions:
        lines += assumption_lines(explained.assumptions, display)
    return lines


def outcome_lines(
    outcome: Outcome, display: Display, told: set[Section] | None = None
) -> list[Text]:
    """A refusal comes before its trace, which shows all that was tested."""
    refusal = refusal_lines(outcome.refusal, display.width) if outcome.refusal else ()
    return [*refusal, *trace_lines(outcome.trace(), display, told), *ending_lines(outcome)]


def why_not_lines(obstacles: list[Obstacle], width: int) -> Iterator[Text]:
    """For a value that is false, `none` or empty."""
    if obstacles:
        yield Text("Why not:", "bold")
        yield from sentence_lines(sentences(obstacles), width)


def ending_lines(outcome: Outcome) -> Iterator[Text]:
    if outcome.victory:
        yield Text(f"The game is over: {ending(outcome.victory[0])}.", "bold")


def misprint_text(misprint: Expected) -> str:
    values = f"{brief(misprint.value)}, printed as {misprint.printed}"
    return f"Misprint: {misprint.text} is {values}. {misprint.because}"


def failure_lines(failures: list[Failure], display: Display | None) -> Iterator[Text]:
    """Without a display, the traces are left out."""
    shown: set[int] = set()
    for failure in failures:
        yield from diagnostic_lines(failure.diagnostic)
        if failure.expected is not None:
            yield Text.assemble("  expected  ", (failure.expected, "green"))
            yield Text.assemble("  got       ", (failure.got or "", "red"))
        for outcome in failure.outcomes:
            if display and id(outcome) not in shown:
                shown.add(id(outcome))
                lines = outcome_lines(outcome, replace(display, width=display.width - 2))
                yield from (Text.assemble("  ", line) for line in lines)


def refusal_lines(refusal: Refusal, width: int, *, quoting: bool = False) -> Iterator[Text]:
    """With `quoting`, the first section that decides is given in its own words too."""
    yield Text("Refused:", "bold red")
    yield from sentence_lines(refusal.sentences, width)
    if quoting:
        section = refusal.sentences[0].sections[-1]
        quote = ": ".join(filter(None, [section.label, section.prose.split("\n\n")[0]]))
        yield from wrapped(quote, width, "    ", style="italic")


def sentence_lines(told: list[Sentence], width: int) -> Iterator[Text]:
    for sentence in told:
        for line in wrapped(
            ended(sentence.text, " ".join(map(str, sentence.sections))), width, "  ", "    "
        ):
            line.highlight_words(map(str, sentence.sections), "cyan")
            yield line


def _example_lines(example: ExampleResult, display: Display) -> Iterator[Text]:
    yield Text(example.title, "bold underline")
    yield from wrapped(example.about, display.width)
    told: set[Section] = set()
    share = replace(display, lines=max(display.lines // len(example.steps), _FEWEST_LINES))
    for number, step in enumerate(example.steps, 1):
        title = step.step.written.text("title").strip()
        yield Text()
        if title or len(example.steps) > 1:
            yield Text(f"Step {number}" + (f": {title}" if title else ""), "bold")
        yield from _step_lines(step, share, told)
    for misprint in example.misprints:
        yield from wrapped(misprint_text(misprint), display.width, "", "  ", "yellow")
    yield Text()


def _step_lines(step: StepResult, display: Display, told: set[Section]) -> Iterator[Text]:
    if step.done:
        yield from outcome_lines(step.done, replace(display, sought=step.step.sought), told)
        display = replace(display, depth=display.depth if display.depth is not None else 0)
    else:
        display = replace(display, lines=max(display.lines // len(step.readings), _FEWEST_LINES))
    for reading in step.readings:
        if not (step.done and reading.question.span.text == "it"):
            yield from outcome_lines(reading, display, told)


def _assumption_texts(assumptions: list[Section | UncertainValue]) -> Iterator[str]:
    """One text for all that share a reason."""
    groups: dict[object, list[Section | UncertainValue]] = {}
    for each in assumptions:
        home = "sections" if isinstance(each, Section) else each.section
        groups.setdefault((home, each.why), []).append(each)
    for first, *others in groups.values():
        if isinstance(first, Section):
            yield f"{' '.join(map(str, (first, *others)))} {first.why}"
            continue
        what = first.what[0].upper() + first.what[1:]
        if others and first.section:
            what += f", and {counted(len(others), 'more cell')}"
        elif others:
            what = joined(
                [what, *(each.what for each in others if isinstance(each, UncertainValue))], most=3
            )
        if first.why:
            what += f": {first.why}"
        elif not what.endswith("."):
            what += "."
        yield f"{first.section or ''} {what}"


def assumption_lines(assumptions: list[Section | UncertainValue], display: Display) -> list[Text]:
    width = display.width
    if not assumptions:
        return [Text("Rests on no assumptions.", "dim")]
    heading = f"Rests on {counted(len(assumptions), 'assumption')}:"
    texts = list(_assumption_texts(assumptions))
    if len(texts) == 1:
        return wrapped(f"{heading} {texts[0]}", width, "", "  ", "yellow")
    if len(texts) > _MOST_REASONS and not display.full:
        cited = (re.match(r"(\[.*?\] ?)*", text) for text in texts[_MOST_REASONS - 1 :])
        others = "".join(dict.fromkeys(each[0] for each in cited if each))
        texts[_MOST_REASONS - 1 :] = [f"and more, which `--full` spells out: {others}".rstrip(": ")]
    listed = (wrapped(each, width, "  ", "    ", "yellow") for each in texts)
    return [Text(heading, "yellow"), *(line for lines in listed for line in lines)]


def assumptions_data(assumptions: list[Section | UncertainValue]) -> dict[str, Any]:
    """The keys that say, in any answer's JSON, what it rests on."""
    return {
        "assumed": assumed_citations(assumptions),
        "assumptions": [assumption_json(each) for each in assumptions],
    }


def assumption_json(assumption: Section | UncertainValue) -> dict[str, Any]:
    if isinstance(assumption, Section):
        what, span = assumption.title, assumption.heading
    else:
        what, span = assumption.what, assumption.span
    home = assumption if isinstance(assumption, Section) else assumption.section
    return {
        "citation": home.citation if home else None,
        "what": what,
        "why": assumption.why,
        "file": span.source.name,
        "line": span.line,
    }


def explanation_json(explained: Explained, display: Display) -> dict[str, Any]:
    main, example = explained.main, explained.example
    outcomes = [each for step in example.steps for each in step.outcomes] if example else [main]
    traces = [trace_json(each.trace(), display) for each in outcomes]
    found = {
        "value": None if explained.diagnostics else json_value(main.value),
        "citations": explained.citations,
        **assumptions_data(explained.assumptions),
        "notes": [note for each in outcomes for note in each.notes],
        "trace": _example_json(example, traces) if example else traces[0],
    }
    if explained.obstacles or (main.refusal and not example):
        found["decisive"] = explained.decisive
        found["why_not"] = [
            {"citations": citations_of(each.sections), "text": each.text}
            for each in sentences(explained.obstacles)
        ]
    if main.victory:
        found |= winner_keys(main.victory)
    if main.refusal and not example:
        found["refused"] = explained.refused
        told = dict.fromkeys((each.section, reason_text(each)) for each in main.refusal.reasons)
        found["reasons"] = [{"citation": each.citation, "text": text} for each, text in told]
        found["diagnostics"] = diagnostics_json([*main.refusal.diagnostics, *explained.diagnostics])
    elif explained.diagnostics:
        found["diagnostics"] = diagnostics_json(explained.diagnostics)
    return found


def _example_json(example: ExampleResult, traces: list[dict[str, Any]]) -> dict[str, Any]:
    heading = {"kind": "example", "name": example.name, "text": example.title, "value": None}
    return heading | {
        "citation": None,
        "assumed": False,
        "file": example.file,
        "line": 1,
        "children": traces,
    }
