"""The computer's part in a simulated game."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random

from hexlex.core.values import Value
from hexlex.game.chance import random_answer
from hexlex.game.game import Game, Step
from hexlex.game.prompts import Prompt
from hexlex.loading.position import Position
from hexlex.opponent.computer import Briefings, Computer
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import Decision


class Company:
    """The players of one game in which the computer has a seat. It reads the game's `steps`.

    The dice have a generator of their own, so that variants of one game start with the same luck.
    """

    def __init__(
        self,
        position: Position,
        levels: Mapping[str, int],
        seed: str,
        briefings: Briefings,
        steps: list[Step],
    ) -> None:
        self._computers = {name: Computer(it, seed, briefings) for name, it in levels.items()}
        self._dice, self._whims = Random(f"{seed}:dice"), Random(seed)
        self._steps, self._game = steps, Game(position, Mode.PLAIN)
        self._followed: list[Step] = []

    def answer(self, machine: Machine) -> Value:
        request = machine.request
        if not isinstance(request, Decision):
            return random_answer(machine, self._dice)
        # Even for the computer, since picking tests the options, and so cites what bars some.
        picked = random_answer(machine, self._whims)
        computer = self._computers.get(str(request.player))
        return computer.answer(self._prompt()) if computer else picked

    def _prompt(self) -> Prompt:
        """Brings a `Game` up to the steps, of which a dead end may have taken some back."""
        game, followed, steps = self._game, self._followed, self._steps
        del followed[len(steps) :]
        while followed and followed[-1] is not steps[len(followed) - 1]:
            followed.pop()
        game.rewind(len(followed))
        for step in steps[len(followed) :]:
            game.answer(step.answer)
            followed.append(step)
        assert game.request
        return Prompt(game, game.request)
