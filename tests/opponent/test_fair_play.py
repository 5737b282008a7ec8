"""The computer's answer is the same in two games that its player cannot tell apart."""

from random import Random

import pytest

import hexlex
from support import write_ruleset

CALLING = """
    enum Side = a, b
    enum Coin = heads, tails
    var coin: Coin = heads
    [1]
    {hide}
    procedure play():
        choose laid from Coin by a {seen}
        set coin = laid
        choose call from Coin by b
        victory (b if call == coin else a)
    """
SEALED = """
    enum Side = a, b
    enum Coin = heads, tails
    var coin(s: Side): Coin = heads
    [1]
    procedure play():
        together for s in Side:
            choose laid from Coin by s
            set coin(s) = laid
        victory (b if coin(a) == coin(b) else a)
    """
SHELLS = """
    enum Side = a, b
    kind Shell:
        pea: bool
        side: Side = a
        var at: Place? = none
    [1]
    hide Shell(s) except at, side from p when p != a
    action put(s from Shell, to from Place) by a seen by a: set s.at = to
    forbid put(s, to) when s.at != none or count(Shell at to) > 0
    procedure play():
        offer put to a finish when all(s.at != none for s in Shell)
        choose shell from Shell by b
        victory (b if shell.pea else a)
    """


def calls(ruleset, first, seeds=range(6)):
    found = []
    for seed in seeds:
        game = ruleset.start()
        game.answer(first)
        found.append(game.computer_answer(Random(seed)))
    return found


def load(tmp_path, rules, files=None):
    return hexlex.load(write_ruleset(tmp_path, rules, files, "players: Side"))


def test_it_uses_what_it_can_see(tmp_path):
    ruleset = load(tmp_path, CALLING.format(hide="", seen=""))
    assert [set(calls(ruleset, each)) for each in ("heads", "tails")] == [{"heads"}, {"tails"}]


@pytest.mark.parametrize(
    "rules", [CALLING.format(hide="hide coin from p when p != a", seen="seen by a"), SEALED]
)
def test_a_secret_choice_does_not_change_its_answer(tmp_path, rules):
    ruleset = load(tmp_path, rules)
    assert calls(ruleset, "heads") == calls(ruleset, "tails")
    assert set(calls(ruleset, "heads")) == {"heads", "tails"}


def test_which_piece_is_which_does_not_change_its_answer(tmp_path):
    files = {
        "maps/row.yaml": "grid: {columns: 3, rows: 1, tops: flat, low: even, labels: CCRR}",
        "scenarios/demo.yaml": "map: row\npieces: {x: {kind: Shell, pea: true}, "
        "y: {kind: Shell, pea: false}, z: {kind: Shell, pea: false}}",
    }
    ruleset = load(tmp_path, SHELLS, files)

    def lifted(order, seed):
        game = ruleset.start()
        for shell, place in zip(order, ["0101", "0201", "0301"], strict=True):
            game.answer(["put", shell, place])
        label = game.hint(player="b").answer
        return label, game.evaluate(f"{game.computer_answer(Random(seed))}.at")

    picks = [[lifted(order, seed) for seed in range(5)] for order in ("xyz", "yzx", "zxy")]
    assert picks[0] == picks[1] == picks[2]
    assert not {label for label, _ in picks[0]} & {*"xyz"}


def test_a_python_player_that_peeks_sees_only_a_guess(tmp_path):
    class Peeker:
        def answer(self, game):
            return game.evaluate("coin")

    ruleset = load(tmp_path, CALLING.format(hide="hide coin from p when p != a", seen="seen by a"))

    def called(laid, seed):
        game = ruleset.start(players={"b": Peeker()}, seed=seed)
        game.answer(laid)
        return game.log()[-1]["answer"]

    heads, tails = ([called(each, seed) for seed in range(8)] for each in ("heads", "tails"))
    assert heads == tails
    assert set(heads) == {"heads", "tails"}
