"""`hexlex test --watch`. In each pause between two looks, the author does the next thing."""

import shutil
from types import SimpleNamespace

import pytest

from support import FORD, run, write_files, write_ruleset

RULES = "[1] T\nrule f() -> int = {}"
EXAMPLE = {"examples/e.yaml": "title: E\nsteps: [{expect: {f(): 1}}]"}
PASSED, FAILED = "1 passed, 0 failed", "0 passed, 1 failed"
BROKEN = "0 passed, 0 failed; 1 ruleset could not be run"
QUIET = None


@pytest.fixture
def watch(monkeypatch):
    """Gives each report that was printed."""

    def start(arguments, *deeds):
        left = list(deeds)

        def pause(seconds):
            if not left:
                raise KeyboardInterrupt
            if deed := left.pop(0):
                deed()

        monkeypatch.setattr("hexlex.cli.watch.time", SimpleNamespace(sleep=pause))
        result = run("test", *arguments, "--watch")
        assert (result.status, result.err.strip()) == (130, "")
        return [each.strip() for each in result.out.split("Watching for changes")[:-1]]

    return start


@pytest.fixture
def folder(tmp_path):
    return write_ruleset(tmp_path / "game", RULES.format(1), EXAMPLE)


def saving(folder, text, name="rules/main.rules"):
    return lambda: write_files(folder, {name: text})


def verdicts(reports):
    return [each.splitlines()[-1] for each in reports]


def test_each_save_is_tested_and_a_broken_one_is_survived(watch, folder):
    saves = [saving(folder, RULES.format(each)) for each in ("22", "1 +", "1")]
    reports = watch([folder], *(deed for each in saves for deed in (each, QUIET, QUIET)))
    assert verdicts(reports) == [PASSED, FAILED, BROKEN, PASSED]
    assert "main.rules changed" in reports[1] and "rules/main.rules:2" in reports[2]


def test_a_save_in_several_steps_is_tested_once(watch, folder):
    steps = [
        (folder / "rules/main.rules").unlink,
        saving(folder, "[1"),
        saving(folder, RULES.format(22)),
    ]
    assert verdicts(watch([folder], *steps, QUIET, QUIET)) == [PASSED, FAILED]


def test_other_files_and_its_own_report_start_nothing(watch, folder):
    deeds = [saving(folder, "x", name) for name in ("notes.md", "rules/.main.rules.swp")]
    assert len(watch([folder, "--junit", folder / "out.xml"], *deeds, QUIET, QUIET)) == 1
    assert (folder / "out.xml").exists()


def test_the_folder_may_go_and_come_back(watch, folder):
    gone, back = (
        lambda: shutil.rmtree(folder),
        lambda: write_ruleset(folder, RULES.format(1), EXAMPLE),
    )
    assert verdicts(watch([folder], gone, QUIET, back, QUIET)) == [PASSED, BROKEN, PASSED]


@pytest.mark.parametrize("name", ["rules/main.rules", "ruleset.yaml"])
def test_an_extended_ruleset_is_watched_even_if_it_starts_broken(watch, folder, name):
    variant = write_ruleset(folder.parent / "variant", "", EXAMPLE, "extends: ../game")
    mend = saving(folder, (folder / name).read_text(), name)
    saving(folder, "{", name)()
    assert verdicts(watch([variant], mend, QUIET)) == [BROKEN, PASSED]


def test_the_report_is_of_every_ruleset(watch, folder):
    other = write_ruleset(folder.parent / "other", RULES.format(1), EXAMPLE)
    reports = watch([folder, other], saving(other, RULES.format(22)), QUIET)
    assert verdicts(reports) == ["2 passed, 0 failed", "1 passed, 1 failed"]


def test_what_cannot_be_watched(tmp_path):
    assert run("test", FORD, "--watch", "--json").codes == ["usage"]
    assert run("test", tmp_path, "--watch").status == 2
