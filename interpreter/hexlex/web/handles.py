"""Things that the page may ask more about, kept by number until newer ones push them out."""

from __future__ import annotations

from time import time_ns
from typing import Generic, TypeVar

from hexlex.core.diagnostics import error

T = TypeVar("T")


def fresh_number() -> int:
    """A start for counting, beyond any number that a page holds from an earlier server."""
    return time_ns() // 1_000


class Handles(Generic[T]):
    def __init__(self, room: int) -> None:
        self._room = room
        self._things: dict[int, T] = {}
        self._last = fresh_number()

    def put(self, thing: T) -> int:
        self._last += 1
        self._things[self._last] = thing
        if len(self._things) > self._room:
            del self._things[next(iter(self._things))]
        return self._last

    def clear(self) -> None:
        self._things.clear()

    def take(self, number: int) -> T:
        if number not in self._things:
            raise error("expired", "this is no longer at hand", None, "open it again")
        thing = self._things[number] = self._things.pop(number)
        return thing
