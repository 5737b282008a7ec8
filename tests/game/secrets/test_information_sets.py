"""A view is an information set, so their number is that which game theory gives."""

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


@pytest.mark.parametrize(("name", "counts"), [("kuhn", [6, 6])])
def test_each_player_has_as_many_views_as_information_sets(name, counts):
    found = information_sets(hexlex.load(FIXTURES / name).start(), defaultdict(set))
    assert [len(each) for each in found.values()] == counts
