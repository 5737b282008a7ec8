"""Naming one of several routes by the places that it passes through."""

from __future__ import annotations

from collections.abc import Sequence

from hexlex.checker import types
from hexlex.checker.literals import read_literal
from hexlex.core.diagnostics import error
from hexlex.core.values import Route, Value, brief, route_text
from hexlex.core.wording import joined
from hexlex.files.yaml_nodes import Mapping, Node, Scalar
from hexlex.runtime.requests import Choose, Request
from hexlex.runtime.world import World


def asks_for_a_route(request: Request) -> bool:
    return isinstance(request, Choose) and all(isinstance(each, Route) for each in request.options)


def read_route(node: Node, request: Request, world: World) -> Value:
    """A route written out as a record, or as some of its places."""
    assert isinstance(request, Choose)
    is_whole = (isinstance(node, Mapping) and "places" in node) or (
        isinstance(node, Scalar) and node.text.startswith("Route(")
    )
    type_ = world.rulebook.route if is_whole else types.List(world.rulebook.place)
    value = world.bind(read_literal(node, type_, world), node.span)
    return value if is_whole else _route_through(value, request.options, node)


def _route_through(places: tuple[Value, ...], routes: Sequence[Value], node: Node) -> Value:
    """The one that is just these places, with or without its start; else the cheapest by them."""
    found = [each for each in routes if places in (each[0], each[0][1:])]
    found = found or [each for each in routes if set(places) <= set(each[0])]
    least = min((cost for _, cost in found), default=None)
    cheapest = [each for each in found if each[1] == least]
    if len(cheapest) == 1:
        return cheapest[0]
    message = f"{'several ways pass' if found else 'no way passes'} through {brief(places)}"
    advice = f"give the places of {joined(map(route_text, cheapest or routes), 'or', most=4)}"
    raise error("bad-answer", message, node.span, advice)
