"""A viewer's own request, in the terms of their own world.

The true rules say what is legal. Why something is not is worked out from what the viewer sees.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from random import Random
from typing import TypeVar, cast

from hexlex.checker.model import Routine
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Value
from hexlex.game.chance import random_answer
from hexlex.game.game import Game
from hexlex.game.knowledge.veiling import Renaming
from hexlex.game.prompts import Prompt
from hexlex.loading.position import Position
from hexlex.runtime.answer_checks import bad_answer, refused_in_view
from hexlex.runtime.context import Context
from hexlex.runtime.legality.menu import Arguments, Menu
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import PASS, Act, ChooseSome, Decision, Offer, Request
from hexlex.runtime.secrets import needs_a_secret

T = TypeVar("T")


def discreetly(failure: HexlexError) -> HexlexError:
    """A fault in the rules, without its words, which may hold secrets."""
    advice = "the referee's view, or `hexlex replay` of the record, says where and why"
    return error(failure.diagnostics[0].code, "the rules have met a fault", None, advice)


class _RenamedMenu:
    """The true menu, with the viewer's pieces going in and coming out."""

    def __init__(self, true: Machine, offer: Offer, renaming: Renaming) -> None:
        self._true, self._offer = true, offer
        self._shown, self._meant = renaming, renaming.inverse()

    def _ask(self, question: Callable[[Menu], T]) -> T:
        try:
            return question(self._true.menu)
        except HexlexError as failure:
            fault = discreetly(failure)
        raise fault

    def offered(self) -> list[Routine]:
        return self._true.menu.offered()

    def actions(self) -> Iterator[Routine]:
        return filter(self.can_complete, self.offered())

    def is_offered(self, act: Act) -> bool:
        return self._true.menu.is_offered(self._meant(act))

    def can_complete(self, action: Routine, known: Arguments = ()) -> bool:
        return self._ask(lambda menu: menu.can_complete(action, self._meant.key(known)))

    def options(self, action: Routine, known: Arguments) -> Iterator[Value]:
        true = self._ask(lambda menu: tuple(menu.options(action, self._meant.key(known))))
        shown: Arguments = self._shown(true)
        return iter(shown)

    def given(self, action: Routine, known: Arguments) -> tuple[Value] | None:
        given = self._ask(lambda menu: menu.given(action, self._meant.key(known)))
        return given and (self._shown(given[0]),)

    def filled(self, act: Act) -> Act:
        filled: Act = self._shown(self._ask(lambda menu: menu.filled(self._meant(act))))
        return filled

    def pick(self, random: Random) -> Value:
        """As `Menu.pick` does, but by the viewer's order, so that no secret has a part in it."""
        openings: list[Value] = [PASS] * self._offer.may_pass
        for action in self.actions():
            begun = self.filled(Act(action, ()))
            following = self.options(action, begun.arguments) if _is_short(begun) else None
            if following is None:
                openings.append(begun)
            else:
                openings += [Act(action, (*begun.arguments, each)) for each in following]
        act = random.choice(openings)
        while act is not PASS and _is_short(act):
            options = [*self.options(act.action, act.arguments)]
            act = Act(act.action, (*act.arguments, random.choice(options)))
        return act


def _is_short(act: Act) -> bool:
    return len(act.arguments) < len(act.action.parameters)


class _ViewersMachine(Machine):
    """It stands in the viewer's position, waiting for their request, and has no frames to run."""

    def __init__(self, position: Position, request: Request, menu: _RenamedMenu | None) -> None:
        super().__init__(position.program.link(position.world, Mode.PLAIN), position.state)
        self.request, self._renamed = request, menu

    @property
    def menu(self) -> Menu:
        return cast(Menu, self._renamed)

    def why_not(self, act: Act) -> HexlexError:
        offer = self.request
        assert isinstance(offer, Offer)
        try:
            own = Menu(Context(self.context.link, self.state), offer)
            if not (own.is_offered(act) and own.can_complete(act.action, act.arguments)):
                return super().why_not(act)
        except HexlexError as failure:
            if needs_a_secret(failure):
                why = failure.diagnostics[0].message.replace("this needs", "to say why needs", 1)
                return bad_answer(offer, f"`{act}` is not allowed; {why}", "take another action")
        message = f"`{act}` is not allowed; to say why needs a secret"
        return bad_answer(offer, message, "take another action")


class ViewersPrompt(Prompt):
    """`request` and `position` are the viewer's, and `renaming` leads to them from the truth."""

    __slots__ = ("_renaming", "_true")

    def __init__(
        self, game: Game, request: Request, position: Position, renaming: Renaming
    ) -> None:
        super().__init__(game, request)
        self._true, self._renaming = game.machine, renaming
        menu = _RenamedMenu(game.machine, request, renaming) if isinstance(request, Offer) else None
        self._machine = _ViewersMachine(position, request, menu)

    def random_answer(self, random: Random) -> Value:
        if isinstance(self.request, ChooseSome):
            return self._renaming(random_answer(self._true, random))
        return super().random_answer(random)

    def shown(self, value: Value) -> Value:
        return self._renaming(value)

    def meant(self, answer: Value) -> Value:
        """The answer with the true pieces."""
        return self._renaming.inverse()(answer)

    def refusal(self, answer: Value) -> HexlexError:
        """Of an answer that the true rules have refused."""
        request = self.request
        if isinstance(answer, Act):
            return self._machine.why_not(answer)
        assert isinstance(request, Decision)
        return refused_in_view(self._machine.context, request, answer)
