"""The hunt in `check`: each finding is real, and sound rules give none."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from support import RULESETS, run, tidy, write_ruleset

HEAD = """\
enum Side = blue, red
enum Weather = fair, rain, snow
record Shot:
    range: int
    aimed: bool
var weather: Weather = fair
var night: bool = false
var turn: int = 1
var points(side: Side): 0..3 = 0
"""
OPTIONS = "options: {a: A, b: B, c: C, d: D, e: E, f: F}\n"


def amended(signature, *lines, value="0"):
    """A rule `f` in [1], with each further line in a section of its own."""
    sections = (f"[{number}] More\n{line}\n" for number, line in enumerate(lines, 2))
    own = f" = {value}" if value else ""
    return f"{HEAD}[1] Rule\nrule f({signature}) -> number{own}\n" + "".join(sections)


def check(folder, *flags):
    checked = run("check", folder, *flags, "--json")
    assert checked.status == bool(checked.codes), checked.out
    return checked


def explained(folder, finding, *flags):
    return run("explain", folder, finding["witness"], *finding["witness_flags"], *flags)


def assert_reproduced(folder, code, *flags):
    (finding,) = check(folder, *flags).json["diagnostics"]
    assert (finding["code"], finding["severity"]) == (code, "error")
    shown = explained(folder, finding, "--json").json["diagnostics"][0]
    assert (shown["code"], shown["message"]) == (code, finding["message"])
    return finding


@pytest.mark.parametrize(
    ("signature", "one", "other"),
    [
        ("x: 1..6", "x >= 4", "x <= 4"),
        ("x: int", "x >= 1000", "x < 1001"),
        ("x: int", "x < -40", "x > -42"),
        ("x: int?", "x == none", "x != 3"),
        ("x: number", "x > 1:2", "x < 0.51"),
        ("x: text", 'x != "88LL"', 'x != "a \\{b\\} \\"c\\""'),
        ("x: Shot", "x.range > 12 and x.aimed", "x.range < 14"),
        ("x: Weather", "x >= rain", "weather == snow and night"),
        ("x: Side", "points(x) == 3", "points(red) < points(blue)"),
        ("x: int", "x + 500 > turn + 7000", "turn > 31000"),
        ("x: list of int", "7 in x", "count(x) == 1"),
    ],
)
def test_overrides_that_disagree(make_ruleset, signature, one, other):
    lines = f"override f(x) to 1 when {one}", f"override f(x) to 2 when {other}"
    finding = assert_reproduced(make_ruleset(amended(signature, *lines)), "conflict")
    assert finding["sections"] == ["2", "3"]


def test_to_lines_whose_order_matters(make_ruleset):
    lines = "modify f(x) to it * 2 when x > 2", "modify f(x) to ceil(it / 2) when x < 6"
    folder = make_ruleset(amended("x: 1..6", *lines, value="x"))
    assert assert_reproduced(folder, "conflict")["witness"] == "f(3)"
    assert run("explain", folder, "f(4)", "--json").json["value"] == 4


@pytest.mark.parametrize(
    ("rules", "witness"),
    [
        (
            amended(
                "x: int", "override f(x) to 1 when x < 7", "override f(x) to 2 when x > 7", value=""
            ),
            "f(7)",
        ),
        (
            "[1] R\nrule f(x: 1..6) -> int:\n    match x:\n        case 1..4, 6: return 1\n",
            "f(5)",
        ),
    ],
    ids=["no override", "no case"],
)
def test_gaps(make_ruleset, rules, witness):
    assert assert_reproduced(make_ruleset(rules), "gap")["witness"] == witness


PIECES = """
    kind Unit:
        heavy: bool
        var tired: bool = false
    var side: bool
    [1] Speed
    always count(Unit) > 0
    rule speed(u: Unit) -> int = 4
    [2] Heavy
    override speed(u) to 2 when u.heavy
    [3] Tired
    override speed(u) to 1 when u.tired
