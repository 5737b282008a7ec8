"""The agreement between the machine and compiled code: what each calls the other by.

The compiler writes to it and the machine reads from it, so the machine never imports the compiler.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Final, Protocol

from hexlex.checker import ir
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Amendment, Definition, Routine
from hexlex.core.values import Value
from hexlex.runtime.sites import Site
from hexlex.runtime.world import World

# What a block of a procedure tells the machine to do next.
JUMP: Final = 0
CALL: Final = 1  # detail: the entry block, its arguments, and the site of the call
RETURN: Final = 2  # detail: the result
VICTORY: Final = 3  # detail: the winner
NEXT_BODY: Final = 4  # detail: the body of a `together` that has ended, if any, and their number
# For these the detail is the request.
ROLL: Final = 5
PICK: Final = 6  # A draw, or a choice of one.
SUBSET: Final = 7
OFFER: Final = 8

STEPS_A_CALL: Final = 8  # What a `CALL` costs the budget.


class Mode(IntEnum):
    """How much a run records. The value is the same in all, and the citations in the last two."""

    PLAIN = 0
    CITED = 1
    TRACED = 2


INVARIANTS: Final = "always"  # The unit that tests them all.


def entry_name(routine: Routine) -> str:
    return f"r{routine.number}"


@dataclass(frozen=True)
class Legality:
    """What makes an action legal, in parts, for those who must say why it is or is not.

    Each function takes the context and the arguments known so far.
    `lists[n]` gives the choices for the next parameter when `n` are known, and `forbids[n]` the
    forbids that apply among those that can first be tested then. `player` needs `player_needs`.
    """

    definition: Definition
    site: Site
    searches: list[dict[ir.Search, bool]]
    compares: list[bool]
    player_needs: int
    player: Callable[..., Value] | None
    lists: tuple[Callable[..., tuple[Value, ...]], ...]
    forbids: tuple[Callable[..., list[Amendment]] | None, ...]


@dataclass(frozen=True)
class ActionTests:
    """What makes an action legal, as a chain of loops, for those who need only know whether.

    `onward[n](c, player, pattern, *known)` takes `n` arguments, the last of them not yet tested but
    known to be in its list. It says whether they lead to a legal action that fits the pattern,
    which has a value, `OPEN` or `LISTED` for each one. `lists[n](c, *known)` gives the choices
    for the next parameter, each once. With `can_sample`, a context that is `sampling` tries only a
    few places that are quickly found, and so may miss a legal action.
    """

    onward: tuple[Callable[..., Any], ...]
    lists: tuple[Callable[..., tuple[Value, ...]], ...]
    can_sample: bool


def legality_name(action: Routine) -> str:
    return f"g{action.number}"


def tests_name(action: Routine) -> str:
    return f"m{action.number}"


def description_name(search: Routine) -> str:
    """That of the function that gives a named search's starts and rules, and runs no search."""
    return f"d{search.number}"


def sample_name(rule: Routine) -> str:
    """That of the version of a rule that gives only some of its list, sooner."""
    return f"p{rule.number}"


class Link(Protocol):
    """A program's functions, ready to run on one world in one mode."""

    active_rules: ActiveRules
    world: World
    mode: Mode
    seen: int  # The citations that it need not make.
    names: dict[str, Any]
    tests: dict[Routine, ActionTests]  # It loads an action's when they are first looked up.

    def in_mode(self, mode: Mode) -> Link: ...

    def function(self, name: str) -> Any: ...

    def legality(self, action: Routine) -> Legality: ...

    def invariants(self) -> Callable[..., None]: ...

    def compile(
        self, expression: ir.Expression, parameters: list[ir.Local]
    ) -> Callable[..., Value]: ...
