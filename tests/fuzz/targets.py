"""What the fuzzer feeds. An input's first byte picks a file of a ruleset; the rest is its text."""

from __future__ import annotations

import ast
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from textwrap import dedent

import hexlex
from hexlex.analysis.checkup import check_ruleset
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.safety import plain_text
from hexlex.render.text.diagnostics import diagnostic_lines

ROOT = Path(__file__).parent.parent.parent
FORD = ROOT / "examples" / "ford"
SMALL = hexlex.Limits(
    places=2_000,
    pieces=200,
    table_cells=2_000,
    steps=30_000,
    game_steps=300_000,
    call_depth=50,
    list_length=1_000,
    dice=50,
    answers=50,
    trace_events=2_000,
)
_MANIFEST = "language: 1\nname: sample\ntitle: A sample\nplayers: Side\noptions: {mud: Mud.}\n"
_TABLES = """
enum Side = blue, red
enum Result = AL, NE, DR
record Row:
    cost: number
    sides: list of Side
    result: Result?
[1] Tables
rule probe() -> text = "{t(%s)}"
table t(%s) -> %s from "t.csv"
"""
_CSV = [
    (
        "1, 1",
        "die: 1..3, odds: number",
        "Result",
        "die \\ odds,1:2,1:1\n1..2,AL,NE?\n3,?,DR,# Lost",
    ),
    ("red", "s: Side", "Row", 's,cost,sides,result\nblue,1/2,"blue, red",AL\nelse,2?,{},none'),
    (
        "title(red), 1, 2",
        "gun: text, n: int, r: 0..",
        "int",
        "gun,n \\ r,0..1,2..\nRed,*,1,2\nb,..0,3,4",
    ),
    ("true", "b: bool", "list of Row", 'b,v\n*,"{Row(cost=1, sides={red}, result=DR)}"'),
]
_LISTED = {
    "rules/main.rules": "enum Side = blue, red\nkind Place:\n  cost: number = 1\n"
    "kind Edge:\n  river: bool = false\nkind Unit:\n  side: Side\n  var at: Place?\n"
    "[1] T\nrule probe() -> int = 1",
    "maps/m.yaml": "grid: {columns: 3, rows: 3}\nplaces: places.csv\nedges: edges.csv",
    "scenarios/s.yaml": "map: m\npieces: {a: {counter: b}}",
    "counters.csv": "Units\nId;Kind;Counter;Side;At\na;Unit;;Red;101\nb;;a;blue?;",
    "places.csv": 'hex\tcost\tassumed\n101\t1,5\n"0202, 0303"\t?\tLost',
    "edges.csv": "between,river\n101/102,TRUE",
}


@dataclass
class Slot:
    folder: Path
    relative: str
    seeds: list[bytes]


class Target:
    def __init__(self, slots: list[Slot], exercise: Callable[[Slot], None]) -> None:
        self._slots = slots
        self._exercise = exercise

    def seeds(self) -> Iterator[bytes]:
        for number, slot in enumerate(self._slots):
            yield from (bytes([number]) + seed for seed in slot.seeds)

    def run(self, data: bytes) -> None:
        slot = self._slots[data[0] % len(self._slots) if data else 0]
        path = slot.folder / slot.relative
        original = path.read_bytes()
        path.write_bytes(data[1:])
        try:
            self._exercise(slot)
        except hexlex.HexlexError as failure:
            _show(failure.diagnostics)
        finally:
            path.write_bytes(original)


def _show(diagnostics: Sequence[hexlex.Diagnostic]) -> None:
    for each in diagnostics[:3]:
        plain_text(diagnostic_lines(each)).encode()


def _ford(work: Path, *without: str) -> Path:
    shutil.rmtree(work, ignore_errors=True)
    return shutil.copytree(FORD, work, ignore=shutil.ignore_patterns(*without))


