"""Looking for contradictions in one rule, by running it on the values that matter.

A rule of plain values is run on every combination of them, and of the game-wide state that it
reads. A rule about pieces or places is tried here only for conflicts in the ruleset's own
positions, and `in_positions` goes further. A conflict or a gap is a call that really
ran, and an amendment is said never to apply only if the values tried are sure to decide that.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from math import prod

from hexlex.analysis.contradictions.blind_spots import can_conflict, has_open_values, is_total
from hexlex.analysis.contradictions.boundaries import (
    Boundaries,
    likely_boundaries,
    open_parts,
    spread_boundaries,
)
from hexlex.analysis.contradictions.sweeps import (
    Budget,
    Inputs,
    Slot,
    Sweep,
    cases_in,
    cases_of,
    slots_read_in,
    sweep,
)
from hexlex.analysis.contradictions.thresholds import deciding_boundaries
from hexlex.checker import ir
from hexlex.checker.dependencies import Dependencies, needs_world
from hexlex.checker.model import Amendment, Passage, Routine
from hexlex.checker.types import Type, finite_values
from hexlex.core.diagnostics import Finding, HexlexError
from hexlex.core.graphs import reachable
from hexlex.core.values import as_code, show
from hexlex.core.wording import counted
from hexlex.loading.position import Position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.context import RuleError

_MOST_CALLS = 100_000
_MOST_CALLS_IN_A_SPREAD = 5_000
_MOST_CALLS_IN_POSITIONS = 4_000
_FEWEST_CALLS_IN_A_POSITION = 50
_MOST_OPTIONS_COMBINED = 4

IN_POSITIONS = (
    "rules about pieces, places or lists, where a search can find a fault but not rule one out"
)
_TOO_MANY = "too many combinations, so only a sample was tried"
_NOT_ONLY_COMPARED = "a `when` works with open values, so boundary values may miss a case"
_CALCULATED = "it calculates with open values, so the numbers tried may miss a case"
_CUT_SHORT = "some calls took too many steps, and were stopped"
_UNDECIDED = "an amendment never applied, but the values tried cannot prove that it never does"
_EXCUSED = "a conflict or a gap was seen, but only in states that break an invariant"


@dataclass
class TrialPosition:
    """A position to run rules in. `explain` knows it by `name`, or starts there by default."""

    position: Position
    name: str | None = None


class RuleSearch:
    """The hunt in one rule. `shortfall` says why it was not whole."""

    def __init__(
        self,
        rule: Routine,
        lines: list[Amendment],
        stages: list[TrialPosition],
        budget: Budget,
        dependencies: Dependencies,
    ) -> None:
        self._dependencies = dependencies
        self._rule = rule
        self._lines = lines
        self._stages = stages
        self._budget = budget
        self._nodes: list[ir.Node] = []
        self._slots: list[Slot] = []
        self._is_unsettled = False
        self.findings: dict[object, Finding] = {}
        self.shortfall: str | None = None

    @property
    def _inputs(self) -> list[Type]:
        parameters = [each for _, each in self._rule.parameters]
        return parameters + [each.variable.type for each in self._slots]

    def run(self) -> None:
        nodes = self._nodes = self._dependencies.nodes_behind(self._rule)
        self._budget.spend_on(nodes)
        slots = slots_read_in(nodes)
        self._slots = slots or []
        likely = likely_boundaries(nodes, self._inputs)
        if (
            self._stages
            and slots is not None
            and all(map(likely.values, self._inputs))
            and not any(map(needs_world, nodes))
        ):
            self._over_values(likely)
        else:
            self._slots, self.shortfall = [], IN_POSITIONS
            self._in_positions(likely)

    def search_wider(self) -> None:
        """Tries many more numbers, if the boundaries did not settle the rule."""
        if self._is_unsettled and not self._budget.is_spent:
            stage, most = self._stages[0], _MOST_CALLS_IN_A_SPREAD
            spread = spread_boundaries(self._nodes, self._inputs, most)
            cases = cases_of([spread.values(each) or [] for each in self._inputs], most)
            found = sweep(self._rule, stage.position, self._slots, cases, self._budget)
            for key, (fault, inputs) in found.faults.items():
                self.findings.setdefault(key, self._fault_finding(fault, stage, inputs))

    def _in_positions(self, boundaries: Boundaries) -> None:
        for stage in self._stages if can_conflict(self._lines) else ():
            most = max(_MOST_CALLS_IN_POSITIONS // len(self._stages), _FEWEST_CALLS_IN_A_POSITION)
            cases = cases_in(stage.position, self._inputs, boundaries, most)
            found = sweep(self._rule, stage.position, [], cases, self._budget)
            for key, (fault, inputs) in found.faults.items():
                if fault.diagnostics[0].code == "conflict":
                    self.findings.setdefault(key, self._fault_finding(fault, stage, inputs))

    def _over_values(self, likely: Boundaries) -> None:
        stage = self._stages[0]
        sweeps = [self._sweep(stage.position, likely)]
        if open_parts(self._inputs):
            definition = stage.position.program.active_rules.definition(self._rule)
            assert definition
            if has_open_values(definition, self._lines, self._dependencies):
                self.shortfall = _CALCULATED
            if deciding := self._deciding(self._lines):
                sweeps.append(self._sweep(stage.position, deciding))
            elif can_conflict(self._lines) or not is_total(definition):
                self.shortfall = _NOT_ONLY_COMPARED
            self._is_unsettled = bool(self.shortfall)
        if not sweeps[-1].finished:
            self.shortfall = _TOO_MANY
        elif any(each.is_cut for each in sweeps):
            self.shortfall = _CUT_SHORT
        elif any(each.excused for each in sweeps) and self._invariants_read_more():
            self.shortfall = _EXCUSED
        for key, (fault, inputs) in (pair for each in sweeps for pair in each.faults.items()):
            self.findings.setdefault(key, self._fault_finding(fault, stage, inputs))
        for line in self._lines:
            if not any(self._applied(line, each) for each in sweeps) and self._should_apply(line):
                self._prove_idle(line)

    def _deciding(self, lines: list[Amendment]) -> Boundaries | None:
        return deciding_boundaries(_conditions(lines), self._inputs, self._dependencies)

    def _invariants_read_more(self) -> bool:
        invariants = [each.condition for each in self._ruleset.rulebook.invariants]
        nodes = self._dependencies.nodes_behind(invariants)
        slots = slots_read_in(nodes)
        if slots is None or any(map(needs_world, nodes)):
            return True
        return not set(slots) <= set(self._slots)

    def _sweep(self, position: Position, boundaries: Boundaries) -> Sweep:
        domains = [boundaries.values(each) or [] for each in self._inputs]
        cases = cases_of(domains, _MOST_CALLS)
        found = sweep(self._rule, position, self._slots, cases, self._budget)
        found.finished &= 0 < prod(map(len, domains)) <= _MOST_CALLS
        return found

    @property
    def _ruleset(self) -> LoadedRuleset:
        return self._stages[0].position.ruleset

    def _applied(self, line: Amendment, found: Sweep) -> bool:
        return bool(found.applied & self._ruleset.rulebook.probes[line])

    def _should_apply(self, line: Amendment) -> bool:
        """A variant may idle what it inherits, and errata may leave a `permit` nothing to lift."""
        own_sources = self._ruleset.files.folders[-1].sources.values()
        has_a_use = line.verb != "permit" or any(line in each.yields_to for each in self._lines)
        return has_a_use and any(line.span.source.name == each.name for each in own_sources)

    def _prove_idle(self, line: Amendment) -> None:
        """Whether it applies is up to its `when`, the forbids, and whatever sets those aside."""
        if self._budget.is_spent:
            self.shortfall = _TOO_MANY
            return
        self._budget.spend_on(self._nodes)
        forbids = [each for each in self._rule.amendments if each.verb == "forbid"]
        first = [line] if line in forbids else [line, *forbids]
        above = [each for one in first for each in reachable(one, lambda each: each.yields_to)]
        boundaries = self._deciding(first + above)
        positions = self._under_every_option()
        if not (boundaries and positions):
            self.shortfall = self.shortfall or _UNDECIDED
            return
        sweeps = [self._sweep(each, boundaries) for each in positions]
        if any(self._applied(line, each) for each in sweeps):
            return
        if all(each.finished and each.clean for each in sweeps):
            self.findings[line] = self._idle_finding(line, boundaries, sweeps[0].calls)
        else:
            self.shortfall = self.shortfall or _UNDECIDED

    def _under_every_option(self) -> list[Position]:
        """An amendment may be waiting for an option that changes a rule that it reads."""
        routines = [self._rule, *self._dependencies.reached(self._rule)]
        ruleset, valued = self._ruleset, self._ruleset.rulebook.valued_options
        names = {*options_of(p for each in routines for p in each.passages())}
        nodes = self._dependencies.nodes_behind(self._rule)
        names.update(each.option.name for each in nodes if isinstance(each, ir.OptionValue))
        most, choices = 2**_MOST_OPTIONS_COMBINED, list[list[str]]()
        for name in sorted({each.partition("=")[0] for each in names}):
            if option := valued.get(name):
                choices.append([*map(option.setting, finite_values(option.type, most) or ())])
            else:
                choices.append(["", name])
        if prod(map(len, choices)) > most:
            return []
        positions = []
        for chosen in product(*choices):
            with suppress(HexlexError):  # Some options cannot be on together.
                settings = ruleset.overridden(ruleset.options - names, filter(None, chosen))
                program = ruleset.program(settings)
                if program.active_rules.definition(self._rule):
                    positions.append(replace(self._stages[0].position, program=program))
        return positions

    def _fault_finding(self, fault: RuleError, stage: TrialPosition, inputs: Inputs) -> Finding:
        found = fault.diagnostics[0]
        return Finding(
            found.code,
            found.message,
            found.span,
            found.suggestion,
            related=found.related,
            ruleset=self._ruleset.given_as,
            witness=self._call(inputs),
            flags=tuple(self._flags(stage, inputs)),
            sections=tuple(each.citation for each in fault.sections),
            options=self._ruleset.options,
        )

    def _idle_finding(self, line: Amendment, boundaries: Boundaries, calls: int) -> Finding:
        """Any call shows it being skipped, so the witness leaves the state as it is."""
        stage = self._stages[0]
        arguments = [(boundaries.values(each) or [])[0] for _, each in self._rule.parameters]
        state = [stage.position.state.read(each.variable, each.keys) for each in self._slots]
        inputs = (*arguments, *state)
        cases = counted(calls, "boundary case" if open_parts(self._inputs) else "possible case")
        suggestion = "correct its `when`"
        if line.yields_to:
            suggestion += ", or narrow what sets it aside; to withdraw a section, use `replaces`"
        elif line.verb != "forbid" and any(each.verb == "forbid" for each in self._lines):
            suggestion += ", or narrow a `forbid`, which comes first"
        return Finding(
            "never-applies",
            f"this amendment of `{self._rule}` in {line.section} can never apply ({cases} tried)",
            line.span,
            suggestion,
            ruleset=self._ruleset.given_as,
            witness=self._call(inputs),
            flags=(*self._flags(stage, inputs), "--skipped"),
            sections=(line.section.citation,),
            options=self._ruleset.options,
        )

    def _call(self, inputs: Inputs) -> str:
        arguments = inputs[: len(self._rule.parameters)]
        return f"{self._rule}({', '.join(map(as_code, arguments))})"

    def _flags(self, stage: TrialPosition, inputs: Inputs) -> Iterator[str]:
        for name in sorted(self._ruleset.options):
            yield from ("--option", name)
        if stage.name:
            yield from ("--position", stage.name)
        for slot, value in zip(self._slots, inputs[len(self._rule.parameters) :], strict=True):
            if value != stage.position.state.read(slot.variable, slot.keys):
                yield from ("--set", f"{slot}={show(value)}")


def _conditions(lines: list[Amendment]) -> list[ir.Expression]:
    return [each.when for each in lines if each.when]


def options_of(passages: Iterable[Passage]) -> set[str]:
    """Those that decide whether any of them is in force."""
    homes = [section for each in passages for section in each.sections]
    sections = (each for home in homes for each in (home, *home.replaced_by))
    return {name for each in sections for name in each.options}
