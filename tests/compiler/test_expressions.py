"""Expressions and built-ins, as a table of text and value."""

from fractions import Fraction as F

import pytest

from hexlex import HexlexError

RULES = """
    enum Side = blue, red
    enum Colour = red, green, blue
    record Hit:
        black: int
        red: int = 8
    kind Unit:
        side: Side
        strength: int
        leader: Unit?
        var at: Place? = none
    kind Tank is Unit:
        armour: int
    kind Marker:
        var at: Place? = none
    kind Place:
        height: int = 0
    kind Edge:
        road: bool = false
    [1] Helpers
    rule minus(a: int, b: int) -> int = a - b
    rule hue(c: Colour) -> Colour = c
    rule die(n: 1..6) -> int = n
    rule dice(ns: list of 1..6) -> int = sum(ns)
    rule never() -> bool = unknown("this must not be read")
    rule factorial(n: int) -> int = 1 if n == 0 else n * factorial(n - 1)
    rule even(n: int) -> bool = n == 0 or odd(n - 1)
    rule odd(n: int) -> bool = n != 0 and even(n - 1)
    rule armour(u: Unit) -> int = u.armour if u in Tank else 0
    rule plating(u: Unit) -> int:
        if u not in Tank: return 0
        return u.armour
"""
BOARD = """
    grid: {columns: 5, rows: 4}
    places:
      - {height: 2, at: [0202]}
    edges:
      - {road: true, along: [0101, 0201, 0302]}
    regions:
      west: [0103, 0101]
"""
POSITION = """
    map: board
    pieces:
      zed: {kind: Unit, side: blue, strength: 4, at: 0302}
      tiger: {kind: Tank, side: red, strength: 6, armour: 11, at: 0101}
      smoke: {kind: Marker, at: 0101}
      abel: {kind: Unit, side: blue, strength: 4, at: 0101, leader: zed}
      spare: {kind: Unit, side: red, strength: 1}
"""
ARITHMETIC = {
    "1 + 2 * 3 - 4": 3,
    "10 - 3 - 2": 5,
    "7 / 2": F(7, 2),
    "12 / 2 / 3": 2,
    "-7 // 2": -4,
    "-7 % 3": 2,
    "7 % -3": -2,
    "7/2 // 1": 3,
    "7/2 % 1": F(1, 2),
    "-2 ** 2": -4,
    "2 ** 3 ** 2": 512,
    "2 ** -2": F(1, 4),
    "0 ** 0": 1,
    "(2/3) ** 2": F(4, 9),
    "3:2": F(3, 2),
    "1.5:1": F(3, 2),
    "6 / 3:2": 4,
    "0.1 + 0.2 == 0.3": True,
    "1/3 * 3 == 1": True,
    "- - 3": 3,
    "+3": 3,
    "010": 10,
    "10 ** 30 + 1": 10**30 + 1,
    "floor(-1/2)": -1,
    "ceil(-1/2)": 0,
    "ceil(10 ** 30 + 1/2)": 10**30 + 1,
    "abs(-3:2)": F(3, 2),
    "min(3, 1/2, 2)": F(1, 2),
    "max({1, 7, 2})": 7,
    "max(x for x in 1..0)": None,
    "factorial(20)": 2432902008176640000,
    "even(501)": False,
    "minus(b=1, a=5)": 4,
    "minus(5, b=1,)": 4,
}
LOGIC = {
    "not 1 == 2": True,
    "true or false and false": True,
    "not true or true": True,
    "1 <= 2 < 3": True,
    "3 > 2 > 2": False,
    "1 == 1 != 2": True,
    "1 < 2 in {2}": True,
    "2 < 1 < 1 / 0": False,
    "false and never()": False,
    "true or never()": True,
    "1 if true else 1 // 0": 1,
    "1 if false else 2 if false else 3": 3,
    "any(x == 1 or never() for x in 1..2)": True,
    "all(x != 1 and never() for x in 1..2)": False,
    "first(6 // x for x in {2, 0})": 3,
    "none == none": True,
    "first(1..0) == 0": False,
    "first(1..0) in 0..3": False,
    "3/2 in 1..2": False,
    "4/2 in 1..2": True,
    "4 not in 1..3": True,
    "{1, 2} == {2, 1}": False,
    "{1, 2} == 1..2": True,
    "{1} == {2/2}": True,
    "{} == 1..0": True,
    "none in {1, none}": True,
    '"a" < "b"': True,
}
LISTS = {
    "{3, 1, 3}": [3, 1, 3],
    "1..0": [],
    "3..1": [],
    "-1..1": [-1, 0, 1],
    "1 + 1..2 + 2": [2, 3, 4],
    "{1, 2} + {2}": [1, 2, 2],
    "{1, 2, 1, 1} - {1, 1, 9}": [2, 1],
    "{1, 2, 1} - {1}": [2, 1],
    "{} + {1}": [1],
    "{{1}, {}}": [[1], []],
    "{1, 1/2, none}": [1, F(1, 2), None],
    "{x * y for x in 1..3 if x != 2 for y in 1..x if y > 1}": [6, 9],
    "{x for x in {x + 1 for x in 1..2}}": [2, 3],
    "count({})": 0,
    "count({false, false})": 2,
    "count(x > 1 for x in 1..3)": 3,
    "sum({})": 0,
    "sum(1 / x for x in 1..3)": F(11, 6),
    "any({})": False,
    "all({})": True,
    "distinct({3, 1, 3, 2/2})": [3, 1],
    "first({})": None,
    "last(1..3)": 3,
    "item({5, 6}, 1)": 5,
    "item({5, 6}, 0)": None,
    "item({5, 6}, -1)": None,
    "item({5, 6}, 3)": None,
    "sorted({3, 1/2, 2})": [F(1, 2), 2, 3],
    "sorted({3, -1, 1, -3}, by=abs(_))": [-1, 1, 3, -3],
    "sorted(Unit, by=-_.strength)": ["tiger", "zed", "abel", "spare"],
    "sorted({Colour.blue, green})": ["green", "blue"],
    "sorted({2, 1}, by=count(least({1, 2, 2}, by=-_)) * _)": [1, 2],
    "least({2, 1, 1})": [1, 1],
    "most(Unit at @0302 , by=_.strength)": ["zed"],
    "most({zed, abel, spare}, by=_.strength)": ["zed", "abel"],
    "least(1..0)": [],
    "round_down(7/4, {3:1, 1:2, 3:2, 1})": F(3, 2),
    "round_down(3, 1..3)": 3,
    "round_down(0, 1..3)": None,
    "shift(2, 1, {5, 2, 9})": 9,
    "shift(2, 7, {5, 2, 9})": 9,
    "shift(2, -7, {5, 2, 9})": 5,
    "shift(red, 1, Colour)": "green",
}
NAMES_AND_TEXT = {
    "Side": ["blue", "red"],
    "Side.blue < red": True,
    "Colour.blue < red": False,
    "hue(red)": "red",
    "red == zed.side": False,
    "zed.side in {red, blue}": True,
    "blue in Side": True,
    "hue(red if false else blue)": "blue",
    "hue(first({red, blue}))": "red",
    "max(Colour)": "blue",
    "Hit(black=9)": {"black": 9, "red": 8},
    "Hit(red=1, black=2).red": 1,
    "Hit(black=9) == Hit(black=9, red=8)": True,
    "count(distinct({Hit(black=1), Hit(black=1)}))": 1,
    '"Turn {1 + 2}: {zed}, {3:2}, {zed.side}, {zed.at}"': "Turn 3: zed, 3/2, blue, 0302",
    r'"\{a\} \"b\" \\ \n # c"': '{a} "b" \\ \n # c',
    '"{count({1, 2})} [1]"': "2 [1]",
    '"{7/2 % 1/2} {1.0}"': "1/4 1",
}
PIECES_AND_PLACES = {
    "Unit": ["zed", "tiger", "abel", "spare"],
    "Tank": ["tiger"],
    "Unit at @0101": ["tiger", "abel"],
    "Tank at @0101": ["tiger"],
    "Marker at @0101": ["smoke"],
    "Unit at {@0101, @0302, @0101}": ["zed", "tiger", "abel"],
    "Unit at {@0101, @0101}": ["tiger", "abel"],
    "Unit at {}": [],
    "Unit at {@0101} + {@0302}": ["zed", "tiger", "abel"],
    "zed in Unit at @0302": True,
    "{armour(u) + plating(u) for u in Unit}": [0, 22, 0, 0],
    "{u.armour for u in Unit if u in Tank}": [11],
    "any(u in Tank and u.armour > 10 for u in Unit)": True,
    "zed.leader in Tank": False,
    "abel.leader.at": "0302",
    "spare.at": None,
    "count(Place)": 20,
    "item(Place, 5)": "0201",
    # Three within each column, and seven between each two columns.
    "count(Edge)": 5 * 3 + 4 * 7,
    "@0202.height": 2,
    '@"0202" == @0202': True,
    "neighbours(@0101)": ["0102", "0201"],
    "neighbours(@0202)": ["0102", "0103", "0201", "0203", "0302", "0303"],
    "edge(@0201, @0101).road": True,
    "edge(@0201, @0101) == edge(@0101, @0201)": True,
    "edge(@0101, @0302)": None,
    "edge(@0101, @0101)": None,
    "distance(@0101, @0504)": 5,
    "around(@0101, 1)": ["0101", "0102", "0201"],
    "around(@0101, 0)": ["0101"],
    "count(around(@0101, 10 ** 9))": 20,
    'region("west")': ["0101", "0103"],
    "line(@0101, @0102)": [],
    "line(@0101, @0101)": [],
    "line(@0101, @0104)": [["0102"], ["0103"]],
    "line(@0102, @0302)": [["0201", "0202"]],
    "distinct(last(line(@0101, @0301)) - {none})": ["0201"],
    "count(last(line(@0101, @0301)))": 2,
    "{bearing(@0202, p) for p in neighbours(@0202)}": [10, 8, 0, 6, 2, 4],
    "bearing(@0102, @0302)": 3,
    "bearing(@0101, @0402)": 4,
    "bearing(@0101, @0401)": F(7, 2),
    "bearing(@0101, @0101)": None,
    "reach(@0101, within=1)": ["0101", "0102", "0201"],
    "reach({@0504, @0101}, within=0)": ["0101", "0504"],
    "reach(@0101, within=-1)": ["0101"],
    "reach({})": [],
    "reach(@0101, allow=edge(_, _).road)": ["0101", "0201", "0302"],
    "reach(@0101, stop=_.height >= 0)": ["0101", "0102", "0201"],
    "reach(@0202, allow=_.height > _.height, stop=_.height == 2) == around(@0202, 1)": True,
    "cost_to(@0101, @0504)": 5,
    "cost_to(@0101, @0101)": 0,
    "cost_to(@0101, {})": None,
    "cost_to(@0101, {@0504, @0103})": 2,
    "cost_to(@0101, @0504, within=4)": None,
    "cost_to(@0101, @0302, cost=1/3 if edge(_, _).road else 1)": F(2, 3),
    "routes(@0101, @0102, within=2)": [
        {"places": ["0101", "0102"], "cost": 1},
        {"places": ["0101", "0201", "0102"], "cost": 2},
    ],
    "routes(@0101, @0101)": [{"places": ["0101"], "cost": 0}],
}
# Each has the error's code, and words of its message.
STOPS = {
    "1 / (1 - 1)": ("division-by-zero", "1 / (1 - 1)"),
    "1 / 0": ("division-by-zero", "1 / 0"),
    "1 // 0": ("division-by-zero", "zero"),
    "1 % 0": ("division-by-zero", "zero"),
    "0 ** -1": ("division-by-zero", "zero"),
    "zed.leader.strength": ("none", "`zed.leader`"),
    "first(1..0) + 1": ("none", "`first(1..0)`"),
    "first(1..0) < 1": ("none", "`first(1..0)`"),
    "1 < first(1..0) < 3": ("none", "`first(1..0)`"),
    "not first(x > 1 for x in 1..0)": ("none", "first("),
    "neighbours(spare.at)": ("none", "`spare.at`"),
    "Unit at spare.at": ("none", "`spare.at`"),
    "Unit at first(line(@0101, @0301))": ("none", "line("),
    "sum({1, none})": ("none", "{1, none}"),
    "max({1, none})": ("none", "{1, none}"),
    "max(1, first(1..0))": ("none", "first(1..0)"),
    "sorted({1, none})": ("none", "{1, none}"),
    "sorted(Unit, by=_.leader.strength)": ("none", "_.leader"),
    "sorted({1, 2}, by=item({1}, _))": ("none", "item({1}, _)"),
    "round_down(1, {1, none})": ("none", "{1, none}"),
    "reach(@0101, cost=item({1}, _.height + _.height))": ("none", "item("),
    "reach(@0101, within=first(1..0))": ("none", "first(1..0)"),
    "die(3 + 4)": ("out-of-range", "`3 + 4` is 7"),
    "dice(0..zed.strength)": ("out-of-range", "0..zed.strength"),
    "never()": ("unknown", "this must not be read"),
    "shift(4, 1, 1..3)": ("not-in-list", "4"),
    "reach(@0101, cost=_.height - _.height - 1)": ("negative-cost", "-1"),
    "routes(@0101, @0102, cost=_.height - _.height - 1)": ("negative-cost", "-1"),
    "cost_to(@0101, @0103, cost=_.height - _.height - 1/2)": ("negative-cost", "-1/2"),
}
REJECTED = {
    "1 + true": "type-mismatch",
    "true == 1": "type-mismatch",
    "1 and true": "type-mismatch",
    '"a" + 1': "type-mismatch",
    '"a" in "abc"': "type-mismatch",
    "die(4/2)": "type-mismatch",
    "die(2.0)": "type-mismatch",
    "1..3/2": "type-mismatch",
    "2 ** (1/2)": "type-mismatch",
    "Side.red == Colour.red": "type-mismatch",
    "zed == @0101": "type-mismatch",
    "zed == smoke": "type-mismatch",
    "{1} < {2}": "type-mismatch",
    '{1, "a"}': "type-mismatch",
    "sum({true})": "type-mismatch",
    "sorted({Hit(black=1)})": "type-mismatch",
    "zed.armour": "unknown-field",
    "red": "ambiguous-name",
    "@0909": "unknown-place",
    "minus(1)": "wrong-arguments",
    "minus(1, a=2)": "wrong-arguments",
    "count()": "wrong-arguments",
    "reach(@0101, within=1, within=2)": "wrong-arguments",
    "minus(_, 1)": "misplaced",
    "it": "misplaced",
    "3 : 2": "syntax",
    "1:0": "syntax",
    "[1, 2]": "syntax",
    "1..2..3": "syntax",
    '"{"': "syntax",
    '"{}"': "syntax",
    "": "syntax",
}
VALUES = ARITHMETIC | LOGIC | LISTS | NAMES_AND_TEXT | PIECES_AND_PLACES


