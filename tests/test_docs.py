"""The manual's commands print what it shows, its snippets run, and its links lead somewhere."""

import json
import re
import runpy
import shutil

import pytest

from manual.blocks import blocks_of, prose_of
from manual.reader import follow
from manual.shell import command_called, execute
from support import FORD, ROOT

PAGES = [
    ROOT / "README.md",
    ROOT / "CONTRIBUTING.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(
        each
        for top in ("editors", "examples", "rulesets")
        for each in ROOT.glob(f"{top}/*/README.md")
    ),
]
every_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix()
)


@every_page
def test_a_reader_sees_what_is_shown(page, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    follow(page)


@every_page
def test_commands_in_the_prose_exist(page):
    for name, rest in re.findall(r"`hexlex ([a-z]+)\b([^`]*)`", prose_of(page)):
        flags = {"--help"} | {
            flag for each in command_called(name).params for flag in each.opts + each.secondary_opts
        }
        assert {*re.findall(r"(?<![\w-])--[a-z-]+", rest)} <= flags, f"hexlex {name}{rest}"


def test_the_record_that_is_shown_is_real(tmp_path):
    (shown,) = blocks_of("docs/playing.md", "json")
    record = tmp_path / "ford.jsonl"
    execute(f"hexlex play '{FORD}' --random red --seed 3 --record '{record}'", ["b2 0202", "undo"])
    lines = zip(shown.text.splitlines(), record.read_text("utf-8").splitlines(), strict=True)
    for short, whole in lines:
        wanted, real = json.loads(short.replace("{...}", "null")), json.loads(whole)
        assert wanted.keys() == real.keys()
        for key in wanted.keys() - {"ruleset", "position", "rules"}:
            assert wanted[key] == real[key]


def test_the_script_asks_about_the_tank_shot(capsys):
    runpy.run_path(str(ROOT / "examples" / "tank_shot.py"))
    printed = capsys.readouterr().out
    assert "The result is wreck, by way of 3.2.4, 7.9" in printed
    assert "with grain in vN4, vN5, vO4, vO5" in printed


@every_page
def test_links_lead_somewhere(page):
    broken = []
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        path = page.parent / target if target else page
        headings = re.findall(r"^#+ (.*)", prose_of(path), re.M) if anchor else []
        anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
        if not path.exists() or (anchor and anchor not in anchors):
            broken.append(f"{target}#{anchor}")
    assert not broken
