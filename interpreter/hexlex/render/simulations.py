"""The report of a run of random games."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import mean, median_low
from typing import Any

from rich.text import Text

from hexlex.analysis.intervals import wilson_interval
from hexlex.analysis.simulation import Simulation
from hexlex.core.wording import counted
from hexlex.render.diagnostics import diagnostic_json, diagnostic_lines
from hexlex.render.explanations import wrapped
from hexlex.render.traces import citation_text

_BAR = 30
_MOST_TITLED = 12


def bar(share: float, width: int = _BAR) -> Text:
    eighths = round(share * width * 8)
    return Text("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip(), "cyan")


def _lengths(simulation: Simulation) -> dict[str, float] | None:
    lengths = simulation.lengths
    if not lengths:
        return None
    return {
        "shortest": lengths[0],
        "median": median_low(lengths),
        "mean": round(mean(lengths), 1),
        "longest": lengths[-1],
    }


def simulation_lines(simulation: Simulation, width: int) -> Iterator[Text]:
    games, name = len(simulation.played), simulation.position.ruleset.files.name
    start = f"{simulation.position_name}, seed {simulation.seed}"
    stopped = (
        f" (stopped early: {simulation.asked:,} were asked for)" if games < simulation.asked else ""
    )
    yield Text(
        f"{counted(games, 'random game')} of {name}, {start}{stopped}",
        "bold",
    )
    others = {"draws": "draw", "no victory": "undecided", "faults": "fault"}
    wins = simulation.wins
    rows = {f"{player} wins": count for player, count in wins.items() if count or len(wins) < 4}
    rows |= {
        label: simulation.count(ending)
        for label, ending in others.items()
        if simulation.count(ending)
    }
    for label, count in rows.items() if games else ():
        low, high = wilson_interval(count, games)
        figures = (
            f"  {label:<{max(map(len, rows))}}  {count:>{len(str(games))}}  {count / games:6.1%}"
        )
        yield Text.assemble(
            figures, (f"  (95%: {low:5.1%} to {high:6.1%})  ", "dim"), bar(count / games)
        )
    if lengths := _lengths(simulation):
        yield Text(
            "Length in answers: " + ", ".join(f"{key} {value:,}" for key, value in lengths.items())
        )
    if unused := simulation.unused_sections():
        yield Text(f"{counted(len(unused), 'section')} never came up:")
        if len(unused) > _MOST_TITLED:
            yield from wrapped(" ".join(map(str, unused)), width, "  ")
        else:
            yield from (Text.assemble("  ", citation_text(each)) for each in unused)
    if assumptions := simulation.position.assumptions(simulation.cited):
        yield from wrapped(
            f"These games rest on {counted(len(assumptions), 'assumption')}.", width, style="yellow"
        )
    for fault in simulation.faults:
        yield Text()
        yield from diagnostic_lines(fault.diagnostic)
        yield Text.assemble(
            f"  in {counted(fault.games, 'game')}; see it with: ",
            (f"hexlex replay {fault.record}", "bold"),
        )
    if not simulation.faults:
        yield Text("No faults.", "bold green")


def simulation_json(simulation: Simulation) -> dict[str, Any]:
    games = len(simulation.played)
    return {
        "games": games,
        "interrupted": games < simulation.asked,
        "seed": simulation.seed,
        "wins": simulation.wins,
        "intervals": {
            player: wilson_interval(count, games) for player, count in simulation.wins.items()
        },
        "draws": simulation.count("draw"),
        "undecided": simulation.count("undecided"),
        "lengths": _lengths(simulation),
        "unused_sections": [each.citation for each in simulation.unused_sections()],
        "faults": [
            diagnostic_json(each.diagnostic)
            | {"games": each.games, "game": each.example, "record": str(each.record)}
            for each in simulation.faults
        ],
    }
