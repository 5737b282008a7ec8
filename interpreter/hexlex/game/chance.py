"""Answering any request at random."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice
from random import Random
from typing import TypeVar

from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Value
from hexlex.runtime.machine import Machine, no_subset
from hexlex.runtime.requests import PASS, Act, Choose, ChooseSome, Draw, Offer, Roll

T = TypeVar("T")
_GUESSES_AT_A_SUBSET = 60
_MOST_SUBSETS_TRIED = 100_000


def random_answer(machine: Machine, random: Random) -> Value:
    request = machine.request
    if isinstance(request, Roll):
        return tuple([random.randrange(request.sides) + 1 for _ in range(request.count)])
    if isinstance(request, Draw | Choose):
        return random.choice(request.options)
    if isinstance(request, ChooseSome):
        return _subset(machine, request, random)
    assert isinstance(request, Offer)
    return _act(machine, request, random)


def _shuffled(items: Sequence[T], random: Random) -> Iterator[T]:
    """Shuffles no further than it is read."""
    left = list(items)
    while left:
        at = random.randrange(len(left))
        left[at], left[-1] = left[-1], left[at]
        yield left.pop()


def hidden_faults(machine: Machine) -> Iterator[HexlexError]:
    """The errors that looking for an answer can meet, though the request itself was made."""
    request = machine.request
    if isinstance(request, Offer):
        for action in machine.menu.offered():
            yield from _faults_after(machine, Act(action, ()))
    elif isinstance(request, ChooseSome):
        is_possible = False
        for indexes in _subsets_in_turn(len(request.options)):
            try:
                is_possible |= machine.allows(request, tuple(request.options[n] for n in indexes))
            except HexlexError as failure:
                yield failure
        if not is_possible:
            yield no_subset(request)


def _faults_after(machine: Machine, act: Act) -> Iterator[HexlexError]:
    action, known = act.action, act.arguments
    try:
        if machine.menu.can_complete(action, known) and len(known) < len(action.parameters):
            for each in machine.menu.candidates(action, known):
                yield from _faults_after(machine, Act(action, (*known, each)))
    except HexlexError as failure:
        yield failure


def _subsets_in_turn(count: int) -> Iterator[tuple[int, ...]]:
    """Indexes: the smallest and the largest subsets first."""
    sizes = sorted(range(count + 1), key=lambda size: min(size, count - size))
    in_turn = chain.from_iterable(combinations(range(count), size) for size in sizes)
    return islice(in_turn, _MOST_SUBSETS_TRIED)


def _subset(machine: Machine, request: ChooseSome, random: Random) -> tuple[Value, ...]:
    """Guesses first. Failing that it goes through the subsets in turn."""
    options, count = request.options, len(request.options)
    guesses = (
        sorted(random.sample(range(count), random.randint(0, count)))
        for _ in range(_GUESSES_AT_A_SUBSET)
    )
    for indexes in chain(guesses, _subsets_in_turn(count)):
        subset = tuple([options[index] for index in indexes])
        if machine.allows(request, subset):
            return subset
    raise no_subset(request)


def _act(machine: Machine, offer: Offer, random: Random) -> Value:
    """Passing is as likely as any one first open argument, so that most pieces get to act."""
    menu = machine.menu
    openings: list[Value] = [PASS] if offer.may_pass else []
    for action in filter(menu.is_open, menu.offered()):
        for fixed in menu.beginnings(action):
            if len(fixed) == len(action.parameters):
                openings.append(Act(action, fixed))
            else:
                openings += [Act(action, (*fixed, each)) for each in menu.candidates(action, fixed)]
    for opening in _shuffled(openings, random):
        if opening is PASS:
            return PASS
        action, known = opening.action, opening.arguments
        if menu.can_complete(action, known):
            while len(known) < len(action.parameters):
                longer = (
                    (*known, each) for each in _shuffled(menu.candidates(action, known), random)
                )
                known = next(each for each in longer if menu.can_complete(action, each))
            return Act(action, known)
    raise AssertionError("the machine offers nothing unless something is legal")
