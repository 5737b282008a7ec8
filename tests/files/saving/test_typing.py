"""Typographic and full-width characters: their meaning, what is spared, and where errors point."""

# ruff: noqa: RUF001

import io
from fractions import Fraction

import pytest
import yaml

import hexlex
from hexlex.core.diagnostics import Report
from hexlex.core.source import Source
from hexlex.files.documents import read_document
from hexlex.files.yaml_nodes import Mapping, Sequence, parse_yaml
from hexlex.files.yaml_typing import retyped
from support import FORD, RULESETS, run


@pytest.fixture(scope="module")
def game(make_game):
    return make_game("enum 軍 = 第１軍, コーナー\n[1] T")


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("（７ − ２）× ３ ÷ 2", Fraction(15, 2)),
        ("1½ + ¼ + 2 ⅓", Fraction(49, 12)),
        ("1½:1 + 1:1½", Fraction(13, 6)),
        ("ー2 – 1", -3),
        ("1≤2 and 2≧2 and 1≠2", True),
        ("｛1、2，3｝", [1, 2, 3]),
        ("ｓｕｍ（1…3）　＃ 注", 6),
        ("\u200bmax(1,\xa02) + ab\xads(1)", 3),
        ("第1軍 < コーナー", True),
        ('"１－“２”（"', "１－“２”（"),
        ("“３＃ {１＋１}”", "３＃ 2"),
        ("「はい、そう」", "はい、そう"),
    ],
)
def test_expressions(game, typed, value):
    assert game.value(typed) == value


def test_the_minus_key_of_a_japanese_keyboard_in_longer_signs(make_game):
    rules = "var n: int = 5\n[1] T\nprocedure p（）ー＞ int：\n    set n ー＝ ２\n    return n"
    assert make_game(rules).value("p()") == 3


@pytest.mark.parametrize("name", ["ruleset.yaml.txt", "ruleset.yml"])
def test_a_misnamed_manifest_is_pointed_out(tmp_path, name):
    (tmp_path / name).touch()
    assert f"rename `{name}`" in run("check", tmp_path).err


@pytest.mark.parametrize(
    ("name", "text", "culprit", "words"),
    [
        (
            "rules/b.rules",
            "[2] T\nrule f（）→ bool:\n　　return 1½ ≤ ｎｏｐｅ",
            "ｎｏｐｅ",
            "`nope`",
        ),
        ("rules/b.rules", "[2] T\nrule f() -> bool = 1 in 2–3", "–", "`2..3`"),
        ("rules/b.rules", "[2] T\nrule f() -> bool = 1 in ２〜３", "〜", "`2..3`"),
        ("rules/b.rules", "[2] T\nrule f() -> int = （1 + 2", "（", "add the `)`"),
        ("rules/b.rules", "[2] T\nrule f() -> text = ‘a’", "‘", "double quotes"),
        (
            "rules/b.rules",
            "[2] T\ntable t(n: int) -> int:\n　｜ｎ｜ｖ｜\n　｜＊｜ｘ｜",
            "ｘ",
            "`ｘ`",
        ),
        (
            "maps/m.yaml",
            "grid：\n\tcolumns：２\n\trows：２\nmissing：［０１０１，０９０９］",
            "０９０９",
            "0909",
        ),
        ("scenarios/s.yaml", "state：｛n：½，ｍ：２｝", "ｍ", "`m`"),
        ("scenarios/s.yaml", "state:\n　n：　ｘ", "ｘ", "`ｘ`"),
        ("examples/e.yaml", "title：T\nsteps：\n　- expect：｛1½ ≤ ｚ：true｝", "ｚ", "`z`"),
    ],
)
def test_an_error_points_at_what_was_typed(make_ruleset, name, text, culprit, words):
    (found,) = hexlex.check(make_ruleset("var n: number = 0\n[1] T", {name: text}))
    line = text.split("\n")[-1]
    assert (found.file, found.line) == (name, text.count("\n") + 1)
    assert (found.column, found.span.text) == (line.index(culprit) + 1, culprit)
    assert words in f"{found.message}; {found.suggestion}"


def test_pages_from_a_pdf(make_game):
    assert make_game("[1] T\n\f[2] U\n\f\nrule f() -> int = 1").ask("f()").citations == ["2"]


