from random import Random

import pytest

import hexlex
from game.secrets.looking import everything, told
from hexlex.analysis.seats import seat_at
from hexlex.core.diagnostics import HexlexError
from hexlex.game.session import Session
from hexlex.game.starts import starting_position
from hexlex.loading.ruleset import LoadedRuleset
from support import ROOT

FOG = ROOT / "tests" / "game" / "secrets" / "fixtures" / "fog"
DEPLOYED = ["deploy", "blue_scout", "0201"]


def blues_seat(weather=2, reds_card="storm"):
    name, start = starting_position(LoadedRuleset(FOG).require_sound(), "demo")
    session = Session.start(start, name)
    for answer in ([weather], "ambush", reds_card, DEPLOYED):
        session.answer(session.prompt.read(answer))
    return seat_at(session, session.player("blue"))


def test_a_question_that_reaches_a_secret_names_the_section():
    seat = blues_seat()
    assert seat.ask("count(hand(red))").main.value == 1
    for question, section in {"hand(red)": "[5]", "block_3.strength": "[4.1]"}.items():
        (problem,) = seat.ask(question).diagnostics
        assert (problem.code, section in problem.message) == ("secret", True)


def test_a_sample_depends_on_no_secret():
    one, other = (each.sample(Random(1)) for each in (blues_seat(), blues_seat(5, "truce")))
    assert repr([each.answer for each in one.steps]) == repr([each.answer for each in other.steps])
    assert everything(seat_at(one, one.player("blue"))) == everything(blues_seat())


def test_a_move_can_be_undone_but_not_past_a_draw():
    seat = blues_seat()
    seat.undo("")
    with pytest.raises(HexlexError, match="no-undo"):
        seat.undo("")


def test_blocks_off_the_map_are_mixed_up(fog):
    def blues_view(block):
        game = fog.start("demo")
        for answer in ([2], "ambush", "storm", "pass", "pass", ["deploy", block, "0203"]):
            game.answer(answer)
        return game.view("blue"), game.view("red")

    (blues, reds), (same, other) = map(blues_view, ("red_scout", "red_spy"))
    assert blues == same
    assert reds != other


def test_no_unfought_piece_of_attaque_is_named_to_the_enemy():
    game, random = hexlex.load("attaque").start(), Random(1)
    first = game.request.player
    while game.request.player == first:
        game.answer(game.random_answer(random))
    seen = [set(game.view(each)["pieces"]) for each in (first, game.request.player)]
    assert len(seen[0]) == len(seen[1])
    assert all(each.startswith("piece_") for each in seen[0] & seen[1])


def test_a_secret_step_says_that_it_was_one():
    why = told(blues_seat().cause_of_step(3).explained())[-1]
    assert "This step was taken in secret" in why and "storm" not in why.casefold()
