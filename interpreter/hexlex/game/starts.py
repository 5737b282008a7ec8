"""The position that a user names with `--position` and `--set`."""

from __future__ import annotations

import os
from collections.abc import Sequence

from hexlex.loading.changes import changed
from hexlex.loading.position import Position, find_position, usual_start
from hexlex.loading.restating import restated
from hexlex.loading.ruleset import LoadedRuleset

PositionName = str | os.PathLike[str] | None


def named_position(
    ruleset: LoadedRuleset, name: PositionName, changes: Sequence[str] = ()
) -> Position:
    """A position to ask questions of. Without a name, the only map with nothing on it."""
    return changed(find_position(ruleset, name), changes)


def starting_position(
    ruleset: LoadedRuleset, name: PositionName, changes: Sequence[str] = ()
) -> tuple[str, Position]:
    """A position to play from, with its name. By default the scenario `demo`, or the only one.

    Its documents tell all of it, the changes too, as a record needs.
    """
    name = name or usual_start(ruleset)
    position = named_position(ruleset, name)
    if changes:
        position = restated(position, changed(position, changes).state, "<set>")
    return os.fspath(name or "an empty position"), position
