"""`hexlex check` and `hexlex test`."""

from xml.etree import ElementTree

import pytest

from support import FORD, faults, run

RULES = """
    [3.3] Reduced units
    rule strength(n: int) -> int = base() + n
    rule base() -> int = 40
"""
EXAMPLES = {
    "examples/good.yaml": "title: Good\nsteps: [{expect: {strength(1): 41}}]",
    "examples/bad.yaml": 'title: "Bad <&\\a>"\nsteps: [{expect: {strength(2): 77}}]',
}


def test_a_clean_ruleset():
    result = run("check", FORD, "--json")
    assert (result.status, result.json["diagnostics"]) == (0, [])


def test_an_error_shows_its_line_its_section_and_a_suggestion(make_ruleset):
    result = run("check", make_ruleset(RULES + "    modify strenght(n) to it * 2"))
    first, source, pointer = result.out.splitlines()[:3]
    assert first.startswith("rules/main.rules:4:8: error[unknown-name]: no rule")
    assert first.endswith("(in [3.3] Reduced units)")
    assert source.strip() == "4 | modify strenght(n) to it * 2"
    assert pointer[source.index("strenght") :] == "^^^^^^^^ did you mean `strength`?"


def test_the_pointer_allows_for_wide_characters(make_ruleset):
    result = run("check", make_ruleset("[1] T\nrule 兵力() -> int = true"))
    source, pointer = result.out.splitlines()[1:3]
    assert pointer.index("^") == source.index("true") + 2


def test_a_warning_is_no_failure(make_ruleset):
    result = run("check", make_ruleset(RULES, {"rules/more.rule": ""}), "--json")
    assert (result.status, [each["severity"] for each in result.json["diagnostics"]]) == (
        0,
        ["warning"],
    )


def test_the_tutorial_passes_and_lists_its_misprint():
    result = run("test", FORD, "--json")
    examples = len([*FORD.glob("examples/*.yaml")])
    assert (result.status, result.json["passed"], result.json["failed"]) == (0, examples, 0)
    assert len(result.json["misprints"]) == 1
    assert "The printed odds forget the river." in run("test", FORD).out


def test_a_failure_shows_expected_got_and_the_trace(make_ruleset):
    result = run("test", make_ruleset(RULES, EXAMPLES))
    assert result.status == 1
    for words in ("examples/bad.yaml:2", "expected", "77", "got", "42", "base() = 40"):
        assert words in result.out


def test_several_rulesets_are_counted_together(make_ruleset):
    result = run("test", make_ruleset(RULES, EXAMPLES), make_ruleset(RULES, EXAMPLES), "--json")
    assert (result.status, result.json["passed"], result.json["failed"]) == (1, 2, 2)


def test_an_option_holds_in_every_example():
    assert run("test", FORD, "--option", "mud").status == 1


def test_junit(make_ruleset, tmp_path):
    report = tmp_path / "new" / "report.xml"
    assert run("test", make_ruleset(RULES, EXAMPLES), "--junit", report).status == 1
    (suite,) = ElementTree.parse(report).iter("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    bad, good = suite.iter("testcase")
    assert "77" in bad.find("failure").text
    assert good.find("failure") is None


def test_junit_has_unique_keys_times_and_paths_from_here(make_ruleset, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path.parent)
    twins = [make_ruleset(RULES, EXAMPLES) for _ in range(2)]
    run("test", *twins, "--junit", tmp_path / "report.xml")
    report = ElementTree.parse(tmp_path / "report.xml").getroot()
    cases = list(report.iter("testcase"))
    assert len({(each.get("classname"), each.get("name")) for each in cases}) == 4
    files = {f"{folder.name}/{name}" for folder in twins for name in EXAMPLES if "example" in name}
    assert {each.get("file") for each in cases} == files
    assert float(report.get("time")) == pytest.approx(sum(float(c.get("time")) for c in cases))
    assert float(report.get("time")) > 0


def test_junit_fails_where_a_threshold_is_missed(make_ruleset, tmp_path):
    folder = make_ruleset("[1] One\nrule one() -> int = 1")
    assert run("test", folder, "--min-coverage", 50, "--junit", tmp_path / "r.xml").status == 1
    assert ElementTree.parse(tmp_path / "r.xml").getroot().get("failures") == "1"


def test_junit_shows_a_ruleset_that_does_not_load(make_ruleset, tmp_path):
    report = tmp_path / "report.xml"
    assert run("test", make_ruleset("rule", EXAMPLES), "--junit", report).status == 1
    assert {"error", "failure"} & {each.tag for each in ElementTree.parse(report).iter()}


@pytest.mark.parametrize("name", [".", "file/report.xml"])
def test_junit_that_cannot_be_written(tmp_path, name):
    (tmp_path / "file").touch()
    result = run("test", FORD, "--junit", tmp_path / name, "--json")
    assert result.status != 0
    assert result.codes in (["usage"], ["system"])


def test_check_lists_the_sections_that_have_no_code_yet(make_ruleset):
    folder = make_ruleset(
        """
        [1.0] A chapter's heading
        [1.1] Written
        rule one() -> int = 1
        [1.2] Only prose
        > Units rest at night.
        [1.3] Only a title
        [1.4] Cited from another section
        > Rain slows.
        [2] Weather
        modify one() by 1  [1.4]
        """
    )
    assert run("check", folder, "--json").json["without_code"] == ["1.2", "1.3"]
    result = run("check", folder)
    assert result.status == 0
    assert "2 sections with no code yet:\n  [1.2] Only prose\n  [1.3] Only a title" in result.out


@pytest.mark.parametrize("scenarios", [{}, {"scenarios/demo.yaml": "map: m"}], ids=["idle", "used"])
def test_the_conflicts_of_a_map_are_found_once_whether_or_not_it_is_used(make_ruleset, scenarios):
    rules = "kind Place:\n    height: int = 0\nkind Edge:\n    toll: int = 0"
    board = """
        areas: [a, b]
        places:
          - {height: 1, at: [a, b]}
          - {height: 1, at: [a]}
          - {height: 2, at: [b]}
        edges:
          - {toll: 1, between: [a/b]}
          - {toll: 2, between: [b/a]}
    """
    found = faults(make_ruleset(rules, {"maps/m.yaml": board} | scenarios))
    assert found == [("maps/m.yaml", 5, "conflict"), ("maps/m.yaml", 8, "conflict")]


def test_an_idle_map_may_leave_pieces_and_fields_to_a_position(make_ruleset):
    rules = "kind Lord:\n    rank: int\nkind Place:\n    lord: Lord? = none\n    var tax: int"
    board = "areas: [a]\nplaces:\n  - {lord: ann, at: [a]}\n  - {lord: NAME, at: [a]}"
    assert faults(make_ruleset(rules, {"maps/m.yaml": board.replace("NAME", "ann")})) == []
    found = faults(make_ruleset(rules, {"maps/m.yaml": board.replace("NAME", "bob")}))
    assert found == [("maps/m.yaml", 4, "conflict")]


def test_a_whole_book_with_no_code_is_not_listed_in_full(make_ruleset):
    folder = make_ruleset("".join(f"[{number}] A rule\n" for number in range(1, 131)))
    assert "[100] and 30 more; `-v` lists all" in " ".join(run("check", folder).out.split())
    assert "[130] A rule" in run("check", folder, "-v").out
