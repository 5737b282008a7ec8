"""What the bodies of a `together` may do, and what they change."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto

from hexlex.checker import ir
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.model import Rulebook
from hexlex.checker.types import Field
from hexlex.core.diagnostics import Report

_BARRED: dict[type[ir.Node], tuple[str, str]] = {
    ir.Victory: (
        "end the game, since the others have yet to finish",
        "record it in a `var`, and declare the victory after the block",
    ),
    ir.Together: ("hold another `together`", "write one of the two with `for`"),
}


class Effect(Enum):
    """What a `set` does to its target."""

    SETS = auto()
    ADDS = auto()
    ADDS_IN_FRONT = auto()
    TAKES = auto()
    LOOKS = auto()  # At a deck, which settles some of its order.


def blocks_in(rulebook: Rulebook, graph: Dependencies) -> Iterator[ir.Together]:
    for routine in rulebook.routines.values() if rulebook.has_together else ():
        if not routine.is_pure:
            yield from (each for each in graph.nodes(routine) if isinstance(each, ir.Together))


def sealed_fields(rulebook: Rulebook, graph: Dependencies) -> frozenset[Field]:
    """The state that some body may change."""
    blocks = blocks_in(rulebook, graph)
    return frozenset().union(*(graph.footprint(each.body).writes for each in blocks))


def shared_locals(block: ir.Together) -> list[ir.Local]:
    """The locals from outside that its body changes."""
    nodes = list(ir.walk(block.body))
    own = {each.local for each in nodes if isinstance(each, ir.Let) and not each.again}
    own |= {each.into for each in nodes if isinstance(each, ir.Pause)}
    own |= {each.local for each in (*nodes, block.loop) if isinstance(each, ir.Loop)}
    changed = (each.local for each in nodes if isinstance(each, ir.Let) and each.again)
    return [each for each in dict.fromkeys(changed) if each not in own]


def effect_of(node: ir.Change | ir.Let) -> Effect:
    """`set x += 1` adds to `x`, and so does `set x = x + 1`."""
    if isinstance(node, ir.Change) and node.is_a_look:
        return Effect.LOOKS

    def is_target(value: ir.Expression) -> bool:
        value = _unguarded(value)
        if isinstance(node, ir.Let):
            return isinstance(value, ir.Read) and value.local is node.local
        is_state = isinstance(value, ir.Variable | ir.FieldOf)
        return is_state and value.span.code.split() == node.target.span.code.split()

    def is_a_term(value: ir.Expression) -> bool:
        match _unguarded(value):
            case ir.Arithmetic(operator="+" | "-" as sign, left=left, right=right):
                return is_a_term(left) or (sign == "+" and is_a_term(right))
        return is_target(value)

    match _unguarded(node.value):
        case ir.Builtin(name="join" | "deck_join", arguments=[left, _]) if is_target(left):
            return Effect.ADDS
        case ir.Builtin(name="join" | "deck_join", arguments=[_, right]) if is_target(right):
            return Effect.ADDS_IN_FRONT
        case ir.Builtin(name="remove" | "deck_remove", arguments=[left, _]) if is_target(left):
            return Effect.TAKES
        case ir.Arithmetic() as total if is_a_term(total):
            return Effect.ADDS
    return Effect.SETS


def _unguarded(value: ir.Expression) -> ir.Expression:
    return _unguarded(value.value) if isinstance(value, ir.Guard) else value


def check_blocks(rulebook: Rulebook, report: Report) -> None:
    """No body may leave its block, by its own lines or by those of anything that it calls."""
    graph = Dependencies(rulebook)
    for block in blocks_in(rulebook, graph):
        for node in ir.walk(block.body):
            if isinstance(node, ir.Return):
                word = "cancel" if isinstance(node, ir.Cancel) else "return"
                message = f"a body of `together` cannot `{word}`, since the others would be left"
                advice = "use `if`, or move the body into a procedure of its own"
                report.error("misplaced", message, node.span, advice)
        uses = graph.footprint(block.body).uses
        for kind, (what, advice) in _BARRED.items():
            if kind in uses:
                found = next(n for n in graph.nodes_behind(block.body) if isinstance(n, kind))
                message = f"a body of `together` cannot {what}"
                related = [(block.span, "it is reached from this block")]
                report.error("misplaced", message, found.span, advice, related)
