"""`hexlex play`, with piped input. Expected values are worked out from the tutorial's rules."""

import json
from pathlib import Path

import pytest

from support import FORD, run

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")

# Blue brings b1 next to r1 and attacks it alone: 4 - 1 for the river against 4 is 1:2.
TO_THE_ROLL = "move b1 0403;pass;attack r1;b1"

EVERY_TYPE = """
    enum Side = north, south
    record Shot:
        range: int
        aimed: bool
    var log: list of text = {}
    [1] Play
    procedure play():
        choose n from {5, 1, 2} by north
        choose share from {1/2, 3/2} by north
        choose sure from {true, false} by south
        choose word from {"quit", "two words", "none"} by south
        choose maybe from {none, north} by south
        choose shot from {Shot(range=1, aimed=true), Shot(range=2, aimed=false)} by north
        choose some cards from {7, 7, 9} by north where count(cards) == 2
        draw chit from {"a", "b"}
        roll faces = pool(3, d6)
        note "{n} {share} {sure} {word} {maybe} {shot.range} {cards} {chit} {faces}"
        victory none
"""


def lines_of(path="game.jsonl"):
    return [json.loads(line) for line in Path(path).read_text().splitlines()[1:]]


def answers(path="game.jsonl"):
    return [line.get("answer", line) for line in lines_of(path)]


@pytest.fixture
def play(typed):
    return lambda lines, *more, ruleset=FORD: typed(
        lines, "play", ruleset, "--own-dice", "--record", "game.jsonl", *more
    )


@pytest.mark.parametrize(
    "lines", ["move b1 0403", "b1;0403", "1;0403", "B1 @0403", "move(b1, 0403)", "b2;back;1 0403"]
)
def test_ways_to_give_an_action(play, lines):
    assert play(lines).status == 0
    assert answers() == [["move", "b1", "0403"]]


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ("b9", "`b9` is not one of the options"),
        ("4", "`4` is not one of the options"),
        ("b1 9999", "`9999` is not one of the options"),
        ("b1 3", "`3` is not one of the options"),
        ("b1 0305", "[2.2] Terrain"),
        ("b1 0102", "[1.3] Stacking"),
        ("r1", "Refused"),
        ("attack r1", "`attack` is not on offer now"),
        ("move b1 0403 0404", "takes 2 arguments"),
        ('move(("', "not one of the options"),
        (",", "not one of the options"),
        ("show nothing", "no piece or place `nothing`"),
        ("cite", "needs a section"),
        ("cite 9.9", "9.9"),
        ("why 7", "no step's number"),
        ("rewind x", "no step's number"),
        ("? 1 +", "xpected"),
        ("undo", "no decision of yours"),
    ],
)
def test_a_wrong_answer_is_asked_again(play, wrong, message):
    result = play(f"{wrong};move b2 0202")
    assert (result.status, result.err) == (0, "")
    assert message in result.out
    assert answers() == [["move", "b2", "0202"]]


def test_own_dice(play):
    result = play(f"{TO_THE_ROLL};7;0;1 2;x;1")
    assert [result.out.count(each) for each in ("has no face", "takes 1 face", "not a roll")] == [
        2,
        1,
        1,
    ]
    assert answers()[3:] == [["b1"], [1], "b1"]
    assert "At 1:2, a 1 gives AL (an attacker takes a loss)." in result.out
    assert "b1 is now reduced" in result.out


def test_a_subset_must_satisfy_its_condition(play):
    assert "does not satisfy" in play("move b1 0403;pass;r1;none;all").out
    assert answers()[3:] == [["b1"]]


def test_every_type_of_answer_is_read_recorded_and_replayed(play, make_ruleset):
    lines = "1;3:2;false;two words;none;2;7 7;b;2 6 4"
    result = play(lines, ruleset=make_ruleset(EVERY_TYPE))
    assert "1 3/2 false two words none 2 {7, 7} b {6, 4, 2}" in result.out
    assert "a draw" in result.out
    assert run("replay", "game.jsonl", "--json").json["steps"] == 9


def test_an_option_hides_a_command_of_its_name(play, make_ruleset):
    play("1;1/2;true;quit;/quit;north", ruleset=make_ruleset(EVERY_TYPE))
    assert answers() == [1, "1/2", True, "quit"]


def test_undo_takes_back_one_decision_at_a_time(play):
    play("b1 0403;b2 0202;undo;undo;b3 0204")
    assert answers()[2:] == [{"back_to": 1}, {"back_to": 0}, ["move", "b3", "0204"]]
    assert run("replay", "game.jsonl", "--list", "--json").json["log"] == ["blue: move(b3, 0204)"]


