"""The half of a session that only reads its game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

from hexlex.checker.check import with_section
from hexlex.checker.together import blocks_in
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.values import Value
from hexlex.game.chance import random_answer
from hexlex.game.game import Game, Step, Stretch
from hexlex.game.knowledge.history import Knowledge
from hexlex.game.players import Seats, player_named
from hexlex.game.prompts import Prompt
from hexlex.game.snapshots import PlayerView
from hexlex.loading.position import Position
from hexlex.runtime.requests import PASS, Act, Offer, Request
from hexlex.runtime.trace import build_tree


class Standing:
    """How a seated game stands, and how it came to. `Session` adds all that moves it."""

    def __init__(self, game: Game, name: str, seats: Seats | None = None) -> None:
        """`name` is that of the position. By default people answer everything, the dice too."""
        self.game = game
        self.name = name
        self.seats = seats or Seats()
        self._knowledge: dict[Value, Knowledge] = {}

    @property
    def start_position(self) -> Position:
        return self.game.position

    @property
    def position(self) -> Position:
        """The position as it stands, to put questions to."""
        return replace(self.game.position, state=self.game.machine.state.copy())

    @property
    def steps(self) -> Sequence[Step]:
        return self.game.steps

    def waits_for(self) -> Request | None:
        """The request of the `prompt`, which is far slower to make."""
        return self.game.request

    def random_answer(self, random: Random) -> Value:
        """As the `prompt` would give, if there is one."""
        return random_answer(self.game.machine, random)

    @property
    def prompt(self) -> Prompt | None:
        """What the game is waiting for. None once it is over, or stopped by a fault."""
        request = self.game.request
        return Prompt(self.game, request) if request else None

    def is_by_hand(self, step: Step) -> bool:
        return not self.seats.who_answers(step.request)

    @property
    def has_secrets(self) -> bool:
        return bool(self.game.position.program.active_rules.secrets)

    @cached_property
    def has_seals(self) -> bool:
        """Whether the rules in force have a `together`."""
        rules = self.game.position.program.active_rules
        return any(blocks_in(rules.rulebook, rules.dependencies))

    def knowledge(self, player: Value) -> Knowledge:
        """Only for a game that `has_secrets`. None is a spectator."""
        if player not in self._knowledge:
            self._knowledge[player] = Knowledge(self.game, player)
        return self._knowledge[player]

    def view(self, player: Value) -> PlayerView:
        """The referee's, from that player's side of the table. A `Seat` has their own."""
        return self.game.view(player)

    def player(self, name: str | None) -> Value:
        """The player of that name. None is a spectator."""
        return None if name is None else player_named(self.game.position.ruleset.rulebook, name)

    def current_view(self) -> PlayerView:
        """That of whoever is asked."""
        prompt = self.prompt
        return self.view(prompt.player if prompt else None)

    def evaluate(self, expression: str) -> Value:
        return self.game.evaluate(expression)

    @property
    def victory(self) -> tuple[Value] | None:
        """The winner, or None for a draw, once the rules have declared one."""
        return self.game.machine.victory

    @property
    def result(self) -> Value:
        """What the call returned, once it has."""
        return self.game.machine.result

    @property
    def fault(self) -> HexlexError | None:
        return self.game.fault

    @property
    def last_step_failed(self) -> bool:
        """Whether the fault arose in the last step, and not as options were worked out after it."""
        return bool(self.game.fault and self.game.machine.request is None)

    def fault_diagnostics(self) -> list[Diagnostic]:
        fault, rulebook = self.game.fault, self.game.position.ruleset.rulebook
        return [with_section(each, rulebook) for each in fault.diagnostics] if fault else []

    # ---- Why

    def require_step(self, number: int) -> None:
        if type(number) is not int or not 0 <= number <= len(self.steps):
            raise error("no-step", "that is no step's number", None, f"give 0 to {len(self.steps)}")

    def events_of(self, first: int, last: int | None = None) -> Stretch:
        """What a step led to, or a run of steps. Step 0 is the start of the game."""
        return self.game.retrace(first, first if last is None else last)

    def story(self, number: int) -> Stretch:
        """The working behind a step: the whole action that it is part of, or its own run."""
        self.require_step(number)
        return self.game.story(number)

    def episode(self, number: int) -> tuple[int, int]:
        """The first and the last step of the action that a step is part of, or of its own run."""
        return self.game.episode(number)

    def last_result(self) -> int:
        """The last roll or draw since a person acted; failing that, the last step but a pass."""
        latest_first = list(enumerate(self.steps, 1))[::-1]
        for number, step in latest_first:
            if step.is_chance:
                return number
            if isinstance(step.answer, Act) and self.is_by_hand(step):
                break
        return next((number for number, step in latest_first if step.answer is not PASS), 0)

    def action_under_way(self) -> Act | None:
        """The action that the pending request is part of."""
        game = self.game
        first, _ = game.episode(len(game.steps))
        act = game.steps[first - 1].answer if first else None
        if not isinstance(act, Act) or game.request is None or isinstance(game.request, Offer):
            return None
        return None if all(each.finished for each in build_tree(game.story(first).events)) else act
