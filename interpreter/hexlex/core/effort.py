"""Metering the work of reading a ruleset, wherever it can outgrow the text that asks for it.

A few lines can ask for a great deal: every pair of some amendments, every choice of options, a
long range listed in every row. Such code calls `spend`, at about a step a microsecond. The meter
is ambient, since that code lies in small helpers all through the readers; those that also serve a
running game find none there, and cost nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from hexlex.core.diagnostics import StoppedError
from hexlex.core.limits import Limits
from hexlex.core.source import Span

_CHARACTERS_A_STEP = 10


@dataclass(slots=True)
class _Meter:
    limits: Limits
    subject: str
    steps_left: int
    span: Span | None


_METER: ContextVar[_Meter | None] = ContextVar("meter", default=None)


@contextmanager
def metered(limits: Limits, subject: str, span: Span | None = None) -> Iterator[None]:
    """Gives the block `load_steps` of its own. `subject` is what it reads, such as "the rules"."""
    token = _METER.set(_Meter(limits, subject, limits.load_steps, span))
    try:
        yield
    finally:
        _METER.reset(token)


def spend(steps: int, span: Span | None = None) -> None:
    """Call it before the work. Running out is blamed on the last span that was given."""
    if meter := _METER.get():
        meter.span = span or meter.span
        meter.steps_left -= steps
        if meter.steps_left < 0:
            what = f"reading {meter.subject} takes too much work"
            raise StoppedError(meter.limits.diagnostic("load_steps", what, meter.span))


def spend_on_text(characters: int, span: Span | None = None) -> None:
    spend(characters // _CHARACTERS_A_STEP, span)


def spend_on_value(value: object) -> None:
    """A list or a record may share its parts, but whatever walks it meets each of them anew."""
    waiting = [value]
    while waiting:
        if isinstance(item := waiting.pop(), tuple):
            spend(len(item))
            waiting += item
