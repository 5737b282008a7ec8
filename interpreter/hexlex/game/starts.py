"""The position that a user names with `--position` and `--set`."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from hexlex.loading.changes import Change, changed
from hexlex.loading.position import Position, find_position, usual_start
from hexlex.loading.restating import restated
from hexlex.loading.ruleset import LoadedRuleset

PositionName = str | os.PathLike[str] | None
_RECORD = re.compile(r"(.+)@([0-9]{1,9})|(.+\.jsonl)", re.IGNORECASE)


def named_position(
    ruleset: LoadedRuleset, name: PositionName, changes: Sequence[Change] = ()
) -> Position:
    """A scenario, an example's set-up, a file, or a record as `game.jsonl` or `game.jsonl@STEP`.

    Without a name it is the only map with nothing on it.
    """
    text, files = os.fspath(name or ""), ruleset.files
    record = _RECORD.fullmatch(text)
    if (
        not record
        or text in files.scenarios | files.examples
        or (record[1] and os.path.lexists(text))
    ):
        return changed(find_position(ruleset, name), changes)
    from hexlex.game.records.positions import recorded_position

    path, step = Path(record[1] or record[3]), int(record[2]) if record[2] else None
    return changed(recorded_position(ruleset, path, step), changes)


def starting_position(
    ruleset: LoadedRuleset, name: PositionName, changes: Sequence[Change] = ()
) -> tuple[str, Position]:
    """A position to play from, with its name. By default the scenario `demo`, or the only one.

    Its documents tell all of it, the changes too, as a record needs.
    """
    name = name or usual_start(ruleset)
    position = named_position(ruleset, name)
    if changes:
        position = restated(position, changed(position, changes).state, "<set>")
    return os.fspath(name or "an empty position"), position
