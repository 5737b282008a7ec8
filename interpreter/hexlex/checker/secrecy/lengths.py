"""A hidden list shows its length, so code that asks only that reads no secret."""

from __future__ import annotations

from hexlex.checker import ir, types

StateRead = ir.Variable | ir.FieldOf


def shows_its_length(type_: types.Type) -> bool:
    return isinstance(type_, types.List | types.Deck)


def measured(node: ir.Node) -> StateRead | None:
    """The list in the state of which a node asks only the length: `count(xs)` or `xs == {}`."""
    match node:
        case (
            ir.Builtin(name="count", arguments=[items])
            | ir.Comparison(operator="==" | "!=", left=items, right=ir.Make(items=[]))
        ):
            if isinstance(items, ir.Builtin) and items.name == "deck_contents":
                items = items.arguments[0]
            if isinstance(items, StateRead) and shows_its_length(items.type):
                return items
    return None
