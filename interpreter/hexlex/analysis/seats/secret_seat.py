"""A seat at a game with secrets. Whatever it gives is made from what its viewer knows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

from hexlex.analysis.causes import Cause, Fact, read_fact
from hexlex.analysis.seats.forecasts import Forecast, Forecaster
from hexlex.analysis.seats.seat import Seat
from hexlex.analysis.seats.stories import last_change, story_of
from hexlex.checker import ir
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.values import Value
from hexlex.game.game import Step, Stretch
from hexlex.game.knowledge.guessing.sampler import Guesswork, Sampler
from hexlex.game.knowledge.history import Knowledge
from hexlex.game.knowledge.prompts import ViewersPrompt, discreetly
from hexlex.game.knowledge.retelling import needs_no_secret
from hexlex.game.players import Chance, Seats, is_open_roll
from hexlex.game.records.writer import RecordError
from hexlex.game.session import Session
from hexlex.game.snapshots import PlayerView, view_of
from hexlex.loading.position import Position
from hexlex.runtime.answer_checks import BadAnswerError
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.requests import PASS, Act, Decision, Offer, Request

_DEAD_END = "dead-end"


def seat_at(session: Session, player: Value) -> Seat:
    """A player's seat, or with None a spectator's."""
    sort = SecretSeat if session.has_secrets else Seat
    return sort(session, player, is_referee=False)


class SecretSeat(Seat):
    keeps_secrets = True

    def __init__(self, session: Session, player: Value, *, is_referee: bool = False) -> None:
        super().__init__(session, player, is_referee=False)
        self._guessing: Forecaster | None = None

    @property
    def _knowledge(self) -> Knowledge:
        return self._session.knowledge(self.player)

    # ---- How the game stands

    @property
    def position(self) -> Position:
        position = self._knowledge.now.position
        return replace(position, state=position.state.copy())

    @property
    def stage_position(self) -> Position:
        return self.position

    def view(self) -> PlayerView:
        return replace(view_of(self.position), player=self.player)

    @property
    def seed(self) -> int | None:
        """It would foretell the dice and the draws, and tell those that were secret."""
        return None

    def fault_diagnostics(self) -> list[Diagnostic]:
        fault = self._whole.fault
        return [*discreetly(fault).diagnostics] if fault else []

    def take_warnings(self) -> list[Diagnostic]:
        """That a machine player backed out of a dead end would say how it stands."""
        return [each for each in self._whole.take_warnings() if each.code != "taken-back"]

    # ---- Requests and answers

    @property
    def request(self) -> Request | None:
        request = self._session.game.request
        return request and self._knowledge.now.after.request(request)

    def _may_answer(self, request: Request) -> bool:
        is_open = isinstance(request, Decision) or is_open_roll(request)
        return is_open and super()._may_answer(request)

    @property
    def prompt(self) -> ViewersPrompt | None:
        session, now = self._session, self._knowledge.now
        if not ((request := session.game.request) and self._is_due(request)):
            return None
        # Which of two labels that look alike is which piece must not follow the pieces' order.
        shuffler = Random(f"{session.seats.chance.seed}:labels:{len(session.steps)}")
        renaming = now.after.renaming(shuffler)
        own = now.after.request(request, renaming)
        return ViewersPrompt(session.game, own, now.position, renaming)

    def answer(self, answer: Value, *, at_random: bool = False) -> None:
        prompt = self.asked()
        assert isinstance(prompt, ViewersPrompt)
        try:
            self._give(prompt.meant(answer), at_random)
        except HexlexError as raised:
            failure = _reworded(raised, prompt, answer)
        else:
            return
        raise failure  # Out here it does not carry the true error along.

    def undo_point(self) -> int | None:
        count = None if self.victory or self._session.fault else super().undo_point()
        later = () if count is None else range(count + 1, len(self.steps) + 1)
        acts = (each for each in later if isinstance(self.steps[each - 1].answer, Act))
        return count if all(needs_no_secret(self._knowledge, each) for each in acts) else None

    def _has_revealed(self, number: int) -> bool:
        return super()._has_revealed(number) or self._knowledge.observations[number].reveals

    def undo(self, advice: str) -> None:
        if self.undo_point() is None:
            message = "there is no decision of yours since the last roll, draw or reveal"
            raise error("no-undo", message, None, "what has been seen cannot be taken back")
        super().undo(advice)

    # ---- The log, and why

    @property
    def steps(self) -> Sequence[Step]:
        return [each.step for each in self._knowledge.observations if each.step]

    def events_of(self, first: int, last: int | None = None) -> Stretch:
        return self._knowledge.stretch(first, first if last is None else last)

    def is_by_hand(self, number: int) -> bool:
        request = self.steps[number - 1].request
        is_a_person = isinstance(request, Decision) and not self._session.seats.of_side(
            request.player
        )
        return is_a_person and not request.forced

    def last_result(self) -> int:
        latest_first = list(enumerate(self.steps, 1))[::-1]
        for number, step in latest_first:
            if step.is_chance:
                return number
            if isinstance(step.answer, Act) and self.is_by_hand(number):
                break
        return next((number for number, step in latest_first if step.answer is not PASS), 0)

    def action_under_way(self) -> Act | None:
        steps = self.steps
        if not steps or isinstance(self.request, Offer | None):
            return None
        taken = next((each for each in reversed(steps) if isinstance(each.request, Offer)), None)
        is_open = taken and isinstance(taken.answer, Act) and self._session.action_under_way()
        return taken.answer if taken and is_open else None

    def whole_story(self, number: int) -> Cause:
        self._session.require_step(number)
        return story_of(self._knowledge, number)

    cause_of_step = whole_story

    def cause_of_line(self, number: int, line: int) -> Cause:
        self._session.require_step(number)
        return story_of(self._knowledge, number, line)

    def why_fact(self, text: str) -> Fact:
        fact = read_fact(self.ask(text))
        return last_change(self._knowledge, fact) if fact.state else fact

    # ---- Looking ahead

    def is_risky(self, answer: Value) -> bool:
        self._require_allowed(answer)
        return self._has_chance and self._forecaster.is_risky(answer)

    def forecast(self, answer: Value) -> Forecast | None:
        self._require_allowed(answer)
        return self._forecaster.forecast(answer) if self._has_chance else None

    def _require_allowed(self, answer: Value) -> None:
        """It tells no more than the prompt's options do."""
        prompt = self.asked()
        assert isinstance(prompt, ViewersPrompt)
        machine = self._session.game.machine.copy()
        try:
            machine.answer(prompt.meant(answer))
        except HexlexError as raised:
            failure = _reworded(raised, prompt, answer) if machine.request else None
        else:
            return
        if failure:
            raise failure

    @cached_property
    def _has_chance(self) -> bool:
        game = self._session.game
        dependencies = game.position.program.active_rules.dependencies
        return bool(dependencies.footprint(game.call.action).uses & {ir.Roll, ir.Draw})

    @property
    def _forecaster(self) -> Forecaster:
        self._guessing = self._guessing or Forecaster(Guesswork(self._knowledge))
        self._guessing.guesswork.turn_to(self._knowledge)
        return self._guessing

    def sample(self, random: Random) -> Session:
        seats = Seats(Chance(random.randrange(1 << 30)), self._session.seats.random, own_dice=False)
        guessed = Sampler(self._forecaster.guesswork, random).attempt().game
        return Session(guessed, self.name, seats).unsealed(random)


def _reworded(failure: HexlexError, prompt: ViewersPrompt, answer: Value) -> HexlexError:
    if isinstance(failure, RecordError) or prompt.is_chance:
        return failure
    if failure.diagnostics[0].code == _DEAD_END:
        message = "that leads to a dead end, with no legal action and no leave to pass"
        return error(_DEAD_END, message, None, "answer otherwise, or undo")
    is_refused = isinstance(failure, Refusal | BadAnswerError)
    return prompt.refusal(answer) if is_refused else discreetly(failure)
