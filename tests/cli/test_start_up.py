"""What happens before a command begins."""

import subprocess
import sys

import pytest

from hexlex.syntax.grammar import _cache_file
from support import tidy

# Ctrl-C comes as a module is imported, or inside a class's `__set_name__` at that moment.
INTERRUPTED = tidy("""
    import sys

    class Interrupting:
        def __set_name__(self, owner, name):
            raise KeyboardInterrupt

        def find_spec(self, name, *more):
            if name == sys.argv[1]:
                if sys.argv[2] == "in a class":
                    type("Any", (), {"field": self})
                raise KeyboardInterrupt

    sys.meta_path.insert(0, Interrupting())
    from hexlex.cli import main
    sys.exit(main(["list"]))
""")


@pytest.mark.parametrize("module", ["hexlex.core", "click", "hexlex.cli.commands"])
@pytest.mark.parametrize("where", ["plainly", "in a class"])
def test_ctrl_c_while_it_loads_is_quiet(module, where):
    done = subprocess.run([sys.executable, "-c", INTERRUPTED, module, where], capture_output=True)
    assert (done.returncode, done.stderr.strip()) == (130, b"")


@pytest.mark.parametrize("variable", ["XDG_CACHE_HOME", "LOCALAPPDATA"])
def test_only_an_absolute_cache_folder_is_obeyed(variable, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.delenv(name, raising=False)
    for home, given, folder in [
        (tmp_path / "home", tmp_path / "given", tmp_path / "given" / "hexlex"),
        (tmp_path / "home", "relative", tmp_path / "home" / ".cache" / "hexlex"),
        ("relative", "relative", None),
    ]:
        for name, value in {"HOME": home, "USERPROFILE": home, variable: given}.items():
            monkeypatch.setenv(name, str(value))
        assert _cache_file().startswith(str(folder)) if folder else _cache_file() is None
    assert not (tmp_path / "relative").exists()
