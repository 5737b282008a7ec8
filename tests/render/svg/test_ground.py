"""Hexes, terrain, edges and areas lie where the map says, with no style at all."""

from itertools import combinations
from math import dist
from random import Random

import networkx
import pytest

from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.svg.arranging import arranged
from render.svg.looking import (
    AREAS,
    GRID,
    RULES,
    drawn,
    lightness,
    middle,
    points_of,
    sample,
    unit,
    words,
)

GRIDS = [
    "grid: {columns: 5, rows: 4}",
    "grid: {columns: A..E, rows: 3..0, low: odd}\nmissing: [C2]",
    "grid: {columns: 4, rows: 5, tops: pointed}",
    "grid: {columns: A..C, rows: 3, low_rows: 0..3, half_hexes: true}\n"
    "boards: [{prefix: u}, {prefix: v, south_of: u}]",
]
RED = '"#ff0000"'


@pytest.mark.parametrize("board", GRIDS)
def test_hexes_share_a_side_exactly_when_they_are_adjacent(make_ruleset, board):
    folder = sample(make_ruleset, board)
    drawing, graph = drawn(folder), LoadedRuleset(folder).atlas["m"].board.graph()
    assert set(drawing.places) == set(graph)
    for a, b in combinations(graph, 2):
        shared = sum(dist(p, q) < 0.2 for p in drawing.corners(a) for q in drawing.corners(b))
        assert shared == (2 if graph.has_edge(a, b) else 0), (a, b)


@pytest.mark.parametrize("board", GRIDS)
def test_each_hex_holds_its_own_label(make_ruleset, board):
    drawing = drawn(sample(make_ruleset, board))
    labels = {
        each.text: drawing.place_at((float(each.get("x")), float(each.get("y"))))
        for each in drawing.layer("ground").iter("text")
    }
    assert labels == {place: place for place in drawing.places}


def test_north_is_up_and_even_columns_are_low(make_ruleset):
    drawing = drawn(sample(make_ruleset))
    x, y = drawing.centre("0101")
    assert drawing.centre("0102") == pytest.approx((x, y + 69.3), abs=0.1)
    assert drawing.centre("0201") == pytest.approx((x + 60, y + 34.6), abs=0.1)


def test_a_board_with_half_hexes_is_cut_through_their_centres(make_ruleset):
    drawing = drawn(sample(make_ruleset, GRIDS[3]))
    cut = drawing.layer("ground").find("clipPath/rect")
    x, y, width, height = (float(cut.get(key)) for key in ("x", "y", "width", "height"))
    centre = drawing.centre
    edges = centre("uA1")[0], centre("uB0")[1], centre("uC1")[0], centre("vB3")[1]
    assert (x, y, x + width, y + height) == pytest.approx(edges, abs=0.1)
    for label in drawing.layer("ground").iter("text"):
        assert x < float(label.get("x")) < x + width
        assert y < float(label.get("y")) < y + height


def test_terrain_covers_its_own_hexes_and_no_others(make_ruleset):
    random = Random(1)
    places = [f"0{column}0{row}" for column in range(1, 8) for row in range(1, 7)]
    terrain = {place: random.choice(["clear", "woods", "lake"]) for place in places}
    entries = "".join(f"  - {{terrain: {it}, at: [{place}]}}\n" for place, it in terrain.items())
    drawing = drawn(sample(make_ruleset, "grid: {columns: 7, rows: 6}\nplaces:\n" + entries))
    pairs = {(terrain[place], drawing.ground_colour(place)) for place in places}
    assert len(pairs) == len({colour for _, colour in pairs}) == 3
    stamped = {
        drawing.place_at((float(each.get("x")), float(each.get("y"))))
        for each in drawing.layer("ground").iter("use")
    }
    assert stamped == {place for place in places if terrain[place] != "clear"}


