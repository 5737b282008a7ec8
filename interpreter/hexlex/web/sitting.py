"""The game that is being played, with its record and its log."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path
from time import monotonic

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Value
from hexlex.game.fingerprints import fingerprint
from hexlex.game.game import Game
from hexlex.game.record import Line
from hexlex.game.recording import RecordFile, Scribe, free_path
from hexlex.game.replay import Difference, Replay
from hexlex.game.seats import Seats
from hexlex.runtime.context import Mode
from hexlex.runtime.position import Position
from hexlex.runtime.requests import Decision, Request
from hexlex.web.log import Entry, latest_entry
from hexlex.web.version import Version, own_options

# How long the server answers unasked before it lets the page catch up.
_SECONDS_AT_A_TIME = 0.25


class Sitting:
    """Its record is begun at the first decision, so that a mere look leaves no file behind."""

    def __init__(
        self, version: Version, name: str, game: Game, log: list[Entry], seats: Seats, folder: Path
    ) -> None:
        """The game is traced, and the log has an entry for its start and for each step."""
        self.version = version
        self.name = name
        self.game = game
        self.log = log
        self.seats = seats
        self.file: RecordFile | None = None
        # Why the game is still under older rules than those on the disk.
        self.held_back: Difference | HexlexError | None = None
        self._folder = folder
        self._scribe = Scribe(game)
        self._unattended = 0
        self._unwritten: list[Line] = []

    @classmethod
    def new(
        cls, version: Version, name: str, position: Position, seats: Seats, folder: Path
    ) -> Sitting:
        game = Game(position, Mode.TRACED)
        sitting = cls(version, name, game, [latest_entry(game)], seats, folder)
        seed, title = None if seats.own_dice else seats.seed, name or "an empty position"
        sitting._unwritten = [sitting._scribe.header(folder / "record", title, seed, seats.random)]
        sitting.run_on(may_decide=False)
        return sitting

    def take_over(self, done: Replay, holder: Sitting | None) -> None:
        """`holder` has the record open, and keeps it if this fails."""
        lines: list[Line] = [{"back_to": len(self.game.steps)}] if done.difference else []
        lines += [{"rules": fingerprint(self.game.position)}] if done.rules_changed else []
        with ExitStack() as undoing:
            file = holder.file if holder else undoing.enter_context(RecordFile.reopen(done.record))
            assert file
            file.add(*lines)
            undoing.pop_all()
        self.file = file
        if holder:
            holder.file = None

    def close(self) -> None:
        if self.file:
            self.file.close()

    @property
    def chosen_options(self) -> frozenset[str]:
        """Those that the position does not turn on itself."""
        position = self.game.position
        return position.program.edition.options - own_options(position)

    @property
    def asked(self) -> Request | None:
        """The request, if it is for a person."""
        request = self.game.request
        return request if request and self.seats.is_by_hand(request) else None

    def answer(self, answer: Value) -> None:
        self._step(answer)
        self._unattended = 0
        self.run_on(may_decide=False)

    def run_on(self, *, may_decide: bool) -> None:
        """Rolls dice, and makes forced choices and at most one of the random player's."""
        game, limits = self.game, self.version.ruleset.limits
        deadline = monotonic() + _SECONDS_AT_A_TIME
        while (request := game.request) and not self.asked and monotonic() < deadline:
            if isinstance(request, Decision) and not request.forced:
                if not may_decide:
                    return
                may_decide = False
            self._unattended += 1
            if self._unattended > limits.answers:
                raise limits.exceeded("answers", "the game goes on without end", request.site.span)
            try:
                (answer,) = request.forced or (game.seeded_answer(self.seats.seed),)
            except HexlexError as failure:
                self.stop(failure)
            else:
                self._step(answer)

    def stop(self, failure: HexlexError) -> None:
        """The rules failed as the options were worked out."""
        self.game.fault = failure
        self._write(self._scribe.unanswerable(), begins=False)

    def go_back(self, count: int) -> None:
        if count < len(self.game.steps):
            self._write({"back_to": count}, begins=False)
            self.game.rewind(count)
            del self.log[count + 1 :]
            self._unattended = 0

    def undo(self) -> None:
        count = self.game.undo_point(self.seats.is_person)
        if count is None:
            message = "there is no decision of yours since the last roll or draw"
            raise error("no-undo", message, None, "open a line of the log, and rewind to it")
        self.go_back(count)

    def saved(self) -> Path:
        if not self.file:
            self._begin_record([])
        assert self.file
        return self.file.path

    def _step(self, answer: Value) -> None:
        """An answer that cannot be saved is taken back."""
        game = self.game
        game.answer(answer)
        step = game.steps[-1]
        try:
            begins = step.is_free or self.seats.is_by_hand(step.request)
            self._write(self._scribe.last_step(), begins=begins)
        except HexlexError:
            game.rewind(len(game.steps) - 1)
            raise
        self.log.append(latest_entry(game))

    def _write(self, line: Line, *, begins: bool) -> None:
        if self.file:
            self.file.add(line)
        elif begins:
            self._begin_record([line])
        else:
            self._unwritten.append(line)

    def _begin_record(self, lines: list[Line]) -> None:
        path = free_path(self._folder, f"{self.version.ruleset.files.name}-{self.name or 'game'}")
        try:
            self.file = RecordFile.create(path, self._unwritten + lines)
        except OSError as failure:
            raise unwritable(path, failure) from None


def unwritable(path: Path, failure: OSError) -> HexlexError:
    message = f"cannot save the game as `{path}`: {failure.strerror}"
    return error("cannot-write", message, None, "run `hexlex serve` in a folder that you can write")
