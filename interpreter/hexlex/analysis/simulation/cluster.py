"""Playing random games on the workers of a Dask scheduler.

A task is only `pickle.loads` and some bytes, and unpickling those plays a batch. So Dask itself
handles none of hexlex's classes: the scheduler needs no hexlex, and a worker that has none, or
another version, fails in its task, where that can be reported.
"""

from __future__ import annotations

import hashlib
import logging
import pickle
import warnings
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any

from hexlex.analysis.simulation.games import Played, RandomGames
from hexlex.analysis.simulation.parallel import batches_of, job_of, play_batch
from hexlex.core.data import GRAMMAR
from hexlex.core.diagnostics import HexlexError, error

_SECONDS_TO_CONNECT = 10
# Each task carries the ruleset, so only so many are handed in at once.
_TASKS_A_WORKER, _FEWEST_TASKS = 4, 64


@cache
def code_digest() -> str:
    """Tells versions apart by their code, since two checkouts can bear one version number."""
    paths = sorted(Path(__file__).parents[2].glob("[!_]*/**/[!.]*.py"), key=Path.as_posix)
    code = b"".join(path.read_bytes() for path in [GRAMMAR, *paths])
    return hashlib.sha256(code.replace(b"\r", b"")).hexdigest()


@dataclass(frozen=True)
class _Task:
    digest: str
    numbers: range
    job: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return _play_if_same_code, (self.digest, self.numbers, self.job)


def _play_if_same_code(digest: str, numbers: range, job: bytes) -> list[Played]:
    if digest != code_digest():
        raise ImportError("its code differs")
    return play_batch(numbers, pickle.loads(job))


def play_on_cluster(simulation: RandomGames, address: str) -> Generator[list[Played], None, None]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        suggestion = "install hexlex with its extra: `pip install '.[cluster]'`"
        raise error("missing-extra", "`--cluster` needs Dask", None, suggestion) from None
    with _without_dask_logs():
        try:
            client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as failure:
            message = f"no Dask scheduler answers at `{address}`: {failure}"
            suggestion = "give its address, as in tcp://HOST:8786"
            raise error("no-cluster", message, None, suggestion) from None
        try:
            yield from _results(distributed, client, simulation)
        except HexlexError:
            raise
        except Exception as failure:  # Dask raises whatever stopped the worker or the connection.
            raise _explained(distributed, failure, client.status == "running", address) from None
        finally:
            with suppress(OSError):
                client.close(timeout=1)


def _results(distributed: Any, client: Any, simulation: RandomGames) -> Iterator[list[Played]]:
    workers, job = max(len(client.nthreads()), 1), pickle.dumps(job_of(simulation))
    futures = (
        client.submit(pickle.loads, pickle.dumps(_Task(code_digest(), numbers, job)), pure=False)
        for numbers in batches_of(simulation.asked, workers)
    )
    first = list(islice(futures, max(workers * _TASKS_A_WORKER, _FEWEST_TASKS)))
    running = distributed.as_completed(first, loop=client.loop)
    del first  # Dask frees a result only when nothing refers to its future.
    for future in running:
        yield future.result()
        running.update(islice(futures, 1))


def _explained(distributed: Any, failure: Exception, connected: bool, address: str) -> HexlexError:
    if not connected or isinstance(failure, distributed.comm.CommClosedError):
        message = f"the connection to the Dask scheduler at `{address}` was lost"
        suggestion = "see that it is running and can be reached, then run the same command again"
        return error("cluster-lost", message, None, suggestion)
    if isinstance(failure, ImportError | AttributeError):
        message = f"a worker does not have this version of hexlex: {failure}"
        suggestion = "install this very version on every worker, and restart them"
        return error("worker-version", message, None, suggestion)
    message = f"a worker failed: {type(failure).__name__}: {failure}"
    return error("worker-died", message, None, "see the workers' logs")


@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """Dask logs a traceback for each failure that it then raises, and that we report."""
    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client")]
    with ExitStack() as undo, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="distributed")
        for logger in loggers:
            undo.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        yield
