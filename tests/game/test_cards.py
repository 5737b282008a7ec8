"""What a game of activations and cards needs of the table and the random player."""

from random import Random

import pytest

import hexlex
from support import run

RULES = """
enum Side = north, south
enum Card = gale, second_wind
enum Band = meg, otter
var hand(side: Side): list of Card = {gale, second_wind}
var score(side: Side): int = 0
[1] Play
procedure play():
    offer march(meg, _), use to north once
    offer rest(otter) to north once
[2] Marching
> Nobody marches nine leagues.
action march(band from Band, leagues from 1..9) by north: set score(north) += leagues
forbid march(_, leagues) when leagues == 9
action use(side from Side, card from hand(side)) by side: set hand(side) -= {card}
action rest(band from Band) by north: pass
[3] Second Wind
> Your spent bands are ready again.
"""
PLAYERS = "players: Side"


@pytest.fixture
def play(make_ruleset, typed):
    return lambda lines: (
        typed(lines, "play", make_ruleset(RULES, manifest=PLAYERS), "--no-record").out
    )


@pytest.mark.parametrize("lines", ["march;3", "march 3", "march meg 3", "march meg;3", "1;3"])
def test_a_fixed_argument_is_not_asked_but_may_be_given(play, lines):
    shown = play(lines)
    assert "North: march meg (3 leagues)" in shown
    assert "which band" not in shown


def test_another_value_for_it_is_refused(play):
    assert "“march otter” is not on offer: for now North may only march meg or use" in play(
        "march otter 3"
    )


def test_back_passes_over_it(play):
    assert "North: use gale" in play("march;back;use;gale")


def test_an_action_with_nothing_to_choose_still_waits_for_a_word(play):
    assert "rest otter" not in play("pass")
    assert "North passes (no march or use)" in play("pass")
    assert "North: rest otter" in play("pass;rest")


def test_the_question_shows_each_players_state_and_what_a_card_does(play):
    shown = play("use")
    assert "score(south) = 0" in shown
    assert "hand(north) = {gale, second_wind}" in shown
    assert "second_wind  [3] Your spent bands are ready again." in shown


def test_a_refusal_quotes_the_rule(play):
    shown = play("march;9")
    assert "march meg: how many leagues?" in shown
    assert "“Marching” does not allow 9 leagues [2]." in shown
    assert "    [2] Marching: Nobody marches nine leagues." in shown


def test_a_refusal_does_not_compare_a_card_with_itself(make_ruleset):
    folder = make_ruleset(RULES + "forbid use(_, card) when card == gale\n")
    shown = run("explain", folder, "use(north, gale)").out
    assert "does not allow the card gale" in shown and "when card == gale" in shown


def test_a_fixed_argument_does_not_make_the_random_player_pass_more(make_ruleset):
    """Eight marches, the cards and passing are equally likely: 100 passes, give or take 9.5."""
    game, random = hexlex.load(make_ruleset(RULES)).start(), Random(1)
    passes = sum(game.random_answer(random) == "pass" for _ in range(1000))
    assert abs(passes - 100) < 35


def test_loops_with_no_name_and_with_a_test(make_ruleset):
    rules = """
        [1] Loops
        procedure total() -> list of int:
            let found = {7 for _ in 1..2 for _ in 1..2}
            for _ in 1..2: set found += {0}
            for n in 1..9 if n % 2 == 1 and count(found) < 8: set found += {n}
            for n in {1} if false else {2}: set found += {n}
            return found
    """
    folder = make_ruleset(rules)
    assert run("explain", folder, "total()", "--json").json["value"] == [7, 7, 7, 7, 0, 0, 1, 3, 2]
    assert run("fmt", folder).status == 0
    assert "for n in 1..9 if n % 2 == 1 and" in (folder / "rules/main.rules").read_text()


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        ("roll die = d6\n    let n = hits(die + 10)", True),
        ("roll dice = pool(2, d6)\n    let n = sum(hits(each) for each in dice)", False),
    ],
)
def test_a_modified_roll_shows_its_table_but_a_pool_does_not(make_ruleset, typed, lines, shown):
    table = "table hits(n: int) -> int:\n    | n | hits |\n    | * | 0 |\n"
    folder = make_ruleset(f"[1] Play\n{table}procedure play():\n    {lines}\n")
    assert ("the hits table gives" in typed("", "play", folder, "--no-record").out) == shown
