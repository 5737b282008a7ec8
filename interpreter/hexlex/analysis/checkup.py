"""Everything that can be found wrong with a ruleset without running its examples."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from hexlex.analysis.contradictions.hunt import Hunt, Unsearched
from hexlex.analysis.examples.coverage import citable_sections
from hexlex.analysis.examples.reading import read_example
from hexlex.analysis.leaks import find_leaks
from hexlex.analysis.prose.proofreading import Proofreading, proofread
from hexlex.board.mapfile import MapFile
from hexlex.checker import ir
from hexlex.checker.check import in_reading_order
from hexlex.checker.model import Rulebook, Section, UncertainValue
from hexlex.checker.types import Kind, described
from hexlex.core.diagnostics import Diagnostic, HexlexError, NothingToReadError, Report
from hexlex.core.effort import metered
from hexlex.core.limits import Limits
from hexlex.core.values import Record, Value
from hexlex.core.wording import suggest
from hexlex.files.yaml_nodes import Scalar
from hexlex.loading.counters import Counters, Given, given_fields
from hexlex.loading.position import Position, read_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.loading.setup import Setup, read_field
from hexlex.opponent.reading.advice import read_advice
from hexlex.style.stylesheet import check_style

_STATUSES = ("stated", "inferred", "assumed")


@dataclass
class Census:
    """How much of a ruleset is stated by its source, inferred, assumed or unknown."""

    sections: dict[str, int]
    cells: dict[str, int]
    unknown_calls: int


@dataclass
class Checkup:
    diagnostics: list[Diagnostic]
    census: Census | None
    unsearched: list[Unsearched] = field(default_factory=list)
    without_code: list[Section] = field(default_factory=list)
    prose: Proofreading | None = None

    @property
    def failed(self) -> bool:
        return any(each.severity == "error" for each in self.diagnostics)


class _AnyThing:
    """Counters and maps may name pieces, which only a position can confirm."""

    def __init__(self) -> None:
        self.pieces: dict[str, Kind] = {}

    def find(self, name: Scalar, kind: Kind) -> Value:
        if kind.is_piece:
            self.pieces[name.text] = kind
        return None


def check_folder(
    name: str | os.PathLike[str],
    options: Iterable[str],
    limits: Limits | None,
    guesses: Iterable[Diagnostic] = (),
    *,
    prose: bool = False,
) -> Checkup:
    """Reads a ruleset and checks it. Raises only if there is no such ruleset.

    `guesses` is where the caller gathers warnings about encodings, to list if reading stops short.
    """
    try:
        return check_ruleset(LoadedRuleset(name, options, limits), prose=prose)
    except NothingToReadError:
        raise
    except HexlexError as failure:
        return Checkup([*guesses, *failure.diagnostics], None)


def check_ruleset(
    ruleset: LoadedRuleset, *, prose: bool = False, is_quick: bool = False
) -> Checkup:
    """The ruleset must not have run anything. With `prose`, its text is proofread too.

    A check that follows every edit `is_quick`, and leaves out the search of made-up positions.
    """
    report, files = Report(list(ruleset.report.diagnostics)), ruleset.files
    sound = not report.failed
    hunt = Hunt(ruleset)
    pieces: set[tuple[str, str]] = set()  # Each one's name, with every kind that it is of.

    def add_position(name: str, position: Position) -> None:
        hunt.add_position(name, position)
        found = position.world.pieces.values()
        pieces.update((each.name, kind) for each in found for kind in each.kinds)

    # Data is held to the declared types only if those are sure to be whole.
    typed = ruleset.rulebook.types_are_whole
    with report.collecting():
        ruleset.program(ruleset.options)
    with report.collecting(), metered(ruleset.limits, "the counters"):
        counters = ruleset.setups.counters
        for counter in counters.by_name.values() if typed else ():
            with report.collecting():
                _check_counter(counters.fitted(counter), report)
    with report.collecting():
        if sound and files.advice:
            read_advice(ruleset)
    for name in files.maps:
        with report.collecting():
            map_file = ruleset.atlas[name]
            if typed:
                with metered(ruleset.limits, "this map"):
                    _check_map(map_file, ruleset.rulebook, report)
    if sound:
        check_style(ruleset, report)
        with report.collecting():
            report.diagnostics += find_leaks(ruleset)
    for name, file in files.scenarios.items():
        with report.collecting():
            document = ruleset.document(file, "position")
            if typed:
                add_position(name, read_position(ruleset, document))
    for name, file in files.examples.items():
        with report.collecting():
            document = ruleset.document(file, "example")
            if sound:
                add_position(name, read_example(ruleset, document).position)
            elif typed:
                read_position(ruleset, document)
    if not report.failed:
        _check_phrased_pieces(ruleset.rulebook, pieces, report)
    if sound:
        with report.collecting():
            hunt.run(is_quick=is_quick)
        report.diagnostics += hunt.findings
    proofreading = proofread(ruleset) if prose else None
    report.diagnostics += proofreading.warnings if proofreading else []
    found = in_reading_order(report.diagnostics + files.encoding_warnings, ruleset.rulebook)
    if not sound:
        return Checkup(found, None, prose=proofreading)
    rulebook = ruleset.rulebook
    return Checkup(found, _census(rulebook), hunt.unsearched, _without_code(rulebook), proofreading)


def _check_phrased_pieces(rulebook: Rulebook, pieces: set[tuple[str, str]], report: Report) -> None:
    """Only positions list the pieces, so the checker could not tell a misspelt one."""
    for kind in (each for each in rulebook.kinds() if each.is_piece):
        for name, phrase in kind.phrases.items():
            if name and phrase.span and (name, kind.name) not in pieces:
                known = sorted(each for each, of in pieces if of == kind.name)
                message = f"no scenario or example has {described(kind)} called `{name}`"
                advice = suggest(name, known, "remove the phrase, or add the piece")
                report.warning("unused-phrase", message, phrase.span, advice)


def _check_counter(fits: Iterable[tuple[Kind, dict[str, Given]]], report: Report) -> None:
    """A counter with no kind is held to the kind that it fits best."""
    faults = []
    for kind, fields in fits:
        _check_fields(kind, fields, _AnyThing(), found := Report())
        faults.append(found.diagnostics)
    for fault in min(faults, key=len, default=[]):
        report.add(fault)


def _check_fields(kind: Kind, fields: dict[str, Given], things: _AnyThing, report: Report) -> None:
    for given in fields.values():
        with report.collecting():
            read_field(kind, given, things)


def _check_map(map_file: MapFile, rulebook: Rulebook, report: Report) -> None:
    named, faults = _AnyThing(), Report()
    for kind, entries in (
        (rulebook.place, map_file.place_entries),
        (rulebook.edge, map_file.edge_entries),
    ):
        for _, entry in entries:
            _check_fields(kind, given_fields(entry, "the map", kind), named, faults)
    report.diagnostics += faults.diagnostics
    if not faults.failed:
        report.diagnostics += _conflicts(map_file, rulebook, named.pieces)


def _conflicts(map_file: MapFile, rulebook: Rulebook, pieces: dict[str, Kind]) -> list[Diagnostic]:
    """Sets the map up with stand-ins for its pieces. What it lacks, a position may give."""
    setup = Setup(rulebook, map_file, found := Report())
    for name, kind in pieces.items():
        setup.world.add_piece(name, kind)
    setup.build([], [], Counters([], rulebook), None)
    return [each for each in found.diagnostics if each.code == "conflict"]


def _without_code(rulebook: Rulebook) -> list[Section]:
    """A chapter's bare heading needs none, nor does a section that a line elsewhere cites."""
    passages = rulebook.passages()
    cited = citable_sections(passages).union(*(each.sections for each in passages))
    chapters = {citation.rpartition(".")[0] for citation in rulebook.by_citation}
    return [
        section
        for section in rulebook.sections
        if (section.prose or section.citation.removesuffix(".0") not in chapters)
        and not (section.code or section.replaces or section.replaced_by or section in cited)
    ]


def _census(rulebook: Rulebook) -> Census:
    sections = Counter(section.status for section in rulebook.sections)
    cells: Counter[str] = Counter()
    for routine in rulebook.routines.values():
        for definition in routine.definitions:
            for entry in definition.table.entries if definition.table else ():
                is_row = entry.column is None and isinstance(entry.value, Record)
                for cell in entry.value if is_row else [entry.value]:
                    doubt = isinstance(cell, UncertainValue) and (
                        "assumed" if cell.known else "unknown"
                    )
                    cells[doubt or definition.section.status] += 1
    code = ir.walk([each.code() for each in rulebook.passages()])
    return Census(
        {status: sections[status] for status in _STATUSES},
        {status: cells[status] for status in (*_STATUSES, "unknown")},
        sum(isinstance(node, ir.Builtin) and node.name == "unknown" for node in code),
    )
