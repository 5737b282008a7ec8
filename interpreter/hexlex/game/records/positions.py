"""A recorded game, at any of its steps, as a position."""

from __future__ import annotations

from copy import copy
from dataclasses import replace
from pathlib import Path

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.wording import counted
from hexlex.game.records.reader import read_record
from hexlex.game.records.replay import replay_record
from hexlex.loading.position import Position
from hexlex.loading.restating import restated
from hexlex.loading.ruleset import LoadedRuleset


def recorded_position(ruleset: LoadedRuleset, path: Path, step: int | None) -> Position:
    """The state after that step, or after the last. Only the steps up to it need still be legal.

    They are played under the record's own options and edition. The position that they lead to is
    then under the present rules, with the ruleset's options too.
    """
    record = read_record(path, ruleset.limits)
    count = len(record.entries)
    if step is None and record.whole_size < record.size:
        message = f"the last line of `{path}` was cut short as it was written"
        raise error("torn-record", message, None, f"name the last whole step: `{path}@{count}`")
    step = count if step is None else step
    if step > count:
        length = f"it has {counted(count, 'step')}"
        raise error("no-step", f"the record has no step {step}", None, length)
    as_played = copy(ruleset)
    as_played.options = frozenset()
    done = replay_record(replace(record, entries=record.entries[:step], fault=None), as_played)
    if done.difference and not done.difference.is_in_result:
        raise HexlexError(done.difference.diagnostic)
    game, title = done.game, f"{path.name}, after step {step}"
    try:
        return restated(game.position, game.machine.state, f"{path}@{step}", title, ruleset)
    except HexlexError as failure:
        advice = "an action may be half done at this step: `hexlex replay --list` shows the others"
        raise HexlexError(
            *(
                replace(each, span=None, suggestion=advice) if each.code == "invariant" else each
                for each in failure.diagnostics
            )
        ) from None
