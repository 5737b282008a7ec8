"""Applying `modify` lines whose order the rules leave open, provided that it does not matter."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from hexlex.checker.model import Amendment
from hexlex.core.values import Value, brief, show_call
from hexlex.core.wording import joined
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.sites import Site

Change = Callable[[Value], Value]
Order = tuple[Amendment, ...]


@dataclass(frozen=True)
class Plan:
    """A rule's late `modify` lines in one permitted order, and what must come before each."""

    rule: Site
    lines: list[Amendment]
    earlier: dict[Amendment, set[Amendment]]
    steps: int


def modify(
    c: Context, plan: Plan, arguments: tuple[Value, ...], value: Value, changes: list[Change | None]
) -> Value:
    """`changes` has a function for each of the plan's lines that applies."""
    applying = {line: change for line, change in zip(plan.lines, changes, strict=True) if change}
    if len(applying) > 1:
        with c.muted():
            outcomes = _outcomes(c, plan, value, applying)
        if len(outcomes) > 1:
            raise _conflict(plan, arguments, outcomes)
    for change in applying.values():
        value = change(value)
    return value


def _outcomes(
    c: Context, plan: Plan, start: Value, applying: dict[Amendment, Change]
) -> dict[Value, Order]:
    """Each value that some permitted order gives. Orders that have met are followed as one."""
    c.spend(len(applying) ** 2, plan.rule)
    needs = {line: plan.earlier[line].intersection(applying) for line in applying}
    orders: dict[tuple[frozenset[Amendment], Value], Order] = {(frozenset(), start): ()}
    for _ in applying:
        longer: dict[tuple[frozenset[Amendment], Value], Order] = {}
        for (done, value), order in orders.items():
            for line, change in applying.items():
                if line not in done and needs[line] <= done:
                    c.spend(plan.steps + 20, plan.rule)
                    longer.setdefault((done | {line}, c.settled(change(value))), (*order, line))
        orders = longer
    return {value: order for (_, value), order in orders.items()}


def _conflict(plan: Plan, arguments: tuple[Value, ...], outcomes: dict[Value, Order]) -> RuleError:
    def swapped(one: Order, other: Order) -> list[Amendment]:
        pairs = (
            pair for pair in combinations(one, 2) if other.index(pair[0]) > other.index(pair[1])
        )
        return list(dict.fromkeys(line for pair in pairs for line in pair))

    (value, order), *rest = outcomes.items()
    other_value, other_order = min(rest, key=lambda each: len(swapped(order, each[1])))
    lines = swapped(order, other_order)

    def spelled(lines_in_order: Order) -> str:
        return " then ".join(str(line.section) for line in lines_in_order if line in lines)

    message = (
        f"the order of {joined(str(line.section) for line in lines)} changes"
        f" `{show_call(plan.rule.name, arguments)}`: {spelled(order)} gives {brief(value)},"
        f" and {spelled(other_order)} gives {brief(other_value)}"
    )
    suggestion = f"state the order: end this line with `before {lines[0].section}` or `after`"
    related = [(line.span, "this applies too") for line in lines[:-1]]
    sections = [line.section for line in lines]
    return RuleError("conflict", message, lines[-1].span, suggestion, sections, related)
