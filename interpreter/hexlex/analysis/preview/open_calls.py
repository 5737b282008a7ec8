"""The calls that a waiting machine is inside, and running one of them to its end."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from hexlex.core.diagnostics import HexlexError
from hexlex.game.chance import random_answer
from hexlex.game.game import Game
from hexlex.runtime.linkage import entry_name
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import PASS, Decision, Offer
from hexlex.runtime.trace import Event, build_tree
from hexlex.runtime.trace.nodes import ActionNode, CallNode, DrawNode, ProcedureNode, RollNode

_STEPS_LOOKED_BACK = 40
_DECISIONS_LOOKED_AHEAD = 12


@dataclass
class OpenCall:
    """`ahead` waits inside `call`, whose own frame is at `depth`."""

    call: CallNode
    ahead: Machine
    depth: int

    def resume(self, machine: Machine) -> None:
        """Without the callers, so that the run ends when the call does."""
        assert self.ahead.request
        machine.restore(self.ahead.state, self.ahead.frames()[self.depth :], self.ahead.request)


def open_calls(events: list[Event]) -> list[CallNode]:
    """The outermost first."""
    nodes = (node for root in build_tree(events) for node in root.walk())
    return [
        each for each in nodes if isinstance(each, ProcedureNode | ActionNode) and not each.finished
    ]


def calls_round(game: Game, ahead: Machine) -> list[OpenCall]:
    """The outermost first. `ahead` is a traced copy of the game's machine, run on a little."""
    last, entries = len(game.steps), _entries(ahead)
    earlier = game.retrace(max(last - _STEPS_LOOKED_BACK, 0), last).events
    return [
        OpenCall(call, ahead, entries.index(entry))
        for call in open_calls(earlier + (ahead.context.events or []))
        if (entry := entry_name(call.routine)) in entries
    ]


def awaiting_chance(game: Game, ahead: Machine) -> OpenCall | None:
    """The outermost call with a result whose first roll or draw is still to come."""
    if ahead.within.body is not None:  # The call may hang on what others have sealed.
        return None
    routines = game.position.ruleset.rulebook.routines.values()
    if {entry_name(each) for each in routines if each.result}.isdisjoint(_entries(ahead)):
        return None
    for found in calls_round(game, ahead):
        has_rolled = any(isinstance(each, RollNode | DrawNode) for each in found.call.walk())
        if found.call.routine.result and not has_rolled:
            return found if _meets_chance(found) else None
    return None


def _meets_chance(found: OpenCall) -> bool:
    """Whether it does if each offer is passed, and each choice is made somehow."""
    machine, random = found.ahead.copy(), Random(0)
    try:
        found.resume(machine)
        for _ in range(_DECISIONS_LOOKED_AHEAD):
            if not isinstance(request := machine.request, Decision):
                return request is not None
            may_pass = isinstance(request, Offer) and request.may_pass
            machine.answer(PASS if may_pass else random_answer(machine, random))
    except HexlexError:  # If the game goes that way, it will meet the fault and report it.
        pass
    return False


def _entries(machine: Machine) -> list[str]:
    return [block.partition("_")[0] for block, _ in machine.frames()]
