"""Options that have a value.

A choice of options is a set of *settings*: the name of each plain option that is on, and
`name=value`, spelled in one way only, for each valued option that is given. The rest have defaults.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import count

from hexlex.checker import types
from hexlex.checker.literals import read_literal
from hexlex.core.source import Span
from hexlex.core.values import Value, show
from hexlex.core.wording import joined
from hexlex.files.yaml_nodes import Scalar

_MOST_LISTED = 50


@dataclass(eq=False)
class ValuedOption:
    name: str
    type: types.Type
    span: Span
    about: str = ""
    default: Value = None

    def setting(self, value: Value) -> str:
        return f"{self.name}={show(value)}"

    def read(self, written: Scalar) -> Value:
        return read_literal(written, self.type, _NoThings())

    def given_in(self, settings: Iterable[str]) -> str | None:
        """Its own among some settings."""
        return next((each for each in settings if each.startswith(f"{self.name}=")), None)

    def setting_in(self, settings: Iterable[str]) -> str:
        return self.given_in(settings) or self.setting(self.default)

    def value_in(self, settings: Iterable[str]) -> Value:
        return self.read(Scalar(self.setting_in(settings).partition("=")[2], self.span))

    @property
    def in_words(self) -> str:
        """Such as "3..5; 5 unless given"."""
        values = types.finite_values(self.type, _MOST_LISTED)
        is_named = values and not isinstance(self.type, types.Int)
        allowed = joined(map(show, values or ()), "or") if is_named else str(self.type)
        return f"{allowed}; {show(self.default)} unless given"

    def as_json(self) -> dict[str, object]:
        """`values` is null where they are too many to list."""
        values = types.finite_values(self.type, _MOST_LISTED)
        listed = values and [*map(show, values)]
        return {"type": str(self.type), "default": show(self.default), "values": listed}

    def setting_besides(self, settings: Collection[str]) -> str | None:
        """One that stands for all its other values, if it has any."""
        values: Iterable[Value] | None = types.finite_values(self.type, len(settings) + 1)
        if values is None:
            ends = self.type if isinstance(self.type, types.Int) else types.INT
            values = count(ends.lowest or 0) if ends.highest is None else count(ends.highest, -1)
        return next((each for each in map(self.setting, values) if each not in settings), None)


def setting_words(setting: str, holds: bool) -> str:
    """For a sentence: "`mud` on", "`mud` off", "`reading` set to `lenient`"."""
    name, has_value, value = setting.partition("=")
    if has_value:
        return f"`{name}` {'set' if holds else 'not set'} to `{value}`"
    return f"`{name}` {'on' if holds else 'off'}"


class _NoThings:
    def find(self, name: Scalar, kind: types.Kind) -> Value:
        raise AssertionError("an option's type names no place or piece")
