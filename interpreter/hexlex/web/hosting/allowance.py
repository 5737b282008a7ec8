"""How much one guest's link may ask of the server."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from time import monotonic


@dataclass(frozen=True)
class GuestBounds:
    """docs/hosting.md describes each."""

    request_bytes: int = 64_000
    seconds_to_send: float = 10
    waiting: int = 16
    requests: float = 300
    requests_a_second: float = 30
    work: float = 10  # In seconds of the processor.
    work_a_second: float = 0.2


class _Bucket:
    """It refills at a steady rate, and may be overdrawn, since work is known only afterwards."""

    def __init__(self, most: float, rate: float) -> None:
        self._most = self._left = most
        self._rate, self._filled = rate, monotonic()

    def spend(self, amount: float) -> None:
        now = monotonic()
        self._left = min(self._most, self._left + (now - self._filled) * self._rate) - amount
        self._filled = now

    def seconds_to_wait(self) -> float:
        self.spend(0)
        return max(-self._left / self._rate, 0)


class GuestAllowance:
    """One link's. Only the event loop touches it. `turn` lets one request at a time do work."""

    def __init__(self, bounds: GuestBounds) -> None:
        self.turn = asyncio.Lock()
        self.waiting = 0
        self._requests = _Bucket(bounds.requests, bounds.requests_a_second)
        self._work = _Bucket(bounds.work, bounds.work_a_second)

    def seconds_to_wait(self) -> float:
        return max(self._requests.seconds_to_wait(), self._work.seconds_to_wait())

    def charge(self, seconds: float) -> None:
        self._requests.spend(1)
        self._work.spend(seconds)
