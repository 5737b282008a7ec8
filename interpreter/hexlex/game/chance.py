"""Answering any request at random."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from hexlex.checker.model import Routine
from hexlex.core.diagnostics import HexlexError
from hexlex.core.randomness import below
from hexlex.core.values import Value
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import Act, Choose, ChooseSome, Draw, Offer, Roll
from hexlex.runtime.subsets.search import SubsetSearch


def random_answer(machine: Machine, random: Random) -> Value:
    request = machine.request
    if type(request) is Offer:
        answer = machine.menu.pick(random)
    elif type(request) is Choose or type(request) is Draw:
        answer = request.options[below(len(request.options), random)]
    elif type(request) is Roll:
        shown: list[Value] = []
        faces = request.faces
        while len(shown) < request.count:
            shown.append(faces[below(len(faces), random)])
        answer = tuple(shown)
    else:
        assert isinstance(request, ChooseSome)
        search = SubsetSearch(machine.context, request)
        answer = search.quickly(random)
        if answer[1:] and search.has_repeats:  # The machine's test puts them in their order.
            return answer
    machine.vouched = answer
    return answer


def legal_acts(machine: Machine, order: int = 1) -> Iterator[Act]:
    """Every action of the pending offer, as it is needed. With an `order` of -1, backwards."""

    def completions(action: Routine, known: tuple[Value, ...]) -> Iterator[Act]:
        if len(known) == len(action.parameters):
            yield Act(action, known)
        else:
            for value in list(machine.menu.options(action, known))[::order]:
                yield from completions(action, (*known, value))

    for action in list(machine.menu.actions())[::order]:
        yield from completions(action, ())


def hidden_faults(machine: Machine) -> Iterator[HexlexError]:
    """The errors that looking for an answer can meet, though the request itself was made."""
    request = machine.request
    if isinstance(request, Offer):
        for action in machine.menu.offered():
            yield from _faults_after(machine, Act(action, ()))
    elif isinstance(request, ChooseSome):
        yield from SubsetSearch(machine.context, request).faults()


def _faults_after(machine: Machine, act: Act) -> Iterator[HexlexError]:
    action, known = act.action, act.arguments
    try:
        if machine.menu.can_complete(action, known) and len(known) < len(action.parameters):
            for each in machine.menu.candidates(action, known):
                yield from _faults_after(machine, Act(action, (*known, each)))
    except HexlexError as failure:
        yield failure
