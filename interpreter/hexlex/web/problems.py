"""Diagnostics for the page, each with the lines of its file that it points at."""

from __future__ import annotations

from collections.abc import Iterable

from hexlex.checker.check import with_section
from hexlex.checker.model import Rulebook
from hexlex.core.diagnostics import Diagnostic, Finding
from hexlex.core.source import Span
from hexlex.render.text.diagnostics import diagnostic_json
from hexlex.web.form import Json

_LINES_AROUND = 2
_LONGEST_PART = 200


def problems_json(found: Iterable[Diagnostic], rulebook: Rulebook | None = None) -> list[Json]:
    return [_problem(with_section(each, rulebook) if rulebook else each) for each in found]


def _problem(found: Diagnostic) -> Json:
    span = found.span if found.span and found.span.source.text.strip() else None
    return diagnostic_json(found) | {
        "excerpt": _excerpt(span) if span else [],
        "command": found.command if isinstance(found, Finding) else None,
    }


def _excerpt(span: Span) -> list[Json]:
    """Each line is its number and its text; the faulty one is in three parts."""
    source, lines = span.source, []
    last = max(source.text.rstrip("\n").count("\n") + 1, span.line)
    for number in range(
        max(span.line - _LINES_AROUND, 1), min(span.line + _LINES_AROUND, last) + 1
    ):
        parts = [text := source.line_span(number).text]
        if number == span.line:
            start = span.column - 1
            end = start + span.end - span.start
            parts = [text[:start][-_LONGEST_PART:], text[start:end] or " ", text[end:]]
        lines.append({"number": number, "parts": [each[:_LONGEST_PART] for each in parts]})
    return lines
