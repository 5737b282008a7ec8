"""Writing a game record, which is only ever added to.

Each answer is one line, written and flushed to the disk before play goes on. So a crash can tear
only the last line, which the reader leaves out. Taking answers back adds a line too.

While a game is played, a hidden file beside its record is locked. The record itself is not, since
on Windows nobody could then read it.
"""

from __future__ import annotations

import json
import os
import re
import weakref
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from io import FileIO
from itertools import count, takewhile
from pathlib import Path

from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.shells import command_line
from hexlex.core.values import winners
from hexlex.files.encodings import Decoded
from hexlex.files.folder import resolved
from hexlex.game.answers import plain_answer
from hexlex.game.checksums import Checksums
from hexlex.game.game import Game
from hexlex.game.records.fingerprints import fingerprint
from hexlex.game.records.reader import VERSION, GameRecord, HeldAnswers, Line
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

    def result(self) -> Line | None:
        """None until the game is over. A draw has no `winners`, and no victory lacks the key."""
        game = self._game
        if game.request or game.fault:
            return None
        return {"winners": sorted(winners(game.machine.victory))} if game.machine.victory else {}

    def outcome(self) -> Line:
        """How the game stands. The start has a state even if it meets a fault."""
        game, result = self._game, self.result()
        if game.fault and game.steps:
            return {"fault": game.fault.diagnostics[0].code}
        return {"state": self.checksum()} | ({} if result is None else {"result": result})

    def retold_step(self) -> Line:
        """What the rules decide of the last step, or of the start: all but its answer."""
        if not self._game.steps:
            return self.outcome()
        line = self.last_step()
        return {key: each for key, each in line.items() if key not in ("step", "by", "answer")}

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
            **self.outcome(),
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
        line |= self.outcome()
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


def whole_record(
    played: Game,
    position_name: str,
    path: Path,
    seed: int | None = None,
    random: Iterable[str] = (),
    computer: Mapping[str, int] | None = None,
) -> list[Line]:
    """The lines of a game that has no record yet, made by playing it again."""
    game = Game(played.position)
    writer = RecordWriter(game)
    lines = [writer.header(path, position_name, seed, random)]
    lines[0] |= {"computer": dict(computer)} if computer else {}
    for step in played.steps:
        game.answer(step.answer)
        lines.append(writer.last_step())
    if played.fault and not game.fault:
        game.fault = played.fault
        lines.append(writer.unanswerable())
    return lines


def sealed_lines(written: HeldAnswers, held: HeldAnswers) -> list[Line]:
    """The line, if one is needed, that brings a record's sealed answers up to date."""
    parts = []
    for (block, body), answers in held.items():
        if answers != (before := written.get((block, body), [])):
            same = takewhile(lambda pair: pair[0] == pair[1], zip(before, answers, strict=False))
            keep = len(list(same))
            parts.append({"block": block, "body": body, "keep": keep, "answers": answers[keep:]})
    return [{"sealed": parts}] if parts else []


def save_game(
    played: Game, position_name: str, path: Path, held: HeldAnswers | None = None
) -> None:
    lines = whole_record(played, position_name, path) + sealed_lines({}, held or {})
    RecordFile.create(path, lines).close()


