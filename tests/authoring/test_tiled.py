"""`hexlex import` of Tiled maps. Those in tiled/ were saved by Tiled 1.8.2."""

import json
import math
import re
import tracemalloc
from itertools import product
from pathlib import Path
from random import Random

import pytest

import hexlex
from authoring.importing import (
    PACKERS,
    attributes,
    imported,
    json_layer,
    layer,
    loaded,
    names,
    packed,
    tmj,
    tmx,
)
from support import run, write_files

SAVED = Path(__file__).parent / "tiled"
STAGGERS = list(product("xy", ("odd", "even")))


def centre(x, y, axis, index):
    """Where Tiled draws a cell whose hexes are 60 from corner to corner, with sides of 30."""
    shift = 26 * ((x if axis == "x" else y) % 2 == (index == "odd"))
    return (45 * x, 52 * y + shift) if axis == "x" else (52 * x + shift, 45 * y)


def saved_as(form, parts, **top):
    """`parts` are chunks if the map is infinite, each a position, a size and its numbers."""
    syntax, _, compression = form.partition("+")
    coding = {"encoding": "base64", "compression": compression} if "+" in form else {}
    if syntax == "json":
        chunks = [box | {"data": packed(n, compression) if coding else n} for box, n in parts]
        held = {"chunks": chunks} if top["infinite"] else chunks[0]
        return tmj([json_layer(**coding, **held)], **top | {"infinite": bool(top["infinite"])})

    def text(numbers):
        if syntax == "tiles":
            return "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in numbers)
        return "\n " + (packed(numbers, compression) if coding else ",\n".join(map(str, numbers)))

    said = attributes(coding or ({} if syntax == "tiles" else {"encoding": "csv"}))
    if top["infinite"]:
        chunks = "".join(f"<chunk {attributes(box)}>{text(n)}</chunk>" for box, n in parts)
        return tmx(layer(chunks, form=said), **top)
    return tmx(layer(text(parts[0][1]), form=said, **parts[0][0]), **top)


FORMS = ["xml", "tiles", "json", *(f"{a}+{b}" for a in ("xml", "json") for b in PACKERS)]


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
@pytest.mark.parametrize("infinite", [0, 1])
def test_neighbours_and_bearings_are_those_of_tileds_picture(tmp_path, axis, index, infinite):
    for form in FORMS:
        random = Random(f"{axis}{index}{form}")
        west, north = (random.randint(-9, 3) * infinite for _ in "xy")
        cells = random.sample([(west + x, north + y) for x in range(6) for y in range(5)], 22)
        number = {cell: n | random.randrange(16) << 28 for n, cell in enumerate(cells, 1)}
        parts = [
            (
                {"x": left, "y": north, "width": width, "height": 5},
                [number.get((left + x, north + y), 0) for y in range(5) for x in range(width)],
            )
            for left, width in ([(west + 3, 3), (west, 3)] if infinite else [(0, 6)])
        ]
        top = {"width": 6, "height": 5, "staggeraxis": axis, "staggerindex": index}
        first = random.randint(0, 1)
        flags = () if infinite else ("--grid", f"columns: {first + 5}..{first}, rows: A..E")
        result = imported(tmp_path, saved_as(form, parts, infinite=infinite, **top), *flags)
        board = loaded(result).board
        at = {
            label: centre(*cells[int(name.removeprefix("tile_"))], axis, index)
            for label, name in names(result).items()
        }
        labels = list(board.graph())
        assert sorted(labels) == sorted(at)
        assert len(at) == 22
        touching = {(a, b) for a, b in product(at, at) if 0 < math.dist(at[a], at[b]) < 60}
        assert {(a, b) for a in labels for b in board.graph()[a]} == touching, form
        for a, b in touching:
            angle = math.atan2(at[b][0] - at[a][0], at[a][1] - at[b][1])
            hour = round(math.degrees(angle) / 30) % 12
            assert board.grid.bearing(labels.index(a), labels.index(b)) == hour


@pytest.mark.parametrize("name", ["valley.tmx", "valley.tmj"])
def test_a_map_that_tiled_saved_takes_the_starters_place(tmp_path, name):
    run("new", tmp_path)
    out = tmp_path / "maps" / "field.yaml"
    refused = run("import", SAVED / name, "--out", out, "--json")
    assert (refused.status, refused.codes, "Imported" in out.read_text()) == (1, ["exists"], False)
    out.unlink()
    result = run("import", SAVED / name, "--out", out, "--json").json
    assert result["fields"] == {"terrain": {"clear": 20, "woods": 2, "town": 1}}
    assert result["left_out"] == [
        "the flips and turns of 1 tile in `Ground`",
        "1 object in `Labels`",
        "the tiles' properties `points`",
    ]
    assert out.read_text().startswith("# yaml-language-server: $schema=../schemas/map.schema.json")
    assert hexlex.check(tmp_path) == []
    assert run("test", tmp_path).status == 0


