"""Why a search does not reach a place: the place itself, else the way there, else the cost."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from heapq import heappop, heappush
from itertools import count, pairwise

from hexlex.board.search import Movement, Reached, explore
from hexlex.checker import ir
from hexlex.checker.model import Amendment
from hexlex.core.values import Number, Place, exact
from hexlex.runtime.why_not.bound import Bound, Invocation, attempt
from hexlex.runtime.why_not.facts import Cut, Obstacle, OverLimit, Unconnected
from hexlex.runtime.why_not.remedies import (
    Lead,
    Remedies,
    Remedy,
    Stage,
    Standing,
    Subject,
    all_of,
    any_of,
    at_stage,
    single,
)

Judge = Callable[[Bound], Remedies]
Way = tuple[Place, ...]
# Of two ways that break as many rules, a player means the one that goes round a lake or an enemy.
_THROUGH_A_WALL = 10


def to_reach(
    code: Bound, goals: Sequence[Place] | None, to_allow: Judge, to_go_on: Judge
) -> Remedies:
    """`goals` are the search's own unless given. The judges say what bars one step or stops one."""
    search = _Search(code, goals, to_allow, to_go_on)
    if not (search.starts and search.goals):
        return []
    if not (place := search.at_the_place()):
        return search.on_the_way()
    if not code.scope.inquiry.goes_on:
        return place
    lifted = _Search(code, goals, to_allow, to_go_on, frozenset(place[0]))
    return all_of([place, lifted.on_the_way()])


def _places(code: Bound, node: ir.Expression | None) -> Way:
    value = code.part(node).value if node else ()
    return value if isinstance(value, tuple) else (value,)


@dataclass(frozen=True)
class _Attempt:
    """A way so far, with the rules that it has broken."""

    place: Place
    cost: Number
    broken: frozenset[Subject]
    breaches: int = 0
    previous: _Attempt | None = None

    @property
    def way(self) -> Way:
        places, last = [], self
        while last.previous:
            places.append(last.place)
            last = last.previous
        return last.place, *reversed(places)


