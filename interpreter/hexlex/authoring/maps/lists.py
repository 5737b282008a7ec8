"""A map from a list of areas and a list of their links, or from the links alone."""

from __future__ import annotations

import re

from hexlex.authoring.maps.drawing import MapImport
from hexlex.authoring.maps.plan import Plan, Values
from hexlex.board.mapfile import END_HEADINGS
from hexlex.core.diagnostics import error
from hexlex.core.effort import metered
from hexlex.core.folding import loosely
from hexlex.core.source import Source
from hexlex.core.wording import counted, suggest
from hexlex.files.listings import read_listing
from hexlex.files.sheets import csv_grid
from hexlex.files.yaml_nodes import Mapping, Scalar

_COORDINATE = re.compile(r"-?[0-9]{1,5}(?:\.[0-9]{1,20})?")
_MOST_TITLE_ROWS = 5


def lists_links(job: MapImport) -> bool:
    """Only `from` and `to` are sure signs: `A` and `B` may head a grid's columns."""
    with metered(job.limits, "this spreadsheet", job.source.line_span(1)):
        rows = csv_grid(job.source)[:_MOST_TITLE_ROWS]
    return any({"from", "to"} <= {loosely(cell.text) for cell in row.cells} for row in rows)


def read_lists(job: MapImport, areas: Source | None, links: Source) -> Plan:
    plan, labels = Plan(), dict[str, str]()
    with metered(job.limits, "these lists", job.source.line_span(1)):
        if areas:
            labels = _read_areas(job, areas, plan)
        _read_links(job, links, plan, labels, may_add=not areas)
    job.report.raise_errors()
    if not plan.areas:
        raise error("not-a-map", "this lists no area", job.source.line_span(1), "add some rows")
    return plan


def _values(entry: Mapping) -> Values:
    return {loosely(key): entry.text(key) for key in entry.keys}


def _read_areas(job: MapImport, source: Source, plan: Plan) -> dict[str, str]:
    """Gives the label for each way that a link may name an area: by its id, or its name."""
    ids: dict[str, str] = {}
    names: dict[str, str] = {}
    for subject, entry in read_listing(source, ("id", "area", "name"), job.limits, job.report):
        values = _values(entry)
        title = values.pop("name", "") or values.pop("area", "") or subject.text
        if loosely(subject.text) in ids:
            message = f"the area `{subject.text}` is listed twice"
            job.report.error("duplicate-label", message, subject.span, "rename one of them")
        label = ids[loosely(subject.text)] = plan.add_area(title, values)
        names[loosely(title)] = "" if loosely(title) in names else label
        if all(_COORDINATE.fullmatch(values.get(axis, "")) for axis in "xy"):
            plan.place(label, (round(float(values.pop("x"))), round(float(values.pop("y")))))
    return {name: label for name, label in names.items() if label} | ids


def _read_links(
    job: MapImport, source: Source, plan: Plan, labels: dict[str, str], may_add: bool
) -> None:
    def label_of(end: Scalar) -> str:
        key = loosely(end.text)
        if key not in labels and not may_add:
            message = f"the list of areas has no one area `{end.text}`"
            raise error("unknown-place", message, end.span, suggest(key, labels))
        if key not in labels:
            labels[key] = plan.add_area(end.text, {})
        return labels[key]

    repeats = 0
    for start, entry in read_listing(source, tuple(END_HEADINGS), job.limits, job.report):
        with job.report.collecting():
            far = next((key for key in entry.keys if loosely(key) in END_HEADINGS.values()), "")
            if not (end := entry.scalar(far)):
                raise error("csv", "this link has one end", entry.span, "give the other under `to`")
            a, b, values = label_of(start), label_of(end), _values(entry)
            del values[loosely(far)]
            if a == b:
                raise error("not-adjacent", f"this links `{a}` to itself", entry.span, "remove it")
            pair = (b, a) if (b, a) in plan.links else (a, b)
            repeats += pair in plan.links
            if plan.links.setdefault(pair, values) != values:
                message = f"an earlier row gives the link `{a}/{b}` other values"
                raise error("conflict", message, entry.span, "a link runs both ways: keep one row")
    if repeats:
        job.left_out.append(f"{counted(repeats, 'link')} listed a second time")
