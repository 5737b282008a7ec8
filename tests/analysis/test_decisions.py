"""Odds that pass through a player's decision."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from analysis.asking import chances, odds
from support import run

PLAYERS = "players: Side\n"
RULES = """
    enum Side = blue, red
    enum Weapon = sword, club, axe
    var coins: int = 0
    [1] Blows
    procedure blow() -> int:
        choose weapon from Weapon by blue
        roll die = d6
        match weapon:
            case sword: return 1 if die > 2 else 0
            case club: return 1 if die > 4 else 0
            case axe: return 3 if die == 6 else 0
    procedure two_blows() -> int:
        let one = do blow()
        let other = do blow()
        return one + other
    procedure call_it() -> bool:
        choose guess from 1..6 by red
        roll die = d6
        return die == guess
    procedure keep() -> int:
        choose some kept from {1, 2, 4} by blue where count(kept) in 1..2
        return sum(kept)
    [2] Shopping
    action gamble(stake from 1..2) by blue:
        roll die = d2
        set coins += stake if die == 2 else -stake
    procedure shop():
        offer gamble to blue once
    procedure dither() -> bool:
        while true:
            choose done from {false, true} by blue
            if done: return true
        return false
"""
SIXTH = Fraction(1, 6)


@pytest.fixture(scope="module")
def rules(make_ruleset):
    return make_ruleset(RULES, manifest=PLAYERS)


def test_options_that_agree_give_one_distribution(rules):
    answer = odds(rules, "call_it()")
    assert chances(answer) == {False: 5 * SIXTH, True: SIXTH}
    assert answer["decisions"] == ["`guess` (by red)"]
    assert "the same whatever is decided" in run("odds", rules, "call_it()").out


def test_options_that_differ_are_never_averaged(rules):
    answer = odds(rules, "blow()")
    assert [each["probability"] for each in answer["outcomes"]] == [None] * 3
    assert chances(answer, "worst") == {0: 2 * SIXTH, 1: 0, 3: 0}
    assert chances(answer, "best") == {0: 5 * SIXTH, 1: 4 * SIXTH, 3: SIXTH}
    assert (answer["mean"], answer["mean_worst"], answer["mean_best"]) == (None, "1/3", "2/3")
    assert "1/3 to 5/6" in run("odds", rules, "blow()").out


@pytest.mark.parametrize(
    ("call", "flags", "mean"),
    [
        ("blow()", ["--choices", "club"], "1/3"),
        ("two_blows()", ["--choices", "club, axe"], "5/6"),
        ("two_blows()", ["--choices", "weapon=sword"], "4/3"),
        ("two_blows()", ["--choices", "club", "--policy", "first"], 1),
        ("blow()", ["--policy", "first"], "2/3"),
        ("blow()", ["--policy", "last"], "1/2"),
        ("blow()", ["--policy", "random"], "1/2"),
        ("keep()", ["--policy", "first"], 1),
        ("keep()", ["--policy", "last"], 6),
        ("keep()", ["--policy", "random"], "7/2"),
        ("keep()", ["--choices", "{1, 4}"], 5),
    ],
)
def test_choices_and_policies_settle_decisions(rules, call, flags, mean):
    answer = odds(rules, call, *flags)
    assert (answer["mean"], answer["decisions"]) == (mean, [])
    assert answer["policy"] == (flags[-1] if "--policy" in flags else None)


def test_an_offer_is_a_decision(rules):
    half = Fraction(1, 2)
    asked = rules, "shop()", "--of", "coins"
    assert chances(odds(*asked), "best") == {-2: half, -1: half, 0: 1, 1: half, 2: half}
    assert chances(odds(*asked, "--choices", "gamble(2)")) == {-2: half, 2: half}
    assert chances(odds(*asked, "--policy", "last")) == {0: 1}


def test_a_player_may_put_off_the_end_for_ever(rules):
    answer = odds(rules, "dither()")
    assert (answer["unresolved_worst"], answer["unresolved_best"]) == (0, 1)
    assert odds(rules, "dither()", "--policy", "first")["unresolved"] == 1
    assert chances(odds(rules, "dither()", "--policy", "random")) == {True: 1}


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        (["--choices", "club, axe"], "too-many-choices"),
        (["--choices", "wepon=club"], "too-many-choices"),
        (["--choices", "weapon=club, weapon=axe"], "too-many-choices"),
        (["--choices", "spoon"], "bad-value"),
        (["--samples", "10"], "open-decision"),
    ],
)
def test_choices_that_do_not_fit_are_errors(rules, flags, code):
    failed = run("odds", rules, "blow()", *flags, "--json")
    assert (failed.status, failed.codes) == (1, [code])


def maze(seed):
    """Rooms from 0, each with a choice of doors or a die to pick one. The exits are below 0."""
    random = Random(seed)
    doors = [*range(5), *range(5), -1, -2, -3]
    return [(random.random() < 0.5, random.sample(doors, 3)) for _ in range(5)]


def maze_rules(rooms):
    lines = ["enum Side = blue, red", "[1] Maze", "procedure walk() -> int:", "    let room = 0"]
    lines += ["    while room >= 0:", "        match room:"]
    for number, (is_choice, doors) in enumerate(rooms):
        listed = "{" + ", ".join(map(str, doors)) + "}"
        step = f"choose door from {listed} by blue" if is_choice else f"draw door from {listed}"
        lines += [f"            case {number}:", f"{'':16}{step}", f"{'':16}set room = door"]
    return "\n".join([*lines, "    return room", ""])


def exits(ways):
    """The chance of each exit when every door of `ways` is as likely, by repeated squaring."""
    places = range(-3, len(ways))
    step = {
        a: {b: ways[a].count(b) / len(ways[a]) if a >= 0 else float(a == b) for b in places}
        for a in places
    }
    for _ in range(14):
        step = {
            a: {b: sum(step[a][c] * step[c][b] for c in places) for b in places} for a in places
        }
    return {exit: step[0][exit] for exit in (-1, -2, -3)}


@pytest.mark.parametrize("seed", range(30))
def test_worst_and_best_in_cycles_match_trying_every_strategy(make_ruleset, seed):
    rooms = maze(seed)
    options = [[[each] for each in doors] if is_choice else [doors] for is_choice, doors in rooms]
    tried = [exits(ways) for ways in product(*options)]
    answer = odds(make_ruleset(maze_rules(rooms), manifest=PLAYERS), "walk()")
    found = {each["value"]: each for each in answer["outcomes"]}

    def near(exact, estimate):
        return float(Fraction(exact)) == pytest.approx(estimate, abs=1e-9)

    for key, pick in (("worst", min), ("best", max)):
        for exit in (-1, -2, -3):
            outcome = found.get(exit, {"probability": 0})
            assert near(
                outcome.get(key, outcome["probability"]), pick(each[exit] for each in tried)
            )
        stuck = pick(1 - sum(each.values()) for each in tried)
        assert near(answer.get(f"unresolved_{key}", answer["unresolved"]), stuck)
        if (mean := answer.get(f"mean_{key}", answer["mean"])) is not None:
            assert near(mean, pick(sum(e * p for e, p in each.items()) for each in tried))


TWO_CHOICES = """
    enum Side = blue, red
    var x: int = 0
    var y: int = 0
    [1] Two choices
    procedure both():
        choose b from 1..2 by blue
        choose a from 1..2 by blue
        set x = a
        set y = b
