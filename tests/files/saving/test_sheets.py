"""What spreadsheets do to a file: what is undone, and what is said where it cannot be."""

import csv
import io
from fractions import Fraction
from random import Random

import pytest

import hexlex
from hexlex.core.source import Source
from hexlex.files.sheets import csv_grid

RULES = """
    enum Result = AL, Al, no_effect
    kind Place:
        height: int = 0
    kind Unit:
        MP: int = 0
        name: text = ""
        var at: Place?
    [1] T
    table t(k: %s) -> %s from "tables\\t.csv"
"""
MAP = "grid: {columns: 12, rows: 2}"


@pytest.mark.parametrize("delimiter", ",;\t")
def test_what_the_csv_module_writes_is_read(delimiter):
    random = Random(delimiter)
    pieces = ["a", "1,5", "b;c", '"', "x\ny", "#", "表", "3:1", "p q"]
    for _ in range(50):
        rows = [["die", "odds", "result"]]
        rows += [["".join(random.sample(pieces, 2)) for _ in range(3)] for _ in range(4)]
        out = io.StringIO()
        csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(rows)
        found = csv_grid(Source("a.csv", out.getvalue()))
        assert [[cell.text for cell in row.cells] for row in found] == rows


@pytest.mark.parametrize(
    ("key", "result", "text", "question", "value"),
    [
        ("int", "number", "k;v\n1;1 1/2", "t(1)", Fraction(3, 2)),
        ("int", "number", "k;v\n1;,5", "t(1)", Fraction(1, 2)),
        ("int", "number", 'k,v\n1,"-0,125"', "t(1)", Fraction(-1, 8)),
        ("int", "number", "k,v\n1,5E-01", "t(1)", Fraction(1, 2)),
        ("int", "number", "k;v\n1;1,5E+00", "t(1)", Fraction(3, 2)),
        ("int", "text", "k,v\n1,#,#remark\n#2,b", "t(1)", "#"),
        ("int", "int", "k,v\n±0,\u200e2", "t(0)", 2),
        ("int", "int", "k;v\n1;1\xa0200", "t(1)", 1200),
        ("int", "int", "k,v\n1,\u2212 2", "t(1)", -2),
        ("int", "int", "k;v\n1,5;7", "t(5)", 7),
        ("int", "int", "k,v\n2\u20134,7\nElse,0", "{t(3), t(5)}", [7, 0]),
        ("int", "int", "k,v\n2\uff5e4,7", "t(3)", 7),
        ("number", "int", "k;v\n1,5;7", "t(3:2)", 7),
        ("number", "int", "k;v\n1,5:1;7\n2, 5;8", "{t(3:2), t(5)}", [7, 8]),
        (
            "number",
            "int",
            "k,v\n'3:1,7\n1:10:00,8\n12:01 PM,9",
            "{t(3), t(1:10), t(12)}",
            [7, 8, 9],
        ),
        ("Place", "Place", 'k,v\n102,="0201"\n1102,1102', "{t(@0102), t(@1102)}", ["0201", "1102"]),
        ("int", "Result", "k,v\n1,Al\n2,No Effect", "{t(1), t(2)}", ["Al", "no_effect"]),
        ("text", "text", "k,v\n03:01,a; b\nB,c; d", 't("03:01")', "a; b"),
        ("int", "text", "k,v\n1,「どこへ」\uff1f", "t(1)", "「どこへ」\uff1f"),
        ("int", "int", "k,\tv\n1,\t2\t\n", "t(1)", 2),
        ("int", "int", "Costs, in MP, by hex\nSee 5, 6, 7\nk;v\n1;2", "t(1)", 2),
        ("int", "list of int", "k,v\n1,“2, 3”", "t(1)", [2, 3]),
    ],
)
def test_cells(make_game, key, result, text, question, value):
    game = make_game(RULES % (key, result), board=MAP, files={"tables/t.csv": text})
    assert game.value(question) == value


def test_a_trace_shows_odds_and_not_a_time(make_ruleset):
    folder = make_ruleset(RULES % ("number", "int"), {"tables/t.csv": "k,v\n03:01:00,7?"})
    assert "row 3:1" in str(hexlex.load(folder).explain("t(3)"))


def only_fault(folder):
    (found,) = hexlex.check(folder)
    return f"{found.file}:{found.line}:{found.column} {found.message}; {found.suggestion}"


