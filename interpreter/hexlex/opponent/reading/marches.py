"""The actions that send a piece to a place."""

from __future__ import annotations

from dataclasses import dataclass

from hexlex.checker import ir, types
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Definition, Routine
from hexlex.core.values import Piece, Place, Record, Value
from hexlex.runtime.requests import Act


@dataclass(frozen=True)
class March:
    """An action with a piece among its parameters, and after that a place or a route."""

    action: Routine
    definition: Definition
    piece_at: int
    place_at: int
    search: ir.Search | None  # The one that lists its places.

    def takes(self, piece: Piece) -> bool:
        return str(types.present(self.action.parameters[self.piece_at][1])) in piece.kinds

    def place(self, act: Act) -> Place:
        return end_of(act.arguments[self.place_at])

    def redirected(self, act: Act, place: Place) -> Act:
        """The same move to another place. It may be illegal, and is if it needs a route."""
        at = self.place_at
        return Act(act.action, (*act.arguments[:at], place, *act.arguments[at + 1 :]))


def end_of(way: Value) -> Place:
    """A place, or the end of a route."""
    place: Place = way[0][-1] if isinstance(way, Record) else way
    return place


def is_on_the_map(type_: types.Type) -> bool:
    """Whether it is a kind of piece that can stand in a place."""
    type_ = types.present(type_)
    return isinstance(type_, types.Kind) and type_.is_piece and "at" in type_.fields


def removes(node: ir.Node) -> bool:
    """Whether it takes a piece off the map."""
    return _locates(node) and any(
        isinstance(each, ir.Constant) and each.value is None for each in vars(node).values()
    )


def _locates(node: ir.Node) -> bool:
    return isinstance(node, ir.Change) and node.target.field.locates


def find_marches(rules: ActiveRules) -> dict[Routine, March]:
    found, rulebook = {}, rules.rulebook
    for action in rulebook.routines.values():
        definition = rules.definition(action)
        if action.category != "action" or not definition:
            continue
        kinds = [types.present(type_) for _, type_ in action.parameters]
        pieces = [at for at, each in enumerate(kinds) if is_on_the_map(each)]
        places = [at for at, each in enumerate(kinds) if each in (rulebook.place, rulebook.route)]
        nodes = rules.dependencies.nodes_behind(action)
        moves = any(_locates(each) and not removes(each) for each in nodes)
        if moves and pieces and places and pieces[0] < places[-1]:
            search = _nearest_search(rules, definition.choices[places[-1]])
            found[action] = March(action, definition, pieces[0], places[-1], search)
    return found


def _nearest_search(rules: ActiveRules, listing: ir.Expression) -> ir.Search | None:
    """The first that the calls lead to. Those further on ask other things, such as supply."""
    subjects: list[object] = [listing]
    for subject in subjects:
        for node in rules.dependencies.nodes(subject):
            if isinstance(node, ir.Search) and node.name != "cost_to" and not node.is_named:
                return node
        subjects += [each for each in rules.dependencies.calls(subject) if each not in subjects]
    return None
