"""The moves of a REPL so far: undoing them, and making them again under rules that have changed."""

from __future__ import annotations

from hexlex.analysis.causes import Cause, last_write
from hexlex.checker.types import Field
from hexlex.cli.repl.moments import Answer, Moment, Move, Opening, SetState, Start
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Value
from hexlex.loading.ruleset import LoadedRuleset


class History:
    def __init__(self, ruleset: LoadedRuleset, opening: Opening) -> None:
        self.opening = opening
        self._first = opening.moment(ruleset)
        self._made: list[tuple[Move, Moment]] = []
        # What a reload could not make again. The next one tries, unless something is done first.
        self.waiting: list[Move] = []

    @property
    def now(self) -> Moment:
        return self._made[-1][1] if self._made else self._first

    @property
    def moves(self) -> list[Move]:
        return [move for move, _ in self._made]

    def make(self, move: Move) -> None:
        self.add(move, move.make(self.now))

    def add(self, move: Move, after: Moment) -> None:
        self._made.append((move, after))
        self.waiting = []

    def origin_of(self, field: Field, key: Value) -> Cause | Move | None:
        """The step of a call that last wrote a value, or else the `set` line that changed it."""
        moments, searched = [self._first, *(moment for _, moment in self._made)], None
        for (move, after), before in zip(self._made[::-1], moments[-2::-1], strict=True):
            if isinstance(move, Start):
                break
            if isinstance(move, SetState):
                if before.position.state.read(field, key) != after.position.state.read(field, key):
                    return move
            elif after.call and after.call.question is not searched:
                searched = after.call.question
                if cause := last_write(after.call.session, field, key):
                    return cause
        return None

    def undo(self) -> Move:
        if not self._made:
            raise error("no-undo", "there is nothing to undo", None, "")
        self.waiting = []
        return self._made.pop()[0]

    def cancel(self) -> Move:
        """Undoes the call that is waiting for an answer."""
        if not self.now.request:
            raise error("no-undo", "no call is waiting", None, "`undo` takes back what is done")
        move = self.undo()
        while isinstance(move, Answer):
            move = self.undo()
        return move

    def again(self, ruleset: LoadedRuleset) -> tuple[History, HexlexError | None]:
        """The same moves under these rules, as far as they go, and why they went no further."""
        other, moves = History(ruleset, self.opening), [*self.moves, *self.waiting]
        for index, move in enumerate(moves):
            try:
                other.make(move)
            except HexlexError as failure:
                other.waiting = moves[index:]
                return other, failure
        return other, None
