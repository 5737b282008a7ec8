"""`pytest --hexlex`, as a user runs it."""

import subprocess
import sys

import pytest

from manual.shell import execute
from support import write_files, write_ruleset


def example(value):
    return f"title: An example\nsteps: [{{expect: {{f(): {value}}}}}]"


@pytest.fixture(autouse=True)
def _project(monkeypatch, tmp_path):
    examples = {
        "examples/right.yaml": example(1),
        "examples/wrong.yml": example(2),
        "examples/misprint.yaml": example("{is: 1, printed: 3, because: A slip.}"),
        "examples/torn.yaml": "title: [",
        "examples/.hidden.yaml": example(2),
        "scenarios/start.yaml": "title: No example",
    }
    write_ruleset(tmp_path / "game", "[1] One\nrule f() -> int = 1", examples)
    both = {"examples/a.yaml": example(1), "examples/b.yaml": example(1)}
    write_ruleset(tmp_path / "broken", "[1] One\nrule f() -> int = true", both)
    write_files(tmp_path, {"examples/other.yaml": "{}", "test_own.py": "def test_own(): pass"})
    monkeypatch.chdir(tmp_path)


def test_each_example_is_a_test():
    status, printed = execute("pytest --hexlex -q --strict-markers -m hexlex")
    assert status == 1 and "4 failed, 2 passed, 1 deselected" in printed
    assert "FAILED game/examples/wrong.yml::wrong" in printed
    assert "  expected  2\n  got       1\n  f() = 1  [1] One" in printed
    assert "examples/torn.yaml:1:" in printed
    assert "\nrules/main.rules:2:19: error[type-mismatch]" in printed
    assert "the rules have errors" in printed
    assert "misprint.yaml::misprint: f() is 1, printed as 3" in printed
    assert "Traceback" not in printed and "pytest_plugin" not in printed


def test_unasked_it_does_nothing_and_imports_nothing_heavy():
    script = (
        "import sys, pytest; pytest.main(['-q']); "
        "print(sorted({'hexlex.pytest_plugin', 'hexlex.runtime', 'lark', 'yaml', 'rich', 'click'}"
        " & {*sys.modules}))"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "\n1 passed" in printed
    assert printed.splitlines()[-1] == "['hexlex.pytest_plugin']"
