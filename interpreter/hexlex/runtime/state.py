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
from functools import cached_property
from itertools import compress, count, repeat
from operator import ne
from typing import Any

from hexlex.checker.types import Field
from hexlex.core.values import Piece, Place, Value, by_index

OCCUPANTS = -1
_JOURNAL = -2  # No column, but owned as one is.
ON_THE_MAP = -3  # No column either: what a rule reads that only compares `at` with `none`.
_STRETCH = 64


@dataclass(frozen=True)
class Defaults:
    """What the fields of a world start from, and return to at the end of their period."""

    pieces: tuple[Piece, ...]
    values: dict[Field, Value] = field(default_factory=dict)
    columns: dict[Field, Any] = field(default_factory=dict)
    by_period: dict[str, list[Field]] = field(default_factory=dict)
    restated: frozenset[tuple[Field, Value]] = frozenset()  # Guesses that the user has replaced.

    @cached_property
    def resets(self) -> dict[str, list[tuple[int, Any, Field]]]:
        """Each period's fields, after their numbers and their blank columns."""
        return {
            period: [(each.number, self.columns.get(each), each) for each in fields]
            for period, fields in self.by_period.items()
        }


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
        caches = self.caches
        for slot in [*caches]:
            if number in slot.columns:
                del caches[slot]

    def writable(self, number: int) -> Any:
        """A column, to change at once. `copy` disowns them all, so no shared version survives."""
        if number not in self._writable:
            for slot in [*self.caches]:
                if number in slot.columns:
                    del self.caches[slot]
            if number not in self._owned:
                self.version = object()
                self._owned.add(number)
                self.columns[number] = self.columns[number].copy()
            self._writable.add(number)
        return self.columns[number]

    def read(self, field: Field, key: Value) -> Value:
        """`key` is the owner of a kind's field, the tuple of keys of keyed state, or else None."""
        column = self.columns[field.number]
        if field.keys:
            return column.get(key, self.defaults.values[field])
        return column[0 if key is None else key.index]

    def write(self, field: Field, key: Value, value: Value) -> None:
        number = field.number
        if field.keys:
            if value is (default := self.defaults.values[field]) or value == default:
                self.writable(number).pop(key, None)
            else:
                self.writable(number)[key] = value
        elif field.name == "at" and type(key) is Piece:
            self.move(number, key, value)
        elif self.columns[number][index := 0 if key is None else key.index] is not value:
            self.writable(number)[index] = value

    def move(self, number: int, piece: Piece, new: Value) -> None:
        """Writes a piece's `at`. One whose place is a secret is among nobody's occupants."""
        if (old := self.columns[number][piece.index]) is new:
            return
        self.writable(number)[piece.index] = new
        if OCCUPANTS not in self._owned:
            self._owned.add(OCCUPANTS)
            self.nearby = Nearby(self.nearby)
            self.nearby.occupants = self.columns[OCCUPANTS] = self.columns[OCCUPANTS].copy()
        occupants, nearby = self.columns[OCCUPANTS], self.nearby
        if type(old) is Place:
            if len(stack := occupants[old.index]) > 1:
                at = bisect(stack, piece.index, key=by_index)
                occupants[old.index] = stack[: at - 1] + stack[at:]
            else:
                occupants[old.index] = ()
            for place in old.neighbours if nearby else ():
                if place in nearby:
                    del nearby[place]
        else:
            self._drop_caches(ON_THE_MAP)
        if type(new) is Place:
            if stack := occupants[new.index]:
                at = bisect(stack, piece.index, key=by_index)
                occupants[new.index] = stack[:at] + (piece,) + stack[at:]  # noqa: RUF005
            else:
                occupants[new.index] = (piece,)
            for place in new.neighbours if nearby else ():
                if place in nearby:
                    del nearby[place]
        else:
            self._drop_caches(ON_THE_MAP)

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
        columns = self.columns
        for number, blank, each in self.defaults.resets.get(period, ()):
            if columns[number] is blank:
                continue
            if each.name == "at" and each.locates:
                for piece in self.defaults.pieces:
                    if str(each.owner) in piece.kinds:
                        self.write(each, piece, self.defaults.values[each])
            else:
                if number in self._writable:
                    self._writable.remove(number)
                else:
                    self._drop_caches(number)
                columns[number] = blank
                self._owned.discard(number)
