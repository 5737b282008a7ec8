"""What a why-not finds, as data: values, sections and checked code, but no words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hexlex.checker import ir
from hexlex.checker.model import Amendment, Routine, Section
from hexlex.checker.tables import Entry
from hexlex.core.values import Number, Place, Value
from hexlex.runtime.trace.nodes import Supposed


@dataclass(frozen=True)
class Term:
    """An expression with its value, and those of its operands."""

    node: ir.Expression
    value: Value
    parts: tuple[Term, ...] = ()
    name: str = ""  # That of the `let` that it was read from, if any.


class Fact:
    """Something that is so in the position."""

    @property
    def behind(self) -> Iterable[Fact]:
        """The facts that make it so."""
        return ()


@dataclass(frozen=True)
class Valued(Fact):
    """A condition is true or false, a value is `none`, or a list is empty."""

    term: Term
    because: tuple[Fact, ...] = ()

    @property
    def behind(self) -> Iterable[Fact]:
        return self.because


@dataclass(frozen=True)
class WouldBe(Fact):
    """The value of a `supposing`. The facts in `because` are so only in the supposed state."""

    term: Term
    supposed: tuple[Supposed, ...]
    because: tuple[Fact, ...]

    @property
    def behind(self) -> Iterable[Fact]:
        return self.because


@dataclass(frozen=True)
class Amended(Fact):
    """An amendment applies to a call."""

    line: Amendment
    because: tuple[Fact, ...]

    @property
    def behind(self) -> Iterable[Fact]:
        return self.because


@dataclass(frozen=True)
class InTable(Fact):
    """What a table's cell holds. `field` is the one field of its record that was read."""

    section: Section
    table: Routine
    arguments: tuple[Value, ...]
    entry: Entry
    field: str | None
    value: Value


@dataclass(frozen=True)
class Listed(Fact):
    """An item is in a list, or is not. `where` is the place of a piece."""

    item: Value
    items: Term
    is_in: bool
    where: Place | None = None
    because: tuple[Fact, ...] = ()

    @property
    def behind(self) -> Iterable[Fact]:
        return self.because


@dataclass(frozen=True)
class TakenOut(Fact):
    """An item is in a list that a rule takes away from another."""

    item: Value
    items: Term
    is_searched: bool  # That list is of the places that a search reaches.


@dataclass(frozen=True)
class NoneQualifies(Fact):
    """No item of a list passes a test. `because` tells of those that came nearest."""

    items: Term
    because: tuple[Fact, ...]

    @property
    def behind(self) -> Iterable[Fact]:
        return self.because


@dataclass(frozen=True)
class OverLimit(Fact):
    """The cheapest way costs more than a search's limit.

    `tipping` has each amendment without which it would not, and the difference that it makes.
    """

    way: tuple[Place, ...]
    cost: Number
    limit: Term
    counts_steps: bool
    is_open: bool  # Otherwise the way is barred too, and the cost only a lower bound.
    tipping: tuple[tuple[Amendment, Number], ...] = ()


@dataclass(frozen=True)
class Unconnected(Fact):
    starts: tuple[Place, ...]
    goals: tuple[Place, ...]


@dataclass(frozen=True)
class NotTheirs(Fact):
    owner: Value
    player: Value


@dataclass(frozen=True)
class Cut:
    """Where an obstacle stops a search: on `way`, at the step from `here` to `there`."""

    way: tuple[Place, ...]
    here: Place
    there: Place
    stops: bool  # The way must end at `here`. Otherwise the step is not allowed.
    bars_the_goal: bool  # No step into the goal is allowed, from any side.
    reached: tuple[Place, ...]
    front: tuple[Place, ...]  # Every place at the edge of `reached` where this rule stops it.
    detour: OverLimit | None = None

    @property
    def place(self) -> Place:
        return self.here if self.stops else self.there


@dataclass(frozen=True)
class Obstacle:
    """A rule that stands in the way, with the facts that make it apply.

    Its `subject` is what would have to be lifted: an amendment, a condition, a list, a search's
    limit or a table's cell. Nothing can be lifted if it is None.
    """

    section: Section
    subject: Amendment | ir.Expression | Entry | None
    facts: tuple[Fact, ...]
    wanted: bool | None = None  # What a condition would have to be.
    arguments: tuple[Value, ...] = ()  # Those that an amendment applies to.
    denied: Term | None = None  # The call of the rule that a forbid makes false.
    is_an_exception: bool = False  # A forbid stands in another section than what it amends.
    missing: Listed | None = None  # The rule's list that a condition keeps the item out of.
    listed_by: Amendment | None = None  # The amendment that gave that list.
    cut: Cut | None = None
    is_further: bool = False  # It is met only once those that lead have been lifted.

    def all_facts(self) -> Iterator[Fact]:
        waiting = list(reversed(self.facts))
        while waiting:
            yield (fact := waiting.pop())
            waiting += reversed(list(fact.behind))

    @property
    def sections(self) -> list[Section]:
        """Those of the table cells that decide, then its own."""
        cells = (each.section for each in self.all_facts() if isinstance(each, InTable))
        return list(dict.fromkeys([*cells, self.section]))


def leading(obstacles: Iterable[Obstacle]) -> list[Obstacle]:
    """Those that are met first. They are enough for the answer to be no."""
    return [each for each in obstacles if not each.is_further]


def deciding_sections(obstacles: Iterable[Obstacle]) -> list[Section]:
    return list(dict.fromkeys(section for each in obstacles for section in each.sections))
