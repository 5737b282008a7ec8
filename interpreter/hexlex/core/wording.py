"""The small grammar of messages: plurals, lists and near misses."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from math import floor

from hexlex.core.effort import spend
from hexlex.core.folding import folded

_MOST_LISTED = 8
_MOST_NAMED = 40
_LONGEST_QUOTATION = 400
_MOST_COMPARED = 300
_LONGEST_COMPARED = 100


def titled(name: str) -> str:
    """`south_france` as "South France"."""
    return " ".join(word[:1].upper() + word[1:] for word in name.replace("_", " ").split(" "))


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def joined(items: Iterable[str], word: str = "and", most: int | None = _MOST_LISTED) -> str:
    """`a, b and c`, cut short when there are many."""
    texts = list(items)
    if most and len(texts) > most + 1:
        texts[most:] = [f"{len(texts) - most:,} more"]
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} {word} {texts[-1]}"


def quoted(names: Iterable[str], word: str = "and") -> str:
    """The reader may need to type any of them, so only a very long list is cut short."""
    return joined((f"`{name}`" for name in names), word, _MOST_NAMED)


def close_matches(name: str, known: Collection[str], most: int, cutoff: float) -> list[str]:
    """Comparing is slow, so among many names only those that start or end alike are tried."""
    name = name[:_LONGEST_COMPARED]
    if len(known) > _MOST_COMPARED:
        starts, ends = sorted(known), sorted(each[::-1] for each in known)
        known = {*_around(name, starts), *(each[::-1] for each in _around(name[::-1], ends))}
    spend(len(known) * (1 + len(name) ** 2 // 10))
    return get_close_matches(name, known, most, cutoff)


def _around(name: str, ordered: list[str]) -> list[str]:
    at, reach = bisect(ordered, name), _MOST_COMPARED // 4
    return ordered[max(at - reach, 0) : at + reach]


def nearest(name: str, known: Iterable[str]) -> str | None:
    others = sorted((each for each in known if each != name), key=lambda each: each[:1] == name[:1])
    spend(len(others) + sum(map(len, others)) // 100)
    loose = {each.casefold(): each for each in others}
    close = close_matches(folded(name).casefold(), loose, 1, cutoff=0.7)
    return loose[close[0]] if close else None


def suggest(name: str, known: Iterable[str], otherwise: str | None = None) -> str:
    """Offers the nearest known name; failing that `otherwise`, or the list of known names."""
    names = list(known)
    if close := nearest(name, names):
        return f"did you mean `{close}`?"
    if otherwise:
        return otherwise
    return f"use {quoted(names, 'or')}" if names else "there is none to choose from"


def percent(share: float) -> str:
    """Rounded down, so that 100% means all."""
    return f"{floor(share * 10) / 10:g}%"


def quoting(prose: str) -> str:
    """Its first paragraph, to follow what a message says of a section. Empty if there is none."""
    words = " ".join(prose.split("\n\n")[0].split())
    if len(words) > _LONGEST_QUOTATION:
        words = words[:_LONGEST_QUOTATION] + "..."
    return f': "{words}"' if words else ""
