"""Each method of `Ruleset` gives what its command does, and its fields are exact."""

import json
import shlex
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import hexlex
from support import FORD, ROOT, run

DICE = ROOT / "examples" / "dice_battle"
FIGHT = "fight({b1, b2}, r1)"
ASSAULT = {"position": "assault"}


@pytest.fixture(scope="module")
def ford():
    return hexlex.load(FORD)


@pytest.mark.parametrize(
    ("line", "arguments", "keywords"),
    [
        (
            "explain attack(r1) --position assault --set r1.reduced=true --dice 1"
            " --choices 'attackers={b1, b2}' --seed 1",
            ["attack(r1)"],
            ASSAULT
            | {"set": {"r1.reduced": True}, "dice": [1], "seed": 1}
            | {"choices": {"attackers": ["b1", "b2"]}},
        ),
        (
            "odds attack(r1) --position assault --of r1.at",
            ["attack(r1)"],
            ASSAULT | {"of": "r1.at"},
        ),
        (
            f"odds '{FIGHT}' --position assault --vary r1.reduced=false,true --policy last",
            [FIGHT],
            ASSAULT | {"vary": {"r1.reduced": [False, True]}, "policy": "last"},
        ),
        (
            f"odds '{FIGHT}' --position assault --policy first --samples 20 --seed 3",
            [FIGHT],
            ASSAULT | {"policy": "first", "samples": 20, "seed": 3},
        ),
        ("simulate --games 4 --seed 2 --of b1.at", [], {"games": 4, "seed": 2, "of": "b1.at"}),
        ("infer results --example assault", ["results"], {"examples": ["assault"]}),
        ("test", [], {}),
        ("test --coverage", [], {"coverage": True}),
        (
            "map --set b1.at=0403 --show destinations(b1) --label it.terrain --crop --no-legend",
            [],
            {"set": "b1.at=0403", "show": "destinations(b1)", "label": "it.terrain"}
            | {"crop": True, "legend": False},
        ),
        ("map --map valley --path {@0101,@0102}", [], {"map": "valley", "path": ["{@0101,@0102}"]}),
    ],
)
def test_a_method_gives_what_its_command_prints(ford, line, arguments, keywords):
    command, *flags = shlex.split(line)
    result = getattr(ford, command)(*arguments, **keywords)
    printed = run(command, FORD, *flags)
    assert printed.status == 0
    assert str(result).strip() == printed.out.strip()
    assert json.loads(json.dumps(result.json())) == run(command, FORD, *flags, "--json").json


def test_the_book(ford):
    assert ford.book() == run("book", FORD).out


def test_odds_are_exact(ford):
    # At 3:2 the printed column reads AL, NE, NE, DR, DR, DL.
    odds = ford.odds(FIGHT, position="assault", policy="first")
    sixths = {each.value: each.probability * 6 for each in odds.outcomes}
    assert sixths == {"AL": 1, "NE": 2, "DR": 2, "DL": 1}
    assert (odds.unknown, odds.unresolved, odds.mean, odds.assumed) == (0, 0, None, ["3.4"])


def test_a_chance_that_decisions_change_has_no_one_probability(ford):
    hurt = ford.odds(FIGHT, position="assault", of="b1.reduced").outcomes[-1]
    assert hurt == hexlex.Possibility(True, None, Fraction(0), Fraction(1, 6))


def test_a_row_of_a_table_is_the_odds_of_its_value(make_ruleset):
    rules = hexlex.load(
        make_ruleset("[1] T\nprocedure p(n: int) -> int:\n    roll x = d6\n    return x + n")
    )
    rows = rules.odds("p(n)", vary={"n": range(2)}).rows
    assert [(n, odds.mean) for n, odds in rows] == [(0, Fraction(7, 2)), (1, Fraction(9, 2))]
    assert rows[1][1].json() == rules.odds("p(1)").json()


def test_analyses_leave_the_ruleset_as_it_was():
    rules = hexlex.load(DICE)
    before = rules.odds("battle(2, 2)")
    results = rules.test(coverage=True, mutate=True)
    command = run("test", DICE, "--coverage", "--mutate", "--json").json
    assert results.json() == command
    assert [each.text for each in results.mutants.missed] == ["0 → 1"]
    assert results.coverage == hexlex.Score(command["coverage"]["total"], [])
    assert rules.odds("battle(2, 2)") == before


def test_infer_leaves_the_table_as_it_was(ford):
    found = ford.infer("results", examples="assault")
    forced = [(each.keys, each.values) for each in found.cells if each.status == "forced"]
    assert ([6, Fraction(3, 2)], ["DL"]) in forced
    assert ford.explain("results(1, 1)").value == "AL"


def test_a_simulation_writes_nothing_unless_asked(make_ruleset, tmp_path, monkeypatch):
    text = """
        var x: number = 0
        [1] T
        procedure play():
            roll die = d2
            set x = 1 / (die * 2 - 2)
    """
    rules = hexlex.load(make_ruleset(text))
    monkeypatch.chdir(tmp_path)
    found = rules.simulate(games=12, of="x")
    assert 0 < found.undecided < 12
    assert found.of == {"x": [Fraction(1, 2)] * found.undecided}
    assert ([each.section for each in found.diagnostics], [*tmp_path.iterdir()]) == (["1"], [])
    rules.simulate(games=12, save="faults")
    assert len([*tmp_path.glob("faults/*")]) == 1


