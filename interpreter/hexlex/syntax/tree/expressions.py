"""The nodes for words, types and expressions, and walking any node."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from hexlex.core.effort import spend
from hexlex.core.source import Span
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
