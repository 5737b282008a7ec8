"""The checksum of a state, which a record holds after each answer."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterable
from typing import Any

from hexlex.checker.types import Field, Kind
from hexlex.core.values import Value, show
from hexlex.game.snapshots import digest, target_code
from hexlex.runtime.state import State, changed_indexes
from hexlex.runtime.world import World


class Checksums:
    """Takes the checksums of the states of one world, spelling out only what differs from the last.

    Only values that differ from their defaults count, so a new `var` changes no checksum.
    """

    def __init__(self, world: World) -> None:
        fields = (each for each in world.rulebook.fields if each.changing)
        self._columns = [_Column(world, each) for each in fields]

    def of(self, state: State) -> str:
        columns = state.frozen_columns()
        digests = (each.digest(state, columns[each.field.number]) for each in self._columns)
        return digest(" ".join(sorted(filter(None, digests))))


class _Column:
    """A field's values as sorted lines of text."""

    def __init__(self, world: World, field: Field) -> None:
        self.field = field
        owners = world.members(field.owner) if isinstance(field.owner, Kind) else ()
        self._owners: dict[int, Value] = {each.index: each for each in owners}
        self._column: Any = None
        self._line_of: dict[Value, str] = {}
        self._lines: list[str] = []
        self._digest = ""

    def digest(self, state: State, column: Any) -> str:
        if column is not self._column:
            for key in self._changed_keys(column):
                self._spell(state, key)
            self._column = column
            self._digest = digest("\n".join(self._lines)) if self._lines else ""
        return self._digest

    def _changed_keys(self, column: Any) -> Iterable[Value]:
        old = self._column
        if self.field.keys:
            return {key for key, _ in column.items() ^ (old or {}).items()}
        if self.field.owner is None:
            return [None]
        indexes = self._owners if old is None else changed_indexes(old, column)
        return [self._owners[at] for at in indexes if at in self._owners]

    def _spell(self, state: State, key: Value) -> None:
        if key in self._line_of:
            del self._lines[bisect_left(self._lines, self._line_of.pop(key))]
        if (value := state.read(self.field, key)) != state.defaults.values[self.field]:
            self._line_of[key] = f"{target_code(self.field, key)}={show(value)}"
            insort(self._lines, self._line_of[key])
