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


KINGS = """
    enum Side = a, b
    enum Rank = pawn, king
    kind Man:
        side: Side
        rank: Rank = pawn
        var at: Place? = none
    [1]
    action step(m from Man, to from neighbours(m.at)) by m.side:
        for other in Man at to: do take(other)
        set m.at = to
    forbid step(m, _) when m.at == none or m.rank == king
    forbid step(m, to) when any(e.side == m.side for e in Man at to)
    procedure take(m: Man):
        set m.at = none
        if m.rank == king: victory (a if m.side == b else b)
    procedure play():
        for _ in 1..16: offer step to a once finish when false
        victory b
    """


def kings(tmp_path, **men):
    """Only `a` moves, sixteen times, along a board of 9 by 1. A man is given by his column."""
    pieces = "".join(
        f"  {name}: {{kind: Man, side: {name[0]}, rank: {name[2:6]}, at: 0{at}01}}\n"
        for name, at in men.items()
    )
    files = {
        "maps/m.yaml": "grid: {columns: 9, rows: 1, shape: square}",
        "scenarios/demo.yaml": f"map: m\npieces:\n{pieces}",
    }
    ruleset = hexlex.load(write_ruleset(tmp_path, KINGS, files, "players: Side"))
    game = ruleset.start(players={"a": "computer"}, seed=0)
    return game, [each["answer"] for each in game.log() if each["answer"]]


def test_it_makes_for_the_piece_that_wins_and_not_the_nearest(tmp_path):
    game, answers = kings(tmp_path, a_pawn=4, b_pawn=1, b_pawn2=2, b_king=9)
    assert game.winner == "a"
    assert [to for _, _, to in answers] == ["0501", "0601", "0701", "0801", "0901"]


def test_it_leaves_a_guard_beside_its_own_king(tmp_path):
    men = {"a_king": 3, "a_pawn": 2, "a_pawn2": 5, "b_pawn": 9, "b_pawn2": 8, "b_pawn3": 7}
    _, answers = kings(tmp_path, **men)
    assert [man for _, man, _ in answers[:4]] == ["a_pawn2"] * 4


def test_it_does_not_go_to_and_fro_for_ever(tmp_path):
    # Its own king bars the way, so the best square is next to him, and it may not stay there.
    men = {"a_pawn": 5, "a_king": 6, "b_pawn": 7, "b_pawn2": 8, "b_pawn3": 9}
    _, answers = kings(tmp_path, **men)
    assert len({to for _, _, to in answers}) > 2


@pytest.mark.parametrize(
    ("side", "other", "rows"), [("red", "blue", [7, 10]), ("blue", "red", [4, 1])]
)
def test_in_a_secret_set_up_the_strong_go_in_front_and_the_flag_behind(side, other, rows):
    game = hexlex.load("attaque").start(players={side: "computer"}, seed=0)
    game.answer(["scatter", other])
    assert game.evaluate(f"{{row({side}_commander.at), row({side}_flag.at)}}") == rows
