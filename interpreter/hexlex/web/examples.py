"""The worked examples: their list, and one of them step by step."""

from __future__ import annotations

from dataclasses import replace
from time import monotonic

from hexlex.analysis.examples.running import ExampleResult, Failure, StepResult
from hexlex.core.values import as_text
from hexlex.game.snapshots import view_of
from hexlex.loading.position import Position
from hexlex.render.outline import Display
from hexlex.render.paragraphs import unwrapped
from hexlex.render.words.results import misprint_sentence
from hexlex.style.overlays import mentions
from hexlex.web.form import Json
from hexlex.web.problems import problems_json
from hexlex.web.scenes import Scenes
from hexlex.web.served_ruleset import ServedRuleset
from hexlex.web.traces import ROOM, Traces, assumptions_json

_SECONDS_AT_A_TIME = 0.15


def example_list(version: ServedRuleset) -> list[Json]:
    """Runs some more of them. Those that have not had their turn are `waiting`."""
    deadline, names = monotonic() + _SECONDS_AT_A_TIME, version.ruleset.files.examples
    for name in names:
        version.example(name)
        if monotonic() > deadline:
            break
    waiting = {"title": "", "status": "waiting", "printed": False}
    return [
        {"name": name} | (_heading(version.examples[name]) if name in version.examples else waiting)
        for name in names
    ]


def _heading(result: ExampleResult) -> Json:
    status = "fail" if result.failures else "misprint" if result.misprints else "pass"
    status = "unconfirmed" if result.unconfirmed else status
    return {"title": result.title, "status": status, "printed": result.source is not None}


def example_json(version: ServedRuleset, name: str, scenes: Scenes) -> Json:
    result = version.example(name)
    found = _heading(result) | {
        "name": name,
        "file": result.file,
        "about": unwrapped(result.about),
        "source": version.ruleset.files.sources.get(result.source or ""),
        "failures": _failures(result.failures),
        "steps": [],
    }
    if result.example is None:
        return found
    position = result.example.position
    view = view_of(position)
    traces = [outcome.trace() for step in result.steps for outcome in step.outcomes]
    return found | {
        "steps": [_step_heading(step) | {"status": _status(result, step)} for step in result.steps],
        "unrun": len(result.example.steps) - len(result.steps),
        "scene": scenes.draw(scenes.stage(position, version.style), view),
        "focus": [each.name for each in mentions(traces).focus(view)],
        "assumptions": assumptions_json(position.assumptions(result.cited)),
    }


def _step_heading(result: StepResult) -> Json:
    written = result.step.written
    asked = written.text("do") or ", ".join(written.mapping("expect").keys)
    title = written.text("title").strip()
    return {"title": title or asked.strip(), "is_titled": bool(title)}


def _has_failed(example: ExampleResult, result: StepResult) -> bool:
    return bool(example.failures) and result is example.steps[-1]


def _status(example: ExampleResult, result: StepResult) -> str:
    if _has_failed(example, result):
        return "fail"
    return "misprint" if example.misprints_in(result.step) else "pass"


def step_json(version: ServedRuleset, example: ExampleResult, number: int, traces: Traces) -> Json:
    assert example.example
    position: Position = example.example.position
    result = example.steps[number]
    done, cited = result.done, 0
    for outcome in result.outcomes:
        cited |= outcome.cited
    readings = [each for each in result.readings if not (done and each.question.span.text == "it")]
    sought = replace(ROOM, sought=result.step.sought)
    display = (
        Display(depth=0) if done else replace(sought, lines=max(24 // max(len(readings), 1), 6))
    )
    return {
        "done": traces.outcome(version, position, done, sought) if done else None,
        "readings": [traces.outcome(version, position, each, display) for each in readings],
        "misprints": [
            {"text": each.text, "is": as_text(each.value), "printed": each.printed}
            | {"because": each.because, "words": misprint_sentence(each)}
            for each in example.misprints_in(result.step)
        ],
        "failures": _failures(example.failures if _has_failed(example, result) else []),
        "assumptions": assumptions_json(position.assumptions(cited)),
    }


def _failures(failures: list[Failure]) -> list[Json]:
    problems = problems_json(each.diagnostic for each in failures)
    return [
        problem | {"expected": failure.expected, "got": failure.got}
        for problem, failure in zip(problems, failures, strict=True)
    ]
