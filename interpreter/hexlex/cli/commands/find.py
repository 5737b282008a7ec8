"""`hexlex find`."""

from __future__ import annotations

from pathlib import Path

import click

from hexlex.analysis.witnesses.finding import find_position_for
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command, search_options
from hexlex.cli.terminal import screen, show, show_json
from hexlex.files.writing import write_file
from hexlex.render.text.witnesses import found_json, found_lines


@click.command()
@click.argument("ruleset")
@click.argument("condition", required=False)
@click.option(
    "--section", metavar="CITATION", help="Look for where this section decides something."
)
@click.option("--reachable", is_flag=True, help="Take only positions that random games reach.")
@click.option(
    "--out",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the worked example to this file.",
)
@search_options
@ruleset_command
def find(
    settings: Settings,
    ruleset: str,
    condition: str | None,
    section: str | None,
    reachable: bool,
    out: Path | None,
    seed: int,
    effort: float,
) -> int:
    """Search for a small position in which a CONDITION holds."""
    if (condition is None) == (section is None):
        raise click.UsageError("Give either a CONDITION or --section.")
    found = find_position_for(
        settings.load(ruleset), condition, section, reachable=reachable, seed=seed, effort=effort
    )
    if out and found.witness:
        write_file(out, found.witness.text.encode())
    if settings.as_json:
        show_json(found_json(found))
    else:
        show(found_lines(found, screen(), with_example=out is None))
    return 0 if found.witness else AT_FAULT
