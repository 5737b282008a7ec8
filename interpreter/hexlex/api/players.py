"""Players that answer for themselves in a game from Python."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Protocol

from hexlex.api.arguments import as_integer, as_string, bad_argument
from hexlex.game.players import Seats, player_named
from hexlex.game.session import Session
from hexlex.loading.position import Position
from hexlex.opponent.guests import GuestPlayer
from hexlex.opponent.seating import computer_levels, with_computers

if TYPE_CHECKING:
    from hexlex.api.games import Game


class Player(Protocol):
    """Anything with this method can take a seat."""

    def answer(self, game: Game) -> object:
        """The answer to `game.request`. The game is a copy, with a guess for each secret."""


@dataclass(frozen=True)
class Hint:
    """What the computer would answer, ready for `Game.answer`, and why."""

    answer: Any
    reason: str

    def __str__(self) -> str:
        return self.reason


def _seated(player: Player, seed: int, game_of: Callable[[Session], Game]) -> GuestPlayer:
    return GuestPlayer(lambda session: player.answer(game_of(session)), seed)


def seats_for(
    position: Position,
    players: Mapping[str, Player | str] | None,
    seed: int | None,
    level: int,
    game_of: Callable[[Session], Game],
) -> Seats:
    """Without a seed, the caller rolls the dice."""
    rulebook = position.ruleset.rulebook
    if not isinstance(players := {} if players is None else players, Mapping):
        raise bad_argument("`players` is no mapping", 'write `players={"red": "computer"}`')
    number = 0 if seed is None else as_integer("seed", seed)
    own: dict[str, GuestPlayer] = {}
    for name, each in players.items():
        player_named(rulebook, as_string("players", name))
        if not isinstance(each, str) and callable(getattr(each, "answer", None)):
            own[name] = _seated(each, number, game_of)
        elif each not in ("computer", "random"):
            advice = 'give "computer", "random", or an object with a method `answer`'
            raise bad_argument(f"`{each!r}` cannot play {name}", advice)
    random, computer = (
        [name for name, each in players.items() if name not in own and each == kind]
        for kind in ("random", "computer")
    )
    seats = Seats.taken(rulebook, random, number, own_dice=seed is None)
    levels = computer_levels(position.ruleset, computer, level)
    return with_computers(replace(seats, players=own, computer=levels))
