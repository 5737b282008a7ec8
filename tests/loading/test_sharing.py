"""A position that shares things with another is the same as one that is built from nothing."""

import gc
import io
from random import Random

import pytest

from hexlex.analysis.examples import running, suite
from hexlex.cli import main
from hexlex.core.diagnostics import HexlexError
from hexlex.core.source import Source
from hexlex.core.values import Piece
from hexlex.loading.position import find_position, position_document, read_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.loading.sharing import SetupCache
from hexlex.runtime.linkage import Mode
from hexlex.runtime.world import World
from support import FORD, run

RULES = """
    kind Place:
        height: int = 0
        var owner: Unit? = none
    kind Edge:
        var blown: bool = false
    kind Unit:
        var at: Place? = none
        var hits: int = 0
        size: int = 1
        leader: Unit? = none
    var score(n: int): int = 0
    [1] T
"""
FILES = {
    "maps/m.yaml": "{areas: [a, b, c], edges: [along: [a, b, c]]}",
    "scenarios/start.yaml": """
        map: m
        pieces:
          u: {kind: Unit, at: a, size: 2?}
          g: {kind: Unit, count: 2, hits: 1}
          x: {kind: Unit, at: a}
          y: {kind: Unit, at: a, leader: x}
        state: {score: {1: 5}}
    """,
}
PARTS = {
    "pieces": [
        "u: {at: b}",
        "u: {size: 3}",
        "u: {hits: x}",
        "g: {at: c}",
        "g: {count: 3}",
        "g_1: {hits: 4}",
        "g: {size: 2, at: a}",
        "g_2: {size: 5, leader: g_1}",
        "g_1: {size: 6?}",
        "u: {leader: u}",
        "x: {size: 7}",
        "y: {leader: none, size: 8}",
        "v: {kind: Unit, at: a, leader: u}",
        "v: {kind: Unit, size: '?'}",
        "w: {kind: Unit, count: 2, size: 4, assumed: A guess.}",
    ],
    "places": ["a: {owner: u}", "b: {owner: v}", "c: {height: 2}"],
    "edges": ["a/b: {blown: true}"],
    "state": ["score: {1: 0}", "score: {2: 7}"],
}


def told(ruleset, text):
    """All of a position by name, or its errors."""
    try:
        position = read_position(ruleset, position_document(ruleset, Source("p", text)))
    except HexlexError as failure:
        return str(failure)
    world, state = position.world, position.state
    things = [*world.places, *world.edges, *world.pieces.values()]
    fields = [
        sorted((k, repr(v)) for k, v in vars(each).items() if v is not None) for each in things
    ]
    defaults = sorted((each.number, repr(value)) for each, value in state.defaults.values.items())
    doubtful = [
        sorted(each.name for each in its) for its in (world.assumed_fields, world.unknown_fields)
    ]
    held = [*state.columns[-1], *state.columns[:-1], *(vars(it).values() for it in things)]
    held += [state.defaults.pieces, world.kind_of, *world.groups.values()]
    pieces = {it for each in held for it in each or () if isinstance(it, Piece)}
    assert pieces == set(world.pieces.values())  # None is a twin's piece of the same name.
    return fields, repr(state.columns), defaults, repr(world.groups), doubtful


def test_sharing_changes_no_position_and_no_error(make_ruleset, monkeypatch):
    folder, random = make_ruleset(RULES, FILES), Random(1)
    texts = []
    for _ in range(250):
        chosen = {
            key: random.sample(each, random.randrange(min(len(each), 2) + 1))
            for key, each in PARTS.items()
        }
        lines = [f"{key}: {{{', '.join(each)}}}" for key, each in chosen.items() if each]
        texts.append("\n".join([random.choice(["scenario: start"] * 4 + ["map: m"]), *lines]))
    ruleset = LoadedRuleset(folder).require_sound()
    shared = [told(ruleset, each) for each in texts]
    monkeypatch.setattr(SetupCache, "_shared", lambda *_: None)
    assert shared == [told(ruleset, each) for each in texts]
    assert sum(not isinstance(each, str) for each in shared) > 40


def test_an_example_shares_its_scenarios_things():
    ruleset = LoadedRuleset(FORD)
    first, second = (find_position(ruleset, each).world for each in ("assault", "zones"))
    assert first.places is second.places
    assert first.pieces["b1"] is second.pieces["b1"]


def test_a_changed_fixed_field_renews_only_its_piece(make_ruleset):
    ruleset = LoadedRuleset(make_ruleset(RULES, FILES)).require_sound()
    changed, usual = (
        read_position(ruleset, position_document(ruleset, Source("p", text))).world.pieces
        for text in ("scenario: start\npieces: {y: {size: 8}}", "scenario: start")
    )
    assert [name for name in usual if usual[name] is not changed[name]] == ["y"]


def test_only_an_example_that_needs_it_is_traced(make_ruleset, monkeypatch):
    steps = {"a": "expect: {f(): 1}", "b": "do: f(), saw: [f: 1]", "c": "expect: {f(): 2}"}
    files = {f"examples/{k}.yaml": f"title: T\nsteps: [{{{step}}}]" for k, step in steps.items()}
    folder, runs, begin = make_ruleset("[1] T\nrule f() -> int = 1", files), [], running._Run
    monkeypatch.setattr(running, "_Run", lambda *given: runs.append(given[2]) or begin(*given))
    (failure,) = run("test", folder, "--json").json["examples"][2]["failures"]
    assert runs == [Mode.CITED, Mode.TRACED, Mode.CITED, Mode.TRACED]
    assert failure["traces"][0]["name"] == "f"


def test_each_result_is_flushed_before_the_next_example_runs(monkeypatch):
    pipe, seen, attempt = io.BytesIO(), [], suite.try_example
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(pipe))
    monkeypatch.setattr(
        suite, "try_example", lambda *given: seen.append(pipe.getvalue()) or attempt(*given)
    )
    assert main(["test", str(FORD)]) == 0
    assert [each.count(b"  pass  ") for each in seen] == [0, 1, 2]


@pytest.mark.parametrize("count", [2, 12])
def test_a_suite_keeps_no_world_of_an_example_that_passed(make_ruleset, count):
    example = "title: T\nscenario: start\nsteps: [expect: {u.hits: 0}]"
    files = FILES | {f"examples/{n}.yaml": example for n in range(count)}
    ruleset = LoadedRuleset(make_ruleset(RULES, files))
    results = list(suite.Suite.of(ruleset).run(ruleset, suite.Measures()))
    gc.collect()
    worlds = [e for e in gc.get_objects() if type(e) is World and e.rulebook is ruleset.rulebook]
    assert (sum(each.passed for each in results), len(worlds)) == (count, 2)  # Map and scenario.
