"""Compiling what makes an action legal into functions that can be asked a parameter at a time.

It comes in two forms, each compiled only when needed: a chain of loops that says whether an action
is legal, and the same tests apart, for tracing it and for saying why not.
"""

from __future__ import annotations

import ast
from functools import cached_property, partial

from hexlex.checker import ir
from hexlex.checker.data_flow import compares_places, parameters_read, ready_after, searches_behind
from hexlex.checker.model import Amendment, Routine
from hexlex.compiler import guesses
from hexlex.compiler.caches import begin_cached, is_cached
from hexlex.compiler.conditions import Conditions
from hexlex.compiler.expressions import ExpressionCompiler
from hexlex.compiler.operators import has_identity
from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.compiler.writer import Speedups, Writer, local_name
from hexlex.runtime import requests
from hexlex.runtime.linkage import STEPS_A_CALL, ActionTests, Legality
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.support.library import SHORT_LIST

_LONGEST_SHORT_LIST = 4
_AMONG_THINGS = """
for value in _0:
    if value is wanted: return _1(c, player, pattern, _2, value)
return False
"""
_TRY_EACH = f"""
for value in values if len(values := _0) < {SHORT_LIST} else lib.paid_for(c, _3, _4, values):
    if _1(c, player, pattern, _2, value): return True
c.fuel -= len(values) % {SHORT_LIST} * _4
if c.fuel < 0: raise c.out_of_steps(_3)
return False
"""


