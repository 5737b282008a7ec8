"""What the machine stops for. Each request is hashable data that is never changed.

They are not `frozen`, since that would double the time to make one.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Final

from hexlex.checker.model import Routine
from hexlex.core.values import Value, brief, show
from hexlex.core.wording import joined
from hexlex.runtime.sites import Site


@dataclass(slots=True, unsafe_hash=True)
class Request:
    site: Site = field(compare=False)
    # Who sees the answer, besides the player who gives it. None is everyone.
    audience: frozenset[Value] | None = field(default=None, kw_only=True)

    @property
    def forced(self) -> tuple[Value] | None:
        """The answer, if there is nothing to ask."""
        return None

    def heading(self) -> Hashable:
        """All that it says but its options."""
        return self.site

    def outcome(self, answer: Value) -> Value:
        """What the rules get for an answer."""
        return answer


@dataclass(slots=True, unsafe_hash=True)
class Roll(Request):
    """Answered with a tuple of `count` faces, as they are printed: numbers, or members of an enum.

    `reading` says what the rules get: the one `face`, the `sum`, the `pool` or the `digits`.
    """

    count: int
    faces: Sequence[Value]  # Those of one die. A run of numbers is a `range`.
    reading: str

    def heading(self) -> Hashable:
        return self.site, self.count

    @property
    def sides(self) -> int:
        return len(self.faces)

    @property
    def pool(self) -> bool:
        return self.reading == "pool"

    @property
    def is_ordinary(self) -> bool:
        """Whether the faces count from 1."""
        return self.faces == range(1, self.sides + 1)

    @property
    def die(self) -> str:
        """`d6`, `d{0..9}` or `d{hit, hit, miss}`."""
        faces = self.faces
        if isinstance(faces, range):
            return f"d{faces[-1]}" if faces[0] == 1 else f"d{{{faces[0]}..{faces[-1]}}}"
        return f"d{brief(faces)}"

    @property
    def dice(self) -> str:
        return f"{self.count if self.count != 1 else ''}{self.die}"

    @property
    def marks(self) -> str:
        """What a face may be: "1 to 6", or "hit or miss"."""
        if isinstance(self.faces, range):
            return f"{self.faces[0]} to {self.faces[-1]}"
        return joined(map(str, dict.fromkeys(self.faces)), "or")

    def outcome(self, answer: tuple[Value, ...]) -> Value:
        if self.reading == "sum":
            return sum(answer)
        if self.reading == "pool":
            return tuple(sorted(answer, reverse=True))
        return answer[0] if self.reading == "face" else int("".join(map(str, (0, *answer))))


@dataclass(slots=True, unsafe_hash=True)
class Draw(Request):
    """Answered with an item. One that is listed twice is twice as likely."""

    options: tuple[Value, ...]

    @property
    def forced(self) -> tuple[Value] | None:
        """A deck's next card, once it is known, is not asked for."""
        is_known = len(self.options) == 1 and self.site.subject.in_order
        return (self.options[0],) if is_known else None


@dataclass(slots=True, unsafe_hash=True)
class Decision(Request):
    player: Value

    def heading(self) -> Hashable:
        return self.site, self.player, getattr(self, "prompt", "")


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


PASS: Final = Marker("pass")
# These two stand in a pattern of an action's arguments.
OPEN: Final = Marker("_")  # Any value.
LISTED: Final = Marker("listed")  # Go no further, but give this parameter's list.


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
