"""A search that is narrowed to one way must not lose an assumption that decides the result."""

import pytest

RULES = """
kind Place:
    rough: bool = false
[1] Moving
rule ways() -> list of Place = reach(@a, cost=price(_, _), within=2)
rule price(from: Place, to: Place) -> int = 1
action go(to from ways()):
    pass
action wait(to from {p for p in ways() if @c not in ways()}):
    pass
[2] Rough ground
assumed: A guess.
modify price(_, to) by 1 when to.rough
"""
MAP = """
areas: [a, b, c, d]
places: [{rough: true, at: [b]}]
edges: [{along: [d, a, b, c]}]
"""


@pytest.fixture
def game(make_game):
    return make_game(RULES, board=MAP)


def test_a_refusal_cites_the_way_that_is_too_dear(game):
    answer = game.ask("go(@c)")
    assert (answer.refused, answer.assumptions) == (["1"], ["A guess."])


def test_a_move_elsewhere_does_not_rest_on_the_rough_ground(game):
    assert game.ask("go(@d)").assumptions == []


def test_a_search_that_the_list_also_consults_is_cited_whole(game):
    answer = game.ask("wait(@d)")
    assert (answer.error, answer.assumptions) == (None, ["A guess."])
