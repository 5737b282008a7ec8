"""A record's result, and going on with a game under changed rules or options."""

import json
from pathlib import Path

import pytest

import hexlex
from support import run

RECORD = Path("game.jsonl")
DUEL = """
    enum Side = blue, red
    var spent: int = 0
    [1] Play
    procedure play():
        for _ in 1..3:
            roll die = d6
            set spent += cost(die)
        victory winner()
    [2] Victory
    rule winner() -> Side? = red
    [3] Cost
    rule cost(die: int) -> int = die
    [4] Idle
    rule idle() -> int = 1
    [5] Dear
    option: dear
    modify cost(_) by +2
"""


@pytest.fixture
def duel(make_ruleset, typed):
    """Plays some dice, and gives a function that edits the rules."""
    folder = make_ruleset(DUEL, manifest="options: {dear: Dear}\n")

    def edit(old, new):
        (path,) = folder.glob("rules/*")
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def play(dice):
        typed(dice, "play", folder, "--own-dice", "--record", RECORD)
        return edit

    play.folder, play.edit = folder, edit
    return play


def lines():
    return [json.loads(line) for line in RECORD.read_text().splitlines()]


def as_version_1():
    header, *steps = lines()
    steps[-1].pop("result", None)
    RECORD.write_text("".join(f"{json.dumps(it)}\n" for it in (header | {"record": 1}, *steps)))


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [
        ("= red", "= red", {"winners": ["red"]}),
        ("= red", "= none", {"winners": []}),
        ("victory winner()", "victory {red, blue}", {"winners": ["blue", "red"]}),
        ("victory winner()", "pass", {}),
    ],
)
def test_the_last_step_holds_the_result(duel, old, new, result):
    duel.edit(old, new)
    duel("1;2;3")
    assert [line.get("result") for line in lines()] == [None, None, None, result]
    assert run("replay", RECORD, "--json").json["verified"]


@pytest.mark.parametrize(
    ("dice", "old", "new", "section", "told"),
    [
        ("1;2;3", "= red", "= blue", "2", "red wins, and by these rules blue wins"),
        ("1;2;3", "= red", "= none", "2", "it is a draw"),
        ("1;2;3", "victory winner()", "pass", "1", "ends with no victory"),
        ("1;2;3", "1..3", "1..4", "1", "by these rules the game goes on"),
        ("1;2", "1..3", "1..2", "1", "in the record the game goes on"),
    ],
)
def test_another_result_is_a_difference(duel, dice, old, new, section, told):
    duel(dice)(old, new)
    duel.edit("int = 1", "int = 2")
    found = run("replay", RECORD, "--json")
    assert (found.status, found.json["verified"]) == (1, False)
    assert found.json["difference"] == {"step": dice.count(";") + 1, "sections": [section]}
    assert told in found.json["diagnostics"][0]["message"]
    assert run("explain", duel.folder, "spent", "--position", RECORD).status == 0

    as_version_1()
    found = run("replay", RECORD, "--json")
    assert (found.status, found.json["verified"], found.codes) == (1, False, ["result-unchecked"])
    shown = run("replay", RECORD)
    assert f"[{section}] changed" in shown.err
    assert "verified" not in shown.out + shown.err


def test_version_1_is_verified_if_nothing_that_decides_has_changed(duel):
    duel("1;2;3")("int = 1", "int = 2")
    as_version_1()
    found = run("replay", RECORD, "--json")
    assert (found.status, found.json["verified"], found.json["rules_changed"]) == (0, True, True)


def test_an_altered_record_is_never_retold(duel, typed):
    duel("1;2")
    RECORD.write_text(RECORD.read_text().replace('"answer": [1]', '"answer": [6]'))
    before = RECORD.read_bytes()
    refused = typed("3", "replay", RECORD, "--resume")
    assert (refused.status, RECORD.read_bytes()) == (1, before)
    assert "altered" in refused.err


@pytest.mark.parametrize("is_old", [False, True], ids=["version 2", "version 1"])
@pytest.mark.parametrize(
    ("old", "new", "question", "total"),
    [
        ("spent", "used", "used", 6),
        ("die", "pips", "spent", 6),
        ("int = die", "int = die * 10", "spent", 60),
        ("    for _", "    set spent = 100\n    for _", "spent", 106),
    ],
)
def test_a_game_goes_on_while_its_answers_are_legal(duel, typed, old, new, question, total, is_old):
    duel("1;2")(old, new)
    if is_old:
        as_version_1()
    before = RECORD.read_bytes()
    assert "`--resume` goes on" in run("replay", RECORD).err
    resumed = typed("3", "replay", RECORD, "--resume")
    assert resumed.status == 0
    assert hexlex.load(duel.folder).resume(RECORD).evaluate(question) == total
    assert "record-retold" in resumed.err
    assert RECORD.read_bytes().startswith(before)
    found = run("replay", RECORD, "--json").json
    assert (found["verified"], found["winner"], found["retold_after"]) == (True, "red", [2])
    duel.edit("= red", "= blue")
    assert run("replay", RECORD, "--json").json["difference"] == {"step": 3, "sections": ["2"]}


def test_the_answers_before_an_illegal_one_are_kept(duel, typed):
    duel("1;2;6")("d6", "d4")
    duel.edit("spent", "used")
    assert run("replay", RECORD, "--json").json["legal_steps"] == 2
    refused = typed("", "replay", RECORD, "--resume")
    assert refused.status == 1
    assert "--resume --step 2" in " ".join(refused.err.split())
    assert "Back to just after step 2" in typed("", "replay", RECORD, "--resume", "--step", 2).out
    found = run("replay", RECORD, "--json").json
    assert (found["verified"], found["steps"]) == (True, 2)


def test_python_retells_when_asked(duel):
    duel("1;2")("spent", "used")
    rules = hexlex.load(duel.folder)
    with pytest.raises(hexlex.HexlexError) as raised:
        rules.resume(RECORD)
    assert "retell=True" in raised.value.diagnostics[0].suggestion
    with pytest.warns(UserWarning, match="record-retold"):
        assert rules.resume(RECORD, retell=True).evaluate("used") == 3


def test_an_option_is_blamed_and_stays_on_once_the_game_is_resumed(duel, typed):
    duel("1;2")
    found = run("replay", RECORD, "--option", "dear", "--json").json
    assert found["difference"] == {"step": 1, "sections": ["5"]}
    assert found["diagnostics"][0]["suggestion"] == (
        "it was played without the option `dear`; [5] came into force"
    )
    typed("3", "replay", RECORD, "--option", "dear", "--resume")
    assert hexlex.load(duel.folder).resume(RECORD).evaluate("spent") == 12
