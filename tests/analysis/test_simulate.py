"""`hexlex simulate`."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from hexlex.analysis.intervals import wilson_interval
from hexlex.analysis.simulation import parallel
from hexlex.core.data import RULESETS
from hexlex.runtime.subsets.search import SubsetSearch
from support import FORD, run, tidy, write_files

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")

START = """
enum Side = north, south
var n: int = 0
[1] Play
procedure play():
    roll die = d6
    set n = die
    offer go to north once finish when n != 0
    victory north if die <= 2 else south
[2] Going
action go(way from 1..3) by north:
    do arrive(way)
"""
ARRIVE = "procedure arrive(way: int):\n    "
FAULTS = {
    "conflict": ARRIVE
    + "set n = cost(way)\nrule cost(way: int) -> int = 1\n"
    + "[3] A\noverride cost(way) to 2 when way == 3\n[4] B\noverride cost(way) to 3 when n == 6",
    "gap": ARRIVE + "match n:\n        case 1..5: pass",
    "invariant": ARRIVE + "set n += way\nalways n < 9",
    "dead-end": ARRIVE + "choose some xs from 1..2 by north where count(xs) > n - 4",
    "endless": ARRIVE + "while n == 6:\n        roll again = d6",
    "limit": ARRIVE + "while n == 6: pass",
    # These arise between two answers, as the random player looks for one.
    "unknown among options": ARRIVE + 'pass\nforbid go(way) when way == 3 and unknown("this")',
    "dead-end among many": ARRIVE + "choose some xs from 1..9 by north where count(xs) > n + 3",
    "dead-end by order": ARRIVE + "choose some xs from 1..9 by north where item(xs, n + 4) != none",
}


@pytest.mark.parametrize("name", FAULTS)
def test_each_fault_is_found_and_its_record_reproduces_it(make_ruleset, name):
    folder, code = make_ruleset(START + FAULTS[name]), name.split()[0]
    limit = ["--limit", "steps=50000"]
    result = run("simulate", folder, "--games", 100, "--max-length", 50, *limit, "--json")
    (fault,) = result.json["faults"]
    assert (result.status, fault["code"]) == (1, code)
    assert fault["games"] + sum(result.json["wins"].values()) == 100
    again = run("replay", fault["record"], *limit, "--json")
    assert (again.status, again.codes, again.json["verified"]) == (1, [code], True)
    assert again.json["diagnostics"][0]["message"] == fault["message"]
    assert f"error[{code}]" in run("replay", fault["record"], *limit).err


def test_a_dead_end_that_was_recorded_between_two_answers_still_verifies(make_ruleset, monkeypatch):
    """The first release's machine left a dead end among many options for the player to find."""
    folder = make_ruleset(START + FAULTS["dead-end among many"])
    with monkeypatch.context() as earlier:
        earlier.setattr(SubsetSearch, "require_one", lambda self: None)
        (fault,) = run("simulate", folder, "--json").json["faults"]
    again = run("replay", fault["record"], "--json")
    assert (again.codes, again.json["verified"]) == (["dead-end"], True)


def test_a_player_who_can_neither_act_nor_pass_is_a_dead_end(make_ruleset):
    rules = START.replace("n != 0", "n != 6") + ARRIVE + "pass\nforbid go(way) when n == 6"
    (fault,) = run("simulate", make_ruleset(rules), "--json").json["faults"]
    assert run("replay", fault["record"], "--json").codes == ["dead-end"]


@pytest.mark.parametrize("name", ["gap", "unknown among options"])
def test_the_record_of_a_mended_fault_verifies(make_ruleset, name):
    (fault,) = run("simulate", make_ruleset(START + FAULTS[name]), "--json").json["faults"]
    assert run("replay", make_ruleset(START + ARRIVE + "pass"), fault["record"]).status == 0


def test_the_report_outlives_a_record_that_cannot_be_saved(make_ruleset):
    Path("file").touch()
    result = run("simulate", make_ruleset(START + FAULTS["gap"]), "--save", "file/faults")
    assert "error[gap]" in result.out
    assert "no record was saved" in result.out


def test_wins_lengths_and_unused_sections(make_ruleset):
    rules = START + ARRIVE + "if n == 7: do rest()\n[3] Rest\nprocedure rest(): pass"
    found = run("simulate", make_ruleset(rules), "--games", 900, "--json").json
    # North wins a third of the games: 300, with a standard deviation of 14.
    assert abs(found["wins"]["north"] - 300) < 45
    low, high = found["intervals"]["north"]
    assert high - low == pytest.approx(2 * 1.96 * (2 / 9 / 900) ** 0.5, rel=0.05)
    assert found["lengths"] == {"shortest": 2, "median": 2, "mean": 2, "longest": 2}
    assert (found["unused_sections"], found["faults"]) == (["3"], [])


