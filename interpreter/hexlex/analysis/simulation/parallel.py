"""Spreading random games over this process or several, in batches that any worker can play."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread

import yaml

from hexlex.analysis.simulation.end_values import check_expressions
from hexlex.analysis.simulation.games import Manner, Played, RandomGames, play_one
from hexlex.analysis.simulation.seen import Seen
from hexlex.checker import ir
from hexlex.core.diagnostics import error
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.files.ruleset import MANIFEST
from hexlex.loading.position import Position, layered_position, position_document
from hexlex.loading.ruleset import LoadedRuleset

_LARGEST_BATCH = 10
_MOST_PROCESSES_ON_WINDOWS = 61  # Python's pool refuses more.
_ONE_AT_A_TIME = Lock()


@dataclass(frozen=True)
class Job:
    """All that a worker needs, the ruleset's own text included: it may not share our disk."""

    files: tuple[tuple[str, str], ...]
    root: str
    options: frozenset[str]
    limits: Limits
    layers: tuple[str, ...]
    seed: int
    games: int  # A worker keeps what it has `Seen` for a job, so other games must be another job.
    most_answers: int
    of: tuple[str, ...]
    manner: Manner


def job_of(simulation: RandomGames) -> Job:
    position = simulation.position
    # The folders are numbered from the one that extends no other, and lie side by side.
    folders = position.ruleset.files.folders
    files = [
        (
            f"{number}/{relative}",
            _extending(source.text, f"../{number - 1}") if relative == MANIFEST else source.text,
        )
        for number, folder in enumerate(folders)
        for relative, source in folder.sources.items()
    ]
    return Job(
        tuple(files),
        str(len(folders) - 1),
        position.program.active_rules.options,
        position.ruleset.limits,
        tuple(each.span.source.text for each in position.layers),
        simulation.seed,
        simulation.asked,
        simulation.most_answers,
        simulation.of,
        simulation.manner,
    )


def _extending(manifest: str, base: str) -> str:
    """Works on YAML's nodes, since loading the text would retype its other values."""
    root = yaml.compose(manifest, yaml.SafeLoader)
    assert root
    for key, value in root.value:
        if key.value == "extends":
            value.tag, value.value = "tag:yaml.org,2002:str", base
    text: str = yaml.serialize(root)
    return text


@lru_cache(maxsize=2)
def _unpacked(job: Job) -> tuple[Position, list[ir.Expression], Seen]:
    with TemporaryDirectory(prefix="hexlex-") as name:
        folder = Path(name).resolve()
        for relative, text in job.files:
            path = (folder / relative).resolve()
            if path.is_relative_to(folder):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
        ruleset = LoadedRuleset(folder / job.root, job.options, job.limits).require_sound()
        layers = [position_document(ruleset, Source("position", text)) for text in job.layers]
        position = layered_position(ruleset, layers)
        return position, check_expressions(position, job.of), Seen(position)


def play_batch(numbers: range, job: Job) -> list[Played]:
    # Threads of one worker would otherwise compile into the same namespaces at once.
    with _ONE_AT_A_TIME:
        position, of, seen = _unpacked(job)
        return [
            play_one(position, job.seed, number, job.most_answers, of, seen, job.manner)[0]
            for number in numbers
        ]


def batches_of(games: int, workers: int, *, are_slow: bool = False) -> list[range]:
    size = max(1, min(1 if are_slow else _LARGEST_BATCH, games // (workers * 4)))
    return [range(first, min(first + size, games + 1)) for first in range(1, games + 1, size)]


def play_here(simulation: RandomGames) -> Generator[list[Played], None, None]:
    position = simulation.position
    of, seen = check_expressions(position, simulation.of), Seen(position)
    for number in range(1, simulation.asked + 1):
        yield [
            play_one(
                position,
                simulation.seed,
                number,
                simulation.most_answers,
                of,
                seen,
                simulation.manner,
            )[0]
        ]


def play_in_processes(simulation: RandomGames, jobs: int) -> Generator[list[Played], None, None]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
    from multiprocessing import active_children

    job, others = job_of(simulation), set(active_children())
    jobs = process_count(jobs, simulation.asked, sys.platform)
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        with _holding_interrupts():
            futures = [
                pool.submit(play_batch, numbers, job)
                for numbers in batches_of(
                    simulation.asked, jobs, are_slow=bool(simulation.computer)
                )
            ]
        for future in as_completed(futures):
            yield future.result()
    except BrokenExecutor:
        message = "a worker process was killed"
        raise error("worker-died", message, None, "try fewer `--jobs`") from None
    finally:
        workers = set(active_children()) - others
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.terminate()


def process_count(jobs: int, games: int, platform: str) -> int:
    return min(jobs, games, _MOST_PROCESSES_ON_WINDOWS if platform == "win32" else jobs)


@contextmanager
def _holding_interrupts() -> Iterator[None]:
    """Workers that start meanwhile inherit this, so Ctrl-C cannot catch one half started."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when that does, even if it is killed."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()
