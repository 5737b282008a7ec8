"""`hexlex find` and `test --suggest`: what they write passes, and is as small as it can be."""

import pytest
import yaml

import hexlex
from support import run, write_files

RULES = """
    enum Side = blue, red
    var turn: 1..9 = 1
    var night: bool = false
    var points: int = 0
    kind Unit:
        side: Side
        var at: Place? = none
        var tired: bool = false
    [1] Stacking
    always all(count(Unit at u.at) <= 3 for u in Unit if u.at != none)
    [2] Speed
    rule speed(u: Unit) -> int = 4
    [3] Crowds
    modify speed(u) by -1 when u.tired and count(Unit at u.at) == 2
    [4] Weather
    table rain(die: 1..3) -> int:
        | die | rain |
        | 1   | 0    |
        | 2   | 1    |
        | 3   | 5    |
    [5] The game
    procedure play():
        for n in 1..3:
            set turn = n
            choose u from Unit by blue
            set u.tired = true
    [6] Words only
    > Play fair.
"""
FILES = {
    "maps/field.yaml": "grid: {columns: 4, rows: 4}\n",
    "scenarios/demo.yaml": "map: field\npieces:\n"
    + "".join(f"  u{n}: {{kind: Unit, side: red, at: 0{n}01}}\n" for n in range(1, 5)),
}


@pytest.fixture
def folder(make_ruleset):
    return make_ruleset(RULES, FILES)


def find(folder, *arguments):
    found = run("find", folder, *arguments, "--json", "--effort", "0.1")
    assert found.status == (not found.json["found"]), found.out
    if found.json["found"]:
        write_files(folder, {"examples/found.yaml": found.json["example"]})
        assert run("test", folder, "--json").json["passed"] == 1
    return found.json


@pytest.mark.parametrize(
    ("condition", "pieces"),
    [
        ("any(speed(u) == 3 for u in Unit if u.at != none)", 2),
        ("u2.at == @0404 and u2.tired and turn == 7 and night and points == 37", 1),
        ("count(Unit at @0202) == 3", 3),
        (" and ".join(["turn > 8"] * 20), 0),
    ],
)
def test_the_condition_holds_in_the_position(folder, condition, pieces):
    example = yaml.safe_load(find(folder, condition)["example"])
    assert len(example.get("pieces", ())) == pieces
    assert run("explain", folder, condition, "--position", "found", "--json").json["value"] is True


def test_no_witness_breaks_an_invariant_and_that_is_no_proof(folder):
    found = run("find", folder, "count(Unit at @0202) == 4", "--json", "--effort", "0.03")
    assert (found.status, found.json["example"], found.json["proved"]) == (1, None, False)


def test_trying_every_case_is_a_proof(folder):
    assert find(folder, "night and turn * turn == 50")["proved"]


def test_a_section_that_decides(folder):
    found = find(folder, "--section", "3")
    assert "Without [3]: 4." in found["words"]
    assert list(yaml.safe_load(found["example"])["steps"][0]["expect"].values()) == [3]


def test_held_to_play(folder):
    reached = find(folder, "turn == 3 and u4.tired", "--reachable")
    assert len(yaml.safe_load(reached["example"])["pieces"]) == 4
    never = run("find", folder, "turn == 4", "--reachable", "--json", "--effort", "0.01").json
    assert (never["found"], never["proved"]) == (False, False)
    assert never["games"] > 1


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["turn + 1"], "type-mismatch"),
        (["nite"], "unknown-name"),
        (["--section", "9"], "unknown-section"),
        (["--section", "6"], "no-code"),
        ([], "usage"),
        (["night", "--effort", "nan"], "usage"),
    ],
)
def test_bad_questions(folder, arguments, code):
    assert run("find", folder, *arguments, "--json").codes == [code]


def test_the_api_finds_the_same(folder):
    found = hexlex.load(folder).find("turn > 8", effort=0.1)
    assert (found.found, found.json()) == (True, find(folder, "turn > 8"))


def measured(folder):
    found = run("test", folder, "--coverage", "--mutate", "--json").json
    coverage, mutants = found["coverage"], found["mutants"]
    gaps = (coverage, coverage["branches"], coverage["cells"], mutants, mutants["cells"])
    return found["passed"], len(found["unconfirmed"]), [len(each["missed"]) for each in gaps]


def test_suggestions_count_for_nothing_until_confirmed(folder):
    _, _, before = measured(folder)
    found = run("test", folder, "--suggest", folder / "examples", "--json", "--effort", "0.2").json
    files = sorted((folder / "examples").iterdir())
    assert (found["unfilled"], len(found["suggested"])) == ([], len(files))
    assert all(yaml.safe_load(each.read_bytes())["title"].endswith("?") for each in files)
    assert measured(folder) == (0, len(files), before)
    assert run("infer", folder, "rain", "--values", "0..5", "--json").json["solutions"] == 6**3
    for each in files:
        each.write_bytes(each.read_bytes().replace(b"unconfirmed: true\n", b""))
    assert measured(folder) == (len(files), 0, [0] * 5)
    assert len(files) < sum(before) / 2


def test_a_suggestion_never_replaces_a_file(make_ruleset, tmp_path):
    rules = hexlex.load(make_ruleset("[1] A\nrule f(x: 1..3) -> int = max(x, 0)\n"))
    first = rules.test(suggest=tmp_path)
    assert rules.test(suggest=tmp_path).suggested == first.suggested
    (written,) = tmp_path.iterdir()
    written.write_text("mine")
    assert rules.test(suggest=tmp_path).suggested != first.suggested
    assert written.read_text() == "mine"
    # No x is below 1, so `max(x, 1)` is the same.
    assert [each["proved"] for each in first.json()["unfilled"]] == [True]


def test_mutants_of_cells_are_counted_apart(make_ruleset):
    example = "title: One cell\nsteps: [{expect: {f(1): 10}}]"
    rules = "[1] A\nrule f(x: 1..2) -> int = t(x) * 2\n"
    rules += "table t(x: 1..2) -> int:\n    | x | t |\n    | 1 | 5 |\n    | 2 | 7? |\n"
    folder = make_ruleset(rules, {"examples/one.yaml": example})
    found = run("test", folder, "--min-caught", "100", "--json")
    mutants = found.json["mutants"]
    assert (found.status, mutants["total"], mutants["cells"]["total"]) == (0, 1, 2)
    assert [each["change"] for each in mutants["cells"]["missed"]] == ["t, row 2: 7 → 8"]
