"""What to do at a player's decision: follow a given choice or a policy, or leave it open."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from random import Random
from typing import Any, Final, TypeVar

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Value
from hexlex.files.yaml_nodes import Node
from hexlex.game.answers import read_answer
from hexlex.game.chance import legal_acts
from hexlex.game.dead_ends import UnsettledError, WaySearch
from hexlex.game.loose_subsets import LooseSubsets
from hexlex.game.script import named_answer
from hexlex.game.weighing import weighed
from hexlex.loading.questions import Questions
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import PASS, Choose, ChooseSome, Decision, Offer, Request
from hexlex.runtime.subsets.search import Graphs, SubsetSearch, TooManySubsetsError

POLICIES: Final = {
    "first": "Each decision takes its first option: the first action, or the smallest subset.",
    "last": "Each decision takes its last option: passing, or the largest subset.",
    "random": "Each decision is made at random, all its options being equally likely.",
}
_MOST_OPTIONS = 20_000

T = TypeVar("T")


@dataclass(frozen=True)
class Way:
    """One answer to a request. `used` counts the given choices that are spent once it is taken."""

    answer: Value
    weight: int
    used: int
    request: Request | None
    ending: Any = None  # Where it leads, if the machine need not be asked.
    inner: Any = None  # For a summarised call, a trail that gives this answer.


class TooManyOptionsError(Exception):
    """A decision has more answers than can be followed. `advice` says how else to make it."""

    def __init__(self, request: Request, policy: str | None) -> None:
        cures = ["give it with `--choices`"]
        if policy in (None, "random"):
            cures.append("use `--policy first` or `last`")
            if isinstance(request, ChooseSome):
                cures.append("estimate with `--policy random --samples N`")
        self.advice = ", or ".join(cures)


def decision_name(request: Decision) -> str:
    return f"`{request.site.name}` (by {request.player})"


def _acts(machine: Machine, offer: Offer, order: int) -> Iterator[Value]:
    """Passing comes last. With an `order` of -1 they come backwards."""
    parts: list[Iterable[Value]] = [legal_acts(machine, order), [PASS] * offer.may_pass]
    return chain(*parts[::order])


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
        self.loose = LooseSubsets()
        self._graphs: Graphs = {}
        self.policy = policy
        self.policy_used = False
        self._dead: set[Hashable] | None = None  # Hopeless situations, once a dead end is met.

    def with_take_backs(self, work: Callable[[], T]) -> T:
        """If the work meets a dead end, does it again without the answers that only lead to one."""
        try:
            return work()
        except HexlexError as failure:
            if failure.diagnostics[0].code != "dead-end" or self._dead is not None:
                raise
        self._dead = set()
        return work()

    def ways(self, machine: Machine, used: int) -> tuple[list[Way], bool]:
        """The answers to follow, and whether the decision is left open among them."""
        request = machine.request
        assert request
        given = self._named.get(request.site.name)
        if given is None and used < len(self._in_order):
            given, used = self._in_order[used], used + 1
        if given is not None:
            if given in self._unused:
                self._unused.remove(given)
                self.loose.note(given, self._in_order[used:], machine, self._questions)
            with self.loose.advising():
                return [Way(read_answer(given, machine, self._questions), 1, used, request)], False
        answers = weighed(machine, partial(self._answers, request=request))
        self.policy_used |= self.policy is not None
        is_open = self.policy is None and len(answers) > 1
        return [Way(answer, 1, used, request) for answer in answers], is_open

    def _answers(self, machine: Machine, request: Request) -> list[Value]:
        """Those that the policy leaves."""
        order = -1 if self.policy == "last" else 1
        wanted = 1 if self.policy in ("first", "last") else _MOST_OPTIONS + 1
        try:
            every = self._every_answer(machine, request, order, wanted)
            if self._dead is not None:
                every = self._leading_on(machine, every)
            answers = list(islice(every, wanted))
        except (TooManySubsetsError, UnsettledError):
            raise TooManyOptionsError(request, self.policy) from None
        if len(answers) > _MOST_OPTIONS:
            raise TooManyOptionsError(request, self.policy)
        return answers

    def _every_answer(
        self, machine: Machine, request: Request, order: int, wanted: int
    ) -> Iterable[Value]:
        if isinstance(request, ChooseSome):
            search = SubsetSearch(machine.context, request, self._graphs)
            if wanted == 1 and self._dead is None:
                return [search.last() if self.policy == "last" else search.first()]
            return search.listed(_MOST_OPTIONS)[::order]
        if isinstance(request, Offer):
            return _acts(machine, request, order)
        assert isinstance(request, Choose)
        return request.options[::order]

    def _leading_on(self, machine: Machine, answers: Iterable[Value]) -> Iterator[Value]:
        """If none has a way through, one is given all the same, so that the fault is shown."""
        search, hopeless = WaySearch(machine, self._dead), []
        is_stuck = True
        try:
            for answer in answers:
                if search.leads_on(machine, answer):
                    is_stuck = False
                    yield answer
                else:
                    hopeless.append(answer)
        finally:
            machine.earlier_steps += search.work
        yield from hopeless[:1] if is_stuck else ()

    def sampled_ways(self, machine: Machine, used: int, random: Random) -> tuple[list[Way], bool]:
        """As `ways`, but of too many subsets to list, the policy `random` draws one."""
        try:
            return self.ways(machine, used)
        except TooManyOptionsError:
            if self.policy != "random" or not isinstance(request := machine.request, ChooseSome):
                raise
        self.policy_used = True
        subset = SubsetSearch(machine.context, request, self._graphs).evenly(random)
        return [Way(subset, 1, used, request)], False

    def require_all_used(self) -> None:
        if self._unused:
            first = min(self._unused, key=lambda each: each.span.start)
            suggestion = "leave out dice, draws and decisions that have only one option"
            with self.loose.advising():
                raise error(
                    "too-many-choices", "this choice is never asked for", first.span, suggestion
                )
