import io
import shutil

import pytest

from support import FORD, run


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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
