"""Decks, whose order is decided only as their cards are looked at.

A deck is a tuple of layers, top first. A layer is a card whose place is known, or a packet: a plain
tuple of cards that were shuffled together, of which every order is as likely as any other. A packet
is kept sorted and holds at least two different cards, so decks that nobody could tell apart are
equal. A list is thus a deck with no packet in it.
"""

from __future__ import annotations

from collections.abc import Iterable

from hexlex.core.values import Place, PlaceName, Record, Value, show

Cards = tuple[Value, ...]


def cards_in(layer: Value) -> Cards:
    return layer if type(layer) is tuple else (layer,)


def size(deck: Cards) -> int:
    return sum([len(layer) if type(layer) is tuple else 1 for layer in deck])


def contents(deck: Iterable[Value]) -> Cards:
    """Every card, in an order that says nothing of the deck's."""
    return tuple(sorted((card for layer in deck for card in cards_in(layer)), key=_rank))


def _rank(card: Value) -> Value:
    """A place sorts alike before and after the rules meet a map."""
    return show(card) if isinstance(card, Record | Place | PlaceName) else card


def _layers(cards: Cards) -> Cards:
    """Those that some sorted cards make when they are shuffled."""
    return (cards,) if cards and cards[0] != cards[-1] else cards


def shuffled(deck: Iterable[Value]) -> Cards:
    return _layers(contents(deck))


def _layers_without(layer: Value, card: Value) -> Cards:
    cards = cards_in(layer)
    at = cards.index(card)
    return _layers(cards[:at] + cards[at + 1 :])


def turned_up(deck: Cards, at: int, card: Value) -> Cards:
    """The deck once the top of the layer `at` has proved to be this card."""
    return (*deck[:at], card, *_layers_without(deck[at], card), *deck[at + 1 :])


def without(deck: Cards, card: Value) -> Cards:
    """One copy leaves the topmost layer that has any. The rest of a packet stays shuffled."""
    for at, layer in enumerate(deck):
        if card in cards_in(layer):
            return (*deck[:at], *_layers_without(layer, card), *deck[at + 1 :])
    return deck
