"""Starting from an example's set-up or a record's step, and what stops a set-up."""

import pytest

import hexlex
from support import FORD, run, write_files


def test_an_example_starts_from_another_examples_set_up(ford):
    # `assault` puts b1 at 0403, and its steps go on to drive r1 from 0503.
    text = """
        title: T
        scenario: assault
        pieces: {b2: {reduced: true}}
        steps: [expect: {b1.at: 0403, r1.at: 0503, b2.reduced: true}]
    """
    write_files(ford, {"examples/later.yaml": text})
    assert hexlex.load(ford).test().failed == 0


def test_examples_that_start_from_each_other(make_ruleset):
    text = "title: T\nscenario: {}\nsteps: [expect: {{'1': 1}}]"
    files = {"examples/a.yaml": text.format("b"), "examples/b.yaml": text.format("a")}
    assert {each.code for each in hexlex.check(make_ruleset("[1] T", files))} == {"scenario-cycle"}


@pytest.fixture
def record(tmp_path):
    game = hexlex.load(FORD).start()
    game.answer(["move", "b1", "0403"])
    game.answer(["move", "b2", "0202"])
    game.save(tmp_path / "game.jsonl")
    return tmp_path / "game.jsonl"


@pytest.mark.parametrize(
    ("step", "places"), [("@0", ["0103", "0102"]), ("@1", ["0403", "0102"]), ("", ["0403", "0202"])]
)
def test_a_record_at_any_step_is_a_position(record, step, places):
    found = run("explain", FORD, "{b1.at, b2.at}", "--position", f"{record}{step}", "--json")
    assert found.json["value"] == places


def test_every_command_takes_it(record, typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    at = ("--position", f"{record}@1")
    assert run("odds", FORD, "b1.at", *at, "--json").json["outcomes"][0]["value"] == "0403"
    assert run("map", FORD, "--show", "b1", *at, "--json").json["overlays"][0]["places"] == ["0403"]
    assert "0403" in typed("b1.at", "repl", FORD, *at).out
    assert run("simulate", FORD, "--games", 1, *at).status == 0
    assert typed("b2 0201", "play", FORD, *at).status == 0
    (later,) = tmp_path.glob("ford-*.jsonl")
    game = hexlex.load(FORD).resume(later)
    assert game.evaluate("{b1.at, b2.at}") == ["0403", "0201"]


def test_an_option_applies_to_the_position_and_not_to_the_steps_before_it(record):
    # In mud, b1 could not have come so far.
    muddy = hexlex.load(FORD, options=["mud"])
    assert muddy.explain("b1.at", position=record).value == "0403"
    assert muddy.explain("step_cost(b1, @0103, @0203)", position=record).value == 1


def test_a_step_that_is_not_there(record):
    assert run("explain", FORD, "1", "--position", f"{record}@3", "--json").codes == ["no-step"]
    record.write_bytes(record.read_bytes()[:-9])
    assert run("explain", FORD, "1", "--position", record, "--json").codes == ["torn-record"]
    assert run("explain", FORD, "1", "--position", f"{record}@1").status == 0


@pytest.mark.parametrize(
    ("test", "forbid_is_named"),
    [
        ("may_stand(u)", True),
        ("u.size < 2 or may_stand(u)", True),
        ("u.size < 2 and not may_stand(u)", False),
    ],
)
def test_what_stops_a_set_up_is_told_in_its_sections_words(make_ruleset, test, forbid_is_named):
    rules = f"""
        kind Unit:
            size: int
            heavy: bool = true
        [1] Placing
        > Every unit must stand where it may.
        rule may_stand(u: Unit) -> bool = true
        always all({test} for u in Unit)
        [2] Heavy units
        > Heavy units stay at home.
        forbid may_stand(u) when u.heavy
    """
    start = "pieces: {a: {kind: Unit, size: 1, heavy: %s}, b: {kind: Unit, size: 2}}"
    start %= "false" if forbid_is_named else "true"
    (found,) = hexlex.check(make_ruleset(rules, {"scenarios/s.yaml": start}))
    forbid = '; [2] Heavy units forbids `may_stand(b)`: "Heavy units stay at home."'
    assert (found.file, found.message) == (
        "scenarios/s.yaml",
        "the invariant of [1] Placing does not hold for u = b:"
        ' "Every unit must stand where it may."' + forbid * forbid_is_named,
    )


def test_a_forbid_that_stops_the_set_up_of_a_game(make_ruleset):
    rules = """
        enum Side = blue
        [1] Set-up
        action place(n from 1..2) by blue:
            note "Placed."
        procedure play():
            do place(1)
        [2] The first box
        > Nothing starts there.
        forbid place(n) when n == 1
    """
    with pytest.raises(hexlex.HexlexError, match=r'\[2\] says: "Nothing starts there'):
        hexlex.load(make_ruleset(rules, manifest="players: Side")).start()


def test_a_variant_does_not_hide_the_only_scenario(make_ruleset):
    rules = "var n: int = 0\n[1]\nprocedure play(): pass"
    files = {"scenarios/z.yaml": "state: {n: 1}", "scenarios/a.yaml": "scenario: z\nstate: {n: 2}"}
    assert hexlex.load(make_ruleset(rules, files)).start().evaluate("n") == 1
    with pytest.raises(hexlex.HexlexError, match="several scenarios"):
        hexlex.load(make_ruleset(rules, files | {"scenarios/b.yaml": "state: {n: 3}"})).start()
