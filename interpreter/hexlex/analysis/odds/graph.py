"""The situations that a call can reach, with equal ones merged."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf, lcm
from typing import Final, TypeVar

from hexlex.analysis.odds.cards import Hands
from hexlex.analysis.odds.decisions import Decider, TooManyOptionsError, Way, decision_name
from hexlex.analysis.odds.dice import Dice
from hexlex.analysis.odds.equations import TangledError
from hexlex.analysis.odds.solving import Situation, forward, prune, truncate
from hexlex.analysis.odds.trails import Trail, with_trail
from hexlex.analysis.odds.work import (
    ITEMS_A_STEP,
    Exploration,
    OutOfWorkError,
    Work,
    steps_to_copy,
    steps_to_keep,
)
from hexlex.checker import ir, types
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.values import Value
from hexlex.loading.position import Position
from hexlex.runtime.linkage import Mode, entry_name
from hexlex.runtime.machine import Frame, Machine
from hexlex.runtime.requests import Decision, Draw, Request, Roll, Summary
from hexlex.runtime.state import OCCUPANTS, State

_CHANGES_OR_ASKS = (ir.Change, ir.During, ir.Victory, ir.Choose, ir.Offer, ir.Together)
# Prices, in steps of work.
_STEPS_A_WAY, _STEPS_A_SITUATION, _STEPS_A_CHANGE, _STEPS_A_STATE = 3, 6, 10, 10
_STEPS_TO_GIVE_UP = 50_000
_STEPS_BETWEEN_RECKONINGS = 10_000
_FEWEST_STEPS_TO_SOLVE = 100_000

T = TypeVar("T")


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

    def code(self) -> list[ir.Expression] | None:
        """All that it reads of the state. None for a subclass, which may read anything."""
        return list(filter(None, [self.expression])) if type(self) is Reading else None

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
        self.work = Exploration(self._limits)
        self._dice = Dice(position.program.active_rules, self._limits.odds_states, self.work)
        routines = position.ruleset.rulebook.routines.values()
        graph = position.program.active_rules.dependencies
        self._summarised = {entry_name(each) for each in routines if _is_pure_chance(each, graph)}
        self._summaries: dict[Hashable, list[Way]] = {}
        self._roll_ways: dict[int, list[Way]] = {}  # By the outcomes, which the dice keep.
        self._situations = 0
        self.steps = self._reckoned = self.next_reckoning = 0  # Of the rules.
        self.cited = 0
        self.unknowns: dict[Diagnostic, None] = {}
        self.cut_by: dict[str, None] = {}  # The limits that were reached.
        self.decisions: dict[str, None] = {}  # Those that were left open.
        self.too_wide: dict[str, str] = {}  # Those with too many options, each with advice.

    def machine(self, position: Position) -> Machine:
        machine = position.machine(Mode.CITED)
        machine.summarised, machine.merges_tails = self._summarised, True
        return machine

    def explore(
        self, machine: Machine, reading: Reading, trails: dict[Ending, Trail] | None = None
    ) -> list[Situation]:
        """The machine has been started. The first situation is the start, and leads only there."""
        hands = Hands(self._position.program, reading.code())
        walk = _Walk(self, machine, reading, hands, {} if trails is None else trails)
        try:
            return walk.run()
        finally:
            self.cited |= machine.context.cited

    def reckon(self, request: Request) -> None:
        """Charges for the rules that have run. It reads a clock, so is done only now and then."""
        limits = self._limits
        if self.steps > limits.game_steps:
            raise limits.exceeded("game_steps", "the rules ran too long", request.site.span)
        self.work.ran_rules(self.steps - self._reckoned)
        self._reckoned = self.steps
        self.next_reckoning = min(self.steps + _STEPS_BETWEEN_RECKONINGS, limits.game_steps)

    def admits(self, depth: int, frames: int) -> bool:
        """Whether one more situation, so many answers from the start, is within the limits."""
        self._situations += 1
        self.work.left -= _STEPS_A_SITUATION + frames // ITEMS_A_STEP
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

    def ways(self, machine: Machine, used: int, hands: Hands) -> tuple[list[Way], str | None]:
        """The answers to follow, and the decision's name if a player is left to pick among them."""
        request, before = machine.request, machine.steps
        try:
            if isinstance(request, Summary):
                return self._summary(request), None
            if isinstance(request, Roll):
                return self._rolls(request, machine), None
            if isinstance(request, Draw):
                copies = hands.outcomes(request, machine)
                return [Way(item, copies[item], used, request) for item in copies], None
            assert isinstance(request, Decision)
            ways, is_open = self._decider.ways(machine, used)
        except TangledError:
            raise
        except OutOfWorkError:
            self.cut_by["odds_states"] = None
            return [Way(None, 1, used, request, UNRESOLVED)], None
        except TooManyOptionsError as failure:
            assert isinstance(request, Decision)
            self.cut_by["options"] = None
            self.too_wide[decision_name(request)] = failure.advice
            self.work.left -= _STEPS_TO_GIVE_UP
            return [Way(None, 1, used, request, UNRESOLVED)], None
        self.work.ran_rules(machine.steps - before)
        if not is_open:
            return ways, None
        self.decisions[name := decision_name(request)] = None
        return ways, name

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
                chances = self.chances(self.explore(machine, Reading(), trails))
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

    def chances(self, situations: list[Situation]) -> dict[Ending, Fraction]:
        return self.solve(situations, lambda work: forward(situations, UNRESOLVED, work))

    def solve(self, situations: list[Situation], solver: Callable[[Work], T]) -> T:
        """Once something is cut off anyway, so is what is too unlikely to be worth its digits, and
        then whatever else it takes for the rest to be solved soon."""
        if not self.cut_by:
            return solver(Work(inf))
        prune(situations, UNRESOLVED)
        steps = self.work.whole // 4
        while True:
            try:
                return solver(work := Work(steps))
            except OutOfWorkError:
                truncate(situations, len(situations) // 4 or 1, UNRESOLVED)
                self.cut_by["odds_states"] = None
            finally:
                self.work.left -= steps - work.left
            steps = max(steps // 2, _FEWEST_STEPS_TO_SOLVE)


# What makes a situation: its state's number, its frames, its request, and the choices used up.
_Key = tuple[int, tuple[Frame, ...], Request, int]


class _Walk:
    """Breadth first, with one machine that is put back into each situation for each answer."""

    def __init__(
        self,
        explorer: Explorer,
        machine: Machine,
        reading: Reading,
        hands: Hands,
        trails: dict[Ending, Trail],
    ) -> None:
        self._explorer = explorer
        self._machine = machine
        self._reading = reading
        self._hands = hands
        self._trails = trails
        self._states = [machine.state.copy()]
        self._state_numbers = {machine.state.key(self._states[0]): 0}
        self._situations = [Situation()]
        self._numbers: dict[_Key, int] = {}
        self._endings: dict[Value, Ending] = {}
        self._waiting: deque[tuple[Situation, _Key, int, Trail]] = deque()  # With its depth.

    def run(self) -> list[Situation]:
        try:
            self._situations[0].ways[self._arrive(0, 0, 0, None)] = 1
        except HexlexError as failure:
            self._situations[0].ways[self._stopped(failure, None)] = 1
        while self._waiting and self._explorer.work.left > 0:
            self._follow_ways(*self._waiting.popleft())
        for situation, *_ in self._waiting:
            situation.ways[self._out_of_work()] = 1
        return self._situations

    def _out_of_work(self) -> Ending:
        self._explorer.cut_by["odds_states"] = None
        return UNRESOLVED

    def _follow_ways(self, situation: Situation, key: _Key, depth: int, trail: Trail) -> None:
        explorer, machine, limits = self._explorer, self._machine, self._machine.context.limits
        state_number, frames, request, used = key
        state, targets = self._states[state_number], situation.ways
        machine.restore(state, frames, request)
        try:
            ways, situation.decision = explorer.ways(machine, used, self._hands)
        except HexlexError as failure:
            if isinstance(request, Summary):
                raise with_trail(failure, trail, request) from None
            raise
        is_decision, work = isinstance(request, Decision), explorer.work
        price = _STEPS_A_WAY + (request.count // ITEMS_A_STEP if type(request) is Roll else 0)
        for way in ways:
            target = way.ending
            if target is None and work.left <= 0:
                target = self._out_of_work()
            elif target is None:
                try:
                    machine.restore(state, frames, request)
                    if is_decision:
                        machine.answer(way.answer)
                    else:
                        machine.resume(request.outcome(way.answer))
                    now_used = way.used if is_decision else used
                    target = self._arrive(state_number, now_used, depth + 1, (trail, way))
                except HexlexError as failure:
                    target = self._stopped(failure, (trail, way))
                work.left -= price
                explorer.steps += limits.steps - machine.context.fuel
                if explorer.steps > explorer.next_reckoning:
                    explorer.reckon(request)
            targets[target] = targets.get(target, 0) + way.weight

    def _stopped(self, failure: HexlexError, trail: Trail) -> Ending:
        if not is_unknown(failure):
            raise with_trail(failure, trail) from None
        self._explorer.unknowns[failure.diagnostics[0]] = None
        return UNKNOWN

    def _arrive(self, state_number: int, used: int, depth: int, trail: Trail) -> int | Ending:
        """`state_number` is that of the state that the machine set out from."""
        machine = self._machine
        if machine.request is None:
            return self._ending(trail)
        now, start = machine.context.state, self._states[0]
        if not now.is_copy_of(self._states[state_number]):
            changes = now.key(start)
            state_number = self._state_numbers.get(changes, len(self._states))
            self._explorer.work.left -= _STEPS_A_CHANGE + steps_to_copy(now, start) // 6
        frames = machine.frames()
        key = state_number, frames, machine.request, used
        number = self._numbers.get(key)
        if number is None:
            if not self._explorer.admits(depth, len(frames)):
                return UNRESOLVED
            if state_number == len(self._states):
                self._keep_state(changes, now)
            self._explorer.work.left -= steps_to_keep(frames[-1][1])
            number = self._numbers[key] = len(self._situations)
            self._situations.append(situation := Situation())
            self._waiting.append((situation, key, depth, trail))
        return number

    def _keep_state(self, changes: Hashable, state: State) -> None:
        self._state_numbers[changes] = len(self._states)
        self._states.append(state.copy())
        start, work = self._states[0], self._explorer.work
        work.left -= _STEPS_A_STATE + steps_to_copy(state, start)
        for own, old in zip(state.columns[:OCCUPANTS], start.columns, strict=False):
            if own is not old:
                work.left -= steps_to_keep(own.values() if type(own) is dict else own)

    def _ending(self, trail: Trail) -> Ending:
        c = self._machine.context
        if self._reading.expression:  # Reading it starts a fresh budget.
            self._explorer.steps += c.limits.steps - c.fuel
        value = self._reading.of(self._machine)
        if value not in self._endings:
            self._endings[value] = Ending("value", value)
            self._explorer.work.left -= steps_to_keep([value])
            self._trails[self._endings[value]] = trail
        return self._endings[value]


def _is_pure_chance(routine: Routine, dependencies: Dependencies) -> bool:
    """Whether it is a procedure that rolls or draws, and neither reads nor changes the state.

    One that may return an unread cell is left out, since summing it up would read the cell.
    """
    if routine.category != "procedure" or (routine.result and types.is_doubtful(routine.result)):
        return False
    if any(
        each.category == "action" or (each.category == "procedure" and dependencies.recurses(each))
        for each in (routine, *dependencies.reached(routine))
    ):
        return False
    footprint = dependencies.footprint(routine)
    touches = footprint.state_read or footprint.uses.intersection(_CHANGES_OR_ASKS)
    return not touches and not footprint.uses.isdisjoint((ir.Roll, ir.Draw))
