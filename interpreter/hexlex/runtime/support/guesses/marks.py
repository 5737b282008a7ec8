"""What compiled code calls where it meets a guess, and work done only to learn what it rests on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from hexlex.checker.types import Field
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Value
from hexlex.runtime.context import Context
from hexlex.runtime.support.library import STEPS_FOR_AN_ASIDE

T = TypeVar("T")
_SHARE_PAID = 16


def with_bits(c: Context, work: Callable[..., T], *arguments: object) -> tuple[T, int]:
    """Its result, and the bits that it set by itself. They stay in the run's."""
    before, c.cited = c.cited, 0
    try:
        return work(*arguments), c.cited
    finally:
        c.cited |= before


@contextmanager
def aside(c: Context, steps: int = STEPS_FOR_AN_ASIDE) -> Iterator[None]:
    """Work that plain mode never does. It is muted, and has a budget of its own.

    The run pays a small share, which bounds such work without making a limit depend much on mode.
    """
    fuel = c.fuel
    c.fuel = granted = min(fuel, steps)
    try:
        with c.muted():
            yield
    finally:
        c.fuel = fuel - (granted - c.fuel) // _SHARE_PAID


def displaced(c: Context, bits: int, when: Callable[[], bool]) -> None:
    """A replacement matters if the line would apply, or if it has a part in the condition."""
    try:
        with aside(c):
            holds, cited = with_bits(c, when)
    except (HexlexError, RecursionError):
        holds, cited = True, 0
    if holds or c.world.rulebook.guesses_in(cited) & bits:
        c.cited |= bits


def read(c: Context, field: Field, key: Value) -> Value:
    value = c.state.read(field, key)
    c.cited |= c.world.starts[field].behind(key, value, (field, key) in c.state.defaults.restated)
    return value


def located(c: Context, pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    for piece in pieces:
        if (field := c.world.kind_of[piece].fields["at"]) in c.world.starts:
            read(c, field, piece)
    return pieces
