import io
import shutil

import pytest

pytest.register_assert_rewrite("support")

from support import FORD, Game, run, write_ruleset  # noqa: E402


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    for name in ("HEXLEX_DEBUG", "FORCE_COLOR", "NO_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def make_ruleset(tmp_path_factory):
    """`write_ruleset` into a new folder."""
    return lambda *texts, **more: write_ruleset(tmp_path_factory.mktemp("ruleset"), *texts, **more)


@pytest.fixture(scope="session")
def make_game(make_ruleset):
    """A `Game` of some rules. `position` is a scenario's text, and `board` its map's."""

    def make(rules, position=None, board=None, files=None, manifest="", options=(), **limits):
        files = dict(files or {})
        if board:
            files["maps/board.yaml"] = board
        if position:
            files["scenarios/start.yaml"] = position
        folder = make_ruleset(rules, files, manifest)
        return Game(folder, "start" if position else None, options, **limits)

    return make


@pytest.fixture
def typed(monkeypatch):
    """Runs a command with these lines, parted by `;`, as what the player types."""

    def run_with(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(lines.replace(";", "\n") + "\n"))
        return run(*arguments)

    return run_with


@pytest.fixture
def ford(tmp_path):
    """A copy of the tutorial game, to change."""
    return shutil.copytree(FORD, tmp_path / "ford")


@pytest.fixture
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
