"""All that changes in a game, as plain data.

There is a column for each `var`, at its field's number: a list by piece, place or edge, a list of
one for game-wide state, or a dict of the values that differ from the default for state with keys.
The last column lists the pieces in each place. Copies share their columns until one is written.

A state also carries the cached values of rules that read it. Each cache is dropped when a column
that its rule may read is written, so none goes stale, and copies can share them too.
"""

from __future__ import annotations

from bisect import bisect, insort
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count, repeat
from operator import is_not
from typing import Any

from hexlex.checker.types import Field
from hexlex.core.values import Piece, Place, Value, by_index

OCCUPANTS = -1
_JOURNAL = -2  # No column, but owned as one is.
ON_THE_MAP = -3  # No column either: what a rule reads that only compares `at` with `none`.
_STRETCH = 64
_MOST_TOUCHED = 200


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


@dataclass(frozen=True, eq=False, slots=True)
class CacheSlot:
    """Names the cache of one compiled function, whose values depend on these columns."""

    columns: frozenset[int]


Cache = dict[Any, Any]
Stack = tuple[Piece, ...]


class Nearby:
    """The pieces next to each place, in order.

    The `table` is made when the rules first ask, and from then on each move keeps it true.
    """

    __slots__ = ("_places", "occupants", "table")

    def __init__(self, occupants: list[Stack], places: list[Place]) -> None:
        self.occupants = occupants
        self.table: list[Stack] | None = None
        self._places = places  # Shared by all copies, and empty until one of them is asked.

    def copy(self) -> Nearby:
        """Once any copy has been asked, the original makes its table, so that no other need."""
        twin = Nearby(self.occupants.copy(), self._places)
        if self._places:
            twin.table = (self.table or self.filled(self._places)).copy()
        return twin

    def __getitem__(self, place: Place) -> Stack:
        if self.table:
            return self.table[place.index]
        pieces = [piece for each in place.neighbours for piece in self.occupants[each.index]]
        return tuple(sorted(pieces, key=by_index))

    def filled(self, places: Sequence[Place]) -> list[Stack]:
        table: list[Stack] = [()] * len(places)
        for place in compress(places, self.occupants):
            stack = self.occupants[place.index]
            for each in place.neighbours:
                others = table[each.index]
                table[each.index] = tuple(sorted(others + stack, key=by_index)) if others else stack
        self.table, self._places[:] = table, places
        return table


def _with(stack: Stack, piece: Piece) -> Stack:
    if stack[-1].index < piece.index:
        return stack + (piece,)  # noqa: RUF005
    pieces = [*stack]
    insort(pieces, piece, key=by_index)
    return tuple(pieces)


def _without(stack: Stack, piece: Piece) -> Stack:
    if stack[0] is piece:
        return stack[1:]
    pieces = [*stack]
    del pieces[bisect(stack, piece.index, key=by_index) - 1]
    return tuple(pieces)


def changed_indexes(old: list[Value], new: list[Value]) -> Iterable[int]:
    """Where two columns of one field differ. Stretches compare far sooner than their items."""
    for start in () if old is new else range(0, len(new), _STRETCH):
        before, after = old[start : start + _STRETCH], new[start : start + _STRETCH]
        if before != after:
            # Two things are slow to compare, and most values are the very same.
            for at in compress(count(start), map(is_not, before, after)):
                if old[at] != new[at]:
                    yield at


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
        "touched",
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
        self.nearby = nearby or Nearby(columns[OCCUPANTS], [])
        # The pieces that were written since the invariants last held, and the places that they
        # left. None if that is not known.
        self.touched: tuple[Piece | Place, ...] | None = None
        self._owned: set[int] = set()  # The columns that no copy shares.
        self._writable: set[int] = set()  # Those of them on which no cache depends.

    def copy(self) -> State:
        if self._owned:
            self._owned.clear()
            self._writable.clear()
        twin = State(self.defaults, self.columns.copy(), self.nearby)
        twin.periods, twin.version, twin.journal = self.periods, self.version, self.journal
        twin.touched = self.touched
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
            if self.caches:
                self._drop_caches(number)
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
            if (touched := self.touched) is not None and type(key) is Piece:
                self.touched = (*touched, key) if len(touched) < _MOST_TOUCHED else None

    def move(self, number: int, piece: Piece, new: Value) -> None:
        """Writes a piece's `at`. One whose place is a secret is among nobody's occupants."""
        if (old := self.columns[number][piece.index]) is new:
            return
        self.writable(number)[piece.index] = new
        if (touched := self.touched) is not None:
            self.touched = touched + (piece, old) if len(touched) < _MOST_TOUCHED else None  # noqa: RUF005
        if OCCUPANTS not in self._owned:
            self._owned.add(OCCUPANTS)
            self.nearby = self.nearby.copy()
            self.columns[OCCUPANTS] = self.nearby.occupants
        occupants, nearby = self.columns[OCCUPANTS], self.nearby.table
        if type(old) is Place:
            stack = occupants[old.index]
            occupants[old.index] = _without(stack, piece) if len(stack) > 1 else ()
            if nearby:
                for place in old.neighbours:
                    stack = nearby[place.index]
                    nearby[place.index] = _without(stack, piece) if len(stack) > 1 else ()
        else:
            self._drop_caches(ON_THE_MAP)
        if type(new) is Place:
            stack, alone = occupants[new.index], (piece,)
            occupants[new.index] = _with(stack, piece) if stack else alone
            if nearby:
                for place in new.neighbours:
                    stack = nearby[place.index]
                    nearby[place.index] = _with(stack, piece) if stack else alone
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
