"""A drawing as the text of a map file. The map reader itself gives the hexes their labels."""

from __future__ import annotations

import dataclasses
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from hexlex.authoring.maps.drawing import Cell, Drawing, MapImport
from hexlex.authoring.starter import yaml_text
from hexlex.board.mapfile import read_map
from hexlex.board.sheet import Sheet, read_sheet
from hexlex.core.citations import natural_key
from hexlex.core.diagnostics import Report, error
from hexlex.core.folding import folded
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.core.wording import quoted, suggest
from hexlex.files.documents import read_document
from hexlex.files.yaml_nodes import Mapping, Scalar, parse_yaml

_GRID_KEYS = ("columns", "rows", "tops", "low", "indented", "labels", "letters", "oblique")
_WIDTH = 100
_DEEPEST_HANG = 10


@dataclass
class Imported:
    """`fields` count the places that have each value, the commonest first.

    `needs` are the lines of rules that declare those fields. `pictures` are for the `style`.
    """

    text: str
    hexes: int
    missing: int
    grid: str
    fields: dict[str, dict[str, int]]
    needs: list[str]
    areas: int = 0
    edges: int = 0
    style: str = ""
    pictures: dict[str, bytes] = dataclasses.field(default_factory=dict)


def read_grid_keys(given: str, limits: Limits) -> dict[str, str]:
    """Reads `tops: pointed, columns: A..G`, which may have braces and may lack spaces."""
    inner = folded(given).strip().removeprefix("{").removesuffix("}")
    pairs = (
        part.replace("=", ":").replace(": ", ":").replace(":", ": ") for part in inner.split(",")
    )
    source, report = Source("--grid", "{" + ",".join(pairs) + "}"), Report()
    written = parse_yaml(source, limits, report)
    report.raise_errors()
    assert isinstance(written, Mapping)
    for key, value in written.entries():
        if key.text not in _GRID_KEYS:
            message = f"`--grid` takes no `{key.text}`"
            raise error("unknown-key", message, key.span, suggest(key.text, _GRID_KEYS))
        if not isinstance(value, Scalar) or not value.text:
            message = f"`{key.text}` needs one value"
            raise error("bad-value", message, key.span, "write it as in `tops: pointed`")
    return {key: written.text(key) for key in written.keys}


def write_map(drawing: Drawing, given: dict[str, str], job: MapImport) -> Imported:
    grid, sheet = _grid(drawing, given, job)
    labels = _labels(sheet)
    places: dict[str, dict[str, list[str]]] = {}
    for field, names in drawing.fields.items():
        by_name: dict[str, list[str]] = {}
        for cell in sorted(names):
            by_name.setdefault(names[cell], []).append(labels[cell])
        order = sorted(by_name, key=lambda name: (-len(by_name[name]), natural_key(name)))
        places[field] = {name: by_name[name] for name in order}
    filled = {cell for names in drawing.fields.values() for cell in names}
    if not filled:
        raise error("not-a-map", "the legend leaves no hex", None, "give some code a name")
    missing = [labels[cell] for cell in sorted(labels) if cell not in filled]
    lines = [f"source: {yaml_text('Imported from ' + Path(job.source.name).name)}"]
    lines += [f"# {drawing.remark}"] * bool(drawing.remark)
    lines += [f"grid: {grid}", *(listed("missing", missing, "") if missing else ()), "places:"]
    for field, by_name in places.items():
        for name, at in by_name.items():
            lines += [f"  - {yaml_text(field)}: {yaml_text(name)}", *listed("at", at, "    ")]
    text = "\n".join(lines) + "\n"
    read_map(Source("the imported map", text), job.limits)
    counts = {field: {name: len(at) for name, at in each.items()} for field, each in places.items()}
    needs = list(_declarations(counts, len(filled)))
    return Imported(text, len(filled), len(missing), grid, counts, needs)


def type_name(field: str) -> str:
    name = field.title().replace("_", "")
    return name + "Type" * (name in (field, "Place", "Edge", "Piece"))


def _declarations(fields: dict[str, dict[str, int]], hexes: int) -> Iterator[str]:
    enums = {field: type_name(field) for field, counts in fields.items() if counts}
    yield from (f"enum {enum} = {', '.join(fields[key])}" for key, enum in enums.items())
    yield "kind Place:"
    for field, enum in enums.items():
        yield f"    {field}: {enum}" + "?" * (sum(fields[field].values()) < hexes)


def _grid(drawing: Drawing, given: dict[str, str], job: MapImport) -> tuple[str, Sheet]:
    keys = {"columns": str(drawing.columns), "rows": str(drawing.rows), **drawing.numbering}
    keys |= {"tops": drawing.tops or "flat"} | given
    stagger = "indented" if keys["tops"] == "pointed" else "low"
    if drawing.tops:
        fixed: list[str] = [key for key in ("low", "indented") if key in given]
        if fixed := fixed + ["tops"] * (keys["tops"] != drawing.tops):
            message = f"the file itself settles {quoted(fixed)}"
            raise error("bad-value", message, None, "leave that out of `--grid`")
        first = grid_sheet(keys, job.limits).lanes.first
        keys[stagger] = "odd" if first % 2 == drawing.first_shifted else "even"
    elif stagger not in keys:
        keys[stagger] = "even"
        lanes = (
            "rows sit half a hex east" if stagger == "indented" else "columns sit half a hex low"
        )
        message = f"a spreadsheet cannot say how its hexes lie: here the even {lanes}"
        suggestion = "if not, use `--grid 'low: odd'` or `--grid 'tops: pointed, indented: odd'`"
        job.report.warning("assumed-grid", message, None, suggestion)
    sheet = grid_sheet(keys, job.limits)
    runs = (sheet.lanes, sheet.along) if sheet.tops == "flat" else (sheet.along, sheet.lanes)
    for key, run, size in zip(_GRID_KEYS, runs, (drawing.columns, drawing.rows), strict=False):
        if run.count != size:
            message = f"`{keys[key]}` makes {run.count:,} {key}, but the file has {size:,}"
            raise error("bad-value", message, sheet.span(key), f"give a range of {size:,}")
    return flow_mapping(keys), sheet


def flow_mapping(keys: dict[str, str]) -> str:
    order = dict.fromkeys([*_GRID_KEYS, *keys])
    pairs = (f"{key}: {yaml_text(keys[key])}" for key in order if key in keys)
    return "{" + ", ".join(pairs) + "}"


def grid_sheet(keys: dict[str, str], limits: Limits) -> Sheet:
    document = read_document(Source("--grid", f"grid: {flow_mapping(keys)}"), "map", limits)
    return read_sheet(document.mapping("grid"))


def _labels(sheet: Sheet) -> dict[Cell, str]:
    across, down = sheet.points_to_a_cell
    return {(x // across, y // down): name.label for (x, y), name in sheet.cells()}


def listed(
    key: str, labels: list[str], margin: str, spell: Callable[[str], str] = yaml_text
) -> Iterator[str]:
    text = f"{key}: [{', '.join(map(spell, labels))}]"
    hanging = margin + " " * min(len(key) + 3, _DEEPEST_HANG)
    yield from textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=margin,
        subsequent_indent=hanging,
        break_on_hyphens=False,
        break_long_words=False,
    )
