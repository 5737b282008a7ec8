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
from hexlex.runtime.machine import Machine, no_subset
from hexlex.runtime.questions import Questions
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
        pairs = [(named_answer(each), each) for each in choices]
        self._named = {named[0].text: named[1] for named, _ in pairs if named}
        self._in_order = [each for named, each in pairs if not named]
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
        answers = list(
            islice(all_answers(machine), 1 if self.policy == "first" else _MOST_OPTIONS + 1)
        )
        if len(answers) > _MOST_OPTIONS:
            raise TooManyOutcomesError
        self.policy_used |= self.policy is not None
        ways = [
            Way(answer, 1, used, request)
            for answer in (answers[-1:] if self.policy == "last" else answers)
        ]
        return ways, self.policy is None and len(ways) > 1

    def require_all_used(self) -> None:
        for node in sorted(self._unused, key=lambda each: each.span.start):
            suggestion = "give only choices that a player is asked for; dice and draws are chance"
            raise error("too-many-choices", "this choice is never asked for", node.span, suggestion)
