"""`hexlex replay`: changed rules, explained steps and worked examples."""

from pathlib import Path

import pytest
import yaml

from hexlex.game.records.fingerprints import fingerprint
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from support import FORD, run

# The move is step 1 and the roll step 5. At 1:2 a 5 is NE; at 1:1, without the river, it is DR.
GAME = "move b1 0403;pass;attack r1;b1;5;r2 0703"
RECORD = "game.jsonl"


@pytest.fixture
def change(ford, typed):
    """Plays a game, and gives a function that edits its rules."""
    typed(GAME, "play", ford, "--own-dice", "--record", RECORD)

    def edit(name, old, new):
        (path,) = ford.glob(f"*/{name}*")
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    return edit


RIVER = "modify attack_strength(u, target) by -1 when edge(u.at, target).river"
MUD = "[2.10] Mud"


@pytest.mark.parametrize(
    ("name", "old", "new", "step", "section"),
    [
        pytest.param("3-", "by -1 when", "by +1 when", 5, "3.4", id="amendment changed"),
        pytest.param("3-", RIVER, "", 5, "3.4", id="amendment removed"),
        pytest.param(
            "3-",
            RIVER,
            f"{RIVER}\n[3.4a] Dash\nmodify attack_strength(u, target) by +2",
            5,
            "3.4a",
            id="amendment added",
        ),
        pytest.param(
            "2-",
            MUD,
            f"[2.9] Garrisons\nforbid move(u, to) when u.reduced\n{MUD}",
            6,
            "2.9",
            id="forbid added",
        ),
        pytest.param("3-", "| 5          | NE ", "| 5          | AL ", 5, "3.5", id="table cell"),
        pytest.param("2-", "to 1/2 when", "to 2 when", 1, "2.3", id="out of reach"),
        pytest.param("3-", "    do fight(", "        do fight(", 4, "3.1", id="indentation"),
    ],
)
def test_the_first_step_that_differs_and_its_section(change, name, old, new, step, section):
    change(name, old, new)
    change("1-", "for p in Place if p.terrain == town", "for p in Place if town == p.terrain")
    change("2-", "to it * 2", "to it * 3")
    result = run("replay", RECORD, "--json")
    assert (result.status, result.json["verified"]) == (1, False)
    assert result.json["difference"] == {"step": step, "sections": [section]}
    assert f"[{section}]" in run("replay", RECORD).err


def test_a_removed_section_is_named(change):
    change("3-", RIVER, "")
    change("3-", "[3.4] Across a river", "[3.9] Nothing")
    assert "[3.4] was removed" in run("replay", RECORD).err


def test_a_changed_map_is_named(change):
    change("valley", "at: [0305]", "at: [0305, 0403]")
    assert "maps/valley.yaml changed" in run("replay", RECORD).err


def test_prose_comments_and_layout_are_no_change(change):
    change("3-", "loses one strength.", "is weaker.")
    change("3-", RIVER, RIVER.replace(" when", "  # wet\n    when"))
    change("3-", "| 5          | NE  |", "| 5 | NE |")
    change("valley", "regions:", "# Only one.\nregions:")
    found = run("replay", RECORD, "--json").json
    assert (found["verified"], found["rules_changed"]) == (True, False)


def test_a_change_that_makes_no_difference_is_taken_up_on_resuming(change, typed):
    change("2-", "to it * 2", "to it * 3")
    assert "6 steps verified, though the rules have changed" in run("replay", RECORD).out
    typed("pass", "replay", RECORD, "--resume")
    found = run("replay", RECORD, "--json").json
    assert (found["steps"], found["rules_changed"]) == (7, False)


def test_resuming_from_before_a_difference(change, typed):
    change("3-", RIVER, "")
    assert typed("", "replay", RECORD, "--resume").status == 1
    result = typed("5;0602", "replay", RECORD, "--resume", "--step", 4)
    assert "r1 goes from 0503 to 0602" in result.out
    assert run("replay", RECORD).status == 0


