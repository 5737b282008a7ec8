"""Hashes of a ruleset's parts, so that a record can tell which of them have changed."""

from __future__ import annotations

from typing import TypedDict

from hexlex.checker.model import Section
from hexlex.checker.types import NO_DEFAULT
from hexlex.game.snapshots import digest
from hexlex.runtime.position import Position
from hexlex.syntax.tokens import scan


class Fingerprint(TypedDict):
    hash: str
    sections: dict[str, str]
    data: dict[str, str]


def fingerprint(position: Position) -> Fingerprint:
    """Prose, comments and layout do not count."""
    rulebook, files = position.ruleset.rulebook, position.ruleset.files
    charts: dict[Section, str] = {}
    for definition in (
        each for routine in rulebook.routines.values() for each in routine.definitions
    ):
        if definition.table and definition.table.csv:
            charts[definition.section] = (
                charts.get(definition.section, "") + definition.table.csv.text
            )
    sections = {
        each.citation: digest(_code(each) + charts.get(each, "")) for each in rulebook.sections
    }
    fields = (
        f"{each.owner}.{each.name} {each.type} {each.default} {each.period}"
        for each in rulebook.fields
        if each.default is not NO_DEFAULT
    )
    data = {"the defaults of fields": digest(" ".join(fields))}
    maps = [layer.text("map") for layer in position.layers if "map" in layer][-1:]
    for file in (*files.counters, *(files.maps[name] for name in maps)):
        data[file.folder.prefix + file.relative] = digest(file.read().text)
    return Fingerprint(hash=digest(repr([sections, data])), sections=sections, data=data)


def _code(section: Section) -> str:
    words = [token.span.text for span in section.code for token in scan(span)]
    return f"{' '.join(words)} {section.options} {section.replaces}"
