"""Named searches and `ways`, on random maps, against every walk that Python can list."""

from random import Random

import pytest

import hexlex
from hexlex.compiler.writer import Speedups
from support import run

RULES = """enum Side = blue
kind Place:
    toll: int = 1
    town: bool = false
    zone: bool = false
var allowance: int = 5
var taken: list of Place = {}
[1] Marching
search march(from: Place) =
    reach(from, allow=open(_, _), cost=toll(_, _), stop=_.zone, within=allowance)
[2] Tolls
rule toll(a: Place, b: Place) -> int = b.toll
rule open(a: Place, b: Place) -> bool = true
[3] Walls
forbid open(a, b) when b.toll == 3
[4] Moving
action go(to from march(@a)) by blue:
    choose way from ways(march(@a), to, matters=_.town) by blue
    set taken = {p for p in way.entered if p.town}
action dash(to from reach(march(@a), within=1)) by blue: pass
procedure play():
    offer go to blue once
    choose last from 1..2 by blue
"""
NAMES = "abcdefg"


def board_of(links, places):
    listed = "".join(f"  - {{at: [{name}], {fields}}}\n" for name, fields in places.items())
    between = ", ".join(f"{a}/{b}" for a, b in links)
    return f"areas: [{', '.join(places)}]\nedges: [{{between: [{between}]}}]\nplaces:\n{listed}"


@pytest.mark.parametrize("seed", range(15))
def test_against_every_walk(make_game, monkeypatch, seed):
    if seed % 3 == 0:
        monkeypatch.setattr("hexlex.loading.ruleset.ALL_SPEEDUPS", Speedups(0))
    random = Random(seed)
    links = random.sample([(a, b) for a in NAMES for b in NAMES if a < b], 11)
    toll = {each: random.choice([1, 1, 1, 2, 2, 3]) for each in NAMES}
    towns, zones = set(random.sample(NAMES, 3)), set(random.sample(NAMES, 1))
    fields = {p: f"toll: {toll[p]}, town: {p in towns}, zone: {p in zones}".lower() for p in NAMES}
    game = make_game(RULES, "map: board", board_of(links, fields))

    def walks(way, cost):
        yield way, cost
        for there in NAMES if len(way) == 1 or way[-1] not in zones else ():
            if (
                (min(way[-1], there), max(way[-1], there)) in links
                and toll[there] != 3
                and cost + toll[there] <= 5
            ):
                yield from walks(way + there, cost + toll[there])

    every = dict(walks("a", 0))

    def cheapest(key):
        return {key(way): cost for way, cost in sorted(every.items(), key=lambda each: -each[1])}

    def given(question, key):
        found = {"".join(each["places"]): each["cost"] for each in game.value(question)}
        assert found.items() <= every.items()
        assert list(found.values()) == sorted(found.values())
        assert len(set(map(key, found))) == len(found)
        return {key(way): cost for way, cost in found.items()}

    def end(way):
        return way[-1]

    def with_towns(way):
        return way[-1], frozenset(way) & towns - {"a"}

    assert given("ways(march(@a))", end) == cheapest(end)
    assert given("ways(march(@a), matters=_.town)", with_towns) == cheapest(with_towns)
    assert game.value("reach(march(@a))") == sorted(cheapest(end))
    assert game.value("reach(march(@a), within=2)") == sorted(
        p for p, n in cheapest(end).items() if n <= 2
    )
    assert game.value("{cost_to(march(@a), p) for p in Place}") == list(
        map(cheapest(end).get, NAMES)
    )
    goal = random.choice(NAMES)
    to_goal = {key: cost for key, cost in cheapest(with_towns).items() if key[0] == goal}
    assert given(f"ways(march(@a), @{goal}, matters=_.town)", with_towns) == to_goal
    loop_free = {way for way in every if way[-1] == goal and len(set(way)) == len(way)}
    assert {
        "".join(each["places"]) for each in game.value(f"routes(march(@a), @{goal})")
    } == loop_free


# From a to d by the town b, or more cheaply by c. The wall e hides f.
BOARD = board_of(
    ["ab", "bd", "ac", "cd", "ae", "ef"],
    {
        "a": "toll: 1",
        "b": "toll: 2, town: true",
        "c": "toll: 1",
        "d": "toll: 1",
        "e": "toll: 3",
        "f": "toll: 1",
    },
)
FILES = {"maps/board.yaml": BOARD, "scenarios/start.yaml": "map: board"}


@pytest.fixture(scope="module")
def folder(make_ruleset):
    return make_ruleset(RULES, FILES, "players: Side\n")


def test_the_way_is_asked_only_where_it_matters(make_game):
    game = make_game(RULES, "map: board", BOARD)
    assert game.ask("go(@d)").error == "too-few-choices"
    assert game.ask("go(@d)", choices="way=b").then("taken").value == ["b"]
    assert game.ask("go(@d)", choices="{}").then("taken").value == []
    assert "no way passes through {f}" in game.ask("go(@d)", choices="f").message
    assert make_game(RULES, "map: board\nstate: {allowance: 2}", BOARD).ask("go(@d)").error is None


def test_a_named_search_is_cited_and_follows_the_state(make_game):
    game = make_game(RULES + "procedure tire(): set allowance = 1\n", "map: board", BOARD)
    asked = game.ask("cost_to(march(@a), @d)")
    assert (asked.value, asked.citations) == (2, ["1", "2"])
    assert asked.then("tire()").then("cost_to(march(@a), @d)").value is None
    assert "3" in game.ask("go(@f)").refused
    assert "costs 2, but the limit is 1" in game.ask("dash(@d)").message


@pytest.mark.parametrize(
    "question", ["ways(march(@a))", "ways(march(@a), @d, matters=_.town)", "cost_to(march(@a), @d)"]
)
@pytest.mark.parametrize("heading", ["[1] Marching", "[2] Tolls"])
def test_a_way_rests_on_the_guesses_behind_it(make_game, question, heading):
    game = make_game(RULES.replace(heading, f"{heading}\nassumed: A guess."), "map: board", BOARD)
    assert game.ask(question).assumptions == ["A guess."]


def test_many_ways_meet_the_limit(make_game):
    game = make_game(RULES, "map: board", "grid: {columns: 6, rows: 6}\nareas: [a]", steps=50_000)
    assert "`steps`" in game.ask("ways(@0101, matters=true)").message


def test_a_way_in_every_front_end(folder, typed, in_a_scratch_folder):
    played = typed("go d;b;? taken", "play", folder, "--position", "start")
    assert "a → b → d" in played.out
    assert "{b}" in played.out.rpartition("? taken")[2]
    game = hexlex.load(folder).start("start")
    game.answer(["go", "d"])
    by_the_town = game.options()[1]
    assert by_the_town == {"places": ["a", "b", "d"], "cost": 3}
    for answer in (by_the_town, ["b"], "b"):
        twin = game.copy()
        twin.answer(answer)
        assert twin.evaluate("taken") == ["b"]


def test_a_mutant_of_a_named_search_reaches_all_its_users(make_ruleset):
    rules = "[1] Search\nsearch near() = reach(@a, within=1)\n"
    rules += "[2] Use\nrule far() -> bool = cost_to(near(), @d) == none\n"
    example = "title: Far\nscenario: start\nsteps: [{expect: {far(): true}}]"
    files = FILES | {"examples/far.yaml": example}
    folder = make_ruleset(RULES.partition("var ")[0] + rules, files)
    found = run("test", folder, "--mutate", "--json").json["mutants"]
    assert (found["total"], found["caught"]) == (2, 2)
