"""What a game is asking, and the legal ways to answer."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from hexlex.checker import types
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Span
from hexlex.core.values import Value
from hexlex.game.answers import read_act, read_plain_answer
from hexlex.game.chance import random_answer
from hexlex.game.game import Game
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import Act, Choose, ChooseSome, Decision, Draw, Offer, Request, Roll
from hexlex.runtime.trace import Node, build_tree


class Prompt:
    """A request that waits for its answer. It is of no use once the game has moved on.

    Options are worked out as they are asked for, so any method can meet a fault in the rules.
    """

    __slots__ = ("_machine", "body", "chances", "game", "player", "request", "steps")

    def __init__(self, game: Game, request: Request) -> None:
        self._machine = game.machine
        #: The real game, secrets and all. It is for making guesses from, and not for showing.
        self.game = game
        self.request = request
        #: Who decides. None for a roll or a draw.
        self.player: Value = request.player if isinstance(request, Decision) else None
        #: How many steps have been played, and how many of them were rolls or draws.
        self.steps, self.chances = len(game.steps), game.chances
        #: The body of a `together` that asks.
        self.body = game.body

    @property
    def is_chance(self) -> bool:
        return not isinstance(self.request, Decision)

    def options(self) -> list[Value]:
        """A die's faces, the items to draw or choose from, or the actions that can be taken."""
        request = self.request
        if isinstance(request, Roll):
            return list(dict.fromkeys(request.faces))
        if isinstance(request, Offer):
            return list(self._machine.menu.actions())
        assert isinstance(request, Draw | Choose | ChooseSome)
        return list(request.options)

    def is_offered(self, action: Routine) -> bool:
        return isinstance(self.request, Offer) and action in self._machine.menu.offered()

    def draft(self, action: Routine, arguments: tuple[Value, ...] = ()) -> Draft:
        """Begins an action. Raises the refusal, unless some legal action starts so."""
        act = Act(action, arguments)
        if not self._machine.menu.can_complete(action, arguments):
            raise self._machine.why_not(act)
        return Draft(act, self._machine)

    def read_draft(self, words: object, span: Span | None = None) -> Draft:
        """The same from plain data: a list of an action's name and its first arguments."""
        if not (isinstance(self.request, Offer) and isinstance(words, list | tuple) and words):
            advice = "give an action's name, then its arguments, when the rules offer actions"
            raise error("bad-answer", "this is no action that is on offer", None, advice)
        act = read_act(words, self._machine, span)
        return self.draft(act.action, act.arguments)

    def read(self, data: object, span: Span | None = None) -> Value:
        """An answer from plain data, as a record holds it. Whether it is legal is not tested."""
        return read_plain_answer(data, self._machine, span)

    def shown(self, value: Value) -> Value:
        """A value of the real game, with its pieces named as this prompt names them."""
        return value

    def random_answer(self, random: Random) -> Value:
        """A fair roll or draw, or a legal decision."""
        return random_answer(self._machine, random)


@dataclass(frozen=True)
class Draft:
    """An action with its first arguments, which some legal action starts with."""

    act: Act
    _machine: Machine = field(compare=False, repr=False)

    @property
    def parameter(self) -> tuple[str, types.Type] | None:
        """The name and type of the next argument. None once the action is whole."""
        parameters, count = self.act.action.parameters, len(self.act.arguments)
        return parameters[count] if count < len(parameters) else None

    @cached_property
    def options(self) -> list[Value]:
        """The values of the next argument that lead to a legal action."""
        act = self.act
        return list(self._machine.menu.options(act.action, act.arguments)) if self.parameter else []

    @property
    def given(self) -> tuple[Value] | None:
        """The next argument, if it is no choice: the offer fixes it, or it is the player."""
        return self._machine.menu.given(self.act.action, self.act.arguments)

    def filled(self) -> Draft:
        """With the next arguments, as far as they are `given`."""
        return Draft(self._machine.menu.filled(self.act), self._machine)

    def back(self) -> Draft | None:
        """As it stood before the player's last choice. None if they have made none."""
        action, chosen = self.act.action, self.act.arguments
        shorter = (Draft(Act(action, chosen[:n]), self._machine) for n in range(len(chosen))[::-1])
        return next((each for each in shorter if not each.given), None)

    def working(self) -> list[Node]:
        """The trace of the list that the next argument comes from. Empty if it is too long."""
        machine, act = self._machine.copy(Mode.TRACED), self.act
        machine.context.forget()
        definition = machine.context.link.legality(act.action).definition
        known = dict(zip(definition.parameters, act.arguments, strict=False))
        try:
            machine.evaluate(definition.choices[len(act.arguments)], known)
        except HexlexError:  # The trace can outgrow a limit that the list itself keeps within.
            return []
        return build_tree(machine.context.events or [])
