"""Boards laid side by side."""

import random

import pytest

GEOMORPHIC = "grid: {columns: A..GG, rows: 10, low_rows: 0..10, half_hexes: true}\n"
SIDES = ["north_of", "south_of", "west_of", "east_of"]


def two_boards(placing, grid=GEOMORPHIC):
    return grid + f"boards: [{{prefix: u}}, {{prefix: v, {placing}}}]\n"


def names_of(board, label):
    return [name for name, place in board.names.items() if place == board.names[label]]


@pytest.mark.parametrize(
    ("side", "turned", "expected"),
    [
        ("south_of", 0, 14),
        ("south_of", 180, 11),
        ("north_of", 0, 13),
        ("north_of", 180, 10),
        ("east_of", 0, 25),
        ("east_of", 180, 31),
        ("west_of", 0, 39),
        ("west_of", 180, 33),
    ],
)
def test_the_range_in_each_flush_layout(board_from, side, turned, expected):
    board = board_from(two_boards(f"{side}: u, turned: {turned}"))
    assert board.distance(board.names["uU5"], board.names["vN5"]) == expected
    # A board has 17 columns of 10 and 16 of 11; a long side cuts 16 hexes and an end cuts 10.
    assert len(board.labels) == 2 * 346 - (16 if side in SIDES[:2] else 10)


def test_a_line_along_hexspines_crosses_the_join(board_from):
    board = board_from(two_boards("south_of: u"))
    line = board.grid.line(board.names["uU5"], board.names["vN5"])
    assert " ".join("|".join(board.labels[place] for place in item) for item in line) == (
        "uT5|uU6 uT6 uS7|uT7 uS8 uR8|uS9 uR9 uQ10|uR10 vQ1 vP1|vQ2 vP2 vO3|vP3 vO4 vN4|vO5"
    )


@pytest.mark.parametrize(
    ("placing", "first", "second"),
    [
        ("south_of: u", "uR10", "vR0"),
        ("north_of: u", "uB0", "vB10"),
        ("east_of: u", "uGG3", "vA3"),
        ("south_of: u, turned: 180", "uB10", "vFF10"),
        ("west_of: u, turned: 180", "uA1", "vA10"),
        ("south_of: u, offset: 16", "uR10", "vB0"),
        ("east_of: u, offset: -5", "uGG1", "vA6"),
    ],
)
def test_a_shared_hex_answers_to_both_names(board_from, placing, first, second):
    board = board_from(two_boards(placing))
    assert names_of(board, second) == [first, second]
    assert board.labels[board.names[second]] == first


def test_four_boards_share_a_corner(board_from):
    board = board_from("""
grid: {columns: A..E, rows: 3, low: odd, low_rows: 0..3, half_hexes: true}
boards: [{prefix: a}, {prefix: b, east_of: a}, {prefix: c, south_of: a}, {prefix: d, east_of: c}]
""")
    assert names_of(board, "dA0") == ["aE3", "bA3", "cE0", "dA0"]
    assert len(board.adjacency[board.names["dA0"]]) == 6
    whole = board_from("grid: {columns: 9, rows: 6, low: odd, low_rows: 0..6}")
    assert board.adjacency == whole.adjacency


def test_a_missing_shared_hex_loses_both_names(board_from):
    board = board_from(two_boards("south_of: u") + "missing: [vR0]")
    assert not {"uR10", "vR0"} & board.names.keys()


@pytest.mark.parametrize("tops", ["flat", "pointed"])
@pytest.mark.parametrize("turned", [0, 180])
@pytest.mark.parametrize("side", SIDES)
def test_boards_of_whole_hexes_make_one_larger_grid(board_from, side, turned, tops):
    grid = f"grid: {{columns: 4, rows: 6, tops: {tops}}}\n"
    joined = board_from(two_boards(f"{side}: u, turned: {turned}", grid))
    size = "columns: 4, rows: 12" if side in SIDES[:2] else "columns: 8, rows: 6"
    assert joined.adjacency == board_from(f"grid: {{{size}, tops: {tops}}}").adjacency


def test_half_a_hex_of_offset_meshes_two_high_columns(board_from):
    board = board_from(two_boards("east_of: u, offset: 0.5", "grid: {columns: 3, rows: 3}\n"))
    near = [board.labels[place] for place in board.adjacency[board.names["v0101"]]]
    assert near == ["u0301", "u0302", "v0102", "v0201"]


@pytest.mark.parametrize("turned", [0, 180])
@pytest.mark.parametrize("offset", [0, -4, 6])
@pytest.mark.parametrize("side", SIDES)
def test_moving_a_board_keeps_its_lines_and_turns_its_bearings(board_from, side, offset, turned):
    alone = board_from(GEOMORPHIC)
    joined = board_from(two_boards(f"{side}: u, offset: {offset}, turned: {turned}"))
    moved = [joined.names[f"v{label}"] for label in alone.labels]
    back = {place: original for original, place in enumerate(moved)}
    rng = random.Random(2)
    for _ in range(200):
        a, b = rng.sample(range(len(moved)), 2)
        line = [set(map(back.get, item)) for item in joined.grid.line(moved[a], moved[b])]
        assert line == [set(item) for item in alone.grid.line(a, b)]
        assert (
            joined.grid.bearing(moved[a], moved[b])
            == (alone.grid.bearing(a, b) + turned // 30) % 12
        )
