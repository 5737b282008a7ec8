"""Checking `say` lines, and giving each phrase to the thing that it is for.

A phrase is no part of a section's code, so it changes no result and no record's hash.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from hexlex.checker import ir, types
from hexlex.checker.model import Amendment, Definition, Passage, Routine, Rulebook, Trigger
from hexlex.checker.scope import Environment
from hexlex.checker.sections import cited_sections
from hexlex.core.diagnostics import error
from hexlex.core.effort import spend
from hexlex.core.phrases import AMENDMENTS, IT, Blank, Phrase
from hexlex.core.source import Span
from hexlex.core.values import Member
from hexlex.core.wording import joined, quoted, suggest, titled
from hexlex.files.folder import Folder
from hexlex.syntax import tree

_WORD = re.compile(r"\b[a-z]+\b")
_PROPER_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+\b(?! [A-Z])")
_MEANING = re.compile(r"(?:^|(?<=[.;] ))([A-Z][A-Z0-9]{0,4})(?::| =) ([^.;:=()]{3,60})(?=[.;]|$)")


@dataclass
class _Topic:
    """What a phrase is for. `blanks` may stand in its braces, and `give` hands it over."""

    key: object
    give: Callable[[Phrase], None]
    blanks: list[Blank]
    takes_else: bool = False


def check_phrases(parsed: list[tuple[tree.File, Folder]], environment: Environment) -> None:
    """A ruleset's phrase replaces that of one that it extends, whose files come first."""
    _name_members(environment.rulebook)
    written = [
        (phrase, part, folder)
        for file, folder in parsed
        for part in (file.preamble, *file.sections)
        for phrase in part.phrases
    ]
    if not written:
        return
    checker = _PhraseChecker(environment)
    # The word that ends a list is a part of every other phrase.
    for phrase, part, folder in sorted(written, key=lambda each: not _is_conjunction(each[0])):
        with environment.report.collecting():
            checker.check(phrase, part, folder)


def _name_members(rulebook: Rulebook) -> None:
    """What the prose says of members: that one is a proper name, or what its letters stand for."""
    prose = " ".join(" ".join(each.prose for each in rulebook.sections).split())
    proper = {each.lower() for each in _PROPER_NAME.findall(prose)} - {*_WORD.findall(prose)}
    meanings: dict[str, set[str]] = {}
    for letters, meaning in _MEANING.findall(prose):
        meanings.setdefault(letters, set()).add(meaning)
    for name, enums in rulebook.enums_with.items():
        for enum in enums:
            if enum is rulebook.players or name in proper:
                enum.members[name].phrase = Phrase((titled(name),))
            elif len(enums) == len(meanings.get(name, ())) == 1:
                enum.members[name].phrase = Phrase((f"{name} ({meanings[name].pop()})",))


def _is_conjunction(phrase: tree.Phrase) -> bool:
    return [word.text for word in phrase.topic] == ["and"]


