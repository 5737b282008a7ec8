"""A record survives crashes, full disks and damage, and the game goes on."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from hexlex import HexlexError
from hexlex.game.records.writer import RecordFile
from support import FORD, run

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals, locks and rlimits")
FIXTURE = Path(__file__).parent / "fixtures" / "ford-version-1.jsonl"
RECORD = Path("game.jsonl")
HEXLEX = [sys.executable, "-m", "hexlex"]
AT_RANDOM = ["play", str(FORD), "--random", "all", "--seed", "4", "--record", str(RECORD)]


@pytest.fixture
def whole():
    """The bytes of an uninterrupted game."""
    assert run(*AT_RANDOM).status == 0
    data = RECORD.read_bytes()
    RECORD.unlink()
    assert b'"ask": "die"' in data
    return data


def test_a_seeded_game_resumes_as_it_would_have_gone_on(whole):
    lines = whole.splitlines(keepends=True)
    for count in range(1, len(lines), 3):
        RECORD.write_bytes(b"".join(lines[:count]))
        assert run("replay", RECORD, "--resume").status == 0
        assert RECORD.read_bytes() == whole


@pytest.mark.parametrize(("cut", "lost"), [(1, 0), (2, 1), (40, 1)])
def test_a_torn_last_line_loses_at_most_its_answer(whole, cut, lost):
    lines = whole.splitlines(keepends=True)
    RECORD.write_bytes(b"".join(lines[:8])[:-cut])
    result = run("replay", RECORD, "--json")
    assert (result.status, result.json["steps"]) == (0, 7 - lost)
    assert result.codes == ["torn-record"] * lost
    run("replay", RECORD, "--resume")
    assert RECORD.read_bytes() == whole


@posix
def test_a_process_killed_in_mid_battle(typed):
    command = [*HEXLEX, "play", FORD, "--own-dice", "--record", RECORD]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        try:
            process.stdin.write("move b1 0403\npass\nattack r1\nb1\n6\n")
            process.stdin.flush()
            assert any("Where does r1 retreat?" in line for line in process.stdout)
            assert "in-use" in typed("", "replay", RECORD, "--resume").err
        finally:
            process.kill()
    assert run("replay", RECORD, "--json").json["steps"] == 5
    assert "r1 goes from 0503 to 0602" in typed("0602", "replay", RECORD, "--resume").out
    assert run("replay", RECORD, "--json").json["steps"] == 6
    assert not list(Path().glob("*.lock"))


def play_with_room_for(size):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    command = [sys.executable, "-B", "-m", "hexlex", *AT_RANDOM]
    return subprocess.run(command, preexec_fn=limit, capture_output=True, encoding="utf-8")


@posix
def test_a_full_disk_loses_only_the_answer_being_written(whole):
    before_the_roll = whole[: whole.rindex(b"\n", 0, whole.index(b'"ask": "die"')) + 1]
    result = play_with_room_for(len(before_the_roll) + 20)
    assert result.returncode == 1
    assert "error[cannot-write]" in result.stderr
    assert RECORD.read_bytes() == before_the_roll
    assert run("replay", RECORD, "--resume").status == 0
    assert RECORD.read_bytes() == whole


@posix
def test_a_disk_too_full_for_the_header_leaves_no_file():
    assert "error[cannot-write]" in play_with_room_for(100).stderr
    assert not RECORD.exists()


def test_a_file_is_never_replaced():
    RECORD.write_text("mine")
    assert "error[exists]" in run(*AT_RANDOM).err
    assert RECORD.read_text() == "mine"
    for _ in range(2):
        run("play", FORD, "--random", "all")
    assert sorted(map(str, Path().glob("ford-*"))) == [f"ford-crossing-{n}.jsonl" for n in (1, 2)]


@pytest.mark.parametrize(
    ("mishap", "saved_as", "left"),
    [
        (Path.unlink, "game.jsonl", None),
        (lambda path: shutil.rmtree(path.parent), "game.jsonl", None),
        (lambda path: path.write_text("mine"), "game-1.jsonl", "mine"),
        (lambda path: path.write_text(""), "game-1.jsonl", ""),
    ],
)
def test_a_lost_record_is_written_again(mishap, saved_as, left):
    Path("games").mkdir()
    path = Path("games") / RECORD
    with RecordFile.create(path, [{"a": 1}]) as file:
        assert file.add({"b": 2}) is None
        mishap(path)
        assert saved_as in file.add({"c": 3}).suggestion
        assert file.add({"d": 4}) is None
        with pytest.raises(HexlexError, match="in-use"):
            RecordFile(file.path)
    found = {each.name: each.read_text() for each in path.parent.iterdir()}
    assert found == {RECORD.name: left, saved_as: '{"a": 1}\n{"b": 2}\n{"c": 3}\n{"d": 4}\n'}


def test_an_exact_copy_may_take_a_records_place():
    with RecordFile.create(RECORD, [{"a": 1}]) as file:
        Path(shutil.copy(RECORD, "copy")).replace(RECORD)
        assert file.add({"b": 2}) is None
    assert RECORD.read_text() == '{"a": 1}\n{"b": 2}\n'


def test_a_record_finds_its_ruleset_from_any_folder(ford, monkeypatch):
    Path("games").mkdir()
    run("play", "ford", "--random", "all", "--option", "mud", "--record", "games/one.jsonl")
    monkeypatch.chdir(ford / "rules")
    assert run("replay", "../../games/one.jsonl", "--json").json["verified"]


def test_a_record_of_version_1_still_opens(typed):
    """Never write this fixture again: it stands for the records that people have kept."""
    found = run("replay", FIXTURE, "--list", "--json").json
    assert (found["verified"], found["over"]) == (True, False)
    assert found["log"] == [
        "blue: move(b1, 0403)",
        "blue passes",
        "blue: attack(r1)",
        "blue: attackers = {b1}",
        "roll d6 for die: 6",
        "red: to = 0602",
        "red passes",
    ]
    shutil.copy(FIXTURE, RECORD)
    assert "r1.at = 0602" in typed("? r1.at", "replay", FORD, RECORD, "--resume").out


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ('"record": 1', '"record": 3', "bad-record"),
        ('"record": 1, ', "", "bad-record"),
        ('"options": []', '"options": ["snow"]', "unknown-option"),
        ('"step": 3', '"step": 4', "bad-record"),
        ('"back_to": 0', '"back_to": 9', "bad-record"),
        ('{"step": 4,', "{step: 4,", "bad-record"),
        ('"ask": "die"', '"ask": 7', "bad-record"),
        ('"ask": "die"', '"ask": "dye"', "replay-differs"),
        ('"answer": [6]', '"answer": [9]', "replay-differs"),
        ('"answer": [6]', '"answer": [1]', "replay-differs"),
        ('"answer": "0602"', '"answer": {"a": []}', "replay-differs"),
        ('["attack", "r1"]', '["fight"]', "replay-differs"),
        ("map: valley", "map: hill", "unknown-map"),
    ],
)
def test_a_damaged_record(old, new, code):
    text = FIXTURE.read_text()
    assert old in text
    RECORD.write_text(text.replace(old, new))
    result = run("replay", FORD, RECORD, "--json")
    assert (result.status, result.codes) == (1, [code])


@pytest.mark.parametrize("content", [b"", b"\n\n", b"\xff\xfe\x00", b"[1]", b"[" * 100_000])
def test_a_file_that_is_no_record(content):
    RECORD.write_bytes(content)
    assert run("replay", RECORD, "--json").codes == ["bad-record"]


def test_no_such_record():
    assert (run("replay", "nothing").status, run("replay", ".").status) == (2, 2)


def test_any_value_in_any_field_gives_a_diagnostic_or_a_game():
    odd = [
        None,
        True,
        -1,
        1.0,
        1e99,
        "",
        "\0",
        "pass",
        [],
        [[]],
        [None],
        {},
        {"a": 1},
        ["move", []],
    ]
    random = Random(0)
    for _ in range(60):
        lines = [json.loads(line) for line in FIXTURE.read_text().splitlines()]
        lines[0]["ruleset"] = str(FORD)
        line = random.choice(lines)
        line[random.choice(["answer", *line])] = random.choice(odd)
        RECORD.write_text("".join(json.dumps(each) + "\n" for each in lines))
        assert "internal" not in run("replay", RECORD, "--json").codes, line
