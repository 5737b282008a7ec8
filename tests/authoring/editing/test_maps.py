"""The text that an edit of a map leaves, and the edits that are refused."""

import shutil

import pytest

from authoring.editing.drawing_board import GRID, RULES, Desk
from hexlex.authoring.editing.edits import Editor
from hexlex.authoring.editing.maps import EditableMap
from hexlex.core.diagnostics import HexlexError
from hexlex.loading.ruleset import LoadedRuleset
from support import tidy, write_ruleset

WOODS = "places:\n  - {terrain: woods, at: [0101, 0102]}  # The forest.\n"


def refusal(desk, *edit):
    before = desk.contents()
    with pytest.raises(HexlexError) as raised:
        desk.do(*edit)
    assert desk.contents() == before
    return raised.value.diagnostics


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        (
            WOODS,
            ("paint", "terrain", "woods", ["0404", "0303"]),
            WOODS.replace("0102", "0102, 0303, 0404"),
        ),
        (
            WOODS,
            ("paint", "terrain", "town", ["0101"]),
            WOODS.replace("0101, ", "") + "  - {terrain: town, at: [0101]}\n",
        ),
        (WOODS, ("paint", "terrain", "clear", ["0101", "0102"]), "# The forest.\n"),
        (
            "places:\n  - {at: [0101], terrain: town,   name: Ypres}\n",
            ("paint", "name", "St. Omer", ["0101"]),
            "places:\n  - {at: [0101], terrain: town,   name: St. Omer}\n",
        ),
        (
            "places:\n- terrain: woods\n  height: 2\n  assumed: Torn.\n  at: [0101, 0102]\n",
            ("paint", "height", "3", ["0102"]),
            "places:\n- terrain: woods\n  height: 2\n  assumed: Torn.\n  at: [0101]\n"
            "- {terrain: woods, assumed: Torn., at: [0102]}\n- {height: 3, at: [0102]}\n",
        ),
        ("", ("paint", "height", "2?", ["0101"]), 'places:\n  - {height: "2?", at: [0101]}\n'),
        (
            "",
            ("draw", "road", "true", ["0103/0102", "0102/0101"]),
            "edges:\n  - {road: true, along: [0103, 0102, 0101]}\n",
        ),
        (
            "edges:\n  - {road: true, along: [0101, 0102, 0103, 0104]}\n",
            ("draw", "road", None, ["0103/0102"]),
            "edges:\n  - {road: true, along: [0101, 0102]}\n"
            "  - {road: true, along: [0103, 0104]}\n",
        ),
        (
            "regions: {all: 0101..0404}\n",
            ("mark", "all", ["0302"], False),
            "regions: {all: [0101..0204, 0301, 0303..0304, 0401..0404]}\n",
        ),
        ("", ("mark", "west", ["0102", "0101"], True), "regions:\n  west: [0101, 0102]\n"),
        (
            "places：\n\t- ｛terrain： woods， at： ［０１０１， ０１０２］｝\n",  # noqa: RUF001
            ("paint", "terrain", None, ["0101"]),
            "places：\n\t- ｛terrain： woods， at： ［０１０２］｝\n",  # noqa: RUF001
        ),
    ],
)
def test_it_is_written_as_an_author_would(tmp_path, before, edit, after):
    (desk := Desk(tmp_path, GRID + before)).do(*edit)
    assert desk.text() == GRID + after


def test_a_long_list_is_wrapped_under_its_start(tmp_path):
    desk = Desk(tmp_path, "grid: {columns: 9, rows: 9}\n")
    for columns in ("123", "456"):
        desk.do("paint", "terrain", "woods", [f"0{x}0{y}" for x in columns for y in range(1, 10)])
    lines = desk.text().splitlines()
    assert lines[1:3] == ["places:", "  - terrain: woods"]
    assert {each.index("0") for each in lines[3:]} == {len("    at: [")}
    assert max(map(len, lines)) <= 100


def test_a_sheet_takes_the_fields_that_it_has_columns_for(tmp_path):
    sheet = 'Hex;Terrain;name\r\n101;woods;"a;b"\r\n"0202, 0203";town\r\n# The end.\r\n'
    desk = Desk(tmp_path, GRID + "places: maps/p.csv\n", {"maps/p.csv": sheet.encode()})
    assert desk.do("paint", "terrain", "town", ["0101", "0404"]).names == ["maps/p.csv"]
    desk.do("paint", "name", "Ypres", ["0203"])
    desk.do("paint", "terrain", None, ["0202"])
    assert desk.text("maps/p.csv") == (
        'Hex;Terrain;name\r\n101;town;"a;b"\r\n0203;town\r\n'
        "# The end.\r\n0404;town;\r\n0203;;Ypres\r\n"
    )
    desk.do("paint", "height", "1", ["0101"])
    assert desk.text() == GRID + "places: [maps/p.csv, {height: 1, at: [0101]}]\n"


