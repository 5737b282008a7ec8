"""Whether an action is legal, and which actions are, asked a parameter at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from hexlex.checker.model import Routine
from hexlex.core.values import Place, Value
from hexlex.core.wording import quoting
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.focus import Focus
from hexlex.runtime.legality.refusals import Refusal, explain_refusal
from hexlex.runtime.linkage import Mode
from hexlex.runtime.requests import LISTED, OPEN, SOON, Act, Offer
from hexlex.runtime.sites import Site

Arguments = tuple[Value, ...]


class Choices(NamedTuple):
    """The values that may follow an action's first arguments, with a test of each."""

    action: Routine
    known: Arguments
    values: Arguments
    leads_on: Callable[[Value], bool]  # Whether it leads to a legal action.


class Menu:
    """Questions about the legal actions of an offer, in one unchanging state.

    They are no part of the run's record, unless it is `thorough`. So they are asked in a context of
    their own wherever the run's would record them.
    """

    __slots__ = ("_context", "_offer", "_run", "vouched")

    def __init__(self, run: Context, offer: Offer) -> None:
        self._run = run
        self._context = run.for_tests()
        self._offer = offer
        self.vouched: Act | None = None  # One that the asker has already found legal.

    def settle(self) -> None:
        """Charges the run for the questions asked so far."""
        if self._context is not self._run:
            self._run.absorb(self._context)

    def _ask(self, action: Routine, pattern: Arguments) -> Any:
        c = self._context
        return c.link.tests(action).onward[0](c, self._offer.player, pattern)

    def _has(self, action: Routine, pattern: Arguments) -> bool:
        """Whether a legal action fits the pattern, for one who may never ask which."""
        c, player = self._context, self._offer.player
        tests = c.link.tests(action)
        if tests.has_shortcut:
            hurried = tuple([SOON if each is OPEN else each for each in pattern])
            depth = c.depth
            try:
                return bool(tests.onward[0](c, player, hurried))
            except RuleError:  # Taken in their own order, the arguments might not have met it.
                c.depth = depth
        return bool(tests.onward[0](c, player, pattern))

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
        """Whether an action with all its arguments is on offer, and legal."""
        is_whole = len(act.arguments) == len(act.action.parameters)
        return is_whole and self.is_offered(act) and self._ask(act.action, act.arguments)

    def has_action(self) -> bool:
        for act in self._offer.acts:
            # With its first argument given, whoever answers is sure to want the whole of a list.
            ask = self._has if act.arguments and act.arguments[0] is OPEN else self._ask
            if ask(act.action, act.arguments):
                return True
        return False

    def can_complete(self, action: Routine, known: Arguments = ()) -> bool:
        return any(self._has(action, each) for each in self._fitting(action, known))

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
        return tuple(dict.fromkeys(self._ask(action, (*known, LISTED)) or ()))

    def options(self, action: Routine, known: Arguments) -> Iterator[Value]:
        """The values of the next parameter that lead to a legal action."""
        candidates = self.candidates(action, known)
        return (value for value in candidates if self.can_complete(action, (*known, value)))

    # ---- For one who picks an action, and tests no more than it must

    def openings(self) -> list[Choices]:
        """For each action that passes the tests that need no argument, the first choice in it.

        The offer may leave none, and then there is one value: the empty tuple.
        """
        found: list[Choices] = []
        acts = self._offer.acts
        if len(acts) > 1 and len(actions := self.offered()) < len(acts):
            acts = tuple(sorted(acts, key=lambda act: actions.index(act.action)))
        for act in acts:
            action, pattern = act.action, act.arguments
            if OPEN not in pattern:
                if self._ask(action, (LISTED,)) is not False:
                    found.append(Choices(action, pattern, ((),), partial(self._is_whole, act)))
                continue
            known = pattern[: pattern.index(OPEN)]
            if not any(each.action is action and each.known == known for each in found):
                values = self.candidates(action, known)
                found.append(Choices(action, known, values, self._test_after(action, known)))
        return found

    def _is_whole(self, act: Act, nothing: Value) -> bool:
        return bool(self._ask(act.action, act.arguments))

    def after(self, action: Routine, known: Arguments) -> Choices:
        """The next choice, after arguments that are known to lead to a legal action."""
        c = self._context
        values = tuple(dict.fromkeys(c.link.tests(action).lists[len(known)](c, *known)))
        return Choices(action, known, values, self._test_after(action, known))

    def _test_after(self, action: Routine, known: Arguments) -> Callable[[Value], bool]:
        c, count, patterns = self._context, len(known), self._fitting(action, known)
        if len(patterns) == 1 and patterns[0][count] is OPEN:
            onward = c.link.tests(action).onward[count + 1]
            return partial(onward, c, self._offer.player, patterns[0], *known)
        return lambda value: self.can_complete(action, (*known, value))


def require_legal(c: Context, act: Act) -> None:
    """Raises `Refusal`, having changed nothing, unless the action is legal."""
    aside = c.for_tests()
    try:
        legal = aside.link.tests(act.action).onward[0](aside, None, act.arguments)
    except RuleError:
        if aside is not c:  # Again on the record, so that the trace shows what led to the error.
            c.open(c.link.legality(act.action).site, act.arguments)
            retrace(c, act.action, act.arguments)
        raise
    if aside is not c:
        c.absorb(aside)
    if not legal:
        raise explain_refusal(c, act)


def insist(c: Context, site: Site, arguments: Arguments) -> None:
    """An action that the rules themselves `do` must be legal."""
    try:
        require_legal(c, Act(site.subject, arguments))
    except Refusal as refusal:
        suggestion = "test the conditions before `do`, or `offer` the action"
        message = refusal.diagnostics[0].message + quoting(refusal.sections[-1].prose)
        raise RuleError("refused", message, site.span, suggestion, refusal.sections) from None


def retrace(c: Context, action: Routine, arguments: Arguments) -> None:
    """Tests an action again, for the citations and the trace of why it is legal."""
    if c.thorough:  # The menu has already cited all that it tested.
        return
    legality = c.link.legality(action)
    for count in range(len(arguments) + 1):
        known = arguments[:count]
        if legality.player and legality.player_needs == count:
            legality.player(c, *known)
        if forbids := legality.forbids[count]:
            forbids(c, *known)
        if count < len(arguments):
            value = arguments[count]
            c.focus = Focus(value, legality.searches[count]) if isinstance(value, Place) else None
            legality.lists[count](c, *known)
            c.focus = None


def check_invariants(c: Context) -> None:
    plain = c if c.link.mode is Mode.PLAIN else c.in_mode(Mode.PLAIN)
    plain.link.invariants()(plain)
    c.fuel = plain.fuel
