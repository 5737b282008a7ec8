"""Whole games that look the same to one player as the real one, to look ahead from."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Value
from hexlex.game.game import Game
from hexlex.game.knowledge.guessing.casting import Possible, match
from hexlex.game.knowledge.guessing.evidence import Attempt
from hexlex.game.knowledge.guessing.sampler import Guesswork, Sampler
from hexlex.game.knowledge.history import Knowledge
from hexlex.game.knowledge.labels import LabelGroup
from hexlex.game.knowledge.observer import Observer
from hexlex.game.knowledge.veiling import Renaming
from hexlex.game.session import Session
from hexlex.loading.position import Position
from hexlex.opponent.trial import Trial

Names = dict[Piece, str | int]  # What the player calls each piece: its name, or its label's number.


@dataclass(frozen=True)
class Guesses:
    """`game` is that of the first machine, whose answers `to_truth` puts in the real pieces."""

    game: Game
    machines: list[Trial]
    to_truth: Renaming


class Guesser:
    """The only part of the computer that touches the real game.

    Where there are secrets it keeps a few guessed games, and has each follow the real one.
    """

    def __init__(self, game: Game, player: Value) -> None:
        self.game, self._player = game, player
        self._session = Session(game, "")
        self._guesswork: Guesswork | None = None
        self._samplers: list[Sampler] = []

    @property
    def steps(self) -> int:
        """How many the player knows of."""
        return len(self._session.side_of(self._player).steps)

    def guesses(self, count: int, random: Random) -> Guesses | None:
        """None if no game was found that fits."""
        side = self._session.side_of(self._player)
        if not side.has_secrets:
            games = [_whole(side.game, random) for _ in range(count if side.game.body else 1)]
            machines = [Trial.of(each.machine) for each in games if each.request]
            return Guesses(games[0], machines, Renaming({})) if games[0].request else None
        knowledge = side.knowledge(self._player)
        attempts = self._attempts(knowledge, count, random)
        found = [
            (it.observer, game) for it in attempts if (game := _whole(it.game, random)).request
        ]
        found = [each for each in found if each[1].position.world is found[0][1].position.world]
        if not (found and self._guesswork):
            return None
        possible, first = self._guesswork.casting.so_far(), _names(found[0][0], Random(0))
        machines = []
        for observer, game in islice(cycle(found), count):
            machine, names = Trial.of(game.machine), _names(observer, Random(0))
            if len(machines) >= len(found):
                names = _recast(machine, observer, names, possible, random)
            machine.renaming = _between(first, names)
            machines.append(machine)
        return Guesses(found[0][1], machines, _between(first, _names(knowledge.now.after, random)))

    def _attempts(self, knowledge: Knowledge, count: int, random: Random) -> list[Attempt]:
        """Following a game is slow, so one guess will do where only identities are hidden."""
        self._guesswork = self._guesswork or Guesswork(knowledge)
        self._guesswork.turn_to(knowledge)
        hidden = knowledge.now.after.hidden
        wanted = 1 if all((None, key) in hidden for _, key in hidden) else count
        while len(self._samplers) < wanted:
            self._samplers.append(Sampler(self._guesswork, Random(random.random())))
        found = []
        for sampler in self._samplers[:wanted]:
            with suppress(HexlexError):
                found.append(sampler.attempt())
        return found


def _whole(game: Game, random: Random) -> Game:
    """In a `together`, with random answers in place of those that are sealed."""
    return Session(game, "").unsealed(random).game if game.body else game


def _recast(
    machine: Trial, observer: Observer, names: Names, possible: Possible, random: Random
) -> Names:
    """Lets unidentified pieces that look alike change places, as far as what was seen allows."""
    labels = {piece: name for piece, name in names.items() if isinstance(name, int)}
    alike: dict[Piece, list[Piece]] = {}
    for piece in labels:
        alike.setdefault(observer.veiler.piece(piece, observer.hidden, 1), []).append(piece)
    new: Names = {}
    for pieces in alike.values():
        group = LabelGroup(tuple(sorted(labels[each] for each in pieces)), tuple(pieces))
        new |= {it: number for number, it in (match(group, possible, {}, random) or {}).items()}
    swap, state, world = _between(names, names | new), machine.state.copy(), machine.context.world
    for piece in new:
        for field in world.kind_of[piece].fields.values():
            heir = swap(piece)
            if (
                field.changing
                and (field, piece) not in observer.hidden
                and str(field.owner) in heir.kinds
            ):
                state.write(field, heir, machine.state.read(field, piece))
    if request := machine.request:
        frames = tuple((block, swap.key(known)) for block, known in machine.frames())
        machine.restore(state, frames, request)
    return names | new


def guessed_start(position: Position, player: Value) -> Trial:
    """One guess at a game that is just beginning, which is always the same."""
    game = Game(position)
    guesses = Guesser(game, player).guesses(1, Random(0))
    is_of_use = guesses and guesses.game.position.world is position.world
    return guesses.machines[0] if guesses and is_of_use else Trial.of(game.machine)


def _names(observer: Observer, random: Random) -> Names:
    numbers = observer.labels.numbers(random)
    return {
        each: numbers[each] if (None, each) in observer.hidden else each.name
        for each in observer.start.world.pieces.values()
    }


def _between(one: Names, other: Names) -> Renaming:
    pieces = {name: piece for piece, name in other.items()}
    return Renaming({piece: pieces.get(name, piece) for piece, name in one.items()})
