"""A `reach` that is compiled as loops finds what networkx does, and fails as the general one does.

`Game.ask` puts each question in every mode, and the traced mode runs the general search.
"""

import json
import re
from fractions import Fraction
from random import Random

import networkx
import pytest

from support import Game, write_ruleset

RULES = """
kind Place:
    toll: number = 1
    wall: bool = false
    halt: bool = false
    trap: int = 0
    code: int
kind Edge:
    toll: number = 0
kind Unit:
    var at: Place? = none
[1] Steps
rule price(from: Place, to: Place) -> number = to.toll + edge(from, to).toll + 0 / (to.trap - 1)
rule watched(p: Place) -> bool = any(0 / (p.trap - 2) == 0 for _ in Unit at p)
rule open(from: Place, to: Place) -> bool =
    not to.wall and not (watched(from) and watched(to)) and 0 / (from.trap + to.trap - 7) == 0
rule halts(p: Place) -> bool = p.halt or 0 / (p.trap - 5) > 0
rule one(from: Place, to: Place) -> int = 1
rule is_zero(n: 0..0) -> bool = true
rule fails_far_from(start: Place, from: Place, to: Place) -> bool =
    distance(start, from) < 2 or is_zero(100 * from.code + to.code)
"""
AREAS = 12


def a_map(folder, random, tolls, traps):
    graph = networkx.gnm_random_graph(AREAS, 20, seed=random)
    for code, place in graph.nodes(data=True):
        place.update(code=code, toll=random.choice(tolls), trap=random.choice(traps))
        place.update(wall=random.random() < 0.1, halt=random.random() < 0.15)
    for *_, edge in graph.edges(data=True):
        edge.update(toll=random.choice(["0", "0", "1/3", "1"]))
    held = random.sample(range(AREAS), 4)
    files = {
        "maps/m.yaml": {
            "areas": [f"p{n}" for n in graph],
            "places": [{"at": [f"p{n}"], **fields} for n, fields in graph.nodes(data=True)],
            "edges": [{"between": f"p{a}/p{b}", **it} for a, b, it in graph.edges(data=True)],
        },
        "scenarios/start.yaml": {
            "map": "m",
            "pieces": {f"u{n}": {"kind": "Unit", "at": f"p{n}"} for n in held},
        },
    }
    files = {name: json.dumps(data) for name, data in files.items()}
    return graph, held, Game(write_ruleset(folder, RULES, files), "start")


def searches(random):
    for _ in range(12):
        starts = random.choices(range(AREAS), k=random.choice([0, 1, 1, 1, 3]))
        within = random.choice([None, -1, 0, 1, 2, Fraction(5, 2), 4])
        has_cost, has_stop = random.random() < 0.6, random.random() < 0.6
        listed = ", ".join(f"@p{n}" for n in starts)
        written = listed if len(starts) == 1 else f"take({{{listed or '@p0'}}}, {len(starts)})"
        written += ", allow=open(_, _)" + ", cost=price(_, _)" * has_cost
        written += ", stop=halts(_)" * has_stop + f", within={within}" * (within is not None)
        yield f"reach({written})", starts, within, has_cost, has_stop


@pytest.mark.parametrize("seed", range(12))
def test_it_finds_what_networkx_does(tmp_path, seed):
    random = Random(seed)
    graph, held, game = a_map(tmp_path, random, ["0", "1/2", "1", "1", "2"], [0])
    places = graph.nodes
    for question, starts, within, has_cost, has_stop in searches(random):
        steps = networkx.DiGraph()
        steps.add_nodes_from(graph)
        for here, there, edge in graph.to_directed().edges(data=True):
            is_halted = has_stop and places[here]["halt"] and here not in starts
            if not (is_halted or places[there]["wall"] or (here in held and there in held)):
                cost = Fraction(places[there]["toll"]) + Fraction(edge["toll"]) if has_cost else 1
                steps.add_edge(here, there, weight=cost)
        found = starts and networkx.multi_source_dijkstra_path_length(steps, {*starts}, within)
        assert game.value(question) == [f"p{n}" for n in sorted(found)], question


def test_every_mode_meets_the_same_error(tmp_path):
    """The traps fail in `cost`, in `stop`, in a test of one place, and on some steps alone."""
    messages = set()
    for seed in range(12):
        random = Random(seed)
        traps = [0] * 8 + [1, 2, 3, 4, 3, 4, 5]
        *_, game = a_map(tmp_path / str(seed), random, ["1", "1/2", "2"] * 4 + ["-1"], traps)
        messages |= {game.ask(question).message for question, *_ in searches(random)}
    for cause in ("to.trap - 1", "p.trap - 2", "to.trap - 7", "p.trap - 5", "below 0"):
        assert any(cause in each for each in messages), cause


@pytest.mark.parametrize("cost", ["", ", cost=one(_, _)"])
def test_places_that_tie_are_left_in_map_order(tmp_path, cost):
    """The error gives away the first step that is tried from two steps out."""
    graph, _, game = a_map(tmp_path, Random(0), ["1"], [0])
    for start in graph:
        far = networkx.single_source_shortest_path_length(graph, start)
        steps = [(a, b) for a in graph for b in graph[a] if (far.get(a), far.get(b)) == (2, 3)]
        answer = game.ask(f"reach(@p{start}, allow=fails_far_from(@p{start}, _, _){cost})")
        named = re.findall(r"` is ([0-9]+),", answer.message)
        assert named == [str(100 * a + b) for a, b in sorted(steps)[:1]], answer.message


def test_a_search_may_stand_deep_among_loops(make_game):
    """Python allows 20 loops in one function."""
    loops = " ".join(f"for n{n} in 1..1" for n in range(15))
    found = "count(reach(@a, allow=open(_, _), within=1))"
    rules = "[1] Open\nrule open(from: Place, to: Place) -> bool = to in neighbours(from)"
    game = make_game(rules, board="areas: [a, b]\nedges: [{between: a/b}]")
    assert game.value(f"sum({found} {loops})") == 2