"""


@pytest.mark.parametrize(
    ("of", "names"), [("x", "a"), ("y", "b"), ("x + y", "ba"), ("x == y", "ba"), ("0", "ba")]
)
def test_only_the_decisions_that_matter_are_blamed(make_ruleset, of, names):
    answer = odds(make_ruleset(TWO_CHOICES, manifest=PLAYERS), "both()", "--of", of)
    assert answer["decisions"] == [f"`{name}` (by blue)" for name in names]
    assert ("depend on" in answer["remarks"][0]) == (of != "0")


LOSSES = """
    enum Side = blue, red
    [1] Losses
    procedure lose(least: int, most: int) -> int:
        choose some lost from 1..40 by blue where least <= sum(lost) <= most
        return count(lost)
"""


def test_losses_among_forty(make_ruleset):
    rules = make_ruleset(LOSSES, manifest=PLAYERS)
    # 40 + 39 + 38 is the first sum to pass 100, and 1 + ... + 19 is the last under 200.
    assert chances(odds(rules, "lose(100, 200)", "--policy", "first")) == {3: 1}
    assert chances(odds(rules, "lose(100, 200)", "--policy", "last")) == {19: 1}
    # Six is 6, 1 + 5, 2 + 4 or 1 + 2 + 3.
    assert odds(rules, "lose(6, 6)", "--policy", "random")["mean"] == 2
    assert odds(rules, "lose(6, 6)")["mean_best"] == 3
    too_wide = odds(rules, "lose(0, 820)")
    assert (too_wide["unresolved"], too_wide["limits"]) == (1, ["options"])
    assert "`--policy random --samples N`" in too_wide["remarks"][0]
    sampled = odds(rules, "lose(0, 820)", "--policy", "random", "--samples", 100)
    assert abs(Fraction(sampled["mean"]) - 20) < 1.2  # Its standard error is 0.32.
