"""What the checker knows: about the whole ruleset, and at one point in its code."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from hexlex.board.atlas import Atlas
from hexlex.checker import ir, types
from hexlex.checker.model import Routine, Rulebook, Section
from hexlex.checker.types import Type
from hexlex.core.diagnostics import Report
from hexlex.core.effort import spend
from hexlex.core.source import Span
from hexlex.core.values import Value
from hexlex.core.wording import suggest
from hexlex.syntax import tree

_PRIMITIVES = {"int": types.INT, "number": types.NUMBER, "bool": types.BOOL, "text": types.TEXT}
_FOREIGN_TYPES = {"str": "text", "string": "text", "float": "number", "boolean": "bool"}
# CPython refuses a function with more than 20 nested loops.
MOST_NESTED_LOOPS = 16


@dataclass
class Use:
    sections: list[Section]
    routine: Routine
    span: Span


@dataclass
class Environment:
    rulebook: Rulebook
    atlas: Atlas
    report: Report
    unreadable: set[str] = field(default_factory=set)
    uses: list[Use] = field(default_factory=list)
    periods: set[str] = field(default_factory=set)
    guards: dict[Section, tree.Guard] = field(default_factory=dict)
    guarding: set[Section] = field(default_factory=set)  # Those whose guard some line has taken.
    # The pieces of a position, where a request is checked against one.
    pieces: dict[str, tuple[Value, Type]] = field(default_factory=dict)
    unseen: Container[str] = ()  # Those of its pieces that the one who asks cannot identify.

    def unknown(self, code: str, word: tree.Word, message: str, suggestion: str) -> None:
        """Reports a name as unknown, unless a declaration with a syntax error may declare it."""
        if word.text not in self.unreadable:
            self.report.error(code, message, word.span, suggestion)

    def resolve_type(self, written: tree.TypeExpression) -> Type:
        if isinstance(written, tree.ListType):
            return types.List(self.resolve_type(written.item))
        if isinstance(written, tree.DeckType):
            if types.is_card(item := self.resolve_type(written.item)):
                return types.Deck(item)
            advice = "a card is no list, and never `none`: use an enum, a kind or a record"
            self.report.error("bad-type", f"`{item}` cannot be a card", written.item.span, advice)
            return types.BROKEN
        if isinstance(written, tree.OptionalType):
            return types.optional(self.resolve_type(written.inner))
        if isinstance(written, tree.RangeType):
            lowest, highest = written.lowest, written.highest
            if lowest is not None and highest is not None and lowest > highest:
                message = f"the range `{written.span.text}` is empty"
                self.report.error("bad-type", message, written.span, f"write `{highest}..{lowest}`")
                return types.BROKEN
            return types.Int(lowest, highest)
        assert isinstance(written, tree.NamedType)
        known = ChainMap[str, Any](self.rulebook.types, {"Route": self.rulebook.route}, _PRIMITIVES)
        if written.name not in known:
            advice = suggest(written.name, known, "declare it with `enum`, `record` or `kind`")
            if written.name in _FOREIGN_TYPES:
                advice = f"did you mean `{_FOREIGN_TYPES[written.name]}`?"
            word = tree.Word(written.span, written.name)
            self.unknown("unknown-type", word, f"no type is called `{written.name}`", advice)
        found: Type = known.get(written.name, types.BROKEN)
        return found

    def check_place(self, label: str, span: Span) -> None:
        if self.atlas.lacks_place(label):
            advice = self.atlas.suggest_place(label)
            self.report.error("unknown-place", f"no map has a place `{label}`", span, advice)


class Scope:
    """The locals that can be seen from a point in the code."""

    def __init__(self, environment: Environment, sections: Iterable[Section] = ()) -> None:
        self._environment = environment
        self.sections = list(sections)
        self._blocks: list[dict[str, ir.Local]] = [{}]
        self._narrowed: dict[ir.Local, Type] = {}
        self._loops = 0
        self.reassigned: set[str] = set()
        self.holes: dict[tree.Hole, ir.Local] = {}
        self.it: ir.Local | None = None

    def declare(self, name: tree.Word, type_: Type, parameter: str = "") -> ir.Local:
        """`parameter` is the original name of one that an amendment or a trigger names anew."""
        local = ir.Local(name.text, type_)
        report = self._environment.report
        if name.text == "_":
            return local
        if enums := self._environment.rulebook.enums_with.get(name.text):
            message = f"the local `{name.text}` hides the enum member `{enums[0]}.{name.text}`"
            advice = "give the local another name"
            if parameter and types.present(type_) in enums:
                test = f"when {parameter} == {name.text}"
                advice = f"to mean only that member, write `{parameter}` here, and `{test}`"
            report.error("hides-member", message, name.span, advice)
        if name.text in self._blocks[-1]:
            message = f"`{name.text}` is already declared here"
            report.error("duplicate-name", message, name.span, "rename it, or change it with `set`")
        self._blocks[-1][name.text] = local
        return local

    def adopt(self, locals_: Iterable[ir.Local]) -> None:
        self._blocks[-1].update({local.name: local for local in locals_})

    def note_assignments(self, body: list[tree.Statement]) -> None:
        targets = (each.target for each in tree.walk(body) if isinstance(each, tree.Set))
        self.reassigned = {each.text for each in targets if isinstance(each, tree.Name)}

    def find(self, name: str) -> ir.Local | None:
        return next((block[name] for block in reversed(self._blocks) if name in block), None)

    def names(self) -> list[str]:
        return [name for block in self._blocks for name in block]

    def type_of(self, local: ir.Local) -> Type:
        return self._narrowed.get(local, local.type)

    @contextmanager
    def block(self) -> Iterator[None]:
        """Locals declared, loops entered and facts learnt inside are forgotten afterwards."""
        spend(len(self._narrowed) // 50)
        narrowed, loops = dict(self._narrowed), self._loops
        self._blocks.append({})
        try:
            yield
        finally:
            self._blocks.pop()
            self._narrowed, self._loops = narrowed, loops

    def enter_loop(self, span: Span) -> None:
        self._loops += 1
        if self._loops == MOST_NESTED_LOOPS + 1:
            message = f"more than {MOST_NESTED_LOOPS} loops are nested here"
            suggestion = "move the inner loops into a rule or a procedure of their own"
            self._environment.report.error("limit", message, span, suggestion)

    def learn(self, condition: ir.Expression, holds: bool = True) -> None:
        """After `u in Tank` has held, `u` is a `Tank` for the rest of the block."""
        spend(1)
        if isinstance(condition, ir.Unary) and condition.operator == "not":
            self.learn(condition.operand, not holds)
        elif isinstance(condition, ir.Logic) and (condition.operator == "and") == holds:
            for operand in condition.operands:
                self.learn(operand, holds)
        elif isinstance(condition, ir.IsKind) and holds and isinstance(condition.piece, ir.Read):
            local = condition.piece.local
            already = types.fits(self.type_of(local), condition.kind)
            if local.name not in self.reassigned and not already:
                self._narrowed[local] = condition.kind
