"""Finding the exceptions that prose names, and whether the code makes them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from hexlex.analysis.prose.references import Mention
from hexlex.analysis.prose.section_code import SectionCode
from hexlex.analysis.prose.text import SectionText, Slip
from hexlex.checker import types
from hexlex.checker.model import Passage, Section
from hexlex.core.wording import quoted

_LEADS_A_CLAUSE = re.compile(
    r"(?<!\bno\s)\b(?:except(?:ing)?|exceptions?|exc(?=[:.])|unless|other\sthan|excluding"
    r"|apart\sfrom|(?:all|every\s\w+|any\s\w+)\sbut|but\s(?:not|see)|save\sfor|despite"
    r"|notwithstanding|(?:does|do)\snot\sapply\s(?:to|in|when|if))\b|ただし|但し|例外(?=\s*[:とは])",
    re.IGNORECASE | re.ASCII,
)
_ENDS_A_CLAUSE = re.compile(
    r"を除[きくい]|以外|ない限り|ないかぎり|にかかわらず|に関わらず|の例外|\b(?:is|are)\sexempt\b",
    re.ASCII,
)
_PREVAILS = re.compile(
    r"(?i)exceptions?\s+to\b|despite|notwithstanding|にかかわらず|に関わらず|の例外"
)
_CLAUSE_END = re.compile(r"[;:]|,\s+(?:and|but|which|so|an?|the|it|they|no)\s")
_CONDITION = re.compile(r"\b(?:when|if|and|or|not|match|where|in)\b|[>!=]=|[|<]|\s>|- ?\{")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ion|ed|es|e|s|y)$")
_FILLER = frozenset(
    {"a", "an", "the", "is", "in", "of", "to", "at", "by", "on", "can", "has", "it"}
)
_LONGEST_CLAUSE = 200


def clauses_in(text: SectionText) -> Iterator[tuple[re.Match[str], int, int]]:
    """Each cue of an exception, with where its clause starts and ends."""
    for cue in _LEADS_A_CLAUSE.finditer(text.text, text.prose_start):
        end = min(text.sentence_at(cue.start())[1], cue.end() + _LONGEST_CLAUSE)
        joint = _CLAUSE_END.search(text.text, cue.end() + 1, end)
        yield cue, cue.end(), joint.start() if joint else end
    for cue in _ENDS_A_CLAUSE.finditer(text.text, text.prose_start):
        start = max(text.sentence_at(cue.start())[0], cue.start() - _LONGEST_CLAUSE)
        yield cue, max(start, text.text.rfind("、", start, cue.start())), cue.start()


class ExceptionCheck:
    """Holds each clause to the sections that it cites, or else to the things that it names."""

    def __init__(self, code: SectionCode) -> None:
        self._code = code

    def unmade(self, text: SectionText, mentions: list[Mention]) -> Iterator[Slip]:
        for cue, start, end in clauses_in(text):
            cited = [each for each in mentions if start <= each.start < end]
            if cited:
                prevails = bool(_PREVAILS.match(text.text, cue.start()))
                lack = self._unrelated(text.section, cited, prevails)
            else:
                opening = max(text.sentence_at(cue.start())[0], start - _LONGEST_CLAUSE)
                rest = text.text[opening : min(start, cue.start())]
                lack = self._unmentioned(text.section, text.text[start:end], rest)
            if lack:
                first, last = min(start, cue.start()), max(end, cue.end())
                clause = text.words(first, last).strip(" .。、")
                message = f"the prose says `{clause}`, and the code makes no such exception"
                words = text.words(*cue.span())
                yield Slip("prose-exception", message, text.span(*cue.span()), words, lack)

    def _unrelated(self, section: Section, cited: list[Mention], prevails: bool) -> str:
        """A section that has no code yet is listed as such, and is not held against this one."""
        others = [it for each in cited for it in each.sections if self._code.checked(it)]
        if not others or any(self._bears_on(section, each) for each in others):
            return ""
        if prevails:
            return f"nothing here sets {others[0]} aside, as `despite {others[0]}` would"
        if any(self._bears_on(each, section) for each in others):
            return ""
        return f"neither this nor {others[0]} sets the other aside; `despite` says which prevails"

    def _bears_on(self, one: Section, other: Section) -> bool:
        code, lines = self._code, self._code.amendments(other)
        if one is other or other in one.replaces:
            return True
        if any(one in above.sections for line in lines for above in line.yields_to):
            return True
        used = {*code.defines(other), *code.dependencies.reached(code.checked(other))}
        if not used.isdisjoint([*code.defines(one), *code.changes(one)]):
            return True
        # On one rule, a `forbid` beats a value and a `modify` can undo another, with no `despite`.
        return any(
            code.routine_of[line] is code.routine_of[rival]
            and (line.verb in ("by", "to") or (line.verb == "forbid" and rival.verb != "forbid"))
            and rival.verb != "permit"
            for line in code.amendments(one)
            for rival in lines
        )

    def _unmentioned(self, section: Section, clause: str, rest: str) -> str:
        code, others = self._code, self._others(section)
        own = code.own(section)
        stems = _stems(clause) - _stems(rest)
        named = [
            name
            for name, parts in self._names.items()
            if parts <= stems or (not name.isascii() and name in clause and name not in rest)
        ]
        if not named:
            has_none = not (others or _CONDITION.search(own))
            return "the code has no condition, and nothing sets it aside" if has_none else ""
        called = (each for each in code.dependencies.reached(code.checked(section)) if each.is_pure)
        scope = [
            own,
            code.joined_text([*others, *(it for each in called for it in each.passages())]),
        ]
        known = _stems(" ".join([*scope, *(each.section.title for each in others)]))
        if any(self._names[name] <= known for name in named):
            return ""
        return f"neither it nor what sets it aside mentions {quoted(named, 'or')}"

    def _others(self, section: Section) -> list[Passage]:
        """The lines of other sections that can make an exception to it."""
        code = self._code
        found = [it for each in code.defines(section) for it in each.passages()]
        for line in code.amendments(section):
            found += line.yields_to
            if line.verb != "forbid":
                found += [it for it in code.routine_of[line].amendments if it.verb == "forbid"]
        return [each for each in found if section not in each.sections]

    @cached_property
    def _names(self) -> dict[str, frozenset[str]]:
        """What a condition can test: members, kinds, and yes-or-no fields and rules."""
        rulebook = self._code.rulebook
        names = [*rulebook.enums_with]
        names += [each.name for each in rulebook.kinds() if len(list(each.lineage())) > 1]
        names += [each.name for each in rulebook.fields if each.type is types.BOOL]
        names += [each.name for each in rulebook.routines.values() if each.result is types.BOOL]
        return {name: stems for name in names if (stems := _stems(name))}


def _stems(text: str) -> frozenset[str]:
    words = set(re.findall(r"[^\W_]+", text.casefold())) - _FILLER
    return frozenset(_ENDING.sub("", word) for word in words)
