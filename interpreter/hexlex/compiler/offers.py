"""Compiling the acts of an offer: its actions and their companions, with the fixed arguments."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from hexlex.checker import ir, types
from hexlex.checker.guesses import behind_offer
from hexlex.checker.model import Routine
from hexlex.compiler import guesses
from hexlex.compiler.caches import unless_known
from hexlex.compiler.expressions import ExpressionCompiler
from hexlex.compiler.operators import has_identity
from hexlex.compiler.templates import name, py, tuple_of
from hexlex.compiler.writer import Speedups, Writer
from hexlex.runtime import requests


def offered_acts(compiler: ExpressionCompiler, node: ir.Offer) -> ast.expr:
    """An act is slow to make, so those whose fixed arguments are things are cached."""
    writer = compiler.writer
    guesses.rest_on(writer, behind_offer(node, writer.active_rules))
    given = [[each for each in offered.fixed if each] for offered in node.actions]
    values = [compiler.temporaries(each, settle=True) for each in given]
    acts = [
        act for pair in zip(node.actions, values, strict=True) for act in _acts_of(writer, *pair)
    ]
    listed: ast.expr = tuple_of([act for _, act in acts])
    if len(dict(acts)) < len(acts):
        listed = py("tuple(dict.fromkeys(_0))", listed)
    are_things = all(has_identity(each.type) for some in given for each in some)
    if not (any(given) and are_things and Speedups.WORLD_CACHES in writer.target.speedups):
        return listed
    key, found = tuple_of([each for some in values for each in some]), writer.temporary()
    with unless_known(writer, writer.world_cache(None), key, found):
        writer.emit("_0 = _1", found, listed)
    return name(found)


def _acts_of(
    writer: Writer, offered: ir.Offered, values: list[ast.expr]
) -> Iterator[tuple[Routine, ast.expr]]:
    """An action that goes `with` another shares the fixed arguments that have its names."""
    active_rules = writer.active_rules
    declared = dict(offered.action.parameters)
    given = [key for key, each in zip(declared, offered.fixed, strict=True) if each]
    fixed = dict(zip(given, values, strict=True))

    def argument(parameter: str, type_: types.Type) -> ast.expr:
        is_fixed = parameter in fixed and types.join(declared[parameter], type_)
        return fixed[parameter] if is_fixed else writer.share(requests.OPEN)

    for action in filter(
        active_rules.definition, (offered.action, *active_rules.companions(offered.action))
    ):
        if fixed:
            arguments = tuple_of([argument(*each) for each in action.parameters])
            act = py("_0(_1, _2)", writer.share(requests.Act), writer.share(action), arguments)
        else:
            act = writer.share(requests.Act(action, (requests.OPEN,) * len(action.parameters)))
        yield action, act
