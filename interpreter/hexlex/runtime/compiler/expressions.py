"""Compiling expressions.

`value` returns a Python expression, and may first write statements that it depends on: that is
how comprehensions become plain loops. Where a later operand writes statements, the earlier ones
are moved into temporaries ahead of them, so that evaluation stays left to right.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from hexlex.checker import ir, types
from hexlex.core.source import Span
from hexlex.runtime import library
from hexlex.runtime.compiler import builtins
from hexlex.runtime.compiler.templates import literal, logic, name, py, tuple_of
from hexlex.runtime.compiler.writer import Speedups, Writer, entry_name
from hexlex.runtime.world import doubt_attribute, value_attribute

_CHEAP_LOOP = 3
_LONGEST_WRITTEN_OUT = 24
_DEEPEST_WRITTEN_OUT = 3


class Expressions:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self._calls_written_out = 0

    def value(self, node: ir.Expression) -> ast.expr:
        method: Callable[[Any], ast.expr] = getattr(self, f"_{type(node).__name__.lower()}")
        value = method(node)
        builds = isinstance(node, ir.Make | ir.Comprehension) or (
            isinstance(node, ir.Builtin) and node.name == "join"
        )
        if builds and types.is_nested(node.type):
            return py(
                "lib.nested(c, _0, _1)",
                self.writer.site("list", node.span, subject=node.type),
                value,
            )
        return value

    def wording(self, node: ir.Expression) -> ast.expr:
        """A note, a prompt or a label. The calls that fill it in are set apart in the trace."""
        writer = self.writer
        if not (writer.tracing and any(isinstance(each, ir.Call) for each in ir.walk(node))):
            return writer.keep(self.value(node))
        writer.emit("c.open(_0)", writer.site("wording", node.span))
        writer.emit("c.close(_0)", text := writer.keep(self.value(node)))
        return text

    def settled(self, node: ir.Expression) -> ast.expr:
        """For a use of the whole value, which reads every field of a table's record."""
        value = self.value(node)
        return py("c.settled(_0)", value) if types.is_doubtful(node.type) else value

    def apart(
        self, node: ir.Expression, *, settle: bool = False
    ) -> tuple[list[ast.stmt], ast.expr]:
        with self.writer.into([]) as statements:
            self.writer.probe(node)
            value = self.settled(node) if settle else self.value(node)
        return statements, value

    def operands(self, nodes: Sequence[ir.Expression], *, settle: bool = False) -> list[ast.expr]:
        values: list[ast.expr] = []
        for node in nodes:
            statements, value = self.apart(node, settle=settle)
            if statements:
                values = [self.writer.keep(each) for each in values]
                self.writer.body += statements
            values.append(value)
        return values

    def kept(self, nodes: Sequence[ir.Expression], *, settle: bool = False) -> list[ast.expr]:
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
                with self.loop(clause, [items.clauses[index + 1 :], items.item]) as (loop, around):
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
    def loop(self, loop: ir.Loop, body: object) -> Iterator[tuple[ast.For, list[ast.stmt]]]:
        """A loop that is paid for in advance. Gives it, and the block that it stands in."""
        writer = self.writer
        source, steps = writer.keep(self.value(loop.source)), writer.costs.of(body)
        round_a_hex = isinstance(loop.source, ir.Builtin) and loop.source.name == "neighbours"
        if (
            round_a_hex
            and writer.target.on_grid
            and steps <= _CHEAP_LOOP
            and not any(
                isinstance(each, ir.Builtin) and each.name == "neighbours" for each in ir.walk(body)
            )
        ):
            # Six cheap turns are not worth counting.
            around = writer.body
            with writer.under("for _0 in _1", writer.local(loop.local), source) as node:
                yield node, around
            return
        with writer.under("if _0", source):
            cost = py("len(_0)" if steps == 1 else "len(_0) * _1", source, literal(steps))
            writer.charge(cost, loop.source.span)
            around = writer.body
            with writer.under("for _0 in _1", writer.local(loop.local), source) as node:
                yield node, around

    def function(self, node: ir.Function | None) -> ast.expr:
        if node is None:
            return literal(None)
        writer = self.writer
        identifier = writer.temporary()
        with writer.under(
            "def _0(_1)", identifier, [writer.local(each) for each in node.parameters]
        ):
            writer.emit("return _0", self.value(node.body))
        return name(identifier)

    def bounded(self, value: ast.expr, type_: types.Type, span: Span) -> ast.expr:
        """Holds a number that may have grown to the limit on digits."""
        writer = self.writer
        site, kept = writer.site("number", span), writer.temporary()
        if type_ is types.NUMBER:
            return py("lib.bounded(c, _0, _1)", site, value)
        bound = library.number_bound(writer.edition.rulebook.limits.digits)
        template = "_0 if _1 < (_0 := _2) < _3 else lib.too_large(c, _4)"
        return py(template, kept, literal(-bound), value, literal(bound), site)

    def guard(
        self, value: ast.expr, have: types.Type, want: types.Type, span: Span, label: str = ""
    ) -> ast.expr:
        if types.fits(have, want):
            return value
        site, kept = self.writer.site("guard", span, label, want), self.writer.temporary()
        if types.fits(types.present(have), want):
            return py("_0 if (_0 := _1) is not None else lib.unfit(_2, None)", kept, value, site)
        if (
            isinstance(have, types.Int)
            and isinstance(want, types.Int)
            and None not in (want.lowest, want.highest)
        ):
            template = "_0 if _1 <= (_0 := _2) <= _3 else lib.unfit(_4, _0)"
            return py(template, kept, literal(want.lowest), value, literal(want.highest), site)
        return py("lib.guarded(c, _0, _1)", site, value)

    def _constant(self, node: ir.Constant) -> ast.expr:
        return self.writer.constant(node.value, node.span)

    def _read(self, node: ir.Read) -> ast.expr:
        return name(self.writer.local(node.local))

    def _keep(self, node: ir.Keep) -> ast.expr:
        kept = self.writer.aliases[node.local] = self.writer.temporary()  # It outlives no pause.
        return py("(_0 := _1)", kept, self.value(node.value))

    def _guard(self, node: ir.Guard) -> ast.expr:
        return self.guard(self.value(node.value), node.value.type, node.type, node.span)

    def _variable(self, node: ir.Variable) -> ast.expr:
        writer, field = self.writer, node.field
        if field.keys:
            keys = tuple_of(self.operands(node.keys, settle=True))
            default = writer.constant(field.default, node.span)
            return py("_0.get(_1, _2)", writer.column(field.number), keys, default)
        return py("_0[0]", writer.column(field.number))

    def _fieldof(self, node: ir.FieldOf) -> ast.expr:
        writer, field, owner = self.writer, node.field, self.value(node.owner)
        if isinstance(record := node.owner.type, types.RecordType):
            return self._record_field(node, record, owner)
        if field.changing:
            return py("_0[_1.index]", writer.column(field.number), owner)
        if field in writer.target.doubtful_fields:
            owner = writer.keep(owner)
            writer.emit("if _0._1: c.rely_on(_0._1)", owner, doubt_attribute(field))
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
            template = "c.read_cell(_0, traced=_1) if type(_0) is lib.Doubt else _0"
            value = writer.keep(py(template, cell, literal(not shown)))
        if shown:
            site = writer.site("field", node.span, node.field.name)
            writer.emit("c.leaf(_0, (_1 is not _2,), _2)", site, cell, value)
        return value

    def _make(self, node: ir.Make) -> ast.expr:
        items = tuple_of(self.operands(node.items))
        if isinstance(node.type, types.RecordType):
            return py("_0(_1)", self.writer.share(node.type.make), items)
        return items

    def _range(self, node: ir.Range) -> ast.expr:
        ends = self.operands([node.first, node.last])
        return py("lib.numbers(c, _0, _1)", self.writer.site("list", node.span), ends)

    def _comprehension(self, node: ir.Comprehension) -> ast.expr:
        writer = self.writer
        writer.emit("_0 = []", items := writer.temporary())
        self.each(node, lambda item: writer.emit("_0.append(_1)", items, item))
        if sum(isinstance(clause, ir.Loop) for clause in node.clauses) > 1:
            writer.emit("lib.sized(c, _0, len(_1))", writer.site("list", node.span), items)
        return py("tuple(_0)", items)

    def _members(self, node: ir.Members) -> ast.expr:
        identifier = f"kind{self.writer.edition.rulebook.kinds().index(node.kind)}"
        self.writer.kinds[identifier] = node.kind
        return name(identifier)

    def _at(self, node: ir.At) -> ast.expr:
        writer, where = self.writer, self.value(node.where)
        if isinstance(node.where.type, types.List):
            pieces = py("lib.pieces_at(c, _0)", where)
        else:
            pieces = py("_0[_1.index]", writer.column(len(writer.edition.rulebook.fields)), where)
        on_the_map = [
            kind
            for kind in writer.edition.rulebook.kinds()
            if kind.is_piece and "at" in kind.fields
        ]
        if all(node.kind in kind.lineage() for kind in on_the_map):
            return pieces
        return py("lib.of_kind(_0, _1)", pieces, literal(node.kind.name))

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
        left, right = self.operands([node.left, node.right])
        return self.arithmetic(node.operator, left, right, node.type, node.span)

    def arithmetic(
        self, operator: str, left: ast.expr, right: ast.expr, type_: types.Type, span: Span
    ) -> ast.expr:
        writer = self.writer
        if operator in ("+", "-"):
            result = py(f"_0 {operator} _1", left, right)
            if type_ is not types.NUMBER:
                return result
            template = "_0 if type(_0 := _1) is int else lib.bounded(c, _2, _0)"
            return py(template, writer.temporary(), result, writer.site("number", span))
        if operator == "*":
            return self.bounded(py("_0 * _1", left, right), type_, span)
        site = writer.site("number", span)
        if operator in ("//", "%"):
            return py(f"_0 {operator} lib.divisor(_1, _2)", left, site, right)
        return py(
            "lib._0(c, _1, _2, _3)", "divide" if operator == "/" else "power", site, left, right
        )

    def _comparison(self, node: ir.Comparison) -> ast.expr:
        operator, many = node.operator, node.right
        if (
            operator in ("in", "not in")
            and isinstance(many, ir.Range)
            and isinstance(node.left.type, types.Int)
        ):
            item, first, last = self.kept([node.left, many.first, many.last])
            return py(f"{operator[:-2]}(_0 <= _1 <= _2)", first, item, last)
        whole = types.NONE not in (node.left.type, many.type)
        left, right = self.operands([node.left, node.right], settle=whole)
        listed = operator in ("in", "not in") or isinstance(many.type, types.List)
        if (
            listed
            and not isinstance(many, ir.Make | ir.Constant)
            and operator not in ("<", "<=", ">", ">=")
        ):
            left, right = self.writer.keep(left), self.writer.keep(right)
            self.writer.charge(py("len(_0) >> 3", right), node.span)
        elif operator in ("==", "!=") and any(map(_has_identity, (node.left.type, many.type))):
            operator = "is" if operator == "==" else "is not"
            if isinstance(left, ast.Constant) or (
                isinstance(right, ast.Constant) and right.value is not None
            ):
                operator = node.operator  # Python warns of `is` with a literal.
        return py(f"_0 {operator} _1", left, right)

    def _logic(self, node: ir.Logic) -> ast.expr:
        writer = self.writer
        first, rest = self.value(node.operands[0]), [self.apart(each) for each in node.operands[1:]]
        if not any(statements for statements, _ in rest):
            return logic(node.operator, [first, *(value for _, value in rest)])
        writer.emit("_0 = _1", result := writer.temporary(), first)
        for statements, value in rest:
            with writer.under("if _0" if node.operator == "and" else "if not _0", result):
                writer.body += statements
                writer.emit("_0 = _1", result, value)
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
        if (inlined := self._written_out(node)) is not None:
            return inlined
        self.writer.rules[node.routine] = None
        return py("_0(c, _1)", entry_name(node.routine), self.operands(node.arguments))

    def _written_out(self, node: ir.Call) -> ast.expr | None:
        """The code of a short rule that nothing amends, in place of its call."""
        writer, rule = self.writer, node.routine
        definition = writer.edition.definition(rule)
        if writer.tracing or Speedups.SHORT_RULES not in writer.target.speedups or rule.amendments:
            return None
        if not (definition and definition.value) or self._calls_written_out >= _DEEPEST_WRITTEN_OUT:
            return None
        inside = list(ir.walk(definition.value))
        loops = any(isinstance(each, ir.Loop | ir.Function) for each in inside)
        if (
            loops
            or len(inside) > _LONGEST_WRITTEN_OUT
            or writer.costs.meter(rule)
            or writer.traits.lifetime(rule)
        ):
            return None
        for local, value in zip(definition.parameters, self.kept(node.arguments), strict=True):
            if not isinstance(value, ast.Name):
                writer.emit("_0 = _1", kept := writer.temporary(), value)
            writer.aliases[local] = value.id if isinstance(value, ast.Name) else kept
        outer, writer.section = writer.section, definition.section
        writer.cite(definition.bits)
        self._calls_written_out += 1
        result = self.value(definition.value)
        self._calls_written_out -= 1
        writer.section = outer
        return result

    def _tablekeys(self, node: ir.TableKeys) -> ast.expr:
        definition = self.writer.edition.definition(node.routine)
        assert definition and definition.table
        # The table does not run, but a result that rests on a made-up layout must say so.
        if definition.section.status == "assumed":
            self.writer.cite(definition.bits)
        return self.writer.constant(definition.table.spelled_out(node.axis), node.span)

    def _builtin(self, node: ir.Builtin) -> ast.expr:
        return builtins.compile_builtin(self, node)

    def _search(self, node: ir.Search) -> ast.expr:
        return builtins.compile_search(self, node)


def _has_identity(type_: types.Type) -> bool:
    return type_ == types.NONE or isinstance(types.present(type_), types.Enum | types.Kind)
