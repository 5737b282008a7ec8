"""Lines, bearings and distances against oracles that draw the map on paper."""

import math
import random
from fractions import Fraction
from itertools import product

import networkx
import pytest

STAGGERS = [("flat", "even"), ("flat", "odd"), ("pointed", "even"), ("pointed", "odd")]
# With flat tops, in units of half a side eastwards and half a hex's height southwards.
CORNERS = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)]


def grid(tops, stagger, columns, rows):
    key = "low" if tops == "flat" else "indented"
    return f"grid: {{columns: {columns}, rows: {rows}, tops: {tops}, {key}: {stagger}}}\n"


def cell(label):
    return int(label[:2]), int(label[2:])


def centre(column, row, tops, stagger):
    """Pointed tops are drawn transposed, which changes no crossing."""
    lane, along = (column, row) if tops == "flat" else (row, column)
    return 3 * lane, 2 * along + (lane % 2 == (stagger == "odd"))


def clip(start, end, middle):
    """Where a segment enters a hexagon, and whether it runs along a side; None for a mere touch."""
    enter, leave, on_side = Fraction(0), Fraction(1), False
    corners = [(middle[0] + x, middle[1] + y) for x, y in CORNERS]
    for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1], strict=True):
        first, last = ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x, y in (start, end))
        if first < 0 and last < 0:
            return None
        if first == last:
            on_side |= first == 0
        elif first < last:
            enter = max(enter, Fraction(first, first - last))
        else:
            leave = min(leave, Fraction(first, first - last))
    return (enter, on_side) if enter < leave else None


def clipped_line(board, a, b, tops, stagger):
    ends = cell(board.labels[a]), cell(board.labels[b])
    start, end = (centre(*each, tops, stagger) for each in ends)
    nearby = [range(min(axis) - 1, max(axis) + 2) for axis in zip(*ends, strict=True)]
    met = {}
    for column, row in product(*nearby):
        hit = clip(start, end, centre(column, row, tops, stagger))
        if hit and (column, row) not in ends:
            met.setdefault(hit, []).append(board.names.get(f"{column:02}{row:02}"))
    assert all(len(places) == 1 + on_side for (_, on_side), places in met.items())
    return tuple(tuple(sorted(met[hit], key=lambda place: place is None)) for hit in sorted(met))


@pytest.mark.parametrize(("tops", "stagger"), STAGGERS)
def test_every_line_on_a_small_map_with_holes_matches_clipping(board_from, tops, stagger):
    board = board_from(grid(tops, stagger, 6, 6) + "missing: [0303, 0304, 0403, 0601]")
    for a, b in product(range(len(board.labels)), repeat=2):
        assert board.grid.line(a, b) == clipped_line(board, a, b, tops, stagger)


@pytest.mark.parametrize(("tops", "stagger"), STAGGERS)
def test_long_lines_match_clipping_in_both_directions(board_from, tops, stagger):
    board = board_from(grid(tops, stagger, 40, 30))
    rng = random.Random(1)
    for _ in range(60):
        a, b = rng.sample(range(len(board.labels)), 2)
        assert board.grid.line(a, b) == clipped_line(board, a, b, tops, stagger)
        assert board.grid.line(b, a) == board.grid.line(a, b)[::-1]


def test_what_is_off_the_map_is_none(board_from):
    board = board_from("grid: {columns: 5, rows: 5}\nmissing: [0103, 0403, 0404]")
    at = board.names
    assert board.grid.line(at["0101"], at["0301"]) == ((at["0201"], None),)
    assert board.grid.line(at["0102"], at["0104"]) == ((None,),)
    assert board.grid.line(at["0304"], at["0504"]) == ((None, None),)


@pytest.mark.parametrize(("tops", "stagger"), STAGGERS)
def test_bearing_matches_trigonometry(board_from, tops, stagger):
    board = board_from(grid(tops, stagger, 9, 9))
    paper = [centre(*cell(label), tops, stagger) for label in board.labels]
    for a, b in product(range(len(paper)), repeat=2):
        across, along = paper[b][0] - paper[a][0], (paper[b][1] - paper[a][1]) * math.sqrt(3)
        east, south = (across, along) if tops == "flat" else (along, across)
        hour = math.degrees(math.atan2(east, -south)) / 30
        whole = abs(hour - round(hour)) < 1e-9
        expected = round(hour) % 12 if whole else math.floor(hour) % 12 + Fraction(1, 2)
        assert board.grid.bearing(a, b) == (None if a == b else expected)
        assert a == b or isinstance(board.grid.bearing(a, b), int) == whole


@pytest.mark.parametrize(("tops", "stagger"), STAGGERS)
def test_hexes_are_adjacent_when_they_share_two_corners(board_from, tops, stagger):
    board = board_from(grid(tops, stagger, 5, 4))
    paper = [centre(*cell(label), tops, stagger) for label in board.labels]
    corners = [{(x + dx, y + dy) for dx, dy in CORNERS} for x, y in paper]
    expected = [[b for b, other in enumerate(corners) if len(own & other) == 2] for own in corners]
    assert list(map(list, board.adjacency)) == expected
    assert list(board.edges) == [(a, b) for a, near in enumerate(expected) for b in near if a < b]


def random_areas(seed):
    graph = networkx.gnm_random_graph(25, 28, seed=seed)
    pairs = ", ".join(f"{a}/{b}" for a, b in graph.edges)
    return f"areas: {list(graph)}\nedges: [{{between: [{pairs}]}}]"


@pytest.mark.parametrize(
    "text", [*(grid(*each, 7, 6) for each in STAGGERS), *map(random_areas, range(3))]
)
def test_distance_and_around_match_networkx(board_from, text):
    board = board_from(text)
    lengths = dict(networkx.all_pairs_shortest_path_length(board.graph()))
    for a, label in enumerate(board.labels):
        steps = [lengths[label].get(other) for other in board.labels]
        assert [board.distance(a, b) for b in range(len(steps))] == steps
        for n in (-1, 0, 1, 2, 3, 4, 10**30):
            within = [b for b, far in enumerate(steps) if far is not None and far <= n]
            assert list(board.around(a, n)) == within


def test_range_counts_across_missing_hexes(board_from):
    board = board_from("grid: {columns: 1, rows: 3}\nmissing: 0102")
    assert (board.edges, board.distance(0, 1), board.around(0, 2)) == ((), 2, (0, 1))


def test_the_graph_is_a_copy(board_from):
    board = board_from("grid: {columns: 1, rows: 2}")
    board.graph().clear()
    assert list(board.graph().edges) == [("0101", "0102")]
