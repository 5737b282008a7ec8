"""With the default limits, a real process refuses each runaway within 2 GiB, and says where."""

import re
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource")

ALIASES = "a0: &a0 [x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40)
)


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


def refusal(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", "hexlex", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        preexec_fn=cap_memory if sys.platform == "linux" else None,
        timeout=120,
    )
    assert done.returncode == 1
    (found,) = re.findall(r"^.*error\[.*", done.stdout, re.MULTILINE)
    return found


@pytest.mark.parametrize(
    ("code", "limit", "line"),
    [
        ("procedure f():\n while true: pass", "steps", 3),
        ("rule f() -> int = g(0)\nrule g(n: int) -> int = g(n + 1)", "call_depth", 3),
        ("procedure f():\n let n = 3\n while true: set n = n * n", "digits", 4),
        ("procedure f():\n let xs = {1}\n while true: set xs += xs", "list_length", 4),
        ("rule f() -> int = " + "(" * 5000 + "1" + ")" * 5000, "nesting", 2),
    ],
    ids=["loop", "recursion", "squaring", "doubling", "brackets"],
)
def test_rules(make_ruleset, code, limit, line):
    found = refusal("explain", make_ruleset("[1] Runaway\n" + code), "f()")
    assert re.fullmatch(rf"rules/main.rules:{line}:.*\[limit\].*`{limit}`.*\[1\] Runaway\)", found)


@pytest.mark.parametrize(
    ("file", "text", "limit"),
    [
        ("maps/vast.yaml", "grid: {columns: 90000, rows: 90000}", "places"),
        ("counters.yaml", ALIASES, "yaml_nodes"),
    ],
    ids=["grid", "aliases"],
)
def test_data(make_ruleset, file, text, limit):
    found = refusal("check", make_ruleset(files={file: text}))
    assert re.match(rf"{file}:[0-9]+:.*\[limit\].*`{limit}`", found)


def test_an_extends_cycle(make_ruleset):
    found = refusal("check", make_ruleset(manifest="extends: ."))
    assert found.startswith("ruleset.yaml:4:10: error[extends-cycle]")


def test_a_text_of_megabytes_needs_no_gigabytes(make_ruleset):
    folder = make_ruleset('[1] Long\nrule f() -> int = "' + "a" * 7_900_000 + '"')
    assert "error[type-mismatch]" in refusal("check", folder)
