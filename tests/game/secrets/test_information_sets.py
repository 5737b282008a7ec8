"""A view is an information set, so their number is that which game theory gives.

The counts are from OpenSpiel 2.0.2 (Lanctot and others, 2019): the distinct values of
`information_state_string` at each player's decisions with more than one legal action, in
`kuhn_poker`, `leduc_poker(suit_isomorphism=True)` and `liars_dice(dice_sides=3)`.
"""

from collections import defaultdict
from pathlib import Path

import pytest

import hexlex

FIXTURES = Path(__file__).parent / "fixtures"


def information_sets(game, found):
    request = game.request
    if request is None:
        return found
    if request.player:
        found[request.player].add(repr(game.view(request.player)))
    for option in dict.fromkeys(game.options()):
        twin = game.copy()
        twin.answer([option] if request.kind == "roll" else option)
        information_sets(twin, found)
    return found


@pytest.mark.parametrize(
    ("name", "counts"), [("kuhn", [6, 6]), ("leduc", [144, 144]), ("liars", [48, 48])]
)
def test_each_player_has_as_many_views_as_information_sets(name, counts):
    found = information_sets(hexlex.load(FIXTURES / name).start(), defaultdict(set))
    assert [len(each) for each in found.values()] == counts
