"""What `Ruleset.test` and `Ruleset.infer` give."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from hexlex.analysis.examples.coverage import Spot
from hexlex.analysis.examples.mutation import Mutant, Mutation
from hexlex.analysis.examples.suite import Suite
from hexlex.analysis.explanation import assumed_citations
from hexlex.analysis.inference.inferrer import InferredTable
from hexlex.core.diagnostics import Diagnostic
from hexlex.render.outline import Display
from hexlex.render.safety import plain_text
from hexlex.render.text.inferences import inference_json, inference_lines, plain_keys
from hexlex.render.text.test_runs import suites_json, suites_lines
from hexlex.runtime.plain import plain_value


@dataclass(frozen=True)
class Misprint:
    """A figure that the source prints wrongly, as a worked example records it."""

    example: str
    expression: str
    value: Any
    printed: Any
    because: str


@dataclass(frozen=True)
class Gap:
    """A part of the rules that no example reaches, or a mutant that no example notices."""

    kind: str
    citation: str
    text: str
    file: str
    line: int


@dataclass(frozen=True)
class Score:
    """How many things the examples might have reached or noticed, and those that they missed."""

    total: int
    missed: list[Gap]


@dataclass(frozen=True)
class Results:
    """How a ruleset's worked examples went. `str()` gives what `hexlex test` prints."""

    passed: int
    failed: int
    misprints: list[Misprint]
    diagnostics: list[Diagnostic]
    _suite: Suite = field(repr=False, compare=False)
    #: Of sections and amendments, of branches, and of table cells; None unless asked for.
    coverage: Score | None = None
    branches: Score | None = None
    cells: Score | None = None
    mutants: Score | None = None
    cell_mutants: Score | None = None
    #: The files that `suggest` wrote.
    suggested: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return plain_text(suites_lines([self._suite], Display()))

    def json(self) -> dict[str, Any]:
        """What `hexlex test --json` prints."""
        return suites_json([self._suite], Display())


def results_of(suite: Suite) -> Results:
    def reached(*kinds: str) -> Score | None:
        if suite.coverage is None:
            return None
        tally = suite.coverage.tally(*kinds)
        return Score(tally.total, [_gap(each, each.text) for each in tally.missed])

    results, mutation = suite.results, suite.mutation
    misprints = [
        Misprint(
            result.name,
            each.text,
            plain_value(each.value),
            plain_value(each.printed_value),
            each.because,
        )
        for result in results
        for each in result.misprints
    ]
    passed = sum(result.passed for result in results)
    return Results(
        passed,
        len(results) - passed,
        misprints,
        [each.diagnostic for result in results for each in result.failures],
        suite,
        reached("section", "amendment"),
        reached("branch"),
        reached("cell"),
        _noticed(mutation),
        _noticed(mutation.cells if mutation else None),
        [str(each.path) for each in suite.suggestions.examples] if suite.suggestions else [],
    )


def _noticed(mutation: Mutation | None) -> Score | None:
    if mutation is None:
        return None
    return Score(len(mutation.mutants), [_gap(each, each.change) for each in mutation.missed])


def _gap(missed: Spot | Mutant, text: str) -> Gap:
    span = missed.span
    return Gap(missed.kind, missed.section.citation, text, span.source.name, span.line)


@dataclass(frozen=True)
class CellValues:
    """The values that one cell may have, and the examples that hold it to them."""

    keys: list[Any]
    values: list[Any]
    status: str
    examples: list[str]
    written: Any
    #: The assumed sections that those examples need in order to do so.
    assumed: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Inference:
    """What the worked examples say of a table. `str()` gives what `hexlex infer` prints."""

    solutions: int
    cells: list[CellValues]
    #: If no filling fits, some examples that cannot be satisfied together.
    clash: list[str]
    _table: InferredTable = field(repr=False, compare=False)

    @property
    def assumed(self) -> list[str]:
        """The sections that it rests on which are assumed, or gave an assumed cell."""
        return assumed_citations(self._table.assumptions)

    def __str__(self) -> str:
        return plain_text(inference_lines(self._table, Display().width))

    def json(self) -> dict[str, Any]:
        """What `hexlex infer --json` prints."""
        return inference_json(self._table)


def inference_of(table: InferredTable) -> Inference:
    cells = [
        CellValues(
            plain_keys(each, fractions=True),
            plain_value(tuple(each.values)),
            each.status,
            list(each.examples),
            plain_value(each.written),
            assumed_citations(each.assumptions),
        )
        for each in table.cells
    ]
    return Inference(table.solutions, cells, list(table.clash), table)
