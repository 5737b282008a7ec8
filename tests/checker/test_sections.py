"""Headings and their marks: citations, assumptions, options, `replaces` and `extends`."""

import pytest

import hexlex
from support import Game, faults, run, write_ruleset

OPTIONS = "options: {rain: It rains., errata: The errata., variant: A variant.}\n"
VERSIONS = """
    [1] Cost
    rule cost() -> int = base()
    [2] Base
    rule base() -> int = 10
    [2e] Base, corrected
    option: errata
    replaces: [2]
    rule base() -> int = 20
    [3] Toll
    modify cost() by 1
    [3v] Toll, varied
    option: variant
    replaces: [3]
    modify cost() by 2
    [4] Rain
    option: rain
    var wet: bool = true
    modify cost() by 100 despite [3]
    [5] Dry
    option: not rain
    modify cost() by 1000
"""


@pytest.mark.parametrize(
    ("options", "cost", "citations"),
    [
        ("", 1011, "1 2 3 5"),
        ("errata", 1021, "1 2e 3 5"),
        ("variant", 1012, "1 2 3v 5"),
        ("rain", 110, "1 2 4"),
        ("rain variant errata", 120, "1 2e 4"),
    ],
)
def test_options_and_replacements(make_game, options, cost, citations):
    game = make_game(VERSIONS, manifest=OPTIONS, options=options.split())
    answer = game.ask("cost()")
    assert (answer.value, answer.citations) == (cost, citations.split())
    assert game.value("wet") is True


def test_a_position_turns_options_on_and_loads_the_state_of_others(make_game):
    game = make_game(VERSIONS, "options: [errata]\nstate: {wet: false}", manifest=OPTIONS)
    assert (game.value("cost()"), game.value("wet")) == (1021, False)


def test_a_replacement_of_a_replacement(make_game):
    rules = "".join(
        f"[{n}] Version\n{f'replaces: [{n - 1}]' if n > 1 else ''}\nrule f() -> int = {n}\n"
        for n in (3, 1, 2)
    )
    answer = make_game(rules).ask("f()")
    assert (answer.value, answer.citations) == (3, ["3"])


def test_what_is_not_in_force_is_idle(make_game):
    rules = """
        enum Side = blue
        [1] Play
        procedure play(): offer swim to blue once
        after swim(): note "wet"
        modify depth() by 1
        [2] Swimming
        option: rain
        action swim() by blue: note "{depth()}"
        rule depth() -> int = 1
    """
    manifest = OPTIONS + "players: Side"
    dry, wet = (make_game(rules, manifest=manifest, options=on) for on in ([], ["rain"]))
    assert dry.ask("play()").error is None
    assert wet.ask("play()", choices="swim()").notes == ["2", "wet"]
    with pytest.raises(hexlex.HexlexError, match="not-in-force"):
        dry.ask("depth()")


def test_two_replacements_cannot_both_be_in_force(make_ruleset):
    rivals = "".join(f"[{n}] R\noption: {n}\nreplaces: [1]\n" for n in ("errata", "variant"))
    folder = make_ruleset("[1] Original\n" + rivals, manifest=OPTIONS)
    assert faults(folder, options=["errata"]) == []
    assert [each[2] for each in faults(folder, options=["errata", "variant"])] == ["conflict"]


def test_citations_are_text(make_ruleset):
    ruleset = hexlex.load(
        make_ruleset("""
            8.1 One
            rule a() -> int = 1
            8.10 Ten
            rule b() -> int = 1
            [case 13] Words
            rule c() -> int = 1
            [5.1.1, 5.1.2] Two
            rule d() -> int = 1
            [G1.9]
            modify d() by 1 despite [9]
            9 Bare
            modify d() by 5
        """)
    )
    cited = [ruleset.explain(f"{name}()").citations for name in "abcd"]
    assert cited == [["8.1"], ["8.10"], ["case 13"], ["5.1.1", "5.1.2", "G1.9"]]
    assert ruleset.cite("5.1.2").title == "Two"


def test_a_mark_before_the_first_heading_covers_the_file(make_ruleset):
    made_up = """
        assumed: All made up.
        [2] Guess
        rule guess() -> int = 1
        [3] Forced
        inferred: The example needs it.
        rule forced() -> int = 1
    """
    rules = "[1] Sum\nrule total() -> int = guess() + forced()"
    ruleset = hexlex.load(make_ruleset(rules, {"rules/glue.rules": made_up}))
    assert [ruleset.cite(each).status for each in "123"] == ["stated", "assumed", "inferred"]
    assert ruleset.explain("total()").assumed == ["2"]
    assert ruleset.explain("forced()", strict=True).assumed == []


@pytest.fixture
def variant(tmp_path):
    base = {
        "counters.yaml": "foot: {kind: Unit, strength: 4, speed: 3}",
        "scenarios/start.yaml": "pieces: {a: {counter: foot}}",
        "scenarios/other.yaml": "pieces: {old: {counter: foot}}",
        "examples/one.yaml": "title: T\nsteps: [{expect: {f(): 1}}]",
        "t.csv": "n,t\n*,7",
    }
    rules = """
        kind Unit:
            strength: int
            speed: int
        [1] Base
        rule f() -> int = 1
        procedure p(): pass
        after p(): note "base"
        table t(n: int) -> int from "t.csv"
        [2] Replaced
        modify f() by 100
    """
    write_ruleset(tmp_path / "base", rules, base, OPTIONS)
    own = {
        "rules/0.rules": """
            [V1] Variant
            replaces: [2]
            option: not rain
            modify f() by 10
            after p(): note "variant"
        """,
        "counters.yaml": "foot: {strength: 5}",
        "scenarios/other.yaml": "pieces: {new: {counter: foot}}",
    }
    return lambda name: write_ruleset(tmp_path / "variant", "", own, f"extends: {name}")


@pytest.mark.parametrize("name", ["../base", "base"])
def test_extends(variant, name):
    folder = variant(name)
    game = Game(folder, "start")
    assert game.value("{f(), t(0), a.strength, a.speed}") == [11, 7, 5, 3]
    assert game.ask("p()").notes == ["base", "variant"]
    assert Game(folder, "other").value("Unit") == ["new"]
    assert Game(folder, options=["rain"]).value("f()") == 101
    results = hexlex.load(folder).test()
    assert (results.passed, results.failed) == (0, 0)


@pytest.mark.parametrize(("name", "code"), [("../variant", "extends-cycle"), ("bse", "no-ruleset")])
def test_extending_the_wrong_thing(variant, name, code):
    assert faults(variant(name)) == [("ruleset.yaml", 4, code)]


def test_a_comment_among_the_lines_of_a_reason_is_no_part_of_it(make_ruleset):
    folder = make_ruleset("[1] T\nassumed: It is\n    # to check\n    made up.\n")
    assert run("cite", folder, "1", "--json").json["why"] == "It is made up."
