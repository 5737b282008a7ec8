"""A whole run of games, from the position's name to the records of its faults."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from hexlex.analysis.simulation.cluster import play_on_cluster
from hexlex.analysis.simulation.end_values import check_expressions
from hexlex.analysis.simulation.games import Manner, RandomGames
from hexlex.analysis.simulation.parallel import play_here, play_in_processes
from hexlex.core.diagnostics import HexlexError
from hexlex.core.progress import Progress, unwatched
from hexlex.game.game import play_routine
from hexlex.game.starts import PositionName, starting_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.opponent.levels import DEFAULT_LEVEL
from hexlex.opponent.seating import computer_levels


def run_simulation(
    ruleset: LoadedRuleset,
    position: PositionName,
    *,
    games: int,
    seed: int,
    of: Sequence[str],
    jobs: int,
    cluster: str | None,
    max_length: int,
    save: Path | None,
    computer: Sequence[str] = (),
    level: int = DEFAULT_LEVEL,
    keeps_courses: bool = False,
    progress: Progress = unwatched,
    stopped_by: tuple[type[BaseException], ...] = (),
) -> RandomGames:
    """An exception among `stopped_by` ends the run early, with the games that have been played."""
    name, start = starting_position(ruleset, position)
    play_routine(start)
    check_expressions(start, of)
    manner = Manner(tuple(computer_levels(ruleset, computer, level).items()), keeps_courses)
    simulation = RandomGames(start, name, seed, max_length, games, tuple(of), manner)
    if cluster:
        batches = play_on_cluster(simulation, cluster)
    else:
        batches = play_in_processes(simulation, jobs) if jobs > 1 else play_here(simulation)
    try:
        with closing(batches), progress("Games", games) as advance:
            for batch in batches:
                simulation.played += batch
                advance(len(batch))
    except stopped_by as stop:
        if isinstance(stop, HexlexError):
            if not simulation.played:
                raise
            simulation.stopped_by = stop.diagnostics[0]
    simulation.played.sort(key=lambda each: each.number)
    simulation.record_faults(save)
    return simulation
