"""The terminal's map of squares, wraps and boxes."""

from hexlex.game.snapshots import view_of
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.text.hexmaps import map_lines
from render.svg.looking import sample, unit


def shown(folder, marked=(), width=80):
    position = find_position(LoadedRuleset(folder).require_sound(), "demo")
    places = [position.world.place(each, None) for each in marked]
    return [line.plain for line in map_lines(view_of(position), places, places, width, 20)]


def test_squares_with_a_river_on_the_seam_and_a_box(make_ruleset):
    board = """
grid: {shape: square, columns: A..C, rows: 2, wraps: east-west}
areas: [pool]
edges: [{river: true, between: [A1/C1, A2/C2]}, {road: true, along: [A1, B1, C1]}]"""
    assert shown(sample(make_ruleset, board, unit("a", "B2") + unit("b", "pool")), ["pool"]) == [
        "~  A1  =  B1  =  C1  ~",
        "~______=______=______~",
        "~  A2  |  B2  |  C2  ~",
        "~______|__a___|______~",
        "[pool*: b]",
        "* an option   = road   the east and west edges join   ~ river",
    ]


def test_a_box_brings_the_hexes_that_it_joins_into_view(make_ruleset):
    board = "grid: {columns: 40, rows: 2}\nareas: [port]\nedges: [{between: port/4001}]"
    text = "\n".join(shown(sample(make_ruleset, board), ["port"], 40))
    assert ("4001" in text, "0101" in text) == (True, False)
