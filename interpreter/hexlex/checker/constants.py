"""Values that are known before anything runs: defaults, and the patterns of a `case`."""

from __future__ import annotations

from fractions import Fraction
from typing import Final

from hexlex.checker import ir, types
from hexlex.core import decks
from hexlex.core.effort import spend
from hexlex.core.values import Value, exact

NOT_CONSTANT: Final = object()
_LONGEST_RANGE = 10_000


def constant_value(expression: ir.Expression) -> Value:
    """The value of a literal, however it is put together, or else `NOT_CONSTANT`."""
    spend(1)
    match expression:
        case ir.Constant():
            return expression.value
        case ir.Guard():
            value = constant_value(expression.value)
            return (
                value
                if value is not NOT_CONSTANT and conforms(value, expression.type)
                else NOT_CONSTANT
            )
        case ir.Make():
            items = [constant_value(item) for item in expression.items]
            make = expression.type.make if isinstance(expression.type, types.RecordType) else tuple
            return NOT_CONSTANT if NOT_CONSTANT in items else make(items)
        case ir.Builtin(name="shuffled", arguments=[cards]):
            value = constant_value(cards)
            return value if value is NOT_CONSTANT else decks.shuffled(value)
        case ir.Range(first=ir.Constant(value=int(first)), last=ir.Constant(value=int(last))):
            if last - first < _LONGEST_RANGE:
                spend(max(last - first, 0))
                return tuple(range(first, last + 1))
    return NOT_CONSTANT


def fraction(left: ir.Expression, right: ir.Expression) -> Value:
    """`1/2` is a literal to an author, though the grammar sees a division."""
    above, below = constant_value(left), constant_value(right)
    if isinstance(above, int) and isinstance(below, int) and below:
        return exact(Fraction(above, below))
    return NOT_CONSTANT


def conforms(value: Value, type_: types.Type) -> bool:
    """What the checker leaves to run time: no stray `none`, and each number within its range."""
    if value is None:
        return isinstance(type_, types.Optional) or type_ is types.BROKEN
    type_ = types.present(type_)
    if isinstance(type_, types.Deck):
        return all(conforms(decks.cards_in(layer), types.List(type_.item)) for layer in value)
    if isinstance(type_, types.List):
        spend(len(value))
        return all(conforms(item, type_.item) for item in value)
    return type_.holds(value) if isinstance(type_, types.Int) else True
