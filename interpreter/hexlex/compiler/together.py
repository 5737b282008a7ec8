"""Compiling `together`: a loop that asks the machine for each body, and the journal's notes."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from hexlex.checker import ir
from hexlex.checker.together import effect_of, shared_locals
from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.compiler.writer import Writer, local_name
from hexlex.runtime.linkage import NEXT_BODY
from hexlex.runtime.sites import SiteKind

if TYPE_CHECKING:
    from hexlex.compiler.procedures import ProcedureCompiler


def compile_together(procedure: ProcedureCompiler, node: ir.Together) -> None:
    writer, blocks, local = procedure.writer, procedure.blocks, node.loop.local
    item, shared = local_name(local), shared_locals(node)
    items, at, following, sealed, start = (
        f"{item}_{part}" for part in ("items", "at", "following", "sealed", "start")
    )
    block = writer.site(SiteKind.TOGETHER, node.span, "together", shared)
    body = writer.site(SiteKind.BODY, node.span, local.name)

    def set_shared(values: ast.expr) -> None:
        for index, each in enumerate(shared):
            writer.emit("_0 = _1[_2]", writer.local(each), values, literal(index))

    writer.emit("_0 = _1", items, procedure.compiler.settled(node.loop.source))
    writer.emit("_0 = _1", start, tuple_of([name(writer.local(each)) for each in shared]))
    writer.emit("_0 = None; _1 = ()", at, sealed)
    writer.trace("c.open(_0, _1)", block, items)
    head, after = blocks.new(), blocks.new()
    blocks.jump(head)
    blocks.begin(head)
    writer.charge(literal(8 + writer.costs.of(node)), node.span)
    blocks.pause(NEXT_BODY, py("(_0, len(_1))", at, items), following)
    with writer.under("if _0 is not None", at):
        writer.emit("_0 = together.end_body(c, _1, _2[_3], _0)", sealed, body, items, at)
    with writer.under("if _0 is None", following):
        blocks.jump(after)
    set_shared(name(start))
    writer.emit("_0 = _1; _2 = _3[_0]", at, following, item, items)
    writer.emit("together.begin_body(c, _0, _1)", body, item)
    procedure.shared_locals = shared
    procedure.block(node.body)
    procedure.shared_locals = []
    blocks.jump(head)
    blocks.begin(after)
    set_shared(writer.keep(py("together.join(c, _0, _1, _2)", block, sealed, start)))


def note_change(
    writer: Writer, node: ir.Change | ir.Let, key: ast.expr, old: ast.expr, new: ast.expr
) -> None:
    subject = node.local if isinstance(node, ir.Let) else node.target.field
    site = writer.site(SiteKind.CHANGE, node.span, subject.name, subject)
    effect = writer.share(effect_of(node))
    writer.emit("together.alter(c, _0, _1, _2, _3, _4)", site, key, old, new, effect)
