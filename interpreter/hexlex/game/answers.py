"""Reading an answer to a request from text, and saying what a request asks."""

from __future__ import annotations

import re

from hexlex.checker import ir
from hexlex.checker.literals import part_of, read_literal, split_items
from hexlex.core.diagnostics import error
from hexlex.core.source import Source
from hexlex.core.values import Value, brief
from hexlex.core.wording import joined
from hexlex.files.yaml_nodes import Mapping, Node, Scalar
from hexlex.runtime.context import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.questions import Questions, arguments_of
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
    if isinstance(node, Scalar) and node.text == "pass":
        return PASS
    call = questions.check(node.text_span()) if isinstance(node, Scalar) else None
    if not isinstance(call, ir.Do):
        message = f"the rules ask for {describe(request)}"
        raise error("bad-answer", message, node.span, "write a call of an action, or `pass`")
    return Act(call.routine, machine.copy(Mode.PLAIN).evaluate(arguments_of(call)))


def written_choices(text: str, origin: str) -> list[Node]:
    """`0602, {b1, b2}, to=0602, move(b1, @0403), pass` as a worked example would list them."""
    return [named_choice(item) for item in split_items(Scalar(text, Source(origin, text).whole()))]


def named_choice(item: Scalar) -> Node:
    named = None if item.quoted else re.match(r"([^\W\d]\w*)\s*[:=]", item.text)
    if not named:
        return item
    key, value = part_of(item, *named.span(1)), part_of(item, named.end(), len(item.text))
    return Mapping(item.span, {key.text: value}, {key.text: key})
