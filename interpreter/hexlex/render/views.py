"""A player's view of a game as plain data."""

from __future__ import annotations

from typing import Any

from hexlex.checker.types import Kind
from hexlex.core.values import Thing
from hexlex.game.snapshots import PlayerView
from hexlex.runtime.plain import json_value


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