def test_any_step_is_explained(change):
    for step in (3, 4, 5):
        found = run("replay", RECORD, "--step", step, "--json").json
        assert found["trace"]["text"] == "attack(r1)"
        assert {"3.2", "3.4", "3.5"} <= set(found["citations"])
    assert "The start of the game" in run("replay", RECORD, "--step", 0).out
    assert run("replay", RECORD, "--step", 7, "--json").codes == ["no-step"]


@pytest.mark.parametrize(
    "flags", ["--out x", "--seed 1", "--example 3..1", "--example 1 --resume", "--resume --json"]
)
def test_wrong_usage(flags):
    assert run("replay", RECORD, *flags.split()).status == 2


def test_a_stretch_is_widened_to_whole_calls(change):
    assert yaml.safe_load(run("replay", RECORD, "--example", 5).out)["steps"] == [
        {
            "set": {"b1.at": "0403"},
            "do": "attack(r1)",
            "dice": [5],
            "choices": [{"attackers": ["b1"]}],
            "expect": {"b1.fought": True, "r1.fought": True},
        }
    ]
    assert run("replay", RECORD, "--example", 2, "--json").codes == ["no-example"]


def test_an_example_spells_out_a_position_that_is_no_scenario(change, ford):
    change("crossing", "at: 0103", "at: 0101")
    run("replay", RECORD, "--example", "1..6", "--out", "mine.yaml")
    assert run("explain", ford, "--example", "mine.yaml").status == 0
    assert "error[system]" in run("replay", RECORD, "--example", 1, "--out", "mine.yaml").err


@pytest.mark.parametrize("name", [FORD, "napoleon", "aslsk3", "patton"], ids=lambda n: Path(n).name)
def test_stretches_of_every_game_pass_as_worked_examples(name):
    run("play", name, "--random", "all", "--seed", 2, "--record", "whole.jsonl")
    lines = Path("whole.jsonl").read_text().splitlines(keepends=True)[:41]
    Path(RECORD).write_text("".join(lines))
    last = len(lines) - 1
    for first in (1, last // 2):
        out = f"from-{first}.yaml"
        assert run("replay", RECORD, "--example", f"{first}..{last}", "--out", out).status == 0
        result = run("explain", name, "--example", out, "--depth", 0)
        assert result.status == 0, result.err


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        ("victory north", {"victory": "north"}),
        ('set n = unknown("it")', {"stops": "unknown"}),
        ("set n = 9", {"stops": "invariant"}),
    ],
)
def test_an_example_ends_as_the_game_did(make_ruleset, typed, body, ending):
    folder = make_ruleset(f"""
        enum Side = north
        var n: int = 0
        [1] Play
        always n < 5
        procedure play():
            offer go to north
        action go() by north:
            {body}
    """)
    typed("go", "play", folder, "--record", RECORD)
    run("replay", RECORD, "--example", 1, "--out", "end.yaml")
    assert yaml.safe_load(Path("end.yaml").read_text())["steps"][0].items() >= ending.items()
    assert run("explain", folder, "--example", "end.yaml").status == 0


BLOCKS = "procedure p(a: bool):\n    if a and a:\n        pass\n    pass\n"
ROWS = "table t(a: bool) -> int:\n    | a | t |\n    | true, false | 1 |\n"


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("a:\n        pass", "a: pass", True),
        ("a and a:", "a\n              and a:", True),
        ("p(a: bool)", "p(\n    a: bool,\n)", True),
        (" |\n", "\n", True),
        ("\n    pass", "\n        pass", False),
    ],
)
def test_only_the_layout_that_has_a_meaning_is_hashed(make_ruleset, old, new, same):
    hashes = [
        fingerprint(find_position(LoadedRuleset(make_ruleset(text)).require_sound(), None))
        for text in (f"[1] T\n{BLOCKS}{ROWS}", f"[1] T\n{BLOCKS}{ROWS}".replace(old, new))
    ]
    assert (hashes[0] == hashes[1]) == same