def _made(folder: Path, files: dict[str, str]) -> Path:
    for name, text in {"ruleset.yaml": _MANIFEST, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def _own_files(*patterns: str) -> list[bytes]:
    paths = (path for pattern in patterns for path in sorted(ROOT.glob(pattern)))
    return [path.read_bytes() for path in paths]


def _texts_in_tests(pattern: str, *marks: str) -> list[bytes]:
    """The tests' own snippets are small, and between them use every feature."""
    nodes = (node for text in _own_files(pattern) for node in ast.walk(ast.parse(text)))
    texts = (node.value for node in nodes if isinstance(node, ast.Constant))
    return [
        dedent(text).encode(errors="replace")
        for text in texts
        if isinstance(text, str) and any(mark in text for mark in marks)
    ]


def _play(game: hexlex.Game, answers: int) -> hexlex.Game:
    random = Random(1)
    for _ in range(answers):
        if game.request:
            game.answer(game.random_answer(random))
    return game


def _check_and_run(slot: Slot) -> None:
    loaded = LoadedRuleset(slot.folder, limits=SMALL).require_sound()
    ruleset = hexlex.Ruleset(loaded)
    _show(check_ruleset(loaded).diagnostics)
    str(ruleset.test())
    routines = loaded.rulebook.routines
    for name in [name for name, each in routines.items() if len(each.parameters) < 2][:8]:
        if name != "play":
            with suppress(hexlex.HexlexError):
                argument = "2" * len(routines[name].parameters)
                str(ruleset.explain(f"{name}({argument})", seed=1))
    _play(ruleset.start(next(iter(loaded.files.scenarios), None)), 10)


def rules(work: Path) -> Target:
    ford = _ford(work / "ford", "marching.yaml", "zones.yaml")
    slots = [
        Slot(ford, f"rules/{path.name}", [path.read_bytes()])
        for path in sorted(FORD.glob("rules/*"))
    ]
    seeds = _own_files("tests/checker/errors/*", "examples/dice_battle/rules/*")
    for package in ("syntax", "checker", "compiler", "runtime"):
        seeds += _texts_in_tests(f"tests/{package}/*.py", "[1]")
    for name, manifest in ("sides", _MANIFEST), ("plain", _MANIFEST.replace("players", "# ")):
        alone = _made(work / name, {"ruleset.yaml": manifest, "rules/main.rules": ""})
        fitting = [seed for seed in seeds if (b"enum Side" in seed) == (name == "sides")]
        slots.append(Slot(alone, "rules/main.rules", fitting))
    return Target(slots, _check_and_run)


def _read_data(slot: Slot) -> None:
    ruleset = hexlex.load(slot.folder, limits=SMALL)
    if slot.relative.startswith("examples"):
        str(ruleset.test())
    elif slot.relative.startswith("maps"):
        ruleset.graph()
    else:
        ruleset.graph("crossing")


def yaml(work: Path) -> Target:
    ford = _ford(work / "ford", "examples")
    _made(ford, {"ruleset.yaml": (FORD / "ruleset.yaml").read_text(), "examples/one.yaml": ""})
    types = (FORD / "rules" / "1-game.rules").read_text().partition("[1.1]")[0]
    files = {name: (FORD / name).read_text() for name in ("counters.yaml", "maps/valley.yaml")}
    files["scenarios/crossing.yaml"] = (FORD / "scenarios" / "crossing.yaml").read_text()
    state = "var turn: 1..9 = 1\nvar points(side: Side): number = 0\nvar held: list of Unit = {}\n"
    # Without the rules, a file is tried many times faster.
    bare = _made(work / "bare", {"rules/main.rules": types + state, **files})
    maps = _own_files("examples/*/maps/*", "rulesets/*/maps/*")
    maps += _texts_in_tests("tests/board/*.py", "grid:", "places:", "join")
    positions = _own_files("examples/*/scenarios/*")
    positions += _texts_in_tests("tests/loading/*.py", "pieces:", "state:")
    examples = _own_files("examples/ford/examples/*")
    examples += _texts_in_tests("tests/analysis/test_worked_examples.py", "steps:")
    slots = [
        Slot(bare, "ruleset.yaml", _own_files("*/*/ruleset.yaml")),
        Slot(bare, "counters.yaml", _own_files("*/*/counters.yaml")),
        Slot(bare, "maps/valley.yaml", maps),
        Slot(bare, "scenarios/crossing.yaml", positions),
        Slot(ford, "examples/one.yaml", examples),
    ]
    return Target(slots, _read_data)


def _read_table(slot: Slot) -> None:
    position = "s" if slot.relative in _LISTED else None
    str(hexlex.load(slot.folder, limits=SMALL).explain("probe()", position=position))


def csv(work: Path) -> Target:
    slots = []
    for number, (arguments, keys, result, text) in enumerate(_CSV):
        files = {"rules/main.rules": _TABLES % (arguments, keys, result), "t.csv": ""}
        slots.append(Slot(_made(work / str(number), files), "t.csv", [text.encode()]))
    slots[0].seeds += _own_files("rulesets/*/*/*.csv")
    bare = _made(work / "listed", _LISTED)
    listings = (name for name in _LISTED if name.endswith(".csv"))
    slots += [Slot(bare, name, [_LISTED[name].encode()]) for name in listings]
    return Target(slots, _read_table)


def records(work: Path) -> Target:
    ruleset = hexlex.load(_ford(work), limits=SMALL)
    seeds = []
    for answers in (0, 4, 25):
        path = work / f"{answers}.jsonl"
        _play(ruleset.start("crossing"), answers).save(path)
        seeds.append(path.read_bytes())
    seeds.append(seeds[1] + b'{"back_to": 2}\n')

    def resume(slot: Slot) -> None:
        _play(ruleset.resume(slot.folder / slot.relative), 1)

    return Target([Slot(work, "0.jsonl", seeds)], resume)


TARGETS = {"rules": rules, "yaml": yaml, "csv": csv, "records": records}
