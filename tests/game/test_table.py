"""What a player is told at the table: the sides, the goal, a pass, and the way back."""

from pathlib import Path

import pytest

import hexlex
from hexlex.analysis.goals import Goal
from hexlex.analysis.preview.passing import period_ended_by_pass
from hexlex.game.session import Session
from hexlex.game.sides import players_in_play
from hexlex.runtime.requests import PASS
from hexlex.style.stylesheet import read_style
from support import FORD, faults

SIDES = """
enum Player = north, south, east
enum Clan = ash, oak
var chief(clan: Clan): Player = north
[1] Play
rule player(clan: Clan) -> Player = chief(clan)
procedure play():
    for clan in Clan:
        choose n from 1..2 by player(clan)
    choose m from 1..2 by south
"""


@pytest.mark.parametrize(
    ("more", "sides"),
    [
        ("", ["north", "south"]),
        ("    set chief(oak) = south", ["north", "south", "east"]),
        ("    for p in Player:\n        choose k from 1..2 by p", ["north", "south", "east"]),
    ],
)
def test_a_player_is_left_out_only_if_never_asked(make_game, more, sides):
    assert players_in_play(make_game(SIDES + more, manifest="players: Player").position) == sides


GAME = """
enum Side = us, them
var points: int = 0
[1] Play
procedure play():
    during phase "first":
        offer rest to us
        do rally()
        set points += 2
    offer rest to us
    victory winner()
procedure rally():
    if points >= 0:
        offer rest to us
action rest() by us:
    set points += 1
[2] Victory
rule winner() -> Side = unknown("it depends on the scenario")
[3] This scenario
override winner() to us if points > 1 else them
[4] Fatigue
before rest() when points == 1: cancel
"""


def test_a_pass_ends_a_period_only_if_nothing_else_is_asked_in_it(make_game):
    session, ended = Session.start(make_game(GAME).position, ""), []
    while prompt := session.prompt:
        ended.append(period_ended_by_pass(session, prompt.request))
        session.answer(PASS)
    assert ended == [None, "first", None]


def test_the_goal_is_the_rule_that_names_the_winner(make_game):
    style = 'score: [{legend: Us, text: "{points} of 2"}, {legend: X, text: x, when: points > 9}]'
    position = make_game(GAME, files={"style.yaml": style}).position
    goal, session = Goal(position, read_style(position.ruleset)), Session.start(position, "")
    assert [each.citation for each in goal.sections] == ["3"]
    seen = []
    for _ in range(3):
        standings = goal.standings(session.view(None))
        seen.append((standings.score, str(standings.leader)))
        session.answer(PASS)
    assert seen == [([("Us", "0 of 2")], "them")] * 2 + [([("Us", "2 of 2")], "us")]


def test_a_score_is_checked_and_has_no_it(make_ruleset):
    folder = make_ruleset(GAME, {"style.yaml": 'score:\n  - {legend: Us, text: "{it}"}'})
    assert [each[:2] for each in faults(folder)] == [("style.yaml", 2)]


def test_a_cancelled_call_has_a_line_in_the_log(make_ruleset):
    game = hexlex.load(make_ruleset(GAME, {"scenarios/demo.yaml": "title: Demo"})).start()
    game.answer(["rest"])
    game.answer(["rest"])
    (line,) = game.log()[2]["lines"]
    assert line["text"] == "“Rest” is cancelled by [4] Fatigue."
    assert "4" in game.why(2, line["line"]).citations


def test_the_terminal_shows_the_goal_and_redoes_what_was_taken_back(typed):
    keys = "move b1 0403;pass;undo;undo;redo;show;undo;move b2 0202;redo"
    shown = " ".join(typed(keys, "play", FORD, "--no-record").out.split())
    assert "On to just after step 2." in shown
    assert "Blue wins by owning every town at the end. [1.2] Blue's towns: 0 of 1" in shown
    assert "the game has taken another course" in shown


def test_the_terminals_map_names_towns_and_marks_pieces(typed):
    keys = "map 0904;quit"
    assert "0904 Aubry" in typed(keys, "play", "patton", "--no-record").out
    Path("worn.yaml").write_text(
        "scenario: crossing\npieces: {r1: {reduced: true}, b1: {moved: true}}"
    )
    shown = typed("quit", "play", FORD, "--no-record", "--position", "worn.yaml").out
    assert ("!r1'" in shown, "' reduced: r1" in shown, "b1'" in shown) == (True, True, False)


def test_the_terminal_gives_a_cards_text_whole(typed, make_ruleset):
    text = "A long card. " * 12 + "Its last words."
    rules = f"enum Side = us, them\nenum Card = fog, gale\n[1] Fog\n> {text}\n[2] Play\n"
    rules += "procedure play():\n    choose card from Card by us"
    folder = make_ruleset(rules, {"scenarios/demo.yaml": "title: Demo"})
    assert text in " ".join(typed("quit", "play", folder, "--no-record").out.split())
