"""Compiling a search's `allow` so that work on the place being left is not repeated for each step.

A search asks about all the steps out of one place in a row. Whatever does not depend on the place
being entered is remembered until the search leaves another. It is still worked out only when it is
first needed, so the same errors are met.
"""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.compiler.templates import name, py_statements
from hexlex.compiler.writer import Speedups, Writer

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler

_LEAST_STEPS = 2  # Less work than that is sooner done again.


@dataclass
class Hoisting:
    """`steady` names the variables that are the same for every step out of a place."""

    writer: Writer
    steady: set[str]
    remembered: list[str] = field(default_factory=list)

    def is_steady(self, node: ir.Expression) -> bool:
        read = ir.free_locals(list(ir.walk(node)))
        return self.steady.issuperset(map(self.writer.local, read))

    def takes(self, node: ir.Expression) -> bool:
        kinds = set(map(type, ir.walk(node)))
        if kinds.isdisjoint((ir.Call, ir.Loop)) or ir.Keep in kinds:
            return False
        may_be_none = isinstance(node.type, types.Optional) or node.type == types.NONE
        is_work = ir.Loop in kinds or self.writer.costs.of(node) > _LEAST_STEPS
        return is_work and not may_be_none and self.is_steady(node)

    def once(self, compiler: ExpressionCompiler, node: ir.Expression) -> ast.expr:
        writer = self.writer
        self.remembered.append(kept := writer.temporary())
        writer.hoisting = None
        with writer.under("if _0 is None", kept):
            writer.emit("_0 = _1", kept, compiler.value(node))
        writer.hoisting = self
        return name(kept)


def compile_allow(compiler: ExpressionCompiler, allow: ir.Function | None) -> ast.expr:
    """Only for a search that need not cite each step by itself."""
    writer = compiler.writer
    if not allow or Speedups.HOISTING not in writer.target.speedups:
        return compiler.step_function(allow)
    here, read = writer.local(allow.parameters[0]), ir.free_locals(list(ir.walk(allow)))
    hoisting, start = Hoisting(writer, {here, *map(writer.local, read)}), len(writer.body)
    function = compiler.step_function(allow, hoisting)
    if hoisting.remembered:
        definition, last = writer.body[start], writer.temporary()
        assert isinstance(definition, ast.FunctionDef)
        forget = py_statements("_0 = None", hoisting.remembered)
        writer.body[start:start] = py_statements("_0 = None", [last, *hoisting.remembered])
        opening = "nonlocal _0, _1\nif _2 is not _0: _0 = _2"
        declaration, test = py_statements(opening, last, hoisting.remembered, here)
        assert isinstance(test, ast.If)
        test.body += forget
        definition.body[:0] = declaration, test
    return function
