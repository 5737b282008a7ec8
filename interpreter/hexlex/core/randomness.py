"""Random picks that use a generator just as `randrange` does, in a third of the time."""

from __future__ import annotations

from random import Random
from typing import TypeVar

T = TypeVar("T")


def below(count: int, random: Random) -> int:
    bits = count.bit_length()
    while (number := random.getrandbits(bits)) >= count:
        pass
    return number


def take_one(left: list[T], random: Random) -> T:
    """Removes an item at random. So a list is shuffled no further than it is read."""
    at = below(len(left), random)
    item, left[at] = left[at], left[-1]
    del left[-1]
    return item
