"""A seat from which everything is seen: the referee's, or anyone's where nothing is hidden."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from hexlex.analysis import causes
from hexlex.analysis.causes import Cause, Fact
from hexlex.analysis.explanation import Explained, explain_in
from hexlex.analysis.preview.next_roll import preview_of
from hexlex.analysis.preview.passing import period_ended_by_pass
from hexlex.analysis.seats.forecasts import Forecast, forecast_of
from hexlex.core.diagnostics import Diagnostic, error
from hexlex.core.values import Value
from hexlex.game.game import Step, Stretch
from hexlex.game.prompts import Prompt
from hexlex.game.session import Session
from hexlex.game.snapshots import PlayerView
from hexlex.loading.position import Position
from hexlex.runtime.requests import Act, Decision, Offer, Request


class Seat:
    """`player` is None for a spectator, and for the referee, who may answer for anyone."""

    keeps_secrets = False

    def __init__(self, session: Session, player: Value = None, *, is_referee: bool = True) -> None:
        self._whole = session
        self.player = player
        self.is_referee = is_referee

    @property
    def _session(self) -> Session:
        """In a `together`, it has only the bodies that have asked this player."""
        return self._whole if self.is_referee else self._whole.side_of(self.player)

    # ---- How the game stands

    @property
    def name(self) -> str:
        return self._session.name

    @property
    def position(self) -> Position:
        """As it stands, to put questions to."""
        return self._session.position

    @property
    def stage_position(self) -> Position:
        """One with the world of `view`, to draw it with."""
        return self._session.start_position

    def view(self) -> PlayerView:
        return self._session.current_view() if self.is_referee else self._session.view(self.player)

    @property
    def seed(self) -> int | None:
        """That of the dice, if the viewer may know it."""
        return self._session.seats.chance.seed

    @property
    def victory(self) -> tuple[Value] | None:
        return self._session.victory

    def fault_diagnostics(self) -> list[Diagnostic]:
        return self._whole.fault_diagnostics()

    def take_warnings(self) -> list[Diagnostic]:
        return self._whole.take_warnings()

    # ---- Requests and answers

    @property
    def request(self) -> Request | None:
        """What the game is waiting for, from anyone."""
        return self._session.game.request

    @property
    def is_waiting(self) -> bool:
        """Whether it has no request only because the others' bodies are still sealed."""
        return self._session.game.is_waiting and not self._whole.fault

    def _may_answer(self, request: Request) -> bool:
        asked = request.player if isinstance(request, Decision) else self.player
        return self.is_referee or (self.player is not None and asked is self.player)

    @property
    def prompt(self) -> Prompt | None:
        """The same, if it is for this seat to answer."""
        prompt = self._session.prompt
        return prompt if prompt and self._is_due(prompt.request) else None

    def _is_due(self, request: Request) -> bool:
        """The dice of a sealed body are rolled in the order of the bodies."""
        side, whole = self._session.game, self._whole.game
        is_early = side.body and whole.body and side.body.body != whole.body.body
        is_barred = whole.fault or (is_early and not isinstance(request, Decision))
        return not is_barred and self._may_answer(request)

    def asked(self) -> Prompt:
        if prompt := self.prompt:
            return prompt
        raise error("not-asked", "the game is not waiting for you", None, "look again")

    def answer(self, answer: Value, *, at_random: bool = False) -> None:
        """One that is refused raises, and is no step."""
        self.asked()
        self._give(answer, at_random)

    def _give(self, answer: Value, at_random: bool) -> None:
        if self._session is self._whole or self.asked().is_chance:
            self._whole.answer(answer, at_random=at_random)
        else:
            self._whole.answer_as(self.player, answer, at_random=at_random)

    def undo_point(self) -> int | None:
        """The steps to keep to take back the last decision, if it is this seat's and may be."""
        if (side := self._session) is not self._whole:
            own = (at for at, each in reversed([*enumerate(side.steps)]) if each.is_free)
            return next(own) if self._whole.can_unseal(self.player) else None
        count = self._session.undo_point()
        later = () if count is None else self._session.steps[count:]
        is_own = all(self._may_answer(each.request) for each in later if each.is_free)
        return count if is_own else None

    @property
    def is_sealed(self) -> bool:
        """Whether a `together` is open, in which others may have answered unseen."""
        return self._session is not self._whole

    def asked_at(self, number: int) -> Value:
        """The player who decided a step. None for a roll or a draw."""
        request = self._session.steps[number - 1].request
        return request.player if isinstance(request, Decision) else None

    def first_sealed_with(self, number: int) -> int:
        """The first step of the `together` that a step lies in; or else that step."""
        steps = self._session.steps
        if (within := steps[number - 1].within).body is None:
            return number
        return next(at for at, each in enumerate(steps, 1) if each.within.block == within.block)

    def own_last_decision(self) -> int | None:
        """The steps before it, if it has been followed only by decisions, of anyone's."""
        is_over = self.victory or self._whole.fault
        for number in () if is_over else range(len(self.steps), 0, -1):
            step = self._session.steps[number - 1]
            if step.is_chance or self._has_revealed(number):
                break
            if self.asked_at(number) is self.player and self.is_by_hand(number):
                return None if step.within.body is not None else number - 1
        return None

    def _has_revealed(self, number: int) -> bool:
        return self._session.is_unsealed(number)

    def undo(self, advice: str) -> None:
        """`advice` says how this front end's user goes back further."""
        if self._session is not self._whole:
            self._whole.unseal(self.player)
        elif self.undo_point() is None and self._session.undo_point() is not None:
            raise error("no-undo", "the last decision is not yours to take back", None, advice)
        else:
            self._session.undo(advice)

    # ---- The log, and why

    @property
    def steps(self) -> Sequence[Step]:
        return self._session.steps

    def events_of(self, first: int, last: int | None = None) -> Stretch:
        return self._session.events_of(first, last)

    def is_by_hand(self, number: int) -> bool:
        """Whether a step was a person's decision."""
        step = self._session.steps[number - 1]
        return step.is_free and self._session.is_by_hand(step)

    def last_result(self) -> int:
        return self._session.last_result()

    def action_under_way(self) -> Act | None:
        return self._session.action_under_way()

    def whole_story(self, number: int) -> Cause:
        return causes.whole_story(self._session, number)

    def cause_of_step(self, number: int) -> Cause:
        return causes.cause_of_step(self._session, number)

    def cause_of_line(self, number: int, line: int) -> Cause:
        return causes.cause_of_line(self._session, number, line)

    def why_fact(self, text: str) -> Fact:
        return causes.why_fact(self._session, text)

    def ask(self, text: str) -> Explained:
        return explain_in(self.position, text, (), (), None)

    # ---- Looking ahead

    def period_ended_by_pass(self, offer: Offer) -> str | None:
        """Its label, as the viewer has it."""
        return period_ended_by_pass(self._session, offer) and self.view().periods[-1]

    def is_risky(self, answer: Value) -> bool:
        """Whether chance would follow the answer at once. Raises if it would be refused."""
        self.asked()
        return preview_of(self._session, answer) is not None

    def forecast(self, answer: Value) -> Forecast | None:
        """The odds of that chance."""
        self.asked()
        return forecast_of(preview_of(self._session, answer))

    def sample(self, random: Random) -> Session:
        """A whole game that the viewer cannot tell from this one, with no record.

        What is hidden from them is guessed, from `random` and from nothing that they do not know.
        """
        return self._session.unsealed(random)
