"""Two games that differ only in Red's secrets must look the same to Blue, byte for byte."""

import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import hexlex
from hexlex.core.diagnostics import HexlexError
from hexlex.game.players import Chance
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.requests import PASS, Draw, Roll
from hexlex.web.form import Form
from hexlex.web.workbench import Workbench
from support import run

FOG = Path(__file__).parent / "fixtures" / "fog"
_SWAP = {'1, at: "0302"': '1, at: "0403"', '3, at: "0403"': '3, at: "0302"'}
QUESTIONS = ["hand(red)", "hand(blue)", "weather", "block_3.strength", "red_guard.at", "deck"]
# A question for each, and then a move, so that every command meets the game in two states.
_LOOKING = ["show", "map", "log", "why", "why 1", "why 3 --tree", "show block_3", "map block_5"]
_LOOKING += [f"{word} {each}" for each in QUESTIONS for word in ("?", "why")]
_LOOKING += ["", "move blue_guard 0302", "why", "rewind 1", "redo", "undo"]
TYPED = ";".join([*_LOOKING, "deploy blue_scout 0201", *_LOOKING, "attack blue_scout", ""])


@pytest.fixture
def twins(tmp_path, monkeypatch):
    """Enters each game's folder in turn. Its blocks, weather and Red's card are its own."""

    def each():
        for is_other in (False, True):
            folder = shutil.copytree(FOG, tmp_path / str(is_other) / "fog").parent
            scenario = folder / "fog" / "scenarios" / "demo.yaml"
            if is_other:
                text = re.sub("|".join(_SWAP), lambda it: _SWAP[it[0]], scenario.read_text("utf-8"))
                scenario.write_text(text, "utf-8")
            monkeypatch.chdir(folder)
            monkeypatch.setattr(Chance, "answer", _loaded_chance(is_other))
            yield is_other

    return each


def _loaded_chance(is_other):
    def answer(self, prompt):
        request = prompt.request
        if isinstance(request, Roll):
            return (2 + 3 * is_other * (request.site.name == "sky"),)
        if isinstance(request, Draw):
            is_reds = len(request.options) % 2
            return request.options[-1 - is_other] if is_reds else request.options[0]
        return prompt.options()[0] if request.forced else PASS

    return answer


def test_the_terminal_and_the_commands(twins, typed):
    def outputs():
        played = typed(TYPED, "play", "fog", "--random", "red", "--record", "game.jsonl")
        seen = [played, typed(TYPED, "replay", "game.jsonl", "--resume")]
        for flags in (["--list"], ["--list", "--json"], ["--step", 1], ["--step", 3, "--json"]):
            seen.append(run("replay", "game.jsonl", "--as", "blue", *flags))
        for question in QUESTIONS:
            seen.append(run("explain", "fog", question, "--position", "demo", "--as", "blue"))
        run("map", "fog", "--position", "demo", "--as", "blue", "--out", "map.svg")
        return seen, Path("map.svg").read_text("utf-8"), run("replay", "game.jsonl", "--list")

    (*one, referees), (*other, others) = (outputs() for _ in twins())
    assert one == other
    assert referees != others
    assert "Blue Scout enters the map at 0201" in one[0][0].out


class Page:
    def __init__(self, workbench):
        self._requests = workbench.requests

    def __call__(self, name, **form):
        revision = self._requests["pulse"](Form({}))["revision"]
        try:
            return self._requests[name](Form({"revision": revision, **form}))
        except HexlexError as failure:
            return {"problem": failure.diagnostics[0].code, "text": str(failure)}


def _all_that_the_page_can_ask(page):
    view = page("game/view")
    scene = view["scene"]["number"]
    found = [view, page("game/log", before=len(view["log"]))]
    found += [page(f"scene/{each}", scene=scene) for each in ("ground", "key")]
    found += [page("scene/details", scene=scene, piece=each) for each in view["scene"]["pieces"]]
    found += [page("game/ask", question=each) for each in QUESTIONS]
    for entry in view["log"]:
        found.append(why := page("game/why", step=entry["step"]))
        found.append(page("trace/moment", trace=why["trace"]["number"], line=0))
    found.append(page("game/consider", answer=["move", "blue_guard", "0302"]))
    found.append(page("game/odds", answer=["attack", "blue_scout", "block_3"]))
    refused = [page(f"game/{each}", step=1) for each in ("record", "excerpt", "rewind", "redo")]
    assert {each["problem"] for each in refused} == {"secret"}
    return found


def test_the_workbench(twins):
    def answers():
        with closing(Workbench(LoadedRuleset("fog"), Path())) as workbench:
            page = Page(workbench)
            page("game/start", position="demo", random=["red"], options=[])
            before = _all_that_the_page_can_ask(page)
            assert "problem" not in page("game/answer", answer=["deploy", "blue_scout", "0201"])
            after = _all_that_the_page_can_ask(page)
        # Handles and revisions are counted from the clock, and a record is named by it.
        return re.sub(r"[0-9]{15,}|fog-[-0-9]+", "", repr([before, after]))

    one, other = (answers() for _ in twins())
    assert one == other
    assert "An estimate" in one


def test_the_api(twins):
    def views(is_other):
        game = hexlex.load("fog").start("demo")
        for answer in ([2 + 3 * is_other], "ambush", "truce" if is_other else "storm"):
            game.answer(answer)
        return game.view("blue"), str(game.map("blue")), game.options(player="blue")

    one, other = (views(each) for each in twins())
    assert one == other


def test_the_workbench_is_covered_between_two_people(tmp_path):
    with closing(Workbench(LoadedRuleset(FOG), tmp_path)) as workbench:
        page = Page(workbench)
        view = page("game/view")
        assert (view["screen"], view["question"]) == ({"holder": None, "due": "blue"}, None)
        assert page("game/answer", answer="pass")["problem"] == "not-asked"
        blues = page("game/take")
        assert "blue_guard" in blues["scene"]["pieces"]
        page("game/answer", answer="pass")
        assert page("game/answer", answer="pass")["screen"] == {"holder": "blue", "due": "red"}
        assert "blue_guard" not in str(page("game/leave"))
        gone = page("scene/details", scene=blues["scene"]["number"], piece="blue_guard")
        assert gone["problem"] == "expired"
        assert "red_guard" in page("game/take")["scene"]["pieces"]
        view = page("game/start", position="demo", random=[], options=[], referee=True)
        assert {"blue_guard", "red_guard"} <= view["scene"]["pieces"].keys()


def test_the_terminal_is_cleared_between_two_people(monkeypatch):
    lines = iter(["", "pass", "pass", "", "", "quit"])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda prompt: print(prompt) or next(lines))
    blues, reds = run("play", FOG, "--no-record").out.split("\x1b[2J")
    assert ("blue_g" in blues, "red_g" in blues) == (True, False)
    assert ("blue_g" in reds, "red_g" in reds) == (False, True)
    assert "Blue passes\n" in reds


def test_a_referee_sees_all_and_may_rewind(typed):
    played = typed("? hand(red);rewind 1", "play", FOG, "--no-record", "--seed", 3, "--referee")
    assert "{storm}" in played.out
    assert "Back to just after step 1." in played.out
