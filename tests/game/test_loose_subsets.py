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
        ("odds", "only()", "a, b"),
        ("odds", "then_a_side()", "a, b, red"),
    ],
)
def test_the_advice_gives_the_brackets(make_ruleset, command, call, choices):
    done = run(command, make_ruleset(RULES), call, "--choices", choices, "--json")
    [found] = done.json["diagnostics"]
    assert (
        found["suggestion"] == "`a` alone was taken for `guns`: to choose several, write `{a, b}`"
    )


def test_two_answers_are_still_two(make_ruleset):
    folder = make_ruleset(RULES)
    assert run("explain", folder, "then_a_gun()", "--choices", "a, b", "--json").json["value"] == 1
    done = run("explain", folder, "only()", "--choices", "{a}, b", "--json")
    assert "alone" not in done.json["diagnostics"][0]["suggestion"]
