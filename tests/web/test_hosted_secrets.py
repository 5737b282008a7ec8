"""Two hosted games that differ only in secrets give a guest the same bytes, from every request."""

import json
from random import Random

import pytest

from hexlex.analysis.seats import Seat, seat_at
from hexlex.game.players import Chance, Seats
from hexlex.game.session import Session
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.views import view_json
from web.hosted import BEACONS, an_answer, hosting

QUESTIONS = ["hand(east)", "count(deck)", "played(east)", "east_decoy.at", "army(east)", "deal()"]
QUESTIONS += ["why block_1.at", "block_2.steps", "sees(west, hand(east))", "1 +"]


def moments(seed):
    """Each time that a player is asked. In a `together`, West answers last."""
    position = find_position(LoadedRuleset(BEACONS), "raid")
    session, random = (
        Session.start(position, "raid", Seats(Chance(seed), own_dice=False)),
        Random(seed),
    )
    while session.run_on() or (prompts := session.prompts()):
        yield session
        session.answer_as(prompts[-1].player, prompts[-1].random_answer(random))


def crawl(link, *, answers):
    """Makes each request in every way that a page could. Those that change the game come last."""
    sent = []

    def post(name, **form):
        response = link.post(name, **{"revision": link.revision} | form)
        sent.append((name, response.status_code, response.content))
        return response.json()

    def look_at(scene):
        post("scene/ground", scene=scene["number"])
        post("scene/key", scene=scene["number"])
        for piece in [*scene["pieces"], "east_decoy"]:
            post("scene/details", scene=scene["number"], piece=piece)
        post("scene/details", scene=scene["number"], place="bridge")

    def open_up(trace):
        post("trace/children", trace=trace["number"], line=0, first=0)
        return post("trace/moment", trace=trace["number"], line=trace["focus"])

    post("pulse"), post("ruleset"), post("section", section="1.2"), post("find", text="block")
    view = post("game/view")
    look_at(view["scene"])
    post("game/log", before=len(view["log"]))
    for entry in view["log"][-3:]:
        moment = open_up(post("game/why", step=entry["step"], part=True)["trace"])
        for line in (each["line"] for each in entry["lines"][:2] if each["line"] is not None):
            open_up(post("game/why", step=entry["step"], line=line)["trace"])
    post("scene/key", scene=moment["scene"]["number"])
    for question in QUESTIONS:
        post("game/ask", question=question)
    answer = an_answer(link, view["question"], Random(0)) if view["question"] else "pass"
    for wrong in (["move", "block_1", "fen"], ["move", "east_decoy", "fen"]):
        post("game/consider", act=wrong)
    post("game/consider", answer=answer), post("game/odds", answer=answer)
    if answers:
        post("game/answer", answer=["move", "west_spears", "east_hall"])
        post("game/consent", agrees=True)
        post("game/undo")
    return sent


@pytest.mark.parametrize(("viewer", "stride"), [("west", 6), (None, 11)])
def test_no_request_of_a_guest_tells_two_such_games_apart(tmp_path, monkeypatch, viewer, stride):
    monkeypatch.setattr("hexlex.web.handles.time_ns", lambda: 0)
    monkeypatch.setenv("HEXLEX_DEBUG", "1")
    stored, truths = [], []
    for number, session in enumerate(moments(seed=5)):
        if number % stride == 2:
            twin = seat_at(session, session.player(viewer)).sample(Random(number))
            for each in (session, twin):
                stored.append(game := _stored(len(stored) + 1))
                each.save(tmp_path / game["record"])
                sealed = each.side_of(each.player("east"))
                truths.append([view_json(Seat(it).view()) for it in (each, sealed)])
    assert len(stored) >= 4
    assert all(one != other for one, other in zip(truths[::2], truths[1::2], strict=True))
    store = {"hosting": 1, "host": "f" * 36, "last_number": len(stored), "games": stored}
    (tmp_path / "beacons-hosting.json").write_text(json.dumps(store))
    with hosting(BEACONS, tmp_path, work=1000) as host:
        links = [host.links(each["number"])[viewer] for each in stored]
        for pair in zip(links[::2], links[1::2], strict=True):
            one, other = (crawl(each, answers=bool(viewer)) for each in pair)
            assert one == other
            assert 500 not in {status for _, status, _ in one}
        every = host.lobby.link(links[0].url.split("/")[-2]).requests
        assert {name for name, _, _ in one} == {"pulse", *every}


def _stored(number):
    keys = [f"{number * 3 + each:036x}" for each in range(3)]
    seats = {"west": keys[0], "east": keys[1]}
    record = f"{number}.jsonl"
    return {"number": number, "title": "", "record": record, "seats": seats, "spectator": keys[2]}
