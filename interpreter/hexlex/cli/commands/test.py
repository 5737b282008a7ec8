"""`hexlex test`."""

from __future__ import annotations

import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

import click
from rich.text import Text

from hexlex.analysis.examples.running import ExampleResult
from hexlex.analysis.examples.suite import Measures, Suite
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command, search_options, wildcards
from hexlex.cli.terminal import progress, screen, show, show_json
from hexlex.cli.watch import Watch, next_saves
from hexlex.core.data import RULESETS
from hexlex.core.diagnostics import HexlexError
from hexlex.core.wording import joined
from hexlex.files.ruleset import MANIFEST, bundled_names, locate
from hexlex.files.writing import write_file
from hexlex.render.outline import Display
from hexlex.render.text.junit import junit_xml
from hexlex.render.text.test_runs import (
    closing_lines,
    heading_lines,
    result_lines,
    suites_json,
    suites_lines,
    summary_lines,
)


def _percentage(context: click.Context, option: click.Parameter, given: float | None) -> Any:
    if given is not None and not 0 <= given <= 100:  # Click's own range lets `nan` through.
        raise click.BadParameter("give a number from 0 to 100")
    return given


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
@click.option(
    "--suggest",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Write unconfirmed examples for what is not reached or not noticed.",
)
@search_options
@click.option("--watch", is_flag=True, help="Run again whenever a file is saved, until Ctrl-C.")
@ruleset_command
def test(
    settings: Settings,
    rulesets: tuple[str, ...],
    junit: Path | None,
    watch: bool,
    suggest: Path | None,
    **measures: Any,
) -> int:
    """Run the worked examples of each RULESET, or of every bundled one."""
    if watch and settings.as_json:
        raise click.UsageError("Give --watch or --json, not both.")
    if suggest and (watch or len(rulesets) != 1):
        raise click.UsageError("Give --suggest exactly one RULESET, and no --watch.")
    roots = {name: locate(name) for name in rulesets} or {
        name: RULESETS / name for name in bundled_names()
    }
    if watch:
        _watch(settings, roots, junit, Measures(**measures))
    wanted, as_it_goes = Measures(**measures, suggest=bool(suggest)), not settings.as_json
    suites = [
        _run(settings, name, root, wanted, as_it_goes, suggest) for name, root in roots.items()
    ]
    _write_junit(suites, junit)
    if settings.as_json:
        show_json(suites_json(suites, Display()))
    else:
        show(summary_lines(suites))
    return 0 if all(suite.passed for suite in suites) else AT_FAULT


def _watch(
    settings: Settings, roots: dict[str, Path], junit: Path | None, measures: Measures
) -> NoReturn:
    """Only the rulesets that a save touches are run again."""
    watches = {name: Watch(root) for name, root in roots.items()}
    suites: dict[str, Suite] = {}
    saved = {name: set[Path]() for name in roots}
    while True:
        for name in saved:
            settings.loaded = None
            suites[name] = _run(settings, name, roots[name], measures, as_it_goes=False)
            watches[name].include(_folders_read(settings, roots[name], suites[name]))
        if any(saved.values()):
            click.clear()
            files = sorted({path.name for paths in saved.values() for path in paths})
            show([Text(f"{time.strftime('%H:%M:%S')}  {joined(files)} changed", "dim")])
        _write_junit(list(suites.values()), junit)
        show(suites_lines(list(suites.values()), screen()))
        show([Text("Watching for changes. Ctrl-C stops.", "dim"), Text()])
        saved = next_saves(watches)


def _folders_read(settings: Settings, root: Path, suite: Suite) -> list[Path]:
    """Those of the rulesets that it extends too, even one whose manifest is at fault."""
    if settings.loaded:
        return [each.root for each in settings.loaded.files.folders]
    faulty = (root / each.file for each in suite.diagnostics if each.file)
    return [path.parent for path in faulty if path.name == MANIFEST]


def _write_junit(suites: list[Suite], junit: Path | None) -> None:
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        write_file(junit, junit_xml(suites, Display()))


def _run(
    settings: Settings,
    name: str,
    root: Path,
    measures: Measures,
    as_it_goes: bool,
    folder: Path | None = None,
) -> Suite:
    results: Iterable[ExampleResult] = ()
    try:
        ruleset = settings.load(str(root))
    except HexlexError as failure:
        suite = Suite(name, diagnostics=list(failure.diagnostics))
    else:
        suite = Suite.of(ruleset)
        results = suite.run(ruleset, measures, progress)
    if as_it_goes:
        show(heading_lines(suite))
    for result in results:
        if as_it_goes:
            show(result_lines(suite, [result]))
    if folder and suite.suggestions:
        suite.suggestions.write(folder)
    if as_it_goes:
        show(closing_lines(suite, screen()))
    return suite
