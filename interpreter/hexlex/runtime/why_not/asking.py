"""The why-not questions. Each gives the obstacles that decide, or none if it could not tell."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from hexlex.board.search import NegativeCostError
from hexlex.checker import ir, types
from hexlex.checker.data_flow import parameters_read, ready_after
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Value
from hexlex.runtime.context import Context
from hexlex.runtime.requests import Act, Choose, ChooseSome
from hexlex.runtime.sites import Site
from hexlex.runtime.why_not.bound import Bound, Inquiry, Invocation, Scope, attempt
from hexlex.runtime.why_not.facts import NotTheirs, Obstacle
from hexlex.runtime.why_not.grounds import grounds
from hexlex.runtime.why_not.obstacles import to_be, to_exist, to_have, to_lift, to_meet
from hexlex.runtime.why_not.remedies import (
    Remedies,
    Stage,
    all_of,
    any_of,
    at_stage,
    decisive,
    of_argument,
    single,
)

_MOST_COMPLETIONS = 12


def _answer(context: Context, work: Callable[[Inquiry], Remedies]) -> list[Obstacle]:
    """An explanation that fails, or outruns its budget, must not hide what it was to explain."""
    for goes_on in (True, False):
        with suppress(HexlexError, NegativeCostError, RecursionError):
            return decisive(work(Inquiry(context, goes_on)))
    return []


def why_refused(context: Context, act: Act, player: Value = None) -> list[Obstacle]:
    """The act may lack its last arguments."""
    return _answer(context, lambda inquiry: _to_take(inquiry, act.action, act.arguments, player))


def why_no_value(context: Context, question: ir.Expression) -> list[Obstacle]:
    """Why an expression is `false`, `none` or an empty list."""

    def work(inquiry: Inquiry) -> Remedies:
        return _to_be_something(Scope(inquiry, None)(question))

    return [] if ir.free_locals(list(ir.walk(question))) else _answer(context, work)


def why_no_result(context: Context, rule: Routine, arguments: tuple[Value, ...]) -> list[Obstacle]:
    """The same for a call that has been made."""

    def work(inquiry: Inquiry) -> Remedies:
        known = _given(inquiry, rule, arguments)
        scope = known[0].scope if known else Scope(inquiry, None)
        call = ir.Call(rule.span, rule.result or types.NONE, rule, [each.node for each in known])
        return _to_be_something(scope(call))

    return _answer(context, work)


def _to_be_something(code: Bound) -> Remedies:
    return to_be(code, True) if code.value is False else to_exist(code)


def why_no_option(context: Context, request: Choose | ChooseSome, item: Value) -> list[Obstacle]:
    def work(inquiry: Inquiry) -> Remedies:
        scope = Scope(inquiry, request.site.section)
        made_from, *values = request.made_from
        for (local, node), value in zip(made_from, values, strict=True):
            origin = scope(node) if node else None
            # The state, or a local, may have changed since the `let`.
            holds = origin and attempt(origin.get, None) == value
            scope = scope.given(local, value, origin if holds else None)
        return to_have(scope(request.site.subject.source), [item])

    return _answer(context, work)


def why_unmet(
    context: Context, site: Site, condition: ir.Expression, known: Mapping[ir.Local, Value]
) -> list[Obstacle]:
    """Why the `where` of a choice or the `finish when` of an offer is false."""
    if ir.free_locals(list(ir.walk(condition))) - known.keys():
        return []
    return _answer(
        context, lambda inquiry: to_meet(Scope(inquiry, site.section, dict(known))(condition))
    )


def _to_take(
    inquiry: Inquiry, action: Routine, arguments: tuple[Value, ...], player: Value, first: int = 0
) -> Remedies:
    found: Remedies = [{}]
    for count in range(first, len(arguments) + 1):
        tests = partial(_to_pass, inquiry, action, arguments[:count], player)
        if found == [{}]:
            found = of_argument(tests(), count)
        elif found and None not in found[0] and inquiry.goes_on:  # Lifting them might do.
            # These tests may take the earlier ones for granted, and fail without them.
            found = all_of([found, of_argument(attempt(tests, []), count)])
    if found != [{}] or len(arguments) == len(action.parameters):
        return found
    call = Invocation(inquiry, action, _given(inquiry, action, arguments))
    choices = call.scope(call.definition)(call.definition.choices[len(arguments)])
    if not choices.value:
        return single(call.definition.section, choices.node, partial(grounds, choices))
    return any_of(
        _to_take(inquiry, action, (*arguments, each), player, len(arguments) + 1)
        for each in choices.value[:_MOST_COMPLETIONS]
    )


def _given(inquiry: Inquiry, routine: Routine, known: tuple[Value, ...]) -> list[Bound]:
    """Code that stands for the first arguments of a call."""
    locals_ = [ir.Local(name, type_) for name, type_ in routine.parameters]
    scope = Scope(inquiry, None, dict(zip(locals_, known, strict=False)))
    return [scope(ir.Read(routine.span, each.type, each)) for each in scope.values]


def _to_pass(
    inquiry: Inquiry, action: Routine, known: tuple[Value, ...], player: Value
) -> Remedies:
    """The tests that the last of the known arguments brings: its list, its player, its forbids."""
    call, count = Invocation(inquiry, action, _given(inquiry, action, known)), len(known)
    definition = call.definition
    scope = call.scope(definition)
    if (
        player
        and definition.player
        and parameters_read(definition.player, definition.parameters) == count
    ):
        fact = NotTheirs(attempt(scope(definition.player).get, player), player)
        if fact.owner is not player:
            return single(definition.section, None, lambda: (fact,))
    listing = to_have(scope(definition.choices[count - 1]), known[-1:]) if known else [{}]
    lines = inquiry.amendments(action)
    due = (each for each in lines if each.verb == "forbid" and ready_after(each, lines) == count)
    forbids = [to_lift(call, each) for each in due if attempt(partial(call.applies, each), False)]
    return all_of([listing, at_stage(all_of(forbids), Stage.TEST)])
