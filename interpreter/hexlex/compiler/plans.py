"""Decisions about whole routines, made once for the rules in force and shared by every mode."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from hexlex.checker import ir, types
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.builtins import LINES
from hexlex.checker.data_flow import LocalsUsed, Sublists
from hexlex.checker.model import Routine
from hexlex.checker.together import sealed_fields
from hexlex.checker.types import Field
from hexlex.compiler.costs import Costs
from hexlex.core.values import Member

_LONG_WORK = (*LINES, "around", "sorted", "least", "most", "distinct")
_DEEPEST_LOOK = 8
_NEED_THE_MACHINE = (ir.Roll, ir.Draw, ir.Choose, ir.Offer, ir.Victory, ir.Together)


def is_neighbours(node: ir.Node) -> bool:
    return isinstance(node, ir.Builtin) and node.name == "neighbours"


def _is_long_work(node: ir.Node) -> bool:
    """A loop over the pieces in one place, or next to it, is too short to count."""
    if isinstance(node, ir.Loop) and isinstance(source := node.source, ir.At):
        return isinstance(source.where.type, types.List) and not is_neighbours(source.where)
    return isinstance(node, ir.Loop | ir.Search) or (
        isinstance(node, ir.Builtin) and node.name in _LONG_WORK
    )


def _may_use_fractions(node: ir.Node) -> bool:
    return isinstance(node, ir.Arithmetic) and node.type is types.NUMBER


def _compared_with_none(node: ir.Node) -> ir.Expression | None:
    match node:
        case ir.Comparison(operator="==" | "!=", right=ir.Constant(value=None)):
            return node.left
    return None


class Plans:
    def __init__(self, active_rules: ActiveRules) -> None:
        self._active_rules = active_rules
        self._graph = active_rules.dependencies
        self._slow: dict[Routine, bool] = {}
        self._pausing: dict[Routine, bool] = {}
        self._looping: dict[Routine, bool] = {}
        self._placing: dict[Routine, bool] = {}
        self._given: dict[ir.Local, list[ir.Expression]] = {}
        self.costs = Costs(active_rules)
        self.locals_used = LocalsUsed(active_rules)
        self.locals_behind_values = LocalsUsed(active_rules, errors=False)
        self.sublists = Sublists(active_rules)
        self.sealed_fields = sealed_fields(active_rules.rulebook, self._graph)

    @cached_property
    def watched_fields(self) -> frozenset[Field]:
        """The fields of pieces that an invariant reads. The state must hear of each write."""
        rules = self._active_rules
        conditions = [each.condition for each in rules.in_force(rules.rulebook.invariants)]
        read = self._graph.footprint(conditions).state_read
        return frozenset(
            it for it in read if isinstance(it.owner, types.Kind) and it.owner.is_piece
        )

    def _holds_behind(
        self, first: Routine, known: dict[Routine, bool], test: Callable[[Routine], bool]
    ) -> bool:
        """Whether the test holds of a routine or one that it reaches. It must hold on circles."""
        if first not in known:
            for each in self._graph.callees_first([first], done=known):
                known[each] = test(each) or any(map(known.get, self._graph.calls(each)))
        return known[first]

    def _is_slow(self, rule: Routine) -> bool:
        def by_itself(each: Routine) -> bool:
            return self._graph.recurses(each) or any(map(_is_long_work, self._graph.nodes(each)))

        return self._holds_behind(rule, self._slow, by_itself)

    def may_loop(self, subject: object) -> bool:
        """Whether some code has a loop, a search or a recursion in it or behind it."""

        def by_itself(each: object) -> bool:
            return (isinstance(each, Routine) and self._graph.recurses(each)) or any(
                isinstance(node, ir.Loop | ir.While | ir.Search) for node in self._graph.nodes(each)
            )

        calls = self._graph.calls(subject)
        return by_itself(subject) or any(
            self._holds_behind(each, self._looping, by_itself) for each in calls
        )

    def is_worth_caching(self, subject: object) -> bool:
        """Whether a rule, or some code, is likely to take longer than a look in a cache.

        What is not takes a bounded time, since a large or recursive rule always is.
        """
        graph, calls = self._graph, self._graph.calls(subject)
        if isinstance(subject, Routine) and (self.costs.meter(subject) or graph.recurses(subject)):
            return True
        if any(map(_is_long_work, graph.nodes(subject))):
            return True
        if len(calls) > 1 and any(map(self._is_slow, calls)):  # With one, it only hands on.
            return True
        # A cache that no write drops is hit far more often, so less work is worth one.
        work = len(calls) + sum(map(_may_use_fractions, graph.nodes(subject)))
        return work > 1 and not graph.footprint(subject).state_read

    def reads_places(self, subject: object) -> bool:
        """Whether it may matter where pieces are, and not only whether they are on the map."""

        def by_itself(each: object) -> bool:
            nodes = self._graph.nodes(each)
            tested = {_compared_with_none(node) for node in nodes}
            return (isinstance(each, Routine) and self._graph.recurses(each)) or any(
                isinstance(node, ir.At)
                or (isinstance(node, ir.FieldOf) and node.field.locates and node not in tested)
                for node in nodes
            )

        if isinstance(subject, Routine):
            return self._holds_behind(subject, self._placing, by_itself)
        return by_itself(subject) or any(map(self.reads_places, self._graph.calls(subject)))

    def is_distinct(self, node: ir.Expression | None, depth: int = _DEEPEST_LOOK) -> bool:
        """Whether a list is sure to hold no item twice."""
        sources: list[ir.Expression | None] = []
        match node:
            case ir.Members() | ir.At() | ir.Range() | ir.Search(name="reach"):
                return True
            case ir.Builtin(name="neighbours" | "distinct") | ir.Make(items=[] | [_]):
                return True
            case ir.Constant(value=tuple() as items):
                return all(isinstance(it, int | Member) for it in items) and (
                    len(set(items)) == len(items)
                )
            case ir.Guard(value=source) | ir.Builtin(name="remove", arguments=[source, _]):
                sources = [source]
            case ir.Conditional():
                sources = [node.then, node.otherwise]
            case ir.Comprehension(clauses=[ir.Loop() as loop, *tests], item=ir.Read(local=local)):
                if local is loop.local and not any(isinstance(each, ir.Loop) for each in tests):
                    sources = [loop.source]
            case ir.Read():
                sources = [*self._given.get(node.local, ())]
            case ir.Call(routine=rule) if not self._active_rules.amendments(rule):
                sources = self._results(rule)
        # Several sources share what is left of the look.
        return bool(sources and depth) and all(
            self.is_distinct(each, (depth - 1) // len(sources)) for each in sources
        )

    def _results(self, rule: Routine) -> list[ir.Expression | None]:
        """What a rule may give. It notes what the locals of its block are given."""
        if not (definition := self._active_rules.definition(rule)) or not definition.body:
            return [definition.value] if definition else []
        nodes = self._graph.nodes(rule)
        lets = [each for each in nodes if isinstance(each, ir.Let)]
        for first in (each for each in lets if not each.again):
            self._given[first.local] = [each.value for each in lets if each.local is first.local]
        return [each.value for each in nodes if isinstance(each, ir.Return)]

    def may_pause(self, subject: object) -> bool:
        """Whether a procedure, or some code, may need the machine: to ask, to end or to recurse."""

        def asks(each: object) -> bool:
            return any(isinstance(node, _NEED_THE_MACHINE) for node in self._graph.nodes(each))

        def by_itself(each: Routine) -> bool:
            return not each.is_pure and (self._graph.recurses(each) or asks(each))

        if isinstance(subject, Routine):
            return self._holds_behind(subject, self._pausing, by_itself)
        return asks(subject) or any(map(self.may_pause, self._graph.calls(subject)))
