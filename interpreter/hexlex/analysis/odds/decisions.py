"""What to do at a player's decision: follow a given choice or a policy, or leave it open."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any, Final

from hexlex.analysis.odds.dice import TooManyOutcomesError
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import error
from hexlex.core.values import Value
from hexlex.files.yaml_nodes import Node
from hexlex.game.answers import read_answer
from hexlex.game.script import named_answer
from hexlex.loading.questions import Questions
from hexlex.runtime.machine import Machine, no_subset
from hexlex.runtime.requests import PASS, Act, Choose, ChooseSome, Offer, Request

POLICIES: Final = {
    "first": "Each decision takes its first option: the first action, or the smallest subset.",
    "last": "Each decision takes its last option: passing, or the largest subset.",
    "random": "Each decision is made at random, all its options being equally likely.",
}
_MOST_OPTIONS = 20_000


@dataclass(frozen=True)
class Way:
    """One answer to a request. `used` counts the given choices that are spent once it is taken."""

    answer: Value
    weight: int
    used: int
    request: Request | None
    ending: Any = None  # Where it leads, if the machine need not be asked.
    inner: Any = None  # For a summarised call, a trail that gives this answer.


def all_answers(machine: Machine) -> Iterator[Value]:
    request = machine.request
    if isinstance(request, Choose):
        yield from request.options
    elif isinstance(request, ChooseSome):
        sizes = range(len(request.options) + 1)
        subsets = (each for size in sizes for each in combinations(request.options, size))
        seen = set()
        for tried, subset in enumerate(subsets):
            if tried > _MOST_OPTIONS * 10:
                raise TooManyOutcomesError
            if subset not in seen and machine.allows(request, subset):
                seen.add(subset)
                yield subset
        if not seen:
            raise no_subset(request)
    else:
        assert isinstance(request, Offer)
        for action in machine.menu.actions():
            yield from _completions(machine, action, ())
        yield from [PASS] * request.may_pass


def _completions(machine: Machine, action: Routine, known: tuple[Value, ...]) -> Iterator[Act]:
    if len(known) == len(action.parameters):
        yield Act(action, known)
    else:
        for value in machine.menu.options(action, known):
            yield from _completions(machine, action, (*known, value))


class Decider:
    """A named choice serves every decision of that name. The others are spent in order."""

    def __init__(self, choices: Sequence[Node], policy: str | None, questions: Questions) -> None:
        self._named: dict[str, Node] = {}
        self._in_order: list[Node] = []
        for choice in choices:
            if not (named := named_answer(choice)):
                self._in_order.append(choice)
            elif self._named.setdefault(named[0].text, named[1]) is not named[1]:
                message = f"`{named[0].text}` is given twice"
                suggestion = "a name serves all its decisions: leave it out to give them in order"
                raise error("too-many-choices", message, choice.span, suggestion)
        self._unused = {*self._named.values(), *self._in_order}
        self._questions = questions
        self.policy = policy
        self.policy_used = False

    def ways(self, machine: Machine, used: int) -> tuple[list[Way], bool]:
        """The answers to follow, and whether the decision is left open among them."""
        request = machine.request
        assert request
        given = self._named.get(request.site.name)
        if given is None and used < len(self._in_order):
            given, used = self._in_order[used], used + 1
        if given is not None:
            self._unused.discard(given)
            return [Way(read_answer(given, machine, self._questions), 1, used, request)], False
        wanted = 1 if self.policy == "first" else _MOST_OPTIONS + 1
        answers = list(islice(all_answers(machine), wanted))
        if len(answers) > _MOST_OPTIONS:
            raise TooManyOutcomesError
        self.policy_used |= self.policy is not None
        if self.policy == "last":
            answers = answers[-1:]
        is_open = self.policy is None and len(answers) > 1
        return [Way(answer, 1, used, request) for answer in answers], is_open

    def require_all_used(self) -> None:
        if self._unused:
            first = min(self._unused, key=lambda each: each.span.start)
            suggestion = "leave out dice, draws and decisions that have only one option"
            raise error(
                "too-many-choices", "this choice is never asked for", first.span, suggestion
            )