def test_a_link_outlasts_its_fields_and_a_guessed_one_stays_a_guess(tmp_path):
    edges = "edges:\n  - {river: true, between: [a/b]}\n  - {assumed: Torn., between: [b/c]}\n"
    desk = Desk(tmp_path, "areas: [a, b, c]\n" + edges)
    desk.do("draw", "river", None, ["a/b"])
    desk.do("draw", "road", "true", ["c/b"])
    assert desk.text().splitlines()[2:] == [
        "  - {between: [a/b]}",
        "  - {assumed: Torn., between: [b/c]}",
        "  - {road: true, assumed: Torn., between: [b/c]}",
    ]


def test_lists_of_areas_and_links_with_renamed_columns(tmp_path):
    sheets = {
        "maps/a.csv": "Space,Ground,Notes\nmetz,woods,Old\nsedan,,\nverdun,,\n",
        "maps/l.csv": "from,to,river\nmetz,sedan,x\n",
    }
    manifest = "sheets: {maps/a.csv: {rename: {Space: area, Ground: terrain}, skip: [Notes]}}"
    desk = Desk(tmp_path, "areas: maps/a.csv\nedges: [maps/l.csv]\n", sheets, manifest=manifest)
    desk.do("paint", "terrain", "town", ["metz", "sedan"])
    desk.do("draw", "river", "true", ["verdun/sedan", "sedan/metz"])
    assert desk.text("maps/a.csv") == "Space,Ground,Notes\nmetz,town,Old\nsedan,town,\nverdun,,\n"
    assert desk.text("maps/l.csv") == "from,to,river\nmetz,sedan,x\nsedan,verdun,true\n"
    desk.do("join", ["metz/sedan"], False)
    assert desk.text("maps/l.csv") == "from,to,river\nsedan,verdun,true\n"


def test_a_workbook_is_not_written(tmp_path):
    from openpyxl import Workbook

    desk, book = Desk(tmp_path, GRID + "places: [maps/p.xlsx]\n"), Workbook()
    for row in ["hex", "terrain"], ["0101", "woods"]:
        book.active.append(row)
    book.save(tmp_path / "maps" / "p.xlsx")
    [found] = refusal(desk, "paint", "terrain", "town", ["0101"])
    assert (found.code, "maps/p.xlsx" in found.message) == ("not-editable", True)
    assert desk.do("paint", "terrain", "town", ["0102"]).names == ["maps/m.yaml"]


def test_mixed_line_endings_stay(tmp_path):
    desk = Desk(tmp_path, "# One\n# Two\r\n" + (GRID + WOODS).replace("\n", "\r\n"))
    before = desk.text()
    desk.do("paint", "terrain", "woods", ["0103"])
    assert desk.text() == before.replace("0102", "0102, 0103")


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (("paint", "terrain", "wods", ["0101"]), "bad-value"),
        (("paint", "terain", "woods", ["0101"]), "unknown-key"),
        (("paint", "height", " ", ["0101"]), "bad-value"),
        (("paint", "terrain", "town", ["0909"]), "unknown-place"),
        (("draw", "river", "true", ["0101/0303"]), "not-adjacent"),
        (("join", ["0101/0102"], False), "bad-value"),
        (("mark", "", ["0101"], True), "bad-value"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, edit, code):
    assert refusal(Desk(tmp_path, GRID + WOODS), *edit)[0].code == code


def test_what_an_anchor_shares_is_left_to_the_author(tmp_path):
    board = GRID + "regions:\n  forest: &it [0101, 0102]\nplaces:\n  - {terrain: woods, at: *it}\n"
    [found] = refusal(Desk(tmp_path, board), "paint", "terrain", None, ["0101"])
    assert (found.code, found.line) == ("shared-yaml", 3)


def test_an_edit_that_would_break_the_ruleset_is_not_made(tmp_path):
    rules = tidy(RULES) + '[1] West\nrule west() -> list of Place = region("west")\n'
    desk = Desk(tmp_path, GRID + "regions: {west: [0101]}\n", rules=rules)
    first, second = refusal(desk, "mark", "west", ["0101"], False)
    assert (first.code, second.file) == ("would-break", "rules/main.rules")


