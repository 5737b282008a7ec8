"""Running a trial under one version of the rules."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Final

from hexlex.analysis.witnesses.carrying import NoCounterpartError, carried_trial
from hexlex.analysis.witnesses.stages import Address, TrialStage
from hexlex.analysis.witnesses.trials import Replies, Trial, plain_reply
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Routine
from hexlex.compiler.program import Program
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Value
from hexlex.game.answers import face_of, read_plain_answer
from hexlex.game.chance import random_answer
from hexlex.game.snapshots import changed_values
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.legality.actions import check_invariants
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.linkage import Mode, entry_name
from hexlex.runtime.machine import BadAnswerError, Machine
from hexlex.runtime.requests import PASS, Choose, Decision, Draw, Offer, Request, Roll
from hexlex.runtime.state import State
from hexlex.runtime.trace import Event

# How a run can end, besides in an error's code.
FINISHED: Final = "finished"
REFUSED: Final = "not allowed"
OTHER_DICE: Final = "other dice"
OTHER_CHOICES: Final = "other choices"
BARRED_CHOICE: Final = "barred choice"
TOO_LONG: Final = "too long"
# The endings that a worked example can expect.
STOPS: Final = ("unknown", "conflict", "gap", "invariant")
EXPECTABLE: Final = (FINISHED, REFUSED, *STOPS)

STEPS_A_TRIAL: Final = 1_000_000
_PATIENCES = (40, 40, 200, 1_000)  # How many answers a trial may make up before it is given up.
# What is done besides running the rules, in steps that take about as long.
_TO_START, _TO_CHANGE, _TO_ANSWER, _TO_LINK = 500, 15, 250, 250


@dataclass
class Effort:
    """The work that has been done."""

    steps: int = 0
    trials: int = 0


@dataclass
class TrialRun:
    """What came of a trial. `trial` is in the terms of the version that ran it."""

    trial: Trial
    start: State
    state: State
    ending: str = FINISHED
    value: Value = None
    victory: tuple[Value] | None = None
    failure: HexlexError | None = None
    cited: int = 0
    steps: int = 0
    replies: Replies = field(default_factory=Replies)
    deciders: list[str] = field(default_factory=list)
    events: list[Event] | None = None
    waiting: Request | None = None  # What it was asking when its replies did not fit.

    @property
    def changed(self) -> list[Address]:
        world, absent = self.trial.stage.world, self.trial.absent
        return [
            each for each in changed_values(world, self.start, self.state) if each[1] not in absent
        ]


class Version:
    """A ruleset as it is, under further options, or as some mutants make it.

    The ruleset must `expect_changes`. One with `changes` needs programs of its own.
    """

    def __init__(
        self,
        ruleset: LoadedRuleset,
        effort: Effort,
        changes: Sequence[Callable[[], AbstractContextManager[None]]] = (),
    ) -> None:
        self.ruleset = ruleset
        self.effort = effort
        self._changes = changes
        self._limits = replace(ruleset.limits, steps=min(ruleset.limits.steps, STEPS_A_TRIAL))
        self._stages: dict[TrialStage, TrialStage | None] = {}
        self._programs: dict[frozenset[str], Program | None] = {}
        self._ready: set[object] = set()

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Whatever compiles or runs its rules must do so in here."""
        with ExitStack() as stack:
            for change in self._changes:
                stack.enter_context(change())
            yield

    def program(self, options: frozenset[str]) -> Program | None:
        """None if it lacks one of the options, or they cannot be on together."""
        if options not in self._programs:
            self._programs[options], ruleset = None, self.ruleset
            with suppress(HexlexError):
                own = ruleset.settings((each, None) for each in options)
                self._programs[options] = ruleset.program(ruleset.overridden(own, ruleset.options))
        return self._programs[options]

    def rules(self, options: frozenset[str]) -> ActiveRules | None:
        program = self.program(options)
        return program.active_rules if program else None

    def stage(self, stage: TrialStage) -> TrialStage | None:
        """The stage as this version reads its documents, if it can."""
        if stage.world.rulebook is self.ruleset.rulebook:
            return stage
        if stage not in self._stages:
            self._stages[stage] = None
            with suppress(HexlexError):
                self._stages[stage] = TrialStage.of(self.ruleset, stage.layers)
        return self._stages[stage]

    def _own(self, trial: Trial) -> Trial | None:
        stage = self.stage(trial.stage)
        if stage is None or stage is trial.stage:
            return trial if stage else None
        self.effort.steps += 4 * _TO_CHANGE * len(trial.changes)
        try:
            return carried_trial(trial, stage)
        except NoCounterpartError:
            return None

    @contextmanager
    def machine(self, trial: Trial, mode: Mode) -> Iterator[Machine]:
        """The trial must be in this version's terms, with options that it has."""
        rulebook, program = self.ruleset.rulebook, self.program(trial.options)
        assert program
        usual, rulebook.limits = rulebook.limits, self._limits
        try:
            with self.in_force(), trial.stage.set_up(trial.changes, trial.absent) as (world, state):
                self._pay_to_start(program, trial, mode)
                machine = Machine(program.link(world, mode), state)
                yield machine
                self.effort.steps += machine.steps
        finally:
            rulebook.limits = usual

    def _pay_to_start(self, program: Program, trial: Trial, mode: Mode) -> None:
        self.effort.steps += _TO_START + _TO_CHANGE * (len(trial.changes) + len(trial.absent))
        if (linked := (program, mode, trial.subject, trial.stage, trial.absent)) in self._ready:
            return
        self._ready.add(linked)
        self.effort.steps += _TO_LINK * len(
            program.active_rules.dependencies.reached(trial.subject)
        )

    def keeps_invariants(self, trial: Trial) -> bool:
        if not self.ruleset.rulebook.invariants:
            return True
        run = self.run(replace(trial, subject=None, arguments=()))
        return run is not None and run.ending == FINISHED

    def run(self, trial: Trial, *, strictly: bool = False, traced: bool = False) -> TrialRun | None:
        """None if the trial cannot be put to this version.

        Run `strictly`, it gets just the trial's replies, as a worked example does.
        """
        own, rules = self._own(trial), self.rules(trial.options)
        if own is None or rules is None:
            return None
        subject = own.subject
        called = [subject] if isinstance(subject, Routine) else rules.dependencies.calls(subject)
        if not all(map(rules.definition, called)):
            return None
        with self.machine(own, Mode.TRACED if traced else Mode.CITED) as machine:
            run = TrialRun(own, machine.state.copy(), machine.state)
            answerer = _Answerer(machine, run, strictly)
            try:
                _ask(machine, run, explains=traced)
                answerer.answer_all()
            except Refusal as refusal:
                run.ending, run.failure, run.cited = REFUSED, refusal, refusal.cited
            except HexlexError as failure:
                run.ending, run.failure = failure.diagnostics[0].code, failure
            except RecursionError:
                run.ending = "limit"
            if strictly and run.ending in (FINISHED, REFUSED):
                run.ending = answerer.left_over() or run.ending
            run.replies = Replies(tuple(answerer.dice), tuple(answerer.choices))
            run.state, run.victory, run.steps = machine.state, machine.victory, machine.steps
            run.cited |= machine.context.cited
            run.events, run.waiting = machine.context.events, machine.request
        self.effort.steps += _TO_ANSWER * answerer.count
        return run


