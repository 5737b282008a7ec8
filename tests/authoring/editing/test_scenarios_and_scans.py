"""Saving a position as a scenario, and pinning a scan."""

import shutil

import pytest
import yaml

import hexlex
from authoring.editing.drawing_board import GRID, Desk
from hexlex.authoring.editing.arranging import Arrangement, blanks, on_empty_map
from hexlex.authoring.editing.edits import Editor
from hexlex.authoring.editing.scans import pin_scan
from hexlex.authoring.editing.scenarios import changed_scenario, new_map, new_scenario
from hexlex.core.diagnostics import HexlexError
from hexlex.loading.position import find_position, layered_position
from hexlex.loading.ruleset import LoadedRuleset
from support import FORD, run, write_ruleset

PNG = b"\x89PNG\r\n\x1a\n and so on"
PINS = {"0101": (30, 20), "0401": (350, 60), "0104": (10, 260)}
SCOUT = {"scout": {"counter": "cavalry", "side": "red"}}


@pytest.fixture
def ford(tmp_path):
    return shutil.copytree(FORD, tmp_path / "ford")


def arranged(folder, options=(), **changes):
    ruleset = LoadedRuleset(folder)
    layers = find_position(ruleset, "crossing").layers
    return Arrangement(layered_position(ruleset, layers, frozenset(options)), "crossing", **changes)


def save(arrangement, plan, *arguments):
    (editor := Editor()).make(arrangement.start.ruleset, plan(arrangement, *arguments))
    return editor


def test_a_new_scenario_starts_from_the_old_one(ford):
    moved, settings = {"scout": "0701", "b1": ""}, ("r1.reduced = true",)
    arrangement = arranged(ford, ["mud"], added=SCOUT, moved=moved, settings=settings)
    editor = save(arrangement, new_scenario, "Late: 雨")
    assert (path := ford / "scenarios" / "late-雨.yaml").read_text("utf-8") == (
        'title: "Late: 雨"\nscenario: crossing\noptions: [mud]\npieces:\n'
        "  scout: {counter: cavalry, side: red, at: 0701}\n"
        "  b1: {at: none}\n  r1: {reduced: true}\n"
    )
    assert (
        run("explain", ford, "scout.at", "--position", "late-雨", "--json").json["value"] == "0701"
    )
    editor.undo()
    assert not path.exists()


def test_a_scenario_is_changed_where_it_stands(ford):
    path = ford / "scenarios" / "crossing.yaml"
    path.write_text(before := path.read_text().replace("at: 0103}", "at: 0103}  # The van."))
    save(arranged(ford, added=SCOUT, moved={"scout": "0701", "b1": "0105"}), changed_scenario)
    line = "  scout: {counter: cavalry, side: red, at: 0701}\n"
    assert path.read_text().replace(line, "") == before.replace("0103}  #", "0105}  #") != before
    assert yaml.safe_load(path.read_text())["pieces"]["scout"]["side"] == "red"


@pytest.mark.parametrize("title", ["Crossing", "assault", "../..", ""])
def test_a_new_scenario_takes_no_others_name(ford, title):
    with pytest.raises(HexlexError, match=r"already|needs a title"):
        new_scenario(arranged(ford), title)


def test_an_inherited_scenario_can_only_be_started_from(ford, tmp_path):
    mine = write_ruleset(tmp_path / "mine", manifest="extends: ../ford")
    arrangement = arranged(mine, moved={"b1": "0105"})
    with pytest.raises(HexlexError, match=r"crossing\.yaml`, of the ruleset that this one extends"):
        changed_scenario(arrangement)
    save(arrangement, new_scenario, "Mine")
    assert [each.name for each in (mine / "scenarios").iterdir()] == ["mine.yaml"]


def test_no_scenario_is_written_through_a_link_out_of_the_folder(tmp_path):
    desk = Desk(tmp_path / "mine", GRID)
    arrangement = Arrangement(on_empty_map(desk.map.ruleset, "m", frozenset()), "")
    (tmp_path / "elsewhere").mkdir()
    (desk.folder / "scenarios").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(HexlexError, match="outside the ruleset's folder"):
        save(arrangement, new_scenario, "Mine")
    assert list((tmp_path / "elsewhere").iterdir()) == []


def test_a_new_counter_is_asked_only_for_what_it_lacks(tmp_path):
    run("new", tmp_path)
    assert {
        it.name: [each.name for each in it.wanted] for it in blanks(LoadedRuleset(tmp_path))
    } == {
        "infantry": ["side"],
        "cavalry": ["side"],
        "Unit": ["side", "strength", "movement"],
    }


def pin(desk, points, picture=PNG):
    edited = desk.map
    return desk.editor.make(edited.ruleset, pin_scan(edited, picture, (400, 300), points))


def test_a_scan_and_a_style_are_made_and_unmade_together(tmp_path):
    before = (desk := Desk(tmp_path, GRID)).contents()
    assert pin(desk, PINS).names == ["maps/m-scan.png", "style.yaml"]
    assert desk.text("style.yaml") == (
        "maps:\n  m:\n    background:\n      image: maps/m-scan.png\n      size: [400, 300]\n"
        "      pins: {0101: [30, 20], 0104: [10, 260], 0401: [350, 60]}\n"
    )
    assert hexlex.check(tmp_path) == []
    assert pin(desk, PINS | {"0101": (31, 21)}).names == ["style.yaml"]
    assert pin(desk, PINS, PNG + b"!").names == ["maps/m-scan-2.png", "style.yaml"]
    while desk.editor.undo():
        pass
    assert desk.contents() == before


def test_three_pins_take_the_place_of_two(tmp_path):
    style = """\
maps:
  m:
    background: {image: p.png, size: [40, 30]}  # From the box.
    positions: {0101: [2, 3], 0404: [14, 13]}
"""
    pin(desk := Desk(tmp_path, GRID, {"style.yaml": style, "p.png": PNG}), PINS)
    assert "image: p.png" in desk.text("style.yaml")
    assert "# From the box." in desk.text("style.yaml")
    assert list(yaml.safe_load(desk.text("style.yaml"))["maps"]["m"]) == ["background"]
    assert hexlex.check(tmp_path) == []


def test_areas_move_to_where_the_scan_has_them(tmp_path):
    pin(desk := Desk(tmp_path, "areas: [a, b]\n"), {"a": (1, 2), "b": (300, 200)})
    written = yaml.safe_load(desk.text("style.yaml"))["maps"]["m"]
    assert written["positions"] == {"a": [1, 2], "b": [300, 200]}


@pytest.mark.parametrize(
    ("points", "picture", "message"),
    [(PINS, b"%PDF-", "not a PNG"), (PINS | {"0104": (190, 40)}, PNG, "in a line")],
)
def test_a_scan_that_does_not_fit_leaves_nothing(tmp_path, points, picture, message):
    before = (desk := Desk(tmp_path, GRID)).contents()
    with pytest.raises(HexlexError, match=message):
        pin(desk, points, picture)
    assert desk.contents() == before


@pytest.mark.parametrize(
    ("title", "columns", "code"),
    [("M", "3", "exists"), ("../", "3", "bad-name"), ("N", "999999", "limit")],
)
def test_a_new_map_that_cannot_be_made(tmp_path, title, columns, code):
    ruleset = Desk(tmp_path, GRID).map.ruleset
    with pytest.raises(HexlexError) as failure:
        new_map(ruleset, title, {"columns": columns, "rows": "3", "labels": ""})
    assert failure.value.diagnostics[0].code == code
