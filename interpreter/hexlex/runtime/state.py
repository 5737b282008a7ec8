"""All that changes in a game, as plain data.

There is a column for each `var`, at its field's number: a list by piece, place or edge, a list of
one for game-wide state, or a dict of the values that differ from the default for state with keys.
The last column lists the pieces in each place. Copies share their columns until one is written.

A state also carries the cached values of rules that read it. Each cache is dropped when a column
that its rule may read is written, so none goes stale, and copies can share them too.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from itertools import compress, count, repeat
from operator import ne
from typing import Any

from hexlex.checker.types import Field
from hexlex.core.values import Piece, Place, Value, by_index

OCCUPANTS = -1
_JOURNAL = -2  # No column, but owned as one is.
_STRETCH = 64


@dataclass(frozen=True)
class Defaults:
    """What the fields of a world start from, and return to at the end of their period."""

    pieces: tuple[Piece, ...]
    values: dict[Field, Value] = field(default_factory=dict)
    columns: dict[Field, Any] = field(default_factory=dict)
    by_period: dict[str, list[Field]] = field(default_factory=dict)
    restated: frozenset[tuple[Field, Value]] = frozenset()  # Guesses that the user has replaced.


@dataclass(frozen=True, eq=False)
class CacheSlot:
    """Names the cache of one compiled function, whose values depend on these columns."""

    columns: frozenset[int]


Cache = dict[Any, Any]


class Nearby(dict[Place, tuple[Piece, ...]]):
    """The pieces next to each place, in order. A move drops only the entries round its two ends."""

    __slots__ = ("occupants",)
    occupants: list[tuple[Piece, ...]]

    def __missing__(self, place: Place) -> tuple[Piece, ...]:
        occupants = self.occupants
        found: tuple[Piece, ...] = ()
        for each in place.neighbours:
            found += occupants[each.index]
        if len(found) > 1:
            found = tuple(sorted(found, key=by_index))
        self[place] = found
        return found


def changed_indexes(old: list[Value], new: list[Value]) -> Iterable[int]:
    """Where two columns of one field differ. Stretches compare far sooner than their items."""
    for start in () if old is new else range(0, len(new), _STRETCH):
        before, after = old[start : start + _STRETCH], new[start : start + _STRETCH]
        if before != after:
            yield from compress(count(start), map(ne, before, after))


class State:
    __slots__ = (
        "_owned",
        "_writable",
        "caches",
        "columns",
        "defaults",
        "journal",
        "nearby",
        "periods",
        "version",
    )

    def __init__(
        self, defaults: Defaults, columns: list[Any], nearby: Nearby | None = None
    ) -> None:
        self.defaults = defaults
        self.columns = columns
        self.periods: tuple[tuple[str, str], ...] = ()  # The open periods, each with its label.
        self.journal: dict[Any, Any] | None = None  # What a body of a `together` has changed.
        self.version = object()  # Shared by copies, until one of them changes.
        self.caches: dict[CacheSlot, Cache] = {}
        if nearby is None:
            nearby = Nearby()
            nearby.occupants = columns[OCCUPANTS]
        self.nearby = nearby
        self._owned: set[int] = set()  # The columns that no copy shares.
        self._writable: set[int] = set()  # Those of them on which no cache depends.

    def copy(self) -> State:
        if self._owned:
            self._owned.clear()
            self._writable.clear()
        twin = State(self.defaults, self.columns.copy(), self.nearby)
        twin.periods, twin.version, twin.journal = self.periods, self.version, self.journal
        if self.caches:
            twin.caches = self.caches.copy()
        return twin

    def frozen_columns(self) -> list[Any]:
        """The columns of the fields. From here on, one that changes is a new object."""
        self._owned &= {OCCUPANTS}
        self._writable.clear()
        return self.columns[:OCCUPANTS]

    def cache(self, slot: CacheSlot) -> Cache:
        self._writable -= slot.columns
        return self.caches.setdefault(slot, {})

    def is_copy_of(self, other: State) -> bool:
        return self.version is other.version

    def key(self, base: State | None = None) -> Hashable:
        """Equal for two states of one world exactly when they are the same situation.

        Given a `base`, it holds only the columns that differ from it, which is far quicker.
        """
        columns = self.columns[:OCCUPANTS]
        pairs = enumerate(zip(columns, base.columns if base else repeat(None), strict=False))
        besides = self.periods if self.journal is None else (self.periods, *self.journal.items())
        return besides, tuple(
            [
                (number, frozenset(column.items()) if isinstance(column, dict) else tuple(column))
                for number, (column, other) in pairs
                if column is not other and column != other
            ]
        )

    def _drop_caches(self, number: int) -> None:
        for slot in [*self.caches]:
            if number in slot.columns:
                del self.caches[slot]

    def _make_writable(self, number: int) -> None:
        """`copy` disowns every column, so a shared version never survives a write."""
        if self.caches:
            self._drop_caches(number)
        if number not in self._owned:
            self.version = object()
            self._owned.add(number)
            self.columns[number] = self.columns[number].copy()
        self._writable.add(number)

    def read(self, field: Field, key: Value) -> Value:
        """`key` is the owner of a kind's field, the tuple of keys of keyed state, or else None."""
        column = self.columns[field.number]
        if field.keys:
            return column.get(key, self.defaults.values[field])
        return column[0 if key is None else key.index]

    def write(self, field: Field, key: Value, value: Value) -> None:
        number = field.number
        if field.keys:
            if number not in self._writable:
                self._make_writable(number)
            if value == self.defaults.values[field]:
                self.columns[number].pop(key, None)
            else:
                self.columns[number][key] = value
            return
        index = 0 if key is None else key.index
        if (old := self.columns[number][index]) is not value:
            if number not in self._writable:
                self._make_writable(number)
            self.columns[number][index] = value
            if field.name == "at" and type(key) is Piece:
                self._relocate(key, old, value)

    def _relocate(self, piece: Piece, old: Value, new: Value) -> None:
        """A piece whose place is a secret is among nobody's occupants."""
        if OCCUPANTS not in self._owned:
            self._owned.add(OCCUPANTS)
            self.nearby = Nearby(self.nearby)
            self.nearby.occupants = self.columns[OCCUPANTS] = self.columns[OCCUPANTS].copy()
        occupants, nearby = self.columns[OCCUPANTS], self.nearby
        around: tuple[Place, ...] = ()
        if isinstance(old, Place):
            stack, around = occupants[old.index], old.neighbours
            at = stack.index(piece)
            occupants[old.index] = stack[:at] + stack[at + 1 :] if len(stack) > 1 else ()
        if isinstance(new, Place):
            around += new.neighbours
            if stack := occupants[new.index]:
                at = bisect(stack, piece.index, key=by_index)
                occupants[new.index] = (*stack[:at], piece, *stack[at:])
            else:
                occupants[new.index] = (piece,)
        if nearby:
            for place in around:
                if place in nearby:
                    del nearby[place]

    def keep_journal(self, journal: dict[Any, Any] | None) -> None:
        self.journal, self.version = journal, object()
        self._owned.discard(_JOURNAL)

    def enter(self, target: Hashable, alteration: Hashable) -> None:
        """Writes in the journal."""
        assert self.journal is not None
        if _JOURNAL not in self._owned:
            self.journal, self.version = self.journal.copy(), object()
            self._owned.add(_JOURNAL)
        self.journal[target] = alteration

    def begin(self, period: str, label: str) -> None:
        self.periods += ((period, label),)
        self.version = object()

    def end(self) -> None:
        period = self.periods[-1][0]
        self.periods, self.version = self.periods[:-1], object()
        columns, blanks = self.columns, self.defaults.columns
        for each in self.defaults.by_period.get(period, ()):
            if columns[number := each.number] is blanks[each]:
                continue
            if each.locates:
                for piece in self.defaults.pieces:
                    if str(each.owner) in piece.kinds:
                        self.write(each, piece, self.defaults.values[each])
            else:
                if number not in self._writable:
                    self._drop_caches(number)
                columns[number] = blanks[each]
                self._owned.discard(number)
                self._writable.discard(number)
