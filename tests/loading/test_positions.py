"""Positions and counters: YAML's traps, merging, doubtful data, and faults at their lines."""

from fractions import Fraction

import pytest

import hexlex
from support import faults, run

RULES = """
    enum Answer = NO, yes, null, off
    record Pair:
        a: int
        b: text = ""
    kind Place:
        height: int = 0
        var owner: Answer = NO
    kind Unit:
        strength: 0..9
        speed: int = 1
        leader: Unit?
        var at: Place? = none
    kind Tank is Unit
    var label: text = ""
    var odds: number = 0
    var whole: int = 0
    var answer: Answer? = yes
    var flag: bool = false
    var pairs: list of Pair = {}
    var places: list of Place = {}
    var points(answer: Answer, n: int): int = 0
    [1] Stacking
    always count(Unit at @0202) <= 1
"""
FILES = {
    "maps/board.yaml": "grid: {columns: 2, rows: 2}",
    "counters.yaml": """
        foot: {kind: Unit, strength: 4, speed: 3}
        guards: {counter: foot, strength: 6}
        militia: {kind: Unit, strength: "2?", speed: "?"}
        rangers: {kind: Unit, strength: 3, assumed: The sheet is lost.}
    """,
    "scenarios/base.yaml": """
        map: board
        pieces:
          z: {counter: guards, at: 0101}
          m: {counter: militia}
          r: {counter: rangers}
        state: {whole: 1, points: {NO: {1: 5}}}
    """,
}


@pytest.fixture
def position(make_game):
    return lambda text: make_game(RULES, "scenario: base\n" + text, files=FILES)


@pytest.mark.parametrize(
    ("name", "written", "value"),
    [
        *(("label", text, text) for text in ("0101", "8.10", "3:1", "NO", "1e3", "0x1F", "true")),
        *(("label", text, text) for text in ("none", "null", "2001-01-01", "why?", "a, b")),
        ("label", '""', ""),
        ("odds", "3:1", 3),
        ("odds", "8.10", Fraction(81, 10)),
        ("odds", "-1/3", Fraction(-1, 3)),
        ("whole", "010", 10),
        *(("answer", text, text) for text in ("NO", "null", "off")),
        ("answer", "none", None),
        ("flag", "true", True),
        ("places", "[0101, 0202]", ["0101", "0202"]),
        ("places", "{0101, 0202}", ["0101", "0202"]),
        ("places", '["@0102"]', ["0102"]),
        ("pairs", "[{a: 1}, {b: 007, a: 2}]", [{"a": 1, "b": ""}, {"a": 2, "b": "007"}]),
    ],
)
def test_scalars_mean_what_they_say(position, name, written, value):
    assert position(f"state:\n  {name}: {written}").value(name) == value


def test_a_scenario_is_changed_field_by_field(position):
    game = position(
        "pieces:\n  a: {counter: foot, count: 2, at: 0102, leader: z}\n  z: {speed: 9}\n"
        "places: {0101: {owner: off}}\nstate: {points: {NO: {2: 6}}}"
    )
    assert game.value("Unit") == ["z", "m", "r", "a_1", "a_2"]
    assert game.value('"{z.strength} {z.speed} {z.at} {a} {a_2.leader}"') == "6 9 0101 {a_1, a_2} z"
    assert game.value("{whole, points(NO, 1), points(NO, 2), points(yes, 1)}") == [1, 5, 6, 0]
    assert game.value("@0101.owner") == "off"


def test_aliases_and_merges(position):
    game = position("pieces:\n  a: &a {counter: foot, speed: 7}\n  b: *a\n  c: {<<: *a, speed: 8}")
    assert game.value("{a.speed, b.speed, c.speed, c.strength}") == [7, 7, 8, 4]


def test_only_the_doubtful_fields_that_are_read_count(position):
    game = position("pieces: {known: {counter: rangers, strength: 5}}")
    counts = {
        text: len(game.ask(text).assumptions)
        for text in ("z.strength", "m.strength", "m.at", "r.strength", "known.strength")
    }
    assert counts == {
        "z.strength": 0,
        "m.strength": 1,
        "m.at": 0,
        "r.strength": 1,
        "known.strength": 0,
    }
    assert game.ask("r.strength").assumptions == ["The sheet is lost."]
    assert game.ask("m.speed").error == "unknown"


@pytest.mark.parametrize("question", ["distance(@0101, @0202)", "@0101.height", "reach(@0101)"])
def test_an_assumed_map(make_game, question):
    board = "assumed: Made up.\ngrid: {columns: 2, rows: 2}\nplaces: [{height: 1, at: [0101]}]"
    game = make_game(RULES, "map: board", board)
    assert (game.ask(question).assumptions, game.ask("1").assumptions) == (["Made up."], [])


