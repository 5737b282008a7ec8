"""The odds that are shown before an answer, against sums done by hand."""

import pytest

from hexlex.analysis.preview.next_roll import preview_of
from hexlex.game.session import Session
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.requests import PASS, Act
from hexlex.web.odds import odds_json
from support import write_ruleset

RULES = """
enum Side = us, them
var score: int = 0

[1] Play
procedure play():
    during phase "acting":
        offer rest, volley, gamble, plan, wager, scout, lottery, ask_twice, muster to us once
    do weather()

procedure weather():
    roll sky = d6
    set score += 100 * sky

action rest() by us:
    set score += 1

action volley() by us:
    set score = 10
    do fire(2)

procedure fire(dice: int) -> int:
    roll faces = pool(dice, d6)
    return count(face for face in faces if face + score > 14)

action gamble() by us:
    roll first = d6
    if first > 3:
        roll second = d6
        if second == 6: victory us
        set score = 1
    if first == 1:
        choose excuse from {1, 2} by them
        set score = excuse

action plan() by us:
    choose sides from {2, 4} by us
    roll die = d4
    if die > sides: set score = 5

action wager() -> bool by us:
    roll die = d6
    choose bonus from {0, 2} by us
    return die + bonus > 4

action scout() by us:
    draw card from {1, 1, 2}
    if card == 2: set score = unknown("the chart is lost")

action lottery() -> int by us:
    roll ticket = d100
    return max(ticket, 51)

action muster() by us:
    for place in {1, 10, 100}:
        do enlist(place)

procedure enlist(place: int):
    roll die = d4
    set score += place * die

action ask_twice() by us:
    do ask()
    do weather()

procedure ask():
    choose n from {1, 2} by us
    set score = n
"""


@pytest.fixture
def game(make_game):
    return Session.start(make_game(RULES).position, "")


def act(game, name):
    return Act(game.position.world.rulebook.routines[name], ())


def shown(game, answer):
    before = game.game.machine.key()
    found = odds_json(*preview_of(game, answer).odds())
    assert game.game.machine.key() == before
    return found["subject"], {each["label"]: each["fraction"] for each in found["outcomes"]}


def test_a_roll_that_belongs_to_something_later_is_not_at_stake(game):
    for answer in (act(game, "rest"), act(game, "plan"), PASS):
        assert preview_of(game, answer) is None


def test_a_call_with_a_result_is_read_in_the_state_that_it_starts_from(game):
    assert shown(game, act(game, "volley")) == (
        "“fire (dice 2)”",
        {"0": "4/9", "1": "4/9", "2": "1/9"},
    )


def test_without_a_result_the_changes_are_followed_to_the_next_decision(game):
    assert shown(game, act(game, "gamble")) == (
        "what “gamble” changes",
        {
            "no change": "1/3",
            "no change; them to choose (excuse)": "1/6",
            "no change; the game is over: us wins": "1/12",
            "the score goes from 0 to 1": "5/12",
        },
    )


def test_a_choice_is_followed_to_the_end_of_the_procedure_that_asks(game):
    game.answer(act(game, "plan"))
    assert shown(game, 2) == (
        "what changes next",
        {"no change": "1/2", "the score goes from 0 to 5": "1/2"},
    )
    assert shown(game, 4) == ("what changes next", {"no change": "1"})


def test_a_roll_after_that_procedure_is_named_by_its_own(game):
    game.answer(act(game, "ask_twice"))
    chances = {f"the score goes from 2 to {100 * sky + 2}": "1/6" for sky in range(1, 7)}
    assert shown(game, 2) == ("what “weather” changes", chances)


def test_changes_that_are_too_many_to_read_give_way_to_those_of_the_first_roll(game):
    chances = {f"the score goes from 0 to {die}": "1/4" for die in range(1, 5)}
    assert shown(game, act(game, "muster")) == ("what “enlist (1)” changes", chances)


def test_a_later_decision_gives_a_worst_and_a_best(game):
    chances = {"no": "1/3 to 2/3", "yes": "1/3 to 2/3"}
    assert shown(game, act(game, "wager")) == ("“wager”", chances)


