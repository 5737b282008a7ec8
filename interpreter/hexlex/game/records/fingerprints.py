"""Hashes of a ruleset's parts, so that a record can tell which of them have changed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TypedDict

from hexlex.checker.model import Rulebook, Section
from hexlex.checker.types import NO_DEFAULT
from hexlex.core.folding import folded_code
from hexlex.files.rows import Row
from hexlex.files.sheets import csv_rows
from hexlex.game.snapshots import digest
from hexlex.loading.position import Position

# Not the parser's own tokens: a table's cells are none, and records outlive changes to the grammar.
_WORD = re.compile(r'"(?:\\.|[^"\\])*+"|#.*|\w+|\S')
_TABLE_RULE = re.compile(r"\s*\|[-:|\s]*")


class Fingerprint(TypedDict):
    hash: str
    sections: dict[str, str]
    data: dict[str, str]


def fingerprint(position: Position) -> Fingerprint:
    """Prose, comments, layout and the way that a file was saved do not count."""
    rulebook, files = position.ruleset.rulebook, position.ruleset.files
    sections = section_hashes(rulebook)
    defaults = (
        f"{each.owner}.{each.name} {each.type} {each.default} {each.period}"
        for each in rulebook.fields
        if each.default is not NO_DEFAULT
    )
    data = {"the defaults of fields": digest(" ".join(defaults))}
    options, pieces = rulebook.valued_options.values(), rulebook.pieces.values()
    if options:
        declared = sorted(each.setting(each.default) for each in options)
        data["the defaults of options"] = digest(" ".join(declared))
    if pieces:
        fields = {each: {f.name: value for f, value in each.values.items()} for each in pieces}
        declared = [f"{each.name} {each.kind} {fields[each]}" for each in pieces]
        data["the declared pieces"] = digest(" ".join(declared))
    maps = [layer.text("map") for layer in position.layers if "map" in layer][-1:]
    for file in (*files.counters, *(files.maps[name] for name in maps)):
        source = file.read()
        data[source.name] = _cells(csv_rows(source)) if file.is_sheet else text_hash(source.text)
    for source in (each for name in maps for each in position.ruleset.atlas[name].sheets):
        data[source.name] = _cells(csv_rows(source))
    return Fingerprint(hash=digest(repr([sections, data])), sections=sections, data=data)


def section_hashes(rulebook: Rulebook) -> dict[str, str]:
    """Of each section's code, tables and conditions, by its citation."""
    texts = {each: [span.text for span in each.code] for each in rulebook.sections}
    for routine in rulebook.routines.values():
        for definition in routine.definitions:
            if definition.table and definition.table.csv:
                texts[definition.section].append(_cells(definition.table.rows))
    return {each.citation: text_hash(*texts[each], _conditions(each)) for each in texts}


def changed_parts(then: Fingerprint, now: Fingerprint) -> tuple[list[str], list[str]]:
    """The sections, and the data, that were added, removed or changed."""
    return _changed(then["sections"], now["sections"]), _changed(then["data"], now["data"])


def _changed(then: dict[str, str], now: dict[str, str]) -> list[str]:
    return [name for name in then | now if then.get(name) != now.get(name)]


def _conditions(section: Section) -> str:
    return f"{sorted(section.options.items())} {[each.citation for each in section.replaces]}"


def _cells(rows: list[Row]) -> str:
    return digest(repr([[folded_code(cell.text) for cell in row.cells] for row in rows]))


def text_hash(*texts: str) -> str:
    return digest(" ".join(word for text in texts for word in _words(text)))


def _words(text: str) -> Iterator[str]:
    """Of the layout only the depth of each statement is kept, and not for the first in a block."""
    open_blocks: list[int] = []
    for indent, words in _statements(text):
        is_first = bool(open_blocks) and open_blocks[-1] < 0
        if is_first:
            open_blocks[-1] = indent
        while open_blocks and indent < open_blocks[-1]:
            open_blocks.pop()
        if not is_first:
            yield f"\n{len(open_blocks)}"
        if words[-1] == ":":
            open_blocks.append(-1)
        pairs = zip(words, [*words[1:], ""], strict=True)
        yield from (word for word, after in pairs if word != "," or after not in (")", "}"))


def _statements(text: str) -> list[tuple[int, list[str]]]:
    """Each one's indent and words. Brackets and deeper lines continue it."""
    found: list[tuple[int, list[str]]] = []
    brackets = 0
    for line in map(folded_code, text.replace("\u3000", "  ").expandtabs(4).split("\n")):
        words = [word for word in _WORD.findall(line) if not word.startswith("#")]
        if not words or _TABLE_RULE.fullmatch(line):
            continue
        if words[0] == "|":  # A row's indent and closing bar are optional.
            found.append((0, words[:-1] if words[-1] == "|" else words))
            continue
        indent = len(line) - len(line.lstrip())
        if found and (brackets > 0 or (indent > found[-1][0] and found[-1][1][-1] != ":")):
            found[-1][1].extend(words)
        else:
            found.append((indent, words))
        brackets += sum((word in ("(", "{")) - (word in (")", "}")) for word in words)
    return found
