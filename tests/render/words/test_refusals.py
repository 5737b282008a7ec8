"""A refusal reads as English with no phrases, and uses those that there are."""

import pytest

import hexlex

RULES = """
enum Side = blue, red
enum Shell = solid, smoke
kind Unit:
    side: Side
    var at: Place? = none
    var kegs: int = 0
kind Tank is Unit:
    var open: bool = false
[1] Play
procedure play():
    let free = {u for u in Unit if u.side == blue}
    set free -= {first(free)}
    let u = first(free)
    choose some crew from free by blue
    offer fire(_, u, _) to blue
say play.free "the units at rest"
action fire(u from Unit, target from Unit, shell from Shell) by u.side: pass
action close_hatch(t from Tank) by t.side: set t.open = false
action load(u from Unit, kegs from 1..9) by u.side: set u.kegs += kegs
action sell(u from Unit) by u.side: pass
action move(u from Unit, to from moves(u)) by u.side: set u.at = to
rule moves(u: Unit) -> list of Place = neighbours(u.at)
forbid close_hatch(t) when not t.open
forbid sell(u) when u.kegs < 1
[2] Smoke
forbid fire(_, _, shell) when shell == smoke
[3] Heavy loads
forbid load(_, kegs) when kegs > 3
[4] Tanks
override moves(u) to {q for p in neighbours(u.at) for q in neighbours(p)} when u in Tank
say "a tank always goes two areas"
"""
FILES = {
    "maps/road.yaml": "areas: [camp, inn, depot]\nedges: [{along: [camp, inn, depot]}]",
    "scenarios/demo.yaml": "map: road\npieces: {u1: {kind: Unit, side: blue, at: camp},"
    " t1: {kind: Tank, side: blue, at: camp}, r1: {kind: Unit, side: red, at: inn}}",
}


@pytest.fixture(scope="module")
def ruleset(make_ruleset):
    return hexlex.load(make_ruleset(RULES, FILES, "players: Side"))


@pytest.mark.parametrize(
    ("question", "told"),
    [
        (
            "fire(u1, r1, smoke)",
            "fire with u1 (shell smoke) targeting r1. “Smoke” does not allow the shell smoke [2].",
        ),
        ("load(u1, 4)", "load u1 (4 kegs). “Heavy loads” forbids it: 4 kegs is more than 3 [3]."),
        ("close_hatch(t1)", "close hatch with t1. t1 is not open [1]."),
        ("sell(u1)", "sell u1. u1's kegs are 0, which is less than 1 [1]."),
        ("move(u1, @camp)", "move u1 to Camp. u1 is already in Camp [1]."),
        (
            "move(t1, @inn)",
            "move t1 to Inn. Inn is not among the moves of t1 (Camp and Depot), "
            "as a tank always goes two areas [4].",
        ),
    ],
)
def test_an_order_and_its_reason(ruleset, question, told):
    found = ruleset.explain(question, position="demo").text(words=True)
    assert " ".join(found.split()) == f"Refused: {told} Rests on no assumptions."


def refused(game, answer):
    with pytest.raises(hexlex.HexlexError) as raised:
        game.answer(answer)
    return raised.value.diagnostics[0].message


def test_a_local_has_its_name_and_an_offer_says_what_it_fixes(ruleset):
    game = ruleset.start()
    assert refused(game, ["r1"]) == "r1 is not among the units at rest (t1) [1]"
    assert refused(game, ["t1", "t1"]) == "t1 can be chosen only once"
    game.answer([])
    assert refused(game, ["fire", "u1", "r1", "solid"]) == (
        "“fire with u1 (shell solid) targeting r1” is not on offer: "
        "for now Blue may only fire targeting t1 [1]"
    )
