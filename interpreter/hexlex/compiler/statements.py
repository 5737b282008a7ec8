"""Compiling the statements that run straight through, as Python's own."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hexlex.checker import ir
from hexlex.compiler.supposing import key_of
from hexlex.compiler.templates import literal, name, py
from hexlex.compiler.together import note_change
from hexlex.runtime.sites import Site, SiteKind

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler


class StatementCompiler:
    """Enough for a rule's block. Procedures add the statements that pause."""

    def __init__(self, compiler: ExpressionCompiler) -> None:
        self.compiler = compiler
        self.writer = compiler.writer

    def block(self, nodes: list[ir.Statement]) -> None:
        for node in nodes:
            method: Callable[[Any], None] = getattr(self, f"_{type(node).__name__.lower()}")
            method(node)

    def _let(self, node: ir.Let) -> None:
        writer, value = self.writer, self.compiler.value(node.value)
        writer.emit("_0 = _1", writer.local(node.local), value)
        if writer.tracing and node.local.name:
            site = writer.site(SiteKind.LET, node.span, node.local.name, node.value)
            writer.emit("c.leaf(_0, (), _1)", site, writer.local(node.local))

    def _change(self, node: ir.Change) -> None:
        self._write(node, key_of(self.compiler, node.target), self.compiler.settled(node.value))

    def _write(self, node: ir.Change, key: ast.expr, value: ast.expr) -> None:
        writer, target = self.writer, node.target
        field = writer.share(target.field)
        if target.field in writer.plans.sealed_fields:
            value = writer.keep(value)
            note_change(writer, node, key, py("c.state.read(_0, _1)", field, key), value)
        if writer.tracing:
            value = writer.keep(value)
            label = f"look at {target.field.name}" if node.is_a_look else target.field.name
            site = writer.site(SiteKind.CHANGE, node.span, label, target.field)
            writer.emit("c.leaf(_0, (_1, c.state.read(_2, _1)), _3)", site, key, field, value)
        number = literal(target.field.number)
        if writer.shortens and target.field.locates:
            writer.emit("c.state.move(_0, _1, _2)", number, key, value)
        elif (
            target.field.keys or target.field in writer.plans.watched_fields or not writer.shortens
        ):
            writer.emit("c.state.write(_0, _1, _2)", field, key, value)
        else:
            index = py("_0.index", key) if isinstance(target, ir.FieldOf) else literal(0)
            if not isinstance(value, ast.Name):  # Python warns of `is` with a literal.
                writer.emit("_0 = _1", kept := writer.temporary(), value)
                value = name(kept)
            template = "if _1[_2] is not _0: c.state.writable(_3)[_2] = _0"
            writer.emit(template, value, writer.column(target.field.number), index, number)

    def _cited(self, node: ir.Cited) -> None:
        writer = self.writer
        sections = [writer.active_rules.standing_for(each) for each in node.sections]
        writer.cite(sum({section.bit for section in sections}))
        outer, writer.section = writer.section, sections[-1]
        writer.trace(
            "c.open(_0)",
            writer.share(Site(SiteKind.STATEMENT, node.span.one_line, node.span, sections[-1])),
        )
        self.block(node.body)
        writer.trace("c.close(None)")
        writer.section = outer

    def _if(self, node: ir.If, leave: Callable[[], None] = lambda: None) -> None:
        """`leave` writes the end of each branch, wherever its last statement has led."""
        writer = self.writer
        function, body = writer.function, writer.body
        for branch in node.branches:
            with writer.under("if _0", self.compiler.value(branch.condition)) as test:
                writer.probe(branch)
                self.block(branch.body)
                leave()
            writer.function, writer.body = function, test.orelse
        writer.probe(node)
        self.block(node.otherwise)
        leave()
        writer.function, writer.body = function, body

    def _unmatched(self, node: ir.Unmatched) -> None:
        self.writer.emit(
            "faults.unmatched(_0, _1)",
            self.writer.site(SiteKind.MATCH, node.span),
            self.compiler.value(node.subject),
        )

    def _for(self, node: ir.For) -> None:
        with self.compiler.loop(node.loop, node.body):
            self.block(node.body)

    def _while(self, node: ir.While) -> None:
        writer = self.writer
        with writer.under("while True"):
            writer.charge(literal(writer.costs.of(node)), node.span)
            writer.emit("if not _0: break", self.compiler.value(node.condition))
            self.block(node.body)

    def _return(self, node: ir.Return) -> None:
        assert node.value
        self.writer.emit("return _0", self.compiler.value(node.value))

    def _note(self, node: ir.Note) -> None:
        writer = self.writer
        text = self.compiler.wording(node.text)
        writer.charge(py("10 + len(_0)", text), node.span)
        writer.emit("c.notes.append(_0)", text)
        site, audience = writer.site(SiteKind.NOTE, node.span, subject=node), literal(None)
        if node.audience:
            audience = writer.keep(
                py("secrecy.audience(c, _0)", self.compiler.value(node.audience))
            )
        writer.trace("c.leaf(_0, (_1,), _2)", site, audience, text)
