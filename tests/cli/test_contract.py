"""What all the commands promise: exit statuses, one JSON object, and a terminal left unharmed."""

import os
import re
import subprocess
import sys

import pytest

from support import FORD, run

COMMANDS = [("list",), ("check",), ("test",), ("explain", "1"), ("cite", "1")]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda each: each[0])
class TestEveryCommand:
    def test_nothing_to_read(self, command, tmp_path):
        for missing in (tmp_path, tmp_path / "absent"):
            result = run(command[0], missing, *command[1:], "--json")
            assert (result.status, result.codes) == (2, ["no-ruleset"])

    def test_wrong_usage(self, command):
        result = run(command[0], FORD, *command[1:], "--jsn")
        assert (result.status, result.out) == (2, "")
        assert "--json" in result.err
        assert run(command[0], FORD, *command[1:], "--json", "--limit", "steps").codes == ["usage"]

    def test_a_ruleset_at_fault(self, command, make_ruleset):
        folder = make_ruleset("[1] T\nrule f() -> int = true")
        result = run(command[0], folder, *command[1:], "--json")
        (found,) = result.json["diagnostics"]
        keys = ("severity", "code", "file", "line", "column")
        assert [found[key] for key in keys] == ["error", "type-mismatch", "rules/main.rules", 2, 19]
        assert (result.status, result.err, bool(found["message"])) == (1, "", True)

    def test_an_unknown_option(self, command):
        result = run(command[0], FORD, *command[1:], "--option", "mudd")
        assert result.status == 1
        assert "`mud`" in result.out + result.err

    def test_help(self, command):
        result = run(command[0], "--help")
        assert (result.status, "--json" in result.out) == (0, True)


@pytest.mark.parametrize(
    "arguments", [(), ("chek",), ("check",), ("explain", FORD), ("cite", FORD)]
)
def test_missing_words_are_wrong_usage(arguments):
    assert run(*arguments).status == 2


ODD = "\x1b[2J\x07\x9b\u202e[/bold]"
ESCAPED = r"\e[2J\a\x9b\u202e[/bold]"
RAW = re.compile(r"\x1b\[2J|[\x00-\x08\x0b-\x1a\x1c-\x1f\x7f-\x9f\u202e]")


@pytest.mark.parametrize("colour", ["", "1"])
@pytest.mark.parametrize(
    "arguments",
    [
        ("list",),
        ("check",),
        ("test",),
        ("cite", "1"),
        ("cite", ODD),
        ("explain", "p()", "--full", "--prose"),
        ("explain", "p()", "--strict"),
        ("explain", "lost()"),
        ("explain", ODD),
        ("explain", "1", "--position", ODD),
        ("explain", "1", "--option", ODD),
        ("explain", "1", f"--{ODD}"),
        ("explain", "1", "2", ODD),
        ("explain", "--example", "e"),
    ],
)
def test_control_characters_never_reach_the_terminal(make_ruleset, monkeypatch, arguments, colour):
    monkeypatch.setenv("FORCE_COLOR", colour)
    rules = f"""
        [1] Title {ODD}
        > Prose {ODD}
        assumed: Why {ODD}
        procedure p(): note "{ODD}"  # {ODD}
        rule lost() -> int = unknown("{ODD}")
    """
    files = {
        "examples/e.yaml": f'title: "{ESCAPED}"\nsteps: [{{do: p()}}, {{do: lost()}}]',
        "scenarios/\x1b[2J.yaml": f'"{ESCAPED}": 1',
    }
    folder = make_ruleset(rules, files, f'options: {{odd: "{ESCAPED}"}}')
    for form in ((), ("--json",)):
        result = run(arguments[0], folder, *arguments[1:], *form)
        printed = result.out + result.err
        assert (RAW.findall(printed), "internal" in printed) == ([], False)
        assert printed


def in_a_process(*arguments, **environment):
    command = [sys.executable, "-m", "hexlex", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


def test_a_game_does_not_depend_on_hash_order():
    arguments = ("explain", FORD, "play()", "--position", "crossing", "--seed", 1, "--json")
    one, other = (in_a_process(*arguments, PYTHONHASHSEED=seed) for seed in "12")
    assert (one.returncode, one.stdout) == (0, other.stdout)


def test_a_terminal_that_only_has_ascii():
    done = in_a_process("explain", FORD, "--example", "assault", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"\\u" not in done.stdout


def test_the_status_reaches_the_shell():
    assert in_a_process("cite", FORD, "9.9").returncode == 1
