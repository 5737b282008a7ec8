"""`hexlex test`."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from hexlex.analysis.coverage import Coverage
from hexlex.analysis.examples import run_examples
from hexlex.analysis.mutation import find_mutants, try_mutants
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command
from hexlex.cli.terminal import progress, screen, show, show_json
from hexlex.core.data import RULESETS
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.files.ruleset import bundled_names, locate
from hexlex.render.adequacy import percent
from hexlex.render.outline import View
from hexlex.render.test_runs import Suite, junit_xml, suites_json, suites_lines


def _percentage(context: click.Context, option: click.Parameter, given: float | None) -> Any:
    if given is not None and not 0 <= given <= 100:  # Click's own range lets `nan` through.
        raise click.BadParameter("give a number from 0 to 100")
    return given


@dataclass
class _Extras:
    coverage: bool
    mutate: bool
    min_coverage: float | None
    min_caught: float | None


@click.command()
@click.argument("rulesets", metavar="[RULESET]...", nargs=-1)
@click.option(
    "--junit",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the results as JUnit XML.",
)
@click.option("--coverage", is_flag=True, help="List what no example reaches.")
@click.option(
    "--min-coverage",
    type=float,
    callback=_percentage,
    metavar="PERCENT",
    help="Fail if fewer sections and amendments are reached.",
)
@click.option("--mutate", is_flag=True, help="List the small changes that no example notices.")
@click.option(
    "--min-caught",
    type=float,
    callback=_percentage,
    metavar="PERCENT",
    help="Fail if fewer mutants of stated rules are caught.",
)
@ruleset_command
def test(settings: Settings, rulesets: tuple[str, ...], junit: Path | None, **extras: Any) -> int:
    """Run the worked examples of each RULESET, or of every bundled one."""
    roots = {name: locate(name) for name in rulesets} or {
        name: RULESETS / name for name in bundled_names()
    }
    suites = [_run(settings, name, root, _Extras(**extras)) for name, root in roots.items()]
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(junit_xml(suites, View()))
    if settings.as_json:
        show_json(suites_json(suites, View()))
    else:
        show(suites_lines(suites, screen()))
    return 0 if all(suite.passed for suite in suites) else AT_FAULT


def _run(settings: Settings, name: str, root: Path, extras: _Extras) -> Suite:
    try:
        ruleset = settings.load(str(root))
    except HexlexError as failure:
        return Suite(name, diagnostics=list(failure.diagnostics))
    mutating = extras.mutate or extras.min_caught is not None
    if mutating:
        ruleset.expect_changes()
    rulebook = ruleset.rulebook
    coverage = Coverage(rulebook) if extras.coverage or extras.min_coverage is not None else None
    suite = Suite(ruleset.files.name, run_examples(ruleset), ruleset.report.diagnostics, coverage)
    if coverage:
        for result in suite.results:
            coverage.reached |= result.cited
        reached = coverage.rules.percent
        _hold(suite, reached, extras.min_coverage, "of the sections and amendments are reached")
    if mutating:
        mutants = find_mutants(rulebook)
        with progress(f"Mutants of {suite.name}", len(mutants)) as advance:
            suite.mutation = try_mutants(rulebook, suite.results, mutants, advance)
        caught = suite.mutation.among_stated().percent
        _hold(suite, caught, extras.min_caught, "of the mutants in stated rules are caught")
    return suite


def _hold(suite: Suite, share: float, least: float | None, what: str) -> None:
    if least is not None and share < least:
        message = f"only {percent(share)} {what}, and {least:g}% are wanted"
        suite.shortfalls.append(Diagnostic("below-threshold", message, None, "add worked examples"))
