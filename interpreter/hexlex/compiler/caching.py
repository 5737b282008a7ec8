"""Which rules are worth caching, and for how long."""

from __future__ import annotations

from functools import cached_property

from hexlex.checker import ir, types
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.builtins import LINES
from hexlex.checker.data_flow import LocalsUsed
from hexlex.checker.model import Routine

_LONG_WORK = (*LINES, "around", "sorted", "least", "most", "distinct")


def _is_long_work(node: ir.Node) -> bool:
    """A loop over the pieces in one place is too short to count."""
    if isinstance(node, ir.Loop):
        return not isinstance(node.source, ir.At) or isinstance(node.source.where.type, types.List)
    return isinstance(node, ir.Search) or (isinstance(node, ir.Builtin) and node.name in _LONG_WORK)


class Caching:
    def __init__(self, active_rules: ActiveRules) -> None:
        self._rulebook = active_rules.rulebook
        self._dependencies = active_rules.dependencies
        self._slow: dict[Routine, bool] = {}
        self.locals_used = LocalsUsed(active_rules).of

    def _is_slow(self, rule: Routine) -> bool:
        graph, slow = self._dependencies, self._slow
        for each in graph.callees_first([rule], done=slow):
            slow[each] = any(map(_is_long_work, graph.nodes(each))) or any(
                map(slow.get, graph.calls(each))
            )
        return slow[rule]

    @cached_property
    def _asked_by_searches(self) -> set[Routine]:
        code = ir.walk([each.code() for each in self._rulebook.passages()])
        inside = [
            [node.allow, node.cost, node.stop] for node in code if isinstance(node, ir.Search)
        ]
        return set(self._dependencies.reached(inside))

    def is_fixed(self, subject: object) -> bool:
        return not self._dependencies.footprint(subject).state_read

    def reaches(self, rule: Routine) -> bool:
        """Whether its citations depend on which place an action is about."""
        return "reach" in self._dependencies.footprint(rule).uses

    def lifetime(self, rule: Routine) -> str | None:
        """How long a rule's values are worth caching: for the `world`, for one `state`, or not.

        A search asks about a place once from each side, so what it asks by the place is cached.
        """
        graph = self._dependencies
        parameters = [type_ for _, type_ in rule.parameters]
        if any(map(types.parts_of, parameters)):
            return None
        if self._is_fixed_part_of_a_search(rule):
            return "world"
        if not self._is_slow(rule):
            return None
        if not any(map(_is_long_work, graph.nodes(rule))) and len(graph.calls(rule)) < 2:
            return None  # It only hands the question on.
        if self.is_fixed(rule):
            return "world"
        by_the_place = parameters.count(self._rulebook.place) == 1
        return "state" if by_the_place and rule in self._asked_by_searches else None

    def _is_fixed_part_of_a_search(self, rule: Routine) -> bool:
        """Such as the terrain's share in a cost that also depends on where the enemy stands."""
        if not self.is_fixed(rule) or len(self._dependencies.calls(rule)) < 2:
            return False
        callers = self._dependencies.callers(rule)
        return any(each in self._asked_by_searches and not self.is_fixed(each) for each in callers)
