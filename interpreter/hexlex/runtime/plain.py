"""Values as plain Python data, and as JSON."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from hexlex.checker.model import UncertainValue
from hexlex.core.source import Span
from hexlex.core.values import Record, Thing, Value, exact
from hexlex.files.yaml_nodes import Mapping, Node, Scalar, Sequence
from hexlex.runtime.secrets import Secret
from hexlex.runtime.trace import UNFINISHED


def plain_value(value: Value, *, fractions: bool = True) -> Any:
    """Things become names and records dicts. Without `fractions`, a fraction is "3/2"."""
    if value is None or value is UNFINISHED:
        return None
    if isinstance(value, Secret) and value.length is not None:
        return ["?"] * value.length
    if isinstance(value, UncertainValue):
        return plain_value(value.value, fractions=fractions) if value.known else "?"
    if isinstance(value, tuple):
        items = [plain_value(item, fractions=fractions) for item in value]
        return (
            dict(zip(value.field_names, items, strict=True)) if isinstance(value, Record) else items
        )
    if type(value) is Fraction:
        number = exact(value)
        return number if fractions or isinstance(number, int) else str(number)
    return value if isinstance(value, (int, str)) else str(value)


def json_value(value: Value) -> Any:
    if type(value) is int:
        return value
    if type(value) is tuple:
        return [*map(json_value, value)]
    return value.name if isinstance(value, Thing) else plain_value(value, fractions=False)


def as_node(data: object, span: Span) -> Node:
    """Plain data as if a YAML file had given it, to be read by its type."""
    if isinstance(data, list | tuple):
        return Sequence([as_node(item, span) for item in data], span)
    if isinstance(data, dict):
        values = {str(key): as_node(value, span) for key, value in data.items()}
        return Mapping(span, values, {key: Scalar(key, span) for key in values})
    return Scalar("none" if data is None else str(data), span, quoted=isinstance(data, str))
