"""Working odds out exactly. Where decisions are left open, each chance has a worst and a best."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from operator import eq

from hexlex.analysis.odds.answer import Bounds, Distribution, is_number
from hexlex.analysis.odds.decisions import Decider
from hexlex.analysis.odds.equations import TangledError
from hexlex.analysis.odds.extremes import Extremes, first
from hexlex.analysis.odds.graph import UNKNOWN, UNRESOLVED, Ending, Explorer, Reading, is_unknown
from hexlex.analysis.odds.solving import Situation
from hexlex.analysis.odds.work import Work
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Number
from hexlex.loading.position import Position
from hexlex.runtime.machine import Machine


def exact_odds(
    position: Position, start: Callable[[Machine], None], reading: Reading, decider: Decider
) -> Distribution:
    return decider.with_take_backs(partial(_explored, position, start, reading, decider))


def _explored(
    position: Position, start: Callable[[Machine], None], reading: Reading, decider: Decider
) -> Distribution:
    explorer = Explorer(position, decider)
    machine = explorer.machine(position)
    try:
        start(machine)
    except HexlexError as failure:
        if not is_unknown(failure):
            raise
        odds = Distribution.settled({UNKNOWN: Fraction(1)})
        odds.assumptions = position.assumptions(machine.context.cited)
        odds.unknowns = list(failure.diagnostics)
        return odds
    try:
        odds = _solved(explorer, explorer.explore(machine, reading))
    except TangledError:
        odds = Distribution.settled({UNRESOLVED: Fraction(1)})
        odds.cut_by = ["cycle"]
    odds.assumptions = position.assumptions(explorer.cited)
    odds.unknowns = list(explorer.unknowns)
    return odds


def _solved(explorer: Explorer, situations: list[Situation]) -> Distribution:
    if explorer.decisions:
        odds, telling = explorer.solve(situations, partial(_worst_and_best, situations))
        odds.decisions = [each for each in explorer.decisions if each in telling or not telling]
    else:
        odds = Distribution.settled(explorer.chances(situations))
    odds.cut_by, odds.too_wide = list(explorer.cut_by), explorer.too_wide
    return odds


def _worst_and_best(situations: list[Situation], work: Work) -> tuple[Distribution, set[str]]:
    """With the decisions that make a difference."""
    extremes = Extremes(situations, work)
    targets = (target for each in extremes.reached for target in each.ways)
    endings = {each: None for each in targets if isinstance(each, Ending) and each != UNRESOLVED}
    decisions = {each.decision for each in extremes.reached if each.decision}

    def bounds(worth: Callable[[Ending], Number]) -> Bounds:
        worst, best = extremes.of(worth, min), extremes.of(worth, max)
        if worst != best and decisions - extremes.telling:
            # One that a later decision can make up for shows only when that one is held still.
            extremes.of(worth, first)
        return worst, best

    odds = Distribution({ending: bounds(partial(eq, ending)) for ending in endings})
    # Going round for ever has no ending of its own, so it is what the others leave.
    least, most = bounds(lambda each: each != UNRESOLVED)
    if least < 1:
        odds.chances[UNRESOLVED] = 1 - most, 1 - least
    elif all(is_number(each.value) for each in endings):
        lowest = min(each.value for each in endings)  # No worth may be negative.
        worst, best = bounds(lambda each: each.value - lowest)
        odds.mean = worst + lowest, best + lowest
    return odds, extremes.telling
