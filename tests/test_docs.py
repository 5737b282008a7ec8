"""The manual's commands print what it shows, its Python runs, and its links lead somewhere."""

import re
import runpy
import shlex

import pytest

from support import ROOT, run

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.S | re.M)


SESSIONS = [
    pytest.param(command, shown, id=command)
    for page in (ROOT / "README.md", ROOT / "docs" / "commands.md")
    for command, _, shown in (block.partition("\n") for block in blocks(page, "console"))
]


@pytest.mark.parametrize(("command", "shown"), SESSIONS)
def test_a_command_prints_what_is_shown(monkeypatch, command, shown):
    """A line of three dots stands for any lines."""
    monkeypatch.chdir(ROOT)
    lines = ("(.*\n)*" if line == "..." else re.escape(line + "\n") for line in shown.splitlines())
    printed = run(*shlex.split(command)[2:]).out
    assert re.fullmatch("".join(lines), printed), printed


def test_the_python_page_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    for block in blocks(ROOT / "docs" / "python.md", "python"):
        exec(block, {})
    printed = capsys.readouterr().out
    assert "[3.5] Results" in printed
    assert printed.split()[-1] in ("blue", "red")


def test_the_script_asks_about_the_tank_shot(capsys):
    runpy.run_path(str(ROOT / "examples" / "tank_shot.py"))
    printed = capsys.readouterr().out
    assert "The result is wreck, by way of 3.2.4, 7.9" in printed
    assert "with grain in vN4, vN5, vO4, vO5" in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        path = page.parent / target if target else page
        headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M) if anchor else []
        anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
        if not path.exists() or (anchor and anchor not in anchors):
            broken.append(f"{target}#{anchor}")
    assert not broken
