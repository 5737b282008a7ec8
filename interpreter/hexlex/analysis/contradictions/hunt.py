"""Hunting for contradictions through a whole ruleset, with no example needed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from hexlex.analysis.contradictions.blind_spots import can_conflict, can_go_unmatched, is_total
from hexlex.analysis.contradictions.in_positions import PositionHunt
from hexlex.analysis.contradictions.rule_search import IN_POSITIONS, RuleSearch, TrialPosition
from hexlex.analysis.contradictions.sweeps import Budget, keeps_invariants
from hexlex.analysis.witnesses.settings import option_choices
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import Finding, HexlexError
from hexlex.core.wording import joined
from hexlex.loading.position import Position, find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.linkage import Mode

_MANY_OPTIONS = "rules with too many settings of their options, of which only some were tried"
_ACTIONS = "actions, procedures and triggers, where a search can find a fault but not rule one out"
_OUT_OF_STEPS = "the hunt ran out of steps; raise them with `--limit steps=N`"
_MOST_SHARES = 12  # Of the steps for searching positions. No routine gets less than one.


@dataclass(frozen=True)
class Unsearched:
    routine: Routine
    why: str


class Hunt:
    """Must be made before the ruleset runs anything."""

    def __init__(self, ruleset: LoadedRuleset) -> None:
        self._ruleset = ruleset
        self._dependencies = Dependencies(ruleset.rulebook)
        self._routines = ruleset.rulebook.routines.values()
        ruleset.rulebook.plant_probes(line for each in self._routines for line in each.amendments)
        self._budget = Budget(ruleset.limits.steps * 2)
        self._stages: dict[str, TrialPosition] = {}
        self._room = ruleset.limits.places
        self._searches: list[RuleSearch] = []
        self._readings: dict[frozenset[str], LoadedRuleset | None] = {frozenset(): ruleset}
        self._in_positions: dict[Routine, list[frozenset[str]]] = {}
        self._why: dict[Routine, str] = {}
        self.findings: list[Finding] = []
        self.unsearched: list[Unsearched] = []

    def add_position(self, name: str, position: Position) -> None:
        """Each holds its whole world, so only as many are kept as would make one of the largest."""
        world = position.world
        size = len(world.members(world.rulebook.place)) + len(world.pieces)
        if position.program.active_rules.options == self._ruleset.options and size <= self._room:
            self._room -= size
            self._stages.setdefault(name, TrialPosition(position, name))

    def run(self, *, is_quick: bool) -> None:
        """A quick hunt makes up no positions, which is what takes seconds.

        The options as they are given come first, so that no others take their steps.
        """
        stages = list(self._stages.values())
        # The empty position comes first, unless the rules need more than it holds.
        with suppress(HexlexError):
            empty = find_position(self._ruleset, None)
            if not stages or keeps_invariants(empty.machine(Mode.PLAIN).context):
                stages.insert(0, TrialPosition(empty))
        for routine in self._routines:
            self._search(routine, frozenset(), stages)
        for routine in self._routines:
            for settings in self._other_settings(routine):
                self._search(routine, settings, stages)
        found: list[Finding] = []
        for search in self._searches:  # Last, so that it takes no steps from another rule.
            search.search_wider()
            found += search.findings.values()
        self._report(found if is_quick else [*found, *self._found_in_positions()])
        self.unsearched = [
            Unsearched(each, self._why[each]) for each in self._routines if each in self._why
        ]

    def _other_settings(self, routine: Routine) -> list[frozenset[str]]:
        """What it calls matters only if it can conflict, or lack a value."""
        is_at_risk = _is_at_risk(routine, None)
        if not (is_at_risk or routine.amendments):
            return []
        called = self._dependencies.reached(routine) if is_at_risk and routine.is_pure else []
        given = {each.partition("=")[0] for each in self._ruleset.options}
        choices = option_choices(self._ruleset.rulebook, [routine, *called], given)
        if not choices.is_whole:
            self._why.setdefault(routine, _MANY_OPTIONS)
        return choices.combined()[1:]

    def _under(self, settings: frozenset[str]) -> LoadedRuleset | None:
        """None if they cannot be on together."""
        if settings not in self._readings:
            self._readings[settings] = None
            with suppress(HexlexError):
                reading = self._ruleset.under(self._ruleset.options | settings)
                reading.program(reading.options)
                self._readings[settings] = reading
        return self._readings[settings]

    def _search(
        self, routine: Routine, settings: frozenset[str], stages: list[TrialPosition]
    ) -> None:
        if (ruleset := self._under(settings)) is None:
            return
        program = ruleset.program(ruleset.options)
        rules = program.active_rules
        if not (rules.definition(routine) or routine.is_occasion):
            return
        lines, is_at_risk = rules.amendments(routine), _is_at_risk(routine, rules)
        if not (lines or is_at_risk):
            return
        why: str | None = _ACTIONS
        if routine.is_pure and self._budget.is_spent:
            why = _OUT_OF_STEPS
        elif routine.is_pure and self._why.get(routine) == IN_POSITIONS:
            why = IN_POSITIONS
        elif routine.is_pure:
            moved = [
                replace(each, position=replace(each.position, ruleset=ruleset, program=program))
                for each in stages
            ]
            search = RuleSearch(routine, lines, moved, self._budget, self._dependencies)
            search.run()
            self._searches.append(search)
            why = search.shortfall
        if why:
            self._why.setdefault(routine, why)
        if is_at_risk and why in (_ACTIONS, IN_POSITIONS):
            self._in_positions.setdefault(routine, []).append(settings)

    def _found_in_positions(self) -> Iterator[Finding]:
        hunt, steps = PositionHunt(self._ruleset), self._ruleset.limits.steps
        share = steps // max(min(len(self._in_positions), _MOST_SHARES), 2)
        for number, (routine, options) in enumerate(self._in_positions.items()):
            if number < 4 * _MOST_SHARES:
                yield from hunt.findings(routine.name, options, share)
            else:
                self._why[routine] = _OUT_OF_STEPS

    def _report(self, found: list[Finding]) -> None:
        """Each fault once. One that needs a further option is a warning, unless it is known."""
        given, seen = self._ruleset.options, set()
        for finding in sorted(found, key=lambda each: len(each.options)):
            where = finding.span.where if finding.span and finding.code != "conflict" else None
            if (
                key := (
                    finding.code,
                    frozenset(finding.sections),
                    where,
                    finding.witness.partition("(")[0],
                )
            ) in seen:
                continue
            seen.add(key)
            if not (further := sorted(finding.options - given)):
                self.findings.append(finding)
            elif not self._is_known(finding):
                message = (
                    f"with the option{'s' * bool(further[1:])} {joined(further)}, {finding.message}"
                )
                self.findings.append(replace(finding, message=message, severity="warning"))

    def _is_known(self, finding: Finding) -> bool:
        sections = map(self._ruleset.rulebook.by_citation.__getitem__, finding.sections)
        return any(re.search(rf"#\s*known {finding.code}\b", each.extent.text) for each in sections)


def _is_at_risk(routine: Routine, rules: ActiveRules | None) -> bool:
    """Whether it could have a conflict or a gap under these rules, or without any under some."""
    passages = routine.passages() if rules is None else rules.in_force(routine.passages())
    triggers = [each for each in routine.triggers if each in passages]
    definitions = [each for each in routine.definitions if each in passages]
    return (
        can_conflict([each for each in routine.amendments if each in passages])
        or sum(each.timing == "instead of" for each in triggers) > 1
        or can_go_unmatched([each.code() for each in passages])
        or (routine.is_pure and not all(map(is_total, definitions)))
    )
