"""The syntax tree: what the author wrote, with nothing resolved."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from hexlex.core.effort import spend
from hexlex.core.source import Source, Span
from hexlex.core.values import Value


@dataclass(eq=False, repr=False)
class Node:
    span: Span


def walk(root: object, enter: Callable[[Node], bool] = lambda node: True) -> Iterator[Node]:
    """Every node in a node or a list of them, without looking inside those not to `enter`."""
    waiting = [root]
    while waiting:
        item = waiting.pop()
        if isinstance(item, Node):
            spend(1)
            yield item
            if enter(item):
                waiting += reversed(vars(item).values())
        elif isinstance(item, list):
            waiting += reversed(item)


@dataclass(eq=False, repr=False)
class Word(Node):
    """A name or a citation, where it stands."""

    text: str


# ---- Types


class TypeExpression(Node):
    pass


@dataclass(eq=False, repr=False)
class NamedType(TypeExpression):
    name: str


@dataclass(eq=False, repr=False)
class RangeType(TypeExpression):
    lowest: int | None
    highest: int | None


@dataclass(eq=False, repr=False)
class ListType(TypeExpression):
    item: TypeExpression


@dataclass(eq=False, repr=False)
class DeckType(TypeExpression):
    item: TypeExpression


@dataclass(eq=False, repr=False)
class OptionalType(TypeExpression):
    inner: TypeExpression


# ---- Expressions


class Expression(Node):
    pass


@dataclass(eq=False, repr=False)
class Literal(Expression):
    value: Value


@dataclass(eq=False, repr=False)
class Interpolation(Expression):
    parts: list[Expression]


@dataclass(eq=False, repr=False)
class Name(Expression):
    text: str


class It(Expression):
    pass


class Hole(Expression):
    pass


@dataclass(eq=False, repr=False)
class Attribute(Expression):
    owner: Expression
    name: Word


@dataclass(eq=False, repr=False)
class Argument(Node):
    name: Word | None
    value: Expression


@dataclass(eq=False, repr=False)
class Call(Expression):
    name: Word
    arguments: list[Argument]


@dataclass(eq=False, repr=False)
class ListOf(Expression):
    items: list[Expression]


@dataclass(eq=False, repr=False)
class Loop(Node):
    name: Word
    source: Expression


@dataclass(eq=False, repr=False)
class Comprehension(Expression):
    item: Expression
    clauses: list[Loop | Expression]


@dataclass(eq=False, repr=False)
class Unary(Expression):
    operator: str
    operand: Expression


@dataclass(eq=False, repr=False)
class Binary(Expression):
    """Arithmetic, `..` or `at`."""

    operator: str
    left: Expression
    right: Expression


@dataclass(eq=False, repr=False)
class Logic(Expression):
    operator: str
    operands: list[Expression]


@dataclass(eq=False, repr=False)
class Comparison(Expression):
    operators: list[str]
    operands: list[Expression]


@dataclass(eq=False, repr=False)
class Conditional(Expression):
    then: Expression
    condition: Expression
    otherwise: Expression


@dataclass(eq=False, repr=False)
class Supposition(Node):
    target: Expression
    operator: str
    value: Expression


@dataclass(eq=False, repr=False)
class Supposing(Expression):
    value: Expression
    suppositions: list[Supposition]


# ---- Statements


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


# ---- Declarations


class Declaration(Node):
    pass


@dataclass(eq=False, repr=False)
class Named(Declaration):
    name: Word


@dataclass(eq=False, repr=False)
class Parameter(Node):
    name: Word
    type: TypeExpression


@dataclass(eq=False, repr=False)
class Variable(Named):
    """A field of a record or a kind, or game-wide state."""

    keys: list[Parameter]
    type: TypeExpression
    changing: bool
    default: Expression | None
    period: Word | None


@dataclass(eq=False, repr=False)
class Enum(Named):
    members: list[Word]


@dataclass(eq=False, repr=False)
class Record(Named):
    fields: list[Variable]


@dataclass(eq=False, repr=False)
class Kind(Named):
    parent: Word | None
    fields: list[Variable]


@dataclass(eq=False, repr=False)
class Option(Named):
    type: TypeExpression
    default: Expression


@dataclass(eq=False, repr=False)
class Piece(Named):
    """`made` is the kind, called with the piece's fields."""

    made: Call


