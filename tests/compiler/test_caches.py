"""A rule is worked out once until something that it read changes, and traced once."""

import json

import pytest

import hexlex
from hexlex.core.source import Source
from hexlex.runtime.linkage import Mode
from support import run

DOUBLING = """
var base: int = 1
var other: int = 0
[1] Doubling
rule f(n: int) -> int = base if n == 0 else f(n - 1) + f(n - 1)
rule fib(n: int) -> int = base if n < 2 else fib(n - 1) + fib(n - 2)
procedure twice() -> int:
    let first = f(40)
    set base = 3
    return first + f(40)
[2] Dead ends
rule open(n: int) -> bool = base > 1 if n == 0 else open(n - 1) or open(n - 1)
action enter(): pass
forbid enter() when not open(40)
[3] A guess
assumed: Made up.
modify fib(n) by 0 when n == 1
"""


@pytest.fixture(scope="module")
def doubling(make_ruleset):
    return make_ruleset(DOUBLING)


@pytest.mark.parametrize(
    ("question", "value"), [("f(40)", 2**40), ("fib(40)", 165_580_141), ("twice()", 4 * 2**40)]
)
def test_a_doubling_rule_is_given_and_explained_in_a_small_space(doubling, question, value):
    found = run("explain", doubling, question, "--json").json
    assert found["value"] == value
    assert len(json.dumps(found)) < 100_000
    assert len(run("explain", doubling, question, "--full").out.splitlines()) < 400
    assert len(hexlex.load(doubling).explain(question)._repr_html_()) < 100_000


def test_a_repeat_refers_to_the_first_and_keeps_its_assumptions(doubling):
    found = run("explain", doubling, "fib(4)", "--json").json
    first, repeat = found["trace"]["children"]
    assert (first["arguments"], repeat["arguments"]) == ([3], [2])
    assert (repeat["repeat"], repeat["value"], repeat["children"]) == (True, 2, [])
    assert "(as above)" in run("explain", doubling, "fib(4)", "--full").out
    assert run("explain", doubling, "fib(4)", "--strict").status == 1


def test_a_refusal_does_not_go_down_every_repeat(doubling):
    """It would outrun its budget, and then nothing would be decisive."""
    assert "[2]" in run("explain", doubling, "enter()").out
    assert run("explain", doubling, "enter()", "--json").json["decisive"] == ["2"]


@pytest.mark.parametrize("mode", Mode)
def test_only_a_write_to_what_was_read_makes_it_work_again(make_game, mode):
    game = make_game(DOUBLING)
    machine, variables = game.position.machine(mode), game.position.world.rulebook.variables
    call = game.questions.expression(Source("<question>", "f(40)").whole())

    def value_and_steps(each):
        before = each.steps
        return each.evaluate(call), each.steps - before

    assert value_and_steps(machine)[1] > 40
    machine.state.write(variables["other"], None, 5)
    assert value_and_steps(machine) == (2**40, 0)
    twin = machine.copy()
    twin.state.write(variables["base"], None, 2)
    assert value_and_steps(twin)[0] == 2**41
    assert value_and_steps(machine) == (2**40, 0)


def test_the_end_of_a_period_is_a_write(make_game):
    rules = """
        var bonus: int = 0 per turn
        [1] Sums
        rule total() -> int = sum(bonus for n in 1..10)
        procedure both() -> list of int:
            let inside = 0
            during turn:
                set bonus = 2
                set inside = total()
            return {inside, total()}
    """
    assert make_game(rules).ask("both()").result == [20, 0]


CIRCLES = """
[1] Moves
rule moves(n: int) -> bool = not holds(n)
[2] Holds
rule holds(n: int) -> bool = not moves((n + 1) % 2)
[3] Others
rule itself() -> int = itself() + 1
rule ring(n: int) -> int = ring((n + 1) % 100)
rule way_in() -> bool = moves(0)
"""


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("itself()", "`itself()` depends on itself"),
        (
            "way_in()",
            "`moves(0)` depends on itself: it needs `holds(0)`, which needs `moves(1)`,"
            " which needs `holds(1)`, which needs `moves(0)`",
        ),
        ("ring(0)", "which needs `ring(7)`, which needs 92 more calls, which needs `ring(0)`"),
    ],
)
def test_a_rule_that_depends_on_itself_is_reported_as_that_circle(make_game, question, message):
    answer = make_game(CIRCLES).ask(question)
    assert answer.error == "circle"
    assert f"{message};" in answer.message


def test_supply_for_many_units_takes_one_search_a_side(make_game):
    """A search of the map takes some 20,000 steps, so one for each unit would not fit."""
    rules = """
        enum Side = blue, red
        kind Unit:
            side: Side
            var at: Place? = none
        [1] Supply
        rule clear(side: Side, from: Place, to: Place) -> bool =
            not any(e.side != side for e in Unit at to)
        rule net(side: Side) -> list of Place = reach(@0101, allow=clear(side, _, _))
        rule supplied(u: Unit) -> bool = u.at in net(u.side)
    """
    # Red's wall down column 10 cuts off the blue units behind it.
    columns = {"05": "blue", "10": "red", "15": "blue"}
    pieces = "".join(
        f"  u{column}{row}: {{kind: Unit, side: {side}, at: {column}{row:02}}}\n"
        for column, side in columns.items()
        for row in range(2 if column == "05" else 1, 21)
    )
    board = "grid: {columns: 20, rows: 20}"
    game = make_game(rules, f"map: board\npieces:\n{pieces}", board, steps=50_000)
    assert game.value("count(u for u in Unit if supplied(u))") == 19 + 20
