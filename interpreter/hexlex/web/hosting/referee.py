"""The host's place at one game: every secret, the whole record, and rewinds. It answers nothing."""

from __future__ import annotations

from hexlex.analysis.seats import Seat
from hexlex.web.form import Form, Json
from hexlex.web.hosting.game import REFEREE, HostedGame
from hexlex.web.hosting.guests import Requests, Spectator
from hexlex.web.play import excerpt_json, record_json
from hexlex.web.problems import problems_json
from hexlex.web.seat_page import SeatPage


class Referee(Spectator):
    role = "referee"

    def __init__(self, game: HostedGame) -> None:
        super().__init__(game, REFEREE)

    def requests(self) -> Requests:
        return super().requests() | {
            "game/rewind": self._rewind,
            "game/record": self._record,
            "game/excerpt": self._excerpt,
        }

    def _take_seat(self) -> Seat:
        return Seat(self._game.session)

    def _page_for(self, name: str, form: Form) -> SeatPage:
        return self._current(form)

    def _view(self, form: Form) -> Json:
        view, warnings = super()._view(form), self._game.session.take_warnings()
        return view | {"can_undo": False, "warnings": problems_json(warnings)}

    def _rewind(self, form: Form) -> Json:
        self._current(form)
        session = self._game.session
        session.rewind(form.number("step", len(session.steps)))
        self._game.has_moved()
        return self._view(form)

    def _record(self, form: Form) -> Json:
        self._current(form)
        assert self._game.session.recorder
        return record_json(self._game.session.recorder.begin())

    def _excerpt(self, form: Form) -> Json:
        self._current(form)
        return excerpt_json(self._game.session, form)
