"""What a value is called in a sentence, and filling in a phrase."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from weakref import WeakKeyDictionary

from hexlex.checker import ir, types
from hexlex.checker.model import Routine, Section
from hexlex.core.phrases import IT, Blank, Phrase
from hexlex.core.values import Edge, Member, Number, Record, Route, Thing, Value, show
from hexlex.core.wording import titled
from hexlex.naming.english import is_unspaced, is_whole, listed, spaced

_MOST_LISTED = 8
_LONGEST_TEXT = 400
_FRACTIONS = {Fraction(1, 2): "½", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}
_NAMES_ODDS = re.compile(r"(^|_)(odds|ratio)(_|$)")
_PLURAL_ENDING = re.compile(r"(?<=[a-zà-ÿ])\(([a-z]{1,3})\)")  # As in "{range} hex(es)".
_gives_odds: WeakKeyDictionary[Routine, bool] = WeakKeyDictionary()


class Spoken(str):
    """Words that stand for a value, and need no more naming."""

    __slots__ = ()


def name_of(value: Value, within: Phrase | None = None) -> str:
    """Within an author's phrase, a list is joined as that phrase's language would join it."""
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case Spoken():
            return value
        case str():
            return value if len(value) <= _LONGEST_TEXT else value[:_LONGEST_TEXT] + "…"
        case int() | Fraction():
            return _number(value)
        case Thing():
            return _thing(value)
        case Record() if isinstance(value, Route):
            between = f" by way of {_list(value[0][1:-1], within)}" if value[0][2:] else ""
            return (
                f"{name_of(value[0][0])} to {name_of(value[0][-1])}{between}"
                if value[0]
                else "nowhere"
            )
        case Record():
            fields = zip(value.field_names, value, strict=True)
            return f"({', '.join(f'{spaced(name)} {name_of(each)}' for name, each in fields)})"
        case tuple():
            return _list(value, within)
    return str(value)


def _number(number: Number) -> str:
    whole, part = divmod(abs(Fraction(number)), 1)
    if not part:
        return str(number)
    sign = "-" * (number < 0)
    if part in _FRACTIONS:
        return f"{sign}{whole or ''}{_FRACTIONS[part]}"
    return f"{sign}{whole} {part}" if whole else f"{sign}{part}"


def signed(value: Value) -> Spoken:
    is_a_gain = isinstance(value, int | Fraction) and value >= 0
    return Spoken("+" * is_a_gain + name_of(value))


def as_odds(value: Value) -> Value:
    """3/2 as 3:2. Anything but a positive number stays as it is."""
    if type(value) in (int, Fraction) and value > 0:
        return Spoken(f"{value.numerator}:{value.denominator}")
    return value


def _list(items: tuple[Value, ...], within: Phrase | None) -> str:
    if not items:
        return "none"
    shown = items if len(items) <= _MOST_LISTED + 1 else items[:_MOST_LISTED]
    texts = [
        f"({name_of(each, within)})" if type(each) is tuple and each[1:] else name_of(each, within)
        for each in shown
    ]
    if more := len(items) - len(shown):
        if within:
            return f"{', '.join(texts)}… (+{more:,})"
        texts.append(f"{more:,} more")
    return joined_in(within, texts)


def joined_in(phrase: Phrase | None, texts: list[str]) -> str:
    return listed(texts, phrase.conjunction, is_unspaced(phrase.words)) if phrase else listed(texts)


def _thing(thing: Thing) -> str:
    """A phrase that needs a field which the thing lacks gives way to the plain name."""
    phrase, plain = thing.phrase, plain_name(thing)
    if not phrase or phrase.is_silent:
        return plain
    values: dict[str, Value] = {IT: Spoken(plain)}
    for blank in phrase.parts:
        if isinstance(blank, Blank) and blank.field is not None:
            value = getattr(thing, f"f{blank.field}", None)
            if not isinstance(value, str | int | Fraction | Thing):
                return plain
            if isinstance(value, Thing) and not isinstance(value, Member):
                value = Spoken(plain_name(value))  # Its own phrase might lead back here.
            values[blank.name] = value
    return filled(phrase, values) or plain


def plain_name(thing: Thing) -> str:
    """A label such as `a1` or `0203` stays as it is printed on the counter or the map."""
    name = thing.name
    if isinstance(thing, Member):
        return " ".join(name.replace("_", " ").split())
    if isinstance(thing, Edge):
        return name
    is_words = name.isalpha() or re.fullmatch(r"[^\W\d_]{3,}(_[^\W_]+)+", name)
    return titled(spaced(name)) if is_words and name.islower() else name


def with_meaning(value: Value) -> str:
    """As the rules write it, with what an abbreviation stands for: "EX (exchange)"."""
    if not (isinstance(value, Member) and value.name.isupper()):
        return show(value)
    words = name_of(value)
    return words if value.name in words.replace("(", " ").split() else f"{value.name} ({words})"


def filled(phrase: Phrase, values: Mapping[str, Value]) -> str | None:
    """None if one of its blanks has no value, as when it names a local of another branch."""
    if not phrase.names <= values.keys():
        return None
    texts: list[str] = []
    last: Value = None
    for part in phrase.parts:
        if isinstance(part, Blank):
            last = values[part.name]
            texts.append(name_of(last, phrase))
        elif type(last) in (int, Fraction, tuple):
            is_one = (len(last) if type(last) is tuple else abs(last)) == 1
            texts.append(_PLURAL_ENDING.sub("" if is_one else r"\1", part))
        else:
            texts.append(part)
    return "".join(texts).strip()


def is_a_name(phrase: Phrase | None) -> bool:
    """Whether it only says what a value is called."""
    if not phrase or phrase.otherwise or IT in phrase.names:
        return False
    return bool(phrase.words) and not is_whole(phrase.words)


def variant(phrase: Phrase | None, value: Value) -> Phrase | None:
    """The phrase, or what follows its `else` if the value is false, `none` or an empty list.

    Without an `else`, a phrase still serves for such a value if it shows it.
    """
    if phrase is None or not (value is None or value is False or value == ()):
        return phrase
    if phrase.otherwise or phrase.is_silent:
        return phrase.otherwise or phrase
    return phrase if IT in phrase.names else None


def cited(section: Section) -> str:
    """With the mark of a guess, and the author's name for an option that the section needs."""
    marks = [each.words for each in section.option_phrases.values() if not each.is_silent]
    marks += ["assumed"] * (section.status == "assumed")
    return f"[{', '.join([section.citation, *marks])}]"


