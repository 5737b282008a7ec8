"""`check --prose`: references, numbers and exceptions in the text."""

import pytest

import hexlex
from hexlex.analysis.prose.proofreading import proofread
from hexlex.game.records.fingerprints import fingerprint
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from support import RULESETS, run

WIDE = "\uff11\uff12\uff0e\uff14"  # 12.4 in full width.
BASE = """\
enum Terrain = clear, woods, marsh
enum 地形 = 平地, 湿地
[1.0] Movement
[1.1] Cost
rule cost(t: Terrain, road: bool) -> number = 7
rule may(t: Terrain) -> bool = true
[1.2] Marsh
forbid may(t) when t == marsh
[1.10] Morale
rule morale() -> int = 9
[case 13] Buttoned up
[2.3.1] Deep
[3.1] Tested
"""


@pytest.fixture
def warned(make_ruleset):
    """The words that the warnings about one more section point at."""

    def read(prose, code=""):
        quoted = "".join(f"> {line}\n" for line in prose.split("\n"))
        ruleset = LoadedRuleset(make_ruleset(f"{BASE}{quoted}{code}\n")).require_sound()
        return [each.span.text for each in proofread(ruleset).warnings]

    return read


@pytest.mark.parametrize(
    ("prose", "wrong"),
    [
        ("See 12.4. Then see\n1.3 for woods.", ["12.4", "1.3"]),
        ("As in 1.4 (1.5), [1.6] and 2.3.9.", ["1.4", "1.5", "1.6", "2.3.9"]),
        ("Rules 1.1, 1.7 and 1.2-1.8; § 9, Chapter 8, case 14.", ["1.7", "1.8", "9", "8", "14"]),
        ("See [rout], but not [sic].", ["rout"]),
        (f"{WIDE}を参照。ルール1.9に従う。第4章、第五章。", [WIDE, "1.9", "4", "第五章"]),
        ("See 1.10, 1.2b, 2.3, Chapter 1, section 2.0, case 13 and [case 13]. 第1章。", []),
        ("It costs 1.5, or 2.5 in 4.5 days. It can see 12 hexes, in which case 4 units fire.", []),
        ("See 4.4.\n4.4 Rivers. A numbered paragraph is there to be read.", []),
    ],
)
def test_references(warned, prose, wrong):
    assert warned(prose) == wrong


@pytest.mark.parametrize(
    ("prose", "right", "wrong", "words"),
    [
        ("It adds 2.", "by +2", "by +1", "2"),
        ("It adds three.", "by +3", "by +4", "three"),
        ("It costs one more.", "by +1", "by +2", "one"),
        ("It costs twenty-five.", "to 25", "to 20", "twenty-five"),
        ("It has a modifier of -2.", "by -2", "by +2", "-2"),
        ("It costs ½.", "to 0.5", "to 2", "½"),
        ("It costs 1 1/2.", "to 3/2", "to 1/2", "1 1/2"),
        ("It costs two thirds.", "to it * 2 / 3", "to it / 4", "two thirds"),
        ("It is halved.", "to floor(it / 2)", "to it * 2", "halved"),
        ("It is doubled.", "to 2 * it", "to it / 2", "doubled"),
        ("It rises by 50%.", "to it * 1.5", "to it * 2", "50%"),
        ("It is 3:2.", "to 3:2", "to 2:3", "3:2"),
        ("With morale 5 or more.", "by 0 when morale() > 4", "by 0 when morale() >= 4", "5"),
        ("On a 1, 2 or 3.", "by 0 when morale() in 1..3", "by 0 when morale() in 1..4", "3"),
        ("移動力は\uff13です。", "to 3", "to 4", "\uff13"),
        ("コストは半分になる。", "to it / 2", "to it / 3", "半分"),
        ("コストは三倍になる。", "to it * 3", "to it * 2", "三"),
    ],
)
def test_numbers(warned, prose, right, wrong, words):
    assert warned(prose, f"modify cost(t, road) {right}") == []
    assert warned(prose, f"modify cost(t, road) {wrong}") == [words]


def test_what_is_no_number_of_the_rules(warned):
    prose = (
        "1) In 1944 the 7th Army held 0403, 40 km away (see 1.1, page 12). One unit at a time.\n"
        "Example: a unit of 5 pays 3. It has 2 left."
    )
    assert warned(prose, "modify cost(t, road) by +4") == []
    assert warned("With no code yet, it adds 3, except in woods.") == []


