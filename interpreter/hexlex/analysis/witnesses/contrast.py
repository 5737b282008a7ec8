"""The goal of a trial on which two versions of the rules disagree."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import Final

from hexlex.analysis.witnesses.carrying import NoCounterpartError, carried, carried_address
from hexlex.analysis.witnesses.search import SearchGoal, Verdict, outline
from hexlex.analysis.witnesses.stages import Address
from hexlex.analysis.witnesses.trials import Replies, Trial
from hexlex.analysis.witnesses.versions import (
    BARRED_CHOICE,
    EXPECTABLE,
    FINISHED,
    REFUSED,
    STEPS_A_TRIAL,
    STOPS,
    TOO_LONG,
    TrialRun,
    Version,
)
from hexlex.analysis.witnesses.wording import (
    answer_words,
    question_words,
    setting_words,
    statement_words,
)
from hexlex.analysis.witnesses.writing import (
    Heading,
    Witness,
    step_again,
    step_data,
    tested,
    written,
)
from hexlex.checker import types
from hexlex.checker.model import Routine, Section
from hexlex.checker.tables import Entry, Key
from hexlex.core.values import Value, winners
from hexlex.loading.position import Position
from hexlex.runtime.plain import json_value

# How two runs differ. A worked example of the first version can hold only a `RULING`.
RULING: Final = "ruling"
NEW_CHOICE: Final = "new choice"
OTHER_PLAYER: Final = "other player"
_MOST_TOLD = 3  # Of the changes of a run whose rival did not get as far.


@dataclass(frozen=True)
class Disagreement:
    """Two runs of one trial, and a worked example that passes under only one version.

    That is the first for a `RULING` and the second for a `NEW_CHOICE`. With `OTHER_PLAYER` it
    passes under both.
    """

    kind: str
    runs: tuple[TrialRun, TrialRun]
    versions: Sequence[Version]
    witness: Witness
    positions: tuple[Position | None, Position | None]  # The example's, under each.

    @property
    def trial(self) -> Trial:
        return self.witness.trial

    @property
    def ends_otherwise(self) -> bool:
        old, new = self.runs
        return (old.ending, victory_of(old)) != (new.ending, victory_of(new))

    @property
    def state(self) -> dict[Address, tuple[Address, Value, Value]]:
        is_finished = all(each.ending == FINISHED for each in self.runs)
        return differing_state(*self.runs) if is_finished else {}

    def told(self) -> tuple[str, str, str]:
        """The position with the question, and the two answers."""
        setting, (old, new) = setting_words(self.trial), map(statement_words, self.runs)
        if old and new:
            return setting, old, new
        return f"{setting} {question_words(self.trial)}".lstrip(), *self.answers()

    def answers(self) -> tuple[str, str]:
        """In words, each side by what sets it apart."""
        old, new = self.runs
        if self.kind == OTHER_PLAYER:
            first, second = next(
                p for p in zip(old.deciders, new.deciders, strict=False) if p[0] != p[1]
            )
            return f"{first} decides", f"{second} decides"
        if self.trial.subject is None:
            return "yes", answer_words(new)
        if old.ending in (REFUSED, BARRED_CHOICE) and new.failure is None:
            return answer_words(old), "it is allowed"
        if new.victory and not old.victory and old.ending == FINISHED:
            return "the game goes on", answer_words(new)
        state, with_value = self.state, json_value(old.value) != json_value(new.value)
        if old.ending != new.ending:
            return answer_words(old, old.changed[:_MOST_TOLD]), answer_words(
                new, new.changed[:_MOST_TOLD]
            )
        with_value |= self.ends_otherwise
        return (
            answer_words(old, state, with_value=with_value),
            answer_words(new, [each[0] for each in state.values()], with_value=with_value),
        )


@dataclass
class Contrast(SearchGoal):
    """`bits` are the probes of the lines that differ, in each version. `cells` are among them."""

    bits: tuple[int, int] = (0, 0)
    cells: list[Entry] = field(default_factory=list)
    only_rulings: bool = False
    section: Section | None = None  # Whether it is cited counts too, if nothing else differs.

    def judge(self, trial: Trial) -> Verdict:
        first, second = self.versions
        if (old := first.run(trial)) is None:
            return Verdict(trial, is_sure=False)
        trial = replace(trial, replies=old.replies)
        if self.subject is None and old.ending != FINISHED:
            return Verdict(trial, is_sure=False)
        if old.ending not in EXPECTABLE and trial.replies != Replies():
            return Verdict(trial, is_sure=False)
        if (new := second.run(trial, strictly=True)) is None:
            return Verdict(trial, is_sure=False)
        if old.ending not in EXPECTABLE:
            return Verdict(trial, is_sure=old.ending == new.ending != "limit")
        warmth = sum(
            bool(run.cited & bits) for run, bits in zip((old, new), self.bits, strict=True)
        )
        novelty = old.cited, new.cited, old.ending, outline(old.value)
        verdict = Verdict(trial, None, novelty, warmth + (old.ending == FINISHED), runs=(old, new))
        if new.ending in ("limit", TOO_LONG) and old.steps > STEPS_A_TRIAL // 100:
            verdict.is_sure = False  # It may only be slower.
        elif (way := disagreement(old, new)) is not None:
            verdict.hit = self.named(RULING, way, verdict)
            verdict.is_sure, verdict.is_dull = False, old.ending in STOPS or new.ending == "unknown"
        elif self.section and (old.cited ^ new.cited) & self.section.bit:
            verdict.hit, verdict.is_sure, verdict.is_dull = (RULING, "cites"), False, True
        elif old.deciders and not self.only_rulings:
            return self._of_choices(verdict)
        return verdict

    def _of_choices(self, verdict: Verdict) -> Verdict:
        """With the same replies they agree. But the second may allow others, or ask another."""
        (first, second), (old, new) = self.versions, verdict.runs
        if old.deciders != new.deciders:
            return replace(verdict, hit=self.named(OTHER_PLAYER, (), verdict))
        led = second.run(replace(verdict.trial, replies=Replies(old.replies.dice)))
        if led and led.ending in EXPECTABLE and led.replies != old.replies:
            behind = first.run(replace(verdict.trial, replies=led.replies), strictly=True)
            if behind and behind.ending == BARRED_CHOICE:
                found = replace(verdict, runs=(behind, led))
                return replace(found, hit=self.named(NEW_CHOICE, (), found))
        return verdict

    def named(self, kind: str, way: Hashable, verdict: Verdict) -> Hashable | None:
        """What tells this hit from others. None if it is not wanted."""
        return kind, way

    def is_fair(self, trial: Trial) -> bool:
        return self.subject is None or super().is_fair(trial)

    def shown(self, hit: Verdict, kind: str, heading: Heading | None = None) -> Disagreement | None:
        """The hit as a worked example, if that really does tell the versions apart."""
        (first, second), (old, new) = self.versions, hit.runs
        version, other, run = (second, first, new) if kind == NEW_CHOICE else (first, second, old)
        trial = replace(hit.trial, replies=run.replies)
        also = differing_state(old, new) if old.ending == new.ending == FINISHED else ()
        steps = [step_data(version, trial, run, also)]
        if new.victory and not old.victory and old.ending == FINISHED and not also:
            steps += filter(None, [step_again(version, trial, run)])
        if self.section and disagreement(old, new) is None:
            key = "cites" if old.cited & self.section.bit else "not_cites"
            steps[0][key] = [self.section.citation]
        witness = written(version, trial, heading or {"title": question_words(trial)}, steps)
        if witness is None:
            return None
        there = tested(other, witness.text)
        if there.passed != (kind == OTHER_PLAYER) or (there.example is None and trial.subject):
            return None
        positions = witness.position, there.example.position if there.example else None
        return Disagreement(
            kind,
            (old, new),
            self.versions,
            witness,
            positions if version is first else positions[::-1],
        )

    def hints(self, trial: Trial) -> Iterator[Trial]:
        return cell_hints(trial, self.cells)


def cell_hints(trial: Trial, cells: list[Entry]) -> Iterator[Trial]:
    """The trial's call of a table, with the keys of each of those cells."""
    table = trial.subject
    if not (isinstance(table, Routine) and table.category == "table"):
        return
    parts: list[str | None] = [None]
    if isinstance(table.result, types.RecordType):
        parts = [*table.result.fields]
    for cell in (each for each in cells if len(each.keys) == len(table.parameters)):
        pairs = zip(cell.keys, table.parameters, trial.arguments, strict=True)
        keys = [_matching(key, type_, now, trial) for key, (_, type_), now in pairs]
        for arguments, part in product(islice(product(*keys), 8), parts):
            yield replace(trial, arguments=arguments, part=part)


