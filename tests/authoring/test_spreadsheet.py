"""`hexlex import` of a grid of terrain codes."""

import pytest

from authoring.importing import imported, loaded, names
from support import run, write_files

GRID = {"0101": "c", "0201": "w", "0301": "c", "0102": "t", "0302": "w"}


@pytest.fixture
def sheet(tmp_path):
    return lambda content, *flags: imported(tmp_path, content, *flags, name="grid.csv")


@pytest.mark.parametrize(
    "content",
    [
        "c,w,c\nt,,w\n",
        "c;w;c\r\nt;;w",
        "c\tw\tc\nt\t\tw\n\n",
        "c\tw\tc\r\nt\t\tw\r\n".encode("utf-16"),
        "\ufeffsep=;\nC;W;C\nT;;W\n",
        ',,,,\n,"c", w ,c,\n,t,,w,\n,,,,\n',
        "\uff43,\uff57,\uff43\nt,\u3000,w\n",
        ",1,2,3\n1,c,w,c\n2,t,,w\n",
        "row \\ column,01,02,03\n01,c,w,c\n02,t,,w\n",
        "# encoding: shift_jis\nc,w,c\nt,,w\n",
    ],
)
def test_ways_to_save_one_grid(sheet, content):
    result = sheet(content)
    assert (names(result), result.json["left_out"]) == (GRID, [])


@pytest.mark.parametrize("title", ["The valley,,\n", "Map,,\n,,\n", "関ヶ原\n"])
def test_a_title_is_left_out_aloud(sheet, title):
    result = sheet(title + "c,w,c\nt,,w\n")
    assert names(result) == GRID
    assert result.json["left_out"] == [f"the title `{title.split(',')[0].strip()}`"]


def test_a_lone_hex_in_the_top_row_is_no_title(sheet):
    assert names(sheet(",town\nclear,woods"))["0201"] == "town"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (",A,B\n1,c,w\n2,t,c", {"A1": "c", "B1": "w", "A2": "t", "B2": "c"}),
        (",Z,AA,AB\n1,c,,\n0,,,w", {"Z1": "c", "AB0": "w"}),
        (",Z,AA,BB\n1,c,,\n2,,,w", {"Z1": "c", "BB2": "w"}),
        (",11,12,13\n5,,,\n6,,,w", {"1306": "w"}),
        ("1,2,3,4\nc,,,w", {"0101": "c", "0401": "w"}),
    ],
)
def test_headers_give_the_labels(sheet, content, expected):
    assert names(sheet(content)) == expected


def test_numbers_as_codes_are_no_headers(sheet):
    result = sheet("1,1,2\n1,2,2\n2,1,1", "--legend", "1=clear,2=woods")
    assert result.json["fields"] == {"terrain": {"clear": 5, "woods": 4}}


@pytest.mark.parametrize(
    ("grid", "touching"),
    [
        ("", {"0102", "0201"}),
        ("low: odd", {"0102", "0201", "0202"}),
        ("tops: pointed, indented: even", {"0102", "0201"}),
        ("{tops:pointed,indented=odd}", {"0102", "0201", "0202"}),
    ],
)
def test_how_the_hexes_lie_is_given_or_told(sheet, grid, touching):
    result = sheet("c,c\nc,c", "--grid", grid)
    assert set(loaded(result).board.graph()["0101"]) == touching
    assert result.codes == ([] if grid else ["assumed-grid"])


def test_merged_cells_laid_like_bricks(sheet):
    result = sheet(",b,\na,,c\n,e,\nd,,f")
    name = names(result)
    pairs = {"".join(sorted(name[a] + name[b])) for a, b in loaded(result).board.graph().edges}
    assert pairs == {"ab", "bc", "ae", "be", "ce", "ad", "de", "cf", "ef"}


