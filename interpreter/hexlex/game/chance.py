"""Answering any request at random."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, combinations, islice
from random import Random

from hexlex.core.diagnostics import HexlexError
from hexlex.core.randomness import below
from hexlex.core.values import Value
from hexlex.runtime.machine import Machine, no_subset
from hexlex.runtime.requests import Act, Choose, ChooseSome, Draw, Offer, Roll

_GUESSES_AT_A_SUBSET = 60
_MOST_SUBSETS_TRIED = 100_000


def random_answer(machine: Machine, random: Random) -> Value:
    request = machine.request
    if isinstance(request, Offer):
        return machine.menu.pick(random)
    if isinstance(request, Roll):
        if request.count == 1:
            return (below(request.sides, random) + 1,)
        return tuple([below(request.sides, random) + 1 for _ in range(request.count)])
    if isinstance(request, ChooseSome):
        return _subset(machine, request, random)
    assert isinstance(request, (Draw, Choose))
    return request.options[below(len(request.options), random)]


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
