"""Hunting for contradictions, by running each amended rule on the values that matter.

A rule of plain values is run on every combination of them, and of the game-wide state that it
reads. A rule about pieces or places can only be tried in the ruleset's own positions, and only for
conflicts, since an odd pairing of pieces proves no gap. Every finding is a call that really ran.
"""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice, product
from math import prod
from random import Random

from hexlex.analysis import dependence
from hexlex.analysis.boundaries import Boundaries, is_open, is_simple
from hexlex.checker import ir, types
from hexlex.checker.model import Amendment, Routine
from hexlex.checker.types import Field, Type
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.graphs import reachable
from hexlex.core.values import Place, Value, as_code, show
from hexlex.core.wording import counted
from hexlex.runtime.compiler.writer import entry_name
from hexlex.runtime.context import Context, Mode, RuleError
from hexlex.runtime.position import Position, build_position
from hexlex.runtime.ruleset import LoadedRuleset

_MOST_CALLS = 100_000
_MOST_CALLS_IN_POSITIONS = 4_000
_MOST_OPTIONS_COMBINED = 4
_STEPS_A_CALL = 100_000
_STEPS_A_RULE = 3_000_000

_IN_POSITIONS = (
    "about pieces, places or lists, so tried only for conflicts, in the ruleset's positions"
)
_TOO_MANY = "too many combinations, so only a sample was tried"
_UNDECIDED = "an amendment never applied, but boundary values cannot prove that it never does"
_ACTIONS = "actions and triggers, which only play can reach"


@dataclass(frozen=True)
class Finding(Diagnostic):
    """`hexlex explain` reproduces it from `witness` and `flags`."""

    ruleset: str = ""
    witness: str = ""
    flags: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()

    @property
    def command(self) -> str:
        return shlex.join(["hexlex", "explain", self.ruleset, self.witness, *self.flags])


@dataclass(frozen=True)
class Unsearched:
    routine: Routine
    why: str


@dataclass
class _Sweep:
    """What came of running a rule on many inputs."""

    applied: int = 0
    calls: int = 0
    exhaustive: bool = True
    first: tuple[Value, ...] | None = None
    faults: dict[object, tuple[RuleError, tuple[Value, ...]]] = field(default_factory=dict)


