"""What code costs the step budget.

Counting at every call would double the time of a small rule. So a small rule costs nothing itself,
and whatever loops over it pays in advance. Only a rule that is recursive or large is metered: it
pays as it is entered, and counts its depth. Nor do a few turns of an innermost loop cost anything.
"""

from __future__ import annotations

from hexlex.checker import ir
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Routine

_NODES_A_STEP = 8
_LARGEST_UNMETERED = 100


class Costs:
    def __init__(self, active_rules: ActiveRules) -> None:
        self._active_rules = active_rules
        self._own: dict[Routine, int] = {}
        self._metered: set[Routine] = set()

    def of(self, code: object) -> int:
        """The steps of one pass through some code, its loops aside."""
        nodes = list(ir.walk(code))
        callees = [node.routine for node in nodes if isinstance(node, ir.Call)]
        called = sum(1 if self.meter(each) else self._own[each] for each in callees)
        return 1 + len(nodes) // _NODES_A_STEP + called

    def meter(self, rule: Routine) -> int:
        """The steps that the rule pays as it is entered; 0 if its callers pay."""
        if rule not in self._own:
            self._weigh(rule)
        return self._own[rule] if rule in self._metered else 0

    def weight(self, rule: Routine) -> int:
        """The steps of one pass through a rule, with those of the rules that it pays for."""
        self.meter(rule)
        return self._own[rule]

    def _weigh(self, first: Routine) -> None:
        """A rule that is called before it has been weighed is on a circle, which it then breaks."""
        graph = self._active_rules.dependencies
        for rule in graph.callees_first([first], done=self._own):
            for callee in graph.calls(rule):
                if callee not in self._own:
                    self._metered.add(callee)
                    self._own[callee] = 1
            self._own[rule] = self.of([each.code() for each in graph.passages(rule)])
            if self._own[rule] > _LARGEST_UNMETERED:
                self._metered.add(rule)
