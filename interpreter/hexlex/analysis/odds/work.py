"""The bound on the time and the memory that one question takes."""

from __future__ import annotations

from dataclasses import dataclass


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
