"""Counters with no style: their values, states, stacks and facing."""

from math import dist

import pytest

from render.svg.looking import AREAS, RULES, drawn, lightness, origin, sample, unit, words


def test_a_counter_stands_on_its_hex_with_its_name_and_present_values(make_ruleset):
    pieces = unit("a", "0202", attack=5) + unit("第一", "0403", attack=5, tired="true")
    drawing = drawn(sample(make_ruleset, pieces=pieces))
    assert words(drawing.pieces["a"]) == ["a", "5-2"]
    assert words(drawing.pieces["第一"])[:2] == ["第一", "4-2"]
    assert drawing.meaning("5-2") == "Attack-defence"
    assert origin(drawing.pieces["a"]) == pytest.approx(drawing.centre("0202"), abs=0.1)
    assert drawing.pieces["第一"].get("data-at") == "0403"


def test_an_unknown_value_is_a_question_mark(make_ruleset):
    drawing = drawn(sample(make_ruleset, pieces=unit("a", "0202", attack='"?"')))
    assert words(drawing.pieces["a"]) == ["a", "?-2"]


def test_each_state_has_a_marker_of_its_own_that_the_legend_explains(make_ruleset):
    pieces = unit("a", "0101", mood="angry", tired="true") + unit("b", "0303", mood="afraid")
    drawing = drawn(sample(make_ruleset, pieces=pieces + unit("c", "0504")))
    meanings = {name: list(map(drawing.meaning, drawing.markers(name))) for name in "abc"}
    assert meanings == {"a": ["Tired", "Mood: angry"], "b": ["Mood: afraid"], "c": []}


def test_markers_that_do_not_fit_are_counted_and_named_in_the_tooltip(make_ruleset):
    flags = [f"state_{n}" for n in range(6)]
    declared = "".join(f"    var {each}: bool = false\n" for each in flags)
    rules = RULES.replace("[1]", declared + "[1]")
    pieces = unit("a", "0101", **dict.fromkeys(flags, "true"))
    drawing = drawn(sample(make_ruleset, pieces=pieces, rules=rules))
    assert (len(set(drawing.markers("a"))), drawing.markers("a")[-1]) == (4, "+3")
    assert drawing.pieces["a"].findtext("title").count("State") == 6


def test_two_sides_differ_in_grey(make_ruleset):
    pieces = unit("a", "0101") + unit("b", "0303", side="south")
    drawing = drawn(sample(make_ruleset, pieces=pieces))
    assert abs(lightness(drawing.face("a")) - lightness(drawing.face("b"))) > 80


@pytest.mark.parametrize("style", [None, "pieces: [{symbol: infantry}]"])
@pytest.mark.parametrize(
    "sides", [("north", "south", "east"), ("red", "black"), ("prussia", "provence", "portugal")]
)
def test_other_sides_differ_in_their_initials(make_ruleset, sides, style):
    rules = RULES.replace("north, south", ", ".join(sides))
    pieces = "".join(unit(f"u{n}", f"010{n + 1}", side=side) for n, side in enumerate(sides))
    drawing = drawn(sample(make_ruleset, pieces=pieces, rules=rules, style=style))
    initials = [words(drawing.pieces[f"u{n}"])[1] for n in range(len(sides))]
    assert len(set(initials)) == len(sides)
    assert list(map(drawing.meaning, initials)) == [each.title() for each in sides]


def pointer(drawing, piece):
    return origin(drawing.pieces[piece].findall("path[@transform]")[-1])


@pytest.mark.parametrize(("hour", "towards"), [(0, "0301"), (2, "0401"), (4, "0402"), (8, "0202")])
def test_a_facing_is_a_clock_hour(make_ruleset, hour, towards):
    drawing = drawn(sample(make_ruleset, pieces=unit("a", "0302", facing=hour)))
    (x, y), (across, down) = drawing.centre("0302"), pointer(drawing, "a")
    scale = 69.3 / dist((0, 0), (across, down))
    assert (x + across * scale, y + down * scale) == pytest.approx(drawing.centre(towards), abs=0.3)


def test_a_compass_point_faces_the_nearest_hexside(make_ruleset):
    rules = "enum Way = n, ne, se, s, sw, nw\n" + RULES.replace("0..11?", "Way?")
    by_name = drawn(sample(make_ruleset, pieces=unit("a", "0302", facing="se"), rules=rules))
    by_hour = drawn(sample(make_ruleset, pieces=unit("a", "0302", facing=4)))
    assert pointer(by_name, "a") == pointer(by_hour, "a")


def test_a_facing_of_doubtful_meaning_is_a_marker(make_ruleset):
    rules = RULES.replace("0..11?", "1..6?")
    drawing = drawn(sample(make_ruleset, pieces=unit("a", "0302", facing=4), rules=rules))
    assert drawing.markers("a") == ["F4"]
    assert drawing.pieces["a"].findall("path[@transform]") == []


@pytest.mark.parametrize("count", [2, 3, 4, 30])
def test_a_stack_keeps_to_its_hex_and_a_tall_one_is_counted(make_ruleset, count):
    drawing = drawn(sample(make_ruleset, pieces=unit("a", "0302", count=count)))
    spots = [origin(each) for each in drawing.pieces.values()]
    assert len(set(spots)) == count
    assert max(dist(each, drawing.centre("0302")) for each in spots) < 15
    assert list(drawing.pieces)[-1] == "a_1"
    assert [words(each) for each in drawing.all("tally")] == [[str(count)]] * (count > 3)


@pytest.mark.parametrize(("fresh", "tired", "tallies"), [(5, 7, []), (20, 9, ["20", "9"])])
def test_an_area_holds_all_its_counters(make_ruleset, fresh, tired, tallies):
    pieces = unit("u", "b", count=fresh) + unit("v", "b", count=tired, tired="true")
    drawing = drawn(sample(make_ruleset, AREAS, pieces))
    (left, top), _, (right, bottom), _ = drawing.corners("b")
    spots = [origin(each) for each in drawing.pieces.values()]
    assert len(spots) == fresh + tired
    assert all(left + 10 < x < right - 10 and top + 30 < y < bottom - 10 for x, y in spots)
    assert sorted(words(each)[0] for each in drawing.all("tally")) == tallies


def test_pieces_off_the_map_lie_below_it(make_ruleset):
    drawing = drawn(sample(make_ruleset, pieces=unit("a", "0101") + unit("late", "none")))
    tray = drawing.all("piece", drawing.layer("legend"))
    assert [(each.get("data-piece"), each.get("data-at")) for each in tray] == [("late", None)]
