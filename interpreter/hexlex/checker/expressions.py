"""Checking expressions.

Types flow up from the leaves. The type that the context expects flows down only as a hint, to say
which enum a bare member belongs to. `coerce` then holds the result to that type, and adds a guard
where only a run can tell. Whatever has been reported gets the type BROKEN, which fits everything.
"""

from __future__ import annotations

from typing import Any

from hexlex.checker import ir, types
from hexlex.checker.calls import check_call
from hexlex.checker.constants import NOT_CONSTANT, conforms, constant_value
from hexlex.checker.names import resolve_name
from hexlex.checker.operators import check_binary, check_comparison
from hexlex.checker.scope import Environment, Scope
from hexlex.checker.searches import PARTS_OF_A_ROUTE, part_of_route
from hexlex.checker.supposing import check_supposing
from hexlex.checker.types import BOOL, BROKEN, NUMBER, Type, described
from hexlex.core.diagnostics import StoppedError
from hexlex.core.effort import spend
from hexlex.core.source import Span
from hexlex.core.values import PlaceName
from hexlex.core.wording import quoted, suggest
from hexlex.syntax import tree

_STEPS_AN_EXPRESSION = 5


class Expressions:
    def __init__(self, environment: Environment, scope: Scope) -> None:
        self.environment = environment
        self.rulebook = environment.rulebook
        self.scope = scope

    def fail(self, code: str, message: str, span: Span, suggestion: str) -> ir.Expression:
        self.environment.report.error(code, message, span, suggestion)
        return ir.broken(span)

    def check(self, node: tree.Expression, hint: Type | None = None) -> ir.Expression:
        spend(_STEPS_AN_EXPRESSION, node.span)
        method: Any = getattr(self, f"_{type(node).__name__.lower()}")
        checked: ir.Expression = method(node, hint)
        # Brackets are limited as they are parsed, but each `let` can wrap the last in another list.
        limits = self.rulebook.limits
        if types.list_depth(checked.type) > limits.nesting:
            too_deep = limits.diagnostic("nesting", "these lists are nested too deeply", node.span)
            raise StoppedError(too_deep)
        return checked

    def require(self, node: tree.Expression, wanted: Type) -> ir.Expression:
        return self.coerce(self.check(node, wanted), wanted)

    def coerce(self, value: ir.Expression, wanted: Type) -> ir.Expression:
        if types.fits(value.type, wanted):
            return value
        if not types.fits(value.type, wanted, checked=True):
            return self.mismatch(value, described(wanted), _conversion(value, wanted))
        known = constant_value(value)
        if known is NOT_CONSTANT:
            return ir.Guard(value.span, wanted, value)
        if not conforms(known, wanted):
            message = f"`{value.span.one_line}` is not {described(wanted)}"
            return self.fail("out-of-range", message, value.span, "change the value or the type")
        return value

    def mismatch(self, value: ir.Expression, wanted: str, suggestion: str = "") -> ir.Expression:
        if types.innermost(value.type) is BROKEN:
            return ir.broken(value.span)
        text = value.span.one_line
        subject = f"`{text}`" if len(text) <= 40 and text != "none" else "this"
        message = f"{subject} is {described(value.type)}, where {wanted} is needed"
        return self.fail("type-mismatch", message, value.span, suggestion or f"give {wanted} here")

    def present(self, value: ir.Expression) -> ir.Expression:
        """A `T?` used as a `T`."""
        if value.type == types.NONE:
            return self.mismatch(value, "a value", "give it a type, as in `let x: int? = none`")
        return self.coerce(value, types.present(value.type))

    def number(self, node: tree.Expression) -> ir.Expression:
        return self.as_number(self.check(node, NUMBER))

    def as_number(self, value: ir.Expression) -> ir.Expression:
        """Like coercing to `number`, but an `int` stays one."""
        value = self.present(value)
        return value if types.is_numeric(value.type) else self.coerce(value, NUMBER)

    def items(self, node: tree.Expression, hint: Type | None = None) -> tuple[ir.Expression, Type]:
        """A list, and the type of its items."""
        return self.as_items(self.present(self.check(node, hint and types.List(hint))))

    def as_items(self, value: ir.Expression) -> tuple[ir.Expression, Type]:
        if isinstance(value.type, types.Deck):
            return self.mismatch(value, "a list", _conversion(value, types.List(BROKEN))), BROKEN
        if isinstance(value.type, types.List):
            return value, value.type.item
        if value.type is types.NOTHING:
            return value, types.NOTHING
        return self.mismatch(value, "a list", "a list of one is written `{x}`"), BROKEN

    def together(self, nodes: list[tree.Expression], hint: Type | None) -> list[ir.Expression]:
        """Checks values of one type, so that each can tell the enum of the others' members."""
        checked: dict[tree.Expression, ir.Expression] = {}
        for node in sorted(nodes, key=self._ambiguity):
            checked[node] = self.check(node, hint)
            if types.innermost(checked[node].type) is not types.NOTHING:
                hint = hint or checked[node].type
        return [checked[node] for node in nodes]

    def _ambiguity(self, node: tree.Expression) -> int:
        enums = self.rulebook.enums_with.get(node.text, ()) if isinstance(node, tree.Name) else ()
        return self.needs_hint(node) and max(len(enums), 1)

    def needs_hint(self, node: tree.Expression) -> bool:
        spend(1)
        if isinstance(node, tree.ListOf):
            return all(map(self.needs_hint, node.items))
        if isinstance(node, tree.Conditional):
            return self.needs_hint(node.then) and self.needs_hint(node.otherwise)
        if not isinstance(node, tree.Name):
            return False
        is_a_value = not isinstance(self.rulebook.declared(node.text), types.Declared | None)
        named = is_a_value or node.text in self.environment.pieces
        return len(self.rulebook.enums_with.get(node.text, ())) > named

    def common_type(self, values: list[ir.Expression]) -> Type:
        common: Type = types.NOTHING
        for value in values:
            joined = types.join(common, value.type)
            if joined is None:
                self.mismatch(value, described(common), _conversion(value, common))
                return BROKEN
            common = joined
        return common

    def _literal(self, node: tree.Literal, hint: Type | None) -> ir.Expression:
        value = node.value
        if isinstance(value, PlaceName):
            self.environment.check_place(value.name, node.span)
            return ir.Constant(node.span, self.rulebook.place, value)
        whole = types.INT if node.span.text.isdigit() else NUMBER
        simple = {type(None): types.NONE, bool: BOOL, str: types.TEXT, int: whole}
        return ir.Constant(node.span, simple.get(type(value), NUMBER), value)

    def _interpolation(self, node: tree.Interpolation, hint: Type | None) -> ir.Expression:
        return ir.Builtin(node.span, types.TEXT, "text", [self.check(part) for part in node.parts])

    def _name(self, node: tree.Name, hint: Type | None) -> ir.Expression:
        return resolve_name(self, node, hint)

    def _call(self, node: tree.Call, hint: Type | None) -> ir.Expression:
        return check_call(self, node, hint)

    def _binary(self, node: tree.Binary, hint: Type | None) -> ir.Expression:
        return check_binary(self, node, hint)

    def _comparison(self, node: tree.Comparison, hint: Type | None) -> ir.Expression:
        return check_comparison(self, node)

    def _supposing(self, node: tree.Supposing, hint: Type | None) -> ir.Expression:
        return check_supposing(self, node, hint)

    def _it(self, node: tree.It, hint: Type | None) -> ir.Expression:
        if self.scope.it:
            return ir.Read(node.span, self.scope.type_of(self.scope.it), self.scope.it)
        suggestion = (
            "`it` is the value so far in `modify ... to` (never in its `when`),"
            " the result of a call in `after` and `expect`, or the old value in `after ... changes`"
        )
        return self.fail("misplaced", "there is no `it` here", node.span, suggestion)

    def _hole(self, node: tree.Hole, hint: Type | None) -> ir.Expression:
        if local := self.scope.holes.get(node):
            return ir.Read(node.span, local.type, local)
        suggestion = "`_` stands in a built-in's named argument, such as `by=_.strength`"
        return self.fail("misplaced", "`_` stands for nothing here", node.span, suggestion)

    def _attribute(self, node: tree.Attribute, hint: Type | None) -> ir.Expression:
        name = node.name
        if isinstance(node.owner, tree.Name) and not self.scope.find(node.owner.text):
            enum = self.rulebook.types.get(node.owner.text)
            if isinstance(enum, types.Enum):
                if name.text in enum.members:
                    return ir.Constant(node.span, enum, enum.members[name.text])
                message = f"`{enum}` has no member `{name.text}`"
                return self.fail(
                    "unknown-name", message, name.span, suggest(name.text, enum.members)
                )
        owner = self.present(self.check(node.owner))
        if not isinstance(owner.type, types.Structure):
            is_list = isinstance(owner.type, types.List)
            suggestion = f"write `{{x.{name.text} for x in ...}}`" if is_list else ""
            return self.mismatch(owner, f"something with a field `{name.text}`", suggestion)
        if field := owner.type.fields.get(name.text):
            return ir.FieldOf(node.span, field.type, owner, field)
        if owner.type is self.rulebook.route and name.text in PARTS_OF_A_ROUTE:
            return part_of_route(node.span, owner, name.text)
        message = f"{described(owner.type)} has no field `{name.text}`"
        self.environment.unknown(
            "unknown-field", name, message, self._field_advice(owner, name.text)
        )
        return ir.broken(node.span)

    def _field_advice(self, owner: ir.Expression, name: str) -> str:
        assert isinstance(owner.type, types.Structure)
        text = owner.span.one_line
        for kind in self.rulebook.kinds():
            if name in kind.fields and owner.type in kind.lineage():
                return f"{described(kind)} has one: test `{text} in {kind}` first, on a local"
        if name in self.rulebook.routines:
            return f"did you mean `{name}({text})`?"
        fields = [
            *owner.type.fields,
            *(PARTS_OF_A_ROUTE if owner.type is self.rulebook.route else ()),
        ]
        listed = f"its fields are {quoted(fields)}" if fields else f"declare it in `{owner.type}`"
        return suggest(name, fields, listed)

    def _listof(self, node: tree.ListOf, hint: Type | None) -> ir.Expression:
        items = self.together(node.items, types.item_hint(hint))
        return ir.Make(node.span, types.List(self.common_type(items)), items)

    def _comprehension(self, node: tree.Comprehension, hint: Type | None) -> ir.Expression:
        clauses: list[ir.Loop | ir.Expression] = []
        with self.scope.block():
            for clause in node.clauses:
                if isinstance(clause, tree.Loop):
                    clauses.append(self.loop(clause.name, clause.source))
                else:
                    clauses.append(condition := self.require(clause, BOOL))
                    self.scope.learn(condition)
            item = self.check(node.item, types.item_hint(hint))
        return ir.Comprehension(node.span, types.List(item.type), clauses, item)

    def loop(self, name: tree.Word, source: tree.Expression) -> ir.Loop:
        items, item_type = self.items(source)
        self.scope.enter_loop(name.span)
        return ir.Loop(name.span, self.scope.declare(name, item_type), items)

    def _unary(self, node: tree.Unary, hint: Type | None) -> ir.Expression:
        if node.operator == "not":
            return ir.Unary(node.span, BOOL, "not", self.require(node.operand, BOOL))
        operand = self.number(node.operand)
        result = types.unranged(operand.type)
        if isinstance(operand, ir.Constant) and result is not BROKEN:
            sign = -1 if node.operator == "-" else 1
            return ir.Constant(node.span, result, sign * operand.value)
        return ir.Unary(node.span, result, node.operator, operand)

    def _logic(self, node: tree.Logic, hint: Type | None) -> ir.Expression:
        operands = []
        with self.scope.block():
            for operand in node.operands:
                operands.append(self.require(operand, BOOL))
                self.scope.learn(operands[-1], holds=node.operator == "and")
        return ir.Logic(node.span, BOOL, node.operator, operands)

    def _conditional(self, node: tree.Conditional, hint: Type | None) -> ir.Expression:
        condition = self.require(node.condition, BOOL)
        sides = {}
        for side in sorted((node.then, node.otherwise), key=self.needs_hint):
            with self.scope.block():
                self.scope.learn(condition, holds=side is node.then)
                sides[side] = self.check(side, hint)
            hint = hint or sides[side].type
        then, otherwise = sides[node.then], sides[node.otherwise]
        return ir.Conditional(
            node.span, self.common_type([then, otherwise]), condition, then, otherwise
        )


