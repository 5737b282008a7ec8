"""Checking the statements of a rule, a procedure, an action or a trigger."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from hexlex.checker import chance, ir, types
from hexlex.checker.effects import check_audience, check_effect, check_player, check_winners
from hexlex.checker.expressions import Expressions
from hexlex.checker.matching import check_match
from hexlex.checker.model import Routine
from hexlex.checker.occasions import boundary_name, change_name
from hexlex.checker.operators import arithmetic
from hexlex.checker.sections import cited_sections
from hexlex.checker.types import BOOL, BROKEN, TEXT, Type, described
from hexlex.core.effort import spend
from hexlex.core.source import Span
from hexlex.syntax import tree

_PURE_STATEMENTS = (tree.Let, tree.If, tree.Match, tree.Return, tree.Pass)
_STEPS_A_STATEMENT = 10


@dataclass
class Body:
    """What a block of statements belongs to."""

    title: str
    span: Span
    result: Type | None
    pure: bool = False
    replacing: Routine | None = None
    may_cancel: str = ""  # The name of the routine, in a `before` trigger.
    cancelled_result: Type | None = None


def check_body(checker: Expressions, nodes: list[tree.Statement], body: Body) -> list[ir.Statement]:
    """A local that starts as `none` or `{}` takes its type from what it is later set to.

    Lines above that `set` may depend on the type, so the body is checked again until none changes.
    """
    environment, completed = checker.environment, dict[tree.Let, Type]()
    diagnostics, uses = len(environment.report.diagnostics), len(environment.uses)
    checker.scope.note_assignments(nodes)
    for _ in range(len(checker.scope.reassigned) * 2 + 1):
        del environment.report.diagnostics[diagnostics:], environment.uses[uses:]
        before = dict(completed)
        checked = Statements(checker, body, completed).block(nodes)
        if completed == before:
            break
    if body.result and not always_leaves(checked):
        message = f"{body.title} can end without giving {described(body.result)}"
        checker.fail("missing-return", message, body.span, "end every branch with `return`")
    return checked


def always_leaves(block: list[ir.Statement]) -> bool:
    spend(1)
    last = block[-1] if block else None
    if isinstance(last, ir.If):
        bodies = [*(branch.body for branch in last.branches), last.otherwise]
        return all(map(always_leaves, bodies))
    if isinstance(last, ir.While):
        return isinstance(last.condition, ir.Constant) and last.condition.value is True
    if isinstance(last, ir.During):
        return always_leaves(last.body)
    return isinstance(last, ir.Return | ir.Victory | ir.Unmatched)


class Statements:
    def __init__(self, checker: Expressions, body: Body, completed: dict[tree.Let, Type]) -> None:
        self.checker = checker
        self._scope = checker.scope
        self._report = checker.environment.report
        self._body = body
        self._completed = completed
        self._inferred: dict[ir.Local, tree.Let] = {}
        self._routines = checker.rulebook.routines
        self._ends: list[Routine] = []  # The occasions at the ends of the open periods.

    def block(self, nodes: list[tree.Statement]) -> list[ir.Statement]:
        checked: list[ir.Statement] = []
        with self._scope.block():
            for node in nodes:
                if always_leaves(checked):
                    message = "this line is never reached"
                    self._report.warning("unreachable", message, node.span, "remove it")
                    self._statement(node)
                else:
                    checked += self._statement(node)
        return checked

    def _statement(self, node: tree.Statement) -> list[ir.Statement]:
        spend(_STEPS_A_STATEMENT, node.span)
        if self._body.pure and not isinstance(node, _PURE_STATEMENTS):
            self._impure(node.span)
        method: Any = getattr(self, f"_{type(node).__name__.lower()}")
        audience = check_audience(self.checker, node.audience)
        checked: list[ir.Statement] = method(node)
        for each in ir.walk(checked if audience else None):
            if isinstance(each, ir.Pause | ir.Note):
                each.audience = audience
        if not node.cited:
            return checked
        if isinstance(node, tree.For | tree.While | tree.Match | tree.During):
            return [self._cited(node.cited, _first_line(node.span), []), *checked]
        last = checked[-1] if checked else None
        # The citation's part of the trace must close before the statement leaves.
        if isinstance(last, ir.Return):
            before, last.value = self._kept(last.value)
        elif isinstance(last, ir.Victory):
            before, last.player = self._kept(last.player)
        else:
            return [self._cited(node.cited, node.span, checked)]
        return [self._cited(node.cited, node.span, checked[:-1] + before), last]

    def _cited(self, words: list[tree.Word], span: Span, body: list[ir.Statement]) -> ir.Cited:
        return ir.Cited(span, cited_sections(words, self.checker.rulebook, self._report), body)

    def _impure(self, span: Span) -> None:
        keyword = span.text.split()[0]
        message = f"a rule is a pure value, and cannot use `{keyword}`"
        loops = keyword in ("for", "while")
        suggestion = "use a comprehension, or recursion" if loops else "make it a `procedure`"
        self._report.error("impure", message, span.part(0, len(keyword)), suggestion)

    def _kept(self, value: ir.Expression | None) -> tuple[list[ir.Statement], Any]:
        """Works a value out once, ahead of its uses."""
        if value is None or isinstance(value, ir.Read | ir.Constant):
            return [], value
        local = ir.Local("", value.type)
        return [ir.Let(value.span, local, value)], ir.Read(value.span, value.type, local)

    def _computation(
        self, node: tree.Computation, hint: Type | None
    ) -> tuple[list[ir.Statement], ir.Expression]:
        if isinstance(node, tree.Expression):
            return [], self.checker.check(node, hint)
        if self._body.pure:
            self._impure(node.span)
        effect = check_effect(self.checker, node, self._body.replacing)
        if isinstance(effect, ir.Do) and effect.routine.result is None:
            message = f"`{effect.routine.name}` gives no result"
            self.checker.fail("type-mismatch", message, node.span, "declare one with `-> TYPE`")
        if effect is None:
            return [], ir.broken(node.span)
        return [effect], ir.Read(node.span, effect.into.type, effect.into)

    def _let(self, node: tree.Let) -> list[ir.Statement]:
        stated = self.checker.environment.resolve_type(node.type) if node.type else None
        before, value = self._computation(node.value, stated)
        if stated:
            value = self.checker.coerce(value, stated)
        inferred = self._completed.get(node) or self._loose(node.name, value.type)
        local = self._scope.declare(node.name, stated or inferred)
        if not stated:
            self._inferred[local] = node
        return [*before, ir.Let(node.span, local, value)]

    def _loose(self, name: tree.Word, type_: Type) -> Type:
        return types.unranged(type_) if name.text in self._scope.reassigned else type_

    def _set(self, node: tree.Set) -> list[ir.Statement]:
        checker = self.checker
        before, target = self._target(node.target)
        effects, value = self._computation(node.value, target.type)
        if node.operator != "=":
            value = arithmetic(
                checker, node.target.span.to(node.value.span), node.operator[0], target, value
            )
        if isinstance(target, ir.Read):
            wanted = self._complete(target.local, value.type)
            return [
                *effects,
                ir.Let(node.span, target.local, checker.coerce(value, wanted), again=True),
            ]
        if not isinstance(target, ir.Variable | ir.FieldOf):
            return []
        value = checker.coerce(value, target.type)
        occasion = self._routines.get(change_name(target.field))
        return [*before, *effects, ir.Change(node.span, target, value, occasion)]

    def _complete(self, local: ir.Local, assigned: Type) -> Type:
        if local in self._inferred and types.innermost(local.type) is types.NOTHING:
            joined = types.join(local.type, types.unranged(assigned))
            if joined and joined != local.type and types.innermost(joined) is not BROKEN:
                local.type = self._completed[self._inferred[local]] = joined
        return local.type

    def _target(self, node: tree.Expression) -> tuple[list[ir.Statement], ir.Expression]:
        return self._changeable(node, self.checker.check(node))

    def _changeable(
        self, node: tree.Expression, target: ir.Expression, why: str = ""
    ) -> tuple[list[ir.Statement], ir.Expression]:
        """With its keys worked out beforehand. Given `why`, a local will not do."""
        before: list[ir.Statement] = []
        if isinstance(target, ir.Variable):
            for index, key in enumerate(target.keys):
                kept, target.keys[index] = self._kept(key)
                before += kept
        elif isinstance(target, ir.FieldOf) and target.field.changing:
            before, target.owner = self._kept(target.owner)
        elif target.type is not BROKEN and not (
            isinstance(node, tree.Name) and isinstance(target, ir.Read) and not why
        ):
            suggestion = why or "`set` changes a local, or something declared with `var`"
            if isinstance(target, ir.FieldOf) and isinstance(target.owner.type, types.Kind):
                suggestion = f"declare it as `var {target.field.name}: {target.type}`"
            message = f"`{node.span.one_line}` cannot change"
            target = self.checker.fail("not-changeable", message, node.span, suggestion)
        return before, target

    def _return(self, node: tree.Return) -> list[ir.Statement]:
        body = self._body
        if node.value is None:
            if body.result:
                message = f"{body.title} must give {described(body.result)}"
                self.checker.fail("type-mismatch", message, node.span, "say what to return")
            return [ir.Return(node.span, None, self._ends)]
        before, value = self._computation(node.value, body.result or BROKEN)
        if body.result is None:
            message = f"{body.title} gives no result"
            self.checker.fail("type-mismatch", message, value.span, "write `return` alone")
        value = self.checker.coerce(value, body.result or BROKEN)
        return [*before, ir.Return(node.span, value, self._ends)]

    def _cancel(self, node: tree.Cancel) -> list[ir.Statement]:
        checker, body, result = self.checker, self._body, self._body.cancelled_result
        value = checker.require(node.value, result or BROKEN) if node.value else None
        if not body.may_cancel:
            if not body.pure:
                message = "only a `before` trigger can cancel a call"
                checker.fail("misplaced", message, node.span, "to leave early, write `return`")
        elif value and not result:
            message = "the cancelled call gives no result"
            checker.fail("type-mismatch", message, value.span, "write `cancel` alone")
        elif result and not value and not types.fits(types.NONE, result):
            message = f"the cancelled call must still give {described(result)}"
            checker.fail("type-mismatch", message, node.span, "write `cancel VALUE`")
        return [ir.Cancel(node.span, value, self._ends, body.may_cancel)]

    def _perform(self, node: tree.Perform) -> list[ir.Statement]:
        effect = check_effect(self.checker, node.effect, self._body.replacing)
        return [effect] if effect else []

    def _roll(self, node: tree.Roll) -> list[ir.Statement]:
        def declare(outcome: Type) -> ir.Local:
            return self._scope.declare(node.name, self._loose(node.name, outcome))

        return [chance.check_roll(self.checker, node, declare)]

    def _draw(self, node: tree.Draw) -> list[ir.Statement]:
        checker = self.checker
        amount = checker.require(node.amount, types.Int(0)) if node.amount else None
        source = checker.present(checker.check(node.source))
        if not (amount or isinstance(source.type, types.Deck)):
            source, item = checker.as_items(source)
            return [ir.Draw(node.span, self._scope.declare(node.name, item), source)]
        source, before = chance.as_deck(checker, source), list[ir.Statement]()
        if isinstance(source.type, types.Deck) and not chance.is_fresh(source):
            before, source = self._changeable(node.source, source, chance.DRAWING)
        item = types.item_hint(source.type) or BROKEN
        into = self._scope.declare(node.name, types.List(item) if amount else item)
        if source.type is BROKEN:
            return []
        return [*before, *chance.draws_in_order(node.span, source, amount, into)]

    def _choose(self, node: tree.Choose) -> list[ir.Statement]:
        checker = self.checker
        source, item = checker.items(node.source)
        player = check_player(checker, node.player)
        prompt = checker.require(node.prompt, TEXT) if node.prompt else None
        local = self._scope.declare(node.name, types.List(item) if node.some else item)
        where = checker.require(node.where, BOOL) if node.where else None
        return [ir.Choose(node.span, local, source, player, prompt, node.some, where)]

    def _note(self, node: tree.Note) -> list[ir.Statement]:
        return [ir.Note(node.span, self.checker.require(node.text, TEXT))]

    def _victory(self, node: tree.Victory) -> list[ir.Statement]:
        return [ir.Victory(node.span, check_winners(self.checker, node.player))]

    def _pass(self, node: tree.Pass) -> list[ir.Statement]:
        return []

    def _if(self, node: tree.If) -> list[ir.Statement]:
        branches = []
        with self._scope.block():
            for branch in node.branches:
                condition = self.checker.require(branch.condition, BOOL)
                with self._scope.block():
                    self._scope.learn(condition)
                    body = self.block(branch.body)
                if branch.cited:
                    body.insert(0, self._cited(branch.cited, branch.condition.span, []))
                branches.append(ir.Branch(branch.span, condition, body))
                self._scope.learn(condition, holds=False)
            otherwise = self.block(node.otherwise)
        for checked in branches:
            if not always_leaves(checked.body):
                break
            self._scope.learn(checked.condition, holds=False)
        return [ir.If(node.span, branches, otherwise)]

    def _match(self, node: tree.Match) -> list[ir.Statement]:
        before, subject = self._kept(self.checker.check(node.subject))
        return [*before, check_match(self.checker, node, subject, self.block)]

    def _for(self, node: tree.For) -> list[ir.Statement]:
        with self._scope.block():
            loop = self.checker.loop(node.name, node.source)
            return [ir.For(node.span, loop, self.block(node.body))]

    def _together(self, node: tree.Together) -> list[ir.Statement]:
        self.checker.rulebook.has_together = True
        with self._scope.block():
            loop = self.checker.loop(node.name, node.source)
            return [ir.Together(_first_line(node.span), loop, self.block(node.body))]

    def _while(self, node: tree.While) -> list[ir.Statement]:
        with self._scope.block():
            self._scope.enter_loop(node.condition.span)
            condition = self.checker.require(node.condition, BOOL)
            return [ir.While(_first_line(node.span), condition, self.block(node.body))]

    def _during(self, node: tree.During) -> list[ir.Statement]:
        self.checker.environment.periods.add(node.period.text)
        label = self.checker.require(node.label, TEXT) if node.label else None
        period, outer = node.period.text, self._ends
        start, end = (self._routines.get(boundary_name(each, period)) for each in ("start", "end"))
        self._ends = [*outer, end] if end else outer
        body = self.block(node.body)
        self._ends = outer
        return [ir.During(_first_line(node.span), period, label, body, start, end)]


def _first_line(span: Span) -> Span:
    return span.part(0, len(span.text.partition("\n")[0]))
