"""What a kit holds, and its sizes as measured in the PDF itself."""

import builtins
import io
import re

import pdfplumber
import pytest

import hexlex
from hexlex.core.diagnostics import HexlexError, Report
from hexlex.game.starts import starting_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.html.markup import Html
from hexlex.render.kit.document import KitOptions, KitWriter
from hexlex.render.kit.faces import Survey
from hexlex.render.pdf import print_pdf
from hexlex.style.stylesheet import read_style
from render.html.pages import classed, parsed, rows, text, texts
from support import run

MM = 72 / 25.4
RULES = """
    enum Card = fog, raid
    enum Chit = sun, moon
    enum Side = north, south
    kind Unit:
        side: Side
        attack: int
        var at: Place? = none
        var reduced: bool = false
        var pinned: bool = false
    var deck: list of Card = {fog, raid}
    var hand(s: Side): list of Card = {}
    var cup: list of Chit = {sun, sun, moon}
    var turn: 1..4 = 1
    [1] 戦闘
    rule attack(u: Unit) -> int = u.attack
    table hits(total: int) -> int:
        | total | hits |
        |-------|------|
        | ..3   | 0    |
        | 4..   | 1    |
    [2] Losses
    modify attack(u) by -2 when u.reduced
    [3] Pinned
    assumed: We made it up.
    override attack(u) to 0 when u.pinned
    [4] Fog
    > 霧が出る。<img src="gone.png"> stays text.
    procedure play():
        draw card from deck
        draw chit from cup
        set turn = 2
    """
FILES = {
    "maps/m.yaml": "grid: {columns: 9, rows: 3}",
    "scenarios/demo.yaml": """
        map: m
        state: {hand: {north: [fog]}}
        pieces:
          a: {kind: Unit, side: north, attack: 5, at: 0101, reduced: true}
          b: {kind: Unit, side: south, attack: 7}
        """,
    "style.yaml": """
        pieces:
          - {when: it.side == north, fill: "#ff0000"}
          - {when: it.side == south, fill: "#0000ff"}
          - {when: it.pinned, marker: P}
        """,
}


@pytest.fixture(scope="module")
def folder(make_ruleset):
    return make_ruleset(RULES, FILES)


def start(folder):
    return starting_position(LoadedRuleset(folder).require_sound(), None)[1]


def survey(folder):
    position = start(folder)
    return Survey(position, read_style(position.ruleset), Report())


def bottoms(folder):
    return [(it.front.bottom, it.back and it.back.bottom) for it in survey(folder).counters]


@pytest.fixture(scope="module", params=[("a4", 210, 297, 40), ("letter", 215.9, 279.4, 43.5)])
def printed(request, folder):
    paper, width, height, size = request.param
    data = hexlex.load(folder).kit(paper=paper, hex=size, counter=15)
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        assert (pdf.pages[0].width / MM, pdf.pages[0].height / MM) == pytest.approx((width, height))
        yield pdf, size


def pages(pdf, words):
    """A drawing's spaces are only gaps."""
    letters = words.replace(" ", "")
    return [it for it in pdf.pages if letters in "".join(char["text"] for char in it.chars)]


def numbers(page):
    """Where each hex's number starts, in millimetres."""
    found = re.finditer("0[1-9]0[1-3]", "".join(char["text"] for char in page.chars))
    return {
        it[0]: (page.chars[it.start()]["x0"] / MM, page.chars[it.start()]["top"] / MM)
        for it in found
    }


def strokes(page):
    """The middle of each short line, in millimetres, by whether it is upright."""
    found = {True: [], False: []}
    for line in page.lines:
        if max(line["width"], line["height"]) == pytest.approx(3 * MM, abs=0.05):
            at = (line["x0"] + line["x1"]) / 2 / MM, (line["top"] + line["bottom"]) / 2 / MM
            found[line["height"] > line["width"]].append(at)
    return found


def test_a_hex_is_the_size_that_is_stated(printed):
    pdf, size = printed
    at = numbers(pages(pdf, f"Hexes are {size} mm")[0])
    assert (at["0103"][1] - at["0101"][1]) / 2 == pytest.approx(size, abs=0.02)
    assert at["0301"][0] - at["0101"][0] == pytest.approx(size * 3**0.5, abs=0.02)


