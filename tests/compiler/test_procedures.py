"""Statements, periods, triggers and invariants."""

import pytest

RULES = """
    enum Side = blue, red
    record Chit:
        number: int
    kind Unit:
        var at: Place? = none
        var steps: 0..2 = 2
        var moved: bool = false per phase
    kind Marker:
        var at: Place? = none per turn
    kind Edge:
        var blown: bool = false
    var log: list of text = {}
    var share: number = 1
    var spent(side: Side, n: int): int = 0 per turn
    [1] Statements
    procedure dice() -> list of int:
        roll one = d6
        roll sum = 2d6
        roll faces = pool(3, d10)
        roll empty = pool(0, d6)
        return {one, sum} + faces + empty
    procedure cards() -> list of text:
        let deck = {"a", "b"}
        draw x from deck
        draw y from deck
        return {x, y}
    procedure pick(xs: list of int) -> int:
        choose x from xs by blue "Which?"
        return x
    procedure pick_chit() -> int:
        choose chit from {Chit(number=n) for n in 1..2} by blue
        return chit.number
    procedure pick_or_not() -> Unit?:
        choose u from Unit + {none} by red
        return u
    procedure some_of(xs: list of int) -> list of int:
        choose some ys from xs by red where sum(ys) <= 4 "Which?"
        return ys
    procedure hit(u: Unit):
        set u.steps -= 1
    procedure arithmetic():
        set share *= 3
        set share /= 4
        set share += 1/4
        set log += {"a", "b", "a"}
        set log -= {"a"}
    procedure late_types() -> list of int?:
        let best = none
        let seen = {}
        for n in 1..2:
            set seen += {best}
            set best = n
        return seen
    procedure snapshot(u: Unit) -> int:
        let count = 0
        for each in Unit at u.at:
            set each.at = none
            set count += 1
        return count
    procedure blow():
        set edge(@0101, @0102).blown = true
    rule band(n: int?) -> text:
        match n:
            case none: return "none"
            case 1..3, 7: return "low"
            case -1: return "minus"
    procedure shadow() -> int:
        let x = 1
        if true:
            let x = x + 1
            roll die = d6
            note "{x + die}"
        return x
    procedure chain() -> bool:
        roll x = d6
        return 0 < x < 7 < sum(y for y in 1..x)
    procedure countdown(n: int) -> int:
        if n == 0: return 0
        roll x = d6
        let rest = do countdown(n - 1)
        return x + 10 * rest
    procedure win(side: Side?):
        for n in 1..2:
            victory side
        note "not reached"
    [2] Periods
    procedure turn(u: Unit, m: Marker) -> list of bool:
        during turn "Turn {1}":
            set spent(red, 3) += 2
            set m.at = @0101
            during phase:
                set u.moved = true
                note "{u.moved}"
            note "{u.moved} {spent(red, 3)} {spent(blue, 3)} {Marker at @0101}"
            during phase:
                set u.moved = true
                return {u.moved}
    [3] Triggers
    procedure twice(n: int) -> int:
        set log += {"body {n}"}
        return n * 2
    after twice(n) when 0 < it < 5: set log += {"after {it}"}
    [3.2] Read first
    before twice(_): set log += {"first"}
    [3.1] Read second
    before twice(n) when n < 9: set log += {"second"}
    [3.3] Stands in
    instead of twice(n) when n >= 9:
        let result = do twice(n - 9)
        return result + 1
    [3.4] Stands in too
    instead of twice(n) when n > 99: return 0
    [4] Actions
    action walk(u from Unit, to from Place): set u.at = to
    action stumble(u from Unit):
        set u.steps = 0
        set u.steps = 1
    [5] An invariant
    always count(Unit at @0202) <= 1 and all(u.steps > 0 for u in Unit)
"""
POSITION = """
    map: board
    pieces:
      a: {kind: Unit, at: 0101}
      b: {kind: Unit, at: 0101, moved: true}
      m: {kind: Marker}
"""


@pytest.fixture(scope="module")
def game(make_game):
    return make_game(RULES, POSITION, "grid: {columns: 2, rows: 2}", manifest="players: Side")


def test_dice_give_a_face_a_sum_or_the_faces_highest_first(game):
    assert game.value("dice()", dice=[3, 6, 5, 2, 10, 2]) == [3, 11, 10, 2, 2]


@pytest.mark.parametrize(
    ("dice", "code"),
    [
        ([3, 6, 5, 2, 10], "too-few-dice"),
        ([3, 6, 5, 2, 10, 2, 1], "too-many-dice"),
        ([7, 6, 5, 2, 10, 2], "bad-answer"),
        ([3, 0, 5, 2, 10, 2], "bad-answer"),
    ],
)
def test_the_wrong_dice(game, dice, code):
    assert game.ask("dice()", dice=dice).error == code


