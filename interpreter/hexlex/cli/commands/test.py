"""`hexlex test`."""

from __future__ import annotations

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import click
from rich.text import Text

from hexlex.analysis.examples.coverage import Coverage
from hexlex.analysis.examples.mutation import find_mutants, try_mutants
from hexlex.analysis.examples.running import run_examples
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command, wildcards
from hexlex.cli.terminal import progress, screen, show, show_json
from hexlex.cli.watch import Watch, next_saves
from hexlex.core.data import RULESETS
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.wording import joined
from hexlex.files.ruleset import MANIFEST, bundled_names, locate
from hexlex.render.outline import Display
from hexlex.render.text.coverage_report import percent
from hexlex.render.text.test_runs import Suite, junit_xml, suites_json, suites_lines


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
@click.argument("rulesets", metavar="[RULESET]...", nargs=-1, callback=wildcards)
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
@click.option("--watch", is_flag=True, help="Run again whenever a file is saved, until Ctrl-C.")
@ruleset_command
def test(
    settings: Settings, rulesets: tuple[str, ...], junit: Path | None, watch: bool, **extras: Any
) -> int:
    """Run the worked examples of each RULESET, or of every bundled one."""
    if watch and settings.as_json:
        raise click.UsageError("Give --watch or --json, not both.")
    roots = {name: locate(name) for name in rulesets} or {
        name: RULESETS / name for name in bundled_names()
    }
    if watch:
        _watch(settings, roots, junit, _Extras(**extras))
    suites = [_run(settings, name, root, _Extras(**extras)) for name, root in roots.items()]
    return _report(settings, suites, junit)


def _watch(
    settings: Settings, roots: dict[str, Path], junit: Path | None, extras: _Extras
) -> NoReturn:
    """Only the rulesets that a save touches are run again."""
    watches = {name: Watch(root) for name, root in roots.items()}
    suites: dict[str, Suite] = {}
    saved = {name: set[Path]() for name in roots}
    while True:
        for name in saved:
            settings.loaded = None
            suites[name] = _run(settings, name, roots[name], extras)
            watches[name].include(_folders_read(settings, roots[name], suites[name]))
        if any(saved.values()):
            click.clear()
            files = sorted({path.name for paths in saved.values() for path in paths})
            show([Text(f"{time.strftime('%H:%M:%S')}  {joined(files)} changed", "dim")])
        _report(settings, list(suites.values()), junit)
        show([Text("Watching for changes. Ctrl-C stops.", "dim"), Text()])
        saved = next_saves(watches)


def _folders_read(settings: Settings, root: Path, suite: Suite) -> list[Path]:
    """Those of the rulesets that it extends too, even one whose manifest is at fault."""
    if settings.loaded:
        return [each.root for each in settings.loaded.files.folders]
    faulty = (root / each.file for each in suite.diagnostics if each.file)
    return [path.parent for path in faulty if path.name == MANIFEST]


def _report(settings: Settings, suites: list[Suite], junit: Path | None) -> int:
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(junit_xml(suites, Display()))
    if settings.as_json:
        show_json(suites_json(suites, Display()))
    else:
        show(suites_lines(suites, screen()))
    return 0 if all(suite.passed for suite in suites) else AT_FAULT


def _run(settings: Settings, name: str, root: Path, extras: _Extras) -> Suite:
    try:
        ruleset = settings.load(str(root))
    except HexlexError as failure:
        return Suite(name, diagnostics=list(failure.diagnostics))
    mutating = extras.mutate or extras.min_caught is not None
    covering = extras.coverage or extras.min_coverage is not None
    if mutating or covering:
        ruleset.expect_changes()
    rulebook = ruleset.rulebook
    coverage = Coverage(rulebook) if covering else None
    suite = Suite(ruleset.files.name, run_examples(ruleset), ruleset.report.diagnostics, coverage)
    if coverage:
        coverage.take_in(suite.results)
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
