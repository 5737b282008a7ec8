"""A player's view of a game as plain data."""

from __future__ import annotations

from typing import Any

from hexlex.checker.types import Kind
from hexlex.core.values import Thing
from hexlex.game.game import Stretch
from hexlex.game.snapshots import PlayerView, target_code
from hexlex.runtime.plain import json_value
from hexlex.runtime.trace import Node, happenings_in, nodes


def view_json(view: PlayerView) -> dict[str, Any]:
    """Of the map it holds only what can change. `Ruleset.graph` gives the rest."""
    world = view.world
    return {
        "player": json_value(view.player),
        "periods": view.periods,
        "state": {name: json_value(value) for name, value in sorted(view.variables().items())},
        "pieces": {
            name: {field.name: json_value(value) for field, value in view.fields(piece).items()}
            for name, piece in world.pieces.items()
        },
        "places": _changing(view, world.places, world.rulebook.place),
        "edges": _changing(view, world.edges, world.rulebook.edge),
    }


def seen_json(told: Stretch) -> list[dict[str, Any]]:
    """All that a viewer saw of a step, which the lines of a log may shorten or leave out."""
    return [_happening_json(each) for each in happenings_in(told.events, resets=True)]


def _happening_json(node: Node) -> dict[str, Any]:
    found = {"kind": node.kind, "value": json_value(node.value)}
    if isinstance(node, nodes.SightNode):
        found["kind"] = "shown" if node.is_shown else "hidden"
    if isinstance(node, nodes.ChangeNode | nodes.SightNode):
        found["of"] = target_code(node.field, node.key) if node.field else node.key.name
    elif isinstance(node, nodes.PeriodNode | nodes.ResetNode):
        found["value"] = node.label if isinstance(node, nodes.PeriodNode) else node.name
    return found


def _changing(view: PlayerView, things: tuple[Thing, ...], kind: Kind) -> dict[str, Any]:
    """The `var` fields that differ from their defaults."""
    if not any(field.changing for field in kind.fields.values()):
        return {}
    found = {
        thing.name: {
            field.name: json_value(value)
            for field, value in view.fields(thing, kind).items()
            if field.changing and not view.is_default(field, value)
        }
        for thing in things
    }
    return {name: fields for name, fields in found.items() if fields}
