"""A fight for a place: a call about a place where counters of more than one side stand.

It may take many rolls and have no result, so what is at stake is who is there when it ends.
"""

from __future__ import annotations

from dataclasses import dataclass

from hexlex.analysis.odds.graph import Reading
from hexlex.core.values import Place, Value, as_text, ending
from hexlex.core.wording import joined
from hexlex.game.game import Game
from hexlex.game.snapshots import PlayerView
from hexlex.runtime.linkage import entry_name
from hexlex.runtime.machine import Machine
from hexlex.runtime.trace import Event, build_tree
from hexlex.runtime.trace.nodes import ActionNode, CallNode, ProcedureNode

_STEPS_LOOKED_BACK = 40


@dataclass
class Contest:
    """`ahead` waits inside `call`, whose own frame is at `depth`."""

    call: CallNode
    place: Place
    ahead: Machine
    depth: int

    def resume(self, machine: Machine) -> None:
        """Without the callers, so that the run ends when the call does."""
        assert self.ahead.request
        machine.restore(self.ahead.state, self.ahead.frames()[self.depth :], self.ahead.request)


class Holders(Reading):
    def __init__(self, place: Place) -> None:
        super().__init__()
        self._place = place

    def of(self, machine: Machine) -> Value:
        if machine.victory:
            return ending(machine.victory[0])
        sides = [as_text(each) for each in _sides_at(machine, self._place)]
        return f"only {sides[0]}" if len(sides) == 1 else joined(sides, most=None) or "no one"


def open_calls(events: list[Event]) -> list[CallNode]:
    """The outermost first."""
    nodes = (node for root in build_tree(events) for node in root.walk())
    return [
        each for each in nodes if isinstance(each, ProcedureNode | ActionNode) and not each.finished
    ]


def contest_in(game: Game, ahead: Machine) -> Contest | None:
    """The outermost that `ahead` is in, unless it lies in a call with a result of its own."""
    shared = [each for each in game.position.world.places if len(_sides_at(ahead, each)) > 1]
    if not shared:
        return None
    last = len(game.steps)
    earlier = game.retrace(max(last - _STEPS_LOOKED_BACK, 0), last).events
    entries = [block.partition("_")[0] for block, _ in ahead.frames()]
    for call in open_calls(earlier + (ahead.context.events or [])):
        if call.routine.result:
            break
        places = [each for each in call.arguments if isinstance(each, Place) and each in shared]
        if len(places) == 1 and (entry := entry_name(call.routine)) in entries:
            return Contest(call, places[0], ahead, entries.index(entry))
    return None


def _sides_at(machine: Machine, place: Place) -> list[Value]:
    sight = PlayerView(machine.context.world, None, machine.state, lambda text: None)
    owners = {sight.owner(each) for each in sight.pieces_at(place)}
    return sorted(filter(None, owners), key=as_text)
