"""The agreement between the machine and compiled code: what each calls the other by.

The compiler writes to it and the machine reads from it, so the machine never imports the compiler.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Final, Protocol

from hexlex.board.search import Steps
from hexlex.checker import ir
from hexlex.checker.model import Amendment, Definition, Routine
from hexlex.core.values import Value
from hexlex.runtime.sites import Site
from hexlex.runtime.world import World

# What a block of a procedure tells the machine to do next.
JUMP: Final = 0
CALL: Final = 1  # detail: the entry block, its arguments, and the site of the call
RETURN: Final = 2  # detail: the result
ASK: Final = 3  # detail: the request
VICTORY: Final = 4  # detail: the winner


class Mode(IntEnum):
    """How much a run records. The value is the same in all, and the citations in the last two."""

    PLAIN = 0
    CITED = 1
    TRACED = 2


def entry_name(routine: Routine) -> str:
    return f"r{routine.number}"


@dataclass(frozen=True)
class Legality:
    """Each function takes the context and the arguments known so far.

    `lists[n]` gives the choices for the next parameter when `n` are known, and `forbids[n]` the
    forbids that apply among those that can first be tested then. `player` needs `player_needs`.
    """

    definition: Definition
    site: Site
    steps: int  # What the tests of one argument cost the budget.
    searches: list[dict[ir.Search, bool]]
    player_needs: int
    player: Callable[..., Value] | None
    lists: tuple[Callable[..., tuple[Value, ...]], ...]
    forbids: tuple[Callable[..., list[Amendment]] | None, ...]


def legality_name(action: Routine) -> str:
    return f"{entry_name(action)}_legality"


class Link(Protocol):
    """A program's functions, ready to run on one world in one mode."""

    world: World
    mode: Mode
    names: dict[str, Any]
    known_steps: dict[object, Steps]

    def in_mode(self, mode: Mode) -> Link: ...

    def function(self, name: str) -> Any: ...

    def legality(self, action: Routine) -> Legality: ...

    def invariants(self) -> Callable[..., None]: ...

    def compile(
        self, expression: ir.Expression, parameters: list[ir.Local]
    ) -> Callable[..., Value]: ...
