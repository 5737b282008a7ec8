"""What the roll or the draw that follows an answer would decide."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hexlex.analysis.odds.answer import Distribution
from hexlex.analysis.odds.decisions import Decider, Way
from hexlex.analysis.odds.exact import exact_odds
from hexlex.analysis.odds.graph import Ending, Reading
from hexlex.analysis.preview.contests import Contest, Holders, contest_in
from hexlex.analysis.preview.open_calls import OpenCall, awaiting_chance, open_calls
from hexlex.checker.types import Field
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Place, Value, as_code, ending
from hexlex.game.game import Game
from hexlex.game.session import Session
from hexlex.game.snapshots import changed_values
from hexlex.loading.position import Position
from hexlex.loading.questions import Questions
from hexlex.runtime.budget import RunBudget
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Excerpt, Machine
from hexlex.runtime.requests import PASS, Act, Decision, Draw, Offer
from hexlex.runtime.state import State
from hexlex.runtime.trace import Event, build_tree, outlives_its_call, state_after
from hexlex.runtime.trace.nodes import ActionNode, CallNode, ResetNode

# Other requests wait while odds are worked out, so these are cut off sooner than the command's.
_MOST_SITUATIONS, _FEWEST_SITUATIONS = 20_000, 50
_MOST_OUTCOMES, _FACES = 40, 6


@dataclass(frozen=True)
class Subject:
    """What some odds are of: a call's result, what it changes, or who is left in a place."""

    call: CallNode | None
    of_changes: bool = False
    place: Place | None = None


class Change(NamedTuple):
    field: Field
    key: Value
    old: Value
    new: Value


@dataclass(frozen=True, order=True)
class Consequences:
    """One way that a roll can turn out. Those with the same `likeness` are one outcome."""

    likeness: str
    changes: list[Change] = field(compare=False)
    decision: Decision | None = field(compare=False)
    victory: tuple[Value] | None = field(compare=False)


@dataclass
class Preview:
    """`ahead` waits for chance, inside `calls`, which the answer has opened.

    With `awaited`, the odds are of that call, and others may have to decide before its roll.
    """

    game: Game
    answer: Value
    ahead: Machine
    calls: list[CallNode]
    contest: Contest | None
    awaited: OpenCall | None = None
    among: int = 1  # How many previews share the limit, to make one forecast.

    @property
    def events(self) -> list[Event]:
        """From the answer to the roll."""
        return self.ahead.context.events or []

    def odds(self) -> tuple[Subject, Distribution]:
        """Of the next roll's own call, with what they are the odds of."""
        request = self.ahead.request
        # A draw from a large heap costs as much to follow as several dice do.
        width = len({*request.options}) // _FACES if isinstance(request, Draw) else 1
        position = with_modest_limits(self.game.position, self.among * max(width, 1))
        if awaited := self.awaited:
            decider = Decider((), None, Questions(position))
            return Subject(awaited.call), exact_odds(position, awaited.resume, _Result(), decider)
        for call in (each for each in self.calls if each.routine.result):
            decider = Decider((), None, Questions(position))
            odds = exact_odds(self._before(call, position), _caller(call), _Result(), decider)
            if not odds.cut_by:
                return Subject(call), odds
        for found in self._changes(position):
            if not found[1].cut_by and len(found[1].chances) <= _MOST_OUTCOMES:
                break
        return found

    def _changes(self, position: Position) -> Iterator[tuple[Subject, Distribution]]:
        """Of ever shorter stretches, since a dozen units' checks together are past reading."""
        reading = _Changes(self.ahead.state)
        decider = _NoFurther(reading, position)
        if not (self.calls and (isinstance(self.answer, Act) or self._asker_has_returned())):
            yield (
                Subject(None, of_changes=True),
                exact_odds(position, self._resume_asker, reading, decider),
            )
        for call in self.calls:
            odds = exact_odds(self._before(call, position), _caller(call), reading, decider)
            yield Subject(call, of_changes=True), odds

    def contest_odds(self) -> tuple[Subject, Distribution] | None:
        """Of the whole fight, if there is one and it can be worked out."""
        if not (contest := self.contest):
            return None
        position = with_modest_limits(self.game.position, self.among)
        decider = Decider((), None, Questions(position))
        odds = exact_odds(position, contest.fight.resume, Holders(contest.place), decider)
        subject = Subject(contest.fight.call, place=contest.place)
        return None if odds.cut_by else (subject, odds)

    def _before(self, call: CallNode, position: Position) -> Position:
        events = self.events[: call.start]
        return replace(position, state=state_after(self.game.machine.state, events))

    def _asker_has_returned(self) -> bool:
        return outlives_its_call(self.events)

    def _resume_asker(self, machine: Machine) -> None:
        """Without its callers, so that the run ends when it does."""
        frames, request = self.ahead.frames(), self.ahead.request
        assert request
        depth = min(len(self.game.machine.frames()), len(frames))
        machine.restore(self.ahead.state, frames[depth - 1 :], request)
        if (within := self.ahead.within).body is not None:
            machine.within, machine.excerpt = within, Excerpt(within.block, (within.body,))


def preview_of(session: Session, answer: Value) -> Preview | None:
    """None unless the answer commits its player to chance. Raises if it would be refused."""
    game = session.game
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
    if _has_left_its_body(game.machine, ahead):
        return None
    events, following = ahead.context.events or [], ahead.request
    if not isinstance(following, Decision):
        contest = contest_in(game, ahead)
        if contest or not _rolls_for_something_later(answer, events):
            return Preview(game, answer, ahead, open_calls(events), contest)
    elif following.player == request.player and not isinstance(following, Offer):
        return None  # The player has more to say, and is shown the odds then.
    awaited = awaiting_chance(game, ahead)
    return Preview(game, answer, ahead, open_calls(events), None, awaited) if awaited else None


def _has_left_its_body(machine: Machine, ahead: Machine) -> bool:
    """What follows a body of a `together` hangs on what the others have sealed."""
    return machine.within.body is not None and ahead.within != machine.within


def _rolls_for_something_later(answer: Value, events: list[Event]) -> bool:
    nodes = (node for root in build_tree(events) for node in root.walk())
    if isinstance(answer, Act):
        return next(each for each in nodes if isinstance(each, ActionNode)).finished
    return answer is PASS or any(isinstance(each, ResetNode) for each in nodes)


def with_modest_limits(position: Position, among: int = 1) -> Position:
    ruleset = copy(position.ruleset)
    most = min(ruleset.limits.odds_states, max(_MOST_SITUATIONS // among, _FEWEST_SITUATIONS))
    ruleset.limits = replace(ruleset.limits, odds_states=most)
    return replace(position, ruleset=ruleset)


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
        before, after = self._before, machine.state
        changes = [
            Change(each, key, before.read(each, key), after.read(each, key))
            for each, key in changed_values(machine.context.world, before, after)
        ]
        asked = machine.request if isinstance(machine.request, Decision) else None
        waits_for = asked and (asked.player, asked.site.name)
        told = [(each.field.number, as_code(each.key), as_code(each.new)) for each in changes]
        return Consequences(
            repr((told, waits_for, machine.victory)), changes, asked, machine.victory
        )


class _NoFurther(Decider):
    """Makes each decision an ending."""

    def __init__(self, reading: Reading, position: Position) -> None:
        super().__init__((), None, Questions(position))
        self._reading = reading

    def ways(self, machine: Machine, used: int) -> tuple[list[Way], bool]:
        reached = Ending("value", self._reading.of(machine))
        return [Way(None, 1, used, machine.request, reached)], False
