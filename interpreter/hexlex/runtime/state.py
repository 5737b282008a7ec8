"""All that changes in a game, as plain data.

There is a column for each `var`, at its field's number: a list by piece, place or edge, a list of
one for game-wide state, or a dict of the values that differ from the default for state with keys.
The last column lists the pieces in each place. Copies share their columns until one is written.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

from hexlex.checker.types import Field
from hexlex.core.values import Piece, Place, Value

OCCUPANTS = -1


@dataclass(frozen=True)
class Defaults:
    """What the fields of a world start from, and return to at the end of their period."""

    pieces: tuple[Piece, ...]
    values: dict[Field, Value] = field(default_factory=dict)
    columns: dict[Field, Any] = field(default_factory=dict)
    by_period: dict[str, list[Field]] = field(default_factory=dict)


class State:
    __slots__ = ("_owned", "cache", "columns", "defaults", "periods", "version")

    def __init__(self, defaults: Defaults, columns: list[Any]) -> None:
        self.defaults = defaults
        self.columns = columns
        self.periods: tuple[tuple[str, str], ...] = ()  # The open periods, each with its label.
        # Values of rules, each true of this very state. Every write empties it, so none goes stale.
        self.cache: dict[Hashable, Value] = {}
        self.version = object()  # Shared by copies, until one of them changes.
        self._owned: set[int] = set()

    def copy(self) -> State:
        self._owned.clear()
        twin = State(self.defaults, self.columns.copy())
        twin.periods, twin.version = self.periods, self.version
        return twin

    def is_copy_of(self, other: State) -> bool:
        return self.version is other.version

    def key(self, base: State | None = None) -> Hashable:
        """Equal for two states of one world exactly when they are the same situation.

        Given a `base`, it holds only the columns that differ from it, which is far quicker.
        """
        columns = self.columns[:OCCUPANTS]
        pairs = enumerate(zip(columns, base.columns if base else repeat(None), strict=False))
        return self.periods, tuple(
            [
                (number, frozenset(column.items()) if isinstance(column, dict) else tuple(column))
                for number, (column, other) in pairs
                if column is not other and column != other
            ]
        )

    def _own(self, number: int) -> Any:
        """A column that may be written. `copy` disowns all, so a shared version never survives."""
        if self.cache:
            self.cache = {}
        if number not in self._owned:
            self.version = object()
            self._owned.add(number)
            self.columns[number] = self.columns[number].copy()
        return self.columns[number]

    def read(self, field: Field, key: Value) -> Value:
        """`key` is the owner of a kind's field, the tuple of keys of keyed state, or else None."""
        column = self.columns[field.number]
        if field.keys:
            return column.get(key, self.defaults.values[field])
        return column[0 if key is None else key.index]

    def write(self, field: Field, key: Value, value: Value) -> None:
        column = self._own(field.number)
        if field.keys:
            column[key] = value
            if value == self.defaults.values[field]:
                del column[key]
        elif key is None:
            column[0] = value
        else:
            if field.name == "at" and field.locates:
                self.relocate(key, column[key.index], value)
            column[key.index] = value

    def relocate(self, piece: Piece, old: Place | None, new: Place | None) -> None:
        occupants = self._own(OCCUPANTS)
        if old is not None:
            stack = occupants[old.index]
            at = stack.index(piece)
            occupants[old.index] = stack[:at] + stack[at + 1 :]
        if new is not None:
            stack = occupants[new.index]
            at = bisect(stack, piece)
            occupants[new.index] = (*stack[:at], piece, *stack[at:])

    def begin(self, period: str, label: str) -> None:
        self.periods += ((period, label),)
        self.version = object()

    def end(self) -> None:
        period = self.periods[-1][0]
        self.periods, self.cache, self.version = self.periods[:-1], {}, object()
        for each in self.defaults.by_period.get(period, ()):
            if each.locates:
                for piece in self.defaults.pieces:
                    if str(each.owner) in piece.kinds:
                        self.write(each, piece, self.defaults.values[each])
            else:
                self.columns[each.number] = self.defaults.columns[each]
                self._owned.discard(each.number)
