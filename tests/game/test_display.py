"""The position as the terminal shows it."""

import pytest

from hexlex.analysis.seats import Seat
from hexlex.cli.play.prompt import TerminalPrompt
from hexlex.game.players import Chance
from hexlex.game.session import Session
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.outline import Display

RULES = """
    enum Side = north, south
    enum Ground = flat, wood
    kind Place:
        ground: Ground = flat
    kind Edge:
        wall: bool = false
        path: bool = false
    kind Unit:
        side: Side
        var at: Place? = none
        var tired: bool = false
    [1] Play
    procedure play():
        choose n from 1..2 by north
"""
PIECES = """
    map: m
    pieces:
      a: {kind: Unit, side: north, at: FIRST}
      b: {kind: Unit, side: south, at: SECOND, tired: true}
      c: {kind: Unit, side: south, at: SECOND}
"""
GRID = """
    grid: {columns: 2, rows: 2, tops: TOPS}
    places: [{ground: wood, at: [0101, 0202]}]
    edges:
      - {wall: true, between: [0101/0201, 0102/0201]}
      - {path: true, along: [0102, 0202]}
"""


@pytest.fixture
def shown(typed, make_ruleset):
    def show(command, board, first, second):
        position = PIECES.replace("FIRST", first).replace("SECOND", second)
        files = {"maps/m.yaml": board, "scenarios/s.yaml": position}
        out = typed(command, "play", make_ruleset(RULES, files, "players: Side"), "--no-record").out
        return out.split("north> ")[1].splitlines()[1:]

    return show


def test_a_flat_topped_map(shown):
    assert shown("map", GRID.replace("TOPS", "flat"), "0101", "0201") == [
        "/0101 w\\",
        "\\__a___~ 0201 \\",
        "/ 0102 ~_!b'+_/",
        "\\______= 0202 \\",
        "       \\_wood_/",
        "! not north   + a stack   = path   w wood   ~ wall",
        "' tired: b",
    ]


def test_a_pointed_map(shown):
    assert shown("map", GRID.replace("TOPS", "pointed"), "0101", "0201")[:4] == [
        "|0101 w ~ 0201  |",
        "|___a___~~!b'+__|",
        "    | 0102  = 0202  |",
        "    |_______=_wood__|",
    ]


def test_an_area_map(shown):
    board = "areas: [coast, hills, moor]\nedges: [{path: true, along: [coast, hills]}]"
    assert shown("show", board, "coast", "hills") == [
        "coast  north: a",
        "hills  south: b (tired), c",
    ]
    assert shown("map", board, "coast", "coast") == [
        "coast  north: a",
        "       south: b (tired), c",
        "       next to hills (path)",
        "hills  next to coast (path)",
        "moor   next to nothing",
    ]


@pytest.mark.parametrize("name", ["patton", "napoleon", "aslsk3"])
def test_questions_fit_a_screen_of_80_by_24(name):
    game, sizes = Session.start(find_position(LoadedRuleset(name).require_sound(), "demo"), ""), []
    while game.prompt and len(game.steps) < 15:
        asking, answer = (
            TerminalPrompt(Seat(game), Display(lines=18, width=80)),
            Chance(1).answer(game.prompt),
        )
        pages = [asking.lines(with_position=True)]
        for count in range(len(getattr(answer, "arguments", ()))):
            asking.take(" ".join(map(str, [answer.action, *answer.arguments[:count]])))
            pages.append(asking.lines())
        sizes += [(len(page), max(line.cell_len for line in page)) for page in pages]
        game.answer(answer)
    assert max(height for height, _ in sizes) <= 23
    assert max(width for _, width in sizes) <= 80
