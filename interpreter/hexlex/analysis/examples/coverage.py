"""The sections, amendments, branches and table cells that no worked example reaches.

Each gets a bit beside the citations, so "reached" means what "cited" does: the side roads that a
search looked at and forgot do not count.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from hexlex.analysis.examples.mutation import dropped, try_mutants
from hexlex.analysis.examples.running import ExampleResult
from hexlex.checker import ir
from hexlex.checker.model import (
    Amendment,
    Definition,
    Invariant,
    Passage,
    Rulebook,
    Section,
    UncertainValue,
)
from hexlex.core.citations import natural_key
from hexlex.core.source import Span


@dataclass(frozen=True)
class Spot:
    kind: str  # section, amendment, branch or cell
    section: Section
    span: Span
    text: str
    subject: object


@dataclass
class Tally:
    total: int
    missed: list[Spot]

    @property
    def percent(self) -> float:
        return 100 * (self.total - len(self.missed)) / self.total if self.total else 100


class Coverage:
    """Must be made before the ruleset runs anything."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        passages = [each for each in rulebook.passages() if not isinstance(each, Invariant)]
        inner = [spot for passage in passages for spot in _spots_in(passage)]
        rulebook.plant_probes(spot.subject for spot in inner)
        with_code = citable_sections(passages)
        sections = [
            Spot("section", each, each.heading, each.title, each)
            for each in rulebook.sections
            if each in with_code
        ]
        self._spots = sorted(
            sections + inner, key=lambda spot: (natural_key(spot.section.citation), spot.span.start)
        )
        self.reached = 0

    def take_in(self, results: list[ExampleResult]) -> None:
        """The ruleset must `expect_changes`."""
        for result in results:
            self.reached |= result.cited
        # A forbid that keeps an action from being offered, or a step out of a search, is never
        # cited, since nothing happens. It has been reached if an example fails without it.
        rulebook = self._rulebook
        silent = {
            line: dropped(routine, line)
            for routine in rulebook.routines.values()
            for line in routine.amendments
            if line.verb == "forbid" and not self.reached & rulebook.probes[line]
        }
        if silent:
            missed = try_mutants(rulebook, results, list(silent.values()), lambda: None).missed
            for line in (line for line, mutant in silent.items() if mutant not in missed):
                self.reached |= rulebook.probes[line] | line.bits

    def tally(self, *kinds: str) -> Tally:
        spots = [spot for spot in self._spots if spot.kind in kinds]
        probes = self._rulebook.probes
        missed = [
            spot for spot in spots if not self.reached & probes.get(spot.subject, spot.section.bit)
        ]
        return Tally(len(spots), missed)

    @property
    def rules(self) -> Tally:
        return self.tally("section", "amendment")


def citable_sections(passages: list[Passage]) -> set[Section]:
    """Those with code that a result can cite, which leaves out types and invariants."""
    passages = [each for each in passages if not isinstance(each, Invariant)]
    statements = ir.walk([passage.code() for passage in passages])
    own = (each for node in statements if isinstance(node, ir.Cited) for each in node.sections)
    return {
        *(each for passage in passages for each in passage.sections),
        *(each for each in own if not each.replaced_by),
    }


def _first_line(span: Span) -> str:
    return span.text.partition("\n")[0].rstrip(": ")


def _spots_in(passage: Passage) -> Iterator[Spot]:
    section = passage.section
    if not isinstance(passage, Definition):
        text = (
            passage.span.one_line if isinstance(passage, Amendment) else _first_line(passage.span)
        )
        yield Spot("amendment", section, passage.span, text, passage)
    elif passage.table:
        for entry in passage.table.entries:
            if not (isinstance(entry.value, UncertainValue) and not entry.value.known):
                yield Spot(
                    "cell", section, entry.span, f"{passage.span.text}: {entry.position}", entry
                )
    for node in ir.walk(passage.code()):
        if isinstance(node, ir.If):
            for branch in node.branches:
                yield Spot(
                    "branch", section, branch.span, f"when {branch.condition.span.one_line}", branch
                )
            if not any(isinstance(each, ir.Unmatched) for each in node.otherwise):
                last = node.branches[-1].condition.span
                yield Spot("branch", section, last, f"unless {last.one_line}", node)
        elif isinstance(node, ir.Conditional):
            for word, side in (("when", node.then), ("unless", node.otherwise)):
                if not isinstance(side, ir.Conditional):
                    yield Spot(
                        "branch", section, side.span, f"{word} {node.condition.span.one_line}", side
                    )