def test_an_unknown_value_has_its_own_chance(game):
    assert shown(game, act(game, "scout"))[1] == {"no change": "2/3", "(unknown)": "1/3"}


def test_of_many_outcomes_the_likeliest_are_shown_and_the_rest_summed(game):
    found = odds_json(*preview_of(game, act(game, "lottery")).odds())
    assert [each["fraction"] for each in found["outcomes"]] == ["51/100"] + ["1/100"] * 39
    assert found["remarks"] == ["Not shown: 10 less likely outcomes, 10.00% in all."]


SIEGE = """
enum Side = us, them
kind Unit:
    side: Side
    var at: Place? = none
var deck: list of int = {1, 2, 3, 4, 5, 6, 7}

[1] Play
procedure play():
    offer rest, deal to us once
    do siege(@keep)
    roll afterwards = d6
    for u in Unit:
        set u.at = none

action rest() by us:
    note "Nothing."

action deal() by us:
    draw other from {2, 3}
    set deck -= {other}

procedure siege(place: Place):
    do volley(them, 3)
    choose dare from {true, false} by them
    if dare and count(Unit at place) == 2:
        do volley(us, 5)

procedure volley(target: Side, needed: int):
    roll die = d6
    for u in {u for u in Unit if u.side == target and die >= needed}:
        set u.at = none
"""
SIEGE_FILES = {
    "maps/castle.yaml": "areas: [keep]",
    "scenarios/demo.yaml": """
        map: castle
        pieces:
          ours: {kind: Unit, side: us, at: keep}
          theirs: {kind: Unit, side: them, at: keep}
        """,
}


@pytest.fixture
def siege(tmp_path):
    ruleset = LoadedRuleset(write_ruleset(tmp_path / "siege", SIEGE, SIEGE_FILES))
    return Session.start(find_position(ruleset, "demo"), "")


def holders(game, answer):
    found = odds_json(*preview_of(game, answer).contest_odds())
    assert found["subject"] == "who is in Keep after “siege Keep”"
    return {each["label"]: each["fraction"] for each in found["outcomes"]}


def test_a_fight_for_a_place_is_followed_to_its_end_from_before_it_and_from_within(siege):
    whole = {"only us": "2/3", "only them": "0 to 1/9", "them and us": "2/9 to 1/3"}
    assert holders(siege, PASS) == holders(siege, act(siege, "rest")) == whole
    siege.answer(PASS)
    siege.answer((1,))
    assert holders(siege, True) == {"only them": "1/3", "them and us": "2/3"}
    assert preview_of(siege, False).contest is None


def test_of_a_long_list_only_what_comes_and_goes_is_told(siege):
    assert shown(siege, act(siege, "deal"))[1] == {
        "2 is taken from the deck": "1/2",
        "3 is taken from the deck": "1/2",
    }


BRIBES = """
enum Side = us, them
var bonus: int = 0
[1] Play
procedure play():
    offer search to us once
action search() -> bool by us:
    roll die = d6
    choose boast from {1, 2} by them
    choose retort from {1, 2} by us
    return die + bonus > 4
before search():
    for side in Side:
        offer bribe to side once
action bribe(side from Side) by side:
    set bonus += 2 if side == us else -1
"""


def test_decisions_before_the_roll_give_its_odds_a_worst_and_a_best(make_game):
    game = Session.start(make_game(BRIBES).position, "")

    def sixths(*words):
        """Of a success, at worst and at best. Then that answer is given."""
        answer = game.prompt.read(list(words) or "pass")
        _, odds = preview_of(game, answer).odds()
        game.answer(answer)
        (bounds,) = (each for ending, each in odds.chances.items() if ending.value is True)
        return [6 * each for each in bounds]

    # The bonus may come to -1, 0, 1 or 2, and a die with a bonus of n succeeds 2 + n times in 6.
    assert sixths("search") == [1, 4]
    assert sixths("bribe", "us") == [3, 4]
    assert sixths() == [4, 4]
    game.answer((6,))
    assert preview_of(game, 1) is None