# These exist whatever is in force, and may stand before a file's first heading.
TYPES_AND_STATE = (Enum, Record, Kind, Variable, Option, Piece)


@dataclass(eq=False, repr=False)
class Typed(Named):
    """A rule, a table or a procedure: something whose parameters state their types."""

    parameters: list[Parameter]
    result: TypeExpression | None


@dataclass(eq=False, repr=False)
class Rule(Typed):
    value: Expression | None
    body: list[Statement]
    cited: list[Word]
    is_search: bool = False


@dataclass(eq=False, repr=False)
class Table(Typed):
    rows: list[Span]
    path: Word | None


@dataclass(eq=False, repr=False)
class Procedure(Typed):
    body: list[Statement]


@dataclass(eq=False, repr=False)
class Action(Named):
    choices: list[Loop]
    result: TypeExpression | None
    player: Expression | None
    companions: list[Word]
    body: list[Statement]
    audience: Expression | None


@dataclass(eq=False, repr=False)
class Guard(Declaration):
    """A section's `when:` line."""

    condition: Expression


@dataclass(eq=False, repr=False)
class Amendment(Declaration):
    verb: str  # override, by, to, forbid or permit
    target: Word
    bindings: list[Word]
    value: Expression | None
    when: Expression | None
    despite: list[Word]
    before: list[Word]
    after: list[Word]
    cited: list[Word]


@dataclass(eq=False, repr=False)
class Secrecy(Declaration):
    """A `hide` or a `show`. Its target is game-wide state, or a kind."""

    verb: str
    target: Word
    bindings: list[Word]
    part: Word | None  # The one field of a kind that it is about.
    excepted: list[Word]
    viewer: Word | None
    when: Expression | None
    despite: list[Word]
    cited: list[Word]


@dataclass(eq=False, repr=False)
class Trigger(Declaration):
    timing: str  # before, after or instead of; for a period, at start of or at end of
    target: Word
    bindings: list[Word]
    when: Expression | None
    despite: list[Word]
    before: list[Word]
    after: list[Word]
    body: list[Statement]


class PeriodTrigger(Trigger):
    """Its target is a period."""


@dataclass(eq=False, repr=False)
class ChangeTrigger(Trigger):
    """Its target is game-wide state, or the kind that has the `watched` field."""

    watched: Word | None


@dataclass(eq=False, repr=False)
class Invariant(Declaration):
    condition: Expression
    cited: list[Word]


@dataclass(eq=False, repr=False)
class Unreadable(Declaration):
    """A declaration with a syntax error. Uses of the names it may declare are not blamed."""

    names: list[str]
    may_be_a_type: bool


@dataclass(eq=False, repr=False)
class Phrase(Node):
    """A `say` line. `follows` counts the declarations of its section that stand above it."""

    form: str  # How its topic is written: plain, dotted, cited or place.
    topic: list[Word]
    cited: list[Word]
    text: Expression
    otherwise: Expression | None
    follows: int = 0


# ---- Sections


@dataclass(eq=False, repr=False)
class Heading(Node):
    citations: list[Word]
    title: str


@dataclass(eq=False, repr=False)
class Prose(Node):
    text: str


@dataclass(eq=False, repr=False)
class Mark(Node):
    key: str  # inferred, assumed, reveals, source, option or replaces
    values: list[Word]
    negated: bool = False
    setting: Expression | None = None  # The value that an option must have.


@dataclass(eq=False, repr=False)
class Part:
    """A section, or what stands before a file's first heading."""

    heading: Heading | None
    prose: list[Prose] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class File:
    source: Source
    preamble: Part
    sections: list[Part]
