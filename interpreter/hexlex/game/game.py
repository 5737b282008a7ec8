"""A game in progress: the machine, the answers so far, and the way back through them."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from hexlex.checker import ir
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source
from hexlex.core.values import Value
from hexlex.game.chance import random_answer
from hexlex.game.snapshots import PlayerView
from hexlex.loading.position import Position
from hexlex.loading.questions import Questions
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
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
        and position.program.active_rules.definition(routine)
    ):
        message = f"`{position.ruleset.files.name}` cannot be played: it has no `procedure play():`"
        raise error(
            "not-playable",
            message,
            routine.span if routine else None,
            "write one, with the sequence of play",
        )
    return routine


def endless(request: Request, answers: int, bound: str) -> HexlexError:
    message = f"the game has not ended after {answers:,} answers"
    suggestion = f"see whether it can end; if it is only long, raise {bound}"
    return error("endless", message, request.site.span, suggestion)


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
    last: int
    start: State
    events: list[Event]
    cited: int
    failure: HexlexError | None


class Game:
    """Steps are numbered from 1, and forced choices are steps too.

    After each answer the machine's citations, notes and trace are those of that answer alone.
    An error in the rules becomes `fault`, and ends the game until that answer is taken back.
    """

    def __init__(
        self, position: Position, mode: Mode = Mode.CITED, call: Act | None = None
    ) -> None:
        """`call` is a procedure or an action to run in place of `play()`."""
        self.position = position
        self.call = call or Act(play_routine(position), ())
        self.steps: list[Step] = []
        self._chance_steps = 0
        self._expressions: dict[str, ir.Expression] = {}  # Checked once, for copies too.
        self._mode = mode
        self.machine, self.fault = self._begin(mode)
        self._checkpoints = [self.machine.copy(Mode.PLAIN)]

    def _begin(self, mode: Mode) -> tuple[Machine, HexlexError | None]:
        machine = self.position.machine(mode, ask_forced=True)
        try:
            machine.call(self.call.action, self.call.arguments)
        except HexlexError as failure:
            return machine, failure
        return machine, None

    @property
    def request(self) -> Request | None:
        return None if self.fault else self.machine.request

    def view(self, player: Value) -> PlayerView:
        machine = self.machine.copy(Mode.PLAIN)
        return PlayerView(self.position.world, player, machine.state, partial(self._read, machine))

    def evaluate(self, expression: str) -> Value:
        return self._read(self.machine.copy(Mode.PLAIN), expression)

    def _read(self, machine: Machine, text: str) -> Value:
        if text not in self._expressions:
            written = Source("<question>", text).whole()
            self._expressions[text] = Questions(self.position).expression(written)
        return machine.context.settled(machine.evaluate(self._expressions[text]))

    def copy(self) -> Game:
        twin = copy(self)
        twin.machine = self.machine.copy()
        twin.steps = self.steps.copy()
        twin._checkpoints = self._checkpoints.copy()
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
        self._chance_steps += self.steps[-1].is_chance
        is_due = len(self.steps) == len(self._checkpoints) * _STEPS_BETWEEN_CHECKPOINTS
        if is_due and not self.fault:
            self._checkpoints.append(machine.copy(Mode.PLAIN))

    def seeded_answer(self, seed: int) -> Value:
        """The same whenever the game stands here. Dice go by count, so undoing gains nothing."""
        assert self.request
        is_chance = not isinstance(self.request, Decision)
        count = self._chance_steps if is_chance else -1 - len(self.steps)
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
            del self.steps[count:]
            del self._checkpoints[count // _STEPS_BETWEEN_CHECKPOINTS + 1 :]
            self._chance_steps = sum(step.is_chance for step in self.steps)
        elif self.machine.request:  # A fault that no answer led to is left behind too.
            self.fault = None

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
        context = machine.context
        return Stretch(first, last, start, context.events or [], context.cited, failure)

    def story(self, number: int) -> Stretch:
        """A step's episode. An action is told alone, without the sequence of play that follows."""
        first, last = self.episode(number)
        whole = self.retrace(first, last)
        if whole.failure or not first or not isinstance(self.steps[first - 1].answer, Act):
            return whole
        act, position = self.steps[first - 1].answer, replace(self.position, state=whole.start)
        machine, end = position.machine(Mode.TRACED, ask_forced=True), first
        machine.call(act.action, act.arguments)
        while machine.request and end < last:
            machine.answer(self.steps[end].answer)
            end += 1
        if number > end:
            return self.retrace(end + 1, last)
        context = machine.context
        return Stretch(first, end, whole.start, context.events or [], context.cited, None)

    def episode(self, number: int) -> tuple[int, int]:
        """The steps that tell one step's story: the action that it is part of, or its own run."""
        if number == 0:
            return 0, 0
        near = range(number, max(number - _LONGEST_EPISODE, 0), -1)
        offered = next((n for n in near if isinstance(self.steps[n - 1].request, Offer)), None)
        if offered and isinstance(self.steps[offered - 1].answer, Act):
            first, in_action = offered, True
        else:
            first, in_action = next((n for n in near if self.steps[n - 1].is_free), number), False
        last = number
        for step in self.steps[number : number + _LONGEST_EPISODE]:
            if isinstance(step.request, Offer) or (step.is_free and not in_action):
                break
            last += 1
        return first, last
