"""`hexlex new --from` on Markdown, HTML, Word and PDF, written as their formats describe."""

import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

import hexlex
from support import run, write_files


def made(folder, name, content, *flags):
    write_files(folder, {name: content if isinstance(content, bytes) else content.encode()})
    return run("new", folder / "game", "--from", folder / name, "--json", *flags)


def cited(folder, citation):
    found = run("cite", folder / "game", citation, "--json").json
    return found["title"], " ".join(found["prose"].split())


def value(folder, question):
    return hexlex.load(folder / "game").explain(question).value


def test_unnumbered_headings_are_cited_by_their_titles(tmp_path):
    text = "# Mill Creek\n\n## Contents\n- Turn order\n\n## Turn order\n1. Green marches.\n"
    text += "2. Grey marches.\n\n## Fords, [wet]\nThey cost *two*.\n\n### Example\nSo.\n\n"
    text += "## Shooting\n### Example\nSo.\n\n## Credits\n### Art\nBy us.\n"
    result = made(tmp_path, "rules.md", text)
    sections = ["Turn order", "Fords wet", "Example", "Shooting", "Example (2)"]
    assert (result.json["sections"], result.codes) == (sections, ["repeated-number", "back-matter"])
    assert [each["line"] for each in result.json["diagnostics"]] == [17, 20]
    assert cited(tmp_path, "Turn order") == ("", "1. Green marches. 2. Grey marches.")
    assert cited(tmp_path, "Fords wet") == ("Fords, [wet]", "They cost two.")
    assert hexlex.check(tmp_path / "game") == []


def test_among_numbered_sections_only_a_chapter_needs_no_number(tmp_path):
    text = (
        "# 1.0 Moving\n### General Rule\nMove.\n## 1.1 Cost\n[1.11] It is 1.\n\n# Options\nFog.\n"
    )
    assert made(tmp_path, "rules.md", text).json["sections"] == ["1.0", "1.1", "1.11", "Options"]
    assert cited(tmp_path, "1.0") == ("Moving", "General Rule Move.")


def test_numbers_that_start_again_under_each_title_are_no_citations(tmp_path):
    text = "## Day one\nDry.\n### 1. Dawn\nSo.\n### 2. Dusk\nSo.\n"
    text += "## Day two\nWet.\n### 1. Rain\nSo.\n### 2. Mud\nSo.\n"
    sections = ["Day one", "1. Dawn", "2. Dusk", "Day two", "1. Rain", "2. Mud"]
    assert made(tmp_path, "rules.md", text).json["sections"] == sections
    assert cited(tmp_path, "2. Mud") == ("", "So.")


def test_html_as_people_write_it(tmp_path):
    html = """<html><meta charset=windows-1252><title>1.0 No</title><style>p {top: 1pt}</style>
    <h2>1.0 Marching<h3>1.1 Moving through<br>the café</h3><p>A company marches &amp; stops.
    <p><b>1.2 Fords:</b> they cost one more, but see<br>1.3 Guns for more.
    <p>&#x2666; <strong>1.3</strong> Guns may not cross.<ol start=4><li>Ask<li>Wait</ol>
    <script>document.write("<h2>1.4 No</h2>")</script><h2>2.0 Shooting</h2>"""
    result = made(tmp_path, "rules.html", html.encode("cp1252"))
    assert (result.json["sections"], result.codes) == (["1.0", "1.1", "1.2", "1.3", "2.0"], [])
    assert cited(tmp_path, "1.1") == ("Moving through the café", "A company marches & stops.")
    assert cited(tmp_path, "1.2") == ("Fords", "they cost one more, but see 1.3 Guns for more.")
    assert cited(tmp_path, "1.3") == ("", "Guns may not cross. 4. Ask 5. Wait")


def test_two_lists_side_by_side_are_no_table(tmp_path):
    text = "# 1.0 Kings\n| North | South |\n|---|---|\n| • Ann | • Bo |\n| • Cy | • Di |\n"
    result = made(tmp_path, "rules.md", text)
    assert (result.json["tables"], result.codes) == ([], ["irregular-table"])


def test_tables_come_in_typed(tmp_path):
    text = """# 1.0 Combat
| Die | 1-2 | 1-1 | 2-1+ |
|---|---|---|---|
| ≤1 | AE | - | D "x" |
| 2-4 | AR | | DR? |
| 5+ | EX | #1, a\\|b | DE |

| Terrain | Cost |
|---|---|
| Clear | 1 |
| Light woods | +2 |

| Unit | Cost |
|---|---|
| Gun | 1 |
| Gun | 2 |
"""
    result = made(tmp_path, "rules.md", text)
    assert (result.json["tables"], result.codes) == (
        ["table_1_0", "table_1_0_b"],
        ["irregular-table"],
    )
    asked = ["0, 3", "3, 1", "4, 2", "9, 1", "5, 1:2"]
    cells = ['D "x"', "", "DR?", "#1, a|b", "EX"]
    assert [value(tmp_path, f"table_1_0({each})") for each in asked] == cells
    assert value(tmp_path, 'table_1_0_b("Light woods")') == 2
    assert cited(tmp_path, "1.0")[1] == "Unit Cost Gun 1 Gun 2"
    assert run("fmt", "--check", tmp_path / "game").status == 0


