"""Dead ends in random puzzles, against a search of every line of play in Python."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest

import hexlex
from support import run

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")

RULES = """enum Side = blue, red
var total: int = 0
var turns: int = 0
[1] Adding
action add(n from {STEPS}) by blue:
    set total += n
    set turns += 1
    note "add {n}"
forbid add(_) when total >= GOAL
procedure race() -> int:
    offer add to blue finish when total == GOAL
    return turns
procedure play():
    do race()
    roll die = d6
    victory blue if total == GOAL else red
"""


def puzzle(make_ruleset, steps, goal):
    rules = RULES.replace("STEPS", ", ".join(map(str, steps))).replace("GOAL", str(goal))
    return make_ruleset(rules, manifest="players: Side\n")


@pytest.mark.parametrize("seed", range(8))
def test_it_is_a_fault_only_if_there_was_no_way_through(make_ruleset, seed):
    random = Random(seed)
    steps, goal = sorted(random.sample(range(3, 10), 2)), random.randint(10, 20)
    folder = puzzle(make_ruleset, steps, goal)

    @cache
    def lengths(total):
        """The chance of each number of turns, picking evenly among the steps that can work."""
        if total >= goal:
            return {0: Fraction(1)} if total == goal else {}
        onward, found = list(filter(None, (lengths(total + n) for n in steps))), {}
        for turns, chance in (pair for each in onward for pair in each.items()):
            found[turns + 1] = found.get(turns + 1, 0) + chance / len(onward)
        return found

    games = run("simulate", folder, "--games", 4, "--json").json
    played = run("play", folder, "--random", "all", "--seed", seed)
    told = run("explain", folder, "race()", "--seed", seed, "--json")
    odds = run("odds", folder, "race()", "--policy", "random", "--json")
    if not lengths(0):
        assert "no way through" in str(games["faults"])
        assert "no way through" in " ".join(played.err.split())
        assert told.codes == odds.codes == ["dead-end"]
        return
    assert (games["wins"]["blue"], games["faults"]) == (4, [])
    assert "Blue wins" in played.out
    assert {
        each["value"]: Fraction(each["probability"]) for each in odds.json["outcomes"]
    } == lengths(0)
    # Nothing that was taken back is left in the notes or the trace.
    added = [int(each.split()[1]) for each in told.json["notes"]]
    assert (sum(added), len(added)) == (goal, told.json["value"])
    assert str(told.json["trace"]).count("'kind': 'note'") == len(added)


def test_the_record_of_a_game_with_take_backs_replays(make_ruleset, tmp_path):
    folder = puzzle(make_ruleset, [5, 7], 35)
    played = run("play", folder, "--random", "all", "--seed", 1)
    assert "takes back" in played.err
    (record,) = tmp_path.rglob("*.jsonl")
    assert run("replay", folder, record, "--json").json["winner"] == "blue"


def test_random_answers_in_python_back_up(make_ruleset):
    ruleset = hexlex.load(puzzle(make_ruleset, [5, 7], 35))
    for seed in range(5):
        game, random = ruleset.start(), Random(seed)
        while game.request:
            game.answer(game.random_answer(random))
        assert game.winner == "blue"


def test_open_decisions_leave_out_the_dead_ends(make_ruleset):
    found = run("odds", puzzle(make_ruleset, [5, 7], 35), "race()", "--json").json
    assert sorted(each["value"] for each in found["outcomes"]) == [5, 7]


def test_a_search_that_is_cut_short_is_a_limit(make_ruleset):
    folder = puzzle(make_ruleset, [2, 4], 41)
    faults = str(
        run("simulate", folder, "--games", 2, "--limit", "take_back=30", "--json").json["faults"]
    )
    assert "`take_back` is 30" in faults
    assert "no way" not in faults


@pytest.mark.parametrize("once", ["", "once "])
def test_a_person_is_told_why_they_could_not_pass(make_ruleset, once):
    rules = RULES.replace("STEPS", "5, 7").replace(
        "total == GOAL\n    return", "total == aim\n    return"
    )
    rules = rules.replace(
        "    offer add to blue ", f"    let aim = 5\n    for _ in 1..2: offer add to blue {once}"
    )
    game = hexlex.load(make_ruleset(rules.replace("GOAL", "5"))).start()
    with pytest.raises(hexlex.HexlexError, match=r"dead end.*total is 7"):
        game.answer(["add", 7])
    assert game.evaluate("total") == 0


def test_a_roll_cannot_be_taken_back(make_ruleset):
    rules = RULES.replace('note "add {n}"', "roll die = d6").replace("STEPS", "5, 7")
    game = hexlex.load(make_ruleset(rules.replace("GOAL", "5"))).start()
    game.answer(["add", 7])
    with pytest.raises(hexlex.HexlexError, match=r"may not pass$"):
        game.answer([1])
    assert game.request is None


STACKING = """enum Side = blue, red
var done(n: int): bool = false
var clashes: int = 0
[1] Moving
action step(n from 1..12, badly from {false, true}) by blue:
    set done(n) = true
    set clashes += 1 if badly else 0
forbid step(n, badly) when done(n) or badly != (n == 1)
procedure phase() -> int:
    offer step to blue finish when clashes == 0
    return count(n for n in 1..12 if done(n))
"""


def test_a_machine_player_keeps_the_moves_that_did_no_harm(make_game):
    """Once 1 has been taken no one may pass, so all twelve are, and only that one need go."""
    game = make_game(STACKING)
    answers = [game.ask("phase()", seed=seed) for seed in range(12)]
    assert max(each.value for each in answers) == 11
    assert not any(each.then("done(1)").value for each in answers)


def test_one_undo_goes_back_to_the_way_through(make_ruleset, typed):
    """No sum of 4s and 7s that has a 4 in it makes 21, so the first answer was the mistake."""
    folder = puzzle(make_ruleset, [4, 7], 21)
    lines = "add 4;add 7;add 7;add 7;undo;add 7;add 7;undo;add 7;add 7"
    played = typed(lines, "play", folder, "--no-record")
    said = " ".join(played.out.split())
    assert "`undo` takes back your last 3 decisions" in said
    assert said.index("after step 0.") < said.index("after step 1.") < said.index("Blue wins")
