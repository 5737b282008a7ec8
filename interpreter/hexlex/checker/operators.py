"""Checking arithmetic, `..`, `at` and comparisons."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.checker.chance import contents, deck_arithmetic
from hexlex.checker.constants import NOT_CONSTANT, fraction
from hexlex.checker.types import BOOL, BROKEN, INT, NUMBER, TEXT, Type, described
from hexlex.core.source import Span
from hexlex.syntax import tree

if TYPE_CHECKING:
    from hexlex.checker.expressions import Expressions


def check_binary(checker: Expressions, node: tree.Binary, hint: Type | None) -> ir.Expression:
    if node.operator == "..":
        first, last = checker.require(node.left, INT), checker.require(node.right, INT)
        return ir.Range(node.span, types.List(INT), first, last)
    if node.operator == "at":
        return _at(checker, node)
    left, right = checker.together([node.left, node.right], hint if types.item_hint(hint) else None)
    return arithmetic(checker, node.span, node.operator, left, right)


def arithmetic(
    checker: Expressions, span: Span, operator: str, left: ir.Expression, right: ir.Expression
) -> ir.Expression:
    left, right = checker.present(left), checker.present(right)
    if BROKEN in (left.type, right.type):
        return ir.broken(span)
    if operator in ("+", "-") and any(isinstance(each.type, types.Deck) for each in (left, right)):
        return deck_arithmetic(checker, span, operator, left, right)
    if isinstance(left.type, types.List) and operator in ("+", "-"):
        if not isinstance(right.type, types.List):
            return checker.coerce(right, left.type)
        common = checker.common_type([left, right])
        if operator == "+":
            return ir.Builtin(span, common, "join", [left, right])
        return ir.Builtin(span, left.type, "remove", [left, right])
    if left.type is TEXT and operator == "+":
        return ir.Builtin(span, TEXT, "text", [left, checker.coerce(right, TEXT)])
    left, right = checker.as_number(left), checker.as_number(right)
    if BROKEN in (left.type, right.type):
        return ir.broken(span)
    whole = types.fits(left.type, INT) and types.fits(right.type, INT)
    if operator == "/":
        whole = False
        if (value := fraction(left, right)) is not NOT_CONSTANT:
            return ir.Constant(span, NUMBER, value)
    elif operator == "//":
        whole = True
    elif operator == "**":
        right = checker.coerce(right, INT)
        natural = types.Int(0, None)
        is_literal = (
            isinstance(right, ir.Constant) and right.type is not BROKEN and right.value >= 0
        )
        whole = whole and (is_literal or types.fits(right.type, natural))
    return ir.Arithmetic(span, INT if whole else NUMBER, operator, left, right)


def places(checker: Expressions, node: tree.Expression) -> ir.Expression:
    """A place, or a list of places."""
    place = checker.rulebook.place
    value = checker.check(node, place)
    many = isinstance(types.present(value.type), types.List)
    return checker.coerce(value, types.List(place) if many else place)


def _at(checker: Expressions, node: tree.Binary) -> ir.Expression:
    pieces, where = checker.check(node.left), places(checker, node.right)
    if pieces.type is BROKEN:
        return ir.broken(node.span)
    if not isinstance(pieces, ir.Members) or not pieces.kind.is_piece:
        suggestion = "write `Unit at p`; for one piece, write `u.at == p`"
        return checker.mismatch(pieces, "the name of a kind of piece", suggestion)
    kind = pieces.kind
    if not any(kind in each.lineage() and "at" in each.fields for each in checker.rulebook.kinds()):
        message = f"{described(kind)} is never on the map"
        return checker.fail(
            "type-mismatch", message, pieces.span, "give it `var at: Place? = none`"
        )
    return ir.At(node.span, pieces.type, kind, where)


def check_comparison(checker: Expressions, node: tree.Comparison) -> ir.Expression:
    first, second = node.operands[:2]
    if node.operators[0] not in ("in", "not in"):
        left, right = checker.together([first, second], None)
    elif checker.needs_hint(first):
        right = checker.check(second)
        left = checker.check(first, types.item_hint(right.type))
    else:
        left = checker.check(first)
        right = checker.check(second, types.List(left.type))
    links: list[ir.Expression] = []
    for operator, following in zip(node.operators, [*node.operands[2:], None], strict=True):
        if following is None:
            span = node.span if not links else left.span.to(right.span)
            links.append(compare(checker, span, operator, left, right))
            break
        middle = ir.Local("", right.type)
        kept = ir.Keep(right.span, right.type, middle, right)
        links.append(compare(checker, left.span.to(right.span), operator, left, kept))
        left = ir.Read(right.span, right.type, middle)
        right = checker.check(following, right.type)
    return links[0] if len(links) == 1 else ir.Logic(node.span, BOOL, "and", links)


def compare(
    checker: Expressions, span: Span, operator: str, left: ir.Expression, right: ir.Expression
) -> ir.Expression:
    if operator in ("in", "not in"):
        return _membership(checker, span, operator, left, right)
    if operator not in ("==", "!="):
        left, right = checker.present(left), checker.present(right)
    common = checker.common_type([left, right])
    ordered = types.is_numeric(common) or common is TEXT or isinstance(common, types.Enum)
    if operator not in ("==", "!=") and not ordered:
        return checker.mismatch(left, "a number, a text or an enum's member", "compare with `==`")
    return ir.Comparison(span, BOOL, operator, left, right)


def _membership(
    checker: Expressions, span: Span, operator: str, item: ir.Expression, items: ir.Expression
) -> ir.Expression:
    items = contents(checker.present(items))
    if not isinstance(items.type, types.List):
        return checker.mismatch(items, "a list", "write `{a, b}`, or compare with `==`")
    if types.join(item.type, items.type.item) is None:
        return checker.coerce(item, items.type.item)
    if isinstance(items, ir.Members) and items.kind.is_piece:
        test = ir.IsKind(span, BOOL, item, items.kind)
        return test if operator == "in" else ir.Unary(span, BOOL, "not", test)
    return ir.Comparison(span, BOOL, operator, item, items)
