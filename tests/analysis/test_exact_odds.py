"""Exact odds, held to brute force, to icepool and to calculations on paper."""

import shlex
from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

from analysis.asking import chances, odds
from analysis.chance_programs import Program
from support import ROOT, run

BATTLE = ROOT / "examples" / "dice_battle"


def of_die(die):
    return {outcome: die.probability(outcome) for outcome in die if die.quantity(outcome)}


@pytest.mark.parametrize("seed", range(60))
def test_generated_procedures_match_brute_force(make_ruleset, seed):
    program = Program(seed)
    answer = odds(make_ruleset(program.text), "main(1, 2)", "--of", "{it, tally}")
    assert chances(answer) == program.odds(1, 2), program.text
    assert (answer["unknown"], answer["unresolved"], answer["exact"]) == (0, 0, True)


@cache
def losses(attack, defence):
    """The chance of each pair of losses in one round."""
    rolls, found = list(product(range(1, 7), repeat=attack + defence)), {}
    for faces in rolls:
        pairs = zip(sorted(faces[:attack])[::-1], sorted(faces[attack:])[::-1], strict=False)
        won = [ours > theirs for ours, theirs in pairs]
        lost = won.count(False), won.count(True)
        found[lost] = found.get(lost, 0) + Fraction(1, len(rolls))
    return found


@cache
def attacker_wins(attackers, defenders):
    if not attackers or not defenders:
        return Fraction(not defenders)
    return sum(
        chance * attacker_wins(attackers - ours, defenders - theirs)
        for (ours, theirs), chance in losses(min(attackers, 3), min(defenders, 2)).items()
    )


@pytest.mark.parametrize(("armies", "printed"), [(10, 0.567592872135), (30, 0.676113632632)])
def test_the_dice_battle(armies, printed):
    found = chances(odds(BATTLE, f"battle({armies}, {armies})"))
    assert found["attacker"] == attacker_wins(armies, armies) == 1 - found["defender"]
    assert round(float(found["attacker"]), 12) == printed


def test_the_dice_battle_matches_icepool():
    def fight(attackers, defenders):
        if not attackers or not defenders:
            return attackers, defenders
        pairs = min(attackers, defenders, 2)

        def compare(attack, defence):
            won = sum(a > d for a, d in zip(attack[::-1], defence[::-1], strict=False))
            return attackers - (pairs - won), defenders - won

        pools = icepool.d6.pool(min(attackers, 3)), icepool.d6.pool(min(defenders, 2))
        return icepool.map(compare, *(each.expand() for each in pools), star=False)

    ended = icepool.Die([(5, 4)]).map(fight, star=True, repeat=9)
    expected = ended.map(lambda attackers, _: "attacker" if attackers else "defender", star=True)
    assert chances(odds(BATTLE, "battle(5, 4)")) == of_die(expected)


DICE = """
    var score: int = 0
    [1] Pools
    table hits(die: 1..6) -> int:
        | die  | hits |
        | 1    | 1    |
        | 2    | 2    |
        | 3..6 | 0    |
    procedure volley(n: int) -> int:
        roll dice = pool(n, d6)
        return sum(hits(die) for die in dice)
    procedure best_three() -> int:
        roll dice = pool(4, d6)
        return sum(dice) - last(dice)
    procedure opposed() -> int:
        roll ours = 3d6
        roll theirs = 2d10
        return ours - theirs
    procedure kinds() -> int:
        roll dice = pool(5, d6)
        return count(distinct(dice))
    procedure doubled() -> int:
        roll n = d4
        roll dice = pool(n, d8)
        return count(die for die in dice if die > n)
    [2] Re-rolls
    procedure until_no_tie() -> int:
        let gap = 0
        while gap == 0:
            roll ours = d6
            roll theirs = d4
            set gap = ours - theirs
        return gap
    procedure no_ones() -> int:
        roll die = d6
        if die == 1: return do no_ones()
        return die
    procedure no_ones_kept() -> int:
        roll die = d6
        if die == 1:
            let again = do no_ones_kept()
            return again
        return die
    procedure craps() -> bool:
        roll point = 2d6
        if point in {7, 11}: return true
        if point in {2, 3, 12}: return false
        while true:
            roll next = 2d6
            if next == point: return true
            if next == 7: return false
        return false
    procedure ruin(stake: int, goal: int) -> bool:
        set score = stake
        while 0 < score < goal:
            roll die = d3
            set score += 1 if die == 1 else -1
        return score == goal
    [3] No end
    procedure trap() -> int:
        roll die = d6
        while die > 4:
            roll wasted = d6
        return die
    procedure explode() -> int:
        let total = 0
        let die = 6
        while die == 6:
            roll face = d6
            set die = face
            set total += face
        return total
"""
D6 = icepool.d6


@pytest.fixture(scope="module")
def dice(make_ruleset):
    return make_ruleset(DICE)


