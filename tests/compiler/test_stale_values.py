"""What is kept or shared to save work must never answer for a different question."""

import pytest

from hexlex import HexlexError
from hexlex.compiler import program, units
from hexlex.runtime.linkage import Mode
from support import Game, run, write_ruleset

ROW = {
    "maps/m.yaml": """
        grid: {columns: 1, rows: 6}
        places: [{toll: 1/2, at: [0105]}]
    """,
    "scenarios/start.yaml": """
        map: m
        pieces:
          cart: {kind: Unit, at: 0101, heavy: true}
          scout: {kind: Unit, at: 0106}
    """,
}
HEAD = """
enum Side = blue, red
kind Place:
    toll: number = 1
kind Unit:
    heavy: bool = false
    var at: Place? = none
"""


def on_a_row(folder, rules):
    return Game(write_ruleset(folder, HEAD + rules, ROW, "players: Side\n"), "start")


def test_a_refusal_blames_what_barred_each_search_of_a_loop(tmp_path):
    rules = """
[1] Signals
action signal(to from {p for u in Unit for p in reach(u.at, allow=open(u, _, _), within=1)})
    by blue: pass
rule open(u: Unit, from: Place, to: Place) -> bool = true
[2] Carts
forbid open(u, _, _) when u.heavy
"""
    assert on_a_row(tmp_path, rules).ask("signal(@0102)").refused == ["1", "2"]


def test_a_search_within_itself_may_find_finer_costs(tmp_path):
    rules = """
[1] Ways
rule toll(from: Place, to: Place) -> number = to.toll
rule open(from: Place, to: Place, wary: bool) -> bool =
    not wary or way(to, @0106, false) != none
rule way(a: Place, b: Place, wary: bool) -> number? =
    cost_to(a, b, allow=open(_, _, wary), cost=toll(_, _))
"""
    assert on_a_row(tmp_path, rules).value("way(@0101, @0103, true)") == 2


def test_a_rule_whose_callee_failed_to_compile_is_not_left_half_loaded(tmp_path, monkeypatch):
    rules = """
[1] Rules
rule outer() -> int = inner() + count(n for n in 1..2)
rule inner() -> int = count(n for n in 1..3)
procedure both() -> int: return outer()
"""
    game, compile_routine = on_a_row(tmp_path, rules), units.compile_routine

    def failing(writer, routine):
        if routine.name == "inner":
            raise game.position.ruleset.limits.exceeded("load_steps", "too large", routine.span)
        return compile_routine(writer, routine)

    with monkeypatch.context() as patch, pytest.raises(HexlexError, match="load_steps"):
        patch.setattr(units, "compile_routine", failing)
        game.start("both()")
    assert game.start("both()").result == 5


def test_old_questions_are_forgotten(tmp_path, monkeypatch):
    monkeypatch.setattr(program, "_MOST_QUESTIONS", 5)
    game = on_a_row(tmp_path, "")
    machine, sizes = game.position.machine(Mode.PLAIN), []
    for steps in range(1, 30):
        assert len(game.read(machine, f"reach(@0101, within={steps})")) == min(steps + 1, 6)
        sizes.append(len(machine.context.link.names))
    assert sizes[-1] == sizes[10]


def test_a_modifier_of_none_fails_alike_in_every_mode(tmp_path):
    rules = """
[1] Rules
rule bonus(n: int) -> int? = none
modify bonus(n) by 1 // n
"""
    assert on_a_row(tmp_path, rules).ask("bonus(0)").error == "division-by-zero"


SUMMARISED = """
    record Hit:
        damage: int
        range: int
    [1] Shots
    table hits(die: 1..2) -> Hit:
        | die | damage | range |
        | 1   | 0      | 3     |
        | 2   | 5      | ?     |
    procedure shot() -> Hit:
        roll die = d2
        return hits(die)
    procedure damage() -> int:
        let hit = do shot()
        return hit.damage
    procedure share(n: int) -> int:
        roll die = d4
        return 12 // (n + die - 7)
    procedure spoils() -> int:
        roll n = d3
        return do share(n)
    procedure slow() -> int:
        roll n = d20
        return count(x for x in 1..5000) + n
    procedure crowd() -> int:
        roll dice = pool(9000, d2)
        return first(dice)
"""


def test_the_odds_do_not_read_a_field_that_the_rules_leave_alone(tmp_path):
    found = run("odds", write_ruleset(tmp_path, SUMMARISED), "damage()", "--json").json
    assert {each["value"]: each["probability"] for each in found["outcomes"]} == {
        0: "1/2",
        5: "1/2",
    }


def test_an_error_in_a_called_procedure_names_all_the_dice_that_lead_to_it(tmp_path):
    assert "(with --dice 3,4)" in run("odds", write_ruleset(tmp_path, SUMMARISED), "spoils()").err


def test_the_odds_pay_for_the_work_before_an_ending_is_read(tmp_path):
    folder = write_ruleset(tmp_path, SUMMARISED)
    found = run("odds", folder, "slow()", "--of", "it > 0", "--limit", "game_steps=50000")
    assert "`game_steps`" in found.err


def test_the_odds_do_not_list_a_hundred_million_faces(tmp_path):
    found = run("odds", write_ruleset(tmp_path, SUMMARISED), "crowd()", "--json").json
    assert (found["unresolved"], found["limits"]) == (1, ["odds_states"])


def test_each_measure_has_its_own_cache(tmp_path):
    ends = "(@0101, @0103)"
    found = on_a_row(tmp_path, "").value(f"{{distance{ends}, bearing{ends}, count(line{ends})}}")
    assert found == [2, 6, 1]
