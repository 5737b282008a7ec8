"""Whole games: beside the first release, through the public API, and at ten times the size."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import hexlex
from benchmarks import fields, player
from benchmarks.examples import large_game
from benchmarks.timing import Row, Timing, Work, timed

ROOT = Path(__file__).parent.parent
RELEASE = "5e17fa5"
# A title, the ruleset's folder, the games in a round, and how many times as fast they should be.
_GAMES = [
    ("Patton", "rulesets/patton", 1, 5),
    ("napoleon", "rulesets/napoleon", 15, 3),
    ("aslsk3", "rulesets/aslsk3", 15, 3),
    ("spring_tide", "examples/spring_tide", 30, 3),
]
_WARMING_ROUNDS = 3
Player = Callable[[str, str, int, Iterator[int]], Timing]


def _unpack_release(folder: Path) -> bool:
    try:
        command = ["git", "archive", RELEASE]
        archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        print(
            f"The rows beside the first release are left out: `git archive {RELEASE}` failed. They"
            " need git, and a clone with the whole history (`git fetch --unshallow`).",
            file=sys.stderr,
        )
        return False
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return True


@contextmanager
def _player_of(project: Path) -> Iterator[Player]:
    """A process that plays with the hexlex of a checkout."""
    environment = {**os.environ, "PYTHONPATH": str(project / "interpreter")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, player.__file__], env=environment, **pipes) as process:

        def play(way: str, ruleset: str, games: int, firsts: Iterator[int]) -> Timing:
            order = way, ruleset, "demo", next(firsts), games
            print(json.dumps(order), file=process.stdin, flush=True)
            return tuple(json.loads(process.stdout.readline()))

        yield play


def beside_the_release(way: str) -> Iterator[Row]:
    """Both play the release's own rulesets, with new seeds in each round."""
    with TemporaryDirectory() as name:
        if not _unpack_release(release := Path(name)):
            return
        with _player_of(ROOT) as new, _player_of(release) as old:
            for title, folder, games, times in _GAMES:
                ours, theirs = (
                    partial(each, way, str(release / folder), games, count(0, games))
                    for each in (new, old)
                )
                for _ in range(_WARMING_ROUNDS):
                    ours(), theirs()
                work = f"random games of {title}" + " in `simulate`" * (way == "simulate")
                yield Row(
                    f"{work}, {games} a round",
                    f"commit {RELEASE}",
                    1 / times,
                    lambda ours=ours: ours,
                    theirs,
                    rounds=7,
                    timer=lambda work: work(),
                )


def playouts() -> Iterator[Row]:
    def through_the_api(start: hexlex.Game, number: int) -> tuple[str, float]:
        game, random = start.copy(), Random(f"0:{number}")
        while game.request:
            game.answer(game.random_answer(random))
        return game.winner, random.random()

    for title, ruleset, name, games in [
        ("the tutorial game", fields.FORD, "crossing", 100),
        ("spring_tide", ROOT / "examples" / "spring_tide", "demo", 40),
    ]:
        start, position = hexlex.load(ruleset).start(name), player.load(ruleset, name)

        def ours(start: hexlex.Game = start, games: int = games) -> list[object]:
            return [through_the_api(start, number) for number in range(games)]

        def theirs(position: object = position, games: int = games) -> list[object]:
            return [player.bare(position, number)[1:] for number in range(games)]

        ours(), theirs()
        work = f"{games} playouts of {title} through the public API"
        yield Row(work, "the bare machine", 1.3, lambda ours=ours: ours, theirs)


def _steps_of(folder: Path) -> dict[str, Work]:
    """Ways to take a whole game's moves and passes, each giving the seconds for 1,000 of them."""
    ruleset, random, answers = hexlex.load(folder), Random(1), []
    game = (start := ruleset.start("field")).copy()
    start.save(folder / "none.jsonl")
    while game.request:
        answer = game.random_answer(random)
        answers.append(answer if answer[0] == "move" else "pass")
        game.answer(answers[-1])
    game.save(folder / "all.jsonl")

    def play() -> Timing:
        fresh = start.copy()
        return timed(lambda: [*map(fresh.answer, answers)])[0] / len(answers) * 1000, None

    def replay() -> Timing:
        every, none = (
            timed(partial(ruleset.resume, folder / f"{it}.jsonl")) for it in ("all", "none")
        )
        return (every[0] - none[0]) / len(answers) * 1000, None

    return {"play": play, "replay": replay}


def steps() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        large = _steps_of(large_game(Path(name) / "large"))
        small = _steps_of(large_game(Path(name) / "small", 25, 20, 100, 50))
        for way, ours in large.items():
            work = f"1,000 steps of {way}: 5,000 hexes, 1,000 counters, 500 sections"
            peer = "a tenth of each"
            yield Row(work, peer, 1.5, lambda ours=ours: ours, small[way], 7, lambda work: work())


ROWS: dict[str, Callable[[], Iterator[Row]]] = {
    "release": partial(beside_the_release, "bare"),
    "simulate": partial(beside_the_release, "simulate"),
    "api": playouts,
    "steps": steps,
}
