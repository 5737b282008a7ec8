"""What `together` means, on one machine. Expected values are worked out by hand."""

from fractions import Fraction

import pytest

import hexlex
from hexlex.runtime.trace import nodes, state_after
from support import run

RULES = """
    enum Side = blue, red
    enum Card = ace, king, queen
    var bid(s: Side): int = 0
    var pot: int = 10
    var stock: 0..5 = 5
    var pile: list of Card = {ace, king}
    var pack: deck of Card = shuffled({ace, king, queen})
    var spent: int = 0 per phase
    var together: int = 0

    [1] Bidding
    procedure auction():
        together for s in Side:
            choose amount from 0..3 by s
            set bid(s) = amount + pot + sum(bid(o) for o in Side)
            set pot += amount
    [2] Naming the pot
    procedure name_it():
        together for s in Side:
            choose amount from 9..11 by s
            if amount == 9: set pot -= 1
            else: set pot = amount
    [3] Lists
    procedure swap():
        together for s in Side:
            choose card from Card by s
            if card in pile: set pile -= {card}
            elif s == blue: set pile = pile + {card}
            else: set pile = {card} + pile
    [4] A range
    procedure take(n: int):
        together for _ in Side:
            set stock -= n
    [5] Locals
    procedure tally() -> list of int:
        let total = 100
        let seen = {}
        together for n in 1..3 [5.1]:
            set seen += {total}
            set total += n
        return seen + {total}
    [5.1] Counting
    [6] Periods
    procedure rest():
        set spent = 2
        together for s in Side:
            if s == blue:
                during phase: set spent += 1
            else: set pot = spent
    [7] A shared deck
    procedure deal():
        together for s in Side:
            draw card from pack
            set pack -= {card}
    [8] Dice
    procedure duel() -> int:
        together for s in Side:
            roll die = d6
            set pot += die
        return pot
    [9] Nobody
    procedure idle() -> int:
        together for n in 1..0:
            set pot = n
        return pot
    [9.1] A filter
    procedure few() -> int:
        together for n in 1..12 if n > pot:
            set pot += n
        return pot
    [10] Triggers
    after stock changes: set together += 1
"""


@pytest.fixture(scope="module")
def game(make_game):
    return make_game(RULES, manifest="players: Side\n")


def test_each_body_starts_from_the_state_as_the_block_began(game):
    done = game.ask("auction()", choices="2, 3")
    assert done.then("{bid(blue), bid(red), pot}").value == [12, 13, 15]


def test_equal_additions_both_count(game):
    assert game.ask("auction()", choices="1, 1").then("pot").value == 12


@pytest.mark.parametrize(("choices", "pot"), [("11, 11", 11), ("10, 10", 10), ("9, 9", 8)])
def test_bodies_that_agree_or_only_take(game, choices, pot):
    assert game.ask("name_it()", choices=choices).then("pot").value == pot


@pytest.mark.parametrize("choices", ["10, 11", "11, 10", "9, 11", "10, 9"])
def test_bodies_that_leave_different_values_are_a_conflict(game, choices):
    done = game.ask("name_it()", choices=choices)
    one, other = choices.split(", ")
    assert done.error == "conflict"
    assert (
        f"blue and red disagree on `pot`: one leaves it {one}, and the other {other}"
        in done.message
    )


@pytest.mark.parametrize(
    ("choices", "pile"),
    [
        ("ace, king", []),
        ("ace, ace", ["king"]),
        ("queen, ace", ["king", "queen"]),
        ("queen, queen", ["queen", "ace", "king", "queen"]),
    ],
)
def test_lists_are_changed_in_the_order_of_the_bodies(game, choices, pile):
    assert game.ask("swap()", choices=choices).then("pile").value == pile


def test_the_total_must_fit_the_type_and_triggers_run_in_each_body(game):
    assert game.ask("take(2)").then("{stock, together}").value == [1, 2]
    done = game.ask("take(3)")
    assert done.error == "out-of-range"
    assert "`stock`, once the changes of all the bodies are made, is -1" in done.message


def test_locals_from_outside_are_joined_like_state(game):
    done = game.ask("tally()")
    assert (done.value, done.citations) == ([100, 100, 100, 106], ["5", "5.1"])


def test_the_end_of_a_period_is_a_change_of_its_body(game):
    assert game.ask("rest()").then("{spent, pot}").value == [0, 2]


def test_two_bodies_cannot_turn_up_one_deck(game):
    done = game.ask("deal()", choices="ace, ace")
    assert (done.error, "deal the cards before the block" in done.message) == ("conflict", True)


def test_an_empty_list(game):
    assert game.value("idle()") == 10


def test_a_filter_reads_the_state_as_the_block_began(game):
    assert game.value("few()") == 10 + 11 + 12


def test_the_trace_has_a_node_for_each_body_and_gives_each_moments_state(game):
    done = game.ask("auction()", choices="2, 3")
    outcome = done.outcome
    (block,) = outcome.trace().find(nodes.TogetherNode)
    blue, red, total = block.children
    assert (str(blue.item), str(red.item), total.old, total.value) == ("blue", "red", 10, 15)
    pots = [outcome.state_after(each).read(total.field, None) for each in (blue, red, block)]
    assert pots == [12, 13, 15]
    assert state_after(outcome.start, outcome.events).key() == done.machines[0].state.key()


def test_odds_are_exact(game):
    odds = hexlex.load(game.position.ruleset.root).odds("duel()")
    assert {each.value: each.probability for each in odds.outcomes} == {
        10 + n: Fraction(6 - abs(n - 7), 36) for n in range(2, 13)
    }


def test_it_is_told_in_words_and_as_a_tree(game):
    asked = ("explain", game.position.ruleset.root, "auction()", "--choices", "2, 3")
    words = " ".join(run(*asked, "--words").out.split())
    assert words.startswith("For Blue and Red at once: Blue chooses 2")
    assert "In all, the pot goes from 10 to 15." in words
    tree = run(*asked).out
    assert "together for {blue, red}" in tree
    assert "s = red" in tree


def test_the_formatter_lays_it_out(make_ruleset):
    folder = make_ruleset(
        "enum S = a\n[1] A\nprocedure p():\n  together   for s  in S :\n   pass\n"
    )
    assert run("fmt", folder).status == 0
    assert "    together for s in S:\n        pass\n" in (folder / "rules/main.rules").read_text()


def test_many_bodies_are_held_to_the_limit(make_game):
    rules = "var n: int = 0\n[1] A\nprocedure p():\n    together for i in 1..50000: set n += 1\n"
    assert make_game(rules, steps=20_000).ask("p()").error == "limit"
