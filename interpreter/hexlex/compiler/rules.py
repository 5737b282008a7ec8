"""Compiling a rule or a table, with its amendments, into one function.

The forbids are tested first, and if any applies nothing else is worked out. Then come the
overrides, the rule's own value if none applied, the plain `by` lines, and the lines with an order.
"""

from __future__ import annotations

import ast
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from hexlex.checker import types
from hexlex.checker.active_rules import precedence
from hexlex.checker.guesses import behind_order
from hexlex.checker.model import Amendment, Routine, UncertainValue
from hexlex.compiler import guesses, operators
from hexlex.compiler.caches import begin_cached, is_cached, pay_for_hashing
from hexlex.compiler.conditions import Conditions, site_of
from hexlex.compiler.statements import StatementCompiler
from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.compiler.writer import local_name
from hexlex.core.source import Span
from hexlex.runtime.linkage import entry_name
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.support.ordering import Plan

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler

_UNDER_WAY = """
call = _0, _1
if call in c.calls: faults.circle(c, *call)
c.calls[call] = None
try: pass
finally: del c.calls[call]
"""


def cells_name(table: Routine) -> str:
    return f"cells{table.number}"


class RuleCompiler:
    """By default it writes the rule's own function. To `inline` it, name the given `parameters`."""

    def __init__(
        self, compiler: ExpressionCompiler, rule: Routine, parameters: list[str] | None = None
    ) -> None:
        writer = compiler.writer
        definition = writer.active_rules.definition(rule)
        assert definition and rule.result
        self._writer = writer
        self._rule = rule
        self._result = rule.result
        self._definition = definition
        self._compiler = compiler
        self._lines = writer.active_rules.amendments(rule)
        self._value = "value" if parameters is None else writer.temporary()
        self._parameters = parameters or [local_name(each) for each in definition.parameters]
        self._arguments = tuple_of([name(each) for each in self._parameters])
        self._conditions = Conditions(self._compiler, self._parameters, self._lines)
        kind = SiteKind.TABLE if definition.table else SiteKind.RULE
        self._site = Site(kind, rule.name, definition.span, definition.section, rule)

    def _with_verb(self, *verbs: str) -> list[Amendment]:
        return [line for line in self._lines if line.verb in verbs]

    def compile(self) -> None:
        writer, definition = self._writer, self._definition
        writer.section = definition.section
        begin_cached(writer, writer.prefix, definition.parameters, self._rule, definition.span)
        writer.cite(definition.bits)
        if not writer.active_rules.dependencies.recurses(self._rule):
            self._work_out()
            return
        if not is_cached(writer, self._rule):
            pay_for_hashing(writer, definition.parameters, definition.span)
        with writer.attempt(_UNDER_WAY, writer.share(self._site), self._arguments):
            self._work_out()

    def inline(self) -> ast.expr:
        """Writes the rule out in its caller. It must be neither a block, nor metered or traced."""
        self._rest_on_guesses()
        self._unless_forbidden()
        return name(self._value)

    def _rest_on_guesses(self) -> None:
        guesses.rest_on(self._writer, behind_order(self._rule, self._writer.active_rules))
        guesses.rest_on_displaced(self._compiler, self._rule, self._parameters)

    def _work_out(self) -> None:
        writer, definition = self._writer, self._definition
        steps = writer.costs.meter(self._rule)
        self._rest_on_guesses()
        if definition.body and not (self._rule.amendments or steps or writer.tracing):
            StatementCompiler(self._compiler).block(definition.body)
            return
        site = writer.share(self._site)
        writer.trace("c.open(_0, _1)", site, self._arguments)
        if steps:
            writer.emit("c.enter(_0, _1)", literal(steps), site)
        self._unless_forbidden()
        if steps:
            writer.emit("c.depth -= 1")
        writer.trace("c.close(_0)", self._value)
        writer.emit("return _0", self._value)

    def _unless_forbidden(self) -> None:
        refuse = partial(self._writer.emit, "_0 = False", self._value)
        with self._conditions.unless_any(self._with_verb("forbid"), refuse):
            self._amended_value()

    def _amended_value(self) -> None:
        writer = self._writer
        self._starting_value()
        modifiers = self._with_verb("by", "to")
        earlier = precedence(modifiers)
        plain = [line for line in modifiers if _is_plain_addition(line, modifiers, earlier)]
        late = sorted(
            (line for line in modifiers if line not in plain), key=lambda line: len(earlier[line])
        )
        in_sequence = all(first in earlier[second] for first, second in pairwise(late))
        for line in plain + late if in_sequence else plain:
            with writer.under("if _0", self._conditions.applies(line)):
                self._modify(line, self._value)
        if not in_sequence:
            self._modify_in_any_order(late, earlier)
        if self._rule.amendments:
            writer.section = self._definition.section
            tested = self._guarded(self._value, self._result, self._definition.span)
            if not isinstance(tested, ast.Name):
                writer.emit("_0", tested)

    def _guarded(self, value: str, want: types.Type, span: Span) -> ast.expr:
        """Until the last amendment, the value may lie outside the result's range."""
        loose, label = types.unranged(self._result), f"the value of `{self._rule.name}`"
        return operators.guard(self._writer, name(value), loose, want, span, label)

    def _starting_value(self) -> None:
        writer, overrides = self._writer, self._with_verb("override")
        if not overrides:
            self._own_value()
        elif len(overrides) == 1:
            with writer.under("if _0", self._conditions.applies(overrides[0])) as overridden:
                self._effect(overrides[0], self._value)
            with writer.into(overridden.orelse):
                self._own_value()
        else:
            self._agreed_override(overrides)

    def _agreed_override(self, overrides: list[Amendment]) -> None:
        writer = self._writer
        first, other = writer.temporary(), writer.temporary()
        writer.emit("_0 = None", first)
        settle = "c.settled" if types.is_doubtful(self._result) else ""
        for line in overrides:
            with writer.under("if _0", self._conditions.applies(line)):
                self._effect(line, other)
                writer.emit(
                    "if _0 is None: _0 = _1; _2 = _3\n"
                    f"elif {settle}(_2) != {settle}(_3): faults.disagree(_4, _5, _0, _2, _1, _3)",
                    first,
                    writer.share(site_of(line, SiteKind.EFFECT)),
                    self._value,
                    other,
                    writer.share(self._site),
                    self._arguments,
                )
        with writer.under("if _0 is None", first):
            self._own_value()

    def _effect(self, line: Amendment, into: str) -> None:
        assert line.value
        writer = self._writer
        writer.trace("c.open(_0)", writer.share(site_of(line, SiteKind.EFFECT)))
        writer.emit("_0 = _1", into, self._compiler.value(line.value))
        writer.trace("c.close(_0)", into)

    def _modify(self, line: Amendment, value: str) -> None:
        assert line.value
        writer, compiler = self._writer, self._compiler
        if line.it:
            writer.aliases[line.it] = value
            self._effect(line, value)
            return
        type_ = types.present(types.unranged(self._result))
        if writer.tracing:
            self._effect(line, temporary := writer.temporary())
            amount = name(temporary)
        elif isinstance(self._result, types.Optional):  # As in a trace, before a `none` is met.
            amount = writer.keep(compiler.value(line.value))
        else:
            amount = compiler.value(line.value)
        so_far = self._guarded(value, type_, line.span)
        if isinstance(type_, types.List):
            total = py(
                "lib.join(c, _0, _1, _2)", writer.site(SiteKind.LIST, line.span), so_far, amount
            )
        else:
            total = py("_0 + _1", so_far, amount)
            total = operators.bounded_sum(writer, total, type_, line.span, line.value)
        writer.emit("_0 = _1", value, total)

    def _modify_in_any_order(
        self, lines: list[Amendment], earlier: dict[Amendment, set[Amendment]]
    ) -> None:
        writer, changes = self._writer, []
        for line in lines:
            flag = writer.keep(self._conditions.applies(line))
            change, it = writer.temporary(), writer.temporary()
            with writer.under("def _0(_1)", change, it):
                self._modify(line, it)
                writer.emit("return _0", it)
            changes.append(py("_0 if _1 else None", change, flag))
        plan = Plan(self._site, lines, earlier, max(writer.costs.of(line.value) for line in lines))
        writer.emit(
            "_0 = ordering.modify(c, _1, _2, _0, [_3])",
            self._value,
            writer.share(plan),
            self._arguments,
            changes,
        )

    def _own_value(self) -> None:
        writer, definition = self._writer, self._definition
        writer.section = definition.section
        if not (definition.table or definition.value or definition.body):
            writer.emit("faults.no_value(_0, _1)", writer.share(self._site), self._arguments)
            return
        shown = writer.tracing and self._with_verb("override", "by", "to")
        if shown:
            span = definition.value.span if definition.value else definition.span
            writer.emit("c.open(_0)", writer.site(SiteKind.BASE, span, self._rule.name, definition))
        if definition.table:
            self._look_up()
        elif definition.value:
            writer.emit("_0 = _1", self._value, self._compiler.value(definition.value))
        else:
            writer.emit("_0 = _1", self._value, self._own_block())
        if shown:
            writer.emit("c.close(_0)", self._value)

    def _own_block(self) -> ast.expr:
        writer, identifier = self._writer, f"{self._writer.prefix}_own"
        with writer.aside():
            writer.begin_function(identifier, self._parameters)
            StatementCompiler(self._compiler).block(self._definition.body)
        return py("_0(c, _1)", identifier, self._parameters)

    def _look_up(self) -> None:
        writer, cells, table = self._writer, cells_name(self._rule), self._definition.table
        assert table
        writer.unit(entry_name(self._rule))  # The cells are loaded with it.
        writer.emit("_0 = _1[_2]", self._value, cells, self._arguments)
        site = writer.site(SiteKind.CELL, self._definition.span, self._rule.name)
        writer.trace("c.leaf(_0, (_1.entry(_2),), _3)", site, cells, self._arguments, self._value)
        probes = writer.active_rules.rulebook.probes
        if writer.citing and any(entry in probes for entry in table.entries):
            template = "c.cited |= _0.get(_1.entry(_2), 0)"
            writer.emit(template, writer.share(probes), cells, self._arguments)
        if any(isinstance(entry.value, UncertainValue) for entry in table.entries):
            writer.emit("if type(_0) is lib.UncertainValue: _0 = c.read_cell(_0)", self._value)


def _is_plain_addition(
    line: Amendment, modifiers: list[Amendment], earlier: dict[Amendment, set[Amendment]]
) -> bool:
    """Whether it is a `by` line that comes before every `to` line, and waits for nothing."""
    replacements = (each for each in modifiers if each.verb == "to")
    return (
        line.verb == "by"
        and not earlier[line]
        and all(line in earlier[each] for each in replacements)
    )
