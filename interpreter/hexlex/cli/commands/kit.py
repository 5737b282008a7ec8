"""`hexlex kit`: all that a playtest at a table needs, as one PDF."""

from __future__ import annotations

import sys
from pathlib import Path

import click
from rich.text import Text

from hexlex.cli.documents import require_room, save_document
from hexlex.cli.options import Settings, position_options, ruleset_command
from hexlex.cli.terminal import show, show_json
from hexlex.core.wording import counted
from hexlex.game.starts import starting_position
from hexlex.render.kit.document import KitOptions, make_kit
from hexlex.render.kit.paper import PAPERS
from hexlex.render.pdf import pdf_mark
from hexlex.render.text.diagnostics import diagnostics_json, diagnostics_lines


@click.command()
@click.argument("ruleset")
@position_options
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default=KitOptions.paper,
    help="The size of the pages; by default A4.",
)
@click.option(
    "--hex",
    "hex_size",
    type=float,
    default=KitOptions.hex,
    metavar="MM",
    help=f"A hex or a square, from side to side; by default {KitOptions.hex}.",
)
@click.option(
    "--counter", type=float, metavar="MM", help="A counter's side; by default two thirds of a hex."
)
@click.option(
    "--markers",
    type=int,
    default=KitOptions.markers,
    metavar="N",
    help=f"The most copies of each marker; by default {KitOptions.markers}.",
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the PDF to this file; by default NAME-kit.pdf.",
)
@ruleset_command
def kit(
    settings: Settings,
    ruleset: str,
    position: str | None,
    changes: tuple[str, ...],
    paper: str,
    hex_size: float,
    counter: float | None,
    markers: int,
    out: Path | None,
) -> int:
    """Write a scenario's map, counters, cards and player aid as a PDF to print."""
    if out and out.suffix.lower() != ".pdf":
        raise click.UsageError("The kit is a PDF: give --out a name that ends in .pdf.")
    options, loaded = KitOptions(paper, hex_size, counter, markers), settings.load(ruleset)
    out = out or Path(f"{loaded.root.resolve().name}-kit.pdf")
    require_room(out, "kit", pdf_mark("kit"))
    made = make_kit(starting_position(loaded, position, changes)[1], options)
    save_document(made.pdf.data, out, "kit", pdf_mark("kit"))
    if settings.as_json:
        found = {"file": str(out), "pages": made.pdf.pages, **made.contents}
        show_json(found | {"diagnostics": diagnostics_json(made.warnings)})
        return 0
    parts = "".join(f", {counted(n, name[:-1])}" for name, n in made.contents.items() if n)
    show([Text(f"Wrote {out}: {counted(made.pdf.pages, 'page')}{parts}.")])
    show(diagnostics_lines(made.warnings), sys.stderr)
    return 0
