"""Finding the few pieces of which an invariant must be tested again.

An invariant's slot names the columns that it reads beyond a piece and its stack. The state has a
cache of that name from when the invariants hold until one of those columns is written.
"""

from __future__ import annotations

from collections.abc import Sequence

from hexlex.core.values import Piece, Place, Value, by_index
from hexlex.runtime.context import Context
from hexlex.runtime.state import OCCUPANTS, CacheSlot
from hexlex.runtime.world import value_attribute

_FEWEST_PIECES = 12  # Fewer are sooner tested than sifted.


def suspects(
    c: Context, slot: CacheSlot, pieces: tuple[Piece, ...], kind: str, reads_stacks: bool
) -> Sequence[Piece]:
    """Those that have been written since the invariants last held, or whose stacks have."""
    touched = c.state.touched
    if touched is None or slot not in c.state.caches:
        return pieces
    if reads_stacks:
        for place in {_place_of(c, each) if type(each) is Piece else each for each in touched}:
            if type(place) is Place:
                touched += c.columns[OCCUPANTS][place.index]
    c.fuel -= len(touched)
    found = [each for each in {*touched} if type(each) is Piece and kind in each.kinds]
    return sorted(found, key=by_index) if len(found) > 1 else found


def _place_of(c: Context, piece: Piece) -> Value:
    if (field := c.world.kind_of[piece].fields.get("at")) and field.changing:
        return c.columns[field.number][piece.index]
    return field and getattr(piece, value_attribute(field))


def held(c: Context, slots: Sequence[CacheSlot]) -> None:
    if len(c.world.pieces) >= _FEWEST_PIECES:
        state = c.state
        state.touched = ()
        for slot in slots:
            if slot not in state.caches:
                state.cache(slot)
