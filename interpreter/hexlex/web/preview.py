"""What an answer puts at stake: the exact odds of the roll or the draw that would follow it.

The answer is tried on a copy of the machine, as far as the first request of chance. If that lies in
a call with a result, the odds are those of the outermost such call. Otherwise they are the odds of
what would change before the action ends, or before someone has to decide again. A fight for a place
has odds of its own besides.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction

from hexlex.analysis.odds.answer import Odds
from hexlex.analysis.odds.decisions import Decider, Way
from hexlex.analysis.odds.exact import exact_odds
from hexlex.analysis.odds.graph import Ending, Reading
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Value, as_text, brief, show_call
from hexlex.core.wording import counted, joined
from hexlex.game.game import Game
from hexlex.game.snapshots import differences
from hexlex.loading.position import Position
from hexlex.loading.questions import Questions
from hexlex.render.labels import difference, ending
from hexlex.render.text.odds import all_endings, chance_texts, ending_name
from hexlex.runtime.budget import RunBudget
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import PASS, Act, Decision, Offer
from hexlex.runtime.state import State
from hexlex.runtime.trace import Event, build_tree, outlives_its_call, state_after
from hexlex.runtime.trace.nodes import ActionNode, CallNode, ResetNode
from hexlex.web.contests import Contest, Holders, contest_in, open_calls
from hexlex.web.form import Json

# Other requests wait while odds are worked out, so these are cut off sooner than the command's.
_MOST_SITUATIONS = 20_000
_MOST_CHANGES_NAMED = 5
_MOST_OUTCOMES = 40


@dataclass
class Preview:
    """`ahead` waits for chance, inside `calls`, which the answer has opened."""

    game: Game
    answer: Value
    ahead: Machine
    calls: list[CallNode]
    contest: Contest | None

    def odds(self) -> tuple[str, Odds]:
        """Of the next roll's own call, with what they are the odds of."""
        position = with_modest_limits(self.game.position)
        for call in (each for each in self.calls if each.routine.result):
            decider = Decider((), None, Questions(position))
            odds = exact_odds(self._before(call, position), _caller(call), _Result(), decider)
            if not odds.cut_by:
                return _name(call), odds
        for found in self._changes(position):
            if not found[1].cut_by and len(found[1].chances) <= _MOST_OUTCOMES:
                break
        return found

    def _changes(self, position: Position) -> Iterator[tuple[str, Odds]]:
        """Of ever shorter stretches, since a dozen units' checks together are past reading."""
        reading = _Changes(self.ahead.state)
        decider = _NoFurther(reading, position)
        if not (self.calls and (isinstance(self.answer, Act) or self._asker_has_returned())):
            yield "what changes next", exact_odds(position, self._resume_asker, reading, decider)
        for call in self.calls:
            odds = exact_odds(self._before(call, position), _caller(call), reading, decider)
            yield f"what {_name(call)} changes", odds

    def contest_odds(self) -> tuple[str, Odds] | None:
        """Of the whole fight, if there is one and it can be worked out."""
        if not (contest := self.contest):
            return None
        position = with_modest_limits(self.game.position)
        decider = Decider((), None, Questions(position))
        odds = exact_odds(position, contest.resume, Holders(contest.place), decider)
        subject = f"who is in {contest.place} after {_name(contest.call)}"
        return None if odds.cut_by else (subject, odds)

    def _before(self, call: CallNode, position: Position) -> Position:
        events = (self.ahead.context.events or [])[: call.start]
        return replace(position, state=state_after(self.game.machine.state, events))

    def _asker_has_returned(self) -> bool:
        return outlives_its_call(self.ahead.context.events or ())

    def _resume_asker(self, machine: Machine) -> None:
        """Without its callers, so that the run ends when it does."""
        frames, request = self.ahead.frames(), self.ahead.request
        assert request
        depth = min(len(self.game.machine.frames()), len(frames))
        machine.restore(self.ahead.state, frames[depth - 1 :], request)


