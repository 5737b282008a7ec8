"""A call in English: as the name of a value, as a statement, or as an order.

Each takes the author's phrase if there is one. An argument is a value, or `Spoken` words for it.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from hexlex.checker import ir, types
from hexlex.checker.model import Definition, Passage, Routine, Section
from hexlex.core.phrases import IT
from hexlex.core.values import Value, show_call
from hexlex.naming import english
from hexlex.naming.english import PREPOSITIONS, spaced
from hexlex.naming.names import Spoken, filled, name_of, variant

# The piece that a parameter so called stands for is not the one that acts.
_ACTED_ON = frozenset(["target", "targets", "victim", "enemy", "defender", "defenders", "goal"])
_SAYS_NOTHING = frozenset(["unit", "units", "piece", "type", "kind", "hex", "place", "area"])
_LINKS = {"dest": "to", "destination": "to", "origin": "from"}
_PARTICLES = frozenset(["up", "down", "back", "away", "aside"])
_MODALS = {"can": "cannot", "may": "may not", "must": "need not", "is": "is not"}


@dataclass
class _Argument:
    name: str
    type: types.Type
    value: Value

    @property
    def is_thing(self) -> bool:
        return isinstance(types.innermost(self.type), types.Kind)

    @property
    def is_piece(self) -> bool:
        kind = types.present(self.type)
        return isinstance(kind, types.Kind) and kind.is_piece

    @property
    def is_preposition(self) -> bool:
        return self.name in PREPOSITIONS

    @property
    def labelled(self) -> str:
        if isinstance(self.value, bool):
            return "not " * (not self.value) + spaced(self.name)
        text, label = name_of(self.value), spaced(self.name)
        is_bare = (
            len(label) < (2 if label.isupper() else 3)
            or self.name in _SAYS_NOTHING
            or label in text.split()
        )
        return text if is_bare else with_label(label, self.value)


def with_label(label: str, value: Value) -> str:
    """ "die 4", but "3 leagues" and "1 league"."""
    if type(value) is int and english.ends_in_s(label) and label != "odds":
        return f"{value} {english.plain_verb(label) if abs(value) == 1 else label}"
    return f"{label} {name_of(value)}"


def definition_of(routine: Routine, section: Section | None = None) -> Definition:
    """Under options a routine may have several. A node's section tells which one ran."""
    ran = (each for each in routine.definitions if section in each.sections)
    phrased = (each for each in routine.definitions if each.phrase and not section)
    return next(ran, None) or next(phrased, routine.definitions[0])


def bound(passage: Passage, arguments: Sequence[Value]) -> dict[str, Value]:
    """By the names that the passage has for its parameters."""
    return {each.name: value for each, value in zip(passage.parameters, arguments, strict=False)}


def _arguments(routine: Routine, values: Sequence[Value]) -> list[_Argument]:
    pairs = zip(routine.parameters, values, strict=False)
    return [_Argument(_LINKS.get(name, name), type_, value) for (name, type_), value in pairs]


def _qualifiers(arguments: list[_Argument]) -> str:
    """ " from 0101 to 0102 (range 3)"."""
    ways = "".join(
        f" {each.name} {name_of(each.value)}" for each in arguments if each.is_preposition
    )
    others = ", ".join(each.labelled for each in arguments if not each.is_preposition)
    return f"{ways} ({others})" if others else ways


def noun_phrase(routine: Routine, values: Sequence[Value], known: Collection[int] = ()) -> str:
    """ "the step cost for a1 from 0101 to 0102". The arguments at `known` go without saying."""
    definition, arguments = definition_of(routine), _arguments(routine, values)
    phrase = definition.phrase
    is_a_name = phrase and not english.is_whole(phrase.words) and not phrase.otherwise
    if phrase and is_a_name and (text := filled(phrase, bound(definition, values))):
        return text
    words = spaced(routine.name)
    head = f"the {words}" if english.is_noun(words.split()) else f"the value of “{words}”"
    owner = next((each for each in arguments if each.is_thing and not each.is_preposition), None)
    if len(arguments) == 1 and isinstance(arguments[0].type, types.Enum):
        owner = arguments[0]
    if owner:
        link = "of" if len(arguments) == 1 and owner.is_piece and head[-1] != "”" else "for"
        head += f" {link} {name_of(owner.value)}"
    rest = [each for at, each in enumerate(arguments) if each is not owner and at not in known]
    return head + _qualifiers(rest)


