"""Building Python syntax trees from our own templates, in which `_0`, `_1`... are filled in.

A filling is a node, a list of them, or a `str`, which is an identifier of our own making. An
author's text enters only through `literal`, so it can only ever be a constant.
"""

from __future__ import annotations

import ast
from functools import cache
from typing import Any, TypeAlias

Filling: TypeAlias = ast.expr | str | list[ast.expr] | list[str]
_AT: dict[str, Any] = {"lineno": 1, "col_offset": 0}


def literal(value: bool | int | str | None) -> ast.expr:
    return ast.Constant(value, **_AT)


def name(identifier: str) -> ast.expr:
    return ast.Name(identifier, ast.Load(), **_AT)


def tuple_of(items: list[ast.expr]) -> ast.Tuple:
    return ast.Tuple(items, ast.Load(), **_AT)


def logic(operator: str, operands: list[ast.expr]) -> ast.expr:
    if len(operands) == 1:
        return operands[0]
    return ast.BoolOp(ast.And() if operator == "and" else ast.Or(), operands, **_AT)


def py(template: str, *fillings: Filling) -> ast.expr:
    filled: ast.expr = _fill(_parse(template)[0].value, fillings)
    return filled


def py_statements(template: str, *fillings: Filling) -> list[ast.stmt]:
    filled: list[ast.stmt] = _fill(_parse(template), fillings)
    return filled


@cache
def _parse(template: str) -> list[Any]:
    return ast.parse(template).body


def _slot(identifier: object, fillings: tuple[Filling, ...]) -> Any:
    if isinstance(identifier, str) and identifier[0] == "_" and identifier[1:].isdigit():
        return fillings[int(identifier[1:])]
    return identifier


def _fill(node: Any, fillings: tuple[Filling, ...]) -> Any:
    kind = type(node)
    if kind is ast.Name:
        filling = _slot(node.id, fillings)
        if isinstance(filling, list):
            return [
                ast.Name(each, node.ctx, **_AT) if isinstance(each, str) else each
                for each in filling
            ]
        return ast.Name(filling, node.ctx, **_AT) if isinstance(filling, str) else filling
    if kind is list:
        filled = []
        for item in node:
            result = _fill(item, fillings)
            filled += result if isinstance(result, list) else [result]
        return filled
    if kind is ast.arg:
        filling = _slot(node.arg, fillings)
        return [
            ast.arg(each, **_AT) for each in (filling if isinstance(filling, list) else [filling])
        ]
    if kind is ast.Constant or not isinstance(node, ast.AST):
        return _slot(node, fillings) if node else node
    if not node._fields:
        return node
    fields = [_fill(getattr(node, field), fillings) for field in node._fields]
    return kind(*fields, **_AT) if node._attributes else kind(*fields)
