"""A checked table: its entries, how one is found, and whether they overlap or leave a gap.

Sets of entries are bit masks. Each parameter has an index from a value to the entries whose key
there matches it, so a lookup is one intersection for each parameter.
"""

from __future__ import annotations

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from itertools import accumulate, pairwise
from operator import or_, xor

from hexlex.checker import types
from hexlex.checker.types import Type
from hexlex.core.effort import spend
from hexlex.core.source import Source, Span
from hexlex.core.values import Number, Value
from hexlex.files.rows import Row

_LONGEST_SPELLED = 100_000


class _Other:
    """Stands for every text, place or piece that no key names."""

    def __repr__(self) -> str:
        return "anything else"


@dataclass(frozen=True)
class Key:
    values: tuple[Value, ...] = ()
    ranges: tuple[tuple[Number | None, Number | None], ...] = ()
    wildcard: str = ""  # `*` or `else`
    text: str = field(default="", compare=False)

    def matches(self, value: Value) -> bool:
        if self.wildcard or value in self.values:
            return True
        return value is not None and any(
            (low is None or low <= value) and (high is None or value <= high)
            for low, high in self.ranges
        )

    def named_values(self) -> list[Value]:
        return [*self.values, *(end for ends in self.ranges for end in ends if end is not None)]


class _Index:
    """One parameter's keys. A range is two marks on a line, where its entries join and leave."""

    def __init__(self, masks: dict[Key, int]) -> None:
        self._anything = below_all = 0
        self._by_value: dict[Value, int] = defaultdict(int)
        marks: dict[tuple[Value, bool], int] = defaultdict(int)
        for key, mask in masks.items():
            spend((1 + len(key.values) + 4 * len(key.ranges)) * _weight(mask))
            if key.wildcard:
                self._anything |= mask
            for value in key.values:
                self._by_value[value] |= mask
            for low, high in _disjoint(key.ranges):
                if low is None:
                    below_all ^= mask
                else:
                    marks[low, False] ^= mask
                if high is not None:
                    marks[high, True] ^= mask
        self._marks = sorted(marks)
        self._stretches = list(
            accumulate(map(marks.__getitem__, self._marks), xor, initial=below_all)
        )

    def matching(self, value: Value) -> int:
        found = self._anything | self._by_value.get(value, 0)
        if value is None:
            return found
        return found | self._stretches[bisect(self._marks, (value, False))]


def _disjoint(ranges: Sequence[tuple[Value, Value]]) -> list[tuple[Value, Value]]:
    merged: list[tuple[Value, Value]] = []
    for low, high in sorted(ranges, key=lambda ends: () if ends[0] is None else (ends[0],)):
        if merged and (low is None or merged[-1][1] is None or low <= merged[-1][1]):
            low, earlier_high = merged.pop()
            high = None if None in (high, earlier_high) else max(high, earlier_high)
        merged.append((low, high))
    return merged


def _weight(mask: int) -> int:
    """The steps that it costs to make a mask like this one, and to keep it."""
    return 1 + mask.bit_length() // 1000


@dataclass(eq=False)
class Entry:
    """One cell of a grid, or one row of a list. Its value may be, or hold, a `Doubt`."""

    keys: list[Key]
    value: Value
    span: Span
    row: str
    column: str | None
    note: str

    @property
    def position(self) -> str:
        return f"row {self.row}" + (f", column {self.column}" if self.column else "")


