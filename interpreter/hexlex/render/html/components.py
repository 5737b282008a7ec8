"""What the YAML files give: the values of the counters, the maps and the scenarios."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from hexlex.checker import types
from hexlex.checker.types import Kind
from hexlex.core.values import Record, Value, as_text
from hexlex.files.yaml_nodes import Scalar
from hexlex.render.html.charts import printed_value
from hexlex.render.html.links import anchor, readable
from hexlex.render.html.markup import Html, tag, wrap
from hexlex.runtime.counters import Given
from hexlex.runtime.position import read_counters
from hexlex.runtime.ruleset import LoadedRuleset
from hexlex.runtime.setup import read_field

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


def counter_charts(ruleset: LoadedRuleset) -> Iterator[Html]:
    """A table for each kind. A counter that only serves others as a start is left out."""
    counters = read_counters(ruleset)
    every = counters.by_name.values()
    bases = {entry.text("counter") for each in every for _, entry in each.entries}
    by_kind: dict[Kind, dict[str, dict[str, Datum]]] = {}
    for counter in filter(counters.has_kind, every):
        kind, fields = counters.resolve(counter)
        needed = {
            name
            for name, field in kind.fields.items()
            if field.default is types.NO_DEFAULT and not field.changing
        }
        if counter.name not in bases or needed <= fields.keys():
            values = {name: read_datum(kind, given) for name, given in fields.items()}
            by_kind.setdefault(kind, {})[counter.name] = values
    yield from (_chart(kind, rows) for kind, rows in by_kind.items())


def _chart(kind: Kind, counters: dict[str, dict[str, Datum]]) -> Html:
    fields = [name for name in kind.fields if any(name in each for each in counters.values())]
    down, across = list(counters), fields
    grid = [[_cell(kind, name, each) for name in fields] for each in counters.values()]
    if len(fields) > max(_MOST_COLUMNS, len(counters)):
        down, across, grid = across, down, [list(each) for each in zip(*grid, strict=True)]
    table = tag(
        "table.table",
        tag("caption", readable(kind.name)),
        wrap("thead", tag("tr", tag("th"), (tag("th", readable(n), scope="col") for n in across))),
        tag(
            "tbody",
            (
                tag("tr", tag("th.key", readable(name), scope="row"), cells)
                for name, cells in zip(down, grid, strict=True)
            ),
        ),
    )
    return tag("figure.chart", tag("div.scroll", table), id=anchor("k", kind.name))


def _cell(kind: Kind, name: str, values: dict[str, Datum]) -> Html:
    if name not in values:
        default = kind.fields[name].default
        is_blank = default is types.NO_DEFAULT or default is None
        return tag("td", "\u2013" if is_blank else printed_value(_plain(default)))
    datum = values[name]
    return tag(
        "td" if datum.status == "stated" else f"td.{datum.status}", printed_value(datum.text)
    )
