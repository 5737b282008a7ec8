"""Turning a stretch of a played game into a worked example.

An example can only `do` whole calls, so each action or procedure that the stretch's answers belong
to becomes a step. Whatever the sequence of play changed between them becomes that step's `set`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import yaml

from hexlex.core.diagnostics import error
from hexlex.core.values import Value, as_code, show, winners
from hexlex.files.yaml_nodes import Mapping, Scalar, Sequence
from hexlex.files.yaml_nodes import Node as Written
from hexlex.game.game import Game, Stretch
from hexlex.game.outcome import Outcome
from hexlex.game.session import Session
from hexlex.game.snapshots import differences
from hexlex.loading.position import Position
from hexlex.loading.questions import result_type
from hexlex.runtime.plain import json_value
from hexlex.runtime.requests import PASS, Act
from hexlex.runtime.trace import Node, build_tree, state_after
from hexlex.runtime.trace.nodes import (
    ActionNode,
    AnswerNode,
    CallNode,
    OfferNode,
    ProcedureNode,
    RollNode,
)

# How many steps either side of the stretch are traced, to find the calls that it cuts through.
_MARGIN = 60
_STOPS = ("unknown", "conflict", "gap", "invariant")
_SET_UP = ("map", "pieces", "places", "edges", "state", "assumed")
_HEADING = "# The expected values are what the rules gave. Check them against the rulebook.\n"


def worked_example(session: Session, first: int, last: int) -> str:
    """Some steps of a game, as the YAML of a worked example."""
    game = session.game
    stretch = game.retrace(max(first - _MARGIN, 0), min(last + _MARGIN, len(game.steps)))
    if stretch.failure and not game.fault:  # The trace has outgrown its limit.
        raise stretch.failure
    excerpt = _Excerpt(game, stretch, range(first, last + 1))
    if not (steps := list(excerpt.steps())):
        message = f"no whole action or procedure lies in steps {first} to {last}"
        suggestion = "choose a longer stretch; `--list` shows the steps"
        raise error("no-example", message, None, suggestion)
    title = f"Step {last}" if first == last else f"Steps {first} to {last}"
    start = set_up(game.position, session.name)
    return example_text({"title": f"{title} of a game", **start, "steps": steps})


def example_text(example: dict[str, Any]) -> str:
    return _HEADING + yaml.safe_dump(
        example, sort_keys=False, allow_unicode=True, default_flow_style=None, width=90
    )


def example_step(position: Position, outcome: Outcome) -> dict[str, Any] | None:
    """The step that would give a traced outcome again. None if no example can end as it did."""
    step = {"do": outcome.question.span.one_line, **_script(_answers([outcome.trace()]))}
    if outcome.refusal:
        step["refused"] = [each.citation for each in outcome.refusal.sections]
    elif outcome.failure:
        step["stops"] = outcome.failure.diagnostics[0].code
        if step["stops"] not in _STOPS:
            return None
    else:
        has_result = result_type(outcome.question) and not outcome.victory
        after = state_after(outcome.start, outcome.events)
        changes = differences(position.world, outcome.start, after)
        step["expect"] = _plain(({"it": outcome.value} if has_result else {}) | changes)
        step["victory"] = _winners(outcome.victory) if outcome.victory else None
    return {key: value for key, value in step.items() if value}


class _Excerpt:
    def __init__(self, game: Game, stretch: Stretch, wanted: range) -> None:
        self._game = game
        self._stretch = stretch
        self._wanted = wanted
        self._roots = build_tree(stretch.events)
        answers = _answers(self._roots)
        self._numbers = {node: number for number, node in enumerate(answers, max(stretch.first, 1))}

    def steps(self) -> Iterator[dict[str, Any]]:
        world, events = self._game.position.world, self._stretch.events
        left, after, told = self._game.position.state, self._stretch.start, 0
        for call in self._calls(self._roots):
            before = state_after(after, events[told : call.start])
            after, told = state_after(before, events[call.start : call.end]), call.end
            result = {"it": call.value} if call.routine.result and call.finished else {}
            ending = self._ending(call)
            step = {
                "set": _plain(differences(world, left, before)),
                "do": _code(call.name, call.arguments),
                **_script(_answers([call])),
                "expect": _plain(result | differences(world, before, after)),
            }
            if "stops" in ending:
                del step["expect"]
            yield {key: value for key, value in step.items() if value} | ending
            left = after

    def _ending(self, call: Node) -> dict[str, Any]:
        """How the game ends, if it does so in this call."""
        stretch, victory = self._stretch, self._game.machine.victory
        if call.end < len(stretch.events) or stretch.last < len(self._game.steps):
            return {}
        code = stretch.failure.diagnostics[0].code if stretch.failure else None
        # Invariants are tested just after an action has finished.
        if code in _STOPS and (code == "invariant" or not call.finished):
            return {"stops": str(code)}
        return {"victory": _winners(victory)} if victory and not call.finished else {}

    def _calls(self, nodes: list[Node]) -> Iterator[CallNode]:
        """The outermost calls that the wanted steps belong to, short of the sequence of play."""
        was_chosen = False
        for node in nodes:
            inside = _answers([node])
            is_touched = was_chosen or any(self._numbers[each] in self._wanted for each in inside)
            if (
                is_touched
                and isinstance(node, CallNode)
                and _stands_alone(node, inside)
                and (node.finished or self._ending(node))
            ):
                yield node
            elif is_touched:
                yield from self._calls(node.children)
            was_chosen = is_touched and isinstance(node, OfferNode) and node.value is not PASS


def _stands_alone(node: Node, answers: list[AnswerNode]) -> bool:
    """A procedure in which actions are taken is part of the sequence of play."""
    offers = [each for each in answers if isinstance(each, OfferNode)]
    only_passes = all(each.value is PASS for each in offers)
    is_episode = isinstance(node, ProcedureNode) and only_passes and len(offers) < len(answers)
    return isinstance(node, ActionNode) or is_episode


def _winners(victory: tuple[Value]) -> str | list[str]:
    return winners(victory) if isinstance(victory[0], tuple) else show(victory[0])


def _answers(roots: list[Node]) -> list[AnswerNode]:
    """In the order given. A pool of no dice is in the trace, but was never asked."""
    found = (each for root in roots for each in root.find(AnswerNode))
    asked = (each for each in found if each.answer or not isinstance(each, RollNode))
    return sorted(asked, key=lambda each: each.start)


def _script(answers: list[AnswerNode]) -> dict[str, Any]:
    return {
        "dice": [
            json_value(face)
            for each in answers
            if isinstance(each, RollNode)
            for face in each.answer
        ],
        "choices": [_choice(each) for each in answers if not isinstance(each, RollNode)],
    }


def _code(name: str, arguments: tuple[Value, ...]) -> str:
    return f"{name}({', '.join(map(as_code, arguments))})"


def _plain(values: dict[str, Value]) -> dict[str, Any]:
    # YAML's own `null` is read as `none`, where a quoted "none" would be a text.
    return {name: json_value(value) for name, value in values.items()}


def _choice(node: AnswerNode) -> Any:
    answer = node.answer
    if isinstance(node, OfferNode):
        return _code(answer.action.name, answer.arguments) if isinstance(answer, Act) else "pass"
    return {node.name: json_value(answer)}


def set_up(position: Position, name: str) -> dict[str, Any]:
    """By its name if it is still a scenario of the ruleset, and otherwise spelled out."""
    layers = position.layers
    scenario = position.ruleset.files.scenarios.get(name)
    merged: dict[str, Any] = {}
    if scenario and layers and scenario.read().text == layers[-1].span.source.text:
        merged["scenario"] = name
    else:
        for layer in layers:
            merge_into(merged, {key: _data(layer.values[key]) for key in _SET_UP if key in layer})
    options = sorted(position.program.active_rules.options)
    return merged | ({"options": options} if options else {})


def _data(node: Written) -> Any:
    if isinstance(node, Mapping):
        return {key: _data(value) for key, value in node.values.items()}
    if isinstance(node, Sequence):
        return [_data(item) for item in node.items]
    assert isinstance(node, Scalar)
    return None if node.is_empty else node.text


def merge_into(base: dict[str, Any], changes: dict[str, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            merge_into(base[key], value)
        elif value is not None:
            base[key] = value
