"""The file that keeps a host's games and their links. Each game's answers are in its own record."""

from __future__ import annotations

import json
import re
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path
from threading import Lock

from filelock import FileLock, Timeout
from jsonschema import Draft7Validator
from jsonschema.exceptions import best_match

from hexlex.core.diagnostics import HexlexError, error
from hexlex.files.documents import schema_of
from hexlex.files.writing import write_file

VERSION = 1
_KEY_BYTES = 18


def new_key() -> str:
    """The secret part of a link. Hex digits pass unharmed through any mail or chat program."""
    return secrets.token_hex(_KEY_BYTES)


@dataclass
class StoredGame:
    """`record` is a file in the same folder, and `seats` has the key of each person's link."""

    number: int
    title: str
    record: str
    seats: dict[str, str]
    spectator: str = field(default_factory=new_key)


class Store:
    """It is locked while it is open, and `save` has reached the disk when it returns."""

    def __init__(self, folder: Path, ruleset_name: str) -> None:
        stem = re.sub(r"[^\w-]", "-", ruleset_name)
        self.path = folder / f"{stem}-hosting.json"
        self.host, self.games, self.last_number = new_key(), list[StoredGame](), 0
        self._saving = Lock()
        self._lock = FileLock(folder / f".{self.path.name}.lock", thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            message = f"the games in `{self.path}` are being hosted already"
            raise error("in-use", message, None, "stop that server first") from None
        except OSError as failure:
            raise self._unwritable(failure) from None
        try:
            self._read()
            self.save()
        except HexlexError:
            self.close()
            raise

    def close(self) -> None:
        self._lock.release()

    def _read(self) -> None:
        try:
            text = self.path.read_bytes()
            data = json.loads(text) if text else None  # A kill can leave a new file empty.
        except FileNotFoundError:
            return
        except OSError as failure:
            raise self._unreadable(str(failure.strerror)) from None
        except (ValueError, RecursionError) as failure:
            raise self._unreadable(f"it is not JSON ({failure})") from None
        if not text:
            return
        if isinstance(data, dict) and (version := data.get("hosting", VERSION)) != VERSION:
            message = f"`{self.path}` is of version {version}, and hexlex reads version {VERSION}"
            raise error("bad-hosting", message, None, "use a later hexlex")
        if problem := best_match(Draft7Validator(schema_of("hosting")).iter_errors(data)):
            raise self._unreadable(f"{problem.message[:200]}, at {problem.json_path}")
        assert isinstance(data, dict)
        self.host, self.last_number = data["host"], data["last_number"]
        self.games = [StoredGame(**each) for each in data["games"]]

    def save(self) -> None:
        with self._saving:
            data = {"hosting": VERSION, "host": self.host, "last_number": self.last_number}
            text = json.dumps(data | {"games": [*map(asdict, self.games)]}, indent=2) + "\n"
            try:
                self.path.touch(0o600)  # Whoever reads it can take any seat.
                write_file(self.path, text.encode())
            except OSError as failure:
                raise self._unwritable(failure) from None

    def _unreadable(self, why: str) -> HexlexError:
        advice = "restore it, or move it away to start with no links; the records are not in it"
        return error("bad-hosting", f"cannot read `{self.path}`: {why}", None, advice)

    def _unwritable(self, failure: OSError) -> HexlexError:
        message = f"cannot keep the links in `{self.path}`: {failure.strerror}"
        return error("cannot-write", message, None, "host from a folder that you can write to")