def test_a_letter_that_the_files_encoding_lacks(tmp_path):
    board = ("# encoding: windows-1252\n# Forêt\n" + GRID).encode("cp1252")
    desk = Desk(tmp_path, "", {"maps/m.yaml": board})
    assert refusal(desk, "paint", "name", "関ヶ原", ["0101"])[0].code == "encoding"
    desk.do("paint", "name", "Liège", ["0101"])
    assert b"name: Li\xe8ge" in (tmp_path / "maps/m.yaml").read_bytes()


def test_a_change_made_in_an_editor_is_never_overwritten(tmp_path):
    desk, path = Desk(tmp_path, GRID + WOODS), tmp_path / "maps/m.yaml"
    desk.do("paint", "height", "1", ["0101"])
    ours, edited = desk.text(), desk.map
    path.write_text(theirs := ours + "# Mine.\n")
    late = edited.paint("terrain", "town", ["0404"])
    for attempt in (lambda: desk.editor.make(edited.ruleset, late), desk.editor.undo):
        with pytest.raises(HexlexError, match="saved by another program"):
            attempt()
        assert desk.text() == theirs
    path.write_text(ours)
    desk.editor.undo()
    assert desk.text() == GRID + WOODS


def test_two_files_are_written_both_or_neither(tmp_path, monkeypatch):
    from hexlex.authoring.editing import saving

    sheet = {"maps/p.csv": "hex,terrain\n0404,woods\n"}
    desk, write = Desk(tmp_path, GRID + WOODS + "  - maps/p.csv\n", sheet), saving.write_file

    def full_disk(path, data):
        if path.suffix == ".yaml":
            raise OSError(28, "No space left on device")
        write(path, data)

    monkeypatch.setattr(saving, "write_file", full_disk)
    [found] = refusal(desk, "paint", "terrain", "town", ["0101", "0404"])
    assert ("No space left" in found.message, desk.editor.done) == (True, [])


@pytest.mark.parametrize("base", ["../base", "base"])
def test_an_inherited_map_is_named_with_the_way_to_a_copy(tmp_path, base):
    folder = write_ruleset(tmp_path / "mine", manifest=f"extends: {base}")
    sheet = {"maps/p.csv": "hex,terrain\n0404,woods\n"}
    theirs = Desk((folder / base).resolve(), GRID + "places: [maps/p.csv]\n", sheet)
    before = theirs.contents()
    [found] = refusal(desk := Desk(folder), "paint", "terrain", "town", ["0101"])
    assert str(theirs.folder / "maps" / "m.yaml") in found.message
    assert "copy `maps/m.yaml` and `maps/p.csv` from" in found.suggestion
    shutil.copytree(theirs.folder / "maps", folder / "maps")
    assert desk.do("paint", "terrain", "town", ["0101"]).names == ["maps/p.csv"]
    assert theirs.contents() == before


def test_a_bundled_game_is_never_written():
    edited = EditableMap(LoadedRuleset("napoleon"), "europe")
    with pytest.raises(HexlexError, match=r"europe\.yaml`, which comes with hexlex") as raised:
        edited.mark("mine", ["spain"], True)
    assert raised.value.diagnostics[0].suggestion.startswith("copy the folder")
    assert Editor().undo() is None


def test_cells_are_cut_out_and_what_is_drawn_on_the_others_stays(tmp_path):
    desk = Desk(tmp_path, GRID + "places: [{terrain: woods, at: [0404]}]\n")
    desk.do("cut", ["0201", "0101"])
    desk.do("cut", ["0102"])
    assert desk.text().endswith("at: [0404]}]\nmissing: [0101, 0201, 0102]\n")
    assert len(desk.map.board.labels) == 13


@pytest.mark.parametrize(
    ("more", "place", "words"),
    [
        (WOODS, "0101", "has `terrain`"),
        ("edges: [{river: true, between: [0101/0102]}]\n", "0102", "has `river`"),
        ("regions: {west: [0101]}\n", "0101", "has `west`"),
        ("areas: [box]\nedges: [{between: [box/0101]}]\n", "0101", "has `links`"),
        ("areas: [box]\n", "box", "only a hex"),
    ],
)
def test_a_place_that_cannot_be_cut_out(tmp_path, more, place, words):
    assert words in refusal(Desk(tmp_path, GRID + more), "cut", [place])[0].message
