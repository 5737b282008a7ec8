"""`hexlex repl`, with its lines piped in."""

import shutil
import sys
from random import Random
from unittest.mock import Mock

import pytest

from support import FORD, run

ASSAULT = ("--position", "assault")
DICE = """
    enum Side = blue, red
    var total: int = 0
    [1] Rolling
    procedure gain() -> int:
        roll die = d6
        set total += worth(die)
        return total
    rule worth(die: int) -> int = die
    [2] Trouble
    procedure risk():
        set total = 99
        roll die = d6
        set total = floor(6 / (die - 1))
    procedure win(): victory blue
    procedure spin():
        while true:
            roll die = d6
    rule map() -> int = 7
    enum Order = undo, charge
    procedure command() -> Order:
        choose order from Order by blue
        return order
    procedure add(n: int): set total += n
    [3] A guess
    assumed: Nobody knows.
    rule guess() -> int = 2
"""


class Sitting:
    """A line that is a function is called instead, to change a file meanwhile."""

    def __init__(self, monkeypatch, ruleset, lines, flags):
        self.replies, self._lines = [], lines
        monkeypatch.setattr("sys.stdin", self)
        result = run("repl", ruleset, *flags)
        self.status, self.out, self.err = result.status, result.out, result.err

    def isatty(self):
        return False

    def __iter__(self):
        for line in self._lines:
            if callable(line):
                line()
                continue
            streams = sys.stdout, sys.stderr
            marks = [len(each.getvalue()) for each in streams]
            yield line + "\n"
            out, err = (each.getvalue()[at:] for each, at in zip(streams, marks, strict=True))
            self.replies.append((out.partition("\n")[2] + err).strip())


@pytest.fixture
def sit(monkeypatch):
    return lambda ruleset, *lines, flags=(): Sitting(monkeypatch, ruleset, lines, flags)


@pytest.fixture
def dice(make_ruleset):
    return make_ruleset(DICE)


def editing(folder, old, new, name="rules/main.rules"):
    def save():
        text = (folder / name).read_text()
        assert old in text
        (folder / name).write_text(text.replace(old, new))

    return save


def test_the_position_is_held_and_each_move_can_be_undone(sit):
    moves = ["move(b1, @0403)", "set b1.at = 0101", "position assault"]
    lines = [each for move in [*moves, "undo", "undo", "undo"] for each in (move, "b1.at")]
    sitting = sit(FORD, *lines)
    assert sitting.replies[1::2] == ["0403", "0101", "0403", "0101", "0403", "0103"]
    assert sitting.status == 0


def test_position_starts_again_from_what_the_flags_gave(sit):
    lines = ["move(b1, @0102)", "position", "{b1.at}", "position crossing", "b1.at"]
    replies = sit(FORD, *lines, flags=[*ASSAULT, "--set", "b1.at=0101"]).replies
    assert replies[2::2] == ["{0101}", "0103"]


@pytest.mark.parametrize(
    ("lines", "question", "flags"),
    [
        (["column({b1, b2}, r1)"], "column({b1, b2}, r1)", []),
        (["move(b1, @0504)"], "move(b1, @0504)", []),
        (["attack(r1)", "b1 b2", "6"], "attack(r1)", ["--dice", "6", "--choices", "{b1, b2}"]),
        (["fight(able(r1), r1)", "3"], "fight(able(r1), r1)", ["--dice", "3"]),
    ],
)
@pytest.mark.parametrize("shown", ["", "--depth 1", "--skipped --prose", "--open column"])
def test_why_says_what_explain_does(sit, lines, question, flags, shown):
    wanted = run("explain", FORD, question, *ASSAULT, *flags, *shown.split()).out.strip()
    asked = f"why {question} {' '.join(flags)} {shown}"
    replies = sit(FORD, asked, *lines, f"why {shown}", flags=ASSAULT).replies
    assert replies[0] == replies[-1] == wanted


