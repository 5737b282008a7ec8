"""Text is read rightly or with a warning, and written back as it was saved."""

import pytest

import hexlex
from hexlex.files.encodings import decode
from support import faults, run

SURE = {
    "cp932": ["森", "敵の表", "ソ連軍の補給能力", "第1軍", "①\u3000Attack", "ZOC内では停止する。"],
    "cp1252": ["café", "don\u2019t", "“Go”, 1½", "Größe", "à Liège", "¿Qué año?", "2\u20133\xa0MP"],
}
SURE["cp1252"] += ["1½", "2\xd73", "180°"]
SURE["cp932"] += ["北"]
OTHERS = [
    ("cp1251", "Полк атакует"),
    ("cp1250", "Przełęcz zajęła piechota"),
    ("cp1250", "Řeka a přechod"),
    ("euc_jp", "敵の補給"),
    ("gbk", "步兵攻击"),
    ("big5", "步兵攻擊"),
    ("cp949", "보병 공격"),
    ("mac_roman", "don\u2019t go to Liège"),
    ("cp850", "Brücke über die Maas"),
]


def refusal(data, **how):
    with pytest.raises(hexlex.HexlexError) as raised:
        decode(data, "a.rules", **how)
    (found,) = raised.value.diagnostics
    assert found.code == "encoding"
    return f"{found.line}:{found.column} {found.message}; {found.suggestion}"


@pytest.mark.parametrize(("encoding", "text"), [(e, t) for e, texts in SURE.items() for t in texts])
def test_a_guess_is_told_with_the_line_that_settles_it(encoding, text):
    data = f"[1] T\n> {text}\n{'rule a() -> int = 1' * 40}\n".encode(encoding)
    found = decode(data, "a")
    assert (found.text, found.guess.line) == (data.decode(encoding), 2)
    assert {"cp932": "Shift-JIS", "cp1252": "Windows-1252"}[encoding] in found.guess.message
    settled = decode(found.guess.suggestion.split("`")[1].encode() + b"\n" + data, "a")
    assert (settled.encoding, settled.guess) == (encoding, None)


@pytest.mark.parametrize(("encoding", "text"), OTHERS)
def test_a_declared_encoding_wins(encoding, text):
    data = f"[1] T\n> {text}\n".encode(encoding)
    commented = f"# -*- coding: {encoding} -*-\r\n".encode() + data
    for saved in (
        decode(data, "a", usual=encoding),
        decode(commented, "a"),
    ):
        assert saved.text.endswith(f"> {text}\n")
        assert not saved.guess


def test_a_file_that_cannot_be_in_the_rulesets_encoding_is_guessed():
    found = decode("> 補給線。\n".encode("cp932"), "a", usual="windows-1252")
    assert (found.text, found.guess.severity) == ("> 補給線。\n", "warning")


def test_a_guess_points_at_the_line_that_was_pasted_into_utf8():
    assert decode("> Liège\n".encode() + "> Liège\n".encode("cp1252"), "a").guess.line == 2


def test_every_front_end_tells_of_a_guess_once(make_ruleset):
    files = {"scenarios/s.yaml": "title: Liège".encode("cp1252")}
    folder = make_ruleset("[1] T\nrule a() -> int = 1", files)
    assert run("check", folder, "--json").codes == ["encoding"]
    for command in ["check", folder], ["explain", folder, "a()", "--position", "s"]:
        result = run(*command)
        assert (result.status, (result.out + result.err).count("warning[encoding]")) == (0, 1)
    with pytest.warns(UserWarning, match="scenarios/s.yaml:1:10: .* Windows-1252"):
        hexlex.load(folder).explain("a()", position="s")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"a\n\x81 ", "2:1 this file is not in UTF-8, Shift-JIS or Windows-1252"),
        ("a\nb".encode("utf-16")[:-1], "2:1 this file should be UTF-16"),
        (b"# encoding: shift_jis\n> \x81 ", "2:3 this file should be Shift-JIS"),
        (b"# encoding: unicode_escape\n\xe9", "1:13 `unicode_escape` is not an encoding"),
        (b"# encoding: klingon\n\xe9", "`klingon` is not an encoding"),
        (b"PK\x03\x04\x14\x00\xff", "a workbook"),
        ("a\n> 歩兵".encode("iso2022_jp"), "2:3 this file is in JIS"),
        (b"{\\rtf1\\ansi", "rich text"),
    ],
)
def test_what_cannot_be_read(data, words):
    assert words in refusal(data)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp932"]
)
def test_writing_back(encoding, line_end):
    def saved(text):
        return text.replace("\n", line_end).encode(encoding)

    found = decode(saved("[1] 戦闘の表\n> a\n"), "a")
    assert found.text == "[1] 戦闘の表\n> a\n"
    assert found.encode("[2] 移動\n") == saved("[2] 移動\n")


def test_the_manifest_declares_for_its_folder_and_itself(make_ruleset):
    manifest = "language: 1\r\nname: a\r\ntitle: Полк\r\nencoding: windows-1251\r\n"
    files = {
        "ruleset.yaml": manifest.encode("cp1251"),
        "rules/a.rules": '[1] T\nrule a() -> text = "Атака"'.encode("cp1251"),
        "rules/b.rules": '[2] T\nrule b() -> text = "Оборона"'.encode(),
    }
    ruleset = hexlex.load(make_ruleset("", files))
    assert ruleset.explain("{a(), b()}").value == ["Атака", "Оборона"]


def test_a_wrong_name_in_the_manifest(make_ruleset):
    folder = make_ruleset("[1] T", manifest="encoding: zip")
    assert faults(folder) == [("ruleset.yaml", 4, "encoding")]


@pytest.mark.parametrize(("encoding", "text"), [(e, t) for e, texts in SURE.items() for t in texts])
def test_the_rulesets_encoding_is_not_doubted_when_it_is_right(encoding, text):
    found = decode(f"> {text}\n".encode(encoding), "a", usual=encoding)
    assert (found.text, found.guess) == (f"> {text}\n", None)


@pytest.mark.parametrize(
    ("encoding", "text", "usual"),
    [
        ("cp932", "敵の表", "cp1252"),
        ("cp932", "歩兵", "cp1252"),
        ("cp1252", "don\u2019t", "cp932"),
        ("cp1252", "1½", "cp932"),
    ],
)
def test_the_rulesets_encoding_wins_with_a_warning_when_it_looks_wrong(encoding, text, usual):
    data = f"[1] T\n> {text}\n".encode(encoding)
    found = decode(data, "a", usual=usual)
    assert (found.text, found.guess.line) == (data.decode(usual), 2)
    settled = decode(found.guess.suggestion.split("`")[-2].encode() + b"\n" + data, "a", usual)
    assert (settled.text.endswith(f"> {text}\n"), settled.guess) == (True, None)
