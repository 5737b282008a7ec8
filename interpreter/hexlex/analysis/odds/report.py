"""Answering a user's question about odds, from the position's name to the finished figures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass

from hexlex.analysis.odds.answer import Distribution
from hexlex.analysis.odds.question import Asked, OddsQuestion
from hexlex.core.values import Value, show
from hexlex.game.starts import PositionName, named_position
from hexlex.loading.changes import Change
from hexlex.loading.position_hints import hinting_at_positions
from hexlex.loading.ruleset import LoadedRuleset


@dataclass(frozen=True)
class OddsReport:
    """A question with its answers: one for each value that was varied, or just one."""

    title: str
    question: OddsQuestion
    answers: list[Distribution]

    def rows(self) -> Iterator[tuple[Value, OddsReport]]:
        """Each value that was varied, with a report on that value alone."""
        single = copy(self.question)
        single.values = ()
        for value, odds in zip(self.question.values, self.answers, strict=True):
            title = f"{self.title}, with {self.question.parameter} = {show(value)}"
            yield value, OddsReport(title, single, [odds])


def work_out_odds(
    ruleset: LoadedRuleset,
    asked: Asked,
    position: PositionName,
    changes: Sequence[Change],
    vary: str | None,
) -> OddsReport:
    title = f"{asked.of}, after {asked.call}" if asked.of else asked.call
    with hinting_at_positions(ruleset, position):
        question = OddsQuestion(named_position(ruleset, position, changes), asked, vary)
        return OddsReport(title, question, question.answer())
