"""`hexlex import`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import click
from rich.text import Text

from hexlex.authoring.maps.drawing import MapImport
from hexlex.authoring.maps.elements import is_markup
from hexlex.authoring.maps.map_text import Imported, declarations, read_grid_keys, write_map
from hexlex.authoring.maps.names import Renamings
from hexlex.authoring.maps.spreadsheet import read_spreadsheet
from hexlex.authoring.maps.tiled import read_tiled
from hexlex.authoring.reading import read_named
from hexlex.authoring.starter import schema_line
from hexlex.authoring.writing import write_new
from hexlex.cli.documents import print_document
from hexlex.cli.options import Settings, file_command
from hexlex.cli.terminal import show, show_errors, show_json
from hexlex.core.wording import counted, joined
from hexlex.render.text.diagnostics import diagnostics_json


def _new_file(context: click.Context, option: click.Parameter, given: str | None) -> Path | None:
    if given is None:
        return None
    if given.endswith(("/", os.sep)) or os.path.isdir(given or "."):  # noqa: PTH112 (never raises)
        raise click.BadParameter("give a file's name, such as maps/field.yaml, and not a folder's")
    return Path(given)


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--out", metavar="FILE", callback=_new_file, help="Write the map to a new file.")
@click.option(
    "--legend",
    "legends",
    multiple=True,
    metavar="CODE=NAME,...",
    help="Name the codes or tiles; or a CSV file of codes and names.",
)
@click.option(
    "--grid", default="", metavar="'KEY: VALUE,...'", help="Keys of the map's grid, as `low: odd`."
)
@click.option(
    "--layer",
    "layers",
    multiple=True,
    metavar="NAME[=FIELD]",
    help="Tiled: read this tile layer, as terrain or as another field.",
)
@click.option(
    "--property", "property_", metavar="NAME", help="Tiled: the property that names a tile."
)
@file_command
def import_map(
    settings: Settings,
    file: Path,
    out: Path | None,
    legends: tuple[str, ...],
    grid: str,
    layers: tuple[str, ...],
    property_: str | None,
) -> int:
    """Print a map made from a Tiled hex map, or from a spreadsheet of terrain codes.

    FILE is TMX, Tiled's JSON, or CSV.
    """
    job, legend = MapImport(read_named(file, settings.limits), settings.limits), Renamings()
    for given in legends:
        legend.read(given, settings.limits)
    keys = read_grid_keys(grid, settings.limits)
    if is_markup(job.source) or file.suffix.lower() in (".tmx", ".tmj", ".json", ".xml"):
        drawing = read_tiled(job, legend, layers, property_)
    elif layers or property_:
        raise click.UsageError("--layer and --property are for Tiled maps, not spreadsheets")
    else:
        drawing = read_spreadsheet(
            job, legend, "pointed" if keys.get("tops") == "pointed" else "flat"
        )
    imported = write_map(drawing, keys, job)
    if out:
        has_schema = (out.absolute().parent.parent / "schemas" / "map.schema.json").is_file()
        write_new(out.parent, {out.name: schema_line("map", 1) * has_schema + imported.text})
    if settings.as_json:
        show_json(
            {
                **({"file": str(out)} if out else {"map": imported.text}),
                "hexes": imported.hexes,
                "fields": imported.fields,
                "left_out": job.left_out,
                "diagnostics": diagnostics_json(settings.guesses + job.report.diagnostics),
            }
        )
        return 0
    if not out:
        print_document(imported.text)
    show(map(Text, _summary(imported, job, out)), sys.stdout if out else sys.stderr)
    show_errors(job.report.diagnostics, as_json=False)
    return 0


def _summary(imported: Imported, job: MapImport, out: Path | None) -> Iterator[str]:
    size = counted(imported.hexes, "hex", "hexes")
    size += f" and {imported.missing:,} missing" if imported.missing else ""
    yield f"{f'Wrote {out}' if out else 'Imported'}: {size}, {imported.grid}"
    for field, counts in imported.fields.items():
        names = (f"{name} ({count:,})" for name, count in counts.items())
        yield f"  {field}: {joined(names, most=40) or 'nothing'}"
    yield "The rules need:"
    yield from (f"  {line}" for line in declarations(imported))
    if job.left_out:
        yield "Left out:"
        yield from (f"  {each}" for each in job.left_out)
