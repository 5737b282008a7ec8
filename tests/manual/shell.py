"""As much of a shell as the manual needs. `hexlex` runs in this process, for speed."""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import click

from hexlex.cli import main
from hexlex.cli.group import hexlex
from hexlex.files.ruleset import locate
from support import ROOT


def found(name):
    """A file of the reader's, else of the project's."""
    path = Path(name) if Path(name).exists() else ROOT / name
    assert path.exists(), f"there is no {name}"
    return path


def command_called(name):
    return hexlex.get_command(click.Context(hexlex), name)


def execute(line, typed=()):
    """The exit status, and all that is printed. The status is None if the line was only checked."""
    program, *words = shlex.split(line, comments=True)
    target = None
    if words[-2:-1] == [">"]:
        *words, _, target = words
    assert not {"|", "&&", ";", "<", ">"} & {*words}, "pipes and lists are not followed"
    assert program in _PROGRAMS, f"nothing checks the program `{program}`"
    out, err = io.StringIO(), io.StringIO()
    keys = io.StringIO("".join(each + "\n" for each in typed))
    with redirect_stdout(out), redirect_stderr(err if target else out), patch("sys.stdin", keys):
        status = _PROGRAMS[program](words)
    assert not keys.read(), "not all that is typed is read"
    if target:
        Path(target).write_text(out.getvalue(), "utf-8")
    return status, (err if target else out).getvalue()


def _hexlex(words):
    if words[0] in ("serve", "lsp") or "--watch" in words:  # These never end.
        given = command_called(words[0]).make_context(words[0], words[1:]).params
        for name in filter(None, [given.get("ruleset"), *given.get("rulesets", ())]):
            locate(name)
        return None
    with patch.dict(os.environ, HEXLEX_DEBUG="1"):
        return main(words)


def _pytest(words):
    settings = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST")}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *words],
        capture_output=True,
        text=True,
        env=settings | {"COLUMNS": "80"},
    )
    print(done.stdout + done.stderr, end="")
    return done.returncode


def _cd(words):
    os.chdir(*words)
    return 0


def _cat(words):
    print("".join(Path(each).read_text("utf-8") for each in words), end="")
    return 0


def _cp(words):
    source, target = (each for each in words if each != "-r")
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    (shutil.copytree if "-r" in words else shutil.copy)(found(source), target)
    return 0


def _pip(words):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    verb, wanted = (each for each in words if each not in ("-e", "--editable"))
    own = re.fullmatch(r"\.(?:\[(.+)\])?", wanted)
    assert verb == "install" and own, "only the project itself can be checked"
    assert {*filter(None, (own[1] or "").split(","))} <= {*project["optional-dependencies"]}


def _make(words):
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text("utf-8"), re.M)
    assert {each for each in words if "=" not in each} <= {*targets}


def _python(words):
    if words[0] == "-m":
        found(words[1].replace(".", "/"))
        return
    script = found(words[0]).read_text("utf-8")
    assert all(f'"{each}"' in script for each in words if each.startswith("--"))


_PROGRAMS = {
    "hexlex": _hexlex,
    "pytest": _pytest,
    "cd": _cd,
    "cat": _cat,
    "cp": _cp,
    "pip": _pip,
    "make": _make,
    "python": _python,
}
