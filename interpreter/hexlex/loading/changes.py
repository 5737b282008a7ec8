"""Changing a position's state from outside the rules: `weather=mud`, `b1.at=0403`, `vp+=2`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from hexlex.checker import ir, types
from hexlex.checker.literals import part_of, read_literal, split_items
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.folding import QUOTED, folded_code
from hexlex.core.source import Source, Span
from hexlex.core.values import Value, show
from hexlex.files.yaml_nodes import Node, Scalar
from hexlex.loading.position import Position, require_invariants
from hexlex.loading.questions import Questions
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.plain import as_node

Target = ir.Variable | ir.FieldOf
Change = str | tuple[str, object]  # As `--set` gives it, or a name with a value as plain data.
_MARK = re.compile(rf"{QUOTED}|[(){{}}\[\]=]")


def split_settings(text: str) -> list[str]:
    """Those of `a = 1, b += 2`. A comma that no `=` follows belongs to a list: `hand = x, y`."""
    items = list(split_items(Scalar(text, Source("<set>", text).whole())))
    starts = [each.span.start for each in items[1:] if _has_sign(each.span.text)]
    earlier = [text[a:b].rstrip()[:-1] for a, b in pairwise([0, *starts])]  # Less the comma.
    return [*earlier, text[max(starts, default=0) :]]


def _has_sign(text: str) -> bool:
    """Whether an `=` stands outside all brackets and quotes."""
    depth = 0
    for mark in _MARK.finditer(folded_code(text)):
        depth += (mark[0] in "({[") - (mark[0] in ")}]")
        if mark[0] == "=" and not depth:
            return True
    return False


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


def key_of(machine: Machine, target: Target) -> Value:
    """What tells this value of a field from its others."""
    if isinstance(target, ir.FieldOf):
        return machine.evaluate(target.owner)
    return machine.evaluate(ir.Make(target.span, types.List(types.BROKEN), target.keys)) or None


def assign(machine: Machine, target: Target, value: Value, *, outright: bool = True) -> None:
    """A value that is given `outright`, and not as a step from the old one, ends a guess at it."""
    state, key = machine.state, key_of(machine, target)
    state.write(target.field, key, value)
    if outright and target.field in machine.context.world.starts:
        restated = state.defaults.restated | {(target.field, key)}
        state.defaults, state.caches = replace(state.defaults, restated=restated), {}


def read_setting(position: Position, name: Scalar, written: Node) -> tuple[Target, Value]:
    target, world = find_target(position, name.text_span()), position.world
    return target, world.bind(read_literal(written, target.type, world), written.span)


def _read_step(position: Position, signed: Scalar, written: Scalar) -> tuple[Target, Value]:
    """`signed` is all that stands before the `=` of `+=` or `-=`."""
    name, sign = part_of(signed, 0, len(signed.text) - 1), signed.span.code[-1]
    target, world = find_target(position, name.text_span()), position.world
    held = types.present(target.type)
    is_list = isinstance(held, types.List | types.Deck)
    if not (is_list or types.is_numeric(held)):
        message = f"`{sign}=` needs a number or a list, but this is {types.described(target.type)}"
        raise error("type", message, name.span, "give its new value with `=`")
    step = ir.Local("it", held if is_list else types.unranged(held))
    amount = world.bind(read_literal(written, step.type, world), written.span)
    # The language does the sum, so that it means here what it means in the rules.
    sum_ = Questions(position).expression(Source("<set>", f"{name.text} {sign} it").whole(), step)
    try:
        value = position.machine(Mode.PLAIN).evaluate(sum_, {step: amount})
    except HexlexError as failure:
        found = replace(failure.diagnostics[0], span=name.span)
        raise HexlexError(replace(found, suggestion="give its new value with `=`")) from None
    if not is_list:  # It may have left its range.
        value = read_literal(Scalar(show(value), written.span), held, world)
    return target, value


def with_value(
    position: Position, target: Target, value: Value, *, outright: bool = True
) -> Position:
    assign(machine := position.machine(Mode.PLAIN), target, value, outright=outright)
    return replace(position, state=machine.state)


def _read(position: Position, name: Scalar, written: Scalar) -> tuple[Target, Value]:
    return (_read_step if _is_step(name) else read_setting)(position, name, written)


def _is_step(name: Scalar) -> bool:
    return name.span.code.endswith(("+", "-"))


def changed(position: Position, settings: Iterable[Change]) -> Position:
    name = None
    for setting in settings:
        if isinstance(setting, str):
            name, written = split_setting(setting, "<set>")
            position = with_value(
                position, *_read(position, name, written), outright=not _is_step(name)
            )
        else:
            name = Scalar(setting[0], Source("<set>", setting[0]).whole())
            value = as_node(setting[1], name.span)
            position = with_value(position, *read_setting(position, name, value))
    if name:
        require_invariants(position, name.span)
    return position


def outright(position: Position, settings: Iterable[str]) -> dict[str, str]:
    """The same changes for an example's `set`, which has no `+=`."""
    texts = {}
    for setting in settings:
        name, written = split_setting(setting, "<set>")
        target, value = _read(position, name, written)
        texts[target.span.text] = show(value) if _is_step(name) else written.text
        position = with_value(position, target, value)
    return texts
