"""Hosted games through their links: who may do what, take-backs, bounds, and a kill."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event

import pytest

from hexlex.web.hosting.allowance import GuestBounds
from support import ROOT, run
from web.hosted import Host, hosting

RULES = """
    enum Side = blue, red
    var said(s: Side): int = 0
    var bid(s: Side): int = 0
    var luck(s: Side): int = 0
    [1] The game
    procedure play():
        for s in Side:
            choose word from 1..9 by s
            set said(s) = word
        choose last from 1..9 by blue
        together for s in Side:
            roll die = d10000
            set luck(s) = die
            choose amount from 1..9 by s
            set bid(s) = amount
        choose encore from 1..9 by blue
        victory most(Side, by=bid(_))
"""


@pytest.fixture(scope="module")
def rules(make_ruleset):
    return make_ruleset(RULES, manifest="players: Side\n")


@pytest.fixture(scope="module")
def host(rules, tmp_path_factory):
    with hosting(rules, tmp_path_factory.mktemp("hosted")) as host:
        yield host


def say(links, *answers):
    for seat, answer in answers:
        view = links[seat].game("answer", answer=answer)
    return view


def state(link):
    return {each["name"]: each["text"] for each in link.ask("game/view")["scene"]["state"]}


OPENING = [("blue", 1), ("red", 2), ("blue", 3)]


def test_each_link_answers_for_its_own_seat_alone(host):
    links = host.begin()
    assert links["red"].objection("game/answer", answer=1)["code"] == "not-asked"
    assert links["red"].ask("game/view")["question"] is None
    before = links["red"].revision
    say(links, ("blue", 1))
    assert links["red"].revision > before
    assert links["red"].objection("game/answer", answer=1, revision=before)["code"] == "stale"
    assert links["red"].ask("game/view")["question"]["player"] == "red"


def test_a_guest_has_only_these_requests(host):
    links = host.begin()
    looking = {"ruleset", "section", "find", "scene/ground", "scene/key", "scene/details"}
    looking |= {"trace/children", "trace/moment", "game/view", "game/consider", "game/odds"}
    looking |= {"game/log", "game/why", "game/ask"}
    own = {None: looking, "blue": looking | {"game/answer", "game/undo", "game/consent"}}
    key = host.url.split("/")[-2]
    hosts = {*host.lobby.link(key).requests, *host.lobby.link(key, 1).requests}
    assert {"game/rewind", "game/record", "sandbox/run", "hosting/games"} <= hosts
    for name, allowed in own.items():
        link = links[name]
        assert set(host.lobby.link(link.url.split("/")[-2]).requests) == allowed
        assert {link.post(each).status_code for each in hosts - allowed - {"pulse"}} == {404}
        assert host.at(f"{link.url}games/1/").post("game/view").status_code == 404
        assert {"examples", "scenarios", "errors"}.isdisjoint(link.ask("ruleset"))


def test_a_handle_is_of_no_use_to_another_seat(host):
    links = host.begin()
    links["red"].ask("ruleset")
    scene = links["blue"].ask("game/view")["scene"]["number"]
    trace = links["blue"].game("why", step=0)["trace"]["number"]
    assert links["blue"].ask("scene/key", scene=scene)
    assert links["red"].objection("scene/key", scene=scene)["code"] == "expired"
    assert links["red"].objection("trace/moment", trace=trace, line=0)["code"] == "expired"


def test_a_together_takes_its_answers_in_any_order_and_tells_nobody_early(host):
    links = host.begin()
    say(links, *OPENING)
    before = {name: links[name].revision for name in ("blue", None)}
    assert say(links, ("red", 7))["awaits"] == "together"
    links["red"].game("undo")
    say(links, ("red", 8))
    assert {name: links[name].revision for name in before} == before
    assert (state(links["blue"])["bid(red)"], state(links["red"])["bid(red)"]) == ("0", "8")
    assert not say(links, ("blue", 4))["can_undo"]
    assert say(links, ("blue", 1))["ending"] == "red wins"
    assert state(links[None])["bid(red)"] == "8"


def test_the_dice_come_from_no_seed(host):
    rolls = set()
    for _ in range(2):
        links = host.begin()
        view = say(links, *OPENING)
        rolls.add((state(links["blue"])["luck(blue)"], state(links["red"])["luck(red)"]))
        assert "seed" not in json.dumps(view)
        assert json.loads(links["referee"].game("record")["text"].split("\n")[0])["seed"] is None
    assert len(rolls) == 2


def test_a_take_back_past_the_others_move_needs_their_consent(host):
    links = host.begin()
    blue, red = links["blue"], links["red"]
    say(links, ("blue", 1))
    assert blue.game("undo")["question"]
    say(links, ("blue", 5), ("red", 2))
    wish = {"player": "blue", "step": 1, "awaited": ["red"]}
    assert blue.game("undo")["take_back"] == red.ask("game/view")["take_back"] == wish
    assert blue.objection("game/consent", agrees=True)["code"] == "not-asked"
    red.game("consent", agrees=False)
    assert (blue.ask("game/view")["refused_by"], state(blue)["said(red)"]) == ("red", "2")
    blue.game("undo")
    red.game("consent", agrees=True)
    assert (state(blue)["said(blue)"], state(blue)["said(red)"]) == ("0", "0")


def test_a_wish_lapses_with_a_move_and_none_passes_a_die(host):
    links = host.begin()
    say(links, *OPENING[:2])
    links["blue"].game("undo")
    say(links, OPENING[2])
    assert links["red"].objection("game/consent", agrees=True)["code"] == "not-asked"
    assert links["blue"].objection("game/undo")["code"] == "no-undo"
    links["referee"].game("rewind", step=1)
    assert links["red"].ask("game/view")["question"]["player"] == "red"


def test_the_host_replaces_links_and_ends_games(host):
    old = host.begin(title="<b>Friday</b>", random=["red"])
    assert "red" not in old
    number = host.ask("hosting/games")["games"][0]["number"]
    say(old, ("blue", 1))
    host.ask("hosting/replace", game=number, seat="blue")
    new = host.links(number)
    assert old["blue"].post("pulse").status_code == 404
    assert host.http.get(old["blue"].url).status_code == 404
    assert new["blue"].ask("game/view")["log"][2]["text"].startswith("Red chooses")
    assert old[None].post("pulse").status_code == 200
    host.ask("hosting/end", game=number)
    assert new["blue"].post("pulse").status_code == 404
    assert host.objection("hosting/begin", position="", random=["all"])["code"] == "no-people"


def test_a_guest_is_bounded_in_size_rate_and_work(rules, tmp_path):
    with hosting(rules, tmp_path, requests=4, requests_a_second=0.01) as host:
        blue, red, *_ = host.begin().values()
        assert blue.post("find", text="x" * 70_000).status_code == 413
        heavy = "sum(a * b for a in 1..3000 for b in 1..3000)"
        for question in (heavy, "1 + " * 200 + "1"):
            assert "too much work" in blue.objection("game/ask", question=question)["message"]
        answers = [blue.post("game/view") for _ in range(5)]
        assert [each.status_code for each in answers] == [200, 200, 200, 429, 429]
        assert int(answers[-1].headers["Retry-After"]) > 0
        assert red.post("game/view").status_code == 200
    with hosting(rules, tmp_path, work=0.000_001, work_a_second=0.000_001) as host:
        blue = host.links()["blue"]
        assert [blue.post("game/view").status_code for _ in range(2)] == [200, 429]


def test_a_game_that_is_stuck_holds_up_no_other(host):
    stuck, other, release = host.begin()["blue"], host.begin(), Event()
    host.lobby.link(stuck.url.split("/")[-2]).worker.submit(release.wait, 60)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(stuck.ask, "game/view")
        try:
            assert say(other, ("blue", 1))["player"] == "red"
            assert stuck.revision
            assert not waiting.done()
        finally:
            release.set()
        assert waiting.result()["question"]


@contextmanager
def process(rules, folder):
    """It is killed at the end, with no chance to tidy up."""
    command = ["-m", "hexlex", "serve", rules, "--listen", "127.0.0.1:0", "--no-open", "--json"]
    with subprocess.Popen(
        [sys.executable, *command], cwd=folder, stdout=subprocess.PIPE
    ) as running:
        try:
            said = b""
            while not said.endswith((b"\n}\n", b"\n}\r\n")):
                said += running.stdout.readline() or pytest.fail("the server did not start")
            host = Host(json.loads(said)["url"], folder)
            yield host
            host.http.close()
        finally:
            running.kill()


def test_a_kill_loses_no_link_no_sealed_answer_and_no_die(rules, tmp_path):
    def keys(links):
        return {name: each.url.split("/", 3)[3] for name, each in links.items()}

    with process(rules, tmp_path) as host:
        links = host.begin()
        say(links, *OPENING, ("red", 8))
        before = keys(links), state(links["red"]), state(links["blue"])
    with hosting(rules, tmp_path) as host:
        links = host.links()
        assert (keys(links), state(links["red"]), state(links["blue"])) == before
        assert say(links, ("blue", 4), ("blue", 1))["ending"] == "red wins"
    assert run("replay", *host.records).status == 0
    assert os.name == "nt" or (tmp_path / "sample-hosting.json").stat().st_mode & 0o077 == 0


def test_a_game_that_cannot_be_opened_is_explained_to_the_host_alone(rules, tmp_path):
    with hosting(rules, tmp_path) as host:
        host.begin()
    host.records[0].unlink()
    with hosting(rules, tmp_path) as host:
        told = host.links()["blue"].objection("game/view")
        assert told["message"] == "the server cannot open this game"
        assert "there is no file" in host.ask("hosting/games")["games"][0]["standing"]


@pytest.mark.parametrize(
    ("stored", "words"),
    [('{"hosting": 2}', "version 2"), ("{", "not JSON"), ('{"hosting": 1}', "required")],
)
def test_a_store_that_cannot_be_read_is_left_as_it_is(rules, tmp_path, monkeypatch, stored, words):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "sample-hosting.json").write_text(stored)
    done = run("serve", rules, "--listen", "127.0.0.1:0", "--no-open")
    assert (done.status, words in done.err, path.read_text()) == (1, True, stored)


def test_one_folder_has_one_host(rules, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:
        stack.enter_context(hosting(rules, tmp_path))
        assert "hosted already" in run("serve", rules, "--listen", "127.0.0.1:0").err


@pytest.mark.parametrize(
    "flags",
    [
        ["--listen", "8866"],
        ["--listen", "127.0.0.1:99999"],
        ["--listen", "127.0.0.1:1", "--port", "2"],
        ["--listen", "127.0.0.1:0", "--url", "games"],
        ["--url", "https://127.0.0.1/"],
    ],
)
def test_a_wrong_address_is_turned_down(rules, flags):
    assert run("serve", rules, "--no-open", *flags).status == 2


def test_the_manuals_proxy_fits_its_command_and_its_bounds_are_the_servers():
    page, bounds = (ROOT / "docs/hosting.md").read_text("utf-8"), GuestBounds()
    listens, name, path = re.search(r"--listen (\S+) --url https://([^/]+)(\S+)", page).groups()
    for line in (f"proxy_pass http://{listens}/;", f"server_name {name};", f"location {path} {{"):
        assert line in page
    assert f"{bounds.request_bytes:,} bytes, sent within {bounds.seconds_to_send} seconds" in page
    assert f"a burst of {bounds.requests}, and then {bounds.requests_a_second} a second" in page