# ---- Which numbers are odds


def gives_odds(routine: Routine) -> bool:
    """A rule that is named for odds, or that picks among the columns of a table of odds."""
    if routine not in _gives_odds:
        code = ir.walk([each.code() for each in routine.definitions])
        _gives_odds[routine] = _is_fractional(routine.result) and (
            bool(_NAMES_ODDS.search(routine.name))
            or any(
                isinstance(each, ir.TableKeys) and takes_odds(each.routine, _axis(each))
                for each in code
            )
        )
    return _gives_odds[routine]


def _axis(keys: ir.TableKeys) -> int:
    return len(keys.routine.parameters) - 1 if keys.axis == "columns" else 0


def takes_odds(routine: Routine, index: int) -> bool:
    """A parameter that is named for odds, or whose keys in a table are written as 3:2."""
    name, type_ = routine.parameters[index]
    tables = (each.table for each in routine.definitions if each.table)
    return _is_fractional(type_) and (
        bool(_NAMES_ODDS.search(name))
        or any(":" in entry.keys[index].text for each in tables for entry in each.entries[:50])
    )


def _is_fractional(type_: types.Type | None) -> bool:
    return type_ is not None and types.present(type_) is types.NUMBER


def arguments_of(routine: Routine, arguments: tuple[Value, ...]) -> list[Value]:
    return [as_odds(each) if takes_odds(routine, at) else each for at, each in enumerate(arguments)]


def namer_for(routine: Routine | None) -> Callable[[Value], Value]:
    """What to do with each value that the routine gives, before it is named."""
    return as_odds if routine and gives_odds(routine) else lambda value: value
