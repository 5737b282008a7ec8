"""What a routine's code can touch, through all that it calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from hexlex.checker import ir, types
from hexlex.checker.model import Passage, Routine
from hexlex.core.graphs import reachable


def passages_of(routine: Routine) -> list[Passage]:
    """Under every choice of options."""
    return [*routine.definitions, *routine.amendments, *routine.triggers]


def own_nodes(routine: Routine) -> Iterator[ir.Node]:
    return ir.walk([passage.code() for passage in passages_of(routine)])


def called_in(nodes: Iterable[ir.Node]) -> Iterator[Routine]:
    for node in nodes:
        if isinstance(node, ir.Call | ir.Do | ir.TableKeys):
            yield node.routine
        elif isinstance(node, ir.Offered):
            yield node.action


def callees(routine: Routine) -> list[Routine]:
    """It is among them only if it is recursive."""
    return reachable(routine, lambda each: called_in(own_nodes(each)))


def nodes_behind(nodes: Iterable[ir.Node]) -> list[ir.Node]:
    """The nodes, and those of everything that they call."""
    found = list(nodes)
    routines = {each: None for first in set(called_in(found)) for each in (first, *callees(first))}
    ordered = sorted(routines, key=lambda each: each.number)
    return found + [node for routine in ordered for node in own_nodes(routine)]


def reads_state(node: ir.Node) -> bool:
    return isinstance(node, ir.Variable | ir.At) or (
        isinstance(node, ir.FieldOf) and node.field.changing
    )


def needs_world(node: ir.Node) -> bool:
    """Whether it has to do with pieces or the map."""
    return isinstance(node, ir.Expression) and isinstance(types.innermost(node.type), types.Kind)
