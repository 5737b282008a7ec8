"""Game records: JSON Lines, only ever added to.

Each answer is one line, written and flushed to the disk before play goes on. So a crash can tear
only the last line, which the reader leaves out. Taking answers back adds a line too.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hexlex.core.diagnostics import Diagnostic, HexlexError, NothingToReadError, error
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span
from hexlex.files.documents import schema_of
from hexlex.game.answers import plain_answer
from hexlex.game.fingerprints import Fingerprint, fingerprint
from hexlex.game.game import Game
from hexlex.game.snapshots import Checksums
from hexlex.runtime.requests import Decision

VERSION = 1
Line = dict[str, Any]


@dataclass
class Entry:
    data: Line
    span: Span
    rules: Fingerprint  # Those that it was played under.


@dataclass
class Record:
    """`entries` are the answers that stand. `size` is how many of the file's bytes are whole."""

    header: Entry
    latest_rules: Fingerprint
    size: int
    entries: list[Entry] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)


def read_record(path: Path, limits: Limits) -> Record:
    if not path.is_file():
        raise NothingToReadError(
            Diagnostic("no-record", f"there is no file `{path}`", None, "check the path")
        )
    with path.open("rb") as file:
        data = file.read(limits.record_bytes + 1)
    if len(data) > limits.record_bytes:
        raise limits.exceeded("record_bytes", f"`{path}` is too large", None)
    source = Source(str(path), data.decode("utf-8-sig", "replace").replace("\r", " "))
    count = source.text.count("\n") + 1
    lines = [span for span in map(source.line_span, range(1, count + 1)) if span.text.strip()]
    torn = (
        lines.pop()
        if lines[1:] and lines[-1].line == count and not _is_json(lines[-1].text)
        else None
    )
    header = _line(lines[0] if lines else source.whole(), "header")
    record = Record(
        Entry(header, lines[0], header["rules"]),
        header["rules"],
        data.rfind(b"\n") + 1 if torn else len(data),
    )
    for span in lines[1:]:
        _add(record, _line(span, "entry"), span)
    if torn:
        message = "the last line was cut short as it was written, and is left out"
        record.warnings.append(
            Diagnostic("torn-record", message, torn, "give that answer again", "warning")
        )
    return record


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _line(span: Span, part: str) -> Line:
    from jsonschema import Draft7Validator
    from jsonschema.exceptions import best_match

    advice = "a record is written by `hexlex play`; restore this line, or cut the file before it"
    line = json.loads(span.text) if _is_json(span.text) else None
    if not isinstance(line, dict) or (part == "header" and "record" not in line):
        raise error("bad-record", "this is not a line of a game record", span, advice)
    if part == "header" and line["record"] != VERSION:
        message = f"this record is of version {line['record']}, and hexlex reads version {VERSION}"
        raise error("bad-record", message, span, "use a later hexlex")
    schema = schema_of("record")
    validator = Draft7Validator(
        {**schema["definitions"][part], "definitions": schema["definitions"]}
    )
    if failure := best_match(validator.iter_errors(line)):
        raise error("bad-record", f"this line is not valid: {failure.message[:200]}", span, advice)
    return line


def _add(record: Record, line: Line, span: Span) -> None:
    count = len(record.entries)
    record.latest_rules = line.get("rules", record.latest_rules)
    if line.get("back_to", 0) > count or line.get("step", count + 1) != count + 1:
        message = f"this line does not follow step {count}"
        raise error("bad-record", message, span, "a line is missing or out of place: restore it")
    if "back_to" in line:
        del record.entries[int(line["back_to"]) :]
    elif "step" in line:
        record.entries.append(Entry(line, span, record.latest_rules))


class Scribe:
    """Makes the lines of a record from a game as it is played."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._checksums = Checksums(game.position.world)
        self._section_bits = (1 << len(game.position.world.rulebook.sections)) - 1

    def checksum(self) -> str:
        return self._checksums.of(self._game.machine.state)

    def header(
        self, position_name: str, seed: int | None = None, random: Iterable[str] = ()
    ) -> Line:
        position = self._game.position
        return {
            "record": VERSION,
            "ruleset": position.ruleset.given_as,
            "options": sorted(position.program.edition.options),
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
        line |= (
            {"fault": game.fault.diagnostics[0].code} if game.fault else {"state": self.checksum()}
        )
        return line | {"cites": f"{game.machine.context.cited & self._section_bits:x}"}


def whole_record(played: Game, position_name: str) -> list[Line]:
    """The lines of a game that was played without a record, by playing it again."""
    game = Game(played.position)
    scribe = Scribe(game)
    lines = [scribe.header(position_name)]
    for step in played.steps:
        game.answer(step.answer)
        lines.append(scribe.last_step())
    return lines


class RecordFile:
    """A record open for adding to. Without `size` it is new, and never takes a file's place."""

    def __init__(self, path: Path, size: int | None = None) -> None:
        self.path = path
        try:
            self._file = path.open("xb" if size is None else "r+b", buffering=0)
        except FileExistsError:
            suggestion = f"go on with it by `hexlex replay {path} --resume`, or choose another name"
            raise error("exists", f"`{path}` already exists", None, suggestion) from None
        self._lock()
        self._size = size or 0
        self._file.truncate(self._size)
        self._file.seek(max(self._size - 1, 0))
        self._unended = bool(self._size) and self._file.read(1) != b"\n"

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                self.close()
                raise error(
                    "in-use",
                    f"`{self.path}` is being played elsewhere",
                    None,
                    "quit that game first",
                ) from None

    def add(self, *lines: Line) -> None:
        text = "\n" * self._unended + "".join(
            json.dumps(line, ensure_ascii=False) + "\n" for line in lines
        )
        data = left = text.encode("utf-8", "replace")
        try:
            while left:
                left = left[self._file.write(left) :]
            os.fsync(self._file.fileno())
        except OSError as failure:
            with suppress(OSError):
                self._file.truncate(self._size)
                self._file.seek(self._size)
            message = f"cannot write to `{self.path}`: {failure.strerror}"
            suggestion = (
                f"the earlier answers are safe: go on with `hexlex replay {self.path} --resume`"
            )
            raise RecordError(Diagnostic("cannot-write", message, None, suggestion)) from None
        self._size, self._unended = self._size + len(data), False

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> RecordFile:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()


class RecordError(HexlexError):
    """An answer could not be saved, so play must not go on."""


def free_path(folder: Path, stem: str) -> Path:
    safe = "".join(char if char.isalnum() or char in "-_" else "-" for char in stem)[:80]
    paths = (folder / f"{safe}-{number}.jsonl" for number in range(1, sys.maxsize))
    return next(path for path in paths if not os.path.lexists(path))
