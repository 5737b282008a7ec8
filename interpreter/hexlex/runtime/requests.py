"""What the machine stops for. Each request is hashable data that is never changed.

They are not `frozen`, since that would double the time to make one.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final

from hexlex.checker.model import Routine
from hexlex.core.values import Value, show
from hexlex.runtime.sites import Site


@dataclass(slots=True, unsafe_hash=True)
class Request:
    site: Site = field(compare=False)

    @property
    def audience(self) -> frozenset[Value] | None:
        """The players who may see it. None is everyone, since no rule can hide anything yet."""
        return None

    @property
    def forced(self) -> tuple[Value] | None:
        """The answer, if there is nothing to ask."""
        return None

    def outcome(self, answer: Value) -> Value:
        """What the rules get for an answer."""
        return answer


@dataclass(slots=True, unsafe_hash=True)
class Roll(Request):
    """Answered with a tuple of `count` faces."""

    count: int
    sides: int
    pool: bool

    @property
    def dice(self) -> str:
        return f"{self.count if self.count != 1 else ''}d{self.sides}"

    def outcome(self, answer: tuple[int, ...]) -> Value:
        return tuple(sorted(answer, reverse=True)) if self.pool else sum(answer)


@dataclass(slots=True, unsafe_hash=True)
class Draw(Request):
    """Answered with an item. One that is listed twice is twice as likely."""

    options: tuple[Value, ...]


@dataclass(slots=True, unsafe_hash=True)
class Decision(Request):
    player: Value


@dataclass(slots=True, unsafe_hash=True)
class Choose(Decision):
    """Answered with an option.

    `made_from` is for saying why something is no option: first the locals that the list was made
    from, each with the expression of its `let` if that is known, and then their values.
    """

    options: tuple[Value, ...]
    prompt: str
    made_from: tuple[Value, ...] = field(compare=False)

    @property
    def forced(self) -> tuple[Value] | None:
        return (self.options[0],) if len(self.options) == 1 else None


@dataclass(slots=True, unsafe_hash=True)
class ChooseSome(Decision):
    """Answered with a tuple of options. `where` names the compiled test, and `known` its locals."""

    options: tuple[Value, ...]
    prompt: str
    made_from: tuple[Value, ...] = field(compare=False)
    where: str | None
    known: tuple[Value, ...]

    @property
    def forced(self) -> tuple[Value] | None:
        return None if self.options else ((),)


@dataclass(slots=True, unsafe_hash=True)
class Summary(Request):
    """A call that whoever drives the machine has offered to work out. Answered with its result."""

    routine: Routine
    arguments: tuple[Value, ...]


class Marker:
    """A value that no rule can compute."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return self._name


class Wildcard(Marker):
    """Stands in a pattern of an action's arguments for something other than one value."""


PASS: Final = Marker("pass")
OPEN: Final = Wildcard("_")  # Any value.
LISTED: Final = Wildcard("listed")  # Go no further, but give this parameter's list.


@dataclass(slots=True, unsafe_hash=True)
class Act:
    """An action with its arguments. In an offer, those left to the player are `OPEN`."""

    action: Routine
    arguments: tuple[Value, ...]

    def __repr__(self) -> str:
        return f"{self.action.name}({', '.join(map(show, self.arguments))})"


@dataclass(slots=True, unsafe_hash=True)
class Offer(Decision):
    """Answered with an `Act` or `PASS`."""

    acts: tuple[Act, ...]
    may_pass: bool