def test_no_two_terrains_look_alike_in_grey(make_ruleset):
    names = ["clear", "woods", "forest", "森", "a", "b", "c", "d", "e", "f", "g", "h", "i"]
    rules = f"enum T = {', '.join(names)}\nkind Place:\n    ground: T = clear\n"
    entries = "".join(f"  - {{ground: {it}, at: [{n:02}01]}}\n" for n, it in enumerate(names, 1))
    board = f"grid: {{columns: {len(names)}, rows: 2}}\nplaces:\n{entries}"
    drawing = drawn(sample(make_ruleset, board, rules=rules))
    patterns = {
        drawing.place_at((float(use.get("x")), float(use.get("y")))): drawing.root.find(
            f".//*[@id='{use.get('href')[1:]}']//path"
        ).get("d")
        for use in drawing.layer("ground").iter("use")
    }
    for a, b in combinations([f"{n:02}01" for n in range(1, len(names) + 1)], 2):
        contrast = lightness(drawing.ground_colour(a)) - lightness(drawing.ground_colour(b))
        assert patterns.get(a) != patterns.get(b) or abs(contrast) > 20, (a, b)


def test_unknown_terrain_is_not_passed_off_as_clear(make_ruleset):
    drawing = drawn(sample(make_ruleset, GRID + 'places: [{terrain: "?", at: [0202]}]'))
    assert drawing.ground_colour("0202") != drawing.ground_colour("0404")
    assert "Unknown" in drawing.legend


@pytest.mark.parametrize("field", ["river", "thing"])
def test_a_border_follows_its_hexsides(make_ruleset, field):
    sides = ["0201/0301", "0201/0302", "0202/0302", "0202/0303"]
    board = GRID + f"edges: [{{{field}: true, between: [{', '.join(sides)}]}}]"
    style = f"edges: [{{when: it.{field}, stroke: {RED}}}]"
    drawing = drawn(sample(make_ruleset, board, style=style, rules=RULES.replace("river", field)))
    line = drawing.line("#ff0000")
    middles = [middle([drawing.centre(end) for end in side.split("/")]) for side in sides]
    assert all(min(dist(each, point) for point in line) < 7 for each in middles)
    assert all(min(dist(each, point) for each in middles) < 27 for point in line)


@pytest.mark.parametrize("field", ["road", "thing"])
def test_a_way_joins_the_centres_of_its_hexes(make_ruleset, field):
    ways = f"{{{field}: true, along: [0102, 0202, 0302, 0402], between: [0302/0301]}}"
    style = f"edges: [{{when: it.{field}, stroke: {RED}}}]"
    rules = RULES.replace("road", field)
    drawing = drawn(sample(make_ruleset, GRID + f"edges: [{ways}]", style=style, rules=rules))
    line = drawing.line("#ff0000")
    passed = {it for it in drawing.places if min(dist(drawing.centre(it), p) for p in line) < 0.2}
    assert passed == {"0102", "0202", "0302", "0402", "0301"}


def test_the_legend_holds_only_what_is_drawn(make_ruleset):
    board = """
        grid: {columns: 12, rows: 4}
        places: [{terrain: woods, at: [0101]}, {terrain: lake, at: [1204]}]
        edges: [{road: true, along: [1101, 1102]}]
    """
    folder = sample(make_ruleset, board, unit("u", "0102"))
    whole, part = drawn(folder), drawn(folder, "--crop")
    signs = {"Clear", "Woods", "Lake", "Road", "River"}
    assert signs.intersection(whole.legend) == signs - {"River"}
    assert signs.intersection(part.legend) == {"Clear", "Woods"}
    assert ("0102" in part.places, "1204" in part.places) == (True, False)


def test_names_and_what_changes_in_a_place_are_shown(make_ruleset):
    folder = sample(make_ruleset, GRID + "places: [{name: 関ヶ原, at: [0202]}]")
    drawing = drawn(folder, "--set", "@0202.flag=south")
    name, sign = words(drawing.layer("pieces"))
    assert (name, drawing.meaning(sign)) == ("関ヶ原", "Flag: south")


# ---- Areas