def statement(routine: Routine, values: Sequence[Value], holds: bool) -> str:
    """What a yes-or-no rule says: "a1 cannot retreat to 0102"."""
    if routine.conceals:
        return (
            f"{name_of(values[0])} {'can' if holds else 'cannot'} see {_sighted(routine, values)}"
        )
    definition = definition_of(routine)
    phrase = variant(definition.phrase, holds)
    if phrase and (text := filled(phrase, bound(definition, values) | {IT: holds})):
        return english.unended(text)
    arguments, words = _arguments(routine, values), spaced(routine.name).split()
    things = [each for each in arguments if each.is_thing and not each.is_preposition]
    named = things or [each for each in arguments[:1] if isinstance(each.type, types.Enum)]
    subject = next((each for each in things if each.is_piece), named[0] if named else None)
    is_one = subject and not isinstance(types.present(subject.type), types.List)
    if subject and is_one and (subject.name not in _ACTED_ON or len(arguments) == 1):
        is_alone, acts = len(things) < 2, subject.name not in _ACTED_ON
        if said := predicate(words, holds, may_be_adjective=is_alone, may_be_verb=acts):
            rest = [each for each in arguments if each is not subject]
            if words[-1] in PREPOSITIONS and rest:
                said += f" {name_of(rest.pop(0).value)}"
            return f"{name_of(subject.value)} {said}{_qualifiers(rest)}"
    about = english.listed(each.labelled for each in arguments if not each.is_preposition)
    ways = _qualifiers([each for each in arguments if each.is_preposition])
    return quoted_test(" ".join(words), about, holds) + ways


def _sighted(rule: Routine, values: Sequence[Value]) -> str:
    """What a rule of sight is asked about."""
    if isinstance(rule.conceals, types.Field):
        return field_noun(rule.conceals, tuple(values[1:]) or None)
    _, thing, part = values
    if not part:
        return f"which piece {name_of(thing)} is"
    return field_noun(types.Field(part, types.BROKEN, -1, owner=rule.conceals), thing)


def sight_code(rule: Routine, values: Sequence[Value]) -> str:
    """The same, as `sees` takes it."""
    if isinstance(rule.conceals, types.Field):
        name = rule.conceals.name
        return show_call(name, tuple(values[1:])) if values[1:] else name
    return ".".join(filter(None, map(str, values[1:])))


def quoted_test(words: str, about: str, holds: bool) -> str:
    """For a name that fits no pattern."""
    return f"“{words}” {'holds' if holds else 'does not hold'}{f' for {about}' if about else ''}"


def predicate(
    words: list[str], holds: bool, may_be_adjective: bool = True, may_be_verb: bool = True
) -> str | None:
    """What follows the subject, if the name is a verb or an adjective."""
    first, rest = words[0], " ".join(words[1:])
    if first in _MODALS and rest and (may_be_adjective if first == "is" else may_be_verb):
        return f"{first if holds else _MODALS[first]} {rest}"
    if first == "has" and rest:
        is_a_deed = words[1].endswith("ed") or words[1] in ("been", "fought", "lost", "won")
        return f"has {'' if holds else 'not ' if is_a_deed else 'no '}{rest}"
    if may_be_verb and english.ends_in_s(first) and first.islower() and rest:
        if len(words) == 2 and (words[1] == "left" or english.is_adjective(words[1:])):
            return None  # "moves left" is a noun.
        return f"{first if holds else f'does not {english.plain_verb(first)}'} {rest}"
    if may_be_adjective and english.is_adjective(words):
        return f"is {'' if holds else 'not '}{' '.join(words)}"
    return None


