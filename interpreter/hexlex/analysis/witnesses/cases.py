"""Every case of a question that has few enough, which is what a proof needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any

from hexlex.analysis.witnesses.stages import Address
from hexlex.analysis.witnesses.trials import Trial
from hexlex.checker import ir, types
from hexlex.checker.dependencies import needs_world
from hexlex.checker.model import Routine
from hexlex.core.values import Value

_MOST_CASES = 10_000


def every_case(
    start: Trial, nodes: Sequence[ir.Node], options: Sequence[frozenset[str]]
) -> Iterator[Trial] | None:
    """None unless `nodes`, all the code behind the question, read only a few plain values."""
    subject, variables = start.subject, start.stage.world.rulebook.variables
    routine = subject if isinstance(subject, Routine) else None
    if subject is None or (routine and not routine.is_pure) or any(map(needs_world, nodes)):
        return None
    addresses: list[Address] = []
    for name in dict.fromkeys(each.field.name for each in nodes if isinstance(each, ir.Variable)):
        if (field := variables.get(name)) is None:
            return None
        keys = [_values(type_) for _, type_ in field.keys]
        if not 0 < prod(map(len, keys)) <= 16:
            return None
        addresses += [(field, each or None) for each in product(*keys)]
    parameters = [type_ for _, type_ in routine.parameters] if routine else []
    result = routine.result if routine and routine.category == "table" else None
    parts: list[Any] = list(result.fields) if isinstance(result, types.RecordType) else [None]
    state = [_first(start.value(each), _values(each[0].type)) for each in addresses]
    domains: list[list[Any]] = [list(options), *state, *map(_values, parameters), parts]
    if not 0 < prod(map(len, domains)) <= _MOST_CASES:
        return None
    return (
        replace(
            start,
            options=on,
            changes={**start.changes, **dict(zip(addresses, values, strict=False))},
            arguments=tuple(values[len(addresses) :]),
            part=part,
        )
        for on, *values, part in product(*domains)
    )


def _values(type_: types.Type) -> list[Value]:
    if isinstance(type_, types.RecordType):
        fields = [_values(each.type) for each in type_.fields.values()]
        is_few = prod(map(len, fields)) <= _MOST_CASES
        return list(map(type_.make, product(*fields))) if is_few else []
    return types.finite_values(type_, _MOST_CASES) or []


def _first(usual: Value, values: list[Value]) -> list[Value]:
    return sorted(values, key=lambda each: each != usual)
