"""The book of an original game with areas, cards and a long sequence of play."""

import pytest

from render.html.pages import assert_stands_alone, book_of, classed, rows, text, texts, with_id

RULES = """
    enum Side = north, south
    enum Card = fog, gale
    kind Unit:
        var at: Place? = none
        var tired: bool = false
    var deck: list of Card = {fog, gale, gale}
    var tide: int = 0
    [1] Walking
    procedure walk(u: Unit, to: Place): set u.at = to
    procedure wade(u: Unit, to: Place):
        set u.at = to
        set u.tired = true
        set tide += 1
    [2] A long day
    procedure day(): do hours()
    procedure hours():
        for _ in 1..50:
            roll die = d6
"""
FACES = [1 + each * each % 6 for each in range(50)]
STEPS = {
    "walk": ['do: "walk(meg, @b)"'],
    "wade": ["expect: {meg.at: a}", 'do: "wade(meg, @f)"'],
    "day": [f"{{do: day(), dice: {FACES}}}"],
}
FILES = {
    "maps/m.yaml": "areas: [a, b, c, d, e, f]\nedges: [{along: [a, b, c, d, e, f]}]",
    "counters.yaml": "band: {kind: Unit}",
    "scenarios/demo.yaml": "map: m\npieces: {meg: {counter: band, at: a}, tom: {counter: band}}",
    **{
        f"examples/{name}.yaml": "\n  - ".join(["title: T\nscenario: demo\nsteps:", *steps])
        for name, steps in STEPS.items()
    },
}


@pytest.fixture(scope="module")
def page(make_ruleset):
    return book_of(make_ruleset(RULES, FILES, "sources: {mine: An original game.}"))


def captions(element):
    return list(map(text, element.iter("figcaption")))


def test_each_picture_stands_by_its_step_with_the_state_that_matters(page):
    first, second = classed(with_id(page, "e-wade"), "move")
    assert (captions(first), texts(first, "state")) == (["Before step 1"], ["tide = 0"])
    assert (captions(second), texts(second, "state")) == (["After step 2"], ["tide = 1"])


def test_areas_are_not_drawn_again_for_a_move_that_an_arrow_shows(page):
    assert captions(with_id(page, "e-walk")) == ["Before"]


def test_areas_are_drawn_at_one_scale(page):
    drawings = list(with_id(page, "examples").iter("svg"))
    scales = [float(it.get("width")) / float(it.get("viewbox").split()[2]) for it in drawings]
    assert len(scales) >= 3 and max(scales) - min(scales) < 0.01


def test_the_cover_cuts_no_area(page):
    (svg,) = classed(page, "art")[0].iter("svg")
    assert "slice" not in svg.get("preserveaspectratio", "")


def test_dice_that_the_trace_folds_away_are_told_in_order(page):
    told = "; ".join(f"roll die = {face}" for face in FACES)
    assert texts(page, "course") == [f"In order {told}."]


def test_the_counters_are_pictured_and_the_deck_is_counted(page):
    components = with_id(page, "counters")
    assert (captions(components), len(list(components.iter("svg")))) == (["band"], 1)
    assert rows(classed(components, "piles")[0])[1:] == [["Fog", "1"], ["Gale", "2"]]
    assert_stands_alone(page)


def test_nothing_is_said_of_marks_that_it_does_not_use(page):
    assert not {"assumed", "misprints"} & {each.get("id") for each in page.iter()}
    (front,) = texts(page, "front")
    assert "Nothing is marked as assumed." in front and "Inferred" not in front
    assert texts(page, "sources") == ["An original game."]


def test_a_scenario_with_no_map_still_shows_its_state(make_ruleset):
    page = book_of(make_ruleset(RULES, {"scenarios/demo.yaml": "state: {tide: 2}"}))
    assert texts(with_id(page, "p-demo"), "state") == ["deck = {fog, gale \u00d72}; tide = 2"]
