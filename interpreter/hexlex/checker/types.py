"""The language's types, and how they fit together."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final

from hexlex.core.effort import spend
from hexlex.core.graphs import reachable
from hexlex.core.phrases import Phrase
from hexlex.core.source import Span
from hexlex.core.values import Member, Record, Route, Value


class Type:
    pass


@dataclass(frozen=True)
class Simple(Type):
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Int(Type):
    lowest: int | None = None
    highest: int | None = None

    def holds(self, value: int) -> bool:
        return (self.lowest is None or self.lowest <= value) and (
            self.highest is None or value <= self.highest
        )

    def __str__(self) -> str:
        ends = ["" if end is None else str(end) for end in (self.lowest, self.highest)]
        return "..".join(ends) if any(ends) else "int"


@dataclass(frozen=True)
class List(Type):
    item: Type

    def __str__(self) -> str:
        return "list" if self.item is NOTHING else f"list of {self.item}"


@dataclass(frozen=True)
class Deck(Type):
    """Cards in an order, which may be undecided in part. `core.decks` says what a value is."""

    item: Type

    def __str__(self) -> str:
        return f"deck of {self.item}"


@dataclass(frozen=True)
class Optional(Type):
    inner: Type

    def __str__(self) -> str:
        if self.inner is NOTHING:
            return "none"
        return f"({self.inner})?" if isinstance(self.inner, List | Deck) else f"{self.inner}?"


NO_DEFAULT: Final = object()


@dataclass(eq=False)
class Field:
    """A field of a record or a kind, or game-wide state. `number` is unique in a rulebook."""

    name: str
    type: Type
    number: int
    span: Span | None = None
    changing: bool = False
    default: Value = NO_DEFAULT
    period: str | None = None
    keys: list[tuple[str, Type]] = field(default_factory=list)
    owner: Declared | None = None
    phrase: Phrase | None = None

    @property
    def locates(self) -> bool:
        """Whether this is the field that puts a piece on the map."""
        return self.name == "at" and isinstance(self.owner, Kind) and self.owner.is_piece


@dataclass(eq=False)
class Declared(Type):
    name: str
    span: Span | None = None

    def __str__(self) -> str:
        return self.name


@dataclass(eq=False)
class Enum(Declared):
    members: dict[str, Member] = field(default_factory=dict)


@dataclass(eq=False)
class Structure(Declared):
    """`fields` of a kind include those that it inherits."""

    fields: dict[str, Field] = field(default_factory=dict)


@dataclass(eq=False)
class RecordType(Structure):
    make: type[Record] = Record
    doubtful: bool = False  # Some table gives one with an assumed or unknown field.


@dataclass(eq=False)
class Kind(Structure):
    parent: Kind | None = None
    phrases: dict[str, Phrase] = field(default_factory=dict)  # By a piece's name; "" for any.

    def phrase_for(self, name: str) -> Phrase | None:
        """The phrase for that very piece or place, or else for those of its kind."""
        found = (kind.phrases.get(key) for key in (name, "") for kind in self.lineage())
        return next(filter(None, found), None)

    @property
    def is_piece(self) -> bool:
        return self.name not in ("Place", "Edge")

    def lineage(self) -> list[Kind]:
        """This kind, its parent, and so on."""
        kinds = [self]
        while kinds[-1].parent:
            kinds.append(kinds[-1].parent)
        spend(1 + len(kinds) // 4)
        return kinds


INT: Final = Int()
NUMBER: Final = Simple("number")
BOOL: Final = Simple("bool")
TEXT: Final = Simple("text")
# The type of what has no value, such as the items of `{}`. It fits everywhere.
NOTHING: Final = Simple("nothing")
# The type of what has already been reported. Everything fits it too, so one error has no echoes.
BROKEN: Final = Simple("?")
NONE: Final = Optional(NOTHING)


def route_type(place: Kind) -> RecordType:
    fields = [Field("places", List(place), -1), Field("cost", NUMBER, -1)]
    return RecordType("Route", None, {each.name: each for each in fields}, Route)


def optional(inner: Type) -> Type:
    return inner if isinstance(inner, Optional) or inner is BROKEN else Optional(inner)


def present(type_: Type) -> Type:
    return type_.inner if isinstance(type_, Optional) else type_


def unranged(type_: Type) -> Type:
    """The type with each range widened to `int`."""
    if isinstance(type_, Int):
        return INT
    if isinstance(type_, Optional):
        return Optional(unranged(type_.inner))
    return List(unranged(type_.item)) if isinstance(type_, List) else type_


def innermost(type_: Type) -> Type:
    while isinstance(type_, Optional | List | Deck):
        type_ = type_.inner if isinstance(type_, Optional) else type_.item
    return type_


def list_depth(type_: Type) -> int:
    depth = 0
    while isinstance(type_ := present(type_), List):
        type_, depth = type_.item, depth + 1
    # Comparing two such types takes as long as this at each of their levels.
    spend(depth * depth // 4)
    return depth


def item_hint(hint: Type | None) -> Type | None:
    hint = hint and present(hint)
    return hint.item if isinstance(hint, List | Deck) else None


def parts_of(type_: Type) -> list[Type]:
    """The types of a list's items, or of a record's fields."""
    type_ = present(type_)
    if isinstance(type_, RecordType):
        return [each.type for each in type_.fields.values()]
    return [type_.item] if isinstance(type_, List) else []


def is_nested(type_: Type) -> bool:
    return any(map(parts_of, parts_of(type_)))


def is_card(type_: Type) -> bool:
    return not isinstance(type_, List | Deck | Optional)


def is_numeric(type_: Type) -> bool:
    return isinstance(type_, Int) or type_ in (NUMBER, NOTHING, BROKEN)


def fits(source: Type, target: Type, *, checked: bool = False) -> bool:
    """Whether every `source` is a `target`; with `checked`, whether a run-time test can tell."""
    if source is NOTHING or BROKEN in (source, target):
        return True
    if isinstance(target, Optional):
        return fits(present(source), target.inner, checked=checked)
    if isinstance(source, Optional):
        return checked and source != NONE and fits(source.inner, target, checked=True)
    if isinstance(source, Int) and isinstance(target, Int):
        return checked or _covers(target, source)
    if isinstance(source, List) and isinstance(target, List | Deck):
        return fits(source.item, target.item, checked=checked)
    if isinstance(source, Deck) and isinstance(target, Deck):
        return fits(source.item, target.item, checked=checked)
    if isinstance(source, Kind):
        return target in source.lineage()
    return source == target or (isinstance(source, Int) and target is NUMBER)


def _covers(outer: Int, inner: Int) -> bool:
    ends = ((outer.lowest, inner.lowest), (outer.highest, inner.highest))
    return all(bound is None or (end is not None and outer.holds(end)) for bound, end in ends)


def join(first: Type, second: Type) -> Type | None:
    """The narrowest type that holds both, if there is one."""
    if BROKEN in (first, second):
        return BROKEN
    if fits(first, second):
        return second
    if fits(second, first):
        return first
    if isinstance(first, Optional) or isinstance(second, Optional):
        inner = join(present(first), present(second))
        return inner and optional(inner)
    if isinstance(first, List) and isinstance(second, List):
        item = join(first.item, second.item)
        return item and List(item)
    if isinstance(first, List | Deck) and isinstance(second, List | Deck):
        item = join(first.item, second.item)
        return Deck(item) if item and is_card(item) else None
    if isinstance(first, Kind) and isinstance(second, Kind):
        return next((kind for kind in first.lineage() if kind in second.lineage()), None)
    return INT if isinstance(first, Int) and isinstance(second, Int) else None


def finite_values(type_: Type, most: int = 100_000) -> list[Value] | None:
    """Every value of the type in order, if the rules alone fix them and they are few enough."""
    if isinstance(type_, Enum):
        return list(type_.members.values())
    if type_ is BOOL:
        return [False, True]
    if isinstance(type_, Int) and type_.lowest is not None and type_.highest is not None:
        few = type_.highest - type_.lowest < most
        spend((type_.highest - type_.lowest) // 20 if few else 0)
        return list(range(type_.lowest, type_.highest + 1)) if few else None
    if isinstance(type_, Optional) and (values := finite_values(type_.inner, most)) is not None:
        return [*values, None]
    return None


def records_within(record: RecordType) -> list[RecordType]:
    spend(2 + len(record.fields))
    inside = (innermost(each.type) for each in record.fields.values())
    return [each for each in inside if isinstance(each, RecordType)]


def is_doubtful(type_: Type) -> bool:
    """Whether a value of this type may hold a table's assumed or unknown cell, as yet unread."""
    record = innermost(type_)
    return isinstance(record, RecordType) and any(
        each.doubtful for each in (record, *reachable(record, records_within))
    )


def described(type_: Type) -> str:
    """The type with its article, for a sentence."""
    if type_ == NONE:
        return "`none`"
    if isinstance(type_, Int) and (type_.lowest is None) != (type_.highest is None):
        return f"an `int` in `{type_}`"
    return f"{'an' if str(type_)[0] in 'aeioAEIO' else 'a'} `{type_}`"
