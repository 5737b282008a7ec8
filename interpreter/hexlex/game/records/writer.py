"""Writing a game record, which is only ever added to.

Each answer is one line, written and flushed to the disk before play goes on. So a crash can tear
only the last line, which the reader leaves out. Taking answers back adds a line too.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from io import FileIO
from itertools import count
from pathlib import Path

from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.shells import command_line
from hexlex.files.encodings import Decoded
from hexlex.files.folder import resolved
from hexlex.game.answers import plain_answer
from hexlex.game.game import Game
from hexlex.game.records.fingerprints import fingerprint
from hexlex.game.records.reader import VERSION, GameRecord, Line
from hexlex.game.snapshots import Checksums
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.requests import Decision


class RecordError(HexlexError):
    """An answer could not be saved, so play must not go on."""


class RecordWriter:
    """Makes the lines of a record from a game as it is played."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._checksums = Checksums(game.position.world)
        self._section_bits = (1 << len(game.position.world.rulebook.sections)) - 1

    def checksum(self) -> str:
        return self._checksums.of(self._game.machine.state)

    def header(
        self, path: Path, position_name: str, seed: int | None = None, random: Iterable[str] = ()
    ) -> Line:
        position = self._game.position
        return {
            "record": VERSION,
            "ruleset": _seen_from(path, position.ruleset),
            "options": sorted(position.program.active_rules.options),
            "seed": seed,
            "random": sorted(random),
            "state": self.checksum(),
            "position": {
                "name": position_name,
                "files": [each.span.source.text for each in position.layers],
            },
            "rules": fingerprint(position),
        }

    def last_step(self) -> Line:
        game = self._game
        step = game.steps[-1]
        line: Line = {"step": len(game.steps), "ask": step.request.site.name}
        if isinstance(step.request, Decision):
            line["by"] = str(step.request.player)
        line["answer"] = plain_answer(step.answer)
        if game.fault:
            line["fault"] = game.fault.diagnostics[0].code
        else:
            line["state"] = self.checksum()
        return line | {"cites": f"{game.machine.context.cited & self._section_bits:x}"}

    def unanswerable(self) -> Line:
        """For a fault that arose between two answers."""
        assert self._game.fault
        return {"fault": self._game.fault.diagnostics[0].code}


def _seen_from(record: Path, ruleset: LoadedRuleset) -> str:
    """So that a record opens from any folder, and can be moved along with its ruleset."""
    if ruleset.root.is_absolute():  # It was given so, or by a bundled name.
        return ruleset.given_as
    try:
        return Path(os.path.relpath(ruleset.root.resolve(), resolved(record).parent)).as_posix()
    except ValueError:  # They are on different drives.
        return str(ruleset.root.resolve())


def save_game(played: Game, position_name: str, path: Path) -> None:
    """Writes a game that was played without a record, by playing it again."""
    game = Game(played.position)
    writer = RecordWriter(game)
    lines = [writer.header(path, position_name)]
    for step in played.steps:
        game.answer(step.answer)
        lines.append(writer.last_step())
    if played.fault and not game.fault:
        game.fault = played.fault
        lines.append(writer.unanswerable())
    RecordFile.create(path, lines).close()


class RecordFile:
    """A record that is open, and locked, for adding to."""

    def __init__(self, path: Path, mode: str) -> None:
        self.path = path
        self._file = FileIO(path, mode)
        self._size = 0
        self._is_unended = False
        self._saved = Decoded("")
        if not _lock(self._file):
            self.close()
            raise _in_use(path)

    @classmethod
    def create(cls, path: Path, lines: list[Line]) -> RecordFile:
        """Never takes another file's place, and leaves none behind if it fails."""
        try:
            file = cls(path, "x")
        except FileExistsError:
            resume = f"`hexlex replay {command_line(path)} --resume`"
            suggestion = f"go on with it by {resume}, or choose another name"
            raise error("exists", f"`{path}` already exists", None, suggestion) from None
        try:
            file.add(*lines)
        except RecordError:
            file.close()
            path.unlink()
            raise
        _flush_folder(path.parent)
        return file

    @classmethod
    def reopen(cls, record: GameRecord) -> RecordFile:
        """Cuts off a torn last line."""
        file = cls(record.path, "r+")
        if file._file.seek(0, os.SEEK_END) != record.size:  # It has grown since it was read.
            file.close()
            raise _in_use(record.path)
        file._size = file._file.truncate(record.whole_size)
        file._file.seek(file._size)
        file._is_unended, file._saved = record.is_unended, record.saved
        return file

    def add(self, *lines: Line) -> None:
        encoding, end = self._saved.encoding, self._saved.line_end
        escape = not encoding.startswith("utf")
        text = "".join(json.dumps(line, ensure_ascii=escape) + end for line in lines)
        data = left = (end * self._is_unended + text).encode(encoding, "replace")
        try:
            while left:
                left = left[self._file.write(left) :]
            os.fsync(self._file.fileno())
        except OSError as failure:
            with suppress(OSError):
                self._file.truncate(self._size)
                self._file.seek(self._size)
            raise self._cannot_write(failure) from None
        self._size, self._is_unended = self._size + len(data), False

    def _cannot_write(self, failure: OSError) -> RecordError:
        message = f"cannot write to `{self.path}`: {failure.strerror}"
        suggestion = "make room, or save it elsewhere"
        if self._size:
            resume = f"`hexlex replay {command_line(self.path)} --resume`"
            suggestion = f"the earlier answers are safe: make room, and go on with {resume}"
        return RecordError(Diagnostic("cannot-write", message, None, suggestion))

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> RecordFile:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()


def _in_use(path: Path) -> HexlexError:
    return error("in-use", f"`{path}` is being played elsewhere", None, "quit that game first")


def _lock(file: FileIO) -> bool:
    """False if another process holds it. Where there are no locks, play goes on without."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as failure:
            return not isinstance(failure, BlockingIOError)
    return True


def _flush_folder(folder: Path) -> None:
    """A new file outlives a power cut only once its folder is on the disk too."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def free_path(folder: Path, stem: str) -> Path:
    safe = "".join(char if char.isalnum() or char in "-_" else "-" for char in stem)[:80]
    paths = (folder / f"{safe}-{number}.jsonl" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
