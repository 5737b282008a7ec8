"""The values of a type that are worth trying: all of a finite one, and an open one's boundaries."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product
from math import ceil, floor, prod

from hexlex.checker import ir, types
from hexlex.checker.constants import constant_value
from hexlex.checker.types import Type
from hexlex.core.values import Number, Value, exact

MOST_OF_A_RANGE = 200
MOST_BOUNDARIES = 400
_MOST_RECORDS = 5_000


def is_open(type_: Type) -> bool:
    """Whether only some of its values are tried."""
    return bool(open_parts([type_]))


def open_parts(whole: Iterable[Type]) -> list[Type]:
    return [each for each in _parts(whole) if types.finite_values(each, MOST_OF_A_RANGE) is None]


def _parts(whole: Iterable[Type]) -> list[Type]:
    """The types, with each record replaced by its fields."""
    found = []
    for type_ in map(types.present, whole):
        if isinstance(type_, types.RecordType):
            found += _parts(field.type for field in type_.fields.values())
        else:
            found.append(type_)
    return found


@dataclass
class Boundaries:
    """Numbers are tried at each point, beside it, and between it and the next."""

    points: set[Number]
    texts: list[str]

    def values(self, type_: Type) -> list[Value] | None:
        """The plainest first. None if the type's values come from a position, or are lists."""
        if isinstance(type_, types.Optional):
            inner = self.values(type_.inner)
            return inner and [*inner, None]
        if (finite := types.finite_values(type_, MOST_OF_A_RANGE)) is not None:
            return finite
        if isinstance(type_, types.RecordType):
            fields = [self.values(field.type) or [] for field in type_.fields.values()]
            few = 0 < prod(map(len, fields)) <= _MOST_RECORDS
            return [type_.make(each) for each in product(*fields)] if few else None
        if type_ is types.TEXT:
            return list(self.texts)
        return self._numbers(type_) if types.is_numeric(type_) else None

    def _numbers(self, type_: Type) -> list[Value]:
        whole = {each for point in self.points for each in whole_numbers_near(point)}
        found: set[Number]
        if isinstance(type_, types.Int):
            found = {each for each in whole if type_.holds(each)}
        else:
            found = {*whole, *map(exact, self.points)}
            found |= {exact(Fraction(low + high, 2)) for low, high in pairwise(sorted(found))}
        return sorted(found, key=lambda each: (each < 0, each.denominator > 1, abs(each)))


def whole_numbers_near(point: Number) -> range:
    return range(ceil(point) - 1, floor(point) + 2)


def range_ends(inputs: list[Type]) -> set[Number]:
    ranges = (each for each in _parts(inputs) if isinstance(each, types.Int))
    return {end for each in ranges for end in (each.lowest, each.highest) if end is not None}


def texts_to_try(nodes: Iterable[ir.Node], inputs: list[Type]) -> list[str]:
    """Those in the code, and enough others for every input to have its own."""
    named = {each: None for node in nodes for each in _constants(node) if isinstance(each, str)}
    longest = max(map(len, named), default=0)
    others = range(1, _parts(inputs).count(types.TEXT) + 1)
    return [*named, *("x" * (longest + extra) for extra in others)]


def likely_boundaries(nodes: list[ir.Node], inputs: list[Type]) -> Boundaries:
    """A guess, good for any code: its answers tend to change at its constants, and at their sums.

    A chain such as `a > b + 2 and b > 10` adds up one constant for each input.
    """
    constants = (each for node in nodes for each in _constants(node))
    numbers = {0, *(each for each in constants if isinstance(each, Fraction) or type(each) is int)}
    offsets = numbers | {-each for each in numbers}
    points = offsets | range_ends(inputs)
    numeric = [each for each in _parts(inputs) if types.is_numeric(each)]
    for type_ in numeric:
        points.update(types.finite_values(type_, MOST_OF_A_RANGE) or ())
    links = min(len(numeric) - 1, len(open_parts(numeric)))
    for _ in range(max(links, 1)):
        wider = widened(points, widened(offsets, (-1, 0, 1)))
        if wider is None:
            break
        points = wider
    return Boundaries(points, texts_to_try(nodes, inputs))


def spread_boundaries(nodes: list[ir.Node], inputs: list[Type], most: int) -> Boundaries:
    """For code that calculates: about `most` combinations of the open numbers.

    Those are a run of whole numbers from just below 0, the constants' products, and powers of ten.
    """
    numeric = sum(map(types.is_numeric, open_parts(inputs)))
    width = int(most ** (1 / max(numeric, 1)))
    constants = {abs(it) for node in nodes for it in _constants(node) if type(it) is int}
    small = sorted(constants - {0, 1})[:MOST_OF_A_RANGE]
    products = {one * other for one in small for other in (1, *small)}
    far = [
        *sorted(products)[: width // 12],
        *(10**power for power in range(2, min(width // 6, 10))),
    ]
    lows = (0, *range_ends(inputs))
    run = width // 2 // len(set(lows))
    points = {low + step for low in lows for step in range(-run // 8, run)}
    return Boundaries(points.union(far, lows), texts_to_try(nodes, inputs))


def widened(points: set[Number] | None, offsets: Iterable[Number] | None) -> set[Number] | None:
    """Each point plus each offset, or None if those are too many."""
    if points is None or offsets is None:
        return None
    sums: set[Number] = set()
    for offset in offsets:
        sums.update(point + offset for point in points)
        if len(sums) > MOST_BOUNDARIES:
            return None
    return sums


def _constants(node: ir.Node) -> list[Value]:
    """A call of a table brings its keys."""
    if isinstance(node, ir.Call):
        tables = [each.table for each in node.routine.definitions if each.table]
        keys = (key for table in tables for masks in table.masks for key in masks)
        return [value for key in keys for value in key.named_values()]
    if not isinstance(node, ir.Constant):
        return []
    value = constant_value(node)
    return list(value) if type(value) is tuple else [value]
