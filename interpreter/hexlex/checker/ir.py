"""The checked tree: every name resolved, every expression typed, every run-time test spelled out.

`match` has become `if`, compound assignment has become plain, and the result of `do` or `offer`
always lands in a local. The compiler needs nothing else to know what a ruleset means.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING

from hexlex.checker.types import BROKEN, Field, Kind, Type
from hexlex.core.phrases import Phrase
from hexlex.core.source import Span
from hexlex.core.values import Value

if TYPE_CHECKING:
    from hexlex.checker.model import Routine, Section
    from hexlex.checker.option_values import ValuedOption


@dataclass(eq=False, repr=False)
class Local:
    """`serial` names it in compiled code, alike in every mode."""

    name: str
    type: Type
    serial: int = field(default_factory=count().__next__)
    phrase: Phrase | None = None


@dataclass(eq=False, repr=False)
class Node:
    span: Span


def walk(root: object) -> Iterator[Node]:
    """Every node in a node or a list of them, parents first, without following calls."""
    waiting = [root]
    while waiting:
        item = waiting.pop()
        if isinstance(item, Node):
            yield item
            waiting += reversed(vars(item).values())
        elif isinstance(item, list):
            waiting += reversed(item)


def free_locals(nodes: list[Node]) -> set[Local]:
    """The locals that these nodes of an expression read, but do not themselves bind."""
    bound = {each.local for each in nodes if isinstance(each, Loop | Keep)}
    bound.update(local for each in nodes if isinstance(each, Function) for local in each.parameters)
    return {each.local for each in nodes if isinstance(each, Read)} - bound


def conjuncts(*conditions: Expression | None) -> Iterator[Expression]:
    """The operands of each condition that is an `and`, and the whole of any other."""
    for each in filter(None, conditions):
        yield from each.operands if isinstance(each, Logic) and each.operator == "and" else [each]


# ---- Expressions


@dataclass(eq=False, repr=False)
class Expression(Node):
    type: Type


@dataclass(eq=False, repr=False)
class Constant(Expression):
    value: Value


def broken(span: Span) -> Expression:
    """Stands for an expression whose error has been reported. It is never compiled."""
    return Constant(span, BROKEN, None)


@dataclass(eq=False, repr=False)
class OptionValue(Expression):
    option: ValuedOption


@dataclass(eq=False, repr=False)
class Read(Expression):
    local: Local


@dataclass(eq=False, repr=False)
class Variable(Expression):
    """Game-wide state."""

    field: Field
    keys: list[Expression]


@dataclass(eq=False, repr=False)
class FieldOf(Expression):
    owner: Expression
    field: Field


@dataclass(eq=False, repr=False)
class Make(Expression):
    """A list or a record, as its type says."""

    items: list[Expression]


@dataclass(eq=False, repr=False)
class Range(Expression):
    first: Expression
    last: Expression


@dataclass(eq=False, repr=False)
class Loop(Node):
    local: Local
    source: Expression


@dataclass(eq=False, repr=False)
class Comprehension(Expression):
    clauses: list[Loop | Expression]
    item: Expression


@dataclass(eq=False, repr=False)
class Members(Expression):
    kind: Kind


@dataclass(eq=False, repr=False)
class At(Expression):
    kind: Kind
    where: Expression


@dataclass(eq=False, repr=False)
class IsKind(Expression):
    piece: Expression
    kind: Kind


@dataclass(eq=False, repr=False)
class Unary(Expression):
    operator: str
    operand: Expression


@dataclass(eq=False, repr=False)
class Arithmetic(Expression):
    operator: str
    left: Expression
    right: Expression


@dataclass(eq=False, repr=False)
class Comparison(Expression):
    operator: str
    left: Expression
    right: Expression


@dataclass(eq=False, repr=False)
class Logic(Expression):
    operator: str
    operands: list[Expression]


@dataclass(eq=False, repr=False)
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(eq=False, repr=False)
class Keep(Expression):
    """A value that is also kept in a local: the middle of `a < b < c`."""

    local: Local
    value: Expression


@dataclass(eq=False, repr=False)
class Guard(Expression):
    """A run-time test that `value` is of this node's type: not `none`, and within its range."""

    value: Expression


@dataclass(eq=False, repr=False)
class Call(Expression):
    routine: Routine
    arguments: list[Expression]


@dataclass(eq=False, repr=False)
class TableKeys(Expression):
    routine: Routine
    axis: str  # rows or columns


