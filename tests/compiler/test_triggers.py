"""Triggers that are ordered, set aside and cancelled, and those on periods and changes."""

from fractions import Fraction

import pytest

import hexlex
from support import run

SCORE = """
var points: int = 0
var frozen: bool = false
[1] Scoring
procedure score(n: int) -> int:
    note "scored {n}"
    set points += n
    return n
procedure freeze(): set frozen = true
"""
UNITS = """
enum Side = blue, red
kind Unit:
    var at: Place? = none
    var carrier: Unit?
kind Truck is Unit
kind Place:
    var owner: Side?
var points(side: Side): int = 0
[1] Moving
procedure go(u: Unit, to: Place): set u.at = to
"""
PIECES = """
map: board
pieces:
  truck: {kind: Truck, at: 0101}
  rider: {kind: Unit, at: 0101, carrier: truck}
"""
BOARD = "grid: {columns: 2, rows: 2}"


def test_stated_order_comes_before_reading_order(make_game):
    game = make_game(
        SCORE
        + """
[a] A
after score(_) after [c]: note "a"
[b] B
after score(_): note "b"
before score(_): note "B"
[c] C
after score(_): note "c"
before score(_) before [b]: note "C"
"""
    )
    assert game.ask("score(1)").notes == ["C", "B", "scored 1", "b", "c", "a"]


def test_despite_sets_aside_triggers_of_every_timing(make_game):
    game = make_game(
        SCORE
        + """
[card 4] Double
before score(_): note "drums"
instead of score(n): return do score(2 * n)
after score(_): note "cheers"
[card 5] Frost
instead of score(n) when frozen despite [card 4]:
    set frozen = false
    roll die = d6
    return 0
[6] Always
after score(_): note "done"
"""
    )
    assert game.ask("score(2)").notes == ["drums", "scored 4", "cheers", "done"]
    # The verdict outlasts both the roll and the thaw.
    frozen = game.ask("freeze()").then("score(2)", dice=[1])
    assert (frozen.value, frozen.notes, frozen.citations) == (0, ["done"], ["6", "card 5"])


NESTED = """
[cap] At most five
instead of score(n) when n > 5: return do score(5)
[double] Doubled
instead of score(n) before [cap]:
    let got = do score(2 * n)
    return 100 + got
"""


def test_ordered_stand_ins_nest_and_are_tested_with_the_new_arguments(make_game):
    game = make_game(SCORE + NESTED)
    assert [game.value(f"score({n})") for n in (2, 3, 9)] == [104, 105, 105]
    assert game.ask("score(2)").citations == ["1", "double"]


def test_a_stand_in_that_is_set_aside_stays_so_further_in(make_game):
    game = make_game(
        SCORE
        + NESTED
        + """
[lift] No cap, once
before score(_) when frozen despite [cap]: set frozen = false
"""
    )
    first = game.ask("freeze()").then("score(4)")
    assert (first.value, first.then("score(4)").value) == (108, 105)


def test_stand_ins_with_no_order_between_them_conflict_at_any_depth(make_game):
    other = "[ten] Ten\ninstead of score(n) when n == 10 after [double]: return 0\n"
    game = make_game(SCORE + NESTED + other)
    assert game.value("score(4)") == 105
    clash = game.ask("score(5)")
    assert clash.error == "conflict"
    assert "[cap] and [ten] both stand instead of `score(10)`" in clash.message


def test_cancel_skips_the_call_and_every_later_trigger(make_game):
    game = make_game(
        SCORE
        + """
[2] First
before score(_): note "first"
[3] Veto
before score(n) when n > 1:
    roll die = d6
    if die > 3: cancel -1
[4] Later
before score(_): note "later"
instead of score(n) when n == 3: return 0
after score(_): note "after"
"""
    )
    vetoed = game.ask("score(2)", dice=[4])
    assert (vetoed.value, vetoed.notes, vetoed.citations) == (-1, ["first"], ["2", "3"])
    assert game.ask("score(2)", dice=[3]).notes == ["first", "later", "scored 2", "after"]
    assert game.ask("score(3)", dice=[3]).notes == ["first", "later", "after"]


