"""The answers that players give to an open `together` before the machine has come to their bodies.

The game itself always takes the bodies in the list's order, so its steps, its dice and its record
are the same whoever answers first. A later body is played in a *branch*: a copy of the game whose
machine enters that body alone. When the game comes to the body, it takes the branch's answers.

A player's own picture of the game is such a copy too, of only the bodies that have asked them. It
has never been given what the others have sealed, so nothing that reads it can tell.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.values import Value
from hexlex.game.answers import plain_answer, read_plain_answer
from hexlex.game.game import Game, Step
from hexlex.game.records.reader import HeldAnswers
from hexlex.runtime.machine import Excerpt
from hexlex.runtime.requests import Decision, Request

if TYPE_CHECKING:
    from hexlex.game.session import Session


class OpenBlock:
    """The `together` that a game is in. `seat` makes a session of a branch."""

    def __init__(self, game: Game, seat: Callable[[Game], Session]) -> None:
        self._game, self._seat = game, seat
        self.number, _, self._bodies = game.machine.within
        #: How many steps had been played when it began.
        self.opened = game.steps_before_block()
        self._branches: dict[int, Session] = {}
        self._pictures: dict[Value, tuple[tuple[int, ...], Game]] = {}
        #: Each player's side of the table, with how the block stood when it was last made.
        self.sides: dict[Value, tuple[object, Session]] = {}
        self._before = game.copy()
        self._before.rewind(max(self.opened - 1, 0))
        self._opening = game.steps[self.opened - 1 : self.opened]

    def copy(self, game: Game) -> OpenBlock:
        """For a copy of the game."""
        twin = object.__new__(OpenBlock)
        vars(twin).update(vars(self), _game=game, _pictures={}, sides={})
        twin._branches = {body: each.copy() for body, each in self._branches.items()}
        return twin

    @property
    def is_open(self) -> bool:
        within, opening = self._game.machine.within, self._game.steps[self.opened - 1 : self.opened]
        return within.block == self.number and within.body is not None and opening == self._opening

    @property
    def standing(self) -> object:
        """It is equal for as long as no body has had an answer or lost one."""
        return self._game.steps[-1:], [each.steps[-1:] for each in self._branches.values()]

    @property
    def _current(self) -> int:
        return self._game.machine.within.body or 0

    def _excerpt(self, bodies: tuple[int, ...]) -> Game:
        answers = [each.answer for each in self._opening]
        return self._before.with_excerpt(Excerpt(self.number, bodies), answers)

    # ---- Branches

    def _branch(self, body: int) -> Session:
        if body not in self._branches:
            self._branches[body] = self._seat(self._excerpt((body,)))
        return self._branches[body]

    def later(self) -> Iterator[Session]:
        """The branches of the bodies that the game has yet to come to."""
        return map(self._branch, range(self._current + 1, self._bodies))

    def next_answer(self) -> tuple[Value] | None:
        """The one that the game's own request has already had."""
        game, branch = self._game, self._branches.get(self._current)
        if branch and game.body and game.request:
            at = self.opened + len(game.steps) - game.body.steps
            if at < len(branch.steps):
                return (branch.steps[at].answer,)
            del self._branches[self._current]
        return None

    def held(self, *, everything: bool = False) -> HeldAnswers:
        """As a record keeps them. `everything` has those too that the game is to go back before."""
        return {
            (self.number, body): [plain_answer(step.answer) for step in each.steps[self.opened :]]
            for body, each in self._branches.items()
            if everything or body >= self._current
        }

    def take_up(self, held: HeldAnswers) -> Iterator[Diagnostic]:
        """Gives a record's answers again, and warns of those that the rules no longer allow."""
        for (block, body), answers in held.items():
            if block == self.number and self._current <= body < self._bodies:
                game = self._branch(body).game
                try:
                    for each in answers:
                        game.answer(read_plain_answer(each, game.waiting_machine(), None))
                except HexlexError:
                    message = "a sealed answer does not fit the rules, and is asked for again"
                    yield Diagnostic("sealed-answer", message, None, "", "warning")

    # ---- Going back

    def last_decision(self, player: Value) -> tuple[int, int] | None:
        """The body and the place in it of a player's last decision, if no other has followed."""
        for body, steps in reversed(self._steps().items()):
            own = [
                at for at, each in enumerate(steps) if _asks(each.request, player) and each.is_free
            ]
            if own:
                stands = any(not each.request.forced for each in steps[own[-1] + 1 :])
                return None if stands else (body, own[-1])
        return None

    def take_back(self, body: int, kept: int) -> int:
        """Cuts one body's steps, and spares the others'. Gives how many the game must keep."""
        steps = self._steps()
        if body > self._current:
            self.drop_reached()
            self._branches[body].rewind(self.opened + kept)
            return len(self._game.steps)
        for later in range(body + 1, self._current + 1):
            self._branches[later] = branch = self._seat(self._excerpt((later,)))
            for step in steps.get(later, ()):
                branch.game.answer(step.answer)
        self._branches = {n: each for n, each in self._branches.items() if n > body}
        return self.opened + sum(len(steps.get(each, ())) for each in range(body)) + kept

    def drop_reached(self) -> None:
        """Before a rewind, which must not bring back the answers that it takes away."""
        self._branches = {n: each for n, each in self._branches.items() if n > self._current}

    # ---- What a player knows

    def _steps(self) -> dict[int, list[Step]]:
        """Those of each body that has any, in order."""
        found: dict[int, list[Step]] = {}
        for step in self._game.steps[self.opened :]:
            found.setdefault(step.within.body or 0, []).append(step)
        for body, branch in sorted(self._branches.items()):
            if body > self._current:
                found[body] = list(branch.steps[self.opened :])
        return found

    def _waits(self, body: int) -> Request | None:
        """What a body is asking. A fault in it counts as a request that nobody can answer."""
        if body < self._current:
            return None
        game = self._game if body == self._current else self._branches[body].game
        return game.machine.request or (game.steps[-1].request if game.fault else None)

    def known_to(self, player: Value) -> Game:
        """The game with only the bodies that have asked a player, up to others' later decisions.

        The body that is asking them comes last, so that its state is the one that they see.
        """
        steps = {self._current: list[Step]()} | self._steps()
        asking = (n for n in sorted(steps) if self._is_asking(n, player))
        own = {n: _part_known(each, player) for n, each in sorted(steps.items())}
        own = {body: each for body, each in own.items() if each}
        last = next(asking, None)
        if last is not None:
            own[last] = steps[last]
        elif own:
            last = max(own)
        whole = [n for n in own if n != last and own[n] == steps[n] and not self._waits(n)]
        bodies = (*whole, last) if last is not None else ()
        return self._picture(player, bodies, [step.answer for n in bodies for step in own[n]])

    def _is_asking(self, body: int, player: Value) -> bool:
        if body < self._current:
            return False
        game = self._game if body == self._current else self._branches[body].game
        return _asks(game.request, player)

    def _picture(self, player: Value, bodies: tuple[int, ...], answers: list[Value]) -> Game:
        """It is the same object for as long as it only goes forward."""
        before, game = self._pictures.get(player, (None, None))
        given = [each.answer for each in game.steps[self.opened :]] if game else []
        if not game or before != bodies or given != answers[: len(given)]:
            game, given = self._excerpt(bodies), []
            self._pictures[player] = bodies, game
        for answer in answers[len(given) :]:
            game.answer(answer)
        return game