class Hunt:
    """Must be made before the ruleset runs anything. `positions` may be filled in before `run`."""

    def __init__(self, ruleset: LoadedRuleset) -> None:
        self._ruleset = ruleset
        self._rulebook = rulebook = ruleset.rulebook
        rulebook.plant_probes(
            line for each in rulebook.routines.values() for line in each.amendments
        )
        self._blanks: dict[frozenset[str], Position | None] = {}
        self.positions: dict[str, Position] = {}
        self.unsearched: list[Unsearched] = []

    def run(self) -> list[Finding]:
        edition = self._ruleset.program(self._ruleset.options).edition
        findings: list[Finding] = []
        for routine in self._rulebook.routines.values():
            definition = edition.definition(routine)
            if definition is None:
                continue
            lines = edition.amendments(routine)
            if not routine.is_pure:
                rivals = [
                    each
                    for each in edition.in_force(routine.triggers)
                    if each.timing == "instead of"
                ]
                if lines or len(rivals) > 1:
                    self.unsearched.append(Unsearched(routine, _ACTIONS))
            elif lines or not (definition.value or definition.table or _is_total(definition.body)):
                findings += self._search(routine, lines)
        return findings

    def _search(self, rule: Routine, lines: list[Amendment]) -> Iterator[Finding]:
        nodes = dependence.nodes_behind(dependence.own_nodes(rule))
        state = list(dict.fromkeys(node.field for node in nodes if isinstance(node, ir.Variable)))
        inputs = [type_ for _, type_ in rule.parameters] + [each.type for each in state]
        boundaries = Boundaries(nodes, inputs)
        domains = [boundaries.values(each) or [] for each in inputs]
        blank = self._blank(self._ruleset.options)
        if (
            blank is None
            or not all(domains)
            or any(each.keys for each in state)
            or any(map(dependence.needs_world, nodes))
        ):
            self.unsearched.append(Unsearched(rule, _IN_POSITIONS))
            if any(
                sum(line.verb in verbs for line in lines) > 1
                for verbs in (["override"], ["to", "by"])
            ):
                yield from self._in_positions(rule, boundaries)
            return
        sweep = self._sweep(rule, blank, _combinations(domains, _MOST_CALLS), state)
        for fault, values in sweep.faults.values():
            yield self._fault_finding(rule, fault, values, state)
        whole = prod(map(len, domains)) <= _MOST_CALLS
        idle = [line for line in lines if not sweep.applied & self._rulebook.probes[line]]
        for other in self._other_editions(rule) if idle and whole else ():
            again = self._sweep(rule, other, _combinations(domains, _MOST_CALLS), state)
            sweep.exhaustive &= again.exhaustive
            idle = [line for line in idle if not again.applied & self._rulebook.probes[line]]
        idle = [line for line in idle if not _is_withdrawn(line, lines)]
        proven = [
            line
            for line in idle
            if whole and sweep.exhaustive and _decided(line, inputs, boundaries)
        ]
        for line in proven:
            yield self._idle_finding(rule, line, sweep, state, any(map(is_open, inputs)))
        if not whole or sweep.calls < prod(map(len, domains)):
            self.unsearched.append(Unsearched(rule, _TOO_MANY))
        elif len(proven) < len(idle):
            self.unsearched.append(Unsearched(rule, _UNDECIDED))

    def _blank(self, options: frozenset[str]) -> Position | None:
        if options not in self._blanks:
            try:
                self._blanks[options] = build_position(self._ruleset, [], None, options)
            except HexlexError:
                self._blanks[options] = None
        return self._blanks[options]

    def _other_editions(self, rule: Routine) -> Iterator[Position]:
        """An amendment may be waiting for an option that changes a rule that it reads."""
        passages = (
            each
            for routine in (rule, *dependence.callees(rule))
            for each in dependence.passages_of(routine)
        )
        sections = [
            each
            for passage in passages
            for home in passage.sections
            for each in (home, *home.replaced_by)
        ]
        names = sorted({name for section in sections for name in section.options})
        most = len(names) if len(names) <= _MOST_OPTIONS_COMBINED else 1
        for size in range(1, most + 1):
            for flipped in combinations(names, size):
                blank = self._blank(self._ruleset.options.symmetric_difference(flipped))
                if blank and blank.program.edition.definition(rule):
                    yield blank

    def _sweep(
        self,
        rule: Routine,
        position: Position,
        inputs: Iterator[tuple[Value, ...]],
        state: Sequence[Field] = (),
    ) -> _Sweep:
        c = Context(position.program.link(position.world, Mode.CITED), position.state.copy())
        function, count = c.link.function(entry_name(rule)), len(rule.parameters)
        sweep, fuel = _Sweep(), _STEPS_A_RULE
        for values in inputs:
            sweep.first = values if sweep.first is None else sweep.first
            sweep.calls += 1
            for variable, value in zip(state, values[count:], strict=True):
                c.state.write(variable, None, value)
            c.fuel, c.depth = _STEPS_A_CALL, 0
            try:
                function(c, *values[:count])
            except (HexlexError, RecursionError) as failure:
                sweep.exhaustive = False
                if isinstance(failure, RuleError) and _is_own(failure, rule):
                    sweep.faults.setdefault(
                        (failure.diagnostics[0].code, frozenset(failure.sections)),
                        (failure, values),
                    )
            fuel -= _STEPS_A_CALL - c.fuel + c.depth * 20
            if fuel < 0:
                sweep.exhaustive = False
                break
        sweep.applied = c.cited
        return sweep

    def _in_positions(self, rule: Routine, boundaries: Boundaries) -> Iterator[Finding]:
        seen: set[object] = set()
        positions = {
            name: each
            for name, each in self.positions.items()
            if each.program.edition.options == self._ruleset.options
        }
        for name, position in positions.items():
            share = max(_MOST_CALLS_IN_POSITIONS // len(positions), 50)
            inputs = _inputs_in(
                position, [type_ for _, type_ in rule.parameters], boundaries, share
            )
            for key, (fault, values) in self._sweep(rule, position, inputs).faults.items():
                if fault.diagnostics[0].code == "conflict" and key not in seen:
                    seen.add(key)
                    yield self._fault_finding(rule, fault, values, [], ("--position", name))

    def _witness(
        self, rule: Routine, values: tuple[Value, ...], state: Sequence[Field]
    ) -> tuple[str, list[str]]:
        count = len(rule.parameters)
        flags = [part for name in sorted(self._ruleset.options) for part in ("--option", name)]
        for variable, value in zip(state, values[count:], strict=True):
            if value != variable.default:
                flags += ["--set", f"{variable.name}={show(value)}"]
        return f"{rule.name}({', '.join(map(as_code, values[:count]))})", flags

    def _fault_finding(
        self,
        rule: Routine,
        fault: RuleError,
        values: tuple[Value, ...],
        state: Sequence[Field],
        more: tuple[str, ...] = (),
    ) -> Finding:
        found, (witness, flags) = fault.diagnostics[0], self._witness(rule, values, state)
        return Finding(
            found.code,
            found.message,
            found.span,
            found.suggestion,
            related=found.related,
            ruleset=self._ruleset.given_as,
            witness=witness,
            flags=(*flags, *more),
            sections=tuple(each.citation for each in fault.sections),
        )

    def _idle_finding(
        self, rule: Routine, line: Amendment, sweep: _Sweep, state: Sequence[Field], bounded: bool
    ) -> Finding:
        assert sweep.first is not None
        witness, flags = self._witness(rule, sweep.first, state)
        cases = counted(sweep.calls, "boundary case" if bounded else "possible case")
        return Finding(
            "never-applies",
            f"this amendment of `{rule.name}` in {line.section} can never apply ({cases} tried)",
            line.span,
            "narrow what sets it aside; to withdraw a section, use `replaces`"
            if line.yields_to
            else "correct its `when`",
            ruleset=self._ruleset.given_as,
            witness=witness,
            flags=(*flags, "--skipped"),
            sections=(line.section.citation,),
        )


def _is_total(body: list[ir.Statement]) -> bool:
    """Whether a rule's block is sure to give a value."""
    return bool(body) and not any(isinstance(node, ir.Unmatched) for node in ir.walk(body))


def _is_own(failure: RuleError, rule: Routine) -> bool:
    """Whether it is a conflict or a gap in this rule. Those of the rules it calls are theirs."""
    found = failure.diagnostics[0]
    if found.code not in ("conflict", "gap"):
        return False
    spans = [line.span for line in rule.amendments] + [
        each.span for each in rule.definitions if not each.table
    ]
    spans += [node.span for node in dependence.own_nodes(rule) if isinstance(node, ir.Unmatched)]
    return found.span in spans


def _is_withdrawn(line: Amendment, lines: list[Amendment]) -> bool:
    """A ruleset that extends another may set one of its amendments aside for good."""

    def home(each: Amendment) -> str:
        return each.span.source.name.rpartition("rules/")[0]

    return any(each in lines and home(each) != home(line) for each in line.yields_to)


def _decided(line: Amendment, inputs: list[Type], boundaries: Boundaries) -> bool:
    if not any(map(is_open, inputs)):
        return True
    conditions = [each.when for each in (line, *reachable(line, lambda each: each.yields_to))]
    inside = dependence.nodes_behind(ir.walk(conditions))
    hidden = [each for each in inside if isinstance(each, ir.Variable) and is_open(each.type)]
    return (
        boundaries.complete
        and all(map(is_simple, conditions))
        and set(hidden) <= set(ir.walk(conditions))
    )


def _combinations(domains: list[list[Value]], most: int) -> Iterator[tuple[Value, ...]]:
    """All of them if they are few enough; else the plainest, then a seeded sample."""
    if prod(map(len, domains)) <= most:
        yield from product(*domains)
        return
    yield from islice(product(*(each[:3] for each in domains)), most // 4)
    random = Random(0)
    for _ in range(most - most // 4):
        yield tuple([random.choice(each) for each in domains])


def _inputs_in(
    position: Position, parameters: list[Type], boundaries: Boundaries, most: int
) -> Iterator[tuple[Value, ...]]:
    """Two places in a row are most often a step, so the second is tried as a neighbour."""
    domains = []
    for type_ in parameters:
        inner = types.innermost(type_)
        things = (
            list(position.world.members(inner))
            if isinstance(inner, types.Kind) and inner.name != "Edge"
            else boundaries.values(inner) or []
        )
        listed = types.present(type_)
        if isinstance(listed, types.List):
            things = (
                []
                if isinstance(types.present(listed.item), types.List)
                else [(each,) for each in things]
            )
        domains.append(things)
    random = Random(0)
    sampled = prod(map(len, domains)) > most
    for values in map(list, _combinations(domains, most)):
        for index in range(1, len(values)) if sampled else ():
            before = values[index - 1]
            if isinstance(before, Place) and isinstance(values[index], Place) and before.neighbours:
                values[index] = random.choice([*before.neighbours, values[index]])
        yield tuple(values)
