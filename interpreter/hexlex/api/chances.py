"""What `Ruleset.odds` and `Ruleset.simulate` give."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from hexlex.analysis.explanation import assumed_citations
from hexlex.analysis.odds.answer import Bounds
from hexlex.analysis.odds.report import OddsReport
from hexlex.analysis.simulation.games import RandomGames
from hexlex.analysis.simulation.variants import Variants
from hexlex.core.diagnostics import Diagnostic
from hexlex.render.outline import Display
from hexlex.render.safety import plain_text
from hexlex.render.text.odds import all_assumptions, odds_lines
from hexlex.render.text.odds_data import odds_json
from hexlex.render.text.simulations import simulation_json
from hexlex.render.text.variants import variants_lines
from hexlex.runtime.plain import plain_value


@dataclass(frozen=True)
class Possibility:
    """One result's probability. That is None if open decisions can make it `worst` or `best`."""

    value: Any
    probability: Fraction | None
    worst: Fraction
    best: Fraction


@dataclass(frozen=True)
class _Reported:
    _report: OddsReport = field(repr=False, compare=False)

    def __str__(self) -> str:
        report = self._report
        return plain_text(odds_lines(report.title, report.question, report.answers, Display()))

    def json(self) -> dict[str, Any]:
        """What `hexlex odds --json` prints."""
        return odds_json(self._report.question, self._report.answers)

    def _repr_html_(self) -> str:
        from hexlex.render.html.notebook import odds_html

        return odds_html(self._report)


@dataclass(frozen=True)
class Odds(_Reported):
    """The chance of each result of a call. `str()` gives what `hexlex odds` prints."""

    outcomes: list[Possibility]
    #: The chances of needing a value that the source does not give, and of not being worked out.
    unknown: Fraction | None
    unresolved: Fraction | None
    mean: Fraction | None
    #: False if the figures are the shares of some samples.
    exact: bool
    assumed: list[str]


@dataclass(frozen=True)
class OddsTable(_Reported):
    """The odds for each value of a parameter. `str()` gives what `hexlex odds --vary` prints."""

    parameter: str
    rows: list[tuple[Any, Odds]]
    assumed: list[str]


def odds_of(report: OddsReport) -> Odds:
    (odds,) = report.answers
    return Odds(
        report,
        [Possibility(plain_value(value), _settled(each), *each) for value, each in odds.outcomes],
        _settled(odds.unknown),
        _settled(odds.unresolved),
        _settled(odds.mean) if odds.mean else None,
        not odds.samples,
        assumed_citations(odds.assumptions),
    )


def odds_table_of(report: OddsReport) -> OddsTable:
    rows = [(plain_value(value), odds_of(row)) for value, row in report.rows()]
    assumed = assumed_citations(all_assumptions(report.answers))
    return OddsTable(report, report.question.parameter, rows, assumed)


def _settled(bounds: Bounds) -> Fraction | None:
    return bounds[0] if bounds[0] == bounds[1] else None


@dataclass(frozen=True)
class Simulation:
    """How some random games went. `str()` gives what `hexlex simulate` prints."""

    games: int
    wins: dict[str, int]
    draws: int
    undecided: int
    #: For each expression, its value at the end of each game that gave it one.
    of: dict[str, list[Any]] = field(repr=False)
    unused_sections: list[str]
    #: One for each kind of fault that the games met, and each reason that `of` had no value.
    diagnostics: list[Diagnostic]
    _run: RandomGames = field(repr=False, compare=False)

    @property
    def assumed(self) -> list[str]:
        """The sections that the games rest on which are assumed, or gave an assumed cell."""
        return assumed_citations(self._run.assumptions)

    def __str__(self) -> str:
        return plain_text(variants_lines(Variants("", {"": self._run}), Display().width))

    def json(self) -> dict[str, Any]:
        """What `hexlex simulate --json` prints."""
        return simulation_json(self._run)


def simulation_of(run: RandomGames) -> Simulation:
    ends = [each.values for each in run.played if each.values]
    unread = [
        Diagnostic("no-value", f"`{each.expression}` has no value: {why}")
        for each in run.spreads()
        for why in each.failures
    ]
    return Simulation(
        len(run.played),
        run.wins,
        run.count("draw"),
        run.count("undecided"),
        {
            text: [values[at].plain for values in ends if not values[at].failed]
            for at, text in enumerate(run.of)
        },
        [each.citation for each in run.unused_sections()],
        [each.diagnostic for each in run.faults] + unread + list(filter(None, [run.stopped_by])),
        run,
    )
