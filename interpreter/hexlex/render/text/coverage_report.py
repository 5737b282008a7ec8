"""How well the worked examples hold the rules down: coverage and mutants, as text and JSON."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rich.text import Text

from hexlex.analysis.examples.coverage import Coverage, Spot, Tally
from hexlex.analysis.examples.mutation import Mutant, Mutation
from hexlex.core.wording import counted, percent
from hexlex.render.text.traces import citation_text

_KINDS = {
    "section": "sections",
    "amendment": "amendments",
    "branch": "branches",
    "cell": "table cells",
}
_VERDICTS = {"amendment": ("never applied", "red"), "branch": ("never taken", "yellow")}


def _clipped(line: Text, width: int) -> Text:
    line.truncate(width, overflow="ellipsis")
    return line


def coverage_lines(coverage: Coverage, width: int) -> Iterator[Text]:
    tallies = {plural: coverage.tally(kind) for kind, plural in _KINDS.items()}
    parts = ", ".join(
        f"{each.total - len(each.missed)} of {each.total} {plural}"
        for plural, each in tallies.items()
    )
    yield Text.assemble((f"Coverage {percent(coverage.rules.percent)}", "bold"), f": {parts}")
    unreached = {spot.section for spot in tallies["sections"].missed}
    for section, group in groupby(coverage.tally(*_KINDS).missed, key=lambda spot: spot.section):
        if section in unreached:
            yield Text.assemble("  ", citation_text(section), ("  never reached", "red"))
        else:
            yield Text.assemble("  ", citation_text(section))
            yield from (_clipped(line, width) for line in _missed_lines(list(group)))


def _missed_lines(spots: list[Spot]) -> Iterator[Text]:
    for spot in spots:
        if verdict := _VERDICTS.get(spot.kind):
            yield Text.assemble(f"    line {spot.span.line}: ", verdict, f": {spot.text}")
    cells = (each.text.split(": ", 1) for each in spots if each.kind == "cell")
    for table, named in groupby(cells, key=lambda pair: pair[0]):
        positions = [position for _, position in named]
        heading = f"    {counted(len(positions), 'cell')} of {table} never read: "
        yield Text(heading + "; ".join(positions), "dim")


def place_json(each: Spot | Mutant) -> dict[str, Any]:
    span = each.span
    return {
        "kind": each.kind,
        "citation": each.section.citation,
        "file": span.source.name,
        "line": span.line,
        "column": span.column,
    }


def _tallies_json(tallies: dict[str, Tally]) -> dict[str, Any]:
    missed = [
        {"ruleset": name, **place_json(spot), "text": spot.text}
        for name, each in tallies.items()
        for spot in each.missed
    ]
    return {"total": sum(each.total for each in tallies.values()), "missed": missed}


def coverage_json(coverages: dict[str, Coverage]) -> dict[str, Any]:
    def of(*kinds: str) -> dict[str, Any]:
        return _tallies_json({name: each.tally(*kinds) for name, each in coverages.items()})

    return of("section", "amendment") | {"branches": of("branch"), "cells": of("cell")}


def mutation_lines(mutation: Mutation, width: int) -> Iterator[Text]:
    stated = mutation.among_stated()
    summary = f": {mutation.caught} of {len(mutation.mutants)} caught"
    summary += f" ({mutation.runaways} by running away)" if mutation.runaways else ""
    summary += (
        f"; in stated rules {stated.caught} of {len(stated.mutants)}, {percent(stated.percent)}"
    )
    yield Text.assemble((f"Mutants {percent(mutation.percent)}", "bold"), summary)
    for section, group in groupby(mutation.missed, key=lambda mutant: mutant.section):
        yield Text.assemble("  ", citation_text(section))
        for mutant in group:
            yield _clipped(_mutant_line(mutant, width), width)
    if (cells := mutation.cells) and cells.mutants:
        summary = f": {cells.caught} of {len(cells.mutants)} caught, counted apart"
        yield Text.assemble((f"Mutants of table cells {percent(cells.percent)}", "bold"), summary)
        for table, group in groupby(cells.missed, key=lambda mutant: mutant.routine):
            missed = list(group)
            changes = "; ".join(each.change.removeprefix(f"{table}, ") for each in missed)
            told = f" {len(missed)} missed in {table}: {changes}"
            yield _clipped(Text.assemble("  ", (str(missed[0].section), "cyan"), told), width)


def _mutant_line(mutant: Mutant, width: int) -> Text:
    """Of a long line of code it shows the part with the change."""
    span = mutant.span
    line = Text.assemble(f"    line {span.line}:{span.column}: ", (mutant.change, "red"), "  ")
    code, room = span.source.line_span(span.line).text, width - line.cell_len
    if span.column < room - len(span.text):
        return line + Text(code.strip(), "dim")
    start = max(min(span.column - room // 2, len(code) - room + 1), 0)
    return line + Text("…" * bool(code[:start].strip()) + code[start:].strip(), "dim")


def mutation_json(mutations: dict[str, Mutation]) -> dict[str, Any]:
    cells = {name: each.cells for name, each in mutations.items() if each.cells}
    return _counts_json(mutations) | {"cells": _counts_json(cells)}


def _counts_json(mutations: dict[str, Mutation]) -> dict[str, Any]:
    stated = [each.among_stated() for each in mutations.values()]
    return {
        "total": sum(len(each.mutants) for each in mutations.values()),
        "caught": sum(each.caught for each in mutations.values()),
        "runaways": sum(each.runaways for each in mutations.values()),
        "stated": {
            "total": sum(len(each.mutants) for each in stated),
            "caught": sum(each.caught for each in stated),
        },
        "missed": [
            {
                "ruleset": name,
                **place_json(mutant),
                "change": mutant.change,
                "status": mutant.section.status,
            }
            for name, each in mutations.items()
            for mutant in each.missed
        ],
    }
