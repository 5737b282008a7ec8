"""Compiling what makes an action legal into functions that can be asked a parameter at a time."""

from __future__ import annotations

import ast
from collections.abc import Callable

from hexlex.checker import ir
from hexlex.checker.data_flow import searches_behind
from hexlex.checker.model import Amendment, Definition, Routine
from hexlex.compiler.conditions import Conditions
from hexlex.compiler.expressions import ExpressionCompiler
from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.compiler.writer import local_name
from hexlex.core.graphs import reachable
from hexlex.runtime.linkage import Legality, legality_name
from hexlex.runtime.sites import Site, SiteKind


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
        writer.share(
            Site(SiteKind.ACTION, action.name, definition.span, definition.section, action)
        ),
        literal(5 + writer.costs.of([definition.choices, by, [line.when for line in lines]])),
        writer.share([searches_behind(each, writer.active_rules) for each in definition.choices]),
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
