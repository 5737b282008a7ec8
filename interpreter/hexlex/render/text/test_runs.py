"""The results of worked examples as text and JSON."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from rich.text import Text

from hexlex.analysis.examples.reading import Expected
from hexlex.analysis.examples.running import ExampleResult, Failure
from hexlex.analysis.examples.suite import Suite
from hexlex.core.wording import counted
from hexlex.render.outline import Display
from hexlex.render.text.coverage_report import (
    coverage_json,
    coverage_lines,
    mutation_json,
    mutation_lines,
)
from hexlex.render.text.diagnostics import (
    diagnostic_json,
    diagnostics_json,
    diagnostics_lines,
)
from hexlex.render.text.explanations import failure_lines, wrapped
from hexlex.render.text.traces import trace_json
from hexlex.render.text.witnesses import suggestion_lines, suggestions_json
from hexlex.render.words.results import misprint_sentence
from hexlex.runtime.plain import json_value


def _counts(suites: list[Suite]) -> tuple[int, int]:
    passed = [result.passed for suite in suites for result in suite.results]
    return sum(passed), len(passed) - sum(passed)


def suites_lines(suites: list[Suite], display: Display) -> Iterator[Text]:
    for suite in suites:
        yield from heading_lines(suite)
        yield from result_lines(suite, suite.results)
        yield from closing_lines(suite, display)
    yield from summary_lines(suites)


def heading_lines(suite: Suite) -> Iterator[Text]:
    yield Text(suite.name, "bold")
    if suite.broken:
        yield from diagnostics_lines(suite.diagnostics)
    elif suite.diagnostics:
        yield Text(f"  {counted(len(suite.diagnostics), 'warning')}: see `hexlex check`", "yellow")
    if not suite.examples and not suite.broken:
        yield Text("  no worked examples: add some in examples/", "yellow")


def result_lines(suite: Suite, results: Iterable[ExampleResult]) -> Iterator[Text]:
    width = max(map(len, suite.examples), default=0)
    for result in results:
        verdict = ("pass", "green") if result.passed else ("FAIL", "bold red")
        if result.unconfirmed:
            verdict = ("ask " if result.passed else "ASK ", "yellow")
        origin = f"  (from {result.source})" if result.source else ""
        heading = f"  {result.name:<{width}}  {result.title}".rstrip()
        yield Text.assemble("  ", verdict, heading, (origin, "cyan"))


def closing_lines(suite: Suite, display: Display) -> Iterator[Text]:
    for result in (each for each in suite.results if not each.passed):
        yield Text()
        yield Text(f"{result.name}: {result.title}".rstrip(": "), "bold red")
        yield from failure_lines(result.failures, display)
    yield from misprint_lines(suite, display.width)
    if suite.coverage:
        yield from [Text(), *coverage_lines(suite.coverage, display.width)]
    if suite.mutation:
        yield from [Text(), *mutation_lines(suite.mutation, display.width)]
    if suite.suggestions:
        yield from [Text(), *suggestion_lines(suite.suggestions, display.width)]
    yield from diagnostics_lines(suite.shortfalls)
    yield Text()


def summary_lines(suites: list[Suite]) -> Iterator[Text]:
    passed, failed = _counts(suites)
    summary = f"{passed} passed, {failed} failed"
    if misprints := sum(len(result.misprints) for suite in suites for result in suite.results):
        summary += f", {counted(misprints, 'misprint')}"
    if unconfirmed := [each for suite in suites for each in suite.unconfirmed]:
        summary += f", {len(unconfirmed)} unconfirmed"
        if stale := sum(not each.passed for each in unconfirmed):
            summary += f" ({stale} of them at odds with the rules)"
    if broken := sum(suite.broken for suite in suites):
        summary += f"; {counted(broken, 'ruleset')} could not be run"
    yield Text(summary, "bold green" if all(each.passed for each in suites) else "bold red")


def misprint_lines(suite: Suite, width: int) -> Iterator[Text]:
    misprints = [each for result in suite.results for each in result.misprints]
    if misprints:
        yield Text()
        yield Text("Misprints in the source:", "bold yellow")
    for each in misprints:
        yield from wrapped(misprint_sentence(each), width, "  ", "    ")
        yield from wrapped(each.because, width, "    ")
        yield Text(f"    {each.span.where}: {each.text}", "dim")


def misprint_json(misprint: Expected) -> dict[str, Any]:
    return {
        "expression": misprint.text,
        "is": json_value(misprint.value),
        "printed": json_value(misprint.printed_value),
        "because": misprint.because,
        "file": misprint.span.source.name,
        "line": misprint.span.line,
    }


def _failure_json(failure: Failure, display: Display) -> dict[str, Any]:
    traces = [trace_json(outcome.trace(), display) for outcome in failure.outcomes]
    return diagnostic_json(failure.diagnostic) | {
        "expected": failure.expected,
        "got": failure.got,
        "traces": traces,
    }


def suites_json(suites: list[Suite], display: Display) -> dict[str, Any]:
    passed, failed = _counts(suites)
    results = [(suite.name, result) for suite in suites for result in suite.results]
    found = [each for suite in suites for each in suite.diagnostics + suite.shortfalls]
    found += [failure.diagnostic for _, result in results for failure in result.failures]
    extras = {}
    if coverages := {suite.name: suite.coverage for suite in suites if suite.coverage}:
        extras["coverage"] = coverage_json(coverages)
    if mutations := {suite.name: suite.mutation for suite in suites if suite.mutation}:
        extras["mutants"] = mutation_json(mutations)
    if suggested := {suite.name: suite.suggestions for suite in suites if suite.suggestions}:
        extras |= suggestions_json(suggested)
    return {
        "passed": passed,
        "failed": failed,
        "misprints": [
            {"ruleset": name, "example": result.name} | misprint_json(each)
            for name, result in results
            for each in result.misprints
        ],
        "examples": [
            {
                "ruleset": name,
                "name": result.name,
                "title": result.title,
                "source": result.source,
                "passed": result.passed,
                "failures": [_failure_json(each, display) for each in result.failures],
            }
            for name, result in results
        ],
        "unconfirmed": [
            {"ruleset": suite.name, "name": each.name, "title": each.title, "agrees": each.passed}
            for suite in suites
            for each in suite.unconfirmed
        ],
        "diagnostics": diagnostics_json(found),
        **extras,
    }
