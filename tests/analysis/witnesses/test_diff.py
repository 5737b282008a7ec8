"""`hexlex diff`: each ruling's example tells the two apart, and a rewrite gives none."""

import subprocess
import sys
from itertools import product
from random import Random

import pytest
import yaml

import hexlex
from support import run, tidy, write_files

RULES = tidy("""
    enum Side = blue, red
    enum Terrain = clear, woods
    enum Result = miss, hit, kill
    var night: bool = false
    var score(side: Side): int = 0
    kind Place:
        terrain: Terrain = clear
    kind Unit:
        side: Side
        strength: int
        var at: Place? = none
        var tired: bool = false
    [1] Stacking
    > No more than three units share a hex.
    always all(count(Unit at u.at) <= 3 for u in Unit if u.at != none)
    [2] Strength
    > A unit fights with its strength.
    rule power(u: Unit) -> int = u.strength
    [3] Woods
    > A tired unit in woods at night loses one.
    modify power(u) by -1 when u.tired and night and u.at.terrain == woods
    [4] Moving
    action move(u from Unit, to from neighbours(u.at)) by u.side:
        set u.at = to
    forbid move(u, _) when u.at == none
    forbid move(_, to) when count(Unit at to) >= 3
    [5] Firing
    table effect(die: 1..6) -> Result:
        | die  | effect |
        | 1..3 | miss   |
        | 4, 5 | hit    |
        | 6    | kill   |
    procedure fire(u: Unit) -> Result:
        roll die = d6
        return effect(die)
    [6] Scoring
    after fire(u) when it == kill: set score(u.side) += 2
    [7] Resting
    procedure rest(side: Side):
        choose some resting from {u for u in Unit if u.side == side} by side
            where count(resting) <= 1
        for u in resting: set u.tired = false
    [8] Dusk
    procedure dusk():
        during evening: set night = true
    at end of evening when score(red) > 4: victory red
""")
FILES = {
    "maps/field.yaml": "grid: {columns: 5, rows: 5}\n",
    "counters.yaml": "foot: {kind: Unit, strength: 3}\n",
    "scenarios/demo.yaml": "map: field\npieces:\n"
    + "".join(
        f"  {side[0]}{n}: {{counter: foot, side: {side}, at: 0{n}0{row}}}\n"
        for side, row in (("blue", 1), ("red", 5))
        for n in range(1, 5)
    ),
}
QUICK = ("--effort", "0.1")


@pytest.fixture
def edition(make_ruleset):
    def make(*changes, files=None, rules=RULES, manifest=""):
        for old, new in changes:
            assert old in rules
            rules = rules.replace(old, new)
        return make_ruleset(rules, FILES | (files or {}), manifest="players: Side\n" + manifest)

    return make


def passes(folder, example, *flags):
    write_files(folder, {"examples/witness.yaml": example})
    examples = run("test", folder, *flags, "--json").json["examples"]
    (folder / "examples/witness.yaml").unlink()
    return next(each["passed"] for each in examples if each["name"] == "witness")


def rulings(old, new):
    found = run("diff", old, new, "--json", *QUICK)
    assert found.status == 0, found.out
    for ruling in found.json["rulings"]:
        assert ruling["old"] != ruling["new"]
        assert (passes(old, ruling["example"]), passes(new, ruling["example"])) == (True, False)
    return found.json


@pytest.mark.parametrize(
    ("before", "after", "section", "asked", "pieces"),
    [
        ("by -1 when", "by -2 when", "3", "power", 1),
        ("to) >= 3", "to) >= 2", "4", "move", 3),
        ("| 6    | kill ", "| 6    | hit  ", "5", "effect(6)", 0),
        ("+= 2", "+= 3", "6", "fire", 1),
        ("resting) <= 1", "resting) <= 0", "7", "rest", 1),
        ("score(red) > 4", "score(red) > 5", "8", "dusk", 0),
        ("score(red) > 4", "score(red) > 3", "8", "dusk", 0),
        ("u.at) <= 3", "u.at) <= 2", "1", "true", 3),
    ],
    ids=["modifier", "forbid", "cell", "trigger", "choice", "later", "sooner", "invariant"],
)
def test_a_change_gives_a_small_witness(edition, before, after, section, asked, pieces):
    found = rulings(edition(), edition((before, after)))
    ruling = found["rulings"][0]
    assert found["sections"]["changed"] == ruling["sections"] == [section]
    assert ruling["question"].startswith(asked)
    assert len(yaml.safe_load(ruling["example"]).get("pieces", ())) == pieces


