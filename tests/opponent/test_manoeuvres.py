"""The computer's moves, on boards so small that the best ones can be worked out by hand."""

from random import Random

import pytest

import hexlex
from hexlex.game.starts import starting_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.opponent.computer import Briefings
from support import ROOT, write_files, write_ruleset

MEN = """
enum Side = a, b
kind Man:
    side: Side
    var at: Place? = none
    var moved: bool = false per turn
var score(s: Side): int = 0
[1]
action step(m from Man, to from {places}) by m.side:
    set m.at = to
    set m.moved = true
forbid step(m, _) when m.at == none or m.moved
rule men(s: Side, p: Place) -> int = count(m for m in Man at p if m.side == s)
"""


def start(tmp_path, rules, edges, places="neighbours(m.at)", **men):
    """A man's name begins with his side. The computer's answers are for the test to give."""
    areas = sorted({each for edge in edges for each in edge.split("/")})
    pieces = "".join(f"  {it}: {{kind: Man, side: {it[0]}, at: {at}}}\n" for it, at in men.items())
    files = {
        "maps/m.yaml": f"areas: [{', '.join(areas)}]\nedges:\n  - between: [{', '.join(edges)}]",
        "scenarios/demo.yaml": f"map: m\npieces:\n{pieces}",
    }
    text = MEN.replace("{places}", places) + rules
    return hexlex.load(write_ruleset(tmp_path, text, files, "players: Side")).start()


def play(game, level=2):
    while game.request:
        game.answer(game.computer_answer(Random(0), level=level))


STACKING = """
procedure play():
    for _ in 1..2:
        during turn "A turn":
            offer step to a finish when not any(men(a, p) > 2 for p in Place)
    victory (a if men(a, @town) > 0 else b)
"""


@pytest.mark.parametrize("level", [1, 2])
def test_it_keeps_to_a_stacking_limit_that_is_tested_only_as_the_phase_ends(tmp_path, level):
    edges = ["east/town", "west/town", "east/west"]
    game = start(tmp_path, STACKING, edges, a1="east", a2="east", a3="west", a4="west")
    while game.request:
        game.answer(game.computer_answer(Random(0), level=level))
        assert game.evaluate("men(a, @town)") <= 2
    assert game.winner == "a"


def test_it_breaks_up_the_stacks_that_it_starts_with(tmp_path):
    # No one move mends both stacks, and leaving the town gains nothing in itself.
    edges = ["far/farther", "town/near", "near/out", "out/lone"]
    men = {f"a{n}": at for n, at in enumerate(["far"] * 3 + ["town"] * 3)}
    game = start(tmp_path, STACKING, edges, **men)
    assert "helps to let the phase end" in game.hint().reason
    play(game)
    assert game.winner == "a"
    assert game.evaluate("men(a, @town)") == 2


def test_it_musters_in_an_empty_area_that_only_a_crowd_can_win(tmp_path):
    rules = """
procedure play():
    during turn "The turn":
        offer step to a
    if men(a, @keep) == 3 and men(a, @camp) == 0: set score(a) = 1
    victory (a if score(a) > 0 else b)
"""
    edges = ["camp/keep", "camp/road", "road/home"]
    game = start(tmp_path, rules, edges, a1="camp", a2="camp", a3="camp", b1="home")
    assert game.hint().reason.startswith("This brings a1, a2 and a3 to Keep: it brings victory")
    play(game)
    assert game.winner == "a"


STRONGHOLD = """
procedure play():
    for _ in 1..3:
        during turn "A turn":
            for s in Side: offer step to s
            do count_heads()
    victory (a if score(a) > 0 else b)
procedure count_heads():
    for p in {@keep} if men(b, p) == 0:
        let heads = 0
        for _ in Man at p: set heads += 1
        if heads == 3: set score(a) = 1
    if score(a) > 0: victory a
"""


def test_it_marches_on_a_distant_area_that_only_a_crowd_can_win(tmp_path):
    edges = ["keep/near", "near/far", "far/camp", "camp/back", "back/home"]
    game = start(tmp_path, STRONGHOLD, edges, a1="camp", a2="camp", a3="camp", b1="home")
    while game.request:
        game.answer(game.computer_answer(Random(0)) if game.request.player == "a" else "pass")
    assert game.winner == "a"