def test_tiles_meet_at_their_marks(printed):
    left, right = pages(printed[0], "Map, row 1")[:2]
    shared = min(numbers(left).keys() & numbers(right).keys())
    shift = numbers(left)[shared][0] - numbers(right)[shared][0]
    assert strokes(left)[True][0][0] - strokes(right)[True][0][0] == pytest.approx(shift, abs=0.02)
    assert strokes(right)[True][0][0] == pytest.approx(10 + 10 / 2, abs=0.02)


@pytest.mark.parametrize("colour", [(1, 0, 0), (0, 0, 1)])
def test_a_back_lies_behind_its_front_and_between_the_cuts(printed, colour):
    (front,), (back,) = (pages(printed[0], f"sheet 1: {side}") for side in ("fronts", "backs"))
    assert back.page_number == front.page_number + 1
    (a,), (b,) = (
        [it for it in page.rects if it["non_stroking_color"] == colour] for page in (front, back)
    )
    assert (back.width - b["x1"], b["top"]) == pytest.approx((a["x0"], a["top"]), abs=0.02 * MM)
    cuts = sorted({round(x, 2) for x, _ in strokes(front)[True] if a["x0"] < x * MM < a["x1"]})
    assert cuts == pytest.approx([a["x0"] / MM + 1, a["x0"] / MM + 16], abs=0.02)


def test_japanese_is_set_in_a_font_that_has_it_and_markup_stays_text(printed):
    """A character that no font has would have been a warning."""
    (cards,) = pages(printed[0], "Cards, sheet 1")
    assert "霧が出る。<img" in cards.extract_text()
    assert "戦闘" in printed[0].pages[-1].extract_text()


def test_a_marker_stands_for_what_it_changes_and_any_other_state_is_a_back(folder):
    assert bottoms(folder) == [("5", "3"), ("7", "5")]
    assert {it.text: len(on) for it, on in survey(folder).markers.items()} == {"P": 2}


STEPS = "kind Block:\n    var steps: int\n    var at: Place? = none\n"
BLOCK = {
    "maps/m.yaml": "areas: [a]",
    "scenarios/demo.yaml": """
        map: m
        pieces: {a: {kind: Block, steps: 3}, b: {kind: Block, steps: 1}}
        """,
}


def test_each_step_has_a_face(make_ruleset):
    assert bottoms(make_ruleset(STEPS, BLOCK)) == [("3", "2"), ("1", None), ("1", None)]


@pytest.mark.parametrize(
    ("invariant", "backs"),
    [
        ("all(u.attack > 5 for u in Unit if u.reduced)", [None, "5"]),
        ("all(u.at != none or not u.reduced for u in Unit)", ["3", "5"]),
        ("all(count(e for e in Unit if e.reduced) < 2 for u in Unit)", ["3", "5"]),
    ],
)
def test_a_face_that_an_invariant_rules_out_is_not_printed(make_ruleset, invariant, backs):
    files = FILES | {"scenarios/demo.yaml": FILES["scenarios/demo.yaml"].replace("true", "false")}
    assert [back for _, back in bottoms(make_ruleset(f"{RULES}always {invariant}", files))] == backs


def test_a_member_that_no_rule_gives_has_no_face(make_ruleset):
    rules = "enum Size = crew, half, squad\nkind Block:\n    var steps: Size = squad\n"
    rules += "    var at: Place? = none\n[1] Losses\nprocedure hit(b: Block): set b.steps = half"
    files = BLOCK | {"scenarios/demo.yaml": "{map: m, pieces: {a: {kind: Block}}}"}
    files["style.yaml"] = "pieces: [{bottom: '{it.steps}', hide: [steps]}]"
    assert bottoms(make_ruleset(rules, files)) == [("squad", "half")]