class RecordFile:
    """A record that is locked for adding to. `path` changes if another file takes its place."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._unlock = _lock(path)
        self._written = bytearray()  # All of it, in case the file is lost.
        self._stamp: tuple[int, ...] = ()
        self._is_unended = False
        self._saved = Decoded("")

    @classmethod
    def create(cls, path: Path, lines: list[Line]) -> RecordFile:
        """Never takes another file's place, and leaves none behind if it fails."""
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            resume = f"`hexlex replay {command_line(path)} --resume`"
            suggestion = f"go on with it by {resume}, or choose another name"
            raise error("exists", f"`{path}` already exists", None, suggestion) from None
        with ExitStack() as undoing:
            undoing.callback(path.unlink)
            file = undoing.enter_context(cls(path))
            file.add(*lines)
            undoing.pop_all()
        _flush_folder(path.parent)
        return file

    @classmethod
    def reopen(cls, record: GameRecord) -> RecordFile:
        """Cuts off a torn last line."""
        with ExitStack() as undoing, record.path.open("r+b") as opened:
            file = undoing.enter_context(cls(record.path))
            data = opened.read(record.size + 1)
            if len(data) != record.size:  # It has grown since it was read.
                raise _in_use(record.path)
            file._written += data[: opened.truncate(record.whole_size)]
            undoing.pop_all()
        file._is_unended, file._saved = record.is_unended, record.saved
        return file

    @property
    def is_intact(self) -> bool:
        """Whether the file at `path` holds just what has been written."""
        try:
            status = self.path.stat()
            is_same_size = status.st_size == len(self._written) and self.path.is_file()
            return _stamp(status) == self._stamp or (
                is_same_size and self.path.read_bytes() == self._written
            )
        except OSError:
            return False

    def add(self, *lines: Line) -> Diagnostic | None:
        """Adds lines, first writing the whole record again if it has been deleted or replaced.

        Then it returns a warning for the players. With no lines, it only makes sure of the file.
        """
        encoding, end = self._saved.encoding, self._saved.line_end
        escape = not encoding.startswith("utf")
        text = "".join(json.dumps(line, ensure_ascii=escape) + end for line in lines)
        data = (end * self._is_unended + text).encode(encoding, "replace")
        is_intact = self.is_intact
        try:
            if is_intact:
                self._append(data)
                return None
            return self._write_again(data)
        except OSError as failure:
            message = f"cannot write to `{self.path}`: {failure.strerror}"
            suggestion = "make room, or save it elsewhere"
            if self._written and is_intact:
                resume = f"`hexlex replay {command_line(self.path)} --resume`"
                suggestion = f"the earlier answers are safe: make room, and go on with {resume}"
            raise RecordError(Diagnostic("cannot-write", message, None, suggestion)) from None

    def _append(self, data: bytes) -> None:
        with FileIO(self.path, "r+") as file:
            size, left = file.seek(len(self._written)), data
            try:
                while left:
                    left = left[file.write(left) :]
                os.fsync(file.fileno())
            except OSError:
                with suppress(OSError):
                    file.truncate(size)
                raise
            self._stamp = _stamp(os.fstat(file.fileno()))
        self._written += data
        self._is_unended = False

    def _write_again(self, data: bytes) -> Diagnostic:
        """Under its own name if that is free. A file that has taken the name is left alone."""
        lost = path = self.path
        if os.path.lexists(lost):
            path = free_path(lost.parent, re.sub(r"-\d+$", "", lost.stem))
        path.parent.mkdir(parents=True, exist_ok=True)
        self.close()  # The lock's file may have gone with the folder.
        again = RecordFile.create(path, [])
        try:
            again._append(bytes(self._written) + data)
        except OSError:
            again.close()
            path.unlink()
            raise
        self.path, self._unlock, self._written = path, again._unlock, again._written
        self._stamp, self._is_unended = again._stamp, False
        message = f"`{lost}` was {'deleted' if path == lost else 'changed'} during play"
        suggestion = f"nothing is lost: the whole game is saved again, in `{path}`"
        return Diagnostic("record-rewritten", message, None, suggestion, "warning")

    def close(self) -> None:
        self._unlock()

    def __enter__(self) -> RecordFile:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def _in_use(path: Path) -> HexlexError:
    return error("in-use", f"`{path}` is being played elsewhere", None, "quit that game first")


def _lock_path(record: Path) -> Path:
    record = resolved(record)
    return record.with_name(f".{record.name}.lock")


def _lock(record: Path) -> Callable[[], object]:
    """Gives what unlocks it, which also runs as Python exits."""
    from filelock import FileLock, Timeout

    path = _lock_path(record)
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise _in_use(record) from None
    except OSError:  # A record can be added to in a folder that takes no new file.
        return lambda: None
    held = ExitStack()
    held.callback(lock.release)
    held.callback(_remove_lock, path, path.stat())
    return weakref.finalize(lock, held.close)


def _remove_lock(path: Path, ours: os.stat_result) -> None:
    """While it is still held, so that nobody else's is removed. On Windows, releasing does this."""
    with suppress(OSError):
        if os.path.samestat(ours, path.stat()):
            path.unlink()


def _flush_folder(folder: Path) -> None:
    """A new file outlives a power cut only once its folder is on the disk too."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def free_path(folder: Path, stem: str) -> Path:
    """The first of `STEM-1.jsonl`, `STEM-2.jsonl` and so on that no file or game has taken."""
    safe = "".join(char if char.isalnum() or char in "-_" else "-" for char in stem)[:80]
    paths = (folder / f"{safe}-{number}.jsonl" for number in count(1))
    return next(path for path in paths if not any(map(os.path.lexists, (path, _lock_path(path)))))
