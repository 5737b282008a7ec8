"""The search: trials are varied, and those that reach something new are varied further."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random

from hexlex.analysis.witnesses.carrying import field_in
from hexlex.analysis.witnesses.cases import every_case
from hexlex.analysis.witnesses.settings import OptionChoices, option_choices
from hexlex.analysis.witnesses.stock import Samples, Stock
from hexlex.analysis.witnesses.trials import Subject, Trial
from hexlex.analysis.witnesses.values import NoValueError, ValuePicker, constants_in
from hexlex.analysis.witnesses.varying import Variations
from hexlex.analysis.witnesses.versions import TrialRun, Version
from hexlex.checker import ir, types
from hexlex.checker.dependencies import Dependencies, Footprint
from hexlex.checker.model import Routine, Rulebook
from hexlex.core.values import Member, Value

# The work that a command may do unless it is given more `effort`: a few seconds' worth.
ALLOWANCE = 40_000_000
_MOST_CALLS = 120
_TRIALS_WITH_WRITTEN, _TRIALS_WITH_REAL_PIECES = 100, 250
_PARTS_FOR_SAMPLES = 12  # No one lot of samples may take more than one such part of the allowance.
_MOST_KEPT = 300
_MOST_DULL, _SHARE_AFTER_A_DULL_HIT = 3, 0.1
_TO_VARY, _CHEAP = 900, 20_000  # Steps.


@dataclass
class Verdict:
    """What a goal makes of a trial."""

    trial: Trial  # With the replies that it got.
    hit: Hashable | None = None  # Equal for hits that show the same thing.
    novelty: Hashable | None = None  # What it reached. None if it is not worth varying.
    warmth: int = 0  # How near it came.
    is_sure: bool = True  # Whether a miss here counts towards a proof.
    runs: tuple[TrialRun, ...] = ()
    is_dull: bool = False  # A hit that will do only if no better is found.


@dataclass
class SearchGoal:
    """Something to search for, by asking about one subject."""

    subject: Subject
    versions: Sequence[Version]
    code: Sequence[object] = ()  # The very lines that matter.
    options: Sequence[frozenset[str]] = ()  # Settings under which they do, besides the usual.
    favourites: list[str] = field(default_factory=list)  # Pieces and places to try more often.

    def judge(self, trial: Trial) -> Verdict:
        raise NotImplementedError

    def put(self, start: Trial) -> Trial | None:
        """The position with this goal's question, if that can be asked there."""
        return replace(start, subject=self.subject)

    def hints(self, trial: Trial) -> Iterator[Trial]:
        """Changes to a trial that are sure to be worth trying."""
        return iter(())

    def is_fair(self, trial: Trial) -> bool:
        return all(each.keeps_invariants(trial) for each in self.versions)


def outline(value: Value) -> Hashable:
    """As much of a value as tells one kind of result from another."""
    if isinstance(value, Member | bool | None):
        return str(value)
    if type(value) is tuple:
        return "items", min(len(value), 4)
    return max(min(value, 12), -3) if type(value) is int else "other"


