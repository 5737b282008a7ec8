"""A mailed record tells of its rewinds past a roll, and of the dice that were typed."""

import json
import re
import shutil
from pathlib import Path

import pytest

import hexlex
from support import FORD, run

RECORD = "game.jsonl"
ATTACK = "move b1 0403;pass;attack r1;b1"  # The roll is step 5.
RELEASED = Path(__file__).parents[1] / "released" / "1" / "records"


def lines():
    return [json.loads(each) for each in Path(RECORD).read_text().splitlines()]


@pytest.fixture
def rolled(typed):
    """Plays a seeded game as far as its first die, and gives that die."""
    typed(ATTACK, "play", FORD, "--seed", 4, "--record", RECORD)
    return lines()[5]["answer"][0]


def retype(typed, face):
    """Gives the line of the rewind."""
    line = len(lines()) + 1
    typed(str(face), "replay", RECORD, "--resume", "--step", 4, "--own-dice")
    return line


def test_a_clean_game_is_verified_and_an_undo_is_no_doubt(typed):
    typed(f"move b2 0202;undo;{ATTACK}", "play", FORD, "--seed", 4, "--record", RECORD)
    assert "steps verified." in run("replay", RECORD).out
    clean = {"seed": 4, "in_doubt": False, "rewinds": [], "typed": [], "unchecked": 0}
    assert run("replay", RECORD, "--json").json["dice"] == clean


def test_a_die_that_is_rewound_and_typed_is_listed_everywhere(typed, rolled):
    face, last = rolled % 6 + 1, lines()[-1]["step"]
    line = retype(typed, face)
    dice = run("replay", RECORD, "--json").json["dice"]
    undone = [{"step": 5, "line": 6, "name": "die", "answer": [rolled]}]
    assert dice["rewinds"] == [{"line": line, "from": last, "to": 4, "undone": undone}]
    fall = {"step": 5, "line": line + 1, "name": "die", "answer": [face]}
    assert dice["typed"] == [fall | {"seeded": [rolled], "stands": True}]

    rules = hexlex.load(FORD)
    audit = rules.audit(RECORD)
    assert (audit.json(), audit.in_doubt) == (dice, True)
    assert f"`die` = {face} at step 5 was typed" in str(audit)
    for shown in (run("replay", RECORD), typed("quit", "replay", RECORD, "--resume")):
        assert "verified" not in shown.out
        assert " ".join(str(audit).split()) in " ".join(shown.out.split())
    with pytest.warns(UserWarning, match="1 rewind past a roll or a draw and 1 result"):
        rules.resume(RECORD)


def test_a_typed_die_is_listed_though_it_was_taken_back(typed, rolled):
    retype(typed, rolled % 6 + 1)
    retype(typed, rolled)
    audit = hexlex.load(FORD).audit(RECORD)
    assert (len(audit.rewinds), [each["stands"] for each in audit.typed]) == (2, [False])


def test_a_typed_die_shows_with_no_rewind_and_in_the_first_version(typed, rolled):
    header, *steps = lines()
    kept = [header | {"record": 1}, *steps[:4]]
    Path(RECORD).write_text("".join(json.dumps(each) + "\n" for each in kept))
    typed(str(rolled % 6 + 1), "replay", RECORD, "--resume", "--own-dice")
    audit = hexlex.load(FORD).audit(RECORD)
    assert (audit.rewinds, [each["step"] for each in audit.typed]) == ([], [5])


def test_without_a_seed_the_dice_are_said_to_be_unchecked(typed):
    typed(f"{ATTACK};3;rewind 4;6", "play", FORD, "--own-dice", "--record", RECORD)
    audit = hexlex.load(FORD).audit(RECORD)
    assert (len(audit.rewinds), audit.typed, audit.unchecked) == (1, [], 2)
    assert "no seed, so 2 rolls or draws must be taken on trust" in str(audit)


@pytest.mark.parametrize("name", ["patton", "napoleon", "aslsk3"])
def test_the_dice_of_a_released_record_are_its_seeds_and_no_others(name):
    rules = hexlex.load(name)
    audit = rules.audit(shutil.copy(RELEASED / f"{name}.jsonl", RECORD))
    assert (audit.seed is None, audit.typed, audit.unchecked) == (False, [], 0)
    header, *rest = lines()
    changed = [header | {"seed": header["seed"] + 1}, *rest]
    Path(RECORD).write_text("".join(json.dumps(each) + "\n" for each in changed))
    assert rules.audit(RECORD).typed


def test_a_record_of_another_game_is_called_so(rolled):
    (found,) = run("replay", "patton", RECORD, "--json").json["diagnostics"]
    assert found["message"] == "this is a record of another game: `ford`, not `patton`"


def test_what_was_drawn_is_not_told_in_a_game_with_secrets(typed, make_ruleset):
    rules = """
    enum Side = us, them
    enum Card = ace, king
    var held: Card? = none
    [1] Play
    hide held
    procedure play():
        choose n from 1..2 by us
        draw card from Card
        set held = card
    """
    folder = make_ruleset(rules, {"scenarios/demo.yaml": "title: Demo"}, "players: Side")
    typed("quit", "play", folder, "--seed", 1, "--record", RECORD)
    typed("1", "replay", RECORD, "--resume")
    other = "ace" if lines()[-1]["answer"] == "king" else "king"
    typed(other, "replay", RECORD, "--resume", "--step", 1, "--own-dice", "--referee")
    audit = hexlex.load(folder).audit(RECORD)
    assert (len(audit.rewinds), len(audit.typed)) == (1, 1)
    assert not re.search(r"\b(ace|king)\b", f"{audit} {audit.json()}")
