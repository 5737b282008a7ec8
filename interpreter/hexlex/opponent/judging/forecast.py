"""How long a game has left, and who would win it, found by letting everyone pass."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Value, winners
from hexlex.opponent.reading.briefing import Briefing
from hexlex.opponent.trial import Trial, next_arguments
from hexlex.runtime.requests import Choose, Offer

MOST_TURNS = 12
_MOST_ANSWERS, _FORECASTS = 150, 4


@dataclass(frozen=True)
class Future:
    """What comes after the present offer, if everyone passes."""

    turns: int = MOST_TURNS  # The further chances to move, for a piece that has most.
    enemy_acts: bool = True
    is_won: bool = False


def forecast(briefing: Briefing, machine: Trial) -> Future:
    """Where a choice on the way may cost someone their move, it is the longest of a few."""
    found = []
    for seed in range(_FORECASTS):
        future, has_chosen = _passed(briefing, machine.copy(), Random(seed))
        found.append(future)
        if not has_chosen:
            break
    return max(found, key=lambda each: (each.enemy_acts, each.turns))


def _passed(briefing: Briefing, machine: Trial, random: Random) -> tuple[Future, bool]:
    """With whether any choice was made at random."""
    is_ahead = briefing.margin.of(briefing.player, machine)[1] > 0
    chances, turns, enemy_acts, has_chosen = Counter[Value](), 0, False, False
    with suppress(HexlexError):
        for _ in range(_MOST_ANSWERS):
            machine.idle(random)
            request = machine.request
            if request is None:
                is_won = str(briefing.player) in winners(machine.victory)
                return Future(turns, enemy_acts, is_won), has_chosen
            has_chosen |= isinstance(request, Choose)
            if isinstance(request, Offer):
                is_ours = request.player is briefing.player
                if is_ours and briefing.is_for_moving(request):
                    chances.update(_called_on(briefing, machine, request))
                    turns = max(chances.values(), default=0)
                enemy_acts |= not is_ours
                if turns == MOST_TURNS or (turns > 1 and not request.may_pass):
                    break
    return Future(is_won=is_ahead), False


def _called_on(briefing: Briefing, machine: Trial, offer: Offer) -> set[Value]:
    """The pieces that an offer lists for moving, since it may be for only a part of an army."""
    found: set[Value] = set()
    for act in offer.acts:
        if march := briefing.marches.get(act.action):
            listed = briefing.forces.pieces if march.piece_at else next_arguments(machine, act, ())
            found.update(listed)
    return found
