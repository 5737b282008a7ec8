"""Working odds out exactly. Where decisions are left open, each chance has a worst and a best."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from operator import eq

from hexlex.analysis.odds.answer import Bounds, Distribution, is_number
from hexlex.analysis.odds.decisions import Decider
from hexlex.analysis.odds.graph import UNKNOWN, UNRESOLVED, Ending, Explorer, Reading, is_unknown
from hexlex.analysis.odds.solving import Situation, TangledError, components, extreme, prune
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Number
from hexlex.loading.position import Position
from hexlex.runtime.machine import Machine


def exact_odds(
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
        if explorer.cut_by:
            prune(situations, UNRESOLVED)
        odds = _worst_and_best(situations)
        names = (f"`{each.site.name}` (by {each.player})" for each in explorer.decisions)
        odds.decisions = list(dict.fromkeys(names))
    else:
        odds = Distribution.settled(explorer.solve(situations))
    odds.cut_by = list(explorer.cut_by)
    return odds


def _worst_and_best(situations: list[Situation]) -> Distribution:
    order = components(situations)
    targets = (target for members in order for each in members for target in situations[each].ways)
    endings = {each: None for each in targets if isinstance(each, Ending) and each != UNRESOLVED}

    def bounds(worth: Callable[[Ending], Number]) -> Bounds:
        return extreme(situations, order, worth, min), extreme(situations, order, worth, max)

    odds = Distribution({ending: bounds(partial(eq, ending)) for ending in endings})
    # Going round for ever has no ending of its own, so it is what the others leave.
    least, most = bounds(lambda each: each != UNRESOLVED)
    if least < 1:
        odds.chances[UNRESOLVED] = 1 - most, 1 - least
    elif all(is_number(each.value) for each in endings):
        lowest = min(each.value for each in endings)  # `extreme` takes no negative worth.
        worst, best = bounds(lambda each: each.value - lowest)
        odds.mean = worst + lowest, best + lowest
    return odds
