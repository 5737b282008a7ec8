"""Why a search did not reach a place: what barred an affordable way, or else what a way costs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from hexlex.board.search import Cost, Movement, NegativeCostError, explore
from hexlex.checker.model import Section
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Number, Place, brief
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.focus import Miss
from hexlex.runtime.support.searches import retrace_steps
from hexlex.runtime.trace import CALLS, Node, Site, build_tree


def explain_miss(
    c: Context, miss: Miss, goal: Place, told: set[Section | None]
) -> list[tuple[Section | None, str]]:
    """Adds the trace of the cheapest example of each barrier that no earlier search has `told`."""
    assert c.events is not None
    reasons: dict[Section | None, str] = {}
    is_barred = False
    with c.muted():
        cost = _hopeful_cost(miss, goal)
        barred = sorted(_affordable_steps(miss, goal, cost))
    for _, here, there in barred:
        for text, site, test in _barriers(miss, here, there):
            start, cited = len(c.events), c.cited
            c.open(site, (here, there))
            try:
                c.close(verdict := test())
            except RuleError:  # The search never had to ask about this step.
                verdict = False
            blamed = _blamed(build_tree(c.events, start)[0], site.name == "stop") if verdict else []
            is_barred |= bool(blamed)
            if fresh := [each for each in blamed if each not in told]:
                reasons.update(dict.fromkeys(fresh, text))
                told.update(fresh)
            else:
                del c.events[start:]
                c.cited = cited
    price = _cost_against_limit(c, miss, goal, cost, only_legal=is_barred)
    return list(reasons.items()) if is_barred else [(None, price)]


def _hopeful_cost(miss: Miss, goal: Place) -> Cost:
    """A step's cost as if it were allowed. Where that is unknown, as cheap as any step taken."""
    reached, cost = miss.reached, miss.movement.cost
    taken = (reached.cost(there) - reached.cost(here) for there, here in reached.previous.items())
    cheapest = min(taken, default=0)

    def hopeful(here: Place, there: Place) -> Number:
        try:
            return max(cost(here, there), 0) if cost else 1
        except RuleError:
            return 0 if there is goal and here in reached.scaled else cheapest

    return hopeful


def _affordable_steps(miss: Miss, goal: Place, cost: Cost) -> Iterator[tuple[Number, Place, Place]]:
    """The steps not taken out of what was reached, though they lead to the goal in time."""
    reached, within = miss.reached, miss.movement.within
    remaining = explore(
        [goal],
        Movement(
            cost=lambda a, b: cost(b, a),
            stop=miss.starts.__contains__,
            within=within,
            spend=miss.movement.spend,
        ),
    )
    for here in reached.scaled:
        for there in here.neighbours:
            if there in remaining.scaled:
                arrival = reached.cost(here) + cost(here, there)
                gains = there not in reached.scaled or arrival < reached.cost(there)
                total = arrival + remaining.cost(there)
                if gains and (within is None or total <= within):
                    yield total, here, there


def _barriers(
    miss: Miss, here: Place, there: Place
) -> Iterator[tuple[str, Site, Callable[[], bool]]]:
    stop, allow, span = miss.movement.stop, miss.movement.allow, miss.search.site.span
    if stop and here in miss.reached.previous:
        yield f"the way ends at {here}", Site("barrier", "stop", span), lambda: stop(here)
    if allow:
        text = f"the step from {here} to {there} is barred"
        yield text, Site("barrier", "allow", span), lambda: not allow(here, there)


def forbids_behind(call: Node) -> Iterator[Node]:
    """The forbids that made a rule false, itself or through the false rules that it called."""
    for child in call.children:
        if child.kind == "forbid":
            yield child
        elif child.kind in (*CALLS, "base") and child.value is False:
            yield from forbids_behind(child)


def _blamed(barrier: Node, verdict: bool) -> list[Section | None]:
    """The sections that made the rules under a barrier give the verdict that bars the way."""
    sections: list[Section | None] = []
    for call in barrier.children:
        if call.kind in CALLS and call.value is verdict:
            forbids = [] if verdict else list(forbids_behind(call))
            amendments = [
                each
                for each in call.children
                if each.kind in ("override", "to") and each.value is verdict
            ]
            sections += [each.site.section for each in forbids or amendments or [call]]
    return (
        sections or [each.site.section for each in barrier.children if each.kind in CALLS] or [None]
    )


def _cost_against_limit(c: Context, miss: Miss, goal: Place, cost: Cost, only_legal: bool) -> str:
    """Walks the way that is too dear on the record, since the refusal rests on its costs."""
    within = miss.movement.within
    if within is not None:
        unlimited = replace(miss.movement, within=None)
        ways = [
            ("costs", unlimited),
            ("would cost at least", Movement(cost=cost, spend=unlimited.spend)),
        ]
        for verb, movement in ways[:1] if only_legal else ways:
            reached = None
            with c.muted(), suppress(HexlexError, NegativeCostError):
                reached = explore(miss.starts, movement, [goal])
            if reached and reached.goal:
                c.open(replace(miss.search.site, name="cost_to"), (miss.starts, (goal,), None))
                retrace_steps(c, miss.search, movement, reached, pairwise(reached.way_to(goal)))
                c.close(reached.cost(goal))
                price = f"{verb} {brief(reached.cost(goal))}"
                return f"the cheapest way to {goal} {price}, and the limit is {brief(within)}"
    return f"no way leads to {goal}"
