"""A machine for looking ahead, and the options that are worth trying on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from random import Random
from typing import TypeVar, cast

from hexlex.checker.model import Routine
from hexlex.core.source import Span
from hexlex.core.values import Value
from hexlex.game.chance import random_answer
from hexlex.game.knowledge.veiling import Renaming
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import OPEN, PASS, Act, Choose, ChooseSome, Draw, Offer, Request, Roll
from hexlex.runtime.subsets.search import SubsetSearch, TooManySubsetsError, allows

T = TypeVar("T")
Arguments = tuple[Value, ...]


class Trial(Machine):
    """A machine that takes answers on trust, and opens an offer without seeking its actions."""

    #: Where the same answers are tried on several guesses, from the first one's pieces to its own.
    renaming: Renaming | None = None
    _awaited: Span | None = None

    @classmethod
    def of(cls, machine: Machine) -> Trial:
        twin = Machine.copy(machine, Mode.PLAIN)
        twin.__class__ = cls
        twin._ask_forced = twin.context.thorough = False
        twin.excerpt = None
        twin.context.notes.clear()
        return cast(Trial, twin)

    def copy(self, mode: Mode | None = None) -> Trial:
        return Trial.of(self)

    def awaiting(self, request: Request) -> Trial:
        """A copy that stops when this is next asked, even if by then it has only one answer."""
        twin = Trial.of(self)
        twin._awaited = request.site.span
        return twin

    def _answer_unasked(self, request: Draw | Choose | ChooseSome | Roll) -> tuple[Value] | None:
        if request.site.span is self._awaited and isinstance(request, Choose) and request.options:
            return None
        return super()._answer_unasked(request)

    def give(self, answer: Value) -> None:
        assert self.request
        self._menu = None
        self.resume(self.request.outcome(answer))

    def own(self, answer: Value) -> Value:
        """An answer that was found on the first guess, in this one's pieces."""
        return self.renaming(answer) if self.renaming else answer

    def is_open_to(self, answer: Value, *, is_known: bool = False) -> bool:
        """Whether an answer to an offer is legal. It is not tested if that `is_known`."""
        return is_known or not isinstance(answer, Act) or self.menu.is_legal(answer)

    def _open_offer(self, offer: Offer) -> tuple[Value] | None:
        return None if offer.may_pass else super()._open_offer(offer)

    def idle(self, random: Random) -> None:
        """Passes or picks nothing if it may, and otherwise answers at random."""
        request = self.request
        if isinstance(request, Offer) and request.may_pass:
            self.give(PASS)
        elif isinstance(request, ChooseSome) and allows(self.context.plain(), request, ()):
            self.give(())
        else:
            self.give(random_answer(self, random))


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """No more than so many, taken evenly, with the last among them."""
    if len(items) <= most:
        return items
    return [items[(at + 1) * len(items) // most - 1] for at in range(most)]


def next_arguments(machine: Machine, act: Act, known: Arguments) -> Arguments:
    """The list for an offered act's next parameter. Its items have not been tested."""
    listed, wanted = machine.menu.candidates(act.action, known), act.arguments[len(known)]
    return listed if wanted is OPEN else (wanted,) * (wanted in listed)


def passes_its_tests(machine: Machine, action: Routine, arguments: Arguments) -> bool:
    """Whether an action is legal, given that each argument came from its list in this state."""
    assert isinstance(machine.request, Offer)
    c = machine.menu.context
    test = c.link.tests[action].onward[len(arguments)]
    return bool(test(c, machine.request.player, arguments, *arguments))


def legal_acts(machine: Machine, act: Act, most: int, known: Arguments = ()) -> Iterator[Act]:
    """The legal ways to fill in an offered act. Of too many, about `most` are taken evenly."""
    action = act.action
    if len(known) == len(act.arguments):
        if passes_its_tests(machine, action, known):
            yield Act(action, known)
        return
    longer = [(*known, each) for each in next_arguments(machine, act, known)]
    if len(known) + 1 == len(act.arguments):
        longer = [each for each in longer if passes_its_tests(machine, action, each)]
        yield from (Act(action, each) for each in spread(longer, most))
        return
    longer = [each for each in longer if next_arguments(machine, act, each)]
    for each in spread(longer, most):
        yield from legal_acts(machine, act, max(1, most // len(longer)), each)


def subsets(machine: Machine, request: ChooseSome, most: int, random: Random) -> list[Arguments]:
    """Some allowed subsets, the smallest first. Of a few options, that is all of them."""
    options, count = request.options, len(request.options)
    if 1 << count <= max(most, 8):
        tried = [each for size in range(count + 1) for each in combinations(options, size)]
    else:
        tried = [options[:size] for size in range(count + 1)]
        tried += [(each,) for each in options]
        tried += [options[:at] + options[at + 1 :] for at in range(count)]
        tried += [tuple(each for each in options if random.getrandbits(1)) for _ in range(most)]
    plain = machine.context.plain()
    found = [each for each in dict.fromkeys(tried) if allows(plain, request, each)]
    if not found or (len(found) < 3 and 1 << count > max(most, 8)):
        search = SubsetSearch(machine.context, request)
        found.append(search.quickly(random))
        with suppress(TooManySubsetsError):
            found += [search.first(), search.last()]
    found = sorted(dict.fromkeys(found), key=len)
    return found if len(found) <= most else [found[0], *spread(found[1:], most - 1)]


def options_of(machine: Machine, most: int, random: Random) -> Sequence[Value]:
    """Some legal answers to the pending decision. Doing least comes first."""
    request = machine.request
    if isinstance(request, Choose):
        return spread(request.options, most)
    if isinstance(request, ChooseSome):
        return subsets(machine, request, most, random)
    assert isinstance(request, Offer)
    acts = [each for act in request.acts for each in legal_acts(machine, act, most)]
    return [*[PASS] * request.may_pass, *acts] or [random_answer(machine, random)]
