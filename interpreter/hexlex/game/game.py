"""A game in progress: the machine, the answers so far, and the way back through them."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from hexlex.checker import ir
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source
from hexlex.core.values import Value
from hexlex.game.snapshots import PlayerView
from hexlex.loading.position import Position
from hexlex.loading.questions import Questions
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Excerpt, Machine, Within
from hexlex.runtime.requests import Act, Decision, Offer, Request
from hexlex.runtime.state import State
from hexlex.runtime.trace import Event, Node, build_tree
from hexlex.runtime.trace.nodes import ActionNode, PeriodNode

_STEPS_BETWEEN_CHECKPOINTS = 50
# How far the story of one step may reach back to the action that it belongs to, and forward.
_LONGEST_EPISODE = 30
_OUTSIDE = Within()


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


@dataclass(slots=True, eq=False)
class Step:
    """A request with its answer. It is never changed."""

    request: Request
    answer: Value
    within: Within = _OUTSIDE

    @property
    def is_chance(self) -> bool:
        return not isinstance(self.request, Decision)

    @property
    def is_free(self) -> bool:
        return not self.is_chance and not self.request.forced


class BodyStart(NamedTuple):
    """A body of a `together`, with how many steps and how many rolls or draws came before it."""

    block: int
    body: int
    steps: int
    chances: int


@dataclass
class Stretch:
    """Some steps run again with the trace on. `failure` is the error that the last one met."""

    position: Position  # As it stood before them.
    call: Act  # What the game is a run of.
    first: int
    last: int
    steps: list[Step]
    events: list[Event]
    offsets: list[int]  # Where each step's events start.
    cited: int
    failure: HexlexError | None
    is_cut: bool = False  # The game went on, but the trace outgrew its limit.

    @property
    def start(self) -> State:
        return self.position.state

    def start_of(self, number: int) -> int:
        """How many of the events came before a step."""
        index = number - self.first
        return self.offsets[index] if index < len(self.offsets) else len(self.events)

    def trace(self) -> Node:
        """One tree. Its root is the action, or stands for the steps."""
        roots = build_tree(self.events)
        if len(roots) == 1 and isinstance(roots[0], ActionNode):
            return roots[0]
        first, last = self.first, self.last
        title = f"Step {last}" if first == last else f"Steps {first} to {last}"
        if not last:
            title = "The start of the game"
        return PeriodNode(title, self.call.action.span, None, None, roots, label=title)


class Game:
    """A run of the rules, with every answer that it has had.

    Steps are numbered from 1, and forced choices are steps too.
    After each answer the machine's citations, notes and trace are those of that answer alone.
    An error in the rules becomes `fault`, and ends the game until that answer is taken back.
    """

    def __init__(
        self,
        position: Position,
        mode: Mode = Mode.CITED,
        call: Act | None = None,
        excerpt: Excerpt | None = None,
    ) -> None:
        """`call` is a procedure or an action to run in place of `play()`."""
        self.position = position
        self.call = call or Act(play_routine(position), ())
        self.steps: list[Step] = []
        self.chances = 0  # How many of them are rolls or draws.
        self._expressions: dict[str, ir.Expression] = {}  # Checked once, for copies too.
        self._mode = mode
        self._excerpt = excerpt
        self._start()

    def _start(self) -> None:
        self.machine, self.fault = self._begin(self._mode)
        self._find_body()
        self._checkpoints = [self.machine.copy(Mode.PLAIN)]
        # Where the last retracing ended, since a log goes through the steps in turn.
        self._bookmark = 0, self._checkpoints[0]

    def _begin(self, mode: Mode) -> tuple[Machine, HexlexError | None]:
        machine = self.position.machine(mode, ask_forced=True)
        machine.excerpt = self._excerpt
        try:
            machine.call(self.call.action, self.call.arguments)
        except HexlexError as failure:
            return machine, failure
        return machine, None

    @property
    def request(self) -> Request | None:
        return None if self.fault else self.machine.request

    def waiting_machine(self) -> Machine:
        if self.request is None:
            raise error("game-over", "the game is over", None, "start another")
        return self.machine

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
        machine = self.machine
        request, within = machine.request, machine.within
        if request is None or self.fault:
            raise error("game-over", "the game is over", None, "start another")
        machine.context.forget()
        try:
            machine.answer(answer)
        except HexlexError as failure:
            if machine.request is request:
                raise
            self.fault = failure
        self.steps.append(Step(request, answer, within))
        self.chances += not isinstance(request, Decision)
        if machine.within is not within:
            self._find_body()
        if (
            len(self.steps) == len(self._checkpoints) * _STEPS_BETWEEN_CHECKPOINTS
            and not self.fault
        ):
            self._checkpoints.append(machine.copy(Mode.PLAIN))

    # ---- In a `together`

    def _find_body(self) -> None:
        within, steps, chances = self.machine.within, len(self.steps), self.chances
        self.body: BodyStart | None = None
        if within.body is not None:
            while steps and self.steps[steps - 1].within == within:
                steps -= 1
                chances -= self.steps[steps].is_chance
            self.body = BodyStart(within.block, within.body, steps, chances)

    def steps_before_block(self) -> int:
        """Those up to the one that led into the open block."""
        count, block = len(self.steps), self.machine.within.block
        while count and self.steps[count - 1].within.block == block:
            count -= 1
        return count

    def with_excerpt(self, excerpt: Excerpt | None, answers: Sequence[Value]) -> Game:
        """A copy that enters some bodies, or with None all, of the block that answers lead to.

        With no answers, it is a block that the game starts in.
        """
        twin = self.copy()
        twin._excerpt = twin.machine.excerpt = excerpt
        if not answers:
            twin._start()
        for answer in answers:
            twin.answer(answer)
        return twin

    @property
    def is_waiting(self) -> bool:
        """Whether it is an excerpt that has ended, where the whole game waits for other bodies."""
        return self.machine.within.body == self.machine.within.bodies

    # ---- Going back

    def machine_after(self, count: int, mode: Mode) -> Machine:
        index = min(count // _STEPS_BETWEEN_CHECKPOINTS, len(self._checkpoints) - 1)
        done, machine = index * _STEPS_BETWEEN_CHECKPOINTS, self._checkpoints[index]
        if done < self._bookmark[0] <= count:
            done, machine = self._bookmark
        machine = machine.copy()
        machine.excerpt = self._excerpt
        for step in self.steps[done:count]:
            machine.answer(step.answer)
        machine = machine.copy(mode)
        machine.context.forget()
        return machine

    def rewind(self, count: int) -> None:
        """Keeps only the first `count` steps."""
        if count < len(self.steps):
            self.machine, self.fault = self.machine_after(count, self._mode), None
            del self.steps[count:]
            self._bookmark = 0, self._checkpoints[0]
            del self._checkpoints[count // _STEPS_BETWEEN_CHECKPOINTS + 1 :]
            self.chances = sum(step.is_chance for step in self.steps)
            self._find_body()
        elif self.machine.request:  # A fault that no answer led to is left behind too.
            self.fault = None

    def take_back(self) -> None:
        """Drops the last step. The machine is kept, so that its prompt still serves."""
        machine, request = self.machine, self.steps[-1].request
        self.rewind(len(self.steps) - 1)
        machine.restore(self.machine.state, self.machine.frames(), request)
        machine.within = self.machine.within
        self.machine = machine

    def retrace(self, first: int, last: int) -> Stretch:
        """Step 0 is what happened before the first request."""
        if first == 0:
            (machine, failure), start = self._begin(Mode.TRACED), self.position.state
        else:
            machine, failure = self.machine_after(first - 1, Mode.TRACED), None
            start = machine.state.copy()
        offsets = [] if first else [0]
        try:
            for step in self.steps[max(first - 1, 0) : last]:
                offsets.append(len(machine.context.events or ()))
                machine.answer(step.answer)
        except HexlexError as raised:
            failure = raised
        if not failure:
            self._bookmark = last, machine.copy(Mode.PLAIN)
        return self._stretch(first, last, start, machine, offsets, failure)

    def _stretch(
        self,
        first: int,
        last: int,
        start: State,
        machine: Machine,
        offsets: list[int],
        failure: HexlexError | None,
    ) -> Stretch:
        position, steps = replace(self.position, state=start), self.steps[max(first - 1, 0) : last]
        events, cited = machine.context.events or [], machine.context.cited
        is_cut = bool(failure) and not (self.fault and last == len(self.steps))
        return Stretch(
            position, self.call, first, last, steps, events, offsets, cited, failure, is_cut
        )

    def story(self, number: int) -> Stretch:
        """A step's episode. An action is told alone, without the sequence of play that follows."""
        first, last = self.episode(number)
        whole = self.retrace(first, last)
        if whole.failure or not first or not isinstance(self.steps[first - 1].answer, Act):
            return whole
        act, graph = self.steps[first - 1].answer, self.position.program.active_rules.dependencies
        if self._excerpt and ir.Together in graph.footprint(act.action).uses:
            return whole  # By itself, the action might enter the bodies that are left out.
        machine, end = whole.position.machine(Mode.TRACED, ask_forced=True), first
        machine.call(act.action, act.arguments)
        offsets = [0]
        while machine.request and end < last:
            offsets.append(len(machine.context.events or ()))
            machine.answer(self.steps[end].answer)
            end += 1
        if number > end:
            return self.retrace(end + 1, last)
        return self._stretch(first, end, whole.start, machine, offsets, None)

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
