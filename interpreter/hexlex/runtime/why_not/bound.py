"""Checked code together with the values of its locals, so that any part of it can be asked about.

Compiled code gives every value. This module only retraces how a rule came by its own: which
amendments applied, and which branch of its block returned.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from hexlex.checker import ir, types
from hexlex.checker.active_rules import precedence
from hexlex.checker.model import Amendment, Passage, Routine, Section
from hexlex.core.values import Piece, Place, Value
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.linkage import Mode
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.support.cells import Cells
from hexlex.runtime.why_not.facts import InTable, Term

T = TypeVar("T")
# What asking for one value costs the budget, beside the rules' own steps.
_STEPS_A_VALUE = 20
_DEEPEST_TERM = 4
# A link keeps one function for each node. Others may compile the same node with other parameters.
_TWINS: WeakKeyDictionary[ir.Expression, ir.Expression] = WeakKeyDictionary()


class Inquiry:
    """One why-not. It has a budget of its own, and leaves the run that asked as it was.

    Unless it `goes_on`, it stops at the first argument or place that is barred.
    """

    def __init__(self, context: Context, goes_on: bool) -> None:
        self.goes_on = goes_on
        self.context = c = context.in_mode(Mode.PLAIN)
        c.fuel = c.limits.steps
        self.rules = c.link.active_rules
        self._locals: dict[ir.Expression, list[ir.Local]] = {}
        self._amendments: dict[Routine, list[Amendment]] = {}
        self.remembered: dict[Hashable, Any] = {}  # What has been found of calls, in this state.

    def value(self, node: ir.Expression, values: dict[ir.Local, Value]) -> Value:
        c = self.context
        if isinstance(node, ir.Read):
            return values[node.local]
        if isinstance(node, ir.Constant):
            return c.world.bind(node.value, node.span)
        if node not in self._locals:
            free = ir.free_locals(list(ir.walk(node)))
            self._locals[node] = sorted(free, key=lambda each: each.serial)
        if node not in _TWINS:
            _TWINS[node] = copy(node)
        self.spend(1, node)
        c.depth, needed = 0, self._locals[node]
        return c.link.compile(_TWINS[node], needed)(c, *(values[each] for each in needed))

    def spend(self, units: int, node: ir.Node) -> None:
        c = self.context
        c.fuel -= units * _STEPS_A_VALUE
        if c.fuel < 0:
            raise c.out_of_steps(Site(SiteKind.LOOP, "", node.span))

    def amendments(self, routine: Routine) -> list[Amendment]:
        if routine not in self._amendments:
            self._amendments[routine] = self.rules.amendments(routine)
        return self._amendments[routine]

    def place_of(self, item: Value) -> Place | None:
        at = self.context.world.kind_of[item].fields.get("at") if isinstance(item, Piece) else None
        return self.context.state.read(at, item) if at and at.changing else None


def attempt(work: Callable[[], T], otherwise: T) -> T:
    """For what the rules themselves never had to work out, and so may not be able to."""
    try:
        return work()
    except RuleError:
        return otherwise


@dataclass(frozen=True)
class Scope:
    """The locals of a passage. `origins` has the code that gave each its value, where known."""

    inquiry: Inquiry
    section: Section | None
    values: dict[ir.Local, Value] = field(default_factory=dict)
    origins: dict[ir.Local, Bound] = field(default_factory=dict)

    def __call__(self, node: ir.Expression) -> Bound:
        return Bound(node, self)

    def given(self, local: ir.Local, value: Value, origin: Bound | None = None) -> Scope:
        origins = {key: each for key, each in self.origins.items() if key is not local}
        origins |= {local: origin} if origin else {}
        return Scope(self.inquiry, self.section, self.values | {local: value}, origins)


@dataclass(frozen=True, eq=False)
class Bound:
    """An expression in a scope."""

    node: ir.Expression
    scope: Scope

    @cached_property
    def value(self) -> Value:
        return self.scope.inquiry.value(self.node, self.scope.values)

    def part(self, node: ir.Expression) -> Bound:
        return Bound(node, self.scope)

    def plain(self) -> Bound:
        """The code that really gave the value, behind any local and any run-time test."""
        match self.node:
            case ir.Guard(value=inner) | ir.Keep(value=inner):
                return self.part(inner).plain()
            case ir.Read(local=local) if local in self.scope.origins:
                return self.scope.origins[local].plain()
        return self

    def operands(self) -> Iterator[Bound]:
        """Those of an `and` or an `or`, as far as their types hold without the earlier ones."""
        assert isinstance(self.node, ir.Logic)
        scope, settling = self.scope, self.node.operator == "or"
        for node in self.node.operands:
            yield (operand := scope(node))
            if narrows(node) and attempt(operand.get, settling) is settling:
                return
            if isinstance(node, ir.Comparison) and isinstance(node.right, ir.Keep):
                middle = scope(node.right.value)
                if (value := attempt(middle.get, None)) is None:
                    return
                scope = scope.given(node.right.local, value, middle)

    def get(self) -> Value:
        return self.value

    def term(self, depth: int = _DEEPEST_TERM) -> Term:
        code = self.plain()
        operands = _operands(code.node) if depth else []
        parts: list[Term] = attempt(
            lambda: [code.part(each).term(depth - 1) for each in operands], []
        )
        name = self.node.local.name if isinstance(self.node, ir.Read) else ""
        return Term(code.node, self.value, tuple(parts), name)


def narrows(condition: ir.Expression) -> bool:
    """Whether what follows it may take a piece to be of a narrower kind."""
    return any(isinstance(each, ir.IsKind) for each in ir.walk(condition))


def _operands(node: ir.Expression) -> Sequence[ir.Expression]:
    match node:
        case ir.Comparison(left=left, right=right) | ir.Arithmetic(left=left, right=right):
            return left, right
        case ir.Range(first=first, last=last):
            return first, last
        case ir.FieldOf(owner=inner) | ir.At(where=inner) | ir.IsKind(piece=inner):
            return (inner,)
        case ir.Call(arguments=many) | ir.Builtin(arguments=many):
            return many
        case ir.Variable(keys=many) | ir.Make(items=many):
            return many
    return ()


@dataclass(frozen=True)
class Taken:
    """The code that gave a value, and the conditions that were tested on the way to it."""

    result: Bound
    conditions: tuple[Bound, ...] = ()
    line: Amendment | None = None  # The amendment whose value it is.

    @property
    def is_flat(self) -> bool:
        """Whether the value is written out, so that only the conditions can explain it."""
        node = self.result.node
        return isinstance(node, ir.Constant) or (isinstance(node, ir.Make) and not node.items)


def branch_taken(code: Bound) -> Taken:
    assert isinstance(code.node, ir.Conditional)
    condition = code.part(code.node.condition)
    return Taken(
        code.part(code.node.then if condition.value else code.node.otherwise), (condition,)
    )


class Invocation:
    """A call of a rule, a table or an action, seen from inside."""

    def __init__(self, inquiry: Inquiry, routine: Routine, arguments: Sequence[Bound]) -> None:
        definition = inquiry.rules.definition(routine)
        assert definition
        self.inquiry, self.routine, self.definition = inquiry, routine, definition
        self._arguments = arguments
        self._lines = inquiry.amendments(routine)
        self._applies: dict[Amendment, bool] = {}

    @classmethod
    def of(cls, call: Bound) -> Invocation:
        assert isinstance(call.node, ir.Call)
        arguments = [call.part(each) for each in call.node.arguments]
        return cls(call.scope.inquiry, call.node.routine, arguments)

    def scope(self, passage: Passage) -> Scope:
        origins = dict(zip(passage.parameters, self._arguments, strict=False))
        values = {local: each.value for local, each in origins.items()}
        return Scope(self.inquiry, passage.section, values, origins)

    @property
    def arguments(self) -> tuple[Value, ...]:
        return tuple(each.value for each in self._arguments)

    def applies(self, line: Amendment) -> bool:
        if line not in self._applies:
            is_set_aside = any(self.applies(each) for each in line.yields_to if each in self._lines)
            self._applies[line] = not is_set_aside and (
                not line.when or self.scope(line)(line.when).value
            )
        return self._applies[line]

    def applying(self, *verbs: str) -> list[Amendment]:
        return [each for each in self._lines if each.verb in verbs and self.applies(each)]

    def overrides(self) -> list[Taken]:
        """All that apply. They agree, or the call would have failed."""
        return [self._amended(each, self.scope(each)) for each in self.applying("override")]

    def taken(self) -> Taken | None:
        """Its last `modify ... to`, else its override, else its own value. None for a cell."""
        return self._worked_out(None)[0]

    def value_without(self, line: Amendment) -> Value:
        return self._worked_out(line)[1]()

    def _worked_out(self, without: Amendment | None) -> tuple[Taken | None, Callable[[], Value]]:
        overrides = [each for each in self.applying("override") if each is not without]
        taken = self._amended(overrides[0], self.scope(overrides[0])) if overrides else self.own()
        modifiers = [each for each in self.applying("by", "to") if each is not without]
        if not modifiers:
            return taken, taken.result.get if taken else lambda: self.cell().value
        value = taken.result.value if taken else self.cell().value
        earlier = precedence([each for each in self._lines if each.verb in ("by", "to")])
        for line in sorted(modifiers, key=lambda each: len(earlier[each])):
            scope = self.scope(line)
            if line.it:
                origin = taken.result if taken else None
                taken = self._amended(line, scope.given(line.it, value, origin))
                value = taken.result.value
            elif value is not None:
                value += self._amended(line, scope).result.value
        return taken, lambda: value

    def _amended(self, line: Amendment, scope: Scope) -> Taken:
        assert line.value
        return Taken(scope(line.value), (scope(line.when),) if line.when else (), line)

    def own(self) -> Taken | None:
        """What its definition gives. None for a cell."""
        definition, scope = self.definition, self.scope(self.definition)
        if definition.table:
            return None
        taken = Taken(scope(definition.value)) if definition.value else None
        if taken := taken or _Block(scope).run(definition.body):
            return taken
        raise RuleError("gap", f"`{self.routine}` has no value", definition.span, "")

    def cell(self, name: str | None = None) -> InTable:
        """The table's own, or one field of it."""
        c, arguments = self.inquiry.context, self.arguments
        entry = Cells(self.routine.name, self.definition, c.world).entry(arguments)
        value, record = entry.value, types.present(self.routine.result or types.NONE)
        if name and isinstance(record, types.RecordType) and isinstance(value, tuple):
            value = value[list(record.fields).index(name)]
        value = c.settled(c.world.bind(value, entry.span))
        return InTable(self.definition.section, self.routine, arguments, entry, name, value)


