"""The words for one value or one expression, made from the names that its author chose."""

from __future__ import annotations

from hexlex.checker import ir, types
from hexlex.checker.model import Routine
from hexlex.core.phrases import Phrase
from hexlex.core.values import Member, Piece, Place, Value
from hexlex.core.wording import joined
from hexlex.naming import calls, english
from hexlex.naming.english import PREPOSITIONS, spaced
from hexlex.naming.names import Spoken, filled, is_a_name, name_of
from hexlex.runtime.why_not.facts import Term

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


def plural(noun: str) -> str:
    return noun if noun.endswith(("s", "ry")) or not noun.isascii() else f"{noun}s"


def kind_name(type_: types.Type) -> str:
    """`Unit` as "unit", but `HQ` as it is."""
    inner = types.innermost(type_)
    name = inner.name if isinstance(inner, types.Declared) else "item"
    return spaced(name if name.isupper() else name.lower())


def said(value: Value) -> str:
    """A value as a player would say it."""
    if type(value) is tuple:  # A line off the map's edge runs beside no hex.
        return name_of(tuple(each for each in value if each is not None)) if value else "nothing"
    return name_of(value)


def subject(term: Term) -> str:
    """What an expression is about: a piece or a place by its own name, anything else in words."""
    if isinstance(term.value, Piece | Place | Member):
        return said(term.value)
    return noun(term) or said(term.value)


def noun(term: Term) -> str | None:
    """None if there is nothing to say of it but its value."""
    node, parts = term.node, [subject(each) for each in term.parts]
    match node:
        case ir.Read(local=ir.Local(phrase=Phrase() as phrase)) if is_a_name(phrase):
            return filled(phrase, {})
        case ir.FieldOf(field=field) if term.parts:
            owner = term.parts[0].node
            is_a_cell = isinstance(owner, ir.Call) and owner.routine.category == "table"
            return calls.field_noun(field, None if is_a_cell else Spoken(parts[0]))
        case ir.Variable(field=field) if not _is_a_list(term):
            return calls.field_noun(field, tuple(each.value for each in term.parts) or None)
        case ir.Call(routine=routine) if not _is_a_list(term) or _has_a_name(routine):
            return calls.noun_phrase(routine, [each.value for each in term.parts])
        case ir.Variable(field=types.Field(name=name)) | ir.Call(routine=Routine(name=name)):
            return _list_called(name, [each.value for each in term.parts], node.type)
        case ir.At(kind=kind) if term.parts:
            return f"the {plural(kind_name(kind))} {whereabouts(term.parts[0])}"
        case ir.OptionValue(option=option):
            return calls.option_noun(option.name)
        case ir.Members(kind=kind):
            return f"the {plural(kind_name(kind))}"
        case ir.Builtin(name="count") if term.parts:
            items = noun(term.parts[0]) or f"such {plural(kind_name(term.parts[0].node.type))}"
            return f"the number of {items.removeprefix('the ')}"
        case ir.Builtin(name="min" | "max" as name) if len(term.parts) == 2:
            left, right = map(with_value, term.parts)
            if any(map(noun, term.parts)):
                return f"the {'lesser' if name == 'min' else 'greater'} of {left} and {right}"
        case ir.Builtin(name=name) if name in _MEASURES and term.parts:
            return _MEASURES[name].format(*parts)
        case ir.Arithmetic(operator=operator) if operator in _OPERATORS and term.parts:
            left, right = map(with_value, term.parts)
            return f"{left} {_OPERATORS[operator]} {right}"
    return None


def with_value(term: Term) -> str:
    words = noun(term)
    return f"{words} ({said(term.value)})" if words else said(term.value)


def _is_a_list(term: Term) -> bool:
    return isinstance(types.present(term.node.type), types.List)


def _has_a_name(routine: Routine) -> bool:
    """Whether its author has given it a phrase that is no sentence."""
    return is_a_name(calls.definition_of(routine).phrase)


def _list_called(name: str, arguments: list[Value], type_: types.Type) -> str:
    """`enemies(a1)` as "the enemies of a1", and `held_by(US)` as "the places held by US"."""
    called, about = spaced(name), joined(map(said, arguments))
    match arguments:
        case [Member() | Piece() as owner, Place() as place]:
            about = f"{said(owner)} in {said(place)}"
    words, items = called.split(), plural(kind_name(type_))
    link = "" if words[-1] in PREPOSITIONS or not about else "for "
    if english.is_noun(words) and not english.is_adjective(words):
        return f"the {called} {'of ' if len(arguments) == 1 else link}{about}".rstrip()
    if len(words) == 1 and not called.endswith("ed"):
        return f"the {called} {items} {link}{about}".rstrip()
    return f"the {items} {called} {link}{about}".rstrip()


def among(items: Term) -> str:
    """ "among the enemies of a1", but "in the hand of Red"."""
    words = noun(items) or said(items.value)
    is_plural = english.be(words) == "are" or english.be(" ".join(words.split()[:2])) == "are"
    is_plural |= isinstance(items.node, ir.Members)
    return f"{'among' if is_plural or ' and ' in words else 'in'} {words}"


def whereabouts(places: Term) -> str:
    """Of a place or a list of places: "in 0304", "next to 0304"."""
    match places.node:
        case ir.Builtin(name="neighbours") if places.parts:
            return f"next to {said(places.parts[0].value)}"
        case ir.Builtin(name="around") if places.parts:
            return f"within {said(places.parts[1].value)} of {said(places.parts[0].value)}"
    return f"in {subject(places)}"
