"""The situations that a call can reach, with equal ones merged."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import lcm
from typing import Final

from hexlex.analysis import dependence
from hexlex.analysis.odds.decisions import Decider, Way
from hexlex.analysis.odds.dice import Dice, TooManyOutcomesError
from hexlex.analysis.odds.solving import Situation, forward, prune
from hexlex.checker import ir
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.values import Value, show
from hexlex.runtime.compiler.writer import entry_name
from hexlex.runtime.context import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.position import Position
from hexlex.runtime.requests import Decision, Draw, Roll, Summary

_CHANGES_OR_ASKS = (ir.Change, ir.During, ir.Victory, ir.Choose, ir.Offer)
# The answers that led somewhere, latest first: (earlier, faces or a choice).
Trail = tuple["Trail", Value] | None


@dataclass(frozen=True)
class Ending:
    kind: str  # value, unknown or unresolved
    value: Value = None


UNKNOWN: Final = Ending("unknown")
UNRESOLVED: Final = Ending("unresolved")


@dataclass
class Reading:
    """What to read when the call has ended, and the locals that it may use."""

    expression: ir.Expression | None = None
    it: ir.Local | None = None
    known: dict[ir.Local, Value] = field(default_factory=dict)

    def of(self, machine: Machine) -> Value:
        if self.expression is None:
            return machine.victory[0] if machine.victory else machine.result
        return machine.evaluate(
            self.expression, self.known | ({self.it: machine.result} if self.it else {})
        )


def is_unknown(failure: HexlexError) -> bool:
    return failure.diagnostics[0].code == "unknown"


class Explorer:
    """Keeps what it learns of the rules, so one serves many questions about a position."""

    def __init__(self, position: Position, decider: Decider) -> None:
        self._position = position
        self._limits = position.ruleset.limits
        self._decider = decider
        self._dice = Dice(position.program.edition, self._limits.odds_states)
        routines = position.ruleset.rulebook.routines.values()
        self._summarised = {entry_name(each) for each in routines if _is_pure_chance(each)}
        self._summaries: dict[Hashable, list[tuple[Ending, int, Trail]]] = {}
        self._situations = 0
        self.cited = 0
        self.unknowns: dict[Diagnostic, None] = {}
        self.cut_by: dict[str, None] = {}  # The limits that were reached.
        self.decisions: dict[Decision, None] = {}  # Those that were left open.

    def machine(self, position: Position) -> Machine:
        machine = position.machine(Mode.CITED)
        machine.summarised, machine.merges_tails = self._summarised, True
        return machine

    def explore(
        self, machine: Machine, reading: Reading, trails: dict[Ending, Trail] | None = None
    ) -> list[Situation]:
        """The machine has been started. The first situation is the start, and leads only there."""
        base, situations = machine.state.copy(), [Situation()]
        numbers: dict[Hashable, int] = {}
        waiting: deque[tuple[Situation, Machine, int, int, Trail]] = deque()

        def arrive(machine: Machine, used: int, depth: int, trail: Trail) -> int | Ending:
            if machine.request is None:
                ending = Ending("value", reading.of(machine))
                if trails is not None:
                    trails.setdefault(ending, trail)
                return ending
            key = machine.key(base), used
            if key not in numbers:
                if self._situations >= self._limits.odds_states or depth > self._limits.odds_depth:
                    self.cut_by[
                        "odds_depth" if depth > self._limits.odds_depth else "odds_states"
                    ] = None
                    return UNRESOLVED
                self._situations += 1
                numbers[key] = len(situations)
                situations.append(Situation())
                waiting.append((situations[-1], machine, used, depth, trail))
            return numbers[key]

        def follow(
            machine: Machine, answer: tuple[Value] | None, used: int, depth: int, trail: Trail
        ) -> int | Ending:
            try:
                if answer:
                    machine.answer(answer[0])
                return arrive(machine, used, depth, trail)
            except HexlexError as failure:
                if not is_unknown(failure):
                    raise _with_trail(failure, trail) from None
                self.unknowns[failure.diagnostics[0]] = None
                return UNKNOWN
            finally:
                self.cited |= machine.context.cited

        situations[0].ways[follow(machine, None, 0, 0, None)] = 1
        while waiting:
            situation, machine, used, depth, trail = waiting.popleft()
            machine.context.notes.clear()
            for way in self._ways(situation, machine, used):
                target = way.ending or follow(
                    machine.copy(), (way.answer,), way.used, depth + 1, (trail, way)
                )
                situation.ways[target] = situation.ways.get(target, 0) + way.weight
        return situations

    def _ways(self, situation: Situation, machine: Machine, used: int) -> Iterator[Way]:
        request = machine.request
        try:
            if isinstance(request, Roll):
                yield from (
                    Way(faces, ways, used, request)
                    for faces, ways in self._dice.outcomes(request, machine)
                )
            elif isinstance(request, Draw):
                yield from (
                    Way(item, ways, used, request)
                    for item, ways in Counter(request.options).items()
                )
            elif isinstance(request, Summary):
                for ending, weight, trail in self._summary(request):
                    yield Way(
                        ending.value,
                        weight,
                        used,
                        request,
                        None if ending.kind == "value" else ending,
                        trail,
                    )
            else:
                assert isinstance(request, Decision)
                ways, situation.is_open = self._decider.ways(machine, used)
                if situation.is_open:
                    self.decisions[request] = None
                yield from ways
        except TooManyOutcomesError:
            self.cut_by["odds_states"] = None
            yield Way(None, 1, used, request, UNRESOLVED)

    def _summary(self, call: Summary) -> list[tuple[Ending, int, Trail]]:
        """A procedure that only rolls gives the same odds whenever it gets the same arguments."""
        key = call.routine, call.arguments
        if key not in self._summaries:
            machine, trails = self.machine(self._position), dict[Ending, Trail]()
            try:
                machine.call(call.routine, call.arguments)
            except HexlexError as failure:
                if not is_unknown(failure):
                    raise
                self.unknowns[failure.diagnostics[0]] = None
                self.cited |= machine.context.cited
                chances = {UNKNOWN: Fraction(1)}
            else:
                chances = self.solve(self.explore(machine, Reading(), trails))
            scale = lcm(*(each.denominator for each in chances.values()))
            self._summaries[key] = [
                (ending, int(chance * scale), trails.get(ending))
                for ending, chance in chances.items()
            ]
        return self._summaries[key]

    def solve(self, situations: list[Situation]) -> dict[Ending, Fraction]:
        """Once something is cut off anyway, so is what is too unlikely to be worth its digits."""
        if self.cut_by:
            prune(situations, UNRESOLVED)
        return forward(situations, UNRESOLVED)


def _is_pure_chance(routine: Routine) -> bool:
    """Whether it is a procedure that rolls or draws, and neither reads nor changes the state."""
    if routine.category != "procedure":
        return False
    callees = dependence.callees(routine)
    if any(
        each.category == "action"
        or (each.category == "procedure" and each in dependence.callees(each))
        for each in (routine, *callees)
    ):
        return False
    nodes = dependence.nodes_behind(dependence.own_nodes(routine))
    touches = any(
        isinstance(node, _CHANGES_OR_ASKS) or dependence.reads_state(node) for node in nodes
    )
    return not touches and any(isinstance(node, ir.Roll | ir.Draw) for node in nodes)


def _spelled_out(trail: Trail) -> list[Way]:
    ways: list[Way] = []
    while trail:
        trail, way = trail
        ways += reversed(_spelled_out(way.inner)) if isinstance(way.request, Summary) else [way]
    return ways[::-1]


def _with_trail(failure: HexlexError, trail: Trail) -> HexlexError:
    """Says which dice and choices lead to an error, so that `explain` can show it."""
    ways = _spelled_out(trail)
    dice = ",".join(
        str(face) for way in ways if isinstance(way.request, Roll) for face in way.answer
    )
    choices = ", ".join(show(way.answer) for way in ways if not isinstance(way.request, Roll))
    flags = " ".join(
        [*([f"--dice {dice}"] if dice else []), *([f"--choices '{choices}'"] if choices else [])]
    )
    found = failure.diagnostics[0]
    return HexlexError(
        replace(
            found,
            message=f"{found.message} (with {flags})"
            if flags and len(flags) < 200
            else found.message,
        )
    )
