"""`hexlex import`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from rich.text import Text

from hexlex.authoring.maps.drawing import MapImport
from hexlex.authoring.maps.map_text import Imported
from hexlex.authoring.maps.reader import ImportFlags, WrongFlagError, import_file
from hexlex.authoring.maps.saving import save_map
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
    multiple=True,
    metavar="CODE=NAME,...",
    help="Name the codes or tiles; or a CSV file of codes and names.",
)
@click.option(
    "--grid", default="", metavar="'KEY: VALUE,...'", help="Keys of the map's grid, as `low: odd`."
)
@click.option(
    "--layer",
    multiple=True,
    metavar="NAME[=FIELD]",
    help="Tiled: read this tile layer, as terrain or as another field.",
)
@click.option("--property", metavar="NAME", help="Tiled: the property that names a tile.")
@click.option(
    "--links",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="The list of links, when FILE is a list of areas.",
)
@click.option("--board", metavar="NAME", help="VASSAL: the board to read.")
@click.option(
    "--size",
    nargs=2,
    type=click.IntRange(1, 100_000),
    metavar="WIDTH HEIGHT",
    help="VASSAL: the board's size in pixels, if its picture is not at hand.",
)
@file_command
def import_map(settings: Settings, file: Path, out: Path | None, **flags: Any) -> int:
    """Print a map made from Tiled, VASSAL, TripleA or a spreadsheet.

    FILE is a Tiled map, a VASSAL module or its build file, a TripleA game's XML, or a sheet
    (CSV, .xlsx or .ods) of terrain codes, areas or links.
    """
    try:
        imported, job = import_file(file, (out or file).stem, ImportFlags(**flags), settings.limits)
    except WrongFlagError as failure:
        raise click.UsageError(failure.diagnostics[0].message) from None
    files = save_map(imported, out) if out else []
    if imported.style and not out:
        job.left_out.append("the positions, outlines and picture, which only `--out` writes")
    if settings.as_json:
        show_json(
            {
                **({"file": str(out)} if out else {"map": imported.text}),
                "other_files": [str(each) for each in files[1:]],
                "hexes": imported.hexes,
                "areas": imported.areas,
                "links": imported.edges,
                "fields": imported.fields,
                "left_out": job.left_out,
                "diagnostics": diagnostics_json(settings.guesses + job.report.diagnostics),
            }
        )
        return 0
    if not out:
        print_document(imported.text)
    show(map(Text, _summary(imported, job, files)), sys.stdout if out else sys.stderr)
    show_errors(job.report.diagnostics, as_json=False)
    return 0


def _summary(imported: Imported, job: MapImport, files: list[Path]) -> Iterator[str]:
    sizes = []
    if imported.grid:
        nouns = ("square",) if "shape: square" in imported.grid else ("hex", "hexes")
        missing = f" and {imported.missing:,} missing" if imported.missing else ""
        sizes.append(f"{counted(imported.hexes, *nouns)}{missing}, {imported.grid}")
    sizes += [counted(imported.areas, "area")] * bool(imported.areas)
    sizes += [counted(imported.edges, "link")] * bool(imported.edges)
    yield f"{f'Wrote {files[0]}' if files else 'Imported'}: {joined(sizes)}"
    for field, counts in imported.fields.items():
        names = (f"{name} ({count:,})" for name, count in counts.items())
        yield f"  {field}: {joined(names, most=40) or 'nothing'}"
    yield from (f"Wrote {each}" for each in files[1:])
    for heading, lines in (("The rules need:", imported.needs), ("Left out:", job.left_out)):
        yield from [heading] * bool(lines)
        yield from (f"  {line}" for line in lines)
