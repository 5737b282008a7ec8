"""`hexlex cite` and `hexlex list`: looking things up."""

from __future__ import annotations

from dataclasses import asdict

import click
from rich.text import Text

from hexlex.analysis.references import UnknownSectionError, look_up
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command
from hexlex.cli.terminal import screen, show, show_errors, show_json
from hexlex.core.data import RULESETS
from hexlex.core.diagnostics import Report
from hexlex.core.wording import counted
from hexlex.files.ruleset import bundled_names, read_files
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.text.sections import (
    contents_json,
    contents_lines,
    match_lines,
    reference_json,
    reference_lines,
)


@click.command()
@click.argument("ruleset")
@click.argument("words", metavar="CITATION|WORDS...", nargs=-1, required=True)
@ruleset_command
def cite(settings: Settings, ruleset: str, words: tuple[str, ...]) -> int:
    """Show a section, what it amends, what amends it, and its examples.

    Given other words than a citation, list the sections that mention them.
    """
    text = " ".join(words)
    try:
        reference = look_up(settings.load(ruleset), text)
    except UnknownSectionError as missing:
        problems = () if missing.is_search else missing.diagnostics
        matches = [asdict(each) for each in missing.matches]
        show_errors(problems, settings.as_json, near=missing.near, matches=matches)
        if matches and not settings.as_json:
            show(match_lines(text, missing.matches, screen().width))
        return AT_FAULT if problems else 0
    if settings.as_json:
        show_json(reference_json(reference))
    else:
        show(reference_lines(reference, screen().width))
    return 0


@click.command("list")
@click.argument("ruleset", required=False)
@ruleset_command
def list_command(settings: Settings, ruleset: str | None) -> int:
    """List the bundled rulesets, or the contents of RULESET."""
    if ruleset is not None:
        loaded = settings.load(ruleset)
        if settings.as_json:
            show_json(contents_json(loaded))
        else:
            show(contents_lines(loaded, screen().width))
        return 0
    found = {
        name: read_files(RULESETS / name, settings.limits, Report()) for name in bundled_names()
    }
    if settings.as_json:
        show_json({"rulesets": [_bundled_json(name, settings) for name in found]})
    else:
        width = max(map(len, found), default=0)
        show(
            Text.assemble(
                (f"{name:<{width}}", "bold"),
                f"  {files.title}",
                (f"  {counted(len(files.examples), 'example')}", "dim"),
            )
            for name, files in found.items()
        )
    return 0


def _bundled_json(name: str, settings: Settings) -> dict[str, object]:
    """The rules are read too, since they declare the options that have values."""
    contents = contents_json(LoadedRuleset(RULESETS / name, (), settings.limits))
    keys = ("title", "options", "option_values", "scenarios", "examples")
    return {"name": name, "path": str(RULESETS / name)} | {key: contents[key] for key in keys}