def test_a_cell_moves_the_odds_and_an_example(edition):
    example = "title: A five\nsteps: [{expect: {effect(5): hit}}]"
    old = edition(files={"examples/five.yaml": example})
    new = edition(("4, 5 | hit ", "4    | hit "), ("| 6    |", "| 5, 6 |"))
    found = rulings(old, new)
    assert [(r["question"], r["old"], r["new"]) for r in found["rulings"]] == [
        ("effect(5)", "hit", "kill")
    ]
    (odds,) = found["odds"]
    assert {each["value"]: (each["old"], each["new"]) for each in odds["outcomes"]} == {
        "miss": ("1/2", "1/2"),
        "hit": ("1/3", "1/6"),
        "kill": ("1/6", "1/3"),
    }
    assert [(e["name"], e["old"], e["new"]) for e in found["examples"]] == [
        ("five", "pass", "fail")
    ]


def test_a_counter_that_changes(edition):
    new = edition(files={"counters.yaml": "foot: {kind: Unit, strength: 4}\n"})
    found = rulings(edition(), new)
    assert found["data"] == ["the counter foot: strength 3 → 4"]
    assert [found["rulings"][0][key] for key in ("old", "new", "sections")] == [3, 4, ["2"]]


@pytest.mark.parametrize(
    ("rules", "before", "after"),
    [
        ("var wet: bool = false\n[1] A\nrule f() -> int = 2 if wet else 1\n", "false", "true"),
        (
            "kind U:\n    n: int = 1\npiece a: U()\n[1] A\nrule f() -> int = count(U)\n",
            "[1]",
            "piece b: U()\n[1]",
        ),
        ("enum E = a, b\n[1] A\nrule f() -> E = first(E)\n", "a, b", "b, a"),
        (
            "[1] A\nrule f() -> int = 0\n[2] B\nmodify f() by 1\n[3] C\nmodify f() by 2\n",
            "by 2",
            "by 2 despite [2]",
        ),
    ],
    ids=["default", "piece", "order of an enum", "despite"],
)
def test_a_change_outside_the_lines_of_a_rule(make_ruleset, rules, before, after):
    found = rulings(make_ruleset(rules), make_ruleset(rules.replace(before, after)))
    assert [each["question"] for each in found["rulings"]] == ["f()"]


def test_a_change_in_who_sees_what(edition):
    rules = RULES + "[9] Fog\nhide Unit(u).strength from p when p != u.side\n"
    new = edition(("when p != u.side", "when p != u.side and night"), rules=rules)
    (ruling,) = rulings(edition(rules=rules), new)["rulings"]
    assert (ruling["old"], ruling["new"], ruling["sections"]) == (False, True, ["9"])
    assert ruling["question"].endswith(".strength)")


def test_a_wider_choice_is_shown_by_an_example_of_the_new_rules(edition):
    old, new = edition(), edition(("resting) <= 1", "resting) <= 2"))
    found = rulings(old, new)
    (decision,) = found["decisions"]
    assert (found["rulings"], decision["sections"]) == ([], ["7"])
    assert (passes(old, decision["example"]), passes(new, decision["example"])) == (False, True)


@pytest.mark.parametrize(
    ("changes", "is_proved"),
    [
        (
            [("roll die = d6", "roll face = d6"), ("return effect(die)", "return effect(face)")],
            True,
        ),
        ([("[3] Woods", "[3.1] Woods")], True),
        ([("| 1..3 | miss   |", "| 1    | miss   |\n    | 2, 3 | miss |")], True),
        ([("to) >= 3", "to) > 2"), ("u.tired and night", "night and u.tired")], False),
        ([("tired", "weary")], False),
        ([("= u.strength", "= base(u)\nrule base(u: Unit) -> int = u.strength")], False),
    ],
    ids=["local", "citation", "rows", "conditions", "field", "helper"],
)
def test_a_rewrite_that_means_the_same_gives_no_ruling(edition, changes, is_proved):
    found = run("diff", edition(), edition(*changes), "--json", "--effort", "0.02").json
    assert (found["rulings"], found["decisions"], found["proved"]) == ([], [], is_proved)
    assert ("no proof" in found["remarks"][0]) != is_proved


