"""The nodes of a trace: one class for each thing that a run can do."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import ClassVar, Final, NamedTuple, TypeVar

from hexlex.checker.model import Amendment, Definition, Passage, Routine, Section, Trigger
from hexlex.checker.tables import Entry
from hexlex.checker.types import Field
from hexlex.core.source import Span
from hexlex.core.values import Number, Place, Value, show_call
from hexlex.runtime.requests import Choose, ChooseSome, Draw, Offer, Request, Roll

UNFINISHED: Final = object()
N = TypeVar("N", bound="Node")


@dataclass(eq=False)
class Node:
    """One thing that a run did, with what it did on the way as its children.

    A repeat of a cached call has the very children of the first. So the tree can be far larger than
    its nodes, and whatever descends it must enter each `working` once, as `walk` does.
    """

    KIND: ClassVar[str]

    name: str
    span: Span
    section: Section | None = None
    value: Value = UNFINISHED
    children: list[Node] = field(default_factory=list)
    start: int = 0  # How many events had happened before it.
    end: int = 0  # How many events had happened when it closed.
    assumed: bool = False  # Its value is an assumed cell.

    @property
    def kind(self) -> str:
        """Its `kind` in JSON, and its class on a page. Code tells nodes apart by their types."""
        return self.KIND

    @property
    def finished(self) -> bool:
        return self.value is not UNFINISHED

    @property
    def inputs(self) -> tuple[Value, ...]:
        """The values that it is about, besides its own."""
        return ()

    @property
    def working(self) -> int:
        """Equal for a call and its repeats, which share one list of children."""
        return id(self.children)

    def walk(self, enter: Callable[[Node], bool] = lambda node: True) -> Iterator[Node]:
        """Parents first. Children that several calls share come once."""
        waiting, entered = [self], set()
        while waiting:
            yield (node := waiting.pop())
            if node.children and node.working not in entered and enter(node):
                entered.add(node.working)
                waiting += reversed(node.children)

    def find(self, kind: type[N]) -> Iterator[N]:
        """The nodes of one type, at or under this one."""
        return (each for each in self.walk() if isinstance(each, kind))


class ExpressionNode(Node):
    """A question that is more than one call. Its name is its text."""

    KIND = "expression"


class TestsNode(Node):
    """Stands for a run of yes-or-no rules that an outline has made one line."""

    KIND = "tests"


# ---- Calls


class FieldRead(NamedTuple):
    name: str
    value: Value


@dataclass(eq=False, kw_only=True)
class CallNode(Node):
    routine: Routine
    arguments: tuple[Value, ...]
    selected: FieldRead | None = None  # The one field of its record that was read.

    @property
    def inputs(self) -> tuple[Value, ...]:
        return self.arguments


class RuleNode(CallNode):
    KIND = "rule"


class TableNode(CallNode):
    KIND = "table"


class ProcedureNode(CallNode):
    KIND = "procedure"


class ActionNode(CallNode):
    KIND = "action"
    audience: frozenset[Value] | None = None  # Who sees it taken. None is everyone.


@dataclass(eq=False, kw_only=True)
class TriggersNode(Node):
    """Holds triggers as a call does, but is none that could be made again by itself."""

    routine: Routine
    arguments: tuple[Value, ...]

    @property
    def inputs(self) -> tuple[Value, ...]:
        return self.arguments


class HandedOnNode(TriggersNode):
    """The call that an `instead of` makes, where further ones may stand in for it."""

    KIND = "handed on"


class OccasionNode(TriggersNode):
    """A period's start or end, or a change. The last argument of a change is the old value."""

    KIND = "occasion"

    @property
    def target(self) -> str:
        """What changed, as in `b1.at`. Empty for a period."""
        if not self.arguments:
            return ""
        owner, _, name = self.name.removesuffix(" changes").rpartition(".")
        return target_text(name, self.arguments[0] if owner else self.arguments[:-1] or None)


