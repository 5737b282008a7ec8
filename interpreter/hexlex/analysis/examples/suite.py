"""Testing a ruleset: all its worked examples, and how well they hold the rules down."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from hexlex.analysis.examples.cell_mutants import find_cell_mutants
from hexlex.analysis.examples.coverage import Coverage
from hexlex.analysis.examples.mutation import Mutation, find_mutants, try_mutants
from hexlex.analysis.examples.running import ExampleResult, try_example
from hexlex.analysis.suggestions import Lack, Suggestions, suggest_examples
from hexlex.core.diagnostics import Diagnostic
from hexlex.core.progress import Progress, unwatched
from hexlex.core.wording import percent
from hexlex.loading.ruleset import LoadedRuleset


@dataclass(frozen=True)
class Measures:
    """What to measure besides running the examples. A threshold asks for its measure too."""

    coverage: bool = False
    mutate: bool = False
    min_coverage: float | None = None
    min_caught: float | None = None
    suggest: bool = False
    seed: int = 0
    effort: float = 1


@dataclass
class Suite:
    """One ruleset's examples. `diagnostics` are its warnings, or what kept it from running."""

    name: str
    results: list[ExampleResult] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    coverage: Coverage | None = None
    mutation: Mutation | None = None
    shortfalls: list[Diagnostic] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)  # Their names, known before they are run.
    folder: Path = field(default_factory=Path)
    unconfirmed: list[ExampleResult] = field(default_factory=list)  # These are not in `results`.
    suggestions: Suggestions | None = None

    @classmethod
    def of(cls, ruleset: LoadedRuleset) -> Suite:
        files = ruleset.files
        examples, folder = list(files.examples), files.folders[-1].root
        return cls(files.name, [], ruleset.report.diagnostics, examples=examples, folder=folder)

    @property
    def passed(self) -> bool:
        return not (self.broken or self.shortfalls) and all(each.passed for each in self.results)

    @property
    def broken(self) -> bool:
        return any(each.severity == "error" for each in self.diagnostics)

    def run(
        self, ruleset: LoadedRuleset, measures: Measures, progress: Progress = unwatched
    ) -> Iterator[ExampleResult]:
        """Gives each result as it comes. The measures are taken after the last."""
        mutating = measures.mutate or measures.suggest or measures.min_caught is not None
        covering = measures.coverage or measures.suggest or measures.min_coverage is not None
        if mutating or covering:
            ruleset = ruleset.afresh()
            ruleset.expect_changes()
        rulebook = ruleset.rulebook
        self.coverage = Coverage(rulebook) if covering else None
        for name in self.examples:
            result = try_example(ruleset, name)
            # Only the measures run an example again, and so need its position.
            counted = self.unconfirmed if result.unconfirmed else self.results
            counted.append(result if mutating or covering else result.verdict())
            # A world is full of cycles. Swept while young, it costs little and does not pile up.
            del result
            gc.collect(1)
            yield counted[-1]
        if self.coverage:
            self.coverage.take_in(self.results)
            reached = self.coverage.rules.percent
            self._hold(reached, measures.min_coverage, "of the sections and amendments are reached")
        if mutating:
            mutants = find_mutants(rulebook) + find_cell_mutants(rulebook)
            with progress(f"Mutants of {self.name}", len(mutants)) as advance:
                self.mutation = try_mutants(rulebook, self.results, mutants, advance)
            caught = self.mutation.among_stated().percent
            self._hold(caught, measures.min_caught, "of the mutants in stated rules are caught")
        if measures.suggest:
            lacks = self._lacks()
            with progress(f"Examples for {self.name}", len(lacks)) as advance:
                seed, effort = measures.seed, measures.effort
                self.suggestions = suggest_examples(ruleset, lacks, seed, effort, advance)

    def _lacks(self) -> list[Lack]:
        """Mutants come first, since an example that catches one also reaches it."""
        assert self.coverage
        assert self.mutation
        cells = self.mutation.cells.missed if self.mutation.cells else []
        spots = self.coverage.tally("section", "amendment", "branch", "cell").missed
        return [*self.mutation.missed, *cells, *spots]

    def _hold(self, share: float, least: float | None, what: str) -> None:
        if least is not None and share < least:
            message = f"only {percent(share)} {what}, and {least:g}% are wanted"
            self.shortfalls.append(
                Diagnostic("below-threshold", message, None, "add worked examples")
            )
