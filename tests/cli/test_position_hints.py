"""`explain` and `odds` start from no position, and say which one a question needs."""

import pytest

from support import run

RULES = """
    kind Unit:
        var tired: bool = false
    [1] Rest
    rule two() -> int = 2
    procedure rest(u: Unit): set u.tired = false
"""
FILES = {
    "maps/east.yaml": "areas: [ford]",
    "maps/west.yaml": "areas: [mill]",
    "scenarios/broken.yaml": "pieces: {meg: {kind: Nothing}}",
    "scenarios/dawn.yaml": "map: west\npieces: {meg: {kind: Unit}, tom: {kind: Unit}}",
    "scenarios/demo.yaml": "map: east\npieces: {meg: {kind: Unit}}",
    "examples/late night.yaml": "title: A\npieces: {ann: {kind: Unit}}\nsteps: [{do: two()}]",
}


@pytest.fixture(scope="module")
def folder(make_ruleset):
    return make_ruleset(RULES, FILES)


@pytest.mark.parametrize("command", ["explain", "odds"])
@pytest.mark.parametrize(
    ("question", "advice"),
    [
        (["rest(meg)"], "add `--position demo` (it is also in dawn)"),
        (["tom.tired"], "a piece of the scenario `dawn`: add `--position dawn`"),
        (["ann.tired"], "a piece of the example `late night`: add `--position 'late night'`"),
        (["neighbours(@mill)"], "a place of the scenario `dawn`: add `--position dawn`"),
        (["two()", "--set", "tom.tired=true"], "add `--position dawn`"),
    ],
)
def test_it_names_the_position(folder, command, question, advice):
    asked = run(command, folder, *question)
    assert (asked.status, advice in asked.err) == (1, True), asked.err


@pytest.mark.parametrize("command", ["explain", "odds"])
def test_otherwise_it_is_as_ever(folder, command):
    assert run(command, folder, "two()").status == 0
    assert "add `--position" not in run(command, folder, "nobody.tired").err
    assert "add `--position" not in run(command, folder, "tom.tired", "--position", "demo").err
