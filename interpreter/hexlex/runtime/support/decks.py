"""Decks for compiled code: what `core.decks` does, paid for from the run's budget."""

from __future__ import annotations

from hexlex.core import decks
from hexlex.core.decks import Cards
from hexlex.core.values import Value
from hexlex.runtime.context import Context
from hexlex.runtime.sites import Site
from hexlex.runtime.support.library import sized


def shuffled(c: Context, site: Site, deck: Cards) -> Cards:
    c.spend(decks.size(deck), site)
    return decks.shuffled(deck)


def deck_contents(c: Context, site: Site, deck: Cards) -> Cards:
    c.spend(decks.size(deck), site)
    return decks.contents(deck)


def deck_join(c: Context, site: Site, top: Cards, bottom: Cards) -> Cards:
    sized(c, site, decks.size(top) + decks.size(bottom))
    return top + bottom


def deck_remove(c: Context, site: Site, deck: Cards, unwanted: Cards) -> Cards:
    c.spend(decks.size(deck) * len(unwanted) >> 4, site)
    for card in unwanted:
        deck = decks.without(deck, card)
    return deck


def deck_depth(c: Context, site: Site, deck: Cards, wanted: int) -> int:
    """How many of the cards that are wanted there are."""
    c.spend(len(deck) >> 3, site)
    return min(wanted, decks.size(deck))


def deck_layer(c: Context, site: Site, deck: Cards, seen: int) -> Cards:
    """The cards that could lie under so many that are known."""
    return decks.cards_in(deck[seen]) if seen < len(deck) else ()


def deck_turned(c: Context, site: Site, deck: Cards, seen: int, card: Value) -> Cards:
    c.spend(len(deck) >> 4, site)
    return decks.turned_up(deck, seen, card)