def preview_of(game: Game, answer: Value) -> Preview | None:
    """None unless chance follows at once. Raises if the answer would be refused."""
    ahead = game.machine.copy(Mode.TRACED)
    ahead.context.forget()
    request, budget = ahead.request, RunBudget(ahead)
    try:
        ahead.answer(answer)
        while ahead.request and (forced := ahead.request.forced):
            budget.charge(ahead)
            ahead.answer(forced[0])
    except HexlexError:
        if ahead.request is request:
            raise
        return None  # The game will meet the same fault, and report it.
    if not isinstance(request, Decision) or not ahead.request:
        return None
    if isinstance(ahead.request, Decision):
        return None
    events, contest = ahead.context.events or [], contest_in(game, ahead)
    if not contest and _rolls_for_something_later(answer, events):
        return None
    return Preview(game, answer, ahead, open_calls(events), contest)


def _rolls_for_something_later(answer: Value, events: list[Event]) -> bool:
    nodes = (node for root in build_tree(events) for node in root.walk())
    if isinstance(answer, Act):
        return next(each for each in nodes if isinstance(each, ActionNode)).finished
    return answer is PASS or any(isinstance(each, ResetNode) for each in nodes)


def with_modest_limits(position: Position) -> Position:
    ruleset = copy(position.ruleset)
    most = min(ruleset.limits.odds_states, _MOST_SITUATIONS)
    ruleset.limits = replace(ruleset.limits, odds_states=most)
    return replace(position, ruleset=ruleset)


def _name(call: CallNode) -> str:
    return f"`{show_call(call.name, call.arguments)}`"


def _caller(call: CallNode) -> Callable[[Machine], None]:
    return lambda machine: machine.call(call.routine, call.arguments)


class _Result(Reading):
    def of(self, machine: Machine) -> Value:
        return ending(machine.victory[0]) if machine.victory else machine.result


class _Changes(Reading):
    def __init__(self, before: State) -> None:
        super().__init__()
        self._before = before

    def of(self, machine: Machine) -> Value:
        world = machine.context.world
        old = differences(world, machine.state, self._before)
        told = [
            f"{name}: {difference(old[name], new)}"
            if type(new) is tuple
            else f"{name} = {brief(new)}"
            for name, new in differences(world, self._before, machine.state).items()
        ]
        parts = [joined(told, most=_MOST_CHANGES_NAMED) or "no change"]
        if isinstance(request := machine.request, Decision):
            task = "act" if isinstance(request, Offer) else f"decide `{request.site.name}`"
            parts.append(f"{request.player} to {task}")
        if machine.victory:
            parts.append(ending(machine.victory[0]))
        return "; ".join(parts)


class _NoFurther(Decider):
    """Makes each decision an ending."""

    def __init__(self, reading: Reading, position: Position) -> None:
        super().__init__((), None, Questions(position))
        self._reading = reading

    def ways(self, machine: Machine, used: int) -> tuple[list[Way], bool]:
        reached = Ending("value", self._reading.of(machine))
        return [Way(None, 1, used, machine.request, reached)], False


def odds_json(subject: str, odds: Odds) -> Json:
    outcomes, remarks, endings = [], list(_remarks(odds)), all_endings([odds])
    rare = set(sorted(endings, key=lambda each: -odds.chances[each][1])[_MOST_OUTCOMES:])
    if rare:
        most = min(sum((odds.chances[each][1] for each in rare), Fraction(0)), Fraction(1))
        bound = "at most " if odds.depends_on_decisions else ""
        left_out = counted(len(rare), "less likely outcome")
        remarks.append(f"Not shown: {left_out}, {bound}{chance_texts((most, most))[1]} in all.")
    for each in (each for each in endings if each not in rare):
        fraction, percent = chance_texts(bounds := odds.chances[each])
        label, (worst, best) = ending_name(each, as_text), map(float, bounds)
        outcomes.append(
            {"label": label, "fraction": fraction, "percent": percent, "worst": worst, "best": best}
        )
    return {"subject": subject, "outcomes": outcomes, "remarks": remarks}


def _remarks(odds: Odds) -> Iterator[str]:
    if odds.depends_on_decisions:
        yield f"Each is given at its worst and its best, as {joined(odds.decisions)} may go."
    if odds.unknowns:
        yield f"Unknown: {joined(each.message for each in odds.unknowns)}."
    if odds.cut_by:
        yield "Unresolved: there is too much to work out here. `hexlex odds` goes further."