class LegalityCompiler:
    """`known` is always how many of the action's arguments are known."""

    def __init__(self, writer: Writer, action: Routine) -> None:
        definition = writer.active_rules.definition(action)
        assert definition
        self._writer = writer
        self._action = action
        self._definition = definition
        self._compiler = ExpressionCompiler(writer)
        self._parameters = [local_name(each) for each in definition.parameters]
        self._lines = writer.active_rules.amendments(action)
        self._player_needs = parameters_read(definition.player, definition.parameters)

    @cached_property
    def _forbids(self) -> list[list[Amendment]]:
        """Each is tested as soon as its arguments are known."""
        due: list[list[Amendment]] = [[] for _ in range(len(self._parameters) + 1)]
        for line in self._lines:
            if line.verb == "forbid":
                due[ready_after(line, self._lines)].append(line)
        return due

    @cached_property
    def _steps(self) -> int:
        """What it costs the budget to test one whole action."""
        definition = self._definition
        tested = [definition.choices, definition.player, [line.when for line in self._lines]]
        return 1 + self._writer.costs.of(tested)

    def _name(self, label: str) -> str:
        return f"{self._writer.prefix}_{label}"

    def _begin(self, label: str, parameters: list[str]) -> ast.expr:
        self._writer.section = self._definition.section
        self._writer.begin_function(self._name(label), parameters)
        return name(self._name(label))

    def _define(self, kind: type, parts: list[ast.expr]) -> None:
        writer = self._writer
        with writer.into(writer.module):
            writer.emit("_0 = _1(_2)", writer.prefix, writer.share(kind), parts)

    # ---- In parts

    def compile_parts(self) -> None:
        writer, definition, action = self._writer, self._definition, self._action
        count = len(self._parameters)
        site = Site(SiteKind.ACTION, action.name, definition.span, definition.section, action)
        searches = [searches_behind(each, writer.active_rules) for each in definition.choices]
        compares = [compares_places(each, writer.active_rules) for each in definition.choices]
        parts = [writer.share(each) for each in (definition, site, searches, compares)]
        parts += [
            literal(self._player_needs),
            self._returning("player", self._player_needs, definition.player),
            tuple_of([self._returning(f"list{n}", n, definition.choices[n]) for n in range(count)]),
            tuple_of([self._forbids_that_apply(known) for known in range(count + 1)]),
        ]
        self._define(Legality, parts)

    def _returning(self, label: str, known: int, value: ir.Expression | None) -> ast.expr:
        if value is None:
            return literal(None)
        function = self._begin(label, self._parameters[:known])
        self._writer.emit("return _0", self._compiler.settled(value))
        return function

    def _forbids_that_apply(self, known: int) -> ast.expr:
        if not self._forbids[known]:
            return literal(None)
        writer, function = self._writer, self._begin(f"forbids{known}", self._parameters[:known])
        conditions = Conditions(self._compiler, self._parameters, self._lines)
        guesses.rest_on_displaced(self._compiler, self._action, self._parameters[:known])
        writer.emit("found = []")
        for line in self._forbids[known]:
            writer.emit("if _0: found.append(_1)", conditions.applies(line), writer.share(line))
        writer.emit("return found")
        return function

    # ---- As a chain

    def compile_chain(self) -> None:
        count = len(self._parameters)
        lists = [self._list(known) for known in range(count)]
        samples = [self._sample(known) for known in range(count)]
        onward = [self._link(n, lists[n], samples[n]) for n in range(count)]
        onward.append(self._begin_tests(count))
        self._writer.emit("return True")
        self._define(ActionTests, [tuple_of(onward), tuple_of(lists), literal(any(samples))])

    def _list(self, known: int) -> ast.expr:
        writer, definition = self._writer, self._definition
        identifier, source = self._name(f"list{known}"), definition.choices[known]
        writer.section = definition.section
        begin_cached(writer, identifier, definition.parameters[:known], source, source.span)
        writer.emit("return _0", self._compiler.distinct(source, self._compiler.settled(source)))
        return name(identifier)

    def _short_list(self, known: int) -> ast.expr | None:
        """A list that is only a name, a read or a call, to be written where it is used."""
        writer, source = self._writer, self._definition.choices[known]
        is_short = writer.shortens and len(list(ir.walk(source))) <= _LONGEST_SHORT_LIST
        if not is_short or is_cached(writer, source):
            return None
        writer.section = self._definition.section
        with writer.into([]) as statements:
            value = self._compiler.settled(source)
        return None if statements else value

    def _sample(self, known: int) -> ast.expr | None:
        """A function that gives some of a list, if that can spare a search."""
        writer, source = self._writer, self._definition.choices[known]
        if Speedups.LAZY_SEARCHES not in writer.target.speedups:
            return None
        writer.sampled = writer.plans.sublists.of(source)
        function = self._returning(f"sample{known}", known, source) if writer.sampled else None
        writer.sampled = set()
        return function

    def _begin_tests(self, known: int) -> ast.expr:
        """Begins a link of the chain with the tests that its last argument makes possible.

        The first link pays for one way through them all, and each loop for the values that fail.
        """
        writer, definition = self._writer, self._definition
        function = self._begin(f"from{known}", ["player", "pattern", *self._parameters[:known]])
        if not known and self._steps > STEPS_A_CALL:
            writer.charge(literal(self._steps), definition.span)
        if definition.player and self._player_needs == known:
            owner = self._compiler.value(definition.player)
            writer.emit("if _0 is not player and player: return False", writer.keep(owner))
        guesses.rest_on(writer, definition.sections)
        guesses.rest_on_displaced(self._compiler, self._action, self._parameters[:known])
        conditions = Conditions(self._compiler, self._parameters, self._lines)
        with conditions.unless_any(self._forbids[known], partial(writer.emit, "return False")):
            pass
        return function

    def _link(self, known: int, whole: ast.expr, sample: ast.expr | None) -> ast.expr:
        writer, given = self._writer, self._parameters[:known]
        function, onward = self._begin_tests(known), self._name(f"from{known + 1}")
        source, listed = self._definition.choices[known], py("_0(c, _1)", whole, given)
        values = self._short_list(known) or listed
        writer.emit("wanted = pattern[_0]", literal(known))
        with writer.under("if wanted is _0", writer.share(requests.OPEN)):
            tried = (
                py("_0(c, _1) if c.sampling else _2", sample, given, values) if sample else values
            )
            site = writer.site(SiteKind.LOOP, self._definition.span)
            writer.emit(_TRY_EACH, tried, onward, given, site, literal(self._steps))
        each_once = values if values is listed else self._compiler.distinct(source, values)
        writer.emit("if wanted is _0: return _1", writer.share(requests.LISTED), each_once)
        if isinstance(values, ast.Name) and values.id in writer.kinds:
            values = py("kind_sets[_0]", literal(values.id))
        elif has_identity(self._definition.parameters[known].type):
            writer.emit(_AMONG_THINGS, values, onward, given)
            return function
        template = "return wanted in _0 and _1(c, player, pattern, _2, wanted)"
        writer.emit(template, values, onward, given)
        return function
