"""Compiling what makes an action legal into functions that can be asked a parameter at a time."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator

from hexlex.checker import ir
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Amendment, Definition, Routine
from hexlex.compiler.conditions import Conditions
from hexlex.compiler.expressions import ExpressionCompiler
from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.compiler.writer import local_name
from hexlex.core.graphs import reachable
from hexlex.runtime.linkage import Legality, legality_name
from hexlex.runtime.trace import Site


def compile_legality(compiler: ExpressionCompiler, action: Routine, definition: Definition) -> None:
    writer = compiler.writer
    parameters = [local_name(each) for each in definition.parameters]
    lines = writer.active_rules.amendments(action)

    def function(label: str, known: int, result: Callable[[], ast.expr]) -> ast.expr:
        writer.section = definition.section
        writer.begin_function(identifier := f"{writer.prefix}_{label}", parameters[:known])
        writer.emit("return _0", result())
        return name(identifier)

    def choices(index: int) -> ast.expr:
        source = definition.choices[index]
        return function(f"list{index}", index, lambda: compiler.settled(source))

    def forbids(known: int) -> ast.expr:
        due = [
            line for line in lines if line.verb == "forbid" and _ready_after(line, lines) == known
        ]

        def applying() -> ast.expr:
            conditions = Conditions(compiler, parameters, lines)
            writer.emit("found = []")
            for line in due:
                writer.emit("if _0: found.append(_1)", conditions.applies(line), writer.share(line))
            return name("found")

        return function(f"forbids{known}", known, applying) if due else literal(None)

    by = definition.player
    player_needs = _parameters_read(by, definition.parameters)
    parts = [
        writer.share(definition),
        writer.share(Site("action", action.name, definition.span, definition.section, action)),
        literal(5 + writer.costs.of([definition.choices, by, [line.when for line in lines]])),
        writer.share([_searches_behind(each, writer.active_rules) for each in definition.choices]),
        literal(player_needs),
        function("player", player_needs, lambda: compiler.value(by)) if by else literal(None),
        tuple_of([choices(index) for index in range(len(parameters))]),
        tuple_of([forbids(known) for known in range(len(parameters) + 1)]),
    ]
    with writer.into(writer.module):
        writer.emit("_0 = _1", legality_name(action), py("_0(_1)", writer.share(Legality), parts))


def _parameters_read(code: ir.Expression | None, parameters: list[ir.Local]) -> int:
    read = {node.local for node in ir.walk(code) if isinstance(node, ir.Read)}
    return max((index for index, local in enumerate(parameters, 1) if local in read), default=0)


def _ready_after(forbid: Amendment, lines: list[Amendment]) -> int:
    """How many parameters it takes to test a forbid, and all that could set it aside."""
    above = reachable(forbid, lambda line: (each for each in line.yields_to if each in lines))
    return max(_parameters_read(line.when, line.parameters) for line in (forbid, *above))


def _searches_behind(choices: ir.Expression, active_rules: ActiveRules) -> dict[ir.Search, bool]:
    """The calls of `reach` whose places end up in a list, and whether each also only informs it."""
    assigned: dict[ir.Local, list[ir.Expression]] = {}

    def results(rule: Routine) -> Iterator[ir.Expression | None]:
        definition = active_rules.definition(rule)
        assert definition
        yield definition.value
        for node in ir.walk(definition.body):
            if isinstance(node, ir.Let):
                assigned.setdefault(node.local, []).append(node.value)
            elif isinstance(node, ir.Return):
                yield node.value
        yield from (line.value for line in active_rules.amendments(rule))

    def sources(node: ir.Expression) -> list[ir.Expression]:
        match node:
            case ir.Call():
                for local, argument in zip(
                    _parameters_of(node.routine, active_rules), node.arguments, strict=True
                ):
                    assigned.setdefault(local, []).append(argument)
                return [each for each in results(node.routine) if each]
            case ir.Read():
                return assigned.get(node.local, [])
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

    def nodes_of(rule: Routine) -> list[ir.Node]:
        passages = (active_rules.definition(rule), *active_rules.amendments(rule))
        return list(ir.walk([each.code() for each in passages if each]))

    def inside(node: ir.Node | None) -> list[ir.Node]:
        return nodes_of(node.routine) if isinstance(node, ir.Call) else []

    flowing = dict.fromkeys([choices, *reachable(choices, sources)])
    searches = [node for node in flowing if isinstance(node, ir.Search) and node.name == "reach"]
    if not searches:
        return {}
    around = [*ir.walk(choices), *(each for node in flowing for each in inside(node))]
    asides: list[ir.Node] = [
        each for each in around if isinstance(each, ir.Call) and each not in flowing
    ]
    consulted = set(reachable(None, lambda node: inside(node) if node else asides))
    return {search: search in consulted for search in searches}


def _parameters_of(rule: Routine, active_rules: ActiveRules) -> list[ir.Local]:
    definition = active_rules.definition(rule)
    assert definition
    return definition.parameters
