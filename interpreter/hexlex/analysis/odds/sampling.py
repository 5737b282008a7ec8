"""Estimating odds from random runs, where there are too many situations to work them out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from random import Random

from hexlex.analysis.odds.answer import Distribution
from hexlex.analysis.odds.decisions import Decider, TooManyOptionsError
from hexlex.analysis.odds.graph import UNKNOWN, UNRESOLVED, Ending, Reading, is_unknown
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.game.answers import describe
from hexlex.game.chance import random_answer
from hexlex.loading.position import Position
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import Decision

# A sample follows one path, so it can afford to go further than the exact odds do.
_DEEPER = 10


class Sampler:
    def __init__(self, samples: int, seed: int) -> None:
        self._samples = samples
        self._random = Random(seed)

    def odds(
        self,
        position: Position,
        start: Callable[[Machine], None],
        reading: Reading,
        decider: Decider,
    ) -> Distribution:
        return decider.with_take_backs(lambda: self._sampled(position, start, reading, decider))

    def _sampled(
        self,
        position: Position,
        start: Callable[[Machine], None],
        reading: Reading,
        decider: Decider,
    ) -> Distribution:
        counts: Counter[Ending] = Counter()
        unknowns: dict[Diagnostic, None] = {}
        cited = 0
        for _ in range(self._samples):
            machine = position.machine(Mode.CITED)
            try:
                start(machine)
                ending = self._play_out(machine, reading, decider)
            except HexlexError as failure:
                if not is_unknown(failure):
                    raise
                unknowns[failure.diagnostics[0]] = None
                ending = UNKNOWN
            counts[ending] += 1
            cited |= machine.context.cited
        odds = Distribution.settled(
            {each: Fraction(n, self._samples) for each, n in counts.items()}
        )
        odds.assumptions = position.assumptions(cited)
        odds.unknowns = list(unknowns)
        odds.cut_by = ["odds_depth"] if UNRESOLVED in counts else []
        odds.samples = self._samples
        return odds

    def _play_out(self, machine: Machine, reading: Reading, decider: Decider) -> Ending:
        used = answered = 0
        while request := machine.request:
            answered += 1
            if answered > machine.context.limits.odds_depth * _DEEPER:
                return UNRESOLVED
            if not isinstance(request, Decision):
                machine.answer(random_answer(machine, self._random))
                continue
            try:
                ways, is_open = decider.sampled_ways(machine, used, self._random)
            except TooManyOptionsError as failure:
                message = f"there are too many ways to make {describe(request)}"
                suggestion = failure.advice
                raise error("open-decision", message, request.site.span, suggestion) from None
            if is_open:
                message = f"a sample cannot leave {describe(request)} open"
                suggestion = "give `--choices` or `--policy`"
                raise error("open-decision", message, request.site.span, suggestion)
            way = self._random.choice(ways)
            used = way.used
            machine.answer(way.answer)
        return Ending("value", reading.of(machine))
