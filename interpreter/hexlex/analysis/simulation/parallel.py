"""Spreading random games over this process, several processes, or a Dask cluster."""

from __future__ import annotations

import signal
from collections.abc import Generator
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

import yaml

from hexlex.analysis.simulation.end_values import check_expressions
from hexlex.analysis.simulation.games import Played, Simulation, play_one
from hexlex.checker import ir
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.files.ruleset import MANIFEST
from hexlex.loading.position import Position, layered_position, position_document
from hexlex.loading.ruleset import LoadedRuleset

_LARGEST_BATCH = 10
_SECONDS_TO_CONNECT = 10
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
    most_answers: int
    of: tuple[str, ...]


def _job(simulation: Simulation) -> Job:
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
        simulation.most_answers,
        simulation.of,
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
def _unpacked(job: Job) -> tuple[Position, list[ir.Expression]]:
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
        return position, check_expressions(position, job.of)


def play_batch(numbers: range, job: Job) -> list[Played]:
    # Threads of one worker would otherwise compile into the same namespaces at once.
    with _ONE_AT_A_TIME:
        position, of = _unpacked(job)
        return [play_one(position, job.seed, number, job.most_answers, of)[0] for number in numbers]


def _batches(games: int, workers: int) -> list[range]:
    size = max(1, min(_LARGEST_BATCH, games // (workers * 4)))
    return [range(first, min(first + size, games + 1)) for first in range(1, games + 1, size)]


def play_here(simulation: Simulation) -> Generator[list[Played], None, None]:
    position = simulation.position
    of = check_expressions(position, simulation.of)
    for number in range(1, simulation.asked + 1):
        yield [play_one(position, simulation.seed, number, simulation.most_answers, of)[0]]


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
            try:
                played = future.result()
            except HexlexError:
                raise
            except Exception as failure:  # Dask raises whatever stopped the worker.
                message = f"a worker failed: {type(failure).__name__}: {failure}"
                suggestion = "install this version of hexlex on every worker, and see their logs"
                raise error("worker-died", message, None, suggestion) from None
            yield played
