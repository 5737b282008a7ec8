"""Commands that are offered for pasting, and what a shell may do to the standard streams."""

import io
import shlex
import sys
from types import SimpleNamespace

import pytest

from hexlex.cli import main
from hexlex.core.shells import command_line
from support import run, write_ruleset

RULES = """
    enum Side = 東軍, 西軍
    [1] T
    procedure play():
        choose side from Side by 東軍
        victory side
"""


@pytest.mark.parametrize(
    ("word", "on_windows"),
    [
        ("関ヶ原", "関ヶ原"),
        (r"C:\games\ford", r"C:\games\ford"),
        ("Napoleon's war", '"Napoleon\'s war"'),
        ("move(b1, @0101)", '"move(b1, @0101)"'),
        ("", '""'),
        ("$(x)'s", "'$(x)''s'"),
        ('f("a")', "'f(\"a\")'"),
    ],
)
def test_words_are_quoted_for_the_shell_at_hand(monkeypatch, word, on_windows):
    monkeypatch.setattr(sys, "platform", "linux")
    assert shlex.split(command_line("a", word)) == ["a", word]
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line("a", word) == f"a {on_windows}"


@pytest.mark.parametrize("code_page", ["utf-8", "cp932", "cp1252"])
@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_piped_lines_are_read_as_they_were_saved(make_ruleset, monkeypatch, code_page, saved):
    def pipe(text):
        buffer = io.BufferedReader(io.BytesIO(text.encode(saved)))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(buffer, code_page))

    folder = make_ruleset(RULES)
    pipe('1 + 1\r\n"{西軍}の勝ち"\r\n')
    result = run("repl", folder)
    assert (result.status, result.out.splitlines()[-1]) == (0, '"西軍の勝ち"')
    pipe("西軍\r\n")
    assert "東軍 chooses 西軍" in run("play", folder, "--no-record").out


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_a_stream_may_be_closed(make_ruleset, monkeypatch, stream):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr(sys, stream, None)
    assert main(["repl", str(make_ruleset(RULES))]) == 0
    assert main(["check", "absent"]) == 2
    getattr(sys, stream).close()


def test_a_loop_of_links_is_a_path_that_cannot_be_written(make_ruleset, tmp_path):
    (loop := tmp_path / "loop").symlink_to("loop")
    assert run("new", loop, "--json").codes == ["unwritable"]
    assert "error[exists]" in run("play", make_ruleset(RULES), "--record", loop).err


def test_wildcards_are_expanded_where_the_shell_does_not(tmp_path, monkeypatch):
    for name in ("[a]/one", "[a]/two", "a/three"):
        write_ruleset(tmp_path / name, "[1] T\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hexlex.cli.options.sys", SimpleNamespace(platform="win32"))
    files = ["[a]/one/rules/main.rules", "[a]/two/rules/main.rules"]
    assert run("fmt", "[a]/*/rules/*.rules", "--json").json["unchanged"] == files
    assert run("test", "[a]/*").status == 0
    assert run("test", "b/*").status == 2
