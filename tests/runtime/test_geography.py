"""The built-ins that read a grid, as rules meet them on squares, wraps and boxes."""

from fractions import Fraction

import pytest

from support import run

RULES = """
    kind Edge:
        wall: bool = false
        var down: bool = false
    [1] Walls
    rule walled(a: Place, b: Place) -> bool = any(e.wall for e in sides_crossed(a, b))
"""
SQUARES = "grid: {shape: square, columns: A..H, rows: 8..1}\nareas: [pool]"
RING = """
grid: {columns: 6, rows: 3, wraps: east-west}
areas: [reserve]
edges: [{between: [reserve/0101]}]
"""
PORT = "grid: {columns: 9, rows: 1}\nareas: [port]\nedges: [{along: [0101, port, 0901]}]"


@pytest.mark.parametrize(
    ("board", "values"),
    [
        (
            SQUARES,
            {
                "{column(@C2), row(@C2), column(@pool), row(@pool)}": [3, 2, None, None],
                "{neighbour(@A1, h) for h in {0, 3, 6, -3, 15}}": ["A2", "B1", None, None, "B1"],
                "{neighbour(@pool, 0)}": [None],
                "distance(@A1, @C4)": 5,
                "{bearing(@A1, p) for p in {@A8, @H8, @pool}}": [0, Fraction(3, 2), None],
                "line(@A1, @C3)": [["B2"]],
                "sides_crossed(@A1, @C2)": ["A1/B1", "B2/B1", "B2/C2"],
                "corners_touched(@A1, @B2)": [["A2", "A1", "B2", "B1"]],
            },
        ),
        (
            RING,
            {
                "neighbours(@0101)": ["0102", "0201", "0601", "reserve"],
                "{distance(@0101, p) for p in {@0501, @reserve}}": [2, 1],
                "{bearing(@0102, @0502), bearing(@0102, @0402)}": [9, Fraction(7, 2)],
                "line(@0102, @0502)": [["0601", "0602"]],
                "cost_to(@0102, @0502, within=2)": 2,
                "count(routes(@reserve, @0501, within=3))": 1,
            },
        ),
        (PORT, {"cost_to(@0201, @0801, within=4)": 4, "distance(@0201, @0801)": 6}),
    ],
)
def test_values(make_game, board, values):
    game = make_game(RULES, "map: board", board)
    assert {question: game.value(question) for question in values} == values


@pytest.mark.parametrize(
    ("board", "question", "words"),
    [
        (SQUARES, "neighbour(@B2, 1.5)", "use 0, 3, 6 or 9"),
        (RING, "neighbour(@0101, 3)", "use 0, 2, 4, 6, 8 or 10"),
        (RING, "line(@0101, @reserve)", "`reserve` is a box"),
        (RING, "corners_touched(@reserve, @0101)", "`reserve` is a box"),
        ("areas: [a, b]", "row(@a)", "`row` needs a grid"),
        ("areas: [a, b]", "sides_crossed(@a, @b)", "needs a grid"),
        (RING, "column(3)", "`Place`"),
    ],
)
def test_faults(make_ruleset, board, question, words):
    done = run("explain", make_ruleset(RULES, {"maps/m.yaml": board}), question)
    assert (done.status, words in done.err) == (1, True), done.err


def test_a_position_changes_edges_and_the_trace_shows_those_crossed(make_ruleset):
    edges = 'edges: {0601/0101: {wall: "true?"}, 0101/reserve: {down: true}}'
    folder = make_ruleset(RULES, {"maps/m.yaml": RING, "scenarios/s.yaml": f"map: m\n{edges}"})
    told = run("explain", folder, "walled(@0101, @0601)", "--position", "s").out
    assert "walled(0101, 0601) = true" in told
    assert "sides_crossed(0101, 0601) = {0101/0601}" in told
    assert "`wall` of the edge 0601/0101" in told
    assert "= true" in run("explain", folder, "edge(@reserve, @0101).down", "--position", "s").out


def test_a_position_cannot_add_an_edge(make_ruleset):
    files = {"maps/m.yaml": RING, "scenarios/s.yaml": "map: m\nedges: {0101/0303: {wall: true}}"}
    assert "`0101/0303` is not an edge" in run("check", make_ruleset(RULES, files)).out
