"""The values of a type that are worth trying: all of a finite one, and an open one's boundaries."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise, product
from math import ceil, floor, prod

from hexlex.checker import ir, types
from hexlex.checker.constants import NOT_CONSTANT, constant_value
from hexlex.checker.types import Type
from hexlex.core.values import Number, Value, exact

_MOST_OF_A_RANGE = 200
_MOST_RECORDS = 5_000
_MOST_BOUNDARIES = 400


def is_open(type_: Type) -> bool:
    """Whether only some of its values are tried."""
    type_ = types.present(type_)
    if isinstance(type_, types.RecordType):
        return any(is_open(field.type) for field in type_.fields.values())
    return types.finite_values(type_, _MOST_OF_A_RANGE) is None


class Boundaries:
    """Comparisons change their answer at the constants in the code, and at sums of those.

    With `inputs` open values, a chain such as `a > b + 2 and b > 10` adds that many constants up.
    `complete` is false if there were too many such sums to try them all.
    """

    def __init__(self, nodes: Iterable[ir.Node], input_types: list[Type]) -> None:
        constants = [value for node in nodes for value in _constants(node)]
        self._texts = list(dict.fromkeys(each for each in constants if isinstance(each, str)))
        offsets = {
            0,
            *(each for each in constants if isinstance(each, Fraction) or type(each) is int),
        }
        points: set[Number] = {*offsets, *(-each for each in offsets)}
        numeric = [
            each for whole in input_types for each in _leaves(whole) if types.is_numeric(each)
        ]
        for type_ in (each for each in numeric if isinstance(each, types.Int)):
            ends = (end for end in (type_.lowest, type_.highest) if end is not None)
            points.update(types.finite_values(type_, _MOST_OF_A_RANGE) or ends)
        self.complete = True
        for _ in range(max(min(len(numeric), sum(map(is_open, numeric)) + 1), 2) - 1):
            wider = {
                p + sign * o + step
                for p in points
                for o in offsets
                for sign in (1, -1)
                for step in (-1, 0, 1)
            }
            if len(wider) > _MOST_BOUNDARIES:
                self.complete = False
                break
            points = wider
        self._points = points

    def values(self, type_: Type) -> list[Value] | None:
        """The plainest first. None if the type's values come from a position, or are lists."""
        if isinstance(type_, types.Optional):
            inner = self.values(type_.inner)
            return inner and [*inner, None]
        if (finite := types.finite_values(type_, _MOST_OF_A_RANGE)) is not None:
            return finite
        if isinstance(type_, types.RecordType):
            fields = [self.values(field.type) or [] for field in type_.fields.values()]
            few = 0 < prod(map(len, fields)) <= _MOST_RECORDS
            return [type_.make(each) for each in product(*fields)] if few else None
        if type_ is types.TEXT:
            return [*self._texts, "x" * (1 + max(map(len, self._texts), default=0))]
        if not types.is_numeric(type_):
            return None
        near: set[Number] = {
            end
            for point in self._points
            for end in (ceil(point) - 1, floor(point), floor(point) + 1)
        }
        if isinstance(type_, types.Int):
            near = {each for each in near if type_.holds(int(each))}
        else:
            near |= self._points
            near |= {exact(Fraction(low + high, 2)) for low, high in pairwise(sorted(near))}
        return sorted(near, key=lambda each: (each < 0, each.denominator > 1, abs(each)))


def _leaves(type_: Type) -> list[Type]:
    type_ = types.present(type_)
    if isinstance(type_, types.RecordType):
        return [leaf for field in type_.fields.values() for leaf in _leaves(field.type)]
    return [type_]


def _constants(node: ir.Node) -> list[Value]:
    if isinstance(node, ir.Call):
        tables = [each.table for each in node.routine.definitions if each.table]
        return [
            v
            for table in tables
            for masks in table.masks
            for key in masks
            for v in key.named_values()
        ]
    value = constant_value(node) if isinstance(node, ir.Constant) else NOT_CONSTANT
    return list(value) if type(value) is tuple else [value]


def is_simple(condition: ir.Expression | None) -> bool:
    """Whether boundaries decide it: open values are only compared, give or take a constant."""

    def holds_open(node: ir.Node) -> bool:
        inputs = (each for each in ir.walk(node) if isinstance(each, ir.Read | ir.Variable))
        return any(is_open(each.type) for each in inputs)

    def plain(node: ir.Expression) -> bool:
        if not holds_open(node) or isinstance(node, ir.Read | ir.Variable):
            return True
        if isinstance(node, ir.Arithmetic):
            sides = (node.left, node.right)
            one_input = any(isinstance(each, ir.Constant) for each in sides)
            return (
                node.operator in ("+", "-")
                and one_input
                and not isinstance(node.left, ir.Arithmetic)
                and all(map(plain, sides))
            )
        if isinstance(node, ir.FieldOf) and not is_open(node.type):
            return plain(node.owner)
        if isinstance(
            node,
            ir.Logic
            | ir.Comparison
            | ir.Unary
            | ir.Guard
            | ir.Keep
            | ir.FieldOf
            | ir.Range
            | ir.Make,
        ):
            parts = [
                each
                for value in vars(node).values()
                for each in (value if isinstance(value, list) else [value])
            ]
            return all(plain(each) for each in parts if isinstance(each, ir.Expression))
        return False

    def fixed_numbers_are_constants(node: ir.Node) -> bool:
        """A bound that is worked out may lie far from every constant."""
        if not isinstance(node, ir.Comparison) or not holds_open(node):
            return True
        parts = ir.walk([node.left, node.right])
        return not any(
            isinstance(each, ir.Call | ir.Builtin | ir.Arithmetic | ir.Conditional)
            and not holds_open(each)
            for each in parts
        )

    return condition is None or (
        plain(condition) and all(map(fixed_numbers_are_constants, ir.walk(condition)))
    )
