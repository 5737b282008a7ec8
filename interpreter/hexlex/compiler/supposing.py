"""Compiling `supposing`. Its value is a function of its own, since each reads one state."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from hexlex.checker import ir
from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.runtime.sites import SiteKind
from hexlex.runtime.support.supposing import value_supposing

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler


def compile_supposing(compiler: ExpressionCompiler, node: ir.Supposing) -> ast.expr:
    writer, changes = compiler.writer, list[ast.expr]()
    for each in node.suppositions:
        key = key_of(compiler, each.target)
        value = writer.keep(compiler.settled(each.value))
        changes.append(tuple_of([writer.share(each.target.field), key, value]))
    known = sorted({writer.local(each) for each in ir.free_locals(list(ir.walk(node.value)))})
    function = f"{writer.prefix}_supposing_{writer.temporary()}"
    with writer.aside():
        writer.begin_function(function, known)
        writer.emit("return _0", compiler.value(node.value))
    site = writer.site(SiteKind.SUPPOSING, node.span, node.value.span.one_line)
    arguments = [site, tuple_of(changes), name(function), *map(name, known)]
    return writer.keep(py("_0(c, _1)", writer.share(value_supposing), arguments))


def key_of(compiler: ExpressionCompiler, target: ir.Variable | ir.FieldOf) -> ast.expr:
    """What `State.read` and `State.write` take beside the field, worked out now."""
    if isinstance(target, ir.FieldOf):
        return compiler.writer.keep(compiler.value(target.owner))
    if target.keys:
        return compiler.writer.keep(tuple_of(compiler.operands(target.keys, settle=True)))
    return literal(None)
