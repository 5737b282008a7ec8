"""Rules that would run or grow for ever stop with a diagnostic that names the limit."""

import pytest

from support import faults, run

RULES = """
    enum Side = blue
    var text: text = "ab"
    [1] Runaways
    rule deep(n: int) -> int = deep(n + 1)
    rule down(n: int) -> int = 0 if n == 0 else 1 + down(n - 1)
    rule wide(n: int, k: int) -> int =
        1 if n == 0 else wide(n - 1, 2 * k) + wide(n - 1, 2 * k + 1)
    procedure spin():
        while true: pass
    procedure again(): do again()
    procedure square():
        let n = 3
        while true: set n = n * n
    procedure double():
        let n = 3
        while true: set n += n
    procedure halve():
        let n = 1/2
        while true: set n = n * n
    procedure lengthen():
        let xs = {1}
        while true: set xs += xs
    procedure ramble():
        while true: set text = "{text}{text}"
    procedure forced():
        while true: choose x from {1} by blue
    procedure rolling():
        while true: roll x = d6
    procedure heap(): roll xs = pool(10 ** 9, d6)
    procedure echo(): pass
    after echo(): do echo()
    rule nest() -> int:
        let row = 1..100
        let square = {row for x in row}
        return count(distinct({{square for x in row}}))
    procedure chatter():
        for n in 1..11: set text += text
        for n in 1..1000: note text
"""


@pytest.fixture(scope="module")
def game(make_game):
    board = "grid: {columns: 8, rows: 8}"
    limits = {"steps": 50_000, "list_length": 5_000, "answers": 100}
    return make_game(RULES, "map: board", board, manifest="players: Side", **limits)


@pytest.mark.parametrize(
    ("question", "limit"),
    [
        ("deep(0)", "call_depth"),
        ("again()", "call_depth"),
        ("echo()", "call_depth"),
        ("wide(60, 0)", "steps"),
        ("spin()", "steps"),
        ("count(1 for a in 1..999 for b in 1..999 for c in 1..999)", "steps"),
        ("routes(@0101, @0808)", "steps"),
        ("square()", "digits"),
        ("double()", "digits"),
        ("halve()", "digits"),
        ("9 ** 9 ** 9", "digits"),
        ("1..10 ** 12", "list_length"),
        ("lengthen()", "list_length"),
        ("ramble()", "list_length"),
        ("forced()", "answers"),
        ("rolling()", "answers"),
        ("heap()", "dice"),
    ],
)
def test_runaways(game, question, limit):
    answer = game.ask(question, seed=1)
    assert answer.error == "limit"
    assert f"`{limit}`" in answer.message


@pytest.mark.parametrize("question", ["nest()", "chatter()"])
def test_sharing_a_large_value_does_not_make_it_free(game, question):
    assert game.ask(question).error == "limit"


def test_deep_recursion_within_the_limit_is_explained(make_ruleset):
    folder = make_ruleset(RULES, manifest="players: Side")
    assert run("explain", folder, "down(900)").out.startswith("down(900) = 900")
    result = run("explain", folder, "down(900)", "--json")
    assert (result.status, '"value": 900' in result.out) == (0, True)


def nested(head, depth):
    lines = (" " * level + head.format(level) for level in range(1, depth + 1))
    return (
        "procedure f() -> int:\n" + "\n".join(lines) + f"\n{' ' * (depth + 1)}return 1\n return 1"
    )


LARGE = {
    "brackets": "rule f() -> int = " + "(" * 3000 + "1" + ")" * 3000,
    "terms": "rule f() -> int = 1" + " * 1" * 3000,
    "few terms": "rule f() -> int = 1" + " * 1" * 150,
    "signs": "rule f() -> int = " + "- " * 3000 + "1",
    "conjuncts": "rule f() -> int = 1 if true" + " and true" * 2000 + " else 0",
    "comparisons": "rule f() -> int = 1 if 1" + " <= 1" * 1000 + " else 0",
    "filters": "rule f() -> int = count(1 for x in {1}" + " if true" * 1500 + ")",
    "fors": "rule f() -> int = count(1" + "".join(f" for x{n} in {{1}}" for n in range(25)) + ")",
    "elifs": "rule f() -> int:\n if false: return 0\n"
    + " elif false: return 0\n" * 1200
    + " return 1",
    "cases": "rule f() -> int:\n match 1:\n"
    + "".join(f"  case {n}: return {n}\n" for n in range(1200)),
    "loops": nested("for x{} in 1..1:", 25),
    "few loops": nested("for x{} in 1..1:", 15),
    "ifs": nested("if true:", 150),
    "digits": "rule f() -> int = 1 + 0 * " + "9" * 5000,
    "dice": "procedure f() -> int:\n if false: roll x = " + "9" * 5000 + "d6\n return 1",
    "range": "rule f() -> 1.." + "9" * 5000 + " = 1",
    "types": "var x: " + "list of " * 1000 + "int = {}\nrule f() -> int = 1",
}


@pytest.mark.parametrize("name", LARGE)
def test_what_is_too_large_for_python_runs_or_is_refused_at_its_line(make_ruleset, name):
    result = run("explain", make_ruleset("[1] Large\n" + LARGE[name]), "f()", "--json")
    if result.status == 0:
        assert result.json["value"] == 1
    else:
        assert set(result.codes) <= {"limit", "syntax"}
        assert all(each["line"] for each in result.json["diagnostics"])


@pytest.mark.parametrize(
    ("limit", "files"),
    [
        ("file_bytes", {"rules/long.rules": "#" * 200}),
        ("pieces", {"scenarios/s.yaml": "pieces: {u: {kind: Unit, count: 1000000000000}}"}),
        ("places", {"maps/m.yaml": "grid: {columns: 99, rows: 99}"}),
        (
            "table_cells",
            {"rules/t.rules": "[1] T\ntable t(n: int) -> int:\n" + " | n | v |\n" * 60},
        ),
    ],
)
def test_limits_on_files(make_ruleset, limit, files):
    result = run("check", make_ruleset("kind Unit", files), "--limit", f"{limit}=100", "--json")
    assert result.codes == ["limit"]
    assert f"`{limit}`" in result.json["diagnostics"][0]["message"]


def test_a_link_out_of_the_folder_is_not_followed(make_ruleset, tmp_path):
    (tmp_path / "outside.rules").write_text("[2] Outside\n")
    folder = make_ruleset("[1] Inside")
    (folder / "rules" / "link.rules").symlink_to(tmp_path / "outside.rules")
    assert faults(folder) == [("rules/link.rules", 1, "outside-folder")]