class PositionSearch:
    """One goal's search. Once `hits` has ended, `is_whole` says whether every case was tried."""

    def __init__(self, stock: Stock, goal: SearchGoal, allowance: int) -> None:
        self._stock = stock
        self._goal = goal
        self._effort = stock.effort
        self._allowance = allowance
        self._last_step = stock.effort.steps + allowance
        self._random = Random(
            f"{stock.seed}:{goal.subject if isinstance(goal.subject, Routine) else ''}"
        )
        self._kept: list[tuple[Trial, int, int]] = []  # Each with its warmth and its cost.
        self._seen: set[Hashable] = set()
        self._starts: list[Trial] = []
        self._unswept: list[Trial] = []  # Cheap ones that were kept, whose near ones are untried.
        self.trials = 0
        self.is_whole = False
        self._study()

    def _study(self) -> None:
        """Finds what the rules in question touch, under any options."""
        goal, rulebook = self._goal, self._stock.ruleset.rulebook
        self._nodes, self._routines = list[ir.Node](), list[Routine]()
        close_nodes, far, close = list[ir.Node](), set[types.Field](), list[types.Field]()

        def touched(footprint: Footprint) -> set[types.Field]:
            fields = footprint.reads | footprint.writes
            return set(filter(None, (field_in(rulebook, each) for each in fields)))

        for version in goal.versions:
            other = version.ruleset.rulebook
            with version.in_force():
                graph, subject = Dependencies(other), _subject_in(other, goal.subject)
                self._nodes += graph.nodes_behind(subject)
                self._routines += [subject] if isinstance(subject, Routine) else []
                self._routines += graph.reached(subject)
                far |= touched(graph.footprint(subject))
                lines = [*goal.code] or subject
                close_nodes += graph.nodes(lines)
                # What the lines name themselves counts twice, and what their rules read once.
                rules = [graph.footprint(each) for each in graph.calls(lines) if each.is_pure]
                own = touched(graph.own_footprint(lines))
                close += (*own, *own.union(*map(touched, rules)))
        constants = constants_in(close_nodes), constants_in(self._nodes, self._routines)
        picker = ValuePicker(self._random, *constants)
        picker.favourites = goal.favourites
        self._variations = Variations(
            self._random, picker, self._stock.rules, [each for each in close if each in far], far
        )

    def wind_up(self, share: float) -> None:
        """Leaves it at most this share of its allowance."""
        self._last_step = min(self._last_step, self._effort.steps + int(self._allowance * share))

    def hits(self) -> Iterator[Verdict]:
        """Each keeps the invariants. The work that is done between them is not counted."""
        choices = option_choices(
            self._stock.ruleset.rulebook, self._routines, self._stock.barred, self._nodes
        )
        for verdict in self._verdicts(choices):
            before = self._effort.steps
            yield verdict
            self._last_step += self._effort.steps - before

    def best_hits(self) -> Iterator[Verdict]:
        """For one who wants a single hit. A dull one comes last, and shortens the search."""
        dull: list[Verdict] = []
        for verdict in self.hits():
            if not verdict.is_dull:
                yield verdict
            elif len(dull) < _MOST_DULL:
                dull.append(verdict)
                self.wind_up(_SHARE_AFTER_A_DULL_HIT)
        yield from dull

    def _verdicts(self, choices: OptionChoices) -> Iterator[Verdict]:
        stock = self._stock
        yield from self._tried(self._hinted())
        if (cases := self._cases(choices)) is not None:
            is_sure = True
            for trial in cases:
                verdict = self._judged(trial)
                if verdict.hit is not None and self._goal.is_fair(trial):
                    yield verdict
                else:
                    is_sure &= verdict.is_sure and verdict.hit is None
                if self._effort.steps > self._last_step + self._allowance:
                    return
            if is_sure:
                self.is_whole = True
                return
        yield from self._tried(self._from(stock.written))
        yield from self._tried(self._varied(self.trials + _TRIALS_WITH_WRITTEN, self._soon))
        for part in ("played", "made_up"):
            if self._effort.steps < self._last_step:
                before, samples = self._effort.steps, getattr(stock, part)
                self._last_step += self._effort.steps - before  # It serves later searches too.
                yield from self._tried(self._from(samples))
        yield from self._tried(self._varied(self.trials + _TRIALS_WITH_REAL_PIECES, self._soon))
        self._variations.is_bold = True
        yield from self._tried(self._varied(None, until=self._last_step - self._allowance // 2))
        self._variations.options = [
            stock.with_options(needed, other)
            for other in choices.singly()
            for needed in self._needed
        ]
        yield from self._tried(self._varied(None))

    @property
    def _soon(self) -> int:
        return self._effort.steps + self._allowance // _PARTS_FOR_SAMPLES

    @property
    def _needed(self) -> Sequence[frozenset[str]]:
        return self._goal.options or [frozenset()]

    def _cases(self, choices: OptionChoices) -> Iterator[Trial] | None:
        stock = self._stock
        if not choices.is_whole:
            return None
        combined = map(stock.with_options, choices.combined())
        options = [each for each in combined if self._is_asked_under(each)]
        start = self._first_start()
        return every_case(start, self._nodes, options) if start else None

    def _first_start(self) -> Trial | None:
        starts = (
            self._goal.put(self._under_options(each, keeps=False))
            for part in ("written", "made_up")
            for each in getattr(self._stock, part).positions
            if all(version.stage(each.stage) for version in self._goal.versions)
        )
        return next(filter(None, starts), None)

    def _hinted(self) -> Iterator[Trial]:
        with suppress(NoValueError):
            if start := self._first_start():
                yield from self._goal.hints(self._variations.asked_anew(start))

    def _is_asked_under(self, options: frozenset[str]) -> bool:
        for version in self._goal.versions:
            rules = version.rules(options)
            subject = _subject_in(version.ruleset.rulebook, self._goal.subject)
            if rules is None or (isinstance(subject, Routine) and not rules.definition(subject)):
                return False
        return True

    def _under_options(self, trial: Trial, *, keeps: bool) -> Trial:
        """It `keeps` those of its example if it can."""
        needed = self._random.choice(self._needed)
        options = self._stock.with_options(trial.options if keeps else frozenset(), needed)
        if not self._is_asked_under(options):
            options = self._stock.with_options(needed)
        return replace(trial, options=options)

    def _from(self, samples: Samples) -> Iterator[Trial]:
        subject = self._goal.subject
        calls = (
            list(islice(samples.calls(subject), 4 * _MOST_CALLS))
            if isinstance(subject, Routine)
            else []
        )
        calls = [
            self._under_options(each, keeps=True)
            for each in calls[:: len(calls) // _MOST_CALLS + 1]
        ]
        positions = (self._under_options(each, keeps=False) for each in samples.positions)
        starts = list(filter(None, map(self._goal.put, positions)))
        self._starts += starts
        for trials, asked in (
            (calls, self._variations.with_a_part),
            (starts, self._variations.asked_anew),
        ):
            last_step = self._soon
            self._random.shuffle(trials)
            for trial in trials:
                if self._effort.steps > last_step:
                    break
                with suppress(NoValueError):
                    yield asked(trial)

    def _varied(self, most: int | None, until: int | None = None) -> Iterator[Trial]:
        random = self._random
        while self._starts and self.trials < (most or self.trials + 1):
            self._effort.steps += _TO_VARY
            if self._effort.steps >= min(self._last_step, until or self._last_step):
                return
            if self._unswept and random.random() < 0.1:
                yield from self._variations.near(self._unswept.pop())
            with suppress(NoValueError):
                if not self._kept or random.random() < 0.15:
                    parent = self._variations.asked_anew(random.choice(self._starts))
                else:
                    rivals = random.choices(self._kept, k=random.choice((1, 2, 4, 4)))
                    parent = max(
                        rivals, key=lambda each: (1 + each[1]) ** 2 / max(each[2], _CHEAP / 4)
                    )[0]
                yield self._variations.of(parent)

    def _judged(self, trial: Trial) -> Verdict:
        self.trials += 1
        self._effort.trials += 1
        return self._goal.judge(trial)

    def _tried(self, trials: Iterator[Trial]) -> Iterator[Verdict]:
        for trial in trials:
            if self._effort.steps >= self._last_step:
                return
            verdict = self._judged(trial)
            is_new = verdict.novelty not in self._seen
            # A warm trial is now and then kept anyway, so that the search can drift.
            drifts = verdict.warmth and self._random.random() < 0.03
            is_kept = verdict.novelty is not None and (is_new or drifts)
            if (is_kept or verdict.hit is not None) and self._goal.is_fair(trial):
                if is_kept:
                    self._keep(verdict)
                if verdict.hit is not None:
                    yield verdict

    def _keep(self, verdict: Verdict) -> None:
        self._seen.add(verdict.novelty)
        if len(self._kept) >= _MOST_KEPT:
            rivals = self._random.sample(range(len(self._kept)), 3)
            del self._kept[min(rivals, key=lambda at: self._kept[at][1])]
        cost = sum(each.steps + _TO_VARY * len(each.replies) for each in verdict.runs)
        self._kept.append((verdict.trial, verdict.warmth, cost))
        self._unswept += [verdict.trial] * (cost < _CHEAP)


def _subject_in(rulebook: Rulebook, subject: Subject) -> object:
    if subject is None:
        return [each.condition for each in rulebook.invariants]
    return rulebook.routines[subject.name] if isinstance(subject, Routine) else subject
