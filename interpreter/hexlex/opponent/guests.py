"""A seat for a player that a user has written, who is shown no more than the computer is."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.values import Value
from hexlex.game.players import PlayerError
from hexlex.game.prompts import Prompt
from hexlex.game.session import Session
from hexlex.opponent.guesses import Guesser


class GuestPlayer:
    """`ask` is given a guess at the game, to do with as it likes, and answers in plain data."""

    def __init__(self, ask: Callable[[Session], object], seed: int) -> None:
        self._ask, self._seed = ask, seed
        self._guesser: Guesser | None = None

    def answer(self, prompt: Prompt) -> Value:
        if not self._guesser or self._guesser.game is not prompt.game:
            self._guesser = Guesser(prompt.game, prompt.player)
        guesses = self._guesser.guesses(1, Random(f"{self._seed}:{self._guesser.steps}"))
        if not (guesses and guesses.game.request):
            message = f"no game was found that fits all that {prompt.player} has seen"
            raise PlayerError(Diagnostic("no-sample", message, None, "answer in their place"))
        try:
            said = self._ask(Session(guesses.game.copy(), ""))
            return guesses.to_truth(Prompt(guesses.game, guesses.game.request).read(said))
        except HexlexError as failure:
            raise PlayerError(*failure.diagnostics) from failure
