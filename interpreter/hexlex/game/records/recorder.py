"""Keeping a game's record up to date as the game is played."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path

from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.game.game import Game
from hexlex.game.players import Seats
from hexlex.game.records.fingerprints import fingerprint
from hexlex.game.records.reader import HeldAnswers, Line
from hexlex.game.records.replay import Replay
from hexlex.game.records.writer import (
    RecordError,
    RecordFile,
    RecordWriter,
    free_path,
    sealed_lines,
    whole_record,
)


class Recorder:
    """The keeper of one game's record. Until `begin`, it leaves no file behind.

    `warnings` gathers what the players should know about the file, for a front end to take.
    """

    def __init__(self, game: Game, name: str, seats: Seats, folder: Path) -> None:
        self.warnings: list[Diagnostic] = []
        self._game = game
        self._name = name
        self._seats = seats
        self._folder = folder
        self._writer = RecordWriter(game)
        self._file: RecordFile | None = None
        self._held: HeldAnswers = {}

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    def holds(self, path: Path) -> bool:
        """Whether the file there is this game's record, as it was last written."""
        return bool(self._file and self._file.path == path and self._file.is_intact)

    def begin(self, path: Path | None = None) -> Path:
        """Makes sure that the game so far is in a file: a new one at `path`, or in the folder."""
        if self._file:
            self._add()
            return self._file.path
        game, seats = self._game, self._seats
        stem = f"{game.position.ruleset.files.name}-{Path(self._name).stem or 'game'}"
        path = path or free_path(self._folder, stem)
        lines = whole_record(
            game, self._name or "an empty position", path, seats.seed, seats.random, seats.computer
        )
        try:
            self._file = RecordFile.create(path, lines + sealed_lines({}, self._held))
        except OSError as failure:
            raise unwritable(path, failure) from None
        return path

    def take_over(self, replay: Replay, holder: Recorder | None, *, is_cut: bool) -> None:
        """Goes on in a replayed record. `holder` has it open, and keeps it if this fails."""
        lines: list[Line] = [{"back_to": len(self._game.steps)}] if is_cut else []
        lines += self._change_of_rules(replay)
        with ExitStack() as undoing:
            try:
                held = holder._file if holder else None
                file = held or undoing.enter_context(RecordFile.reopen(replay.record))
            except OSError as failure:
                raise unwritable(replay.record.path, failure) from None
            file.add(*lines)
            undoing.pop_all()
        self._file, self._held = file, {} if is_cut else replay.record.held
        if holder:
            holder._file = None

    def _change_of_rules(self, replay: Replay) -> list[Line]:
        """It is one line, so that a crash leaves the game under the old rules or under the new."""
        position = self._game.position
        line: Line = {"rules": fingerprint(position)}
        if (options := position.program.active_rules.options) != replay.record.options:
            line["options"] = sorted(options)
        if replay.retelling:
            line["retold"] = replay.retelling[: len(self._game.steps) + 1]
        return [line] if replay.rules_changed or replay.retelling else []

    def add_step(self, *, begins: bool) -> None:
        if self._file:
            self._add(self._writer.last_step())
        elif begins:
            self.begin()

    def add_fault(self) -> None:
        self._add(self._writer.unanswerable())

    def add_sealed(self, held: HeldAnswers, *, begins: bool) -> None:
        if begins and not self._file:
            self.begin()
        if lines := sealed_lines(self._held, held):
            self._add(*lines)
        self._held = held

    def add_rewind(self, count: int, held: HeldAnswers) -> None:
        """The sealed answers that stand share its line, so that a crash cannot part them."""
        self._add({"back_to": count} | dict(*sealed_lines({}, held)))
        self._held = held

    def _add(self, *lines: Line) -> None:
        if self._file and (warning := self._file.add(*lines)):
            self.warnings.append(warning)

    def close(self) -> None:
        if self._file:
            self._file.close()


def unwritable(path: Path, failure: OSError) -> HexlexError:
    message = f"cannot save the game as `{path}`: {failure.strerror}"
    advice = "play in a folder that you can write to"
    return RecordError(Diagnostic("cannot-write", message, None, advice))
