"""A file is written whole or not at all, and stays the file that it was."""

import errno
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from hexlex.files.writing import create_file, write_file
from support import FORD, run

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


@contextmanager
def room_for(size):
    """The system refuses to make any file longer, much as a full disk would."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command", [("map", FORD, "--out"), ("book", FORD, "--out"), ("test", FORD, "--junit")]
)
def test_a_command_that_runs_out_of_room_changes_nothing(command):
    assert run(*command, "old").status == 0
    before = contents()
    for name in ("old", "new"):
        with room_for(100):
            result = run(*command, name)
        assert (result.status, f"`{name}`: File too large" in result.err) == (1, True)
    assert contents() == before


def test_nor_does_one_that_makes_new_files():
    run("play", FORD, "--random", "all", "--seed", 1, "--record", "game.jsonl")
    Path("map.csv").write_text("clear,woods\nclear,clear\n")
    before = contents()
    for command in (
        ("new", "mine"),
        ("import", "map.csv", "--out", "map.yaml"),
        ("replay", "game.jsonl", "--example", "1..2", "--out", "example.yaml"),
    ):
        with room_for(20):
            assert "File too large" in run(*command).err
    assert contents() == before


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_links_and_permissions_are_kept(link):
    real, other = Path("real"), Path("other")
    real.write_bytes(b"the old text")
    real.chmod(0o640)
    link(real, other)
    with room_for(50), pytest.raises(OSError, match="too large"):
        write_file(other, b"x" * 60)
    assert real.read_bytes() == b"the old text"
    write_file(other, b"new")
    assert contents() == {real: b"new", other: b"new"}
    assert (real.samefile(other), real.stat().st_mode & 0o777) == (True, 0o640)


def test_a_new_file_has_the_usual_permissions_and_takes_no_other_s_place():
    Path("usual").touch()
    write_file(Path("written"), b"1")
    create_file(Path("created"), b"2")
    with pytest.raises(FileExistsError):
        create_file(Path("created"), b"3")
    assert len({path.stat().st_mode for path in contents()}) == 1
    assert Path("created").read_bytes() == b"2"


def test_a_file_that_cannot_be_renamed_over_is_written_in_place(monkeypatch):
    def mounted(*paths):
        raise OSError(errno.EBUSY, "Device or resource busy")

    Path("file").write_bytes(b"the old text")
    monkeypatch.setattr(Path, "replace", mounted)
    write_file(Path("file"), b"new")
    assert contents() == {Path("file"): b"new"}


def test_a_named_pipe():
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        write_file(Path("pipe"), b"text")
        assert pipe.read() == b"text"


def test_standard_output_that_is_a_pipe_or_is_added_to_a_file():
    script = "from hexlex.files.writing import *; write_file(Path('/dev/stdout'), b'2'); print(3)"
    assert subprocess.check_output([sys.executable, "-c", script]) == b"23\n"
    Path("log").write_text("1")
    with Path("log").open("a") as log:
        subprocess.run([sys.executable, "-c", script], stdout=log, check=True)
    assert Path("log").read_text() == "123\n"