def test_undo_stops_at_a_roll_and_rewind_passes_it(play):
    result = play(f"{TO_THE_ROLL};1;r2 0703;undo;undo;rewind 4;4;? b1.reduced")
    assert result.out.count("since the last roll or draw") == 1
    assert answers()[7:] == [{"back_to": 6}, {"back_to": 4}, [4]]
    assert "b1.reduced = false" in result.out


def test_undo_stops_at_a_draw(play, make_ruleset):
    result = play("1;1/2;true;1;1;1;7 9;a;undo", ruleset=make_ruleset(EVERY_TYPE))
    assert "since the last roll or draw" in result.out
    assert answers()[-1] == "a"


def test_rewinding_does_not_change_seeded_dice(typed):
    lines = f"{TO_THE_ROLL};rewind 0;b2 0202;{TO_THE_ROLL}"
    typed(lines, "play", FORD, "--seed", 5, "--record", "game.jsonl")
    first, second = (line["answer"] for line in lines_of() if line.get("ask") == "die")
    assert first == second


def test_why_explains_a_refusal_and_then_the_last_roll(play):
    out = play(f"b1 0503;why;{TO_THE_ROLL};4;why;why --tree", "--random", "red", "--seed", 1).out
    assert "must_stop(b1, 0403) = true" in out
    assert "across a river [3.4, assumed]). The attack uses the 1:2 column." in " ".join(
        out.split()
    )
    assert "column({b1}, r1) = 1/2" in out
    assert "Rests on 1 assumption: [3.4]" in out


def test_why_finds_a_roll_in_a_crowded_action(play, make_ruleset):
    rules = """
        enum Side = north
        var n: int = 0
        [1] Play
        procedure play():
            offer go to north
        action go() by north:
    """.rstrip()
    rules += "".join(f'\n            note "Line {"x" * line}"' for line in range(60))
    rules += """
            do test()
        procedure test():
            roll die = d6
            set n = die
    """
    out = play("go;3;why;why --tree", ruleset=make_ruleset(rules)).out
    assert "\ntest()" in out
    assert "Line" not in out.partition("The roll is 3")[2]
    assert "roll die = 3" in out
    assert "The roll is 3 [1]." in " ".join(out.split())


def test_why_leaves_out_what_follows_an_action(play, make_ruleset):
    rules = """
        enum Side = north
        [1] Play
        procedure play():
            offer wave to north once
            do rest()
            offer wave to north once
        [2] Waving
        action wave() by north: pass
        [3] Resting
        assumed: Made up.
        procedure rest(): pass
    """
    assert "Rests on no assumptions" in play("wave;why", ruleset=make_ruleset(rules)).out


def test_a_piece_shows_what_the_rules_make_of_its_number(play):
    assert "strength 4→2" in play("show r2").out


def test_a_change_is_told_once(play, make_ruleset):
    rules = """
        enum Side = north
        enum Weather = fair, hard_rain
        kind Unit:
            var fed: bool = true
            var steps: int = 3
        var weather: Weather = fair
        var turn: int = 0
        var score: int = 0
        [1] Play
        procedure play():
            set turn = 1
            during turn "Turn {turn}":
                set score += 1
                set score += 1
                set weather = hard_rain
                note "{title(weather)} falls."
                for u in Unit:
                    set u.fed = false
                    note "{u} goes hungry."
                    do starve(u)
        [2] Hunger
        procedure starve(u: Unit):
            set u.steps -= 1
    """
    folder = make_ruleset(rules, {"scenarios/one.yaml": "pieces: {a: {kind: Unit}}"})
    told = [line.strip() for line in play("", ruleset=folder).out.splitlines()[2:7]]
    assert told == [
        "── Turn 1",
        "The score goes from 0 to 2",
        "Hard Rain falls.",
        "a goes hungry.",
        "A's steps go from 3 to 2",
    ]


def test_a_fault_among_the_options_is_recorded(play, make_ruleset):
    rules = """
        enum Side = north
        [1] Play
        procedure play():
            offer go to north once
        action go(n from 1..3) by north: pass
        forbid go(n) when n == 3 and unknown("the third way")
    """
    for result in play("", ruleset=make_ruleset(rules)), run("replay", "game.jsonl"):
        assert result.status == 1
        assert "error[unknown]" in result.err


def test_wrong_usage(make_ruleset):
    assert "no player is called `bleu`" in run("play", FORD, "--random", "bleu").err
    assert "not-playable" in run("play", make_ruleset("[1] T\nrule f() -> int = 1")).err
    assert run("play", FORD, "--record", "a", "--no-record").status == 2
    assert not list(Path().iterdir())