@pytest.mark.parametrize(
    ("size", "links"), [(1, 0), (2, 1), (5, 0), (8, 60), (12, 9), (14, 25), (60, 120), (400, 900)]
)
def test_arranged_areas_never_overlap(size, links):
    spots = arranged(networkx.gnm_random_graph(size, links, seed=size))
    assert len(spots) == size
    assert all(abs(a[0] - b[0]) >= 1 or abs(a[1] - b[1]) >= 1 for a, b in combinations(spots, 2))


def test_a_ring_of_areas_is_arranged_as_one():
    spots = arranged(networkx.cycle_graph(10))
    assert max(dist(spots[n], spots[n - 1]) for n in range(10)) < 2.1


def links_of(drawing):
    """The areas that each line touches."""
    ground = drawing.layer("ground")
    groups = ground.findall("g[@stroke-linecap]")
    for line in (part for each in groups for part in each[-1].get("d").split("M")[1:]):
        yield frozenset(
            place
            for place in drawing.places
            for (left, top), _, (right, bottom), _ in [drawing.corners(place)]
            for x, y in points_of(line)
            if left - 3 < x < right + 3 and top - 3 < y < bottom + 3
        )


@pytest.mark.parametrize("is_styled", [True, False])
def test_each_edge_of_europe_is_a_line_that_touches_no_third_area(make_ruleset, is_styled):
    europe = LoadedRuleset("napoleon")
    text = europe.files.maps["europe"].read().text
    own = None if is_styled else {"maps/europe.yaml": text}
    drawing = drawn(make_ruleset(files=own, manifest="extends: napoleon"))
    assert (drawing.root.find(".//image") is not None) == is_styled
    edges = europe.atlas["europe"].board.graph().edges
    assert sorted(map(sorted, links_of(drawing))) == sorted(map(sorted, edges))


def test_positions_in_any_unit_keep_their_shape_and_their_distance(make_ruleset):
    style = "maps: {m: {positions: {a: [0, 0], b: [1, 0], c: [1, 2]}}}"
    drawing = drawn(sample(make_ruleset, AREAS, style=style))
    a, b, c = map(drawing.centre, "abc")
    assert (b[1], c[0], c[1] - b[1]) == pytest.approx((a[1], b[0], 2 * (b[0] - a[0])), abs=0.1)
    assert drawing.corners("a")[1][0] < drawing.corners("b")[0][0]
    assert set(links_of(drawing)) == {frozenset("ab"), frozenset("bc")}


TOWNS = "grid: {columns: 2, rows: 1}\nplaces: [{at: 0101, terrain: woods, name: Ely}]\n"


@pytest.mark.parametrize(
    ("entry", "count"),
    [
        ("pattern: buildings", 1),
        ("fill: '#fff'", 1),
        ("marker: T", 1),
        ("marker: '{it.name}'", 1),
        ("pattern: buildings, hide: [name]", 0),
    ],
)
def test_a_condition_on_a_name_does_not_remove_it(make_ruleset, entry, count):
    style = f"places: [{{when: it.name != none, {entry}}}]"
    page = drawn(sample(make_ruleset, TOWNS, style=style))
    assert words(page.layer("pieces")).count("Ely") == count


@pytest.mark.parametrize(
    ("entry", "has_trees", "has_rocks", "label"),
    [
        ("when: it.name != none, pattern: rocks", True, True, "Woods + L"),
        ("when: it.terrain == woods, pattern: rocks", False, True, "L"),
        ("when: it.name != none, pattern: none", False, False, "L"),
        ("pattern: rocks", False, True, "L"),
    ],
)
@pytest.mark.parametrize(
    "board", [TOWNS, TOWNS.split("\n")[1].replace("0101", "a") + "\nareas: [a]"]
)
def test_patterns_of_different_fields_combine(
    make_ruleset, board, entry, has_trees, has_rocks, label
):
    page = drawn(sample(make_ruleset, board, style=f"places: [{{{entry}, legend: L}}]"))
    paths = [each.get("d") for each in page.layer("ground").iter("path")]
    assert any("A3.7 3.7" in each for each in paths) == has_trees
    assert any(each.startswith("M-6 2l2-5") for each in paths) == has_rocks
    assert label in page.legend