@pytest.fixture(scope="module")
def game(make_game):
    return make_game(RULES, POSITION, BOARD)


@pytest.mark.parametrize("text", VALUES)
def test_value(game, text):
    value = game.value(text)
    assert (value, type(value) is bool) == (VALUES[text], type(VALUES[text]) is bool)


@pytest.mark.parametrize("text", STOPS)
def test_run_time_error(game, text):
    answer, (code, words) = game.ask(text), STOPS[text]
    assert answer.error == code
    assert words in answer.message


@pytest.mark.parametrize("text", REJECTED)
def test_rejected_before_it_runs(game, text):
    with pytest.raises(HexlexError) as raised:
        game.ask(text)
    assert [each.code for each in raised.value.diagnostics] == [REJECTED[text]]


def test_areas_have_only_their_listed_edges(make_game):
    board = """
        areas: [rhine, St Vith, bavaria, island]
        edges:
          - along: [bavaria, rhine, St Vith]
    """
    game = make_game("[1] Nothing", "map: board", board)
    assert game.value("neighbours(@rhine)") == ["St Vith", "bavaria"]
    assert game.value('distance(@"St Vith", @bavaria)') == 2
    assert game.value("distance(@rhine, @island)") is None
    assert game.value("around(@bavaria, 1)") == ["rhine", "bavaria"]
    assert game.ask("line(@rhine, @bavaria)").error == "no-grid"
    assert game.ask("bearing(@rhine, @bavaria)").error == "no-grid"
