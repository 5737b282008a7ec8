"""A game in progress: the machine, the answers so far, and the way back through them."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from random import Random

from hexlex.checker.model import Routine
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Value
from hexlex.game.chance import random_answer
from hexlex.game.snapshots import Sight
from hexlex.runtime.context import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.position import Position
from hexlex.runtime.requests import Act, Decision, Offer, Request
from hexlex.runtime.state import State
from hexlex.runtime.trace import Event

_STEPS_BETWEEN_CHECKPOINTS = 50
# How far the story of one step may reach back to the action that it belongs to, and forward.
_LONGEST_EPISODE = 30


def play_routine(position: Position) -> Routine:
    routine = position.ruleset.rulebook.routines.get("play")
    if not (
        routine
        and routine.category == "procedure"
        and not routine.parameters
        and position.program.edition.definition(routine)
    ):
        message = f"`{position.ruleset.files.name}` cannot be played: it has no `procedure play():`"
        raise error(
            "not-playable",
            message,
            routine.span if routine else None,
            "write one, with the sequence of play",
        )
    return routine


@dataclass(frozen=True)
class Step:
    request: Request
    answer: Value

    @property
    def is_chance(self) -> bool:
        return not isinstance(self.request, Decision)

    @property
    def is_free(self) -> bool:
        return not self.is_chance and not self.request.forced


@dataclass
class Stretch:
    """Some steps run again with the trace on. `failure` is the error that the last one met."""

    first: int
    start: State
    events: list[Event]
    cited: int
    failure: HexlexError | None


class Game:
    """Steps are numbered from 1, and forced choices are steps too.

    After each answer the machine's citations, notes and trace are those of that answer alone.
    An error in the rules becomes `fault`, and ends the game until that answer is taken back.
    """

    def __init__(self, position: Position, mode: Mode = Mode.CITED) -> None:
        self.position = position
        self.steps: list[Step] = []
        self._mode = mode
        self._play = play_routine(position)
        self.machine, self.fault = self._begin(mode)
        self._checkpoints = [self.machine.copy(Mode.PLAIN)]

    def _begin(self, mode: Mode) -> tuple[Machine, HexlexError | None]:
        machine = self.position.machine(mode, ask_forced=True)
        try:
            machine.call(self._play, ())
        except HexlexError as failure:
            return machine, failure
        return machine, None

    @property
    def request(self) -> Request | None:
        return None if self.fault else self.machine.request

    def view(self, player: Value) -> Sight:
        return Sight(self.position.world, player, self.machine.state.copy())

    def copy(self) -> Game:
        twin = copy(self)
        twin.machine, twin.steps, twin._checkpoints = (
            self.machine.copy(),
            self.steps.copy(),
            self._checkpoints.copy(),
        )
        return twin

    def answer(self, answer: Value) -> None:
        """An answer that is refused raises, and is no step."""
        request, machine = self.request, self.machine
        if request is None:
            raise error("game-over", "the game is over", None, "start another")
        machine.context.forget()
        try:
            machine.answer(answer)
        except HexlexError as failure:
            if machine.request is request:
                raise
            self.fault = failure
        self.steps.append(Step(request, answer))
        if (
            len(self.steps) == len(self._checkpoints) * _STEPS_BETWEEN_CHECKPOINTS
            and not self.fault
        ):
            self._checkpoints.append(machine.copy(Mode.PLAIN))

    def seeded_answer(self, seed: int) -> Value:
        """The same whenever the game stands here. Dice go by count, so undoing gains nothing."""
        assert self.request
        is_chance = not isinstance(self.request, Decision)
        count = sum(step.is_chance for step in self.steps) if is_chance else -1 - len(self.steps)
        return random_answer(self.machine, Random(f"{seed}:{count}"))

    # ---- Going back

    def machine_after(self, count: int, mode: Mode) -> Machine:
        index = min(count // _STEPS_BETWEEN_CHECKPOINTS, len(self._checkpoints) - 1)
        machine = self._checkpoints[index].copy()
        for step in self.steps[index * _STEPS_BETWEEN_CHECKPOINTS : count]:
            machine.answer(step.answer)
        machine = machine.copy(mode)
        machine.context.forget()
        return machine

    def rewind(self, count: int) -> None:
        """Keeps only the first `count` steps."""
        if count < len(self.steps):
            self.machine, self.fault = self.machine_after(count, self._mode), None
            del self.steps[count:], self._checkpoints[count // _STEPS_BETWEEN_CHECKPOINTS + 1 :]

    def undo_point(self, is_own: Callable[[Value], bool]) -> int | None:
        """The steps to keep to undo these players' last decision, if no die has fallen since."""
        for count in reversed(range(len(self.steps))):
            step = self.steps[count]
            if step.is_chance:
                break
            if isinstance(step.request, Decision) and step.is_free and is_own(step.request.player):
                return count
        return None

    def retrace(self, first: int, last: int) -> Stretch:
        """Step 0 is what happened before the first request."""
        if first == 0:
            (machine, failure), start = self._begin(Mode.TRACED), self.position.state
        else:
            machine, failure = self.machine_after(first - 1, Mode.TRACED), None
            start = machine.state.copy()
        try:
            for step in self.steps[max(first - 1, 0) : last]:
                machine.answer(step.answer)
        except HexlexError as raised:
            failure = raised
        return Stretch(first, start, machine.context.events or [], machine.context.cited, failure)

    def episode(self, number: int) -> tuple[int, int]:
        """The steps that tell one step's story: the action that it is part of, or its own run."""
        if number == 0:
            return 0, 0
        near = range(number, max(number - _LONGEST_EPISODE, 0), -1)
        offered = next((n for n in near if isinstance(self.steps[n - 1].request, Offer)), None)
        in_action = offered is not None and isinstance(self.steps[offered - 1].answer, Act)
        first = (
            offered
            if offered and in_action
            else next((n for n in near if self.steps[n - 1].is_free), number)
        )
        last = number
        for step in self.steps[number : number + _LONGEST_EPISODE]:
            if isinstance(step.request, Offer) or (step.is_free and not in_action):
                break
            last += 1
        return first, last
