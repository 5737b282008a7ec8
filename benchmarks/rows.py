"""Each piece of work, done by hexlex and by its peer."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import hexlex
from benchmarks import fields
from benchmarks.peers import dice, ford, modifiers, supply
from benchmarks.timing import Row, Work
from hexlex.analysis.odds.question import Asked, OddsQuestion
from hexlex.core.source import Source
from hexlex.game.chance import random_answer
from hexlex.loading.position import Position, find_position, layered_position, position_document
from hexlex.loading.questions import Questions
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.linkage import Mode, entry_name
from hexlex.runtime.machine import Machine
from hexlex.runtime.state import OCCUPANTS

RULESETS = Path(__file__).parent / "rulesets"


def load(ruleset: Path | str, position: str | None = None) -> Position:
    return find_position(LoadedRuleset(ruleset).require_sound(), position)


def compiled(machine: Machine, rule: str) -> Callable[..., object]:
    link = machine.context.link
    return link.function(entry_name(link.world.rulebook.routines[rule]))


def _odds(ruleset: Path, call: str, smallest: str) -> Callable[[], dict[object, object]]:
    """A small question has the rules compiled beforehand. No odds carry over from it."""
    position = load(ruleset)
    OddsQuestion(position, Asked(smallest)).answer()
    question = OddsQuestion(position, Asked(call))
    return lambda: {value: chance for value, (chance, _) in question.answer()[0].outcomes}


def battle_odds() -> Iterator[Row]:
    def prepare(armies: int) -> Work:
        odds = _odds(
            fields.FORD.parent / "dice_battle", f"battle({armies}, {armies})", "battle(1, 1)"
        )
        return lambda: next(iter(odds().values()))

    for armies in (30, 100):
        work = f"exact odds, dice battle {armies} v {armies}"
        yield Row(
            work,
            "icepool",
            0.5,
            partial(prepare, armies),
            partial(dice.battle, armies, armies),
            rounds=7 if armies == 30 else 3,
        )


def pool_odds() -> Iterator[Row]:
    prepare = partial(_odds, RULESETS / "pool", "fire(60)", "fire(1)")
    yield Row(
        "exact odds, 60 dice through a table",
        "icepool",
        0.5,
        prepare,
        partial(dice.pool, 60),
        rounds=15,
    )


def cycle_odds() -> Iterator[Row]:
    prepare = partial(_odds, RULESETS / "walk", "drift(24)", "drift(2)")
    work = "exact odds, a cycle of 576 situations"
    yield Row(work, "icepool", 0.5, prepare, partial(dice.drift, 24), rounds=1)


def moves_and_queries(position: Position, count: int = 2000) -> Work:
    """Each unit in turn is asked where it can go, and goes to an empty one of those hexes."""
    at = position.world.rulebook.types["Unit"].fields["at"]
    units = list(position.world.pieces.values())
    machine = position.machine(Mode.PLAIN)
    c, destinations = machine.context, compiled(machine, "destinations")

    def work() -> list[list[int]]:
        found = []
        for turn in range(count):
            unit, c.fuel = units[turn % len(units)], c.limits.steps
            places = destinations(c, unit)
            found.append([place.index for place in places])
            if places and not c.columns[OCCUPANTS][(place := places[turn % len(places)]).index]:
                c.state.write(at, unit, place)
        return found

    return work


def destinations() -> Iterator[Row]:
    field = fields.random_field(60, 40, 200)
    with TemporaryDirectory() as folder:
        position = load(field.write(Path(folder) / "ford"), "field")
    map_ = ford.Map(field)

    def by_hand(search: Callable[[ford.Game, ford.Unit], list[int]]) -> list[list[int]]:
        game, found = ford.Game(map_, field), []
        for turn in range(2000):
            unit = game.units[turn % len(game.units)]
            found.append(places := search(game, unit))
            if places and (place := places[turn % len(places)]) not in game.occupant:
                game.put(unit, place)
        return found

    work = "2,000 `destinations`, 60x40 map, 200 units"
    prepare = partial(moves_and_queries, position)
    yield Row(
        work,
        "networkx Dijkstra",
        0.6,
        prepare,
        partial(by_hand, ford.Game.destinations_by_networkx),
    )
    yield Row(
        work, "hand-written heap search", 2, prepare, partial(by_hand, ford.Game.destinations)
    )


def eight_modifiers() -> Iterator[Row]:
    random = Random(1)
    units = [
        modifiers.Unit(
            random.randint(-2, 2), *(random.random() < 0.4 for _ in range(4)), random.randint(0, 3)
        )
        for _ in range(40)
    ]
    described = (
        ", ".join(f"{name}: {getattr(unit, name)}" for name in unit.__slots__) for unit in units
    )
    text = "pieces:\n" + "".join(
        f"  u{n}: {{kind: Unit, {each}}}\n" for n, each in enumerate(described)
    )
    ruleset = LoadedRuleset(RULESETS / "modifiers").require_sound()
    position = layered_position(ruleset, [position_document(ruleset, Source("units", text))])
    machine, pieces = position.machine(Mode.PLAIN), list(position.world.pieces.values())
    shots = [
        (random.randrange(40), random.randrange(40), random.randint(1, 20)) for _ in range(300_000)
    ]
    ours = [(pieces[a], pieces[b], distance) for a, b, distance in shots]
    theirs = [(units[a], units[b], distance) for a, b, distance in shots]
    c, rule, by_hand = machine.context, compiled(machine, "modifier"), modifiers.modifier
    yield Row(
        "a rule with eight modifiers, 300,000 calls",
        "hand-written Python",
        1.5,
        lambda: lambda: [rule(c, a, b, distance) for a, b, distance in ours],
        lambda: [by_hand(a, b, distance) for a, b, distance in theirs],
    )


def patton_supply() -> Iterator[Row]:
    """In positions from a random game, so that no two are alike."""
    position, random = load("patton", "demo"), Random(1)
    questions = Questions(position)

    def asked(text: str) -> object:
        return questions.expression(Source("<question>", text).whole())

    machine, machines = position.machine(Mode.PLAIN), []
    machine.call(position.world.rulebook.routines["play"], ())
    while machine.request and len(machines) < 100:
        machines.append(machine.copy())
        machine.answer(random_answer(machine, random))
    columns = (
        "u",
        "u.side",
        "u.formation",
        "u in HQ",
        "u.at",
        "has_zone(u)",
        "counts_as_disrupted(u)",
        "u in HQ and can_give(u)",
    )
    readings = [asked(f"{{{each} for u in Unit if u.at != none}}") for each in columns]
    tables = [zip(*map(each.evaluate, readings), strict=True) for each in machines]
    armies = [
        [supply.Unit(*(v if isinstance(v, bool) else str(v) for v in row)) for row in table]
        for table in tables
    ]
    peer = supply.Supply(
        hexlex.load("patton").graph("demo"), machine.evaluate(asked("sheet(game, US).supply_range"))
    )
    traced = asked("{u for u in in_play(US) if traces_supply(u)}")

    def prepare() -> Work:
        fresh = [each.copy() for each in machines]
        return lambda: [[unit.name for unit in each.evaluate(traced)] for each in fresh]

    yield Row(
        "Patton supply for a side, 100 positions",
        "networkx",
        0.6,
        prepare,
        lambda: [peer.traced(units, "US") for units in armies],
    )


def random_games() -> Iterator[Row]:
    position, field = load(fields.FORD, "crossing"), fields.crossing()
    map_, numbers = ford.Map(field), range(300)

    def by_hand(number: int) -> str:
        game = ford.Game(map_, field)
        game.units[-1].reduced = True
        return game.play(Random(f"0:{number}"))

    def ours(number: int) -> str:
        machine, random = position.machine(Mode.PLAIN), Random(f"0:{number}")
        machine.call(position.world.rulebook.routines["play"], ())
        while machine.request:
            machine.answer(random_answer(machine, random))
        return str(machine.victory[0])

    yield Row(
        "300 random games of the tutorial game",
        "hand-written Python",
        2,
        lambda: lambda: list(map(ours, numbers)),
        lambda: list(map(by_hand, numbers)),
    )


def start_up() -> Iterator[Row]:
    """With bytecode cached, as it is in any installed package."""
    with TemporaryDirectory() as cache:
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}

        def run(*arguments: str) -> int:
            return subprocess.run(
                [sys.executable, *arguments], env=environment, capture_output=True, check=True
            ).returncode

        ours = partial(run, "-m", "hexlex", "explain", "aslsk3", "--example", "tiger-shot")
        theirs = partial(run, "-c", "import lark, yaml, jsonschema, networkx, click, rich.console")
        ours(), theirs()
        yield Row(
            "the whole process of `make demo`", "importing the libraries", 2, lambda: ours, theirs
        )


ROWS: dict[str, Callable[[], Iterator[Row]]] = {
    "battle": battle_odds,
    "pool": pool_odds,
    "cycle": cycle_odds,
    "destinations": destinations,
    "modifiers": eight_modifiers,
    "supply": patton_supply,
    "games": random_games,
    "start": start_up,
}
