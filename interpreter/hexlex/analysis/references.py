"""A section's place in the rulebook: what it changes, what changes it, and what tests it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hexlex.analysis.examples.running import ExampleResult, try_example
from hexlex.analysis.finding import find_sections
from hexlex.checker import in_force
from hexlex.checker.model import Amendment, Rulebook, Section, Trigger
from hexlex.core.citations import natural_key, near_citations, normal_citation, suggest_citation
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.shells import command_line
from hexlex.core.wording import joined
from hexlex.loading.ruleset import LoadedRuleset

_MOST_NAMED = 5
_VERBS = {
    "override": "overrides",
    "by": "modifies",
    "to": "modifies",
    "forbid": "forbids",
    "permit": "permits",
}


@dataclass(frozen=True)
class Relation:
    """`source` changes `target`; `how` completes "it ..."."""

    source: Section
    target: Section
    how: str


@dataclass
class Reference:
    section: Section
    source: str
    in_force: bool
    amends: list[Relation]
    amended_by: list[Relation]
    examples: list[ExampleResult]


class UnknownSectionError(HexlexError):
    """No section has the citation. `near` are like it, and `matches` mention it."""

    def __init__(self, citation: str, ruleset: LoadedRuleset) -> None:
        known = ruleset.rulebook.by_citation
        self.near = near_citations(citation, known)
        suggestion = (
            suggest_citation(citation, known)
            if self.near
            else f"`hexlex list {command_line(ruleset.given_as)}` shows them all"
        )
        routine = ruleset.rulebook.routines.get(citation)
        if routine and routine.is_named:
            self.near = [each.sections[0].citation for each in routine.definitions]
            suggestion = f"the {routine.category} `{citation}` is declared in [{self.near[0]}]"
        self.matches = find_sections(ruleset.rulebook, citation)
        # A number is a citation that was got wrong. Words were meant as a search.
        self.is_search = bool(self.matches) and not re.match(r"[A-Z]?[0-9]+(\.|$)", citation)
        if self.is_search and not routine:
            found = (f"[{each.citation}] {each.title}".rstrip() for each in self.matches)
            suggestion = f"the words are in {joined(found, most=_MOST_NAMED)}"
        super().__init__(
            Diagnostic("unknown-section", f"no section is [{citation}]", None, suggestion)
        )


def look_up(ruleset: LoadedRuleset, written: str) -> Reference:
    citation = normal_citation(written)
    section = ruleset.rulebook.by_citation.get(citation)
    if section is None:
        raise UnknownSectionError(citation, ruleset)
    found = [
        each
        for each in dict.fromkeys(relations(ruleset.rulebook))
        if each.source is not each.target
    ]
    tried = (try_example(ruleset, name).verdict() for name in ruleset.files.examples)
    results = (each for each in tried if not each.unconfirmed)
    return Reference(
        section,
        ruleset.files.sources.get(section.source or "", ""),
        in_force.in_force(section, ruleset.options),
        sorted(
            (each for each in found if each.source is section),
            key=lambda each: natural_key(each.target.citation),
        ),
        sorted(
            (each for each in found if each.target is section),
            key=lambda each: natural_key(each.source.citation),
        ),
        [each for each in results if each.cited & section.bit],
    )


def relations(rulebook: Rulebook) -> Iterator[Relation]:
    for section in rulebook.sections:
        yield from (
            Relation(section, replaced, "replaces the section") for replaced in section.replaces
        )
    for routine in rulebook.routines.values():
        lines: list[Amendment | Trigger] = [*routine.amendments, *routine.triggers]
        for line in lines:
            verb = _VERBS[line.verb] if isinstance(line, Amendment) else f"runs {line.timing}"
            homes = [] if routine.conceals else routine.definitions
            for source in line.sections:
                for definition in homes:
                    yield Relation(source, definition.sections[0], f"{verb} {routine.name}")
            for above in line.yields_to:
                yield Relation(above.section, line.section, f"prevails on {routine.name}")
