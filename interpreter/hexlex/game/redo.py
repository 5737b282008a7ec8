"""Playing again the steps that were taken back."""

from __future__ import annotations

from hexlex.core.diagnostics import error
from hexlex.game.game import Step
from hexlex.game.session import Session


class Redo:
    """The furthest that a game has been. It is forgotten once the game takes another course."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._furthest: list[Step] = []

    def remember(self) -> None:
        """Call it before going back."""
        if not self.steps():
            self._furthest = list(self._session.steps)

    def steps(self) -> list[Step]:
        """Those that can be played again."""
        played = self._session.steps
        if any(a.answer != b.answer for a, b in zip(played, self._furthest, strict=False)):
            self._furthest = []
        return self._furthest[len(played) :]

    def play(self) -> None:
        if not self.steps():
            message = "nothing has been taken back, or the game has taken another course since"
            raise error("no-redo", message, None, "play on")
        while steps := self._furthest[len(self._session.steps) :]:
            self._session.answer(steps[0].answer)
