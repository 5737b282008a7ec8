"""Hunting for contradictions through a whole ruleset, with no example needed."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from hexlex.analysis.contradictions.blind_spots import is_total
from hexlex.analysis.contradictions.rule_search import RuleSearch, TrialPosition, options_of
from hexlex.analysis.contradictions.sweeps import Budget, keeps_invariants
from hexlex.checker import ir
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.model import Passage, Routine
from hexlex.core.diagnostics import Finding, HexlexError
from hexlex.loading.position import Position, find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.linkage import Mode

_OPTION_OFF = "rules that an option amends or declares, which are searched under `--option NAME`"
_OPTION_VALUE = "rules that read an option, which are searched only with the value that it has"
_ACTIONS = "actions and triggers, which only play can reach"
_OUT_OF_STEPS = "the hunt ran out of steps; raise them with `--limit steps=N`"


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
        self.findings: list[Finding] = []
        self.unsearched: list[Unsearched] = []

    def add_position(self, name: str, position: Position) -> None:
        """Each holds its whole world, so only as many are kept as would make one of the largest."""
        world = position.world
        size = len(world.members(world.rulebook.place)) + len(world.pieces)
        if position.program.active_rules.options == self._ruleset.options and size <= self._room:
            self._room -= size
            self._stages.setdefault(name, TrialPosition(position, name))

    def run(self) -> None:
        stages = list(self._stages.values())
        # The empty position comes first, unless the rules need more than it holds.
        with suppress(HexlexError):
            empty = find_position(self._ruleset, None)
            if not stages or keeps_invariants(empty.machine(Mode.PLAIN).context):
                stages.insert(0, TrialPosition(empty))
        for routine in self._routines:
            if why := self._search(routine, stages):
                self.unsearched.append(Unsearched(routine, why))
        for search in self._searches:  # Last, so that it takes no steps from another rule.
            search.search_wider()
            self.findings += search.findings.values()

    def _search(self, routine: Routine, stages: list[TrialPosition]) -> str | None:
        """Says why it could not search the whole of it."""
        active_rules = self._ruleset.program(self._ruleset.options).active_rules
        if not (definition := active_rules.definition(routine)):
            is_plain = not routine.amendments and all(map(is_total, routine.definitions))
            return None if is_plain else _OPTION_OFF
        lines = active_rules.amendments(routine)
        if not routine.is_pure:
            timings = [each.timing for each in active_rules.in_force(routine.triggers)]
            may_lack_a_case = definition.body and not is_total(definition)
            return _ACTIONS if lines or may_lack_a_case or timings.count("instead of") > 1 else None
        if lines or not is_total(definition):
            if self._budget.is_spent:
                return _OUT_OF_STEPS
            search = RuleSearch(routine, lines, stages, self._budget, self._dependencies)
            search.run()
            self._searches.append(search)
            if search.shortfall:
                return search.shortfall
            if ir.OptionValue in self._dependencies.footprint(routine).uses:
                return _OPTION_VALUE
        idle = set[Passage](routine.amendments).difference(lines)
        others = (each for each in routine.definitions if each is not definition)
        idle.update(each for each in others if lines or not is_total(each))
        return _OPTION_OFF if options_of(idle) - active_rules.options else None
