"""The game that the workbench has open."""

from __future__ import annotations

from time import monotonic

from hexlex.analysis.seats import HotSeat, Seat
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.game.records.audit import DiceAudit
from hexlex.game.records.replay import Difference
from hexlex.game.redo import Redo
from hexlex.game.session import Session
from hexlex.opponent.computer import Computer
from hexlex.opponent.seating import with_computers
from hexlex.web.served_ruleset import ServedRuleset, own_options

# How long the server answers unasked before it lets the page catch up.
_SECONDS_AT_A_TIME = 0.25


class ServedGame:
    """A session, with the reading of the rules that it runs under and the seat on show."""

    def __init__(self, version: ServedRuleset, session: Session, *, as_referee: bool) -> None:
        self.version = version
        self.session = session
        session.seats = with_computers(session.seats)
        self.adviser = Computer(seed=session.seats.chance.seed)  # It gives the hints.
        self.hot_seat = HotSeat(session, as_referee=as_referee)
        self.redo = Redo(session)
        # Why the game is still under older rules than those on the disk.
        self.held_back: Difference | HexlexError | None = None
        self.warnings: list[Diagnostic] = []  # Of the record that it was loaded from.
        self.audit: DiceAudit | None = None  # Likewise.

    @property
    def seat(self) -> Seat:
        return self.hot_seat.seat

    @property
    def chosen_options(self) -> frozenset[str]:
        """Those that the position does not turn on itself."""
        position = self.session.start_position
        return position.program.active_rules.options - own_options(position)

    def run_on(self, *, decisions: int) -> None:
        """Rolls dice and makes forced choices, but only so many decisions, for the page to show."""
        session, deadline = self.session, monotonic() + _SECONDS_AT_A_TIME
        while (prompt := session.prompt) and monotonic() < deadline:
            decisions -= not (prompt.is_chance or prompt.request.forced)
            if decisions < 0 or not session.step():
                return
