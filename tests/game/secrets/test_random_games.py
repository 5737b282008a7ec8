"""Generated rulesets, against a model of who sees what, and against their own twins."""

import os
from random import Random

import pytest

import hexlex
from game.secrets.looking import everything
from game.secrets.random_games import SIDES, RandomGame
from hexlex.analysis.seats import Seat, seat_at
from hexlex.render.views import view_json

SEEDS = range(8 * int(os.environ.get("HEXLEX_WIDER", "1")))
QUESTIONS = [
    "hand(red)",
    "count(deck)",
    "omen",
    "Block at @0101",
    "count(Horse)",
    "marked",
    "block_1.steps",
]


def played(make_ruleset, seed):
    made = RandomGame(seed)
    game = hexlex.load(make_ruleset(made.rules, made.files(), "players: Side")).start()
    random = Random(seed)
    while game.request:
        yield made, game
        game.answer(game.random_answer(random))
    yield made, game


def hidden(value):
    return ["?"] * len(value) if isinstance(value, list) else "?"


@pytest.mark.parametrize("seed", SEEDS)
def test_a_view_holds_just_what_the_model_says(make_ruleset, seed):
    for made, game in played(make_ruleset, seed):
        truth = view_json(Seat(game._session).view())
        state = truth["state"]
        for viewer in (*SIDES, None):
            view = game.view(viewer)
            for code, value in state.items():
                name, _, owner = code.rstrip(")").partition("(")
                if name in ("deck", "omen", "hand", "gold"):
                    is_hidden = made.hides(viewer, name, state, owner or "red")
                    assert view["state"][code] == (hidden(value) if is_hidden else value), code
            expected = []
            for name, piece in truth["pieces"].items():
                is_known = not made.hides_part(viewer, piece, "", state)
                fields = {
                    part: "?" if made.hides_part(viewer, piece, part, state) else value
                    for part, value in piece.items()
                    if is_known or part != "tired"
                }
                expected.append((name if is_known else "", fields))
            got = [
                ("" if name.startswith("block_") else name, fields)
                for name, fields in view["pieces"].items()
            ]
            assert sorted(got, key=repr) == sorted(expected, key=repr)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_guessed_game_looks_the_same_in_every_way(make_ruleset, seed):
    for number, (_, game) in enumerate(played(make_ruleset, seed)):
        if number % 5 == seed % 5 or not game.request:
            session = game._session
            viewer = session.player((*SIDES, None)[(seed + number) % 4])
            seat = seat_at(session, viewer)
            twin = seat_at(seat.sample(Random(number)), viewer)
            assert everything(twin, QUESTIONS) == everything(seat, QUESTIONS)
            again = twin.sample(Random(0)), seat.sample(Random(0))
            truths = [
                (view_json(Seat(it).view()), repr([s.answer for s in it.steps])) for it in again
            ]
            assert truths[0] == truths[1]


def swapped(data, one="red_1", other="red_3"):
    if isinstance(data, list):
        return [swapped(each) for each in data]
    return {one: other, other: one}.get(data, data)


@pytest.mark.parametrize("seed", SEEDS)
def test_two_pieces_change_places_unnoticed(make_ruleset, seed):
    """A guessed game fits whatever the log tells, so it cannot show that the log tells too much."""
    made, random = RandomGame(seed, hides_identity=True), Random(seed)
    (head, at), (other_head, other_at) = (made.pieces[n].split(" at: ") for n in (2, 4))
    pieces = [*made.pieces[:2], f"{head} at: {other_at}", made.pieces[3], f"{other_head} at: {at}"]
    games = [
        hexlex.load(make_ruleset(made.rules, made.files(each), "players: Side")).start()
        for each in (made.pieces, pieces + made.pieces[5:])
    ]
    while games[0].request:
        answer = games[0].random_answer(random)
        games[0].answer(answer)
        games[1].answer(swapped(answer))
        one, other = (seat_at(each._session, each._session.player("blue")) for each in games)
        seen = everything(one, QUESTIONS[3:], steps=1)
        if "red_1" in str(seen["log"]) or "red_3" in str(seen["log"]):
            break
        assert everything(other, QUESTIONS[3:], steps=1) == seen
