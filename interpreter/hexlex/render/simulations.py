"""The report of a run of random games."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from statistics import mean, median_low
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hexlex.analysis.intervals import wilson_interval
from hexlex.analysis.simulation import Simulation
from hexlex.core.wording import counted
from hexlex.render.boards import flowed
from hexlex.render.diagnostics import diagnostic_json, diagnostic_lines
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
    yield Text(f"{counted(games, 'random game')} of {name}, {start}", "bold")
    if games < simulation.asked:
        yield Text(f"Stopped early: {simulation.asked:,} were asked for.", "yellow")
    if not games:
        return
    yield from _ending_lines(simulation, width)
    if lengths := _lengths(simulation):
        figures = ", ".join(f"{name} {length:,}" for name, length in lengths.items())
        yield Text(f"Length in answers: {figures}")
    yield from _unused_lines(simulation, width)
    if assumptions := simulation.position.assumptions(simulation.cited):
        yield Text(f"These games rest on {counted(len(assumptions), 'assumption')}.", "yellow")
    for fault in simulation.faults:
        yield Text()
        yield from diagnostic_lines(fault.diagnostic)
        met = f"  in {counted(fault.games, 'game')}; "
        if fault.record:
            command = shlex.join(["hexlex", "replay", str(fault.record)])
            yield Text.assemble(met, "see it with: ", (command, "bold"))
        else:
            yield Text(f"{met}no record was saved: {fault.unsaved_because}")
    if not simulation.faults:
        yield Text("No faults.", "bold green")


def _ending_lines(simulation: Simulation, width: int) -> Iterator[Text]:
    games, wins = len(simulation.played), simulation.wins
    rows = {f"{player} wins": count for player, count in wins.items() if count or len(wins) < 4}
    for label, ending in {"draws": "draw", "no victory": "undecided", "faults": "fault"}.items():
        if count := simulation.count(ending):
            rows[label] = count
    column = max(map(cell_len, rows))
    for label, count in rows.items():
        low, high = wilson_interval(count, games)
        line = Text.assemble(
            f"  {set_cell_size(label, column)}  {count:>{len(str(games))}}  {count / games:6.1%}",
            (f"  (95%: {low:5.1%} to {high:6.1%})  ", "dim"),
        )
        line.append_text(bar(count / games, min(_BAR, max(width - cell_len(line.plain), 0))))
        line.rstrip()
        yield line


def _unused_lines(simulation: Simulation, width: int) -> Iterator[Text]:
    unused = simulation.unused_sections()
    if unused:
        yield Text(f"{counted(len(unused), 'section')} never came up:")
    if len(unused) > _MOST_TITLED:
        yield from flowed((Text(str(each), "cyan") for each in unused), width, "  ", " ")
    else:
        yield from (Text.assemble("  ", citation_text(each)) for each in unused)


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
            | {
                "games": each.games,
                "game": each.example,
                "record": each.record and str(each.record),
            }
            for each in simulation.faults
        ],
    }