def test_in_a_game_why_tells_the_last_roll_or_action(sit):
    lines = [
        "play()",
        "move b1 0403",
        "why",
        "move b2 0705",
        "why",
        "pass",
        "r1",
        "all",
        "6",
        "why",
    ]
    replies = sit(FORD, *lines).replies
    assert replies[2].startswith("move(b1, 0403)")
    assert replies[4].startswith("Refused") and "\nmove(b2, 0705)" in replies[4]
    assert replies[-1].startswith("fight({b1}, r1)") and "results(6, 1/2) = DR" in replies[-1]


def test_odds_are_of_the_position_as_it_stands(sit, dice):
    replies = sit(dice, "set total = 10", "odds gain() --of 'it > 14'", "total").replies
    assert replies[1].splitlines()[2].split()[:2] == ["true", "1/3"]
    assert replies[2] == "10"


def test_assumptions_are_told_even_of_an_argument(sit, dice):
    replies = sit(dice, "guess()", "add(guess())", "why", "add(1)").replies
    assert ["1 assumption" in each for each in replies] == [True, True, True, False]
    assert "Nobody knows." in replies[2]


def test_a_wrong_answer_is_asked_again(sit, dice):
    sitting = sit(dice, "gain()", "7", "x", "? total", "set total = 3", "4", "total")
    assert sitting.replies[1].startswith("error[bad-answer]: a d6 has no face 7")
    assert "error[unanswered]" in sitting.replies[4]
    assert (sitting.replies[3], sitting.replies[-1], sitting.status) == ("0", "4", 1)


def test_a_question_in_place_of_an_answer_is_told_how(sit, dice):
    assert "write `? worth(2)`" in sit(dice, "gain()", "worth(2)").replies[1]


def test_at_a_terminal_an_interrupted_call_has_done_nothing(monkeypatch, dice):
    lines = ["total + 1", "add(5)", "nonsense", "total + 2"]

    def read(prompt):
        if not lines:
            raise EOFError
        return lines.pop(0)

    monkeypatch.setattr("sys.stdin", Mock(isatty=lambda: True))
    monkeypatch.setattr("builtins.input", read)
    monkeypatch.setattr("hexlex.cli.repl.dialogue.told_lines", Mock(side_effect=KeyboardInterrupt))
    result = run("repl", dice)
    assert result.out.splitlines()[1:] == ["1", "Interrupted. `quit` or Ctrl-D leaves.", "2"]
    assert result.status == 0


def test_pasted_lines_are_obeyed_in_turn(monkeypatch, dice):
    pasted = "set total = 4\n\nmax(\n    total, 1\n)\ntotal + 1\nquit\ntotal + 2\n"
    monkeypatch.setattr("sys.stdin", Mock(isatty=lambda: True))
    monkeypatch.setattr("builtins.input", Mock(side_effect=[pasted]))
    result = run("repl", dice)
    assert (result.out.splitlines()[1:], result.err) == (["4", "5"], "")


def test_a_fault_keeps_the_request_and_can_be_explained(sit, dice):
    replies = sit(dice, "risk()", "1", "why", "? total", "cancel", "total").replies
    assert "division-by-zero" in replies[1] and "rules/main.rules:13" in replies[1]
    assert "roll die = 1" in replies[2]
    assert (replies[3], replies[5]) == ("99", "0")


def test_a_seed_rolls_afresh_for_each_call_but_not_after_an_undo(sit, dice):
    lines = [*["set total = 0", "gain()"] * 12, "undo", "gain()"]
    replies = sit(dice, *lines, flags=["--seed", 1]).replies
    faces = [each.splitlines()[-1] for each in replies[1::2]]
    assert len(set(faces)) > 2 and faces[-1] == faces[-2]


def test_a_random_answer_is_kept_by_a_reload(sit, dice):
    replies = sit(dice, *["gain()", "random"] * 8, "total", "reload", "total").replies
    assert 8 <= int(replies[-3]) == int(replies[-1]) <= 48


def test_endless_dice_meet_the_limit(sit, dice):
    replies = sit(dice, "spin()", "total", flags=["--seed", 1, "--limit", "answers=50"]).replies
    assert "error[limit]" in replies[0] and replies[1] == "0"