@dataclass(eq=False)
class Table:
    entries: list[Entry]
    key_types: list[Type]
    axes: dict[str, int]  # For `rows` and `columns`, the parameter whose keys they are.
    csv: Source | None = None
    rows: list[Row] = field(default_factory=list)  # As written, the header first.

    def __post_init__(self) -> None:
        self.masks: list[dict[Key, int]] = [{} for _ in self.key_types]
        # An entry is a fallback for those with fewer `else` keys.
        self._tiers = [0] * (len(self.key_types) + 1)
        for index, entry in enumerate(self.entries):
            for masks, key in zip(self.masks, entry.keys, strict=True):
                masks[key] = masks.get(key, 0) | 1 << index
            self._tiers[sum(key.wildcard == "else" for key in entry.keys)] |= 1 << index
        self._indexes = [_Index(masks) for masks in self.masks]

    def matching(self, parameter: int, spellings: Sequence[Value]) -> int:
        """The entries whose key at this parameter matches a value, under any of its spellings."""
        return reduce(or_, map(self._indexes[parameter].matching, spellings), 0)

    def best(self, candidates: int) -> list[Entry]:
        """Up to two of the entries that apply among those that match."""
        mask = next((tier & candidates for tier in self._tiers if tier & candidates), 0)
        found: list[Entry] = []
        while mask and len(found) < 2:
            found.append(self.entries[(mask & -mask).bit_length() - 1])
            mask &= mask - 1
        return found

    def spelled_out(self, axis: str) -> tuple[Value, ...]:
        """The keys along an axis, in the order written. An open range gives the end that it has."""
        parameter = self.axes[axis]
        type_, keys = self.key_types[parameter], list(self.masks[parameter])
        domain = types.finite_values(types.present(type_))
        values: list[Value] = []
        for key in keys:
            values += key.values
            if key.wildcard:
                values += self._left_to(key, parameter)
            for low, high in key.ranges:
                values += _within(low, high, domain)
        return tuple(dict.fromkeys(values))

    def _left_to(self, wildcard: Key, parameter: int) -> list[Value]:
        domain = types.finite_values(self.key_types[parameter]) or []
        spend(len(domain))
        if wildcard.wildcard == "*":
            return domain
        named = sum(mask for key, mask in self.masks[parameter].items() if not key.wildcard)
        return [value for value in domain if not self.matching(parameter, [value]) & named]

    def overlaps(self) -> Iterator[tuple[list[Entry], tuple[Value, ...]]]:
        """Pairs of entries that both apply, each with arguments that show it."""
        for mask, witness in self._combinations(range(len(self.key_types)), least=2).items():
            if len(pair := self.best(mask)) > 1:
                yield pair, witness

    def gap(self) -> dict[int, Value] | None:
        """Values of the finite parameters that no entry matches, whatever the others are."""
        finite = [i for i, each in enumerate(self.key_types) if _is_finite(each)]
        witness = self._combinations(finite, least=0).get(0)
        return None if witness is None else dict(zip(finite, witness, strict=True))

    def _combinations(self, parameters: Sequence[int], least: int) -> dict[int, tuple[Value, ...]]:
        """Each set of `least` or more entries that some arguments match, with the first such.

        The sets after an empty one are left out, since the first gap is all that is wanted.
        """
        found: dict[int, tuple[Value, ...]] = {(1 << len(self.entries)) - 1: ()}
        for parameter in parameters:
            choices = self._choices(parameter, least)
            extended: dict[int, tuple[Value, ...]] = {}
            for mask, witness in found.items():
                spend(len(choices) * (_weight(mask) + len(witness) // 10))
                for matched, value in choices.items():
                    if (both := mask & matched).bit_count() >= least:
                        extended.setdefault(both, (*witness, value))
                if 0 in extended:
                    break
            found = extended
        return found

    def _choices(self, parameter: int, least: int) -> dict[int, Value]:
        choices: dict[int, Value] = {}
        for value in self._representatives(parameter):
            mask = self.matching(parameter, [value])
            spend(2 * _weight(mask))
            if mask.bit_count() >= least:
                choices.setdefault(mask, value)
        return choices

    def _representatives(self, parameter: int) -> list[Value]:
        """A value from each class of values that the keys can tell apart."""
        whole = self.key_types[parameter]
        type_ = types.present(whole)
        named = [v for key in self.masks[parameter] for v in key.named_values() if v is not None]
        nothing = [None] if whole != type_ else []
        if isinstance(type_, types.Int):
            ends = [end for end in (type_.lowest, type_.highest) if end is not None]
            near = {value + step for value in [*named, *ends, 0] for step in (-1, 0, 1)}
            return [*sorted(filter(type_.holds, near)), *nothing]
        if type_ is types.NUMBER:
            points = sorted({*named, 0})
            between = [Fraction(low + high, 2) for low, high in pairwise(points)]
            return [*points, *between, points[0] - 1, points[-1] + 1, *nothing]
        return [*(types.finite_values(type_) or [*named, _Other()]), *nothing]


def _within(low: Value, high: Value, domain: list[Value] | None) -> Sequence[Value]:
    """The values of a range, or its ends where they cannot be listed."""
    values: Sequence[Value] = [end for end in (low, high) if end is not None]
    if domain is not None:
        start = 0 if low is None else bisect_left(domain, low)
        values = domain[start : None if high is None else bisect(domain, high)]
    elif isinstance(low, int) and isinstance(high, int) and high - low < _LONGEST_SPELLED:
        values = range(low, high + 1)
    spend(len(values))
    return values


def _is_finite(type_: Type) -> bool:
    type_ = types.present(type_)
    if isinstance(type_, types.Int):
        return type_.lowest is not None and type_.highest is not None
    return types.finite_values(type_) is not None
