"""Reading a game record, which is JSON Lines. `writer` writes it."""

from __future__ import annotations

import codecs
import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from hexlex.core.diagnostics import Diagnostic, NothingToReadError, error
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span
from hexlex.files.documents import schema_of
from hexlex.files.encodings import Decoded, decode, unicode_form
from hexlex.files.ruleset import MANIFEST
from hexlex.game.records.fingerprints import Fingerprint

VERSION = 2
Line = dict[str, Any]
HeldAnswers = dict[tuple[int, int], list[Any]]  # By the numbers of a `together` and of its body.
_OUTCOME = ("state", "fault", "result")


@dataclass
class RecordLine:
    data: Line
    span: Span
    rules: Fingerprint  # Those that it was played under.
    options: frozenset[str]  # Likewise.


@dataclass
class TakeBack:
    """A `back_to` line. A number of steps were `kept`, and the rest `undone`."""

    span: Span
    kept: int
    undone: list[RecordLine]


@dataclass
class GameRecord:
    """`entries` are the answers that stand. `fault` is what then kept the game from going on.

    The header and the entries are brought up to date by each later change of rules or options.
    """

    path: Path
    header: RecordLine
    latest_rules: Fingerprint
    size: int
    whole_size: int  # Without a torn last line.
    saved: Decoded  # An editor or a mail program may have saved it anew.
    is_unended: bool  # Whether its last whole line lacks a line end.
    entries: list[RecordLine] = field(default_factory=list)
    history: list[RecordLine] = field(default_factory=list)  # With the steps taken back.
    take_backs: list[TakeBack] = field(default_factory=list)
    fault: str | None = None
    held: HeldAnswers = field(default_factory=dict)  # Sealed answers, given ahead of their turn.
    warnings: list[Diagnostic] = field(default_factory=list)
    retold_after: list[int] = field(default_factory=list)  # The steps at which it was retold.

    @property
    def last(self) -> RecordLine:
        return self.entries[-1] if self.entries else self.header

    @property
    def options(self) -> frozenset[str]:
        return frozenset(self.header.data["options"])

    @property
    def tells_its_end(self) -> bool:
        """Whether it shows if the game was over, and who won. Version 1 may not."""
        return self.header.data["record"] > 1 or bool(self.fault) or "result" in self.last.data

    @property
    def ruleset(self) -> str:
        """The folder that it names, found from its own; or else a bundled name."""
        named: str = self.header.data["ruleset"]
        folder = self.path.resolve().parent / named
        return os.path.normpath(folder) if os.path.lexists(folder / MANIFEST) else named


def read_record(path: Path, limits: Limits) -> GameRecord:
    if not path.is_file():
        raise NothingToReadError(
            Diagnostic("no-record", f"there is no file `{path}`", None, "check the path")
        )
    with path.open("rb") as file:
        data = file.read(min(path.stat().st_size, limits.record_bytes) + 1)
    if len(data) > limits.record_bytes:
        raise limits.exceeded("record_bytes", f"`{path}` is too large", None)
    whole = _whole_characters(data)
    saved = decode(whole, str(path)).warn()
    source = Source(str(path), saved.text)
    count = source.text.count("\n") + 1
    lines = [span for span in map(source.line_span, range(1, count + 1)) if span.text.strip()]
    is_unended = len(lines) > 1 and lines[-1].line == count
    torn = lines.pop() if is_unended and _parsed(lines[-1].text) is None else None
    header = _line(lines[0] if lines else source.whole(), "header")
    whole_size = len(whole) - (len(torn.text.encode(saved.encoding)) if torn else 0)
    rules = header["rules"]
    first = RecordLine(header, lines[0], rules, frozenset(header["options"]))
    is_unended = not torn and source.text[-1] != "\n"
    record = GameRecord(path, first, rules, len(data), whole_size, saved, is_unended)
    for span in lines[1:]:
        _add(record, _line(span, "entry"), span)
    if torn:
        message = "the last line was cut short as it was written, and is left out"
        record.warnings.append(
            Diagnostic("torn-record", message, torn, "give that answer again", "warning")
        )
    return record


def _whole_characters(data: bytes) -> bytes:
    """A crash may tear the last line in the middle of a character."""
    decoder = codecs.getincrementaldecoder(unicode_form(data)[1])()
    with suppress(UnicodeDecodeError):
        decoder.decode(data)
        data = data[: len(data) - len(decoder.getstate()[0])]
    return data.removesuffix(b"\x1a")


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


@cache
def _validator(part: str) -> Any:
    from jsonschema import Draft7Validator

    definitions = schema_of("record")["definitions"]
    return Draft7Validator({**definitions[part], "definitions": definitions})


def _line(span: Span, part: str) -> Line:
    from jsonschema.exceptions import best_match

    advice = "a record is written by `hexlex play`; restore this line, or cut the file before it"
    line = _parsed(span.text)
    if isinstance(line, list) or span.text.strip() in ("[", "{"):
        advice = "a record has one JSON object a line, and this looks reformatted: use the original"
    elif span.text.startswith(("```", ">", "//")):
        advice = "remove what a mail or chat program has put round the record's own lines"
    if not isinstance(line, dict) or (part == "header" and "record" not in line):
        raise error("bad-record", "this is not a line of a game record", span, advice)
    if part == "header" and line["record"] not in range(1, VERSION + 1):
        version = json.dumps(line["record"])
        message = f"this record is of version {version}, and hexlex reads up to version {VERSION}"
        raise error("bad-record", message, span, "use a later hexlex")
    if failure := best_match(_validator(part).iter_errors(line)):
        raise error("bad-record", f"this line is not valid: {failure.message[:200]}", span, advice)
    return line


def _add(record: GameRecord, line: Line, span: Span) -> None:
    count = len(record.entries)
    record.latest_rules = line.get("rules", record.latest_rules)
    number = len(line["retold"]) if "retold" in line else line.get("step", count + 1)
    if line.get("back_to", 0) > count or number != count + 1:
        message = f"this line does not follow step {count}"
        raise error("bad-record", message, span, "a line is missing or out of place: restore it")
    record.header.data["options"] = line.get("options", record.header.data["options"])
    if "retold" in line:
        _retell(record, line["retold"])
    elif "back_to" in line:
        kept = int(line["back_to"])
        record.take_backs.append(TakeBack(span, kept, record.entries[kept:]))
        del record.entries[kept:]
        record.held.clear()
    elif "step" in line:
        record.entries.append(RecordLine(line, span, record.latest_rules, record.options))
        record.history.append(record.entries[-1])
    for part in line.get("sealed", ()):
        answers = record.held.setdefault((int(part["block"]), int(part["body"])), [])
        answers[int(part["keep"]) :] = part["answers"]
    record.fault = None if "step" in line else line.get("fault")


def _retell(record: GameRecord, outcomes: list[Line]) -> None:
    record.retold_after.append(len(record.entries))
    for line, outcome in zip([record.header, *record.entries], outcomes, strict=True):
        line.data = {key: each for key, each in line.data.items() if key not in _OUTCOME} | outcome
        line.rules, line.options = record.latest_rules, record.options
