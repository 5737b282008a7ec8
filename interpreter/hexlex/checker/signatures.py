"""Matching a call's arguments to parameters, by position and by name."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from hexlex.core.diagnostics import HexlexError, Report, error
from hexlex.core.source import Span
from hexlex.core.wording import counted, quoted, suggest
from hexlex.syntax import tree


def match_arguments(
    report: Report,
    call: tree.Call,
    parameters: Sequence[str],
    optional: Collection[str],
    signature: str,
    positional: int | None = None,
) -> dict[str, tree.Expression] | None:
    """Each parameter's argument, or None after a report. Only `positional` many need no name."""
    most = len(parameters) if positional is None else positional
    with report.collecting():
        return _match(call, parameters, optional, f"it is called as `{signature}`", most)
    return None


def _match(
    call: tree.Call, parameters: Sequence[str], optional: Collection[str], usage: str, most: int
) -> dict[str, tree.Expression]:
    def refuse(message: str, span: Span, suggestion: str = usage) -> HexlexError:
        return error("wrong-arguments", message, span, suggestion)

    name, known, optional = call.name.text, set(parameters), set(optional)
    given: dict[str, tree.Expression] = {}
    named = False
    for index, argument in enumerate(call.arguments):
        if argument.name:
            named, key = True, argument.name.text
            if key not in known:
                message = f"`{name}` has no parameter `{key}`"
                raise refuse(message, argument.name.span, suggest(key, parameters, usage))
        elif named:
            raise refuse("an argument without a name follows one with a name", argument.span)
        elif index >= most:
            supplied = sum(not each.name for each in call.arguments)
            raise refuse(
                f"`{name}` takes {counted(most, 'argument')}, not {supplied}", argument.span
            )
        else:
            key = parameters[index]
        if key in given:
            raise refuse(f"`{key}` is given twice", argument.span)
        given[key] = argument.value
    if missing := [each for each in parameters if each not in given and each not in optional]:
        raise refuse(f"this call of `{name}` lacks {quoted(missing)}", call.span)
    return given
