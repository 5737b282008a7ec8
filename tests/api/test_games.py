"""The Python API's game loop, and the example bot."""

import json
import runpy
from fractions import Fraction
from random import Random

import pytest

import hexlex
from support import FORD, ROOT, run

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


@pytest.fixture(scope="module")
def ruleset():
    return hexlex.load(FORD)


@pytest.fixture
def game(ruleset):
    return ruleset.start("crossing")


def test_an_offer_is_asked_a_word_at_a_time(game):
    assert (game.request.kind, game.request.player) == ("offer", "blue")
    assert game.options() == ["move", "pass"]
    assert game.options("move") == ["b1", "b2", "b3"]
    assert {"0403", "0503", "0305", "0102"} & set(game.options("move", "b1")) == {"0403"}
    assert game.options("move", "b1", "0403") == game.options("pass") == []


def test_a_battle(game, ruleset):
    for answer in (["move", "b1", "0403"], "pass", ["attack", "r1"]):
        game.answer(answer)
    assert (game.request.prompt, game.options()) == ("Which units attack?", ["b1"])
    game.answer(["b1"])
    assert game.request == hexlex.Request("roll", "die", None, "", "3.5", 1)
    game.save("game.jsonl")
    for twin in (game.copy(), ruleset.resume("game.jsonl")):
        twin.answer([1])  # AL, and the only attacker takes the loss unasked.
        assert (twin.evaluate("b1.reduced"), twin.request.player) == (True, "red")
    assert (game.evaluate("b1.reduced"), game.options()) == (False, [1, 2, 3, 4, 5, 6])


@pytest.mark.parametrize(
    "wrong",
    [
        None,
        3,
        [],
        {},
        "move",
        ["move", "b1"],
        ["move", "b1", "0305"],
        ["fight"],
        [["move"]],
        object(),
    ],
)
def test_a_wrong_answer_changes_nothing(game, wrong):
    with pytest.raises(hexlex.HexlexError):
        game.answer(wrong)
    assert game.options("move") == ["b1", "b2", "b3"]


def test_every_option_is_an_answer(make_ruleset):
    rules = """
        enum Side = north
        record Pair:
            sure: bool
            share: number
        var last: Pair? = none
        [1] Play
        procedure play():
            choose sure from {true, false} by north
            choose share from {1/2, 3/2} by north
            choose pair from {none, Pair(sure=sure, share=share)} by north
            set last = pair
    """
    game = hexlex.load(make_ruleset(rules)).start()
    while game.request:
        game.answer(game.options()[-1])
    assert game.evaluate("last") == {"sure": False, "share": Fraction(3, 2)}


def test_a_whole_game_is_saved_for_the_command_line(game):
    random = Random(1)
    while game.request:
        game.answer(game.random_answer(random))
    game.save("game.jsonl")
    assert run("replay", "game.jsonl", "--json").json["winner"] == game.winner
    assert game.winner == game.evaluate("winner()")
    with pytest.raises(hexlex.HexlexError, match="game-over"):
        game.answer("pass")


def test_the_bot_beats_the_random_player(ruleset):
    """A random Blue wins about one game in twenty."""
    play = runpy.run_path(str(ROOT / "examples" / "bot.py"))["play"]
    assert sum(play(ruleset, seed) == "blue" for seed in range(10)) >= 7


def test_undo_stops_at_a_roll_and_rewind_does_not():
    game = hexlex.load(FORD).start("assault")
    start = game.view()
    with pytest.raises(hexlex.HexlexError, match="no decision of yours"):
        game.undo()
    game.answer("pass")
    game.undo()
    assert game.view() == start
    for answer in ("pass", ["attack", "r1"], ["b1", "b2"], [1]):
        game.answer(answer)
    with pytest.raises(hexlex.HexlexError, match="since the last roll"):
        game.undo()
    with pytest.raises(hexlex.HexlexError, match="no step's number"):
        game.rewind(99)
    game.rewind(0)
    assert game.view() == start


def test_a_view_is_plain_data_that_the_game_does_not_share():
    game = hexlex.load(FORD).start("crossing")
    twin = game.copy()
    game.answer(["move", "b1", "0403"])
    view = game.view("blue")
    assert json.loads(json.dumps(view)) == view
    assert view["pieces"]["b1"]["at"] == "0403" != twin.view("blue")["pieces"]["b1"]["at"]
    assert (view["player"], view["request"]["player"], view["winner"]) == ("blue", "blue", None)
    assert [each["answer"] for each in view["log"]] == [None, ["move", "b1", "0403"]]
    view["log"][1]["lines"].clear()
    assert game.log()[1]["lines"] and len(twin.log()) == 1
    with pytest.raises(hexlex.HexlexError, match="no player is called `bleu`"):
        game.view("bleu")


def test_a_game_draws_itself_as_the_position_would_be_drawn():
    rules = hexlex.load(FORD)
    game = rules.start("crossing")
    game.answer(["move", "b1", "0403"])
    changes = {"b1.at": "0403", "b1.moved": True}
    shown = game.map(show="destinations(b2)").json()["overlays"]
    assert shown == rules.map("crossing", set=changes, show="destinations(b2)").json()["overlays"]
    assert str(game.map()) != str(rules.map("crossing"))


def test_a_random_answer_that_the_caller_has_changed_is_read_again():
    game, random = hexlex.load(FORD).start("crossing"), Random(0)
    while (answer := game.random_answer(random)) == "pass":
        pass
    answer[2] = "0705"
    with pytest.raises(hexlex.HexlexError, match="0705"):
        game.answer(answer)
    assert len(game.log()) == 1
