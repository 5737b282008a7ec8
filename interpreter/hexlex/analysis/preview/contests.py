"""A fight for a place: a call about a place where counters of more than one side stand.

It may take many rolls and have no result, so what is at stake is who is there when it ends.
"""

from __future__ import annotations

from dataclasses import dataclass

from hexlex.analysis.odds.graph import Reading
from hexlex.analysis.preview.open_calls import OpenCall, calls_round
from hexlex.core.values import Place, Value, as_text, ending
from hexlex.core.wording import joined
from hexlex.game.game import Game
from hexlex.game.snapshots import PlayerView
from hexlex.runtime.machine import Machine


@dataclass
class Contest:
    fight: OpenCall
    place: Place


class Holders(Reading):
    def __init__(self, place: Place) -> None:
        super().__init__()
        self._place = place

    def of(self, machine: Machine) -> Value:
        if machine.victory:
            return ending(machine.victory[0])
        sides = [as_text(each) for each in _sides_at(machine, self._place)]
        return f"only {sides[0]}" if len(sides) == 1 else joined(sides, most=None) or "no one"


def contest_in(game: Game, ahead: Machine) -> Contest | None:
    """The outermost that `ahead` is in, unless it lies in a call with a result of its own."""
    shared = [each for each in game.position.world.places if len(_sides_at(ahead, each)) > 1]
    if not shared:
        return None
    for found in calls_round(game, ahead):
        if found.call.routine.result:
            break
        places = [it for it in found.call.arguments if isinstance(it, Place) and it in shared]
        if len(places) == 1:
            return Contest(found, places[0])
    return None


def _sides_at(machine: Machine, place: Place) -> list[Value]:
    view = PlayerView(machine.context.world, None, machine.state, lambda text: None)
    owners = {view.owner(each) for each in view.pieces_at(place)}
    return sorted(filter(None, owners), key=as_text)
