"""Words and abbreviations for the values of fields, where no style gives any."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, count

from hexlex.checker import types
from hexlex.checker.types import Field, Kind
from hexlex.core.values import Member, Thing, Value, brief
from hexlex.game.snapshots import PlayerView
from hexlex.render.svg.looks import Marker

_MOST_SIGNS = 200  # An enum with more members than this is no list of terrains or states.
_MOST_LOOKED_AHEAD = 12


def spoken(name: str) -> str:
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def meaning(field: Field, value: Value) -> str:
    """The same for all values of a field that share a sign."""
    if isinstance(value, Member):
        return spoken(f"{field.name}: {value}")
    return spoken(f"not {field.name}" if value is False else field.name)


def signed_values(field: Field) -> list[Value]:
    """One value for each sign that the field may need."""
    type_ = types.present(field.type)
    if isinstance(type_, types.Enum):
        return list(type_.members.values())[:_MOST_SIGNS]
    return [each for each in (True, False) if each is not field.default and type_ is types.BOOL]


def _short_forms(name: str) -> Iterator[str]:
    name = spoken(name).strip() or "_"
    initials = "".join(word[0] for word in name.split()[:2]).upper()
    yield from (name if name.isascii() and len(name) < 3 else initials, name[:2], name[:3])


def _shortest(name: str, others: Collection[str]) -> str:
    """The first short form that none of the others has too."""
    clashing = {form for other in others if other != name for form in _short_forms(other)}
    return next((each for each in _short_forms(name) if each not in clashing), spoken(name)[:4])


class Abbreviations:
    """A few letters for each meaning. They go by the declarations, so play does not change them."""

    def __init__(self, fields: Iterable[Field]) -> None:
        self._fields = list(fields)[:_MOST_SIGNS]
        self._by_meaning: dict[str, str] = {}
        self._taken: set[str] = set()
        for field in self._fields:
            for value in signed_values(field)[:_MOST_LOOKED_AHEAD] or [None]:
                if value is not field.default:
                    self._sign(field, value)

    def _sign(self, field: Field, value: Value) -> str:
        key = meaning(field, value)
        if key not in self._by_meaning:
            forms = list(self._forms(field, value))
            numbered = (f"{forms[0]}/{serial}" for serial in count(2))
            sign = next(each for each in chain(forms, numbered) if each not in self._taken)
            self._by_meaning[key] = sign
            self._taken.add(sign)
        return self._by_meaning[key]

    def _forms(self, field: Field, value: Value) -> Iterator[str]:
        if not isinstance(value, Member):
            before = "no " if value is False else ""
            yield from (before + each for each in _short_forms(field.name))
            return
        member = _shortest(value.name, [each.name for each in signed_values(field)])
        type_ = types.present(field.type)
        if len({each.name for each in self._fields if types.present(each.type) is type_}) < 2:
            yield member
        yield from (f"{each}:{member}" for each in _short_forms(field.name))

    def marker(self, field: Field, value: Value) -> Marker:
        figure = brief(value) if types.is_numeric(types.present(field.type)) else ""
        return Marker(
            self._sign(field, value) + figure.replace("none", "-"), label=meaning(field, value)
        )


def notable(
    view: PlayerView, thing: Thing, kind: Kind | None, covered: Collection[Field]
) -> Iterator[tuple[Field, Value]]:
    for field, value in view.notable_fields(thing, kind).items():
        if field not in covered:
            yield field, value
