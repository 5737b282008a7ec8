"""A ruleset reads nothing outside its folder, and cannot control the terminal."""

import os

import pytest

import hexlex
from support import faults, run, write_files, write_ruleset

TABLE = '[1] T\ntable t(n: int) -> int from "{}"'
ESCAPE = "\x1b]0;title\x07\x1b[2J\x9b\u202e"
YAML_ESCAPE = r"\e]0;title\a\e[2J\x9b\u202e"


@pytest.fixture(autouse=True)
def _records_go_elsewhere(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("records"))


@pytest.fixture
def outside(tmp_path):
    files = {"t.csv": "n,v\n1,1", "private.rules": "[9] S", "private.yaml": "areas: [a]"}
    return write_files(tmp_path / "outside", files)


@pytest.mark.parametrize("path", ["../outside/t.csv", "{}/t.csv", "link.csv", "door/t.csv"])
def test_a_table_stays_in_the_folder(tmp_path, outside, path):
    folder = write_ruleset(tmp_path / "game", TABLE.format(path.format(outside)))
    (folder / "link.csv").symlink_to(outside / "t.csv")
    (folder / "door").symlink_to(outside)
    assert faults(folder) == [("rules/main.rules", 2, "outside-folder")]


@pytest.mark.parametrize("subfolder", ["rules", "maps", "scenarios", "examples"])
def test_a_linked_folder_is_not_even_listed(tmp_path, outside, subfolder):
    folder = write_ruleset(tmp_path / "game")
    (folder / subfolder).symlink_to(outside)
    (found,) = hexlex.check(folder)
    assert found.code == "outside-folder"
    assert "private" not in str(found)


@pytest.mark.parametrize("name", ["maps/m.yaml", "counters.yaml", "scenarios/s.yaml"])
def test_a_linked_file_is_not_read(tmp_path, outside, name):
    folder = write_ruleset(tmp_path / "game")
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).symlink_to(outside / "private.yaml")
    assert faults(folder) == [(name, 1, "outside-folder")]


def test_a_link_within_the_folder_is_followed(make_ruleset):
    folder = make_ruleset(TABLE.format("link.csv"), {"t.csv": "n,v\n1,7"})
    (folder / "link.csv").symlink_to("t.csv")
    assert hexlex.load(folder).explain("t(1)").value == 7


@pytest.mark.parametrize("name", ["ruleset.yaml", "rules/more.rules", "counters.yaml", "t.csv"])
@pytest.mark.parametrize("oddity", ["pipe", "loop"])
def test_what_is_no_file_is_refused_without_waiting(make_ruleset, name, oddity):
    folder = make_ruleset(TABLE.format("t.csv"), {"t.csv": "n,v\n1,1"})
    (path := folder / name).unlink(missing_ok=True)
    if oddity == "pipe":
        os.mkfifo(path)
    else:
        path.symlink_to(path)
    assert [code for *_, code in faults(folder)] in (["unreadable"], ["missing-file"])


@pytest.mark.parametrize("path", ["", ".", "a\0b", "a" * 300, "a" * 300 + "/b", "a/" * 5000])
def test_impossible_paths(make_ruleset, path):
    ((*_, code),) = faults(make_ruleset(TABLE.format(path)))
    assert code in ("unreadable", "missing-file")


@pytest.mark.parametrize(
    "command",
    [
        ["check"],
        ["list"],
        ["test"],
        ["test", "--coverage"],
        ["cite", "1"],
        ["explain", "f()", "--seed", "1"],
        ["explain", "f()", "--seed", "1", "--json"],
        ["odds", "f()"],
        ["simulate", "--position", "start", "--games", "1", "--seed", "1"],
    ],
    ids=" ".join,
)
def test_control_characters_never_reach_the_terminal(make_ruleset, command):
    rules = f"""
        [1] Title {ESCAPE}
        > Prose {ESCAPE}
        assumed: Why {ESCAPE}
        procedure f() -> text:
            roll x = d2
            note "{ESCAPE}"
            return "{ESCAPE}"
        procedure play(): note unknown("{ESCAPE}")
    """
    step = "{do: f(), dice: [1], expect: {it: a}}"
    files = {
        "scenarios/start.yaml": f'title: "{YAML_ESCAPE}"',
        "examples/e.yaml": f'title: "{YAML_ESCAPE}"\nsteps: [{step}]',
        "rules/\x1b[2J.yaml": "",
    }
    folder = make_ruleset(rules, files, f'options: {{mud: "{YAML_ESCAPE}"}}')
    result = run(command[0], folder, *command[1:])
    shown = result.out + result.err
    assert "[2J" in shown
    assert not set(shown) & set("\x1b\x07\x9b\u202e")
