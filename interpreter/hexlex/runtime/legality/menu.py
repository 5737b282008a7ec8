"""The legal actions of an offer, found a parameter at a time and never listed whole."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile
from operator import attrgetter
from random import Random

from hexlex.checker.model import Routine
from hexlex.core.randomness import take_one
from hexlex.core.values import Value
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.linkage import ActionTests, Mode
from hexlex.runtime.requests import LISTED, OPEN, PASS, Act, Offer

Arguments = tuple[Value, ...]
_FIRST_LIST = (LISTED,)
_WHOLE = (None,)  # Stands for the list of an act that leaves nothing open.
_PLAIN = Mode.PLAIN  # A member of an enum is slow to look up.
_action_of = attrgetter("action")


def first_possible(c: Context, offer: Offer) -> Act | None:
    """The first act on offer that the player can take in some way. `c` is a context for tests."""
    for act in offer.acts:
        tests, pattern = c.link.tests[act.action], act.arguments
        # With the first argument given, whoever answers is sure to want the whole of a list.
        if tests.can_sample and pattern[0] is OPEN:
            if _any_fits(c, tests, offer.player, pattern):
                return act
        elif tests.onward[0](c, offer.player, pattern):
            return act
    return None


def _any_fits(c: Context, tests: ActionTests, player: Value, pattern: Arguments) -> bool:
    """Whether a legal action fits the pattern, for one who may never ask which."""
    if tests.can_sample:
        depth, c.sampling = c.depth, True
        try:
            if tests.onward[0](c, player, pattern):
                return True
        except RuleError:  # Taken in their own order, the arguments might not have met it.
            c.depth = depth
        finally:
            c.sampling = False
    return tests.onward[0](c, player, pattern) is True


def rest_on_having_none(run: Context, offer: Offer) -> None:
    """The player is not asked, so the run rests on the guesses that kept each action out."""
    if run.link.mode is not _PLAIN and not run.thorough and run.world.has_guesses:
        c = Context(run.link.in_mode(Mode.CITED), run.state)
        first_possible(c, offer)
        run.cited |= run.world.rulebook.guesses_in(c.cited)


class Menu:
    """Questions about the legal actions of an offer, in one unchanging state.

    `context` is where they are asked, which `Context.for_tests` gives. `first` is what
    `first_possible` has found there, if it was asked.
    """

    __slots__ = ("_first", "_offer", "context")

    def __init__(self, context: Context, offer: Offer, first: Act | None = None) -> None:
        self.context = context
        self._first = first
        self._offer = offer

    def _fitting(self, action: Routine, known: Arguments) -> list[Arguments]:
        """The patterns of the offered acts that these first arguments fit, filled in with them."""
        fitting = []
        for act in self._offer.acts:
            if act.action is action:
                for fixed, value in zip(act.arguments, known, strict=False):
                    if fixed is not OPEN and fixed != value:
                        break
                else:
                    fitting.append(known + act.arguments[len(known) :])
        return fitting

    def is_offered(self, act: Act) -> bool:
        return bool(self._fitting(act.action, act.arguments))

    def is_legal(self, act: Act) -> bool:
        """Whether an action has all its arguments, is on offer, and is legal."""
        c, is_whole = self.context, len(act.arguments) == len(act.action.parameters)
        first_link = c.link.tests[act.action].onward[0] if self.is_offered(act) else None
        return bool(is_whole and first_link and first_link(c, self._offer.player, act.arguments))

    def can_complete(self, action: Routine, known: Arguments = ()) -> bool:
        c, player = self.context, self._offer.player
        patterns = self._fitting(action, known)
        return any(_any_fits(c, c.link.tests[action], player, each) for each in patterns)

    def given(self, action: Routine, known: Arguments) -> tuple[Value] | None:
        """The next argument, if it is no choice: the offer fixes it, or it is the player."""
        if len(known) < len(action.parameters):
            is_fixed = all(each[len(known)] is not OPEN for each in self._fitting(action, known))
            if is_fixed or self._offer.player in self.candidates(action, known):
                options = list(islice(self.options(action, known), 2))
                if len(options) == 1 and (is_fixed or options[0] is self._offer.player):
                    return (options[0],)
        return None

    def filled(self, act: Act) -> Act:
        """With the next arguments, as far as they are `given`."""
        while given := self.given(act.action, act.arguments):
            act = Act(act.action, act.arguments + given)
        return act

    def offered(self) -> list[Routine]:
        return list({act.action: None for act in self._offer.acts})

    def actions(self) -> Iterator[Routine]:
        """The offered actions that the player can take in some way."""
        return filter(self.can_complete, self.offered())

    def candidates(self, action: Routine, known: Arguments) -> Arguments:
        """The list of the next parameter; empty unless the arguments so far pass their tests."""
        c = self.context
        listed = c.link.tests[action].onward[0](c, self._offer.player, (*known, LISTED))
        return listed or ()

    def options(self, action: Routine, known: Arguments) -> Iterator[Value]:
        """The values of the next parameter that lead to a legal action."""
        candidates = self.candidates(action, known)
        return (value for value in candidates if self.can_complete(action, (*known, value)))

    def pick(self, random: Random) -> Value:
        """A legal action at random, or `PASS`. It tests no more than it must.

        Passing is as likely as any one first open argument, so that most pieces get to act.
        """
        c, offer = self.context, self._offer
        acts, player, tests_of, first = offer.acts, offer.player, c.link.tests, self._first
        may_repeat = len(acts) > 1 and (len(acts) > 2 or acts[0].action is acts[1].action)
        if may_repeat and len({*map(_action_of, acts)}) < len(acts):
            (acts, tests_of), first = self._groups(), None
        # Beside each value is its act, with the tests and the arguments before it, or else None if
        # it is known to lead nowhere.
        values: list[Value] = [PASS] if offer.may_pass else []
        openings = values.copy()
        for act in acts:
            tests = tests_of[act.action]
            given: Value = ()
            for value in act.arguments:
                if value is OPEN:
                    if act is first and len(given) < 2:  # What is given has passed its tests.
                        listed = tests.lists[1](c, given[0]) if given else tests.lists[0](c)
                    else:
                        listed = tests.onward[0](c, player, given + _FIRST_LIST)
                    break
                given += (value,)
            else:
                given = None
                listed = () if tests.onward[0](c, player, _FIRST_LIST) is False else _WHOLE
            if act is first:
                first = None
            if listed:
                values += listed
                openings += [None if first else (act, tests, given)] * len(listed)
        count = len(values)
        while True:  # The machine offers nothing unless something is legal.
            # As `below`, whose calls would add 1% to a game.
            while (at := random.getrandbits(count.bit_length())) >= count:
                pass
            if (opening := openings[at]) is PASS:
                return PASS
            value, count = values[at], count - 1
            values[at], openings[at] = values[count], openings[count]
            if opening is None:
                continue
            act, tests, fixed = opening
            pattern = act.arguments
            if fixed is None:
                if tests.onward[0](c, player, pattern):
                    return act
            elif not fixed:  # Python is far quicker to make a call that has no `*`.
                if tests.onward[1](c, player, pattern, value):
                    break
            elif len(fixed) == 1:
                if tests.onward[2](c, player, pattern, fixed[0], value):
                    break
            elif tests.onward[len(fixed) + 1](c, player, pattern, *fixed, value):
                break
        known = fixed + (value,)  # noqa: RUF005
        while (count := len(known)) < len(pattern):
            listing, onward, wanted = tests.lists[count], tests.onward[count + 1], pattern[count]
            left = [*(listing(c, value) if count == 1 else listing(c, *known))]
            while True:
                value = take_one(left, random)
                if (wanted is OPEN or wanted == value) and (
                    onward(c, player, pattern, known[0], value)
                    if count == 1
                    else onward(c, player, pattern, *known, value)
                ):
                    break
            known += (value,)
        return Act(act.action, known)

    def _groups(self) -> tuple[tuple[Act, ...], dict[Routine, ActionTests]]:
        """The offered acts, and their tests. Acts that begin alike are one, tested as a group."""
        pairs = [pair for action in self.offered() for pair in self._grouped(action)]
        return tuple(act for act, _ in pairs), {act.action: tests for act, tests in pairs}

    def _grouped(self, action: Routine) -> Iterator[tuple[Act, ActionTests]]:
        def leads_on(c: Context, player: Value, pattern: Arguments, *known: Value) -> bool:
            return self.can_complete(action, known)

        tests, count = self.context.link.tests[action], len(action.parameters)
        tests = replace(tests, onward=(tests.onward[0], *[leads_on] * count))
        beginnings = (
            takewhile(lambda it: it is not OPEN, act) for act in self._fitting(action, ())
        )
        for fixed in dict.fromkeys(map(tuple, beginnings)):
            yield Act(action, fixed + (OPEN,) * (count - len(fixed))), tests
