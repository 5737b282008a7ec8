"""The expressions in a style. They are the language's own, and `it` is the thing that is drawn."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from hexlex.checker import ir, types
from hexlex.checker.expressions import Expressions
from hexlex.checker.model import Routine
from hexlex.checker.scope import Environment, Scope
from hexlex.checker.types import Field, Kind
from hexlex.core.diagnostics import HexlexError, Report
from hexlex.core.source import Source, Span
from hexlex.core.values import Thing, Value, brief
from hexlex.files.yaml_nodes import Scalar
from hexlex.loading.position import Position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.context import RuleError
from hexlex.runtime.linkage import Mode
from hexlex.runtime.state import State
from hexlex.syntax import tree
from hexlex.syntax.parser import parse_expression
from hexlex.syntax.strings import read_string

UNKNOWN = "?"
_STEPS_A_FORMULA = 2
_LONGEST_TEXT = 200


@dataclass(frozen=True)
class Formula:
    """One expression, or the parts of a text."""

    it: ir.Local
    parts: tuple[ir.Expression, ...]
    rules: frozenset[Routine]

    @property
    def fields(self) -> set[Field]:
        """Those of `it` that it reads by name."""
        return {
            node.field
            for node in ir.walk(list(self.parts))
            if isinstance(node, ir.FieldOf)
            and isinstance(node.owner, ir.Read)
            and node.owner.local is self.it
        }


def read_formula(
    ruleset: LoadedRuleset, kind: Kind | None, code: Scalar, wanted: types.Type
) -> Formula:
    return _checked(ruleset, kind, [parse_expression(code.text_span(), ruleset.limits)], wanted)


def rule_formula(ruleset: LoadedRuleset, kind: Kind, rule: Routine) -> Formula | None:
    """A call of the rule on `it`, if it takes such a thing and gives a number."""
    call = Source(rule.span.source.name, f"{rule.name}(it)", rule.span.line).whole()
    try:
        return read_formula(ruleset, kind, Scalar(call.text, call), types.optional(types.NUMBER))
    except HexlexError:
        return None


def read_text(ruleset: LoadedRuleset, kind: Kind | None, text: Scalar) -> Formula:
    """A text with expressions in braces, as the rules write one."""
    quoted = text.span
    if not (text.quoted and quoted.text[1:-1] == text.text):
        quoted = Source(quoted.source.name, f'"{text.text}"', quoted.line).whole()
    written = read_string(quoted, partial(parse_expression, limits=ruleset.limits))
    parts = written.parts if isinstance(written, tree.Interpolation) else [written]
    return _checked(ruleset, kind, parts, None)


def _checked(
    ruleset: LoadedRuleset,
    kind: Kind | None,
    parts: list[tree.Expression],
    wanted: types.Type | None,
) -> Formula:
    """With no `kind` there is no `it`."""
    environment = Environment(ruleset.rulebook, ruleset.atlas, Report())
    checker = Expressions(environment, Scope(environment))
    it = ir.Local("it", kind or types.BROKEN)
    checker.scope.it = it if kind else None
    checked = [checker.require(each, wanted) if wanted else checker.check(each) for each in parts]
    environment.report.raise_errors()
    return Formula(it, tuple(checked), frozenset(use.routine for use in environment.uses))


class Evaluator:
    """Works out formulas in one state, all on one budget of steps."""

    def __init__(self, position: Position, state: State) -> None:
        self._machine = replace(position, state=state).machine(Mode.PLAIN)
        self._limits = position.ruleset.limits
        self._spent = 0

    def spend(self, steps: int, span: Span) -> None:
        self._spent += steps
        if self._machine.steps + self._spent > self._limits.steps:
            raise self._limits.exceeded("steps", "the style takes too much work", span)

    def value(self, formula: Formula, thing: Thing | None) -> Value:
        """`None` where the source does not say, or the viewer may not know."""
        return self._value(formula, formula.parts[0], thing, None)

    def value_if_any(self, formula: Formula, thing: Thing) -> Value:
        """For a formula that no author wrote, and that may not be meant for this thing."""
        try:
            return self.value(formula, thing)
        except HexlexError as failure:
            if failure.diagnostics[0].code == "limit":
                raise
            return None

    def text(self, formula: Formula, thing: Thing | None) -> str:
        """A part that is unknown shows as `?`, and one that is `none` as nothing."""
        values = (self._value(formula, part, thing, UNKNOWN) for part in formula.parts)
        texts = (it if isinstance(it, str) else brief(it) for it in values if it is not None)
        return "".join(each[:_LONGEST_TEXT] for each in texts)[:_LONGEST_TEXT]

    def _value(
        self, formula: Formula, part: ir.Expression, thing: Thing | None, unknown: Value
    ) -> Value:
        machine = self._machine
        self.spend(_STEPS_A_FORMULA, part.span)
        if isinstance(part, ir.Constant):
            return machine.context.world.bind(part.value, part.span)
        try:
            return machine.context.settled(machine.evaluate(part, {formula.it: thing}))
        except HexlexError as failure:
            found = failure.diagnostics[0]
            if found.code in ("unknown", "secret"):
                return unknown
            if not isinstance(failure, RuleError):
                raise
            related = (*found.related, (part.span, f"the style asks this about `{thing}`"))
            raise HexlexError(replace(found, related=related)) from None
