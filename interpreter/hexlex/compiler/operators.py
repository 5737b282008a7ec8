"""Compiling arithmetic and comparisons, with the tests that keep values in range and in bounds."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.compiler.templates import literal, logic, name, py
from hexlex.compiler.writer import Writer
from hexlex.core.source import Span
from hexlex.core.values import Member
from hexlex.runtime.sites import SiteKind
from hexlex.runtime.support.library import SHORT_LIST, number_bound

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler

_MOST_SPELLED_OUT = 8


def guard(
    writer: Writer, value: ast.expr, have: types.Type, want: types.Type, span: Span, label: str = ""
) -> ast.expr:
    if types.fits(have, want):
        return value
    site, kept = writer.site(SiteKind.GUARD, span, label, want), writer.temporary()
    if types.fits(types.present(have), want):
        if writer.shortens and has_identity(have) and not writer.target.veiled:
            return py("_0 or faults.unfit(_1, None)", value, site)
        return py("_0 if (_0 := _1) is not None else faults.unfit(_2, None)", kept, value, site)
    if isinstance(have, types.Int) and isinstance(want, types.Int):
        test = (
            "_1 <= " * (want.lowest is not None)
            + "(_0 := _2)"
            + " <= _3" * (want.highest is not None)
        )
        template = f"_0 if {test} else faults.unfit(_4, _0)"
        return py(template, kept, literal(want.lowest), value, literal(want.highest), site)
    if writer.shortens and _lacks_only_none(have, want):
        template = "_0 if len(_0 := _1) <= _2 and all(_0) else lib.guarded(c, _3, _0)"
        return py(template, kept, value, literal(SHORT_LIST), site)
    return py("lib.guarded(c, _0, _1)", site, value)


def _lacks_only_none(have: types.Type, want: types.Type) -> bool:
    """Whether a list of things fits, if it holds no `none`."""
    if not (type(have) is types.List and type(want) is types.List):
        return False
    item = types.present(have.item)
    return isinstance(item, types.Enum | types.Kind) and types.fits(item, want.item)


def _has_both_ends(type_: types.Type) -> bool:
    return isinstance(type_, types.Int) and None not in (type_.lowest, type_.highest)


def _bounded(writer: Writer, value: ast.expr, type_: types.Type, span: Span) -> ast.expr:
    """Holds a number that may have grown to the limit on digits."""
    site = writer.site(SiteKind.NUMBER, span)
    if type_ is types.NUMBER:
        return py("lib.bounded(c, _0, _1)", site, value)
    bound = number_bound(writer.active_rules.rulebook.limits.digits)
    template = "_0 if _1 < (_0 := _2) < _3 else lib.too_large(c, _4)"
    return py(template, writer.temporary(), literal(-bound), value, literal(bound), site)


def bounded_sum(
    writer: Writer, total: ast.expr, type_: types.Type, span: Span, *terms: ir.Expression
) -> ast.expr:
    """Repeated addition can double a number each time, unless one of the terms cannot grow."""
    if not any(map(_cannot_grow, terms)):
        if type_ is not types.NUMBER:
            return _bounded(writer, total, type_, span)
        template = "_0 if type(_0 := _1) is int and _3 < _0 < _4 else lib.bounded(c, _2, _0)"
    elif type_ is types.NUMBER:
        template = "_0 if type(_0 := _1) is int else lib.bounded(c, _2, _0)"
    else:
        return total
    bound, site = (
        number_bound(writer.active_rules.rulebook.limits.digits),
        writer.site(SiteKind.NUMBER, span),
    )
    return py(template, writer.temporary(), total, site, literal(-bound), literal(bound))


def _cannot_grow(node: ir.Expression) -> bool:
    match node:
        case ir.Constant() | ir.Builtin(name="count"):
            return True
        case ir.FieldOf() if isinstance(node.owner.type, types.Kind) and not node.field.changing:
            return True
        case ir.Unary():
            return _cannot_grow(node.operand)
    return _has_both_ends(node.type)


def product(writer: Writer, node: ir.Arithmetic, left: ast.expr, right: ast.expr) -> ast.expr:
    """`*`, `/`, `//`, `%` or `**`."""
    if node.operator == "*":
        return _bounded(writer, py("_0 * _1", left, right), node.type, node.span)
    site = writer.site(SiteKind.NUMBER, node.span)
    if node.operator in ("//", "%"):
        if isinstance(node.right, ir.Constant) and node.right.value:
            return py(f"_0 {node.operator} _1", left, right)
        return py(f"_0 {node.operator} lib.divisor(_1, _2)", left, site, right)
    function = "divide" if node.operator == "/" else "power"
    return py("lib._0(c, _1, _2, _3)", function, site, left, right)


def by_a_constant(writer: Writer, node: ir.Expression) -> tuple[ir.Expression, ast.expr] | None:
    """The parts of a whole number divided by a constant, to round or compare with no fraction."""
    match node:
        case ir.Arithmetic(operator="/", left=above, right=ir.Constant(value=int(below))):
            if writer.shortens and below > 0 and isinstance(above.type, types.Int):
                return above, literal(below)
    return None


def comparison(compiler: ExpressionCompiler, node: ir.Comparison) -> ast.expr:
    writer, operator, sides = compiler.writer, node.operator, [node.left, node.right]
    is_membership = operator in ("in", "not in")
    if is_membership and isinstance(node.right, ir.Range) and isinstance(node.left.type, types.Int):
        item, first, last = compiler.temporaries([node.left, node.right.first, node.right.last])
        within = py("_0 <= _1 <= _2", first, item, last)
        return within if operator == "in" else py("not _0", within)
    if isinstance(node.left.type, types.Int) and (parts := by_a_constant(writer, node.right)):
        left, right = compiler.operands([node.left, parts[0]])
        return py(f"_0 * _1 {operator} _2", left, parts[1], right)
    left, right = compiler.operands(sides, settle=all(each.type != types.NONE for each in sides))
    if is_membership and writer.shortens and (among := _among_things(writer, node, left, right)):
        return among if operator == "in" else py("not _0", among)
    is_mixed = node.left.type is types.NUMBER and isinstance(node.right.type, types.Int)
    if is_mixed and writer.shortens:
        return against_a_whole(writer, left, operator, right)
    if writer.shortens and (short := _short_comparison(writer, operator, left, right)):
        return short
    if operator in ("==", "!=") and any(has_identity(each.type) for each in sides):
        if not _would_warn_of_is(left, right):
            operator = "is" if operator == "==" else "is not"
    elif _may_be_a_long_list(node.right):
        left, right = writer.keep(left), writer.keep(right)
        length = "len(_0 or ())" if isinstance(node.right.type, types.Optional) else "len(_0)"
        writer.charge(py(f"{length} >> 3", right), node.span)
    return py(f"_0 {operator} _1", left, right)


def _among_things(
    writer: Writer, node: ir.Comparison, thing: ast.expr, items: ast.expr
) -> ast.expr | None:
    """By identity, since Python is slow to find two things unequal."""
    are_things = has_identity(node.left.type) and isinstance(node.right.type, types.List)
    if not are_things or _would_warn_of_is(thing, thing):
        return None
    thing = writer.keep(thing)
    if isinstance(items, ast.Tuple) and _is_few_names(items):
        return logic("or", [py("_0 is _1", thing, each) for each in items.elts])
    items, found = writer.keep(items), writer.temporary()
    with writer.under("if len(_0) > _1", items, literal(SHORT_LIST)):
        writer.charge(py("len(_0) >> 3", items), node.span)
    template = "_0 = False\nfor _1 in _2:\n    if _1 is _3: _0 = True; break"
    writer.emit(template, found, writer.temporary(), items, thing)
    return name(found)


def against_a_whole(writer: Writer, number: ast.expr, operator: str, whole: ast.expr) -> ast.expr:
    """A fraction is very slow to compare itself."""
    cross = f"_0.numerator {operator} _1 * _0.denominator"
    template = f"_0 {operator} _1 if type(_0) is int else {cross}"
    return py(template, writer.keep(number), writer.keep(whole))


def _short_comparison(
    writer: Writer, operator: str, left: ast.expr, right: ast.expr
) -> ast.expr | None:
    """Of two members of an enum that inlining has brought together, or of a length with 0."""
    one, other = writer.shared(left), writer.shared(right)
    if operator in ("==", "!=") and type(one) is Member and type(other) is Member:
        return literal((one is other) == (operator == "=="))
    match left, right:
        case ast.Call(ast.Name("len"), [items]), ast.Constant(0) if not writer.target.veiled:
            if operator in ("==", "!=", ">"):
                return py("not _0" if operator == "==" else "not not _0", items)
    return None


def has_identity(type_: types.Type) -> bool:
    return type_ == types.NONE or isinstance(types.present(type_), types.Enum | types.Kind)


def _is_few_names(items: ast.Tuple) -> bool:
    listed = items.elts
    return 0 < len(listed) <= _MOST_SPELLED_OUT and all(type(it) is ast.Name for it in listed)


def _would_warn_of_is(left: ast.expr, right: ast.expr) -> bool:
    """Python warns of `is` with any literal but `None`."""
    return any(isinstance(each, ast.Constant) and each.value is not None for each in (left, right))


def _may_be_a_long_list(node: ir.Expression) -> bool:
    is_list = isinstance(types.present(node.type), types.List)
    return is_list and not isinstance(node, ir.Make | ir.Constant) and not _is_short_range(node)


def _is_short_range(node: ir.Expression) -> bool:
    match node:
        case ir.Range(first=ir.Constant(value=first), last=ir.Constant(value=last)):
            return bool(last - first < _MOST_SPELLED_OUT)
    return False