def _conversion(value: ir.Expression, wanted: Type) -> str:
    """How an author usually gets from the one type to the other."""
    have, need, text = types.present(value.type), types.present(wanted), value.span.one_line
    if value.type == types.NONE:
        return f"only a type with `?`, such as `{wanted}?`, may be `none`"
    if isinstance(have, types.Deck):
        return f"`draw` its top cards, or look through all of them with `sorted({text})`"
    if have is NUMBER and isinstance(need, types.Int):
        return "round it with `floor` or `ceil`, or use the type `number`"
    if str(need) == "Place" and text.isalnum() and isinstance(value, ir.Constant):
        return f"a place is written `@{text}`"
    if isinstance(need, types.Kind) and have in need.lineage():
        return f"with the piece in a local `u`, test `u in {need}` first"
    if isinstance(need, types.List) and types.fits(have, need.item, checked=True):
        return f"a list of one is written `{{{text}}}`"
    if isinstance(have, types.List) and need is BOOL:
        return "test it with `any(...)`, `all(...)` or `count(...) > 0`"
    if isinstance(have, types.List) and types.fits(have.item, need, checked=True):
        return "take one item with `first(...)` or `choose`"
    if need is BOOL:
        return f"compare it, as in `{text} != {'none' if have != value.type else '0'}`"
    if have is BOOL and types.is_numeric(need):
        return "write `1 if ... else 0`, or `count(x for x in xs if ...)`"
    return ""
