"""One suite of limits and bad answers, run through every front end of the session."""

import ast
import io
import re
from dataclasses import dataclass
from pathlib import Path

import pytest

import hexlex
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.web.form import Form
from hexlex.web.workbench import Workbench
from support import ROOT, run

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")

HEAD = "enum Side = blue, red\nenum Pick = one, two, three\nvar total: int = 0\n[1] Play\n"


@dataclass
class Played:
    """`total` is the variable at the end, and `told` holds every complaint."""

    total: int | None
    told: str


def _complaint(failure):
    return "\n".join(f"{each}; {each.suggestion}" for each in failure.diagnostics)


def _typed(answer):
    return " ".join(map(str, answer)) if isinstance(answer, list) else str(answer)


def _at_the_keyboard(monkeypatch, lines, *arguments, limits):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*lines, "? 1000 + total", ""])))
    done = run(*arguments, *(f"--limit={name}={most}" for name, most in limits.items()))
    last = done.out.rpartition("? 1000 + total")[2]
    totals = [int(word) - 1000 for word in re.findall(r"\b1[0-9]{3}\b", last)]
    assert "internal" not in done.err
    return Played(max(totals, default=None), done.out + done.err)


def terminal(folder, answers, limits, monkeypatch):
    lines = map(_typed, answers)
    return _at_the_keyboard(monkeypatch, lines, "play", folder, "--own-dice", limits=limits)


def repl(folder, answers, limits, monkeypatch):
    lines = ["play()", *map(_typed, answers)]
    return _at_the_keyboard(monkeypatch, lines, "repl", folder, limits=limits)


def workbench(folder, answers, limits, monkeypatch):
    bench, told = Workbench(LoadedRuleset(folder, limits=hexlex.Limits(**limits)), Path()), []

    def ask(name, **form):
        revision = bench.requests["pulse"](Form({}))["revision"]
        return bench.requests[f"game/{name}"](Form({"revision": revision, **form}))

    def change(name, **form):
        try:
            view = ask(name, **form)
            while view["waiting"]:
                view = ask("advance")
            told.append(str(view["fault"]))
        except hexlex.HexlexError as failure:
            told.append(_complaint(failure))
            return False
        return True

    has_begun = change("start", position="", own_dice=True)
    for answer in answers:
        change("answer", answer=answer)
    state = ask("view")["scene"]["state"] if has_begun else ()
    bench.close()
    total = next((int(each["text"]) for each in state if each["name"] == "total"), None)
    return Played(total, "\n".join(told))


def python(folder, answers, limits, monkeypatch):
    told = []
    try:
        game = hexlex.load(folder, limits=hexlex.Limits(**limits)).start()
    except hexlex.HexlexError as failure:
        return Played(None, str(failure))
    for answer in answers:
        try:
            game.answer(answer)
        except hexlex.HexlexError as failure:
            told.append(_complaint(failure))
    return Played(game.evaluate("total"), "\n".join(told))


@pytest.fixture(params=[terminal, repl, workbench, python], ids=lambda each: each.__name__)
def play(request, make_ruleset, monkeypatch):
    """Plays these statements, then waits at a last choice so that `total` can be read."""

    def play_through(body, *answers, rules="", **limits):
        body = "".join(f"    {line}\n" for line in [*body, "choose last from Pick by red"])
        folder = make_ruleset(f"{HEAD}procedure play():\n{body}{rules}")
        return request.param(folder, answers, limits, monkeypatch)

    return play_through


FOR_EVER = ["while true:", "    choose x from {1} by blue"]
ASK_FIRST = ["choose first from Pick by blue"]


@pytest.mark.parametrize("opening", [[], ASK_FIRST], ids=["at the start", "after an answer"])
@pytest.mark.parametrize(
    ("body", "limit", "most"),
    [
        (FOR_EVER, "answers", 40),
        ([*FOR_EVER, "    for _ in 1..2000: pass"], "game_steps", 50_000),
        (["while true: pass"], "steps", 5_000),
        (["do again()"], "call_depth", 30),
        (["roll faces = pool(total + 50, d6)"], "dice", 10),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_limit_stops_the_game(play, opening, body, limit, most):
    again = "procedure again():\n    do again()\n    set total += 1\n"
    played = play([*opening, *body], *["one"] * len(opening), rules=again, **{limit: most})
    assert f"`{limit}` is {most:,}" in " ".join(played.told.split())


def test_each_answer_of_a_person_renews_the_budget(play):
    body = ["for _ in 1..3:", *("    " + each for each in ASK_FIRST), "    for _ in 1..8:"]
    body += ["        choose x from {1} by blue", "        set total += x"]
    assert play(body, "one", "two", "one", answers=10).total == 3 * 8


def test_a_step_that_is_too_long_to_trace_is_still_played(play):
    played = play([*ASK_FIRST, "for _ in 1..99: set total += 1"], "one", trace_events=50)
    assert played.total == 99


ROLL = ["roll dice = 2d6", "set total = dice"]


@pytest.mark.parametrize(
    "faces", [[3, 4], "3 4", "3,4", "3+4", "{3, 4}", "\uff13\u3001\uff14", ["\uff13", "\uff14"]]
)
def test_dice_are_read_as_people_type_them(play, faces):
    assert play(ROLL, faces).total == 7


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ([3], "takes 2 faces"),
        ([3, 4, 5], "takes 2 faces"),
        ([3, 7], "d6 has no face 7"),
        ([0, 1], "d6 has no face 0"),
        ([-1, 1], "d6 has no face -1"),
        ("three four", "is not a roll"),
    ],
)
def test_a_wrong_roll_is_asked_again(play, wrong, cause):
    played = play(ROLL, wrong, [6, 5])
    assert played.total == 11
    assert cause in played.told