def test_the_printed_map_is_alone_on_standard_output():
    result = run("import", SAVED / "valley.tmx")
    assert result.out == run("import", SAVED / "valley.tmx", "--json").json["map"]
    assert "enum Terrain = clear, woods, town" in result.err


def with_tile(tile):
    return tmx(layer("1,0"), f'<tileset firstgid="1" name="t">{tile}</tileset>')


def properties(inner):
    return f"<properties>{inner}</properties>"


TERRAIN = properties('<property name="Terrain" value="Swamp"/>')
NESTED = properties(
    f'<property name="Biome" type="class">{TERRAIN.replace("Terrain", "sort")}</property>'
)


@pytest.mark.parametrize(
    ("inner", "flags", "name"),
    [
        ('type="Light Woods">', (), "light_woods"),
        ('class="LightWoods"><image source="a.png"/>', (), "light_woods"),
        ('><image source="..\\art\\森 林.png"/>', (), "森_林"),
        (f'type="woods">{TERRAIN}', (), "swamp"),
        (">" + properties('<property name="terrain">bog</property>'), (), "bog"),
        (f">{NESTED}", ("--property", "Biome.sort"), "swamp"),
        (f">{NESTED}", ("--property", "biome"), "swamp"),
        ('type="none">', (), "code_none"),
        ('type="null">', (), "null"),
        ('type="1st">', (), "code_1st"),
        ('type="a: {b} #c&#10;">', (), "a_b_c"),
        (">", (), "tile_0"),
        (">", ("--legend", "tile_0=Sea"), "Sea"),
        ('type="Moutain">', ("--legend", "moutain=mountain"), "mountain"),
    ],
)
def test_where_a_name_comes_from(tmp_path, inner, flags, name):
    result = imported(tmp_path, with_tile(f'<tile id="0" {inner}</tile>'), *flags)
    assert names(result) == {"0101": name}
    assert result.codes == ["unnamed-tile"] * (name == "tile_0")


@pytest.mark.parametrize(
    "tileset",
    [
        {"tiles": [{"id": 0, "properties": [{"name": "terrain", "value": "bog"}]}]},
        {"tiles": [{"id": 0, "properties": [{"name": "terrain", "value": {"sort": "bog"}}]}]},
        {"tiles": {"0": {"image": "bog.png"}}},
        {"tileproperties": {"0": {"terrain": "bog"}}},
    ],
)
def test_names_in_json_old_and_new(tmp_path, tileset):
    text = tmj([json_layer(data=[1, 0])], [{"firstgid": 1, "name": "t", **tileset}])
    assert names(imported(tmp_path, text)) == {"0101": "bog"}


def test_tiles_cut_from_one_image_do_not_share_its_name(tmp_path):
    tiles = "".join(f'<tile id="{n}" x="{n}"><image source="all.png"/></tile>' for n in (0, 1))
    text = with_tile(tiles).replace("1,0", "1,2")
    assert names(imported(tmp_path, text)) == {"0101": "tile_0", "0201": "tile_1"}


def test_external_tilesets_of_both_kinds(tmp_path):
    files = {
        "art/a b.tsx": '<tileset name="land" tilecount="4"><image source="a.png"/></tileset>',
        "art/sea.tsj": json.dumps({"name": "sea", "tiles": [{"id": 7, "image": "reef.png"}]}),
    }
    sources = {1: "../art/a b.tsx", 5: "..\\art\\sea.tsj", 20: "unused.tsx"}
    sets = "".join(f'<tileset firstgid="{n}" source="{path}"/>' for n, path in sources.items())
    result = imported(write_files(tmp_path, files), tmx(layer("4,12"), sets), name="maps/a.tmx")
    assert names(result) == {"0101": "land_3", "0201": "reef"}


def test_a_lost_tileset_needs_a_legend(tmp_path):
    text = tmx(layer("1,2"), '<tileset firstgid="1" source="lost.tsx"/>')
    result = imported(tmp_path, text)
    assert (result.status, result.codes) == (1, ["missing-file"])
    result = imported(tmp_path, text, "--legend", "tile_0=clear,tile_1=")
    assert (names(result), result.codes) == ({"0101": "clear"}, ["missing-file"])


LAYERS = tmx(
    layer("1,1")
    + f'<group name="Up" offsetx="4">{layer("0,2", "Towns")}</group>'
    + f'<group visible="0">{layer("3,3", "Draft")}</group><imagelayer name="Scan"/>'
)


