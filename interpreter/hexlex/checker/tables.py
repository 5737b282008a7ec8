"""A checked table: its entries, how one is found, and whether they overlap or leave a gap.

Sets of entries are bit masks. Each parameter has, for each distinct key, the mask of the entries
that have that key there, so a lookup is one intersection for each parameter.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from hexlex.checker import types
from hexlex.checker.types import Type
from hexlex.core.source import Source, Span
from hexlex.core.values import Number, Value


class _Other:
    """Stands for every text or place that no key names."""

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

    def __post_init__(self) -> None:
        self.masks: list[dict[Key, int]] = [{} for _ in self.key_types]
        # An entry is a fallback for those with fewer `else` keys.
        self._tiers = [0] * (len(self.key_types) + 1)
        for index, entry in enumerate(self.entries):
            for masks, key in zip(self.masks, entry.keys, strict=True):
                masks[key] = masks.get(key, 0) | 1 << index
            self._tiers[sum(key.wildcard == "else" for key in entry.keys)] |= 1 << index

    def matching(self, parameter: int, spellings: Sequence[Value]) -> int:
        """The entries whose key at this parameter matches a value, under any of its spellings."""
        masks = self.masks[parameter]
        return sum(mask for key, mask in masks.items() if any(map(key.matches, spellings)))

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
        domain = types.finite_values(type_)
        values: list[Value] = []
        for key in keys:
            values += key.values
            if key.wildcard:
                others = [each for each in keys if not each.wildcard and key.wildcard == "else"]
                values += [v for v in domain or () if not any(each.matches(v) for each in others)]
            for low, high in key.ranges:
                if domain is not None:
                    values += filter(Key(ranges=((low, high),)).matches, domain)
                elif isinstance(low, int) and isinstance(high, int) and high - low < 100_000:
                    values += range(low, high + 1)
                else:
                    values += [end for end in (low, high) if end is not None]
        return tuple(dict.fromkeys(values))

    def overlaps(self) -> Iterator[tuple[list[Entry], tuple[Value, ...]]]:
        """Pairs of entries that both apply, each with arguments that show it."""
        for mask, witness in self._combinations(range(len(self.key_types))).items():
            if len(pair := self.best(mask)) > 1:
                yield pair, witness

    def gap(self) -> dict[int, Value] | None:
        """Values of the finite parameters that no entry matches, whatever the others are."""
        finite = [i for i, each in enumerate(self.key_types) if _is_finite(each)]
        witness = self._combinations(finite).get(0)
        return None if witness is None else dict(zip(finite, witness, strict=True))

    def _combinations(self, parameters: Sequence[int]) -> dict[int, tuple[Value, ...]]:
        """Each set of entries that some arguments match, with the first such arguments."""
        found: dict[int, tuple[Value, ...]] = {(1 << len(self.entries)) - 1: ()}
        for parameter in parameters:
            choices: dict[int, Value] = {}
            for value in self._representatives(parameter):
                choices.setdefault(self.matching(parameter, [value]), value)
            extended: dict[int, tuple[Value, ...]] = {}
            for mask, witness in found.items():
                for matched, value in choices.items():
                    extended.setdefault(mask & matched, (*witness, value))
                if len(extended) > _MOST_COMBINATIONS:
                    raise OverflowError
            found = extended
        return found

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


_MOST_COMBINATIONS = 200_000


def _is_finite(type_: Type) -> bool:
    type_ = types.present(type_)
    if isinstance(type_, types.Int):
        return type_.lowest is not None and type_.highest is not None
    return types.finite_values(type_) is not None
