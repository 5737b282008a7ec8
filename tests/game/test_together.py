"""Players answer a `together` in any order, and nothing comes of the order."""

import json
from pathlib import Path
from random import Random

import pytest

import hexlex
from compiler.random_rules.together import TogetherRulebook
from hexlex import HexlexError
from hexlex.game.players import Chance, Seats
from hexlex.game.records.reader import read_record
from hexlex.game.records.replay import replay_record
from hexlex.game.session import Session
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.requests import Act

RULES = """
    enum Side = blue, red, green
    var score(s: Side): int = 0
    var pot: int = 0
    var placed(s: Side): int = 0 per round

    [1] Play
    procedure play():
        for turn in 1..3:
            during round:
                together for s in Side:
                    roll luck = d6
                    choose bid from 1..luck + 1 by s
                    choose again from {false, true} by s
                    if again:
                        roll extra = d6
                        set score(s) += extra
                    set pot += bid
                    offer place(s, _) to s finish when placed(s) == 3
                roll weather = d6
                set pot += weather
        victory most(Side, by=score(_))
    [2] Placing
    action place(s from Side, n from 1..2) by s:
        set placed(s) += n
    forbid place(s, n) when placed(s) + n > 3
"""
UNITS = """
    enum Side = blue, red
    var order(n: int): int = 0
    [1] Orders
    procedure play():
        together for n in 1..4:
            choose aim from 1..9 by (blue if n % 2 == 1 else red)
            set order(n) = aim
        choose done from {1, 2} by blue
"""


@pytest.fixture(scope="module")
def position(make_ruleset):
    return find_position(LoadedRuleset(make_ruleset(RULES, manifest="players: Side\n")), None)


def start(position, folder=None, random=()):
    seats = Seats(Chance(7), frozenset(random), own_dice=False)
    session = Session.start(position, "", seats, folder=folder)
    session.run_on()
    return session


def resumed(session):
    session.close()
    ruleset = session.start_position.ruleset
    again = Session.resume(
        replay_record(read_record(session.recorder.path, ruleset.limits), ruleset)
    )
    again.run_on()
    return again


def told(game):
    return [(each.request.site.name, str(each.answer)) for each in game.steps]


def play(session, order, between=lambda session: session):
    """Each player answers from a generator of their own, whenever `order` picks them."""
    minds = {name: Random(name) for name in ("blue", "red", "green")}
    while prompts := session.prompts():
        prompt = order.choice(prompts)
        session.answer_as(prompt.player, prompt.random_answer(minds[str(prompt.player)]))
        session.run_on()
        session = between(session)
    return session


def steps_in(path):
    return [line for line in path.read_text().splitlines()[1:] if "step" in json.loads(line)]


@pytest.mark.parametrize("random", [(), ("red",)])
def test_the_order_changes_no_step_no_die_and_no_line_of_the_record(position, random):
    games = [play(start(position, Path(), random), Random(seed)) for seed in range(4)]
    assert games[0].victory
    assert all(told(each) == told(games[0]) for each in games)
    assert all(steps_in(each.recorder.path) == steps_in(games[0].recorder.path) for each in games)
    assert all('"sealed"' in each.recorder.path.read_text() for each in games)


def test_a_game_that_is_resumed_after_every_answer_loses_none(position):
    steady = play(start(position), Random(0))
    assert told(play(start(position, Path()), Random(1), resumed)) == told(steady)


def test_a_player_knows_the_same_game_whatever_the_others_have_sealed(position):
    def known(session, name):
        game = session.side_of(session.player(name)).game
        return told(game), game.machine.state.key(), game.request

    for seed in range(6):
        session, random = start(position), Random(seed)
        before = [known(session, name) for name in ("red", None)]
        while others := [each for each in session.prompts() if str(each.player) != "red"]:
            prompt = random.choice(others)
            session.answer_as(prompt.player, prompt.random_answer(random))
            session.run_on()
            assert [known(session, name) for name in ("red", None)] == before
        assert session.side_of(session.player("blue")).game.is_waiting