def test_a_legend_in_a_flag_a_file_or_the_sheet(sheet, tmp_path):
    expected = {"0101": "平地", "0201": "light_woods", "0102": "sea"}
    legend = "Code;Name\n.;平地\n森;Light Woods\n#;sea\nx=\n"
    write_files(tmp_path, {"legend.csv": legend.encode("cp932")})
    grid = ".;森\n#;X\n"
    assert names(sheet(grid, "--legend", ".=平地, 森=Light Woods,#=sea,x=")) == expected
    assert names(sheet(grid, "--legend", tmp_path / "legend.csv")) == expected
    assert names(sheet(f"{grid};\n凡例;\n{legend}".encode("cp932"))) == expected


@pytest.mark.parametrize(
    ("content", "legend", "codes"),
    [
        ("W,w\nw,w", "W=water,w=woods", []),
        ("W,w\nw,w", None, ["same-name"]),
        ("w,q\nw,w", "w=woods", ["not-in-legend"]),
        ("w,w\nw,w", "w=woods,q=quarry", ["unused-legend"]),
        ("w,w\nw,w\n,\nw,woods", None, ["split-map"]),
    ],
)
def test_doubts_are_warnings(sheet, content, legend, codes):
    result = sheet(content, "--grid", "low: even", *(("--legend", legend) if legend else ()))
    assert (result.status, result.codes) == (0, codes)


@pytest.mark.parametrize(
    ("content", "code", "line"),
    [
        ("", "not-a-map", 1),
        ("Some words.\nMore words.", "not-a-map", 1),
        ("c,c\nc,~", "legend", 2),
        (",1,2\n1,,\n2,,", "not-a-map", 1),
        (",1,2\n1,c,c\n2,c,c,c", "not-a-map", 3),
        ("c,c\nc,#REF!", "csv", 2),
    ],
)
def test_refusals(sheet, content, code, line):
    result = sheet(content)
    (found,) = result.json["diagnostics"]
    assert (result.status, found["code"], found["line"]) == (1, code, line)


def test_tileds_flags_are_wrong_usage(sheet):
    assert sheet("c,c", "--layer", "Ground").status == 2


def test_a_large_map_keeps_its_lines_short_and_its_labels_whole(tmp_path):
    write_files(tmp_path, {"a\x1b.csv": "\n".join([",".join("cw" * 60)] * 3)})
    printed = run("import", tmp_path / "a\x1b.csv", "--grid", "labels: C-R").out
    assert max(map(len, printed.split("\n"))) <= 100
    assert (printed.count("-3"), "\x1b" in printed) == (120, False)


@pytest.mark.parametrize(
    "content",
    [
        ",100,200,300\n1,c,c,c\n2,c,w,c",
        "c,c,w\nc,w,c\n1,2,3",
        "c,w,c,1\nc,c,c,2\nw,c,c,3",
        ",G,H,J\n1,c,c,w\n2,c,w,c",
        "Map of Ligny,1815,\nc,w,c\nw,c,c",
        "c,w,c\nw,c,c\n出典は初版の地図,,",
    ],
)
def test_labels_and_notes_do_not_become_terrain_in_silence(sheet, content):
    assert sheet(content, "--grid", "low: odd").codes == ["doubtful-cells"]


def test_rare_terrain_along_an_edge_is_no_label_if_the_legend_names_it(sheet):
    legend = "c=clear,t=town,w=woods,l=lake"
    assert sheet("t,l,w\nc,c,c", "--grid", "low: odd", "--legend", legend).codes == []


def test_a_list_of_hexes_is_no_grid(sheet):
    result = sheet("Hex,Terrain\n0101,woods\n0102,town")
    assert (result.status, result.codes) == (1, ["not-a-map"])


@pytest.mark.parametrize("out", [".", "..", "", "/", "maps/"])
def test_out_is_no_folder(sheet, tmp_path, monkeypatch, out):
    monkeypatch.chdir(tmp_path)
    assert sheet("c,w\nw,c", "--out", out).status == 2
    assert [path.name for path in tmp_path.iterdir()] == ["grid.csv"]
