"""Results in words: with no help, with phrases, and in another language."""

import json
import re
import shutil

import pytest

import hexlex
from hexlex.render.paragraphs import broken
from support import FORD, run

RULES = """
enum Side = north, south
enum Result = NE, EX
kind Unit:
    side: Side
    strength: int
    var tired: bool = false
    var shaken: bool = false

[1] Strength
rule attack_strength(u: Unit) -> int = u.strength
rule can_attack(u: Unit) -> bool = true

[2] Fresh troops
modify attack_strength(u) by +2 when not u.tired

[3] Disorder
assumed: A guess.
modify attack_strength(u) by -1 when u.shaken
modify attack_strength(u) by -3 when u.strength > 4
forbid can_attack(u) when u.shaken

[4] Results
> NE: no effect. EX: an exchange.
table results(die: 1..6, odds: number) -> Result:
    | die \\ odds | 1:1 | 3:2 |
    | 1..3       | NE  | NE  |
    | 4..6       | NE  | EX  |
procedure fight(u: Unit) -> Result:
    roll die = d6
    set u.tired = true
    return results(die, 3:2)
"""
PIECES = """
pieces:
  a1: {kind: Unit, side: north, strength: 4}
  a2: {kind: Unit, side: north, strength: 5, shaken: true}
"""


@pytest.fixture
def tell(make_ruleset):
    def told(question, more="", *flags):
        folder = make_ruleset(RULES + more, {"scenarios/s.yaml": PIECES})
        result = run("explain", folder, question, "--position", "s", "--words", "--json", *flags)
        return " ".join(json.loads(result.out)["words"])

    return told


def test_an_amendment_is_named_by_its_sections_title(tell):
    assert tell("attack_strength(a1)") == (
        "The attack strength of a1 is 6: 4 to start with [1] and +2 for fresh troops [2]."
    )


def test_lines_of_one_section_are_told_apart_by_their_conditions(tell):
    told = tell("attack_strength(a2)")
    assert "-1 because a2 is shaken [3, assumed]" in told
    assert "-3 because a2's strength is more than 4 [3, assumed]" in told


def test_a_false_gives_its_forbid(tell):
    assert tell("can_attack(a2)") == "a2 cannot attack: a2 is shaken [3, assumed]."


def test_odds_are_a_ratio_and_an_abbreviation_has_the_meaning_that_the_prose_gives(tell):
    told = tell("fight(a1)", "", "--dice", "5")
    assert told.startswith("The roll is 5 [4]. a1 is now tired.")
    assert "For die 5 and odds 3:2, the results table gives EX (an exchange)." in told


def test_phrases_are_fitted_in_or_taken_whole(tell):
    phrases = """
say Unit a1 "the Guards"
say attack_strength "{u} attack with {it}, after {...}."
say attack_strength [2] "their rest"
say fight.die "They roll {it},"
say Unit.tired "which tires {Unit}."
say results ""
"""
    assert tell("attack_strength(a1)", phrases) == (
        "The Guards attack with 6, after +2 for their rest [2]."
    )
    assert tell("fight(a1)", phrases, "--dice", "2") == (
        "They roll 2, which tires the Guards [4]. The result is NE (no effect)."
    )


def test_no_english_gets_into_a_sentence_that_is_phrased_whole(tell):
    phrases = """
say Unit a2 "第二連隊"
say attack_strength "{u}は{...}により攻撃力{it}。"
say attack_strength [2] "休養で{it}"
say attack_strength [3] "混乱で{it}"
"""
    assert tell("attack_strength(a2)", phrases) == (
        "第二連隊は休養で+2 [2]、混乱で-1 [3, assumed]、混乱で-3 [3, assumed]により攻撃力3。"
    )


def test_a_list_ends_with_the_authors_conjunction(tell):
    phrases = 'rule everyone() -> list of Unit = Unit\nsay "Es kämpfen {it}."\nsay and "und"\n'
    assert tell("everyone()", phrases) == "Es kämpfen a1 und a2 [4]."


def test_an_option_is_named_where_its_section_is_cited(make_ruleset):
    rules = """
        [1] Cost
        rule cost() -> int = 1
        [2] Mud
        option: mud
        modify cost() by +1
        say option mud "wet weather"
    """
    folder = make_ruleset(rules, manifest="options: {mud: Mud}\n")
    assert "[2, wet weather]" in run("explain", folder, "cost()", "--words", "--option", "mud").out


def test_a_long_story_is_cut_and_says_so_but_keeps_its_end(tell):
    more = 'procedure march():\n    for n in 1..500:\n        note "Day {n}."\n'
    told = tell("march()", more)
    assert told.count("Day") == 30
    assert told.startswith("Day 1 ") and told.endswith("Day 500. This leaves out 470 lesser steps.")


def test_a_search_with_no_goal_is_not_told_as_a_way():
    explained = hexlex.load(FORD).explain("destinations(b1)", position="crossing")
    assert "way" not in explained.text(words=True)


def test_phrases_change_no_records_hash(tmp_path, typed):
    def hashes(name, has_phrases):
        folder = shutil.copytree(FORD, tmp_path / name)
        if has_phrases:
            with (folder / "rules/3-combat.rules").open("a", encoding="utf-8") as file:
                file.write('say "{u} falls back."\n')
        else:
            (folder / "rules/words.rules").unlink()
        record = tmp_path / f"{name}.jsonl"
        typed("", "play", folder, "--random", "all", "--seed", 1, "--record", record)
        header, *steps = map(json.loads, record.read_text("utf-8").splitlines())
        return header["rules"], steps

    assert hashes("with", True) == hashes("without", False)


