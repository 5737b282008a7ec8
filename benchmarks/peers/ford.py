"""The tutorial game by hand. Costs are in half points, and fixed step costs are worked out once.

Its random player uses the generator exactly as hexlex's does, so the two play the same games.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from random import Random
from typing import TypeVar

import networkx

from benchmarks.fields import Field, neighbours

T = TypeVar("T")
COUNTERS = {"infantry": (4, 3, False), "cavalry": (3, 5, True)}
ODDS = [(1, 2), (1, 1), (3, 2), (2, 1), (3, 1)]
RESULTS = [
    row.split()
    for row in (
        "AL AL AL NE DR",
        "AL NE NE DR DR",
        "AL NE NE DR DR",
        "NE NE DR DR DL",
        "NE DR DR DL DL",
        "DR DR DL DL DL",
    )
]


@dataclass(slots=True, eq=False)
class Unit:
    side: str
    strength: int
    movement: int
    mounted: bool
    at: int | None
    reduced: bool = False


class Map:
    def __init__(self, field: Field) -> None:
        index = self.index = {hex_: number for number, hex_ in enumerate(field.terrain)}
        self.terrain = list(field.terrain.values())
        self.near = [
            [index[each] for each in neighbours(hex_, field.columns, field.rows)] for hex_ in index
        ]
        self.rivers = {(index[a], index[b]) for pair in field.rivers for a, b in (pair, pair[::-1])}
        roads = {(index[a], index[b]) for pair in field.roads for a, b in (pair, pair[::-1])}
        self.steps = [
            [
                (
                    b,
                    1
                    if (a, b) in roads
                    else (4 if self.terrain[b] == "woods" else 2) + 2 * ((a, b) in self.rivers),
                )
                for b in near
                if self.terrain[b] != "lake"
            ]
            for a, near in enumerate(self.near)
        ]
        self.graph = networkx.DiGraph(
            [(a, b, {"cost": cost}) for a, steps in enumerate(self.steps) for b, cost in steps]
        )


def shuffled(items: Sequence[T], random: Random) -> Iterator[T]:
    left = list(items)
    while left:
        at = random.randrange(len(left))
        left[at], left[-1] = left[-1], left[at]
        yield left.pop()


class Game:
    def __init__(self, map_: Map, field: Field) -> None:
        self.map = map_
        self.units = [
            Unit(side, *COUNTERS[counter], map_.index[at])
            for side, counter, at in field.units.values()
        ]
        self.occupant = {unit.at: unit for unit in self.units}
        self.owners = {place: "red" for place, kind in enumerate(map_.terrain) if kind == "town"}

    def in_enemy_zone(self, side: str, place: int) -> bool:
        occupant = self.occupant
        for near in self.map.near[place]:
            unit = occupant.get(near)
            if unit and unit.side != side and not unit.reduced:
                return True
        return False

    def destinations(self, unit: Unit) -> list[int]:
        start, side, limit, occupant = unit.at, unit.side, unit.movement * 2, self.occupant
        best, heap = {start: 0}, [(0, start)]
        while heap:
            spent, here = heappop(heap)
            if spent > best[here]:
                continue
            in_zone = self.in_enemy_zone(side, here)
            if in_zone and here != start:
                continue
            for there, cost in self.map.steps[here]:
                total = spent + cost
                if total <= limit and total < best.get(there, limit + 1):
                    other = occupant.get(there)
                    if (other and other.side != side) or (
                        in_zone and not unit.mounted and self.in_enemy_zone(side, there)
                    ):
                        continue
                    best[there] = total
                    heappush(heap, (total, there))
        del best[start]
        return sorted(best)

    def destinations_by_networkx(self, unit: Unit) -> list[int]:
        start, side, occupant = unit.at, unit.side, self.occupant

        def weight(here: int, there: int, edge: dict[str, int]) -> int | None:
            other = occupant.get(there)
            if other and other.side != side:
                return None
            if self.in_enemy_zone(side, here) and (
                here != start or (not unit.mounted and self.in_enemy_zone(side, there))
            ):
                return None
            return edge["cost"]

        reached = networkx.single_source_dijkstra_path_length(
            self.map.graph, start, unit.movement * 2, weight
        )
        return sorted(reached.keys() - {start})

    def put(self, unit: Unit, place: int | None) -> None:
        del self.occupant[unit.at]
        unit.at = place
        if place is not None:
            self.occupant[place] = unit
            if place in self.owners:
                self.owners[place] = unit.side

    def play(self, random: Random) -> str:
        for _ in range(4):
            for side in ("blue", "red"):
                moved: set[Unit] = set()
                while self.move(side, moved, random):
                    pass
                fought: set[Unit] = set()
                while self.attack(side, fought, random):
                    pass
        return "blue" if all(owner == "blue" for owner in self.owners.values()) else "red"

    def can_move(self, unit: Unit) -> bool:
        """Every allowance covers one step, so only a unit that is hemmed in needs a search."""
        is_free = unit.mounted or not self.in_enemy_zone(unit.side, unit.at)
        if is_free and any(place not in self.occupant for place, _ in self.map.steps[unit.at]):
            return True
        return any(place not in self.occupant for place in self.destinations(unit))

    def move(self, side: str, moved: set[Unit], random: Random) -> bool:
        ready = [
            unit
            for unit in self.units
            if unit.side == side and unit not in moved and unit.at is not None
        ]
        if not any(map(self.can_move, ready)):
            return False
        for unit in shuffled([None, *self.units], random):
            if unit is None:
                break
            places = self.destinations(unit) if unit in ready else []
            if any(place not in self.occupant for place in places):
                self.put(
                    unit,
                    next(each for each in shuffled(places, random) if each not in self.occupant),
                )
                moved.add(unit)
                return True
        return False

    def attack(self, side: str, fought: set[Unit], random: Random) -> bool:
        on_map = [unit for unit in self.units if unit.at is not None]
        fresh = [unit for unit in on_map if unit not in fought]
        able = {
            target: attackers
            for target in fresh
            if target.side != side
            and (
                attackers := [
                    u for u in fresh if u.side == side and u.at in self.map.near[target.at]
                ]
            )
        }
        if not able:
            return False
        target = next(
            each for each in shuffled([None, *on_map], random) if each is None or each in able
        )
        if target is None:
            return False
        count, attackers = len(able[target]), []
        while not attackers:
            attackers = [
                able[target][each]
                for each in sorted(random.sample(range(count), random.randint(0, count)))
            ]
        fought.update(attackers, [target])
        self.fight(attackers, target, random)
        return True

    def fight(self, attackers: list[Unit], target: Unit, random: Random) -> None:
        def strength(unit: Unit) -> int:
            return (unit.strength + 1) // 2 if unit.reduced else unit.strength

        attack = sum(
            strength(unit) - ((unit.at, target.at) in self.map.rivers) for unit in attackers
        )
        column = max(
            sum(attack * below >= strength(target) * above for above, below in ODDS) - 1, 0
        )
        column = max(column - (self.map.terrain[target.at] in ("woods", "town")), 0)
        result = RESULTS[random.randrange(6)][column]
        if result == "AL":
            self.take_loss(random.choice(attackers) if attackers[1:] else attackers[0])
        elif result == "DL":
            self.take_loss(target)
        if result in ("DR", "DL") and target.at is not None:
            ways = [
                p
                for p, _ in self.map.steps[target.at]
                if p not in self.occupant and not self.in_enemy_zone(target.side, p)
            ]
            self.put(target, random.choice(ways) if ways[1:] else ways[0] if ways else None)

    def take_loss(self, unit: Unit) -> None:
        if unit.reduced:
            self.put(unit, None)
        unit.reduced = True