@pytest.mark.parametrize(
    ("call", "choices", "outcome"),
    [
        ("cards()", "b, b", ["b", "b"]),
        ("cards()", "b, c", "bad-answer"),
        ("pick({1, 2})", "2", 2),
        ("pick({1, 2})", "x: 2", 2),
        ("pick({1, 2})", "y: 2", "bad-answer"),
        ("pick({1, 2})", "3", "bad-answer"),
        ("pick({1, 2})", "", "too-few-choices"),
        ("pick({4, 4})", "", 4),
        ("pick({4, 4})", "x: 4", 4),
        ("pick({4, 4})", "4", "too-many-choices"),
        ("pick({4, 4})", "x: 5", "too-many-choices"),
        ("pick({})", "", "no-options"),
        ("pick_chit()", "Chit(number=2)", 2),
        ("pick_or_not()", "none", None),
        ("some_of({3, 1, 1})", "{1, 3}", [3, 1]),
        ("some_of({3, 1, 1})", "{1, 1}", [1, 1]),
        ("some_of({3, 1, 1})", "{}", []),
        ("some_of({3, 1, 1})", "{1, 1, 1}", "bad-answer"),
        ("some_of({3, 1, 1})", "{3, 1, 1}", "bad-answer"),
        ("some_of({})", "", []),
        ("late_types()", "", [None, 1]),
        ("snapshot(a)", "", 2),
        ("{band(n) for n in {none, 1, 3, 7, -1}}", "", ["none", "low", "low", "low", "minus"]),
        ("band(4)", "", "gap"),
    ],
)
def test_outcomes(game, call, choices, outcome):
    answer = game.ask(call, choices=choices)
    assert (answer.error or answer.result) == outcome


def test_set_holds_a_field_to_its_range(game):
    assert game.ask("hit(a)").then("hit(a)").then("hit(a)").error == "out-of-range"


def test_set_with_an_operator(game):
    answer = game.ask("arithmetic()")
    assert (answer.then("share").value, answer.then("log").value) == (1, ["b", "a"])


def test_an_edge_has_one_state_for_both_directions(game):
    assert game.ask("blow()").then("edge(@0102, @0101).blown").value is True


def test_a_local_lasts_to_the_end_of_its_block(game):
    answer = game.ask("shadow()", dice=[4])
    assert (answer.value, answer.notes) == (1, ["6"])


def test_a_long_chain_of_comparisons_after_a_pause(game):
    assert [game.value("chain()", dice=[face]) for face in (3, 4)] == [False, True]


def test_each_level_of_recursion_has_its_own_locals(game):
    assert game.value("countdown(3)", dice=[1, 2, 3]) == 321


@pytest.mark.parametrize(("side", "winner"), [("red", "red"), ("none", None)])
def test_victory_ends_the_game(game, side, winner):
    answer = game.ask(f"win({side})")
    assert (answer.victory, answer.notes) == ([winner], [])
    assert answer.then("hit(a)").error == "game-over"


def test_state_returns_to_its_default_as_its_period_ends(game):
    answer = game.ask("turn(a, m)")
    assert (answer.value, answer.notes) == ([True], ["true", "false 2 0 {m}"])
    after = '"{a.moved} {b.moved} {spent(red, 3)} {m.at} {Marker at @0101}"'
    assert answer.then(after).value == "false false 0 none {}"


@pytest.mark.parametrize(
    ("n", "result", "log", "citations"),
    [
        (1, 2, ["first", "second", "body 1", "after 2"], ["3", "3.1", "3.2"]),
        (3, 6, ["first", "second", "body 3"], ["3", "3.1", "3.2"]),
        (10, 3, ["first", "body 1", "after 3"], ["3", "3.2", "3.3"]),
    ],
)
def test_triggers_run_in_reading_order(game, n, result, log, citations):
    answer = game.ask(f"twice({n})")
    assert (answer.value, answer.then("log").value, answer.citations) == (result, log, citations)


def test_two_triggers_that_stand_instead_conflict(game):
    answer = game.ask("twice(100)")
    assert answer.error == "conflict"
    assert "[3.3] and [3.4]" in answer.message


def test_files_are_read_with_numbers_compared_as_numbers(make_game):
    files = {f"rules/{n}-x.rules": f'[{20 - n}] T\nafter p(): note "{n}"' for n in (11, 5, 9)}
    assert make_game("[1] P\nprocedure p(): pass", files=files).ask("p()").notes == ["5", "9", "11"]


def test_an_invariant_is_checked_after_an_action_and_not_cited(game):
    first = game.ask("walk(a, @0202)")
    assert (first.error, first.citations) == (None, ["4"])
    second = first.then("walk(b, @0202)")
    assert second.error == "invariant"
    assert "[5]" in second.message


def test_an_invariant_may_fail_in_the_middle_of_an_action(game):
    assert game.ask("stumble(a)").then("a.steps").value == 1


def test_instead_of_an_action_the_original_must_be_legal_with_other_arguments(make_game):
    game = make_game("""
        [1] One
        action one(k from {1, 2, 3}) -> int:
            return k
        instead of one(k) when k > 1:
            return do one(k * k - 3)
    """)
    assert game.value("one(2)") == 1
    assert game.ask("one(3)").error == "refused"


def test_a_replacement_s_triggers_run_in_the_place_of_the_replaced(make_game):
    game = make_game("""
        [1] Base
        procedure p():
            pass
        [2] First
        before p(): note "first"
        [3] Second
        before p(): note "second"
        [E] Erratum
        replaces: [2]
        before p(): note "mended"
    """)
    assert game.ask("p()").notes == ["mended", "second"]


def test_a_refusal_quotes_the_alternative_that_held(make_game):
    game = make_game("""
        [1] One
        action one(k from 1..9):
            pass
        forbid one(k) when k == 1 or k > 5
    """)
    assert "forbids it: 7 is more than 5;" in game.ask("one(7)").message


def test_a_member_of_one_enum_tells_which_its_neighbour_is_of(make_game):
    game = make_game("enum Side = red, blue\nenum Ink = red, green\n")
    assert game.value("{red == green, red in {red, blue}}") == [False, True]
