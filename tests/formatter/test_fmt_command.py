"""`hexlex fmt`: which files it takes, what it reports, and that it never harms one."""

import codecs
import errno
import os

import pytest

from support import run, write_files, write_ruleset

UNTIDY, TIDY = "[1] 森の表\nrule f( )->int=1", "[1] 森の表\n\nrule f() -> int = 1\n"


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_check_changes_nothing_and_fmt_then_satisfies_it(here):
    write_ruleset(here / "game", UNTIDY, {"rules/other.rules": TIDY})
    before = contents(here)
    checked = run("fmt", "game", "--check")
    assert (checked.status, contents(here)) == (1, before)
    assert checked.out == "would change game/rules/main.rules\n1 file would change, 1 in order\n"
    done = run("fmt", "game", "--json")
    assert (done.status, done.json) == (
        0,
        {
            "changed": ["game/rules/main.rules"],
            "unchanged": ["game/rules/other.rules"],
            "diagnostics": [],
        },
    )
    assert contents(here) == before | {"main.rules": TIDY.encode()}
    assert run("fmt", "game", "--check").status == 0


def test_a_file_with_errors_is_left_and_the_others_are_done(here):
    broken = "[2] T\nrule  g( -> int = 1\nrule  h() -> int = 1 +"
    write_ruleset(here, UNTIDY, {"rules/broken.rules": broken})
    result = run("fmt", "--json")
    places = [(each["file"], each["line"]) for each in result.json["diagnostics"]]
    assert (result.status, places) == (1, [("rules/broken.rules", 2), ("rules/broken.rules", 3)])
    assert contents(here / "rules") == {
        "main.rules": TIDY.encode(),
        "broken.rules": broken.encode(),
    }
    assert "1 left alone because of errors" in run("fmt").out


def test_which_files_are_taken(here):
    write_ruleset(here / "games" / "base", UNTIDY)
    write_ruleset(here / "games" / "more", UNTIDY, manifest="extends: base")
    write_ruleset(here / "games" / ".hidden", UNTIDY)
    write_files(here, {"games/udev/60-disk.rules": "KERNEL==sda", "lone.rules": UNTIDY})

    def taken(*paths):
        return run("fmt", "--check", "--json", *paths).json["changed"]

    base, more = "games/base/rules/main.rules", "games/more/rules/main.rules"
    assert taken() == ["lone.rules", base, more]
    assert taken("games/more") == taken("games/more/ruleset.yaml") == [more]
    assert taken("games/base/rules") == taken(base, "games/base") == [base]
    assert len(run("fmt", "--check", "--json", "patton").json["unchanged"]) > 5


@pytest.mark.parametrize("path", ["absent", "empty", "notes.txt", "absent.rules"])
def test_nothing_to_format(here, path):
    write_files(here, {"notes.txt": "", "empty/a.txt": "", "a.rules": UNTIDY})
    assert run("fmt", "a.rules", path).status == 2
    assert (here / "a.rules").read_text("utf-8") == UNTIDY


@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\n"),
        (b"", "cp932", "\r\n"),
    ],
)
def test_a_file_is_saved_as_it_was(here, mark, encoding, line_end):
    def saved(text):
        return mark + text.replace("\n", line_end).encode(encoding)

    write_ruleset(here, files={"rules/a.rules": saved(UNTIDY)}, manifest="encoding: shift_jis")
    path = here / "rules" / "a.rules"
    path.chmod(0o640)
    assert run("fmt", "rules/a.rules").status == 0
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (saved(TIDY), 0o640)
    assert run("fmt", "--check").status == 0


def test_a_full_disk_leaves_the_file_whole(here, monkeypatch):
    def fail(handle):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    write_ruleset(here, UNTIDY)
    monkeypatch.setattr(os, "fsync", fail)
    result = run("fmt", "--json")
    assert (result.status, result.codes) == (1, ["unwritable"])
    assert contents(here / "rules") == {"main.rules": UNTIDY.encode()}


def test_a_link_is_followed_only_within_the_ruleset(here):
    write_files(here, {"outside.rules": UNTIDY})
    game = write_ruleset(here / "game", TIDY, {"parts/inside.txt": UNTIDY})
    (game / "rules" / "out.rules").symlink_to(here / "outside.rules")
    (game / "rules" / "in.rules").symlink_to(game / "parts" / "inside.txt")
    assert run("fmt", "game", "--json").codes == ["outside-folder"]
    assert (here / "outside.rules").read_text("utf-8") == UNTIDY
    assert (game / "rules" / "in.rules").is_symlink()
    assert (game / "parts" / "inside.txt").read_text("utf-8") == TIDY


def test_a_file_is_not_made_unreadable(here):
    saved = f"rule f()->int={'1+' * 40}1\n# encoding: windows-1250\n[1] Plzeň\n".encode("cp1250")
    write_ruleset(here, files={"rules/a.rules": saved})
    assert "encoding" not in run("check", ".", "--json").codes
    assert run("fmt", "--check", "--json").codes == run("fmt", "--json").codes == ["encoding"]
    assert contents(here / "rules") == {"a.rules": saved}


@pytest.mark.skipif(os.name != "posix" or os.getuid() != 0, reason="only root can change owners")
def test_a_file_keeps_its_owner(here):
    path = write_ruleset(here, UNTIDY) / "rules" / "main.rules"
    os.chown(path, 1234, 5678)
    assert run("fmt").status == 0
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)


def test_a_missing_file_is_not_taken_for_a_ruleset(here):
    assert run("fmt", "absent.rules", "--json").codes == ["missing-file"]
