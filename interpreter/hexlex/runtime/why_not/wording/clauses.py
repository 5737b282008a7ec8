"""One condition as a clause that is true of the position."""

from __future__ import annotations

from hexlex.checker import ir, types
from hexlex.core.values import Member, Piece, Place
from hexlex.core.wording import joined
from hexlex.naming import calls, english
from hexlex.naming.english import spaced
from hexlex.naming.names import Spoken, variant
from hexlex.runtime.why_not.facts import (
    Listed,
    Term,
)
from hexlex.runtime.why_not.wording.terms import (
    among,
    kind_name,
    noun,
    plural,
    said,
    subject,
    whereabouts,
    with_value,
)

_FEW = 3
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_RELATIONS = {"<": "less than", "<=": "no more than", ">": "more than", ">=": "at least"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_DEEDS = ("acted", "advanced", "attacked", "fired", "fought", "moved", "sailed")


def valued(term: Term, has_grounds: bool) -> str | None:
    node, value = term.node, term.value
    if isinstance(value, bool):
        match node:
            case ir.Call():
                if has_grounds:
                    return predicate(term)
                # With no grounds it always holds, and says nothing of this position.
                return None if value else predicate(term) or f"{noun(term)} does not hold"
            case ir.FieldOf(field=field) if term.parts:
                return _marked(field, Spoken(subject(term.parts[0])), value)
            case ir.Variable(field=field):
                keys = tuple(each.value for each in term.parts) or None
                return calls.field_statement(field, keys, value)
            case ir.OptionValue():
                return f"{noun(term)} is {'on' if value else 'off'}"
            case ir.IsKind(kind=kind) if term.parts:
                return f"{subject(term.parts[0])} {'is' if value else 'is not'} {_one_of(kind)}"
        return f"“{node.span.one_line}” is {said(value)}"
    if has_grounds:
        return None
    match node:
        case ir.FieldOf(field=field) if term.parts:
            owner = subject(term.parts[0])
            return (
                f"{owner} is not on the map"
                if field.locates
                else f"{owner} has no {_noun_or_label(field.name)}"
            )
        case ir.At(kind=kind) if term.parts:
            return f"there is no {kind_name(kind)} {whereabouts(term.parts[0])}"
        case ir.Search():
            return "no way is open"
        case ir.Range() if term.parts:
            return f"{noun(term.parts[1]) or 'the most allowed'} is {said(term.parts[1].value)}"
    if value == () and not noun(term) and english.ends_in_s(term.name):
        return f"there are no {spaced(term.name)}"
    words = noun(term) or f"“{node.span.one_line}”"
    return f"{words} is not set" if value is None else f"there is nothing among {words}"


def _one_of(kind: types.Type) -> str:
    sort = kind_name(kind)
    return english.article(sort) if plural(sort) != sort else f"one of the {sort}"


def _label(name: str) -> str:
    return f"“{spaced(name)}”"


def _noun_or_label(name: str) -> str:
    return spaced(name) if english.is_noun(spaced(name).split()) else _label(name)


def _marked(field: types.Field, owner: Spoken, value: bool) -> str:
    if field.period and field.name in _DEEDS and not variant(field.phrase, value):
        return (
            f"{owner} has {'already' if value else 'not'} {field.name} this {spaced(field.period)}"
        )
    return calls.field_statement(field, owner, value)


def predicate(call: Term) -> str | None:
    """A yes-or-no rule's verdict, if it has a phrase or its name reads as one."""
    assert isinstance(call.node, ir.Call)
    routine = call.node.routine
    if len(call.parts) < len(routine.parameters):
        return None
    text = calls.statement(routine, [each.value for each in call.parts], call.value)
    return None if text.startswith("“") else text  # It could only quote the name.


def comparison(term: Term) -> str:
    assert isinstance(term.node, ir.Comparison)
    if not term.parts:
        return f"“{term.node.span.one_line}” is {said(term.value)}"
    operator, (left, right) = term.node.operator, term.parts
    if operator in ("in", "not in"):
        is_in = (operator == "in") is term.value
        if noun(left) and isinstance(right.node, ir.Make | ir.Constant | ir.Range):
            return f"{noun(left)} is {said(left.value)}" + (
                "" if is_in else f", not {_either(right)}"
            )
        return (
            membership(Listed(left.value, right, is_in))
            or f"{_parameter(left)} is {said(left.value)}"
        )
    match left, right:
        case Term(node=ir.FieldOf(field=field), parts=[one]), Term(
            node=ir.FieldOf() as other_side, parts=[another]
        ) if field is other_side.field and left.value == right.value and not field.locates:
            if one.value is another.value:
                return f"that is {subject(one)} itself"
            return f"{subject(one)} has the same {spaced(field.name)} as {subject(another)}"
    if noun(right) and not noun(left):
        operator, left, right = _MIRRORED.get(operator, operator), right, left
    if isinstance(left.node, ir.FieldOf) and left.node.field.locates and left.parts:
        where = "not on the map" if left.value is None else f"in {said(left.value)}"
        where = f"on the map, {where}" if left.value and right.value is None else where
        head, other = f"{subject(left.parts[0])} is {where}", f"in {said(right.value)}"
    elif isinstance(left.node, ir.FieldOf) and left.value is None and right.value is not None:
        return valued(left, has_grounds=False) or ""
    elif words := noun(left):
        head, other = f"{words} {english.be(words)} {said(left.value)}", said(right.value)
    elif operator in _OPPOSITES:
        relation = _RELATIONS[operator if term.value else _OPPOSITES[operator]]
        return f"{_named(left) or said(left.value)} is {relation} {said(right.value)}"
    else:
        head, other = f"{_parameter(left)} is {said(left.value)}", said(right.value)
    if operator in _OPPOSITES and not isinstance(left.value, Member):
        relation = _RELATIONS[operator if term.value else _OPPOSITES[operator]]
        if left.value == right.value and not term.value:
            relation = f"not {_RELATIONS[operator]}"
        return f"{head}, which is {relation} {with_value(right)}"
    if left.value == right.value:
        return (
            f"{head}, the same as {noun(right)}"
            if noun(right) and not head.endswith(f" in {said(right.value)}")
            else head
        )
    return head if right.value is None or operator in _OPPOSITES else f"{head}, not {other}"


def chosen(test: Term) -> str | None:
    """What an argument was found to be, by a test against values that are written out."""
    match test:
        case Term(
            node=ir.Comparison(operator="==" | "in"),
            value=True,
            parts=[Term(name=name) as left, Term(node=ir.Constant() | ir.Make())],
        ) if name and not noun(left):
            return _named(left) or said(left.value)
    return None


def _named(term: Term) -> str | None:
    """A value with the name of its parameter: "9 leagues", "the card gale"."""
    if isinstance(term.value, Piece | Place) or not english.says_something(term.name):
        return None
    words = spaced(term.name)
    text = calls.with_label(words, term.value)
    is_a_noun = text.startswith(f"{words} ") and english.is_noun(words.split())
    return f"the {text}" if is_a_noun else text


def _parameter(term: Term) -> str:
    """A value that is only known by the name of its parameter."""
    if english.says_something(term.name):
        return f"the choice of {spaced(term.name)}"
    return f"the {kind_name(term.node.type)}" if isinstance(term.value, Member) else "the choice"


def _either(items: Term) -> str:
    if isinstance(items.node, ir.Range) and items.parts:
        first, last = items.parts
        return f"from {with_value(first)} to {with_value(last)}"
    return joined(map(said, items.value), "or")


def membership(fact: Listed) -> str | None:
    """None if the list says nothing of the item, as when it is every piece of a kind."""
    name, items, verb = said(fact.item), fact.items, "is" if fact.is_in else "is not"
    match items.node:
        case ir.At() if items.parts:
            where = whereabouts(items.parts[0])
            if fact.is_in:
                return f"{name} is {where}"
            if fact.where is None:
                return f"{name} is not on the map"
            places = items.parts[0].value
            if fact.where in (places if isinstance(places, tuple) else (places,)):
                return f"{name} is not one of {noun(items)}"
            if where == f"next to {said(fact.where)}":
                return f"{name} is in {said(fact.where)} itself, not next to it"
            which = "" if isinstance(places, Place) else "which is "
            return f"{name} is in {said(fact.where)}, {which}not {where}"
        case ir.Builtin(name="neighbours" | "around"):
            if items.parts and items.parts[0].value is fact.item and not fact.is_in:
                match items.parts[0]:
                    case Term(node=ir.FieldOf(field=types.Field(locates=True)), parts=[piece]):
                        return f"{subject(piece)} is already in {name}"
                return f"it must be a place next to {name}, not {name} itself"
            return f"{name} {verb} {whereabouts(items)}"
        case ir.Builtin(name="line") if fact.is_in:
            return f"{noun(items)} crosses {name}"
        case ir.Range() if items.parts and not fact.is_in and isinstance(fact.item, int):
            least, most = items.parts
            side, end, word = (
                ("more", most, "most") if fact.item > most.value else ("less", least, "least")
            )
            return f"{name} is {side} than {noun(end) or f'the {word} allowed'} ({said(end.value)})"
        case ir.Range():
            return (
                f"{name} {'lies' if fact.is_in else 'does not lie'} in the range {_either(items)}"
            )
        case ir.Members(kind=kind):
            return None if fact.is_in else f"{name} is not {_one_of(kind)}"
    if noun(items):
        is_few = not fact.is_in and len(items.value) <= _FEW
        listing = f" ({said(items.value) if items.value else 'there are none'})" if is_few else ""
        verb = "is already" if fact.is_in and isinstance(items.node, ir.Variable) else verb
        return f"{name} {verb} {among(items)}{listing}"
    if fact.is_in:
        return None if fact.because else f"{name} is among {said(items.value)}"
    things = plural(kind_name(items.node.type))
    if english.ends_in_s(items.name):
        choices = f"the {spaced(items.name)}"
    elif items.name.endswith(("ing", "ed")):
        choices = f"the {things} that are {spaced(items.name)}"
    else:
        choices = (
            f"the {things} listed as {_label(items.name)}" if items.name[2:] else "the choices"
        )
    return f"{name} is not among {choices}" + (f" ({said(items.value)})" if items.value else "")
