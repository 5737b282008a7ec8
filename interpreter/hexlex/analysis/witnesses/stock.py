"""The trials that a search starts from: what examples and random games really asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from random import Random

from hexlex.analysis.examples.coverage import Coverage
from hexlex.analysis.examples.running import ExampleResult, run_example
from hexlex.analysis.witnesses.spares import spare_stages
from hexlex.analysis.witnesses.stages import TrialStage
from hexlex.analysis.witnesses.trials import Replies, Trial, plain_reply
from hexlex.analysis.witnesses.versions import Effort, Version
from hexlex.checker import types
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import HexlexError
from hexlex.files.ruleset import File
from hexlex.game.chance import random_answer
from hexlex.game.snapshots import changed_values
from hexlex.loading.position import find_position, read_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.linkage import Mode
from hexlex.runtime.state import State
from hexlex.runtime.trace import Event, build_tree, state_after
from hexlex.runtime.trace.nodes import AnswerNode, CallNode, RollNode

_MOST_POSITIONS = 100
_MOST_CALLS_OF_A_RULE = 8  # From one run.
_GAMES, _ANSWERS_A_GAME, _ANSWERS_A_MOMENT = 2, 150, 10
_TO_TRACE, _TO_PLAY = 100, 1_500  # Steps for each event, and for each answer.


@dataclass
class Samples:
    """Positions, and calls that were made in them. A call's trial is made when it is wanted."""

    positions: list[Trial] = field(default_factory=list)
    _calls: dict[Routine, list[tuple[Trial, State, CallNode]]] = field(default_factory=dict)

    def calls(self, routine: Routine) -> Iterator[Trial]:
        for start, state, node in self._calls.get(routine, ()):
            answers = sorted(node.find(AnswerNode), key=lambda each: each.start)
            asked = [each for each in answers if not each.request.forced]
            dice = (face for each in asked if isinstance(each, RollNode) for face in each.answer)
            choices = (each.answer for each in asked if not isinstance(each, RollNode))
            replies = Replies(tuple(map(plain_reply, dice)), tuple(map(plain_reply, choices)))
            trial = at_state(start, state)
            yield replace(trial, subject=routine, arguments=node.arguments, replies=replies)

    def take_calls(self, start: Trial, state: State, events: list[Event], most: int) -> None:
        """`state` is that before the events."""
        nodes = (each for root in build_tree(events) for each in root.find(CallNode))
        told, seen, counts = 0, set(), Counter[Routine]()
        for node in sorted(nodes, key=lambda each: each.start):
            routine = node.routine
            if counts[routine] < most and not any(
                types.is_doubtful(t) for _, t in routine.parameters
            ):
                state, told = state_after(state, events[told : node.start]), node.start
                if (call := (routine, node.arguments, state.version)) not in seen:
                    seen.add(call)
                    counts[routine] += 1
                    self._calls.setdefault(routine, []).append((start, state, node))


def at_state(start: Trial, state: State) -> Trial:
    stage = start.stage
    changed = changed_values(stage.world, stage.state, state)
    return replace(start, changes={each: state.read(*each) for each in changed})


def made_ready(ruleset: LoadedRuleset) -> LoadedRuleset:
    """A copy that has run nothing, keeps no value between runs, and says which lines applied."""
    ruleset = ruleset.afresh()
    ruleset.expect_changes()
    Coverage(ruleset.rulebook)
    return ruleset


