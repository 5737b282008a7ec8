"""How often the computer wins, for the tables of docs/computer.md.

`python -m benchmarks.strength 10` plays ten times as many games. Names after it pick tables.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from time import process_time

from benchmarks.peers.garrison import Garrison
from hexlex.analysis.intervals import wilson_interval
from hexlex.core.values import winners
from hexlex.game.players import Answerer, Chance, Seats, player_names
from hexlex.game.session import Session
from hexlex.game.starts import starting_position
from hexlex.loading.position import Position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.opponent.computer import Briefings, Computer

ROOT = Path(__file__).parents[1]
_HOMES = ("examples", "rulesets", "benchmarks/rulesets")
FIRST_SEED = 1000  # The weights were set on games with lower seeds.
RANDOM, BY_HAND = "random", "by hand"
# Each game, with how many are played on each side.
AGAINST_RANDOM = {
    "ford": 100,
    "spring_tide": 60,
    "patton": 12,
    "napoleon": 40,
    "aslsk3": 60,
    "beacons": 20,
    "salt_road": 20,
    "attaque": 30,
}
WITH_ADVICE = {"spring_tide": 60, "aslsk3": 60}
AGAINST_GREEDY = {"ford": 100, "patton": 20, "napoleon": 50}
AGAINST_ITSELF = {
    "ford": 100,
    "ford garrison": 100,
    "spring_tide": 200,
    "patton": 10,
    "patton alerted": 30,
    "napoleon": 40,
    "aslsk3": 60,
    "aslsk3 held": 60,
    "beacons": 60,
    "salt_road": 20,
    "salt_road vanguard": 20,
    "attaque": 20,
}


class Match:
    """The games of one position."""

    def __init__(self, name: str, *options: str, takes_advice: bool = False) -> None:
        ruleset, _, scenario = name.partition(" ")
        folders = (ROOT / each / ruleset for each in _HOMES)
        loaded = LoadedRuleset(next(filter(Path.is_dir, folders)), options).require_sound()
        self.position: Position = starting_position(loaded, scenario or None)[1]
        self.sides = player_names(loaded.rulebook)[:2]
        self._briefings = Briefings(takes_advice=takes_advice)

    def wins(self, side: str, players: Mapping[str, int | str], games: int) -> int:
        """A draw or a fault is no win."""
        count = 0
        for seed in range(FIRST_SEED, FIRST_SEED + games):
            seated: dict[str, Answerer] = {
                name: Computer(each, seed, self._briefings) if isinstance(each, int) else Garrison()
                for name, each in players.items()
                if each != RANDOM
            }
            session = Session.start(
                self.position, "", Seats(Chance(seed), frozenset(["all"]), False, seated)
            )
            session.run_on()
            count += side in winners(session.victory)
        return count

    def on_each_side(self, level: int, other: int | str, games: int) -> list[int]:
        return [
            self.wins(side, dict.fromkeys(self.sides, other) | {side: level}, games)
            for side in self.sides
        ]


def share(wins: int, games: int) -> str:
    low, high = wilson_interval(wins, games)
    return f"{wins} of {games} ({low:.0%} to {high:.0%})"


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def against(
    other: int | str, counts: Mapping[str, int], times: int, *, advised: bool = False
) -> None:
    for name, count in counts.items():
        match, games = Match(name, takes_advice=advised), count * times
        wins = match.on_each_side(2, other, games)
        sides = (f"{side}: {share(it, games)}" for side, it in zip(match.sides, wins, strict=True))
        row(name, *sides, share(sum(wins), 2 * games))


def against_a_garrison(times: int) -> None:
    for options in ((), ("declared",)):
        match, games = Match("capital", *options), 32 * times
        wins = (match.wins("invader", {"invader": it, "defender": BY_HAND}, games) for it in (1, 2))
        row(" ".join(["capital", *options]), *(share(each, games) for each in wins))


def against_itself(times: int) -> None:
    for name, count in AGAINST_ITSELF.items():
        match, games = Match(name, takes_advice=True), count * times
        first = match.sides[0]
        row(
            name,
            f"{first}: {share(match.wins(first, dict.fromkeys(match.sides, 2), games), games)}",
        )


def the_clock(times: int) -> None:
    """Both sides play at one level, for ten turns each. Reading the rules is included."""
    for level in (1, 2, 3):
        match, start = Match("patton"), process_time()
        match.wins("", dict.fromkeys(match.sides, level), times)
        row(level, f"{(process_time() - start) / (20 * times):.2f} s")


TABLES: dict[str, Callable[[int], None]] = {
    "random": lambda times: against(RANDOM, AGAINST_RANDOM, times),
    "advised": lambda times: against(RANDOM, WITH_ADVICE, times, advised=True),
    "greedy": lambda times: against(1, AGAINST_GREEDY, times),
    "garrison": against_a_garrison,
    "itself": against_itself,
    "clock": the_clock,
}


def report(times: int = 1, *names: str) -> None:
    for name in names or TABLES:
        print(f"\n{name}")
        TABLES[name](times)


if __name__ == "__main__":
    report(*map(int, sys.argv[1:2]), *sys.argv[2:])