def test_the_top_visible_tile_wins_and_the_rest_is_told(tmp_path):
    result = imported(tmp_path, LAYERS)
    assert names(result) == {"0101": "tile_0", "0201": "tile_1"}
    assert [each.partition(" (")[0] for each in result.json["left_out"]] == [
        "what lies under 1 hex of `Towns`",
        "the offset in pixels of `Towns`",
        "the hidden tile layer `Draft`",
        "the image layer `Scan`",
    ]


def test_chosen_layers_give_fields_that_the_suggested_rules_accept(tmp_path):
    flags = ("--layer", "Draft", "--layer", "Towns=town")
    result = imported(tmp_path, LAYERS, *flags)
    assert names(result) == {"0101": "tile_2", "0201": "tile_2"}
    assert names(result, "town") == {"0201": "tile_1"}
    assert "the tile layer `Ground`" in result.json["left_out"]
    said = run("import", tmp_path / "map.tmx", *flags, "--out", tmp_path / "maps/a.yaml").out
    rules = said.partition("The rules need")[2].partition("\n")[2].partition("Left out")[0]
    manifest = "language: 1\nname: a\ntitle: A"
    write_files(tmp_path, {"ruleset.yaml": manifest, "rules/a.rules": rules})
    write_files(tmp_path, {"scenarios/a.yaml": "map: a"})
    assert hexlex.check(tmp_path) == []


def test_an_old_doctype_and_an_infinite_maps_empty_layer(tmp_path):
    body = layer("\n", "Empty") + layer('<chunk x="-1" y="7" width="2" height="1">1,1</chunk>')
    text = '<!DOCTYPE map SYSTEM "map.dtd">' + tmx(body, infinite=1)
    assert list(names(imported(tmp_path, text.encode("utf-16")))) == ["0101", "0201"]


def squeezed(data, compression="zlib"):
    return tmx(layer(data, form=f'encoding="base64" compression="{compression}"'))


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
FAR = "".join(f'<chunk x="{n}" y="{n}" width="1" height="1">1</chunk>' for n in (0, 10**8))
REFUSALS = {
    "cut short": (tmx(layer("1,1"))[:-9], "damaged-map", 3, "not well-formed XML"),
    "cut JSON": (tmj([])[:40], "damaged-map", 3, "not well-formed JSON"),
    "empty": ("", "damaged-map", 1, "not well-formed"),
    "other JSON": ("[1, 2]", "not-a-map", 1, "not a Tiled map"),
    "other XML": ("<svg/>", "not-a-map", 1, "not a Tiled map"),
    "a tileset": ('<tileset name="a"/>', "not-a-map", 1, "a tileset"),
    "squares": (tmx("", orientation="orthogonal"), "not-hexagonal", 1, "orthogonal"),
    "diamonds": (tmx("", orientation="staggered"), "not-hexagonal", 1, "staggered"),
    "stagger": (tmx("", staggeraxis="z"), "damaged-map", 1, "staggeraxis"),
    "no tiles": (tmx(layer("0,0")), "not-a-map", 1, "no tiles"),
    "few": (tmx(layer("1")), "damaged-map", 3, "need 2 tiles"),
    "many": (tmx(layer("1,1,1")), "damaged-map", 3, "has 3"),
    "word": (tmx(layer("1,x")), "damaged-map", 3, "`x`"),
    "33 bits": (tmx(layer(f"1,{2**32 + 1}")), "damaged-map", 3, "not a tile's number"),
    "fraction": (tmj([json_layer(data=[1, 1.5])]), "damaged-map", 16, "`...`"),
    "unknown tile": (tmx(layer("1,100")), "damaged-map", 3, "none of the tilesets"),
    "outside": (tmx(layer("1,1"), width=1), "damaged-map", 1, "outside"),
    "base64": (squeezed("#"), "damaged-map", 3, "not base64"),
    "compression": (squeezed("AAAA", "lzma"), "damaged-map", 3, "`lzma`"),
    "corrupt": (squeezed("AAAA"), "damaged-map", 3, "corrupt"),
    "corrupt zstd": (squeezed("AAAAAAAA", "zstd"), "damaged-map", 3, "corrupt"),
    "no checksum": (squeezed(packed([1, 1], "gzip")[:-8], "gzip"), "damaged-map", 3, "cut short"),
    "laughs": (f'<!DOCTYPE a [<!ENTITY e0 "a">{LAUGHS}]><a>&e9;</a>', "unsafe-xml", 1, "entities"),
    "entity": ('<!DOCTYPE a [<!ENTITY e SYSTEM "map.tmx">]><a>&e;</a>', "unsafe-xml", 1, "entit"),
    "deep XML": ("<group>" * 5000, "limit", 1, "nesting"),
    "deep JSON": ('{"a":' * 5000, "limit", 1, "nesting"),
    "long number": ('{"a": ' + "9" * 9999 + "}", "damaged-map", 1, "too long"),
    "huge layer": (tmx(layer("1", width=10**9)), "limit", 3, "places"),
    "huge map": (tmx(layer("1,1"), width=10**9), "limit", 1, "places"),
    "far chunks": (tmx(layer(FAR), infinite=1), "limit", 1, "places"),
    "no tileset": (
        tmx(layer("1,1"), '<tileset firstgid="1" source="a.png"/>'),
        "unreadable",
        2,
        "",
    ),
}