"""


def test_a_rule_about_pieces_is_tried_in_the_positions(make_ruleset):
    start = "state: {side: true}\npieces: {u1: {kind: Unit, heavy: true, tired: %s}}"
    folder = make_ruleset(PIECES, {"scenarios/start.yaml": start % "true"})
    assert assert_reproduced(folder, "conflict")["witness"] == "speed(u1)"
    rested = make_ruleset(PIECES, {"scenarios/start.yaml": start % "false"})
    assert assert_reproduced(rested, "conflict")["sections"] == ["2", "3"]
    apart = tidy(PIECES) + "always not any(u.heavy and u.tired for u in Unit)\n"
    sound = check(make_ruleset(apart, {"scenarios/start.yaml": start % "false"}), *BRIEFLY)
    assert (sound.codes, [each["rule"] for each in sound.json["unsearched"]]) == ([], ["speed"])


BRIEFLY = ("--limit", "steps=2000000")
ON_A_MAP = """\
enum Terrain = clear, woods
kind Place:
    terrain: Terrain = clear
kind Edge:
    road: bool = false
kind Unit:
    var at: Place? = none
[1] Moving
rule cost(a: Place, b: Place) -> int = 1
action move(u from Unit, to from neighbours(u.at)) by blue:
    roll die = d6
    do enter(u, to, die)
