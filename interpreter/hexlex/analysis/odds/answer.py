"""The odds of one question."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Final

from hexlex.analysis.odds.graph import UNKNOWN, UNRESOLVED, Ending
from hexlex.checker.model import Section, UncertainValue
from hexlex.core.diagnostics import Diagnostic
from hexlex.core.values import Value

# The worst and the best that open decisions can make a figure. Most often they are equal.
Bounds = tuple[Fraction, Fraction]
NEVER: Final = Fraction(0), Fraction(0)


@dataclass
class Distribution:
    chances: dict[Ending, Bounds] = field(default_factory=dict)
    mean: Bounds | None = None  # Only if every ending is a number.
    assumptions: list[Section | UncertainValue] = field(default_factory=list)
    unknowns: list[Diagnostic] = field(default_factory=list)
    cut_by: list[str] = field(default_factory=list)  # The limits that were reached.
    # The open decisions that the odds depend on, or all the open ones if there is none such.
    decisions: list[str] = field(default_factory=list)
    # The decisions that have too many options to follow, each with what to do about it.
    too_wide: dict[str, str] = field(default_factory=dict)
    policy: str | None = None
    samples: int | None = None

    @classmethod
    def settled(cls, chances: Mapping[Ending, Fraction]) -> Distribution:
        """With no decision left open."""
        odds = cls({ending: (chance, chance) for ending, chance in chances.items()})
        if all(is_number(each.value) for each in chances):
            mean = sum((each.value * chance for each, chance in chances.items()), Fraction(0))
            odds.mean = mean, mean
        return odds

    @property
    def outcomes(self) -> list[tuple[Value, Bounds]]:
        endings = in_order(each for each in self.chances if each.kind == "value")
        return [(each.value, self.chances[each]) for each in endings]

    @property
    def unknown(self) -> Bounds:
        return self.chances.get(UNKNOWN, NEVER)

    @property
    def unresolved(self) -> Bounds:
        return self.chances.get(UNRESOLVED, NEVER)

    @property
    def depends_on_decisions(self) -> bool:
        return any(worst != best for worst, best in self.chances.values())


def is_number(value: Value) -> bool:
    return type(value) is int or isinstance(value, Fraction)


def in_order(endings: Iterable[Ending]) -> list[Ending]:
    """The values in their own order, then the unknown, then the unresolved."""
    return sorted(endings, key=lambda each: (each.kind != "value", each.kind, _rank(each.value)))


def _rank(value: Value) -> tuple[bool, str, Value]:
    """Values of different types may meet: a call's result, and the winner if it ends the game."""
    if isinstance(value, tuple):
        return False, "tuple", tuple(map(_rank, value))
    if isinstance(value, UncertainValue):
        return False, "Doubt", repr(value)
    return value is None, "" if is_number(value) else type(value).__name__, value
