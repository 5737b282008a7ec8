"""Goals that several commands share: to reach a part of the rules, and to catch a mutant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from hexlex.analysis.examples.mutation import Mutant
from hexlex.analysis.witnesses.contrast import Contrast, cell_hints
from hexlex.analysis.witnesses.search import SearchGoal, Verdict, outline
from hexlex.analysis.witnesses.stock import Stock
from hexlex.analysis.witnesses.trials import Trial
from hexlex.analysis.witnesses.versions import EXPECTABLE, FINISHED, Version
from hexlex.checker import in_force, ir
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.model import Passage, Routine, Section
from hexlex.checker.tables import Entry
from hexlex.core.graphs import reachable


def askable(stock: Stock, routine: Routine) -> list[Routine]:
    """The routine itself; or, for an occasion, the nearest that lead to it."""
    if not routine.is_occasion:
        return [routine]
    graph = Dependencies(stock.ruleset.rulebook)
    callers = reachable(routine, lambda each: graph.callers(each) if each.is_occasion else [])
    return [each for each in callers if not each.is_occasion]


def settings_for(stock: Stock, sections: Sequence[Section]) -> list[frozenset[str]]:
    """The fewest options that put all the sections in force, if any do."""

    def are_in_force(on: frozenset[str]) -> bool:
        options = stock.with_options(on)
        return all(in_force.in_force(each, options) for each in sections)

    found = in_force.find_options(sections, are_in_force)
    return [] if found is None else [found]


@dataclass
class Reaching(SearchGoal):
    """A run that cites a `bit`. One that changes something or finds something true is better."""

    bit: int = 0
    cells: list[Entry] = field(default_factory=list)

    def judge(self, trial: Trial) -> Verdict:
        if (run := self.versions[0].run(trial)) is None or run.ending not in EXPECTABLE:
            return Verdict(trial, is_sure=run is None or run.ending != "limit")
        trial = replace(trial, replies=run.replies)
        is_telling = bool(run.ending == FINISHED and (run.value or run.changed or run.victory))
        verdict = Verdict(trial, None, (run.cited, run.ending, outline(run.value)), runs=(run,))
        if run.cited & self.bit:
            verdict.hit, verdict.warmth, verdict.is_dull = (
                (run.ending, is_telling),
                1,
                not is_telling,
            )
        return verdict

    def hints(self, trial: Trial) -> Iterator[Trial]:
        return cell_hints(trial, self.cells)


def passages_of(mutant: Mutant) -> list[Passage]:
    """The lines that it changes."""
    routine, span = mutant.routine, mutant.span
    found = [
        each
        for each in routine.passages()
        if each is mutant.owner
        or each.span is span
        or any(node is mutant.owner for node in ir.walk(each.code()))
    ]
    return found or [each for each in routine.definitions if each.section is mutant.section]


def mutant_goals(stock: Stock, mutant: Mutant, lines: Iterable[Passage] = ()) -> list[Contrast]:
    """One for each routine that can show it. `lines` are those that it changes, if known."""
    passages, ruleset = list(lines) or passages_of(mutant), stock.ruleset
    changed = Version(ruleset.under(ruleset.options), stock.effort, [mutant.made])
    cells = [mutant.cell] if mutant.cell else []
    bits = sum({ruleset.rulebook.probes.get(each, 0) for each in (*passages, *cells)})
    homes = (
        each.sections[0]
        for each in mutant.routine.definitions[:1]
        if not mutant.routine.definitions[1:]
    )
    sections = list(homes)
    options = [on for each in passages for on in settings_for(stock, [*sections, *each.sections])]
    return [
        Contrast(
            subject,
            (stock.rules, changed),
            [each.code() for each in passages],
            list(dict.fromkeys(options)),
            bits=(bits, bits),
            cells=cells,
            only_rulings=True,
        )
        for subject in askable(stock, mutant.routine)
    ]
