"""Timing two pieces of work in turn, so that both meet the same machine."""

from __future__ import annotations

import gc
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

Work = Callable[[], object]
Timing = tuple[float, object]  # Seconds, and the result.


def cpu_seconds() -> float:
    """Of this process and the children that it has waited for."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def timed(work: Work) -> Timing:
    gc.collect()
    start = cpu_seconds()
    result = work()
    return cpu_seconds() - start, result


@dataclass
class Row:
    """Both must give equal results. `prepare` gives our work afresh, outside the timing."""

    work: str
    peer: str
    goal: float
    prepare: Callable[[], Work]
    theirs: Work
    rounds: int = 7
    timer: Callable[[Work], Timing] = timed

    def measure(self) -> str:
        pairs = []
        for _ in range(self.rounds):
            ours, our_result = self.timer(self.prepare())
            theirs, their_result = self.timer(self.theirs)
            assert our_result == their_result, f"{self.work}: the results differ"
            pairs.append((ours, theirs))
        ratio = median(ours / theirs for ours, theirs in pairs)
        ours, theirs = (f"{median(each) * 1000:,.0f} ms" for each in zip(*pairs, strict=True))
        verdict = "" if ratio <= self.goal else " (missed)"
        cells = self.work, self.peer, ours, theirs, f"{ratio:.2f}", f"{self.goal:.2g}{verdict}"
        return f"| {' | '.join(cells)} |"
