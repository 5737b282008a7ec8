"""Charts, rosters and maps' lists as people keep them: in CSV and in workbooks."""

import csv
import datetime
import io
import zipfile
from fractions import Fraction
from xml.sax.saxutils import escape

import openpyxl
import pytest

import hexlex
from support import run, write_files

MANIFEST = "language: 1\nname: g\ntitle: G\n"


def game(folder, rules, files, manifest=""):
    everything = {"ruleset.yaml": MANIFEST + manifest, "rules/a.rules": rules, **files}
    saved = {k: it if isinstance(it, bytes) else it.encode() for k, it in everything.items()}
    return write_files(folder, saved)


def value(folder, question, **more):
    return hexlex.load(folder).explain(question, **more).value


def faults(folder):
    return [(each.file, each.line, each.code) for each in hexlex.check(folder)]


def xlsx(sheets, change=lambda sheet: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        change(sheet)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods_cell(cell):
    if isinstance(cell, bytes):
        return cell.decode()
    kind = f'float" office:value="{cell}' if isinstance(cell, int | float) else "string"
    text = f'office:value-type="{kind}"><text:p>{escape(str(cell))}</text:p>'
    return f"<table:table-cell {'>' if cell is None else text}</table:table-cell>"


def ods(sheets):
    """As LibreOffice writes it, with a million empty rows at the end."""
    empty = '<table:table-cell table:number-columns-repeated="16384"/>'
    end = f'<table:table-row table:number-rows-repeated="1048000">{empty}</table:table-row>'
    tables = "".join(
        f'<table:table table:name="{title}">'
        + "".join(f"<table:table-row>{''.join(map(ods_cell, it))}</table:table-row>" for it in rows)
        + f"{end}</table:table>"
        for title, rows in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        content = f"<office:document-content {spaces}>{body}</office:document-content>"
        archive.writestr("content.xml", content)
    return saved.getvalue()


CRT = [["Combat"], ["die \\ odds", "≤1-2", "1-1", "1½-1", "2-1+"]]
CRT += [
    ["≤1", 1, "-", 2, 3],
    ["2-4", 4, 5, 6, 7],
    ["5 to 6", 0, 0, 0, 1 / 3],
    ["7+", 8, 9, 10, 0.5],
]
UNITS = [["Unit", "CF", "Elite", "Artist", "assumed"], ["1st Foot", 4, "x", "#1", "FALSE"]]
UNITS += [["Militia", 1, None, "me"], ["Militia", 2, "No", None, "It is lost."]]
TOWNS = [["Area", "Port"], ["Alder", "Yes"], ["Birch"], ["Cedar"]]
ROADS = [["From", "To"], ["Alder", "Birch"], ["birch", "Cedar"]]
SHEETS = {"Combat": CRT, "Units": UNITS, "Towns": TOWNS, "Roads": ROADS}


def as_csv(rows):
    csv.writer(out := io.StringIO()).writerows(
        [["1/3" if x == 1 / 3 else x for x in r] for r in rows]
    )
    return out.getvalue()


def whole_game(folder, form):
    path = "{}.csv" if form == "csv" else f"all.{form}#{{}}"
    files = {f"{title}.csv": as_csv(rows) for title, rows in SHEETS.items()}
    if form != "csv":
        files = {f"all.{form}": {"xlsx": xlsx, "ods": ods}[form](SHEETS)}
    crt, units, towns, roads = map(path.format, SHEETS)
    rules = "kind Place:\n    port: bool = false\nkind Unit:\n    name: text\n    attack: int\n"
    rules += "    elite: bool = false\n[1] Combat\n"
    rules += f'table crt(die: int, odds: number) -> number from "{crt}"\n'
    files["maps/m.yaml"] = f"areas: {towns}\nedges: [{roads}]\n"
    files["scenarios/demo.yaml"] = (
        f"map: m\nrosters: [{units}]\npieces: {{militia_1: {{attack: 9}}}}"
    )
    declared = "{skip: [artist], rename: {CF: attack, unit: name}, add: {kind: Unit}}"
    return game(folder, rules, files, f"rosters: [{units}]\nsheets:\n  {units}: {declared}\n")


@pytest.mark.parametrize("form", ["csv", "xlsx", "ods"])
def test_a_game_from_its_sheets(tmp_path, form):
    assert faults(whole_game(tmp_path, form)) == []
    ruleset = hexlex.load(tmp_path)

    def ask(question):
        return ruleset.explain(question, position="demo")

    cells = {"-3, 1:4": 1, "1, 1": 0, "4, 3:2": 6, "6, 2": Fraction(1, 3), "9, 7": Fraction(1, 2)}
    assert {asked: ask(f"crt({asked})").value for asked in cells} == cells
    assert ask("piece_1st_foot.elite and not militia_1.elite and not militia_2.elite").value
    assert (ask("militia_1.attack").value, ask("militia_1.name").value) == (9, "Militia")
    assert not ask("piece_1st_foot.attack").json()["assumptions"]
    assert ask("militia_2.attack").json()["assumptions"]
    assert ask("@Alder.port and not @Birch.port and distance(@Alder, @Cedar) == 2").value


def test_a_worker_reads_the_sheets_that_it_is_sent(tmp_path):
    from hexlex.loading.position import find_position
    from hexlex.loading.ruleset import LoadedRuleset

    loaded = LoadedRuleset(whole_game(tmp_path / "a", "xlsx"))
    find_position(loaded, "demo")
    sent = {name: source.text.encode() for name, source in loaded.files.folders[0].sources.items()}
    assert value(write_files(tmp_path / "b", sent), "crt(4, 3:2)", position="demo") == 6


def table(folder, declaration, rows, name="t.csv", more=""):
    return game(
        folder, f'{more}[1] T\ntable t{declaration} from "{name}"\n', {name.split("#")[0]: rows}
    )


@pytest.mark.parametrize(
    ("key", "inside", "outside"),
    [
        ("<2", 1, 2),
        (">6", 7, 6),
        ("-2--1", -1, 0),
        ("3 or less", 3, 4),
        ("3以上", 3, 2),
        ("1-", 0, 2),
    ],
)
def test_printed_keys_in_the_rules(tmp_path, key, inside, outside):
    rows = f"    | n | v |\n    | {key} | x |\n    | else | No |\n"
    game(tmp_path, f"[1] T\ntable t(n: int) -> bool:\n{rows}", {})
    assert value(tmp_path, f"t({inside}) and not t({outside})")


def test_empty_cells_and_dashes_in_a_table(tmp_path):
    record = 'record R:\n    cost: int = 1\n    shift: int?\n    note: text = "n"\n    stop: bool\n'
    rows = "cost,n,shift,note,stop\n,1,-,-,x\n3,2,0\n"
    table(tmp_path, "(n: int) -> R", rows, more=record)
    assert value(tmp_path, 't(1) == R(cost=1, shift=none, note="-", stop=true)')
    assert value(tmp_path, 't(2) == R(cost=3, shift=0, note="n", stop=false)')


@pytest.mark.parametrize(
    ("key", "code"), [("2-4", "bad-value"), ("<1:2", "bad-table"), ("2-Jan", "bad-value")]
)
def test_a_key_that_could_mean_two_things(tmp_path, key, code):
    assert faults(table(tmp_path, "(n: number) -> int", f"n,v\n{key},1\n")) == [("t.csv", 2, code)]


def test_what_a_spreadsheet_makes_of_odds(tmp_path):
    rows = [["n", "v"], [datetime.time(3, 1), 1]]
    assert value(table(tmp_path, "(n: number) -> int", xlsx({"A": rows}), "t.xlsx"), "t(3)") == 1
    rows += [[], [datetime.datetime(2024, 3, 1), 2]]
    table(tmp_path, "(n: number) -> int", xlsx({"A": rows}), "t.xlsx")
    assert faults(tmp_path) == [("t.xlsx", 4, "bad-value")]


@pytest.mark.parametrize("keys", ["die: int, odds: number", "odds: number, die: int"])
def test_a_corner_that_names_only_the_key_below_it(tmp_path, keys):
    table(tmp_path, f"({keys}) -> int", "Combat\nDIE,1-1,2-1\n1,3,4\n2,5,6\n")
    assert value(tmp_path, "t(die=1, odds=2:1)") == 4
    table(tmp_path, f"({keys}) -> int", "Roll,1-1,2-1\n1,3,4\n2,5,6\n")
    assert faults(tmp_path) == [("t.csv", 1, "bad-table")]


def test_merged_cells(tmp_path):
    rows = [["Title"], ["a \\ b", 1, 2], [1, 5], [2, 6, 7]]
    saved = xlsx({"A": rows}, lambda sheet: [sheet.merge_cells(it) for it in ("A1:C1", "B3:C3")])
    assert value(table(tmp_path, "(a: int, b: int) -> int", saved, "t.xlsx"), "t(1, 2)") == 5


@pytest.mark.parametrize("name", ["t.xlsx#My charts!B2:C4", "t.xlsx#$c$4:b2", "t.ods#B2:C4"])
def test_one_chart_of_several_on_a_sheet(tmp_path, name):
    rows = [["Moves", "Fire"], ["hex", "n", "v", "Note"], ["a", 1, 5, "wet"], ["b", 2, "six"]]
    saved = (ods if ".ods" in name else xlsx)({"My charts": [*rows, ["c", "Total", 11]]})
    table(tmp_path, "(n: int) -> int", saved, name)
    assert faults(tmp_path) == [(name, 4, "bad-value")]
    assert value(table(tmp_path, "(n: int) -> text", saved, name), "t(2)") == "six"


def test_what_is_declared_of_a_sheet_holds_for_its_blocks(tmp_path):
    saved = xlsx({"A": [["Die", "v", "n", "v", "Note"], [1, 5, 1, 7, "wet"]]})
    rules = '[1] T\ntable t(n: int) -> int from "t.xlsx#A!A1:B2"\n'
    rules += 'table u(n: int) -> int from "t.xlsx#A!C1:E2"\n'
    manifest = "sheets:\n  t.xlsx#A: {rename: {Die: n}, skip: [Note]}\n"
    assert value(game(tmp_path, rules, {"t.xlsx": saved}, manifest), "t(1) * u(1)") == 35


def with_a_huge_merge():
    saved = xlsx({"A": [[1, 2]]}, lambda sheet: sheet.merge_cells("A2:B3"))
    with (
        zipfile.ZipFile(io.BytesIO(saved)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'"A2:B3"', b'"A2:XFD1048576"'))
    return out.getvalue()


REPEATED = b'<table:table-cell table:number-columns-repeated="999999999">'
REPEATED += b"<text:p>a</text:p></table:table-cell>"


@pytest.mark.parametrize(
    ("name", "make", "code"),
    [
        ("t.xlsx", lambda: xlsx({"A": [[1]], "B": [[1]]}), "unknown-sheet"),
        ("t.xlsx#A!C3:D4", lambda: xlsx({"A": [[1]]}), "unknown-sheet"),
        ("t.xlsx#C", lambda: xlsx({"A": [[1]]}), "unknown-sheet"),
        ("t.xlsx", lambda: xlsx({"A": [["n", "v"], [1, "=1+1"]]}), "csv"),
        ("t.xlsx", lambda: xlsx({"A": [["n", "v"], [1, "#REF!"]]}), "csv"),
        ("t.xlsx", lambda: xlsx({"A": [[1]]}, lambda it: it.cell(10**6, 9999, "far")), "limit"),
        ("t.xlsx", with_a_huge_merge, "limit"),
        ("t.ods", lambda: ods({"A": [[REPEATED]]}), "limit"),
        ("t.xlsx", lambda: ods({"A": [[1]]}), "damaged-file"),
    ],
)
def test_a_workbook_that_cannot_be_read(tmp_path, name, make, code):
    assert [each[2] for each in faults(table(tmp_path, "(n: int) -> int", make(), name))] == [code]


UNIT = 'kind Unit:\n    name: text = ""\n    attack: int = 0\n    move: int = 0\n'


def test_a_roster_is_checked_without_a_kind_or_a_scenario(tmp_path):
    game(tmp_path, UNIT, {"counters.csv": "id,atack,move\nfusiliers,4,fast\n"})
    assert faults(tmp_path) == [
        ("counters.csv", 1, "unknown-key"),
        ("counters.csv", 2, "bad-value"),
    ]


@pytest.mark.parametrize(
    ("declared", "code"),
    [("counters.csv: {skip: [artst]}", "unknown-key"), ("units.csv: {skip: [a]}", "missing-file")],
)
def test_a_declaration_that_fits_nothing(tmp_path, declared, code):
    game(tmp_path, UNIT, {"counters.csv": "id,artist\na,me\n"}, f"sheets:\n  {declared}\n")
    assert faults(tmp_path) == [("ruleset.yaml", 5, code)]


@pytest.mark.parametrize(
    ("cell", "codes"),
    [
        ('"# 2 Commando",4', ["hidden-cells"]),
        ("# 2 Commando,4", ["hidden-cells"]),
        ("# odd, yes", []),
    ],
)
def test_filled_cells_after_a_comment(tmp_path, cell, codes):
    game(tmp_path, UNIT, {"counters.csv": f"id,kind,name,attack\na,Unit,{cell}\n"})
    assert run("check", tmp_path, "--json").codes == codes


@pytest.mark.parametrize(
    ("hexes", "codes"),
    [("10.1", ["doubtful-label"]), ("'10.1", []), ("10.2", []), ("10.1,x\n9.10", [])],
)
def test_a_hex_that_may_have_lost_a_zero(tmp_path, hexes, codes):
    files = {"t.csv": f"hex,woods\n{hexes},x\n"}
    files["maps/m.yaml"] = "grid: {columns: 12, rows: 12, labels: C.R}\nplaces: [t.csv]\n"
    game(tmp_path, "kind Place:\n    woods: bool = false\n", files)
    assert run("check", tmp_path, "--json").codes == codes
