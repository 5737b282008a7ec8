"""What the legend says, and in which order; and what a crop of areas leaves out."""

import pytest

from render.svg.looking import AREAS, RULES, drawn, sample, unit
from support import ROOT

STATE = """
enum Card = fog, gale
var deck: list of Card = {gale, gale, gale, fog}
var discards: list of Card = {}
var stormy: bool = false
var turn: int = 1
"""
WAYS = "enum Way = lane, channel, tunnel\nenum Size = minor, major\n"
WAYS += "kind Edge:\n    way: Way\n    river: Size? = none\n"


def test_it_shows_the_game_wide_state(make_ruleset):
    folder = sample(make_ruleset, rules=STATE + RULES)
    assert drawn(folder).legend[:4] == ["STATE", "deck = {gale \u00d73, fog}", "turn = 1", "MAP"]
    assert "stormy = true" in drawn(folder, "--set", "stormy=true").legend
    assert "STATE" not in drawn(sample(make_ruleset)).legend


@pytest.mark.parametrize("order", [["Wet", "Dry"], ["Dry", "Wet"]])
def test_it_follows_the_order_of_the_style(make_ruleset, order):
    tests = {"Wet": "it.terrain == lake", "Dry": "it.terrain != lake"}
    entries = (f'{{when: {tests[each]}, fill: "#abc", legend: {each}}}' for each in order)
    board = AREAS + "places: [{terrain: lake, at: [a]}]"
    legend = drawn(sample(make_ruleset, board, style=f"places: [{', '.join(entries)}]")).legend
    assert [each for each in legend if each in order] == order


def test_an_everyday_way_goes_by_its_own_name(make_ruleset):
    board = """
        areas: [a, b, c]
        edges:
          - {way: lane, between: [a/b]}
          - {way: channel, between: [b/c]}
          - {way: tunnel, river: major, between: [a/c]}
    """
    legend = drawn(sample(make_ruleset, board, rules=WAYS)).legend
    assert {"Lane", "Channel", "Way: tunnel", "River: major"} <= set(legend)


@pytest.mark.parametrize("symbol", ["horse", "sail"])
def test_a_silhouette_is_drawn(make_ruleset, symbol):
    def shapes(name):
        folder = sample(make_ruleset, AREAS, unit("u", "a"), f"pieces: [{{symbol: {name}}}]")
        return len(list(drawn(folder).pieces["u"].iter("path")))

    assert shapes(symbol) == shapes("none") + 1


@pytest.mark.parametrize("shown", ["{@beacon, @reeds}", "{@gullhaven, @long_sand}", "{@abbey}"])
def test_a_crop_cuts_through_no_area(shown):
    drawing = drawn(ROOT / "examples/spring_tide", "--show", shown, "--crop", "--no-legend")
    x, y, width, height = map(float, drawing.root.get("viewBox").split())
    assert set(shown.strip("{}").replace("@", "").split(", ")) <= set(drawing.places)
    assert len(drawing.places) < 12
    corners = [corner for place in drawing.places for corner in drawing.corners(place)]
    assert all(x <= across <= x + width and y <= down <= y + height for across, down in corners)
