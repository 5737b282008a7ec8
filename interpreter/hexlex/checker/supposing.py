"""Checking `VALUE supposing TARGET = VALUE, ...`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.checker.operators import arithmetic
from hexlex.syntax import tree

if TYPE_CHECKING:
    from hexlex.checker.expressions import Expressions


def check_supposing(
    checker: Expressions, node: tree.Supposing, hint: types.Type | None
) -> ir.Expression:
    value = checker.check(node.value, hint)
    suppositions = [_supposition(checker, each) for each in node.suppositions]
    return ir.Supposing(node.span, value.type, [*filter(None, suppositions)], value)


def _supposition(checker: Expressions, node: tree.Supposition) -> ir.Supposition | None:
    target = checker.check(node.target)
    if isinstance(target, ir.Variable | ir.FieldOf) and target.field.changing:
        value = checker.check(node.value, target.type)
        if node.operator != "=":
            value = arithmetic(checker, node.span, node.operator[0], target, value)
        return ir.Supposition(node.span, target, checker.coerce(value, target.type))
    if target.type is not types.BROKEN:
        advice = "only what is declared with `var` can be supposed"
        if isinstance(target, ir.Read):
            advice += "; brackets end a `supposing`, if this is a further argument"
        message = f"`{node.target.span.one_line}` cannot change"
        checker.fail("not-changeable", message, node.target.span, advice)
    return None
