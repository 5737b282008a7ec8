"""Headings, prose and marks: a file's parts as sections."""

from __future__ import annotations

from dataclasses import dataclass

from hexlex.checker import in_force
from hexlex.checker.active_rules import rival_replacements
from hexlex.checker.model import Rulebook, Section
from hexlex.core.citations import suggest_citation
from hexlex.core.diagnostics import Report
from hexlex.core.effort import spend
from hexlex.core.graphs import reachable
from hexlex.core.source import Span
from hexlex.core.wording import suggest
from hexlex.files.folder import Folder
from hexlex.files.ruleset import RulesetFiles
from hexlex.syntax import tree
from hexlex.syntax.indexing import item_advice

Marked = list[tuple[Section, list[tree.Mark]]]  # A section comes again with its file's marks.


@dataclass
class Placed:
    """A declaration, with where it stands. Only types and state may stand in no section."""

    declaration: tree.Declaration
    section: Section | None
    folder: Folder


def cited_sections(words: list[tree.Word], rulebook: Rulebook, report: Report) -> list[Section]:
    sections = []
    for word in words:
        if word.text in rulebook.by_citation:
            sections.append(rulebook.by_citation[word.text])
        else:
            suggestion = item_advice(word.span) or suggest_citation(word.text, rulebook.by_citation)
            report.error("unknown-section", f"no section is [{word.text}]", word.span, suggestion)
    return list(dict.fromkeys(sections))


def declare_sections(
    parsed: list[tuple[tree.File, Folder]], files: RulesetFiles, rulebook: Rulebook, report: Report
) -> tuple[list[Placed], Marked]:
    """The `option:` lines are left to be read once the options' types are known."""
    placed: list[Placed] = []
    marked: Marked = []
    for file, folder in parsed:
        for declaration in file.preamble.declarations:
            if not isinstance(declaration, (*tree.TYPES_AND_STATE, tree.Unreadable)):
                report.error(
                    "no-section",
                    "only types, state, options and pieces may stand before the first heading",
                    declaration.span.part(0, len(declaration.span.text.split()[0])),
                    "put a heading such as `[1.1] Title` above it",
                )
                heading = declaration.span
                placed.append(Placed(declaration, Section(["?"], "", heading, heading, 0), folder))
            else:
                placed.append(Placed(declaration, None, folder))
                _refuse_unmarked_guess(declaration, file.preamble, report)
        rulebook.assumed_files += [
            (mark.span, mark.values[0].text)
            for mark in file.preamble.marks
            if mark.key == "assumed"
        ]
        starts = [part.heading.span.start for part in file.sections if part.heading]
        for part, end in zip(file.sections, [*starts[1:], len(file.source.text) + 1], strict=False):
            section = _declare(part, end - 1, rulebook, report)
            section.source = files.first_sources[folder]
            for marks in (file.preamble.marks, part.marks):
                _apply_marks(section, marks, files, report)
                marked.append((section, marks))
            placed += [Placed(declaration, section, folder) for declaration in part.declarations]
    rulebook.assumed_bits = sum(each.bit for each in rulebook.sections if each.status == "assumed")
    _link_replacements(marked, rulebook, report)
    for section, marks in marked:
        for mark in (each for each in marks if each.key == "reveals"):
            section.meant_to_reveal += cited_sections(mark.values[1:], rulebook, report) or [
                section
            ]
    return placed, marked


def _refuse_unmarked_guess(written: tree.Declaration, preamble: tree.Part, report: Report) -> None:
    is_assumed = any(each.key == "assumed" for each in preamble.marks)
    if is_assumed and isinstance(written, tree.Option | tree.Piece):
        message = f"this file is assumed, so `{written.name.text}` needs a section"
        advice = "put it under a heading, which results can then say that they rest on"
        report.error("no-section", message, written.name.span, advice)


def _declare(part: tree.Part, end: int, rulebook: Rulebook, report: Report) -> Section:
    heading = part.heading
    assert heading
    rulebook.require_bit(heading.span)
    section = Section(
        [word.text for word in heading.citations],
        heading.title,
        heading.span,
        Span(heading.span.source, heading.span.start, end),
        1 << len(rulebook.sections),
        "\n".join(line.text for line in part.prose).strip(),
        code=[declaration.span for declaration in part.declarations],
    )
    rulebook.sections.append(section)
    for word in heading.citations:
        if earlier := rulebook.by_citation.get(word.text):
            report.error(
                "duplicate-section",
                f"the section [{word.text}] is declared twice",
                word.span,
                f"give this one its own citation, with `replaces: [{word.text}]` if it stands in",
                [(earlier.heading, "it is first declared here")],
            )
        else:
            rulebook.by_citation[word.text] = section
    return section


def _apply_marks(
    section: Section, marks: list[tree.Mark], files: RulesetFiles, report: Report
) -> None:
    given: set[str] = set()
    for mark in marks:
        spend(2 + len(mark.values), mark.span)
        word = mark.values[0]
        subject = "status" if mark.key in ("inferred", "assumed") else mark.key
        if subject in given and subject in ("status", "source"):
            message = f"the {subject} of this section is already given"
            report.error("duplicate-mark", message, mark.span, "keep one of the two lines")
        given.add(subject)
        if subject == "status":
            section.status, section.why = mark.key, word.text
            if not word.text:
                message = f"`{mark.key}:` needs its reason"
                report.error("missing-reason", message, mark.span, "say why, after the colon")
        elif subject == "reveals":
            section.reveals = word.text
            if not word.text:
                message = "`reveals:` needs its reason"
                report.error("missing-reason", message, mark.span, "say why, after the colon")
        elif subject == "source":
            section.source = word.text
            if word.text not in files.sources:
                advice = suggest(
                    word.text, files.sources, "list it under `sources` in ruleset.yaml"
                )
                report.error("unknown-source", f"no source is `{word.text}`", word.span, advice)


def _link_replacements(marked: Marked, rulebook: Rulebook, report: Report) -> None:
    for section, marks in marked:
        for mark in (each for each in marks if each.key == "replaces"):
            for replaced in cited_sections(mark.values, rulebook, report):
                if section in (replaced, *reachable(replaced, lambda each: each.replaces)):
                    message = f"{section} would replace itself, by way of {replaced}"
                    report.error("replaces-cycle", message, mark.span, "remove one `replaces:`")
                else:
                    section.replaces.append(replaced)
    for section in rulebook.sections:
        spend(1, section.heading)
        for replaced in reachable(section, lambda each: each.replaces):
            replaced.replaced_by.append(section)


def refuse_rivals(rulebook: Rulebook, report: Report) -> None:
    for section in rulebook.sections:
        if len(rivals := in_force.stand_ins(section, ())) > 1:
            advice = "let one of them replace the other, or put them under different options"
            report.add(rival_replacements(section, rivals, advice))
