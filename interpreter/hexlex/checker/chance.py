"""Checking rolls, draws and what can be done with a deck.

A draw from a deck, or of several items, is spelled out as plain draws, each from the cards that
could lie next. So whatever can follow one draw can follow these.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.checker.constants import NOT_CONSTANT, constant_value
from hexlex.checker.types import BOOL, BROKEN, INT, Deck, Int, List, Type
from hexlex.core.source import Span
from hexlex.syntax import tree

if TYPE_CHECKING:
    from hexlex.checker.expressions import Expressions

# ---- Dice


def check_roll(
    checker: Expressions, node: tree.Roll, declare: Callable[[Type], ir.Local]
) -> ir.Roll:
    count: ir.Expression = ir.Constant(node.span, INT, node.count)
    if node.amount:
        count = checker.require(node.amount, Int(0))
    faces, face = _die(checker, node)
    outcome = List(face) if node.reading == "pool" else face
    if node.reading in ("sum", "digits") and face is not BROKEN:
        outcome = _total(node.reading, constant_value(count), face)
    return ir.Roll(node.span, declare(outcome), count, faces, node.reading)


def _die(checker: Expressions, node: tree.Roll) -> tuple[ir.Expression | int, Type]:
    """Its faces, or how many it has if they count from 1, and their type."""
    faces: ir.Expression | int
    face: Type
    if isinstance(node.faces, int):
        faces, face, span = node.faces, Int(1, node.faces), node.span
    else:
        (faces, face), span = _listed_faces(checker, node.faces), node.faces.span
    if isinstance(face, types.Enum) and node.reading in ("sum", "digits"):
        message = f"symbols cannot be read as {'a sum' if node.reading == 'sum' else 'digits'}"
        checker.fail("type-mismatch", message, span, "roll them with `pool`, and count each")
        return faces, BROKEN
    if node.reading == "digits" and isinstance(face, Int):
        ends = [each for each in (face.lowest, face.highest) if each is not None]
        if wrong := [each for each in ends if not 0 <= each <= 9]:
            advice = "a ten-sided die that is marked from 0 is `0..9`"
            checker.fail("out-of-range", f"the face {wrong[0]} is no digit", span, advice)
    return faces, face


def _listed_faces(checker: Expressions, node: tree.Expression) -> tuple[ir.Expression, Type]:
    advice = "write `d6`, or list the faces: `0..9`, `{hit, hit, miss}`"
    is_name = isinstance(node, tree.Name) and node.span.text not in checker.rulebook.types
    if is_name and re.fullmatch("D[0-9]+", node.span.text):
        return checker.fail("syntax", "a die takes a small `d`", node.span, advice), BROKEN
    faces = checker.present(checker.check(node))
    if not isinstance(faces.type, List):
        return checker.mismatch(faces, "a die", advice), BROKEN
    face, known = types.present(faces.type.item), constant_value(faces)
    if known == ():
        return checker.fail("out-of-range", "this die has no faces", node.span, advice), BROKEN
    if not isinstance(face, Int | types.Enum):
        advice = "a face is a whole number or an enum's member; anything else can be drawn"
        return checker.mismatch(faces, "a list of faces", advice), BROKEN
    faces = checker.coerce(faces, List(face))
    if faces.type is not BROKEN and isinstance(face, Int) and known is not NOT_CONSTANT:
        face = Int(min(known), max(known))
    return faces, face


def _total(reading: str, count: object, face: Type) -> Type:
    assert isinstance(face, Int)
    if not isinstance(count, int) or face.lowest is None or face.highest is None:
        return INT
    if reading == "sum":
        return Int(count * face.lowest, count * face.highest)
    ones = (10**count - 1) // 9 if 0 <= count < 10 else None
    return INT if ones is None else Int(ones * face.lowest, ones * face.highest)


# ---- Decks

DRAWING = "a draw fixes the order of a deck: name the `var` that holds it, with no `?` in its type"


def as_deck(checker: Expressions, cards: ir.Expression) -> ir.Expression:
    """A deck, or a list that could be one."""
    cards = checker.present(cards)
    if not isinstance(cards.type, List | Deck):
        return checker.mismatch(cards, "a list or a deck", "a list of one is written `{x}`")
    if not types.is_card(cards.type.item):
        advice = "a card is no list, and never `none`: use an enum, a kind or a record"
        return checker.mismatch(cards, "a list of cards", advice)
    return cards


def shuffled(span: Span, cards: ir.Expression) -> ir.Expression:
    if not isinstance(cards.type, List | Deck):
        return ir.broken(span)
    return ir.Builtin(span, Deck(cards.type.item), "shuffled", [cards])


def is_fresh(deck: ir.Expression) -> bool:
    """Whether it is shuffled on the spot, so that no one need keep its order."""
    return isinstance(deck, ir.Builtin) and deck.name == "shuffled"


def contents(value: ir.Expression) -> ir.Expression:
    """A deck as the list of its cards, for what asks nothing of their order."""
    if isinstance(value.type, Deck):
        return ir.Builtin(value.span, List(value.type.item), "deck_contents", [value])
    return value


def deck_arithmetic(
    checker: Expressions, span: Span, operator: str, left: ir.Expression, right: ir.Expression
) -> ir.Expression:
    """`a + b` lays one on the other, and `a - b` takes cards out."""
    left, right = as_deck(checker, left), as_deck(checker, right)
    common = checker.common_type([left, right])
    if common is BROKEN:
        return ir.broken(span)
    if operator == "+":
        return ir.Builtin(span, common, "deck_join", [left, right])
    name = "deck_remove" if isinstance(left.type, Deck) else "remove"
    return ir.Builtin(span, left.type, name, [left, contents(right)])


def draws_in_order(
    span: Span,
    source: ir.Expression,
    amount: ir.Expression | None,
    into: ir.Local,
) -> list[ir.Statement]:
    """Turns up the top card, or as many as `amount`. State that holds a deck keeps their order."""
    assert isinstance(source.type, List | Deck)
    item = source.type.item
    pile, seen, wanted = ir.Local("", Deck(item)), ir.Local("", INT), ir.Local("", INT)
    card = ir.Local(into.name, item) if amount else into

    def read(local: ir.Local) -> ir.Expression:
        return ir.Read(span, local.type, local)

    def of_pile(name: str, type_: Type, *more: ir.Expression) -> ir.Expression:
        return ir.Builtin(span, type_, name, [read(pile), *more])

    is_deck = isinstance(source.type, Deck)
    steps: list[ir.Statement] = [
        ir.Let(span, pile, source if is_deck else shuffled(span, source)),
        ir.Let(span, seen, ir.Constant(span, INT, 0)),
    ]
    draw = ir.Draw(span, card, of_pile("deck_layer", List(item), read(seen)), in_order=True)
    turning: list[ir.Statement] = [
        draw,
        ir.Let(span, pile, of_pile("deck_turned", pile.type, read(seen), read(card)), again=True),
    ]
    if amount:
        draw.hand = into
        following = ir.Arithmetic(span, INT, "+", read(seen), ir.Constant(span, INT, 1))
        more = ir.Comparison(span, BOOL, "<", read(seen), read(wanted))
        steps += [
            ir.Let(span, wanted, of_pile("deck_depth", INT, amount)),
            ir.While(span, more, [*turning, ir.Let(span, seen, following, again=True)]),
            ir.Let(span, into, of_pile("take", List(item), read(seen))),
        ]
    else:
        steps += turning
    if is_deck and isinstance(source, ir.Variable | ir.FieldOf):
        draw.deck = source.field
        # A node of its own, since one that is changed does not count as read.
        target = type(source)(**vars(source))
        steps.append(ir.Change(span, target, read(pile), is_a_look=True))
    return steps
