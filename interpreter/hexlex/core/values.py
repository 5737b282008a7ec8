"""The values that rules compute.

A number is an `int` or a `Fraction`, a list is a tuple, and `none` is `None`. Members, pieces,
places and edges are compared by identity and ordered by `index`. Every value is immutable: what
can change about a piece lives in the state.
"""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import Any, ClassVar, TypeAlias

from hexlex.core.phrases import Phrase

# Compiled code is typed by the checker, not by Python.
Value: TypeAlias = Any
Number: TypeAlias = int | Fraction
_LONGEST_CHANGE_SPELLED = 6


class Thing:
    """Something with a name and a position in a declared order."""

    __slots__ = ("__dict__", "index", "name")
    phrase: Phrase | None = None  # What explanations call it.

    def __init__(self, name: str, index: int) -> None:
        self.name = name
        self.index = index

    def __lt__(self, other: Thing) -> bool:
        return self.index < other.index

    def __le__(self, other: Thing) -> bool:
        return self.index <= other.index

    def __repr__(self) -> str:
        return self.name

    def __deepcopy__(self, memo: object) -> Thing:
        return self


by_index = attrgetter("index")


class Member(Thing):
    """A member of an enum."""


class Piece(Thing):
    __slots__ = ("kinds",)

    def __init__(self, name: str, index: int, kinds: frozenset[str]) -> None:
        super().__init__(name, index)
        self.kinds = kinds


class Edge(Thing):
    pass


class Place(Thing):
    __slots__ = ("edges", "neighbours")

    def __init__(self, name: str, index: int) -> None:
        super().__init__(name, index)
        self.neighbours: tuple[Place, ...] = ()
        self.edges: dict[Place, Edge] = {}


class Record(tuple[Value, ...]):
    """A record's field values. Each declared record is a subclass that knows their names."""

    __slots__ = ()
    record_name: ClassVar[str]
    field_names: ClassVar[tuple[str, ...]]


def record_class(name: str, field_names: tuple[str, ...]) -> type[Record]:
    members = {"__slots__": (), "record_name": name, "field_names": field_names}
    return type("Record", (Record,), members)


Route = record_class("Route", ("places", "cost"))


@dataclass(frozen=True, slots=True)
class PlaceName:
    """A place that the rules name. It becomes a `Place` when they meet a map."""

    name: str

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class PieceName:
    """A piece that the rules declare. It becomes a `Piece` when they meet a position."""

    name: str

    def __repr__(self) -> str:
        return self.name


def exact(number: Number) -> Number:
    """A whole fraction as an `int`, on which arithmetic is many times faster."""
    return number.numerator if number.denominator == 1 else number


_DECIMAL = r"[0-9]{1,1000}(?:\.[0-9]{1,1000})?"
_NUMBER = re.compile(rf"([-+]?{_DECIMAL})(?:[:/]({_DECIMAL}))?")


def parse_number(text: str) -> Number | None:
    """Reads `3`, `-1.5`, `3/2` or `3:2` exactly."""
    match = _NUMBER.fullmatch(text)
    if not match:
        return None
    divisor = Fraction(match[2] or 1)
    return exact(Fraction(match[1]) / divisor) if divisor else None


def show(value: Value, most_items: int | None = None) -> str:
    """A value as an author would write it, with lists cut to `most_items`."""
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
    if isinstance(value, Record):
        fields = zip(value.field_names, value, strict=True)
        inside = ", ".join(f"{name}={show(item, most_items)}" for name, item in fields)
        return f"{value.record_name}({inside})"
    if isinstance(value, tuple):
        shown = [show(item, most_items) for item in value[:most_items]]
        if len(shown) < len(value):
            shown.append(f"... {len(value) - len(shown):,} more")
        return "{" + ", ".join(shown) + "}"
    return str(value)


def brief(value: Value) -> str:
    return show(value, most_items=8)


def difference(old: Value, new: Value) -> str:
    """Of a long list, such as a deck, only what came and went."""
    if type(old) is type(new) is tuple and len(old) + len(new) > _LONGEST_CHANGE_SPELLED:
        before, after = Counter(old), Counter(new)
        changes = (("loses", before - after), ("gains", after - before))
        if told := [f"{verb} {brief(tuple(items.elements()))}" for verb, items in changes if items]:
            return ", ".join(told)
    return f"{brief(old)} → {brief(new)}"


def ending(winner: Value) -> str:
    """How a game ended."""
    if isinstance(winner, tuple):
        return f"{', '.join(map(str, winner[:-1]))} and {winner[-1]} win"
    return "a draw" if winner is None else f"{winner} wins"


def winners(victory: tuple[Value] | None) -> list[str]:
    """Their names. `victory` is None while the game goes on, and holds None for a draw."""
    won = victory[0] if victory else None
    return [] if won is None else list(map(str, won if isinstance(won, tuple) else [won]))


def winner_keys(victory: tuple[Value] | None) -> dict[str, Any]:
    """For JSON. `winner` is the first of the `winners`, and so None only if there are none."""
    names = winners(victory)
    return {"winner": names[0] if names else None, "winners": names}


def route_text(route: Record) -> str:
    return " → ".join(map(str, route[0]))


def show_call(name: str, arguments: tuple[Value, ...]) -> str:
    return f"{name}({', '.join(map(brief, arguments))})"


def as_text(value: Value) -> str:
    """A value as `"{value}"` spells it."""
    return value if isinstance(value, str) else show(value)


def as_code(value: Value) -> str:
    """A value as an expression spells it."""
    if isinstance(value, Place):
        return f"@{value.name}" if f"_{value.name}".isidentifier() else f'@"{value.name}"'
    if isinstance(value, Record):
        fields = ", ".join(
            f"{name}={as_code(each)}" for name, each in zip(value.field_names, value, strict=True)
        )
        return f"{value.record_name}({fields})"
    if isinstance(value, tuple):
        return "{" + ", ".join(map(as_code, value)) + "}"
    return (
        show(value).replace("{", "\\{").replace("}", "\\}")
        if isinstance(value, str)
        else show(value)
    )
