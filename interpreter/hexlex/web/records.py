"""Taking up a game from its record, as `hexlex replay --resume` does."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

from hexlex.core.diagnostics import HexlexError
from hexlex.game.record import read_record
from hexlex.game.recording import free_path
from hexlex.game.replay import Difference, replay_record
from hexlex.game.seats import Seats, new_seed
from hexlex.runtime.context import Mode
from hexlex.web.log import Entry, latest_entry
from hexlex.web.sitting import Sitting, unwritable
from hexlex.web.version import Version

_MOST_LISTED = 30


class DiffersError(HexlexError):
    def __init__(self, difference: Difference) -> None:
        super().__init__(difference.diagnostic)
        self.difference = difference


def saved_games(version: Version, folder: Path) -> dict[str, Path]:
    """The records here that are named as this ruleset's are, the latest first."""
    stem = re.sub(r"[^\w-]", "-", version.ruleset.files.name)
    written = {}
    for path in folder.glob(f"{stem}-*.jsonl"):
        with suppress(OSError):
            if path.is_file() and not path.is_symlink():
                written[path] = path.stat().st_mtime_ns
    latest_first = sorted(written, key=written.__getitem__, reverse=True)
    return {path.name: path for path in latest_first[:_MOST_LISTED]}


def resume(version: Version, path: Path, holder: Sitting | None, *, cut: bool) -> Sitting:
    """With `cut`, the steps from the first that differs are taken back. `holder` has it open."""
    ruleset, log = version.ruleset, list[Entry]()
    record = read_record(path, ruleset.limits)
    done = replay_record(record, ruleset, Mode.TRACED, lambda game: log.append(latest_entry(game)))
    if done.difference:
        if not (cut and done.difference.step):
            raise DiffersError(done.difference)
        done.game.rewind(done.difference.step - 1)
    header = record.header.data
    seed, random = header.get("seed"), frozenset(header.get("random", ()))
    seats = Seats(new_seed() if seed is None else seed, random, own_dice=seed is None)
    name, seats = header["position"]["name"], holder.seats if holder else seats
    sitting = Sitting(version, name, done.game, log, seats, path.parent)
    try:
        sitting.take_over(done, holder)
    except OSError as failure:
        raise unwritable(path, failure) from None
    return sitting


def receive(version: Version, folder: Path, text: str, *, cut: bool) -> Sitting:
    """A browser gives a file's text and not its path, so play goes on in a copy."""
    path = free_path(folder, f"{version.ruleset.files.name}-loaded")
    try:
        with path.open("xb") as file:
            file.write(text.encode("utf-8", "replace"))
    except OSError as failure:
        raise unwritable(path, failure) from None
    try:
        return resume(version, path, None, cut=cut)
    except HexlexError:
        path.unlink()
        raise
