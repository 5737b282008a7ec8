"""Compiling audiences, and the tests that stop a viewer's question at a secret.

None of this is written for rules that hide nothing, and the tests only for a viewer's world.
"""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.checker.secrecy.lengths import measured
from hexlex.checker.secrecy.secrets import Secrets
from hexlex.checker.types import Field, Kind
from hexlex.compiler import guesses
from hexlex.compiler.templates import literal, py, tuple_of
from hexlex.compiler.writer import Writer
from hexlex.runtime.sites import SiteKind
from hexlex.runtime.world import value_attribute

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler


def _left_out(writer: Writer) -> Secrets | None:
    return writer.active_rules.secrets if writer.target.veiled else None


def may_be_hidden(writer: Writer, field: Field) -> bool:
    secrets = _left_out(writer)
    return bool(secrets and secrets.may_lack(field))


def known(writer: Writer, node: ir.Node, field: Field, key: ast.expr, value: ast.expr) -> ast.expr:
    if not may_be_hidden(writer, field):
        return value
    site = writer.site(SiteKind.GUARD, node.span, subject=field)
    return py("secrecy.known(c, _0, _1, _2)", site, key, value)


def _as_it_stands(
    compiler: ExpressionCompiler, node: ir.Variable | ir.FieldOf
) -> tuple[ast.expr, ast.expr]:
    """The key, and the value or its `Secret`."""
    writer, field = compiler.writer, node.field
    if isinstance(node, ir.FieldOf):
        key = writer.keep(compiler.value(node.owner))
    else:
        keys = compiler.operands(node.keys, settle=True)
        key = writer.keep(tuple_of(keys)) if keys else literal(None)
    if field.changing:
        return key, py("c.state.read(_0, _1)", writer.share(field), key)
    if field in writer.target.doubtful_fields:
        guesses.rely_on_field(writer, key, field)
    return key, py("_0._1", key, value_attribute(field))


def guarded(compiler: ExpressionCompiler, node: ir.Expression) -> ast.expr | None:
    """The code of a node that could meet a secret. None if the usual code serves."""
    writer = compiler.writer
    if not (secrets := _left_out(writer)):
        return None
    if (items := measured(node)) and secrets.may_lack(items.field):
        is_deck = literal(isinstance(items.type, types.Deck))
        length = py("secrecy.length(_0, _1)", _as_it_stands(compiler, items)[1], is_deck)
        return py(f"_0 {node.operator} 0", length) if isinstance(node, ir.Comparison) else length
    if isinstance(node, ir.Variable | ir.FieldOf) and secrets.may_lack(node.field):
        return known(writer, node, node.field, *_as_it_stands(compiler, node))
    if isinstance(node, ir.IsKind) and secrets.hides_kind(node.kind):
        site = writer.site(SiteKind.GUARD, node.span, subject=node.kind)
        piece = writer.keep(py("secrecy.identified(c, _0, _1)", site, compiler.value(node.piece)))
        return py("_0 is not None and _1 in _0.kinds", piece, literal(node.kind.name))
    if isinstance(node, ir.Members):
        before_listing(writer, node, node.kind)
    return None


def before_listing(writer: Writer, node: ir.Members | ir.At, kind: Kind) -> None:
    """A list of pieces must not silently lack one that the viewer cannot place or identify."""
    if secrets := _left_out(writer):
        site = writer.site(SiteKind.GUARD, node.span, subject=kind)
        if secrets.hides_kind(kind):
            writer.emit("secrecy.all_identified(c, _0)", site)
        if isinstance(node, ir.At) and any(each.locates for each in secrets.fields):
            writer.emit("secrecy.located(c, _0)", site)


def names_pieces(writer: Writer, node: ir.Builtin) -> bool:
    """Whether a text must keep what it is made from, to be worded anew for each viewer."""
    secrets = writer.active_rules.secrets
    parts = (
        each
        for each in node.arguments
        if not isinstance(each, ir.Constant) or each.type is not types.TEXT
    )
    return bool(secrets and any(secrets.may_be_unidentified(each.type) for each in parts))


def worded(node: ir.Builtin, text: ast.expr, values: list[ast.expr]) -> ast.expr:
    is_title = literal(node.name == "title")
    return py("secrecy.worded(_0, _1, _2)", text, tuple_of(values), is_title)
