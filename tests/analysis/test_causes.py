"""Every fact has its why: the step that set it, and the part of the trace that led there."""

from random import Random

import pytest

import hexlex
from support import write_ruleset

RULES = """
enum Side = blue, red
kind Unit:
    side: Side
    food: int
    var fed: bool = true
    var hits: int = 0
    var moved: bool = false per turn
var weather: int = 0
[1] Turns
procedure play():
    for n in 1..40:
        during turn "Turn {n}":
            offer fire, walk to blue
            do feed()
[2] Fire
rule power(u: Unit) -> int = u.food + 2
action fire(u from Unit, at from Unit) by blue:
    let strength = power(u)
    roll die = d6
    if die <= strength: do wound(at)
[3] Wounds
procedure wound(u: Unit): set u.hits += 1
[4] Walking
action walk(u from Unit) by blue: set u.moved = true
[5] Food
procedure feed():
    for u in Unit if hungry(u):
        set u.fed = false
        note "{u} goes hungry."
[6] Hunger
rule hungry(u: Unit) -> bool = u.food <= u.hits
"""
PIECES = "pieces:\n" + "".join(
    f"  {name}: {{kind: Unit, side: blue, food: {food}}}\n"
    for name, food in {"a": 0, "b": 3, "c": 1}.items()
)


@pytest.fixture
def folder(tmp_path):
    return write_ruleset(tmp_path / "camp", RULES, {"scenarios/demo.yaml": PIECES})


@pytest.fixture
def game(folder):
    """`b` wounds `c` with a 5, which is then as hungry as `a`."""
    game = hexlex.load(folder).start()
    for answer in (["fire", "b", "c"], [5], ["walk", "a"], "pass"):
        game.answer(answer)
    return game


def lines(node):
    return [node["text"], *(line for child in node["children"] for line in lines(child))]


def test_a_change_is_traced_to_the_roll_and_the_rules_before_it(game):
    why = game.why("c.hits")
    told = lines(why.trace)
    assert (why.value, why.citations) == (1, ["2", "3"])
    assert told == ["fire(b, c)", "power(b) = 5", "roll die = 5  d6", "wound(c)", "c.hits: 0 → 1"]


def test_a_line_of_a_loop_shows_its_own_turn_alone(game):
    (entry,) = [each for each in game.log() if each["answer"] == "pass"]
    (line,) = [each["line"] for each in entry["lines"] if each["text"] == "c goes hungry."]
    why = game.why(entry["step"], line)
    assert lines(why.trace) == [
        "feed()",
        "hungry(c) = true",
        "c.fed: true → false",
        "“c goes hungry.”",
    ]
    assert why.citations == ["5", "6"]


def test_a_decision_does_not_hide_the_roll_that_led_to_it(tmp_path):
    rules = RULES.replace(
        "procedure wound(u: Unit): set u.hits += 1",
        "procedure wound(u: Unit):\n    choose n from 1..2 by red\n    set u.hits += n",
    )
    game = hexlex.load(write_ruleset(tmp_path, rules, {"scenarios/demo.yaml": PIECES})).start()
    for answer in (["fire", "b", "c"], [5], 2):
        game.answer(answer)
    told = lines(game.why("c.hits").trace)
    assert told[-4:] == ["roll die = 5  d6", "wound(c)", "red chooses n = 2", "c.hits: 0 → 2"]


def test_what_was_never_set_and_what_is_no_state_are_worked_out(game):
    assert (game.why("b.fed").value, game.why("b.fed").citations) == (True, [])
    assert game.why("power(c)").citations == ["2"]


def test_a_write_is_found_however_long_ago_it_was(game):
    while len(game.log()) < 40:
        game.answer("pass")
    assert lines(game.why("c.hits").trace)[0] == "fire(b, c)"


def test_the_terminal_says_when(folder, typed):
    asked = "why c.hits;why a.moved;why b.fed;why nonsense"
    out = typed(f"fire b c;5;walk a;pass;{asked}", "play", folder, "--own-dice", "--no-record").out
    told = " ".join(out.split())
    assert "C's hits are 1. It was last set at step 2 (Turn 1):" in told
    assert (
        "A is not marked “moved”. It returned to its default as the turn ended, at step 4" in told
    )
    assert "B is fed, as it has been since the set-up." in told
    assert "`nonsense`" in told


def test_the_repl_looks_back_through_its_calls(folder, typed):
    asked = "why c.hits;why weather"
    out = typed(f"fire(b, c);5;set weather = 2;feed();{asked}", "repl", folder).out
    hits, weather = out.split("> why ")[1:]
    assert "roll die = 5" in hits and "c.hits: 0 → 1" in hits
    assert "last changed by `set weather = 2`" in weather


SUPPLY = """
enum Side = blue, red
kind Unit:
    side: Side
    var at: Place? = none
    var fed: bool = true
    var hits: int = 0
[1] Play
procedure play():
    offer move to red once
    for u in Unit if u.side == blue:
        set u.fed = has_line(u)
        roll die = d6
        if die > u.hits + 3: set u.hits += 1
        set u.at = none
action move(u from Unit, to from Place) by u.side: set u.at = to
say move.to "Where does {u} ride?"
[2] Supply
rule has_line(u: Unit) -> bool = cost_to(u.at, @depot, allow=is_open(u, _, _)) != none
rule is_open(u: Unit, from: Place, to: Place) -> bool = true
[3] Enemies
forbid is_open(u, _, to) when any(e.side != u.side for e in Unit at to)
"""


@pytest.fixture(scope="module")
def supply(make_ruleset):
    pieces = "{b1: {kind: Unit, side: blue, at: camp}, r1: {kind: Unit, side: red}}"
    files = {
        "maps/road.yaml": "areas: [camp, inn, depot]\nedges: [{along: [camp, inn, depot]}]",
        "scenarios/demo.yaml": f"map: road\npieces: {pieces}",
    }
    return make_ruleset(SUPPLY, manifest="players: Side", files=files)