def test_the_shot_reads_as_the_sources_example_does():
    told = " ".join(run("explain", "aslsk3", "--example", "tiger-shot", "--words").out.split())
    assert (
        "The range is 14 hexes, so the King Tiger needs 9 [3.2.4]. "
        "It adds +1 for being buttoned up [case 13], "
        "+2 for grain in the way [case 18] and +3 for a moving target [case 24]. "
        "It rolls 1 and 2, making 9: a hit."
    ) in told
    assert "Rests on 2 assumptions" in told
    assert not re.search(r"[_={}]|\w\(", told)


@pytest.mark.parametrize("columns", [45, 60, 80])
def test_the_tree_keeps_to_its_columns_with_every_value_and_citation(columns, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    out = run("explain", "aslsk3", "--example", "tiger-shot").out
    assert max(map(len, out.splitlines())) <= columns
    for kept in ("[case 18]", "[7.9 boxed]", "[7.10]", "= 27", "= 19", "wreck", "uR9", "vN4|vO5"):
        assert kept in out


def test_a_modifier_shows_its_condition_where_its_section_has_several(make_ruleset):
    folder = make_ruleset(RULES, {"scenarios/s.yaml": PIECES})
    out = run("explain", folder, "attack_strength(a2)", "--position", "s").out
    assert "-1  when a2.shaken" in out
    assert "-3  when a2.strength > 4" in out
    assert "when not" not in out


def test_a_wrong_typed_die_shows_none_of_the_rules_code(make_ruleset):
    folder = make_ruleset(RULES, {"scenarios/s.yaml": PIECES})
    result = run("explain", folder, "fight(a1)", "--position", "s", "--dice", "7", "--words")
    assert result.status == 1
    assert "a d6 has no face 7" in result.err
    assert "for the roll in [4] Results" in result.err
    assert "roll die" not in result.out + result.err


def test_a_rules_local_has_its_phrase_too(tell):
    more = """
rule reach_of(u: Unit) -> int:
    let base = u.strength + 1
    return 2 * base
say "{u} reaches {it}."
say reach_of.base "{u} starts from {it}."
"""
    assert tell("reach_of(a1)", more) == "a1 starts from 5 [4]. a1 reaches 10."


def test_check_warns_of_a_phrase_for_a_piece_that_no_position_has(make_ruleset):
    folder = make_ruleset(
        RULES + 'say Unit a1 "One"\nsay Unit a22 "Two"', {"scenarios/s.yaml": PIECES}
    )
    (found,) = json.loads(run("check", folder, "--json").out)["diagnostics"]
    assert (found["code"], found["suggestion"]) == ("unused-phrase", "did you mean `a2`?")


def test_a_trigger_within_a_trigger_has_a_sentence_of_its_own(tell):
    more = """
var points: int = 0
[5] Scoring
procedure score(n: int): set points += n
[6] Double points
instead of score(n) before [7]: do score(n * 2)
[7] The cap
instead of score(n): do score(min(n, 5))
"""
    told = "“Double points” applies [6]. The cap: the points go from 0 to 5"
    assert tell("score(4)", more).startswith(told)


@pytest.mark.parametrize(
    ("phrase", "told"),
    [
        ("", "The draw for the hand is"),
        ('say deal.hand "You get {it}."', "You get"),
    ],
)
def test_cards_that_are_drawn_together_are_told_once(tell, phrase, told):
    more = f"[5] Cards\nprocedure deal(): draw 2 hand from {{NE, NE, EX, EX}}\n{phrase}\n"
    assert (
        tell("deal()", more, "--choices", "EX, NE")
        == f"{told} EX (an exchange) and NE (no effect) [5]."
    )


def test_a_move_hex_by_hex_is_one_sentence(make_ruleset):
    rules = """
        kind Unit:
            var at: Place?
        piece a1: Unit(at=@0101)
        [1] Marching
        procedure march():
            for p in {@0102, @0103, @0104}: set a1.at = p
        enum Side = north
        procedure pick(): choose way from ways(a1.at, @0103) by north
    """
    files = {"maps/m.yaml": "grid: {columns: 1, rows: 4}"}
    folder = make_ruleset(rules, files, "players: Side")
    picked = run("explain", folder, "pick()", "--words").out
    assert picked.startswith("The way from 0101 to 0103 by 0102 costs 2 [1].\n")
    told = run("explain", folder, "march()", "--words", "--json").json["words"]
    assert told == ["a1 goes from 0101 to 0104 through 0102 and 0103 [1]."]


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ("far(0)", "0 hexes, or Felder"),
        ("far(1)", "1 hex, or Feld "),
        ("far(-1)", "1 hex,"),
        ("far(2)", "2 hexes, or Felder (net)"),
    ],
)
def test_an_ending_in_brackets_is_for_the_plural(tell, asked, words):
    more = 'rule far(n: int) -> int = n\nsay "It is {it} hex(es), or Feld(er) (net)."'
    assert words in tell(asked, more)


def test_a_short_citation_is_never_broken_over_two_lines():
    text = "It adds +1 for being buttoned up [case 13] and no more."
    for width in range(12, 60):
        lines = broken(text, width)
        assert " ".join(lines) == text
        assert any("[case 13]" in each for each in lines)


def test_a_local_is_not_told_twice_running(tell):
    more = """procedure each_one():
    for n in 1..3:
        let limit = 8
say each_one.limit "The limit is {it}."
"""
    assert tell("each_one()", more).count("The limit is 8") == 1


def test_a_figure_that_each_call_works_out_is_told_once(make_ruleset):
    rules = """
        [1] Range
        rule reaches(n: int) -> bool:
            let range = 8
            return n <= range
        say reaches.range "The range is {it}."
        procedure both() -> bool: return reaches(1) and reaches(2)
    """
    assert run("explain", make_ruleset(rules), "both()", "--words").out.count("The range is 8") == 1
