"""`hexlex diff`."""

from __future__ import annotations

from pathlib import Path

import click

from hexlex.analysis.comparison.report import compare
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command, search_options
from hexlex.cli.terminal import progress, screen, show, show_json
from hexlex.files.writing import write_file
from hexlex.render.errata import errata_sheet
from hexlex.render.text.comparisons import comparison_json, comparison_lines


@click.command()
@click.argument("old")
@click.argument("new", required=False)
@click.option(
    "--errata",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write an errata sheet in Markdown.",
)
@click.option("--exit-code", is_flag=True, help="Exit with 1 if any ruling or verdict changes.")
@search_options
@ruleset_command
def diff(
    settings: Settings,
    old: str,
    new: str | None,
    errata: Path | None,
    exit_code: bool,
    seed: int,
    effort: float,
) -> int:
    """Show the rulings that change from OLD to NEW, or in OLD when an --option is turned on."""
    if new is None and not settings.options:
        raise click.UsageError("Give a second ruleset, or an --option to compare with and without.")
    earlier = settings.load(old)
    if new is None:
        comparison = compare(earlier.under(frozenset()), earlier.options, seed, effort, progress)
    else:
        comparison = compare(earlier, settings.load(new), seed, effort, progress)
    if errata:
        write_file(errata, errata_sheet(comparison).encode())
    if settings.as_json:
        show_json(comparison_json(comparison))
    else:
        show(comparison_lines(comparison, screen()))
    return AT_FAULT if exit_code and comparison.differs else 0