def order(routine: Routine, values: Sequence[Value]) -> str:
    """An action as its player would announce it: "move a1 to 0102".

    The player goes without saying, and so does an argument given as `...`. Where it is not
    clear what is acted on, each keeps its label.
    """
    definition, verb = definition_of(routine), spaced(routine.name)
    read = [each.local for each in ir.walk(definition.player) if isinstance(each, ir.Read)]
    actors = [
        name
        for (name, _), it in zip(routine.parameters, definition.parameters, strict=False)
        if it in read
    ]
    arguments = _arguments(routine, values)
    if isinstance(definition.player, ir.Read):
        arguments = [each for each in arguments if each.name not in actors]
    first = arguments[0] if arguments and not arguments[0].is_preposition else None
    rest = [each for each in arguments if each.value is not ...]
    things = [each for each in arguments[1:] if each.is_thing and not each.is_preposition]
    words = verb.split()
    if first and first in rest and (not things or first.name in actors):
        has_its_object = bool(words[1:]) and words[-1] not in PREPOSITIONS | _PARTICLES
        is_a_member = isinstance(first.type, types.Enum)
        if first.is_thing or first.name in words or (is_a_member and not has_its_object):
            is_the_doer = first.name in actors and first.name not in words and has_its_object
            link = " with" * (is_the_doer or any(each.name in _ACTED_ON for each in things))
            verb += f"{link} {name_of(rest.pop(0).value)}"
    match [each for each in rest if each.is_thing and not each.is_preposition]:
        case [_Argument(name="target") as target]:
            rest.remove(target)
            return f"{verb}{_qualifiers(rest)} targeting {name_of(target.value)}"
    return verb + _qualifiers(rest)


def deed(routine: Routine, values: Sequence[Value]) -> str:
    """The author's words for an action if they need only its arguments, or else the order."""
    definition = definition_of(routine)
    text = definition.phrase and filled(definition.phrase, bound(definition, values))
    return english.unended(text) if text else order(routine, values)


def field_statement(field: types.Field, owner: Value, holds: bool) -> str:
    """What a yes-or-no field says of its owner."""
    phrase = variant(field.phrase, holds)
    if phrase and (text := filled(phrase, field_values(field, owner, holds))):
        return english.unended(text)
    words, about = spaced(field.name), "" if owner is None else name_of(owner)
    if not field.owner:
        return quoted_test(words, about, holds)
    is_a_marker = field.period and not words.startswith(("has ", "is ", "can "))
    said = None if is_a_marker else predicate(words.split(), holds)
    return f"{about} {said}" if said else f"{about} is {'' if holds else 'not '}marked “{words}”"


def supposition(field: types.Field, owner: Value, value: Value) -> str:
    """ "a1 is at 0304", or "the weather is mud"."""
    if isinstance(value, bool):
        return field_statement(field, owner, value)
    if field.locates:
        return f"{name_of(owner)} is {f'at {name_of(value)}' if value else 'off the map'}"
    noun = field_noun(field, owner)
    return f"{noun} {english.be(noun)} {name_of(value)}"


def option_noun(name: str) -> str:
    return f"the option “{spaced(name)}”"


def field_noun(field: types.Field, owner: Value) -> str:
    """ "a1's strength", or "the weather"."""
    phrase = field.phrase
    is_a_name = phrase and IT not in phrase.names and types.present(field.type) is not types.BOOL
    if phrase and phrase.words and is_a_name and not english.is_whole(phrase.words):
        return filled(phrase, field_values(field, owner, None)) or ""
    words = "location" if field.locates else spaced(field.name)
    if not (english.is_noun(words.split()) and (words.isupper() or english.says_something(words))):
        return f"the value of “{words}”" + ("" if owner is None else f" for {name_of(owner)}")
    if owner is None:
        return f"the {words}"
    about = name_of(owner)
    is_short = field.owner and "'" not in about and len(about.split()) < 4
    is_short = is_short and not english.ends_in_s(about)
    return (
        f"{about}'s {words}"
        if is_short
        else f"the {words} {'of' if field.owner else 'for'} {about}"
    )


def field_values(field: types.Field, owner: Value, value: Value) -> dict[str, Value]:
    if field.owner:
        return {field.owner.name: owner, IT: value}
    keys = owner if isinstance(owner, tuple) and not isinstance(owner, Spoken) else ()
    return dict(zip((name for name, _ in field.keys), keys, strict=False)) | {IT: value}


def labelled(routine: Routine, values: Sequence[Value]) -> list[str]:
    """Each argument with its parameter's name, where that says something: "die 4"."""
    return [each.labelled for each in _arguments(routine, values)]