def test_an_assumed_position_marks_every_result(position):
    assert position("assumed: Made up.").ask("1").assumptions == ["Made up."]


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("peices: {}", "unknown-key", "`pieces`"),
        ("scenario: base", "duplicate-key", "`scenario`"),
        ("pieces: {a: {counter: foot}, a: {counter: foot}}", "duplicate-key", "`a`"),
        ("pieces: {a: {counter: fot}}", "unknown-counter", "`foot`"),
        ("pieces: {a: {kind: Unti, strength: 1}}", "unknown-type", "`Unit`"),
        ("pieces: {a: {kind: Unit}}", "missing-field", "`strength`"),
        ("pieces: {a: {strength: 1}}", "missing-key", "kind"),
        ("pieces: {z: {sped: 1}}", "unknown-key", "`speed`"),
        ("pieces: {z: {strength: 10}}", "bad-value", "10"),
        ("pieces: {z: {speed: 1.5}}", "bad-value", "1.5"),
        ("pieces: {z: {speed: }}", "bad-value", ""),
        ("pieces: {z: {at: 101}}", "unknown-place", "0101"),
        ("pieces: {z: {leader: nobody}}", "bad-value", "nobody"),
        ("pieces: {a: {counter: foot, count: -1}}", "bad-value", "count"),
        ("pieces: {a: {counter: foot, count: 2, at: 0202}}", "invariant", "[1]"),
        ("pieces: {z: {at: @0101}}", "yaml", "quotes"),
        ("state: {wholle: 1}", "unknown-key", "`whole`"),
        ("state: {flag: yes}", "bad-value", "true"),
        ("state: {answer: no}", "bad-value", "`NO`"),
        ("state: {points: 3}", "bad-value", "points"),
        ("state: {points: {NO: {1: 1, 01: 2}}}", "duplicate-key", "1"),
        ("state: {pairs: [{b: x}]}", "missing-field", "`a`"),
        ("state: {label: !!str x}", "yaml", "tags"),
        ("state: &loop {label: *loop}", "yaml", "anchor"),
        ("options: [mud]", "unknown-option", "mud"),
        ("map: bord", "unknown-map", "`board`"),
        ("---", "yaml", "second"),
        ("title: \x07", "yaml", "U+0007"),
    ],
)
def test_a_fault_is_shown_at_its_line(make_ruleset, text, code, words):
    files = FILES | {"scenarios/s.yaml": f"scenario: base\n{text}\n"}
    found = hexlex.check(make_ruleset(RULES, files))
    assert [(each.file, each.line, each.code) for each in found] == [("scenarios/s.yaml", 2, code)]
    assert words in f"{found[0].message}; {found[0].suggestion}"
    assert found[0].suggestion


def test_aliases_cannot_expand_without_bound(make_ruleset):
    lines = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}' if n else 'x'] * 9)}]" for n in range(12)]
    found = faults(make_ruleset(RULES, FILES | {"scenarios/s.yaml": "\n".join(lines)}))
    assert [code for _, _, code in found] == ["limit"]


def test_faults_in_several_files_come_in_one_run(make_ruleset):
    files = FILES | {
        "rules/more.rules": "[2] T\nrule f() -> int = true",
        "maps/other.yaml": "areas: [a]\nplaces: [{hieght: 1, at: [a]}]",
        "scenarios/loop.yaml": "scenario: loop",
        "scenarios/latin.yaml": b"title: \xcf\xee\xeb\xea",
        "examples/e.yaml": "title: T\nstep: []",
    }
    assert set(faults(make_ruleset(RULES, files))) == {
        ("rules/more.rules", 2, "type-mismatch"),
        ("maps/other.yaml", 2, "unknown-key"),
        ("scenarios/loop.yaml", 1, "scenario-cycle"),
        ("scenarios/latin.yaml", 1, "encoding"),
        ("examples/e.yaml", 1, "missing-key"),
        ("examples/e.yaml", 2, "unknown-key"),
    }


@pytest.mark.parametrize(
    ("manifest", "line", "code"),
    [
        ("language: 2\nname: a\ntitle: A", 1, "bad-value"),
        ("language: 1\nname: a", 1, "missing-key"),
        ("language: 1\nname: a\ntitle: A\nplayer: Side", 4, "unknown-key"),
        ("language: 1\nname: a\ntitle: A\nplayers: Side", 4, "unknown-type"),
        ("- a list", 1, "bad-value"),
    ],
)
def test_faults_in_the_manifest(make_ruleset, manifest, line, code):
    folder = make_ruleset("[1] T", {"ruleset.yaml": manifest})
    assert faults(folder) == [("ruleset.yaml", line, code)]


@pytest.mark.parametrize(
    ("written", "value", "assumed"),
    [("85L", "85L", False), ("85L?", "85L", True), ("'\"Who?\"'", "Who?", False)],
)
def test_a_fixed_text_may_be_assumed_as_any_value_may(make_ruleset, written, value, assumed):
    files = {"scenarios/s.yaml": f"pieces:\n  u:\n    kind: Unit\n    gun: {written}\n"}
    folder = make_ruleset("kind Unit:\n    gun: text\n", files)
    found = run("explain", folder, "u.gun", "--position", "s", "--json").json
    assert (found["value"], bool(found["assumptions"])) == (value, assumed)
