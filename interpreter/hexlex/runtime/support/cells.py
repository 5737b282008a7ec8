"""Looking values up in a table, on one world's map."""

from __future__ import annotations

from hexlex.checker.model import Definition
from hexlex.checker.tables import Entry
from hexlex.core.values import Piece, PieceName, Place, PlaceName, Value, show_call
from hexlex.runtime.context import RuleError
from hexlex.runtime.world import World

_MOST_REMEMBERED = 100_000


class Cells(dict[tuple[Value, ...], Value]):
    """Arguments to the cell's value, or its `Doubt`. Each is found once, when first asked for."""

    def __init__(self, name: str, definition: Definition, world: World) -> None:
        assert definition.table
        self._name = name
        self._definition = definition
        self._table = definition.table
        self._world = world
        self._place_names: dict[int, list[PlaceName]] = {}
        labels = world.board.names if world.board else {}
        for masks in self._table.masks:
            for value in (value for key in masks for value in key.values):
                if isinstance(value, PlaceName) and value.name in labels:
                    self._place_names.setdefault(labels[value.name], []).append(value)

    def __missing__(self, arguments: tuple[Value, ...]) -> Value:
        entry = self.entry(arguments)
        value = self._world.bind(entry.value, entry.span)
        if len(self) < _MOST_REMEMBERED:
            self[arguments] = value
        return value

    def entry(self, arguments: tuple[Value, ...]) -> Entry:
        candidates = -1
        for parameter, value in enumerate(arguments):
            named = self._place_names.get(value.index) if isinstance(value, Place) else None
            spelled = PieceName(value.name) if isinstance(value, Piece) else value
            candidates &= self._table.matching(parameter, named or [spelled])
        entries = self._table.best(candidates)
        if len(entries) == 1:
            return entries[0]
        call, sections = show_call(self._name, arguments), self._definition.sections
        if entries:  # The checker cannot see that two labels name one hex.
            message = f"{entries[0].position} and {entries[1].position} both match `{call}`"
            raise RuleError("conflict", message, entries[1].span, "remove one of them", sections)
        suggestion = "add a row or a column for it, with `?` if the source does not say"
        message = f"the table has no entry for `{call}`"
        raise RuleError("gap", message, self._definition.span, suggestion, sections)
