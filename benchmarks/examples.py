"""What `check` and `test` cost in a game of 5,000 hexes, 1,000 counters and 500 sections.

Each command runs as a process of its own, and is measured whole, start-up included.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import fields
from hexlex.loading.ruleset import LoadedRuleset

_EXAMPLES, _SECTIONS = 250, 500
_GOAL_SECONDS, _GOAL_MEGABYTES = 5, 150
_NEW_PIECE = "pieces: {extra: {counter: infantry, side: red, at: none}}"
# What each example adds to its title and its step.
SET_UPS = {
    "the scenario as it is": "scenario: field",
    "the scenario, with a piece changed": "scenario: field\npieces: {u$: {reduced: true}}",
    "the scenario, with a piece added": f"scenario: field\n{_NEW_PIECE}",
    "one piece on the map": f"map: field\n{_NEW_PIECE}",
    "the scenario, with a fixed field changed": "scenario: field\npieces: {u$: {strength: 9}}",
}
# A child's peak starts from the size of its parent, so a small process stands between.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


def large_game(
    folder: Path, columns: int = 100, rows: int = 50, units: int = 1000, sections: int = _SECTIONS
) -> Path:
    """The tutorial game on a large field, filled up with rules that are each amended once."""
    fields.random_field(columns, rows, units).write(folder)
    own = len(LoadedRuleset(folder).rulebook.sections)
    rules = [
        f"[9.{n // 2}] Rule\nrule r{n // 2}(u: Unit) -> int = u.strength + {n // 2}\n"
        if n % 2 == 0
        else f"[9.{n // 2}.1] Exception\nmodify r{n // 2}(u) by 1 when u.reduced\n"
        for n in range(sections - own)
    ]
    (folder / "rules" / "9-more.rules").write_text("".join(rules))
    return folder


def write_examples(folder: Path, set_up: str, count: int = _EXAMPLES) -> None:
    shutil.rmtree(folder / "examples", ignore_errors=True)
    (folder / "examples").mkdir()
    for n in range(count):
        piece, rule = "extra" if "extra" in set_up else f"u{n}", n % 200
        step = f"  - expect:\n      r{rule}({piece}) > {rule}: true\n"
        text = f"title: Example {n}\n{set_up.replace('$', str(n))}\nsteps:\n{step}"
        (folder / "examples" / f"e{n}.yaml").write_text(text)


def measure(command: str, folder: Path) -> tuple[float, float]:
    """Processor seconds, and the most megabytes that the process held."""
    line = [sys.executable, "-c", _MEASURE, sys.executable, "-m", "hexlex", command, str(folder)]
    seconds, memory = map(float, subprocess.check_output(line).split())
    return seconds, memory / (2**20 if sys.platform == "darwin" else 2**10)


def report() -> None:
    print(f"\n| {_EXAMPLES} examples, each of | `check` | `test` |\n|---|---|---|")
    with TemporaryDirectory() as name:
        folder = large_game(Path(name) / "large")
        for title, set_up in {"(no examples)": "", **SET_UPS}.items():
            write_examples(folder, set_up, _EXAMPLES if set_up else 0)
            cells = (
                f"{seconds:.1f} s, {megabytes:.0f} MB"
                + " (missed)" * (seconds > _GOAL_SECONDS or megabytes > _GOAL_MEGABYTES)
                for seconds, megabytes in (measure(each, folder) for each in ("check", "test"))
            )
            print(f"| {title} | {' | '.join(cells)} |", flush=True)
