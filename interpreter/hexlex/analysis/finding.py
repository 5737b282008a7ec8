"""Finding the sections that mention some words.

The words are sought as a phrase in each part of a section in turn, from its heading to its code,
and then each by itself anywhere in it. The first part that has them ranks the section. Case,
English endings and the underscores of names do not count. A number must stand whole, so `7.1`
finds `7.1.2` and never `7.10`.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from hexlex.checker.model import Rulebook, Section
from hexlex.core.citations import natural_key
from hexlex.core.folding import folded_in_place
from hexlex.core.source import composed

_PARTS = ("citation", "title", "table", "name", "prose", "code")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Scripts that do not part their words.
_LETTER = f"[^\\W_{_UNSPACED}]"
_TERM = re.compile(f"[{_UNSPACED}]+|{_LETTER}+(?:(?<=[0-9])\\.[0-9]+)*")
_ENDING = "(?:ies|ied|ing|es|ed|e|s|y)"
_CONTEXT = 40


@dataclass(frozen=True)
class SectionMatch:
    """A section that mentions the words. `where` is the part of it that `excerpt` comes from."""

    citation: str
    title: str
    where: str
    excerpt: str


def find_sections(rulebook: Rulebook, text: str) -> list[SectionMatch]:
    """The likeliest first."""
    terms = [_pattern(each) for each in _TERM.findall(composed(folded_in_place(text)))]
    if not terms:
        return []
    phrase = re.compile(r"[\W_]*+".join(terms), re.IGNORECASE)
    words = [re.compile(each, re.IGNORECASE) for each in sorted(terms, key=len, reverse=True)]
    ranked = []
    for section, parts in _parts(rulebook).items():
        whole = folded_in_place(" ".join(parts.values()))
        if all(each.search(whole) for each in words):
            hits = (
                (pattern is not phrase, _PARTS.index(where), where, hit)
                for pattern in (phrase, words[0])
                for where, part in parts.items()
                if (hit := pattern.search(folded_in_place(part)))
            )
            *rank, where, hit = next(hits)
            match = SectionMatch(
                section.citation, section.title, where, _excerpt(parts[where], hit)
            )
            ranked.append(((rank, natural_key(section.citation)), match))
    return [match for _, match in sorted(ranked, key=lambda each: each[0])]


def _pattern(term: str) -> str:
    if re.match(f"[{_UNSPACED}]", term):
        return re.escape(term)
    start, end = f"(?<!{_LETTER})", f"(?!{_LETTER})"
    if term[-1].isdigit():
        return rf"{start}(?<![0-9]\.){re.escape(term)}(?![0-9])"
    if len(term) < 3:
        return start + re.escape(term) + end
    stem = re.sub(f"(?<=...){_ENDING}$", "", term, flags=re.IGNORECASE)
    return f"{start}(?:{re.escape(term)}{_LETTER}*+|{re.escape(stem)}{_ENDING}?{end})"


def _parts(rulebook: Rulebook) -> dict[Section, dict[str, str]]:
    declared: dict[tuple[Section, str], list[str]] = {}
    for routine in rulebook.routines.values():
        for each in routine.definitions:
            where = "table" if each.table else "name"
            declared.setdefault((each.section, where), []).append(routine.name)
    return {
        section: {
            "citation": ", ".join(section.citations),
            "title": section.title,
            "table": ", ".join(declared.get((section, "table"), ())),
            "name": ", ".join(declared.get((section, "name"), ())),
            "prose": " ".join(f"{_joined(section.prose)} {section.why}".split()),
            "code": " ".join(word for span in section.code for word in span.text.split()),
        }
        for section in rulebook.sections
    }


def _joined(prose: str) -> str:
    return re.sub(f"(?<=[{_UNSPACED}])\n(?=[{_UNSPACED}])", "", prose)


def _excerpt(text: str, hit: re.Match[str]) -> str:
    """The hit with some words on either side."""
    before, after = text[: hit.start()], text[hit.end() :]
    if len(before) > _CONTEXT:
        before = "..." + before[-_CONTEXT:].split(" ", 1)[-1]
    if len(after) > _CONTEXT:
        after = after[:_CONTEXT].rsplit(" ", 1)[0].rstrip(".,") + "..."
    return before + text[hit.start() : hit.end()] + after
