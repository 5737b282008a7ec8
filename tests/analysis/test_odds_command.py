"""What `hexlex odds` does beyond the sums: reading afterwards, varying, sampling and CSV."""

import csv
from fractions import Fraction
from math import sqrt

import pytest

from analysis.asking import chances, odds
from support import run

RULES = r"""
    enum Side = blue, red
    enum Gun = light, heavy
    var fog: bool = false
    var wrecks: int = 0
    [1] Fire
    always wrecks >= 0
    procedure shoot(range: number, gun: Gun) -> bool:
        roll die = d6
        let hit = die + (1 if gun == heavy else 0) - (2 if fog else 0) > range
        if hit: set wrecks += 1
        return hit
    procedure aimed(range: int) -> bool:
        choose gun from Gun by blue
        return do shoot(range, gun)
    action reload(rounds from 1..2) by blue:
        roll die = d6
    [2] Oddities
    procedure sudden_death() -> int:
        roll die = d4
        if die == 1: victory red
        return die
    procedure label() -> text:
        draw word from {"=1+1", "+A1", "-2+3", "@SUM(A1)", "\n=x", "3/2", "0203", "a, \"b\""}
        return word
    procedure hand() -> list of int:
        roll die = d2
        return 1..(9 + die) if die == 1 else (1..9) + {0}
    procedure vast() -> int:
        roll die = d2
        return die * 10 ** 400
    procedure endless():
        while true:
            roll die = d6
    procedure unsure() -> int:
        roll die = d2
        return unknown("the effect") if die == 1 else die
"""


@pytest.fixture(scope="module")
def rules(make_ruleset):
    return make_ruleset(RULES, manifest="players: Side\n")


def csv_rows(*arguments):
    return list(csv.reader(run("odds", *arguments, "--csv").out.splitlines()))


def test_the_chart_has_a_fraction_a_percentage_and_a_bar(rules):
    _, miss, hit, *_ = run("odds", rules, "shoot(2, light)").out.splitlines()
    assert miss.split()[:3] == ["false", "1/3", "33.33%"]
    assert hit.count("█") == 2 * miss.count("█") > 0


def test_of_reads_the_state_afterwards(rules):
    answer = odds(rules, "shoot(2, light)", "--of", "wrecks * 2", "--set", "wrecks=3")
    assert chances(answer) == {6: Fraction(1, 3), 8: Fraction(2, 3)}


def test_a_call_with_no_result_asks_for_of(rules):
    assert "--of" in run("odds", rules, "reload(1)").out


def test_a_call_that_ends_the_game_gives_the_winner_and_no_it(rules):
    assert list(chances(odds(rules, "sudden_death()"))) == [2, 3, 4, "red"]
    assert chances(odds(rules, "sudden_death()", "--of", "it == none"))[True] == Fraction(1, 4)
    failed = run("odds", rules, "sudden_death()", "--of", "it + 1")
    assert failed.status == 1
    assert "`it`" in failed.err
    assert "none" in failed.err


def test_long_lists_that_differ_only_at_the_end_are_told_apart(rules):
    assert "9, 0}" in run("odds", rules, "hand()").out


def test_a_mean_too_large_for_a_float(rules):
    assert "mean 1.50000e+400" in run("odds", rules, "vast()").out


@pytest.mark.parametrize(
    ("call", "vary", "sixths"),
    [
        ("shoot(r, light)", "r=1..3", {1: 5, 2: 4, 3: 3}),
        ("shoot(r, light)", "r=1..2, 5, 5/2, 2", {1: 5, 2: 4, 5: 1, "5/2": 4}),
        ("shoot(r, light)", "r={1, 3}", {1: 5, 3: 3}),
        ("shoot(3, g)", "g=Gun", {"light": 3, "heavy": 4}),
        ("shoot(3, g)", "g=heavy, light", {"heavy": 4, "light": 3}),
        ("shoot(3, light)", "fog=false, true", {False: 3, True: 1}),
    ],
)
def test_vary_gives_a_row_for_each_value(rules, call, vary, sixths):
    rows = odds(rules, call, "--vary", vary)["rows"]
    assert [(each["value"], chances(each)[True] * 6) for each in rows] == list(sixths.items())


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["shoot(1, light)", "--vary", "r=1..3"], "unused-parameter"),
        (["shoot(r, light)", "--vary", "r="], "bad-value"),
        (["shoot(r, light)", "--vary", "r=3..1"], "bad-value"),
        (["shoot(r, light)", "--vary", "r"], "syntax"),
        (["shoot(r, light)", "--vary", ""], "syntax"),
        (["shoot(r, light)", "--vary", "r=1, heavy"], "type-mismatch"),
        (["shoot(1, light)", "--vary", "wrecks=-1..1"], "invariant"),
        (["shoot(1, light)", "--of", "wreks"], "unknown-name"),
        (["reload(3)"], "refused"),
    ],
)
def test_a_bad_question_gets_a_diagnostic(rules, arguments, code):
    failed = run("odds", rules, *arguments, "--json")
    assert (failed.status, failed.codes) == (1, [code])


def test_csv_has_a_row_for_each_value_and_nothing_else(rules):
    assert csv_rows(rules, "shoot(r, light)", "--vary", "r=-1, 3, 7/2") == [
        ["r", "false", "true"],
        ["-1", "0", "1"],
        ["3", "0.5", "0.5"],
        ["'7/2", "0.5", "0.5"],
    ]


def test_csv_gives_the_worst_and_the_best(rules):
    headings, row = csv_rows(rules, "aimed(r)", "--vary", "r=3")
    assert headings == ["r", "false worst", "false best", "true worst", "true best"]
    assert [float(each) for each in row] == pytest.approx([3, 1 / 3, 1 / 2, 1 / 2, 2 / 3])


def test_csv_holds_nothing_that_a_spreadsheet_would_run_or_misread(rules):
    values = [value for value, _ in csv_rows(rules, "label()")[1:]]
    assert len(values) == 8
    assert [each for each in values if not each.startswith("'")] == ['a, "b"']


def test_a_sample_is_labelled_and_has_wilsons_interval(rules):
    asked = rules, "shoot(2, light)", "--samples", 600
    answer = odds(*asked)
    assert (answer["exact"], answer["samples"]) == (False, 600)
    hit = answer["outcomes"][1]
    share, z = float(Fraction(hit["probability"])), 1.96
    half = z * sqrt(share * (1 - share) / 600 + z * z / (4 * 600**2))
    ends = [(share + z * z / 1200 + sign * half) / (1 + z * z / 600) for sign in (-1, 1)]
    assert hit["interval"] == pytest.approx(ends, abs=1e-4)
    assert "Sampled, not exact: 600 runs" in run("odds", *asked).out
    assert csv_rows(*asked)[0][1:] == ["probability", "probability low", "probability high"]
    assert odds(*asked) == answer != odds(*asked, "--seed", 1)


def test_the_interval_mostly_holds_the_exact_chance(rules):
    asked = rules, "aimed(3)", "--policy", "random", "--samples", 150, "--seed"
    intervals = [odds(*asked, seed)["outcomes"][1]["interval"] for seed in range(20)]
    assert sum(low < 7 / 12 < high for low, high in intervals) >= 16


def test_a_sample_counts_the_unknown_and_the_unresolved(rules):
    low, high = odds(rules, "unsure()", "--samples", 400)["unknown_interval"]
    assert 0.35 < low < high < 0.65
    answer = odds(rules, "endless()", "--samples", 3, "--limit", "odds_depth=50")
    assert (answer["unresolved"], answer["limits"]) == (1, ["odds_depth"])
