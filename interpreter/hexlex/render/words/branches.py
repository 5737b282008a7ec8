"""Why a statement was reached, or a value picked: the conditions of the `if`s round it.

A trace has no node for a plain condition. But the statement that ran shows which way each went.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from hexlex.checker import ir
from hexlex.checker.model import Passage
from hexlex.core.values import Member, Value
from hexlex.naming import english
from hexlex.render.words.conditions import clause_text
from hexlex.runtime.trace import Node, nodes

Test = tuple[ir.Expression, bool]  # A condition, and whether it held.
Known = Mapping[ir.Local, Value]


def why_reached(node: Node, home: Passage, told: Mapping[str, Value]) -> str | None:
    """Of a change, a victory or a `do`. `told` has the locals of its passage so far, by name."""
    code = list(ir.walk(home.code()))
    statements = [it for it in code if isinstance(it, ir.Statement) and _made(it, node)]
    if len(statements) != 1:  # A call's node does not say which of several `do`s made it.
        return None
    statement = statements[0]
    # A story may leave out a local's later values, and has none of a loop's.
    unsure = {it.local for it in code if isinstance(it, ir.Loop)}
    unsure |= {it.local for it in code if isinstance(it, ir.Let) and it.again}
    read = {it.local for it in code if isinstance(it, ir.Read)} - unsure
    known = {each: told[each.name] for each in read if each.name in told}
    match statement, node:
        case ir.Change(target=ir.FieldOf(owner=ir.Read(local=local))), nodes.ChangeNode(key=key):
            known[local] = key
    tests = [*_innermost_if(code, statement)]
    match statement:
        case ir.Change(value=value) | ir.Victory(player=value):
            tests += _picked(value, node.value)
    news = [
        (part, holds)
        for test in tests
        for part, holds in _untold(*test, known)
        if not (isinstance(part, ir.FieldOf) and part.field is getattr(node, "field", None))
    ]
    return _text(news, known, ())


def _made(statement: ir.Statement, node: Node) -> bool:
    if isinstance(node, nodes.ProcedureNode):
        return isinstance(statement, ir.Do) and statement.routine is node.routine
    return isinstance(statement, ir.Change | ir.Victory) and statement.span == node.span


def why_picked(call: nodes.CallNode, definition: Passage, value: ir.Expression) -> str | None:
    """Of a rule that is `a if ... else b`."""
    known = dict(zip(definition.parameters, call.arguments, strict=False))
    return _text([*_picked(value, call.value)], known, call.children)


def _text(tests: list[Test], known: Known, working: Sequence[Node]) -> str | None:
    clauses = (clause_text(part, holds, known, working) for part, holds in tests)
    return english.listed(filter(None, clauses)) or None


def _innermost_if(code: list[ir.Node], statement: ir.Statement) -> Iterator[Test]:
    for each in reversed(code):
        if isinstance(each, ir.If):
            bodies = [*(branch.body for branch in each.branches), each.otherwise]
            if taken := [at for at, body in enumerate(bodies) if statement in ir.walk(body)]:
                tried = enumerate(each.branches[: taken[0] + 1])
                yield from ((branch.condition, at == taken[0]) for at, branch in tried)
                return


def _picked(node: ir.Expression, value: Value) -> Iterator[Test]:
    """Only where both values are written out does the result show which was picked."""
    match node:
        case ir.Conditional(then=ir.Constant(value=one), otherwise=ir.Constant(value=other)):
            if one != other and value in (one, other):
                yield node.condition, value == one


def _untold(node: ir.Expression, holds: bool, known: Known) -> Iterator[Test]:
    """The parts of a condition that are so, less calls and results, which the story has told."""
    match node:
        case ir.Unary(operator="not", operand=inner):
            yield from _untold(inner, not holds, known)
        case ir.Logic(operator=operator, operands=parts):
            if (operator == "and") is not holds:  # One of them settled it.
                parts = [each for each in parts if _truth(each, known) is not (not holds)]
                if parts[1:]:
                    is_told = any(_truth(each, known) is holds for each in parts)
                    yield from [(node, holds)] * (not is_told)
                    return
            for each in parts:
                yield from _untold(each, holds, known)
        case _ if _truth(node, known) is None and not isinstance(node, ir.Call | ir.Read):
            yield node, holds


def _truth(node: ir.Expression, known: Known) -> bool | None:
    """Of a test for which member a local is."""
    match node:
        case ir.Comparison(
            operator="==" | "!=" as operator, left=ir.Read(local=local), right=ir.Constant() as it
        ) if isinstance(known.get(local), Member):
            return (known[local] is it.value) is (operator == "==")
    return None
