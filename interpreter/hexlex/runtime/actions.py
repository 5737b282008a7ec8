"""Whether an action is legal, and which actions are, asked a parameter at a time."""

from __future__ import annotations

from collections.abc import Iterator

from hexlex.checker.model import Routine
from hexlex.core.values import Place, Value
from hexlex.runtime.compiler.legality import Legality
from hexlex.runtime.context import Context, Mode, RuleError
from hexlex.runtime.refusals import Refusal, explain_refusal
from hexlex.runtime.requests import OPEN, Act, Offer
from hexlex.runtime.searches import Focus
from hexlex.runtime.trace import Site

Arguments = tuple[Value, ...]


class Menu:
    """Questions about legality in one unchanging state. Their working is not cited."""

    def __init__(self, context: Context, offer: Offer | None = None) -> None:
        self._context = context.in_mode(Mode.CITED if context.thorough else Mode.PLAIN)
        self._offer = offer
        self._lists: dict[tuple[Routine, Arguments], Arguments] = {}

    def settle(self, context: Context) -> None:
        """Charges a run for the questions asked so far."""
        context.fuel = self._context.fuel
        context.cited |= self._context.cited

    def refuel(self) -> None:
        self._context.fuel, self._context.depth = self._context.limits.steps, 0

    def _passes(self, legality: Legality, known: Arguments) -> bool:
        """The tests that become possible with the last of the known arguments."""
        c, player = self._context, legality.player
        if player and legality.player_needs == len(known):
            owner = player(c, *known)
            if self._offer and owner is not self._offer.player:
                return False
        forbids = legality.forbids[len(known)]
        return not (forbids and forbids(c, *known))

    def _list(self, action: Routine, legality: Legality, known: Arguments) -> Arguments:
        if (action, known) not in self._lists:
            self._lists[action, known] = legality.lists[len(known)](self._context, *known)
        return self._lists[action, known]

    def _completes(self, act: Act, known: Arguments = ()) -> bool:
        """Whether a legal action fits `act`, given that all but the last of `known` passed."""
        legality = self._context.link.legality(act.action)
        if self._offer:
            self._context.spend(10, self._offer.site)
        if not self._passes(legality, known):
            return False
        if len(known) == len(act.arguments):
            return True
        values, fixed = self._list(act.action, legality, known), act.arguments[len(known)]
        if fixed is not OPEN:
            return fixed in values and self._completes(act, (*known, fixed))
        return any(self._completes(act, (*known, value)) for value in values)

    def _narrowed(self, action: Routine, known: Arguments) -> Iterator[Act]:
        """The offered acts that these first arguments fit, with them filled in."""
        assert self._offer
        for act in self._offer.acts:
            pairs = zip(act.arguments, known, strict=False)
            if act.action is action and all(
                fixed is OPEN or fixed == value for fixed, value in pairs
            ):
                yield Act(action, (*known, *act.arguments[len(known) :]))

    def is_offered(self, act: Act) -> bool:
        return any(self._narrowed(act.action, act.arguments))

    def is_open(self, action: Routine) -> bool:
        """Whether the action passes the tests that need no argument."""
        return self._passes(self._context.link.legality(action), ())

    def is_legal(self, act: Act) -> bool:
        return self._completes(act)

    def can_complete(self, action: Routine, known: Arguments = ()) -> bool:
        return any(map(self._completes, self._narrowed(action, known)))

    def offered(self) -> list[Routine]:
        assert self._offer
        return list(dict.fromkeys(act.action for act in self._offer.acts))

    def actions(self) -> Iterator[Routine]:
        """The offered actions that the player can take in some way."""
        return filter(self.can_complete, self.offered())

    def candidates(self, action: Routine, known: Arguments) -> Arguments:
        """The list of the next parameter, after arguments that can be completed."""
        legality = self._context.link.legality(action)
        return tuple(dict.fromkeys(self._list(action, legality, known)))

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
        definition = c.link.legality(act.action).definition
        c.open(
            Site("action", act.action.name, definition.span, definition.section, act.action),
            act.arguments,
        )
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
    legality = c.link.legality(action)
    for count in range(0 if c.thorough else len(arguments) + 1):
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
