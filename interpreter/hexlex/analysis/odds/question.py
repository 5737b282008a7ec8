"""Asking for the odds of a call: exactly, or by sampling, and perhaps over a parameter."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from hexlex.analysis.odds.answer import Distribution
from hexlex.analysis.odds.decisions import Decider
from hexlex.analysis.odds.exact import exact_odds
from hexlex.analysis.odds.graph import Reading
from hexlex.analysis.odds.sampling import Sampler
from hexlex.analysis.odds.varying import read_variation
from hexlex.checker import ir, types
from hexlex.checker.dependencies import Dependencies
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source
from hexlex.core.values import Value
from hexlex.files.yaml_nodes import Node
from hexlex.loading.changes import with_value
from hexlex.loading.position import Position, require_invariants
from hexlex.loading.questions import Question, Questions, arguments_of, result_type
from hexlex.runtime.machine import Machine


@dataclass(frozen=True)
class Asked:
    call: str
    of: str | None = None
    choices: Sequence[Node] = ()
    policy: str | None = None
    samples: int | None = None
    seed: int = 0


class OddsQuestion:
    """With `vary`, a name for the call to use, or a part of the state, takes each value in turn."""

    def __init__(self, position: Position, asked: Asked, vary: str | None = None) -> None:
        self._position = position
        self._asked = asked
        variation = None if vary is None else read_variation(position, vary)
        self.parameter = variation.name if variation else ""
        self.values = variation.values if variation else ()
        self._varied = variation.subject if variation else None
        given = [self._varied] if isinstance(self._varied, ir.Local) else []
        self._questions = Questions(position, given)
        self._call = self._questions.check(Source("<question>", asked.call).whole())
        self._it = _local_for_result(self._call, position)
        self._of = None
        if asked.of:
            self._of = self._questions.expression(Source("<of>", asked.of).whole(), self._it)
        self.says_nothing = self._it is None and self._of is None
        for local in given:
            self._require_read(local)

    def _require_read(self, local: ir.Local) -> None:
        nodes = ir.walk([self._call, self._of])
        if not any(isinstance(each, ir.Read) and each.local is local for each in nodes):
            message = f"the question does not use `{local.name}`"
            suggestion = f"write `{local.name}` where its values should go"
            raise error("unused-parameter", message, self._call.span, suggestion)

    def answer(self) -> list[Distribution]:
        """One for each of `values`, or just one."""
        return self._answer_with(self._asked.choices)

    def _answer_with(self, choices: Sequence[Node]) -> list[Distribution]:
        decider = Decider(choices, self._asked.policy, self._questions)
        try:
            answers = [self._answer_for(value, decider) for value in self.values or [None]]
            if not any(each.cut_by for each in answers):  # A choice may lie beyond the cut.
                decider.require_all_used()
        except HexlexError:
            if bracketed := decider.loose.bracketed(choices):
                return self._answer_with(bracketed)
            raise
        return answers

    def _answer_for(self, value: Value, decider: Decider) -> Distribution:
        position, asked, known = self._position, self._asked, {}
        if isinstance(self._varied, ir.Local):
            known = {self._varied: value}
        elif self._varied:
            position = with_value(position, self._varied, value)
            require_invariants(position, self._varied.span)
        work_out = Sampler(asked.samples, asked.seed).odds if asked.samples else exact_odds
        reading = Reading(self._of, self._it, known)
        odds = work_out(position, partial(self._start, known), reading, decider)
        odds.policy = decider.policy if decider.policy_used else None
        return odds

    def _start(self, known: dict[ir.Local, Value], machine: Machine) -> None:
        if isinstance(self._call, ir.Do):
            machine.call(self._call.routine, machine.evaluate(arguments_of(self._call), known))
        else:
            machine.result = machine.evaluate(self._call, known)


def _local_for_result(call: Question, position: Position) -> ir.Local | None:
    """A call that ends the game never returns, and `it` is then `none`."""
    result = result_type(call)
    if result is None:
        return None
    may_end_game = ir.Victory in Dependencies(position.world.rulebook).footprint(call).uses
    return ir.Local("it", types.Optional(types.present(result)) if may_end_game else result)
