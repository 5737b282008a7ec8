"""Checking calls: of rules and tables, of keyed state, and of a record's name."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.checker.builtins import BUILTINS, check_builtin
from hexlex.checker.model import Routine
from hexlex.checker.scope import Use
from hexlex.checker.signatures import match_arguments
from hexlex.checker.types import Type
from hexlex.core.effort import spend, spend_on_value
from hexlex.core.wording import suggest
from hexlex.syntax import tree

if TYPE_CHECKING:
    from hexlex.checker.expressions import Expressions

_FOREIGN_FUNCTIONS = {
    "len": "count",
    "reversed": "reverse",
    "neighbors": "neighbours",
    "neighbor": "neighbour",
    "round": "floor",
    "int": "floor",
}


def check_call(checker: Expressions, node: tree.Call, hint: Type | None) -> ir.Expression:
    rulebook, name = checker.rulebook, node.name.text
    if routine := rulebook.routines.get(name):
        arguments = routine_arguments(checker, node, routine)
        if not routine.is_pure:
            message = f"the {routine.category} `{name}` cannot be called inside an expression"
            suggestion = f"in a procedure, write `let x = do {name}(...)` on a line of its own"
            return checker.fail("impure", message, node.name.span, suggestion)
        return ir.Call(node.span, routine.result or types.BROKEN, routine, arguments)
    variable = rulebook.variables.get(name)
    if variable and (variable.keys or name not in BUILTINS):
        if not variable.keys:
            message = f"`{name}` has no keys"
            return checker.fail("wrong-arguments", message, node.span, f"write just `{name}`")
        return ir.Variable(
            node.span, variable.type, variable, typed_arguments(checker, node, variable.keys)
        )
    if isinstance(record := rulebook.types.get(name), types.RecordType):
        return _make_record(checker, node, record)
    if name in BUILTINS:
        return check_builtin(checker, node, hint)
    if record:
        message = f"`{name}` is not a record, so one cannot be made"
        suggestion = f"`{name}` alone lists its members; a position or `piece` declares each one"
        return checker.fail("type-mismatch", message, node.name.span, suggestion)
    known = [*rulebook.routines, *rulebook.variables, *rulebook.types, *BUILTINS]
    suggestion = suggest(name, known, f"declare it with `rule {name}(...) -> TYPE = ...`")
    if name in _FOREIGN_FUNCTIONS:
        suggestion = f"did you mean `{_FOREIGN_FUNCTIONS[name]}`?"
    elif name == "shuffle":
        suggestion = "a `deck of` cards is mixed by `shuffled(deck)`, and `draw x from deck` looks"
    elif name in ("random", "choice", "sample"):
        suggestion = "a rule has no chance in it; in a procedure, `draw x from LIST` is at random"
    checker.environment.unknown(
        "unknown-name", node.name, f"no rule is called `{name}`", suggestion
    )
    check_loosely(checker, node)
    return ir.broken(node.span)


def check_loosely(checker: Expressions, node: tree.Call) -> None:
    """Looks for further errors in the arguments of a call that is itself wrong."""
    for argument in node.arguments:
        if not any(isinstance(each, tree.Hole) for each in tree.walk(argument.value)):
            checker.check(argument.value, types.BROKEN)


def note_use(checker: Expressions, routine: Routine, word: tree.Word) -> None:
    checker.environment.uses.append(Use(checker.scope.sections, routine, word.span))


def routine_arguments(
    checker: Expressions, node: tree.Call, routine: Routine
) -> list[ir.Expression]:
    note_use(checker, routine, node.name)
    return typed_arguments(checker, node, routine.parameters)


def typed_arguments(
    checker: Expressions,
    node: tree.Call,
    parameters: list[tuple[str, Type]],
    optional: Collection[str] = (),
) -> list[ir.Expression]:
    signature = f"{node.name.text}({', '.join(f'{name}: {each}' for name, each in parameters)})"
    spend(len(parameters) + len(signature) // 10)
    names = [name for name, _ in parameters]
    given = match_arguments(checker.environment.report, node, names, optional, signature)
    if given is None:
        check_loosely(checker, node)
        given = {}
    return [
        checker.require(given[name], wanted) if name in given else ir.broken(node.span)
        for name, wanted in parameters
    ]


def _make_record(checker: Expressions, node: tree.Call, record: types.RecordType) -> ir.Expression:
    fields = list(record.fields.values())
    defaults = {each.name for each in fields if each.default is not types.NO_DEFAULT}
    items = typed_arguments(checker, node, [(each.name, each.type) for each in fields], defaults)
    for index, field in enumerate(fields):
        if items[index].type is types.BROKEN and field.name in defaults:
            spend_on_value(field.default)
            items[index] = ir.Constant(node.span, field.type, field.default)
    return ir.Make(node.span, record, items)
