"""What the YAML files give: the values of the counters, the maps and the scenarios."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from hexlex.checker import types
from hexlex.checker.types import Kind
from hexlex.core.values import Member, Record, Value, as_text
from hexlex.files.yaml_nodes import Scalar
from hexlex.loading.counters import Given
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.loading.setup import read_field
from hexlex.render.html.chart_text import printed_value
from hexlex.render.html.charts import table
from hexlex.render.html.markup import Html, tag
from hexlex.render.html.prose import ProseWriter
from hexlex.render.html.widths import bands, column_widths

_MOST_COLUMNS = 9


@dataclass
class Datum:
    """One field's value. Its status is `stated`, `assumed` or `unknown`."""

    text: str
    status: str


class _Names:
    """Only a position knows its pieces and places, and here their names are enough."""

    def find(self, name: Scalar, kind: Kind) -> Value:
        return name.text


def read_datum(kind: Kind, given: Given) -> Datum:
    _, value, status = read_field(kind, given, _Names())
    text = given.value.text if isinstance(given.value, Scalar) else _plain(value)
    return Datum(text, status)


def _plain(value: Value) -> str:
    if isinstance(value, Record):
        pairs = zip(value.field_names, value, strict=True)
        return ", ".join(f"{name} {_plain(each)}" for name, each in pairs if each is not None)
    return ", ".join(map(_plain, value)) if isinstance(value, tuple) else as_text(value)


def counter_charts(ruleset: LoadedRuleset, prose: ProseWriter) -> Iterator[Html]:
    """A table for each kind. A counter that only serves others as a start is left out."""
    counters = ruleset.setups.counters
    every = counters.by_name.values()
    bases = {entry.text("counter") for each in every for _, entry in each.entries}
    by_kind: dict[Kind, dict[str, dict[str, Given]]] = {}
    for counter in filter(counters.has_kind, every):
        kind, fields = counters.resolve(counter)
        needed = {
            name
            for name, field in kind.fields.items()
            if field.default is types.NO_DEFAULT and not field.changing
        }
        if counter.name not in bases or needed <= fields.keys():
            by_kind.setdefault(kind, {})[counter.name] = fields
    yield from (_chart(kind, rows, prose) for kind, rows in by_kind.items())


def pile_charts(ruleset: LoadedRuleset, prose: ProseWriter) -> Iterator[Html]:
    """A deck or a cup: a game-wide list whose default holds the members of an enum."""
    for name, field in ruleset.rulebook.variables.items():
        items = field.default if type(field.default) is tuple else ()
        if items and all(isinstance(each, Member) for each in items):
            rows = (
                _row(prose.readable(item.name), [Datum(str(count), "stated")])
                for item, count in Counter(items).items()
            )
            head = tag("tr", tag("th"), tag("th", "How many", scope="col"))
            yield tag(
                "figure.chart", table(prose.readable(name), None, head, rows, is_continued=False)
            )


def _chart(kind: Kind, counters: dict[str, dict[str, Given]], prose: ProseWriter) -> Html:
    fields = [name for name in kind.fields if any(name in each for each in counters.values())]
    givens = [given for each in counters.values() for given in each.values()]
    all_assumed = bool(givens) and all(given.assumed for given in givens)
    down, across = list(counters), [prose.readable(name) for name in fields]
    grid = [
        [_cell(kind, name, each.get(name), all_assumed) for name in fields]
        for each in counters.values()
    ]
    if len(fields) > max(_MOST_COLUMNS, len(counters)):
        down, across, grid = across, down, [list(each) for each in zip(*grid, strict=True)]
    texts = ([name, *(cell.text for cell in cells)] for name, cells in zip(down, grid, strict=True))
    tables = (
        table(
            kind.name,
            "assumed" if all_assumed else None,
            tag("tr", tag("th"), (tag("th", name, scope="col") for name in across[band])),
            (_row(name, cells[band]) for name, cells in zip(down, grid, strict=True)),
            is_continued=band.start > 0,
        )
        for band in bands(column_widths(["", *across], texts), keys=1)
    )
    return tag("figure.chart", tables)


def _row(name: str, cells: list[Datum]) -> Html:
    data = (
        tag("td" if each.status == "stated" else f"td.{each.status}", each.text) for each in cells
    )
    return tag("tr", tag("th.key", name, scope="row"), data)


def _cell(kind: Kind, name: str, given: Given | None, all_assumed: bool) -> Datum:
    field = kind.fields[name]
    if given is None:
        is_blank = field.default is types.NO_DEFAULT or field.default is None
        return Datum("\u2013" if is_blank else printed_value(_plain(field.default)), "stated")
    datum = read_datum(kind, given)
    if datum.status != "stated":
        return Datum(printed_value(datum.text[:-1]) + "?", datum.status)
    if given.assumed and not all_assumed and not field.changing:
        return Datum(printed_value(datum.text) + "?", "assumed")
    return Datum(printed_value(datum.text), "stated")
