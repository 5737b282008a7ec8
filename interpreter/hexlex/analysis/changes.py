"""Changing a position's state from outside the rules: `weather=mud`, `b1.at=0403`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from hexlex.checker import ir, types
from hexlex.checker.literals import part_of, read_literal
from hexlex.core.diagnostics import error
from hexlex.core.source import Source, Span
from hexlex.core.values import Value
from hexlex.files.yaml_nodes import Node, Scalar
from hexlex.runtime.context import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.position import Position, require_invariants
from hexlex.runtime.questions import Questions

Target = ir.Variable | ir.FieldOf


def split_setting(text: str, origin: str) -> tuple[Scalar, Scalar]:
    whole = Scalar(text, Source(origin, text).whole())
    sign = whole.span.source.folded.find("=")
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


def assign(machine: Machine, target: Target, value: Value) -> None:
    if isinstance(target, ir.FieldOf):
        key = machine.evaluate(target.owner)
    else:
        key = machine.evaluate(ir.Make(target.span, types.List(types.BROKEN), target.keys)) or None
    machine.state.write(target.field, key, value)


def read_setting(position: Position, name: Scalar, written: Node) -> tuple[Target, Value]:
    target, world = find_target(position, name.text_span()), position.world
    return target, world.bind(read_literal(written, target.type, world), written.span)


def with_value(position: Position, target: Target, value: Value) -> Position:
    assign(machine := position.machine(Mode.PLAIN), target, value)
    return replace(position, state=machine.state)


def changed(position: Position, settings: Iterable[str]) -> Position:
    name = None
    for setting in settings:
        name, written = split_setting(setting, "<set>")
        position = with_value(position, *read_setting(position, name, written))
    if name:
        require_invariants(position, name.span)
    return position
