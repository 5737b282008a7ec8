"""Asking for the odds of a call: exactly, or by sampling, and perhaps over a parameter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from operator import eq
from random import Random

from hexlex.analysis.changes import find_target, split_setting, with_value
from hexlex.analysis.odds.decisions import Decider
from hexlex.analysis.odds.dice import TooManyOutcomesError
from hexlex.analysis.odds.graph import UNKNOWN, UNRESOLVED, Ending, Explorer, Reading, is_unknown
from hexlex.analysis.odds.solving import Situation, TangledError, components, extreme, prune
from hexlex.checker import ir, types
from hexlex.checker.literals import read_literal
from hexlex.checker.model import Doubt, Section
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.source import Source
from hexlex.core.values import Number, Value, show
from hexlex.files.yaml_nodes import Node
from hexlex.game.answers import describe
from hexlex.game.chance import random_answer
from hexlex.runtime.context import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.position import Position, require_invariants
from hexlex.runtime.questions import Questions, arguments_of, result_type
from hexlex.runtime.requests import Decision

Bounds = tuple[Fraction, Fraction]
_NOTHING = Fraction(0), Fraction(0)


@dataclass(frozen=True)
class Asked:
    call: str
    of: str | None = None
    choices: Sequence[Node] = ()
    policy: str | None = None
    samples: int | None = None
    seed: int = 0


@dataclass
class Odds:
    """Each chance is the worst and the best that open decisions can make it, often equal."""

    chances: dict[Ending, Bounds]
    assumptions: list[Section | Doubt]
    unknowns: list[Diagnostic] = field(default_factory=list)
    cut_by: list[str] = field(default_factory=list)
    decisions: list[str] = field(default_factory=list)
    policy: str | None = None
    samples: int | None = None
    mean: Bounds | None = None

    @property
    def outcomes(self) -> list[tuple[Value, Bounds]]:
        found = {
            ending.value: each for ending, each in self.chances.items() if ending.kind == "value"
        }
        return [(value, found[value]) for value in in_order(found)]

    @property
    def unknown(self) -> Bounds:
        return self.chances.get(UNKNOWN, _NOTHING)

    @property
    def unresolved(self) -> Bounds:
        return self.chances.get(UNRESOLVED, _NOTHING)

    @property
    def depends_on_decisions(self) -> bool:
        return any(worst != best for worst, best in self.chances.values())


def in_order(values: Iterable[Value]) -> list[Value]:
    def rank(value: Value) -> Value:
        return (
            (1,)
            if value is None
            else (
                0,
                tuple(map(rank, value))
                if isinstance(value, tuple)
                else show(value)
                if isinstance(value, Doubt)
                else value,
            )
        )

    return sorted(values, key=rank)


def _is_number(value: Value) -> bool:
    return type(value) is int or isinstance(value, Fraction)


class OddsQuestion:
    """With `vary`, a name for the call to use, or a part of the state, takes each value in turn."""

    def __init__(self, position: Position, asked: Asked, vary: str | None = None) -> None:
        self._position = position
        self._asked = asked
        self._varied: ir.Local | ir.Variable | ir.FieldOf | None = None
        self.parameter, self.values = self._read_vary(vary) if vary else ("", ())
        self._questions = Questions(
            position, [self._varied] if isinstance(self._varied, ir.Local) else []
        )
        self._call = self._questions.check(Source("<question>", asked.call).whole())
        result = result_type(self._call)
        self._it = ir.Local("it", result) if result else None
        self._of = (
            self._questions.expression(Source("<of>", asked.of).whole(), self._it)
            if asked.of
            else None
        )
        self.says_nothing = result is None and self._of is None
        code = ir.walk([self._call, self._of])
        if isinstance(self._varied, ir.Local) and not any(
            isinstance(each, ir.Read) and each.local is self._varied for each in code
        ):
            message = f"the question does not use `{self.parameter}`"
            raise error(
                "unused-parameter",
                message,
                self._call.span,
                f"write `{self.parameter}` where its values should go",
            )

    def _read_vary(self, text: str) -> tuple[str, tuple[Value, ...]]:
        position, world = self._position, self._position.world
        name, written = split_setting(text, "<vary>")
        if name.text.isidentifier() and name.text not in world.rulebook.variables:
            questions = Questions(position)
            listed = questions.expression(Source("<vary>", f"{{{written.text}}}").whole())
            if (
                isinstance(listed, ir.Make)
                and len(listed.items) == 1
                and isinstance(listed.items[0].type, types.List)
            ):
                listed = listed.items[0]
            self._varied = ir.Local(name.text, types.item_hint(listed.type) or types.NOTHING)
            values = position.machine(Mode.PLAIN).evaluate(listed)
        else:
            self._varied = find_target(position, name.span)
            values = world.bind(
                read_literal(written, types.List(self._varied.type), world), written.span
            )
        if not values:
            raise error(
                "bad-value", "there are no values to try", written.span, "write `1..6` or `a, b`"
            )
        return name.text, tuple(dict.fromkeys(values))

    def answer(self) -> list[Odds]:
        """One for each of `values`, or just one."""
        decider = Decider(self._asked.choices, self._asked.policy, self._questions)
        answers = [self._for(value, decider) for value in self.values or [None]]
        decider.require_all_used()
        return answers

    def _for(self, value: Value, decider: Decider) -> Odds:
        position, known = self._position, {}
        if isinstance(self._varied, ir.Local):
            known = {self._varied: value}
        elif self._varied:
            position = with_value(position, self._varied, value)
            require_invariants(position, self._varied.span)
        reading = Reading(self._of, self._it, known)
        odds = (
            self._sampled(position, reading, decider)
            if self._asked.samples
            else self._exact(position, reading, decider)
        )
        odds.policy = decider.policy if decider.policy_used else None
        if (
            odds.mean is None
            and all(_is_number(each.value) for each in odds.chances)
            and not odds.decisions
        ):
            mean = sum(
                (each.value * chance for each, (chance, _) in odds.chances.items()), Fraction(0)
            )
            odds.mean = mean, mean
        return odds

    def _start(self, machine: Machine, reading: Reading) -> None:
        if isinstance(self._call, ir.Do):
            machine.call(
                self._call.routine, machine.evaluate(arguments_of(self._call), reading.known)
            )
        else:
            machine.result = machine.evaluate(self._call, reading.known)

    def _exact(self, position: Position, reading: Reading, decider: Decider) -> Odds:
        explorer = Explorer(position, decider)
        machine = explorer.machine(position)
        try:
            self._start(machine, reading)
        except HexlexError as failure:
            if not is_unknown(failure):
                raise
            certain = Fraction(1), Fraction(1)
            return Odds(
                {UNKNOWN: certain},
                position.assumptions(machine.context.cited),
                list(failure.diagnostics),
            )
        try:
            situations = explorer.explore(machine, reading)
            odds = Odds(
                {},
                position.assumptions(explorer.cited),
                list(explorer.unknowns),
                list(explorer.cut_by),
            )
            if explorer.decisions:
                if explorer.cut_by:
                    prune(situations, UNRESOLVED)
                odds.decisions = list(
                    dict.fromkeys(
                        f"{each.player}'s `{each.site.name}`" for each in explorer.decisions
                    )
                )
                _bound(situations, odds)
            else:
                odds.chances = {
                    ending: (chance, chance)
                    for ending, chance in explorer.solve(situations).items()
                }
        except TangledError:
            return Odds(
                {UNRESOLVED: (Fraction(1), Fraction(1))},
                position.assumptions(explorer.cited),
                cut_by=["cycle"],
            )
        return odds

    def _sampled(self, position: Position, reading: Reading, decider: Decider) -> Odds:
        total, random, limits = (
            self._asked.samples or 1,
            Random(self._asked.seed),
            position.ruleset.limits,
        )
        counts: Counter[Ending] = Counter()
        cited, unknowns = 0, {}
        for _ in range(total):
            machine = position.machine(Mode.CITED)
            try:
                self._start(machine, reading)
                counts[_play_out(machine, reading, decider, random, limits.odds_depth * 10)] += 1
            except HexlexError as failure:
                if not is_unknown(failure):
                    raise
                unknowns[failure.diagnostics[0]] = counts[UNKNOWN] = counts[UNKNOWN] + 1
            cited |= machine.context.cited
        chances = {
            ending: (Fraction(count, total), Fraction(count, total))
            for ending, count in counts.items()
        }
        return Odds(
            chances,
            position.assumptions(cited),
            list(unknowns),
            ["odds_depth"] * (UNRESOLVED in counts),
            samples=total,
        )


def _play_out(
    machine: Machine, reading: Reading, decider: Decider, random: Random, most: int
) -> Ending:
    used = 0
    for _ in range(most):
        request = machine.request
        if request is None:
            return Ending("value", reading.of(machine))
        if not isinstance(request, Decision):
            machine.answer(random_answer(machine, random))
            continue
        try:
            ways, is_open = decider.ways(machine, used)
        except TooManyOutcomesError:
            break
        if is_open:
            message = f"a sample cannot leave {describe(request)} open"
            raise error(
                "open-decision", message, request.site.span, "give `--choices` or `--policy`"
            )
        way = random.choice(ways)
        used = way.used
        machine.answer(way.answer)
    return UNRESOLVED


def _bound(situations: list[Situation], odds: Odds) -> None:
    order = components(situations)
    reached = (situations[each] for members in order for each in members)
    endings = list(
        dict.fromkeys(
            each for situation in reached for each in situation.ways if isinstance(each, Ending)
        )
    )

    def bounds(worth: Callable[[Ending], Number]) -> Bounds:
        return extreme(situations, order, worth, min), extreme(situations, order, worth, max)

    for ending in (each for each in endings if each != UNRESOLVED):
        odds.chances[ending] = bounds(partial(eq, ending))
    least, most = bounds(lambda each: each != UNRESOLVED)
    if least < 1:
        odds.chances[UNRESOLVED] = 1 - most, 1 - least
    elif all(_is_number(each.value) for each in endings):
        floor = min(each.value for each in endings)
        worst, best = bounds(lambda each: each.value - floor)
        odds.mean = worst + floor, best + floor
