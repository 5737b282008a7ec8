"""`hexlex import` on lists of areas, TripleA games and VASSAL modules."""

import io
import math
import zipfile
from itertools import combinations
from random import Random

import pytest
import yaml
from PIL import Image

import hexlex
from authoring.importing import attributes, imported, layer, loaded, tmx
from support import run, write_files


def into_a_ruleset(folder, files, *arguments):
    """Imports the first file, and declares what the summary says that the rules need."""
    write_files(folder, {**files, "g/ruleset.yaml": "{language: 1, name: g, title: G}"})
    done = run("import", folder / next(iter(files)), *arguments, "--out", folder / "g/maps/m.yaml")
    assert done.status == 0, done.err
    needs = done.out.partition("The rules need:\n")[2].partition("Left out:")[0]
    rules = "".join(line[2:] + "\n" for line in needs.splitlines())
    write_files(folder, {"g/rules/a.rules": rules.encode()})
    assert hexlex.check(folder / "g") == []
    return done.out, hexlex.load(folder / "g")


def style(folder, name="style.yaml"):
    return yaml.load((folder / "g" / name).read_text(), yaml.BaseLoader)["maps"]["m"]


def test_two_lists(tmp_path):
    towns = (
        "ID,Name,X,Y,Land,Port,VP\n1,Le Havre,10,20,Fr,x,\n2,Paris,300,20,Fr,,2\n3,Paris,9,400,US\n"
    )
    files = {"towns.csv": towns, "roads.csv": "a;b;only\n1;2;\n2;1;\nle havre;3;ships\n"}
    said, game = into_a_ruleset(tmp_path, files, "--links", tmp_path / "roads.csv")
    assert "3 areas and 2 links" in said
    assert "1 link listed a second time" in said
    assert game.explain("@le_havre.port and @paris.vp == 2 and @paris_2.land == us").value
    assert game.explain("distance(@paris, @paris_2)").value == 2
    assert style(tmp_path)["positions"]["paris_2"] == ["9", "400"]


@pytest.mark.parametrize(
    ("links", "code"),
    [("a,z", "unknown-place"), ("a,a", "not-adjacent"), ("a", "csv"), ("a,b,1\nb,a,2", "conflict")],
)
def test_links_that_cannot_be(tmp_path, links, code):
    write_files(tmp_path, {"l.csv": f"from,to,cost\n{links}\n"})
    result = imported(tmp_path, "area\na\nb\n", "--links", tmp_path / "l.csv", name="a.csv")
    assert result.codes == [code]


def test_a_list_of_links_alone(tmp_path):
    result = imported(tmp_path, "from,to\nalder,birch\nbirch,cedar\n", name="roads.csv")
    assert sorted(map(sorted, loaded(result).board.graph().edges)) == [
        ["alder", "birch"],
        ["birch", "cedar"],
    ]


@pytest.mark.parametrize(
    "sheet",
    [
        "area,port\nalder,TRUE\nbirch,\ncedar,\n",
        "id,side,attack\n1,red,4\n2,red,4\n3,blue,4\n",
        "die,1-2,1-1\n1,AE,AE\n2,AE,DE\n3,DE,DE\n",
        "".join(f"t{n},u{n}\n" for n in range(9)),
    ],
)
def test_a_sheet_of_another_shape_is_refused(tmp_path, sheet):
    assert imported(tmp_path, sheet, name="a.csv").codes == ["not-a-map"]


def test_a_default_that_tiled_does_not_save(tmp_path):
    woods = '<properties><property name="terrain" value="woods"/></properties>'
    tiles = f'<tile id="0" type="Hex"/><tile id="1" type="Hex">{woods}</tile>'
    content = tmx(layer("1,2"), f'<tileset firstgid="1" name="t">{tiles}</tileset>')
    assert imported(tmp_path, content).codes == ["class-default"]
    named = imported(tmp_path, content, "--legend", "Hex=clear")
    assert (named.codes, named.json["fields"]) == ([], {"terrain": {"clear": 1, "woods": 1}})


