"""`hexlex simulate --of`."""

import re
from fractions import Fraction

import pytest

from support import run

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")

RULES = """
    enum Side = north, south
    var n: int = 0
    var big: int = 0
    [1] Play
    procedure play():
        roll die = d6
        roll other = d100
        set n = die
        set big = other
        victory north if die <= 2 else south
    [2] Only asked about
    rule low() -> bool = n <= 2
"""


@pytest.fixture(scope="module")
def simulate(make_ruleset):
    folder = make_ruleset(RULES, manifest="players: Side")
    return lambda *flags: run("simulate", folder, "--games", 90, *flags)


def games_by_value(spread):
    return {each["value"]: each["games"] for each in spread["outcomes"]}


def test_the_values_agree_with_the_winners(simulate):
    found = simulate("--of", "n", "--of", "low()", "--json").json
    faces, low = map(games_by_value, found["of"])
    assert list(faces) == [1, 2, 3, 4, 5, 6]
    assert faces[1] + faces[2] == low[True] == found["wins"]["north"] == 90 - low[False]
    total = sum(face * games for face, games in faces.items())
    assert (Fraction(found["of"][0]["mean"]), found["of"][1]["mean"]) == (Fraction(total, 90), None)
    assert found | {"of": []} == simulate("--json").json, "reading a value is no part of a game"
    median = [face for face, games in faces.items() for _ in range(games)][44]
    assert f"least 1, median {median}, mean {total / 90:.2f}, most 6" in simulate("--of", "n").out


def test_the_report_is_the_same_however_the_work_is_spread(simulate):
    flags = ["--of", "big / 3", "--of", "{n, big}", "--of", "1 / (n - 1)"]
    assert simulate(*flags).out == simulate(*flags, "--jobs", 2).out


@pytest.mark.parametrize("of", ["big", "big / 3 - 20", "{n, big}", "big if n > 1 else none"])
def test_many_values_share_rows_and_none_is_lost(simulate, of):
    rows = simulate("--of", of).out.partition("at the end of 90 games")[2]
    counts = [int(each) for each in re.findall(r"(\d+) +[\d.]+%  \(95%", rows)]
    assert sum(counts) == 90 and 10 < len(counts) <= 20


def test_an_expression_that_fails_is_no_fault_of_the_rules(simulate):
    faces, parts = (done := simulate("--of", "n", "--of", "6 / (n - 1)", "--json")).json["of"]
    assert [each["games"] for each in parts["failures"]] == [games_by_value(faces)[1]]
    assert (done.status, done.json["faults"], parts["mean"]) == (1, [], None)
    assert "no value in" in simulate("--of", "6 / (n - 1)").out


@pytest.mark.parametrize("of", ["score", "play()", ""])
def test_a_bad_expression_is_refused_before_any_game(simulate, of):
    done = simulate("--of", of)
    assert (done.status, done.out, done.err[:5]) == (1, "", "<of>:")
