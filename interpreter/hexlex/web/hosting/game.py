"""One hosted game: its own reading of the rules, its session, and the thread that works on both."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.values import Value, ending
from hexlex.core.wording import joined
from hexlex.game.players import Seats, SystemChance
from hexlex.game.records.reader import read_record
from hexlex.game.records.replay import replay_record
from hexlex.game.session import Session
from hexlex.game.sides import players_in_play
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.web.form import Form
from hexlex.web.handles import fresh_number
from hexlex.web.hosting.store import StoredGame, new_key
from hexlex.web.served_ruleset import ServedRuleset

REFEREE = ""  # Among the viewers, who go by their seats' names. None is a spectator.
# How long it answers for dice and machine players before it lets a request in.
_SECONDS_AT_A_TIME = 0.25


class StoppedError(HexlexError):
    """The game cannot be taken up. Only the host is told why."""


@dataclass(frozen=True)
class TakeBack:
    """A player's wish to keep only so many steps, and who has yet to agree."""

    player: Value
    keep: int
    awaited: frozenset[Value]


class HostedGame:
    """Other threads may read `revisions` and `standing`. All else is for its `worker` alone.

    A viewer's revision changes only when something that they can see does.
    """

    def __init__(
        self, ruleset: LoadedRuleset, folder: Path, stored: StoredGame, save: Callable[[], None]
    ) -> None:
        self.stored, self.worker = stored, ThreadPoolExecutor(1)
        self.started = fresh_number()
        self.revisions: dict[str | None, int] = {}
        self.standing = "Nobody has opened it since the server started."
        self.take_back: TakeBack | None = None
        self.refusal: tuple[Value, Value] | None = None  # Who wished to take back, and who refused.
        self._reading = ruleset.given_as, ruleset.options, ruleset.limits
        self._folder, self._save = folder, save
        self._version: ServedRuleset | None = None
        self._session: Session | None = None
        self._seen: dict[str | None, object] = {}
        self._is_running_on = False

    def close(self) -> None:
        self.worker.shutdown(cancel_futures=True)
        if self._session:
            self._session.close()

    def revision(self, viewer: str | None) -> int:
        return self.revisions.get(viewer, self.started)

    # ---- Opening it

    @property
    def version(self) -> ServedRuleset:
        if self._version is None:
            try:
                self._version = ServedRuleset(LoadedRuleset(*self._reading))
            except HexlexError as failure:
                raise self._stopped(failure) from None
        return self._version

    def begin(self, form: Form) -> None:
        """Starts the game and its record, and gives each person a key."""
        version, name, random = self.version, form.text("position"), form.texts("random")
        options = version.ruleset.settings((each, None) for each in form.texts("options"))
        position = version.position(name, options)
        machines = Seats.taken(version.ruleset.rulebook, random, None, own_dice=False).random
        seats = Seats(SystemChance(), machines, own_dice=False)
        people = [each for each in players_in_play(position) if not seats.of_side(each)]
        if not people:
            raise error("no-people", "no person has a seat", None, "leave a side to a person")
        self._session = Session.start(position, name, seats, folder=self._folder)
        assert self._session.recorder
        self.stored.record = self._session.recorder.begin().name
        self.stored.seats = {each: new_key() for each in people}
        self.run_on()

    @property
    def session(self) -> Session:
        if self._session is None:
            self._session = self._resumed()
            self.run_on()
        return self._session

    def _resumed(self) -> Session:
        try:
            ruleset = self.version.ruleset
            record = read_record(self._folder / self.stored.record, ruleset.limits)
            machines = frozenset(record.header.data.get("random", ()))
            seats = Seats(SystemChance(), machines, own_dice=False)
            session = Session.resume(replay_record(record, ruleset), seats)
            if (edition := session.start_position.ruleset) is not ruleset:
                self._version = ServedRuleset(edition)
        except HexlexError as failure:
            self._version = None  # The host may mend the rules, or the record.
            raise self._stopped(failure) from None
        return session

    def _stopped(self, failure: HexlexError) -> StoppedError:
        self.standing = f"It cannot be taken up: {failure.diagnostics[0].message}."
        return StoppedError(*failure.diagnostics)

    # ---- Keeping it going

    def run_on(self) -> None:
        """After any change: rolls dice and plays for machines, and then tells the viewers."""
        session, deadline = self.session, monotonic() + _SECONDS_AT_A_TIME
        try:
            while session.step():
                if monotonic() > deadline:
                    self._run_on_later()
                    break
        except HexlexError as failure:
            if failure.diagnostics[0].code != "limit":
                raise
            session.stop(failure)
        finally:
            self._publish()

    def _run_on_later(self) -> None:
        def later() -> None:
            self._is_running_on = False
            self.run_on()

        if not self._is_running_on:
            self._is_running_on = True
            with suppress(RuntimeError):  # The game is being closed.
                self.worker.submit(later)

    def catch_up(self) -> None:
        """Tries again, if the record could not be written as the dice were rolled."""
        session = self.session
        if session.prompt and not (session.needs_a_person or self._is_running_on):
            self.run_on()

    def _publish(self) -> None:
        session = self.session
        for viewer in (*self.stored.seats, None, REFEREE):
            side = session if viewer == REFEREE else session.side_of(session.player(viewer))
            asking = (self.take_back, self.refusal) if viewer else None
            seen = side, side.steps[-1:], session.fault, asking
            if seen != self._seen.get(viewer):
                self._seen[viewer], self.revisions[viewer] = seen, self.revision(viewer) + 1
        awaited = joined(str(each.player) for each in session.prompts())
        self.standing = f"Waiting for {awaited}." if awaited else "The rules are running."
        if not session.prompt:
            result = ending(session.victory[0]) if session.victory else "it has ended"
            self.standing = "Stopped by a fault." if session.fault else f"Over: {result}."
        path = session.recorder.path if session.recorder else None
        if path and path.name != self.stored.record:  # It was written again under another name.
            self.stored.record = path.name
            self._save()

    def has_moved(self) -> None:
        """A wish to take back is of the game as it stood."""
        self.take_back = self.refusal = None
        self.run_on()

    # ---- Taking back

    def wish_back(self, wish: TakeBack) -> None:
        self.take_back, self.refusal = wish, None
        if wish.awaited:
            self._publish()
        else:
            self.session.rewind(wish.keep)
            self.has_moved()

    def reply(self, player: Value, *, agrees: bool) -> None:
        """The player who asked can withdraw, by not agreeing."""
        wish = self.take_back
        if not wish or (player not in wish.awaited and (agrees or player is not wish.player)):
            raise HexlexError(Diagnostic("not-asked", "nobody is asking you", None, "look again"))
        if agrees:
            self.wish_back(TakeBack(wish.player, wish.keep, wish.awaited - {player}))
        else:
            self.take_back = None
            self.refusal = None if player is wish.player else (wish.player, player)
            self._publish()
