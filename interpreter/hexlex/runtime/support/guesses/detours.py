"""Which guesses kept a search from a better way than the one that it found.

The search is run again as an optimist would: a step that a guess bars is open, and one whose cost
involves a guess is free. If even that finds nothing better, no guess off the way matters. Otherwise
the commonest guess on the better way is named and from then on believed, and it tries again.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from hexlex.board.search import Movement, Reached, explore
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Number, Place, Value
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.support.guesses.marks import aside, with_bits
from hexlex.runtime.support.library import STEPS_FOR_AN_ASIDE

# The second look may be so many times the size of the search. Beyond that, every guess counts.
_WIDER = 8
_FEWEST_PLACES = 500


class TooWideError(Exception):
    """A second look has outgrown its allowance."""


GIVING_UP = (TooWideError, HexlexError, RecursionError)


class Searched(NamedTuple):
    """A search that has run. `steps` is what leaving one place costs the budget."""

    starts: Collection[Place]
    movement: Movement
    reached: Reached
    steps: int


class SecondLook:
    """The rules of a search, each asked once, with the guesses that are behind each answer."""

    def __init__(self, c: Context, searched: Searched, believed: int) -> None:
        self.believed = believed
        self._context = c
        self._movement = searched.movement
        self._answers: dict[tuple[object, ...], tuple[Value, int]] = {}
        self._room = _FEWEST_PLACES + _WIDER * len(searched.reached.scaled)
        self.budget = STEPS_FOR_AN_ASIDE + self._room * searched.steps * _WIDER

    def _ask(self, rule: Callable[..., Value] | None, *places: Place) -> tuple[Value, int]:
        """The answer, or None for an error; and those of its guesses that are not believed."""
        c, key = self._context, (rule, *places)
        if rule and key not in self._answers:
            depth = c.depth
            try:
                value, cited = with_bits(c, rule, *places)
            except RuleError:
                value, cited, c.depth = None, 0, depth
            self._answers[key] = value, c.world.rulebook.guesses_in(cited)
        value, guesses = self._answers.get(key, (None, 0))
        return value, guesses & ~self.believed

    def _spending(self) -> Callable[[int, int], None]:
        left = self._room

        def spend(places: int, scale: int) -> None:
            nonlocal left
            left -= places
            if left < 0:
                raise TooWideError
            self._movement.spend(places, scale)

        return spend

    def hopeful(self, within: Number | None) -> Movement:
        """The best that other guesses could make of the rules."""
        real = self._movement

        def allow(here: Place, there: Place) -> bool:
            return self._ask(real.allow, here, there) != (False, 0)

        def cost(here: Place, there: Place) -> Number:
            value, guesses = self._ask(real.cost, here, there)
            return 0 if guesses or value is None else max(value, 0)

        def stop(here: Place) -> bool:
            return self._ask(real.stop, here) == (True, 0)

        return Movement(allow, real.cost and cost, stop, within, self._spending())

    def certain(self, within: Number | None, is_open: Callable[[Place, Place], bool]) -> Movement:
        """Only the steps that are open, and that no other guess has a part in."""
        real = self._movement

        def allow(here: Place, there: Place) -> bool:
            if not is_open(here, there):
                return False
            if real.allow and self._ask(real.allow, here, there) != (True, 0):
                return False
            value, guesses = self._ask(real.cost, here, there)
            return not real.cost or (value is not None and value >= 0 and not guesses)

        def cost(here: Place, there: Place) -> Number:
            price: Number = max(self._ask(real.cost, here, there)[0] or 0, 0)
            return price

        def stop(here: Place) -> bool:
            return self._ask(real.stop, here) != (False, 0)

        return Movement(allow, real.cost and cost, real.stop and stop, within, self._spending())

    def obstacles(self, way: list[Place]) -> Iterator[int]:
        """The guesses behind each thing that really stands in a hopeful way."""
        real = self._movement
        for here, there in pairwise(way):
            stops, guesses = self._ask(real.stop if here is not way[0] else None, here)
            yield guesses if stops else 0
            allowed, guesses = self._ask(real.allow, here, there)
            yield 0 if allowed else guesses
            cost, guesses = self._ask(real.cost, here, there)
            yield guesses if cost else 0


def _each_bit(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


def rest_on_detours(
    c: Context,
    searched: Searched,
    goals: Collection[Place],
    looked_at: int,
    on_the_way: int = 0,
    least_left: Callable[[Place], int] | None = None,
) -> None:
    """`looked_at` are the bits of the whole search, and `on_the_way` those of the way it found."""
    rulebook, reached = c.world.rulebook, searched.reached
    believed = rulebook.guesses_in(on_the_way)
    suspects = rulebook.guesses_in(looked_at) & ~believed
    if not suspects & ~c.cited:
        return
    found = reached.cost(reached.goal) if reached.goal else None
    within = searched.movement.within if found is None else found
    look = SecondLook(c, searched, believed)
    try:
        with aside(c, look.budget):
            while unnamed := suspects & ~look.believed:
                hoped = explore(searched.starts, look.hopeful(within), goals, least_left)
                if not hoped.goal or hoped.cost(hoped.goal) == found:
                    break
                obstacles = look.obstacles(hoped.way_to(hoped.goal))
                counts = Counter(bit for each in obstacles for bit in _each_bit(each & unnamed))
                most = max(counts.values(), default=0)
                look.believed |= sum(bit for bit in counts if counts[bit] == most) or unnamed
    except GIVING_UP:
        look.believed |= suspects
    c.cited |= look.believed & suspects
