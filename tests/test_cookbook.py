"""Each recipe works alone in a new ruleset: it checks clean, passes, and can be played."""

from dataclasses import replace
from itertools import groupby

import pytest

from manual.blocks import blocks_of
from manual.reader import Reader
from support import run

BLOCKS = [each for each in blocks_of("docs/cookbook.md") if "by" in each.marks]
RECIPES = {heading: list(blocks) for heading, blocks in groupby(BLOCKS, lambda each: each.heading)}


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe(name, monkeypatch, tmp_path):
    assert run("new", tmp_path / "mine").status == 0
    monkeypatch.chdir(tmp_path / "mine")
    reader = Reader()
    for block in RECIPES[name]:
        reader.take(replace(block, marks={}))
    assert len(reader.unused) == len(RECIPES[name]), "each block is a file"
    assert run("check", ".", "--json").json["diagnostics"] == []
    assert run("fmt", ".", "--check").status == 0

    tested = run("test", ".", "--coverage", "--json")
    assert (tested.json["passed"], tested.status) == (2, 0), run("test", ".").out
    own = {f"rules/{path.name}" for path in reader.unused}
    assert not [each for each in tested.json["coverage"]["missed"] if each["file"] in own]

    assert run("simulate", ".", "--games", 10, "--json").json["faults"] == []
