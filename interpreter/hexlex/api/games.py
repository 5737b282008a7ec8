"""Playing a game from Python: the pending request, its options, an answer, a copy."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from hexlex.core.diagnostics import HexlexError, error
from hexlex.game.answers import plain_answer
from hexlex.game.prompts import Prompt
from hexlex.game.session import Session
from hexlex.runtime import requests
from hexlex.runtime.plain import plain_value

_KINDS = {
    requests.Roll: "roll",
    requests.Draw: "draw",
    requests.Choose: "choose",
    requests.ChooseSome: "choose_some",
    requests.Offer: "offer",
}


@dataclass(frozen=True)
class Request:
    """What the game is waiting for. A roll or a draw has no `player`; only a roll has `dice`."""

    kind: str
    name: str
    player: str | None
    prompt: str
    citation: str | None
    dice: int = 0


class Game:
    """A game in progress, as `Ruleset.start` gives it. Choices with one option are made for you."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._run_on()

    def _run_on(self) -> None:
        session = self._session
        session.run_on()
        self._prompt = session.prompt
        if session.fault:
            raise HexlexError(*session.fault_diagnostics())

    def _pending(self) -> Prompt:
        if self._prompt is None:
            raise error("game-over", "the game is over", None, "test `request` first")
        return self._prompt

    @property
    def request(self) -> Request | None:
        """What the game is waiting for. None once it is over."""
        return _request(self._prompt) if self._prompt else None

    @property
    def winner(self) -> str | None:
        victory = self._session.victory
        return str(victory[0]) if victory and victory[0] else None

    def options(self, *chosen: object) -> list[Any]:
        """A die's faces, or the items to draw or choose from.

        For an offer it goes a word at a time: first the legal actions' names, with "pass" if that
        is allowed; then, after a name and any first arguments, the values for the next one. It is
        empty once the action is whole.
        """
        prompt = self._pending()
        if not isinstance(prompt.request, requests.Offer):
            return [plain_value(each) for each in prompt.options()]
        if not chosen:
            return [*(each.name for each in prompt.options()), *["pass"] * prompt.request.may_pass]
        if chosen == ("pass",):
            return []
        return [plain_value(each) for each in prompt.read_draft(chosen).options]

    def answer(self, answer: object) -> None:
        """A list of faces, an option, a list of options, "pass", or `["move", "b1", "0403"]`.

        An answer that is wrong or refused raises `HexlexError` and changes nothing. A fault in
        the rules raises it too, and ends the game.
        """
        self._session.answer(self._pending().read(answer))
        self._run_on()

    def random_answer(self, random: Random) -> Any:
        """A fair roll or draw, or a legal decision, ready for `answer`."""
        return plain_answer(self._pending().random_answer(random))

    def evaluate(self, expression: str) -> Any:
        """The value of an expression as the game now stands."""
        return plain_value(self._session.evaluate(expression))

    def copy(self) -> Game:
        """An independent game in the same situation, for looking ahead."""
        twin = object.__new__(Game)
        twin._session = self._session.copy()
        twin._prompt = twin._session.prompt
        return twin

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a record for `hexlex replay` and `Ruleset.resume`. The file must be new."""
        self._session.save(Path(path))


def _request(prompt: Prompt) -> Request:
    asked = prompt.request
    return Request(
        _KINDS[type(asked)],
        asked.site.name,
        None if prompt.is_chance else str(prompt.player),
        asked.prompt if isinstance(asked, requests.Choose | requests.ChooseSome) else "",
        asked.site.section.citation if asked.site.section else None,
        asked.count if isinstance(asked, requests.Roll) else 0,
    )
