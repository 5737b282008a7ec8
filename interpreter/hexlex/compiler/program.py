"""Compiled code, and its linking to a world. A routine is compiled when it is first needed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from hexlex.checker import ir
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Routine
from hexlex.compiler import units
from hexlex.compiler.caches import MEASURES
from hexlex.compiler.invariants import compile_invariants
from hexlex.compiler.plans import Plans
from hexlex.compiler.rules import cells_name
from hexlex.compiler.writer import Speedups, Target, Unit, Writer, cache_name
from hexlex.core.effort import metered
from hexlex.core.graphs import allow_recursion
from hexlex.core.values import Value
from hexlex.runtime.legality import actions
from hexlex.runtime.linkage import (
    INVARIANTS,
    ActionTests,
    Legality,
    Mode,
    legality_name,
    tests_name,
)
from hexlex.runtime.support import (
    decks,
    faults,
    geography,
    invariants,
    library,
    ordering,
    searches,
    secrecy,
    together,
    ways,
)
from hexlex.runtime.support.cells import Cells
from hexlex.runtime.support.guesses import links, marks
from hexlex.runtime.world import World

# All that compiled code can name, besides what its own unit defines.
_PYTHON = (abs, all, any, dict, int, len, max, min, str, tuple, type)
_MODULES = {
    "actions": actions,
    "decks": decks,
    "faults": faults,
    "ways": ways,
    "geography": geography,
    "guesses": marks,
    "invariants": invariants,
    "lib": library,
    "links": links,
    "ordering": ordering,
    "searches": searches,
    "together": together,
    "secrecy": secrecy,
}
# A recursive rule may pass through a few small rules and a search at each level.
_FRAMES_A_CALL = 20
_MOST_QUESTIONS = 2_000


class Program:
    """The code of the rules in force. It depends on no position, so every world shares it."""

    def __init__(self, active_rules: ActiveRules, speedups: Speedups) -> None:
        self.active_rules = active_rules
        self.speedups = speedups
        self.routines = {
            name: each
            for each in active_rules.rulebook.routines.values()
            for name in units.names_of(each)
        }
        self._plans = Plans(active_rules)
        self._units: dict[str, dict[Target, Unit]] = {}
        self._trial: tuple[object, dict[str, dict[Target, Unit]]] = None, {}
        allow_recursion(active_rules.rulebook.limits.call_depth * _FRAMES_A_CALL + 3000)

    def writer(self, prefix: str, target: Target) -> Writer:
        return Writer(prefix, self.active_rules, self._plans, target)

    def unit(self, name: str, target: Target) -> Unit:
        forms = self._units.setdefault(name, {})
        if target not in forms:
            writer = self.writer(name, target)
            if name == INVARIANTS:
                forms[target] = compile_invariants(writer)
            else:
                routine = self.routines[name]
                with metered(self.active_rules.rulebook.limits, f"`{routine}`", routine.span):
                    forms[target] = units.compile_routine(writer, routine)
        return forms[target]

    @contextmanager
    def recompiling(self, routine: Routine, version: object) -> Iterator[None]:
        """Sets a routine's code aside while its checked tree is changed to another version."""
        names = units.names_of(routine)
        if self._trial[0] is not version:
            self._trial = version, {name: {} for name in names}
        usual = {name: self._units.get(name, {}) for name in names}
        self._units.update(self._trial[1])
        try:
            yield
        finally:
            self._units.update(usual)

    def link(self, world: World, mode: Mode) -> LinkedProgram:
        if (self, mode) not in world.links:
            world.links[self, mode] = LinkedProgram(self, world, mode)
        linked: LinkedProgram = world.links[self, mode]
        return linked


class _Tests(dict[Routine, ActionTests]):
    def __init__(self, link: LinkedProgram) -> None:
        self._link = link

    def __missing__(self, action: Routine) -> ActionTests:
        self[action] = self._link.function(tests_name(action))
        return self[action]


class _KindSets(dict[str, frozenset[Value]]):
    """The members of each kind as a set, by the name of their list."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def __missing__(self, name: str) -> frozenset[Value]:
        self[name] = frozenset(self._names[name])
        return self[name]


class _Indexes(dict[tuple[str, str], dict[Value, list[Value]]]):
    """The members of a kind by their values of an attribute, by the names of the two."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def __missing__(self, key: tuple[str, str]) -> dict[Value, list[Value]]:
        index = self[key] = {}
        for each in self._names[key[0]]:
            index.setdefault(getattr(each, key[1]), []).append(each)
        return index


