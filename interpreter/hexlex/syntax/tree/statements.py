"""The nodes for statements."""

from __future__ import annotations

from dataclasses import dataclass, field

from hexlex.syntax.tree.expressions import (
    Call,
    Expression,
    Name,
    Node,
    TypeExpression,
    Word,
)


@dataclass(eq=False, repr=False)
class Do(Node):
    call: Call


@dataclass(eq=False, repr=False)
class Offer(Node):
    actions: list[Name | Call]
    player: Expression
    once: bool
    finish: Expression | None


Computation = Expression | Do | Offer


@dataclass(eq=False, repr=False)
class Statement(Node):
    cited: list[Word] = field(default_factory=list, kw_only=True)
    audience: Expression | None = field(default=None, kw_only=True)  # Its `seen by`.


@dataclass(eq=False, repr=False)
class Let(Statement):
    name: Word
    type: TypeExpression | None
    value: Computation


@dataclass(eq=False, repr=False)
class Set(Statement):
    target: Expression
    operator: str
    value: Computation


@dataclass(eq=False, repr=False)
class Return(Statement):
    value: Computation | None


@dataclass(eq=False, repr=False)
class Cancel(Statement):
    value: Expression | None


@dataclass(eq=False, repr=False)
class Perform(Statement):
    effect: Do | Offer


@dataclass(eq=False, repr=False)
class Roll(Statement):
    name: Word
    reading: str  # face, sum, pool or digits
    count: int
    amount: Expression | None  # How many dice, in place of `count`.
    faces: Expression | int  # A list, or how many there are if they count from 1.


@dataclass(eq=False, repr=False)
class Draw(Statement):
    name: Word
    source: Expression
    amount: Expression | None


@dataclass(eq=False, repr=False)
class Choose(Statement):
    name: Word
    source: Expression
    player: Expression
    prompt: Expression | None
    some: bool
    where: Expression | None


@dataclass(eq=False, repr=False)
class Note(Statement):
    text: Expression


@dataclass(eq=False, repr=False)
class Victory(Statement):
    player: Expression


class Pass(Statement):
    pass


@dataclass(eq=False, repr=False)
class Branch(Node):
    condition: Expression
    cited: list[Word]
    body: list[Statement]


@dataclass(eq=False, repr=False)
class If(Statement):
    branches: list[Branch]
    otherwise: list[Statement]


@dataclass(eq=False, repr=False)
class For(Statement):
    name: Word
    source: Expression
    body: list[Statement]


@dataclass(eq=False, repr=False)
class Together(For):
    pass


@dataclass(eq=False, repr=False)
class While(Statement):
    condition: Expression
    body: list[Statement]


@dataclass(eq=False, repr=False)
class Case(Node):
    patterns: list[Expression]
    body: list[Statement]


@dataclass(eq=False, repr=False)
class Match(Statement):
    subject: Expression
    cases: list[Case]
    otherwise: list[Statement]


@dataclass(eq=False, repr=False)
class During(Statement):
    period: Word
    label: Expression | None
    body: list[Statement]
