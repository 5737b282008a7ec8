"""Work that one short expression can repeat is paid for, however large its operands."""

import pytest

from hexlex import HexlexError
from hexlex.runtime.requests import PASS
from support import Game, write_ruleset

HEAD = """
enum Side = blue, red
kind Unit:
    var at: Place? = none
kind Tank is Unit:
    armour: int = 1
kind Marker:
    var at: Place? = none per phase
record Box:
    items: list of int
[1] Work
rule twice(x: int) -> int = x
modify twice(x) by x
"""
PIECES = "".join(f"  u{n}: {{kind: Unit, at: 0101}}\n" for n in range(400))
FILES = {
    "maps/m.yaml": "grid: {columns: 30, rows: 30}\n",
    "scenarios/start.yaml": f"map: m\npieces:\n{PIECES}",
}


def game(folder, rules, **limits):
    return Game(write_ruleset(folder, HEAD + rules, FILES, "players: Side\n"), "start", **limits)


@pytest.mark.parametrize(
    "statement",
    [
        "let n = count(Unit at Place)",
        "let n = count(Unit at {@0101, @0102, @0101})",
        "let n = count(Tank at @0101)",
        "let n = count(reach(Place, within=0))",
        "let n = cost_to(@0101, Place, within=0)",
        "let same = other == box",
        "let same = box in boxes",
        "let n = count(distinct(boxes))",
        "let t = title(words)",
        "during phase: pass",
    ],
)
def test_a_loop_pays_for_the_size_of_what_it_handles(tmp_path, statement):
    """Each turn handles 400 things or more, so 2,000 turns cannot fit in 60,000 steps."""
    rules = f"""
procedure work():
    let box = Box(1..2000)
    let other = Box(1..2000)
    let boxes = {{other}}
    let words = "{{1..2000}}"
    for i in 1..2000:
        {statement}
"""
    answer = game(tmp_path, rules, steps=60_000).ask("work()")
    assert answer.error == "limit" and "`steps`" in answer.message


def test_triggers_that_do_not_apply_are_paid_for(tmp_path):
    rules = "procedure idle(n: int): pass\nprocedure work():\n    for i in 1..500: do idle(i)\n"
    rules += "".join(f"before idle(n) when n == -{n}: pass\n" for n in range(1, 300))
    with pytest.raises(HexlexError, match="`steps`"):
        game(tmp_path, rules, steps=20_000).start("work()")


def test_looking_for_a_subset_is_paid_for(tmp_path):
    rules = """
procedure work():
    choose some xs from 1..8 by blue where count(n for n in 1..1000) > 0 and count(xs) == 4
"""
    with pytest.raises(HexlexError, match="`steps`"):
        game(tmp_path, rules, steps=20_000).start("work()")


@pytest.mark.parametrize(
    "doubling",
    [
        "set x = x + x if i > 0 else 0",
        "set x = -(0 - x - x)",
        "let y = x + x\n        set x = y",
        "let y = twice(x)\n        set x = y",
        "let y = sum({x, x})\n        set x = y",
        "let y = sum(x for n in 1..2)\n        set x = y",
    ],
)
def test_addition_alone_cannot_outgrow_the_limit_on_digits(tmp_path, doubling):
    rules = f"""
procedure work():
    let x = 1
    for i in 1..20000:
        {doubling}
    note "{{x}}"
"""
    answer = game(tmp_path, rules).ask("work()")
    assert answer.error == "limit" and "`digits`" in answer.message


def test_passing_starts_a_fresh_budget(tmp_path):
    rules = """
action wait() by blue: pass
procedure work() -> int:
    let before = count(n for n in 1..6000)
    offer wait to blue
    return before + count(n for n in 1..6000)
"""
    machine = game(tmp_path, rules, steps=10_000).start("work()")
    machine.answer(PASS)
    assert machine.result == 12_000


def test_loops_through_a_small_stack_are_paid_for_when_they_nest(make_game):
    """Four pieces in seven loops make 16,384 turns."""
    pieces = "".join(f"piece u{n}: Unit(at=@a)\n" for n in range(4))
    loops = " ".join(f"for e{n} in Unit at @a" for n in range(7))
    rules = f"kind Unit:\n    var at: Place? = none\n{pieces}"
    assert (
        make_game(rules, board="areas: [a]", steps=3000).ask(f"count(1 {loops})").error == "limit"
    )


def test_a_fraction_costs_more_steps_than_a_whole_number(make_game):
    """It takes twenty times as long, and `odds` bounds its time by the steps."""
    game = make_game(
        "[1] Parts\nprocedure parts(by: int) -> int: return count(n for n in 1..100 if n / by > 0)"
    )
    whole, broken = (game.start(f"parts({by})").steps for by in (1, 101))
    assert broken - whole >= 300


@pytest.mark.parametrize("last", ["pass", "if false: roll never = d6"])
def test_short_procedures_that_fan_out_are_paid_for(make_game, last):
    """Twenty of them make a million calls, directly or through the machine."""
    rules = "".join(f"procedure p{n}():\n    do p{n + 1}()\n    do p{n + 1}()\n" for n in range(20))
    answer = make_game(f"[1] Calls\n{rules}procedure p20():\n    {last}", steps=5000).ask("p0()")
    assert answer.error == "limit" and "`steps`" in answer.message


@pytest.mark.parametrize(("count", "length"), [(2, 900), (8, 6)])
def test_looking_for_a_legal_action_is_paid_for(tmp_path, count, length):
    """There are over 800,000 ways to try, in long lists or in short ones."""
    names = [f"a{n}" for n in range(count)]
    rules = f"action go({', '.join(f'{each} from 1..{length}' for each in names)}) by blue: pass\n"
    rules += f"forbid go({', '.join(names)}) when {names[-1]} > 0\n"
    with pytest.raises(HexlexError, match="`steps`"):
        game(tmp_path, f"{rules}procedure work(): offer go to blue", steps=50_000).start("work()")


def test_a_long_list_of_choices_costs_little_if_its_first_will_do(tmp_path):
    rules = "action go(to from Place) by blue: pass\nprocedure work(): offer go to blue"
    assert game(tmp_path, rules).start("work()").steps < 100  # There are 900 places.


def test_each_choice_that_fails_is_paid_for_in_a_list_of_any_length(tmp_path):
    def steps(length):
        rules = f"action go(to from take(Place, {length})) by blue: pass\n"
        rules += "forbid go(to) when row(to) != none\nprocedure work(): offer go to blue"
        return game(tmp_path / str(length), rules).start("work()").steps

    few, more = steps(2), steps(3)
    assert more > few
    for length in (15, 16, 17, 32, 40):
        assert steps(length) >= few + (length - 2) * (more - few)
