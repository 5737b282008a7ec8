"""Building Python syntax trees from our own templates, in which `_0`, `_1`... are filled in.

A filling is a node, a list of them, or a `str`, which is an identifier of our own making. An
author's text enters only through `literal`, so it can only ever be a constant.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from functools import cache, partial
from operator import itemgetter
from typing import Any, TypeAlias, TypeVar

Filling: TypeAlias = ast.expr | str | list[ast.expr] | list[str]
_Fillings: TypeAlias = tuple[Filling, ...]
_Builder: TypeAlias = Callable[[_Fillings], Any]
_Node = TypeVar("_Node", bound=ast.AST)
_AT: dict[str, Any] = {"lineno": 1, "col_offset": 0}


def literal(value: bool | int | str | None) -> ast.expr:
    return ast.Constant(value, **_AT)


def name(identifier: str) -> ast.expr:
    return ast.Name(identifier, ast.Load(), **_AT)


def tuple_of(items: list[ast.expr]) -> ast.Tuple:
    return ast.Tuple(items, ast.Load(), **_AT)


def joined_text(parts: list[ast.expr]) -> ast.expr:
    """Each part must give a `str`."""
    return ast.JoinedStr(
        [
            it if type(it) is ast.Constant else ast.FormattedValue(it, -1, None, **_AT)
            for it in parts
        ],
        **_AT,
    )


def logic(operator: str, operands: list[ast.expr]) -> ast.expr:
    if len(operands) == 1:
        return operands[0]
    return ast.BoolOp(ast.And() if operator == "and" else ast.Or(), operands, **_AT)


def py(template: str, *fillings: Filling) -> ast.expr:
    filled: ast.expr = _expression_builder(template)(fillings)
    return filled


def py_statements(template: str, *fillings: Filling) -> list[ast.stmt]:
    filled: list[ast.stmt] = _statements_builder(template)(fillings)
    return filled


def changed(node: _Node, **parts: object) -> _Node:
    """A copy with some other parts."""
    return type(node)(**vars(node) | parts)


def nodes_in(root: object) -> Iterator[ast.AST]:
    """Those in a node or a list, in no order. It is several times as quick as `ast.walk`."""
    waiting: list[Any] = [root]
    while waiting:
        if type(item := waiting.pop()) is list:
            waiting += item
        elif isinstance(item, ast.AST):
            yield item
            if type(item) is not ast.Name and type(item) is not ast.Constant:
                for part in item._fields:
                    waiting.append(getattr(item, part, None))


@cache
def _expression_builder(template: str) -> _Builder:
    return _builder(ast.parse(template, mode="eval").body)


@cache
def _statements_builder(template: str) -> _Builder:
    return _builder(ast.parse(template).body)


def _slot(part: object) -> int | None:
    """The number of the filling that an identifier stands for."""
    identifier = part.id if type(part) is ast.Name else part.arg if type(part) is ast.arg else part
    is_slot = isinstance(identifier, str) and identifier[0] == "_" and identifier[1:].isdigit()
    return int(str(identifier)[1:]) if is_slot else None


def _builder(part: Any) -> _Builder:
    """A function that makes a part of a template from the fillings. Only leaves are shared."""
    kind: Any = type(part)
    slot = _slot(part)
    if kind is list:
        return partial(_list, [*map(_builder, part)])
    if slot is not None:
        if kind is str:
            return itemgetter(slot)
        make = (
            partial(ast.arg, **_AT) if kind is ast.arg else partial(ast.Name, ctx=part.ctx, **_AT)
        )
        return partial(_named, make, slot)
    if kind is ast.Constant or kind is ast.Name:
        part = changed(part, **_AT, end_lineno=None, end_col_offset=None)
    elif isinstance(part, ast.AST) and part._fields:
        whole = partial(kind, **_AT) if part._attributes else kind
        parts = [_builder(getattr(part, each)) for each in part._fields]
        return lambda fillings: whole(*[each(fillings) for each in parts])
    return lambda fillings: part


def _list(items: list[_Builder], fillings: _Fillings) -> list[Any]:
    filled = []
    for item in items:
        if type(made := item(fillings)) is list:
            filled += made
        else:
            filled.append(made)
    return filled


def _named(make: Callable[[str], ast.AST], slot: int, fillings: _Fillings) -> Any:
    if isinstance(filling := fillings[slot], list):
        return [make(each) if isinstance(each, str) else each for each in filling]
    return make(filling) if isinstance(filling, str) else filling