TRIPLEA = """<!DOCTYPE game SYSTEM "game.dtd"><game><map>
<territory name="East US"/><territory name="12 Sea Zone" water="true"/>
<connection t1="East US" t2="12 Sea Zone"/><connection t2="East US" t1="12 Sea Zone"/></map>
<attachmentList><attachment name="territoryAttachment" attachTo="East US">
<option name="production" value="12"/></attachment></attachmentList><unitList/></game>"""


def test_a_triplea_game(tmp_path):
    polygons = "East US  <  (0,90) (5,90) (0,95) > <  (0,0) (40,0) (80,0) (80,80) (0,80) >\n"
    polygons += "12 Sea Zone  <  (80,0) (160,0) (160,80) (80,80) >\n"
    files = {"map/games/a.xml": TRIPLEA, "map/polygons.txt": polygons, "g/style.yaml": "{}"}
    files["map/centers.txt"] = "East US  (30,40)\n12 Sea Zone  (900,900)\n"
    said, game = into_a_ruleset(tmp_path, files)
    assert game.explain("@east_us.production == 12 and @code_12_sea_zone.water").value
    assert all(
        each in said for each in ("1 connection", "largest outline of east_us", "`unitList`")
    )
    assert "areas: [code_12_sea_zone, east_us]" in (tmp_path / "g/maps/m.yaml").read_text()
    drawn = style(tmp_path, "m-to-add-to-style.yaml")
    assert drawn["outlines"]["east_us"] == [["0", "0"], ["80", "0"], ["80", "80"], ["0", "80"]]
    assert drawn["positions"] == {"east_us": ["30", "40"]}


PICKER = "VASSAL.build.module.map.boardPicker."


def element(tag, inside="", **values):
    return f"<{PICKER}{tag} {attributes(values)}>{inside}</{PICKER}{tag}>"


def build_file(*boards):
    return f"<VASSAL.build.GameModule>{''.join(boards)}</VASSAL.build.GameModule>"


def hex_grid(grid, numbering):
    return element("board.HexGrid", element("board.mapgrid.HexGridNumbering", **numbering), **grid)


