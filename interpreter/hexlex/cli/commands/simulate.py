"""`hexlex simulate`."""

from __future__ import annotations

from pathlib import Path

import click

from hexlex.analysis.simulation.running import run_simulation
from hexlex.cli.options import AT_FAULT, INTERRUPTED, Settings, ruleset_command
from hexlex.cli.strictness import show_errors, strict_option, with_errors
from hexlex.cli.terminal import progress, screen, show, show_json
from hexlex.core.diagnostics import HexlexError
from hexlex.render.text.simulations import simulation_json, simulation_lines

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
    jobs: int,
    cluster: str | None,
    max_length: int,
    save: Path,
    strict: bool,
) -> int:
    """Play random games, to find faults and to see who wins."""
    if cluster and jobs > 1:
        raise click.UsageError("Give --jobs or --cluster, not both.")
    simulation = run_simulation(
        settings.load(ruleset),
        position,
        games=games,
        seed=seed,
        of=of,
        jobs=jobs,
        cluster=cluster,
        max_length=max_length,
        save=save,
        progress=progress,
        stopped_by=(KeyboardInterrupt, HexlexError),
    )
    forbidden = simulation.assumptions if strict else []
    if settings.as_json:
        show_json(with_errors(simulation_json(simulation), forbidden))
    else:
        show(simulation_lines(simulation, screen().width))
        show_errors(forbidden)
    if len(simulation.played) < games:
        return AT_FAULT if simulation.stopped_by else INTERRUPTED
    failed = simulation.faults or any(each.failures for each in simulation.spreads())
    return AT_FAULT if failed or forbidden else 0
