"""Running one rule on many inputs, and keeping the first that shows each conflict or gap."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, product
from math import prod
from random import Random

from hexlex.analysis.contradictions.boundaries import Boundaries
from hexlex.checker import ir, types
from hexlex.checker.model import Routine
from hexlex.checker.types import Field, Type
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Place, Value, as_code
from hexlex.loading.position import Position
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.legality.actions import check_invariants
from hexlex.runtime.linkage import Mode, entry_name

_STEPS_A_CALL = 100_000
_STEPS_A_SWEEP = 3_000_000
_STEPS_A_LEVEL = 20  # What it costs to unwind a recursion that failed.
_STEPS_TO_CALL = 10
_STEPS_TO_FAIL = 10
_STEPS_A_NODE = 20  # To walk it, and perhaps compile it.
_MOST_KEYS = 12

# The rule's arguments, then a value for each slot.
Inputs = tuple[Value, ...]


@dataclass(frozen=True)
class Slot:
    """One value of the game-wide state."""

    variable: Field
    keys: tuple[Value, ...] | None

    def __str__(self) -> str:
        keys = f"({', '.join(map(as_code, self.keys))})" if self.keys else ""
        return self.variable.name + keys


def slots_read_in(nodes: Iterable[ir.Node]) -> list[Slot] | None:
    """None if some state has too many keys to try."""
    slots = []
    for variable in dict.fromkeys(each.field for each in nodes if isinstance(each, ir.Variable)):
        domains = [types.finite_values(each, _MOST_KEYS) or [] for _, each in variable.keys]
        if not 0 < prod(map(len, domains)) <= _MOST_KEYS:
            return None
        slots += [Slot(variable, keys or None) for keys in product(*domains)]
    return slots


@dataclass
class Budget:
    """One serves the whole hunt, so that many rules cannot add up to an endless one."""

    steps: int

    @property
    def is_spent(self) -> bool:
        return self.steps < 0

    def spend_on(self, nodes: list[ir.Node]) -> None:
        self.steps -= len(nodes) * _STEPS_A_NODE


@dataclass
class Sweep:
    applied: int = 0  # The citations and probes of all its calls.
    calls: int = 0
    finished: bool = True  # It did not run out of steps.
    clean: bool = True  # No call ended in an error, so every amendment had its chance.
    is_cut: bool = False  # Some call was stopped by a limit that is lower here than in play.
    excused: bool = False  # Some fault was seen in a state that breaks an invariant.
    faults: dict[object, tuple[RuleError, Inputs]] = field(default_factory=dict)


def sweep(
    rule: Routine, position: Position, slots: list[Slot], cases: Iterable[Inputs], budget: Budget
) -> Sweep:
    c = Context(position.program.link(position.world, Mode.CITED), position.state.copy())
    function, count = c.link.function(entry_name(rule)), len(rule.parameters)
    own_places = places_of_faults(rule)
    found, floor = Sweep(), max(budget.steps - _STEPS_A_SWEEP, 0)
    for inputs in cases:
        if budget.steps < floor:
            found.finished = False
            break
        found.calls += 1
        for slot, value in zip(slots, inputs[count:], strict=True):
            c.state.write(slot.variable, slot.keys, value)
        c.fuel, c.depth = _STEPS_A_CALL, 0
        try:
            function(c, *inputs[:count])
        except RuleError as failure:
            found.clean = False
            budget.steps -= _STEPS_TO_FAIL
            diagnostic = failure.diagnostics[0]
            key = diagnostic.code, frozenset(failure.sections)
            is_own = diagnostic.code in ("conflict", "gap") and diagnostic.span in own_places
            if is_own and key not in found.faults:
                if not slots or keeps_invariants(c):
                    found.faults[key] = failure, inputs
                else:
                    found.excused = True
        except (HexlexError, RecursionError):
            found.clean = False
        found.is_cut |= c.fuel <= 0
        budget.steps -= _STEPS_TO_CALL + _STEPS_A_CALL - c.fuel + c.depth * _STEPS_A_LEVEL
    found.applied = c.cited
    return found


def keeps_invariants(c: Context) -> bool:
    try:
        check_invariants(c)
    except (HexlexError, RecursionError):
        return False
    return True


def places_of_faults(rule: Routine) -> set[object]:
    """Those of the rules that it calls are theirs, and a table need not cover an open type."""
    nodes = ir.walk([each.code() for each in rule.passages()])
    return {
        *(each.span for each in (*rule.amendments, *rule.triggers)),
        *(each.span for each in rule.definitions if not each.table),
        *(each.span for each in nodes if isinstance(each, ir.Unmatched)),
    }


def cases_of(domains: list[list[Value]], most: int) -> Iterator[Inputs]:
    """Every combination if they are few enough; else the plainest, then a seeded sample."""
    if prod(map(len, domains)) <= most:
        yield from product(*domains)
        return
    yield from islice(product(*(each[:3] for each in domains)), most // 4)
    random = Random(0)
    for _ in range(most - most // 4):
        yield tuple([random.choice(each) for each in domains])


def cases_in(
    position: Position, parameters: list[Type], boundaries: Boundaries, most: int
) -> Iterator[Inputs]:
    """Two places in a row are most often a step, so in a sample the second is a neighbour."""
    domains = [_values_in(position, each, boundaries) for each in parameters]
    is_sample, random = prod(map(len, domains)) > most, Random(0)
    for values in map(list, cases_of(domains, most)):
        for index in range(1, len(values)) if is_sample else ():
            before, here = values[index - 1 : index + 1]
            if isinstance(before, Place) and isinstance(here, Place):
                values[index] = random.choice([*before.neighbours, here])
        yield tuple(values)


def _values_in(position: Position, type_: Type, boundaries: Boundaries) -> list[Value]:
    type_ = types.present(type_)
    if isinstance(type_, types.List):
        return [(each,) for each in _values_in(position, type_.item, boundaries)]
    if isinstance(type_, types.Kind):
        # An edge has no name that a witness could use.
        return [] if type_ is position.world.rulebook.edge else list(position.world.members(type_))
    return boundaries.values(type_) or []
