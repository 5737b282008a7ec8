"""Labels: what they are, where they lie, and that each leads back to its hex."""

from itertools import product
from string import ascii_uppercase

import pytest

DOUBLED = [letter * times for times in (1, 2, 3) for letter in ascii_uppercase]
SPREADSHEET = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]


def labels(pattern, columns, rows):
    return [pattern.format(c=column, r=row) for column in columns for row in rows]


@pytest.mark.parametrize("tops", ["flat", "pointed"])
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("columns: 12, rows: 3", labels("{c:02}{r:02}", range(1, 13), [1, 2, 3])),
        ("columns: 0..2, rows: 10..11", labels("{c:02}{r:02}", [0, 1, 2], [10, 11])),
        ("columns: 99..100, rows: 2", labels("{c:03}{r:03}", [99, 100], [1, 2])),
        ("columns: 11, rows: 2, labels: CRR", labels("{c}{r:02}", range(1, 12), [1, 2])),
        ("columns: 3, rows: 2, labels: RRCC", labels("{r:02}{c:02}", [1, 2, 3], [1, 2])),
        ("columns: 11, rows: 11, labels: C.R", labels("{c}.{r}", range(1, 12), range(1, 12))),
        ("columns: 3..1, rows: 2..0", labels("{c:02}{r:02}", [3, 2, 1], [2, 1, 0])),
        ("columns: A..GG, rows: 10", labels("{c}{r}", DOUBLED[:33], range(1, 11))),
        ("columns: CCC..Y, rows: 2", labels("{c}{r}", DOUBLED[54:23:-1], [1, 2])),
        ("columns: 2, rows: A..BB", labels("{r}{c}", [1, 2], DOUBLED[:28])),
        ("columns: A..B, rows: 2, labels: RR-C", labels("{r:02}-{c}", "AB", [1, 2])),
        ("columns: A..ZZ, rows: 1, letters: spreadsheet", labels("{c}{r}", SPREADSHEET, [1])),
    ],
)
def test_every_label_in_map_order_and_back(map_from, tops, keys, expected):
    entries = ", ".join(f"{{at: {label}}}" for label in expected)
    found = map_from(f"grid: {{tops: {tops}, {keys}}}\nplaces: [{entries}]")
    assert list(found.board.labels) == expected
    assert [places for places, _ in found.place_entries] == [[n] for n in range(len(expected))]


@pytest.mark.parametrize(
    ("keys", "label", "touches"),
    [
        ("columns: 0..2, rows: 3", "0001", "0002 0101 0102"),
        ("columns: 4..1, rows: 3", "0401", "0301 0302 0402"),
        ("columns: 3, rows: 3..1", "0203", "0103 0102 0202 0303 0302"),
        ("columns: A..C, rows: 3, low_rows: 0..3", "B0", "A1 B1 C1"),
        ("columns: A..C, rows: 3, low_rows: 0..3", "B3", "A3 B2 C3"),
        ("columns: A..C, rows: 3, low_rows: 2", "A3", "A2 B2"),
        ("columns: A..C, rows: 1, low_rows: 2..1", "A1", "B2 B1"),
        ("columns: 3, rows: A..C, tops: pointed, indented_columns: 0..3", "B0", "A1 B1 C1"),
        ("columns: 8, rows: A..F, tops: pointed, oblique: ne-sw", "C3", "B2 B3 C2 C4 D3 D4"),
    ],
)
def test_neighbours(board_from, keys, label, touches):
    board = board_from(f"grid: {{{keys}}}")
    near = {board.labels[place] for place in board.adjacency[board.names[label]]}
    assert near == set(touches.split())


@pytest.mark.parametrize("stagger", ["even", "odd"])
@pytest.mark.parametrize("numbers", ["11..16", "16..11"])
@pytest.mark.parametrize(
    ("shape", "oblique", "hour"),
    [
        ("columns: A..H, rows: {}, low: {}", "nw-se", 4),
        ("columns: A..H, rows: {}, low: {}", "ne-sw", 2),
        ("rows: A..H, columns: {}, indented: {}, tops: pointed", "nw-se", 5),
        ("rows: A..H, columns: {}, indented: {}, tops: pointed", "ne-sw", 7),
    ],
)
def test_oblique_numbers_follow_a_diagonal(board_from, stagger, numbers, shape, oblique, hour):
    keys = shape.format(numbers, stagger)
    board = board_from(f"grid: {{{keys}, oblique: {oblique}}}")
    assert board.grid.cells == board_from(f"grid: {{{keys}}}").grid.cells
    assert [board.names[label] for label in board.labels] == list(range(48))
    assert {label for label in board.labels if label[0] == "A"} == {f"A{n}" for n in range(11, 17)}
    onwards = [(label, chr(ord(label[0]) + 1) + label[1:]) for label in board.labels]
    pairs = [(board.names[a], board.names[b]) for a, b in onwards if b in board.names]
    assert len(pairs) >= 5 * 7
    assert {(board.distance(*pair), board.grid.bearing(*pair)) for pair in pairs} == {(1, hour)}
