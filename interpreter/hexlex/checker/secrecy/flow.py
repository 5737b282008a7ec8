"""Where secrets may flow in the code: into which locals, notes and calls.

A *source* is a field that may be hidden, a kind whose pieces may be unidentified, a request with a
`seen by`, or an action with one. It goes by the text alone: a value counts as secret though a
`show` may apply by the time that it is read. An answer that everyone sees is no secret.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from hexlex.checker import ir, types
from hexlex.checker.model import Definition, Passage, Routine, Trigger
from hexlex.checker.secrecy.lengths import measured
from hexlex.checker.types import Field, Kind

if TYPE_CHECKING:
    from hexlex.checker.active_rules import ActiveRules
    from hexlex.checker.secrecy.secrets import Secrets

SecretSource: TypeAlias = Field | Kind | ir.Pause | Definition
Sources: TypeAlias = frozenset[SecretSource]
_NONE: Sources = frozenset()


class Flow:
    """Each pass over the procedures only adds sources, until one adds none."""

    def __init__(self, active_rules: ActiveRules, secrets: Secrets) -> None:
        self._rules, self._secrets = active_rules, secrets
        self._read_by: dict[object, Sources] = {}
        self._held: dict[ir.Local | Routine, Sources] = {}  # A routine's are those of its result.
        # A draw from a deck is spelled out as plain draws: for each such pile, the card.
        self._turned_up: dict[ir.Local, ir.Expression] = {}
        #: For each statement, the sources that decide whether it runs, in its own passage.
        self.control: dict[ir.Statement, Sources] = {}
        #: The routines of which a secret may decide whether they are called, or with what.
        self.covert: set[Routine] = set()
        routines = [each for each in active_rules.rulebook.routines.values() if not each.is_pure]
        self.bodies = [
            (routine, passage)
            for routine in routines
            for passage in active_rules.passages(routine)
            if isinstance(passage, Definition | Trigger)
        ]
        before = None
        while before != (before := (dict(self._held), len(self.covert))):
            for routine, passage in self.bodies:
                self._passage(routine, passage)
        #: The notes whose words, or whose being there, may depend on a secret.
        self.telling = {
            each
            for each, control in self.control.items()
            if isinstance(each, ir.Note) and (control or self.of(each.text))
        }

    def of(self, code: ir.Expression | None) -> Sources:
        """The sources of an expression's value."""
        nodes = list(ir.walk(code))
        held = (self._held.get(each, _NONE) for each in ir.free_locals(nodes))
        return self._reads(code).union(*held)

    def _reads(self, code: ir.Expression | None) -> Sources:
        if code not in self._read_by:
            nodes = self._rules.dependencies.nodes_behind(code)
            self._read_by[code] = frozenset(each for _, each in self.hidden_reads(nodes))
        return self._read_by[code]

    def hidden_reads(self, nodes: list[ir.Node]) -> Iterator[tuple[ir.Node, Field | Kind]]:
        secrets, lengths = self._secrets, set(map(measured, nodes))
        for node in nodes:
            if isinstance(node, ir.Variable | ir.FieldOf):
                if node.field in secrets.fields and node not in lengths:
                    yield node, node.field
            elif isinstance(node, ir.At | ir.Members | ir.IsKind):
                if secrets.hides_kind(node.kind):
                    yield node, node.kind
                if isinstance(node, ir.At) and (at := node.kind.fields.get("at")) in secrets.fields:
                    assert at
                    yield node, at

    def order_of(self, loop: ir.Loop) -> Sources:
        """A loop takes pieces in the position's order, which is a secret if they are."""
        kind = types.present(loop.local.type)
        is_secret = isinstance(kind, Kind) and self._secrets.may_be_unidentified(kind)
        return frozenset([kind]) if is_secret and isinstance(kind, Kind) else _NONE

    def _hold(self, holder: ir.Local | Routine, sources: Sources) -> None:
        if sources:
            self._held[holder] = self._held.get(holder, _NONE) | sources

    def _passage(self, routine: Routine, passage: Definition | Trigger) -> None:
        definition = self._rules.definition(routine)
        if definition and definition.audience and is_private(definition.audience):
            self.covert.add(routine)
            for each in passage.parameters:
                self._hold(each, frozenset([definition]))
        control = _NONE
        if isinstance(passage, Trigger):
            control = self.of(passage.when)
            if passage.it:
                self._hold(passage.it, self._held.get(routine, _NONE))
        self._block(routine, passage.body, control)

    def _block(self, routine: Routine, block: list[ir.Statement], control: Sources) -> Sources:
        """Gives the sources that decide whether it is left early."""
        leaves = _NONE
        for node in block:
            self.control[node] = control | leaves
            leaves |= self._statement(routine, node, control | leaves)
        return leaves

    def _statement(self, routine: Routine, node: ir.Statement, control: Sources) -> Sources:
        match node:
            case ir.Let(value=ir.Builtin(name="deck_depth", arguments=[_, amount])):
                self._hold(node.local, self.of(amount))  # A deck's size is no secret.
            case ir.Let(value=ir.Builtin(name="deck_turned", arguments=[_, _, card])):
                self._turned_up[node.local] = card
            case ir.Let(value=ir.Builtin(name="take", arguments=[ir.Read(local=pile), _])) if (
                pile in self._turned_up
            ):
                self._hold(node.local, self.of(self._turned_up[pile]))
            case ir.Let():
                self._hold(node.local, self.of(node.value) | (control if node.again else _NONE))
            case ir.Return(value=value) | ir.Cancel(value=value):
                self._hold(routine, self.of(value) | control)
                return control
            case ir.Do():
                self._call(routine, node.routine, [*map(self.of, node.arguments)], control)
                self._hold(node.into, self._held.get(node.routine, _NONE))
            case ir.Pause(audience=audience) if audience and is_private(audience):
                self._hold(node.into, frozenset([node]))
            case ir.Change(occasion=occasion) if occasion:
                key = self.of(node.target)
                self._call(
                    routine,
                    occasion,
                    [key] * len(occasion.parameters),
                    control | key | self.of(node.value),
                )
            case ir.If():
                leaves = _NONE
                for branch in node.branches:
                    control |= self.of(branch.condition)
                    leaves |= self._block(routine, branch.body, control)
                return leaves | self._block(routine, node.otherwise, control)
            case ir.For() | ir.Together():
                self._hold(node.loop.local, source := self.of(node.loop.source))
                return self._loop(routine, node.body, control | source | self.order_of(node.loop))
            case ir.While():
                return self._loop(routine, node.body, control | self.of(node.condition))
            case ir.During() | ir.Cited():
                return self._block(routine, node.body, control)
        return _NONE

    def _loop(self, routine: Routine, body: list[ir.Statement], control: Sources) -> Sources:
        """What may end one turn early decides whether there is a next."""
        leaves = self._block(routine, body, control)
        return leaves if leaves <= control else self._block(routine, body, control | leaves)

    def _call(
        self, caller: Routine, callee: Routine, arguments: list[Sources], control: Sources
    ) -> None:
        if control or any(arguments) or caller in self.covert:
            self.covert.add(callee)
        passages: list[Passage] = self._rules.passages(callee)
        for passage in passages:
            for parameter, sources in zip(passage.parameters, arguments, strict=False):
                self._hold(parameter, sources)


def is_private(audience: ir.Expression) -> bool:
    """Unless it is the players' enum, by its name."""
    return not (isinstance(audience, ir.Constant) and audience.value)
