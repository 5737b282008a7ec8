"""The one analysis of what code calls, reads and writes.

Every question takes a *subject*: a routine, which comes with its amendments and triggers, or any
checked code (an expression, a statement, or a list of them). `ActiveRules.dependencies` answers for
the rules in force, and `Dependencies(rulebook)` for every choice of options at once. An answer says
what the code may do on some run. A `set` or a `during` calls the occasion that holds its triggers.
A field that is supposed counts as read, and not as written. The invariants, which are tested after
each action, are not part of that action: ask about their conditions.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from hexlex.checker import ir, types
from hexlex.checker.model import Passage, Routine, Rulebook
from hexlex.checker.types import Field


@dataclass(frozen=True)
class Footprint:
    """What some code touches, by itself or through all that it calls.

    `reads` has the game-wide state and the fields of pieces, places and edges, fixed ones too.
    `uses` has the class of each node, such as `ir.Roll`, and the name of each built-in and search.
    """

    reads: frozenset[Field] = frozenset()
    writes: frozenset[Field] = frozenset()
    uses: frozenset[type[ir.Node] | str] = frozenset()

    @property
    def state_read(self) -> frozenset[Field]:
        """The fields among `reads` that can change in a game."""
        return frozenset(each for each in self.reads if each.changing)

    def __or__(self, other: Footprint) -> Footprint:
        return Footprint(
            self.reads | other.reads, self.writes | other.writes, self.uses | other.uses
        )


class RulesInForce(Protocol):
    """What the analysis asks of `ActiveRules`."""

    def passages(self, routine: Routine) -> list[Passage]: ...

    def companions(self, action: Routine) -> list[Routine]: ...


class Dependencies:
    """A rulebook's call graph. Each part of it is worked out when first asked about, and cached.

    It does without networkx, whose import would slow the start of a ruleset that has no map.
    """

    def __init__(self, rulebook: Rulebook, in_force: RulesInForce | None = None) -> None:
        self._rulebook = rulebook
        self._in_force = in_force
        self._nodes: dict[Routine, list[ir.Node]] = {}
        self._calls: dict[Routine, list[Routine]] = {}
        self._footprints: dict[Routine, Footprint] = {}
        self._recursing: dict[Routine, bool] = {}

    def passages(self, routine: Routine) -> list[Passage]:
        return self._in_force.passages(routine) if self._in_force else routine.passages()

    def nodes(self, subject: object) -> list[ir.Node]:
        """The subject's own nodes, parents first."""
        if not isinstance(subject, Routine):
            return list(ir.walk(subject))
        if subject not in self._nodes:
            self._nodes[subject] = self.nodes([each.code() for each in self.passages(subject)])
        return self._nodes[subject]

    def nodes_behind(self, subject: object) -> list[ir.Node]:
        """The subject's own nodes, then those of every routine that it reaches."""
        others = (each for each in self.reached(subject) if each is not subject)
        return [*self.nodes(subject), *(node for each in others for node in self.nodes(each))]

    # ---- Calls

    def calls(self, subject: object) -> list[Routine]:
        """The routines that the subject itself calls, does or offers, once for each mention."""
        if not isinstance(subject, Routine):
            return list(self._called_in(self.nodes(subject)))
        if subject not in self._calls:
            self._calls[subject] = list(self._called_in(self.nodes(subject)))
        return self._calls[subject]

    def callers(self, routine: Routine) -> list[Routine]:
        """The routines that call this one directly."""
        return self._callers.get(routine, [])

    def reached(self, subject: object) -> list[Routine]:
        """All that the subject calls, directly or not."""
        return sorted(self.callees_first(self.calls(subject)), key=lambda each: each.number)

    def recurses(self, routine: Routine) -> bool:
        """Whether it lies on a circle of calls."""
        if routine not in self._recursing:
            self._find_circles(routine)
        return self._recursing[routine]

    def _find_circles(self, first: Routine) -> None:
        """Kosaraju's method: callers before callees, each takes in the callers not yet taken."""
        found = self._recursing
        new = self.callees_first([first], done=found)
        callers = self._callers_among(new)
        for routine in reversed(new):
            if routine not in found:
                found[routine] = False
                waiting = [routine]
                while waiting:
                    for caller in callers.get(waiting.pop(), ()):
                        if caller is routine or caller not in found:
                            waiting += () if caller is routine else [caller]
                            found[caller] = True

    def callees_first(
        self, routines: Iterable[Routine], done: Container[Routine] = ()
    ) -> list[Routine]:
        """These routines and all that they reach short of `done`, each after those that it calls.

        On a circle of calls that cannot hold for all: one of them comes after a caller of its own.
        """
        order: dict[Routine | None, None] = {}
        path: dict[Routine | None, Iterator[Routine]] = {None: iter(routines)}
        while path:
            callee = next(next(reversed(path.values())), None)
            if callee is None:
                order[path.popitem()[0]] = None
            elif callee not in path and callee not in order and callee not in done:
                path[callee] = iter(self.calls(callee))
        return [each for each in order if each]

    def _called_in(self, nodes: Iterable[ir.Node]) -> Iterator[Routine]:
        for node in nodes:
            if isinstance(node, ir.Call | ir.Do | ir.TableKeys):
                yield node.routine
            elif isinstance(node, ir.Offered):
                yield node.action
                yield from self._companions(node.action)
            elif isinstance(node, ir.Change) and node.occasion:
                yield node.occasion
            elif isinstance(node, ir.During):
                yield from filter(None, (node.start, node.end))
            elif isinstance(node, ir.Return):
                yield from node.ends

    def _companions(self, action: Routine) -> list[Routine]:
        if self._in_force:
            return self._in_force.companions(action)
        return self._rulebook.companions(action, lambda each: each.definitions)

    @cached_property
    def _callers(self) -> dict[Routine, list[Routine]]:
        return self._callers_among(self._rulebook.routines.values())

    def _callers_among(self, routines: Iterable[Routine]) -> dict[Routine, list[Routine]]:
        callers: dict[Routine, list[Routine]] = {}
        for routine in routines:
            for callee in dict.fromkeys(self.calls(routine)):
                callers.setdefault(callee, []).append(routine)
        return callers

    # ---- Reads and writes

    def footprint(self, subject: object) -> Footprint:
        """What the subject reads, writes and uses, through all that it calls."""
        if isinstance(subject, Routine):
            if subject not in self._footprints:
                self._find_footprints(subject)
            return self._footprints[subject]
        found = self.own_footprint(subject)
        for callee in set(self.calls(subject)):
            found |= self.footprint(callee)
        return found

    def own_footprint(self, subject: object) -> Footprint:
        """The same without following calls."""
        nodes, fields = self.nodes(subject), self._rulebook.fields
        targets = {node.target for node in nodes if isinstance(node, ir.Change)}
        reads, writes = set(), {target.field for target in targets}
        uses: set[type[ir.Node] | str] = set(map(type, nodes))
        for node in nodes:
            if isinstance(node, ir.FieldOf) and isinstance(node.owner.type, types.RecordType):
                continue
            if isinstance(node, ir.Variable | ir.FieldOf) and node not in targets:
                reads.add(node.field)
            elif isinstance(node, ir.Builtin | ir.Search):
                uses.add(node.name)
            elif isinstance(node, ir.During):
                writes.update(each for each in fields if each.period == node.period)
        if ir.At in uses:
            reads.update(each for each in fields if each.locates)
        return Footprint(frozenset(reads), frozenset(writes), frozenset(uses))

    def _find_footprints(self, first: Routine) -> None:
        """A routine takes in its callees' footprints, and again if a circle makes one grow."""
        found = self._footprints
        new = self.callees_first([first], done=found)
        found.update({each: self.own_footprint(each) for each in new})
        callers, waiting = self._callers_among(new), dict.fromkeys(reversed(new))
        while waiting:
            routine, _ = waiting.popitem()
            before = found[routine]
            for callee in set(self.calls(routine)):
                found[routine] |= found[callee]
            if found[routine] != before:
                waiting.update(dict.fromkeys(callers.get(routine, ())))


def needs_world(node: ir.Node) -> bool:
    """Whether a node has to do with pieces or the map."""
    return isinstance(node, ir.Expression) and isinstance(types.innermost(node.type), types.Kind)
