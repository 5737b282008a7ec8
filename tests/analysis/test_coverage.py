"""`hexlex test --coverage`."""

import pytest

from support import run

RULES = """
    [1] Cost
    table cost(n: 1..4) -> int:
        | n | cost |
        | 1 | 1    |
        | 2 | 2    |
        | 3 | 3    |
        | 4 | ?    |
    rule price(n: 1..4) -> int:
        if n == 3: return 0
        return cost(n) if n < 4 else 9
    [2] Tax
    modify price(n) by 1 when n == 1
    modify price(n) by 2 when n == 2
    [3] Unused
    rule spare() -> int = 1
    [4] Only prose
    > Nothing here can be reached.
"""


def examples(*expressions):
    steps = "".join(f"  - do: {each}\n" for each in expressions)
    return {"examples/one.yaml": f"title: One\nsteps:\n{steps}"}


def missed(tally):
    return [(each["kind"], each["line"]) for each in tally["missed"]]


def test_it_lists_what_no_example_reaches(make_ruleset):
    folder = make_ruleset(RULES, examples("price(1)"))
    tested = run("test", folder, "--coverage", "--json")
    coverage = tested.json["coverage"]
    assert (tested.status, coverage["total"]) == (0, 5)
    assert missed(coverage) == [("amendment", 13), ("section", 14)]
    assert missed(coverage["branches"]) == [("branch", 9), ("branch", 10)]
    assert missed(coverage["cells"]) == [("cell", 5), ("cell", 6)]
    text = run("test", folder, "--coverage").out
    assert "Coverage 60%: 2 of 3 sections, 1 of 2 amendments, 2 of 4 branches, 1 of 3 table" in text
    assert "[3] Unused  never reached" in text


def test_nothing_is_missed_once_all_is_reached(make_ruleset):
    calls = [f"price({n})" for n in range(1, 5)] + ["cost(3)", "spare()"]
    tested = run("test", make_ruleset(RULES, examples(*calls)), "--min-coverage", 100, "--json")
    coverage = tested.json["coverage"]
    assert tested.status == 0
    assert missed(coverage) == missed(coverage["branches"]) == missed(coverage["cells"]) == []


@pytest.mark.parametrize(("threshold", "status"), [(60, 0), (60.1, 1), (101, 2), ("nan", 2)])
def test_a_threshold_can_fail_the_run(make_ruleset, threshold, status):
    folder = make_ruleset(RULES, examples("price(1)"))
    assert run("test", folder, "--min-coverage", threshold).status == status


def test_an_amendment_that_is_set_aside_is_not_reached(make_ruleset):
    rules = """
        [1] Rule
        rule f(n: int) -> int = 0
        [2] Usual
        modify f(n) by 1
        [3] Exception
        modify f(n) by 2 when n == 1 despite [2]
        procedure p():
            note "p"
        after p() when false:
            note "never"
    """
    tested = run("test", make_ruleset(rules, examples("f(1)", "p()")), "--coverage", "--json")
    assert missed(tested.json["coverage"]) == [("section", 3), ("amendment", 4), ("amendment", 9)]


@pytest.mark.parametrize("game", ["aslsk3", "napoleon", "patton"])
def test_the_three_games_miss_no_section_or_amendment(game):
    coverage = run("test", game, "--coverage", "--json").json["coverage"]
    assert coverage["total"] > 0
    assert coverage["missed"] == []


def test_a_forbid_that_keeps_an_action_from_being_offered_is_reached(make_ruleset):
    rules = """
        enum Side = blue, red
        var gold: int = 0
        [1] Turn
        procedure turn(): offer bribe to blue once
        action bribe() by blue: set gold -= 1
        [2] No credit
        forbid bribe() when gold == 0
        [3] No show
        forbid bribe() when gold > 9
    """
    folder = make_ruleset(rules, examples("turn()"), "players: Side")
    coverage = run("test", folder, "--coverage", "--json").json["coverage"]
    assert {each["citation"] for each in coverage["missed"]} == {"3"}


@pytest.mark.parametrize(("goal", "cost", "unreached"), [("c", 3, []), ("d", 1, ["section"])])
def test_a_forbid_that_forces_a_detour_is_reached(make_ruleset, goal, cost, unreached):
    rules = """
        [1] Steps
        rule can_step(to: Place) -> bool = true
        rule trip(to: Place) -> int? = cost_to(@a, to, allow=open_way(_, _))
        rule open_way(from: Place, to: Place) -> bool = can_step(to)
        [2] Marsh
        forbid can_step(to) when to == @b
    """
    files = {
        "maps/m.yaml": "areas: [a, b, c, d, e]\nedges: [{along: [a, b, c, e, d, a]}]",
        "examples/one.yaml": f"title: A\nmap: m\nsteps:\n  - expect:\n      trip(@{goal}): {cost}",
    }
    tested = run("test", make_ruleset(rules, files), "--coverage", "--json")
    assert tested.status == 0
    assert [each["kind"] for each in tested.json["coverage"]["missed"]][:1] == unreached
