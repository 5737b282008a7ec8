"""The game behind the page: its record, its revisions, and changes to the rules under it."""

import io
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from hexlex.game.records.writer import RecordFile
from support import FORD, ROOT, RULESETS, run, write_ruleset
from web.serving import edit, upload
from web.wandering import Wanderer

MOVES = [["move", "b1", "0203"], ["move", "b3", "0403"]]


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def settled(site, view):
    while view["waiting"]:
        view = site.game("advance")
    return view


def test_the_record_is_the_terminals_and_each_goes_on_with_the_others(serve, tmp_path, monkeypatch):
    site = serve(FORD)
    site.game("start", position="crossing", seed=3, random=["red"])
    assert site.records == []
    for answer in (MOVES[0], "pass"):
        settled(site, site.game("answer", answer=answer))
    monkeypatch.setattr("sys.stdin", io.StringIO("move b1 0203\npass\n"))
    other = site.folder / "ford-other.jsonl"
    assert run("play", FORD, "--seed", 3, "--random", "red", "--record", other).status == 0
    mine = site.folder / "ford-crossing-1.jsonl"
    assert mine.read_bytes() == other.read_bytes()

    assert set(site.ask("game/saved")["records"]) == {mine.name, other.name}
    assert site.game("load", record=other.name)["seats"]["random"] == ["red"]
    settled(site, site.game("answer", answer="pass"))
    monkeypatch.setattr("sys.stdin", io.StringIO("pass\n"))
    assert run("replay", mine, "--resume").status == 0
    assert mine.read_bytes() == other.read_bytes()


def test_of_many_requests_at_one_revision_only_one_acts(serve):
    site = serve(FORD)
    form = {"revision": site.revision, "answer": "pass"}
    with ThreadPoolExecutor(6) as tabs:
        replies = list(tabs.map(lambda _: site.post("game/answer", **form), range(6)))
    assert sorted(each.status_code for each in replies) == [200] + [409] * 5
    assert len(lines_of(site.records[0])) == 2
    for name in ("start", "load", "advance", "undo", "rewind"):
        assert site.objection(f"game/{name}", **form)["code"] == "stale"


def test_undo_stops_at_a_roll_and_rewind_does_not(serve):
    site = serve(FORD)
    site.game("start", position="crossing", seed=1)
    for answer in (MOVES[1], "pass", ["attack", "r1"]):
        site.game("answer", answer=answer)
    rolled = site.game("answer", answer=["b3"])
    assert not rolled["can_undo"]
    assert site.objection("game/undo")["code"] == "no-undo"
    assert site.game("rewind", step=3)["question"]["kind"] == "subset"
    assert site.game("answer", answer=["b3"])["log"] == rolled["log"]
    assert run("replay", site.records[0]).status == 0


def test_a_refused_answer_is_no_step(serve):
    site = serve(FORD)
    revision = site.revision
    assert site.objection("game/answer", answer=["move", "r1", "0403"])["code"] == "refused"
    assert (site.revision, site.records) == (revision, [])


def test_an_answer_that_cannot_be_saved_is_taken_back(serve):
    site = serve(FORD)
    site.folder.rmdir()
    assert site.objection("game/answer", answer=MOVES[0])["code"] == "cannot-write"
    site.folder.mkdir()
    assert [each["step"] for each in site.game("answer", answer=MOVES[0])["log"]] == [0, 1]
    assert run("replay", site.records[0]).status == 0


def test_a_record_that_cannot_be_loaded_leaves_the_game_and_no_file(serve):
    site = serve(FORD)
    site.game("answer", answer=MOVES[0])
    (record,) = site.records
    altered = record.read_text("utf-8").replace('"0203"', '"0202"')
    assert site.objection("game/load", **upload(b"{}"))["code"] == "bad-record"
    assert site.objection("game/load", **upload(altered.encode()))["code"] == "replay-differs"
    assert site.records == [record]
    (busy := site.folder / "ford-busy.jsonl").write_bytes(record.read_bytes())
    with RecordFile(busy):
        assert site.objection("game/load", record=busy.name)["code"] == "in-use"
    assert site.game("answer", answer="pass")["record"] == record.name


def test_a_record_is_sent_in_any_encoding_and_a_torn_line_is_owned_up_to(serve):
    site = serve(FORD)
    for move in MOVES:
        site.game("answer", answer=move)
    torn = site.records[0].read_text("utf-8")[:-9]
    view = site.game("load", **upload(torn.encode("utf-16")))
    assert [each["step"] for each in view["log"]] == [0, 1]
    assert [each["code"] for each in view["warnings"]] == ["torn-record"]


@pytest.mark.parametrize("mishap", ["removed", "emptied", "replaced"])
def test_a_record_that_is_lost_is_written_again(serve, mishap):
    site = serve(FORD)
    site.game("start", position="crossing", seed=3, random=["red"])
    site.game("answer", answer=MOVES[0])
    (record,) = site.records
    so_far = record.read_bytes()
    if mishap != "emptied":
        record.unlink()
    if mishap != "removed":
        record.write_bytes(b"")
    kept = site.folder / site.game("answer", answer=MOVES[1])["record"]
    assert kept.read_bytes().startswith(so_far)
    assert run("replay", kept, "--json").json["steps"] == 2
    assert mishap == "removed" or record.read_bytes() == b""


def test_advice_names_no_flag_of_the_command_line(serve):
    site = serve(FORD)
    (asked,) = site.game("ask", question="fight({b1}, r1)")["problems"]
    assert "Author" in asked["suggestion"]
    assert "--" not in site.objection("game/excerpt", step=0)["suggestion"]


