"""The requests of a seat's link, and of a spectator's. All that they show comes from one `Seat`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from hexlex.analysis.seats import Seat, seat_at
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.game.records.writer import RecordError
from hexlex.runtime.plain import json_value
from hexlex.web.form import Form, Json
from hexlex.web.hosting.game import HostedGame, StoppedError, TakeBack
from hexlex.web.lookups import lookup_requests
from hexlex.web.play import StaleError
from hexlex.web.problems import problems_json
from hexlex.web.scenes import Scenes
from hexlex.web.seat_page import SeatPage, looking_requests, question_of
from hexlex.web.traces import Traces

Requests = dict[str, Callable[[Form], Json]]
_LONGEST_QUESTION = 500
_QUESTION_LIMITS = {"steps": 300_000, "trace_events": 20_000, "list_length": 20_000}
_HANDLES_KEPT = 50
_TOLD_OF_THE_RULES = ("number", "name", "title", "players", "sections")


def problems_for_a_guest(failure: Exception) -> list[Json]:
    """What is about the host's files, or is not foreseen, is not put into words."""
    if isinstance(failure, RecordError):
        message, advice = "the server cannot save the game", "tell the host, and then try again"
    elif isinstance(failure, StoppedError):
        message, advice = "the server cannot open this game", "the host's page says why"
    elif isinstance(failure, HexlexError):
        return problems_json(failure.diagnostics)
    else:
        message, advice = "the server has met a fault of its own", "tell the host"
    return problems_json([Diagnostic("host", message, None, advice)])


class Spectator:
    """One link's place at a game. Its scenes and traces are numbered for it alone."""

    role = "spectator"

    def __init__(self, game: HostedGame, name: str | None = None) -> None:
        self._game, self._name = game, name
        self._scenes, self._traces = Scenes(_HANDLES_KEPT), Traces(_HANDLES_KEPT)
        self._opened: SeatPage | None = None

    def requests(self) -> Requests:
        return {
            **lookup_requests(lambda: self._game.version, self._scenes, self._traces),
            **looking_requests(self._page_for),
            "ruleset": self._ruleset,
            "game/view": self._view,
        }

    def pulse(self) -> Json:
        """Any thread may ask."""
        game = self._game
        return {
            "started": game.started,
            "saves": game.started,
            "revision": game.revision(self._name),
        }

    def _take_seat(self) -> Seat:
        return seat_at(self._game.session, self._game.session.player(self._name))

    @property
    def _page(self) -> SeatPage:
        """No `cached_property`: in Python 3.11, one lock for all games would cover the opening."""
        if self._opened is None:
            self._opened = SeatPage(
                self._take_seat(), self._game.version, self._scenes, self._traces
            )
        return self._opened

    def _current(self, form: Form) -> SeatPage:
        page = self._page
        if form.number("revision") != self._game.revision(self._name):
            message = "the game has moved on"
            raise StaleError(Diagnostic("stale", message, None, "nothing was done: look again"))
        return page

    def _page_for(self, name: str, form: Form) -> SeatPage:
        page = self._current(form)
        if name == "game/ask":
            _require_modest(page.seat, question_of(form))
        return page

    def _ruleset(self, form: Form) -> Json:
        summary = self._game.version.summary()
        whose = {"role": self.role, "seat": self._name, "game": self._game.stored.title}
        return {key: summary[key] for key in _TOLD_OF_THE_RULES} | whose

    def _view(self, form: Form) -> Json:
        self._game.catch_up()
        page, question, faults = self._page, None, list[Json]()
        try:
            question = self._question(page)
        except HexlexError as failure:
            faults = problems_for_a_guest(failure)
        view, seat = page.view(question), page.seat
        return view | {
            "revision": self._game.revision(self._name),
            "fault": view["fault"] or faults,
            "awaits": "together" if seat.is_waiting else "answer" if seat.request else None,
        }

    def _question(self, page: SeatPage) -> Json | None:
        return None


class Guest(Spectator):
    """A player's link. It can answer for that player, and take back."""

    role = "player"

    def requests(self) -> Requests:
        own = {"game/answer": self._answer, "game/undo": self._undo, "game/consent": self._consent}
        return super().requests() | own

    def _question(self, page: SeatPage) -> Json | None:
        prompt = page.seat.prompt
        return (
            page.question() if prompt and not (prompt.is_chance or prompt.request.forced) else None
        )

    def _view(self, form: Form) -> Json:
        view, player = super()._view(form), self._page.seat.player
        wish, refusal = self._game.take_back, self._game.refusal
        return view | {
            "can_undo": view["can_undo"] or bool(not wish and self._wish()),
            "take_back": wish
            and {
                "player": json_value(wish.player),
                "step": wish.keep + 1,
                "awaited": sorted(map(str, wish.awaited)),
            },
            "refused_by": json_value(refusal[1]) if refusal and refusal[0] is player else None,
        }

    def _answer(self, form: Form) -> Json:
        seat = self._current(form).seat
        if (prompt := seat.asked()).is_chance:
            raise error("not-asked", "the server rolls the dice", None, "look again")
        seat.answer(prompt.read(*form.plain("answer")))
        self._game.has_moved()
        return self._view(form)

    def _wish(self) -> TakeBack | None:
        """To go back past the moves of others. In a `together`, any of them may have moved."""
        seat = self._page.seat
        if (keep := seat.own_last_decision()) is None:
            return None
        later = range(keep + 1, len(seat.steps) + 1)
        people = {self._game.session.player(each) for each in self._game.stored.seats}
        moved = {seat.asked_at(number) for number in later if seat.is_by_hand(number)}
        others = frozenset((people if seat.is_sealed else moved) - {seat.player})
        # With nobody to agree, only the seat's own undo knows whether a secret was learnt.
        return TakeBack(seat.player, keep, others) if others or not seat.keeps_secrets else None

    def _undo(self, form: Form) -> Json:
        seat = self._current(form).seat
        if seat.undo_point() is not None:
            seat.undo("")
            self._game.has_moved()
        elif wish := self._wish():
            self._game.wish_back(wish)
        else:
            message = "there is no decision of yours since the last roll, draw or reveal"
            raise error("no-undo", message, None, "the host can rewind the game")
        return self._view(form)

    def _consent(self, form: Form) -> Json:
        self._game.reply(self._current(form).seat.player, agrees=form.flag("agrees"))
        return self._view(form)


def _require_modest(seat: Seat, question: str) -> None:
    """Tries a question under tighter limits than the rules themselves run under."""
    too_much = error("limit", "this question takes too much work", None, "ask a smaller one")
    if len(question) > _LONGEST_QUESTION:
        raise too_much
    rulebook = seat.position.world.rulebook  # It is this game's own, and so is the thread.
    usual = rulebook.limits
    modest = {name: min(most, getattr(usual, name)) for name, most in _QUESTION_LIMITS.items()}
    rulebook.limits = replace(usual, **modest)
    try:
        found = seat.ask(question).diagnostics
    finally:
        rulebook.limits = usual
    if any(each.code == "limit" for each in found):
        raise too_much