@pytest.mark.parametrize(
    ("call", "die"),
    [
        ("volley(60)", 60 @ icepool.Die([1, 2, 0, 0, 0, 0])),
        ("volley(0)", icepool.Die([0])),
        ("best_three()", D6.highest(4, 3)),
        ("opposed()", 3 @ D6 - 2 @ icepool.d10),
        ("kinds()", D6.pool(5).unique().size()),
        ("doubled()", icepool.d4.map(lambda n: n @ (icepool.d8 > n).if_else(1, 0))),
        ("until_no_tie()", (D6 - icepool.d4).reroll([0], depth="inf")),
        ("no_ones()", D6.reroll([1], depth="inf")),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_dice_match_icepool(dice, call, die):
    answer = odds(dice, call)
    assert chances(answer) == of_die(die)
    assert Fraction(answer["mean"]) == die.mean()
    assert (answer["unresolved"], answer["limits"]) == (0, [])


def test_craps_is_won_244_times_in_495(dice):
    assert chances(odds(dice, "craps()"))[True] == Fraction(244, 495)


def test_a_walk_to_and_fro_has_the_odds_of_the_gamblers_ruin(dice):
    assert chances(odds(dice, "ruin(7, 20)"))[True] == Fraction(2**7 - 1, 2**20 - 1)


def test_what_never_ends_is_unresolved(dice):
    answer = odds(dice, "trap()")
    assert chances(answer) == dict.fromkeys([1, 2, 3, 4], Fraction(1, 6))
    assert (answer["unresolved"], answer["limits"], answer["mean"]) == ("1/3", [], None)
    assert "for ever" in run("odds", dice, "trap()").out


def test_exploding_dice_are_cut_off_and_all_still_adds_up(dice):
    answer = odds(dice, "explode()")
    found = chances(answer)
    assert all(chance == Fraction(1, 6 ** (total // 6 + 1)) for total, chance in found.items())
    assert 0 < Fraction(answer["unresolved"]) == 1 - sum(found.values()) < Fraction(1, 10**12)
    assert answer["limits"]


def test_a_recursion_that_is_no_tail_call_is_right_as_far_as_it_goes(dice):
    answer = odds(dice, "no_ones_kept()")
    rest = Fraction(answer["unresolved"])
    assert rest < Fraction(1, 10**12)
    assert chances(answer) == dict.fromkeys(range(2, 7), (1 - rest) / 5)


def test_past_its_limit_it_says_so_and_offers_sampling():
    arguments = BATTLE, "battle(10, 10)", "--limit", "odds_states=30"
    answer = odds(*arguments)
    assert answer["limits"] == ["odds_states"]
    assert 0 < Fraction(answer["unresolved"]) == 1 - sum(chances(answer).values())
    assert "--samples" in run("odds", *arguments).out


DOUBTS = """
    [1] Fire
    table effect(die: 1..6) -> int:
        | die  | effect |
        | 1..3 | 0      |
        | 4    | 1      |
        | 5    | 2?     |
        | 6    | ?      |
    procedure fire(n: int) -> int:
        roll dice = pool(n, d6)
        return sum(effect(die) for die in dice)
    procedure twice() -> int:
        let one = do fire(1)
        let other = do fire(1)
        return one + other
    procedure weak() -> int:
        roll die = d4
        return effect(die)
    procedure lucky() -> int:
        roll die = d6
        return bonus(die)
    procedure faulty() -> 0..4:
        roll dice = pool(2, d3)
        let more = do weak()
        return sum(dice) - 2 + more
    rule bonus(die: int) -> int = 0
    [2] Luck
    assumed: The page is torn.
    modify bonus(die) by +1 when die == 6
"""


@pytest.fixture(scope="module")
def doubts(make_ruleset):
    return make_ruleset(DOUBTS)


@pytest.mark.parametrize(("call", "count"), [("fire(1)", 1), ("fire(7)", 7), ("twice()", 2)])
def test_the_chance_of_reaching_an_unknown_cell_is_kept_apart(doubts, call, count):
    answer, known = odds(doubts, call), Fraction(5, 6) ** count
    assert Fraction(answer["unknown"]) == 1 - known
    expected = of_die(count @ icepool.Die([0, 0, 0, 1, 2]))
    assert chances(answer) == {hits: chance * known for hits, chance in expected.items()}
    assert "row 6" in run("odds", doubts, call).out


def test_a_question_that_is_unknown_from_the_start(doubts):
    answer = odds(doubts, "effect(6)")
    assert (answer["outcomes"], answer["unknown"]) == ([], 1)


@pytest.mark.parametrize(
    ("call", "assumed"),
    [("fire(3)", ["1"]), ("twice()", ["1"]), ("lucky()", ["2"]), ("weak()", [])],
)
def test_only_the_assumptions_that_can_be_reached_are_named(doubts, call, assumed):
    assert odds(doubts, call)["assumed"] == assumed


def test_an_error_names_dice_with_which_explain_shows_it(doubts):
    failed = run("odds", doubts, "faulty()", "--json")
    assert failed.status == 1
    flags = failed.json["diagnostics"][0]["message"].rpartition("(with ")[2].rstrip(")")
    assert run("explain", doubts, "faulty()", *shlex.split(flags), "--json").codes == failed.codes