def _matching(key: Key, type_: types.Type, now: Value, trial: Trial) -> list[Value]:
    found = []
    for value in key.named_values():
        with suppress(NoCounterpartError):
            found.append(carried(value, type_, trial.stage.world))
    return list(dict.fromkeys([*found[:1], *found[-1:]])) or [now]


def disagreement(old: TrialRun, new: TrialRun) -> Hashable | None:
    """The way in which they differ, roughly. None if they do not."""
    if old.ending != new.ending:
        return old.ending, new.ending
    if old.ending != FINISHED:
        return None
    if victory_of(old) != victory_of(new):
        return "victory"
    if json_value(old.value) != json_value(new.value):
        return _roughly(old.value), _roughly(new.value)
    return frozenset(field.name for field, _ in differing_state(old, new)) or None


def _roughly(value: Value) -> Hashable:
    rough = outline(value)
    return rough if isinstance(rough, str) else "other"


def victory_of(run: TrialRun) -> list[str] | None:
    return sorted(winners(run.victory)) if run.victory else None


def differing_state(old: TrialRun, new: TrialRun) -> dict[Address, tuple[Address, Value, Value]]:
    """What they leave different, among the state that both have.

    It is by the address in the first, with that in the second and the two values.
    """
    worlds = old.trial.stage.world, new.trial.stage.world
    pairs: dict[Address, Address] = {}
    for side, run in enumerate((old, new)):
        for address in run.changed:
            with suppress(NoCounterpartError):
                is_shared = worlds[0] is worlds[1]
                other = address if is_shared else carried_address(address, worlds[1 - side])
                if other[0].changing:
                    pairs[other if side else address] = address if side else other
    values = {
        own: (other, old.state.read(*own), new.state.read(*other)) for own, other in pairs.items()
    }
    return {own: each for own, each in values.items() if json_value(each[1]) != json_value(each[2])}
