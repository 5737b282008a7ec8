"""Building the nodes of expressions."""

from __future__ import annotations

from hexlex.core.diagnostics import error
from hexlex.core.folding import folded
from hexlex.core.values import PlaceName, parse_number
from hexlex.syntax import tree
from hexlex.syntax.builder.parts import Parts, Walker
from hexlex.syntax.strings import read_string

_CONSTANTS = {"true": True, "false": False, "none": None}


class ExpressionBuilder(Walker):
    def _supposing(self, parts: Parts) -> tree.Supposing:
        return tree.Supposing(parts.span, parts.items[0], parts.items[1:])

    def _supposition(self, parts: Parts) -> tree.Supposition:
        target, value = parts.items
        return tree.Supposition(parts.span, target, parts.words("assignment")[0], value)

    def _conditional(self, parts: Parts) -> tree.Conditional:
        return tree.Conditional(parts.span, *parts.items)

    def _disjunction(self, parts: Parts) -> tree.Logic:
        return tree.Logic(parts.span, "or", parts.items)

    def _conjunction(self, parts: Parts) -> tree.Logic:
        return tree.Logic(parts.span, "and", parts.items)

    def _not(self, parts: Parts) -> tree.Unary:
        return tree.Unary(parts.span, "not", parts.items[0])

    def _sign(self, parts: Parts) -> tree.Unary:
        return tree.Unary(parts.span, parts.words("adding")[0], parts.items[0])

    def _comparison(self, parts: Parts) -> tree.Comparison:
        return tree.Comparison(parts.span, parts.words("comparator"), parts.items)

    def _at(self, parts: Parts) -> tree.Binary:
        return tree.Binary(parts.span, "at", *parts.items)

    def _range(self, parts: Parts) -> tree.Binary:
        return tree.Binary(parts.span, "..", *parts.items)

    def _arithmetic(self, parts: Parts) -> tree.Binary:
        return tree.Binary(parts.span, parts.clauses[0][1].span.code, *parts.items)

    def _attribute(self, parts: Parts) -> tree.Attribute:
        return tree.Attribute(parts.span, *parts.items)

    def _number(self, parts: Parts) -> tree.Literal:
        text = parts.span.code
        if len(text) > min(self._limits.digits, 1000):
            raise self._limits.exceeded("digits", "this number is too long", parts.span)
        if (number := parse_number(text)) is None:
            raise error("syntax", f"`{text}` divides by zero", parts.span, "correct the ratio")
        return tree.Literal(parts.span, number)

    def _string(self, parts: Parts) -> tree.Expression:
        return read_string(parts.span, lambda code: self._parse(code, self._limits))

    def _place(self, parts: Parts) -> tree.Literal:
        return tree.Literal(parts.span, PlaceName(folded(parts.items[0].text[1:].strip('"'))))

    def _constant(self, parts: Parts) -> tree.Literal:
        return tree.Literal(parts.span, _CONSTANTS[parts.span.code])

    def _it(self, parts: Parts) -> tree.It:
        return tree.It(parts.span)

    def _hole(self, parts: Parts) -> tree.Hole:
        return tree.Hole(parts.span)

    def _name(self, parts: Parts) -> tree.Name:
        return tree.Name(parts.span, parts.items[0].text)

    def _list(self, parts: Parts) -> tree.ListOf:
        return tree.ListOf(parts.span, parts.items)

    def _braced(self, parts: Parts) -> tree.Comprehension:
        return tree.Comprehension(parts.span, parts.items[0].item, parts.items[0].clauses)

    def _call(self, parts: Parts) -> tree.Call:
        name, *arguments = parts.items
        if arguments and isinstance(arguments[0], tree.Comprehension):
            arguments = [tree.Argument(arguments[0].span, None, arguments[0])]
        return tree.Call(parts.span, name, arguments)

    def _argument(self, parts: Parts) -> tree.Argument:
        *name, value = parts.items
        return tree.Argument(parts.span, name[0] if name else None, value)

    def _comprehension(self, parts: Parts) -> tree.Comprehension:
        return tree.Comprehension(parts.span, parts.items[0], parts.items[1:])

    def _loop(self, parts: Parts) -> tree.Loop:
        return tree.Loop(parts.span, *parts.items)

    _choice = _loop
    _filter = Walker._group