def test_a_table_in_a_file_has_numbers_too(make_ruleset):
    rules = '[1] T\n> A hit costs 6, a miss 8.\ntable t(hit: bool) -> int from "t.csv"\n'
    folder = make_ruleset(rules, {"t.csv": "hit,t\ntrue,6\nfalse,5\n"})
    assert [each.span.text for each in hexlex.check(folder, prose=True)] == ["8"]


@pytest.mark.parametrize(
    ("prose", "right", "wrong", "words"),
    [
        (
            "It is dearer, except in woods.",
            "modify cost(t, _) by +4 when t != woods",
            "modify cost(t, _) by +4 when t != marsh",
            "except",
        ),
        (
            "It is dearer, unless there is a highway.",
            "modify cost(_, road) by +4 when not road",
            "modify cost(_, road) by +4",
            "unless",
        ),
        (
            "It may be entered. This is an exception to 1.2.",
            "permit may(t) despite [1.2]",
            "override may(t) to true",
            "exception",
        ),
        (
            "It is dearer, except as in 3.2.",
            "modify cost(t, _) by +4\n[3.2] Roads\nmodify cost(_, r) by 0 when r despite [3.1]",
            "modify cost(t, _) by +4\n[3.2] Roads\nmodify morale() by 4",
            "except",
        ),
        (
            "湿地を除き、進入できる。",
            "rule 進入(t: 地形) -> bool = t != 湿地",
            "rule 進入(t: 地形) -> bool = t != 平地",
            "を除き",
        ),
    ],
)
def test_exceptions(warned, prose, right, wrong, words):
    assert warned(prose, right) == []
    assert warned(prose, wrong) == [words]


def test_a_comment_accepts_a_warning_and_changes_no_hash(make_ruleset):
    rules = "[1] T\n> It is 3, see 9.9.\n{}rule f() -> int:\n{}    return 2\n"
    plain = make_ruleset(rules.format("", ""))
    accepted = make_ruleset(rules.format('# accept "3": why\n', '    # accept "9.9", "4"\n'))
    assert run("check", plain, "--json").codes == []
    found = run("check", plain, "--prose", "--json")
    assert (found.status, found.codes) == (0, ["prose-number", "prose-reference"])
    found = run("check", accepted, "--prose", "--json")
    assert (found.codes, len(found.json["prose"]["accepted"])) == (["prose-accept"], 2)
    one, other = (fingerprint(find_position(LoadedRuleset(it), None)) for it in (plain, accepted))
    assert one == other


def test_references_are_checked_while_the_code_has_errors(make_ruleset):
    folder = make_ruleset("[1] T\n> It is 3, see 9.9.\nrule f() -> int = g()\n")
    assert run("check", folder, "--prose", "--json").codes == ["prose-reference", "unknown-name"]


def test_a_freshly_imported_rulebook(tmp_path):
    text = "1.0 MOVEMENT\n1.1 Cost. Each hex costs 1, but see\n1.2 and 12.4.\n1.2 Woods cost 2.\n"
    (tmp_path / "rules.txt").write_text(text)
    run("new", tmp_path / "valley", "--from", tmp_path / "rules.txt")
    (found,) = run("check", tmp_path / "valley", "--prose", "--json").json["diagnostics"]
    assert (found["section"], found["line"], found["column"]) == ("1.1", 5, 11)
    assert "[12.4]" in found["message"]


def test_the_prose_is_read_after_the_files_have_been_read_again(make_ruleset):
    ruleset = LoadedRuleset(make_ruleset(f"{BASE}> See 12.4.\n"))
    ruleset.afresh()  # As the hunt for contradictions does.
    assert [each.span.text for each in proofread(ruleset).warnings] == ["12.4"]


@pytest.mark.parametrize("folder", RULESETS, ids=lambda each: each.name)
def test_our_own_prose_has_few_false_alarms_and_each_is_accepted(folder):
    ruleset = LoadedRuleset(folder)
    found = proofread(ruleset)
    assert found.warnings == []
    assert len(found.accepted) * 20 < len(ruleset.rulebook.sections)


@pytest.mark.parametrize("head", ["after rest()", "at start of turn"])
def test_the_whole_of_a_trigger_is_read(warned, head):
    code = f"var n: int = 0\nprocedure rest():\n    during turn: pass\n{head}:\n    set n += 4"
    assert (warned("It gains 4.", code), warned("It gains 3.", code)) == ([], ["3"])
