"""One section holds the whole of a card or an optional rule: options, fields and pieces."""

import pytest

import hexlex
from support import run

RULES = """
option replacements: 3..5 = 5
option reading: Reading = printed
option fog: bool = false
option factor: number = 1/2
enum Reading = printed, lenient, strict
enum Side = blue, red

[12.1] Fatigue
option: reading = lenient
kind Unit:
    var tired: bool = false
modify allowance() by +10

[12.2] Any other reading
option: not reading = lenient
option: fog
modify allowance() by -1

[card 22] Militia
piece militia: Card(points=2, brings=levy)
piece levy: Unit(side=red)
var deck: list of Card = {militia}

[1] The game
kind Unit:
    side: Side
kind Tank is Unit
kind Card:
    points: int
    brings: Unit?
    var played: bool = false
rule allowance() -> int = replacements
override allowance() to 0 when replacements == 3 and deck == {}
procedure play():
    roll die = d6
    set militia.played = true
    victory blue if die <= allowance() else red
"""
FILES = {
    "scenarios/demo.yaml": "pieces: {tank: {kind: Tank, side: blue, tired: true}}",
    "scenarios/short.yaml": "scenario: demo\noptions: [replacements=4]",
    "scenarios/shorter.yaml": """
        scenario: short
        options: [replacements = 3]
        pieces: {militia: {points: 7}, levy: {kind: Tank}}
    """,
    "examples/lenient.yaml": """
        title: Lenient
        scenario: shorter
        options: [reading=lenient]
        steps:
          - {do: allowance(), expect: {it: 13}, cites: [12.1]}
    """,
}


@pytest.fixture(scope="module")
def folder(make_ruleset):
    return make_ruleset(RULES, FILES, "players: Side\noptions: {rain: It rains.}")


def value(folder, question, position="demo", *options):
    return hexlex.load(folder, options=options).explain(question, position=position).value


@pytest.mark.parametrize(
    ("position", "options", "expected"),
    [
        ("demo", [], 5),
        ("demo", ["replacements=3"], 3),
        ("short", [], 4),
        ("shorter", [], 3),
        ("shorter", ["replacements=5"], 5),
        ("short", ["reading=Reading.lenient", "fog"], 14),
        ("short", ["reading=strict", "fog=true"], 3),
    ],
)
def test_the_latest_value_holds(folder, position, options, expected):
    assert value(folder, "allowance()", position, *options) == expected


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["replacements=6"], "`6` is not a `3..5`"),
        (["replacements"], "replacements=VALUE"),
        (["replacments=3"], "did you mean `replacements`"),
        (["reading=lenint"], "did you mean `lenient`"),
        (["rain=1"], "only on or off"),
        (["replacements=3", "replacements=4"], "keep one"),
    ],
)
def test_a_bad_setting(folder, options, words):
    flags = [part for each in options for part in ("--option", each)]
    done = run("explain", folder, "allowance()", *flags)
    assert done.status != 0
    assert words in " ".join((done.out + done.err).split())


def test_fractions_are_spelled_in_one_way(folder):
    assert value(folder, "factor * 4") == 2
    assert value(folder, "factor * 4", "demo", "factor=1.5", "factor=3:2") == 6


def test_declared_pieces_come_first_and_a_position_may_change_them(folder):
    assert value(folder, "Unit") == ["levy", "tank"]
    assert value(folder, "{u.tired for u in Unit}") == [False, True]
    assert value(folder, "first(deck).brings.side", None) == "red"
    assert [value(folder, "militia.points", each) for each in ("short", "shorter")] == [2, 7]
    assert value(folder, "Tank", "shorter") == ["levy", "tank"]


def test_a_position_cannot_make_a_declared_piece_something_else(folder, tmp_path):
    (path := tmp_path / "odd.yaml").write_text("pieces: {militia: {kind: Unit, side: red}}")
    with pytest.raises(hexlex.HexlexError, match="declare `militia` as a `Card`"):
        value(folder, "1", path)


def test_what_an_assumed_section_declares_is_a_guess(make_game):
    game = make_game(
        """
        kind Card:
            points: int
        [1] Made up
        assumed: No card survives.
        option bonus: int = 1
        piece spare: Card(points=2)
        """
    )
    assert [game.ask(each).assumptions for each in ("bonus", "spare.points", "count(Card)")] == [
        ["No card survives."],
        ["No card survives."],
        [],
    ]


def test_a_guess_before_the_first_heading_is_not_passed_over(make_ruleset):
    (found,) = hexlex.check(make_ruleset("assumed: Made up.\noption bonus: int = 1\n"))
    assert (found.code, found.line) == ("no-section", 2)


def test_a_valued_option_takes_a_phrase(make_ruleset):
    folder = make_ruleset(RULES + 'say option reading "variant"\n', FILES, "players: Side")
    asked = ("allowance()", "--position", "lenient", "--words")
    assert "[12.1, variant]" in " ".join(run("explain", folder, *asked).out.split())


def test_the_checks_pass_and_call_nothing_idle_that_an_option_can_wake(folder):
    assert hexlex.check(folder) == []
    assert run("test", folder).status == 0


def test_the_hunt_tries_every_value_before_it_calls_a_line_idle(make_ruleset):
    rules = "option level: 1..3 = 1\n[1] F\nrule f() -> int = 0\nmodify f() by 1 when level > {}"
    woken, idle = (run("check", make_ruleset(rules.format(n)), "--json") for n in (2, 3))
    assert (woken.codes, idle.codes) == ([], ["never-applies"])
    assert woken.json["unsearched"] == []


def test_a_record_keeps_the_values_and_notices_a_new_default(folder, make_ruleset, tmp_path):
    record = tmp_path / "game.jsonl"
    played = ("play", folder, "--position", "short", "--random", "all", "--record", record)
    assert run(*played, "--option", "replacements=3", "--seed", 1).status == 0
    assert '"replacements=3"' in record.read_text()
    assert run("replay", record).status == 0
    manifest = "players: Side\noptions: {rain: It rains.}"
    changed = make_ruleset(RULES.replace("= 1/2", "= 2"), FILES, manifest)
    done = run("replay", changed, record)
    assert "the rules have changed" in done.out


def test_the_list_and_the_book_tell_the_values(folder, tmp_path):
    listed = " ".join(run("list", folder).out.split())
    assert "Option reading: printed, lenient or strict; printed unless given." in listed
    assert "Fatigue with `reading` set to `lenient`" in listed
    assert run("book", folder, "--out", book := tmp_path / "book.html").status == 0
    assert "3..5; 5 unless given" in book.read_text()


def test_the_formatter_keeps_the_new_forms(make_ruleset):
    text = """option reading: Reading = printed

[1] A card
option: not reading = lenient
when: scorched in in_effect

piece militia: Card(points=2)
instead of score(n) when frozen despite [card 4] before [2]: pass
before event(_, c) when vetoed: cancel
at start of turn: set spent = 0
after Unit(u).at changes when u in Truck: do carry(u)
after points(s) changes: note "More."
rule top() -> int = hands[1]
rule safe(u: Unit) -> bool =
    in_supply(u) and not in_enemy_zone(u.side, u.at) and count(Unit at u.at) < 3
    supposing u.at = @0304, weather = mud
"""
    untidy = text.replace(" = ", "=").replace(").at", ") . at").replace("\n    ", "  ")
    folder = make_ruleset(untidy)
    run("fmt", folder)
    assert (folder / "rules/main.rules").read_text() == text
