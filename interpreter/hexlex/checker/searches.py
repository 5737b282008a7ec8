"""Checking named searches, the built-ins that share one, and the parts of a route."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.checker.model import Routine
from hexlex.core.source import Span

if TYPE_CHECKING:
    from hexlex.checker.expressions import Expressions

# These are worked out from its `places`. Each has its type, for editors.
PARTS_OF_A_ROUTE = {"end": "Place", "entered": "list of Place"}


def check_description(checker: Expressions, search: Routine, value: ir.Expression) -> None:
    """A `search` is one `reach`, and stays so, or its users would each mean something else."""
    is_plain = isinstance(value, ir.Search) and value.name == "reach" and not value.is_named
    if value.type is not types.BROKEN and not is_plain:
        advice = "write `reach(START, allow=..., ...)`; anything more belongs in a `rule`"
        checker.fail("bad-search", "a `search` is one `reach` from places", value.span, advice)
    for inner in ir.walk(value) if is_plain else ():
        if isinstance(inner, ir.Search) and inner.is_named:
            advice = "move this into a rule, and call that"
            checker.fail("bad-search", "one `search` cannot hold another", inner.span, advice)
    for line in search.amendments:
        message = f"`{search}` is a search, which cannot be amended"
        checker.fail("wrong-category", message, line.span, "amend the rules that it calls")


def shared(checker: Expressions, search: ir.Search) -> ir.Expression:
    """A built-in whose start is a named search takes that one's start and rules."""
    assert isinstance(search.start, ir.Call)
    for name in ("allow", "cost", "stop"):
        if given := getattr(search, name):
            message = f"`{name}=` is for the search `{search.start.routine}` to say"
            advice = "declare another search; to go on from its places, `let` them first"
            return checker.fail("wrong-arguments", message, given.span, advice)
    if search.name == "reach" and not search.within:
        return search.start
    search.is_named = True
    return search


def part_of_route(span: Span, route: ir.Expression, name: str) -> ir.Expression:
    assert isinstance(route.type, types.RecordType)
    field = route.type.fields["places"]
    places = ir.FieldOf(span, field.type, route, field)
    if name == "entered":
        return ir.Builtin(span, field.type, "drop", [places, ir.Constant(span, types.INT, 1)])
    place = types.innermost(field.type)
    return ir.Guard(span, place, ir.Builtin(span, types.optional(place), "last", [places]))
