"""How time and memory grow with ten times the hexes, pieces, sections or record.

Each size runs in a process of its own, after the imports, and the two sizes take turns.
"""

from __future__ import annotations

import json
import resource
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import hexlex
from benchmarks import fields
from benchmarks.rows import load, moves_and_queries
from benchmarks.timing import Work, timed

_ROUNDS = 7


def _played(ruleset: Path, answers: int) -> hexlex.Game:
    game, random = hexlex.load(ruleset).start("field"), Random(1)
    for _ in range(answers):
        if game.request:
            game.answer(game.random_answer(random))
    return game


def _load_and_play(folder: Path, columns: int, rows: int, units: int) -> Work:
    ruleset = fields.random_field(columns, rows, units).write(folder / "ford")
    return lambda: _played(ruleset, 100)


def hexes(folder: Path, size: int) -> Work:
    return _load_and_play(folder, size // 200, 200, 200)


def pieces(folder: Path, size: int) -> Work:
    return _load_and_play(folder, 100, 100, size)


def monster(folder: Path, size: int) -> Work:
    return _load_and_play(folder, 200, 200, size)


def sections(folder: Path, size: int) -> Work:
    """Half are rules and half amend them. All are checked, compiled and run."""
    count = size // 2
    rules = [
        f"[{n}] Rule\nrule r{n}(x: int) -> int = x + {n}\n"
        f"[{n}.1] Exception\nmodify r{n}(x) by 1 when x > {n}\n"
        for n in range(count)
    ]
    groups = [range(first, min(first + 50, count)) for first in range(0, count, 50)]
    calls = [f"sum({{{', '.join(f'r{n}(7)' for n in group)}}})" for group in groups]
    (folder / "rules").mkdir()
    (folder / "rules" / "all.rules").write_text("".join(rules))
    (folder / "ruleset.yaml").write_text("language: 1\nname: many\ntitle: Many sections\n")
    return lambda: hexlex.load(folder).explain(f"sum({{{', '.join(calls)}}})").value


def record(folder: Path, size: int) -> Work:
    (folder / "rules").mkdir()
    (folder / "rules" / "all.rules").write_text(
        "var total: int = 0\n[1] Play\nprocedure play():\n"
        "    while true:\n        roll die = d6\n        set total += die\n"
    )
    (folder / "ruleset.yaml").write_text("language: 1\nname: long\ntitle: A long game\n")
    ruleset = hexlex.load(folder)
    game = ruleset.start()
    for number in range(size):
        game.answer([number % 6 + 1])
    game.save(folder / "long.jsonl")
    return lambda: ruleset.resume(folder / "long.jsonl")


def search(folder: Path, size: int) -> Work:
    """The same density of units on either map, each asked once, so that no cost is known yet."""
    position = load(
        fields.random_field(size // 200, 200, size // 20).write(folder / "ford"), "field"
    )
    return moves_and_queries(position, 200)


Case = Callable[[Path, int], Work]
CASES: list[tuple[str, Case, int]] = [
    ("hexes: load, and play 100 answers", hexes, 4_000),
    ("pieces: load, and play 100 answers", pieces, 200),
    ("sections: check, compile and run them all", sections, 500),
    ("answers in a record: verify it", record, 2_000),
    ("hexes: 200 single moves' searches", search, 4_000),
]


def _measure(case: Case, size: int, *how: str) -> list[float]:
    """Seconds, or with `memory` the megabytes that the work allocates; then the process's."""
    command = [sys.executable, "-m", "benchmarks.growth", case.__name__, str(size), *how]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def report() -> None:
    print("\n| Ten times the | From | Time | Ratio | Memory | Ratio |\n|---|---|---|---|---|---|")
    for title, case, size in CASES:
        sizes = size, size * 10
        pairs = [[_measure(case, each)[0] for each in sizes] for _ in range(_ROUNDS)]
        time, more_time = map(median, zip(*pairs, strict=True))
        memory, more_memory = (_measure(case, each, "memory")[0] for each in sizes)
        times = f"{time:.2f} to {more_time:.2f} s | {median(b / a for a, b in pairs):.1f}"
        memories = f"{memory:.1f} to {more_memory:.1f} MB | {more_memory / memory:.1f}"
        print(f"| {title} | {size:,} | {times} | {memories} |", flush=True)
    seconds, peak = _measure(monster, 2000)
    print(f"\n200x200 hexes, 2,000 pieces, 100 answers: {seconds:.1f} s, {peak:.0f} MB in all")


def _run_alone(name: str, size: str, memory: str = "") -> None:
    hexlex.load(fields.FORD).explain("1", position="crossing")  # Imports, and the parser.
    with TemporaryDirectory() as folder:
        work = globals()[name](Path(folder), int(size))
        if memory:
            tracemalloc.start()
        seconds, _ = timed(work)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    print(json.dumps([tracemalloc.get_traced_memory()[1] / 2**20 if memory else seconds, peak]))


if __name__ == "__main__":
    _run_alone(*sys.argv[1:])