def test_a_counter_bears_its_printed_name(make_ruleset):
    scenario = "{map: m, pieces: {a: {kind: Block, steps: 1, name: 1st Foot}}}"
    folder = make_ruleset(STEPS + "    name: text\n", BLOCK | {"scenarios/demo.yaml": scenario})
    assert [(it.front.top, it.front.middle) for it in survey(folder).counters] == [("1st Foot", "")]


def test_the_set_up_names_a_piece_as_its_counter_does(make_ruleset):
    rules = "kind Unit:\n    name: text\n    size: int\n    var at: Place? = none\n"
    roster = "name,kind,size\nFoot,Unit,1\nFoot,Unit,2\n1st Horse,Unit,3\n"
    files = {"counters.csv": roster, "scenarios/demo.yaml": "{map: m, rosters: [counters.csv]}"}
    folder = make_ruleset(rules, files | {"maps/m.yaml": FILES["maps/m.yaml"]})
    page = parsed(KitWriter(start(folder), KitOptions()).html())
    assert texts(page, "starts")[0] == "Off the map Foot (size 1), Foot (size 2), 1st Horse"


def test_a_hidden_piece_has_blank_backs():
    counters = survey("attaque").counters
    assert {(it.back.top, it.back.middle, it.back.bottom) for it in counters} == {("", "", "")}
    assert all(it.back.fill == it.front.fill for it in counters)


def test_the_cards_the_set_up_and_the_aid(folder):
    writer = KitWriter(start(folder), KitOptions())
    page = parsed(writer.html())
    assert [text(each[0][0]) for each in classed(page, "card")] == ["Fog", "Fog", "Raid"]
    assert writer.contents["chits"] == 3
    assert texts(page, "track") == ["Turn1234"]
    assert texts(page, "starts")[0] == "Off the map b0101 a (reduced)"
    assert rows(classed(page, "modifiers")[0])[1:] == [
        ["\u22122", "Losseswhen u.reduced", "[2]"],
        ["= 0", "Pinnedwhen u.pinned", "[3] (assumed)"],
    ]
    assert ["≥ 4", "1"] in rows(classed(page, "aid")[0])


def test_the_command_replaces_only_a_kit(make_ruleset, tmp_path):
    folder, out = make_ruleset("[1] A\nrule a() -> int = 1"), tmp_path / "kit.pdf"
    assert [run("kit", folder, "--out", out).status for _ in range(2)] == [0, 0]
    out.write_bytes(b"%PDF-1.7 mine")
    assert run("kit", folder, "--out", out, "--json").codes == ["exists"]
    assert out.read_bytes() == b"%PDF-1.7 mine"


@pytest.mark.parametrize("flag", ["--hex=0", "--hex=nan", "--counter=500", "--markers=-1"])
def test_a_size_that_cannot_be_printed(folder, tmp_path, flag):
    assert run("kit", folder, flag, "--out", tmp_path / "a.pdf", "--json").codes == ["bad-value"]


def test_no_file_is_fetched(tmp_path):
    picture = tmp_path / "a.svg"
    picture.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    with pytest.raises(HexlexError, match="disallowed protocol"):
        print_pdf(Html(f'<img src="{picture.as_uri()}">'), "kit")


def test_a_damaged_picture_is_not_left_out_in_silence():
    image = '<svg width="9" height="9"><image href="data:image/png;base64,AAAA"/></svg>'
    with pytest.raises(HexlexError, match="the picture behind the map cannot be read"):
        print_pdf(Html(image), "kit")


def test_a_character_that_no_font_has_is_named():
    (warning,) = print_pdf(Html("<p>\U0010fff0"), "kit").warnings
    assert (warning.code, warning.message[-1]) == ("missing-font", "\U0010fff0")


def test_a_missing_system_library_is_named(folder, tmp_path, monkeypatch):
    real = builtins.__import__

    def without_pango(name, *arguments, **keywords):
        if name == "weasyprint":
            print("The library's own advice")
            raise OSError("cannot load library")
        return real(name, *arguments, **keywords)

    monkeypatch.setattr(builtins, "__import__", without_pango)
    assert run("kit", folder, "--out", tmp_path / "a.pdf", "--json").codes == ["missing-library"]
