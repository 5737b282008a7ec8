"""A position's map as a networkx graph for Python users."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hexlex.checker.types import Kind
from hexlex.core.diagnostics import error
from hexlex.core.values import Thing
from hexlex.game.snapshots import field_value
from hexlex.loading.position import Position
from hexlex.runtime.plain import plain_value

if TYPE_CHECKING:
    import networkx


def field_values(position: Position, thing: Thing, kind: Kind) -> dict[str, Any]:
    """An unknown value is "?"."""
    return {
        name: plain_value(field_value(position.state, thing, each))
        for name, each in kind.fields.items()
    }


def position_graph(position: Position) -> networkx.Graph[str]:
    world, rulebook = position.world, position.ruleset.rulebook
    if world.board is None:
        raise error(
            "no-map", "there is no one map to give", None, "name a position that has a `map`"
        )
    graph = world.board.graph()
    for place in world.places:
        graph.nodes[place.name].update(field_values(position, place, rulebook.place))
        for other, edge in place.edges.items():
            if place < other:
                graph.edges[place.name, other.name].update(
                    field_values(position, edge, rulebook.edge)
                )
    return graph
