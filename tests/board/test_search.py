"""`reach`, `cost_to` and `routes` against networkx's own searches, on random maps."""

from fractions import Fraction
from itertools import combinations
from random import Random

import networkx
import pytest

RULES = """
    kind Place:
        stops: bool = false
        toll: number = 0
    kind Edge:
        length: number
        closed_to: Place?
    [1] Steps
    rule open(a: Place, b: Place) -> bool = edge(a, b).closed_to != b
    rule price(a: Place, b: Place) -> number =
        edge(a, b).length + b.toll if open(a, b) else unknown("a closed step")
"""
COSTS = [Fraction(each) for each in ("0", "1/3", "1/2", "1", "1", "5/7", "2", "3")]


class Case:
    """A map of areas, with the same as a directed graph for the oracle."""

    def __init__(self, seed, make_game, size):
        self.random = random = Random(seed)
        self.places = random.sample([f"p{n}" for n in range(size)], size)
        self.stops = set(random.sample(self.places, size // 4))
        tolls = {each: random.choice(COSTS[:3]) for each in self.places}
        self.steps, lines = {}, [f"areas: [{', '.join(self.places)}]", "places:"]
        for each, toll in tolls.items():
            lines.append(f"  - {{at: [{each}], toll: {toll}, stops: {each in self.stops}}}")
        lines.append("edges:")
        for a, b in random.sample([*combinations(self.places, 2)], size * 3 // 2):
            length, closed = random.choice(COSTS), random.choice([a, b, *["none"] * 6])
            lines.append(f"  - {{between: [{a}/{b}], length: {length}, closed_to: {closed}}}")
            for here, there in ((a, b), (b, a)):
                if there != closed:
                    self.steps[here, there] = length + tolls[there]
        self.game = make_game(RULES, "map: board", "\n".join(lines))

    def query(self):
        """Starts, goals, a limit, the arguments that say how to move, and their graph."""
        random = self.random
        starts, goals = (random.sample(self.places, random.choice([1, 1, 2])) for _ in "ab")
        within = random.choice([None, 0, 1, 2, Fraction(5, 2), Fraction(10, 3), 5])
        priced, stopping = random.random() < 0.8, random.random() < 0.7
        graph = networkx.DiGraph()
        graph.add_nodes_from(self.places)
        graph.add_weighted_edges_from(
            (a, b, cost if priced else 1)
            for (a, b), cost in self.steps.items()
            if a in starts or not (stopping and a in self.stops)
        )
        how = ["allow=open(_, _)", *["cost=price(_, _)"] * priced, *["stop=_.stops"] * stopping]
        how += [] if within is None else [f"within={within}"]
        return starts, goals, within, ", ".join(how), graph


def listed(places):
    return "{" + ", ".join(f"@{each}" for each in places) + "}"


@pytest.mark.parametrize("seed", range(10))
def test_reach_and_cost_to(make_game, seed):
    case = Case(seed, make_game, 20)
    for _ in range(10):
        starts, goals, within, how, graph = case.query()
        costs = networkx.multi_source_dijkstra_path_length(graph, starts, cutoff=within)
        reached = case.game.value(f"reach({listed(starts)}, {how})")
        assert reached == [each for each in case.places if each in costs]
        cheapest = min((costs[each] for each in goals if each in costs), default=None)
        assert case.game.value(f"cost_to({listed(starts)}, {listed(goals)}, {how})") == cheapest


@pytest.mark.parametrize("seed", range(10))
def test_routes(make_game, seed):
    case = Case(seed, make_game, 9)
    for _ in range(10):
        starts, goals, within, how, graph = case.query()
        ways = [
            way
            for start in starts
            for goal in goals
            for way in (
                [[start]] if start == goal else networkx.all_simple_paths(graph, start, goal)
            )
        ]
        priced = [(networkx.path_weight(graph, way, "weight"), way) for way in ways]
        found = case.game.value(f"routes({listed(starts)}, {listed(goals)}, {how})")
        found = [(each["cost"], each["places"]) for each in found]
        assert sorted(found) == sorted(x for x in priced if within is None or x[0] <= within)
        assert found == sorted(found, key=lambda each: each[0])
