"""Searching the suspects for questions that the old and the new rules answer differently."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hexlex.analysis.comparison.suspects import ChangedLine, Suspect
from hexlex.analysis.witnesses.contrast import Contrast, Disagreement
from hexlex.analysis.witnesses.search import PositionSearch, Verdict
from hexlex.analysis.witnesses.shrinking import shrunk
from hexlex.analysis.witnesses.stock import Stock
from hexlex.analysis.witnesses.versions import TrialRun, Version
from hexlex.checker.model import Section
from hexlex.core.citations import natural_key
from hexlex.core.values import show
from hexlex.runtime.trace import build_tree
from hexlex.runtime.trace.nodes import CallNode, ChangeNode

_MOST_FOR_A_SECTION = 3
_MOST_CELLS = 200
_MOST_FAILURES = 8
_SHARE_AFTER_ALL_ARE_BLAMED = 0.15


@dataclass(frozen=True)
class ChangedRuling:
    disagreement: Disagreement
    sections: list[Section]


@dataclass
class Investigation:
    """What the search of one suspect came to."""

    suspect: Suspect
    rulings: list[ChangedRuling] = field(default_factory=list)
    trials: int = 0
    is_whole: bool = False  # Every case was tried.
    has_echoes: bool = False  # It differs where a rule that it calls does.

    @property
    def verdict(self) -> str:
        if self.rulings:
            return "differs"
        return "same" if self.is_whole else "not found"


class _Hit(NamedTuple):
    kind: str
    blamed: tuple[str, ...]
    cell: str | None
    way: Hashable
    lines: frozenset[ChangedLine]


@dataclass
class _Blaming(Contrast):
    """`explained` are the suspects whose rulings have been found already."""

    lines: list[ChangedLine] = field(default_factory=list)
    explained: list[Suspect] = field(default_factory=list)
    has_echoes: bool = False

    def applied(self, runs: tuple[TrialRun, ...]) -> list[ChangedLine]:
        return [each for each in self.lines if runs[each.side].cited & each.bit]

    def blamed(self, runs: tuple[TrialRun, ...]) -> list[Section]:
        """Those of the changed lines that applied, or of all; and those that replace them."""
        lines = self.applied(runs) or self.lines
        found = {each.citation: each for line in lines for each in line.blamed}
        rules = self.versions[1].rules(runs[0].trial.options)
        assert rules
        for section in filter(None, map(rules.rulebook.by_citation.get, list(found))):
            heir = rules.standing_for(section)
            found[heir.citation] = heir
        return [found[each] for each in sorted(found, key=natural_key)]

    def named(self, kind: str, way: Hashable, verdict: Verdict) -> Hashable | None:
        runs = verdict.runs
        if self._is_echo(verdict):
            self.has_echoes = True
            return None
        cells = [each.cell.position for each in self.applied(runs) if each.cell]
        cell = f"{cells[0]} {verdict.trial.part}" if cells else None
        blamed = tuple(each.citation for each in self.blamed(runs))
        return _Hit(
            kind, blamed, cell, None if cell else way, frozenset(() if cell else self.applied(runs))
        )

    def _is_echo(self, verdict: Verdict) -> bool:
        runs = verdict.runs
        met = [
            s for s in self.explained if any(run.cited & s.bits(at) for at, run in enumerate(runs))
        ]
        if self.explained and not self.applied(runs) and self.subject:
            return True
        if not met:
            return False
        names = {each.name for each in met}
        trial = replace(verdict.trial, replies=max((each.replies for each in runs[::-1]), key=len))
        traced = (each.run(trial, strictly=True, traced=True) for each in self.versions)
        old, new = (_calls_of(names, run) for run in traced)
        return any(old[call] != new[call] for call in old.keys() & new.keys())


def _calls_of(names: set[str], run: TrialRun | None) -> dict[str, Hashable]:
    """What came of the first call of those routines with each set of arguments."""
    roots = build_tree(run.events) if run and run.events else []
    refusal = getattr(run and run.failure, "trace", None)
    found: dict[str, Hashable] = {}
    for call in (
        each for root in (*roots, *filter(None, [refusal])) for each in root.find(CallNode)
    ):
        if call.routine.name in names:
            changes = [
                (each.name, show(each.key), show(each.value)) for each in call.find(ChangeNode)
            ]
            result = show(call.value) if call.finished else None
            found.setdefault(call.routine.name + show(call.arguments), (result, *changes))
    return found


def investigate(
    stock: Stock,
    new: Version,
    suspect: Suspect,
    explained: list[Suspect],
    favourites: list[str],
    allowance: int,
) -> Investigation:
    lines = list(suspect.lines)
    goal = _Blaming(
        suspect.routine,
        (stock.rules, new),
        code=[each.passage.code() for each in lines],
        options=list(suspect.options),
        favourites=favourites,
        bits=(suspect.bits(0), suspect.bits(1)),
        cells=[each.cell for each in lines if each.cell],
        lines=lines,
        explained=explained,
    )
    search, found = PositionSearch(stock, goal, allowance), dict[_Hit, ChangedRuling]()
    failures, met = Counter[_Hit](), set[ChangedLine]()
    for verdict in search.hits():
        hit = verdict.hit
        assert isinstance(hit, _Hit)
        met.update(goal.applied(verdict.runs) or lines)
        if not (hit in found or failures[hit] >= _MOST_FAILURES or _has_enough(hit, found)):
            small = shrunk(stock, goal, verdict)
            if disagreement := goal.shown(small, hit.kind):
                found[hit] = ChangedRuling(disagreement, goal.blamed(small.runs))
            else:
                failures[hit] += 1
        if found and _are_all_met(lines, met):
            search.wind_up(_SHARE_AFTER_ALL_ARE_BLAMED)
    return Investigation(
        suspect, list(_telling(found)), search.trials, search.is_whole, goal.has_echoes
    )


def _has_enough(hit: _Hit, found: dict[_Hit, ChangedRuling]) -> bool:
    """A plain answer is worth having besides any number of errors."""
    like = [each for each in found if each[:2] == hit[:2]]
    if hit.cell:
        return len(like) >= _MOST_CELLS
    if len(hit.blamed) > 1 and _is_covered(hit, found):
        return True
    like = [each for each in like if _is_a_stop(each) == _is_a_stop(hit)]
    if not like or not hit.lines <= {line for each in like for line in each.lines}:
        return False
    return len(like) >= _MOST_FOR_A_SECTION or any(each.way == hit.way for each in like)


def _is_a_stop(hit: _Hit) -> bool:
    return isinstance(hit.way, tuple) and "unknown" in hit.way


def _is_covered(hit: _Hit, found: dict[_Hit, ChangedRuling]) -> bool:
    """Whether each of its sections has a like ruling in which fewer take part."""
    smaller = (
        each.blamed
        for each in found
        if set(each.blamed) < set(hit.blamed) and each.kind == hit.kind
    )
    return {citation for each in smaller for citation in each} == set(hit.blamed)


def _are_all_met(lines: list[ChangedLine], met: set[ChangedLine]) -> bool:
    """A line that was edited is on both sides, and may show on only one."""
    sides = [{each for each in lines if each.side == side} for side in (0, 1)]
    return max(sides, key=lambda each: (len(each), each <= met)) <= met


def _telling(found: dict[_Hit, ChangedRuling]) -> Iterator[ChangedRuling]:
    """One that meets an unknown value, or needs an option, says little beside one that does not."""

    def oddness(ruling: ChangedRuling) -> tuple[bool, int]:
        shown = ruling.disagreement
        return any(each.ending == "unknown" for each in shown.runs), len(shown.trial.options)

    for hit, ruling in found.items():
        plainer = [
            each for each in found if each[:2] == hit[:2] and oddness(found[each]) < oddness(ruling)
        ]
        is_noise = (
            plainer and not hit.cell and hit.lines <= {line for e in plainer for line in e.lines}
        )
        if not is_noise and not _is_covered(hit, found):
            yield ruling