@pytest.mark.parametrize(
    ("text", "where", "words"),
    [
        ('k,v\n1,"1,500"', "2:4", "thousands or decimals; write `1500`"),
        ("k;v\n1;1.500", "2:3", "thousands or decimals; write `1500`"),
        ("k\tv\n1,5\t2", "2:1", "write `1.5` or `1, 5`"),
        ("k,v\n1,1,5", "2:1", "put quotes round a cell that holds a comma"),
        ("k,v\n1,2-Jan", "2:3", "is a date"),
        ("k;v\n1;01.02.2024", "2:3", "is a date"),
        ("k,v\n1,1月2日", "2:3", "format the column as text"),
        ("k,v\n0.125694444,1", "2:1", "the odds 3:1"),
        ("k,v\n4.3055555555555562E-02,1", "2:1", "the odds 1:2"),
        ("k,v\n2\u20134,1", "2:1", "odds or a range"),
        ("k,v\n1,#REF!", "2:3", "mend its formula"),
        ("1,2\nk,v\n3,4", "1:1", "too wide for a title"),
        ("k,v\n1,2\nSee note", "3:1", "footnote with `#`"),
        ('k,v\n1,"2', "2:3", "close each quote"),
    ],
)
def test_what_is_ambiguous_or_lost(make_ruleset, text, where, words):
    said = only_fault(make_ruleset(RULES % ("number", "number"), {"tables/t.csv": text}))
    assert said.startswith(f"tables/t.csv:{where} ")
    assert words in said


def test_case_is_not_guessed_between_two_names(make_ruleset):
    folder = make_ruleset(RULES % ("int", "Result"), {"tables/t.csv": "k,v\n1,al"})
    assert "`al` is not a `Result`" in only_fault(folder)


def test_a_number_sign_in_a_value_hides_no_cells(make_game):
    counters = "id,kind,name,MP\na,Unit,#2 Commando,3\nb,Unit,# to do, later\n#c,Unit,x,y"
    files = {"tables/t.csv": "k,v\n1,1", "counters.csv": counters}
    pieces = "map: board\npieces: {a: {counter: a}, b: {counter: b}}"
    game = make_game(RULES % ("int", "int"), pieces, MAP, files)
    assert (game.value("{a.name, b.name}"), game.value("a.MP")) == (["#2 Commando", ""], 3)


@pytest.mark.parametrize("corner", ["", "Roll", "Die / Odds"])
def test_a_charts_corner_is_spelled_out(make_ruleset, corner):
    rules = '[1] T\ntable t(die: int, odds: number) -> int from "t.csv"'
    assert "`die \\ odds`" in only_fault(make_ruleset(rules, {"t.csv": corner + ",1:1,2:1\n1,2,3"}))


def test_counters_and_terrain(make_game):
    files = {
        "tables/t.csv": "k,v\n1,1",
        "counters.yaml": "base: {kind: Unit, MP: 1}",
        "counters.csv": "Name,ID,Counter,mp,At,Assumed\nGuard,Big Foot,base,,102\n,b,base,4,,Lost",
        "hills.csv": 'Hex,height\n"101, 0102",2\n1201,3',
    }
    pieces = "map: board\npieces: {a: {counter: big_foot}, b: {counter: b}}"
    game = make_game(RULES % ("int", "int"), pieces, MAP + "\nplaces: hills.csv", files)
    assert (game.value("a.name"), game.value("a.MP"), game.value("b.MP")) == ("Guard", 1, 4)
    assert game.ask("b.MP").assumptions == ["Lost"]
    assert game.value("a.at") == "0102"
    assert game.value("{p for p in Place if p.height > 0}") == ["0101", "0102", "1201"]


@pytest.mark.parametrize(
    ("name", "text", "where", "words"),
    [
        ("counters.csv", "unit,kind\na,Unit", "1:1", "no column called `id` or `name`"),
        ("counters.csv", "", "1:1", "no column called"),
        ("counters.csv", "id,kind\na,Unit\na,Unit", "3:1", "listed twice"),
        ("counters.csv", "id,kind\n,Unit", "2:1", "nothing under `id`"),
        ("counters.csv", "id,kind\na,Unit,3", "2:8", "no heading"),
        ("counters.csv", "id,kind,Kind\na,Unit,Unit", "1:9", "two columns"),
        ("counters.csv", "id,kind,speed\na,Unit,3", "1:9", "no field `speed`"),
        ("counters.csv", "id,kind,MP\na,Unit,x", "2:8", "not an `int`"),
        ("hills.csv", "hex,height\n1301,1", "2:1", "no place `1301`"),
        ("hills.csv", "hex,height\n101,1\n0101,2", "3:6", "an earlier entry"),
    ],
)
def test_faults_in_a_listing(make_ruleset, name, text, where, words):
    files = {"tables/t.csv": "k,v\n1,1", "hills.csv": "hex,height", name: text}
    files["scenarios/s.yaml"] = "map: m"
    folder = make_ruleset(
        RULES % ("int", "int"), files | {"maps/m.yaml": MAP + "\nplaces: hills.csv"}
    )
    said = only_fault(folder)
    assert said.startswith(f"{name}:{where} ")
    assert words in said


def test_a_map_cannot_name_a_file_outside_the_folder(make_ruleset):
    folder = make_ruleset("[1] T", {"maps/m.yaml": MAP + "\nedges: [..\\a.csv]"})
    assert "outside the ruleset's folder" in only_fault(folder)
