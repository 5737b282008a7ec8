"""Boundary values that are sure to make some conditions hold, if any values do.

That can be promised when each open number is only compared: with a constant, or with one other open
number give or take a constant. Such comparisons are difference constraints. If they have a
solution, they have one in which each number is a threshold plus a chain of the differences, with at
most one link for each other number.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from hexlex.analysis.contradictions.boundaries import (
    MOST_OF_A_RANGE,
    Boundaries,
    is_open,
    open_parts,
    range_ends,
    texts_to_try,
    whole_numbers_near,
    widened,
)
from hexlex.checker import ir, types
from hexlex.checker.constants import NOT_CONSTANT, constant_value
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.types import Type
from hexlex.core.values import Number


class _UndecidedError(Exception):
    pass


def deciding_boundaries(
    conditions: list[ir.Expression], inputs: list[Type], dependencies: Dependencies
) -> Boundaries | None:
    """None if the conditions do more with an open value than compare it."""
    try:
        points = _Comparisons(conditions, dependencies).points(inputs)
    except _UndecidedError:
        return None
    return Boundaries(points, texts_to_try(ir.walk(conditions), inputs))


def _few(points: set[Number] | None) -> set[Number]:
    if points is None:
        raise _UndecidedError
    return points


@dataclass
class _Sum:
    """The types of the open numbers that are added and taken away, and what the rest may be."""

    added: list[Type]
    taken: list[Type]
    rest: set[Number]

    def __neg__(self) -> _Sum:
        return _Sum(self.taken, self.added, {-each for each in self.rest})

    def __add__(self, other: _Sum) -> _Sum:
        rest = _few(widened(self.rest, other.rest))
        return _Sum(self.added + other.added, self.taken + other.taken, rest)


class _Comparisons:
    def __init__(self, conditions: list[ir.Expression], dependencies: Dependencies) -> None:
        self._dependencies = dependencies
        nodes = list(ir.walk(conditions))
        self._kept = {each.local: each.value for each in nodes if isinstance(each, ir.Keep)}
        self._has_ranges = any(isinstance(each, ir.Range) for each in nodes)
        self._thresholds: set[Number] = {0}
        self._differences: set[Number] = set()
        self._linked: list[Type] = []  # The types of the open numbers that meet each other.
        for condition in conditions:
            self._condition(condition)

    def points(self, inputs: list[Type]) -> set[Number]:
        points = self._thresholds | range_ends(inputs)
        is_whole = all(each.denominator == 1 for each in points)
        if self._has_ranges and not is_whole and types.NUMBER in open_parts(inputs):
            raise _UndecidedError  # `x + 0.3 in 1..9` holds at points that are no thresholds.
        if not self._linked:
            return points
        count = sum(map(types.is_numeric, open_parts(inputs)))
        links: set[Number]
        if all(isinstance(each, types.Int) for each in self._linked):
            points = {near for each in points for near in whole_numbers_near(each)}
            links = {near for each in self._differences for near in whole_numbers_near(each)}
        elif all(each is types.NUMBER for each in self._linked) and not self._has_ranges:
            # Small enough for all the numbers to fit, in a row, between any two thresholds.
            scale = lcm(*(each.denominator for each in points | self._differences))
            nudges = [Fraction(sign, scale * (count + 1)) for sign in (-1, 0, 1)]
            points = _few(widened(points, nudges))
            links = _few(widened(self._differences, nudges))
        else:
            raise _UndecidedError
        for _ in range(count - 1):
            points = _few(widened(points, links | {0}))
        return points

    def _condition(self, node: ir.Expression) -> None:
        node = self._bare(node)
        if not self._reads_open(node):
            return
        if isinstance(node, ir.Logic | ir.Unary):
            for operand in _operands(node):
                self._condition(operand)
        elif isinstance(node, ir.Comparison) and node.operator == "in":
            if not isinstance(node.right, ir.Range | ir.Make):
                raise _UndecidedError
            for item in _operands(node.right):
                self._compare(node.left, item)
        elif isinstance(node, ir.Comparison):
            self._compare(node.left, node.right)
        else:
            raise _UndecidedError

    def _compare(self, left: ir.Expression, right: ir.Expression) -> None:
        sides = [self._bare(left), self._bare(right)]
        is_numeric = all(types.is_numeric(types.present(each.type)) for each in sides)
        if not is_numeric or None in map(constant_value, sides):
            self._compare_others(sides)
            return
        gap = self._sum(left) + -self._sum(right)
        if gap.added[1:] or gap.taken[1:]:
            raise _UndecidedError
        either_way = gap.rest | (-gap).rest
        if gap.added and gap.taken:
            self._linked += gap.added + gap.taken
            self._differences |= either_way
        else:
            self._thresholds |= either_way

    def _compare_others(self, sides: list[ir.Expression]) -> None:
        """An input may be tested for `none`, and a text against a constant or another input."""
        values = [constant_value(each) for each in sides]
        for side, value in zip(sides, values, strict=True):
            is_plain = None in values or types.present(side.type) is types.TEXT
            if value is NOT_CONSTANT and not (is_plain and self._is_input(side)):
                raise _UndecidedError

    def _sum(self, node: ir.Expression) -> _Sum:
        node = self._bare(node)
        type_ = types.present(node.type)
        if isinstance(node, ir.Constant):
            return _Sum([], [], {node.value})
        if isinstance(node, ir.Unary):
            return -self._sum(node.operand) if node.operator == "-" else self._sum(node.operand)
        if isinstance(node, ir.Arithmetic) and node.operator in ("+", "-"):
            right = self._sum(node.right)
            return self._sum(node.left) + (right if node.operator == "+" else -right)
        if self._is_input(node) and is_open(type_):
            return _Sum([type_], [], {0})
        values = types.finite_values(type_, MOST_OF_A_RANGE)
        if values is None or self._reads_open(node):
            raise _UndecidedError
        return _Sum([], [], set(values))

    def _bare(self, node: ir.Expression) -> ir.Expression:
        if isinstance(node, ir.Guard | ir.Keep):
            return self._bare(node.value)
        if isinstance(node, ir.Read) and node.local in self._kept:
            return self._bare(self._kept[node.local])
        return node

    def _is_input(self, node: ir.Expression) -> bool:
        node = self._bare(node)
        if isinstance(node, ir.FieldOf):
            return self._is_input(node.owner)
        if isinstance(node, ir.Variable):
            return not any(map(self._reads_open, node.keys))
        return isinstance(node, ir.Read)

    def _reads_open(self, node: ir.Node) -> bool:
        if isinstance(node, ir.Expression):
            node = self._bare(node)
            if self._is_input(node):
                return is_open(node.type)
        if isinstance(node, ir.Call):
            behind = self._dependencies.nodes_behind(node)
            if any(isinstance(each, ir.Variable) and is_open(each.type) for each in behind):
                return True
        return any(map(self._reads_open, _children(node)))


def _children(node: ir.Node) -> Iterator[ir.Node]:
    for part in vars(node).values():
        items = part if isinstance(part, list) else [part]
        yield from (each for each in items if isinstance(each, ir.Node))


def _operands(node: ir.Expression) -> list[ir.Expression]:
    return [each for each in _children(node) if isinstance(each, ir.Expression)]