@pytest.mark.parametrize(("count", "total"), [(81, 263), (0, 20), (1, 29), (29, 29)])
def test_an_interval_ends_where_the_score_test_begins_to_reject(count, total):
    low, high = wilson_interval(count, total)
    assert low <= count / total <= high
    for end in {low, high} - {0, 1}:
        score = abs(count / total - end) / (end * (1 - end) / total) ** 0.5
        assert score == pytest.approx(1.959964)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp://",
        processes=False,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        local_directory=str(tmp_path_factory.mktemp("dask")),
    ) as started:
        yield started.scheduler_address


@pytest.mark.parametrize("base", [None, "relative", "absolute", "a path to a bundled one"])
def test_a_seed_gives_one_result_however_the_work_is_spread(base, cluster, tmp_path):
    ruleset, games = FORD, 24
    if base:
        ruleset, target = tmp_path / "variant", FORD
        rules = "[9] Tired\nalways not any(u.reduced and u.side == blue for u in Unit)"
        if "bundled" in base:
            target, rules, games = RULESETS / "napoleon", "[extra] Nothing", 3
        extends = target if base == "absolute" else os.path.relpath(target, ruleset)
        manifest = f"language: 1\nname: variant\ntitle: 1.10\nextends: {extends}"
        write_files(ruleset, {"ruleset.yaml": manifest, "rules/9.rules": rules})
    results = []
    for spread in ([], ["--jobs", 2], ["--cluster", cluster]):
        flags = ["--games", games, "--seed", 7, "--of", "count(Place)", "--json", *spread]
        found = run("simulate", ruleset, *flags).json
        for fault in found["faults"]:
            fault["record"] = Path(fault["record"]).read_text()
        results.append(found)
    assert results[0] == results[1] == results[2]
    assert results[0]["games"] == games
    assert bool(results[0]["faults"]) == (base in ("relative", "absolute"))


def test_a_cluster_address_that_is_none():
    pytest.importorskip("distributed")
    assert run("simulate", FORD, "--cluster", "nonsense://", "--json").codes == ["no-cluster"]


def test_an_interrupt_reports_the_finished_games(monkeypatch):
    expected, play_one = run("simulate", FORD, "--games", 5, "--json").json, parallel.play_one

    def interrupted(position, seed, number, *more):
        if number == 6:
            raise KeyboardInterrupt
        return play_one(position, seed, number, *more)

    monkeypatch.setattr(parallel, "play_one", interrupted)
    result = run("simulate", FORD, "--games", 50, "--json")
    assert (result.status, result.json) == (130, expected | {"interrupted": True})


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_stops_the_processes_and_reports():
    # As a terminal does, it signals the whole group: here, once the first games have come in.
    script = tidy("""
        import contextlib, importlib, os, signal, sys
        from hexlex.cli import main

        def ctrl_c(done):
            os.killpg(0, signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        command = importlib.import_module("hexlex.cli.commands.simulate")
        command.progress = lambda *_: contextlib.nullcontext(ctrl_c)
        sys.exit(main(sys.argv[1:]))
    """)
    command = [sys.executable, "-c", script, "simulate", FORD, "--games", "20000", "--jobs", "2"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", start_new_session=True)
    assert (result.returncode, result.stderr) == (128 + signal.SIGINT, "")
    assert result.stdout.startswith("10 random games")
    assert "Stopped early" in result.stdout


@pytest.mark.parametrize(
    ("name", "games"), [(FORD, 50), ("napoleon", 5), ("aslsk3", 5), ("patton", 2)]
)
def test_random_games_end_without_a_fault(name, games):
    found = run("simulate", name, "--games", games, "--json").json
    assert (found["faults"], found["undecided"]) == ([], 0)
    assert sum(found["wins"].values()) + found["draws"] == games


HEAVY = START + ARRIVE + "while true:\n        roll again = d6\n        for i in 1..2000: pass"


def test_a_game_of_heavy_steps_is_cut_off_by_its_total_work(make_ruleset):
    """Each answer costs 2,000 steps or more, so 50,000 are spent within 30 answers."""
    folder, limit = make_ruleset(HEAVY), ["--limit", "game_steps=50000"]
    (fault,) = run("simulate", folder, "--games", 3, *limit, "--json").json["faults"]
    assert (fault["code"], "`game_steps`" in fault["suggestion"]) == ("endless", True)
    assert len(Path(fault["record"]).read_text().splitlines()) < 30
    assert run("replay", fault["record"], *limit, "--json").codes == ["endless"]


def test_so_is_one_that_random_players_play_at_the_terminal(make_ruleset):
    flags = ["--seed", 1, "--limit", "game_steps=50000"]  # With some seeds, north just passes.
    result = run("play", make_ruleset(HEAVY), "--random", "all", *flags)
    assert (result.status, "`game_steps` is 50,000" in result.err) == (1, True)
