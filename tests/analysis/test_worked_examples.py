"""Each key of a step passes when it should, and fails when it should."""

import pytest

import hexlex

RULES = """
    enum Side = blue, red
    kind Unit:
        var hits: int = 0
    record Pair:
        a: int
        b: int
    [8.1] Firing
    rule drm(u: Unit) -> int = u.hits + 5
    procedure hit(u: Unit): set u.hits += 1
    action fire(u from Unit) -> int by blue:
        roll dice = 2d6
        do hit(u)
        let modifier = drm(u)
        do hit(u)
        return dice + modifier + drm(u)
    procedure turn():
        offer fire to blue
        choose some us from Unit by red
        choose side from {red} by red
        victory side if count(us) > 0 else none
    [8.10] Enough
    forbid fire(u) when u.hits > 1
    rule lost() -> int = unknown("it")
"""
FIRE = "do: fire(u), dice: [1, 2]"
PASSING = [
    f"{{{FIRE}, expect: {{it: 16, u.hits: 2, it / 32: 1/2}}, cites: [8.1], not_cites: [8.10]}}",
    f"{{{FIRE}}}, {{do: fire(u), refused: 8.10, expect: {{u.hits: 2}}}}",
    f"{{{FIRE}, saw: [drm: 6, drm: 7]}}",
    f"{{{FIRE}, saw: [drm(u): 7]}}",
    f"{{{FIRE}, saw: [{{after: hit(u), expect: {{u.hits: 1}}}},"
    " {after: hit(u), expect: {u.hits: 2}}]}",
    "{do: turn(), dice: [1, 1], choices: [fire(v), pass, [u, v]], victory: red}",
    "{do: turn(), choices: [pass, us: [], side: red], victory: none}",
    "{do: 1 + 1, expect: {it: 2}}",
    "{expect: {drm(u): 5}, cites: 8.1}",
    "{expect: {Unit: [u, v], first(Unit): u, first(1..0): none, 1..0: []}}",
    '{expect: {"Pair(a=1, b=2)": {a: 1, b: 2}, "{1, 2}": {1, 2}, 3/2: 3:2, 1/2: 0.5}}',
    "{expect: {drm(u): {is: 5, printed: 4, because: A slip.}}}",
    "{do: lost(), stops: unknown}",
]
FAILING = {
    f"{{{FIRE}, expect: {{it: 15}}}}": "wrong-value",
    "{expect: {Unit: [v, u]}}": "wrong-value",
    "{expect: {u.hits: none}}": "wrong-value",
    "{expect: {drm(u): {is: 4, printed: 5, because: Wrong.}}}": "wrong-value",
    "{expect: {drm(u): {is: 5, printed: 5, because: Alike.}}}": "no-misprint",
    "{expect: {3/2: {is: 3:2, printed: 1.5, because: Alike.}}}": "no-misprint",
    "{do: fire(u), dice: [1]}": "too-few-dice",
    "{do: fire(u), dice: [1, 2, 3]}": "too-many-dice",
    "{do: fire(u), dice: [1, 7]}": "bad-answer",
    "{do: 1 + 1, dice: [1]}": "too-many-dice",
    f"{{{FIRE}, choices: [u]}}": "too-many-choices",
    "{do: turn(), choices: [pass]}": "too-few-choices",
    "{do: turn(), choices: [pass, [], side: blue]}": "too-many-choices",
    "{do: turn(), choices: [pass, []], victory: red}": "wrong-value",
    f"{{{FIRE}, victory: none}}": "wrong-value",
    f"{{{FIRE}, cites: [8.10]}}": "wrong-citations",
    f"{{{FIRE}, not_cites: [8.1]}}": "wrong-citations",
    f"{{{FIRE}}}, {{expect: {{u.hits: 2}}, cites: [8.1]}}": "wrong-citations",
    f"{{{FIRE}, not_cites: [8.2]}}": "unknown-section",
    f"{{{FIRE}, refused: 8.10}}": "not-refused",
    f"{{{FIRE}}}, {{do: fire(u), refused: 8.1}}": "not-refused",
    f"{{{FIRE}}}, {{do: fire(u)}}": "refused",
    f"{{{FIRE}, saw: [drm: 7, drm: 6]}}": "not-seen",
    f"{{{FIRE}, saw: [drm: 6, drm: 6]}}": "not-seen",
    f"{{{FIRE}, saw: [drm(v): 6]}}": "not-seen",
    f"{{{FIRE}, saw: [{{after: hit(u), expect: {{u.hits: 2}}}}]}}": "wrong-value",
    "{do: lost()}": "unknown",
    "{do: lost(), stops: gap}": "unknown",
    "{do: drm(u), stops: unknown}": "not-stopped",
    "{do: hit(u), expect: {it: 1}}": "misplaced",
    "{expect: {w.hits: 1}}": "unknown-name",
    "{expect: {max(1, 2): 2}}": "yaml",
    "{do: hit(u), expects: {u.hits: 9}}": "unknown-key",
    "{title: Nothing}": "missing-key",
}


@pytest.fixture
def results(make_ruleset):
    def run(steps):
        text = f"title: T\npieces: {{u: {{kind: Unit}}, v: {{kind: Unit}}}}\nsteps: {steps}"
        return hexlex.load(make_ruleset(RULES, {"examples/e.yaml": text}, "players: Side")).test()

    return run


@pytest.mark.parametrize("steps", PASSING)
def test_passing(results, steps):
    found = results(f"[{steps}]")
    assert (found.passed, found.diagnostics) == (1, [])
    assert len(found.misprints) == steps.count("printed")


@pytest.mark.parametrize("steps", FAILING)
def test_failing(results, steps):
    found = results(f"[{steps}]")
    assert (found.failed, [each.code for each in found.diagnostics]) == (1, [FAILING[steps]])


def test_an_example_needs_a_step(results):
    assert results("[]").failed == 1


@pytest.mark.parametrize(
    "step",
    [
        "expect:\n      @0101.height: 1",
        "expect:\n      {1, 2} - {1}: [2]",
        "expect:\n      {1, 2}: [1, 2]",
        "expect:\n      {n for n in 1..2}: [1, 2]",
        "expect: {max(1, 2): 2}",
        "expect: {count({u}): 1}",
        "do: {1, 2}",
        "do: {1} + {2}",
        "do: turn()\n    choices: [fire(u, v)]",
        "do: turn()\n    choices: [@0101]",
    ],
)
def test_where_yaml_needs_quotes_the_error_says_so(results, step):
    found = results(f"\n  - {step}").diagnostics[0]
    assert "quotes" in f"{found.message}; {found.suggestion}"
    assert found.line == 4 + step.count("\n")
