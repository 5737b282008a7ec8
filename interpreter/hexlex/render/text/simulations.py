"""The report of a run of games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from statistics import mean, median_low
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hexlex.analysis.intervals import wilson_interval
from hexlex.analysis.simulation.end_values import Spread
from hexlex.analysis.simulation.games import RandomGames
from hexlex.core.shells import command_line
from hexlex.core.values import show
from hexlex.core.wording import counted, joined
from hexlex.render.text.boards import flowed
from hexlex.render.text.diagnostics import diagnostic_json, diagnostic_lines
from hexlex.render.text.explanations import assumptions_data
from hexlex.render.text.traces import citation_text
from hexlex.runtime.plain import json_value

_BAR = 30
_MOST_TITLED = 12
_MOST_ROWS, _LONGEST_LABEL = 20, 40


def bar(share: float, width: int = _BAR) -> Text:
    eighths = round(share * width * 8)
    return Text("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip(), "cyan")


def _lengths(simulation: RandomGames) -> dict[str, float] | None:
    lengths = simulation.lengths
    if not lengths:
        return None
    return {
        "shortest": lengths[0],
        "median": median_low(lengths),
        "mean": round(mean(lengths), 1),
        "longest": lengths[-1],
    }


def caveat(simulation: RandomGames) -> str:
    """Who played, since wins say as much of the players as of the game."""
    computer, players = simulation.computer, simulation.wins
    levels = sorted(set(computer.values()))
    if not computer:
        return "This is the balance between random players, which says little of real ones."
    if len(levels) == 1 and computer.keys() >= players.keys():
        who = f"the computer on every side, at level {levels[0]}"
    else:
        seats = [f"the computer as {name} at level {level}" for name, level in computer.items()]
        who = joined(seats + ["the rest at random"] * bool(players.keys() - computer.keys()))
    return f"This is the balance between these players: {who}. People may find another."


def simulation_lines(simulation: RandomGames, width: int) -> Iterator[Text]:
    games, name = len(simulation.played), simulation.position.ruleset.files.name
    start = f"{simulation.position_name}, seed {simulation.seed}"
    noun = "game" if simulation.computer else "random game"
    yield Text(f"{counted(games, noun)} of {name}, {start}", "bold")
    if games < simulation.asked:
        yield Text(f"Stopped early: {simulation.asked:,} were asked for.", "yellow")
    if simulation.stopped_by:
        yield from diagnostic_lines(simulation.stopped_by)
    if not games:
        return
    yield from _ending_lines(simulation, width)
    if lengths := _lengths(simulation):
        figures = ", ".join(f"{name} {length:,}" for name, length in lengths.items())
        yield Text(f"Length in answers: {figures}")
    for spread in simulation.spreads():
        yield from _spread_lines(spread, width)
    yield from _unused_lines(simulation, width)
    if assumptions := simulation.assumptions:
        yield Text(f"These games rest on {counted(len(assumptions), 'assumption')}.", "yellow")
    for fault in simulation.faults:
        yield Text()
        yield from diagnostic_lines(fault.diagnostic)
        met = f"  in {counted(fault.games, 'game')}; "
        if fault.record:
            command = command_line("hexlex", "replay", str(fault.record))
            yield Text.assemble(met, "see it with: ", (command, "bold"))
        else:
            yield Text(f"{met}no record was saved: {fault.unsaved_because}")
    if not simulation.faults:
        yield Text("No faults.", "bold green")


def _ending_lines(simulation: RandomGames, width: int) -> Iterator[Text]:
    games, wins = len(simulation.played), simulation.wins
    rows = {f"{player} wins": count for player, count in wins.items() if count or len(wins) < 4}
    for label, ending in {"draws": "draw", "no victory": "undecided", "faults": "fault"}.items():
        if count := simulation.count(ending):
            rows[label] = count
    return _share_lines(list(rows.items()), games, width)


def _share_lines(rows: list[tuple[str, int]], games: int, width: int) -> Iterator[Text]:
    column = max((cell_len(label) for label, _ in rows), default=0)
    for label, count in rows:
        low, high = wilson_interval(count, games)
        line = Text.assemble(
            f"  {set_cell_size(label, column)}  {count:>{len(str(games))}}  {count / games:6.1%}",
            (f"  (95%: {low:5.1%} to {high:6.1%})  ", "dim"),
        )
        line.append_text(bar(count / games, min(_BAR, max(width - cell_len(line.plain), 0))))
        line.rstrip()
        yield line


def _figures(spread: Spread) -> dict[str, Fraction]:
    if not (numbers := spread.numbers):
        return {}
    middle = {"median": median_low(numbers), "mean": mean(numbers)}
    return {"least": numbers[0], **middle, "most": numbers[-1]}


def _decimal(number: Fraction) -> str:
    """To two places, in whole numbers: a value may be too large for a float."""
    whole, cents = divmod(round(abs(number) * 100), 100)
    return f"{'-' * (number < 0 < whole + cents)}{whole}.{cents:02}"


def _spread_lines(spread: Spread, width: int) -> Iterator[Text]:
    figures = ", ".join(
        f"{name} {_decimal(number) if name == 'mean' else show(number)}"
        for name, number in _figures(spread).items()
    )
    ending = f" at the end of {counted(spread.games, 'game')}{': ' * bool(figures)}{figures}"
    yield Text.assemble((spread.expression, "bold"), ending)
    yield from _share_lines(_spread_rows(spread), spread.games, width)
    for why, count in list(spread.failures.items())[:_MOST_ROWS]:
        yield Text(f"  no value in {counted(count, 'game')}: {why}", "red")


def _spread_rows(spread: Spread) -> list[tuple[str, int]]:
    """Too many numbers are put in equal ranges; of other values, the rarest share a row."""
    rows = [
        (each.text if len(each.text) <= _LONGEST_LABEL else each.text[:_LONGEST_LABEL] + "…", count)
        for each, count in spread.counts.items()
    ]
    if len(rows) <= _MOST_ROWS:
        return rows
    if not (numbers := spread.numbers):
        rest = rows[_MOST_ROWS - 1 :]
        return [*rows[: _MOST_ROWS - 1], (f"{len(rest)} others", sum(count for _, count in rest))]
    least = floor(numbers[0])
    size = ceil(Fraction(floor(numbers[-1]) - least + 1, _MOST_ROWS))
    counts = Counter(least + (each - least) // size * size for each in numbers)
    are_whole = all(each.denominator == 1 for each in numbers)
    return [
        (f"{low}..{low + size - 1}" if are_whole else f"{low} to under {low + size}", counts[low])
        for low in range(least, max(counts) + 1, size)
    ]


def _spread_json(spread: Spread) -> dict[str, Any]:
    figures = _figures(spread)
    return {
        "expression": spread.expression,
        "outcomes": [{"value": each.json, "games": n} for each, n in spread.counts.items()],
        "mean": json_value(figures["mean"]) if figures else None,
        "failures": [{"message": why, "games": n} for why, n in spread.failures.items()],
    }


def _unused_lines(simulation: RandomGames, width: int) -> Iterator[Text]:
    unused = simulation.unused_sections()
    if unused:
        yield Text(f"{counted(len(unused), 'section')} never came up:")
    if len(unused) > _MOST_TITLED:
        yield from flowed((Text(str(each), "cyan") for each in unused), width, "  ", " ")
    else:
        yield from (Text.assemble("  ", citation_text(each)) for each in unused)


def simulation_json(simulation: RandomGames) -> dict[str, Any]:
    games = len(simulation.played)
    return {
        "games": games,
        "interrupted": games < simulation.asked,
        "diagnostics": [diagnostic_json(simulation.stopped_by)] if simulation.stopped_by else [],
        "seed": simulation.seed,
        "computer": simulation.computer,
        "wins": simulation.wins,
        "intervals": {
            player: wilson_interval(count, games) for player, count in simulation.wins.items()
        },
        "draws": simulation.count("draw"),
        "undecided": simulation.count("undecided"),
        "lengths": _lengths(simulation),
        "of": list(map(_spread_json, simulation.spreads())),
        "unused_sections": [each.citation for each in simulation.unused_sections()],
        **assumptions_data(simulation.assumptions),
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
