"""Diagnostics as a compiler would print them, and as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from hexlex.core.diagnostics import Diagnostic, Finding
from hexlex.core.source import Span

_WIDEST_EXCERPT = 120


def diagnostics_lines(diagnostics: Iterable[Diagnostic]) -> Iterator[Text]:
    for index, diagnostic in enumerate(diagnostics):
        if index:
            yield Text()
        yield from diagnostic_lines(diagnostic)


def diagnostic_lines(diagnostic: Diagnostic) -> Iterator[Text]:
    colour = "red" if diagnostic.severity == "error" else "yellow"
    span = diagnostic.span
    heading = Text.assemble(
        (f"{span.where}:{span.column}: " if span else "", "bold"),
        (f"{diagnostic.severity}[{diagnostic.code}]", f"bold {colour}"),
        f": {diagnostic.message}",
    )
    if diagnostic.section:
        heading.append(
            f"   (in [{diagnostic.section}] {diagnostic.section_title}".rstrip() + ")", "dim"
        )
    yield heading
    if span and span.source.line_span(span.line).text.strip():
        yield from _excerpt(span, diagnostic.suggestion, colour)
    elif diagnostic.suggestion:
        yield Text(f"  {diagnostic.suggestion}", colour)
    for other, remark in diagnostic.related:
        yield Text.assemble((f"{other.where}:{other.column}: ", "bold"), remark)
        yield from _excerpt(other, "", "cyan")
    if isinstance(diagnostic, Finding):
        yield Text.assemble("  see it with: ", (diagnostic.command, "bold"))


def _excerpt(span: Span, remark: str, colour: str) -> Iterator[Text]:
    line = span.source.line_span(span.line).text.replace("\t", " ")
    start = span.column - 1
    if start > _WIDEST_EXCERPT:
        line, start = "..." + line[start - 40 :], 43
    line = line[: start + _WIDEST_EXCERPT]
    width = max(cell_len(line[start : start + span.end - span.start].rstrip()), 1)
    gutter = f"{span.line:>5} | "
    blank = " " * (len(gutter) - 2) + "| "
    indent = " " * cell_len(line[:start])
    yield Text.assemble((gutter, "dim"), line)
    if remark and len(indent) + width + len(remark) > _WIDEST_EXCERPT - 20:
        yield Text.assemble((blank, "dim"), indent, ("^" * width, colour))
        yield Text.assemble((blank, "dim"), (remark, colour))
    else:
        yield Text.assemble((blank, "dim"), indent, (f"{'^' * width} {remark}".rstrip(), colour))


def diagnostics_json(diagnostics: Iterable[Diagnostic]) -> list[dict[str, Any]]:
    return [diagnostic_json(each) for each in diagnostics]


def diagnostic_json(diagnostic: Diagnostic) -> dict[str, Any]:
    keys = ("severity", "code", "message", "file", "line", "column", "section", "suggestion")
    related = [
        {"message": remark, "file": span.source.name, "line": span.line, "column": span.column}
        for span, remark in diagnostic.related
    ]
    found = {key: getattr(diagnostic, key) for key in keys} | {"related": related}
    if isinstance(diagnostic, Finding):
        found |= {
            "witness": diagnostic.witness,
            "witness_flags": diagnostic.flags,
            "sections": diagnostic.sections,
        }
    return found
