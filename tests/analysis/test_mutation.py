"""`hexlex test --mutate`."""

import json

import pytest

from hexlex.analysis.examples.mutation import find_mutants, try_mutants
from hexlex.analysis.examples.running import run_again, run_examples
from hexlex.loading.ruleset import LoadedRuleset
from support import FORD, run


@pytest.fixture
def ruleset(make_ruleset):
    def make(rules, *steps):
        example = json.dumps({"title": "A", "steps": steps})
        files = {"examples/a.yaml": example, "rules/sides.rules": "enum Side = blue, red"}
        return make_ruleset(rules, files, "players: Side")

    return make


def mutants(folder):
    tested = run("test", folder, "--mutate", "--json")
    assert (tested.status, tested.json["failed"]) == (0, 0), tested.out
    return tested.json["mutants"]


def missed(folder):
    return [(each["kind"], each["change"]) for each in mutants(folder)["missed"]]


@pytest.mark.parametrize(
    ("code", "blind", "sharp", "kind", "change"),
    [
        ("a * 2", (0, 0, 0), (1, 0, 2), "number", "2 → 3"),
        ("a * -1", (0, 0, 0), (1, 0, -1), "number", "-1 → 0"),
        ("a if a < b else a * b", (1, 2, 1), (2, 2, 4), "comparison", "< → <="),
        ("a if a >= b else a * b", (3, 2, 3), (2, 2, 2), "comparison", ">= → >"),
        ("a if a == b else b", (1, 1, 1), (1, 2, 2), "comparison", "== → !="),
        ("a if a in {b} else b", (1, 1, 1), (1, 2, 2), "comparison", "in → not in"),
        ("a if a not in {b} else b", (1, 1, 1), (1, 2, 1), "comparison", "not in → in"),
        ("floor(a / b)", (4, 2, 2), (3, 2, 1), "rounding", "floor → ceil"),
        ("ceil(a / b)", (4, 2, 2), (3, 2, 2), "rounding", "ceil → floor"),
        ("a // b", (4, 2, 2), (3, 2, 1), "rounding", "// → rounded up"),
        ("a + b", (1, 0, 1), (1, 1, 2), "operator", "+ → -"),
        ("min(a, b)", (1, 1, 1), (1, 2, 1), "operator", "min → max"),
    ],
)
def test_a_mutant_is_missed_until_an_example_tells_it_apart(
    ruleset, code, blind, sharp, kind, change
):
    def expecting(*cases):
        rules = f"[1] Rule\nrule f(a: int, b: int) -> int = {code}\n"
        return ruleset(rules, *({"expect": {f"f({a}, {b})": it}} for a, b, it in cases))

    assert missed(expecting(blind)) == [(kind, change)]
    assert missed(expecting(blind, sharp)) == []


DROPPED = """
    var done: bool = false
    [1] Rule
    rule f(a: bool, b: bool) -> bool = true
    procedure p():
        note "p"
    [2] Ban
    forbid f(a, b) when a and b
    [3] Afterwards
    assumed: A guess.
    after p():
        set done = true
"""


def test_amendments_and_triggers_are_dropped(ruleset):
    blind = ruleset(DROPPED, {"do": "p()", "expect": {"f(false, false)": True}})
    dropped = ("dropped", "dropped")
    assert missed(blind) == [dropped, ("operator", "and → or"), dropped]
    assert mutants(blind)["stated"] == {"total": 2, "caught": 0}
    assert "[2] Ban\n    line 7:1: dropped" in run("test", blind, "--mutate").out
    expected = {"f(true, true)": False, "f(true, false)": True, "done": True}
    assert missed(ruleset(DROPPED, {"do": "p()", "expect": expected})) == []


@pytest.mark.parametrize(("threshold", "status"), [(50, 0), (51, 1)])
def test_the_threshold_counts_only_stated_rules(ruleset, threshold, status):
    folder = ruleset(DROPPED, {"expect": {"f(true, true)": False}})
    assert run("test", folder, "--min-caught", threshold).status == status


@pytest.mark.parametrize(
    "code",
    [
        "rule f(n: int) -> int = n if n == 0 else f(n - 1)",
        "procedure f(n: int) -> int:\n    let m = n\n    while m != 0:\n        set m -= 1\n"
        "    return m",
        "procedure f(n: int) -> int:\n    let m = n\n    while m != 0:\n"
        "        choose x from {1} by blue\n        set m -= x\n    return m",
    ],
    ids=["recursion", "loop", "loop of forced choices"],
)
def test_mutants_that_run_away_are_stopped_and_caught(ruleset, code):
    found = mutants(ruleset(f"[1] Rule\n{code}\n", {"do": "f(3)", "expect": {"it": 0}}))
    assert found["runaways"] > 0
    assert found["missed"] == []


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("6 // -1", -6),
        ("5 % -1", 0),
        ("2 ** -1 * 4", 2),
        ("first(least({1, 2}, by=_))", 1),
        ("item({1, 2}, 2) * 2", 4),
    ],
)
def test_a_mutant_that_breaks_the_rules_is_an_ordinary_failure(ruleset, code, value):
    folder = ruleset(f"[1] Rule\nrule f() -> number = {code}\n", {"expect": {"f()": value}})
    assert mutants(folder)["caught"] > 0


def test_the_ruleset_is_unharmed_afterwards():
    ruleset = LoadedRuleset(FORD).require_sound()
    ruleset.expect_changes()
    rulebook, results = ruleset.rulebook, run_examples(ruleset)

    def survivors():
        tried = try_mutants(rulebook, results, find_mutants(rulebook), lambda: None)
        assert tried.caught
        return [(each.span.start, each.change) for each in tried.missed]

    assert survivors() == survivors()
    assert rulebook.limits == ruleset.limits
    for before, fresh in zip(results, run_examples(ruleset), strict=True):
        for after in (run_again(before.example), fresh):
            assert (after.passed, after.cited) == (True, before.cited)


def test_a_text_is_changed_only_where_an_example_could_read_it(ruleset):
    rules = """
        [1] A
        procedure turn(n: int) -> text:
            during day "Day {n + 1}":
                note "{n - 2} to go"
                choose side from {blue} by blue "Who, on day {n * 3}?"
            return "{n * 4}"
    """
    assert missed(ruleset(rules, {"do": "turn(1)"})) == [("number", "4 → 5")]
