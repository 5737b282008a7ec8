"""style.yaml: what it changes, and how its faults are told."""

from base64 import b64decode

import pytest

from render.svg.looking import AREAS, GRID, RULES, drawn, sample, unit, words
from support import faults, run, write_ruleset

WOODS = GRID + "places: [{terrain: woods, at: [0202]}, {terrain: lake, at: [0404]}]"
PNG = b"\x89PNG\r\n\x1a\n and so on"
PINNED = "maps: {m: {background: {image: %s, size: [400, 300]}, positions: {%s}}}"
PINS = "0101: [20, 30], 0503: [140, 130]"


def test_a_later_entry_prevails_and_the_rest_stays_as_by_default(make_ruleset):
    style = """
        places:
          - {when: it.terrain == woods, fill: "#111111"}
          - {when: it.terrain == woods, fill: "#222222", legend: Dark forest}
    """
    plain, styled = (
        drawn(sample(make_ruleset, WOODS)),
        drawn(sample(make_ruleset, WOODS, "", style)),
    )
    assert styled.ground_colour("0202") == "#222222"
    assert styled.ground_colour("0404") == plain.ground_colour("0404")
    assert len(styled.root.findall(".//use")) == 2
    assert set(styled.legend) ^ set(plain.legend) == {"Woods", "Dark forest"}


def test_a_counter_is_printed_with_the_rules_own_expressions(make_ruleset):
    style = """
        pieces:
          - {top: "", middle: "{title(it.side)}", bottom: "{attack(it) * 2}/{it.defence}"}
          - {when: attack(it) < 3, fill: "#123", right: "{it.facing}", legend: Weak}
    """
    pieces = unit("a", "0101", defence='"?"') + unit("b", "0303", tired="true")
    drawing = drawn(sample(make_ruleset, pieces=pieces, style=style))
    assert words(drawing.pieces["a"]) == ["North", "6/?"]
    assert words(drawing.pieces["b"])[:2] == ["North", "4/2"]
    assert (drawing.face("b"), "Weak" in drawing.legend) == ("#123", True)


def test_a_field_that_the_style_does_not_show_or_hide_keeps_its_marker(make_ruleset):
    def markers(entry):
        pieces = unit("a", "0101", tired="true", mood="angry")
        drawing = drawn(sample(make_ruleset, pieces=pieces, style=f"pieces: [{entry}]"))
        return list(map(drawing.meaning, drawing.markers("a")))

    assert markers("{when: it.tired, marker: Zz, legend: Asleep}") == ["Mood: angry", "Asleep"]
    assert markers("{when: it.mood == afraid, marker: Eek}") == ["Tired", "Mood: angry"]
    assert markers("{when: it.tired, hide: [mood]}") == ["Tired"]


def test_an_entry_applies_only_to_its_kind(make_ruleset):
    rules = RULES.replace("[1]", "kind Gun is Unit:\n    range: int = 7\n[1]")
    pieces = unit("a", "0101") + "g: {kind: Gun, side: north, at: 0303}"
    style = 'pieces: [{kind: Gun, bottom: "R{it.range}"}]'
    drawing = drawn(sample(make_ruleset, pieces=pieces, style=style, rules=rules))
    assert [words(drawing.pieces[each])[-1] for each in "ag"] == ["3-2", "R7"]


def test_an_entry_is_idle_while_its_rule_is_not_in_force(make_ruleset):
    rules = RULES + "[2] Rank\noption: ranks\nrule rank(u: Unit) -> int = 9\n"
    manifest = "language: 1\nname: s\ntitle: S\noptions: {ranks: Units have ranks.}"
    style = 'pieces: [{marker: "{rank(it)}"}]'
    folder = sample(make_ruleset, GRID, unit("a", "0101"), style, rules, {"ruleset.yaml": manifest})
    assert drawn(folder).markers("a") == []
    assert drawn(folder, "--option", "ranks").markers("a") == ["9"]


def test_a_style_follows_that_of_the_ruleset_that_it_extends(make_ruleset):
    style = 'places: [{fill: "#111111"}, {when: it.terrain == lake, fill: "#222222"}]'
    base = sample(make_ruleset, WOODS, style=style)
    own = {"style.yaml": 'places: [{when: it.terrain == lake, fill: "#333333"}]'}
    drawing = drawn(
        write_ruleset(base.parent / f"{base.name}-more", "", own, f"extends: {base.name}")
    )
    assert list(map(drawing.ground_colour, ["0202", "0404"])) == ["#111111", "#333333"]


