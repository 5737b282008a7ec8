"""Checking what a user asks of a position: an expression, or a call of a procedure or an action."""

from __future__ import annotations

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from hexlex.checker import ir, types
from hexlex.checker.effects import check_effect
from hexlex.checker.expressions import Expressions
from hexlex.checker.scope import Environment, Scope
from hexlex.core.diagnostics import Report
from hexlex.core.effort import metered
from hexlex.core.source import Span
from hexlex.core.values import Value
from hexlex.core.wording import quoted
from hexlex.loading.position import Position
from hexlex.syntax import tree
from hexlex.syntax.parser import parse_expression

Question = ir.Expression | ir.Do
# Kept so that a call that is run again is not compiled again.
_ARGUMENTS: WeakKeyDictionary[ir.Node, ir.Expression] = WeakKeyDictionary()


class Questions:
    """`given` are locals that every question may use."""

    def __init__(self, position: Position, given: Sequence[ir.Local] = ()) -> None:
        self._position = position
        self._given = given
        self._checked: dict[tuple[Span, ir.Local | None, bool], Question] = {}
        world = position.world
        self._pieces: dict[str, tuple[Value, types.Type]] = {
            **{name: (piece, world.kind_of[piece]) for name, piece in world.pieces.items()},
            **{name: (group, world.kind_of[group[0]]) for name, group in world.groups.items()},
        }

    def check(self, text: Span, it: ir.Local | None = None, *, calls: bool = True) -> Question:
        if (text, it, calls) not in self._checked:
            with metered(self._position.ruleset.limits, "this expression", text):
                self._checked[text, it, calls] = self._check(text, it, calls)
        return self._checked[text, it, calls]

    def _check(self, text: Span, it: ir.Local | None, calls: bool) -> Question:
        ruleset, report = self._position.ruleset, Report()
        rulebook = ruleset.rulebook
        written = parse_expression(text, ruleset.limits)
        environment = Environment(rulebook, ruleset.atlas, report, pieces=self._pieces)
        if veil := self._position.world.veil:
            environment.unseen = veil.unseen
        checker = Expressions(environment, Scope(environment))
        checker.scope.it = it
        checker.scope.adopt(self._given)
        if isinstance(written, tree.Name) and calls and self._runs(written.text):
            written = tree.Call(written.span, tree.Word(written.span, written.text), [])
        question: Question | ir.Offer | None
        if isinstance(written, tree.Call) and calls and self._runs(written.name.text):
            question = check_effect(checker, tree.Do(written.span, written))
        else:
            question = checker.check(written)
        for use in environment.uses:
            if not self._position.program.active_rules.definition(use.routine):
                homes = [each.sections[0] for each in use.routine.definitions]
                options = {
                    name: None
                    for home in homes
                    for each in (home, *home.replaced_by)
                    for name in each.options
                }
                message = f"`{use.routine.name}` is not in force with these options"
                report.error("not-in-force", message, use.span, f"it depends on {quoted(options)}")
        report.raise_errors()
        assert isinstance(question, ir.Expression | ir.Do)
        return question

    def expression(self, text: Span, it: ir.Local | None = None) -> ir.Expression:
        question = self.check(text, it, calls=False)
        assert isinstance(question, ir.Expression)
        return question

    def _runs(self, name: str) -> bool:
        routine = self._position.ruleset.rulebook.routines.get(name)
        return routine is not None and not routine.is_pure and name not in self._pieces


def result_type(question: Question) -> types.Type | None:
    return question.routine.result if isinstance(question, ir.Do) else question.type


def arguments_of(call: ir.Do | ir.Call) -> ir.Expression:
    """The call's arguments as one expression, whose value is the tuple of them."""
    if call not in _ARGUMENTS:
        _ARGUMENTS[call] = ir.Make(call.span, types.List(types.BROKEN), call.arguments)
    return _ARGUMENTS[call]
