"""Changing a position's state from the command line: `weather=mud`, `b1.at=0403`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from hexlex.checker import ir, types
from hexlex.checker.literals import part_of, read_literal
from hexlex.core.diagnostics import error
from hexlex.core.source import Source, Span
from hexlex.core.values import Value
from hexlex.files.yaml_nodes import Scalar
from hexlex.runtime.context import Mode
from hexlex.runtime.position import Position, require_invariants
from hexlex.runtime.questions import Questions

Target = ir.Variable | ir.FieldOf


def split_setting(text: str, origin: str) -> tuple[Scalar, Scalar]:
    whole = Scalar(text, Source(origin, text).whole())
    sign = text.find("=")
    if sign < 1:
        raise error(
            "syntax", "there is no `=` with a name before it", whole.span, "write `NAME=VALUE`"
        )
    return part_of(whole, 0, sign), part_of(whole, sign + 1, len(text))


def find_target(position: Position, name: Span) -> Target:
    target = Questions(position).expression(name)
    if isinstance(target, ir.Variable | ir.FieldOf) and target.field.changing:
        return target
    suggestion = "only what is declared with `var` can be set; for the rest, use a position file"
    raise error("not-changeable", f"`{name.text}` cannot change", name, suggestion)


def with_value(position: Position, target: Target, value: Value) -> Position:
    machine = position.machine(Mode.PLAIN)
    if isinstance(target, ir.FieldOf):
        key = machine.evaluate(target.owner)
    else:
        key = machine.evaluate(ir.Make(target.span, types.List(types.BROKEN), target.keys)) or None
    machine.state.write(target.field, key, value)
    return replace(position, state=machine.state)


def changed(position: Position, settings: Iterable[str]) -> Position:
    name = None
    for setting in settings:
        name, written = split_setting(setting, "<set>")
        target = find_target(position, name.span)
        value = position.world.bind(
            read_literal(written, target.type, position.world), written.span
        )
        position = with_value(position, target, value)
    if name:
        require_invariants(position, name.span)
    return position
