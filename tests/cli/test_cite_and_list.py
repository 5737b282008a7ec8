"""`hexlex cite` and `hexlex list`."""

import pytest

from support import FORD, ROOT, run


def test_a_section_with_its_prose_code_and_relations():
    result = run("cite", FORD, "2.6")
    for words in ("No unit moves straight", "forbid can_step(", "[2.2]", "[2.7]", "zones"):
        assert words in result.out
    found = run("cite", FORD, "2.6", "--json").json
    assert (found["amends"], found["amended_by"]) == (["2.2"], ["2.7"])
    assert "zones" in found["examples"]


@pytest.mark.parametrize(("written", "title"), [("2.1", "Movement"), ("[2.10]", "Mud")])
def test_a_citation_is_text(written, title):
    assert run("cite", FORD, written, "--json").json["title"] == title


def test_a_trigger_amends_the_section_of_its_procedure():
    assert run("cite", FORD, "1.2", "--json").json["amends"] == ["2.1"]


def test_an_unknown_section_suggests_the_near_ones():
    result = run("cite", FORD, "3.4.1")
    assert (result.status, result.out) == (1, "")
    assert "[3.4]" in result.err


def test_the_bundled_rulesets_are_listed():
    names = sorted(path.parent.name for path in ROOT.glob("rulesets/*/ruleset.yaml"))
    assert [each["name"] for each in run("list", "--json").json["rulesets"]] == names
    assert [name for name in names if name not in run("list").out] == []


def test_a_rulesets_contents():
    listed = run("list", FORD).out
    for words in ("[2.10] Mud", "(assumed)", "crossing", "assault", "valley"):
        assert words in listed


def test_japanese_prose_gains_no_spaces_and_fits_the_screen(make_ruleset):
    line = "部隊は敵の支配地域に入ると停止する。"
    shown = run("cite", make_ruleset("[1] T\n" + f"> {line}\n" * 9), "1").out.splitlines()
    prose = [each.removeprefix("  ") for each in shown if not each.isascii()]
    assert "".join(prose) == line * 9
    assert max(map(len, prose)) * 2 + 2 <= 100


def test_a_bundled_rulesets_options_include_those_with_values(monkeypatch):
    monkeypatch.setattr("hexlex.cli.commands.cite.RULESETS", FORD.parent)
    monkeypatch.setattr("hexlex.cli.commands.cite.bundled_names", lambda: ["salt_road"])
    (listed,) = run("list", "--json").json["rulesets"]
    assert listed["options"] == {"handicap": "Handicap"}
    assert listed["option_values"]["handicap"]["values"] == ["0", "1", "2", "3"]
