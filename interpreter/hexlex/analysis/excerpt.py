"""Turning a stretch of a played game into a worked example.

An example can only `do` whole calls, so each action or procedure that the stretch's answers belong
to becomes a step. Whatever the sequence of play changed between them becomes that step's `set`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import yaml

from hexlex.core.diagnostics import error
from hexlex.core.values import Value, as_code
from hexlex.files.yaml_nodes import Mapping, Scalar, Sequence
from hexlex.files.yaml_nodes import Node as Written
from hexlex.game.game import Game
from hexlex.game.snapshots import differences
from hexlex.runtime.plain import json_value
from hexlex.runtime.requests import PASS, Act, Offer, Roll
from hexlex.runtime.trace import Node, build_tree, state_after

_ANSWERS = ("roll", "draw", "choice", "offer")
# How many steps either side of the stretch are traced, to find the calls that it cuts through.
_MARGIN = 200


def worked_example(game: Game, position_name: str, first: int, last: int) -> str:
    world = game.position.world
    stretch = game.retrace(max(first - _MARGIN, 0), min(last + _MARGIN, len(game.steps)))
    roots = build_tree(stretch.events)
    answers = [node for root in roots for node in root.walk() if _is_answer(node)]
    numbers = {
        node: number
        for number, node in enumerate(
            sorted(answers, key=lambda each: each.start), max(stretch.first, 1)
        )
    }
    steps, state = [], game.position.state
    for call in _calls(roots, numbers, range(first, last + 1)):
        before, after = (
            state_after(stretch.start, stretch.events[:end]) for end in (call.start, call.end)
        )
        step: dict[str, Any] = {
            "set": _plain(differences(world, state, before)),
            "do": _code(call.site.name, call.arguments),
        }
        asked = [
            node.arguments
            for node in sorted(filter(numbers.get, call.walk()), key=lambda each: each.start)
        ]
        step["dice"] = [
            face for request, faces in asked if isinstance(request, Roll) for face in faces
        ]
        step["choices"] = [
            _choice(request, answer) for request, answer in asked if not isinstance(request, Roll)
        ]
        result = {"it": call.value} if call.site.subject.result else {}
        step["expect"] = _plain(result | differences(world, before, after))
        steps.append({key: value for key, value in step.items() if value})
        state = after
    if not steps:
        message = f"no whole action or procedure lies in steps {first} to {last}"
        raise error(
            "no-example", message, None, "choose a longer stretch; `--list` shows the steps"
        )
    example = {
        "title": f"Steps {first} to {last} of a game",
        **_position(game, position_name),
        "steps": steps,
    }
    heading = "# The expected values are what the rules gave. Check them against the rulebook.\n"
    return heading + yaml.safe_dump(
        example, sort_keys=False, allow_unicode=True, default_flow_style=None, width=100
    )


def _is_answer(node: Node) -> bool:
    """A pool of no dice is in the trace, but was never asked."""
    return node.kind in _ANSWERS and not (node.kind == "roll" and not node.arguments[1])


def _calls(nodes: list[Node], numbers: dict[Node, int], wanted: range) -> Iterator[Node]:
    taken = False
    for node in nodes:
        inside = [each for each in node.walk() if each in numbers]
        touched = taken or any(numbers[each] in wanted for each in inside)
        if (node.kind == "action" and node.finished and touched) or (
            node.kind == "procedure"
            and node.finished
            and touched
            and not any(each.kind == "offer" and each.value is not PASS for each in inside)
            and any(each.kind != "offer" for each in inside)
        ):
            yield node
        elif touched:
            yield from _calls(node.children, numbers, wanted)
        taken = node.kind == "offer" and numbers[node] in wanted and node.value is not PASS


def _code(name: str, arguments: tuple[Value, ...]) -> str:
    return f"{name}({', '.join(map(as_code, arguments))})"


def _plain(values: dict[str, Value]) -> dict[str, Any]:
    # YAML's own `null` is read as `none`, where a quoted "none" would be a text.
    return {name: json_value(value) for name, value in values.items()}


def _choice(request: Any, answer: Value) -> Any:
    if isinstance(request, Offer):
        return _code(answer.action.name, answer.arguments) if isinstance(answer, Act) else "pass"
    return {request.site.name: json_value(answer)}


def _position(game: Game, name: str) -> dict[str, Any]:
    position = game.position
    scenario, options = (
        position.ruleset.files.scenarios.get(name),
        sorted(position.program.edition.options),
    )
    merged: dict[str, Any] = {}
    if (
        scenario
        and position.layers
        and scenario.read().text == position.layers[-1].span.source.text
    ):
        merged["scenario"] = name
    else:
        for layer in position.layers:
            _merge(
                merged,
                {
                    key: _data(value)
                    for key, value in layer.values.items()
                    if key in ("map", "pieces", "places", "state")
                },
            )
    return merged | ({"options": options} if options else {})


def _data(node: Written) -> Any:
    if isinstance(node, Mapping):
        return {key: _data(value) for key, value in node.values.items()}
    if isinstance(node, Sequence):
        return [_data(item) for item in node.items]
    assert isinstance(node, Scalar)
    return None if node.is_empty else node.text


def _merge(base: dict[str, Any], changes: dict[str, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            _merge(base[key], value)
        elif value is not None:
            base[key] = value
