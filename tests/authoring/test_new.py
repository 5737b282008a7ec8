"""`hexlex new`: a ruleset that works at once, and harms nothing."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

import hexlex
from support import run, write_files

BOARDS = pytest.mark.parametrize("flags", [(), ("--areas",)], ids=["hexes", "areas"])


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@BOARDS
def test_it_checks_clean_passes_its_example_and_plays(tmp_path, flags):
    folder = tmp_path / "deep" / "mine"
    made = run("new", folder, *flags, "--json")
    written = [path for path in folder.rglob("*") if path.is_file()]
    assert made.json["files"] == sorted(path.relative_to(folder).as_posix() for path in written)
    assert hexlex.check(folder) == []
    tested = run("test", folder, "--json").json
    assert (tested["passed"], tested["failed"]) == (1, 0)
    played = run("simulate", folder, "--games", 20, "--seed", 1, "--json").json
    assert (sum(played["wins"].values()), played["faults"]) == (20, [])
    assert min(played["wins"].values()) > 0
    assert ("areas:" in (folder / "maps" / "field.yaml").read_text()) == bool(flags)


@BOARDS
def test_an_editor_finds_each_schema_after_the_folder_has_moved(tmp_path, flags):
    run("new", tmp_path / "here", *flags)
    folder = (tmp_path / "here").rename(tmp_path / "there")
    paths = list(folder.rglob("*.yaml"))
    assert len(paths) == 5
    for path in paths:
        text = path.read_text("utf-8")
        named = path.parent / re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]
        assert named.resolve().is_relative_to(folder)
        schema = named.read_text("utf-8")
        assert not re.search(r'"\$ref": "[^#]', schema)
        jsonschema.validate(yaml.safe_load(text), json.loads(schema))


@pytest.mark.parametrize("name", ["1815", "null", "関ヶ原", "a: b #c", "it's {x}", "-", "a\x1b\nb"])
def test_any_folder_name_becomes_the_rulesets(tmp_path, name):
    assert run("new", tmp_path / name).status == 0
    assert run("list", tmp_path / name, "--json").json["name"] == name


@pytest.mark.parametrize("mine", ["ruleset.yaml", "rules/9-mine.rules", "schemas", "maps/a.yaml"])
def test_it_never_overwrites_or_mixes_with_a_ruleset(tmp_path, mine):
    before = contents(write_files(tmp_path, {mine: "mine"}))
    result = run("new", tmp_path, "--json")
    assert (result.status, result.codes, contents(tmp_path)) == (1, ["exists"], before)


def test_it_does_not_write_through_a_dangling_link(tmp_path):
    (tmp_path / "counters.yaml").symlink_to(tmp_path / "elsewhere")
    assert run("new", tmp_path, "--json").codes == ["exists"]
    assert not (tmp_path / "elsewhere").exists()


def test_it_fills_the_current_folder_beside_other_files(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path / "waterloo", {"notes.txt": "mine"}))
    assert run("new", ".").status == 0
    assert run("list", ".", "--json").json["title"] == "Waterloo"
    assert Path("notes.txt").read_text() == "mine"


def test_a_file_in_the_folders_place(tmp_path):
    write_files(tmp_path, {"mine": "text"})
    result = run("new", tmp_path / "mine", "--json")
    assert (result.status, result.codes) == (1, ["unwritable"])
    assert (tmp_path / "mine").read_text() == "text"


def test_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch):
    opened = Path.open

    def fail_late(path, mode="r", *arguments, **settings):
        if mode == "r+b" and path.parent.name == "scenarios":
            raise OSError(28, "No space left on device")
        return opened(path, mode, *arguments, **settings)

    monkeypatch.setattr(Path, "open", fail_late)
    result = run("new", tmp_path / "a" / "b")
    assert (result.status, "No space left" in result.err, contents(tmp_path)) == (1, True, {})


@BOARDS
def test_its_map_has_both_forms_of_edge_to_copy_from(tmp_path, flags):
    run("new", tmp_path, *flags)
    edges = yaml.safe_load((tmp_path / "maps" / "field.yaml").read_text())["edges"]
    assert [sorted(each) for each in edges[:2]] == [["along", "road"], ["between", "stream"]]
