"""The game-wide state in words, as a board's tracks and the players' hands would show it."""

from __future__ import annotations

from collections.abc import Collection
from itertools import groupby

from hexlex.core.values import Value, brief, show
from hexlex.game.snapshots import PlayerView, differences

_MOST_TRACKS, _MOST_RUNS = 24, 12


def tracks(view: PlayerView, names: Collection[str] | None = None) -> dict[str, str]:
    """Those with one of these names, if any are given. What is empty or false is left out."""
    return {
        code: _reading(value)
        for code, value in view.notable_variables().items()
        if names is None or code.partition("(")[0] in names
    }


def changed_tracks(before: PlayerView, after: PlayerView) -> dict[str, str]:
    variables = after.world.rulebook.variables
    return {
        code: _reading(value)
        for code, value in differences(after.world, before.state, after.state).items()
        if code.partition("(")[0] in variables
    }


def track_phrases(readings: dict[str, str]) -> list[str]:
    phrases = [f"{code} = {reading}" for code, reading in readings.items()]
    more = len(phrases) - _MOST_TRACKS
    return [*phrases[:_MOST_TRACKS], f"and {more} more"] if more > 1 else phrases


def _reading(value: Value) -> str:
    """Like cards that lie together are counted."""
    if type(value) is not tuple:
        return brief(value)
    runs = [(item, len(list(run))) for item, run in groupby(value)]
    texts = [show(item, 3) + f" \u00d7{n}" * (n > 1) for item, n in runs[:_MOST_RUNS]]
    if left := sum(n for _, n in runs[_MOST_RUNS:]):
        texts.append(f"... {left} more")
    return f"{{{', '.join(texts)}}}"
