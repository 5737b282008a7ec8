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
    behind: dict[Routine, list[ir.Node]] = {}
    waiting = list(called_in(found))
    while waiting:
        if (routine := waiting.pop()) not in behind:
            behind[routine] = list(own_nodes(routine))
            waiting += called_in(behind[routine])
    for routine in sorted(behind, key=lambda each: each.number):
        found += behind[routine]
    return found


def reads_state(node: ir.Node) -> bool:
    return isinstance(node, ir.Variable | ir.At) or (
        isinstance(node, ir.FieldOf) and node.field.changing
    )


def needs_world(node: ir.Node) -> bool:
    """Whether it has to do with pieces or the map."""
    return isinstance(node, ir.Expression) and isinstance(types.innermost(node.type), types.Kind)
