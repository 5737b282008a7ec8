"""Random picks that use a generator just as `randrange` and `sample` do, but sooner."""

from __future__ import annotations

from random import Random
from typing import TypeVar

T = TypeVar("T")
_MOST_IN_A_POOL = 21  # Beyond that, `Random.sample` may go another way.


def below(count: int, random: Random) -> int:
    bits = count.bit_length()
    while (number := random.getrandbits(bits)) >= count:
        pass
    return number


def take_one(left: list[T], random: Random) -> T:
    """Removes an item at random. So a list is shuffled no further than it is read."""
    count = len(left)
    bits = count.bit_length()
    while (at := random.getrandbits(bits)) >= count:
        pass
    item, left[at] = left[at], left[-1]
    left.pop()
    return item


def sample(count: int, size: int, random: Random) -> list[int]:
    if count > _MOST_IN_A_POOL:
        return random.sample(range(count), size)
    left = list(range(count))
    return [take_one(left, random) for _ in range(size)]