class _PhraseChecker:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._rulebook = environment.rulebook
        self._given: dict[tuple[object, Folder], Span] = {}
        self._conjunction: str | None = None
        # A trigger's span is its first line, and a definition's is its name.
        self._passages: dict[tuple[object, int], tuple[Routine, Passage]] = {
            (each.span.source, each.span.start): (routine, each)
            for routine in self._rulebook.routines.values()
            for each in routine.passages()
        }

    def check(self, written: tree.Phrase, part: tree.Part, folder: Folder) -> None:
        for topic in self._topics(written, part):
            spend(5, written.span)
            earlier = self._given.setdefault((topic.key, folder), written.span)
            if earlier != written.span:
                related = [(earlier, "it is first given here")]
                message, advice = "this already has a phrase", "keep one of the two lines"
                self._environment.report.error(
                    "duplicate-phrase", message, written.span, advice, related
                )
            if written.otherwise and not topic.takes_else:
                advice = "`else` is for a value that can be false, `none`, empty or unamended"
                raise error("bad-phrase", "this has no opposite", written.otherwise.span, advice)
            otherwise = self._phrase(written.otherwise, topic) if written.otherwise else None
            topic.give(self._phrase(written.text, topic, otherwise))

    def _phrase(self, text: tree.Expression, topic: _Topic, other: Phrase | None = None) -> Phrase:
        known = {each.name: each for each in topic.blanks}
        parts: list[str | Blank] = []
        for part in text.parts if isinstance(text, tree.Interpolation) else [text]:
            if isinstance(part, tree.Literal):
                parts += filter(None, [part.value])
                continue
            name = part.text if isinstance(part, tree.Name) else IT
            if name not in known:
                listed = f"it may use {quoted(known, 'or')}" if known else "write plain words"
                message = f"this phrase has no value called `{name}`"
                raise error("unknown-name", message, part.span, suggest(name, known, listed))
            parts.append(known[name])
        return Phrase(tuple(parts), other, self._conjunction, text.span)

    def _topics(self, written: tree.Phrase, part: tree.Part) -> list[_Topic]:
        match written.topic:
            case []:
                return self._above(written, part)
            case [place] if written.form == "place":
                self._environment.check_place(place.text, place.span)
                return [_of_one(self._rulebook.place, place.text)]
            case [name] if written.form == "cited":
                return self._in_sections(name, written.cited)
            case [name]:
                return self._named(name)
            case [owner, name] if written.form == "dotted":
                return self._part_of(owner, name)
        return self._one_of(*written.topic)

    def _above(self, written: tree.Phrase, part: tree.Part) -> list[_Topic]:
        """A declaration that was not checked has had its error, or is never in force."""
        above = part.declarations[written.follows - 1] if written.follows else None
        if isinstance(above, tree.Variable | tree.Kind):
            return self._named(above.name)
        if isinstance(above, tree.Piece):
            return self._one_of(above.made.name, above.name)
        wordless = tree.Enum | tree.Record | tree.Invariant | tree.Guard | tree.Option
        if above is None or isinstance(above, wordless):
            message = "no rule, table, procedure, action, amendment or trigger stands above this"
            raise error("bad-phrase", message, written.span, 'name its topic: `say NAME "..."`')
        span = above.name.span if isinstance(above, tree.Named) else above.span
        found = self._passages.get((span.source, span.start))
        return [_of_passage(*found)] if found else []

    def _named(self, word: tree.Word) -> list[_Topic]:
        rulebook, name = self._rulebook, word.text
        if name == "and":
            return [_Topic(name, self._set_conjunction, [])]
        if routine := rulebook.routines.get(name):
            return [_of_passage(routine, each) for each in routine.definitions]
        if variable := rulebook.variables.get(name):
            return [_of_field(variable)]
        if isinstance(kind := rulebook.types.get(name), types.Kind):
            return [_of_one(kind, "")]
        enums = rulebook.enums_with.get(name, [])
        if len(enums) == 1:
            return [_of_member(enums[0].members[name])]
        forms = [f"{each}.{name}" for each in enums]
        forms += [f"{each.owner}.{name}" for each in rulebook.fields if each.name == name]
        forms += [f"option {name}"] * (name in rulebook.options)
        advice = 'name a rule, a member, state or a kind; for a piece, write `say KIND NAME "..."`'
        known = [*rulebook.routines, *rulebook.variables, *rulebook.enums_with]
        advice = f"write {quoted(forms, 'or')}" if forms else suggest(name, known, advice)
        problem = "could be several things" if enums else "is nothing that takes a phrase"
        return self._unknown(word, f"`{name}` {problem}", advice)

    def _set_conjunction(self, phrase: Phrase) -> None:
        self._conjunction = phrase.words

    def _in_sections(self, name: tree.Word, cited: list[tree.Word]) -> list[_Topic]:
        routine = self._rulebook.routines.get(name.text)
        if routine is None:
            advice = suggest(name.text, self._rulebook.routines, "name the rule that is amended")
            return self._unknown(name, f"no rule is called `{name.text}`", advice)
        sections = cited_sections(cited, self._rulebook, self._environment.report)
        changes: list[Passage] = [*routine.amendments, *routine.triggers]
        spend(len(changes), name.span)
        found = [each for each in changes if each.section in sections]
        errors = (each.span for each in self._environment.report.diagnostics if each.span)
        code = [each for section in sections for each in section.code]
        if not found and any(
            a.source is b.source and b.start <= a.start <= b.end for a in errors for b in code
        ):
            return []  # The amendment may be the line that has the error.
        if sections and not found:
            those = joined(dict.fromkeys(str(each.section) for each in changes), "or")
            message = f"{sections[0]} does not amend `{routine.name}`"
            advice = f"name {those}" if those else "remove the citation"
            raise error("unrelated-section", message, cited[0].span, advice)
        return [_of_passage(routine, each) for each in found]

    def _part_of(self, owner: tree.Word, word: tree.Word) -> list[_Topic]:
        rulebook, name = self._rulebook, word.text
        declared, routine = rulebook.types.get(owner.text), rulebook.routines.get(owner.text)
        if isinstance(declared, types.Enum):
            known = list(declared.members)
            found = [_of_member(declared.members[name])] if name in known else []
        elif isinstance(declared, types.Structure):
            known = list(declared.fields)
            found = [_of_field(declared.fields[name])] if name in known else []
        elif routine:
            parts = {one: [*_locals(one), *_asked(routine, one)] for one in routine.definitions}
            known = [each for names in parts.values() for each in names]
            found = [
                _of_parameter(one, name) if name in _asked(routine, one) else _of_local(one, name)
                for one, names in parts.items()
                if name in names
            ]
        else:
            advice = suggest(owner.text, [*rulebook.types, *rulebook.routines])
            return self._unknown(owner, f"no type or procedure is called `{owner.text}`", advice)
        return found or self._unknown(word, f"`{owner.text}` has no `{name}`", suggest(name, known))

    def _one_of(self, sort: tree.Word, word: tree.Word) -> list[_Topic]:
        rulebook, name = self._rulebook, word.text
        kind = rulebook.types.get(sort.text)
        if isinstance(kind, types.Kind) and kind.is_piece:
            return [_of_one(kind, name)]
        if sort.text != "option":
            advice = "write `say KIND PIECE`, `say option NAME` or `say @PLACE`"
            return self._unknown(sort, f"no kind of piece is called `{sort.text}`", advice)
        if name not in (known := rulebook.option_texts()):
            return self._unknown(word, f"no option is `{name}`", suggest(name, known))

        def give(phrase: Phrase) -> None:
            spend(len(rulebook.sections) // 10)
            for section in rulebook.sections:
                needed = (each for each, holds in section.options.items() if holds)
                if any(each.partition("=")[0] == name for each in needed):
                    section.option_phrases[name] = phrase

        return [_Topic(("option", name), give, [])]

    def _unknown(self, word: tree.Word, message: str, advice: str) -> list[_Topic]:
        self._environment.unknown("unknown-name", word, message, advice)
        return []


def _locals(passage: Passage) -> Iterator[str]:
    """The names that its statements give values to, in reading order."""
    for node in ir.walk(passage.body if isinstance(passage, Definition | Trigger) else []):
        if isinstance(node, ir.Let) and node.local.name:
            yield node.local.name
        elif isinstance(node, ir.Roll | ir.Draw | ir.Choose):
            yield node.into.name


def _asked(routine: Routine, definition: Definition) -> list[str]:
    """The parameters that a player is asked for."""
    return [each.name for each in definition.parameters if routine.category == "action"]


def _blanks(passage: Passage, *others: str) -> list[Blank]:
    names = [*(each.name for each in passage.parameters), *_locals(passage), *others]
    spend(len(names))
    return [Blank(each) for each in names if each != "_"]


def _of_passage(routine: Routine, passage: Passage) -> _Topic:
    if isinstance(passage, Definition):
        extra = [IT] * bool(routine.result) + [AMENDMENTS] * routine.is_pure
    else:
        extra = [IT] * (isinstance(passage, Amendment) and passage.value is not None)
    takes_else = isinstance(passage, Definition) and routine.result is not None
    give = partial(setattr, passage, "phrase")
    return _Topic(passage, give, _blanks(passage, *extra), takes_else)


def _of_local(definition: Definition, name: str) -> _Topic:
    def give(phrase: Phrase) -> None:
        definition.local_phrases[name] = phrase
        for node in ir.walk(definition.body):  # The log has a request, but not the call round it.
            if isinstance(node, ir.Pause) and node.into.name == name:
                node.into.phrase = phrase
            elif isinstance(node, ir.Let) and node.local.name == name:  # Nor has a why-not.
                node.local.phrase = phrase

    return _Topic((definition, name), give, _blanks(definition, IT), takes_else=True)


def _of_parameter(definition: Definition, name: str) -> _Topic:
    """Its phrase is the question that asks for it, so only the earlier ones are known."""
    earlier = takewhile(lambda each: each.name != name, definition.parameters)
    give = partial(definition.local_phrases.__setitem__, name)
    return _Topic((definition, name), give, [Blank(each.name) for each in earlier])


def _of_member(member: Member) -> _Topic:
    return _Topic(member, partial(setattr, member, "phrase"), [])


def _of_field(field: types.Field) -> _Topic:
    names = [field.owner.name] if field.owner else [name for name, _ in field.keys]
    blanks = [Blank(each) for each in (*names, IT)]
    return _Topic(field, partial(setattr, field, "phrase"), blanks, takes_else=True)


def _of_one(kind: types.Kind, name: str) -> _Topic:
    """A piece or a place. With no name, every one of the kind."""
    fixed = [Blank(each.name, each.number) for each in kind.fields.values() if not each.changing]
    return _Topic((kind, name), partial(kind.phrases.__setitem__, name), [*fixed, Blank(IT)])
