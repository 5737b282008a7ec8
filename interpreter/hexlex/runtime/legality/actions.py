"""Whether an action is legal, and which actions are, asked a parameter at a time."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, takewhile

from hexlex.checker.model import Routine
from hexlex.core.values import Place, Value
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.focus import Focus
from hexlex.runtime.legality.refusals import Refusal, explain_refusal
from hexlex.runtime.linkage import Legality, Mode
from hexlex.runtime.requests import OPEN, Act, Offer
from hexlex.runtime.sites import Site

Arguments = tuple[Value, ...]


class _Opening:
    """Some first arguments of an action that have passed their tests, and what is known beyond."""

    __slots__ = ("completes", "known", "longer", "values")

    def __init__(self, known: Arguments) -> None:
        self.known = known
        self.values: Arguments | None = None
        self.longer: dict[Value, _Opening | None] = {}
        self.completes: dict[Arguments, bool] = {}


class Menu:
    """Questions about legality in one unchanging state, so no test is made twice."""

    def __init__(self, context: Context, offer: Offer | None = None) -> None:
        self._context = context.in_mode(Mode.CITED if context.thorough else Mode.PLAIN)
        self._offer = offer
        self._paid_to = context.fuel
        self._roots: dict[Routine, tuple[Legality, _Opening | None]] = {}

    def settle(self, context: Context) -> None:
        """Charges a run for the questions asked so far."""
        context.fuel = self._paid_to = self._context.fuel
        context.cited |= self._context.cited

    def refuel(self) -> int:
        """Gives the steps that no run has been charged for."""
        c = self._context
        unpaid = self._paid_to - c.fuel
        c.fuel = self._paid_to = c.limits.steps
        c.depth = 0
        return unpaid

    def _tested(self, legality: Legality, known: Arguments) -> _Opening | None:
        """Makes the tests that become possible with the last of the known arguments."""
        c, count = self._context, len(known)
        c.fuel -= legality.steps
        if c.fuel < 0:
            raise c.out_of_steps(legality.site)
        if legality.player_needs == count and legality.player:
            owner = legality.player(c, *known)
            if self._offer and owner is not self._offer.player:
                return None
        forbids = legality.forbids[count]
        return None if forbids and forbids(c, *known) else _Opening(known)

    def _values(self, legality: Legality, opening: _Opening) -> Arguments:
        if opening.values is None:
            opening.values = legality.lists[len(opening.known)](self._context, *opening.known)
        return opening.values

    def _find(self, action: Routine, known: Arguments) -> tuple[Legality, _Opening | None]:
        if action not in self._roots:
            legality = self._context.link.legality(action)
            self._roots[action] = legality, self._tested(legality, ())
        legality, opening = self._roots[action]
        for value in known:
            if opening is None:
                break
            if value not in opening.longer:
                listed = value in self._values(legality, opening)
                opening.longer[value] = (
                    self._tested(legality, (*opening.known, value)) if listed else None
                )
            opening = opening.longer[value]
        return legality, opening

    def _completes(self, legality: Legality, opening: _Opening, wanted: Arguments) -> bool:
        """Whether it leads to a legal action that fits `wanted`, whose arguments may be `OPEN`."""
        count = len(opening.known)
        if count == len(wanted):
            return True
        if wanted not in opening.completes:
            values, fixed, longer = self._values(legality, opening), wanted[count], opening.longer
            if fixed is not OPEN:
                values = (fixed,) if fixed in values else ()
            found = False
            for value in values:
                if value not in longer:
                    longer[value] = self._tested(legality, (*opening.known, value))
                if (following := longer[value]) and self._completes(legality, following, wanted):
                    found = True
                    break
            opening.completes[wanted] = found
        return opening.completes[wanted]

    def _fitting(self, action: Routine, known: Arguments) -> list[Arguments]:
        """The arguments of the offered acts that these first ones fit."""
        assert self._offer
        fitting = []
        for act in self._offer.acts:
            if act.action is action:
                for index, value in enumerate(known):
                    if (fixed := act.arguments[index]) is not OPEN and fixed != value:
                        break
                else:
                    fitting.append(act.arguments)
        return fitting

    def is_offered(self, act: Act) -> bool:
        return bool(self._fitting(act.action, act.arguments))

    def is_open(self, action: Routine) -> bool:
        """Whether the action passes the tests that need no argument."""
        return self._find(action, ())[1] is not None

    def is_legal(self, act: Act) -> bool:
        return self._find(act.action, act.arguments)[1] is not None

    def can_complete(self, action: Routine, known: Arguments = ()) -> bool:
        for wanted in self._fitting(action, known):
            legality, opening = self._find(action, known)
            if opening and self._completes(legality, opening, wanted):
                return True
        return False

    def beginnings(self, action: Routine) -> list[Arguments]:
        """The first arguments that the offer fixes, up to one that it leaves to the player."""
        fixed = (takewhile(lambda each: each is not OPEN, act) for act in self._fitting(action, ()))
        return list(dict.fromkeys(map(tuple, fixed)))

    def given(self, action: Routine, known: Arguments) -> tuple[Value] | None:
        """The next argument, if it is no choice: the offer fixes it, or it is the player."""
        assert self._offer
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
        assert self._offer
        return list({act.action: None for act in self._offer.acts})

    def actions(self) -> Iterator[Routine]:
        """The offered actions that the player can take in some way."""
        return filter(self.can_complete, self.offered())

    def candidates(self, action: Routine, known: Arguments) -> Arguments:
        """The list of the next parameter, after arguments that can be completed."""
        legality, opening = self._find(action, known)
        return tuple(dict.fromkeys(self._values(legality, opening))) if opening else ()

    def options(self, action: Routine, known: Arguments) -> Iterator[Value]:
        """The values of the next parameter that lead to a legal action."""
        candidates = self.candidates(action, known)
        return (value for value in candidates if self.can_complete(action, (*known, value)))


def require_legal(c: Context, act: Act) -> None:
    """Raises `Refusal`, having changed nothing, unless the action is legal."""
    menu = Menu(c)
    try:
        legal = menu.is_legal(act)
    except RuleError:
        # Again on the record, so that the trace shows what led to the error.
        c.open(c.link.legality(act.action).site, act.arguments)
        retrace(c, act.action, act.arguments)
        raise
    menu.settle(c)
    if not legal:
        raise explain_refusal(c, act)


def insist(c: Context, site: Site, arguments: Arguments) -> None:
    """An action that the rules themselves `do` must be legal."""
    try:
        require_legal(c, Act(site.subject, arguments))
    except Refusal as refusal:
        suggestion = "test the conditions before `do`, or `offer` the action"
        failure = RuleError(
            "refused", refusal.diagnostics[0].message, site.span, suggestion, refusal.sections
        )
        raise failure from None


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
    plain = c.in_mode(Mode.PLAIN)
    plain.link.invariants()(plain)
    c.fuel = plain.fuel
