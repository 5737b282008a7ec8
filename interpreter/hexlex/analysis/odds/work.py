"""The bound on the time and the memory that one question takes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from time import thread_time
from typing import Final

from hexlex.core.limits import Limits
from hexlex.core.values import Value
from hexlex.runtime.state import State

ITEMS_A_STEP: Final = 6
_STEPS_A_SITUATION = 20  # For each that `odds_states` allows.
_RULE_STEPS_A_STEP = 2
_FREE_SECONDS_A_STEP = 0.5e-6


class OutOfWorkError(Exception):
    """Something would take more work than is left, and so was not begun."""


@dataclass
class Work:
    """An allowance of steps. A step stands for about a microsecond, or a hundred bytes kept."""

    left: float

    def spend(self, steps: int) -> None:
        if steps > self.left:
            raise OutOfWorkError
        self.left -= steps


class Exploration(Work):
    """The allowance for finding the situations.

    A step of the rules takes anything from 10 to 500 nanoseconds, so no one price suits them all.
    They are free for the first few seconds, and after that are priced as the slowest.
    """

    def __init__(self, limits: Limits) -> None:
        self.whole = int(max(limits.odds_states, Limits.odds_states) * _STEPS_A_SITUATION)
        super().__init__(self.whole)
        self._free_until = thread_time() + self.whole * _FREE_SECONDS_A_STEP

    def ran_rules(self, steps: int) -> None:
        if thread_time() > self._free_until:
            self.left -= steps / _RULE_STEPS_A_STEP


def steps_to_copy(state: State, start: State) -> int:
    """For what a state does not share with the start. A dict's items take more room."""
    pairs = zip(state.columns, start.columns, strict=True)
    sizes = [len(own) * (8 if type(own) is dict else 1) for own, old in pairs if own is not old]
    return sum(sizes) // ITEMS_A_STEP


def steps_to_keep(values: Iterable[Value]) -> int:
    """For the lists among some values."""
    return sum([len(each) for each in values if type(each) is tuple]) // (2 * ITEMS_A_STEP)