def test_a_period_ends_before_its_state_returns_and_however_it_is_left(make_game):
    game = make_game(
        """
        var spent: int = 0 per phase
        [1] Play
        procedure p(early: bool) -> int:
            during turn:
                for n in 1..2:
                    during phase:
                        set spent += n
                        if early: return spent + 10
            return spent
        [2] Bookkeeping
        at start of turn: note "turn"
        at start of phase: set spent = 1
        at end of phase:
            roll die = d6
            note "{spent} and {die}"
            set spent = 50
        at end of turn: note "over at {spent}"
        """
    )
    whole, early = game.ask("p(false)", dice=[5, 6]), game.ask("p(true)", dice=[4])
    assert (whole.value, whole.notes) == (0, ["turn", "2 and 5", "3 and 6", "over at 0"])
    assert (early.value, early.notes) == (12, ["turn", "2 and 4", "over at 0"])


def test_changes_to_fields_and_keyed_state(make_game):
    game = make_game(
        UNITS
        + """
[2] Transport
after Truck(t).at changes:
    for u in Unit if u.carrier == t: set u.at = t.at
[3] Taking a hex
after Unit(u).at changes:
    note "{u} left {it}"
    set u.at.owner = red
after Place(p).owner changes: set points(p.owner) += 1
after points(side) changes: note "{side} had {it}"
""",
        PIECES,
        BOARD,
    )
    moved = game.ask("go(truck, @0102)")
    assert moved.notes == ["rider left 0101", "red had 0", "truck left 0101"]
    assert moved.then("{rider.at, truck.at}").value == ["0102", "0102"]
    assert game.ask("go(rider, @0102)").then("truck.at").value == "0101"
    assert game.ask("go(truck, @0101)").citations == ["1"]
    assert game.ask("points(red) supposing truck.at = @0102").notes == []


@pytest.mark.parametrize(
    "trigger",
    ["after points changes: set points += 1", "after points changes:\n    during a: pass"],
)
def test_a_chain_of_triggers_without_end_meets_a_limit(make_game, trigger):
    game = make_game(SCORE + f"[2] Again\n{trigger}\nat end of a:\n    during a: pass\n")
    assert game.ask("score(1)").error == "limit"


def test_a_guard_holds_for_every_line_of_its_section(make_game):
    game = make_game(
        SCORE
        + """
rule worth(frozen: bool) -> int = 1
[2] Frost
when: frozen
modify worth(frozen) by +1 when frozen or points > 0
after score(_): note "cold"
after points changes: note "colder"
"""
    )
    assert (game.value("worth(true)"), game.ask("score(1)").notes) == (1, ["scored 1"])
    cold = game.ask("freeze()")
    assert [cold.then(f"worth({each})").value for each in ("true", "false")] == [2, 1]
    assert cold.then("score(1)").notes == ["scored 1", "colder", "cold"]


CARDS = """
[2] Veto
before score(n) when frozen: cancel 0
[3] Frost
procedure turn() -> int:
    during turn: do score(2)
    return points
at start of turn:
    roll sky = d6
    set frozen = sky > 4
after points changes when it == 0:
    roll luck = d6
    if luck == 6: set points += 1
"""


def test_odds_count_the_rolls_of_triggers(make_ruleset):
    odds = hexlex.load(make_ruleset(SCORE + CARDS)).odds("turn()")
    third = Fraction(1, 3)
    chances = {each.value: each.probability for each in odds.outcomes}
    assert chances == {0: third, 2: 2 * third * 5 / 6, 3: 2 * third / 6}


def test_a_trace_shows_occasions_and_a_cancel(make_ruleset):
    folder = make_ruleset(SCORE + CARDS)
    vetoed = run("explain", folder, "turn()", "--dice", "5").out
    for line in ("at start of turn", "frozen: false → true", "before score", "cancelled: 0"):
        assert line in vetoed
    lucky = run("explain", folder, "turn()", "--dice", "1,6").out
    assert lucky.count("after points changes") == 1
    assert "when 0 == 0" in lucky
    words = run("explain", folder, "turn()", "--dice", "5", "--words").out
    assert "“score” is cancelled" in " ".join(words.split())


def test_examples_cover_occasions_and_must_notice_a_guard(make_ruleset):
    rules = SCORE + "[2] Frost\nwhen: frozen\nafter points changes: set frozen = false\n"
    example = """
        title: A thaw
        state: {frozen: true}
        steps: [{do: score(1), expect: {frozen: false, points: 1}}]
    """
    folder = make_ruleset(rules, {"examples/thaw.yaml": example})
    assert run("test", folder, "--coverage", "--json").json["coverage"]["missed"] == []
    missed = run("test", folder, "--mutate").out
    assert "dropped, for line 11  when: frozen" in missed
    assert "after points changes" not in missed