class _Block:
    """Follows a rule's block to the `return` that it reaches."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._conditions: list[Bound] = []

    def run(self, statements: list[ir.Statement]) -> Taken | None:
        return next(filter(None, map(self._statement, statements)), None)

    def _statement(self, statement: ir.Statement) -> Taken | None:
        match statement:
            case ir.Return(value=value) if value:
                return Taken(self._scope(value), tuple(self._conditions))
            case ir.Let(local=local, value=value):
                origin = self._scope(value)
                self._scope = self._scope.given(local, origin.value, origin)
            case ir.Cited(sections=sections, body=body):
                outer = self._scope.section
                section = self._scope.inquiry.rules.standing_for(sections[-1])
                self._scope = replace(self._scope, section=section)
                taken = self.run(body)
                self._scope = replace(self._scope, section=outer)
                return taken
            case ir.If(branches=branches, otherwise=otherwise):
                for branch in branches:
                    self._conditions.append(condition := self._scope(branch.condition))
                    if condition.value:
                        return self.run(branch.body)
                return self.run(otherwise)
            case ir.For(loop=loop, body=body):
                for item in self._scope(loop.source).value:
                    self._scope = self._scope.given(loop.local, item)
                    if taken := self.run(body):
                        return taken
            case ir.While(condition=test, body=body):
                while self._scope(test).value:
                    if taken := self.run(body):
                        return taken
        return None


@dataclass(frozen=True)
class Candidate:
    """One turn of a comprehension's loops, and the filter that dropped it, if any."""

    scope: Scope
    item: Value  # That of the innermost loop so far.
    source: Bound
    dropped_by: Bound | None
    passed: int  # How many clauses it got through.


def candidates(code: Bound) -> Iterator[Candidate]:
    assert isinstance(code.node, ir.Comprehension)
    clauses = code.node.clauses

    def onward(index: int, last: Candidate) -> Iterator[Candidate]:
        clause = clauses[index] if index < len(clauses) else None
        if isinstance(clause, ir.Loop):
            source = last.scope(clause.source)
            for item in source.value:
                scope = last.scope.given(clause.local, item)
                yield from onward(index + 1, Candidate(scope, item, source, None, index))
        elif clause and last.scope(clause).value:
            yield from onward(index + 1, last)
        else:
            yield replace(last, dropped_by=last.scope(clause) if clause else None, passed=index)

    return onward(0, Candidate(code.scope, None, code, None, 0))
