"""A condition in English, with the arguments of its call in place of the parameters."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from hexlex.checker import ir, types
from hexlex.checker.model import Passage, SecrecyLine
from hexlex.core.source import Span
from hexlex.core.values import PieceName, PlaceName, Thing, Value
from hexlex.core.wording import joined
from hexlex.naming import calls, english
from hexlex.naming.english import article, spaced
from hexlex.naming.names import Spoken, arguments_of, as_odds, name_of, namer_for
from hexlex.runtime.trace import Node, nodes

_LONGEST = 170
_THAT_ONE = Spoken("\0")  # Stands for the item of a loop until the clause is made relative.
_OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "in": "not in"}
_OPPOSITES |= {b: a for a, b in _OPPOSITES.items()}
_RELATIONS = {
    "==": "",
    "!=": "not ",
    "<": "less than ",
    "<=": "at most ",
    ">": "more than ",
    ">=": "at least ",
    "in": "among ",
    "not in": "not among ",
}
_OPERATIONS = {"+": "plus", "-": "less", "*": "times", "/": "divided by"}


class _TooIntricateError(Exception):
    """The expression has no plain English."""


def condition_text(
    passage: Passage,
    condition: ir.Expression | None,
    arguments: Sequence[Value],
    holds: bool = True,
    working: Sequence[Node] = (),
    held: Span | None = None,
) -> str | None:
    """A clause that is true, given that the condition `holds`; None if there is no plain one.

    `working` is the calls that the condition made, and `held` its one alternative that was true.
    """
    if held and isinstance(condition, ir.Logic):
        condition = next((each for each in condition.operands if each.span == held), condition)
    if condition is None:
        return None
    known = dict(zip(passage.parameters, arguments, strict=False))
    return clause_text(condition, holds, known, working)


def clause_text(
    condition: ir.Expression, holds: bool, known: Mapping[ir.Local, Value], working: Sequence[Node]
) -> str | None:
    try:
        text = _Reader(dict(known), working).clause(condition, holds)
    except _TooIntricateError:
        return None
    return text if text and len(text) <= _LONGEST else None


def answer_to(question: ir.Expression, value: Value) -> str | None:
    """ "a1's strength is 4"; None if the question has no plain words."""
    try:
        reader = _Reader({}, ())
        if isinstance(value, bool):
            return reader.clause(question, value) or None
        if isinstance(question, ir.FieldOf) and question.field.locates:
            where = f"at {name_of(value)}" if value else "off the map"
            return f"{name_of(reader.term(question.owner))} is {where}"
        subject = name_of(reader.term(question))
    except _TooIntricateError:
        return None
    shown = namer_for(question.routine if isinstance(question, ir.Call) else None)(value)
    return f"{subject} {english.be(subject)} {name_of(shown)}"


def reason_of(node: nodes.ConditionalNode) -> str | None:
    """Why an amendment or a trigger applied."""
    when = next((each for each in node.children if isinstance(each, nodes.WhenNode)), None)
    has_no_value = isinstance(node, nodes.AmendmentNode) and not node.gives_a_value
    working = when.children if when else node.children if has_no_value else []
    held = node.held or (when.held if when else None)
    line = node.passage
    test = line.written if isinstance(line, SecrecyLine) else line.when
    return condition_text(line, test, node.arguments, True, working, held)


class _Reader:
    def __init__(self, known: dict[ir.Local, Value], working: Sequence[Node]) -> None:
        self._known = known
        self._calls = [each for each in working if isinstance(each, nodes.CallNode)]

    def clause(self, node: ir.Expression, holds: bool) -> str:
        """Empty if it would only say that a thing is itself."""
        match node:
            case ir.Guard(value=inner):
                return self.clause(inner, holds)
            case ir.Unary(operator="not", operand=inner):
                return self.clause(inner, not holds)
            case ir.Logic(operator=operator, operands=operands):
                return self._logic(operands, holds, are_all=(operator == "and") == holds)
            case ir.Call(routine=routine):
                return calls.statement(routine, self._arguments(node), holds)
            case ir.FieldOf(owner=owner, field=field):
                if ends := self._edge(owner):
                    there = article(spaced(field.name)) if holds else f"no {spaced(field.name)}"
                    if not field.phrase and not english.is_adjective(field.name.split("_")):
                        return f"there is {there} between {ends}"
                return calls.field_statement(field, self.term(owner), holds)
            case ir.Variable(field=field, keys=keys):
                return calls.field_statement(field, tuple(map(self.term, keys)) or None, holds)
            case ir.OptionValue(option=option):
                return f"{calls.option_noun(option.name)} is {'on' if holds else 'off'}"
            case ir.Supposing(value=inner):
                return f"{_Reader(self._known, ()).clause(inner, holds)}, {self._supposed(node)}"
            case ir.Read(local=local) if len(local.name) > 2:
                return calls.quoted_test(spaced(local.name), "", holds)
            case ir.IsKind(piece=piece, kind=kind):
                return f"{self._words(piece)} is {'' if holds else 'not '}{article(_sort(kind))}"
            case ir.Comparison(operator=operator, left=left, right=right):
                return self._comparison(operator if holds else _OPPOSITES[operator], left, right)
            case ir.Builtin(name="any" | "all" as name, arguments=[ir.Comprehension() as over]):
                return self._quantified(over, exists=(name == "any") == holds, such=name == "any")
        raise _TooIntricateError

    def _supposed(self, node: ir.Supposing) -> str:
        def one(each: ir.Supposition) -> str:
            target = each.target
            if isinstance(target, ir.FieldOf):
                owner = self.term(target.owner)
            else:
                owner = tuple(map(self.term, target.keys)) or None
            return calls.supposition(target.field, owner, self.term(each.value))

        return f"supposing that {english.listed(map(one, node.suppositions))}"

    def _logic(self, operands: list[ir.Expression], holds: bool, are_all: bool) -> str:
        """Where all the parts are so, those that have no plain words can be left out."""
        parts, is_exact = [], _THAT_ONE in self._known.values()
        for operand in operands:
            if are_all and holds and isinstance(operand, ir.IsKind) and not is_exact:
                continue  # It only lets the rest read a field.
            try:
                parts.append(self.clause(operand, holds))
            except _TooIntricateError:
                if not are_all or is_exact:
                    raise
        if not are_all and not all(parts):
            raise _TooIntricateError
        text = joined(filter(None, parts), "and" if are_all else "or")
        return text if are_all or is_exact else f"either {text}"

    def _comparison(self, operator: str, left: ir.Expression, right: ir.Expression) -> str:
        left, right = _unguarded(left), _unguarded(right)
        if special := self._about_presence(operator, left, right):
            return special
        subject, other = self._subject(left), self._subject(right)
        if operator in ("in", "not in") and isinstance(right, ir.Make | ir.Constant):
            items = map(self.term, right.items) if isinstance(right, ir.Make) else right.value
            other = joined(map(name_of, items), "or")
            operator = "==" if operator == "in" else "!="
        if subject == other:
            return ""
        if operator == "==" and types.is_numeric(left.type) and not isinstance(right, ir.Constant):
            return f"{subject} {english.be(subject)} equal to {other}"
        is_named = isinstance(left, ir.Read) and isinstance(self._known.get(left.local), Thing)
        return (
            f"{subject} {'is' if is_named else english.be(subject)} {_RELATIONS[operator]}{other}"
        )

    def _about_presence(self, operator: str, left: ir.Expression, right: ir.Expression) -> str:
        """Being on the map or in a place, having a value, and there being any at all."""
        is_none = isinstance(right, ir.Constant) and right.value is None
        negation = "not " * (operator == "!=")
        if operator in ("==", "!="):
            for one, other in ((left, right), (right, left)):
                if isinstance(one, ir.FieldOf) and one.field.locates:
                    piece = self._words(one.owner)
                    if is_none:
                        return f"{piece} is {'on' if negation else 'off'} the map"
                    return f"{piece} is {negation}at {self._words(other)}"
        match left, right:
            case ir.Builtin(name="count", arguments=[ir.At() as at]), ir.Constant(value=0):
                if operator in ("==", ">", "!="):
                    some = f"no {_sort(at.kind)}" if operator == "==" else article(_sort(at.kind))
                    return f"there is {some} {self._where(at)}"
        return ""

    def _quantified(self, over: ir.Comprehension, exists: bool, such: bool) -> str:
        """ "there is a unit in 0102 whose side is not Blue"."""
        loop, *others = over.clauses
        filters = [each for each in others if isinstance(each, ir.Expression)]
        if filters != others or not isinstance(loop, ir.Loop) or _THAT_ONE in self._known.values():
            raise _TooIntricateError
        match _unguarded(loop.source):
            case ir.At(kind=kind) as at:
                sort, where = _sort(kind), f" {self._where(at)}"
            case ir.Members(kind=kind):
                sort, where = _sort(kind), ""
            case _:
                raise _TooIntricateError
        inner = _Reader(self._known | {loop.local: _THAT_ONE}, ())
        parts = [*(inner.clause(each, True) for each in filters), inner.clause(over.item, such)]
        if filters and any(" or " in each for each in parts):
            raise _TooIntricateError
        clause = re.sub(f"(^|and |or ){_THAT_ONE}'s ", r"\1whose ", " and ".join(parts))
        clause = re.sub(f"(^|and |or ){_THAT_ONE} ", r"\1that ", clause)
        if _THAT_ONE in clause or not clause.startswith(("whose ", "that ")):
            raise _TooIntricateError
        return f"there is {article(sort) if exists else f'no {sort}'}{where} {clause}"

    def _where(self, at: ir.At) -> str:
        match _unguarded(at.where):
            case ir.Builtin(name="neighbours", arguments=[place]):
                return f"next to {self._words(place)}"
        return f"at {self._words(at.where)}"

    def _edge(self, node: ir.Expression) -> str:
        match _unguarded(node):
            case ir.Builtin(name="edge", arguments=[a, b]):
                return f"{self._words(a)} and {self._words(b)}"
        return ""

    def _call(self, node: ir.Call) -> nodes.CallNode | None:
        """Its node, if only one of the condition's calls can be it."""

        def fits(call: nodes.CallNode) -> bool:
            return call.routine is node.routine and all(
                self._known.get(each.local, value) == value
                for each, value in zip(map(_unguarded, node.arguments), call.arguments, strict=True)
                if isinstance(each, ir.Read)
            )

        made = {each.arguments: each for each in self._calls if fits(each)}
        return made.popitem()[1] if len(made) == 1 else None

    def _arguments(self, node: ir.Call) -> list[Value]:
        if made := self._call(node):
            return arguments_of(node.routine, made.arguments)
        return [self.term(each) for each in node.arguments]

    def _subject(self, node: ir.Expression) -> str:
        """One side of a comparison. A number or a member means little without its name."""
        if isinstance(node, ir.Read) and len(node.local.name) > 2:
            value, words = self.term(node), spaced(node.local.name)
            is_plain = not isinstance(types.innermost(node.type), types.Kind)
            if is_plain and english.is_noun(words.split()):
                is_a_number = types.is_numeric(types.present(node.type))
                return f"the {words} ({name_of(value)})" if is_a_number else f"the {words}"
        return self._words(node)

    def _words(self, node: ir.Expression) -> str:
        return name_of(self.term(node))

    def term(self, node: ir.Expression) -> Value:
        match node:
            case ir.Guard(value=inner) | ir.Keep(value=inner):
                return self.term(inner)
            case ir.Constant(value=PlaceName(name=name) | PieceName(name=name)):
                return Thing(name, 0)
            case ir.Constant(value=value):
                return as_odds(value) if ":" in node.span.code else value
            case ir.Read(local=local) if local in self._known:
                return self._known[local]
            case ir.Make(type=types.List(), items=items):
                return tuple(map(self.term, items))
        return Spoken(self._described(node))

    def _described(self, node: ir.Expression) -> str:
        match node:
            case ir.FieldOf(owner=owner, field=field):
                return calls.field_noun(field, self.term(owner))
            case ir.Variable(field=field, keys=keys):
                return calls.field_noun(field, tuple(map(self.term, keys)) or None)
            case ir.OptionValue(option=option):
                return calls.option_noun(option.name)
            case ir.Supposing(value=inner):
                return f"{_Reader(self._known, ())._words(inner)}, {self._supposed(node)},"
            case ir.Call(routine=routine):
                return calls.noun_phrase(routine, self._arguments(node))
            case ir.Arithmetic(operator=operator, left=left, right=right):
                is_flat = not any(isinstance(each, ir.Arithmetic) for each in (left, right))
                if is_flat and operator in _OPERATIONS and types.is_numeric(node.type):
                    return f"{self._subject(left)} {_OPERATIONS[operator]} {self._subject(right)}"
            case ir.Builtin(name="distance", arguments=[a, b]):
                return f"the distance from {self._words(a)} to {self._words(b)}"
            case ir.Builtin(name="edge"):
                return f"the border between {self._edge(node)}"
            case ir.Builtin(name="count", arguments=[ir.At() as at]):
                return f"the number of {_sort(at.kind)}s {self._where(at)}"
            case ir.Builtin(name="count", arguments=[ir.Read(local=local)]) if local.name[2:]:
                return f"the number of {spaced(local.name)}"
            case ir.Builtin(name="count", arguments=[ir.Call() | ir.Variable() as items]):
                words = self._words(items)
                if english.be(words) == "are":
                    return f"the number of {words.removeprefix('the ')}"
                return f"the count of {words}"
        raise _TooIntricateError


def _sort(kind: types.Kind) -> str:
    return kind.name if kind.name.isupper() else spaced(kind.name).lower()


def _unguarded(node: ir.Expression) -> ir.Expression:
    while isinstance(node, ir.Guard):
        node = node.value
    return node
