"""Compiling a loop over a kind so that it meets only the members with some value of a field."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.compiler.templates import literal, py
from hexlex.compiler.writer import Speedups
from hexlex.runtime.world import value_attribute

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler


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