def name_at(x, y, grid, n, width, height):
    """What VASSAL calls a point near a hex's centre, worked out from the point as VASSAL does."""
    dx, dy, sideways = grid["dx"], grid["dy"], grid["sideways"] == "true"
    x, y = (y, x) if sideways else (x, y)
    raw_column = column = round((x - grid["x0"]) / dx)
    row = round((y - grid["y0"] - raw_column % 2 * dy / 2) / dy)
    most = {"v": int(height / dx + 0.5), "h": int(width / dy + 0.5)}
    column_way, row_way = "vh" if sideways else "hv"
    if n[f"{column_way}Descend"] == "true":
        column = most[column_way] - column
    if row_descends := n[f"{row_way}Descend"] == "true":
        row = most[row_way] - row
    if n["stagger"] == "true" and raw_column % 2:
        row += -1 if row_descends else 1

    def spelled(number, axis):
        number += n[f"{axis}Off"]
        if number >= 0 and n[f"{axis}Type"] == "A":
            return chr(65 + number % 26) * (1 + number // 26)
        return str(number).zfill(n[f"{axis}Leading"] + 1) if number >= 0 else None

    halves = [spelled(column, "h"), spelled(row, "v")]
    return n["sep"].join(halves if n["first"] == "H" else halves[::-1]) if all(halves) else None


@pytest.mark.parametrize("seed", range(48))
def test_hexes_have_vassals_labels_and_neighbours(tmp_path, seed):
    random = Random(seed)
    switches = [str(bool(seed >> bit & 1)).lower() for bit in range(4)]
    grid = {"dx": 52.0, "dy": 60.0, "x0": random.randint(-60, 90), "y0": random.randint(-60, 90)}
    grid["sideways"] = switches[0]
    n = dict(zip(("stagger", "hDescend", "vDescend"), switches[1:], strict=True))
    n |= {"first": random.choice("HV"), "sep": random.choice(".-")}
    for axis in "hv":
        n |= {f"{axis}Type": random.choice("NNA"), f"{axis}Leading": random.randint(0, 2)}
        n[f"{axis}Off"] = random.choice([0, 1, 2, 23])
    width, height = random.randint(250, 400), random.randint(250, 400)
    board = element("Board", hex_grid(grid, n), name="B", width=width, height=height)
    graph = loaded(imported(tmp_path, build_file(board), name="buildFile")).board.graph()
    centres = {}
    for i in range(-4, 14):
        for j in range(-4, 14):
            x, y = grid["x0"] + 52 * i, grid["y0"] + 60 * j + 30 * (i % 2)
            x, y = (y, x) if switches[0] == "true" else (x, y)
            if 0 <= x < width and 0 <= y < height:
                centres[name_at(x, y, grid, n, width, height)] = x, y
    centres.pop(None, None)
    assert set(graph) == set(centres)
    touching = {
        frozenset(it) for it in combinations(centres, 2) if math.dist(*map(centres.get, it)) < 70
    }
    assert set(map(frozenset, graph.edges)) == touching


def test_squares(tmp_path):
    numbering = element(
        "board.mapgrid.SquareGridNumbering", hType="A", hOff=0, vLeading=0, vOff=-2, vDescend="true"
    )
    grid = element("board.SquareGrid", numbering, dx=50, dy=50, x0=25, y0=25)
    result = imported(
        tmp_path, build_file(element("Board", grid, width=100, height=200)), name="b.xml"
    )
    # The rows are 4 - 2 = 2, 1, 0 and -1 from the top.
    assert list(loaded(result).board.graph()) == ["A2", "A1", "A0", "B2", "B1", "B0"]
    assert "2 cells with a negative number" in result.json["left_out"]


def module(picture_format="PNG"):
    zones = element("board.mapgrid.Zone", name="Dead Pile", path="200,0;300,0;300,200;200,200")
    zones += element(
        "board.mapgrid.Zone", name="West", path="0,0;50,0;50,200;0,200", useParentGrid="true"
    )
    grid = hex_grid({"dx": 52, "dy": 60, "x0": 30, "y0": 35}, {"stagger": "false"})
    board = element("Board", element("board.ZonedGrid", grid + zones), name="Map", image="a b.png")
    Image.new("RGB", (300, 200)).save(picture := io.BytesIO(), picture_format)
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("buildFile.xml", build_file(element("Board", name="Cards"), board))
        archive.writestr("images/a b.png", picture.getvalue())
    return saved.getvalue()


@pytest.mark.parametrize(("picture_format", "image"), [("PNG", "m.png"), ("GIF", "m.jpg")])
def test_a_module_with_zones_and_a_picture(tmp_path, picture_format, image):
    said, game = into_a_ruleset(tmp_path, {"a.vmod": module(picture_format)})
    assert "14 hexes" in said
    assert "the boards `Cards`" in said
    assert game.explain('region("west") == {@0101, @0102, @0103}').value
    assert style(tmp_path) == {
        "background": {"image": image, "size": ["300", "200"]},
        "positions": {"0101": ["30", "35"], "0403": ["186", "185"]},
        "outlines": {"dead_pile": [["200", "0"], ["300", "0"], ["300", "200"], ["200", "200"]]},
    }


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        (["--limit", "unpacked_bytes=100"], "limit"),
        (["--limit", "places=5"], "limit"),
        (["--board", "Mop"], "unknown-board"),
        (["--board", "Cards"], "not-a-map"),
    ],
)
def test_a_module_that_gives_no_map(tmp_path, flags, code):
    assert imported(tmp_path, module(), *flags, name="a.vmod").codes == [code]


def test_an_offset_cannot_make_a_huge_label(tmp_path):
    content = build_file(element("Board", hex_grid({}, {"hType": "A", "hOff": 10**9})))
    assert imported(tmp_path, content, name="b.xml").codes == ["damaged-map"]


def test_a_build_file_without_its_picture_needs_a_size(tmp_path):
    content = build_file(element("Board", hex_grid({"dx": 52, "dy": 60}, {}), image="a.png"))
    assert imported(tmp_path, content, name="b.xml").codes == ["missing-file"]
    assert imported(tmp_path, content, "--size", 100, 120, name="b.xml").json["hexes"] == 4
