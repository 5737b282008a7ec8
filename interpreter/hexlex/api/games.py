"""Playing a game from Python: the pending request, its options, an answer, a copy."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from hexlex.checker.check import with_section
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source
from hexlex.files.yaml_nodes import Node
from hexlex.game import game as running
from hexlex.game.answers import plain_answer, read_act, read_plain_answer
from hexlex.game.chance import random_answer
from hexlex.game.records.writer import save_game
from hexlex.runtime import requests
from hexlex.runtime.plain import as_node, plain_value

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

    def __init__(self, game: running.Game, position_name: str) -> None:
        self._game = game
        self._position_name = position_name
        self._run_on()

    def _run_on(self) -> None:
        game = self._game
        while game.request and game.request.forced:
            game.answer(game.request.forced[0])
        if game.fault:
            rulebook = game.position.ruleset.rulebook
            raise HexlexError(*(with_section(each, rulebook) for each in game.fault.diagnostics))

    def _pending(self) -> requests.Request:
        if self._game.request is None:
            raise error("game-over", "the game is over", None, "test `request` first")
        return self._game.request

    @property
    def request(self) -> Request | None:
        """None once the game is over."""
        asked = self._game.request
        if asked is None:
            return None
        return Request(
            _KINDS[type(asked)],
            asked.site.name,
            str(asked.player) if isinstance(asked, requests.Decision) else None,
            asked.prompt if isinstance(asked, requests.Choose | requests.ChooseSome) else "",
            asked.site.section.citation if asked.site.section else None,
            asked.count if isinstance(asked, requests.Roll) else 0,
        )

    @property
    def winner(self) -> str | None:
        victory = self._game.machine.victory
        return str(victory[0]) if victory and victory[0] else None

    def options(self, *chosen: object) -> list[Any]:
        """A die's faces, or the items to draw or choose from.

        For an offer it goes a word at a time: first the legal actions' names, with "pass" if that
        is allowed; then, after a name and any first arguments, the values for the next one. It is
        empty once the action is whole.
        """
        asked, machine = self._pending(), self._game.machine
        if isinstance(asked, requests.Roll):
            return list(range(1, asked.sides + 1))
        if isinstance(asked, requests.Draw | requests.Choose | requests.ChooseSome):
            return [plain_value(each) for each in asked.options]
        assert isinstance(asked, requests.Offer)
        if not chosen:
            return [*(each.name for each in machine.menu.actions()), *["pass"] * asked.may_pass]
        if chosen == ("pass",):
            return []
        words: list[Node] = [as_node(each, Source("<answer>", "").whole()) for each in chosen]
        act = read_act(words, machine)
        if not machine.menu.can_complete(act.action, act.arguments):
            raise machine.why_not(act)
        if len(act.arguments) == len(act.action.parameters):
            return []
        return [plain_value(each) for each in machine.menu.options(act.action, act.arguments)]

    def answer(self, answer: object) -> None:
        """A list of faces, an option, a list of options, "pass", or `["move", "b1", "0403"]`.

        An answer that is wrong or refused raises `HexlexError` and changes nothing. A fault in
        the rules raises it too, and ends the game.
        """
        self._pending()
        span = Source("<answer>", repr(answer)).whole()
        self._game.answer(read_plain_answer(answer, self._game.machine, span))
        self._run_on()

    def random_answer(self, random: Random) -> Any:
        """A fair roll or draw, or a legal decision, ready for `answer`."""
        self._pending()
        return plain_answer(random_answer(self._game.machine, random))

    def evaluate(self, expression: str) -> Any:
        """The value of an expression as the game now stands."""
        return plain_value(self._game.evaluate(expression))

    def copy(self) -> Game:
        """An independent game in the same situation, for looking ahead."""
        twin = object.__new__(Game)
        twin._game, twin._position_name = self._game.copy(), self._position_name
        return twin

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a record for `hexlex replay` and `Ruleset.resume`. The file must be new."""
        save_game(self._game, self._position_name, Path(path))
