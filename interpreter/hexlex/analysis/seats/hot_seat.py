"""Several people at one screen."""

from __future__ import annotations

from dataclasses import replace

from hexlex.analysis.seats.seat import Seat
from hexlex.analysis.seats.secret_seat import seat_at
from hexlex.core.diagnostics import error
from hexlex.core.values import Value
from hexlex.game.session import Session
from hexlex.runtime.requests import Decision


class HotSeat:
    """Says whose seat the screen shows.

    With no secrets, or `as_referee`, that is the referee's. A person who plays alone keeps their
    own. Among several, each must `take` the screen when they are `due`.
    """

    def __init__(self, session: Session, *, as_referee: bool = False) -> None:
        self._session = session
        self._seats: dict[Value, Seat] = {}
        is_open = not (session.has_secrets or session.has_seals)
        self._referee = Seat(session) if as_referee or is_open else None
        players = session.start_position.world.rulebook.players
        everyone = players.members.values() if players else ()
        self._people = [each for each in everyone if not session.seats.of_side(each)]
        self._holder = self._people[0] if len(self._people) == 1 else None
        if not self._referee:
            session.seats = replace(session.seats, deals_secrets=True)

    def _seat_of(self, player: Value) -> Seat:
        if player not in self._seats:
            self._seats[player] = seat_at(self._session, player)
        return self._seats[player]

    @property
    def seat(self) -> Seat:
        """That of whoever last took the screen; before that, a spectator's."""
        return self._referee or self._seat_of(self._holder)

    @property
    def due(self) -> Value:
        """The player who must take the screen before the game can go on, if there is one."""
        request = self._session.game.request
        if self._referee or not self._session.needs_a_person:
            return None
        asked = request.player if isinstance(request, Decision) else self._holder
        asked = asked or next(iter(self._people), None)
        return None if asked is self._holder else asked

    @property
    def keeps_secrets(self) -> bool:
        return not self._referee

    def leave(self) -> None:
        """If someone else is due, the screen shows a spectator's seat until they take it."""
        self._holder = None if self.due else self._holder

    def take(self) -> None:
        self._holder = self.due or self._holder

    def require_referee(self, deed: str, advice: str) -> None:
        """For what would tell a player more than they may know."""
        if self.keeps_secrets:
            raise error(
                "secret", f"this game keeps secrets, so only a referee can {deed}", None, advice
            )
