"""A section with its cross-references, a ruleset's contents, and its census."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from hexlex.analysis.checkup import Census
from hexlex.analysis.contradictions.hunt import Unsearched
from hexlex.analysis.finding import SectionMatch
from hexlex.analysis.references import Reference, Relation
from hexlex.checker.model import Section
from hexlex.checker.option_values import setting_words
from hexlex.core.wording import counted, joined
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.text.explanations import wrapped
from hexlex.render.text.traces import citation_text

_MOST_CITATIONS = 100
_MOST_TITLES = 12


def code_of(section: Section) -> str:
    """The declarations as written, with a blank line wherever the file has more between."""
    code, line = "", 0
    for span in section.code:
        code += "\n" * min(span.line - line, 2) + span.text
        line = span.line + span.text.count("\n")
    return code.lstrip("\n")


def _conditions(section: Section) -> str:
    return joined(setting_words(*each) for each in section.options.items())


def reference_lines(reference: Reference, width: int) -> Iterator[Text]:
    section = reference.section
    yield Text.assemble(
        citation_text(section), (f"   {section.heading.where}", "dim"), style="bold"
    )
    for paragraph in filter(None, section.prose.split("\n\n")):
        yield Text()
        yield from wrapped(paragraph, width, "  ")
    notes = [f"{section.status.capitalize()}: {section.why}"] if section.why else []
    notes += [f"In force only with the option {_conditions(section)}."] if section.options else []
    notes += [] if reference.in_force else ["Not in force with the present options."]
    notes += (
        [f"Source: {reference.source}"] if reference.source and section.status != "assumed" else []
    )
    if notes:
        yield Text()
    for note in notes:
        yield from wrapped(note, width, "  ", "    ", "dim")
    yield Text()
    for line in (code_of(section) or "(no code)").split("\n"):
        yield Text(f"    {line}".rstrip())
    yield Text()
    yield from _relation_lines("Amends", [(each.target, each) for each in reference.amends])
    yield from _relation_lines("Amended by", [(each.source, each) for each in reference.amended_by])
    yield Text.assemble(("Examples", "bold"), "" if reference.examples else ": none")
    names = max((len(each.name) for each in reference.examples), default=0)
    for example in reference.examples:
        yield Text(f"  {example.name:<{names}}  {example.title}")


def _relation_lines(heading: str, relations: list[tuple[Section, Relation]]) -> Iterator[Text]:
    yield Text.assemble((heading, "bold"), "" if relations else ": none")
    for other, relation in relations:
        when = f", with {_conditions(relation.source)}" if relation.source.options else ""
        yield Text.assemble("  ", citation_text(other), (f"  {relation.how}{when}", "dim"))


def match_lines(text: str, matches: list[SectionMatch], width: int) -> Iterator[Text]:
    mention = counted(len(matches), "section mentions", "sections mention")
    yield Text(f'{mention} "{text}":', "bold")
    for each in matches:
        yield Text.assemble("  ", (f"[{each.citation}]", "cyan"), f" {each.title}".rstrip())
        if each.where not in ("citation", "title"):
            yield from wrapped(f"{each.where}: {each.excerpt}", width, " " * 6, style="dim")


def section_json(section: Section) -> dict[str, Any]:
    return {
        "citation": section.citation,
        "citations": section.citations,
        "title": section.title,
        "status": section.status,
        "file": section.heading.source.name,
        "line": section.heading.line,
    }


def reference_json(reference: Reference) -> dict[str, Any]:
    section = reference.section
    return section_json(section) | {
        "prose": section.prose,
        "code": code_of(section),
        "why": section.why or None,
        "source": section.source,
        "options": section.options,
        "in_force": reference.in_force,
        "amends": list(dict.fromkeys(each.target.citation for each in reference.amends)),
        "amended_by": list(dict.fromkeys(each.source.citation for each in reference.amended_by)),
        "examples": [each.name for each in reference.examples],
    }


def census_lines(census: Census) -> Iterator[Text]:
    for noun, counts in (("section", census.sections), ("table cell", census.cells)):
        parts = ", ".join(f"{number:,} {status}" for status, number in counts.items())
        yield Text(f"  {counted(sum(counts.values()), noun)}: {parts}")
    if census.unknown_calls:
        yield Text(
            f"  {counted(census.unknown_calls, 'point')} in the rules where the source does not say"
        )


def without_code_lines(sections: list[Section], width: int, verbose: bool) -> Iterator[Text]:
    if sections:
        yield Text(f"{counted(len(sections), 'section')} with no code yet:")
    if verbose or len(sections) <= _MOST_TITLES:
        yield from (Text.assemble("  ", citation_text(each)) for each in sections)
    else:
        listed = " ".join(map(str, sections[:_MOST_CITATIONS]))
        more = len(sections) - _MOST_CITATIONS
        yield from wrapped(listed + f" and {more} more; `-v` lists all" * (more > 0), width, "  ")


def unsearched_lines(unsearched: list[Unsearched], width: int, verbose: bool) -> Iterator[Text]:
    by_reason: dict[str, list[str]] = {}
    for each in unsearched:
        by_reason.setdefault(each.why, []).append(each.routine.name)
    if by_reason:
        yield Text("Not fully searched for contradictions:")
    for why, names in by_reason.items():
        yield from wrapped(
            f"{why}: {', '.join(names) if verbose else joined(names)}", width, "  ", "    ", "dim"
        )


def unsearched_json(unsearched: list[Unsearched]) -> list[dict[str, Any]]:
    return [
        {
            "rule": each.routine.name,
            "citation": each.routine.definitions[0].section.citation,
            "why": each.why,
        }
        for each in unsearched
    ]


def contents_lines(ruleset: LoadedRuleset, width: int) -> Iterator[Text]:
    files = ruleset.files
    yield Text(f"{files.name}: {files.title}", "bold")
    source = None
    for section in ruleset.rulebook.sections:
        if section.heading.source is not source:
            source = section.heading.source
            yield Text()
            yield Text(source.name, "dim")
        when = f"  with {_conditions(section)}" if section.options else ""
        yield Text.assemble("  ", citation_text(section), (when, "dim"))
    yield Text()
    for name, about in ruleset.rulebook.option_texts().items():
        option = ruleset.rulebook.valued_options.get(name)
        told = f"{option.in_words}. {about}".rstrip() if option else about
        yield from wrapped(f"Option {name}: {told}", width, "", "  ")
    for heading, names in (
        ("Maps", files.maps),
        ("Scenarios", files.scenarios),
        ("Examples", files.examples),
    ):
        yield from wrapped(f"{heading}: {', '.join(names) or 'none'}", width, "", "  ")


def contents_json(ruleset: LoadedRuleset) -> dict[str, Any]:
    files = ruleset.files
    return {
        "name": files.name,
        "title": files.title,
        "sections": [section_json(each) for each in ruleset.rulebook.sections],
        "options": ruleset.rulebook.option_texts(),
        "option_values": {
            name: each.as_json() for name, each in ruleset.rulebook.valued_options.items()
        },
        "maps": list(files.maps),
        "scenarios": list(files.scenarios),
        "examples": list(files.examples),
    }