def target_text(name: str, key: Value) -> str:
    """`key` is the field's owner, the tuple of keys of keyed state, or else None."""
    if key is None:
        return name
    return show_call(name, key) if isinstance(key, tuple) else f"{key}.{name}"


class OptionNode(Node):
    """The value of an option that was read."""

    KIND = "option"


class Supposed(NamedTuple):
    field: Field
    key: Value
    value: Value

    @property
    def target(self) -> str:
        return target_text(self.field.name, self.key)


@dataclass(eq=False, kw_only=True)
class SupposingNode(Node):
    """A value in a changed state, which all its children read. Its name is the value's text."""

    KIND = "supposing"
    supposed: tuple[Supposed, ...]

    @property
    def inputs(self) -> tuple[Value, ...]:
        return tuple(part for each in self.supposed for part in (each.key, each.value))


@dataclass(eq=False, kw_only=True)
class CellNode(Node):
    KIND = "cell"
    entry: Entry


class AssumptionNode(Node):
    """An assumed value that was read. Its name says which."""

    KIND = "assumption"


@dataclass(eq=False, kw_only=True)
class MeasureNode(Node):
    """Something measured between two places, such as a `distance` or a `line`, as its name says."""

    KIND = "measure"
    origin: Place
    target: Place

    @property
    def inputs(self) -> tuple[Value, ...]:
        return self.origin, self.target


# ---- The parts of a call: its own value, its amendments and its triggers


@dataclass(eq=False, kw_only=True)
class PassageNode(Node):
    """A passage that bears on a call. `arguments` are the call's."""

    passage: Passage
    arguments: tuple[Value, ...] = ()

    @property
    def inputs(self) -> tuple[Value, ...]:
        return self.arguments


@dataclass(eq=False, kw_only=True)
class OwnValueNode(PassageNode):
    """What a rule gave before its amendments. Only a rule that was amended has one."""

    KIND = "base"
    passage: Definition


@dataclass(eq=False, kw_only=True)
class ConditionalNode(PassageNode):
    passage: Amendment | Trigger
    held: Span | None = None  # Of a condition that is `a or b`, the part that made it true.


@dataclass(eq=False, kw_only=True)
class AppliedNode(ConditionalNode):
    """An amendment or a trigger that applied. Its name is its verb or its timing."""

    untried: bool = False  # An error kept it from taking effect.

    @property
    def kind(self) -> str:
        return self.name


@dataclass(eq=False, kw_only=True)
class AmendmentNode(AppliedNode):
    passage: Amendment

    @property
    def verb(self) -> str:
        return self.passage.verb

    @property
    def gives_a_value(self) -> bool:
        return self.verb not in ("forbid", "permit")


@dataclass(eq=False, kw_only=True)
class TriggerNode(AppliedNode):
    passage: Trigger


class WhenNode(ConditionalNode):
    """The condition of the amendment or trigger above it, with the calls that made it true."""

    KIND = "when"


class SetAside(NamedTuple):
    """Why an amendment or a trigger did not apply, when others prevail over it."""

    by: tuple[Amendment | Trigger, ...]
    mattered: bool  # It would otherwise have applied.


@dataclass(eq=False, kw_only=True)
class SkippedNode(ConditionalNode):
    """An amendment or a trigger that did not apply."""

    KIND = "skipped"
    because: Span | SetAside  # A span is the part of its condition that was false.


# ---- Statements


class LetNode(Node):
    KIND = "let"


class WordingNode(Node):
    """The calls that filled in a note, a prompt or a label."""

    KIND = "wording"


class StatementNode(Node):
    """Statements under a citation of their own. Its name is their text."""

    KIND = "statement"


@dataclass(eq=False, kw_only=True)
class ChangeNode(Node):
    """A write to the state. Its value is the new one."""

    KIND = "change"
    field: Field
    key: Value  # The field's owner, the tuple of keys of keyed state, or else None.
    old: Value

    @property
    def inputs(self) -> tuple[Value, ...]:
        return self.key, self.old

    @property
    def is_a_look(self) -> bool:
        """Whether it only keeps the order of the cards that a draw has turned up."""
        return self.name != self.field.name