def test_nothing_is_called_after_a_victory(sit, dice):
    replies = sit(
        dice, "win()", "set total = 1", "add(1)", "undo", "undo", "add(5)", "total"
    ).replies
    assert "blue wins" in replies[0] and "game-over" in replies[2] and replies[-1] == "5"


def test_names_that_are_also_commands(sit, dice):
    replies = sit(dice, "map()", "command()", "/undo", "command()", "undo").replies
    assert (replies[0], replies[2]) == ("7", "Undone: command()")
    assert replies[4].splitlines()[-1] == "undo"


def test_full_width_typing(sit, dice):
    wide = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
    lines = [
        "# no",
        "set total = 4",
        "gain()",
        "2",
        "? total",
        "undo",
        "cancel",
        "why total --full",
    ]
    assert sit(dice, *(each.translate(wide) for each in lines)).status == 0
    assert sit(dice, *(each.translate(wide) for each in lines[:5])).replies[-1] == "6"


def test_a_query_changes_nothing(sit, dice):
    assert sit(dice, "? add(3)", "why add(3)", "total").replies[-1] == "0"


def test_reload_redoes_the_log_under_the_new_rules(sit, dice):
    doubled = editing(dice, "int = die", "int = die * 2")
    replies = sit(dice, "gain()", "3", "gain()", doubled, "? total", "reload", "1", "total").replies
    assert replies[3] == "3\nThe files have changed: `reload` reads them."
    assert replies[-1] == "8"


def test_a_broken_save_keeps_the_old_rules(sit, dice):
    broken, mended = editing(dice, "int = die", "int = dye"), editing(dice, "dye", "die + 10")
    replies = sit(dice, "gain()", "3", broken, "reload", "total", mended, "reload", "total").replies
    assert "rules/main.rules:8" in replies[2] and "stay as they were" in replies[2]
    assert (replies[3], replies[5]) == ("3", "13")


def test_what_a_reload_cannot_redo_waits_for_the_next(sit, dice):
    old, new = "gain() -> int:\n", "gain() -> int:\n    roll first = d6\n"
    lines = ["add(1)", "gain()", "3", "add(10)", editing(dice, old, new), "reload", "? total"]
    replies = sit(dice, *lines, editing(dice, new, old), "reload", "total").replies
    assert "Stopped before `3`" in replies[4] and "for `first`" in replies[4]
    assert (replies[5], replies[7]) == ("1", "14")


def test_reload_survives_the_loss_of_the_folder(sit, tmp_path):
    folder = shutil.copytree(FORD, tmp_path / "gone")
    replies = sit(folder, lambda: shutil.rmtree(folder), "reload", "b1.at").replies
    assert "no-ruleset" in replies[0] and replies[1] == "0103"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("totl", "unknown-name"),
        ("1 +", "syntax"),
        ("set total", "syntax"),
        ("set guess() = 1", "not-changeable"),
        ("position nowhere", "no-position"),
        ("show nobody", "bad-answer"),
        ("why", "no-result"),
        ("random", "bad-answer"),
        *((each, "no-undo") for each in ("undo", "cancel")),
        *((each, "usage") for each in ("?", "cite", "undo 2", "odds --of total", "why --dice 3")),
        *((f"why 1 {each}", "usage") for each in ("--bogus", "--depth x", "--depth", "--full 3")),
    ],
)
def test_a_wrong_line_is_an_error_and_the_rest_goes_on(sit, dice, line, code):
    sitting = sit(dice, line, "1 + 1")
    assert f"error[{code}]" in sitting.replies[0]
    assert (sitting.replies[1], sitting.status) == ("2", 1)


def test_a_flag_inside_a_text_is_no_flag(sit, dice):
    assert sit(dice, 'why "a --full b" --depth 0').replies[0].startswith('"a --full b"')


def test_the_end_of_a_script(sit, dice):
    assert sit(dice, "\ufeff# a comment", "", "total").replies == ["", "", "0"]
    assert sit(dice, "gain()", "quit", "nonsense").status == 0
    unfinished = sit(dice, "gain()")
    assert (unfinished.status, "a roll of d6" in unfinished.err) == (1, True)