def test_a_game_moves_to_new_rules_only_if_they_agree_with_it(serve, ford):
    site, rules = serve(ford), ford / "rules" / "2-movement.rules"
    for move in MOVES:
        site.game("answer", answer=move)
    edit(rules, "when u.moved", "when u.moved and not u.mounted")
    view = site.game("view")
    assert view["held_back"] is None
    assert [each["label"] for each in _first_options(view)] == ["b2", "b3"]

    edit(rules, "within=u.movement", "within=1")
    view = site.game("view")
    assert view["held_back"]["step"] == 2
    assert "[2.1] changed" in view["held_back"]["problems"][0]["suggestion"]
    assert view["scene"]["pieces"]["b3"]["at"] == "0403"
    view = site.game("load", cut=True)
    assert (view["held_back"], view["scene"]["pieces"]["b3"]["at"]) == (None, "0104")
    site.game("answer", answer="pass")
    replayed = run("replay", site.records[0], "--json").json
    assert (replayed["verified"], replayed["steps"], replayed["rules_changed"]) == (True, 2, False)


def test_a_game_keeps_its_answers_through_a_rename(serve, ford):
    site = serve(ford)
    for move in MOVES:
        site.game("answer", answer=move)
    for path in ford.glob("rules/*"):
        path.write_text(re.sub(r"(?<=\.)moved\b|(?<=var )moved", "spent", path.read_text()))
    held_back = site.game("view")["held_back"]
    assert (held_back["step"], held_back["legal_steps"]) == (1, len(MOVES))
    view = site.game("load", cut=True, retell=True)
    assert (view["held_back"], view["scene"]["pieces"]["b3"]["at"]) == (None, "0403")
    assert run("replay", site.records[0], "--json").json["verified"]


def test_the_findings_include_the_prose(serve, ford):
    edit(ford / "rules" / "2-movement.rules", "costs double", "costs triple")
    site = serve(ford)
    assert [each["code"] for each in site.ask("findings")["findings"]] == ["prose-number"]


def _first_options(view):
    return view["question"]["actions"][0]["parameter"]["options"]


def test_the_page_is_given_the_authors_question(serve, ford):
    (ford / "rules" / "questions.rules").write_text('say move.u "Who marches?"\n', "utf-8")
    action = serve(ford).game("view")["question"]["actions"][0]
    assert action["parameter"]["phrase"] == "Who marches?"


def test_a_game_not_yet_begun_follows_its_scenario(serve, ford):
    site, scenario = serve(ford), ford / "scenarios" / "crossing.yaml"
    edit(scenario, "at: 0103", "at: 0203")
    assert site.game("view")["scene"]["pieces"]["b1"]["at"] == "0203"
    edit(scenario, "at: 0203", "at: nowhere")
    assert site.game("view")["scene"]["pieces"]["b1"]["at"] == "0203"
    assert site.ask("ruleset")["errors"][0]["file"] == "scenarios/crossing.yaml"


def test_a_saved_picture_is_noticed(serve, ford):
    site = serve(ford)
    before = site.ask("pulse")["saves"]
    (ford / "valley.webp").write_bytes(b"")
    assert site.ask("pulse")["saves"] == before + 1


def test_a_fault_stops_the_game_until_the_rules_are_mended(serve, ford):
    rules = ford / "rules" / "2-movement.rules"
    edit(rules, "set u.moved = true", 'set u.moved = unknown("lost")')
    site = serve(ford)
    view = site.game("answer", answer=MOVES[0])
    assert (view["question"], view["fault"][0]["section"]) == (None, "2.1")
    assert site.game("why", step=1)["trace"]["root"]["count"]
    edit(rules, 'unknown("lost")', "true")
    assert [each["label"] for each in _first_options(site.game("view"))] == ["b2", "b3"]


def test_a_game_without_end_gives_the_page_its_turn(serve, tmp_path):
    rules = "[1] Play\nprocedure play():\n    while true:\n        roll die = d6\n"
    site = serve(write_ruleset(tmp_path / "endless", rules))
    first, second = site.game("view"), site.game("advance")
    assert second["waiting"]
    assert 0 < first["log"][-1]["step"] < second["log"][-1]["step"]
    assert site.game("log", before=1)["log"][0]["text"] == "The game begins"


def test_a_ruleset_with_no_game_still_has_its_examples(serve):
    site = serve(ROOT / "examples" / "dice_battle")
    assert site.game("view")["unplayable"][0]["code"] == "not-playable"
    assert [each["status"] for each in site.ask("examples/list")["examples"]] == ["pass"]


@pytest.mark.parametrize("ruleset", RULESETS, ids=lambda each: each.name)
def test_what_the_page_is_offered_is_always_accepted(ruleset, tmp_path):
    wanderer = Wanderer(ruleset, tmp_path, seed=1)
    if "unplayable" in wanderer.view:
        assert wanderer.view["unplayable"][0]["code"] == "not-playable"
        return
    wanderer.view = wanderer.game(
        "start", position=wanderer.view["position"], own_dice=True, seed=1
    )
    for _ in range(8):
        wanderer.step()
        wanderer.read(wanderer.game("why", step=wanderer.view["log"][-1]["step"])["trace"])
        assert wanderer.view["fault"] == []
        if not any(map(wanderer.view.get, ("question", "waiting", "screen"))):
            break
    wanderer.workbench.close()
    if not wanderer.view["screen"]:  # Another player's steps may be sealed.
        assert len(lines_of(tmp_path / wanderer.view["record"])) == len(wanderer.view["log"])