@pytest.mark.parametrize(("text", "code", "line", "words"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_the_line_and_the_cause(tmp_path, text, code, line, words):
    result = imported(tmp_path, text, "--out", tmp_path / "out.yaml")
    (found,) = result.json["diagnostics"]
    assert (result.status, found["code"], found["line"]) == (1, code, line)
    assert words in found["message"]
    assert not (tmp_path / "out.yaml").exists()


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_bomb_is_never_unpacked(tmp_path, compression):
    imported(tmp_path, squeezed(packed([1, 1], compression), compression))
    text = squeezed(packed([0] * 2_000_000, compression), compression)
    tracemalloc.start()
    result = imported(tmp_path, text, "--limit", "file_bytes=100000")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "more than its 2 cells" in result.json["diagnostics"][0]["message"]
    assert peak < 2_000_000


def test_many_layers_share_one_allowance(tmp_path):
    form = 'encoding="base64" compression="zlib"'
    text = tmx(layer(packed([0] * 1000, "zlib"), form=form, width=1000) * 20)
    assert imported(tmp_path, text, "--limit", "load_steps=10000").codes == ["limit"]


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        (("--layer", "Grund"), "unknown-layer"),
        (("--layer", "Ground=at"), "bad-value"),
        (("--property", "terain"), "unknown-property"),
        (("--grid", "low: odd"), "bad-value"),
        (("--grid", "tops: pointed"), "bad-value"),
        (("--grid", "columns: A..Z"), "bad-value"),
        (("--grid", "colums: 6"), "unknown-key"),
        (("--grid", "rows: [1]"), "bad-value"),
        (("--legend", "woods=a,woods=b"), "legend"),
        (("--legend", "woods=a,town"), "legend"),
    ],
)
def test_a_request_at_fault(flags, code):
    result = run("import", SAVED / "valley.tmx", *flags, "--json")
    assert (result.status, result.codes) == (1, [code])


def test_nothing_to_read(tmp_path):
    assert run("import", tmp_path / "absent.tmx").status == run("import", tmp_path).status == 2


@pytest.mark.parametrize("name", ["valley.tmx", "valley.tmj"])
def test_no_damage_is_a_crash(tmp_path, name):
    random = Random(name)
    write_files(tmp_path, {"terrain.tsx": (SAVED / "terrain.tsx").read_bytes()})
    text = (SAVED / name).read_text("utf-8")
    values = list(re.finditer(r'(?<=[=:])("[^"]*"|\w+)|"\w+"(?=:)|(?<=<)\w+|\w+(?==)', text))
    odd = ['""', '"-1"', '"\\ud800"', "null", "[]", "[[1]]", "{}", '{"a": 1}', "1e999", "true"]
    odd += ['"layers"', '"data"', '"tiles"', '"properties"', "data", "chunks", "layers", "image"]
    for _ in range(150):
        at = random.choice(values)
        result = imported(tmp_path, text[: at.start()] + random.choice(odd) + text[at.end() :])
        assert "internal" not in result.codes, result.out
        assert result.status == 1 or names(result)


WANG_XML = """<tileset firstgid="1" name="t" tilecount="9"><image source="t.png"/>
<terraintypes><terrain name="Mud" tile="0"/></terraintypes>
<wangsets><wangset name="Roads" type="edge" tile="-1">
<wangcolor name="Paved" color="#ff0000" tile="-1" probability="1"/>
<wangtile tileid="0" wangid="1,0,1,0,0,0,0,0"/></wangset></wangsets></tileset>"""
WANG_JSON = {"firstgid": 1, "name": "t", "tilecount": 9}
WANG_JSON |= {"wangsets": [{"name": "Roads", "wangtiles": []}], "terrains": [{"name": "Mud"}]}


@pytest.mark.parametrize(
    "content", [tmx(layer("1,2"), WANG_XML), tmj([json_layer(data=[1, 2])], [WANG_JSON])]
)
def test_it_says_that_it_left_out_wang_sets(tmp_path, content):
    assert imported(tmp_path, content).json["left_out"] == [
        "the Wang sets (terrain sets) of `t`: `Roads`",
        "the terrain types of `t`: `Mud`",
    ]
