"""Reading an answer to a request from text, and saying what a request asks."""

from __future__ import annotations

import re
from typing import Any

from hexlex.checker import ir, types
from hexlex.checker.literals import part_of, read_literal, split_items
from hexlex.core.diagnostics import error
from hexlex.core.folding import folded, folded_in_place
from hexlex.core.source import Source, Span
from hexlex.core.values import Value, brief
from hexlex.core.wording import joined
from hexlex.files.yaml_nodes import Mapping, Node, Scalar, Sequence
from hexlex.loading.questions import Questions, arguments_of
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.plain import as_node, json_value
from hexlex.runtime.requests import PASS, Act, Choose, ChooseSome, Draw, Offer, Request, Roll


def describe(request: Request) -> str:
    """Completes "the rules ask for ..."."""
    name = request.site.name
    if isinstance(request, Roll):
        return f"a roll of {request.dice} for `{name}`"
    if isinstance(request, Draw):
        return f"a draw of `{name}` from {brief(request.options)}"
    if isinstance(request, Choose | ChooseSome):
        some = "any of" if isinstance(request, ChooseSome) else "one of"
        return f"{request.player}'s choice of `{name}` ({some} {brief(request.options)})"
    assert isinstance(request, Offer)
    options = [*map(str, request.acts), *(["pass"] if request.may_pass else [])]
    return f"{request.player}'s action: {joined(options, 'or')}"


def read_answer(node: Node, machine: Machine, questions: Questions) -> Value:
    """Reads by the type of what is asked. Whether the answer is allowed is for the machine."""
    request, world = machine.request, machine.context.world
    assert request
    if not isinstance(request, Offer):
        return world.bind(read_literal(node, request.site.subject.into.type, world), node.span)
    if isinstance(node, Scalar) and folded(node.text) == "pass":
        return PASS
    call = questions.check(node.text_span()) if isinstance(node, Scalar) else None
    if not isinstance(call, ir.Do):
        message = f"the rules ask for {describe(request)}"
        raise error("bad-answer", message, node.span, "write a call of an action, or `pass`")
    return Act(call.routine, machine.copy(Mode.PLAIN).evaluate(arguments_of(call)))


def written_choices(text: str, origin: str) -> list[Node]:
    """`0602, {b1, b2}, to=0602, move(b1, @0403), pass` as a worked example would list them."""
    return [_named_choice(item) for item in split_items(Scalar(text, Source(origin, text).whole()))]


def written_choice(text: str, origin: str) -> Node:
    return _named_choice(part_of(Scalar(text, Source(origin, text).whole()), 0, len(text)))


def _named_choice(item: Scalar) -> Node:
    named = None if item.quoted else re.match(r"([^\W\d]\w*)\s*[:=]", folded_in_place(item.text))
    if not named:
        return item
    key, value = part_of(item, *named.span(1)), part_of(item, named.end(), len(item.text))
    key.fold()
    return Mapping(item.span, {key.text: value}, {key.text: key})


def plain_answer(answer: Value) -> Any:
    """As a record holds it. An action is its name followed by its arguments."""
    if isinstance(answer, Act):
        return [answer.action.name, *json_value(answer.arguments)]
    return json_value(answer)


def read_act(words: list[Node], machine: Machine) -> Act:
    """An action's name and its first arguments, each read by its parameter's type."""
    world, (name, *written) = machine.context.world, words
    action = world.rulebook.routines.get(name.text if isinstance(name, Scalar) else "")
    if action is None or action.category != "action" or len(written) > len(action.parameters):
        assert machine.request
        message = f"the rules ask for {describe(machine.request)}"
        raise error("bad-answer", message, name.span, "give an action's name, then its arguments")
    typed = zip(written, action.parameters, strict=False)
    return Act(
        action,
        tuple(
            world.bind(read_literal(node, type_, world), node.span) for node, (_, type_) in typed
        ),
    )


def read_plain_answer(data: object, machine: Machine, span: Span) -> Value:
    """The reverse of `plain_answer`."""
    request, world, node = machine.request, machine.context.world, as_node(data, span)
    assert request
    if isinstance(request, Roll):
        return read_literal(node, types.List(types.INT), world)
    if not isinstance(request, Offer):
        return world.bind(read_literal(node, request.site.subject.into.type, world), span)
    if data == "pass":
        return PASS
    act = read_act(node.items if isinstance(node, Sequence) and node.items else [node], machine)
    if len(act.arguments) < len(act.action.parameters):
        message = f"`{act}` lacks arguments"
        raise error("bad-answer", message, span, f"it is called as `{act.action.signature}`")
    return act
