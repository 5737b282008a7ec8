"""Squares, wraps, boxes beside a grid and outlines, read back from the drawing."""

from itertools import combinations, product
from math import dist

import pytest

from render.svg.looking import drawn, encloses, middle, origin, points_of, sample, unit, words
from support import run

SQUARES = "grid: {shape: square, columns: 4, rows: 4, diagonals: true}\n"
RING = "grid: {columns: 6, rows: 3, wraps: east-west}\n"
INK = 'edges: [{when: it.river, stroke: "#000001"}, {when: it.road, stroke: "#000002"}]\n'
OUTLINES = """
maps:
  m:
    outlines:
      a: [[0, 0], [30, 0], [30, 10], [10, 10], [10, 30], [30, 30], [30, 40], [0, 40]]
      b: [[30, 0], [60, 0], [60, 10], [30, 10]]
      c: [[40, 25], [60, 25], [50, 45]]
"""


def box_of(corners):
    return [(min(axis), max(axis)) for axis in zip(*corners, strict=True)]


def path_of(corners):
    return " ".join(f"{x},{y}" for x, y in corners)


def test_squares_that_touch_at_a_corner_are_hatched_apart(make_ruleset):
    black = {f"0{x}0{y}" for x, y in product(range(1, 5), repeat=2) if (x + y) % 2}
    folder = sample(make_ruleset, SQUARES + f"places: [{{terrain: lake, at: {sorted(black)}}}]")
    drawing = drawn(folder, "--show", "{p for p in Place if (row(p) + column(p)) % 2 == 1}")
    assert drawing.places_in(drawing.layer("overlay").find("path").get("d")) == black
    lake = drawing.ground_colour("0102")
    assert {each for each in drawing.places if drawing.ground_colour(each) == lake} == black
    assert len(set(drawing.corners("0202")) & set(drawing.corners("0303"))) == 1


def test_what_crosses_a_seam_shows_at_both_edges(make_ruleset):
    edges = "edges: [{river: true, between: 0101/0601}, {road: true, between: 0102/0602}]"
    drawing = drawn(sample(make_ruleset, RING + edges, style=INK), "--show", "line(@0102, @0502)")
    west, east = drawing.centre("0101")[0], drawing.centre("0601")[0]
    assert all(x < west or x > east for x, _ in drawing.line("#000001"))
    assert {drawing.place_at(each)[:2] for each in drawing.line("#000001")} == {"01", "06"}
    assert {drawing.place_at(each)[:2] for each in drawing.line("#000002")} == {"01", "06"}
    assert drawing.places_in(drawing.layer("crossed").get("d")) == {"0601", "0602"}
    assert sorted(words(drawing.layer("repeats"))) == [f"0{x}0{y}" for x in "16" for y in "123"]


@pytest.mark.parametrize("more", ["", ", half_hexes: true"])
def test_boxes_lie_beside_what_they_join_and_cover_nothing(make_ruleset, more):
    board = f"""
grid: {{columns: 7, rows: 7{more}}}
areas: [w, w2, e, n, s, loose]
edges: [{{between: [w/0104, w2/0104, e/0704, n/0301, s/0307, s/loose]}}]"""
    drawing = drawn(sample(make_ruleset, board, unit("u", "e")), "--show", "neighbours(@0104)")
    boxes = {each: box_of(drawing.corners(each)) for each in drawing.places if each[0] != "0"}
    boxes["grid"] = box_of(map(drawing.centre, drawing.places.keys() - boxes))
    for one, other in combinations(boxes.values(), 2):
        assert any(a[1] < b[0] or b[1] < a[0] for a, b in zip(one, other, strict=True))
    assert boxes["w"][0] < boxes["grid"][0] < boxes["e"][0]
    assert boxes["n"][1] < boxes["grid"][1] < boxes["s"][1]
    assert dist(origin(drawing.pieces["u"]), drawing.centre("e")) < 30
    assert {"w", "w2"} < drawing.places_in(drawing.layer("overlay").find("path").get("d"))


def test_two_hexes_pin_a_box_to_the_grid(make_ruleset):
    style = "maps: {m: {positions: {0101: [0, 0], 0301: [20, 0], box: [80, 0]}}}"
    drawing = drawn(sample(make_ruleset, "grid: {columns: 3, rows: 1}\nareas: [box]", "", style))
    (x1, y), (x3, _) = drawing.centre("0101"), drawing.centre("0301")
    assert drawing.centre("box") == pytest.approx((x1 + 4 * (x3 - x1), y), abs=0.1)


def test_outlines_hold_their_counters_and_a_river_follows_their_border(make_ruleset):
    board = "areas: [a, b, c]\nedges: [{river: true, between: a/b}, {between: b/c}]"
    pieces = "".join(unit(f"{area}{n}", area) for area in "abc" for n in range(3))
    drawing = drawn(sample(make_ruleset, board, pieces, INK + OUTLINES))
    for name, piece in drawing.pieces.items():
        assert encloses(path_of(drawing.corners(name[0])), origin(piece))
    top, bottom = sorted(set(drawing.corners("a")) & set(drawing.corners("b")))
    assert dist(middle(drawing.line("#000001")), middle([top, bottom])) < 8
    # Only the two that do not touch need a line between them.
    (link,) = drawing.layer("ground").findall(".//g[@stroke='#5a4a35']/path")
    assert all(x > top[0] for x, _ in points_of(link.get("d")))
    assert link.get("d").count("M") == 1


@pytest.mark.parametrize(
    ("board", "entry", "said"),
    [
        ("areas: [a]", "outlines: {a: [[0, 0], [1, 1]]}", "at least three corners"),
        ("areas: [a]", "outlines: {a: [[0, 0], [4, 4], [8, 8]]}", "encloses nothing"),
        ("areas: [a]", "outlines: {b: [[0, 0], [9, 0], [0, 9]]}", "no place `b`"),
        ("areas: [a]", "outlines: {a: [[0, 0], [9, 0], [0, x]]}", "a whole number"),
        ("areas: [a]", "positions: {a: [8, 8]}, outlines: {a: [[0, 0], [9, 0], [0, 9]]}", "inside"),
        (SQUARES, "outlines: {0101: [[0, 0], [9, 0], [0, 9]]}", "lies on the grid"),
        (SQUARES + "areas: [a]", "positions: {a: [8, 8]}", "placing a box beside squares"),
    ],
)
def test_faults_in_a_style(make_ruleset, board, entry, said):
    folder = sample(make_ruleset, board, style=f"maps: {{m: {{{entry}}}}}")
    (found,) = run("check", folder, "--json").json["diagnostics"]
    assert (found["file"], said in found["message"]) == ("style.yaml", True), found
