"""`hexlex simulate`."""

from __future__ import annotations

import sys
from pathlib import Path

import click
from rich.text import Text

from hexlex.analysis.simulation.games import RandomGames
from hexlex.analysis.simulation.running import run_simulation
from hexlex.analysis.simulation.variants import compare_variants
from hexlex.cli.computer import computer_options, require_a_computer
from hexlex.cli.documents import require_room, save_document
from hexlex.cli.options import AT_FAULT, INTERRUPTED, Settings, ruleset_command
from hexlex.cli.strictness import show_errors, strict_option, with_errors
from hexlex.cli.terminal import progress, screen, show, show_json
from hexlex.core.diagnostics import HexlexError
from hexlex.core.progress import Progress
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.opponent.levels import DEFAULT_LEVEL
from hexlex.render.html.balance import GENERATOR, balance_page
from hexlex.render.text.variants import variants_json, variants_lines

_POSITIVE = click.IntRange(1)


@click.command()
@click.argument("ruleset")
@click.option(
    "--position", metavar="NAME", help="Where to start. By default `demo`, or the only scenario."
)
@click.option(
    "--games", type=_POSITIVE, default=100, show_default=True, metavar="N", help="How many to play."
)
@click.option(
    "--seed", type=int, default=0, show_default=True, help="The same seed gives the same games."
)
@click.option(
    "--of", multiple=True, metavar="EXPR", help="Report this value at the games' ends. Repeatable."
)
@computer_options
@click.option(
    "--vary",
    multiple=True,
    metavar="OPTION=VALUES",
    help="Compare an option's values, seed by seed.",
)
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a page of HTML, with plots.",
)
@click.option("--jobs", type=_POSITIVE, default=1, metavar="N", help="Play in N processes.")
@click.option("--cluster", metavar="ADDRESS", help="Play on the workers of a Dask scheduler.")
@click.option(
    "--max-length",
    type=_POSITIVE,
    default=20_000,
    show_default=True,
    metavar="N",
    help="A game is endless after N answers.",
)
@click.option(
    "--save",
    type=click.Path(file_okay=False, path_type=Path),
    default="faults",
    show_default=True,
    help="The folder for the records of faults.",
)
@strict_option
@ruleset_command
def simulate(
    settings: Settings,
    ruleset: str,
    position: str | None,
    games: int,
    seed: int,
    of: tuple[str, ...],
    computer: tuple[str, ...],
    level: int | None,
    vary: tuple[str, ...],
    report: Path | None,
    jobs: int,
    cluster: str | None,
    max_length: int,
    save: Path,
    strict: bool,
) -> int:
    """Play games at random or by the computer, to find faults and to see who wins."""
    if cluster and jobs > 1:
        raise click.UsageError("Give --jobs or --cluster, not both.")
    if len(vary) > 1:
        raise click.UsageError("Give --vary once: it compares the values of one option.")
    require_a_computer(computer, level)
    if report:
        require_room(report, "report", GENERATOR.markup)

    def run(rules: LoadedRuleset, bar: Progress) -> RandomGames:
        return run_simulation(
            rules,
            position,
            games=games,
            seed=seed,
            of=of,
            jobs=jobs,
            cluster=cluster,
            max_length=max_length,
            save=save,
            computer=computer,
            level=level or DEFAULT_LEVEL,
            keeps_courses=bool(report),
            progress=bar,
            stopped_by=(KeyboardInterrupt, HexlexError),
        )

    variants = compare_variants(
        settings.load(ruleset), position, next(iter(vary), None), games, run, progress
    )
    runs = variants.runs.values()
    forbidden = list(dict.fromkeys(it for each in runs for it in each.assumptions if strict))
    if settings.as_json:
        show_json(with_errors(variants_json(variants), forbidden))
    else:
        show(variants_lines(variants, screen().width))
        show_errors(forbidden)
    if report and any(each.played for each in runs):
        save_document(balance_page(variants), report, "report", GENERATOR.markup)
        show([Text(f"Wrote {report}.")], sys.stderr if settings.as_json else None)
    if not variants.is_whole:
        return AT_FAULT if any(each.stopped_by for each in runs) else INTERRUPTED
    failed = any(each.faults or any(it.failures for it in each.spreads()) for each in runs)
    return AT_FAULT if failed or forbidden else 0
