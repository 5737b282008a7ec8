"""The game that is being played, with its record and its log."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from rich.text import Text

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Place, Value
from hexlex.game.fingerprints import fingerprint
from hexlex.game.game import Game
from hexlex.game.record import Line
from hexlex.game.recording import RecordFile, Scribe, free_path
from hexlex.game.replay import Difference, Replay
from hexlex.game.seats import Seats
from hexlex.render.narration import happenings, step_text
from hexlex.runtime.context import Mode
from hexlex.runtime.position import Position
from hexlex.runtime.requests import Decision, Request
from hexlex.web.form import Json
from hexlex.web.version import Version, own_options

# How long the server answers unasked before it lets the page catch up.
_SECONDS_AT_A_TIME = 0.25
_NEVER_WRAPPED = 100_000
_LINE_KINDS = {"italic": "note", "bold": "heading"}


@dataclass
class Entry:
    """A step as the log tells it, and the moves that it led to."""

    told: Json
    moves: list[tuple[Place, Place]]

    @property
    def begins_a_period(self) -> bool:
        return any(each["kind"] == "heading" for each in self.told["lines"])


class Sitting:
    """Its record is begun at the first decision, so that a mere look leaves no file behind."""

    def __init__(
        self, version: Version, name: str, position: Position, seats: Seats, folder: Path
    ) -> None:
        self.version = version
        self.name = name
        self.seats = seats
        self.game = Game(position, Mode.TRACED)
        self.file: RecordFile | None = None
        self.log = [self._entry()]
        # Why the game is still under older rules than those on the disk.
        self.held_back: Difference | HexlexError | None = None
        self._folder = folder
        self._scribe = Scribe(self.game)
        self._unattended = 0
        seed = None if seats.own_dice else seats.seed
        title = name or "an empty position"
        self._unwritten = [self._scribe.header(folder / "record", title, seed, seats.random)]

    @classmethod
    def resumed(cls, version: Version, done: Replay, seats: Seats) -> Sitting:
        """Short of the step that differs, if one does. `take_over` must follow."""
        record, played = done.record, done.game
        name = record.header.data["position"]["name"]
        sitting = cls(version, name, played.position, seats, record.path.parent)
        for step in played.steps[: done.difference.step - 1 if done.difference else None]:
            sitting.game.answer(step.answer)
            sitting.log.append(sitting._entry())
        if not done.difference:
            sitting.game.fault = played.fault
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
        self.file, self._unwritten = file, []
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
        self.log.append(self._entry())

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

    def _entry(self) -> Entry:
        game = self.game
        step = game.steps[-1] if game.steps else None
        told = {
            "step": len(game.steps),
            "text": step_text(step) if step else "The game begins",
            "kind": "chance" if step and step.is_chance else "decision",
            "lines": [_line(each) for each in happenings(game, _NEVER_WRAPPED)],
        }
        moves = [
            (details[0][1], details[1])
            for site, *details in game.machine.context.events or ()
            if site and site.kind == "change" and site.subject.locates
        ]
        return Entry(told, [each for each in moves if all(each) and each[0] is not each[1]])


def unwritable(path: Path, failure: OSError) -> HexlexError:
    message = f"cannot save the game as `{path}`: {failure.strerror}"
    return error("cannot-write", message, None, "run `hexlex serve` in a folder that you can write")


def _line(line: Text) -> Json:
    return {"kind": _LINE_KINDS.get(str(line.style), "change"), "text": line.plain.strip(" ─")}
