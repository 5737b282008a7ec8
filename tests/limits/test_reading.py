"""Small files that ask the readers and the checker for far more work than their size."""

import re
from dataclasses import fields

import pytest

import hexlex
from support import FORD, ROOT, faults, run, write_ruleset

UNIT = "kind Unit:\n var at: Place? = none\n xs: list of int = {}\n"


def lines(template, count, between="\n"):
    """The template for each `i` from 0, with `j` one more."""
    return between.join(template.format(i=i, j=i + 1) for i in range(count))


def in_section(*parts):
    return {"rules/main.rules": "\n".join(["[0] Top", *parts])}


def position(text, rules=UNIT):
    return {"rules/main.rules": rules, "scenarios/s.yaml": text}


TOO_MUCH_WORK = {
    "ordered amendments": in_section("rule f() -> int = 1", lines("modify f() to it + {i}", 600)),
    "replacements": in_section(lines("[{j}] S\nreplaces: [{i}]", 600)),
    "options": in_section(
        "rule f() -> int = 1",
        lines("[{j}] S\noption: o{i}\nreplaces: [0]\nrule f() -> int = 1", 40),
    ),
    "doubling records": in_section(
        "record R0: a: int", lines("record R{j}:\n a: R{i}\n b: R{i}", 60)
    ),
    "inherited fields": in_section(
        "kind K:", lines(" f{i}: int", 400), lines("kind K{i} is K", 400)
    ),
    "late types": in_section(
        "procedure f():",
        lines(" let a{i} = none", 201),
        lines(" set a{i} = a{j}", 200),
        " set a200 = 1",
    ),
    "cases": in_section(
        "rule f(n: int) -> int:\n match n:", f"  case {lines('{i}', 600, ', ')}: return 1"
    ),
    "crossed keys": in_section(
        f"table t({lines('a{i}: bool', 40, ', ')}) -> int:",
        f" |{lines('a{i}', 40, '|')}|v|",
        *(" |" + "*|" * n + "true|" + "*|" * (39 - n) + "1|" for n in range(40)),
    ),
    "spelled ranges": in_section(
        "table t(n: int) -> int:\n | n | v |",
        lines(" | {j}00000..{j}99999 | 1 |", 9),
        "rule f() -> int = count(rows(t))",
    ),
    "one file in many tables": in_section(lines('table t{i}(n: int) -> int from "t.csv"', 100))
    | {"t.csv": "n,v\n" + lines("{i},1", 200)},
    "listed ranges": position("pieces:\n" + lines("  u{i}: {{kind: Unit, xs: 1..9999}}", 20)),
    "pieces by fields": position(
        "pieces: {u: {kind: Unit, count: 2000}}", "kind Unit:\n" + lines(" f{i}: int = 1", 400)
    ),
    "long names": position(f"pieces:\n  {'u' * 900}: {{kind: Unit, count: 5000}}"),
}
TOO_DEEP = {
    "kinds": in_section("kind K0", lines("kind K{j} is K{i}", 30)),
    "records": in_section("record R0: a: int", lines("record R{j}: a: R{i}", 30)),
    "lists": in_section("procedure f():\n let a0 = 1", lines(" let a{j} = {{a{i}}}", 30)),
    "parameters": in_section(f"action f({lines('x{i} from 1..2', 30, ', ')}): pass"),
    "counters": {
        "rules/main.rules": UNIT,
        "counters.yaml": "c0: {kind: Unit}\n" + lines("c{j}: {{counter: c{i}}}", 30),
    },
    "scenarios": {"scenarios/s0.yaml": "title: First"}
    | {f"scenarios/s{n + 1}.yaml": f"scenario: s{n}" for n in range(30)},
}


def assert_refused(folder, limit, value):
    found = hexlex.check(folder, limits=hexlex.Limits(**{limit: value}))
    assert {each.code for each in found} == {"limit"}
    assert all(f"`{limit}`" in each.message and each.line for each in found)


@pytest.mark.parametrize("name", TOO_MUCH_WORK)
def test_work_is_metered(make_ruleset, name):
    manifest = "options:\n" + lines("  o{i}: An option.", 40)
    assert_refused(make_ruleset("", TOO_MUCH_WORK[name], manifest), "load_steps", 100_000)


@pytest.mark.parametrize("name", TOO_DEEP)
def test_chains_are_limited_and_the_limit_can_be_raised(make_ruleset, name):
    folder = make_ruleset("", TOO_DEEP[name])
    assert_refused(folder, "nesting", 20)
    assert faults(folder, limits=hexlex.Limits(nesting=40)) == []


def test_a_chain_of_rulesets_is_limited(tmp_path):
    write_ruleset(tmp_path / "r0")
    for n in range(30):
        folder = write_ruleset(tmp_path / f"r{n + 1}", manifest=f"extends: r{n}")
    assert_refused(folder, "nesting", 20)


