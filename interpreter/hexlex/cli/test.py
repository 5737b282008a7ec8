"""`hexlex test`."""

from __future__ import annotations

from pathlib import Path

import click

from hexlex.analysis.examples import run_examples
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command
from hexlex.cli.terminal import screen, show, show_json
from hexlex.core.data import RULESETS
from hexlex.core.diagnostics import HexlexError
from hexlex.files.ruleset import bundled_names, locate
from hexlex.render.outline import View
from hexlex.render.test_runs import Suite, junit_xml, suites_json, suites_lines


@click.command()
@click.argument("rulesets", metavar="[RULESET]...", nargs=-1)
@click.option(
    "--junit",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the results as JUnit XML.",
)
@ruleset_command
def test(settings: Settings, rulesets: tuple[str, ...], junit: Path | None) -> int:
    """Run the worked examples of each RULESET, or of every bundled one."""
    roots = {name: locate(name) for name in rulesets} or {
        name: RULESETS / name for name in bundled_names()
    }
    suites = [_run(settings, name, root) for name, root in roots.items()]
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(junit_xml(suites, View()))
    if settings.as_json:
        show_json(suites_json(suites, View()))
    else:
        show(suites_lines(suites, screen()))
    sound = all(not suite.broken and all(each.passed for each in suite.results) for suite in suites)
    return 0 if sound else AT_FAULT


def _run(settings: Settings, name: str, root: Path) -> Suite:
    try:
        ruleset = settings.load(str(root))
    except HexlexError as failure:
        return Suite(name, diagnostics=list(failure.diagnostics))
    return Suite(ruleset.files.name, run_examples(ruleset), ruleset.report.diagnostics)
