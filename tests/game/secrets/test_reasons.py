"""A player is told why, as far as they can see, and the telling does not depend on a secret."""

import pytest

import hexlex
from game.secrets.looking import everything, told
from hexlex.analysis.seats import seat_at

RULES = """
enum Side = blue, red
kind Block:
    side: Side
    strength: 1..3
    var at: Place? = none
    var fed: bool = true
    var lit: bool = false
var laps: int = 0
[1] Fog
> Nobody sees the enemy's strength.
hide Block(b).strength from p when p != b.side
show Block(b).strength when b.lit despite [1]
[2] Play
procedure play():
    offer pace to red once
    offer pace to red once
    offer forage to blue finish when all(not b.fed for b in army(blue))
    choose scout from army(blue) by blue
    let strong = {b for b in Block if b.strength > 1}
    choose other from strong + army(blue) + {none} by blue
rule army(s: Side) -> list of Block = {b for b in Block if b.side == s}
rule is_even(n: int) -> bool = n % 2 == 0
rule paces(b: Block) -> list of int = {n for n in 0..(b.strength * 10) if is_even(n)}
action pace(b from Block, n from paces(b)) by b.side: set laps += 1
[3] Supply
action forage(b from Block) by b.side: set b.fed = has_line(b)
rule has_line(b: Block) -> bool = cost_to(b.at, @depot, allow=is_open(b, _, _)) != none
rule is_open(b: Block, from: Place, to: Place) -> bool = true
[4] Enemies
forbid is_open(b, _, to) when any(e.side != b.side for e in Block at to)
"""
BY_STRENGTH = RULES.replace("any(e.side != b.side", "any(e.strength > 0 and e.side != b.side")
PACES = [["pace", "r1", 0]] * 2
FORAGE = ["forage", "b1"]


@pytest.fixture
def blue(make_ruleset):
    def seat(answers, strength=1, rules=RULES):
        pieces = (
            "{b1: {kind: Block, side: blue, strength: 1, at: camp},"
            " b2: {kind: Block, side: blue, strength: 1, at: camp, fed: false},"
            f" r1: {{kind: Block, side: red, strength: {strength}, at: inn}}}}"
        )
        files = {
            "maps/road.yaml": "areas: [camp, inn, depot]\nedges: [{along: [camp, inn, depot]}]",
            "scenarios/demo.yaml": f"map: road\npieces: {pieces}",
        }
        game = hexlex.load(make_ruleset(rules, files, "players: Side")).start()
        for each in answers:
            game.answer(each)
        return seat_at(game._session, game._session.player("blue"))

    return seat


def words(cause):
    return " ".join(told(cause.explained())[-1].split())


def refusal(seat, answer):
    with pytest.raises(hexlex.HexlexError) as raised:
        seat.answer(seat.prompt.read(answer))
    return raised.value.diagnostics[0].message


def test_a_line_is_traced_however_long_a_hidden_working_was(blue):
    weak, strong = blue(PACES, 1), blue(PACES, 3)
    assert everything(weak) == everything(strong)
    assert words(strong.cause_of_line(2, 0)).startswith("Pace r1")


def test_a_cut_in_plain_sight_is_told(blue):
    why = words(blue([*PACES, FORAGE]).cause_of_line(3, 0))
    assert "The way from Camp to Depot is cut at Inn: r1 is in Inn" in why


def test_a_cut_that_turns_on_a_secret_is_not(blue):
    weak, strong = (blue([*PACES, FORAGE], each, BY_STRENGTH) for each in (1, 3))
    assert everything(weak) == everything(strong)
    assert "cut at" not in words(strong.cause_of_line(3, 0))


def test_a_barred_pass_and_a_missing_option_have_their_reasons(blue):
    no_pass = refusal(blue(PACES), "pass")
    assert no_pass.startswith("Blue may not pass yet. b1 is") and "fed" in no_pass
    no_option = refusal(blue([*PACES, FORAGE, "pass"]), "r1")
    assert no_option == "r1 is not in the army of Blue: r1's side is Red, not Blue [2]"


def test_a_list_that_was_kept_in_a_local_is_not_gone_into(blue):
    found = refusal(blue([*PACES, FORAGE, "pass", "b1"]), "r1")
    assert found.startswith("r1 is not an option") and "strength" not in found


def test_the_end_of_a_long_action_is_told_with_its_start(blue):
    rules = RULES.replace(
        "by b.side: set laps += 1",
        "by b.side:\n    for _ in 1..40:\n        roll die = d2\n        set laps += die",
    )
    seat = blue([PACES[0], *[[1]] * 40], rules=rules)
    assert words(seat.cause_of_line(41, 0)).startswith("Pace r1")
