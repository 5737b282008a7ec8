"""Finding the few pieces of which an invariant must be tested again."""

from __future__ import annotations

from collections.abc import Sequence

from hexlex.checker.types import Field
from hexlex.core.values import Piece, by_index
from hexlex.runtime.context import Context
from hexlex.runtime.state import OCCUPANTS, Cache, changed_indexes

_FEWEST_PIECES = 60  # Fewer are sooner tested than compared.


def suspects(
    c: Context, cache: Cache, pieces: tuple[Piece, ...], kind: str, near: Sequence[Field]
) -> Sequence[Piece]:
    """Those whose `near` fields, or whose stack's, differ from when the invariant last held."""
    if not cache:
        return pieces
    before, now, everyone = cache["columns"], c.columns, c.state.defaults.pieces
    changed = {at for it in near for at in changed_indexes(before[it.number], now[it.number])}
    found = {everyone[at] for at in changed}
    locations = [each[it.number] for it in near if it.locates for each in (before, now)]
    for place in {column[at] for column in locations for at in changed} - {None}:
        found.update(now[OCCUPANTS][place.index])
    c.fuel -= len(everyone) * len(near) >> 5
    return sorted((each for each in found if kind in each.kinds), key=by_index)


def held(c: Context, cache: Cache, pieces: tuple[Piece, ...]) -> None:
    if len(pieces) >= _FEWEST_PIECES:
        cache["columns"] = c.state.frozen_columns()