@pytest.fixture(scope="module")
def units(make_ruleset):
    return make_ruleset(UNITS, manifest="players: Side\n")


def test_a_player_with_several_bodies_remembers_their_own(units):
    session = start(find_position(LoadedRuleset(units), None))
    blue, red = session.player("blue"), session.player("red")
    for player, aim in ((red, 2), (red, 4), (blue, 1)):
        session.answer_as(player, aim)
    assert told(session.side_of(red).game) == [("aim", "2"), ("aim", "4")]
    assert told(session.side_of(blue).game) == [("aim", "1")]
    assert [each.player for each in session.prompts()] == [blue]


def test_taking_back_a_sealed_answer_spares_the_others(units):
    session = start(find_position(LoadedRuleset(units), None), Path())
    blue, red = session.player("blue"), session.player("red")
    for player, aim in ((blue, 1), (red, 2), (red, 9)):
        session.answer_as(player, aim)
    session.unseal(blue)
    session.unseal(red)
    session = resumed(session)
    for player, aim in ((red, 4), (blue, 5), (blue, 3)):
        session.answer_as(player, aim)
    session.run_on()
    assert session.evaluate("{order(n) for n in 1..4}") == (5, 2, 3, 4)
    assert not session.can_unseal(blue)


def test_a_dead_end_in_a_later_body_is_turned_back_at_once(make_ruleset):
    rules = RULES.replace("n from 1..2", "n from {2, 3}").replace("1..luck + 1", "{1}")
    game = hexlex.load(make_ruleset(rules, manifest="players: Side\n")).start()
    session = start(game._session.start_position)
    green = session.player("green")
    session.answer_as(green, False)
    with pytest.raises(HexlexError, match="dead end"):
        session.answer_as(green, session.prompt_for(green).read(["place", "green", 2]))
    assert told(session.side_of(green).game)[-1] == ("again", "False")


def test_the_api_gives_one_request_and_takes_any_players_answer(units, tmp_path):
    ruleset = hexlex.load(units)
    game = ruleset.start()
    assert (game.request.player, [each.player for each in game.requests]) == (
        "blue",
        ["blue", "red"],
    )
    assert game.options(player="red") == list(range(1, 10))
    game.answer(2, player="red")
    twin = game.copy()
    game.answer(4, player="red")
    with pytest.raises(HexlexError, match="not waiting for red"):
        game.answer(5, player="red")
    game.save(tmp_path / "open.jsonl")
    game = ruleset.resume(tmp_path / "open.jsonl")
    game.answer(1)
    game.answer(3)
    assert game.evaluate("{order(n) for n in 1..4}") == [1, 2, 3, 4]
    assert len(twin.requests) == 2


def test_a_view_has_nothing_of_the_others_sealed_answers(units):
    game = hexlex.load(units).start()
    before = game.view("red"), game.view(None)
    game.answer(1)
    game.answer(3, player="blue")
    assert (game.view("red"), game.view(None)) == before
    assert game.view("blue")["request"]["kind"] == "together"


@pytest.mark.parametrize("seed", range(10))
def test_generated_bodies_that_ask_anyone_in_any_order(make_ruleset, seed):
    folder = make_ruleset(TogetherRulebook(seed).text, manifest="players: Colour\n")
    position = find_position(LoadedRuleset(folder), None)
    call, ends = Act(position.ruleset.rulebook.routines["main"], (3, 1)), []
    everyone = [*position.ruleset.rulebook.players.members.values(), None]
    for order in map(Random, range(3)):
        session = Session.start(position, "", Seats(Chance(seed), own_dice=False), call=call)
        while session.run_on() or (prompts := session.prompts()):
            prompt, sides = order.choice(prompts), {it: session.side_of(it) for it in everyone}
            assert sides[prompt.player].prompt.request == prompt.request
            assert not sides[None].steps
            session.answer_as(prompt.player, session.seats.chance.answer(prompt))
        ends.append((told(session), session.game.machine.state.key(), str(session.fault)))
    assert ends[0] == ends[1] == ends[2]