def plain(node):
    if isinstance(node, Mapping):
        return {key.as_typed().text: plain(value) for key, value in node.entries()}
    return [plain(each) for each in node.items] if isinstance(node, Sequence) else node.text


def parsed(text):
    return plain(parse_yaml(Source("a.yaml", text), hexlex.Limits(), Report()))


@pytest.mark.parametrize(
    "text",
    [
        "a: 注意：これは（例）です、　＃1",
        "a: ［改訂］ルール\nb: “One” and “two”\nc: 「題」",
        "a: |\n  　段落：一\n  －　二\n  \t三\nb: >-\n  “四”\n",
        "a: 一行目\n  注意：二行目\nb: 1",
        "a: {why: 資料がない，たぶん（仮：推定）, b: x：y}",
        "a: \"一：\n  　二，\"\nb: '［三］'",
        "- 3：1\n- f（a，b：c）",
        "a: x \u3000y  # “",
    ],
)
def test_prose_in_yaml_is_left_alone(text):
    assert parsed(text) == yaml.load(text, yaml.BaseLoader)


def test_prose_that_looks_like_structure_is_told_by_the_schema():
    source = Source("a.yaml", "title: ［改訂］\nabout:\n  注意：これ\n")
    document = read_document(source, "position", hexlex.Limits())
    assert (document.text("title"), document.text("about")) == ("［改訂］", "注意：これ")


def test_our_own_yaml_needs_no_retyping():
    for path in (path for folder in RULESETS for path in folder.rglob("*.yaml")):
        text = path.read_text(encoding="utf-8")
        assert retyped(text, 2, 2).text == text, path


def test_a_tab_whose_width_matters():
    with pytest.raises(hexlex.HexlexError, match=r"a\.yaml:3:2: .* how wide a tab is"):
        parsed("a:\n  b:\n\tc: 1\n")


def test_names_of_files_and_regions(make_game):
    files = {"maps/carte\u0301-1.yaml": "areas: [東１]\nregions: {ゾーン１: [東1]}"}
    game = make_game("[1] T", "map: carté-１", files=files)
    assert game.value('region("ゾーン１") == {@東１}') is True


def test_the_command_line():
    clean = ["attack(r1)", "--set", "b1.at=0403", "--dice", "6", "--choices", "attackers={b1}"]
    typed = [
        "attack（ｒ１）",
        "--set",
        "b1．at＝０４０３",
        "--dice",
        "６",
        "--choices",
        "attackers＝｛ｂ１｝",
    ]
    results = [
        run(
            "explain",
            FORD,
            *words,
            "--option",
            option,
            "--position",
            "crossing",
            "--json",
            "--seed",
            1,
        )
        for words, option in ((clean, "mud"), (typed, "ｍｕｄ"))
    ]
    assert results[0].status == 0
    assert results[1].json["trace"] == results[0].json["trace"]


@pytest.mark.parametrize(
    "typed",
    ["ｍｏｖｅ　ｂ１　０２０３", "move（b1，＠０２０３）", "move\xa0b1 203", "move b1 “0203”"],
)
def test_answers_in_play(tmp_path, monkeypatch, typed):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}\n？　１１１＋１１１\nｑｕｉｔ\n"))
    assert "222" in run("play", FORD, "--seed", 1).out
    (record,) = tmp_path.glob("*.jsonl")
    assert '["move", "b1", "0203"]' in record.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("margins", "value"),
    [
        (("    ", "        ", "\t"), None),
        (("\t", "\t\t", "        "), None),
        (("\t", "\t\t", "\t"), 2),
        (("\t", "\t    ", "\t    "), 0),
        (("    ", "\t\t", "    "), 2),
    ],
)
def test_blocks_do_not_depend_on_the_width_of_a_tab(make_ruleset, margins, value):
    rules = "var n: int = 0\n[1] T\nprocedure p() -> int:\n"
    rules += "{0}if n > 0:\n{1}set n += 1\n{2}set n += 2\n{0}return n\n".format(*margins)
    result = run("explain", make_ruleset(files={"rules/a.rules": rules.encode()}), "p()")
    assert ("tab's width" in result.err) if value is None else f"p() = {value}" in result.out
