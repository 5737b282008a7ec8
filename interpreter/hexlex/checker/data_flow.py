"""Where values go: which locals a result depends on, and which searches fill a list."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from hexlex.checker import ir
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Amendment, Passage, Routine
from hexlex.checker.types import Field
from hexlex.core.graphs import reachable

# The fixed fields of a piece or a place that code reads, with None if it uses it in any other way.
Parts = set[Field | None]


class LocalsUsed:
    """Finds what a value depends on of the locals that it reads, or hands to rules.

    With `errors`, so does the message of any error that it may meet.
    """

    def __init__(self, active_rules: ActiveRules, *, errors: bool = True) -> None:
        self._active_rules = active_rules
        self._errors = errors
        self._parameters: dict[Routine, list[Parts]] = {}

    def of(self, code: object, left_out: Collection[Passage] = ()) -> dict[ir.Local, Parts]:
        """`left_out` are amendments that do not count, of the rules that the code itself calls."""
        graph = self._active_rules.dependencies
        for rule in graph.callees_first(graph.calls(code), done=self._parameters):
            self._parameters[rule] = self._of_parameters(rule, ())
        return self._in(code, left_out)

    def _in(self, code: object, left_out: Collection[Passage]) -> dict[ir.Local, Parts]:
        nodes = list(ir.walk(code))
        narrow: dict[ir.Node, Parts] = {}
        for node in nodes:
            if isinstance(node, ir.Call) and node.routine in self._parameters:
                rule = node.routine
                parts = self._of_parameters(rule, left_out) if left_out else self._parameters[rule]
                narrow.update(zip(node.arguments, parts, strict=True))
            elif isinstance(node, ir.FieldOf) and not node.field.changing:
                narrow[node.owner] = {node.field}
        free = ir.free_locals(nodes)
        found: dict[ir.Local, Parts] = defaultdict(set)
        for node in nodes:
            if isinstance(node, ir.Read) and node.local in free:
                found[node.local] |= narrow.get(node, {None})
        return {local: parts for local, parts in found.items() if parts}

    def _of_parameters(self, rule: Routine, left_out: Collection[Passage]) -> list[Parts]:
        """A table uses them all. So does a rule whose errors show them."""
        if any(each.table for each in rule.definitions) or (self._errors and self._may_blame(rule)):
            return [{None} for _ in rule.parameters]
        parts: list[Parts] = [set() for _ in rule.parameters]
        for passage in self._active_rules.passages(rule):
            used = {} if passage in left_out else self._in(passage.code(), ())
            for each, local in zip(parts, passage.parameters, strict=True):
                each |= used.get(local, set())
        return parts

    def _may_blame(self, rule: Routine) -> bool:
        """Whether it can meet a gap or a conflict, whose message shows the arguments."""
        definition = self._active_rules.definition(rule)
        verbs = [each.verb for each in self._active_rules.amendments(rule)]
        has_value = definition and (definition.value or definition.body)
        return not has_value or verbs.count("override") > 1 or verbs.count("to") > 1


class Sublists:
    """Finds the searches that a list only grows by, so that cutting them short gives some of it."""

    def __init__(self, active_rules: ActiveRules) -> None:
        self._active_rules = active_rules
        self._of_rules: dict[Routine, set[ir.Node]] = {}

    def of(self, subject: ir.Expression | Routine) -> set[ir.Node]:
        """Such calls of `reach` in a list or a rule, and the calls of rules that have them."""
        graph = self._active_rules.dependencies
        for rule in graph.callees_first(
            [subject] if isinstance(subject, Routine) else graph.calls(subject), done=self._of_rules
        ):
            self._of_rules[rule] = self._in_rule(rule)
        return self._of_rules[subject] if isinstance(subject, Routine) else self._in([subject], {})

    def _in_rule(self, rule: Routine) -> set[ir.Node]:
        rules, definition = self._active_rules, self._active_rules.definition(rule)
        is_replaced = any(line.verb == "to" for line in rules.amendments(rule))
        if not definition or is_replaced or rules.dependencies.recurses(rule):
            return set()
        nodes = list(ir.walk(definition.body))
        mentions = Counter(each.local for each in nodes if isinstance(each, ir.Read | ir.Let))
        once = {n.local: n.value for n in nodes if isinstance(n, ir.Let) and mentions[n.local] == 2}
        returned = [each.value for each in nodes if isinstance(each, ir.Return)]
        return self._in(list(filter(None, [definition.value, *returned])), once)

    def _in(
        self, waiting: list[ir.Expression], once: dict[ir.Local, ir.Expression]
    ) -> set[ir.Node]:
        """`once` has the locals that are set once and read once."""
        found: set[ir.Node] = set()
        while waiting:
            match node := waiting.pop():
                case ir.Search(name="reach"):
                    found.add(node)
                case ir.Call() if self._of_rules.get(node.routine):
                    found.add(node)
                case ir.Read() if node.local in once:
                    waiting.append(once[node.local])
                case ir.Comprehension():
                    waiting += [each.source for each in node.clauses if isinstance(each, ir.Loop)]
                case _:
                    waiting += _lists_passed_on(node)
        return found


def _lists_passed_on(node: ir.Expression) -> list[ir.Expression]:
    """The lists whose items a node hands on, each whatever the other items are."""
    match node:
        case ir.Guard():
            return [node.value]
        case ir.Conditional():
            return [node.then, node.otherwise]
        case ir.Builtin(name="join"):
            return node.arguments
        case ir.Builtin(name="remove" | "distinct" | "sorted"):
            return node.arguments[:1]
    return []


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


def compares_places(choices: ir.Expression, active_rules: ActiveRules) -> bool:
    """Whether one place can be in a list because a search does not reach another.

    That is so if the places are ranked, or if the list of them is read for anything else.
    """
    flowing = {choices, *reachable(choices, _Sources(active_rules).of)}
    lists = {each.local for each in flowing if isinstance(each, ir.Read)}
    on_the_way = [choices, *(each.routine for each in flowing if isinstance(each, ir.Call))]
    return any(
        isinstance(node, ir.Builtin) and node.name in ("least", "most")
        if node in flowing
        else isinstance(node, ir.Read) and node.local in lists
        for each in on_the_way
        for node in active_rules.dependencies.nodes(each)
    )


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
            case ir.Builtin(name="least" | "most"):
                return node.arguments[:1]
            case ir.Comprehension(item=ir.Read(local=local)):
                return [
                    each.source
                    for each in node.clauses
                    if isinstance(each, ir.Loop) and each.local is local
                ]
        return _lists_passed_on(node)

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


def parameters_read(code: ir.Expression | None, parameters: list[ir.Local]) -> int:
    """How many of the first parameters it takes to work the code out."""
    read = {node.local for node in ir.walk(code) if isinstance(node, ir.Read)}
    return max((index for index, local in enumerate(parameters, 1) if local in read), default=0)


def ready_after(forbid: Amendment, lines: list[Amendment]) -> int:
    """How many parameters it takes to test a forbid, and all that could set it aside."""
    above = reachable(forbid, lambda line: (each for each in line.yields_to if each in lines))
    return max(parameters_read(line.when, line.parameters) for line in (forbid, *above))