class _Search:
    def __init__(
        self,
        code: Bound,
        goals: Sequence[Place] | None,
        to_allow: Judge,
        to_go_on: Judge,
        lifted: frozenset[Subject] = frozenset(),
    ) -> None:
        assert isinstance(code.node, ir.Search)
        asked, use = code.node, code
        if asked.is_named:  # The start and the rules are those of the search that it names.
            described = Invocation.of(use.part(asked.start)).own()
            assert described
            code = described.result
        assert isinstance(code.node, ir.Search)
        self._code, self._node = code, code.node
        self._to_allow, self._to_go_on, self._lifted = to_allow, to_go_on, lifted
        self.starts = _places(code, self._node.start)
        self.goals = _places(use, asked.goal) if goals is None else tuple(goals)
        limits = [(use, asked.within), (code, self._node.within)]
        self._limit = next((home.part(limit) for home, limit in limits if limit), None)
        self._within: Number | None = self._limit.value if self._limit else None
        self._bars, self._halts = cache(self._find_bars), cache(self._find_halts)
        self._price = cache(self._find_price)

    def _applied(self, function: ir.Function, *places: Place) -> Bound:
        scope = self._code.scope
        for local, place in zip(function.parameters, places, strict=True):
            scope = scope.given(local, place)
        return scope(function.body)

    # ---- One step. No remedy at all means that the rules cannot say, so it is never taken.

    def _barring(self, remedies: Remedies) -> Remedies:
        """A step that is barred must not look open just because no rule is to blame."""
        barring = [each for each in remedies if each]
        if not self._lifted:
            return barring
        return any_of([[{k: each[k] for k in each if k not in self._lifted} for each in barring]])

    def _find_bars(self, here: Place, there: Place) -> Remedies:
        if not self._node.allow:
            return [{}]
        test = self._applied(self._node.allow, here, there)
        return attempt(lambda: [{}] if test.value else self._barring(self._to_allow(test)), [])

    def _find_halts(self, here: Place) -> Remedies:
        if not self._node.stop or here in self.starts:
            return [{}]
        test = self._applied(self._node.stop, here)
        return attempt(lambda: self._barring(self._to_go_on(test)) if test.value else [{}], [])

    def _is_closed(self, place: Place) -> bool:
        return all(self._bars(each, place) != [{}] for each in place.neighbours)

    def _find_price(self, here: Place, there: Place) -> Number | None:
        if not self._node.cost:
            return 1
        price: Number | None = attempt(self._applied(self._node.cost, here, there).get, None)
        return None if price is None else max(price, 0)

    def _explore(self, within: Number | None, goals: Way = ()) -> Reached:
        """As the rules allow."""
        movement = Movement(
            allow=lambda a, b: self._price(a, b) is not None and self._bars(a, b) == [{}],
            cost=lambda a, b: self._price(a, b) or 0,
            stop=lambda place: self._halts(place) != [{}],
            within=within,
        )
        return explore(self.starts, movement, set(goals))

    @cached_property
    def _reached(self) -> Reached:
        return self._explore(self._within)

    # ---- The place

    def at_the_place(self) -> Remedies:
        """The rules that bar every step into the goals."""
        entries = []
        for there in self.goals:
            for here in there.neighbours:
                if self._bars(here, there) == [{}]:
                    return []
                entries += [(here, there)] if self._bars(here, there) else []
        remedies = [each for entry in entries for each in self._bars(*entry)]
        common = [key for each in remedies[:1] for key in each if all(key in r for r in remedies)]
        if not common:
            return []
        nearest = explore(self.starts, Movement(), {here for here, _ in entries})
        here, there = next((each for each in entries if each[0] is nearest.goal), entries[0])
        way = *nearest.way_to(here), there
        leads = self._bars(here, there)[0]
        return [
            {key: self._lead(key, leads[key], way, here, there, at_goal=True) for key in common}
        ]

    def _lead(
        self, key: Subject, lead: Lead, way: Way, here: Place, there: Place, at_goal: bool = False
    ) -> Lead:
        def obstacle() -> Obstacle:
            stops = not at_goal and any(key in each for each in self._halts(here))
            front = (there,) if at_goal else tuple(dict.fromkeys(self._front(key)))
            detour = None if at_goal else self._too_dear
            reached = tuple(sorted(self._reached.scaled))
            cut = Cut(way, here, there, stops, at_goal, reached, front, detour)
            found = lead.follow()
            return replace(found, cut=found.cut or cut)

        return Lead(obstacle, Standing.RULE, stage=Stage.THING if at_goal else Stage.WAY)

    def _front(self, key: Subject) -> Iterator[Place]:
        reached = self._reached.scaled
        for here in reached:
            onward = [each for each in here.neighbours if each not in reached]
            if onward and any(key in each for each in self._halts(here)):
                yield here
            elif self._halts(here) == [{}]:
                yield from (p for p in onward if any(key in each for each in self._bars(here, p)))

    # ---- The way, and its cost

    def on_the_way(self) -> Remedies:
        if found := self._fewest_broken(self._within, priced=True):
            return [self._breaches(found)]
        if over := self._too_dear:
            return self._over_limit(over)
        if found := self._fewest_broken(self._within) or self._fewest_broken(None):
            needs = [[self._breaches(found)]]
            if self._limit and self._within is not None and found.cost > self._within:
                limit, counts_steps = self._limit.term(), not self._node.cost
                needs.append(
                    self._over_limit(OverLimit(found.way, found.cost, limit, counts_steps, False))
                )
            return all_of(needs)
        fact = Unconnected(self.starts, self.goals)
        return self._of_the_search(None, fact)

    def _over_limit(self, fact: OverLimit) -> Remedies:
        return self._of_the_search(self._node.within, fact)

    def _of_the_search(self, subject: Subject, fact: OverLimit | Unconnected) -> Remedies:
        found = single(self._code.scope.section, subject, lambda: (fact,), Standing.RULE)
        return at_stage(found, Stage.WAY)

    def _fewest_broken(self, within: Number | None, priced: bool = False) -> _Attempt | None:
        """Best first: by the rules broken, then by how often, then by cost.

        A barred step often has no price. It counts as free, but if `priced` only into a goal.
        """
        goals, order = set(self.goals), count()
        backwards = Movement(cost=lambda a, b: self._price(b, a) or 0, within=within)
        left = explore(self.goals, backwards) if within is not None else None
        waiting: list[tuple[tuple[int, int, Number], int, _Attempt]] = [
            ((0, 0, 0), next(order), _Attempt(each, 0, frozenset())) for each in self.starts
        ]
        settled: dict[Place, list[_Attempt]] = defaultdict(list)
        while waiting:
            *_, last = heappop(waiting)
            here = last.place
            if here in goals:
                return last
            if any(
                each.broken <= last.broken and (within is None or each.cost <= last.cost)
                for each in settled[here]
            ):
                continue
            settled[here].append(last)
            self._code.scope.inquiry.spend(len(settled[here]), self._node)
            for there in here.neighbours:
                if left and there not in left.scaled:
                    continue
                price = self._price(here, there)
                cost = last.cost + (price or 0)
                if left and within is not None and cost + left.cost(there) > within:
                    continue
                if priced and price is None and there not in goals:
                    continue
                for halt in self._halts(here):
                    for bar in self._bars(here, there):
                        broken = last.broken.union(halt, bar)
                        weight = _THROUGH_A_WALL if bar and self._is_closed(there) else 1
                        breaches = last.breaches + len(halt) + len(bar) * weight
                        onward = _Attempt(there, cost, broken, breaches, last)
                        heappush(waiting, ((len(broken), breaches, cost), next(order), onward))
        return None

    def _breaches(self, found: _Attempt) -> Remedy:
        """Each rule that a way breaks, where it first does."""
        leads: Remedy = {}
        for here, there in pairwise(way := found.way):
            for remedies in (self._halts(here), self._bars(here, there)):
                remedy = next(each for each in remedies if each.keys() <= found.broken)
                for key, lead in remedy.items():
                    leads.setdefault(key, self._lead(key, lead, way, here, there))
        return leads

    @cached_property
    def _too_dear(self) -> OverLimit | None:
        """The cheapest way that the rules allow, if only the limit rules it out."""
        if not self._limit or self._within is None:
            return None
        reached = self._explore(None, self.goals)
        if not reached.goal:
            return None
        way, cost = tuple(reached.way_to(reached.goal)), exact(reached.cost(reached.goal))
        made = self._differences(way, self._limit).items()
        tipping = tuple((line, exact(by)) for line, by in made if cost - by <= self._within)
        return OverLimit(way, cost, self._limit.term(), not self._node.cost, True, tipping)

    def _differences(self, way: Way, limit: Bound) -> dict[Amendment, Number]:
        """How much each amendment adds to a way's cost, or takes from the limit."""
        function = self._node.cost
        prices = [self._applied(function, *step) for step in pairwise(way)] if function else []
        found: dict[Amendment, Number] = defaultdict(int)
        for code, sign in [*((each.plain(), 1) for each in prices), (limit.plain(), -1)]:
            if isinstance(code.node, ir.Call):
                call = Invocation.of(code)
                for line in call.applying("override", "by", "to"):
                    without = attempt(partial(call.value_without, line), None)
                    found[line] += 0 if without is None else sign * (code.value - without)
        return found
