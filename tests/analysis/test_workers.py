"""`simulate` when a worker, a scheduler or the command itself is lost."""

import logging
import multiprocessing
import subprocess
import sys
from contextlib import nullcontext
from subprocess import PIPE

import pytest

import hexlex
from hexlex.analysis.simulation import cluster, parallel
from hexlex.core.diagnostics import error
from support import FORD, run, tidy

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


CLUSTER = tidy("""
    import sys, distributed
    cluster = distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp://",
        processes=False,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        local_directory=".",
    )
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
""")


@pytest.fixture
def dask():
    """A scheduler and one worker, in a process that a test can kill."""
    pytest.importorskip("distributed")
    with subprocess.Popen([sys.executable, "-c", CLUSTER], stdin=PIPE, stdout=PIPE) as process:
        yield process
        process.kill()


def simulate(dask, *flags):
    address = dask.stdout.readline().decode().strip()
    return run("simulate", FORD, "--games", 2000, "--cluster", address, *flags)


def after_the_first_batch(monkeypatch, deed):
    results = cluster._results

    def first_then(*arguments):
        batches = results(*arguments)
        yield next(batches)
        deed()
        yield from batches

    monkeypatch.setattr(cluster, "_results", first_then)


def test_a_worker_with_other_code_plays_nothing(dask, monkeypatch):
    task = cluster._Task
    monkeypatch.setattr(cluster, "_Task", lambda digest, *rest: task("another", *rest))
    result = simulate(dask, "--json")
    assert (result.status, result.codes, "games" in result.json) == (1, ["worker-version"], False)


def test_a_lost_scheduler_costs_only_the_unfinished_games(dask, monkeypatch, caplog):
    logging.getLogger("distributed").addHandler(caplog.handler)
    after_the_first_batch(monkeypatch, dask.kill)
    try:
        result = simulate(dask, "--json")
    finally:
        logging.getLogger("distributed").removeHandler(caplog.handler)
    assert (result.status, result.codes, result.err) == (1, ["cluster-lost"], "")
    assert 10 <= result.json["games"] == sum(result.json["wins"].values()) < 2000
    assert not [each for each in caplog.records if each.exc_info]


def test_so_does_a_killed_process(monkeypatch):
    others = set(multiprocessing.active_children())

    def kill_one(done):
        for worker in list(set(multiprocessing.active_children()) - others)[:1]:
            worker.kill()

    monkeypatch.setattr("hexlex.cli.commands.simulate.progress", lambda *_: nullcontext(kill_one))
    result = run("simulate", FORD, "--games", 2000, "--jobs", 2, "--json")
    assert (result.status, result.codes) == (1, ["worker-died"])
    assert 10 <= result.json["games"] < 2000


def test_the_api_keeps_the_finished_games_too(monkeypatch):
    lost = error("worker-died", "a worker was lost", None, "run it again")

    def one_batch(simulation, jobs):
        yield next(parallel.play_here(simulation))
        raise lost

    monkeypatch.setattr("hexlex.analysis.simulation.running.play_in_processes", one_batch)
    games = hexlex.load(FORD).simulate(games=2000, jobs=2)
    assert 0 < games.games < 2000
    assert [each.code for each in games.diagnostics] == ["worker-died"]


@pytest.mark.parametrize(
    ("jobs", "games", "platform", "count"),
    [(62, 100, "win32", 61), (62, 100, "linux", 62), (8, 3, "win32", 3)],
)
def test_no_more_processes_than_the_system_or_the_games_allow(jobs, games, platform, count):
    assert parallel.process_count(jobs, games, platform) == count


def test_workers_end_when_the_command_is_killed():
    script = tidy("""
        import multiprocessing, os, sys
        from hexlex.cli import main

        def killed(workers):
            print(len(multiprocessing.active_children()), flush=True)
            os._exit(9)

        import concurrent.futures
        concurrent.futures.as_completed = killed
        main(sys.argv[1:])
    """)
    command = [sys.executable, "-c", script, "simulate", FORD, "--jobs", "2"]
    # The workers share its output, which therefore ends only when they all have.
    done = subprocess.run(command, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout.strip()) == (9, b"2")
