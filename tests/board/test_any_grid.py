"""Squares, wraps, doubled numbers, boxes, sides and corners, against polygons on paper."""

import math
from fractions import Fraction
from itertools import pairwise, product

import networkx
import pytest

# With flat tops, in units of half a side eastwards and half a hex's height southwards.
HEXAGON = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)]
SQUARE = [(1, 1), (-1, 1), (-1, -1), (1, -1)]
SHAPES = ["shape: square", "shape: square, diagonals: true", "low: odd", "tops: pointed"]
WRAPS = {"": (0, 0), "east-west": (1, 0), "north-south": (0, 1), "both": (1, 1)}
COLUMNS, ROWS = 6, 4


class Paper:
    """An endless sheet on which the map is printed again wherever it wraps."""

    def __init__(self, board, shape, wraps):
        self.board, self.shape, self.wraps = board, shape, WRAPS[wraps]

    def centre(self, cell):
        column, row = cell
        if "square" in self.shape:
            return 2 * column, 2 * row
        if "pointed" in self.shape:
            return 2 * column + (row % 2 == 0), 3 * row
        return 3 * column, 2 * row + column % 2

    def corners(self, cell):
        x, y = self.centre(cell)
        turned = [(down, across) for across, down in HEXAGON[::-1]]
        offsets = SQUARE if "square" in self.shape else turned if "point" in self.shape else HEXAGON
        return [(x + across, y + down) for across, down in offsets]

    def place(self, cell):
        sizes = zip(cell, (COLUMNS, ROWS), self.wraps, strict=True)
        column, row = ((at - 1) % size + 1 if wraps else at for at, size, wraps in sizes)
        return self.board.names.get(f"{column:02}{row:02}")

    def group(self, cells):
        return tuple(sorted(map(self.place, cells), key=lambda it: math.inf if it is None else it))

    def ends(self, a, b):
        """The nearest print of `b`; among equals, the one that crosses the fewest seams."""
        start, end = (
            (int(it[:2]), int(it[2:])) for it in map(self.board.labels.__getitem__, (a, b))
        )
        shifts = product(*((0, -1, 1) if wraps else (0,) for wraps in self.wraps))
        prints = [(end[0] + COLUMNS * across, end[1] + ROWS * down) for across, down in shifts]
        return start, min(prints, key=lambda it: math.dist(self.centre(start), self.centre(it)))

    def nearby(self, *ends):
        return product(*(range(min(axis) - 1, max(axis) + 2) for axis in zip(*ends, strict=True)))

    def clip(self, start, end, cell):
        """How far along a line it enters and leaves a cell, or None if it misses."""
        enter, leave, corners = Fraction(0), Fraction(1), self.corners(cell)
        for (x1, y1), (x2, y2) in pairwise([*corners, corners[0]]):
            first, last = (
                (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
                for x, y in map(self.centre, (start, end))
            )
            if first < 0 and last < 0:
                return None
            if first < 0:
                enter = max(enter, Fraction(first, first - last))
            elif last < 0:
                leave = min(leave, Fraction(first, first - last))
        return (enter, leave) if enter <= leave else None

    def shared(self, one, other):
        return len(set(self.corners(one)) & set(self.corners(other)))

    def along(self, start, end):
        """The cells crossed, the sides crossed and the corners touched."""
        hits = {it: hit for it in self.nearby(start, end) if (hit := self.clip(start, end, it))}
        stretches = sorted({hit for hit in hits.values() if hit[0] < hit[1]})
        crossed = [[cell for cell in hits if hits[cell] == each] for each in stretches]
        sides = [
            (self.place(here[0]), self.place(there[0]))
            for here, there in pairwise(crossed)
            if len(here + there) == 2 == self.shared(here[0], there[0])
        ]
        # Two cells meet along a side, and more only at a corner.
        shares = sorted({share for hit in hits.values() for share in hit})
        meeting = ([it for it in hits if hits[it][0] <= at <= hits[it][1]] for at in shares)
        corners = tuple(self.group(cells) for cells in meeting if len(cells) > 2)
        return (
            tuple(map(self.group, crossed[1:-1])),
            [it for it in sides if None not in it],
            corners,
        )

    def bearing(self, start, end):
        (x1, y1), (x2, y2) = self.centre(start), self.centre(end)
        stretch = 1 if "square" in self.shape else math.sqrt(3)
        across, down = (stretch, 1) if "pointed" in self.shape else (1, stretch)
        hour = math.degrees(math.atan2(across * (x2 - x1), down * (y1 - y2))) / 30
        is_whole = abs(hour - round(hour)) < 1e-9
        return round(hour) % 12 if is_whole else math.floor(hour) % 12 + Fraction(1, 2)


@pytest.fixture
def paper(board_from):
    def printed(shape, wraps, more=""):
        keys = f"columns: {COLUMNS}, rows: {ROWS}, {shape}" + f", wraps: {wraps}" * bool(wraps)
        return Paper(board_from(f"grid: {{{keys}}}\n{more}"), shape, wraps)

    return printed


@pytest.mark.parametrize("wraps", WRAPS)
@pytest.mark.parametrize("shape", [SHAPES[0], *SHAPES[2:]])
def test_lines_and_bearings(paper, shape, wraps):
    sheet = paper(shape, wraps, "missing: [0303]")
    grid = sheet.board.grid
    for a, b in product([0, 5, 13, 22], range(len(grid.cells))):
        found = grid.line(a, b), grid.sides_crossed(a, b), grid.corners_touched(a, b)
        if a == b:
            assert (*found, grid.bearing(a, b)) == ((), [], (), None)
            continue
        assert found == sheet.along(*sheet.ends(a, b))
        assert grid.bearing(a, b) == sheet.bearing(*sheet.ends(a, b))
        assert (grid.line(b, a)[::-1], grid.corners_touched(b, a)[::-1]) == found[::2]


def test_a_line_through_a_corner_of_hexes_crosses_the_side_that_ends_there(paper):
    sheet = paper("low: odd", "")
    grid, seen = sheet.board.grid, 0
    for a, b in product(range(4), range(4, 24)):
        line, sides, corners = sheet.along(*sheet.ends(a, b))
        assert (grid.sides_crossed(a, b), grid.corners_touched(a, b)) == (sides, corners)
        if corners and all(len(item) == 1 for item in line):
            seen += 1
            assert len(sides) == len(line) + 1
    assert seen


@pytest.mark.parametrize("wraps", WRAPS)
@pytest.mark.parametrize("shape", SHAPES)
def test_neighbours_and_ranges(paper, shape, wraps):
    sheet = paper(shape, wraps)
    board, graph = sheet.board, networkx.Graph()
    for cell in product(range(1, COLUMNS + 1), range(1, ROWS + 1)):
        a, fewest = sheet.place(cell), 1 if "diagonals" in shape else 2
        near = [it for it in sheet.nearby(cell) if it != cell and sheet.shared(cell, it) >= fewest]
        graph.add_edges_from((a, b) for b in map(sheet.place, near) if b is not None)
        beyond = {
            hour: board.grid.beyond(a, it) for hour, it in board.grid.tiling.directions.items()
        }
        assert beyond == {sheet.bearing(cell, it): sheet.place(it) for it in near}
        assert board.grid.numbers[a] == cell
    assert list(board.edges) == sorted(tuple(sorted(edge)) for edge in graph.edges)
    for a, steps in networkx.all_pairs_shortest_path_length(graph):
        assert {b: board.distance(a, b) for b in graph} == steps
        for n in 0, 1, 2, 9:
            assert list(board.around(a, n)) == sorted(b for b in steps if steps[b] <= n)


@pytest.mark.parametrize(
    ("keys", "labels"),
    [
        ("columns: A..C, rows: 4, labels: CRR", "A01 A03 B02 B04 C01 C03"),
        ("columns: A..C, rows: 0..2, low: odd", "A1 B0 B2 C1"),
        ("columns: A..B, rows: 5..1", "A5 A3 A1 B4 B2"),
        ("columns: 4, rows: A..B, tops: pointed", "A1 B2 A3 B4"),
    ],
)
def test_doubled_numbers_count_half_hexes(board_from, keys, labels):
    board = board_from(f"grid: {{{keys}, numbering: doubled}}")
    assert " ".join(board.labels) == labels
    printed = [(ord(label[0]) - ord("A") + 1, int(label[1:])) for label in board.labels]
    assert list(board.grid.numbers) == [it[::-1] if "pointed" in keys else it for it in printed]
    for (a, one), (b, other) in product(enumerate(printed), repeat=2):
        apart = abs(one[0] - other[0]), abs(one[1] - other[1])
        assert (b in board.adjacency[a]) == (apart in [(0, 2), (1, 1)])


def test_joined_boards_of_squares(board_from):
    board = board_from("""
grid: {shape: square, columns: A..B, rows: 2}
boards: [{prefix: u}, {prefix: v, east_of: u, offset: 1, turned: 180}]
""")
    assert " ".join(board.labels) == "uA1 uA2 uB1 uB2 vB2 vB1 vA2 vA1"
    assert sorted(board.graph()["uB2"]) == ["uA2", "uB1", "vB2"]


def test_a_box_is_reached_by_edges_and_shortens_no_range(board_from):
    board = board_from("""
grid: {columns: 1, rows: 6}
areas: [port, pool]
edges: [{between: [port/0101, 0106/port]}]
""")
    assert board.labels[board.areas.start :] == ("port", "pool")
    assert [board.distance(1, b) for b in range(8)] == [1, 0, 1, 2, 3, 4, 2, None]
    assert [board.distance(6, b) for b in range(8)] == [1, 2, 3, 3, 2, 1, 0, None]
    for a, n in product(range(8), range(4)):
        ranges = {b: board.distance(a, b) for b in range(8)}
        assert list(board.around(a, n)) == [b for b in ranges if ranges[b] in range(n + 1)]
