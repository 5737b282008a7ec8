"""What an expression comes to at the end of each random game, and how that is spread."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from hexlex.checker import ir
from hexlex.core.diagnostics import HexlexError
from hexlex.core.source import Source
from hexlex.core.values import show
from hexlex.loading.position import Position
from hexlex.loading.questions import Questions
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.plain import json_value, plain_value


@dataclass(frozen=True)
class EndValue:
    """As data that can pass between processes. If it `failed`, the text says why."""

    text: str
    number: Fraction | None = None
    json: Any = field(default=None, compare=False)
    failed: bool = False
    plain: Any = field(default=None, compare=False)


def check_expressions(position: Position, texts: Sequence[str]) -> list[ir.Expression]:
    questions = Questions(position)
    return [questions.expression(Source("<of>", text).whole()) for text in texts]


def end_value(ended: Machine, expression: ir.Expression) -> EndValue:
    """Read on a copy, so that the game is not said to have used the rules that this calls.

    It does rest on their guesses.
    """
    machine = ended.copy(Mode.CITED)
    try:
        value = machine.context.settled(machine.evaluate(expression))
    except HexlexError as failure:
        return EndValue(failure.diagnostics[0].message, failed=True)
    finally:
        ended.context.cited |= ended.context.world.rulebook.guesses_in(machine.context.cited)
    number = Fraction(value) if type(value) in (int, Fraction) else None
    return EndValue(show(value), number, json_value(value), plain=plain_value(value))


class Spread:
    """Nothing here depends on the order in which the games ended."""

    def __init__(self, expression: str, values: Iterable[EndValue]) -> None:
        self.expression = expression
        counts = Counter(values)
        in_order = sorted(counts, key=lambda each: (*_rank(each, counts[each]), each.text))
        self.counts = {each: counts[each] for each in in_order if not each.failed}
        self.failures = {each.text: counts[each] for each in in_order if each.failed}
        self.games = counts.total()
        numbers = [each.number for each in self.counts if each.number is not None]
        is_numeric = len(numbers) == len(counts)
        self.numbers = [
            number
            for number, count in zip(numbers, self.counts.values(), strict=False)
            for _ in range(count * is_numeric)
        ]


def _rank(value: EndValue, count: int) -> tuple[bool, Fraction | int]:
    """Numbers from the least, then the rest from the commonest."""
    return (True, -count) if value.number is None else (False, value.number)
