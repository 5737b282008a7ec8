"""The game that is being played, with its record and its log."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path
from time import monotonic

from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.values import Value
from hexlex.game.game import Game
from hexlex.game.records.fingerprints import fingerprint
from hexlex.game.records.reader import Line
from hexlex.game.records.replay import Difference, Replay
from hexlex.game.records.writer import RecordFile, RecordWriter, free_path
from hexlex.game.seats import Seats
from hexlex.loading.position import Position
from hexlex.runtime.budget import RunBudget
from hexlex.runtime.linkage import Mode
from hexlex.runtime.requests import Decision, Request
from hexlex.web.log import LogEntry, latest_entry
from hexlex.web.served_ruleset import ServedRuleset, own_options

# How long the server answers unasked before it lets the page catch up.
_SECONDS_AT_A_TIME = 0.25

_Stamp = tuple[int, int]


class Sitting:
    """Its record is begun at the first decision, so that a mere look leaves no file behind."""

    def __init__(
        self,
        version: ServedRuleset,
        name: str,
        game: Game,
        log: list[LogEntry],
        seats: Seats,
        folder: Path,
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
        self.warnings: list[Diagnostic] = []  # Of the record that it was loaded from.
        self._folder = folder
        self._writer = RecordWriter(game)
        self._budget = RunBudget(game.machine)
        self._unwritten: list[Line] = []
        self._as_written: _Stamp | None = None

    @classmethod
    def new(
        cls, version: ServedRuleset, name: str, position: Position, seats: Seats, folder: Path
    ) -> Sitting:
        game = Game(position, Mode.TRACED)
        sitting = cls(version, name, game, [latest_entry(game)], seats, folder)
        sitting._unwritten = [sitting._header(sitting._writer)]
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
        self.file, self._as_written = file, _stamp(file.path)
        if holder:
            holder.file = None

    def close(self) -> None:
        if self.file:
            self.file.close()

    @property
    def chosen_options(self) -> frozenset[str]:
        """Those that the position does not turn on itself."""
        position = self.game.position
        return position.program.active_rules.options - own_options(position)

    @property
    def asked(self) -> Request | None:
        """The request, if it is for a person."""
        request = self.game.request
        return request if request and self.seats.is_by_hand(request) else None

    def answer(self, answer: Value) -> None:
        self._step(answer)
        self._budget = RunBudget(self.game.machine)
        self.run_on(may_decide=False)

    def run_on(self, *, may_decide: bool) -> None:
        """Rolls dice, and makes forced choices and at most one of the random player's."""
        game = self.game
        deadline = monotonic() + _SECONDS_AT_A_TIME
        while (request := game.request) and not self.asked and monotonic() < deadline:
            if isinstance(request, Decision) and not request.forced:
                if not may_decide:
                    return
                may_decide = False
            self._budget.charge(game.machine)
            try:
                (answer,) = request.forced or (game.seeded_answer(self.seats.seed),)
            except HexlexError as failure:
                self.stop(failure)
            else:
                self._step(answer)

    def stop(self, failure: HexlexError) -> None:
        """The rules failed as the options were worked out."""
        try:
            self._keep_record()
        finally:
            self.game.fault = failure
        self._write(self._writer.unanswerable(), begins=False)

    def go_back(self, count: int) -> None:
        if count < len(self.game.steps):
            self._keep_record()
            self._write({"back_to": count}, begins=False)
            self.game.rewind(count)
            del self.log[count + 1 :]
            self._budget = RunBudget(self.game.machine)

    def undo(self) -> None:
        count = self.game.undo_point(self.seats.is_person)
        if count is None:
            message = "there is no decision of yours since the last roll or draw"
            raise error("no-undo", message, None, "open a line of the log, and rewind to it")
        self.go_back(count)

    def saved(self) -> Path:
        self._keep_record()
        if not self.file:
            self._begin_record(self._unwritten)
        assert self.file
        return self.file.path

    def holds(self, path: Path) -> bool:
        """Whether the file there is this game's record, as it was last written."""
        if not self.file or self.file.path != path:
            return False
        return self._as_written is not None and self._as_written == _stamp(path)

    def _keep_record(self) -> None:
        """Writes the game to a new file, if its own has been removed, replaced or cut."""
        lost = self.file
        if not lost or self.holds(lost.path):
            return
        again = Game(self.game.position)
        writer = RecordWriter(again)
        lines = [self._header(writer)]
        for step in self.game.steps:
            again.answer(step.answer)
            lines.append(writer.last_step())
        if self.game.fault and not again.fault:
            lines.append(self._writer.unanswerable())
        self._begin_record(lines)
        lost.close()

    def _header(self, writer: RecordWriter) -> Line:
        seed, title = None if self.seats.own_dice else self.seats.seed, self.name
        path = self._folder / "record"
        return writer.header(path, title or "an empty position", seed, self.seats.random)

    def _step(self, answer: Value) -> None:
        """An answer that cannot be saved is taken back."""
        game = self.game
        self._keep_record()
        game.answer(answer)
        step = game.steps[-1]
        try:
            begins = step.is_free or self.seats.is_by_hand(step.request)
            self._write(self._writer.last_step(), begins=begins)
        except HexlexError:
            game.rewind(len(game.steps) - 1)
            raise
        self.log.append(latest_entry(game))

    def _write(self, line: Line, *, begins: bool) -> None:
        if self.file:
            self.file.add(line)
            self._as_written = _stamp(self.file.path)
        elif begins:
            self._begin_record([*self._unwritten, line])
        else:
            self._unwritten.append(line)

    def _begin_record(self, lines: list[Line]) -> None:
        path = free_path(self._folder, f"{self.version.ruleset.files.name}-{self.name or 'game'}")
        try:
            self.file = RecordFile.create(path, lines)
        except OSError as failure:
            raise unwritable(path, failure) from None
        self._as_written = _stamp(path)


def _stamp(path: Path) -> _Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size


def unwritable(path: Path, failure: OSError) -> HexlexError:
    message = f"cannot save the game as `{path}`: {failure.strerror}"
    return error("cannot-write", message, None, "run `hexlex serve` in a folder that you can write")