@pytest.mark.parametrize(
    ("style", "code", "advice"),
    [
        ("places: [{when: it.terrain == wods, pattern: trees}]", "unknown-name", "`woods`"),
        ("places: [{when: it.terain == woods, pattern: trees}]", "unknown-field", "`terrain`"),
        ("places: [{when: it.terrain, pattern: trees}]", "type-mismatch", "`bool`"),
        ("places: [{when: it == @0909, pattern: trees}]", "unknown-place", "0909"),
        ("places: [{pattern: tress}]", "bad-value", "`trees`"),
        ("places: [{fill: green}]", "bad-value", "hexadecimal"),
        ("places: [{colour: green}]", "unknown-key", "colour"),
        ("places: [{when: it.terrain == woods}]", "missing-key", "draws nothing"),
        ('places: [{marker_fill: "#fff"}]', "missing-key", "`marker:`"),
        ("edges: [{when: it.rivr, width: 3}]", "unknown-field", "`river`"),
        ("edges: [{width: 0}]", "bad-value", "from 1 to 40"),
        ("pieces: [{kind: Unt, symbol: tank}]", "unknown-name", "`Unit`"),
        ("pieces: [{hide: [tird]}]", "unknown-field", "`tired`"),
        ('pieces: [{bottom: "{it.atack}"}]', "unknown-field", "`attack`"),
        ('pieces: [{bottom: "{it.attack"}]', "syntax", "{name}"),
        ("pieces: [{facing: it.mood}]", "type-mismatch", "number"),
        ("maps: {n: {}}", "unknown-map", "`n`"),
        ("maps: {m: {positions: {0909: [1, 2]}}}", "unknown-place", "0909"),
        ("maps: {m: {positions: {0101: [1]}}}", "bad-value", "[x, y]"),
        ("maps: {m: {positions: {0101: [1, 2]}}}", "bad-value", "`background`"),
        (PINNED % ("p.png", "0101: [1, 2]"), "bad-value", "two"),
        (PINNED % ("p.png", "0101: [1, 2], 0202: [1, 2]"), "bad-value", "same position"),
        (PINNED % ("q.png", PINS), "missing-file", "`p.png`"),
        (PINNED % ("ruleset.yaml", PINS), "bad-picture", "PNG"),
        (PINNED % ("../p.png", PINS), "outside-folder", "copy it"),
    ],
)
def test_a_fault_is_told_at_its_line(make_ruleset, style, code, advice):
    folder = sample(make_ruleset, style=f"# A comment\n{style}", files={"p.png": PNG})
    done = run("map", folder, "--json")
    [found] = done.json["diagnostics"]
    assert (done.status, found["file"], found["line"], found["code"]) == (1, "style.yaml", 2, code)
    assert advice in done.out


def test_check_tells_every_fault_at_once(make_ruleset):
    style = """
        places:
          - {when: it.terrain == wods, name: "{it.nme}"}
        pieces:
          - {kind: Unt, top: x}
        maps: {m: {positions: {a: [0, 0], d: [1, 1]}}}
    """
    assert [line for _, line, _ in faults(sample(make_ruleset, AREAS, style=style))] == [2, 2, 4, 5]


def test_pieces_of_unrelated_kinds_need_the_kind_named(make_ruleset):
    rules = RULES.replace("[1]", "kind Card:\n    value: int\n[1]")
    style = 'pieces:\n  - {fill: "#fff"}\n  - {when: it.tired, marker: T}'
    assert faults(sample(make_ruleset, style=style, rules=rules)) == [
        ("style.yaml", 3, "missing-key")
    ]


def test_an_area_without_a_position_is_drawn_below_with_a_warning(make_ruleset):
    folder = sample(make_ruleset, AREAS, style="maps: {m: {positions: {a: [0, 0], b: [400, 0]}}}")
    assert "there is no position for `c`" in run("map", folder).err
    drawing = drawn(folder)
    assert drawing.corners("c")[0][1] > drawing.corners("a")[2][1]


def test_an_expression_that_fails_names_the_piece(make_ruleset):
    style = 'pieces: [{top: "{it.at.terrain}"}]'
    done = run("map", sample(make_ruleset, pieces=unit("late", "none"), style=style))
    assert (done.status, done.out) == (1, "")
    assert "style.yaml:1" in done.err
    assert "the style asks this about `late`" in done.err


def test_all_of_a_styles_expressions_share_one_budget(make_ruleset):
    style = "places: [{when: count(n for n in 1..200 if n > 0) < 0, pattern: dots}]"
    small = sample(make_ruleset, "grid: {columns: 1, rows: 1}", style=style)
    large = sample(make_ruleset, "grid: {columns: 20, rows: 20}", style=style)
    assert run("map", small, "--limit", "steps=10000").status == 0
    assert run("map", large, "--limit", "steps=10000", "--json").codes == ["limit"]