class CancelNode(Node):
    """A `before` trigger cancelled the call of this name. Its value is that call's result."""

    KIND = "cancel"


@dataclass(eq=False, kw_only=True)
class NoteNode(Node):
    KIND = "note"
    audience: frozenset[Value] | None = None  # None is everyone.


@dataclass(eq=False, kw_only=True)
class SightNode(Node):
    """Only in one viewer's log: a value that is shown to them, or hidden from them.

    Without a `field` it is about which piece something is: `key` is the label, and its value the
    piece.
    """

    KIND = "sight"
    field: Field | None
    key: Value
    is_shown: bool

    @property
    def inputs(self) -> tuple[Value, ...]:
        return (self.key,)


@dataclass(eq=False, kw_only=True)
class PeriodNode(Node):
    KIND = "period"
    label: str


@dataclass(eq=False, kw_only=True)
class TogetherNode(Node):
    """A `together`. Its children are its bodies, then each total that several of them made."""

    KIND = "together"
    items: tuple[Value, ...]


@dataclass(eq=False, kw_only=True)
class BodyNode(Node):
    """One body of a `together`. Its name is that of the loop's local."""

    KIND = "body"
    item: Value

    @property
    def inputs(self) -> tuple[Value, ...]:
        return (self.item,)


class ResetNode(Node):
    """The end of a period, when its fields return to their defaults."""

    KIND = "reset"


class VictoryNode(Node):
    """Its value is the winner, or None for a draw."""

    KIND = "victory"


# ---- Chance and decisions


@dataclass(eq=False, kw_only=True)
class AnswerNode(Node):
    """A request and its answer. Its value is what the rules got: for dice, mostly their sum."""

    request: Request
    answer: Value

    @property
    def inputs(self) -> tuple[Value, ...]:
        return (self.answer,)


@dataclass(eq=False, kw_only=True)
class RollNode(AnswerNode):
    KIND = "roll"
    request: Roll
    answer: tuple[int, ...]


@dataclass(eq=False, kw_only=True)
class DrawNode(AnswerNode):
    KIND = "draw"
    request: Draw


@dataclass(eq=False, kw_only=True)
class ChoiceNode(AnswerNode):
    KIND = "choice"
    request: Choose | ChooseSome


@dataclass(eq=False, kw_only=True)
class OfferNode(AnswerNode):
    KIND = "offer"
    request: Offer


# ---- Searches


@dataclass(eq=False, kw_only=True)
class SearchNode(Node):
    """A `reach`, a `cost_to`, a `routes` or a `ways`, as its name says.

    A `reach` has a goal only when the question was about one place.
    """

    KIND = "search"
    starts: Collection[Place]
    goals: Collection[Place] | None
    within: Number | None

    @property
    def inputs(self) -> tuple[Value, ...]:
        return self.starts, self.goals

    @property
    def steps(self) -> list[StepNode]:
        return [each for each in self.children if isinstance(each, StepNode)]


@dataclass(eq=False, kw_only=True)
class StepNode(Node):
    """One step of a search. Its value is its cost, and `total` that of the way so far."""

    KIND = "step"
    here: Place
    there: Place
    total: Number

    @property
    def inputs(self) -> tuple[Value, ...]:
        return self.here, self.there


@dataclass(eq=False, kw_only=True)
class BarrierNode(Node):
    """A step that a search did not take: the way `stops` at `here`, or the step is not allowed."""

    KIND = "barrier"
    here: Place
    there: Place
    stops: bool

    @property
    def inputs(self) -> tuple[Value, ...]:
        return self.here, self.there


# What happened, as against how a value was worked out.
HAPPENINGS: Final = (
    ProcedureNode,
    ActionNode,
    PeriodNode,
    StatementNode,
    TogetherNode,
    BodyNode,
    TriggerNode,
    TriggersNode,
)
