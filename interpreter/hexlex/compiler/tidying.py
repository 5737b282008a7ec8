"""Tidying a finished function, so that what inlining has spelled out reads as if written by hand.

The compiler puts each part of a condition in a temporary, and tests that next. Where a name is read
only once, by the very next statement, its value takes its place. Where the branches of an `if` each
set it, that statement moves into them, and is decided there wherever the value is a constant.
Nothing changes its order. Blocks share their nodes, so none is changed in place.
"""

from __future__ import annotations

import ast
from collections import Counter
from itertools import islice
from typing import Any

from hexlex.compiler.templates import changed, nodes_in, py_statements

_MOST_COPIES, _LARGEST_COPIED = 6, 25  # Of a statement, and in nodes.
_DEEPEST = 12  # Or a long run of statements could become one vast expression.
# The part of each kind of node that is worked out first.
_HEADS: dict[type[ast.AST], str] = {
    ast.If: "test",
    ast.IfExp: "test",
    ast.For: "iter",
    ast.UnaryOp: "operand",
    ast.Compare: "left",
    ast.BinOp: "left",
    ast.BoolOp: "values",
    **dict.fromkeys([ast.Return, ast.Assign, ast.Attribute, ast.Subscript, ast.NamedExpr], "value"),
}
_HARMLESS_CALLS = ("len", "tuple", "get", "append", "filled", "out_of_steps", "type")
_LEAVING = (ast.Return, ast.Raise, ast.Break, ast.Continue)


def tidied(function: ast.FunctionDef) -> ast.FunctionDef:
    reads = Counter[str]()
    for node in nodes_in(function):
        if type(node) is ast.Name and type(node.ctx) is ast.Load:
            reads[node.id] += 1
        elif type(node) is ast.AugAssign and type(node.target) is ast.Name:
            reads[node.target.id] += 2  # It cannot be replaced by a value.
    return changed(function, body=_Tidier(reads).block(function.body))


def is_harmless(statements: list[ast.stmt]) -> bool:
    """Whether they can neither fail nor record anything. They may spend steps."""
    for node in nodes_in(statements):
        match node:
            case ast.Call(func=ast.Name(id=called) | ast.Attribute(attr=called)):
                if called not in _HARMLESS_CALLS:
                    return False
            case ast.Attribute(attr="cited" | "notes"):
                return False
            case ast.Subscript(slice=ast.Tuple()):  # A table may have a gap.
                return False
    return True


class _Tidier:
    def __init__(self, reads: Counter[str]) -> None:
        self._reads = reads

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return self._extend([], statements) or py_statements("pass")

    def _extend(self, done: list[ast.stmt], statements: list[ast.stmt]) -> list[ast.stmt]:
        for each in statements:
            if done and isinstance(done[-1], _LEAVING):
                break
            if type(each) is not ast.Pass:
                self._add(done, each)
        return done

    def _add(self, done: list[ast.stmt], node: Any) -> None:
        head = _spine(node)[-1]
        if done and type(head) is ast.Name and self._reads[head.id] == 1:
            values = _last_values(done[-1], head.id)
            is_shallow = values and all(len(_spine(each)) < _DEEPEST for each in values)
            if is_shallow and (len(values) == 1 or self._may_copy(node, values)):
                self._continue(done, node)
                return
        if type(node) is ast.If:
            if (verdict := _verdict(node.test)) is not None:
                self._extend(done, node.body if verdict else node.orelse)
                return
            node = _choice(node, self._extend([], node.body), self._extend([], node.orelse))
        elif hasattr(node, "body"):
            node = changed(node, body=self.block(node.body))
        elif type(node) is ast.Expr or ((target := _target(node)) and not self._reads[target]):
            if isinstance(node.value, ast.Name | ast.Constant):
                return
            node = py_statements("_0", node.value)[0]
        done.append(node)

    def _may_copy(self, node: ast.stmt, values: list[ast.expr]) -> bool:
        """Whether little is written twice if the statement follows each of these values."""
        copied: list[ast.AST] = [node]
        if type(node) is ast.If:
            verdicts = [_verdict(_with_head(node.test, each)) for each in values]
            copied = [node.test]
            copied += node.body if len(values) - verdicts.count(False) > 1 else ()
            copied += node.orelse if len(values) - verdicts.count(True) > 1 else ()
        nodes = [*islice(nodes_in(copied), _LARGEST_COPIED)]
        if len(values) > _MOST_COPIES or len(nodes) == _LARGEST_COPIED:
            return False
        # One copy may read what a local was given before the other, on an earlier turn of a loop.
        self._reads.update(it.id for it in nodes if type(it) is ast.Name and it.id[0] == "l")
        return True

    def _continue(self, done: list[ast.stmt], node: ast.stmt) -> None:
        """Puts a statement in the place of each last assignment to its head."""
        last: Any = done.pop()
        if type(last) is ast.Assign:
            self._add(done, _with_head(node, last.value))
            return
        body, orelse = last.body.copy(), last.orelse.copy()
        self._continue(body, node)
        self._continue(orelse, node)
        done.append(_choice(last, body, orelse))


def _spine(node: Any) -> list[Any]:
    """A node, its first part, the first part of that, and so on. The last is its head."""
    parts = [node]
    while part := _HEADS.get(type(node)):
        parts.append(node := node.values[0] if part == "values" else getattr(node, part))
    return parts


def _with_head(node: Any, value: ast.expr) -> Any:
    if not (part := _HEADS.get(type(node))):
        return value
    if part == "values":
        return changed(node, values=[_with_head(node.values[0], value), *node.values[1:]])
    return changed(node, **{part: _with_head(getattr(node, part), value)})


def _target(node: ast.stmt) -> str | None:
    if type(node) is ast.Assign and len(node.targets) == 1 and type(node.targets[0]) is ast.Name:
        return node.targets[0].id
    return None


def _last_values(node: Any, name: str) -> list[ast.expr]:
    """What a statement gives to a name as its last deed, if it does so on every way through."""
    if type(node) is not ast.If or not node.orelse:
        return [node.value] if _target(node) == name else []
    otherwise = _last_values(node.orelse[-1], name)
    then = otherwise and _last_values(node.body[-1], name)
    return then and then + otherwise


def _verdict(test: ast.expr) -> bool | None:
    """That of a test which is settled before it has done anything."""
    if type(test) is ast.Constant:
        return bool(test.value)
    if type(test) is ast.UnaryOp and type(test.op) is ast.Not:
        return None if (verdict := _verdict(test.operand)) is None else not verdict
    if type(test) is ast.BoolOp:
        goes_on = type(test.op) is ast.And
        return next((it for it in map(_verdict, test.values) if it is not goes_on), goes_on)
    return None


def _choice(node: ast.If, body: list[Any], orelse: list[Any]) -> ast.stmt:
    """An `if`, or a conditional value if it only chooses what to give to one name."""
    if (
        len(body) == len(orelse) == 1
        and (target := _target(body[0]))
        and target == _target(orelse[0])
    ):
        return py_statements(
            "_0 = _1 if _2 else _3", target, body[0].value, node.test, orelse[0].value
        )[0]
    return changed(node, body=body or py_statements("pass"), orelse=orelse)
