"""Reading `--vary NAME=VALUES`: a name for the question to use, or a part of the state."""

from __future__ import annotations

from dataclasses import dataclass

from hexlex.checker import ir, types
from hexlex.checker.literals import read_literal, split_items
from hexlex.core.diagnostics import error
from hexlex.core.values import Value
from hexlex.files.yaml_nodes import Scalar
from hexlex.loading.changes import Target, find_target, split_setting
from hexlex.loading.position import Position
from hexlex.loading.questions import Questions
from hexlex.runtime.linkage import Mode


@dataclass(frozen=True)
class Variation:
    name: str
    subject: ir.Local | Target
    values: tuple[Value, ...]


def read_variation(position: Position, text: str) -> Variation:
    world = position.world
    name, written = split_setting(text, "<vary>")
    subject: ir.Local | Target
    if name.text.isidentifier() and name.text not in world.rulebook.variables:
        type_, values = _evaluated(position, written)
        subject = ir.Local(name.text, type_)
    else:
        subject = find_target(position, name.span)
        values = world.bind(read_literal(written, types.List(subject.type), world), written.span)
    if not values:
        suggestion = "write `1..6` or `a, b`"
        raise error("bad-value", "there are no values to try", written.span, suggestion)
    return Variation(name.text, subject, tuple(dict.fromkeys(values)))


def _evaluated(position: Position, written: Scalar) -> tuple[types.Type, list[Value]]:
    """A new name has no type to read its values by, so each is an expression, or a list of them."""
    questions, machine = Questions(position), position.machine(Mode.PLAIN)
    common: types.Type = types.NOTHING
    values: list[Value] = []
    for item in split_items(written):
        expression = questions.expression(item.span)
        type_, value = expression.type, machine.evaluate(expression)
        if isinstance(type_, types.List):
            type_ = type_.item
            values += value
        else:
            values.append(value)
        if (joined := types.join(common, type_)) is None:
            message = f"`{item.text}` is not {types.described(common)}, as the values before it are"
            raise error("type-mismatch", message, item.span, "give values of one type")
        common = joined
    return common, values