procedure enter(u: Unit, to: Place, die: int): set u.at = to
"""


@pytest.mark.parametrize(
    ("more", "code"),
    [
        (
            "override cost(_, b) to 2 when b.terrain == woods\n"
            "[3] C\noverride cost(a, b) to 0 when edge(a, b).road",
            "conflict",
        ),
        (
            "instead of move(u, _) when count(Unit at u.at) > 2: pass\n"
            "[3] C\ninstead of move(_, to) when to.terrain == woods: pass",
            "conflict",
        ),
        ("after move(u, _):\n    roll die = d6\n    match die:\n        case 1..5: pass", "gap"),
    ],
    ids=["places", "triggers", "an action's match"],
)
def test_positions_are_made_up_where_there_is_none(make_ruleset, more, code):
    files = {"maps/field.yaml": "grid: {columns: 3, rows: 3}"}
    rules = f"enum Side = blue, red\n{ON_A_MAP}[2] B\n{more}\n"
    assert_reproduced(make_ruleset(rules, files), code, *BRIEFLY)


@pytest.mark.parametrize("signature", ["x: int", "x: Unit"])
def test_a_fault_that_needs_options_is_a_warning(make_ruleset, signature):
    lines = "option: a\noverride f(x) to 1", "option: b\noverride f(x) to 2 when night"
    rules = "kind Unit:\n    size: int\n" + amended(signature, *lines)
    folder = make_ruleset(rules, manifest=OPTIONS)
    checked = run("check", folder, "--json", *BRIEFLY)
    (finding,) = checked.json["diagnostics"]
    assert (checked.status, finding["severity"]) == (0, "warning")
    assert finding["message"].startswith("with the options a and b, ")
    assert explained(folder, finding, "--json").codes == ["conflict"]
    known = make_ruleset(rules + "# known conflict\n", manifest=OPTIONS)
    assert check(known, *BRIEFLY).codes == []
    assert_reproduced(known, "conflict", "--option", "a", "--option", "b", *BRIEFLY)


def test_rules_that_need_a_position_are_still_searched(make_ruleset):
    rules = tidy(PIECES).replace("to 1 when", "to 2 when")
    rules += "rule f(x: 1..3) -> int\noverride f(x) to 1 when x < 3 or side\n"
    start = "state: {side: true}\npieces: {u1: {kind: Unit, heavy: false}}"
    assert_reproduced(make_ruleset(rules, {"scenarios/start.yaml": start}), "gap")


@pytest.mark.parametrize(
    ("signature", "lines"),
    [
        ("x: 1..6", ["modify f(x) by 1 when x > 6"]),
        ("x: int", ["modify f(x) by 1 when 3 < x < 4"]),
        ("x: 0..", ["modify f(x) by 1 when x < 0"]),
        ("x: int", ["modify f(x) by 1 when x > turn and turn - x > 0"]),
        ("x: number, y: number", ["modify f(x, y) by 1 when x > y + 1 and x < y"]),
        ("x: text", ['modify f(x) by 1 when x == "a" and x in {"b", "c"}']),
        ("x: Shot", ["modify f(x) by 1 when x.aimed and x.range in 1..3 and x.range > 3"]),
        ("x: Weather", ["modify f(x) by 1 when night and x == snow and x < rain"]),
        ("x: int", ["override f(x) to 1 when x > 9", "override f(x) to 2 when x > 5 despite [2]"]),
    ],
)
def test_amendments_that_can_never_apply(make_ruleset, signature, lines):
    folder = make_ruleset(amended(signature, *lines))
    (finding,) = check(folder).json["diagnostics"]
    assert (finding["code"], finding["sections"]) == ("never-applies", ["2"])
    shown = explained(folder, finding, "--json")
    assert (shown.status, "2" in shown.json["citations"]) == (0, False)
    assert "[2]" in explained(folder, finding).out


@pytest.mark.parametrize(
    ("signature", "when"),
    [
        ("x: int, y: int", "x * x == 1369"),
        ("x: int, y: int", "x % 97 == 55 and x % 89 == 3"),
        ("x: int, y: int", "x + y == 1000 and x - y == 246"),
        ("x: int, y: int", "x + 500 == y + 70 and y == 10000"),
        ("x: int, y: int", "x + 1000 + 200 + 30 == 0"),
        ("x: int, y: int", "1000 < x - 300 < y - 40 < 1002 + 1"),
        ("x: int, y: int", "x > 2 ** 20"),
        ("x: int, y: 1..6", "x == y * 1000"),
        ("x: int, y: int", "x > turn + 700 and turn > y + 9000 and y > 50000"),
        ("x: int, y: int", "abs(x - y) > 500 and min(x, y) > 700"),
        ("x: int, y: int", "count(n for n in 1..40 if n * n < x) == 30"),
        ("x: number, y: number", "0 < x and x < y and y < 0.001"),
        ("x: number, y: int", "y < x < y + 0.001 and x > 77"),
        ("x: number, y: number", "x * 7 == 1"),
        ("x: number, y: number", "x in 1..9 and 4.5 < x < 5.5"),
        ("x: number, y: bool", "x + 0.3 in 1..9 and 3 < x < 5"),
        ("x: text, y: text", "x != y"),
        ("x: text, y: text", '"{x}!" == "go!"'),
        ("x: text, y: Side", "x == title(y)"),
        ("x: Shot, y: bool", "x == Shot(range=40 * 40, aimed=y)"),
        ("x: 0..100000, y: bool", "x // 1000 == 77 and y"),
        ("x: list of int, y: bool", "count(x) > 5"),
        ("x: bool, y: bool", "late()"),
        ("x: int, y: bool", "x == limit(y)"),
        ("x: bool, y: bool", "points(blue) == 3 and points(red) == 2"),
    ],
)
def test_an_amendment_that_applies_far_from_any_constant_is_not_blamed(
    make_ruleset, signature, when
):
    helpers = "rule late() -> bool = turn * turn > 99999\nrule limit(y: bool) -> int = 77 * 91"
    rules = amended(signature, f"modify f(x, y) by 1 when {when}", helpers)
    assert check(make_ruleset(rules)).codes == []


SOUND = {
    "overrides that agree": amended(
        "x: int", "override f(x) to 4 when x >= 4", "override f(x) to x when x <= 4"
    ),
    "one prevails": amended(
        "x: int", "override f(x) to 1 when x > 1", "override f(x) to 2 when x > 5 despite [2]"
    ),
    "lines that commute": amended(
        "x: int", "modify f(x) to it * 2", "modify f(x) to it / 3", value="x"
    ),
    "a stated order": amended("x: int", "modify f(x) to it * 2", "modify f(x) to it + 1 after [2]"),
    "an invariant keeps them apart": amended(
        "x: bool",
        "override f(x) to 1 when night",
        "override f(x) to 2 when weather == snow",
        "always not (night and weather == snow)",
    ),
    "an invariant closes the gap": amended(
        "x: bool", "override f(x) to 1 when turn > 0", "always turn >= 1", value=""
    ),
    "an unknown value": amended(
        "x: int", 'override f(x) to 1 when x > 3 and unknown("the rest")', value="1 / x"
    ),
    "endless recursion": amended("x: int", "modify f(x) by 1 when x == 3", value="f(x + 1)"),
    "a forbid that lifts far away": """
        [1] Rule
        rule may(x: int) -> bool = false
        [2] Never near
        forbid may(x) when x * x < 1000 * 1000 * 1000
        [3] Far
        override may(x) to true when x > 0
    """,
    "a permit whose forbid was replaced": """
        [1] Rule
        rule may(x: 1..6) -> bool = true
        [2] Ban
        forbid may(x) when x > 3
        [3] Exception
        permit may(x) when x == 6 despite [2]
        [4] Errata
        replaces: [2]
    """,
    "a table with open keys": """
        [1] Rule
        table cost(n: int) -> int:
            | n    | cost |
            | 1..3 | 1    |
        [2] More
        modify cost(n) by 1 when n == 2
    """,
    "waiting for an option": amended(
        "x: bool",
        "modify f(x) by 1 when level() == 2",
        "rule level() -> int = 0",
        *(f"option: {name}\nmodify level() by 1" for name in "ab"),
    ),
    "waiting for five options": amended(
        "x: bool",
        "modify f(x) by 1 when level() == 5",
        "rule level() -> int = 0",
        *(f"option: {name}\nmodify level() by 1" for name in "abcde"),
    ),
    "set aside while an option is off": amended(
        "x: bool", "override f(x) to 1", "option: not a\noverride f(x) to 2 despite [2]"
    ),
}


@pytest.mark.parametrize("name", SOUND)
def test_sound_rules_give_no_finding(make_ruleset, name):
    assert check(make_ruleset(SOUND[name], manifest=OPTIONS)).codes == []


def test_a_variant_may_leave_an_inherited_amendment_idle(tmp_path):
    base = amended("x: bool", "modify f(x) by 1 when dark()", "rule dark() -> bool = night")
    write_ruleset(tmp_path / "base", base)
    variant = "[9] Midnight sun\noverride dark() to false\n"
    assert check(write_ruleset(tmp_path / "variant", variant, manifest="extends: base")).codes == []


@pytest.mark.parametrize("seed", range(40))
def test_never_applies_is_said_exactly_when_brute_force_finds_no_case(make_ruleset, seed):
    random, is_whole = Random(seed), seed % 2

    def comparison():
        left, right = random.sample(["x", "y", str(random.randint(-2, 2))], 2)
        sign = random.choice(["<", "<=", "==", "<", ">"])
        return f"{left} + {random.randint(0, 2)} {sign} {right} - {random.randint(0, 1)}"

    when = " and ".join(comparison() for _ in range(3))
    grid = range(-14, 15) if is_whole else [Fraction(n, 4) for n in range(-44, 45)]
    holds = eval(f"lambda x, y: {when}")
    possible = any(holds(x, y) for x, y in product(grid, grid))
    signature = "x: int, y: int" if is_whole else "x: number, y: number"
    folder = make_ruleset(amended(signature, f"modify f(x, y) by 1 when {when}"))
    assert check(folder).codes == ([] if possible else ["never-applies"]), when


@pytest.mark.parametrize(
    ("signature", "lines", "why"),
    [
        ("x: int", ["modify f(x) by 1 when x * x == 2"], "cannot prove"),
        ("x: int", ["override f(x) to 1 when x % 2 == 0", "override f(x) to 1"], "may miss"),
        ("x: 1..150, y: 1..150, z: 1..150", ["modify f(x, y, z) by 1"], "only a sample"),
        ("x: int", ["override f(x) to x", "override f(x) to min(x, 10 ** 12)"], "calculates"),
        ("x: bool", [f"option: {n}\nmodify f(x) by 1" for n in "abcdef"], "too many settings"),
        (
            "x: bool",
            ["override f(x) to 1", "override f(x) to 2 when night", "always turn > 5 or not night"],
            "break an invariant",
        ),
    ],
)
def test_it_says_what_it_could_not_search(make_ruleset, signature, lines, why):
    folder = make_ruleset(amended(signature, *lines), manifest=OPTIONS)
    (unsearched,) = check(folder).json["unsearched"]
    assert unsearched["rule"] == "f"
    assert why in unsearched["why"]


@pytest.mark.parametrize(
    ("value", "lines", "code", "witness"),
    [
        # 13 is capped to 12 and then cut to 11, or cut to 12 and left there.
        ("x // 3", ["modify f(x) to min(it, 12)", "modify f(x) to it - it // 10"], "conflict", 39),
        ("0", ["override f(x) to x // 7", "override f(x) to min(x // 7, 30)"], "conflict", 217),
        ("", ["override f(x) to 1 when x % 40 != 27 or x < 100"], "gap", 107),
        ("", ["override f(x) to 1 when x // 900 != 700"], "gap", 630_000),
    ],
)
def test_faults_that_arithmetic_hides(make_ruleset, value, lines, code, witness):
    folder = make_ruleset(amended("x: int", *lines, value=value))
    assert assert_reproduced(folder, code)["witness"] == f"f({witness})"


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ("rule g(x: int) -> int\noverride g(x) to 1 when x * x != 7 ** 14", "may miss"),
        ("rule g(x: 0..) -> int:\n    match x // 7 ** 14:\n        case 0: return 1", "calculates"),
        ("procedure g(x: int):\n    match x * 0:\n        case 0: pass", "not rule one out"),
        ("rule g() -> int = sum(n * n for n in 1..90000 if n > 1)\nmodify g() by 1", "stopped"),
    ],
)
def test_no_rule_is_passed_over_in_silence(make_ruleset, rules, why):
    found = check(make_ruleset(f"[1] Rule\n{rules}\n", manifest=OPTIONS)).json
    (unsearched,) = found["unsearched"]
    assert (found["diagnostics"], unsearched["rule"]) == ([], "g")
    assert why in unsearched["why"]


def test_the_whole_hunt_has_one_budget(make_ruleset):
    slow = "rule slow(n: int) -> int = sum(a * b % c for a in 1..n for b in 1..n for c in 1..n)"
    others = (f"rule g{i}(x: bool) -> int = slow(99)\nmodify g{i}(x) by 1" for i in range(9))
    checked = check(make_ruleset(amended("x: bool", slow, *others)), "--limit", "steps=200000")
    last = checked.json["unsearched"][-1]
    assert (checked.codes, last["rule"]) == ([], "g8")
    assert "--limit steps" in last["why"]


def test_the_printed_kill_numbers_overlap():
    finding = assert_reproduced("aslsk3", "conflict", "--option", "as_printed")
    assert "possible_shock" in finding["message"]


@pytest.mark.parametrize("folder", RULESETS, ids=lambda each: each.name)
def test_our_own_rulesets_are_clean(folder):
    assert check(folder).codes == []


def test_a_partial_search_is_owned_up_to_in_the_verdict(make_ruleset):
    rules = "[1] A\nrule f(x: int) -> int = x\n[2] B\noverride f(x) to 0 when x * x == 49\n"
    rules += "[3] C\noverride f(x) to 1 when x // 3 == 1000003\n"
    assert "no errors found, in a partial search" in run("check", make_ruleset(rules)).out