class Stock:
    """A ruleset that is `made_ready`, with its positions. Each part is gathered when first needed.

    `barred` names the options that no trial may set for itself. Unless it `runs_rules`, it has
    only the positions of examples, and no games.
    """

    def __init__(
        self,
        ruleset: LoadedRuleset,
        seed: int = 0,
        barred: frozenset[str] = frozenset(),
        most: int = _MOST_POSITIONS,
        runs_rules: bool = True,
    ) -> None:
        self.ruleset = ruleset
        self.seed = seed
        self.effort = Effort()
        self.rules = Version(ruleset, self.effort)
        self.barred = barred | {each.partition("=")[0] for each in ruleset.options}
        self.verdicts: dict[File, ExampleResult] = {}  # Of the examples that it has run.
        self.examples = list(ruleset.files.examples.items())
        self._most = most
        self._runs_rules = runs_rules
        self._room = ruleset.limits.places

    def with_options(self, *layers: frozenset[str]) -> frozenset[str]:
        free = (
            [each for each in layer if each.partition("=")[0] not in self.barred]
            for layer in layers
        )
        return self.ruleset.overridden(*free, self.ruleset.options)

    def _start(self, stage: TrialStage) -> Trial:
        self._room -= len(stage.world.places) // 4 + len(stage.world.pieces)
        return Trial(stage, self.with_options(stage.position.program.active_rules.options))

    @cached_property
    def scenarios(self) -> list[Trial]:
        """A faulty one raises, but for the hunt, since `check` reports it anyway."""
        found = []
        for name in sorted(self.ruleset.files.scenarios, key="demo".__ne__)[: self._most]:
            with nullcontext() if self._runs_rules else suppress(HexlexError):
                if self._room > 0:
                    found.append(self._start(TrialStage(find_position(self.ruleset, name), name)))
        return found

    @cached_property
    def written(self) -> Samples:
        """The scenarios and the examples. Of very many examples, an even spread."""
        samples, examples = Samples(list(self.scenarios)), self.examples
        for name, file in examples[:: len(examples) // self._most + 1]:
            if self._room <= 0:
                break
            if not self._runs_rules:
                with suppress(HexlexError):
                    position = read_position(self.ruleset, self.ruleset.document(file, "example"))
                    samples.positions.append(self._start(TrialStage(position, name)))
            elif (result := run_example(self.ruleset, name, file)).example:
                self.verdicts[file] = result.verdict()
                start = self._start(TrialStage(result.example.position, name))
                samples.positions.append(start)
                for outcome in (each for step in result.steps for each in step.outcomes):
                    samples.take_calls(start, outcome.start, outcome.events, _MOST_CALLS_OF_A_RULE)
        return samples

    @cached_property
    def made_up(self) -> Samples:
        """Spare pieces: none of them, a few of each kind, and all."""
        samples = Samples()
        for stage in spare_stages(self.ruleset, [each.stage for each in self.written.positions]):
            start, world = self._start(stage), stage.world
            ranks = dict.fromkeys(world.kind_of.values(), 0)
            rank = {}
            for piece, kind in world.kind_of.items():
                if piece.name not in world.rulebook.pieces:
                    rank[piece] = ranks[kind] = ranks[kind] + 1
            casts = dict.fromkeys(frozenset(p for p in rank if rank[p] > n) for n in (2, 4, 99, 0))
            samples.positions += filter(None, map(start.without, casts))
        return samples

    @cached_property
    def played(self) -> Samples:
        """The openings of a few random games."""
        samples = Samples()
        for number, start in enumerate((self.starts * _GAMES)[: _GAMES * self._runs_rules]):
            self.play(start, number, samples)
        return samples

    @property
    def starts(self) -> list[Trial]:
        """Where games can begin: the scenarios, or with none the empty position."""
        if "play" not in self.ruleset.rulebook.routines:
            return []
        with suppress(HexlexError):
            return self.scenarios or [self._start(self._empty)]
        return []

    @cached_property
    def _empty(self) -> TrialStage:
        return TrialStage(find_position(self.ruleset, None))

    def play(
        self,
        start: Trial,
        number: int,
        samples: Samples,
        answers: int = _ANSWERS_A_GAME,
        every: int = _ANSWERS_A_MOMENT,
        calls: int = 2 * _MOST_CALLS_OF_A_RULE,
    ) -> None:
        """One random game. The samples get some of its positions, and `calls` of each routine."""
        self.effort.steps += _TO_TRACE
        play, rules = self.ruleset.rulebook.routines["play"], self.rules.rules(start.options)
        if not (rules and rules.definition(play)) or play.parameters or play.is_pure:
            return
        random = Random(f"{self.seed}:{number}")
        with self.rules.machine(
            replace(start, subject=play), Mode.TRACED if calls else Mode.CITED
        ) as machine:
            with suppress(HexlexError):  # A game that meets a fault was still played that far.
                machine.call(play, ())
                for step in range(answers):
                    if step % every == 0 or not machine.request:
                        samples.positions.append(at_state(start, machine.state))
                    if not machine.request:
                        break
                    self.effort.steps += _TO_PLAY
                    machine.answer(random_answer(machine, random))
            events = machine.context.events or []
        self.effort.steps += _TO_TRACE * len(events)
        samples.take_calls(start, start.stage.state, events, calls)

    def unlink(self) -> None:
        """Frees the code of versions that are done with."""
        gathered = (vars(self).get(name) for name in ("written", "made_up"))
        for trial in chain.from_iterable(each.positions for each in gathered if each):
            trial.stage.unlink()
