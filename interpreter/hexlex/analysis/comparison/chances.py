"""The odds that move: those of the nearest procedures that roll dice round a changed ruling."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from hexlex.analysis.comparison.suspects import Suspect, are_alike
from hexlex.analysis.odds.answer import Distribution
from hexlex.analysis.odds.question import Asked, OddsQuestion
from hexlex.analysis.witnesses.contrast import RULING, Contrast, Disagreement
from hexlex.analysis.witnesses.search import PositionSearch, Verdict
from hexlex.analysis.witnesses.shrinking import shrunk
from hexlex.analysis.witnesses.stages import things_in
from hexlex.analysis.witnesses.stock import Stock
from hexlex.analysis.witnesses.trials import Replies, Trial, address_code
from hexlex.analysis.witnesses.versions import FINISHED, REFUSED, Version
from hexlex.checker import ir
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import HexlexError
from hexlex.core.graphs import reachable
from hexlex.core.values import Piece, Value, show
from hexlex.loading.position import Position

_MOST_PROCEDURES = 8
_MOST_TRIES = 3
_MOST_SITUATIONS = 3_000


@dataclass(frozen=True)
class MovedOdds:
    """`of` is what is read after the call, if not its result. Decisions take their first option."""

    disagreement: Disagreement
    of: str | None
    old: Distribution
    new: Distribution | None  # None if some roll stops the new rules, as this one does.


@dataclass
class _AfterChance(Contrast):
    """`casts` are those of the calls that were really made, so that no unit fires on a friend."""

    casts: set[Hashable] = field(default_factory=set)

    def named(self, kind: str, way: Hashable, verdict: Verdict) -> Hashable | None:
        if self.casts and _cast(verdict.trial) not in self.casts:
            return None
        old, new = verdict.runs
        has_odds = old.ending == FINISHED and new.ending not in (REFUSED, "unknown")
        return (kind, new.failure is None) if has_odds and old.replies != Replies() else None


def _cast(trial: Trial) -> Hashable:
    """Which arguments hold pieces of the same player."""
    world, players = trial.stage.world, dict[Value, int]()

    def player(piece: Piece) -> int:
        fields = world.kind_of[piece].fields.values()
        owners = (
            trial.value((each, piece)) for each in fields if each.type is world.rulebook.players
        )
        return players.setdefault(next(owners, None), len(players))

    pieces = (
        [each for each in things_in(one) if isinstance(each, Piece)] for one in trial.arguments
    )
    return tuple(frozenset(map(player, each)) for each in pieces)


def moved_odds(
    stock: Stock, new: Version, differing: list[Suspect], allowance: int
) -> list[MovedOdds]:
    found: list[MovedOdds] = []
    for routine, suspects in islice(_rolling(stock, new, differing).items(), _MOST_PROCEDURES):
        goal = _AfterChance(
            routine,
            (stock.rules, new),
            code=[line.passage.code() for each in suspects for line in each.lines],
            options=[on for each in suspects for on in each.options],
            bits=(_all_bits(suspects, 0), _all_bits(suspects, 1)),
            only_rulings=True,
            casts={
                _cast(each)
                for some in (stock.written, stock.played)
                for each in some.calls(routine)
            },
        )
        hits = islice(PositionSearch(stock, goal, allowance).hits(), _MOST_TRIES)
        shown = filter(None, (goal.shown(shrunk(stock, goal, each), RULING) for each in hits))
        found += islice((odds for each in shown for odds in _odds_in(each)), 1)
    return found


def _all_bits(suspects: list[Suspect], side: int) -> int:
    return sum({line.bit for each in suspects for line in each.lines if line.side == side})


def _rolling(stock: Stock, new: Version, differing: list[Suspect]) -> dict[Routine, list[Suspect]]:
    """One in which players take actions is a stretch of the game, which has no odds."""
    graph, found = Dependencies(stock.ruleset.rulebook), dict[Routine, list[Suspect]]()

    def rolls(routine: Routine) -> bool:
        return not graph.footprint(routine).uses.isdisjoint((ir.Roll, ir.Draw))

    for suspect in differing:
        if first := suspect.routine:
            above = reachable(first, lambda each: [] if rolls(each) else graph.callers(each))
            for routine in dict.fromkeys([first, *above]):
                is_shared = are_alike(routine, new.ruleset.rulebook.routines.get(routine.name))
                if is_shared and rolls(routine) and ir.Offer not in graph.footprint(routine).uses:
                    found.setdefault(routine, []).append(suspect)
    return found


def _odds_in(disagreement: Disagreement) -> Iterator[MovedOdds]:
    trial, positions = disagreement.trial, disagreement.positions
    has_result = isinstance(trial.subject, Routine) and trial.subject.result
    readings: list[str | None] = [None] if has_result or disagreement.ends_otherwise else []
    for of in [*readings, *map(address_code, disagreement.state)][:_MOST_TRIES]:
        old, new = (_odds(each, Asked(trial.code, of, policy="first")) for each in positions)
        if old and (_spelled(old) != _spelled(new) if new else disagreement.runs[1].failure):
            yield MovedOdds(disagreement, of, old, new)


def _odds(position: Position | None, asked: Asked) -> Distribution | None:
    """None unless they can be had exactly and soon."""
    if position is None:
        return None
    rulebook = position.world.rulebook
    usual = rulebook.limits
    rulebook.limits = replace(usual, odds_states=min(usual.odds_states, _MOST_SITUATIONS))
    try:
        odds = OddsQuestion(position, asked).answer()[0]
    except HexlexError:
        return None
    finally:
        rulebook.limits = usual
    return None if odds.cut_by else odds


def _spelled(odds: Distribution) -> dict[object, object]:
    return {(each.kind, show(each.value)): chance for each, chance in odds.chances.items()}
