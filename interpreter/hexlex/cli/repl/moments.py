"""Where a REPL stands, and the moves that lead on from there.

A moment is never changed: a move gives a new one. So a move that fails or is interrupted has done
nothing, undoing is forgetting, and reloading is making the same moves again.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from hexlex.analysis.explanation import Explained
from hexlex.checker import ir
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source
from hexlex.game.answers import describe, read_plain_answer
from hexlex.game.chance import random_answer
from hexlex.game.game import Game
from hexlex.game.outcome import Outcome, run_question
from hexlex.game.snapshots import PlayerView, view_of
from hexlex.loading.changes import changed, split_settings
from hexlex.loading.position import Position, find_position
from hexlex.loading.questions import Question, Questions, arguments_of
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.budget import RunBudget
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.linkage import Mode
from hexlex.runtime.requests import Act, Decision, Request
from hexlex.runtime.trace import UNFINISHED

# Hears of a call as it begins, and again after each of its steps.
Listener = Callable[[Game], None]


@dataclass(frozen=True)
class TypedCall:
    """A procedure or an action that was typed, and how far it has run."""

    question: ir.Do
    arguments: Outcome
    game: Game

    def explained(self) -> Explained:
        game, before = self.game, self.arguments
        run = game.retrace(0, len(game.steps))
        refusal = run.failure.cited if isinstance(run.failure, Refusal) else 0
        outcome = Outcome(
            self.question,
            before.start,
            game.machine.result if game.request is None else UNFINISHED,
            before.cited | run.cited | refusal,
            [*before.events, *run.events],
            failure=run.failure,
            victory=game.machine.victory,
        )
        return Explained(game.position, outcome, outcome.cited)


class CallFailedError(HexlexError):
    """The rules refused a call, or met a fault in it."""

    def __init__(self, call: TypedCall, failure: HexlexError) -> None:
        super().__init__(*failure.diagnostics)
        self.call = call
        self.failure = failure


@dataclass(frozen=True)
class Moment:
    """With a `seed`, dice and draws are not asked. `chances` counts those that have fallen."""

    position: Position
    seed: int | None
    call: TypedCall | None = None
    chances: int = 0

    @property
    def request(self) -> Request | None:
        return self.call.game.request if self.call else None

    @property
    def sight(self) -> PlayerView:
        request = self.request
        player = request.player if isinstance(request, Decision) else None
        return replace(view_of(self.position), player=player)

    def check(self, text: str) -> Question:
        return Questions(self.position).check(Source("<question>", text).whole())

    def require_idle(self) -> None:
        if self.request:
            message = f"the rules are waiting for {describe(self.request)}"
            raise error("unanswered", message, None, "answer first, or `cancel` the call")

    def run_on(self, call: TypedCall, listener: Listener) -> Moment:
        """Goes as far as the next request that a person must answer."""
        game, budget, chances = call.game, RunBudget(call.game.machine), self.chances
        while True:
            if game.fault:
                raise CallFailedError(call, game.fault)
            listener(game)
            request = game.request
            if request and isinstance(request, Decision) and request.forced:
                answer = request.forced[0]
            elif request and not isinstance(request, Decision) and self.seed is not None:
                chances += 1
                answer = random_answer(game.machine, Random(f"{self.seed}:{chances}"))
            else:
                position = replace(self.position, state=game.machine.state.copy())
                return Moment(position, self.seed, call, chances)
            budget.charge(game.machine)
            game.answer(answer)


@dataclass(frozen=True)
class Opening:
    """Where to start."""

    position: str | None
    changes: Sequence[str]
    seed: int | None

    def moment(self, ruleset: LoadedRuleset) -> Moment:
        return Moment(changed(find_position(ruleset, self.position), self.changes), self.seed)


@dataclass(frozen=True)
class Move:
    """Something typed that changes the position, in terms that outlast a reload."""

    line: str

    def make(self, moment: Moment, listener: Listener) -> Moment:
        raise NotImplementedError


@dataclass(frozen=True)
class Start(Move):
    opening: Opening

    def make(self, moment: Moment, listener: Listener) -> Moment:
        return self.opening.moment(moment.position.ruleset)


@dataclass(frozen=True)
class SetState(Move):
    setting: str

    def make(self, moment: Moment, listener: Listener) -> Moment:
        moment.require_idle()
        try:
            return replace(moment, position=changed(moment.position, split_settings(self.setting)))
        except HexlexError as failure:
            found = failure.diagnostics[0]
            if found.code != "invariant":
                raise
            advice = "make the changes that belong together at once: `set A -= x, B += x`"
            raise HexlexError(replace(found, suggestion=advice)) from None


@dataclass(frozen=True)
class Begin(Move):
    def make(self, moment: Moment, listener: Listener) -> Moment:
        moment.require_idle()
        position, question = moment.position, moment.check(self.line)
        if not isinstance(question, ir.Do):
            message = f"`{self.line}` is no longer a call of a procedure or an action"
            raise error("not-a-call", message, None, "")
        if moment.call and moment.call.game.machine.victory:
            advice = "`undo` goes back, and `position` starts again"
            raise error("game-over", "the game is over", None, advice)
        given = run_question(
            position.machine(Mode.TRACED), Questions(position), arguments_of(question)
        )
        if given.failure:
            raise given.failure
        game = Game(position, Mode.TRACED, Act(question.routine, given.value))
        return moment.run_on(TypedCall(question, given, game), listener)


@dataclass(frozen=True)
class Answer(Move):
    """`asked` names the request, and `plain` is the answer as a game's record would hold it."""

    asked: str
    plain: object

    def make(self, moment: Moment, listener: Listener) -> Moment:
        request = moment.request
        if not (moment.call and request and request.site.name == self.asked):
            now = f"ask for {describe(request)}" if request else "ask nothing"
            raise error("bad-answer", f"the rules now {now} here", None, "")
        call = replace(moment.call, game=moment.call.game.copy())
        span = Source("<input>", self.line).whole()
        call.game.answer(read_plain_answer(self.plain, call.game.machine, span))
        return moment.run_on(call, listener)
