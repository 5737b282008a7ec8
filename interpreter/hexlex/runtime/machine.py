"""The one machine: it runs until it needs a die, a draw or a decision, and stops with that request.

Its situation is its state, its stack of frames and its request, all plain data. The citations,
trace, notes and budget travel beside that, and are no part of what `key` compares.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable
from typing import NamedTuple

from hexlex.checker import ir, types
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Value
from hexlex.runtime import answer_checks
from hexlex.runtime.answer_checks import BadAnswerError
from hexlex.runtime.context import Context
from hexlex.runtime.legality.actions import require_legal
from hexlex.runtime.legality.menu import Menu, first_possible, rest_on_having_none
from hexlex.runtime.legality.refusals import explain_refusal
from hexlex.runtime.linkage import (
    CALL,
    NEXT_BODY,
    OFFER,
    PICK,
    RETURN,
    ROLL,
    STEPS_A_CALL,
    VICTORY,
    Link,
    Mode,
    entry_name,
)
from hexlex.runtime.requests import (
    PASS,
    Act,
    Choose,
    ChooseSome,
    Draw,
    Offer,
    Request,
    Roll,
    Summary,
)
from hexlex.runtime.sites import SiteKind
from hexlex.runtime.state import State
from hexlex.runtime.subsets.search import SubsetSearch
from hexlex.runtime.support.faults import DeadEndError, fault
from hexlex.runtime.support.library import SHORT_LIST

__all__ = ["BadAnswerError", "Frame", "Machine"]

Frame = tuple[str, tuple[Value, ...]]
_NOTHING = object()
# A member of an enum is slow to look up.
_PLAIN, _CITED, _TAIL = Mode.PLAIN, Mode.CITED, SiteKind.TAIL


class Within(NamedTuple):
    """Where a run stands: in one `body` of so many `bodies`, or past its latest `together`."""

    block: int = 0  # How many blocks it has entered.
    body: int | None = None
    bodies: int = 0


class Excerpt(NamedTuple):
    """Tells a run to enter only some bodies of one block, and to stop at the end of the last."""

    block: int
    bodies: tuple[int, ...]


class Machine:
    """One run of the rules, paused at a request or finished.

    With `ask_forced` it also stops at choices with one answer, so that they can be named.
    """

    def __init__(self, link: Link, state: State, *, ask_forced: bool = False) -> None:
        self.context = Context(link, state.copy())
        self.state.touched = None  # It may have run under rules that watch other fields.
        self.request: Request | None = None
        self.result: Value = None
        self.victory: tuple[Value] | None = None  # The winner, or None for a draw, once it is over.
        self.earlier_steps = 0  # The work done before the budget was last renewed.
        self._ask_forced = ask_forced
        # For those who explore every outcome: the procedures to stop at rather than enter, and
        # whether a call that ends a procedure takes its frame's place, so that re-rolls merge.
        self.summarised: Collection[str] = ()
        self.merges_tails = False
        self.within = Within()
        self.excerpt: Excerpt | None = None
        self.vouched: Value = _NOTHING  # An answer that is known to fit, and so is not tested.
        self._result_is_doubtful = False
        self._stack: list[Frame] = []
        self._menu: Menu | None = None

    @property
    def state(self) -> State:
        return self.context.state

    @property
    def steps(self) -> int:
        return self.earlier_steps + self.context.limits.steps - self.context.fuel

    def copy(self, mode: Mode | None = None) -> Machine:
        """An independent machine in the same situation. In another mode its trace starts empty."""
        old, twin = self.context, object.__new__(Machine)
        twin.context = new = Context(
            old.link if mode is None else old.link.in_mode(mode), old.state.copy()
        )
        twin.request, twin.result, twin.victory = self.request, self.result, self.victory
        twin.earlier_steps, twin._ask_forced = self.earlier_steps, self._ask_forced
        twin.summarised, twin.merges_tails = self.summarised, self.merges_tails
        twin.within, twin.excerpt = self.within, self.excerpt
        twin._result_is_doubtful = self._result_is_doubtful
        twin._stack, twin._menu, twin.vouched = self._stack.copy(), None, _NOTHING
        if type(self) is not Machine:  # `vars` would slow every later use of a machine.
            vars(twin).update(vars(self) | vars(twin))
        new.cited, new.notes, new.thorough = old.cited, old.notes.copy(), old.thorough
        if old.events is not None and new.events is not None:
            new.events = old.events.copy()
        return twin

    def live_locals(self) -> dict[str, Value]:
        """Those of the procedure that is asking, by their compiled names."""
        return self._locals(*self._stack[-1])

    def _locals(self, block: str, known: tuple[Value, ...]) -> dict[str, Value]:
        variables = self.context.link.function(block).__code__.co_varnames[3:]
        return dict(zip([each for each in variables if each != "V"], known, strict=False))

    def key(self, base: State | None = None) -> Hashable:
        return self.state.key(base), tuple(self._stack), self.request, self.result, self.victory

    # ---- Starting

    def evaluate(
        self, expression: ir.Expression, known: dict[ir.Local, Value] | None = None
    ) -> Value:
        known = known or {}
        function = self.context.link.compile(expression, list(known))
        try:
            return function(self._refuelled(), *known.values())
        except RecursionError:
            raise self._too_deep() from None

    def call(self, routine: Routine, arguments: tuple[Value, ...]) -> None:
        """Starts a procedure or an action. An illegal one raises `Refusal`, changing nothing."""
        assert self.request is None
        c = self._refuelled()
        try:
            if routine.category == "action":
                require_legal(c, Act(routine, arguments))
            self._stack.clear()
            self.result = None
            self._result_is_doubtful = bool(routine.result and types.is_doubtful(routine.result))
            self._run(entry_name(routine), arguments, None)
        except RecursionError:
            raise self._too_deep() from None

    def _refuelled(self) -> Context:
        c = self.context
        if self._menu and self._menu.context is not c:
            c.absorb(self._menu.context)
        steps = c.limits.steps
        self.earlier_steps += steps - c.fuel
        c.fuel, c.depth, c.focus = steps, 0, None
        return c

    def _too_deep(self) -> HexlexError:
        return self.context.limits.exceeded("call_depth", "calls are nested too deeply", None)

    def _run(self, block: str, known: tuple[Value, ...], outcome: Value) -> None:
        c, stack = self.context, self._stack
        names = c.link.names
        self.vouched = _NOTHING
        while True:
            try:
                step, detail, block, known = names[block](c, outcome, known)
            except KeyError:
                if block in names:
                    raise
                c.link.function(block)  # It is compiled when it is first needed.
                continue
            if step >= ROLL:
                try:
                    if step == OFFER:
                        settled = self._open_offer(detail)
                    elif (step == PICK and 1 < len(detail.options) <= SHORT_LIST) or (
                        step == ROLL and 0 < detail.count <= c.limits.dice
                    ):
                        break
                    else:
                        settled = self._answer_unasked(detail)
                except DeadEndError as dead_end:
                    dead_end.there = Context(c.link, c.state.copy()), self._locals(block, known)
                    raise
                if not settled:
                    break
                outcome = settled[0]
            elif step == RETURN:
                if not stack:
                    self.result = c.settled(detail) if self._result_is_doubtful else detail
                    return
                outcome = detail
                block, known = stack.pop()
            elif step == CALL:
                stack.append((block, known))
                block, known, site = detail
                if block in self.summarised:
                    self.request = Summary(site, site.subject, known)
                    return
                if self.merges_tails and site.kind is _TAIL:
                    stack.pop()
                c.fuel -= STEPS_A_CALL
                if len(stack) > c.limits.call_depth:
                    raise c.too_deep(site.name, site.span)
                if c.fuel < 0:
                    raise c.out_of_steps(site)
            elif step == VICTORY:
                stack.clear()
                self.victory = (detail,)
                return
            elif step == NEXT_BODY:
                if not self._enter_next_body(*detail):
                    return
                outcome = self.within.body
        stack.append((block, known))
        self.request = detail

    def _enter_next_body(self, ended: int | None, bodies: int) -> bool:
        """False at the end of an excerpt, which leaves the state as its last body had it."""
        block = self.within.block + (ended is None)
        body = 0 if ended is None else ended + 1
        if self.excerpt and self.excerpt.block == block:
            left = self.excerpt.bodies[
                0 if ended is None else self.excerpt.bodies.index(ended) + 1 :
            ]
            self.within = Within(block, left[0] if left else bodies, bodies)
            return bool(left)
        self.within = Within(block, body, bodies) if body < bodies else Within(block)
        return True

    def _answer_unasked(self, request: Draw | Choose | ChooseSome | Roll) -> tuple[Value] | None:
        """The outcome of a roll of no dice, or of a draw or a choice that needs no one."""
        c = self.context
        if isinstance(request, Roll):
            if request.count:
                what = f"this would roll {request.count:,} dice"
                raise c.limits.exceeded("dice", what, request.site.span)
            return (self._accept(request, ()),)
        c.fuel -= (count := len(request.options))
        if c.fuel < 0:
            raise c.out_of_steps(request.site)
        if type(request) is ChooseSome:
            if request.where:
                SubsetSearch(c, request).require_one()
        elif not count:
            verb = "draw" if isinstance(request, Draw) else "choose"
            message = f"there is nothing to {verb} `{request.site.name}` from"
            raise fault(request.site, "no-options", message, "test for an empty list first")
        if count > 1 or self._ask_forced or (forced := request.forced) is None:
            return None
        return (self._accept(request, forced[0]),)

    def _open_offer(self, offer: Offer) -> tuple[Value] | None:
        c = self.context
        aside = c if c.link.mode is (_CITED if c.thorough else _PLAIN) else c.for_tests()
        first = first_possible(aside, offer)
        if aside is not c:
            c.absorb(aside)
        if first is not None:
            self._menu = Menu(aside, offer, first)
            return None
        rest_on_having_none(c, offer)
        if not offer.may_pass:
            raise DeadEndError(offer, within=self.within)
        secrets = c.link.active_rules.secrets
        if secrets and self._ask_forced and secrets.is_discreet(offer.site.subject):
            self._menu = Menu(aside, offer)  # To go on unasked would show that they cannot act.
            return None
        return (PASS,)

    # ---- Answering

    @property
    def menu(self) -> Menu:
        """The legal actions of the pending offer."""
        assert isinstance(self.request, Offer)
        c = self._refuelled()
        if self._menu is None:
            self._menu = Menu(c.for_tests(), self.request)
        return self._menu

    def why_not(self, act: Act) -> HexlexError:
        """Why the pending offer has no legal action that starts with these arguments."""
        offer = self.request
        assert isinstance(offer, Offer)
        if not self.menu.is_offered(act):
            return answer_checks.not_on_offer(offer, act)
        return explain_refusal(self.context, act, offer.player)

    def answer(self, answer: Value) -> None:
        """Runs on to the next request. `BadAnswerError` and `Refusal` change nothing."""
        request, c = self.request, self._refuelled()
        assert request
        try:
            if answer is not self.vouched:
                answer = self._checked(request, answer)
            self.request = self._menu = None
            block, known = self._stack.pop()
            if c.events is not None:
                answer = self._accept(request, answer)
            elif type(request) is Roll:
                answer = request.outcome(answer)
            self._run(block, known, answer)
        except RecursionError:
            raise self._too_deep() from None

    def restore(self, state: State, frames: tuple[Frame, ...], request: Request) -> None:
        """Goes back to a situation that it was in. This is far quicker than keeping copies."""
        c = self.context
        if not c.state.is_copy_of(state):
            c.state = state.copy()
            c.columns = c.state.columns
        if c.notes:
            c.notes.clear()
        self._stack[:], self.vouched = frames, _NOTHING
        self.request, self._menu, self.result, self.victory = request, None, None, None

    def resume(self, outcome: Value) -> None:
        """Runs on with an outcome of chance, taken on trust."""
        self._refuelled()
        self.request = None
        block, known = self._stack.pop()
        try:
            self._run(block, known, outcome)
        except RecursionError:
            raise self._too_deep() from None

    def frames(self) -> tuple[Frame, ...]:
        return tuple(self._stack)

    def _accept(self, request: Request, answer: Value) -> Value:
        outcome = request.outcome(answer)
        if self.context.events is not None:
            self.context.leaf(request.site, (request, answer), outcome)
        return outcome

    def _checked(self, request: Request, answer: Value) -> Value:
        if type(request) is Choose or type(request) is Draw:
            return answer_checks.option(self.context, request, answer)
        if type(request) is Roll:
            return answer_checks.faces(request, answer)
        if type(request) is ChooseSome:
            return answer_checks.subset(self.context, request, answer)
        assert isinstance(request, Offer)
        if answer is PASS:
            if not request.may_pass:
                raise answer_checks.may_not_pass(self.context, request, self.live_locals())
        elif not self.menu.is_legal(answer):
            raise self.why_not(answer)
        if self._menu and self._menu.context is not self.context:
            self.context.absorb(self._menu.context)
        return answer
