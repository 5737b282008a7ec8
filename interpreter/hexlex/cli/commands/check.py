"""`hexlex check`."""

from __future__ import annotations

from dataclasses import asdict

import click
from rich.text import Text

from hexlex.analysis.checkup import check_folder
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command
from hexlex.cli.terminal import screen, show, show_json
from hexlex.core.wording import counted
from hexlex.render.text.diagnostics import diagnostics_json, diagnostics_lines
from hexlex.render.text.sections import (
    census_lines,
    unsearched_json,
    unsearched_lines,
    without_code_lines,
)


@click.command()
@click.argument("ruleset")
@click.option("--verbose", "-v", is_flag=True, help="Give the lists of sections and rules in full.")
@ruleset_command
def check(settings: Settings, ruleset: str, verbose: bool) -> int:
    """Report every error in a ruleset's files, and hunt for contradictions."""
    settings.shows_guesses = False  # They are in the report.
    checkup = check_folder(ruleset, settings.options, settings.limits, settings.guesses)
    found, census = checkup.diagnostics, checkup.census
    if settings.as_json:
        show_json(
            {
                "diagnostics": diagnostics_json(found),
                "counts": asdict(census) if census else None,
                "unsearched": unsearched_json(checkup.unsearched),
                "without_code": [each.citation for each in checkup.without_code],
            }
        )
    else:
        errors = sum(each.severity == "error" for each in found)
        verdict = f"{ruleset}: {counted(errors, 'error') if errors else 'no errors'}"
        if warnings := len(found) - errors:
            verdict += f", {counted(warnings, 'warning')}"
        show([*diagnostics_lines(found), *([Text()] if found else [])])
        show(
            [
                Text(verdict, "bold red" if errors else "bold green"),
                *(census_lines(census) if census else ()),
            ]
        )
        show(without_code_lines(checkup.without_code, screen().width, verbose))
        show(unsearched_lines(checkup.unsearched, screen().width, verbose))
    return AT_FAULT if checkup.failed else 0
