"""All the subsets of some options, with those of equal tallies merged. It knows no rules."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from hexlex.runtime.subsets.tallies import Tally

Indexes = tuple[int, ...]  # A subset, as the positions of its options, in order.


class SubsetGraph:
    """Tallies are numbered as they are met, from 0 for that of no options.

    Leaving an option out keeps the tally, and taking option `i` leads from `n` to `takes[i][n]`.
    """

    def __init__(self) -> None:
        self.takes: list[list[int]] = []
        self.allowed: list[bool] = []  # For each tally. It is filled in from `examples`.
        self._numbers: dict[Tally, int] = {(0, 0): 0}
        self._examples: list[int] = [0]  # With a bit for each option.

    @property
    def tallies(self) -> int:
        return len(self._numbers)

    def add_option(self, total: int, marks: int) -> None:
        numbers, bit = self._numbers, 1 << len(self.takes)
        takes = [
            numbers.setdefault((before + total, marked | marks), len(numbers))
            for before, marked in list(numbers)
        ]
        for old, new in enumerate(takes):
            if new == len(self._examples):
                self._examples.append(self._examples[old] | bit)
        self.takes.append(takes)

    def examples(self) -> Iterator[Indexes]:
        """One subset for each tally."""
        options = range(len(self.takes))
        return (tuple(i for i in options if bits >> i & 1) for bits in self._examples)

    @cached_property
    def _ways(self) -> list[list[int]]:
        """`[i][n]` counts the ways from tally `n`, with options `i` onwards, to an allowed one."""
        ways = [list(map(int, self.allowed))]
        for takes in reversed(self.takes):
            later = ways[-1]
            ways.append([later[old] + later[new] for old, new in enumerate(takes)])
        return ways[::-1]

    @property
    def count(self) -> int:
        """How many subsets are allowed."""
        return self._ways[0][0]

    def numbered(self, number: int) -> Indexes:
        """Each allowed subset has one number, from 0 to under `count`."""
        tally, taken = 0, []
        for index, (takes, later) in enumerate(zip(self.takes, self._ways[1:], strict=True)):
            if number >= later[tally]:
                number -= later[tally]
                tally = takes[tally]
                taken.append(index)
        return tuple(taken)

    @cached_property
    def listed(self) -> list[Indexes]:
        """All the allowed subsets, by size and then as a dictionary would have them."""
        return sorted(map(self.numbered, range(self.count)), key=lambda each: (len(each), each))

    def extreme(self, *, largest: bool, latest: bool) -> Indexes:
        """The smallest or largest allowed subset, and of those the earliest or latest in order."""
        count = len(self.takes)
        # A subset's cost has its size in the high bits, and its options in the low ones.
        by_size, by_order = -1 if largest else 1, 1 if latest else -1
        barred = (count + 1) << (count + 3)
        costs = [0 if each else barred for each in self.allowed]
        for shift, takes in enumerate(reversed(self.takes)):
            cost = (by_size << count) + (by_order << shift)
            costs = [min(costs[old], costs[new] + cost) for old, new in enumerate(takes)]
        bits = costs[0] * by_order
        return tuple(index for index in range(count) if bits >> (count - 1 - index) & 1)