def test_a_game_begun_with_changes_is_saved_with_them(make_ruleset, tmp_path):
    text = """
        enum Side = blue, red
        record Pair:
            a: number
            b: text
        kind Place:
            var holder: Side? = blue
        kind Edge:
            var blown: bool = false
        var hand(s: Side, n: int): list of Place = {}
        var pair: Pair? = none
        var word: text? = none
        [1] T
        procedure play():
            roll die = d6
    """
    rules = hexlex.load(
        make_ruleset(text, {"maps/m.yaml": "{areas: [a, b], edges: [along: [a, b]]}"})
    )
    changes = {
        "@a.holder": None,
        "edge(@a, @b).blown": True,
        "hand(red, 2)": ["b", "a"],
        "pair": {"a": Fraction(1, 3), "b": "why?"},
    }
    rules.start(set=changes | {"word": "none"}).save(tmp_path / "game.jsonl")
    game = rules.resume(tmp_path / "game.jsonl")
    assert {each: game.evaluate(each) for each in changes} == changes
    assert game.evaluate("word") == "none"


@pytest.mark.parametrize(
    ("method", "keywords", "raised", "words"),
    [
        ("odds", {"call": 3}, TypeError, "`call` must be a string"),
        ("odds", {"call": "1", "policy": "frist"}, hexlex.HexlexError, "no policy is `frist`"),
        ("odds", {"call": "1", "samples": 0}, hexlex.HexlexError, "`samples` is 0"),
        ("odds", {"call": "n", "vary": {}}, hexlex.HexlexError, "`vary` has 0 names"),
        ("explain", {"question": "1", "dice": "3,4"}, TypeError, r"`dice\[0\]` must be a whole"),
        ("explain", {"question": "1", "set": 3}, TypeError, "`set` must be a list"),
        ("simulate", {"position": 100}, TypeError, "`position` must be a name or a path"),
        ("simulate", {"games": 2.5}, TypeError, "`games` must be a whole number"),
        ("simulate", {"jobs": 2, "cluster": "x"}, hexlex.HexlexError, "both `jobs` and `cluster`"),
        ("infer", {"table": "results", "examples": "x"}, hexlex.HexlexError, "no example is"),
        ("map", {"label": "it"}, hexlex.HexlexError, "`label` goes with `show`"),
        ("map", {"position": "assault", "map": "valley"}, hexlex.HexlexError, "both"),
        ("start", {"set": {"b1.strength": 9}}, hexlex.HexlexError, "cannot change"),
    ],
)
def test_a_bad_argument_is_named(ford, method, keywords, raised, words):
    with pytest.raises(raised, match=words):
        getattr(ford, method)(**keywords)


def test_in_a_notebook_an_authors_text_stays_text(make_ruleset):
    text = """
        [1] <b>Title</b>
        assumed: <b>why</b>
        procedure p(n: int) -> text:
            roll die = d6
            note "<b>note</b>"
            return "<b>value</b>" if die > n else ""
    """
    example = "title: <b>example</b>\nsteps: [{do: p(0), dice: [1]}]"
    rules = hexlex.load(make_ruleset(text, {"examples/one.yaml": example}))
    for result, parts in [
        (rules.explain("p(0)", dice=[1]), ["Title", "why", "note", "value"]),
        (rules.explain_example("one"), ["example", "value"]),
        (rules.odds("p(3)"), ["why", "value"]),
        (rules.odds("p(n)", vary="n=1..2"), ["why", "value"]),
    ]:
        html = result._repr_html_()
        assert all(f"&lt;b&gt;{each}&lt;/b&gt;" in html for each in parts)
        assert not any(f"<b>{each}" in html for each in parts)


def test_two_maps_in_a_notebook_share_no_id(ford):
    first, second = (
        {each.get("id") for each in ElementTree.fromstring(drawn._repr_svg_()).iter()} - {None}
        for drawn in (ford.map(), ford.map(crop=True))
    )
    assert second and not first & second


@pytest.mark.parametrize(
    ("line", "arguments", "keywords"),
    [
        (
            f"odds '{FIGHT}' --position assault --policy first",
            [FIGHT],
            ASSAULT | {"policy": "first"},
        ),
        ("simulate --games 20", [], {"games": 20}),
    ],
)
def test_strict_raises_what_the_command_reports(ford, line, arguments, keywords):
    name, *flags = shlex.split(line)
    reported = run(name, FORD, *flags, "--strict", "--json").json["diagnostics"]
    with pytest.raises(hexlex.HexlexError) as raised:
        getattr(ford, name)(*arguments, **keywords, strict=True)
    assert [each.message for each in raised.value.diagnostics] == [it["message"] for it in reported]
    assert [each.section for each in raised.value.diagnostics] == ["3.4"]
