"""Spreading random games over this process, several processes, or a Dask cluster."""

from __future__ import annotations

import os
import signal
from collections.abc import Generator
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from hexlex.analysis.simulation import Played, Simulation, play_one
from hexlex.core.data import RULESETS
from hexlex.core.diagnostics import error
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.runtime.position import Position, layered_position, position_document
from hexlex.runtime.ruleset import LoadedRuleset

_LARGEST_BATCH = 10
_SECONDS_TO_CONNECT = 10


@dataclass(frozen=True)
class Job:
    """All that a worker needs, the ruleset's own text included: it may not share our disk."""

    files: tuple[tuple[str, str], ...]
    root: str
    options: frozenset[str]
    limits: Limits
    layers: tuple[str, ...]
    seed: int
    most_answers: int


def _job(simulation: Simulation) -> Job:
    position = simulation.position
    ruleset = position.ruleset
    root = ruleset.root.resolve()
    folders = {each.root.resolve(): each for each in ruleset.files.folders}
    shipped = {
        path: each for path, each in folders.items() if path == root or path.parent != RULESETS
    }
    top = Path(os.path.commonpath([path.parent for path in shipped]))
    files = [
        (os.path.normpath(path.relative_to(top) / relative).replace(os.sep, "/"), source.text)
        for path, folder in shipped.items()
        for relative, source in folder.sources.items()
    ]
    layers = tuple(each.span.source.text for each in position.layers)
    where = root.relative_to(top).as_posix()
    return Job(
        tuple(files),
        where,
        position.program.edition.options,
        ruleset.limits,
        layers,
        simulation.seed,
        simulation.most_answers,
    )


@lru_cache(maxsize=2)
def _unpacked(job: Job) -> Position:
    with TemporaryDirectory(prefix="hexlex-") as name:
        folder = Path(name).resolve()
        for relative, text in job.files:
            path = (folder / relative).resolve()
            if path.is_relative_to(folder):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
        ruleset = LoadedRuleset(folder / job.root, job.options, job.limits).require_sound()
        return layered_position(
            ruleset, [position_document(ruleset, Source("position", text)) for text in job.layers]
        )


def play_batch(numbers: range, job: Job) -> list[Played]:
    # Threads of one worker would otherwise compile into the same namespaces at once.
    with _ONE_AT_A_TIME:
        position = _unpacked(job)
        return [play_one(position, job.seed, number, job.most_answers)[0] for number in numbers]


_ONE_AT_A_TIME = Lock()


def _batches(games: int, workers: int) -> list[range]:
    size = max(1, min(_LARGEST_BATCH, games // (workers * 4)))
    return [range(first, min(first + size, games + 1)) for first in range(1, games + 1, size)]


def play_here(simulation: Simulation) -> Generator[list[Played], None, None]:
    for number in range(1, simulation.asked + 1):
        yield [play_one(simulation.position, simulation.seed, number, simulation.most_answers)[0]]


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def play_in_processes(simulation: Simulation, jobs: int) -> Generator[list[Played], None, None]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
    from multiprocessing import active_children

    job, others = _job(simulation), set(active_children())
    pool = ProcessPoolExecutor(min(jobs, simulation.asked), initializer=_ignore_interrupts)
    try:
        futures = [
            pool.submit(play_batch, numbers, job) for numbers in _batches(simulation.asked, jobs)
        ]
        for future in as_completed(futures):
            yield future.result()
    except BrokenExecutor:
        raise error(
            "worker-died", "a worker process was killed", None, "try fewer `--jobs`"
        ) from None
    finally:
        workers = set(active_children()) - others
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.terminate()


def play_on_cluster(simulation: Simulation, address: str) -> Generator[list[Played], None, None]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        suggestion = "install hexlex with its extra: `pip install '.[cluster]'`"
        raise error("missing-extra", "`--cluster` needs Dask", None, suggestion) from None
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as failure:
        message = f"no Dask scheduler answers at `{address}`: {failure}"
        raise error(
            "no-cluster", message, None, "give its address, as in tcp://HOST:8786"
        ) from None
    with client:
        batches = _batches(simulation.asked, max(len(client.nthreads()), 1))
        futures = client.map(play_batch, batches, job=_job(simulation), pure=False)
        for future in distributed.as_completed(futures, loop=client.loop):
            yield future.result()
