"""Compiling expressions.

`value` returns a Python expression, and may first write statements that it depends on: that is
how comprehensions become plain loops. Where a later operand writes statements, the earlier ones
are moved into temporaries ahead of them, so that evaluation stays left to right.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from hexlex.checker import ir, types
from hexlex.checker.guesses import behind_type
from hexlex.checker.model import Definition, Routine
from hexlex.compiler import builtins, guesses, operators, searches, secrecy
from hexlex.compiler.caches import call_of
from hexlex.compiler.indexes import narrowed
from hexlex.compiler.plans import is_neighbours
from hexlex.compiler.rules import RuleCompiler
from hexlex.compiler.search_loops import Exits
from hexlex.compiler.supposing import compile_supposing
from hexlex.compiler.templates import literal, logic, name, py, tuple_of
from hexlex.compiler.writer import Speedups, Writer
from hexlex.runtime.linkage import entry_name, sample_name
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.world import value_attribute

_CHEAP_LOOP = 3
_LONGEST_CONSTANT_RANGE = 24
_LONGEST_INLINE = 24
_HEAVIEST_AMENDED_INLINE = 5  # In steps.
_DEEPEST_INLINE = 3
_MOST_NESTED_TESTS = 8


class ExpressionCompiler:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self._inline_depth = 0
        self._step: list[str] = []  # In a search, the names of a step's places.
        self.exits: Exits | None = None

    def value(self, node: ir.Expression) -> ast.expr:
        with self.writer.mentioning(node):
            return (self.exits and self.exits.once(self, node)) or self._value(node)

    def _value(self, node: ir.Expression) -> ast.expr:
        method: Callable[[Any], ast.expr] = getattr(self, f"_{type(node).__name__.lower()}")
        value, rulebook = (
            secrecy.guarded(self, node) or method(node),
            self.writer.active_rules.rulebook,
        )
        if self.writer.citing and rulebook.assumed_bits:
            guesses.rest_on(self.writer, [behind_type(node, rulebook)])
        builds = isinstance(node, ir.Make | ir.Comprehension) or (
            isinstance(node, ir.Builtin) and node.name == "join"
        )
        return self._weighed(node, value) if builds else value

    def _weighed(self, node: ir.Expression, value: ast.expr) -> ast.expr:
        """Pays for all that lies inside a list of lists, or a record that holds a list."""
        if not types.is_nested(node.type):
            return value
        site = self.writer.site(SiteKind.LIST, node.span, subject=node.type)
        return py("lib.nested(c, _0, _1)", site, value)

    def wording(self, node: ir.Expression) -> ast.expr:
        """A note, a prompt or a label. The calls that fill it in are set apart in the trace."""
        writer = self.writer
        if not (writer.tracing and any(isinstance(each, ir.Call) for each in ir.walk(node))):
            return writer.keep(self.value(node))
        writer.emit("c.open(_0)", writer.site(SiteKind.WORDING, node.span))
        writer.emit("c.close(_0)", text := writer.keep(self.value(node)))
        return text

    def settled(self, node: ir.Expression) -> ast.expr:
        """For a use of the whole value, which reads every field of a table's record."""
        value = self.value(node)
        return py("c.settled(_0)", value) if types.is_doubtful(node.type) else value

    def distinct(self, node: ir.Expression, value: ast.expr) -> ast.expr:
        """The node's list with each item once."""
        if self.writer.shortens and self.writer.plans.is_distinct(node):
            return value
        return py("(*dict.fromkeys(_0),)", value)

    def apart(
        self, node: ir.Expression, *, settle: bool = False
    ) -> tuple[list[ast.stmt], ast.expr]:
        with self.writer.into([]) as statements:
            self.writer.probe(node)
            value = self._weighed(node, self.settled(node)) if settle else self.value(node)
        return statements, value

    def operands(self, nodes: Sequence[ir.Expression], *, settle: bool = False) -> list[ast.expr]:
        """With `settle` each is about to be compared or hashed whole, and pays for that."""
        values: list[ast.expr] = []
        for node in nodes:
            statements, value = self.apart(node, settle=settle)
            if statements:
                values = [self.writer.keep(each) for each in values]
                self.writer.body += statements
            values.append(value)
        return values

    def temporaries(
        self, nodes: Sequence[ir.Expression], *, settle: bool = False
    ) -> list[ast.expr]:
        return [self.writer.keep(value) for value in self.operands(nodes, settle=settle)]

    def each(
        self, items: ir.Comprehension, use: Callable[[ast.expr], None], *, breaks: bool = False
    ) -> None:
        """Writes loops in which `use` deals with an item. With `breaks` it may leave them."""
        writer = self.writer

        def clauses_from(index: int, inside: bool) -> None:
            if index == len(items.clauses):
                use(self.value(items.item))
                return
            clause = items.clauses[index]
            if isinstance(clause, ir.Loop):
                rest = items.clauses[index + 1 :]
                with self.loop(clause, [rest, items.item], rest[:1]) as (loop, around):
                    clauses_from(index + 1, True)
                if breaks and inside:
                    with writer.into(loop.orelse):
                        writer.emit("continue")
                    with writer.into(around):
                        writer.emit("break")
            else:
                with writer.under("if _0", self.value(clause)):
                    clauses_from(index + 1, inside)

        clauses_from(0, False)

    @contextmanager
    def loop(
        self, loop: ir.Loop, body: object, tests: Sequence[ir.Node] = ()
    ) -> Iterator[tuple[ast.For, list[ast.stmt]]]:
        """A loop that is paid for in advance. Gives it, and the block that it stands in."""
        writer = self.writer
        at = loop.source if isinstance(loop.source, ir.At) else None
        items = self._pieces(at, in_a_loop=True) if at else self.value(loop.source)
        source, steps = writer.keep(narrowed(self, loop, items, tests)), writer.costs.of(body)
        with ExitStack() as blocks:
            if not (writer.target.on_grid and _is_cheap_on_a_grid(loop, body, steps)):
                if not isinstance(loop.source, ir.Members):
                    blocks.enter_context(writer.under("if _0", source))
                is_innermost = not writer.plans.may_loop(body)
                writer.charge_for_each(source, steps, loop.source.span, is_innermost=is_innermost)
            around = writer.body
            with writer.under("for _0 in _1", writer.local(loop.local), source) as node:
                if at and self._has_other_kinds(at):
                    test = "if _0 not in _1.kinds: continue"
                    writer.emit(test, literal(at.kind.name), writer.local(loop.local))
                yield node, around

    def function(self, node: ir.Function | None) -> ast.expr:
        if node is None:
            return literal(None)
        with self.closure(node.parameters, ir.free_locals(list(ir.walk(node)))) as function:
            self.writer.emit("return _0", self.value(node.body))
        return function

    def step_function(self, node: ir.Function | None) -> ast.expr:
        """One that a search calls at each step, which makes longer rules worth inlining."""
        saved, self._step = self._step, [*map(self.writer.local, node.parameters if node else ())]
        function, self._step = self.function(node), saved
        return function

    def of_step(self, node: ir.Function, *places: str) -> ast.expr:
        """The same, written out for the places that have these names."""
        self.writer.aliases.update(zip(node.parameters, places, strict=True))
        saved, self._step = self._step, [*places]
        value, self._step = self.value(node.body), saved
        for each in node.parameters:
            del self.writer.aliases[each]
        return value

    @contextmanager
    def closure(self, parameters: list[ir.Local], read: set[ir.Local]) -> Iterator[ast.expr]:
        """An inner function. It takes what it reads as defaults, as it may outlive their loop."""
        writer, identifier = self.writer, self.writer.temporary()
        captured = sorted({writer.local(each) for each in read})
        names = [writer.local(each) for each in parameters]
        exits, self.exits = self.exits, None
        with writer.under("def _0(_1)", identifier, names + captured) as function:
            function.args.defaults = [name(each) for each in captured]
            yield name(identifier)
        self.exits = exits

    def bind(self, parameters: list[ir.Local], arguments: list[ir.Expression]) -> None:
        """Makes another passage's parameters stand for these arguments."""
        writer = self.writer
        steady = [self.exits and self.exits.is_steady(writer, each) for each in arguments]
        values = self.temporaries(arguments)
        for local, value, is_steady in zip(parameters, values, steady, strict=True):
            writer.aliases[local] = value.id if isinstance(value, ast.Name) else writer.temporary()
            if not isinstance(value, ast.Name):
                writer.emit("_0 = _1", writer.aliases[local], value)
            if self.exits and is_steady:
                self.exits.steady.add(writer.aliases[local])

    def _constant(self, node: ir.Constant) -> ast.expr:
        return self.writer.constant(node.value, node.span)

    def _optionvalue(self, node: ir.OptionValue) -> ast.expr:
        writer, option, rules = self.writer, node.option, self.writer.active_rules
        value = writer.constant(option.value_in(rules.options), node.span)
        if writer.citing and rules.rulebook.assumed_bits and not option.given_in(rules.options):
            guesses.rest_on(writer, [rules.rulebook.section_at(option.span)])
        site = Site(SiteKind.OPTION, option.name, node.span)
        writer.trace("c.leaf(_0, (), _1)", writer.share(site), value)
        return value

    def _supposing(self, node: ir.Supposing) -> ast.expr:
        return compile_supposing(self, node)

    def _read(self, node: ir.Read) -> ast.expr:
        return name(self.writer.local(node.local))

    def _keep(self, node: ir.Keep) -> ast.expr:
        kept = self.writer.aliases[node.local] = self.writer.temporary()  # It outlives no pause.
        return py("(_0 := _1)", kept, self.value(node.value))

    def _guard(self, node: ir.Guard) -> ast.expr:
        match node.value:
            case ir.Builtin(name="edge", arguments=[ir.Read() as one, ir.Read() as other]):
                ends = [self.writer.local(each.local) for each in (one, other)]
                if self.writer.shortens and self._step in (ends, ends[::-1]):
                    edge = self.value(node.value)  # The ends of a step are sure to have one.
                    match edge:
                        case ast.Call(ast.Attribute(edges, "get"), [end]):
                            return py("_0[_1]", edges, end)
                    return edge
        return operators.guard(
            self.writer, self.value(node.value), node.value.type, node.type, node.span
        )

    def _variable(self, node: ir.Variable) -> ast.expr:
        writer, field = self.writer, node.field
        keys = tuple_of(self.operands(node.keys, settle=True)) if field.keys else literal(None)
        if guesses.has_assumed_start(writer, field):
            return guesses.read_start(writer, field, keys)
        if field.keys:
            default = writer.constant(field.default, node.span)
            return py("_0.get(_1, _2)", writer.column(field.number), keys, default)
        return py("_0[0]", writer.column(field.number))

    def _fieldof(self, node: ir.FieldOf) -> ast.expr:
        writer, field, owner = self.writer, node.field, self.value(node.owner)
        if isinstance(record := node.owner.type, types.RecordType):
            return self._record_field(node, record, owner)
        if guesses.has_assumed_start(writer, field):
            return guesses.read_start(writer, field, owner)
        if field.changing:
            return py("_0[_1.index]", writer.column(field.number), owner)
        if field in writer.target.doubtful_fields:
            guesses.rely_on_field(writer, owner := writer.keep(owner), field)
        return py("_0._1", owner, value_attribute(field))

    def _record_field(
        self, node: ir.FieldOf, record: types.RecordType, owner: ast.expr
    ) -> ast.expr:
        writer = self.writer
        value = py("_0[_1]", owner, literal(list(record.fields).index(node.field.name)))
        shown = isinstance(node.owner, ir.Call) and writer.tracing
        if not (record.doubtful or shown):
            return value
        cell = value = writer.keep(value)
        if record.doubtful:
            template = "c.read_cell(_0, traced=_1) if type(_0) is lib.UncertainValue else _0"
            value = writer.keep(py(template, cell, literal(not shown)))
        if shown:
            site = writer.site(SiteKind.FIELD, node.span, node.field.name)
            writer.emit("c.leaf(_0, (_1 is not _2,), _2)", site, cell, value)
        return value

    def _make(self, node: ir.Make) -> ast.expr:
        items = tuple_of(self.operands(node.items))
        if isinstance(node.type, types.RecordType):
            return py("_0(_1)", self.writer.share(node.type.make), items)
        return items

    def _range(self, node: ir.Range) -> ast.expr:
        writer, ends = self.writer, self.operands([node.first, node.last])
        match ends:
            case ast.Constant(int(first)), ast.Constant(int(last)) if writer.shortens:
                limit = writer.active_rules.rulebook.limits.list_length
                if last - first < min(limit, _LONGEST_CONSTANT_RANGE):
                    return writer.share(tuple(range(first, last + 1)))
        return py("lib.numbers(c, _0, _1)", writer.site(SiteKind.LIST, node.span), ends)

    def _comprehension(self, node: ir.Comprehension) -> ast.expr:
        writer = self.writer
        writer.emit("_0 = []", items := writer.temporary())
        self.each(node, lambda item: writer.emit("_0.append(_1)", items, item))
        if sum(isinstance(clause, ir.Loop) for clause in node.clauses) > 1:
            writer.emit("lib.sized(c, _0, len(_1))", writer.site(SiteKind.LIST, node.span), items)
        return py("tuple(_0)", items)

    def _members(self, node: ir.Members) -> ast.expr:
        identifier = f"kind{self.writer.active_rules.rulebook.kinds().index(node.kind)}"
        self.writer.kinds[identifier] = node.kind
        guesses.list_members(self.writer, node.kind)
        return name(identifier)

    def _at(self, node: ir.At) -> ast.expr:
        writer, pieces = self.writer, self._pieces(node)
        if not self._has_other_kinds(node):
            return pieces
        template = "(_0 := _1) and geography.of_kind(c, _2, _0, _3)"
        site = writer.site(SiteKind.LIST, node.span)
        return py(template, writer.temporary(), pieces, site, literal(node.kind.name))

    def _has_other_kinds(self, node: ir.At) -> bool:
        return any(node.kind not in kind.lineage() for kind in self.writer.target.kinds_on_map)

    def _pieces(self, node: ir.At, *, in_a_loop: bool = False) -> ast.expr:
        """Those of every kind. A loop pays for the length of the list, which `nearby` does not."""
        writer = self.writer
        secrecy.before_listing(writer, node, node.kind)
        may_cache = in_a_loop and Speedups.NEARBY_PIECES in writer.target.speedups
        is_plain_grid = writer.target.on_grid and not writer.target.assumed_links
        if may_cache and is_plain_grid and is_neighbours(node.where):
            assert isinstance(node.where, ir.Builtin)
            writer.cite_map()
            template = "(c.state.nearby.table or c.state.nearby.filled(c.world.places))[_0.index]"
            pieces = py(template, self.value(node.where.arguments[0]))
        elif isinstance(node.where.type, types.List):
            where, site = self.value(node.where), writer.site(SiteKind.LIST, node.span)
            pieces = py("geography.pieces_at(c, _0, _1)", site, where)
        else:
            occupants = writer.column(len(writer.active_rules.rulebook.fields))
            pieces = py("_0[_1.index]", occupants, self.value(node.where))
        return guesses.locate(writer, pieces)

    def _iskind(self, node: ir.IsKind) -> ast.expr:
        piece, kind = self.value(node.piece), literal(node.kind.name)
        if isinstance(node.piece.type, types.Optional):
            return py(
                "(_0 := _1) is not None and _2 in _0.kinds", self.writer.temporary(), piece, kind
            )
        return py("_0 in _1.kinds", kind, piece)

    def _unary(self, node: ir.Unary) -> ast.expr:
        return py(f"{node.operator} _0", self.value(node.operand))

    def _arithmetic(self, node: ir.Arithmetic) -> ast.expr:
        writer, (left, right) = self.writer, self.operands([node.left, node.right])
        if node.operator in ("+", "-"):
            result = py(f"_0 {node.operator} _1", left, right)
            return operators.bounded_sum(
                writer, result, node.type, node.span, node.left, node.right
            )
        return operators.product(writer, node, left, right)

    def _comparison(self, node: ir.Comparison) -> ast.expr:
        return operators.comparison(self, node)

    def _logic(self, node: ir.Logic) -> ast.expr:
        writer = self.writer
        first, rest = self.value(node.operands[0]), [self.apart(each) for each in node.operands[1:]]
        if not any(statements for statements, _ in rest):
            return logic(node.operator, [first, *(value for _, value in rest)])
        result, is_and = writer.temporary(), node.operator == "and"
        if len(rest) > _MOST_NESTED_TESTS:
            writer.emit("_0 = _1", result, first)
            for statements, value in rest:
                with writer.under("if _0" if is_and else "if not _0", result):
                    writer.body += statements
                    writer.emit("_0 = _1", result, value)
            return name(result)
        with ExitStack() as blocks:  # Nested, the result is read only once, and so can be tidied.
            for statements, value in rest:
                with writer.under("if not _0" if is_and else "if _0", first) as settled:
                    writer.emit("_0 = _1", result, literal(not is_and))
                blocks.enter_context(writer.into(settled.orelse))
                writer.body += statements
                first = value
            writer.emit("_0 = _1", result, first)
        return name(result)

    def _conditional(self, node: ir.Conditional) -> ast.expr:
        writer, condition = self.writer, self.value(node.condition)
        (before_then, then), (before_otherwise, otherwise) = map(
            self.apart, (node.then, node.otherwise)
        )
        if not before_then and not before_otherwise:
            return py("_0 if _1 else _2", then, condition, otherwise)
        result = writer.temporary()
        with writer.under("if _0", condition) as branch:
            writer.body += before_then
            writer.emit("_0 = _1", result, then)
        with writer.into(branch.orelse):
            writer.body += before_otherwise
            writer.emit("_0 = _1", result, otherwise)
        return name(result)

    def _call(self, node: ir.Call) -> ast.expr:
        writer, rule = self.writer, node.routine
        if node not in writer.sampled and (definition := self._short_definition(rule)):
            return self._inline(node, definition)
        if node in writer.sampled:
            return py("_0(c, _1)", writer.unit(sample_name(rule)), self.operands(node.arguments))
        return call_of(writer, rule, entry_name(rule), self.operands(node.arguments))

    def _short_definition(self, rule: Routine) -> Definition | None:
        """That of a rule worth inlining: a short one that is no block, and has no cache."""
        writer, definition = self.writer, self.writer.active_rules.definition(rule)
        if writer.tracing or Speedups.INLINING not in writer.target.speedups or rule.retired:
            return None
        if not definition or definition.body or self._inline_depth >= _DEEPEST_INLINE:
            return None
        inside = writer.active_rules.dependencies.nodes(rule)
        if not writer.has_room_for(sum(type(each) is ir.Loop for each in inside)):
            return None
        if rule.amendments or not definition.value:
            # Lines whose order is open would need closures.
            verbs = [each.verb for each in writer.active_rules.amendments(rule)]
            is_straight = verbs.count("by") + verbs.count("to") < 2
            is_short = bool(self._step) or writer.costs.weight(rule) <= _HEAVIEST_AMENDED_INLINE
            is_short &= is_straight
        else:
            is_short = len(inside) <= _LONGEST_INLINE or bool(self._step)
        is_worth_it = is_short and not writer.plans.is_worth_caching(rule)
        return definition if is_worth_it and writer.may_copy(len(inside)) else None

    def _inline(self, node: ir.Call, definition: Definition) -> ast.expr:
        writer = self.writer
        self.bind(definition.parameters, node.arguments)
        outer, writer.section = writer.section, definition.section
        writer.cite(definition.bits)
        self._inline_depth += 1
        if definition.value and not node.routine.amendments:
            result = self.value(definition.value)
        else:
            given = [writer.local(each) for each in definition.parameters]
            result = RuleCompiler(self, node.routine, given).inline()
        self._inline_depth -= 1
        writer.section = outer
        return result

    def _tablekeys(self, node: ir.TableKeys) -> ast.expr:
        definition = self.writer.active_rules.definition(node.routine)
        assert definition and definition.table
        # The table does not run, but a result that rests on a made-up layout must say so.
        if definition.section.status == "assumed":
            self.writer.cite(definition.bits)
        return self.writer.constant(definition.table.spelled_out(node.axis), node.span)

    def _builtin(self, node: ir.Builtin) -> ast.expr:
        return builtins.compile_builtin(self, node)

    def _search(self, node: ir.Search) -> ast.expr:
        return searches.compile_search(self, node)


def _is_cheap_on_a_grid(loop: ir.Loop, body: object, steps: int) -> bool:
    """A few cheap turns round a cell are not worth counting, unless more of them lie inside."""
    is_short = is_neighbours(loop.source) and steps <= _CHEAP_LOOP
    return is_short and not any(map(is_neighbours, ir.walk(body)))
