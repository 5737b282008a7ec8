"""`hexlex check`."""

from __future__ import annotations

from dataclasses import asdict

import click
from rich.text import Text

from hexlex.analysis.checkup import check_folder
from hexlex.analysis.prose.proofreading import Proofreading
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command
from hexlex.cli.terminal import screen, show, show_json
from hexlex.core.wording import counted, joined
from hexlex.render.text.diagnostics import diagnostics_json, diagnostics_lines
from hexlex.render.text.explanations import wrapped
from hexlex.render.text.sections import (
    census_lines,
    unsearched_json,
    unsearched_lines,
    without_code_lines,
)


@click.command()
@click.argument("ruleset")
@click.option("--verbose", "-v", is_flag=True, help="Give the lists of sections and rules in full.")
@click.option("--prose", is_flag=True, help="Check the text against itself and the code.")
@ruleset_command
def check(settings: Settings, ruleset: str, verbose: bool, prose: bool) -> int:
    """Report every error in a ruleset's files, and hunt for contradictions."""
    settings.shows_guesses = False  # They are in the report.
    checkup = check_folder(
        ruleset, settings.options, settings.limits, settings.guesses, prose=prose
    )
    found, census = checkup.diagnostics, checkup.census
    if settings.as_json:
        show_json(
            {
                "diagnostics": diagnostics_json(found),
                "counts": asdict(census) if census else None,
                "unsearched": unsearched_json(checkup.unsearched),
                "without_code": [each.citation for each in checkup.without_code],
            }
            | ({"prose": _prose_json(checkup.prose)} if checkup.prose else {})
        )
    else:
        errors = sum(each.severity == "error" for each in found)
        verdict = f"{ruleset}: {counted(errors, 'error') if errors else 'no errors'}"
        if checkup.unsearched and not errors:
            verdict += " found, in a partial search"
        if warnings := len(found) - errors:
            verdict += f", {counted(warnings, 'warning')}"
        show([*diagnostics_lines(found), *([Text()] if found else [])])
        show(
            [
                Text(verdict, "bold red" if errors else "bold green"),
                *(census_lines(census) if census else ()),
            ]
        )
        if checkup.prose:
            show(wrapped(_prose_summary(checkup.prose), screen().width, "  ", "    "))
        show(without_code_lines(checkup.without_code, screen().width, verbose))
        show(unsearched_lines(checkup.unsearched, screen().width, verbose))
    return AT_FAULT if checkup.failed else 0


def _prose_json(prose: Proofreading) -> dict[str, object]:
    return {**prose.read, "accepted": diagnostics_json(prose.accepted)}


def _prose_summary(prose: Proofreading) -> str:
    read = joined(counted(count, noun.removesuffix("s")) for noun, count in prose.read.items())
    accepted = f"; {counted(len(prose.accepted), 'warning')} accepted" if prose.accepted else ""
    return f"{read} recognised in the prose and checked{accepted}"