def test_it_garrisons_such_an_area_when_the_crowd_draws_near(tmp_path):
    edges = ["keep/near", "keep/home", "home/back", "near/home", "back/rear"]
    game = start(tmp_path, STRONGHOLD, edges, a1="near", a2="near", a3="near", b1="home")
    game.answer("pass")
    assert game.hint().answer == ["step", "b1", "keep"]


def test_it_uses_every_order_though_a_pass_would_score_sooner(tmp_path):
    rules = """
procedure play():
    for _ in 1..3:
        during turn "A turn":
            do command()
            for p in {@north, @middle, @south} if men(a, p) > 0: set score(a) += 1
    victory (a if score(a) >= 0 else b)
procedure command():
    for _ in 1..3:
        let has_moved = offer step to a once
        if not has_moved: return
"""
    edges = ["camp/north", "camp/middle", "camp/south", "camp/x1", "x1/x2", "x2/x3", "x3/x4"]
    game = start(tmp_path, rules, edges, a1="camp", a2="camp", a3="camp", b1="x4")
    play(game)
    assert game.evaluate("score(a)") == 9


def test_a_card_is_not_credited_with_the_turns_in_which_there_is_no_choice(tmp_path):
    # `big` now scores 3 + 1 + 1. Held back, it scores only 2, so the total is 1 + 2 + 1.
    # With `big` gone no choice is left, so only that line could be followed to the end.
    rules = """
enum Side = a, b
enum Card = big, small
var hand: list of Card = {big, small, small}
var score: int = 0
[1]
procedure play():
    for n in 1..3:
        choose card from distinct(hand) by a
        set hand -= {card}
        set score += 1 if card == small else 3 if n == 1 else 2
    victory (a if score > 100 else b)
"""
    ruleset = hexlex.load(write_ruleset(tmp_path, rules, manifest="players: Side"))
    assert ruleset.start().hint().answer == "big"


def test_a_stronger_piece_takes_over_the_only_post_beside_its_target(tmp_path):
    # Against 2 in a city, infantry of 2 fights at 1:2 and armour of 8 at 3:1.
    pieces = {
        "i": "infantry, at: 1707, reduced: true",
        "a": "armour, at: 1808",
        "m": "militia, at: 1606, reduced: true",
    }
    lines = "".join(f"  {name}: {{counter: {it}}}\n" for name, it in pieces.items())
    lakes = "places:\n  - {terrain: lake, at: [1506, 1507, 1605, 1607, 1706]}\n"
    board = f"grid: {{columns: 18, rows: 11}}\n{lakes}  - {{terrain: city, at: [1606]}}"
    capital = ROOT / "benchmarks" / "rulesets" / "capital"
    files = {"maps/neck.yaml": board, "scenarios/neck.yaml": f"map: neck\npieces:\n{lines}"}
    manifest = f"language: 1\nname: neck\ntitle: A neck of land\nextends: {capital}"
    write_files(tmp_path, files | {"ruleset.yaml": manifest})
    game = hexlex.load(tmp_path).start("neck")
    assert game.hint().reason.startswith("This prepares an attack on 1606 by A:")
    while "move" in game.options():
        game.answer(game.computer_answer(Random(0)))
    assert game.evaluate("a.at == @1707")


def powers(name, *pieces):
    position = starting_position(LoadedRuleset(ROOT / "rulesets" / name), "demo")[1]
    player = next(iter(position.world.rulebook.players.members.values()))
    forces = Briefings().of(position, position, player).forces
    return [forces.power(position.world.pieces[each], position.state) for each in pieces]


def test_strength_is_read_from_a_table_of_a_pieces_traits():
    french, austrian = powers("napoleon", "f1", "a1")  # Two dice against one.
    assert french == pytest.approx(2 * austrian)


def test_the_direction_in_which_a_side_faces_is_no_strength():
    red, blue = powers("attaque", "red_commander", "blue_commander")
    assert red == blue
