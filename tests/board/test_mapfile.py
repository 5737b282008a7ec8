"""What a map file yields, and what it is told when it is wrong."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from hexlex.core.data import SCHEMAS
from hexlex.core.diagnostics import HexlexError

ROOT = Path(__file__).parents[2]
DOCUMENTED = re.findall(
    r"```yaml by=.*?\n(.*?)```", (ROOT / "docs/maps.md").read_text("utf-8"), re.S
)
GRID = "grid: {columns: 7, rows: 5}\n"
BOARDS = GRID + "boards:\n- {prefix: u}\n"


@pytest.fixture
def faults(map_from):
    def read(text, **limits):
        with pytest.raises(HexlexError) as raised:
            map_from(text, **limits)
        return raised.value.diagnostics

    return read


def test_the_schema_is_one():
    Draft7Validator.check_schema(json.loads((SCHEMAS / "map.schema.json").read_text("utf-8")))


@pytest.mark.parametrize("text", DOCUMENTED)
def test_the_documented_maps_load(board_from, text):
    assert board_from(text).labels


def test_the_tutorial_map(map_from):
    found = map_from((ROOT / "examples/ford/maps/valley.yaml").read_text("utf-8"))
    woods, fields = found.place_entries[0]
    assert (woods, list(fields.keys)) == ([6, 11, 23, 28], ["terrain"])
    road, fields = found.edge_entries[1]
    assert (road, list(fields.keys)) == ([(n, n + 5) for n in range(2, 32, 5)], ["road"])
    assert found.board.regions == {"west": (0, 1, 2, 3, 4)}
    assert (found.span_of(6).text, found.span_of(0).text) == ("0202", "grid")


def test_areas_have_just_the_edges_listed(map_from):
    found = map_from("""
