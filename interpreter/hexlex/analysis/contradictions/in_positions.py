"""Hunting for conflicts and gaps in what depends on a position, by searching for a witness.

That is a rule about pieces, places or lists, and any procedure, action or trigger.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from hexlex.analysis.contradictions.sweeps import places_of_faults
from hexlex.analysis.witnesses.goals import askable
from hexlex.analysis.witnesses.search import PositionSearch, SearchGoal, Verdict, outline
from hexlex.analysis.witnesses.shrinking import shrunk
from hexlex.analysis.witnesses.stock import Stock, made_ready
from hexlex.analysis.witnesses.trials import Trial
from hexlex.analysis.witnesses.wording import reply_words
from hexlex.analysis.witnesses.writing import Witness, step_data, written, yaml_text
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import Finding
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.context import RuleError

_MOST_POSITIONS = 12
_MOST_TRIES = 3


@dataclass
class _Fault(SearchGoal):
    """`places` are where the routine's own faults are reported, and `bits` those of its lines."""

    places: set[object] = field(default_factory=set)
    bits: int = 0

    def judge(self, trial: Trial) -> Verdict:
        if (run := self.versions[0].run(trial)) is None:
            return Verdict(trial, is_sure=False)
        trial, failure = replace(trial, replies=run.replies), run.failure
        warmth = (run.cited & self.bits).bit_count()
        if failure is None:
            return Verdict(
                trial, None, (run.cited, run.ending, outline(run.value)), warmth, runs=(run,)
            )
        is_own = run.ending in ("conflict", "gap") and failure.diagnostics[0].span in self.places
        if not (is_own and isinstance(failure, RuleError)):
            return Verdict(trial, is_sure=False)
        return Verdict(trial, (run.ending, frozenset(failure.sections)), runs=(run,))


class PositionHunt:
    def __init__(self, ruleset: LoadedRuleset) -> None:
        self._ruleset = ruleset

    @cached_property
    def _stock(self) -> Stock:
        """It runs no example and no game, so that `check` stays quick."""
        return Stock(made_ready(self._ruleset), most=_MOST_POSITIONS, runs_rules=False)

    def findings(self, name: str, options: list[frozenset[str]], steps: int) -> Iterator[Finding]:
        """`options` are the settings under which that routine may have a fault."""
        stock = self._stock
        rulebook = stock.ruleset.rulebook
        routine = rulebook.routines[name]
        bits = sum(rulebook.probes.get(each, 0) for each in routine.passages())
        code = [each.code() for each in routine.passages()]
        found, tries = set[Hashable](), Counter[Hashable]()
        for subject in (subjects := askable(stock, routine)):
            goal = _Fault(
                subject, [stock.rules], code, options, places=places_of_faults(routine), bits=bits
            )
            for hit in PositionSearch(stock, goal, steps // len(subjects)).hits():
                if hit.hit not in found and tries[hit.hit] < _MOST_TRIES:
                    tries[hit.hit] += 1
                    small = shrunk(stock, goal, hit)
                    step = step_data(stock.rules, small.trial, small.runs[0])
                    if witness := written(stock.rules, small.trial, {"title": name}, [step]):
                        found.add(hit.hit)
                        yield self._finding(witness, subject)

    def _finding(self, witness: Witness, asked: Routine) -> Finding:
        """A call that no rule would make can meet a gap, so only an action's is an error."""
        done = witness.result.steps[0].done
        assert done
        assert isinstance(done.failure, RuleError)
        fault = done.failure.diagnostics[0]
        return Finding(
            fault.code,
            fault.message,
            fault.span,
            fault.suggestion,
            "warning" if fault.code == "gap" and asked.category != "action" else "error",
            related=fault.related,
            ruleset=self._ruleset.given_as,
            witness=witness.trial.code,
            flags=tuple(_flags(witness)),
            sections=tuple(each.citation for each in done.failure.sections),
            options=witness.trial.options,
        )


def _flags(witness: Witness) -> Iterator[str]:
    trial = witness.trial
    for option in sorted(trial.options):
        yield from ("--option", option)
    position = {k: v for k, v in witness.data.items() if k not in ("title", "options", "steps")}
    if position:
        yield from ("--position", yaml_text(position, on_one_line=True).strip())
    for flag, given in (("--dice", trial.replies.dice), ("--choices", trial.replies.choices)):
        if given:
            yield from (flag, ",".join(map(reply_words, given)))