def word_document():
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        for at, (form, pattern) in enumerate(
            [("decimal", "%1.0"), ("decimal", "%1.%2"), ("lowerLetter", "%3)")]
        )
    )
    numbering, w = document.part.numbering_part.element, nsdecls("w")
    scheme = f'<w:abstractNum {w} w:abstractNumId="90">{levels}</w:abstractNum>'
    numbering.insert(0, parse_xml(scheme))
    numbering.append(parse_xml(f'<w:num {w} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))

    def number(element, level):
        numbered = f'<w:numPr {w}><w:ilvl w:val="{level}"/><w:numId w:val="90"/></w:numPr>'
        element.get_or_add_pPr().append(parse_xml(numbered))

    number(document.styles["Heading 1"].element, 0)
    number(document.styles["Heading 2"].element, 1)
    document.add_heading("Mill Creek", 0)
    document.add_heading("Marching", 1)
    document.add_heading("Allowance", 2)
    tracked = document.add_paragraph("It is ")._p
    tracked.append(parse_xml(f"<w:del {w}><w:r><w:t>two.</w:t></w:r></w:del>"))
    tracked.append(parse_xml(f"<w:ins {w}><w:r><w:t>three.</w:t></w:r></w:ins>"))
    for text in ("Ask.", "Go."):
        number(document.add_paragraph(text)._p, 2)
    document.add_heading("Fords", 2)
    document.add_heading("Shooting", 1)
    document.add_heading("Hits", 2)
    table = document.add_table(3, 2)
    for cell, text in zip(table._cells, ["Range", "Need", "1", "4", "2-3", "6"], strict=True):
        cell.text = text
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def test_word_with_automatic_numbers_and_tracked_changes(tmp_path):
    result = made(tmp_path, "rules.docx", word_document())
    assert (result.json["sections"], result.codes) == (["1.0", "1.1", "1.2", "2.0", "2.1"], [])
    assert cited(tmp_path, "1.1") == ("Allowance", "It is three. a) Ask. b) Go.")
    assert value(tmp_path, "table_2_1(3)") == 6


def typed_by_hand(*paragraphs):
    """Each is its text, and then its style, its size if it is bold, or nothing."""
    document = docx.Document()
    for text, *look in paragraphs:
        if look and isinstance(look[0], int):
            font = document.add_paragraph().add_run(text).font
            font.bold, font.size = True, Pt(look[0])
        else:
            document.add_paragraph(text, *look)
    document.save(saved := io.BytesIO())
    return saved.getvalue()


PROSE = ["Each company marches once in a turn, and then it may shoot at a neighbour."]
LETTERS = [f"{letter}. CHAPTER" for letter in "ABCDEFGHIJ"]


@pytest.mark.parametrize(
    ("paragraphs", "sections"),
    [
        (
            [["Mill", 20], ["Moving", 14], PROSE, ["A. Walk."], ["B. Run."], ["Fire", 11], PROSE],
            ["Moving", "Fire"],
        ),
        (
            [["Contents"], ["Moving 2"], ["Moving", "Heading 1"], PROSE, ["Fire", "Heading 1"]],
            ["Moving", "Fire"],
        ),
        (
            [["Mill", 20], [LETTERS[0], 11], *(p for it in LETTERS[1:] for p in (PROSE, [it]))],
            list("ABCDEFGHIJ"),
        ),
    ],
    ids=["no styles", "plain contents", "letters"],
)
def test_word_as_people_type_it(tmp_path, paragraphs, sections):
    assert made(tmp_path, "a.docx", typed_by_hand(*paragraphs)).json["sections"] == sections


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b" " * 200_000, "limit"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "unsafe-xml"),
        (b"<a>" * 300, "limit"),
        (b"<a/>", "damaged-file"),
    ],
    ids=["large", "entities", "deep", "other"],
)
def test_a_strangers_package_stays_within_the_limits(tmp_path, content, code):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", content)
    result = made(tmp_path, "a.docx", packed.getvalue(), "--limit", "unpacked_bytes=100000")
    assert (result.status, result.codes) == (1, [code])