@pytest.mark.parametrize(
    ("limit", "files"),
    [
        ("words", {f"rules/{n}.rules": f"enum E{n} = a{n}" for n in range(26)}),
        ("citations", in_section(lines("[{j}] S", 100))),
        ("citations", in_section("table t(n: int) -> int:\n|n|v|", lines("|{i}|1?|", 100))),
        ("citations", position("pieces:\n" + lines("  u{i}: {{kind: Unit, xs: '1?'}}", 101))),
        ("pieces", position("pieces:\n" + lines("  u{i}: {{kind: Unit}}", 101))),
        ("places", {f"maps/{name}.yaml": "grid: {columns: 8, rows: 8}" for name in "ab"}),
        ("yaml_nodes", position(f"title: &long {'a' * 2000}\noptions: [*long, *long]")),
    ],
)
def test_totals(make_ruleset, limit, files):
    assert_refused(make_ruleset("", files), limit, 100)


def test_regrouping_pieces_does_not_count_them_twice(make_ruleset):
    files = position("pieces: {u: {kind: Unit, count: 90}}")
    files["scenarios/t.yaml"] = "scenario: s\npieces: {u: {count: 100}}"
    assert faults(make_ruleset("", files), limits=hexlex.Limits(pieces=100)) == []


@pytest.mark.parametrize(
    "files",
    [
        in_section(lines("rule f{i}( =", 300)),
        in_section(lines("rule f{i}() -> int = g{i}()", 300)),
        {"counters.yaml": lines("c{i}: 1", 300)},
    ],
    ids=["syntax", "names", "yaml"],
)
def test_a_flood_of_errors_is_cut_short(make_ruleset, files):
    found = hexlex.check(make_ruleset("", files))
    assert [each.code == "too-many-errors" for each in found] == [False] * 200 + [True]


@pytest.mark.parametrize("typo", ["strenght_700", "trength_700", "strength_700x"])
def test_a_near_miss_is_found_among_many_names(make_ruleset, typo):
    files = in_section(lines("rule strength_{i}() -> int = 1", 800), f"rule f() -> int = {typo}()")
    (found,) = hexlex.check(make_ruleset("", files))
    assert found.suggestion == "did you mean `strength_700`?"


def test_a_message_quotes_only_so_much(make_ruleset):
    (found,) = hexlex.check(make_ruleset("[1] Long\nrule f() -> int = " + "x" * 100_000))
    assert len(found.message) <= 2000


# Each of these takes many minutes if it is read in quadratic time.
LONG_LINES = {
    "quotes": ('rule f() -> text = "' + '\\"' * 200_000, ["syntax"]),
    "accents": ("> a" + "\u0301" * 500_000 + "\u0316" * 500_000, []),
    "quotes in a cell": ('table t(n: int) -> list of text:\n|n|v|\n|1|"' + '\\"' * 200_000, []),
}


@pytest.mark.parametrize("name", LONG_LINES)
def test_long_lines(make_ruleset, name):
    text, codes = LONG_LINES[name]
    assert [code for *_, code in faults(make_ruleset("", in_section(text)))] == codes


@pytest.mark.parametrize(
    "template",
    [
        "[{j}] S\nrule r{j}(n: int) -> int = r{i}(n) + 1\nmodify r{i}(n) by 1 when n > {j}",
        "[{j}] S\nmodify r0(n) by 1 when n > {j}",
        "[{j}] S\nenum E{j} = a{j}\nrecord R{j}: e: E{j} = a{j}\nkind K{j}: r: R{j}",
    ],
    ids=["rules", "amendments", "types"],
)
def test_ordinary_sections_cost_a_fixed_number_of_steps_each(make_ruleset, template):
    files = in_section("rule r0(n: int) -> int = n", lines(template, 1000))
    limits = hexlex.Limits(load_steps=1000 * 100)
    assert hexlex.load(make_ruleset("", files), limits=limits).name == "sample"


@pytest.mark.parametrize("text", ["title: !%c0%80 a", "%TAG !e! %ed%a0%80\n---\ntitle: a"])
def test_a_yaml_tag_that_spells_no_text(make_ruleset, text):
    assert faults(make_ruleset("", position(text))) == [("scenarios/s.yaml", 1, "yaml")]


def test_line_breaks_that_only_yaml_counts_do_not_move_a_fault(make_ruleset):
    files = position('title: "a\u2028 b\x85 c"\nmap: lost\nabout: More.\n')
    assert faults(make_ruleset("", files)) == [("scenarios/s.yaml", 2, "unknown-map")]


def test_lanes_cannot_lie_far_apart(make_ruleset):
    grid = "grid: {columns: 2, rows: 2, low_rows: 1000000000000..1000000000001}"
    assert faults(make_ruleset("", {"maps/m.yaml": grid})) == [("maps/m.yaml", 1, "bad-value")]


def test_the_manual_lists_every_limit_with_its_default():
    manual = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| ([0-9,]+) \|", manual, re.MULTILINE)
    assert dict(rows) == {each.name: f"{each.default:,}" for each in fields(hexlex.Limits)}


def test_a_high_limit_sets_no_memory_aside():
    assert run("check", FORD, "--limit", f"file_bytes={10**15}").status == 0
