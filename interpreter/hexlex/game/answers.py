"""Reading an answer to a request from text, and saying what a request asks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from hexlex.checker import ir, types
from hexlex.checker.literals import part_of, read_literal, split_items
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.folding import folded, folded_in_place
from hexlex.core.source import Source, Span
from hexlex.core.values import Thing, Value, brief
from hexlex.core.wording import joined
from hexlex.files.yaml_nodes import Mapping, Node, Scalar
from hexlex.game.routes import asks_for_a_route, read_route
from hexlex.loading.questions import Questions, arguments_of
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.plain import as_node, json_value
from hexlex.runtime.requests import PASS, Act, Choose, ChooseSome, Draw, Offer, Request, Roll
from hexlex.runtime.world import World

_FACES = types.List(types.INT)
Printed = int | str  # A face as it is typed or recorded: its number, or its symbol's name.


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
    if asks_for_a_route(request):
        return read_route(node, request, world)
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
    if isinstance(answer, Thing):
        return answer.name
    if type(answer) is Act:
        return [answer.action.name, *map(json_value, answer.arguments)]
    return "pass" if answer is PASS else json_value(answer)


def printed_face(text: str) -> Printed:
    text = folded(text)
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,100}", text) else text


def typed_faces(text: str) -> list[Printed]:
    """Dice as people type them: `3,4`, `3 4`, `3+4` or `{hit, miss}`, in full width too."""
    faces = list(map(printed_face, re.findall(r"[^\s,+]+", folded(text).strip().strip("{}[]"))))
    if not all(isinstance(each, int) or each.isidentifier() for each in faces):
        raise _not_a_roll(text)
    return faces


def _not_a_roll(text: str) -> HexlexError:
    return error("bad-answer", f"`{text}` is not a roll", None, "give one face a die, as in 3,4")


def face_of(roll: Roll, printed: Printed) -> Value:
    """A symbol by its name. What is no face is left as it is, for the machine to refuse."""
    if isinstance(printed, int):
        return printed
    named = [each for each in roll.faces if str(each) == printed]
    alike = {each for each in roll.faces if str(each).casefold() == printed.casefold()}
    return named[0] if named else alike.pop() if len(alike) == 1 else printed


def read_roll(roll: Roll, text: str) -> tuple[Value, ...]:
    """Dice that are read as digits may also be typed as their number, such as `35`."""
    printed = typed_faces(text)
    if isinstance(roll.faces[0], int) and not all(isinstance(each, int) for each in printed):
        raise _not_a_roll(text)
    if roll.reading == "digits" and re.fullmatch(f"[0-9]{{{roll.count}}}", folded(text).strip()):
        return tuple(map(int, folded(text).strip()))
    return tuple([face_of(roll, each) for each in printed])


def read_act(words: Sequence[object], machine: Machine, span: Span | None) -> Act:
    """An action's name and its first arguments, each read by its parameter's type."""
    world, (name, *written) = machine.context.world, words
    action = world.rulebook.routines.get(name) if isinstance(name, str) else None
    if action is None or action.category != "action" or len(written) > len(action.parameters):
        assert machine.request
        message = f"the rules ask for {describe(machine.request)}"
        advice = "give an action's name, then its arguments"
        raise error("bad-answer", message, span or _spelled(words), advice)
    typed = zip(written, action.parameters, strict=False)
    return Act(action, tuple([_read(data, type_, world, span) for data, (_, type_) in typed]))


def read_plain_answer(data: object, machine: Machine, span: Span | None) -> Value:
    """The reverse of `plain_answer`. Without a `span`, an error quotes the data."""
    request, world = machine.request, machine.context.world
    assert request
    if isinstance(request, Roll):
        if isinstance(data, str):
            return read_roll(request, data)
        if isinstance(request.faces[0], int):
            return _read(data, _FACES, world, span)
        names = data if isinstance(data, list | tuple) else [data]
        return tuple([face_of(request, folded(str(each))) for each in names])
    if asks_for_a_route(request):
        return read_route(as_node(data, span or _spelled(data)), request, world)
    if not isinstance(request, Offer):
        return _read(data, request.site.subject.into.type, world, span)
    if data == "pass":
        return PASS
    act = read_act(data if isinstance(data, list | tuple) and data else [data], machine, span)
    if len(act.arguments) < len(act.action.parameters):
        advice = f"it is called as `{act.action.signature}`"
        raise error("bad-answer", f"`{act}` lacks arguments", span or _spelled(data), advice)
    return act


def _read(data: object, type_: types.Type, world: World, span: Span | None) -> Value:
    """An exact name or whole number is looked up. The rest is read as a YAML file's would be."""
    wanted = types.present(type_)
    if type(data) is str:
        if isinstance(wanted, types.Enum):
            if data in wanted.members:
                return wanted.members[data]
        elif wanted is world.rulebook.place:
            if world.board and data in world.board.names:
                return world.places[world.board.names[data]]
        elif isinstance(wanted, types.Kind):
            piece = world.pieces.get(data)
            if piece and wanted.name in piece.kinds:
                return piece
    elif type(data) is int and isinstance(wanted, types.Int) and wanted.holds(data):
        return data
    elif type(data) is list and isinstance(wanted, types.List):
        return tuple([_read(item, wanted.item, world, span) for item in data])
    span = span or _spelled(data)
    return world.bind(read_literal(as_node(data, span), type_, world), span)


def _spelled(data: object) -> Span:
    return Source("<answer>", repr(data)).whole()
