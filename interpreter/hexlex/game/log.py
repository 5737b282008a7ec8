"""A game's log: what each step led to, told once and only when somebody reads it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from hexlex.game.game import Step, Stretch

T = TypeVar("T")


class Chronicle(Protocol):
    """A session, or one viewer's seat at it."""

    @property
    def steps(self) -> Sequence[Step]: ...

    def events_of(self, first: int, last: int | None = None) -> Stretch: ...


class Log(Generic[T]):
    """The entries that `tell` makes of a session's steps. Entry 0 is the start of the game."""

    def __init__(self, session: Chronicle, tell: Callable[[Stretch], T]) -> None:
        self._session = session
        self._tell = tell
        self._told: dict[int, tuple[Step | None, T]] = {}

    def __len__(self) -> int:
        return len(self._session.steps) + 1

    def __getitem__(self, number: int) -> T:
        # A step that is taken back and made again is a new object, so no entry goes stale.
        # The start goes by the first step, since it may have begun bodies that were sealed.
        step = next(iter(self._session.steps[max(number - 1, 0) : number or 1]), None)
        if number not in self._told or self._told[number][0] is not step:
            self._told[number] = step, self._tell(self._session.events_of(number))
        return self._told[number][1]

    def entries(self, start: int = 0, stop: int | None = None) -> list[T]:
        return [self[number] for number in range(len(self))[start:stop]]

    def following(self, session: Chronicle) -> Log[T]:
        """The log of a copy of the session, which need not tell the earlier steps again."""
        twin = Log(session, self._tell)
        twin._told = self._told.copy()
        return twin
