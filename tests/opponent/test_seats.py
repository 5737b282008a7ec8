"""The computer, its advice and Python's players, as users reach them."""

import json
from random import Random

import pytest

import hexlex
from support import FORD, faults, run, write_files

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def test_a_record_keeps_the_computers_seat(typed, tmp_path):
    path = tmp_path / "game.jsonl"
    typed("quit", "play", FORD, "--computer", "red=1", "--seed", 3, "--record", path)
    assert json.loads(path.read_text().splitlines()[0])["computer"] == {"red": 1}
    resumed = typed("pass;" * 12, "replay", path, "--resume")
    assert "The game is over: Red wins" in resumed.out
    assert run("replay", path).status == 0


def test_a_hint_can_be_typed_back(typed):
    hinted = typed("hint;quit", "play", FORD, "--no-record").out.split("Hint: ")[1].splitlines()
    assert "towards 0603" in hinted[1]
    assert " moves to " in typed(f"{hinted[0]};quit", "play", FORD, "--no-record").out


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--computer", "rde"], "no player is called `rde`"),
        (["--computer", "red=9"], "no level 9"),
        (["--computer", "red", "--random", "red"], "both to chance and to the computer"),
        (["--level", "1"], "--level goes with --computer"),
    ],
)
def test_a_wrong_seat_is_refused(flags, said):
    done = run("play", FORD, "--no-record", *flags)
    assert done.status
    assert said in done.err


class Scripted:
    def __init__(self, answer):
        self.answer = answer


def test_a_python_player_takes_a_seat():
    asked = []
    idle = Scripted(lambda game: asked.append(game.request.player) or "pass")
    game = hexlex.load(FORD).start(players={"blue": idle, "red": idle}, seed=1)
    assert (game.winner, asked) == ("red", ["blue", "red"] * 4)  # Nobody is ever in contact.


@pytest.mark.parametrize(
    ("answer", "raised"),
    [
        (lambda game: ["move", "r1", "0101"], hexlex.HexlexError),
        (lambda game: ["fly"], hexlex.HexlexError),
        (lambda game: game.evaluate("nonsense"), hexlex.HexlexError),
        (lambda game: 1 / 0, ZeroDivisionError),
    ],
)
def test_a_python_players_failure_reaches_its_caller_and_the_game_waits(answer, raised):
    player = Scripted(answer)
    game = hexlex.load(FORD).start(players={"red": player})
    with pytest.raises(raised):
        game.answer("pass")
    assert game.request.player == "red"
    player.answer = lambda game: "pass"
    game.answer("pass")
    assert game.request.player == "blue"


def test_advice_steers_the_computer_and_leaves_records_alone(ford, tmp_path):
    before = hexlex.load(ford).start()
    before.save(tmp_path / "game.jsonl")
    write_files(ford, {"advice.rules": "rule shy(u: Unit) -> number = 50 if u.at == @0101 else 0"})
    hint = hexlex.load(ford).start().hint()
    assert (hint.answer[2], "advice favours" in hint.reason) == ("0101", True)
    assert before.hint().answer[2] != "0101"
    assert faults(ford) == []
    assert not json.loads(run("replay", ford, tmp_path / "game.jsonl", "--json").out)[
        "rules_changed"
    ]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("rule a(u: Unit) -> number = u.strenght", "unknown-field"),
        ("rule a(p: Place) -> number = 1", "bad-advice"),
        ("rule a(s: Side) -> number = true", "type-mismatch"),
        ("var a: int = 0", "bad-advice"),
        ("[1] Advice", "bad-advice"),
    ],
)
def test_check_reads_the_advice(ford, line, code):
    write_files(ford, {"advice.rules": f"# Advice\n{line}\n"})
    assert faults(ford) == [("advice.rules", 2, code)]


def test_advice_that_fails_is_no_fault_of_the_game(ford):
    write_files(ford, {"advice.rules": "rule a(u: Unit) -> number = 1 / (u.strength - 4)"})
    done = run("simulate", ford, "--computer", "all", "--games", 2)
    assert (done.status, done.out, "the advice `a` has no value" in done.err) == (1, "", True)
    game = hexlex.load(ford).start()
    with pytest.raises(hexlex.HexlexError, match="advice"):
        game.computer_answer(Random(0))
    game.answer("pass")