# ---- Pictures


def test_a_picture_is_embedded_and_pinned_to_two_hexes(make_ruleset):
    folder = sample(make_ruleset, WOODS, "", PINNED % ("art/p.png", PINS), files={"art/p.png": PNG})
    drawing = drawn(folder)
    image = drawing.root.find(".//image")
    assert b64decode(image.get("href").removeprefix("data:image/png;base64,")) == PNG
    x, y, width, height = (float(image.get(key)) for key in ("x", "y", "width", "height"))
    for place, (across, down) in {"0101": (20, 30), "0503": (140, 130)}.items():
        pin = x + width * across / 400, y + height * down / 300
        assert pin == pytest.approx(drawing.centre(place), abs=0.1)
    assert drawing.layer("ground").findall("path[@fill-rule]") == []


def test_a_picture_cannot_be_a_link_out_of_the_folder(make_ruleset, tmp_path):
    (tmp_path / "elsewhere.png").write_bytes(PNG)
    folder = sample(make_ruleset, style=PINNED % ("p.png", PINS))
    (folder / "p.png").symlink_to(tmp_path / "elsewhere.png")
    assert run("map", folder, "--json").codes == ["outside-folder"]


@pytest.mark.parametrize(
    ("picture", "codes"),
    [
        ('<svg><path id="a" fill="url(#b)"/><use href="#a"/></svg>', []),
        ("<svg><script>1</script></svg>", ["bad-picture"]),
        ('<svg onload="1"/>', ["bad-picture"]),
        ('<svg><image href="../other.png"/></svg>', ["bad-picture"]),
        ('<svg><style>@import "other.css";</style></svg>', ["bad-picture"]),
        ('<svg><rect style="fill: url( other.svg#a)"/></svg>', ["bad-picture"]),
        ('<!DOCTYPE svg [<!ENTITY a "b">]><svg/>', ["bad-picture"]),
        ('<?xml version="1.0" encoding="nonsense"?><svg/>', ["bad-picture"]),
        ("<html/>", ["bad-picture"]),
        ("", ["bad-picture"]),
    ],
)
def test_an_svg_picture_must_stand_alone(make_ruleset, picture, codes):
    folder = sample(make_ruleset, style=PINNED % ("p.svg", PINS), files={"p.svg": picture})
    assert run("map", folder, "--json").codes == codes


FITTED = "maps: {m: {background: {image: p.png, size: [400, 300], pins: {%s}}%s}}"
PLACED = ", positions: {a: [0, 0], b: [400, 0], c: [0, 300]}"


@pytest.mark.parametrize(
    ("board", "pins", "rest"),
    [
        (WOODS, {"0101": (31, 22), "0501": (350, 47), "0104": (12, 260)}, ""),
        (AREAS, {"a": (31, 22), "b": (350, 47), "c": (12, 260)}, PLACED),
    ],
)
def test_three_pins_fit_a_picture_that_lies_askew(make_ruleset, board, pins, rest):
    written = ", ".join(f"{place}: {list(at)}" for place, at in pins.items())
    drawing = drawn(sample(make_ruleset, board, "", FITTED % (written, rest), files={"p.png": PNG}))
    image = drawing.root.find(".//image")
    assert [image.get(key) for key in ("x", "y", "width", "height")] == ["0", "0", "400", "300"]
    a, b, c, d, e, f = map(float, image.get("transform")[len("matrix(") : -1].split())
    for place, (x, y) in pins.items():
        fitted = a * x + c * y + e, b * x + d * y + f
        assert fitted == pytest.approx(drawing.centre(place), abs=0.1)


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ("0101: [1, 1], 0501: [300, 1]", "three hexes"),
        ("0101: [1, 1], 0301: [150, 90], 0501: [300, 1]", "in a line"),
        ("0101: [1, 1], 0501: [300, 1], 0104: [150, 1]", "in a line"),
        ("0101: [300, 1], 0501: [1, 1], 0104: [1, 200]", "in a mirror"),
        ("0101: [1, 1], 0501: [300, 1], 0909: [1, 200]", "no place `0909`"),
    ],
)
def test_pins_that_fit_nothing_are_refused(make_ruleset, pins, message):
    folder = sample(make_ruleset, style=FITTED % (pins, ""), files={"p.png": PNG})
    [found] = run("map", folder, "--json").json["diagnostics"]
    assert (found["file"], message in found["message"]) == ("style.yaml", True)
