"""The nodes for declarations, and for the sections and files that hold them."""

from __future__ import annotations

from dataclasses import dataclass, field

from hexlex.core.source import Source, Span
from hexlex.syntax.tree.expressions import (
    Call,
    Expression,
    Loop,
    Node,
    TypeExpression,
    Word,
)
from hexlex.syntax.tree.statements import Statement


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
