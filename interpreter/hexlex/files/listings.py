"""A sheet that lists things, a row each, read as the entries that YAML would give."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from hexlex.core.diagnostics import Report, error
from hexlex.core.effort import metered
from hexlex.core.folding import loosely
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.core.wording import quoted
from hexlex.files.printed import printed_truth
from hexlex.files.rows import Row
from hexlex.files.sheets import csv_rows
from hexlex.files.yaml_nodes import Mapping, Scalar

# The keys that are not a ruleset's own fields, and so have one spelling.
_OUR_KEYS = ("kind", "counter", "assumed")


@dataclass(eq=False)
class RowName(Scalar):
    """A row's subject, from a column `name`. `cell` is that name as it is written."""

    cell: Scalar | None = None


def read_listing(
    source: Source, headings: tuple[str, ...], limits: Limits, report: Report
) -> Iterator[tuple[Scalar, Mapping]]:
    """Each row's subject and its other cells by heading, without the empty ones.

    The subjects are in the column that has the first of `headings` that any column has.
    """
    rows = csv_rows(source, lambda row: _subject_column(row, headings) is not None)
    column = _subject_column(rows[0], headings) if rows else None
    if column is None:
        message = f"this file has no column called {quoted(headings, 'or')}"
        span = rows[0].span if rows else source.whole()
        raise error(
            "csv",
            message,
            span,
            "start it with a row that names the columns, or rename one under `sheets`",
        )
    header, *body = rows
    if sum(len(row.cells) for row in rows) > limits.yaml_nodes:
        raise limits.exceeded("yaml_nodes", "this file holds too many values", header.span)
    keys = _keys(header)
    for row in body:
        with report.collecting():
            entry = _entry(keys, row)
            subject = entry.values.pop(keys[column].text, None)
            if not isinstance(subject, Scalar):
                message = f"this row has nothing under `{keys[column].text}`"
                raise error("csv", message, row.span, "fill that cell, or start the row with `#`")
            del entry.keys[keys[column].text]
            if loosely(keys[column].text) == "name":
                subject = RowName(
                    subject.text, subject.span, False, subject.delimiter, cell=subject
                )
            subject.fold()
            yield subject, entry


def read_rosters(sources: list[Source], limits: Limits) -> list[Mapping]:
    """Each sheet as `counters.yaml` would be. Rows that share a `name` are numbered."""
    report = Report()
    sheets: list[list[tuple[Scalar, Mapping]]] = [[] for _ in sources]
    for source, rows in zip(sources, sheets, strict=True):
        with report.collecting(), metered(limits, "these counters", source.whole().part(0, 0)):
            rows += read_listing(source, ("id", "name"), limits, report)
    uses = Counter(name.text for rows in sheets for name, _ in rows if isinstance(name, RowName))
    numbered = Counter[str]()
    documents = [Mapping(source.whole().part(0, 0)) for source in sources]
    listed: dict[str, Scalar] = {}
    for document, rows in zip(documents, sheets, strict=True):
        for name, entry in rows:
            if isinstance(name, RowName) and uses[name.text] > 1:
                numbered[name.text] += 1
                name.text += f" {numbered[name.text]}"
            if listed.setdefault(name.text, name) is not name:
                message = f"the counter `{name.text}` is listed twice"
                first = [(listed[name.text].span, "it is first listed here")]
                report.error("duplicate-key", message, name.span, "rename one of them", first)
            elif name.text == "assumed":
                message = "`assumed` cannot be a counter's name"
                advice = "give the reason in a column `assumed`"
                report.error("bad-name", message, name.span, advice)
            else:
                document.keys[name.text], document.values[name.text] = name, entry
    report.raise_errors()
    return documents


def _subject_column(header: Row, headings: tuple[str, ...]) -> int | None:
    names = [loosely(cell.text) for cell in header.cells]
    return next((names.index(each) for each in headings if each in names), None)


def _keys(header: Row) -> list[Scalar]:
    seen = set()
    for cell in header.cells:
        cell.fold()
        if loosely(cell.text) in _OUR_KEYS:
            cell.text = loosely(cell.text)
        if cell.text in seen:
            raise error("duplicate-key", f"`{cell.text}` has two columns", cell.span, "remove one")
        if cell.text:
            seen.add(cell.text)
    return header.cells


def _entry(keys: list[Scalar], row: Row) -> Mapping:
    entry = Mapping(row.span)
    for at, cell in enumerate(row.cells):
        if not cell.text:
            continue
        if at >= len(keys) or not keys[at].text:
            suggestion = "name the column; put quotes round a cell that holds a comma"
            raise error("csv", "this cell's column has no heading", cell.span, suggestion)
        if keys[at].text == "assumed" and printed_truth(cell.text) is False:
            continue
        if keys[at].text in ("kind", "counter"):
            cell.fold()
        entry.keys[keys[at].text], entry.values[keys[at].text] = keys[at], cell
    return entry
