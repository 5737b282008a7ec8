"""Mutants of tables: each known cell, or each field of one, gets the value next to its own."""

from __future__ import annotations

from collections.abc import Iterator

from hexlex.analysis.examples.mutation import Mutant
from hexlex.checker import types
from hexlex.checker.model import Routine, Rulebook, Section, UncertainValue
from hexlex.checker.tables import Entry
from hexlex.core.citations import natural_key
from hexlex.core.values import Record, Value, brief


def find_cell_mutants(rulebook: Rulebook) -> list[Mutant]:
    found = [
        mutant
        for routine in rulebook.routines.values()
        for definition in routine.definitions
        for entry in (definition.table.entries if definition.table else ())
        for mutant in _mutants_of(routine, definition.section, entry)
    ]
    return sorted(found, key=lambda each: natural_key(each.section.citation))


def _mutants_of(table: Routine, section: Section, cell: Entry) -> Iterator[Mutant]:
    assert table.result
    for part, old, new, value in _changes(cell.value, table.result):
        change = f"{table}, {cell.position}{part}: {brief(old)} → {brief(new)}"
        yield Mutant("cell", table, section, cell.span, change, cell, {"value": value})


def _changes(value: Value, type_: types.Type) -> Iterator[tuple[str, Value, Value, Value]]:
    """Which field changes, from what and to what, and the whole value that results."""
    record = types.present(type_)
    if isinstance(value, UncertainValue):
        for part, old, new, whole in _changes(value.value, type_) if value.known else ():
            yield part, old, new, UncertainValue(**vars(value) | {"value": whole})
    elif isinstance(value, Record) and isinstance(record, types.RecordType):
        for at, field in enumerate(record.fields.values()):
            for part, old, new, whole in _changes(value[at], field.type):
                changed = record.make((*value[:at], whole, *value[at + 1 :]))
                yield f", {field.name}{part}", old, new, changed
    else:
        yield from (("", value, new, new) for new in _next_to(value, record)[:1])


def _next_to(value: Value, type_: types.Type) -> list[Value]:
    """A text, a place or a piece has no neighbour."""
    if types.is_numeric(type_):
        near = (1, 0) if value is None else (value + 1, value - 1)
        return [each for each in near if not isinstance(type_, types.Int) or type_.holds(each)]
    if isinstance(type_, types.List):
        return [value[:-1]] if value else []
    values = types.finite_values(type_) or []
    at = values.index(value) if value in values else -1
    return [each for each in values[at + 1 :] + values[:at][::-1] if each != value]