language: 1
title: Four lands
assumed: No map is printed.
areas: [d, c, b, new york]
edges: [{along: [b, c, d, c]}, {sea: true, between: c / d}]
regions: {inland: [b, d, b]}
""")
    board = found.board
    assert (board.is_grid, board.edges) == (False, ((0, 1), (1, 2)))
    assert [pairs for pairs, _ in found.edge_entries] == [[(1, 2), (0, 1)], [(0, 1)]]
    assert board.regions == {"inland": (0, 2)}
    assert (found.title, found.assumed.text) == ("Four lands", "No map is printed.")
    assert found.span_of(3).text == "new york"


# Each case marks the text to be blamed with «», and gives words of the message or the suggestion.
@pytest.mark.parametrize(
    ("marked", "words"),
    [
        (GRID + "places: [{at: [0101, «202»]}]", "leading zeros: did you mean `0202`?"),
        (GRID + "places: [{at: «02022»}]", "did you mean `0202`?"),
        (GRID + "regions: {far: [«9999»]}", "from `0101` to `0705`"),
        (GRID + "missing: [«0809»]", "no place `0809`"),
        (GRID + "missing: [0101]\nplaces: [{at: [«0101»]}]", "is missing"),
        (GRID + "edges: [{between: [0101/«102»]}]", "`0102`"),
        (GRID + "edges: [{between: [«0101/0202»]}]", "touches `0102` and `0201`"),
        (GRID + "edges: [{between: [«0101/0101»]}]", "the same place"),
        (GRID + "edges: [{between: [«0101-0102»]}]", "`a/b`"),
        (GRID + "edges: [{along: [0101, 0102, «0104»]}]", "not adjacent"),
        (GRID + "edges: [{along: [0101, «x», 0103]}]", "no place `x`"),
        (GRID + "edges: [{«along»: [0101]}]", "at least two"),
        (GRID + "edges: [«{»road: true}]", "names no edge"),
        (GRID + "places: [«{»terrain: woods}]", "`at` is missing"),
        (GRID + "language: «2»", "must be `1`"),
        ("«missing»: [a]\nareas: [a]", "cannot have `missing`"),
        (GRID + "areas: [box, «0101»]", "a label of the grid"),
        (GRID + "areas: [box]\nedges: [{along: [box, 0101, «0303»]}]", "not adjacent"),
        ("grid: {shape: «round», columns: 7, rows: 5}", "`hex` or `square`"),
        ("grid: {columns: 7, rows: 5, «diagonals»: true}", "write `shape: square`"),
        ("grid: {shape: square, columns: 7, rows: 5, «low»: odd}", "is for a hex grid"),
        (
            "grid: {shape: square, columns: 2, rows: 2}\nedges: [{between: [«0101/0202»]}]",
            "touches `0102` and `0201`",
        ),
        ("grid: {columns: 7, rows: 5, wraps: «east-west»}", "an even number of columns"),
        ("grid: {columns: 6, rows: 5, tops: pointed, wraps: «both»}", "an even number of rows"),
        ("grid: {columns: 2, rows: 5, wraps: «east-west»}", "too few columns"),
        ("grid: {columns: 6, rows: 5, wraps: «true»}", "`north-south` or `both`"),
        ("grid: {columns: 6, rows: 5, low_rows: 4, wraps: «north-south»}", "differ in length"),
        ("grid: {columns: 6, rows: 9, numbering: doubled, wraps: «both»}", "differ in length"),
        ("grid: {columns: 6, rows: 5, half_hexes: true, wraps: «both»}", "whole hexes"),
        ("grid: {columns: 6, rows: «1», numbering: doubled}", "without a hex"),
        ("grid: {columns: 6, rows: 5, numbering: doubled, low_rows: «4»}", "numbers all"),
        ("grid: {columns: 6, rows: 5, numbering: doubled, oblique: «ne-sw»}", "both doubled"),
        (
            BOARDS + "- {prefix: v, south_of: u, grid: {columns: 6, rows: 5, wraps: «both»}}",
            "cannot wrap",
        ),
        (
            BOARDS + "- {prefix: v, south_of: «u», grid: {columns: 7, rows: 5, shape: square}}",
            "differ in `shape`",
        ),
        ("«»title: Nowhere", "needs `grid` or `areas`"),
        ("areas: [a, b, «a»]", "listed twice"),
        ("areas: [«a/b»]", "no `/`"),
        ("«areas»: []", "at least one"),
        ("areas: [rhine]\nregions: {r: [«Rhine»]}", "did you mean `rhine`?"),
        ("grid: {columns: 1, rows: 1}\n«missing»: [0101]", "every hex"),
        ("«grid»: {columns: 90000, rows: 90000}", "8,100,000,000 hexes"),
        ("grid: {columns: «0», rows: 5}", "not a count"),
        ("grid: {columns: «A-G», rows: 5}", "`A..GG`"),
        ("grid: {columns: «A..AG», rows: 5}", "`letters: spreadsheet`"),
        ("grid: {columns: 7, rows: 5, letters: «doubled»}", "lettered"),
        ("grid: {columns: 7, rows: 5, tops: «pointy»}", "`pointed`"),
        ("grid: {columns: 7, rows: 5, tops: pointed, «low»: odd}", "use `indented`"),
        ("grid: {columns: 7, rows: 5, labels: «A1»}", "not a pattern"),
        ("grid: {columns: A..G, rows: 5, labels: «CCRR»}", "a single `C`"),
        ("grid: {columns: 11, rows: 11, labels: «CR»}", "two hexes have the label `111`"),
        ("grid: {columns: 7, rows: 5..1, low_rows: «4»}", "the same way"),
        ("grid: {columns: 7, rows: 5, oblique: «nw-se»}", "below 0"),
        ("grid: {columns: 7, rows: A..E, oblique: «ne-sw»}", "must be numbers"),
        ("grid: {columns: 1, rows: 5, half_hexes: «true»}", "too narrow"),
        ("boards: [«{»prefix: u}]", "no `grid`"),
        ("«grid»: &g {columns: 2, rows: 2}\nboards: [{prefix: u, grid: *g}]", "no board uses"),
        (GRID + "boards: [{prefix: u, «offset»: 2}]", "the first board"),
        (BOARDS + "places: [{at: [«0101»]}]", "did you mean `u0101`?"),
        (BOARDS + "- {prefix: «u», south_of: u}", "two boards"),
        (BOARDS + "- {prefix: «v»}", "exactly one"),
        (BOARDS + "- {prefix: v, south_of: u, «east_of»: u}", "exactly one"),
        (BOARDS + "- {prefix: v, south_of: «w»}\n- {prefix: w, south_of: v}", "no board before"),
        (BOARDS + "- {prefix: v, south_of: u, turned: «90»}", "`180`"),
        (BOARDS + "- {prefix: v, east_of: «u»}", "`offset: -1/2` or `offset: 1/2`"),
        (BOARDS + "- {prefix: v, south_of: u, offset: «3»}", "`offset: 2` or `offset: 4`"),
        (BOARDS + "- {prefix: v, south_of: u, offset: «0.5»}", "whole columns"),
        (BOARDS + "- {prefix: v, south_of: u, offset: «8»}", "do not touch"),
        (BOARDS + "- {prefix: v, south_of: u}\n- {prefix: «w», north_of: v}", "overlap"),
        (
            BOARDS + "- {prefix: v, south_of: «u», grid: {columns: 7, rows: 5, tops: pointed}}",
            "differ in `tops`",
        ),
        (
            BOARDS + "- {prefix: «u0», south_of: u, grid: {columns: 7, rows: 5, labels: CRR}}",
            "two hexes have the label `u0101`",
        ),
        (
            "grid: {columns: 2, rows: 2, half_hexes: true}\nboards:\n- {prefix: u}\n"
            "- {prefix: v, south_of: u, offset: 1}\n- {prefix: «w», south_of: u, offset: 1}",
            "overlap",
        ),
    ],
)
def test_a_fault_is_told_once_where_it_stands(faults, marked, words):
    (fault,) = faults(re.sub("[«»]", "", marked))
    assert (fault.span.start, fault.span.end) == (marked.index("«"), marked.index("»") - 1)
    assert words in f"{fault.message}\n{fault.suggestion}"
    assert fault.suggestion


def test_all_faults_come_in_one_run_in_the_order_of_the_file(faults):
    text = GRID + "regions: {r: [x]}\nedges: [{between: [0101/0303]}]\nplaces: [{at: [101, 102]}]"
    assert [(fault.line, fault.code) for fault in faults(text)] == [
        (2, "unknown-place"),
        (3, "not-adjacent"),
        (4, "unknown-place"),
        (4, "unknown-place"),
    ]


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("areas: [a, b, c]", 3),
        ("grid: {columns: 3, rows: 2, low_rows: 0..2}", 2 + 3 + 2),
        ("grid: {columns: 3, rows: 2, low_rows: 0..2, low: odd}", 3 + 2 + 3),
        (BOARDS + "- {prefix: v, south_of: u}", 70),
        (GRID + "areas: [a, b]", 37),
        ("grid: {columns: 3, rows: 5, numbering: doubled}", 3 + 2 + 3),
        ("grid: {columns: 3, rows: 5, shape: square}", 15),
    ],
)
def test_the_limit_on_places_is_exact(map_from, faults, text, size):
    assert len(map_from(text, places=size).board.labels) == size
    assert [fault.code for fault in faults(text, places=size - 1)] == ["limit"]


@pytest.mark.parametrize(
    "wrong", ["", '""', "[]", "{}", "[[x]]", "-1", "A..C", pytest.param("9" * 5000, id="huge")]
)
def test_no_wrong_value_gives_a_traceback(map_from, wrong):
    for text in DOCUMENTED:
        for word in re.finditer(r"\[[^][]*\]|\{[^{}]*\}|[\w./-]+", text):
            with suppress(HexlexError):
                map_from(text[: word.start()] + wrong + text[word.end() :])


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (GRID + "regions: {r: [0302..0201, 0705]}", "0201 0202 0301 0302 0705"),
        (GRID + "missing: [0101..0104]\nregions: {r: [0104..0205]}", "0105 0204 0205"),
        ("grid: {columns: A..F, rows: 6, numbering: doubled}\nregions: {r: A1..B4}", "A1 A3 B2 B4"),
        (
            BOARDS + "- {prefix: v, east_of: u, offset: 0.5}\nregions: {r: v0101..v0102}",
            "v0101 v0102",
        ),
        (GRID + "areas: [a..b]\nregions: {r: [a..b]}", "a..b"),
    ],
)
def test_a_block_is_named_by_its_corners(board_from, text, wanted):
    board = board_from(text)
    assert sorted(board.labels[each] for each in board.regions["r"]) == wanted.split()


def test_a_blocks_corners_are_on_one_board(faults):
    (fault,) = faults(GRID + "places: [{at: [0101..0909]}]")
    assert (fault.code, fault.span.text) == ("unknown-place", "0101..0909")