def _ask(machine: Machine, run: TrialRun, *, explains: bool) -> None:
    trial, c = run.trial, machine.context
    subject = trial.subject
    if subject is None:
        check_invariants(c)
        run.value = True
    elif not isinstance(subject, Routine):
        run.value = machine.evaluate(subject)
    elif subject.is_pure:
        value = c.link.function(entry_name(subject))(c, *trial.arguments)
        if trial.part and value is not None:
            value = dict(zip(value.field_names, value, strict=True)).get(trial.part)
        run.value = c.settled(value)
    elif subject.category == "action" and not explains and not _is_legal(machine, subject, trial):
        run.ending = REFUSED  # Saying why would cost far more than the test.
    else:
        machine.call(subject, trial.arguments)
        run.value = machine.result


def _is_legal(machine: Machine, action: Routine, trial: Trial) -> bool:
    c = machine.context
    return bool(c.link.tests[action].onward[0](c, None, trial.arguments))


class _Answerer:
    """Each trial has a temper of its own: how it passes, how it rolls, and when it gives up."""

    def __init__(self, machine: Machine, run: TrialRun, strictly: bool) -> None:
        self._machine = machine
        self._run = run
        self._strictly = strictly
        self._dice, self._choices = deque(run.trial.replies.dice), deque(run.trial.replies.choices)
        self.dice: list[Any] = []
        self.choices: list[Any] = []
        self.count = 0

    def left_over(self) -> str | None:
        return OTHER_DICE if self._dice else OTHER_CHOICES if self._choices else None

    def answer_all(self) -> None:
        machine, run = self._machine, self._run
        if not machine.request:
            return
        self._random = Random(run.trial.seed)
        self._idleness = self._random.choice((0, 0, 0.3, 0.9))
        self._wildness = self._random.choice((0, 0, 0.5))
        most = len(run.trial.replies) + self._random.choice(_PATIENCES)
        while run.ending == FINISHED and (request := machine.request):
            self.count += 1
            if self.count > most or machine.steps > 5 * STEPS_A_TRIAL:
                run.ending = TOO_LONG
            elif isinstance(request, Roll):
                self._roll(request)
            else:
                if isinstance(request, Decision):
                    run.deciders.append(str(request.player))
                self._choose()
        run.value = machine.result

    def _roll(self, roll: Roll) -> None:
        random, faces = self._random, roll.faces
        extreme = random.choice((0, -1)) if random.random() < self._wildness else None
        rolled = []
        for _ in range(roll.count):
            face = face_of(roll, self._dice.popleft()) if self._dice else None
            if face is None or face not in faces:
                if self._strictly:
                    self._run.ending = OTHER_DICE
                    return
                face = faces[random.randrange(len(faces)) if extreme is None else extreme]
            rolled.append(face)
        self.dice += map(plain_reply, rolled)
        self._machine.answer(tuple(rolled))

    def _choose(self) -> None:
        machine, request = self._machine, self._machine.request
        is_given = bool(self._choices)
        if is_given and self._is_taken(self._choices.popleft()):
            return
        if self._strictly:
            self._run.ending = BARRED_CHOICE if is_given else OTHER_CHOICES
            return
        may_pass = isinstance(request, Offer) and request.may_pass
        is_idle = may_pass and self._random.random() < self._idleness
        answer = PASS if is_idle else random_answer(machine, self._random)
        self.choices.append(plain_reply(answer))
        machine.answer(answer)

    def _is_taken(self, given: Any) -> bool:
        """The quick tests come first, since the machine would say why an answer will not do."""
        machine, request = self._machine, self._machine.request
        try:
            answer = read_plain_answer(given, machine, None)
        except HexlexError:
            return False
        if isinstance(request, Choose | Draw) and answer not in request.options:
            return False
        if isinstance(request, Offer) and not (
            request.may_pass if answer is PASS else machine.menu.is_legal(answer)
        ):
            return False
        self.choices.append(given)
        try:
            machine.answer(answer)
        except BadAnswerError:
            self.choices.pop()
            return False
        return True