def fill_in(known: Game, seat: Callable[[Game], Session], random: Random) -> Session:
    """A whole game that waits where a player's picture does. The others have answered at random."""
    opened, block, before = known.steps_before_block(), known.machine.within.block, known.copy()
    before.rewind(max(opened - 1, 0))
    game = before.with_excerpt(None, [each.answer for each in known.steps[opened - 1 : opened]])
    session, steps = seat(game), known.steps[opened:]
    asking = known.body.body if known.body and known.request else None
    last = max([each.within.body or 0 for each in steps], default=0) if asking is None else asking
    for body in range(last + 1):
        for step in steps:
            if step.within.body == body and game.request:
                game.answer(step.answer)
        while body != last and game.machine.within[:2] == (block, body) and session.prompt:
            session.answer(session.prompt.random_answer(random), at_random=True)
    return session


def _asks(request: Request | None, player: Value) -> bool:
    return isinstance(request, Decision) and request.player is player


def _part_known(steps: Sequence[Step], player: Value) -> list[Step]:
    """Up to the player's last answer, and on from there until another is asked."""
    own = [at for at, each in enumerate(steps) if _asks(each.request, player)]
    if not own:
        return []
    others = (at for at in range(own[-1] + 1, len(steps)) if not steps[at].is_chance)
    return list(steps[: next(others, len(steps))])
