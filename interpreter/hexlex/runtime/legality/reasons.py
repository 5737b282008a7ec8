"""The reasons for a refusal, as data. They hold values, sections and spans; `wording` has words."""

from __future__ import annotations

from dataclasses import dataclass

from hexlex.checker.model import Amendment, Definition, Section
from hexlex.core.source import Span
from hexlex.core.values import Number, Place, Value


@dataclass(frozen=True)
class Reason:
    section: Section


@dataclass(frozen=True)
class WrongPlayer(Reason):
    owner: Value
    player: Value


@dataclass(frozen=True)
class Forbidden(Reason):
    """`held` is the part of a condition `a or b` that was true."""

    forbid: Amendment
    arguments: tuple[Value, ...]
    held: Span | None


@dataclass(frozen=True)
class NotListed(Reason):
    """A value is not in the list of the parameter that follows the `known` ones."""

    action: Definition
    known: tuple[Value, ...]
    value: Value


@dataclass(frozen=True)
class NothingFollows(Reason):
    """The arguments so far are fine, but no value of the next parameter is."""

    parameter: str


@dataclass(frozen=True)
class WayEnds(Reason):
    place: Place


@dataclass(frozen=True)
class StepBarred(Reason):
    here: Place
    there: Place


@dataclass(frozen=True)
class TooDear(Reason):
    """`is_open` is false if even this way is barred, so that its cost is only a lower bound."""

    goal: Place
    cost: Number
    limit: Number
    is_open: bool


@dataclass(frozen=True)
class NoWay(Reason):
    goal: Place
