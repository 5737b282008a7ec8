"""Compiling loops so that what is the same at every turn is worked out once.

It is still worked out only when it is first needed, so the same errors are met. A search's `allow`
counts as a loop over the steps out of one place, since the search asks about those in a row.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.compiler.templates import literal, name, py, py_statements
from hexlex.compiler.writer import Speedups, Writer
from hexlex.runtime.world import value_attribute

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler

_MAY_BE_WORK = ir.Call, ir.Builtin, ir.Comprehension, ir.Comparison, ir.Logic
_LEAST_STEPS = 2  # Less work than that is sooner done again.


@dataclass
class Hoisting:
    """`steady` names the variables that are the same at every turn."""

    writer: Writer
    steady: set[str]
    remembered: list[str] = field(default_factory=list)

    def is_steady(self, node: ir.Expression) -> bool:
        read = ir.free_locals(list(ir.walk(node)))
        return self.steady.issuperset(map(self.writer.local, read))

    def takes(self, node: ir.Expression) -> bool:
        if not isinstance(node, _MAY_BE_WORK):
            return False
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


@contextmanager
def hoisted(writer: Writer, items: ir.Comprehension) -> Iterator[None]:
    """The block writes the loops of a comprehension."""
    outer, body, start = writer.hoisting, writer.body, len(writer.body)
    if not writer.tracing and Speedups.HOISTING in writer.target.speedups:
        read = ir.free_locals(list(ir.walk(items)))
        writer.hoisting = Hoisting(writer, {*map(writer.local, read)})
    yield
    if writer.hoisting and writer.hoisting.remembered:
        body[start:start] = py_statements("_0 = None", writer.hoisting.remembered)
    writer.hoisting = outer


def narrowed(
    compiler: ExpressionCompiler, loop: ir.Loop, members: ast.expr, tests: Sequence[ir.Node]
) -> ast.expr:
    """For a loop over a kind whose first test is of a fixed field, only the members that pass."""
    writer, target = compiler.writer, compiler.writer.target
    test = next(ir.conjuncts(*(each for each in tests if isinstance(each, ir.Expression))), None)
    if Speedups.INDEXES not in target.speedups or target.veiled or writer.tracing:
        return members
    match loop.source, test:
        case ir.Members(), ir.Comparison(
            operator="==",
            left=ir.FieldOf(owner=ir.Read() as owner) as read,
            right=ir.Read() | ir.Constant() as wanted,
        ) if owner.local is loop.local and isinstance(wanted.type, types.Enum):
            if not (read.field.changing or read.field in target.doubtful_fields):
                names = map(literal, (ast.unparse(members), value_attribute(read.field)))
                return py("indexes[_0, _1].get(_2, ())", *names, compiler.value(wanted))
    return members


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
