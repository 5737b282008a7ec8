"""Finding a rule by its words."""

from dataclasses import asdict

import pytest

import hexlex
from support import run

RULES = """
    [7.1.2] Supplies
    > A line is traced to a depot.
    [7.10] Zones of control
    [8] Movement
    > Units stop on entering an enemy
    > zone of control. See 7.1.
    rule in_zone_of_control() -> bool = true
    [9] Combat
    > Control of a zone is decided first.
    table kill_number(die: 1..2) -> int:
        | die | kill_number |
        | 1   | 3           |
        | 2   | 4           |
    [10] 補給
    > 部隊は敵の支配
    > 地域に入ると停止する。
    rule supplied() -> bool = kill_number(1) > 2
"""


@pytest.fixture(scope="module")
def folder(make_ruleset):
    return make_ruleset(RULES)


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("zone of control", [("7.10", "title"), ("8", "name"), ("9", "prose")]),
        ("ENEMY ZONES", [("8", "prose")]),
        ("kill number", [("9", "table"), ("10", "code")]),
        ("supply", [("7.1.2", "title"), ("10", "name")]),
        ("7.1", [("7.1.2", "citation"), ("8", "prose")]),
        ("支配地域", [("10", "prose")]),
        ("fire", []),
        ("(.*", []),
    ],
)
def test_matches_the_likeliest_first(folder, words, found):
    matches = hexlex.load(folder).search(words)
    assert [(each.citation, each.where) for each in matches] == found
    assert run("cite", folder, words, "--json").json["matches"] == [*map(asdict, matches)]


def test_words_list_their_matches(folder):
    result = run("cite", folder, "traced", "line")
    assert (result.status, result.err) == (0, "")
    assert "[7.1.2] Supplies\n      prose: A line is traced to a depot." in result.out


def test_a_wrong_citation_opens_nothing(folder):
    result = run("cite", folder, "7.1")
    assert (result.status, "no section is [7.1]" in result.err) == (1, True)
    assert "[7.1.2]" in result.out
    assert "[7.10]" not in result.out