def test_what_keeps_it_from_starting(sit, make_ruleset, tmp_path):
    assert sit(tmp_path).status == sit(FORD, flags=["--json"]).status == 2
    assert sit(FORD, flags=["--position", "nowhere"]).status == 2
    assert sit(make_ruleset("[1] T\nrule f() -> int = true")).status == 1


def test_among_several_scenarios_none_is_guessed(sit, make_ruleset):
    files = {f"scenarios/{name}.yaml": f"state: {{total: {n}}}" for n, name in enumerate("ab", 1)}
    sitting = sit(make_ruleset(DICE, files), "total", "position b", "total")
    assert "no position" in sitting.out and sitting.replies[::2] == ["0", "2"]


def test_a_text_cannot_control_the_terminal(sit, make_ruleset):
    sitting = sit(make_ruleset('[1] T\nrule f() -> text = "\x1b[2J"'), "f()", "why", "\x1b[2J")
    assert "\x1b" not in sitting.out + sitting.err and "[2J" in sitting.replies[0]


def test_any_lines_in_any_order_then_undone_leave_the_start(sit):
    """And a reload of the same files never changes the position."""
    lines = [
        *["play()", "attack(r1)", "attack(b1)", "move(b3, @0204)", "take_loss(r1)", "retreat(r2)"],
        *["random"] * 8,
        *["undo", "cancel", "why", "why --full", "back", "pass", "all", "1", "", "log", "map"],
        *["set r1.reduced = true", "set b1.at = 0402", "position crossing", "? b1.at"],
    ]
    state = '? {"{u.at} {u.reduced} {u.moved} {u.fought}" for u in Unit}'
    for seed in range(4):
        typed = Random(seed).choices(lines, k=40)
        script = [state, *typed, state, "reload", state, *["undo"] * 40, state]
        sitting = sit(FORD, *script, flags=[*ASSAULT, "--seed", seed])
        assert sitting.replies[41] == sitting.replies[43], typed
        assert sitting.replies[0] == sitting.replies[-1], typed
        assert "internal" not in sitting.err, typed


CARDS = """
    enum Card = fog, gale
    var deck: list of Card = {fog, gale, gale}
    var hand(seat: 1..2): list of Card = {}
    var kegs: 1..3 = 2
    var motto: text = ""
    var top: Card = fog
    var debt: int? = none
    [1] Three cards
    always count(deck + hand(1) + hand(2)) == 3
"""


@pytest.mark.parametrize(
    ("line", "question", "value"),
    [
        ("set deck -= {gale}, hand(1) += {gale}", "hand(1) + deck", "{gale, fog, gale}"),
        ("set deck = fog, hand(2) = gale, gale", "hand(2)", "{gale, gale}"),
        ("set deck=[],hand(1)=[gale, fog],hand(1)+=gale", "hand(1)", "{gale, fog, gale}"),
        ("set kegs -= 1, kegs += 2", "kegs", "3"),
        ("set kegs \uff0b\uff1d 1", "kegs", "3"),
        ("set kegs += -1", "kegs", "1"),
        ('set motto = "a, b = c", kegs = 1', "motto", '"a, b = c"'),
    ],
)
def test_set_adds_takes_away_and_changes_several_things(sit, make_ruleset, line, question, value):
    sitting = sit(make_ruleset(CARDS), line, question, "undo", "deck")
    assert (sitting.status, sitting.replies[1::2]) == (0, [value, "{fog, gale, gale}"])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("set kegs = 3, hand(1) += fog", "at once: `set A -= x, B += x`"),
        ("set kegs += 1, kegs += 1", "`4` is not a `1..3`"),
        ("set kegs = 3, top += gale", "`+=` needs a number or a list"),
        ("set kegs = 3, deck -= rain", "rain"),
        ("set kegs = 3, debt += 1", "1 | debt += 1"),
        ("set += 1", "error[syntax]"),
    ],
)
def test_a_set_that_fails_in_part_changes_nothing(sit, make_ruleset, line, words):
    complaint, kegs = sit(make_ruleset(CARDS), line, "kegs").replies
    assert (words in complaint, kegs) == (True, "2"), complaint
