"""What each rule depends on, through all that it calls. It decides what may be remembered."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property

from hexlex.checker import ir, types
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Passage, Routine

_LONG_WORK = ("line", "around", "sorted", "least", "most", "distinct")


def reads_state(node: ir.Node) -> bool:
    return isinstance(node, ir.Variable | ir.At) or (
        isinstance(node, ir.FieldOf) and node.field.changing
    )


def _is_long_work(node: ir.Node) -> bool:
    """A loop over the pieces in one place is too short to count."""
    if isinstance(node, ir.Loop):
        return not isinstance(node.source, ir.At) or isinstance(node.source.where.type, types.List)
    return isinstance(node, ir.Search) or (isinstance(node, ir.Builtin) and node.name in _LONG_WORK)


def _callees(nodes: Iterable[ir.Node]) -> list[Routine]:
    return [node.routine for node in nodes if isinstance(node, ir.Call)]


class Traits:
    def __init__(self, active_rules: ActiveRules) -> None:
        self._active_rules = active_rules
        self._used: dict[Routine, set[int]] = {}

    def passages(self, rule: Routine) -> list[Passage]:
        definition = self._active_rules.definition(rule)
        return [definition, *self._active_rules.amendments(rule)] if definition else []

    @cached_property
    def _nodes(self) -> dict[Routine, list[ir.Node]]:
        rules = (each for each in self._active_rules.rulebook.routines.values() if each.is_pure)
        return {
            rule: list(ir.walk([each.code() for each in self.passages(rule)])) for rule in rules
        }

    @cached_property
    def _callers(self) -> dict[Routine, list[Routine]]:
        callers: dict[Routine, list[Routine]] = {}
        for rule, nodes in self._nodes.items():
            for callee in _callees(nodes):
                callers.setdefault(callee, []).append(rule)
        return callers

    def _having(self, test: Callable[[ir.Node], bool]) -> set[Routine]:
        own = [rule for rule, nodes in self._nodes.items() if any(map(test, nodes))]
        return _closure(own, lambda rule: self._callers.get(rule, ()))

    @cached_property
    def _changing(self) -> set[Routine]:
        return self._having(reads_state)

    @cached_property
    def _slow(self) -> set[Routine]:
        return self._having(_is_long_work)

    @cached_property
    def reaching(self) -> set[Routine]:
        """Those whose citations depend on which place an action is about."""
        return self._having(lambda node: isinstance(node, ir.Search) and node.name == "reach")

    @cached_property
    def _asked_by_searches(self) -> set[Routine]:
        code = ir.walk([each.code() for each in self._active_rules.rulebook.passages()])
        inside = [
            [node.allow, node.cost, node.stop] for node in code if isinstance(node, ir.Search)
        ]
        return _closure(_callees(ir.walk(inside)), lambda rule: _callees(self._nodes[rule]))

    def is_fixed(self, code: object) -> bool:
        nodes = list(ir.walk(code))
        return not any(map(reads_state, nodes)) and self._changing.isdisjoint(_callees(nodes))

    def lifetime(self, rule: Routine) -> str | None:
        """How long a rule's values are worth keeping: for the `world`, for one `state`, or not.

        A search asks about a place once from each side, so what it asks by the place is kept.
        """
        parameters = [type_ for _, type_ in rule.parameters]
        if any(map(types.parts_of, parameters)):
            return None
        if self._is_fixed_part_of_a_search(rule):
            return "world"
        if rule not in self._slow:
            return None
        nodes = self._nodes[rule]
        if not any(map(_is_long_work, nodes)) and len(_callees(nodes)) < 2:
            return None  # It only hands the question on.
        if rule not in self._changing:
            return "world"
        by_the_place = parameters.count(self._active_rules.rulebook.place) == 1
        return "state" if by_the_place and rule in self._asked_by_searches else None

    def _is_fixed_part_of_a_search(self, rule: Routine) -> bool:
        """Such as the terrain's share in a cost that also depends on where the enemy stands."""
        if rule in self._changing or len(_callees(self._nodes[rule])) < 2:
            return False
        callers = self._callers.get(rule, ())
        return any(each in self._changing and each in self._asked_by_searches for each in callers)

    def locals_used(self, code: object) -> set[ir.Local]:
        """Those that it reads, other than to pass them to a rule that ignores them."""
        nodes = list(ir.walk(code))
        ignored = {
            argument
            for node in nodes
            if isinstance(node, ir.Call)
            for index, argument in enumerate(node.arguments)
            if isinstance(argument, ir.Read) and index not in self._parameters_used(node.routine)
        }
        return ir.free_locals([node for node in nodes if node not in ignored])

    def _parameters_used(self, rule: Routine) -> set[int]:
        if rule not in self._used:
            # A table uses them all. So does a rule that recurses, or whose errors show them.
            everything = self._used[rule] = set(range(len(rule.parameters)))
            passages = self.passages(rule)
            if not any(each.table for each in rule.definitions) and not self._may_blame(rule):
                pairs = ((each, self.locals_used(each.code())) for each in passages)
                self._used[rule] = {
                    at for each, used in pairs for at in everything if each.parameters[at] in used
                }
        return self._used[rule]

    def _may_blame(self, rule: Routine) -> bool:
        """Whether it can meet a gap or a conflict, whose message shows the arguments."""
        definition = self._active_rules.definition(rule)
        verbs = [each.verb for each in self._active_rules.amendments(rule)]
        has_value = definition and (definition.value or definition.body)
        return not has_value or verbs.count("override") > 1 or verbs.count("to") > 1


def _closure(
    first: Iterable[Routine], following: Callable[[Routine], Iterable[Routine]]
) -> set[Routine]:
    found = set(waiting := list(first))
    while waiting:
        more = set(following(waiting.pop())) - found
        found |= more
        waiting += more
    return found
