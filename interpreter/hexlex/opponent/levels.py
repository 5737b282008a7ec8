"""How hard the computer tries."""

from __future__ import annotations

from dataclasses import dataclass

from hexlex.core.diagnostics import error


@dataclass(frozen=True)
class Level:
    """One setting of the computer's effort. Every figure is a count."""

    number: int
    name: str
    plans: bool  # Whether it shares out objectives, minds threats and prepares attacks.
    options: int  # The most that it weighs for one piece, or for one action.
    places: int  # The most destinations that it plays out, of those that look best.
    samples: int  # Of the dice, for each option.
    guesses: int  # At what is hidden. Each takes the place of a sample of the dice.
    replies: int  # The most options that it weighs at a decision further ahead.
    line_ups: int  # The ways in which it tries to bring pieces up, shared among the targets.
    changes: int  # The most that it tries to the line-up that it has chosen.
    answers: int  # Past so many answers of looking ahead, it gives the best that it has found.


LEVELS = {
    each.number: each
    for each in (
        Level(1, "greedy", False, 48, 48, 6, 3, 4, 0, 0, 20_000),
        Level(2, "planning", True, 48, 8, 6, 6, 12, 12, 20, 60_000),
        Level(3, "thorough", True, 150, 24, 18, 18, 16, 60, 80, 600_000),
    )
}
DEFAULT_LEVEL = 2


def level_numbered(number: object) -> Level:
    if type(number) is not int or number not in LEVELS:
        raise error("bad-level", f"the computer has no level {number!r}", None, "give 1, 2 or 3")
    return LEVELS[number]
