"""Taking away from a hit every piece, change and option that it can do without."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from hexlex.analysis.witnesses.search import ALLOWANCE, SearchGoal, Verdict
from hexlex.analysis.witnesses.stages import Address, things_in
from hexlex.analysis.witnesses.stock import Stock
from hexlex.analysis.witnesses.trials import Replies, Trial
from hexlex.checker import types
from hexlex.checker.model import Routine, UncertainValue
from hexlex.checker.types import NO_DEFAULT
from hexlex.core.values import Value

T = TypeVar("T")
_MOST_STEPS = ALLOWANCE // 3
_SMALL = range(1, 13)


def shrunk(stock: Stock, goal: SearchGoal, hit: Verdict) -> Verdict:
    shrinker = _Shrinker(stock, goal, hit)
    shrinker.run()
    return shrinker.best


def with_fewer_pieces(stock: Stock, goal: SearchGoal, hit: Verdict) -> Verdict:
    """No value of a piece that stays is changed."""
    shrinker = _Shrinker(stock, goal, hit)
    shrinker.drop_pieces()
    return shrinker.best


class _Shrinker:
    def __init__(self, stock: Stock, goal: SearchGoal, hit: Verdict) -> None:
        self._stock = stock
        self._goal = goal
        self._last_step = stock.effort.steps + _MOST_STEPS
        self.best = hit

    @property
    def _trial(self) -> Trial:
        return self.best.trial

    def run(self) -> None:
        for option in sorted(self._trial.options - self._stock.ruleset.options):
            self._takes(replace(self._trial, options=self._trial.options - {option}))
        for _ in range(3):
            before = self._size()
            self._simplify_arguments()
            self.drop_pieces()
            if choices := self._trial.replies.choices:
                passes = Replies(self._trial.replies.dice, ("pass",) * len(choices))
                self._takes(replace(self._trial, replies=passes), fewer_choices=True)
            self._simplify_values()
            if self._size() == before:
                break

    def _size(self) -> tuple[int, int]:
        return len(self._trial.pieces), len(self._trial.stated)

    def _takes(self, trial: Trial | None, *, fewer_choices: bool = False) -> bool:
        """A smaller position may need other choices, so a few are tried."""
        if trial is None or self._stock.effort.steps > self._last_step:
            return False
        others = range(1, 3) if trial.replies.choices and not fewer_choices else ()
        dice = Replies(trial.replies.dice)
        for each in (trial, *(replace(trial, replies=dice, seed=trial.seed + n) for n in others)):
            verdict = self._goal.judge(each)
            is_longer = len(verdict.trial.replies.choices) > len(self._trial.replies.choices)
            if verdict.hit == self.best.hit and not (fewer_choices and is_longer):
                if not self._goal.is_fair(each):
                    return False
                self.best = verdict
                return True
        return False

    def _by_halves(self, items: Sequence[T], change: Callable[[Sequence[T]], Trial | None]) -> None:
        if items and not self._takes(change(items)) and items[1:]:
            self._by_halves(items[len(items) // 2 :], change)
            self._by_halves(items[: len(items) // 2], change)

    def drop_pieces(self) -> None:
        trial = self._trial
        named, declared = trial.named, trial.stage.world.rulebook.pieces
        spare = [each for each in trial.pieces if each not in named and each.name not in declared]
        self._by_halves(spare, lambda pieces: self._trial.without(pieces))

    def _simplify_arguments(self) -> None:
        routine = self._trial.subject
        for at, (_, type_) in enumerate(routine.parameters if isinstance(routine, Routine) else ()):
            for _ in range(len(value) if type(value := self._trial.arguments[at]) is tuple else 1):
                given = self._trial.arguments
                others = (
                    (*given[:at], new, *given[at + 1 :]) for new in _simpler(given[at], type_)
                )
                if not any(self._takes(replace(self._trial, arguments=each)) for each in others):
                    break

    def _simplify_values(self) -> None:
        """A piece stays on the map, where a reader can see it."""
        stage = self._trial.stage

        def reset(addresses: list[Address], to: Callable[[Address], Value]) -> None:
            absent = self._trial.absent
            values = {each: to(each) for each in addresses}
            useful = [
                each
                for each, value in values.items()
                if not (value is NO_DEFAULT or isinstance(value, UncertainValue))
                and value != self._trial.value(each)
                and absent.isdisjoint(things_in(value))
                and not (each[0].locates and value is None)
            ]
            self._by_halves(useful, lambda some: self._trial.changed({a: values[a] for a in some}))

        reset(list(self._trial.stated), stage.plain)
        reset(list(self._trial.stated), stage.value)
        for address, value in self._trial.stated.items():
            if isinstance(stage.value(address), UncertainValue) and address in self._trial.changes:
                kept = {k: v for k, v in self._trial.changes.items() if k != address}
                if self._takes(replace(self._trial, changes=kept)):
                    continue
            if address in self._trial.changes and value != stage.value(address):
                simpler = _simpler(value, address[0].type)
                any(self._takes(self._trial.changed({address: each})) for each in simpler)


def _simpler(value: Value, type_: types.Type) -> Iterator[Value]:
    """A list with an item less, or a number such as a die could show."""
    type_ = types.present(type_)
    if isinstance(type_, types.List) and value and value[1:]:
        yield from (value[:at] + value[at + 1 :] for at in range(len(value)))
    elif types.is_numeric(type_) and value is not None and value not in _SMALL:
        yield from (n for n in _SMALL if not isinstance(type_, types.Int) or type_.holds(n))
