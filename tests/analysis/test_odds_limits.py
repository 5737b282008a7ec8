"""Large cycles, and what `odds` gives where it cannot finish."""

from fractions import Fraction
from itertools import count
from random import Random

import pytest

from analysis.asking import chances, odds
from hexlex.analysis.odds import equations, work
from hexlex.analysis.odds.work import Work
from support import ROOT, run

WALK = ROOT / "benchmarks" / "rulesets" / "walk"
RULES = """
    enum Side = blue, red
    var xs: list of int = {}
    [1] Too much
    procedure sum_of(n: int) -> int:
        roll dice = pool(n, d6)
        return sum(dice)
    procedure grow() -> int:
        while true:
            roll die = d6
            if die == 1: return count(xs)
            set xs += {die}
    procedure laborious() -> int:
        roll die = d20
        return count(n for n in 1..10000 if n % die == 0)
    procedure grow_by_choice() -> int:
        choose start from 1..2 by blue
        set xs += {start}
        return do grow()
"""


@pytest.fixture(scope="module")
def rules(make_ruleset):
    return make_ruleset(RULES, manifest="players: Side")


@pytest.mark.parametrize("seed", range(20))
def test_a_solution_satisfies_its_equations(seed):
    random = Random(seed)
    size, heaviest = random.randint(1, 25), random.choice([3, 10**30])
    terms = {
        each: {random.randrange(size): random.randint(1, heaviest) for _ in range(4)}
        for each in range(size)
    }
    totals = {each: sum(row.values()) + random.randint(1, 3) for each, row in terms.items()}
    given = {each: Fraction(random.randint(0, heaviest), random.randint(1, 99)) for each in terms}
    x = equations.Equations(totals, terms, Work(10**9)).solution(given)
    for each, row in terms.items():
        assert totals[each] * x[each] == given[each] + sum(w * x[j] for j, w in row.items())


def test_a_cycle_of_576_situations_is_solved_exactly():
    """The walk favours no direction, so on average it ends in the column where it began."""
    answer = odds(WALK, "drift(24)")
    assert (answer["mean"], answer["limits"], sum(chances(answer).values())) == (12, [], 1)


@pytest.mark.parametrize("call", ["drift(8)", "voyage()"])
def test_one_that_is_too_tangled_says_so(make_ruleset, monkeypatch, call):
    voyage = "[2] Voyage\nprocedure voyage() -> int:\n    let x = do drift(8)\n    return x + 1"
    folder = make_ruleset((WALK / "rules" / "walk.rules").read_text() + voyage)
    monkeypatch.setattr(equations, "_MOST_STEPS_TO_ELIMINATE", 1000)
    answer = odds(folder, call)
    assert (answer["unresolved"], answer["limits"]) == (1, ["cycle"])


def test_a_huge_pool_is_refused_at_once(rules):
    answer = odds(rules, "sum_of(5000)")
    assert (answer["unresolved"], answer["limits"]) == (1, ["odds_states"])


def test_long_rules_are_charged_only_once_they_have_taken_time(rules, monkeypatch):
    monkeypatch.setattr(work, "_STEPS_A_SITUATION", 0.1)
    monkeypatch.setattr(work, "thread_time", lambda: 0)
    assert odds(rules, "laborious()")["limits"] == []
    monkeypatch.setattr(work, "thread_time", count().__next__)
    assert odds(rules, "laborious()")["limits"] == ["odds_states"]


def test_what_was_reached_before_the_work_ran_out_is_exact(rules, monkeypatch):
    monkeypatch.setattr(work, "_STEPS_A_SITUATION", 0.1)
    monkeypatch.setattr(work, "_FREE_SECONDS_A_STEP", 0)
    found = chances(answer := odds(rules, "grow()"))
    assert (answer["limits"], Fraction(answer["unresolved"])) == (
        ["odds_states"],
        1 - sum(found.values()),
    )
    assert [found[n] for n in range(3)] == [Fraction(5**n, 6 ** (n + 1)) for n in range(3)]
    assert all(chance <= Fraction(5**n, 6 ** (n + 1)) for n, chance in found.items())
    further = odds(rules, "grow()", "--limit", "odds_states=1200000")
    assert Fraction(further["unresolved"]) < Fraction(answer["unresolved"])
    assert odds(rules, "grow_by_choice()")["outcomes"][0]["worst"] == "1/6"
    assert "--limit odds_states=N" in run("odds", rules, "grow()").out