@dataclass(eq=False, repr=False)
class Function(Node):
    parameters: list[Local]
    body: Expression


@dataclass(eq=False, repr=False)
class Builtin(Expression):
    name: str
    arguments: list[Expression]
    by: Function | None = None


@dataclass(eq=False, repr=False)
class Search(Expression):
    """If it `is_named`, `start` is a call of a `search`, which gives the start and the rules."""

    name: str  # reach, cost_to, routes or ways
    start: Expression
    goal: Expression | None
    within: Expression | None
    allow: Function | None
    cost: Function | None
    stop: Function | None
    section: Section | None
    matters: Function | None = None
    is_named: bool = False


@dataclass(eq=False, repr=False)
class Supposition(Node):
    target: Variable | FieldOf
    value: Expression


@dataclass(eq=False, repr=False)
class Supposing(Expression):
    """The suppositions are worked out in the real state, and `value` in the one that they make."""

    suppositions: list[Supposition]
    value: Expression


# ---- Statements


class Statement(Node):
    pass


@dataclass(eq=False, repr=False)
class Let(Statement):
    """Gives a local a value. One that the author did not write has no name."""

    local: Local
    value: Expression
    again: bool = False


@dataclass(eq=False, repr=False)
class Change(Statement):
    """`occasion` is called if the new value differs from the old."""

    target: Variable | FieldOf
    value: Expression
    occasion: Routine | None = None
    is_a_look: bool = False  # It only keeps the order of the cards that a draw has turned up.


@dataclass(eq=False, repr=False)
class Cited(Statement):
    """Statements that run straight through, under a citation of their own."""

    sections: list[Section]
    body: list[Statement]


@dataclass(eq=False, repr=False)
class Branch(Node):
    condition: Expression
    body: list[Statement]


@dataclass(eq=False, repr=False)
class If(Statement):
    branches: list[Branch]
    otherwise: list[Statement]


@dataclass(eq=False, repr=False)
class Unmatched(Statement):
    subject: Expression


@dataclass(eq=False, repr=False)
class For(Statement):
    loop: Loop
    body: list[Statement]


@dataclass(eq=False, repr=False)
class Together(Statement):
    """Its body runs once for each item, each time from the state as the block began."""

    loop: Loop
    body: list[Statement]


@dataclass(eq=False, repr=False)
class While(Statement):
    condition: Expression
    body: list[Statement]


@dataclass(eq=False, repr=False)
class Return(Statement):
    """`ends` are the occasions at the ends of the periods that it leaves."""

    value: Expression | None
    ends: list[Routine] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class Cancel(Return):
    """Leaves a `before` trigger, and the call too, with this value as its result."""

    cancelled: str = ""  # The routine's name.


@dataclass(eq=False, repr=False)
class During(Statement):
    period: str
    label: Expression | None
    body: list[Statement]
    start: Routine | None = None  # The occasions, where they have triggers.
    end: Routine | None = None


@dataclass(eq=False, repr=False)
class Note(Statement):
    text: Expression
    audience: Expression | None = field(default=None, kw_only=True)  # A list of players.


@dataclass(eq=False, repr=False)
class Victory(Statement):
    player: Expression


@dataclass(eq=False, repr=False)
class Pause(Statement):
    """A statement that hands control to the machine, which puts the outcome in `into`."""

    into: Local
    audience: Expression | None = field(default=None, kw_only=True)  # A list of players.


@dataclass(eq=False, repr=False)
class Do(Pause):
    routine: Routine
    arguments: list[Expression]
    original: bool  # Inside `instead of`, the name means the routine's own body.


@dataclass(eq=False, repr=False)
class Roll(Pause):
    count: Expression
    faces: Expression | int  # A list, or how many there are if they count from 1.
    reading: str  # face, sum, pool or digits


@dataclass(eq=False, repr=False)
class Draw(Pause):
    source: Expression
    in_order: bool = False  # Its source is the cards that could lie next in a deck.
    hand: Local | None = None  # The list that it is one of several draws for.
    deck: Field | None = None  # The state that keeps their order.


@dataclass(eq=False, repr=False)
class Choose(Pause):
    source: Expression
    player: Expression
    prompt: Expression | None
    some: bool
    where: Expression | None


@dataclass(eq=False, repr=False)
class Offered(Node):
    action: Routine
    fixed: list[Expression | None]


@dataclass(eq=False, repr=False)
class Offer(Pause):
    actions: list[Offered]
    player: Expression
    once: bool
    finish: Expression | None