@pytest.fixture
def cut_off(supply):
    game = hexlex.load(supply).start()
    game.answer(["move", "r1", "inn"])
    game.answer([5])
    return game


def words(explanation):
    return " ".join(explanation.text(words=True).split())


def test_a_lost_line_of_supply_is_shown_where_it_was_cut_at_the_time(cut_off):
    why = cut_off.why("b1.fed")
    assert why.decisive == ["3"]
    assert "The way from Camp to Depot is cut at Inn: r1 is in Inn" in words(why)


def test_a_change_is_told_with_the_condition_that_led_to_it(cut_off):
    told = words(cut_off.why("b1.hits"))
    assert "Since the die (5) is more than b1's hits plus 3, b1's hits go from 0 to 1" in told


def test_that_question_knows_only_the_earlier_arguments(make_ruleset):
    folder = make_ruleset(STORES + 'say fire.u "Does {u} fire?"', manifest="players: Side")
    with pytest.raises(hexlex.HexlexError) as raised:
        hexlex.load(folder)
    (problem,) = raised.value.diagnostics
    assert problem.message == "this phrase has no value called `u`"


def test_a_question_under_a_guess_says_so(make_ruleset, typed):
    folder = make_ruleset(
        STORES.replace("[1] Play", "[1] Play\nassumed: Made up."), {}, "players: Side"
    )
    assert "asked under [1] Play, which is assumed" in typed("", "play", folder, "--no-record").out


def test_what_follows_a_roll_is_not_put_down_to_an_earlier_search(cut_off):
    assert "cut at" not in words(cut_off.why("b1.hits"))


def test_an_author_words_the_question_for_an_argument(supply, typed):
    assert "Where does r1 ride?" in typed("r1", "play", supply, "--no-record").out


STORES = """
enum Side = blue, red
enum Result = miss, hit
kind Unit:
    var hurt: bool = false
var n: int = 0
var stores: int = 0
[1] Play
> Each side starts with three stores.
procedure play():
    during phase "Stores": set stores = 3
    during phase "Spending":
        for _ in 1..2:
            choose cost from 1..2 by blue
            set n += cost
            note "Spent {cost}."
    offer fire to blue once
    during phase "Reckoning": do reckon()
procedure reckon():
    if stores > n: do win()
procedure win(): victory blue
[2] Fire
rule power(u: Unit) -> int = 2
procedure volley(dice: int) -> int:
    roll faces = pool(dice, d6)
    return sum(faces)
action fire(u from Unit) -> Result by blue:
    let total = do volley(power(u))
    if total > 3: set u.hurt = true
    return hit if total > 3 else miss
"""


@pytest.fixture(scope="module")
def stores(make_ruleset):
    files = {"scenarios/demo.yaml": "pieces: {u1: {kind: Unit}}"}
    game = hexlex.load(make_ruleset(STORES, files, "players: Side")).start()
    for answer in (1, 1, ["fire", "u1"], [2, 5]):
        game.answer(answer)
    return game


def test_a_line_with_no_working_quotes_its_rule(stores):
    assert "[1] Play: “Each side starts with three stores.”" in words(stores.why("stores"))


def test_the_last_turn_of_a_loop_is_left_out(stores):
    for told in (words(stores.why(2)), words(stores.why(2, 1))):
        assert "The value of “n” goes from 1 to 2" in told and "from 0 to 1" not in told


def test_a_pass_is_told_without_the_phases_that_follow_it(make_ruleset):
    files = {"scenarios/demo.yaml": "pieces: {u1: {kind: Unit}}"}
    game = hexlex.load(make_ruleset(STORES, files, "players: Side")).start()
    for answer in (1, 1, "pass"):
        game.answer(answer)
    told = words(game.why(3))
    assert told.startswith("Blue passes (no fire) [1].") and "game is over" not in told


def test_a_roll_for_bare_numbers_is_told_with_what_it_was_for(stores):
    assert words(stores.why(4)).startswith("Fire u1 [2]. The power of u1 is 2.")


def test_a_part_of_a_call_does_not_end_with_the_result_of_the_whole(stores):
    assert "The result is" not in words(stores.why("u1.hurt"))


def test_a_victory_is_told_with_the_condition_that_led_to_its_procedure(stores):
    assert "Since the stores are more than the value of “n”, the game is over" in words(
        stores.why(4, 2)
    )


@pytest.mark.parametrize("name", ["examples/ford", "napoleon", "aslsk3"])
def test_each_line_of_a_random_game_ends_its_own_trace(name):
    game, random = hexlex.load(name).start(), Random(4)
    for _ in range(25):
        if game.request:
            game.answer(game.random_answer(random))
    told = [(each["step"], line) for each in game.log() for line in each["lines"]]
    told = [(step, line) for step, line in told if line["line"] is not None]
    for step, line in random.sample(told, min(len(told), 8)):
        node = game.why(step, line["line"]).trace
        while node["kind"] not in ("note", "change", "victory"):
            node = node["children"][-1]
        assert node["kind"] == {"heading": "victory"}.get(line["kind"], line["kind"])


def test_a_roll_opens_its_own_part_and_not_its_neighbours():
    game, random = hexlex.load("napoleon").start(), Random(4)
    for _ in range(40):
        game.answer(game.random_answer(random))
    rolls = [each["step"] for each in game.log() if each["kind"] == "chance"]
    assert len(rolls) > 5
    for step in rolls[:12]:
        assert sum(each.startswith("roll ") for each in lines(game.why(step).trace)) == 1
