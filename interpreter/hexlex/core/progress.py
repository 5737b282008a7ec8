"""How long work tells a front end that it is getting on."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Advance = Callable[..., None]  # Takes how many more are done, by default one.
Progress = Callable[[str, int | None], AbstractContextManager[Advance]]  # A title, and the total.


def unwatched(title: str, total: int | None) -> AbstractContextManager[Advance]:
    return nullcontext(lambda done=1: None)
