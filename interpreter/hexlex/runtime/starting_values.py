"""The starting values of a `var` that are guesses, and when a value still depends on one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from hexlex.checker.model import UncertainValue
from hexlex.checker.types import Field
from hexlex.core.values import Value


@dataclass(frozen=True)
class AssumedStart:
    """The keys are those of `State.read`.

    Plain play keeps no record of writes, so the value itself must tell: it rests on the guess while
    it equals it, and for good if the rules work the field out from its own earlier value.
    """

    field: Field
    default: Value
    assumed_default: UncertainValue | None
    given: Mapping[Value, Value]
    assumed: Mapping[Value, UncertainValue]
    accumulates: bool

    def behind(self, key: Value, value: Value, is_restated: bool) -> int:
        """The bits of the guesses. `is_restated` if the user has since given a value outright."""
        bits, doubt, default = 0, self.assumed.get(key), self.assumed_default
        start = self.given.get(key, self.default)
        if doubt and not is_restated and (self.accumulates or value == start):
            bits = doubt.bit
        takes_default = self.field.period or not (is_restated or key in self.given)
        if default and takes_default and (self.accumulates or value == self.default):
            bits |= default.bit
        return bits
