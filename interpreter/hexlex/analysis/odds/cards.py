"""The cards of a draw that the rules can tell apart.

Five cards come off a pack in 311,875,200 ways. But if the rules only add up or count something card
by card, and nothing that can still run looks at what is left of the deck, then two cards with the
same share in those totals are alike. One of them is drawn on behalf of all.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator

from hexlex.analysis.odds.dice import Folds, share_of
from hexlex.checker import ir
from hexlex.checker.types import Field
from hexlex.compiler.program import Program
from hexlex.core.values import Value
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import Draw


class Hands:
    """`at_the_end` is what is read once the call is over, or None if that is the whole state."""

    def __init__(self, program: Program, at_the_end: list[ir.Expression] | None) -> None:
        self._program = program
        self._at_the_end = at_the_end
        self._folds: dict[Hashable, list[ir.Expression] | None] = {}
        self._sorts: dict[tuple[ir.Draw, Value], Hashable] = {}

    def outcomes(self, request: Draw, machine: Machine) -> Counter[Value]:
        """Each card to follow, with the number of cards that it stands for."""
        draw: ir.Draw = request.site.subject
        if draw.hand is None:
            return Counter(request.options)
        under_way = frozenset(block.partition("_")[0] for block, _ in machine.frames())
        if (draw, under_way) not in self._folds:
            self._folds[draw, under_way] = self._find_folds(draw, draw.hand, under_way)
        if (folds := self._folds[draw, under_way]) is None:
            return Counter(request.options)
        first: dict[Hashable, Value] = {}
        for card in request.options:
            if (draw, card) not in self._sorts:
                # One that stops the rules stands alone.
                self._sorts[draw, card] = share_of(machine, folds, {draw.hand: (card,)}) or (card,)
            first.setdefault(self._sorts[draw, card], card)
        return Counter(first[self._sorts[draw, card]] for card in request.options)

    def _find_folds(
        self, draw: ir.Draw, hand: ir.Local, under_way: frozenset[str]
    ) -> list[ir.Expression] | None:
        rules = self._program.active_rules
        harmless: set[ir.Node] = set()
        if draw.deck:
            if self._at_the_end is None:
                return None
            invariants = [each.condition for each in rules.rulebook.invariants]
            subjects = [self._at_the_end, invariants, *map(self._program.routines.get, under_way)]
            nodes = [node for each in subjects for node in rules.dependencies.nodes_behind(each)]
            harmless.update(each for node in nodes for each in _blind_uses(node, draw, draw.deck))
            if any(_is(draw.deck, node) and node not in harmless for node in nodes):
                return None
        totals = Folds(rules, harmless).of(draw, hand)
        return totals.folds if totals and not totals.others else None


def _is(deck: Field, node: ir.Node) -> bool:
    return isinstance(node, ir.Variable | ir.FieldOf) and node.field is deck


def _blind_uses(node: ir.Node, draw: ir.Draw, deck: Field) -> Iterator[ir.Node]:
    """The mentions of the deck and the hand that go the same way for cards that are alike."""
    match node:
        case ir.Let(value=source) | ir.Change(target=source) if node.span is draw.span:
            yield source
        case ir.Builtin(
            name="count", arguments=[ir.Builtin(name="deck_contents", arguments=[counted])]
        ):
            yield counted
        case ir.Change(
            target=ir.Variable(keys=[]) as target,
            value=ir.Builtin(name="deck_remove", arguments=[whole, ir.Read() as taken]),
            occasion=None,
        ) if _is(deck, target) and _is(deck, whole) and taken.local is draw.hand:
            yield from (target, whole, taken)
