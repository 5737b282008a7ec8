"""`supposing`: a value in a changed state, which leaves the real one and its caches alone."""

import pytest

from support import run

RULES = """
enum Weather = fair, mud
kind Unit:
    var at: Place? = none
    var steps: 0..2 = 2
var weather: Weather = fair
var fuel(w: Weather): int = 0
[1] Supply
rule step(from: Place, to: Place) -> int = 1
rule can_enter(from: Place, to: Place) -> bool = all(u != enemy for u in Unit at to)
rule in_supply(u: Unit) -> bool =
    cost_to(u.at, @0101, allow=can_enter(_, _), cost=step(_, _), within=3) != none
rule threatened(u: Unit) -> bool = any(e != u for e in Unit at neighbours(u.at))
rule safe(u: Unit) -> list of Place = {p for p in Place if (not threatened(u) supposing u.at = p)}
rule until_dry() -> int = 0 if weather == fair else 1 + (until_dry() supposing weather = fair)
rule for_ever() -> int = for_ever() supposing fuel(fair) += 1
piece friend: Unit(at=@0104)
piece enemy: Unit(at=@0105)
[2] Mud
modify step(_, _) by +1 when weather == mud
[3] Actions
action march(u from {friend}, to from reach(u.at, within=2)) by fair: set u.at = to
forbid march(u, to) when not in_supply(u) supposing u.at = to
"""


@pytest.fixture(scope="module")
def game(make_game):
    return make_game(RULES, "map: board", "grid: {columns: 1, rows: 6}", call_depth=60)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("in_supply(friend) supposing weather = mud", False),
        ("in_supply(friend) supposing friend.at = @0102, weather = mud", True),
        ("in_supply(friend) supposing enemy.at = @0102", False),
        (
            "{in_supply(friend) supposing weather = w for w in {fair, mud, fair}}",
            [True, False, True],
        ),
        (
            "{in_supply(friend), (in_supply(friend) supposing weather = mud), in_supply(friend)}",
            [True, False, True],
        ),
        ("safe(friend)", ["0101", "0102", "0103", "0105"]),
        ("count(Unit at @0105 supposing friend.at = @0105)", 2),
        ("most(Place, by=count(Unit at @0105) supposing friend.at = _)", ["0105"]),
        (
            "{friend.at, enemy.at} supposing friend.at = enemy.at, enemy.at = friend.at",
            ["0105", "0104"],
        ),
        ("1 if weather == mud else 2 supposing weather = mud", 1),
        (
            "(fuel(mud) supposing fuel(mud) *= 3) + enemy.steps"
            " supposing fuel(mud) = 2, enemy.steps -= 1",
            7,
        ),
        ("until_dry() supposing weather = mud", 1),
    ],
)
def test_values(game, question, expected):
    answer = game.ask(question)
    assert answer.value == expected
    assert answer.machines[0].state.key() == game.position.state.key()


@pytest.mark.parametrize(
    ("question", "code"),
    [
        ("for_ever()", "limit"),
        ("1 supposing weather = mud, weather = fair", "conflict"),
        ("1 supposing friend.steps += 1", "out-of-range"),
        ("threatened(friend) supposing friend.at = none", "none"),
    ],
)
def test_an_error_leaves_the_real_state(game, question, code):
    answer = game.ask(question)
    assert answer.error == code
    assert answer.then("{friend.at, enemy.at}").value == ["0104", "0105"]


def test_it_cites_what_ran_and_can_bar_an_action(game):
    assert game.ask("step(@0101, @0102) supposing weather = mud").citations == ["1", "2"]
    assert game.ask("march(friend, @0106)").refused == ["3"]
    assert game.ask("march(friend, @0102)").then("friend.at").value == "0102"


def test_it_shows_in_the_trace(game):
    folder = game.position.ruleset.root
    asked = "in_supply(friend) supposing friend.at = @0102, weather = mud"
    shown = run("explain", folder, asked, "--position", "start").out
    assert "supposing friend.at = 0102, weather = mud: true" in shown


def test_words_and_refusals_say_what_was_supposed(game):
    def told(*asked):
        shown = run("explain", game.position.ruleset.root, *asked, "--position", "start")
        return " ".join(shown.out.split())

    words = told("in_supply(friend) supposing weather = mud", "--words")
    assert words.startswith("Suppose that the weather is mud.")
    assert "Supposing that Friend is at 0106, Friend is not in supply" in told(
        "march(friend, @0106)"
    )


def test_an_invariant_is_tested_again_when_the_supposed_place_fills(make_game):
    refuge = (
        "always all(count(Unit at u.at) == 1 supposing u.at = @0103 for u in Unit if u == enemy)"
    )
    game = make_game(f"{RULES}{refuge}\n", "map: board", "grid: {columns: 1, rows: 6}")
    assert game.ask("march(friend, @0102)").then("march(friend, @0103)").error == "invariant"
