"""One terminal for several people: each is told what they missed, and nothing of the last."""

from __future__ import annotations

import sys
from collections.abc import Callable

from rich.text import Text

from hexlex.analysis.seats import HotSeat, Seat
from hexlex.cli.terminal import screen, show
from hexlex.render.text.narration import step_code, told_lines

_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # The last wipes what has scrolled off, too.


class SharedScreen:
    """`read` shows a prompt and waits for a line."""

    def __init__(self, hot_seat: HotSeat, read: Callable[[str], str]) -> None:
        self._hot_seat, self._read = hot_seat, read
        self.skip()
        steps = hot_seat.seat.steps
        while self._sealed and self._count and steps[self._count - 1].is_chance:
            self._count -= 1  # A sealed body's dice fall as soon as its seat is looked at.

    def skip(self) -> None:
        """Takes the steps so far as told."""
        seat = self._hot_seat.seat
        self._count = len(seat.steps)
        self._sealed = [*map(step_code, seat.steps)] if seat.is_sealed else []

    def tell(self) -> None:
        """When a `together` is unsealed, others' steps may come before those that were told."""
        pairs = enumerate(zip(self._sealed, self._hot_seat.seat.steps, strict=False))
        told = next((at for at, (old, new) in pairs if old != step_code(new)), self._count)
        self._tell_from(told + 1)

    def _tell_from(self, first: int) -> None:
        seat, width = self._hot_seat.seat, screen().width
        for number in range(first, len(seat.steps) + 1):
            show(told_lines(seat.events_of(number), width))
        self.skip()

    def hand_over(self) -> None:
        """Piped answers have one author, so nothing is covered or waited for."""
        hot_seat, due = self._hot_seat, self._hot_seat.due
        if sys.stdin.isatty():
            if hot_seat.seat.player is not None:
                self._read(f"It is for {due} to play. Press Enter to clear the screen.")
                _clear()
            self._read(f"Pass the screen to {due}, who presses Enter.")
        hot_seat.take()
        show([Text(f"── As {due} knows it", "bold")])
        self._tell_from(_last_at_the_screen(hot_seat.seat))


def _clear() -> None:
    print(_CLEAR, end="", flush=True)
    if readline := sys.modules.get("readline"):
        readline.clear_history()


def _last_at_the_screen(seat: Seat) -> int:
    """The step of their last decision, or the first of the `together` that it was made in."""
    own = (each for each in range(len(seat.steps), 0, -1) if seat.asked_at(each) is seat.player)
    last = next(filter(seat.is_by_hand, own), 0)
    return last and seat.first_sealed_with(last)
