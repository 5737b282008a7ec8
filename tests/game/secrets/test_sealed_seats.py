"""What a seat shows of a `together`: nothing of the others' bodies until all have finished."""

from random import Random

import pytest

from hexlex.analysis.seats import HotSeat, seat_at
from hexlex.game.log import Log
from hexlex.game.players import Chance, Seats
from hexlex.game.session import Session
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.text.narration import entry_json
from hexlex.render.views import view_json
from support import ROOT

BIDS = """
    enum Side = blue, red
    var bid(s: Side): int = 0
    var pot: int = 0
    [1] Bids
    procedure play():
        do auction()
        choose done from {1, 2} by blue
    procedure auction():
        together for s in Side:
            roll purse = d6
            note "{s} has {purse}"
            choose amount from 0..purse by s
            set bid(s) = amount
            set pot += amount
"""


def start(folder, name=None, seed=3):
    position = find_position(LoadedRuleset(folder), name)
    session = Session.start(position, "", Seats(Chance(seed), own_dice=False))
    session.run_on()
    return session


def seats_at(session, *names):
    return [seat_at(session, session.player(name)) for name in names]


def everything(seat):
    whys = [seat.whole_story(at).trace for at in range(len(seat.steps) + 1)]
    return (
        view_json(seat.view()),
        Log(seat, entry_json).entries(),
        [[(each.kind, each.name, each.inputs.__repr__()) for each in why.walk()] for why in whys],
        repr(seat.request and seat.request.site.name),
        seat.undo_point(),
    )


def finish(session, seat, random):
    while prompt := seat.prompt:
        seat.answer(prompt.random_answer(random))
        session.run_on()
        if seat.is_waiting:
            return


@pytest.fixture(scope="module", params=["open", "with a secret", "beacons"])
def folder(request, make_ruleset):
    if request.param == "beacons":
        return ROOT / "examples" / "beacons"
    more = "    var x: int = 0\n    hide x\n" * (request.param != "open")
    return make_ruleset(BIDS + more, manifest="players: Side\n")


@pytest.mark.parametrize("first", [0, 1])
def test_a_sealed_body_changes_nothing_for_the_others(folder, first):
    is_beacons = folder.name == "beacons"
    names = (["west", "east"] if is_beacons else ["blue", "red"])[:: 1 - 2 * first]
    session = start(folder, "raid" if is_beacons else None)
    mover, other, spectator = seats_at(session, *names, None)
    before = everything(other), everything(spectator)
    finish(session, mover, Random(first))
    assert mover.is_waiting
    assert (everything(other), everything(spectator)) == before
    mover.undo("")
    assert mover.prompt
    assert (everything(other), everything(spectator)) == before


@pytest.mark.parametrize("more", ["", "    var x: int = 0\n    hide x\n"])
def test_the_bodies_are_told_once_all_have_finished(make_ruleset, more):
    session = start(make_ruleset(BIDS + more, manifest="players: Side\n"))
    blue, red, spectator = seats_at(session, "blue", "red", None)
    log = Log(spectator, entry_json)
    assert len(log.entries()) == 1
    red.answer(1)
    assert view_json(red.view())["state"]["pot"] == 1
    blue.answer(1)
    session.run_on()
    lines = [line["text"] for each in log.entries() for line in each["lines"]]
    assert [each for each in lines if "ot " in each] == [
        f"The pot goes from 0 to {n}" for n in (1, 2)
    ]
    state = view_json(spectator.view())["state"]
    assert [state[each] for each in ("bid(blue)", "bid(red)", "pot")] == [1, 1, 2]
    assert red.undo_point() is None


def test_a_label_follows_a_block_through_a_sealed_deployment():
    session = start(ROOT / "examples" / "beacons", "raid")
    west, east = seats_at(session, "west", "east")
    for seat in (east, west):
        finish(session, seat, Random(1))
    placed = [each.answer.arguments for each in east.steps[:4]]
    pieces = view_json(east.view())["pieces"]
    assert all(block.name.startswith("block_") for block, _ in placed)
    assert [pieces[block.name]["at"] for block, _ in placed] == [to.name for _, to in placed]


@pytest.mark.parametrize("more", ["", "    var x: int = 0\n    hide x\n"])
def test_a_hot_seat_changes_hands_and_a_sample_holds_no_sealed_answer(make_ruleset, more):
    folder, samples = make_ruleset(BIDS + more, manifest="players: Side\n"), []
    for amount in (0, 1):
        session = start(folder)
        screen = HotSeat(session)
        screen.take()
        screen.seat.answer(amount)
        session.run_on()
        assert str(screen.due) == "red"
        screen.take()
        sample = screen.seat.sample(Random(4))
        assert sample.prompt.options() == screen.seat.prompt.options()
        samples.append([each.answer for each in sample.steps])
    assert samples[0] == samples[1]


def test_the_terminal_tells_a_player_their_own_body_alone(
    make_ruleset, typed, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    folder = make_ruleset(BIDS, manifest="players: Side\n")
    before = typed("quit", "play", folder, "--random", "blue").out.partition("red>")[0]
    assert ("red has" in before, "blue has" in before) == (True, False)
