"""Where values go: which locals a result depends on, and which searches fill a list."""

from __future__ import annotations

from collections.abc import Iterator

from hexlex.checker import ir
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Routine
from hexlex.core.graphs import reachable


class LocalsUsed:
    """Finds the locals that code reads, other than to pass them to a rule that ignores them."""

    def __init__(self, active_rules: ActiveRules) -> None:
        self._active_rules = active_rules
        self._used: dict[Routine, set[int]] = {}

    def of(self, code: object) -> set[ir.Local]:
        nodes = list(ir.walk(code))
        ignored = {
            argument
            for node in nodes
            if isinstance(node, ir.Call)
            for index, argument in enumerate(node.arguments)
            if isinstance(argument, ir.Read) and index not in self.parameters(node.routine)
        }
        return ir.free_locals([node for node in nodes if node not in ignored])

    def parameters(self, rule: Routine) -> set[int]:
        """The positions of the parameters that a rule uses."""
        if rule not in self._used:
            # A table uses them all. So does a rule that recurses, or whose errors show them.
            everything = self._used[rule] = set(range(len(rule.parameters)))
            passages = self._active_rules.passages(rule)
            if not any(each.table for each in rule.definitions) and not self._may_blame(rule):
                pairs = ((each, self.of(each.code())) for each in passages)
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


def searches_behind(choices: ir.Expression, active_rules: ActiveRules) -> dict[ir.Search, bool]:
    """The calls of `reach` whose places end up in a list, and whether each also only informs it."""
    dependencies = active_rules.dependencies
    flowing = dict.fromkeys([choices, *reachable(choices, _Sources(active_rules).of)])
    searches = [node for node in flowing if isinstance(node, ir.Search) and node.name == "reach"]
    if not searches:
        return {}
    on_the_way = [choices, *(node.routine for node in flowing if isinstance(node, ir.Call))]
    nodes = (node for each in on_the_way for node in dependencies.nodes(each))
    asides = [node.routine for node in nodes if isinstance(node, ir.Call) and node not in flowing]
    consulted = {
        node for rule in dependencies.callees_first(asides) for node in dependencies.nodes(rule)
    }
    return {search: search in consulted for search in searches}


class _Sources:
    """Follows the items of a list back to the expressions that they come from."""

    def __init__(self, active_rules: ActiveRules) -> None:
        self._active_rules = active_rules
        self._assigned: dict[ir.Local, list[ir.Expression]] = {}

    def of(self, node: ir.Expression) -> list[ir.Expression]:
        match node:
            case ir.Call():
                return [each for each in self._results(node) if each]
            case ir.Read():
                return self._assigned.get(node.local, [])
            case ir.Guard():
                return [node.value]
            case ir.Conditional():
                return [node.then, node.otherwise]
            case ir.Builtin(name="join"):
                return node.arguments
            case ir.Builtin(name="remove" | "distinct" | "sorted" | "least" | "most"):
                return node.arguments[:1]
            case ir.Comprehension(item=ir.Read(local=local)):
                return [
                    each.source
                    for each in node.clauses
                    if isinstance(each, ir.Loop) and each.local is local
                ]
        return []

    def _results(self, call: ir.Call) -> Iterator[ir.Expression | None]:
        definition = self._active_rules.definition(call.routine)
        assert definition
        for local, argument in zip(definition.parameters, call.arguments, strict=True):
            self._assigned.setdefault(local, []).append(argument)
        yield definition.value
        for node in ir.walk(definition.body):
            if isinstance(node, ir.Let):
                self._assigned.setdefault(node.local, []).append(node.value)
            elif isinstance(node, ir.Return):
                yield node.value
        yield from (line.value for line in self._active_rules.amendments(call.routine))
