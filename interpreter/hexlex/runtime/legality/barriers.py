"""Why a search did not reach a place: what barred an affordable way, or else what a way costs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from hexlex.board.search import Cost, Movement, NegativeCostError, explore
from hexlex.checker.model import Section
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Number, Place
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.focus import Miss
from hexlex.runtime.legality.reasons import NoWay, Reason, StepBarred, TooDear, WayEnds
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.support.searches import retrace_steps
from hexlex.runtime.trace import Node, build_tree
from hexlex.runtime.trace.nodes import AmendmentNode, CallNode, OwnValueNode


def explain_miss(
    c: Context, miss: Miss, goal: Place, home: Section, told: set[Section | None]
) -> list[Reason]:
    """Adds the trace of the cheapest example of each barrier that no earlier search has `told`.

    A reason that no other section gave is put down to `home`.
    """
    assert c.events is not None
    reasons: list[Reason] = []
    is_barred = False
    with c.muted():
        cost = _hopeful_cost(c, miss, goal)
        barred = sorted(_affordable_steps(miss, goal, cost))
    for _, here, there in barred:
        for site, test in _barriers(miss, here, there):
            start, cited = len(c.events), c.cited
            c.open(site, (here, there))
            try:
                c.close(verdict := test())
            except RuleError:  # The search never had to ask about this step.
                verdict = False
            stops = site.name == "stop"
            blamed = _blamed(build_tree(c.events, start)[0], stops) if verdict else []
            is_barred |= bool(blamed)
            if fresh := [each for each in dict.fromkeys(blamed) if each not in told]:
                reasons += [
                    WayEnds(each or home, here) if stops else StepBarred(each or home, here, there)
                    for each in fresh
                ]
                told.update(fresh)
            else:
                del c.events[start:]
                c.cited = cited
    start = len(c.events)
    price = _cost_against_limit(c, miss, goal, home, cost, only_legal=is_barred)
    if not is_barred and (outside := _barred_entrance(c, miss, goal)):
        # The tree shows the bar, since the cost is beside the point. The citations stay the way's.
        del c.events[start:]
        cited, (*_, (site, test)) = c.cited, _barriers(miss, outside, goal)
        c.open(site, (outside, goal))
        c.close(test())
        c.cited = cited
    return reasons if is_barred else [price]


def _barred_entrance(c: Context, miss: Miss, goal: Place) -> Place | None:
    """If no step may enter the goal, its neighbour on the shortest way there."""
    allow = miss.movement.allow
    with c.muted(), suppress(HexlexError):
        if allow and not any(allow(each, goal) for each in goal.neighbours):
            return explore(miss.starts, Movement(spend=miss.movement.spend), [goal]).previous.get(
                goal
            )
    return None


def _hopeful_cost(c: Context, miss: Miss, goal: Place) -> Cost:
    """A step's cost as if it were allowed. Where that is unknown, as cheap as any step taken."""
    reached, cost = miss.reached, miss.movement.cost
    taken = (reached.cost(there) - reached.cost(here) for there, here in reached.previous.items())
    cheapest = min(taken, default=0)

    def hopeful(here: Place, there: Place) -> Number:
        start = len(c.events or ())
        try:
            return max(cost(here, there), 0) if cost else 1
        except RuleError:
            if c.events:  # The calls that failed were never closed.
                del c.events[start:]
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


def _barriers(miss: Miss, here: Place, there: Place) -> Iterator[tuple[Site, Callable[[], bool]]]:
    stop, allow, span = miss.movement.stop, miss.movement.allow, miss.search.site.span
    if stop and here in miss.reached.previous:
        yield Site(SiteKind.BARRIER, "stop", span), lambda: stop(here)
    if allow:
        yield Site(SiteKind.BARRIER, "allow", span), lambda: not allow(here, there)


def forbids_behind(call: Node) -> Iterator[AmendmentNode]:
    """The forbids that made a rule false, itself or through the false rules that it called."""

    def is_false(node: Node) -> bool:
        return node is call or (isinstance(node, CallNode | OwnValueNode) and node.value is False)

    for node in call.walk(is_false):
        if isinstance(node, AmendmentNode) and node.verb == "forbid":
            yield node


def _blamed(barrier: Node, verdict: bool) -> list[Section | None]:
    """The sections that made the rules under a barrier give the verdict that bars the way."""
    sections: list[Section | None] = []
    for call in barrier.children:
        if isinstance(call, CallNode) and call.value is verdict:
            forbids = [] if verdict else list(forbids_behind(call))
            amendments = [
                each
                for each in call.children
                if isinstance(each, AmendmentNode)
                and each.verb in ("override", "to")
                and each.value is verdict
            ]
            sections += [each.section for each in forbids or amendments] or [call.section]
    return (
        sections
        or [each.section for each in barrier.children if isinstance(each, CallNode)]
        or [None]
    )


def _cost_against_limit(
    c: Context, miss: Miss, goal: Place, home: Section, cost: Cost, only_legal: bool
) -> Reason:
    """Walks the way that is too dear on the record, since the refusal rests on its costs."""
    within = miss.movement.within
    if within is not None:
        unlimited = replace(miss.movement, within=None)
        ways = [unlimited, Movement(cost=cost, spend=unlimited.spend)]
        for movement in ways[:1] if only_legal else ways:
            reached = None
            with c.muted(), suppress(HexlexError, NegativeCostError):
                reached = explore(miss.starts, movement, [goal])
            if reached and reached.goal:
                c.open(replace(miss.search.site, name="cost_to"), (miss.starts, (goal,), None))
                retrace_steps(c, miss.search, movement, reached, pairwise(reached.way_to(goal)))
                c.close(reached.cost(goal))
                return TooDear(home, goal, reached.cost(goal), within, movement is unlimited)
    return NoWay(home, goal)
