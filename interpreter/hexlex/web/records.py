"""Taking up a game from its record, as `hexlex replay --resume` does."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.source import Span
from hexlex.files.writing import create_file
from hexlex.game.records.audit import audit_dice
from hexlex.game.records.reader import read_record
from hexlex.game.records.recorder import unwritable
from hexlex.game.records.replay import replay_record
from hexlex.game.records.writer import free_path
from hexlex.game.session import Session
from hexlex.web.served_game import ServedGame
from hexlex.web.served_ruleset import ServedRuleset

_MOST_LISTED = 30


def saved_games(version: ServedRuleset, folder: Path) -> dict[str, Path]:
    """The records here that are named as this ruleset's are, the latest first."""
    stem = re.sub(r"[^\w-]", "-", version.ruleset.files.name)
    written = {}
    for path in folder.glob(f"{stem}-*.jsonl"):
        with suppress(OSError):
            if path.is_file() and not path.is_symlink():
                written[path] = path.stat().st_mtime_ns
    latest_first = sorted(written, key=written.__getitem__, reverse=True)
    return {path.name: path for path in latest_first[:_MOST_LISTED]}


def resume(
    version: ServedRuleset,
    path: Path,
    holder: Session | None,
    *,
    as_referee: bool,
    cut: bool,
    retell: bool = False,
) -> ServedGame:
    """With `cut`, the steps from the first that differs are taken back. `holder` has it open.

    With `retell`, a step differs only if its answer is not legal.
    """
    record = read_record(path, version.ruleset.limits)
    done = replay_record(record, version.ruleset)
    done = done.retold if retell and done.retold else done
    back_to = done.difference.step - 1 if done.difference and cut else None
    session = Session.resume(done, holder.seats if holder else None, back_to=back_to, holder=holder)
    if (edition := session.start_position.ruleset) is not version.ruleset:
        version = ServedRuleset(edition)  # An earlier edition has its own sections and style.
    served = ServedGame(version, session, as_referee=as_referee)
    served.warnings = done.warnings
    served.audit = audit_dice(record, session.start_position)
    return served


def receive(
    version: ServedRuleset,
    folder: Path,
    name: str,
    data: bytes,
    *,
    as_referee: bool,
    cut: bool,
    retell: bool = False,
) -> ServedGame:
    """A browser gives a file's bytes and not its path, so play goes on in a copy."""
    path = free_path(folder, f"{version.ruleset.files.name}-loaded")
    try:
        create_file(path, data)
    except OSError as failure:
        raise unwritable(path, failure) from None
    try:
        return resume(version, path, None, as_referee=as_referee, cut=cut, retell=retell)
    except HexlexError as failure:
        path.unlink()
        raise HexlexError(*(_renamed(each, path, name) for each in failure.diagnostics)) from None


def _renamed(found: Diagnostic, copy: Path, name: str) -> Diagnostic:
    """The copy is gone, so a fault in it is told of the file that was chosen."""
    span = found.span
    if span and span.source.name == str(copy):
        span = Span(replace(span.source, name=name), span.start, span.end)
    return replace(found, span=span, message=found.message.replace(str(copy), name))
