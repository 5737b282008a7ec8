"""The words for one value or one expression, made from the names that its author chose."""

from __future__ import annotations

from hexlex.checker import ir, types
from hexlex.core.values import Edge, Member, Piece, Place, Record, Value, show
from hexlex.core.wording import joined, titled
from hexlex.runtime.why_not.facts import Term

PREPOSITIONS = frozenset(
    [
        "at",
        "by",
        "for",
        "from",
        "in",
        "into",
        "near",
        "of",
        "on",
        "over",
        "to",
        "under",
        "with",
        "within",
    ]
)
_OPERATORS = {"+": "plus", "-": "less", "*": "times", "/": "divided by", "//": "divided by"}
_MEASURES = {
    "distance": "the distance from {} to {}",
    "bearing": "the bearing from {} to {}",
    "line": "the line from {} to {}",
    "edge": "the border between {} and {}",
    "neighbours": "the neighbours of {}",
    "around": "the places within {1} of {0}",
    "region": "the region {}",
}


def spaced(name: str) -> str:
    return name.replace("_", " ")


def plural(noun: str) -> str:
    return noun if noun.endswith(("s", "ry")) or not noun.isascii() else f"{noun}s"


def kind_name(type_: types.Type) -> str:
    """`Unit` as "unit", but `HQ` as it is."""
    inner = types.innermost(type_)
    name = inner.name if isinstance(inner, types.Declared) else "item"
    return spaced(name if name.isupper() else name.lower())


def said(value: Value) -> str:
    """A value as a player would say it."""
    match value:
        case Place(name=name):
            return name if any(each.isdigit() for each in name) else titled(name)
        case Edge(name=name):
            return f"the border {titled(name)}"
        case Member(name=name):
            return spaced(name)
        case Record():
            return show(value, 8)
        case tuple():
            return joined(said(each) for each in value if each is not None) or "nothing"
        case str():
            return f"“{value}”"
    return show(value)


def subject(term: Term) -> str:
    """What an expression is about: a piece or a place by its own name, anything else in words."""
    if isinstance(term.value, Piece | Place | Member):
        return said(term.value)
    return noun(term) or said(term.value)


def noun(term: Term) -> str | None:
    """None if there is nothing to say of it but its value."""
    node, parts = term.node, [subject(each) for each in term.parts]
    match node:
        case ir.FieldOf(field=field) if term.parts:
            if field.locates:
                return f"the place of {parts[0]}"
            owner = term.parts[0]
            if isinstance(owner.node, ir.Call) and owner.node.routine.category == "table":
                return f"the {spaced(field.name)}"
            if isinstance(owner.value, Piece):
                return f"{parts[0]}'s {spaced(field.name)}"
            return f"the {spaced(field.name)} of {parts[0]}"
        case ir.Variable(field=field):
            return _named(field.name, parts, node.type)
        case ir.Call(routine=routine):
            return _named(routine.name, [said(each.value) for each in term.parts], node.type)
        case ir.At(kind=kind) if term.parts:
            return f"the {plural(kind_name(kind))} {whereabouts(term.parts[0])}"
        case ir.Members(kind=kind):
            return f"the {plural(kind_name(kind))}"
        case ir.Builtin(name="count") if term.parts:
            items = noun(term.parts[0]) or f"such {plural(kind_name(term.parts[0].node.type))}"
            return f"the number of {items.removeprefix('the ')}"
        case ir.Builtin(name=name) if name in _MEASURES and term.parts:
            return _MEASURES[name].format(*parts)
        case ir.Arithmetic(operator=operator) if operator in _OPERATORS and term.parts:
            left, right = map(with_value, term.parts)
            return f"{left} {_OPERATORS[operator]} {right}"
    return None


def with_value(term: Term) -> str:
    words = noun(term)
    return f"{words} ({said(term.value)})" if words else said(term.value)


def _named(name: str, arguments: list[str], type_: types.Type) -> str:
    """`allowance(a1)` as "the allowance of a1", and `held_by(US)` as "the places held by US"."""
    words, about = name.split("_"), joined(arguments)
    is_a_list = isinstance(types.present(type_), types.List)
    qualifies = words[0] in PREPOSITIONS or words[-1] in PREPOSITIONS or words[-1].endswith("ed")
    if is_a_list and qualifies:
        link = "" if words[-1] in PREPOSITIONS or not about else "for "
        return f"the {plural(kind_name(type_))} {spaced(name)} {link}{about}".rstrip()
    if not about:
        return f"the {spaced(name)}"
    link = "of" if len(arguments) == 1 else "for"
    return (
        f"the {spaced(name)} {about}"
        if words[-1] in PREPOSITIONS
        else f"the {spaced(name)} {link} {about}"
    )


def whereabouts(places: Term) -> str:
    """Of a place or a list of places: "in 0304", "next to 0304"."""
    match places.node:
        case ir.Builtin(name="neighbours") if places.parts:
            return f"next to {said(places.parts[0].value)}"
        case ir.Builtin(name="around") if places.parts:
            return f"within {said(places.parts[1].value)} of {said(places.parts[0].value)}"
    return f"in {subject(places)}"