@pytest.mark.parametrize("wrong", ["three", "four"])
def test_a_wrong_choice_is_asked_again(play, wrong):
    body = ["choose pick from {one, two} by blue", "set total = 5 if pick == two else 6"]
    played = play(body, wrong, "two")
    assert played.total == 5
    assert wrong in played.told.rpartition("> " + wrong)[2]


@pytest.mark.parametrize(
    ("wrong", "cause"), [(["one"], "does not satisfy"), (["one", "one"], "only once")]
)
def test_a_wrong_subset_is_asked_again(play, wrong, cause):
    body = ["choose some picks from Pick by blue where count(picks) == 2", "set total = 2"]
    played = play(body, wrong, ["one", "three"])
    assert played.total == 2
    assert cause in played.told


ADD = """[2] Adding
action add(n from 10..13) by blue: set total += n
action rest() by blue: pass
[3] Bad luck
forbid add(n) when n == 13
"""


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (["add", 13], "[3]"),
        (["add", 14], "[2]"),
        (["rest"], "not on offer"),
        ("pass", "may not pass"),
    ],
)
def test_a_wrong_action_is_asked_again(play, wrong, cause):
    played = play(["offer add to blue once finish when false"], wrong, ["add", 12], rules=ADD)
    assert played.total == 12
    assert cause in played.told


SYMBOLS = "enum Face = miss, hit\n"
OTHER_DICE = {
    "from zero": (["roll die = 0..9", "set total = die + 1"], [0], 1, [10], "no face 10"),
    "digits": (["roll die = digits(2, d6)", "set total = die"], [3, 5], 35, [7, 1], "no face 7"),
    "a number": (["roll die = digits(2, 0..9)", "set total = die"], "07", 7, "107", "2 faces"),
    "symbols": (
        [
            "roll faces = pool(3, {miss, hit, hit})",
            "set total = count(f for f in faces if f == hit)",
        ],
        ["hit", "miss", "HIT"],
        2,
        ["hit", "hit", "flag"],
        "no face flag",
    ),
}


@pytest.mark.parametrize("name", OTHER_DICE)
def test_any_die_is_typed_as_it_is_printed(play, name):
    body, right, total, wrong, cause = OTHER_DICE[name]
    played = play(body, wrong, right, rules=SYMBOLS)
    assert played.total == total
    assert cause in played.told


def test_a_card_that_has_been_seen_is_not_asked_for_again(play):
    body = ["draw 2 seen from pile", "draw card from pile", "set total = card + count(seen)"]
    assert play(body, 30, 10, rules="var pile: deck of int = shuffled({10, 20, 30})\n").total == 32


def test_a_shared_victory_is_told(make_ruleset, monkeypatch):
    folder = make_ruleset(f"{HEAD}procedure play(): victory {{red, blue}}\n")
    game = hexlex.load(folder).start()
    assert (game.winner, game.winners, game.view()["winners"]) == ("blue", *[["blue", "red"]] * 2)
    assert "blue and red win together" in terminal(folder, [], {}, monkeypatch).told


def test_a_fault_in_the_rules_is_told(play):
    assert "tide" in play([*ASK_FIRST, 'set total = unknown("the tide")'], "one").told


# Blue may stop only at a total of 7, and adds while it is below 7.
SEVEN = """[2] Adding
action add(n from {3, 4, 5}) by blue:
    set total += n
    choose x from FORCED by red
forbid add(_) when total >= 7
"""
TO_SEVEN = ["offer add to blue finish when total == 7", "roll die = d6"]


@pytest.mark.parametrize(
    "rules",
    [SEVEN.replace("FORCED", "{1}"), SEVEN.replace("choose x from FORCED by red", "pass")],
    ids=["by a forced choice", "at once"],
)
def test_a_decision_that_is_a_dead_end_is_not_played(play, rules):
    played = play(TO_SEVEN, ["add", 3], ["add", 5], ["add", 4], [1], rules=rules)
    told = " ".join(played.told.split())
    assert played.total == 7
    assert "blue would have no legal action, and [1] Play bars passing until total == 7" in told
    assert "there is a way through from here" in told


def test_a_person_is_told_how_far_to_undo(play):
    played = play(TO_SEVEN, ["add", 5], ["add", 3], rules=SEVEN.replace("FORCED", "{1}"))
    assert "takes back your last decision, and there is a way through" in " ".join(
        played.told.split()
    )


def test_a_dead_end_with_no_way_through_is_a_fault(play):
    rules = SEVEN.replace("choose x from FORCED by red", "pass").replace("3, 4, 5", "3, 5")
    told = " ".join(play(TO_SEVEN, ["add", 3], ["add", 5], rules=rules).told.split())
    assert "no way through, whatever their last 2 decisions had been" in told


def test_a_search_that_is_cut_short_does_not_say_that_there_is_no_way(play):
    rules = SEVEN.replace("FORCED", "{1}").replace("3, 4, 5", "3, 5")
    played = play(TO_SEVEN, ["add", 3], ["add", 5], rules=rules, take_back=3)
    assert "cut short" in " ".join(played.told.split())
    assert "no way" not in played.told


FRONT_ENDS = ["api", "cli", "lsp", "web", "pytest_plugin.py"]


def test_no_front_end_touches_the_machine():
    source = ROOT / "interpreter" / "hexlex"
    paths = [
        path for each in FRONT_ENDS for path in [*(source / each).rglob("*.py"), source / each]
    ]
    touching = [
        f"{path}:{node.lineno}"
        for path in filter(Path.is_file, paths)
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if (isinstance(node, ast.Attribute) and node.attr in ("machine", "game", "menu"))
        or (isinstance(node, ast.alias) and node.name in ("Machine", "Context", "RunBudget"))
    ]
    assert touching == []
