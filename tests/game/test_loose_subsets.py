"""`b1, b2` among the choices, where `{b1, b2}` was meant."""

import pytest

from support import run

RULES = """
    enum Side = blue, red
    enum Gun = a, b, c
    [1] Picking
    procedure only() -> int:
        choose some guns from Gun by blue
        return count(guns)
    procedure then_a_side() -> int:
        choose some guns from Gun by blue
        choose side from Side by blue
        return count(guns)
    procedure then_a_gun() -> int:
        choose some guns from Gun by blue
        choose gun from Gun by blue
        return count(guns)
    procedure twice() -> int:
        do then_a_side()
        return do only()
    procedure a_pair() -> int:
        choose some guns from Gun by blue where count(guns) == 2
        return count(guns)
    """


@pytest.mark.parametrize(
    ("command", "call", "choices"),
    [
        ("explain", "only()", "a, b"),
        ("explain", "only()", "guns=a, b"),
        ("explain", "then_a_side()", "a, b, red"),
        ("explain", "a_pair()", "a, b"),
        ("explain", "twice()", "a, b, red, b, c"),
        ("odds", "only()", "a, b"),
        ("odds", "only()", "guns=a, b"),
        ("odds", "then_a_side()", "a, b, red"),
    ],
)
def test_a_typed_subset_needs_no_brackets(make_ruleset, command, call, choices):
    done = run(command, make_ruleset(RULES), call, "--choices", choices, "--json")
    [answer] = done.json.get("outcomes") or [done.json]
    assert (answer["value"], done.status) == (2, 0)


def test_a_worked_example_is_told_where_the_brackets_go(make_ruleset):
    (examples := make_ruleset(RULES) / "examples").mkdir(exist_ok=True)
    (examples / "a.yaml").write_text("title: A\nsteps: [{do: only(), choices: [a, b]}]")
    advice = "`a` alone was taken for `guns`: to choose several, write `{a, b}`"
    assert advice in run("test", examples.parent).out


def test_two_answers_are_still_two(make_ruleset):
    folder = make_ruleset(RULES)
    assert run("explain", folder, "then_a_gun()", "--choices", "a, b", "--json").json["value"] == 1
    done = run("explain", folder, "only()", "--choices", "{a}, b", "--json")
    assert "alone" not in done.json["diagnostics"][0]["suggestion"]
