"""The computer's choices, in positions where the best one can be worked out by hand."""

import os
import subprocess
import sys
from random import Random

import pytest

import hexlex
from support import FORD, ROOT, write_files, write_ruleset

CAPITAL = ROOT / "benchmarks" / "rulesets" / "capital"


def start(tmp_path, pieces, options=(), **seats):
    lines = "".join(f"  {name}: {{counter: {it}, at: {at}}}\n" for name, (it, at) in pieces.items())
    write_files(tmp_path, {"start.yaml": f"map: plain\npieces:\n{lines}"})
    return hexlex.load(CAPITAL, options=options).start(tmp_path / "start.yaml", **seats)


def play_the_phase(game, action):
    while game.request.player == "invader" and action in game.options():
        game.answer(game.computer_answer(Random(0)))


def small_game(tmp_path, rules):
    return hexlex.load(write_ruleset(tmp_path, rules, manifest="players: Side"))


def test_it_brings_up_pieces_that_would_gain_nothing_alone(tmp_path):
    # Two of 5 against 4 in a city fight at 1:1, where a loss is twice as likely as a gain.
    # All five fight at 5:1, where every result clears the city.
    near = ["1405", "1406", "1407", "1504", "1408"]
    pieces = {f"i{n}": ("infantry", at) for n, at in enumerate(near)} | {"m": ("militia", "1606")}
    game = start(tmp_path, pieces)
    assert "prepares an attack on 1606" in game.hint().reason
    play_the_phase(game, "move")
    assert game.evaluate("count(able(m))") >= 4


def test_it_declares_attackers_that_are_worth_declaring_only_together(tmp_path):
    near = ["1506", "1507", "1605", "1607", "1706"]
    pieces = {f"i{n}": ("infantry", at) for n, at in enumerate(near)} | {"m": ("militia", "1606")}
    game = start(tmp_path, pieces, ["declared"])
    play_the_phase(game, "declare")
    assert sum("declare" in str(each["answer"]) for each in game.log()) >= 4


@pytest.mark.parametrize("level", [1, 2])
def test_it_goes_round_a_lake_to_the_one_city_that_counts(tmp_path, level):
    pieces = {"i": ("infantry", "0806"), "m": ("militia", "0101")}
    players = {"invader": "computer"}
    game = start(tmp_path, pieces, players=players, seed=1, level=level)
    while game.request:
        game.answer("pass")
    assert game.winner == "invader"


def test_it_leaves_a_hopeless_attack_alone(tmp_path):
    game = start(tmp_path, {"i": ("infantry", "0505"), "g": ("guards", "0506")})
    game.answer("pass")
    assert (game.request.player, game.hint().answer) == ("invader", "pass")


@pytest.mark.parametrize(
    "victory",
    [
        "victory (a if score(a) > score(b) else b)",
        "victory first(most(Side, by=score(_)))",
        "victory first(s for s in Side if score(s) >= 30)",
        "let lead = score(a) - score(b)\n    if not lead < 9: victory a\n    victory b",
        "for s in Side:\n        if score(s) > 20: victory s",
    ],
)
def test_it_reads_the_margin_however_victory_is_written(tmp_path, victory):
    # The game ends too late to be seen from the first choice. A die gives 3.5 on average.
    rules = f"""enum Side = a, b
enum Bet = three, die, four, two
var score(s: Side): int = 0
[1]
procedure play():
    for _ in 1..3:
        choose bet from Bet by a
        roll face = d6
        set score(a) += face if bet == die else 3 if bet == three else 4 if bet == four else 2
    {victory}
"""
    assert small_game(tmp_path, rules).start().hint().answer == "four"


def test_a_move_that_nothing_limits_does_not_go_on_for_ever(tmp_path):
    rules = """
        enum Side = a, b
        var score: int = 0
        [1]
        action boast() by a: set score += 1
        procedure play():
            offer boast to a
            victory (a if score > 3 else b)
        """
    assert small_game(tmp_path, rules).start(players={"a": "computer"}).winner == "a"


def test_a_seed_gives_the_same_game_in_any_process():
    script = (
        f"import hexlex; game = hexlex.load({str(FORD)!r}).start("
        "players={'blue': 'computer', 'red': 'computer'}, seed=5); "
        "print([each['answer'] for each in game.log()])"
    )
    environment = os.environ | {"PYTHONHASHSEED": "77"}
    apart = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True
    )
    ford, players = hexlex.load(FORD), {"blue": "computer", "red": "computer"}
    ford.start(players=players, seed=4)  # It warms the caches.
    here = ford.start(players=players, seed=5)
    assert apart.stdout.strip() == str([each["answer"] for each in here.log()])
