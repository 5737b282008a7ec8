"""Following links between declarations, which are given by functions and stored in no graph.

Every ruleset needs this as it is checked, and networkx takes a tenth of a second to import.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

from hexlex.core.effort import spend

T = TypeVar("T")


def reachable(start: T, successors: Callable[[T], Iterable[T]]) -> list[T]:
    """All that lies one or more steps from `start`; it holds `start` only on a cycle."""
    found: dict[T, None] = {}
    waiting = [start]
    while waiting:
        following = list(successors(waiting.pop()))
        spend(1 + len(following) // 8)
        for item in following:
            if item not in found:
                found[item] = None
                waiting.append(item)
    return list(found)


def allow_recursion(frames: int) -> None:
    """Makes room for our own limits to be reached before Python's."""
    if sys.getrecursionlimit() < frames:
        sys.setrecursionlimit(frames)