def test_a_caller_is_not_blamed_for_what_its_callee_does(make_ruleset):
    rules = "[1] A\nrule f(x: 1..6) -> int = %s\n[2] B\nrule g(x: 1..6) -> int = %s\n"
    found = rulings(
        make_ruleset(rules % ("x", "f(x) * 2")), make_ruleset(rules % ("7", "2 * f(x)"))
    )
    assert {tuple(each["sections"]) for each in found["rulings"]} == {("1",)}


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_brute_force(make_ruleset, seed):
    random = Random(seed)
    whens = [
        f"x + {random.randint(0, 1)} {random.choice(['<', '<='])} y and x > {random.randint(0, 1)}"
        for _ in range(2)
    ]
    tests = [eval(f"lambda x, y: {each}") for each in whens]
    differs = any(tests[0](*each) != tests[1](*each) for each in product(range(2, 7), repeat=2))
    rules = "[1] A\nrule f(x: 2..6, y: 2..6) -> int = 0\n[2] B\nmodify f(x, y) by 1 when "
    found = rulings(*(make_ruleset(rules + each + "\n") for each in whens))
    assert (bool(found["rulings"]), found["proved"]) == (differs, not differs)


def test_prose_and_code_that_part_are_flagged(edition, tmp_path):
    new = edition(("loses one.", "loses <b>two</b>."), ("= u.strength", "= u.strength + 0"))
    sheet = tmp_path / "errata.md"
    found = run("diff", edition(), new, "--json", "--errata", sheet, "--effort", "0.01").json
    assert (found["sections"]["reworded"], found["sections"]["changed"]) == (["3"], ["2"])
    assert {each["citation"]: each["kind"] for each in found["flags"]} == {
        "3": "prose_without_code",
        "2": "code_without_prose",
    }
    assert "loses \\<b\\>two\\</b\\>." in sheet.read_text(encoding="utf-8")


def test_an_option_with_no_position_to_start_from(make_ruleset):
    rules = """
        kind Unit:
            strength: int
            var hurt: bool = false
        option limit: 1..9 = 4
        [1] Crowds
        rule is_crowd() -> bool = count(u for u in Unit if u.hurt and u.strength > 20) >= limit
    """
    folder = make_ruleset(rules)
    found = run("diff", folder, "--option", "limit=3", "--json", "--exit-code")
    (ruling,) = found.json["rulings"]
    assert (found.status, ruling["old"], ruling["new"]) == (1, False, True)
    assert len(yaml.safe_load(ruling["example"])["pieces"]) == 3
    assert passes(folder, ruling["example"])
    assert not passes(folder, ruling["example"], "--option", "limit=3")


def test_a_change_under_an_option_is_searched_with_it_on(edition):
    rules = RULES + "[9] Elite\noption: elite\nmodify power(u) by 1\n"
    old, new = (
        edition(*changes, rules=rules, manifest="options: {elite: Stronger.}")
        for changes in ([], [("power(u) by 1", "power(u) by 2")])
    )
    assert yaml.safe_load(rulings(old, new)["rulings"][0]["example"])["options"] == ["elite"]


def test_the_api_and_another_process_give_the_same(edition):
    old, new = edition(), edition(("by -1 when", "by -2 when"))
    found = hexlex.load(old).diff(new, effort=0.1)
    command = [sys.executable, "-m", "hexlex", "diff", str(old), str(new), "--json", *QUICK]
    other = subprocess.run(command, capture_output=True, check=True, encoding="utf-8")
    assert found.json() == yaml.safe_load(other.stdout)
    assert (found.rulings[0].old, found.rulings[0].new) == (2, 1)
    assert "**Was:** 2. **Now:** 1." in found.errata()


def test_one_ruleset_needs_an_option(edition):
    assert run("diff", edition()).status == 2
    with pytest.raises(hexlex.HexlexError, match="either `new` or `options`"):
        hexlex.load(edition()).diff()


def test_a_faulty_scenario_is_reported_and_not_searched_round(ford):
    (ford / "scenarios" / "broken.yaml").write_text("map: nowhere\n")
    for command in (
        ["diff", ford, "--option", "mud"],
        ["find", ford, "any(u.moved for u in Unit)"],
    ):
        done = run(*command)
        assert done.status == 1 and "scenarios/broken.yaml:1" in done.err
