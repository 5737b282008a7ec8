"""`hexlex explain`."""

import pytest

from support import FORD, run

ODDS = ("column({b1, b2}, r1)", "--position", "assault")
ATTACK = ("attack(r1)", "--position", "assault")


def explain(*arguments):
    return run("explain", FORD, *arguments)


def words(text):
    return [" ".join(line.split()) for line in text.splitlines() if line]


def test_a_trace_reads_like_a_worked_example():
    assert words(explain(*ODDS).out) == [
        "column({b1, b2}, r1) = 3/2 [3.2] Odds",
        "├─ attack_strength(b1, 0503) = 3",
        "│ ├─ 4 strength(b1)",
        "│ └─ -1 [3.4] Across a river (assumed)",
        "├─ attack_strength(b2, 0503) = 3 ...",
        "├─ strength(r1) = 4",
        "└─ terrain(clear).shift = 0 [2.2] Terrain",
        "Rests on 1 assumption: [3.4] Here to show how a guess is marked.",
    ]


def test_json():
    found = explain(*ODDS, "--json").json
    assert (found["value"], found["assumed"]) == ("3/2", ["3.4"])
    assert (found["citations"], found["trace"]["value"]) == (["2.2", "3.2", "3.4"], "3/2")


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("0 - 3/2", "-3/2"),
        ("6/2", 3),
        ("(7/2) % (1/2)", 0),
        ("{b1.side}", ["blue"]),
        ("b1", "b1"),
        ("b1.at", "0103"),
        ("terrain(woods)", {"cost": 2, "shift": -1}),
        ("first(1..0)", None),
        ("b1.moved", False),
    ],
)
def test_values_in_json(question, value):
    assert explain(question, "--position", "crossing", "--json").json["value"] == value


def test_an_examples_steps_are_not_run_for_its_position():
    for name in ("assault", FORD / "examples" / "assault.yaml"):
        assert explain("r1.at", "--position", name, "--json").json["value"] == "0503"


def test_a_position_in_a_file(tmp_path):
    (path := tmp_path / "mine.yaml").write_text("scenario: crossing\npieces: {b1: {at: 0101}}")
    assert explain("b1.at", "--position", path, "--json").json["value"] == "0101"
    assert explain("b1.at", "--position", tmp_path / "absent.yaml").status == 2


def test_an_option():
    step = ("step_cost(b1, @0103, @0203)", "--position", "crossing", "--json")
    assert [explain(*step, *on).json["value"] for on in ((), ("--option", "mud"))] == ["1/2", 1]


@pytest.mark.parametrize("choices", ["{b1,b2}", "[b1, b2]", "attackers={b1, b2}, to: 0602"])
def test_dice_and_choices(choices):
    result = explain(*ATTACK, "--dice", "6", "--choices", choices, "--json")
    assert result.status == 0
    assert {"3.5", "3.6", "3.7"} <= set(result.json["citations"])


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (("--choices", "{b1}"), "too-few-dice"),
        (("--dice", "6"), "too-few-choices"),
        (("--dice", "9", "--choices", "{b1}"), "bad-answer"),
        (("--dice", "3", "--choices", "{}"), "bad-answer"),
        (("--dice", "3,3", "--choices", "{b1, b2}"), "too-many-dice"),
    ],
)
def test_a_request_at_fault(arguments, code):
    result = explain(*ATTACK, *arguments, "--json")
    assert (result.status, result.codes) == (1, [code])


def test_a_seed_gives_the_same_game_and_it_fits_a_screen():
    one, same, other = (explain("play()", "--position", "crossing", "--seed", n) for n in (0, 0, 1))
    assert one.out == same.out != other.out
    assert one.status == 0
    assert len(one.out.splitlines()) <= 50


def test_a_refusal():
    move = ("move(b1, @0504)", "--position", "zones")
    result = explain(*move, "--json")
    assert (result.status, "2.6" in result.json["refused"]) == (1, True)
    assert "[2.6] From zone to zone" in explain(*move).out


def test_strict_refuses_to_rest_on_an_assumption():
    result = explain(*ODDS, "--strict", "--json")
    assert (result.status, result.codes) == (1, ["assumed"])
    assert explain("strength(b1)", "--position", "assault", "--strict").status == 0


@pytest.mark.parametrize(
    ("flags", "more"),
    [
        (["--skipped"], "`b1.reduced` is false"),
        (["--prose"], "A unit that attacks across a river loses one strength."),
        (["--depth", 9], "strength(b2)"),
        (["--full"], "ratio"),
    ],
)
def test_showing_more(flags, more):
    assert more not in explain(*ODDS).out
    assert more in explain(*ODDS, *flags).out


def test_an_example():
    result = explain("--example", "assault", "--json")
    assert (result.status, result.json["assumed"]) == (0, ["3.4"])
    missing = explain("--example", "asault")
    assert (missing.status, "`assault`" in missing.err) == (2, True)


def test_an_example_shows_what_it_cites_and_saw_however_long_its_trace(make_ruleset):
    rules = """
        var total: int = 0
        [1] Work
        procedure work():
            for n in 1..40:
                do add(n)
        procedure add(n: int): set total += worth(n)
        rule worth(n: int) -> int = inner(n)
        rule inner(n: int) -> int = n
        [2] A bonus
        modify inner(n) by +100 when n == 3
    """

    def trace(check):
        example = f"title: A\nsteps: [{{do: work(){check}}}]"
        return run("explain", make_ruleset(rules, {"examples/a.yaml": example}), "--example", "a")

    assert "+100" not in trace("").out
    assert "+100" in trace(", cites: [2]").out
    assert "+100" in trace(", saw: [inner: 103]").out
