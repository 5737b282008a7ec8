"""Where a REPL stands, and the moves that lead on from there.

A moment is never changed: a move gives a new one. So a move that fails or is interrupted has done
nothing, undoing is forgetting, and reloading is making the same moves again.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hexlex.analysis.explanation import Explained
from hexlex.checker import ir
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source
from hexlex.game.answers import describe
from hexlex.game.outcome import Outcome, work_out
from hexlex.game.players import Chance, Seats
from hexlex.game.prompts import Prompt
from hexlex.game.session import Session
from hexlex.game.snapshots import PlayerView, view_of
from hexlex.game.starts import named_position
from hexlex.loading.changes import changed, split_settings
from hexlex.loading.position import Position
from hexlex.loading.questions import Question, Questions, arguments_of
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.requests import Act, Request
from hexlex.runtime.trace import UNFINISHED


@dataclass(frozen=True)
class TypedCall:
    """A procedure or an action that was typed, and how far it has run."""

    question: ir.Do
    arguments: Outcome
    session: Session

    def explained(self) -> Explained:
        session, before = self.session, self.arguments
        run = session.events_of(0, len(session.steps))
        refusal = run.failure.cited if isinstance(run.failure, Refusal) else 0
        outcome = Outcome(
            self.question,
            before.start,
            UNFINISHED if session.prompt else session.result,
            before.cited | run.cited | refusal,
            [*before.events, *run.events],
            failure=run.failure,
            victory=session.victory,
        )
        return Explained(session.start_position, outcome, outcome.cited)


class CallFailedError(HexlexError):
    """The rules refused a call, or met a fault in it."""

    def __init__(self, call: TypedCall, failure: HexlexError) -> None:
        super().__init__(*failure.diagnostics)
        self.call = call
        self.failure = failure


@dataclass(frozen=True)
class Moment:
    """A position, and the last call made in it.

    With a `seed`, dice and draws are not asked, and `fallen` carries their count from call to call.
    """

    position: Position
    seed: int | None
    call: TypedCall | None = None
    fallen: int = 1

    @property
    def prompt(self) -> Prompt | None:
        return self.call.session.prompt if self.call else None

    @property
    def request(self) -> Request | None:
        return self.prompt.request if self.prompt else None

    @property
    def view(self) -> PlayerView:
        return (
            self.call.session.current_view()
            if self.call and self.prompt
            else view_of(self.position)
        )

    def check(self, text: str) -> Question:
        return Questions(self.position).check(Source("<question>", text).whole())

    def require_idle(self) -> None:
        if self.request:
            message = f"the rules are waiting for {describe(self.request)}"
            raise error("unanswered", message, None, "answer first, or `cancel` the call")

    def run_on(self, call: TypedCall) -> Moment:
        """Goes as far as the next request that a person must answer."""
        session = call.session
        session.run_on()
        if session.fault:
            raise CallFailedError(call, session.fault)
        fallen = session.seats.chance.fallen + sum(each.is_chance for each in session.steps)
        return Moment(session.position, self.seed, call, fallen)


@dataclass(frozen=True)
class Opening:
    """Where to start."""

    position: str | None
    changes: Sequence[str]
    seed: int | None

    def moment(self, ruleset: LoadedRuleset) -> Moment:
        return Moment(named_position(ruleset, self.position, self.changes), self.seed)


@dataclass(frozen=True)
class Move:
    """Something typed that changes the position, in terms that outlast a reload."""

    line: str

    def make(self, moment: Moment) -> Moment:
        raise NotImplementedError


@dataclass(frozen=True)
class Start(Move):
    opening: Opening

    def make(self, moment: Moment) -> Moment:
        return self.opening.moment(moment.position.ruleset)


@dataclass(frozen=True)
class SetState(Move):
    setting: str

    def make(self, moment: Moment) -> Moment:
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
    def make(self, moment: Moment) -> Moment:
        moment.require_idle()
        position, question = moment.position, moment.check(self.line)
        if not isinstance(question, ir.Do):
            message = f"`{self.line}` is no longer a call of a procedure or an action"
            raise error("not-a-call", message, None, "")
        if moment.call and moment.call.session.victory:
            advice = "`undo` goes back, and `position` starts again"
            raise error("game-over", "the game is over", None, advice)
        given = work_out(position, arguments_of(question))
        if given.failure:
            raise given.failure
        seats = Seats(Chance(moment.seed or 0, moment.fallen), own_dice=moment.seed is None)
        session = Session.start(position, "", seats, call=Act(question.routine, given.value))
        return moment.run_on(TypedCall(question, given, session))


@dataclass(frozen=True)
class Answer(Move):
    """`asked` names the request, and `plain` is the answer as a game's record would hold it."""

    asked: str
    plain: object

    def make(self, moment: Moment) -> Moment:
        prompt, request = moment.prompt, moment.request
        if not (moment.call and prompt and prompt.request.site.name == self.asked):
            now = f"ask for {describe(request)}" if request else "ask nothing"
            raise error("bad-answer", f"the rules now {now} here", None, "")
        call = replace(moment.call, session=moment.call.session.copy())
        call.session.answer(prompt.read(self.plain, Source("<input>", self.line).whole()))
        return moment.run_on(call)