class LinkedProgram:
    """The namespace in which a program's functions run, for one world and one mode.

    Its code may leave out the citations that the caller has already `seen`.
    """

    def __init__(self, program: Program, world: World, mode: Mode, seen: int = 0) -> None:
        self.seen = seen
        self.program = program
        self.active_rules = program.active_rules
        self.world = world
        self.mode = mode
        citing = mode is not Mode.PLAIN
        assumed = {each for each in world.assumed_fields if not seen or world.bits_of(each) & ~seen}
        doubtful = world.unknown_fields | (assumed if citing else set())
        self._target = Target(
            mode,
            frozenset(doubtful),
            citing and bool(world.map_bit & ~seen),
            bool(world.board and world.board.has_few_neighbours),
            frozenset(each for each in set(world.kind_of.values()) if "at" in each.fields),
            program.speedups,
            seen,
            citing and bool(world.assumed_links),
            bool(world.veil),
        )
        self.names: dict[str, Any] = {"__builtins__": {each.__name__: each for each in _PYTHON}}
        self.names.update(_MODULES, kind_sets=_KindSets(self.names), indexes=_Indexes(self.names))
        self.names.update({cache_name(each): {} for each in MEASURES})
        self.tests: dict[Routine, ActionTests] = _Tests(self)
        self._twins: dict[Mode, LinkedProgram] = {mode: self}
        self._serials = count()
        self._questions: dict[ir.Expression, tuple[Callable[..., Value], Unit]] = {}

    def in_mode(self, mode: Mode) -> LinkedProgram:
        if mode not in self._twins:
            self._twins[mode] = self.program.link(self.world, mode)
        return self._twins[mode]

    def function(self, name: str) -> Any:
        """Whatever a routine's unit defines has a name that starts with the routine's own."""
        if name not in self.names:
            self._load([name.partition("_")[0]])
        return self.names[name]

    def legality(self, action: Routine) -> Legality:
        name = legality_name(action)
        legality: Legality = self.names.get(name) or self.function(name)
        return legality

    def invariants(self) -> Callable[..., None]:
        check: Callable[..., None] = self.function(INVARIANTS)
        return check

    def compile(
        self, expression: ir.Expression, parameters: list[ir.Local]
    ) -> Callable[..., Value]:
        """The function is for use at once. An expression must always get the same parameters."""
        if expression not in self._questions:
            if len(self._questions) >= _MOST_QUESTIONS:
                self._forget_oldest_question()
            name = f"q{next(self._serials)}"
            writer = self.program.writer(name, self._target)
            unit = units.compile_expression(writer, expression, parameters)
            self._load(list(unit.needs))
            self._install(unit)
            self._questions[expression] = self.names[name], unit
        function, _ = self._questions[expression]
        return function

    def _forget_oldest_question(self) -> None:
        _, unit = self._questions.pop(next(iter(self._questions)))
        for name in (*unit.constants, *unit.caches, *unit.functions):
            del self.names[name]

    def has_loaded(self, routine: Routine) -> bool:
        return any(name in self.names for name in units.names_of(routine))

    def reload(self, routine: Routine) -> None:
        """Takes up the program's present code for a routine that is already loaded."""
        self.tests.pop(routine, None)
        self._load([name for name in units.names_of(routine) if self.names.pop(name, None)])

    def _load(self, waiting: list[str]) -> None:
        """Compiles all before it defines any, so that a failure leaves no call without a callee."""
        compiled: dict[str, Unit] = {}
        while waiting:
            name = waiting.pop()
            if name not in self.names and name not in compiled:
                compiled[name] = self.program.unit(name, self._target)
                waiting += compiled[name].needs
        for name, unit in compiled.items():
            routine = self.program.routines.get(name)
            definition = routine and self.program.active_rules.definition(routine)
            if routine and definition and definition.table:
                self.names[cells_name(routine)] = Cells(routine.name, definition, self.world)
            self._install(unit)

    def _install(self, unit: Unit) -> None:
        self.names.update(unit.constants)
        self.names.update({name: {} for name in unit.caches})
        for name, kind in unit.kinds.items():
            if name not in self.names:
                self.names[name] = self.world.members(kind)
        exec(unit.code, self.names)
