"""The situations that a call can reach, with equal ones merged."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import lcm
from typing import Any, Final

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
from hexlex.runtime.state import State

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
        self._summaries: dict[Hashable, list[Way]] = {}
        self._roll_ways: dict[int, list[Way]] = {}  # By the outcomes, which the dice keep.
        self._situations = 0
        self.steps = 0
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
        walk = _Walk(self, machine, reading, {} if trails is None else trails)
        try:
            return walk.run()
        finally:
            self.cited |= machine.context.cited

    def admits(self, depth: int, frames: int) -> bool:
        """Whether one more situation, so many answers from the start, is within the limits."""
        self._situations += 1
        limits = self._limits
        if frames > limits.call_depth // 2:  # Well before a call would be refused.
            self.cut_by["call_depth"] = None
        elif depth > limits.odds_depth:
            self.cut_by["odds_depth"] = None
        elif self._situations > limits.odds_states:
            self.cut_by["odds_states"] = None
        else:
            return True
        return False

    def ways(self, machine: Machine, used: int) -> tuple[list[Way], bool]:
        """The answers to follow, and whether a player is left to pick among them."""
        request = machine.request
        try:
            if isinstance(request, Summary):
                return self._summary(request), False
            if isinstance(request, Roll):
                return self._rolls(request, machine), False
            if isinstance(request, Draw):
                return [
                    Way(item, ways, used, request)
                    for item, ways in Counter(request.options).items()
                ], False
            assert isinstance(request, Decision)
            ways, is_open = self._decider.ways(machine, used)
        except TooManyOutcomesError:
            self.cut_by["odds_states"] = None
            return [Way(None, 1, used, request, UNRESOLVED)], False
        if is_open:
            self.decisions[request] = None
        return ways, is_open

    def _rolls(self, roll: Roll, machine: Machine) -> list[Way]:
        outcomes = self._dice.outcomes(roll, machine)
        if id(outcomes) not in self._roll_ways:
            self._roll_ways[id(outcomes)] = [Way(faces, ways, 0, roll) for faces, ways in outcomes]
        return self._roll_ways[id(outcomes)]

    def _summary(self, call: Summary) -> list[Way]:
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
                Way(
                    ending.value,
                    int(chance * scale),
                    0,
                    call,
                    None if ending.kind == "value" else ending,
                    trails.get(ending),
                )
                for ending, chance in chances.items()
            ]
        return self._summaries[key]

    def solve(self, situations: list[Situation]) -> dict[Ending, Fraction]:
        """Once something is cut off anyway, so is what is too unlikely to be worth its digits."""
        if self.cut_by:
            prune(situations, UNRESOLVED)
        return forward(situations, UNRESOLVED)


class _Walk:
    """Breadth first, with one machine that is put back into each situation for each answer."""

    def __init__(
        self, explorer: Explorer, machine: Machine, reading: Reading, trails: dict[Ending, Trail]
    ) -> None:
        self._explorer = explorer
        self._machine = machine
        self._reading = reading
        self._trails = trails
        self._base = machine.state.copy()
        self._situations = [Situation()]
        self._numbers: dict[Hashable, int] = {}
        self._states: dict[Hashable, tuple[int, State]] = {}
        self._endings: dict[Value, Ending] = {}
        self._waiting: deque[tuple[Situation, Any, tuple[int, State], int, Trail]] = deque()

    def run(self) -> list[Situation]:
        machine, limits = self._machine, self._machine.context.limits
        steps, most_steps = limits.steps, limits.game_steps
        try:
            self._situations[0].ways[self._arrive(None, 0, 0, None)] = 1
        except HexlexError as failure:
            self._situations[0].ways[self._stopped(failure, None)] = 1
        while self._waiting:
            situation, (_, frames, request, used), state, depth, trail = self._waiting.popleft()
            machine.restore(state[1], frames, request)
            ways, situation.is_open = self._explorer.ways(machine, used)
            is_decision, is_roll = isinstance(request, Decision), isinstance(request, Roll)
            targets = situation.ways
            for way in ways:
                target = way.ending
                if target is None:
                    try:
                        machine.restore(state[1], frames, request)
                        if is_decision:
                            machine.answer(way.answer)
                        else:
                            machine.resume(request.outcome(way.answer) if is_roll else way.answer)
                        target = self._arrive(
                            state, way.used if is_decision else used, depth + 1, (trail, way)
                        )
                    except HexlexError as failure:
                        target = self._stopped(failure, (trail, way))
                    self._explorer.steps += steps - machine.context.fuel
                    if self._explorer.steps > most_steps:
                        raise limits.exceeded(
                            "game_steps", "the rules ran too long", request.site.span
                        )
                targets[target] = targets.get(target, 0) + way.weight
        return self._situations

    def _stopped(self, failure: HexlexError, trail: Trail) -> Ending:
        if not is_unknown(failure):
            raise _with_trail(failure, trail) from None
        self._explorer.unknowns[failure.diagnostics[0]] = None
        return UNKNOWN

    def _arrive(
        self, state: tuple[int, State] | None, used: int, depth: int, trail: Trail
    ) -> int | Ending:
        """`state` is the numbered state that the machine set out from."""
        machine = self._machine
        if machine.request is None:
            value = self._reading.of(machine)
            if value not in self._endings:
                self._endings[value] = Ending("value", value)
                self._trails[self._endings[value]] = trail
            return self._endings[value]
        now = machine.context.state
        if state is None or not now.is_copy_of(state[1]):
            spelled = now.key(self._base)
            state = self._states.get(spelled) or self._states.setdefault(
                spelled, (len(self._states), now.copy())
            )
        key = state[0], machine.frames(), machine.request, used
        number = self._numbers.get(key)
        if number is None:
            if not self._explorer.admits(depth, len(key[1])):
                return UNRESOLVED
            number = self._numbers[key] = len(self._situations)
            self._situations.append(situation := Situation())
            self._waiting.append((situation, key, state, depth, trail))
        return number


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