def pdf(pages, rulings=""):
    """Each page lists (left, top, size, is bold, text)."""
    fonts = "".join(
        f"/F{at} <</Type/Font/Subtype/Type1/BaseFont/{name}>>"
        for at, name in enumerate(["Helvetica", "Helvetica-Bold"])
    )
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        drawn = rulings + "".join(
            f"BT /F{int(bold)} {size} Tf {left} {792 - top} Td ({text}) Tj ET\n"
            for left, top, size, bold, text in page
        )
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]"
            f"/Resources<</Font<<{fonts}>>>>/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawn)}>>\nstream\n{drawn}endstream",
        ]
    text, offsets = "%PDF-1.4\n", ""
    for number, each in enumerate(objects, 1):
        offsets += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    table = f"xref\n0 {size}\n0000000000 65535 f \n{offsets}trailer\n<</Size {size}/Root 1 0 R>>"
    return f"{text}{table}\nstartxref\n{len(text)}\n%%EOF".encode()


def column(left, titles, word):
    heads = [(left, 100 + 15 * at, 13, True, title) for at, title in enumerate(titles)]
    prose = [f"The {word} units march on and on, line {n}." for n in range(5)]
    return heads + [(left, 130 + 12 * at, 10, False, text) for at, text in enumerate(prose)]


def in_columns(order):
    cells = [["Range", "Need"], ["1", "4"], ["2-3", "6"]]
    table = [
        (320 + 60 * x, 220 + 12 * y, 10, False, cell)
        for y, row in enumerate(cells)
        for x, cell in enumerate(row)
    ]
    first = column(50, ["1.0 Marching through", "enemy zones"], "green")
    first += column(320, ["1.1 Fords"], "grey")
    second = column(50, ["2.0 Shooting"], "blue") + column(320, ["2.1 Hits"], "red") + table
    return [
        [*sorted(page, key=order), (280, 760, 9, False, f"Mill Creek {number}")]
        for number, page in enumerate([first, second], 1)
    ]


def placed_html(pages):
    return "".join(
        "<div>"
        + "".join(
            f'<p style="top:{top}pt;left:{left}pt;font-size:{size}pt">{"<b>" * bold}{text}</p>'
            for left, top, size, bold, text in page
        )
        + "</div>"
        for page in pages
    )


@pytest.mark.parametrize(("name", "write"), [("a.pdf", pdf), ("a.html", placed_html)])
@pytest.mark.parametrize("order", [lambda it: it[0] < 300, lambda it: it[1]], ids=["east", "rows"])
def test_columns_are_read_in_order_however_they_are_stored(tmp_path, name, write, order):
    result = made(tmp_path, name, write(in_columns(order)))
    assert (result.json["sections"], result.codes) == (["1.0", "1.1", "2.0", "2.1"], [])
    prose = " ".join(f"The green units march on and on, line {n}." for n in range(5))
    assert cited(tmp_path, "1.0") == ("Marching through enemy zones", prose)
    assert cited(tmp_path, "1.1")[1] == prose.replace("green", "grey")
    assert value(tmp_path, "table_2_1(2)") == 6


def test_justified_lines_are_no_table(tmp_path):
    spread = [(50, 85, 13, True, "1.0"), (120, 85, 13, True, "Marching"), (240, 85, 13, True, "in")]
    result = made(tmp_path, "a.pdf", pdf([spread + column(50, ["the rain"], "green")]))
    assert (result.json["sections"], cited(tmp_path, "1.0")[0]) == (["1.0"], "Marching in the rain")


def test_a_ruled_table_whose_headings_are_close_and_wrapped(tmp_path):
    boxes = "".join(f"{x} {792 - y} 40 30 re S\n" for x in (70, 110, 150) for y in (130, 160, 190))
    page = [(70, 60, 14, True, "1.0 Marching"), (70, 80, 10, False, "Each march costs this much.")]
    page += [(72, 110, 10, True, "Light"), (72, 122, 10, True, "foot")]
    page += [(111, 116, 10, True, "Swamps"), (152, 116, 10, True, "Woods")]
    for top, row in ((146, ("Day", "3", "2")), (176, ("Night", "5", "4"))):
        page += [(72 + 40 * at, top, 10, False, text) for at, text in enumerate(row)]
    result = made(tmp_path, "rules.pdf", pdf([page], boxes))
    assert (result.json["sections"], result.codes) == (["1.0"], [])
    assert value(tmp_path, 'table_1_0("Night", "Swamps")') == 5


def test_pages_that_are_pictures(tmp_path):
    assert made(tmp_path, "scan.pdf", pdf([[]])).codes == ["no-text"]
    result = made(tmp_path, "part.pdf", pdf([column(50, ["1.0 Marching"], "green"), []]))
    assert (result.json["sections"], result.codes) == (["1.0"], ["no-text"])


@pytest.mark.parametrize(("name", "extra"), [("a.pdf", "pdf"), ("a.docx", "word")])
def test_a_missing_extra_names_its_command(tmp_path, monkeypatch, name, extra):
    monkeypatch.setattr("hexlex.core.extras.find_spec", lambda module: None)
    [fault] = made(tmp_path, name, b"").json["diagnostics"]
    assert f"pip install '.[{extra}]'" in fault["suggestion"]
