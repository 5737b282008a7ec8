"""The hosted games, the links that lead to them, and the host's requests about both."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from hexlex.core.diagnostics import HexlexError, error
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.web.form import Form, Json
from hexlex.web.hosting.allowance import GuestAllowance, GuestBounds
from hexlex.web.hosting.game import HostedGame
from hexlex.web.hosting.guests import Guest, Spectator, problems_for_a_guest
from hexlex.web.hosting.referee import Referee
from hexlex.web.hosting.store import Store, StoredGame, new_key
from hexlex.web.server import problems_of
from hexlex.web.workbench import Workbench

_LONGEST_TITLE = 100


@dataclass(frozen=True)
class Link:
    """All that one key can ask for. `pulse` needs no worker, and only a guest has an allowance."""

    worker: ThreadPoolExecutor
    requests: Mapping[str, Callable[[Form], Json]]
    pulse: Callable[[], Json] | None = None
    allowance: GuestAllowance | None = None
    wording: Callable[[Exception], list[Json]] = problems_of


def _digest(key: str) -> bytes:
    """Keys are looked up by this, so that the time taken says nothing of them."""
    return sha256(key.encode("utf-8", "replace")).digest()


class Lobby:
    """`address` is where guests reach the server. Only the host's worker changes anything here."""

    def __init__(
        self, ruleset: LoadedRuleset, folder: Path, address: str, bounds: GuestBounds
    ) -> None:
        self.most_bytes = ruleset.limits.record_bytes
        self._ruleset, self._folder, self._address, self._bounds = ruleset, folder, address, bounds
        workbench = Workbench(ruleset, folder)
        if not ruleset.rulebook.players:
            message = (
                f"`{ruleset.files.name}` cannot be hosted: it does not say who its players are"
            )
            raise error(
                "no-players", message, None, "name their enum under `players` in ruleset.yaml"
            )
        self._store = Store(folder, ruleset.files.name)
        self._games = {each.number: self._hosted(each) for each in self._store.games}
        authors = {k: each for k, each in workbench.requests.items() if not k.startswith("game/")}
        hosts = {
            "ruleset": lambda form: authors["ruleset"](form) | {"role": "host"},
            "hosting/games": self._list,
            "hosting/begin": self._begin,
            "hosting/replace": self._replace,
            "hosting/end": self._end,
        }
        self._host = Link(ThreadPoolExecutor(1), authors | hosts)
        self._links: dict[tuple[bytes, int | None], Link] = {}
        self._relink()

    def close(self) -> None:
        self._host.worker.shutdown(cancel_futures=True)
        for game in self._games.values():
            game.close()
        self._store.close()

    @property
    def host_address(self) -> str:
        return self._address_of(self._store.host)

    def _address_of(self, key: str) -> str:
        return f"{self._address}{key}/"

    def link(self, key: str, game: int | None = None) -> Link | None:
        """With the number of a `game`, only the host's key leads anywhere: to its referee."""
        return self._links.get((_digest(key), game))

    def _hosted(self, stored: StoredGame) -> HostedGame:
        return HostedGame(self._ruleset, self._folder, stored, self._store.save)

    def _relink(self) -> None:
        """The event loop reads the links, so they are swapped all at once."""
        host = _digest(self._store.host)
        links: dict[tuple[bytes, int | None], Link] = {(host, None): self._host}
        for number, game in self._games.items():
            referee = Referee(game)
            links[host, number] = self._links.get((host, number)) or Link(
                game.worker, referee.requests(), referee.pulse
            )
            for name, key in (*game.stored.seats.items(), (None, game.stored.spectator)):
                links[_digest(key), None] = self.link(key) or self._guests_link(game, name)
        self._links = links

    def _guests_link(self, game: HostedGame, seat: str | None) -> Link:
        guest, allowance = (
            Guest(game, seat) if seat else Spectator(game),
            GuestAllowance(self._bounds),
        )
        return Link(game.worker, guest.requests(), guest.pulse, allowance, problems_for_a_guest)

    # ---- The host's requests

    def _list(self, form: Form) -> Json:
        """It tells how each game stands, but nothing that a player does not know."""
        games = [
            {
                "number": number,
                "title": game.stored.title,
                "record": game.stored.record,
                "standing": game.standing,
                "seats": {name: self._address_of(key) for name, key in game.stored.seats.items()},
                "spectator": self._address_of(game.stored.spectator),
            }
            for number, game in reversed(self._games.items())
        ]
        return {"games": games, "host": self.host_address}

    def _begin(self, form: Form) -> Json:
        store, title = self._store, form.text("title", "").strip()[:_LONGEST_TITLE]
        stored = StoredGame(store.last_number + 1, title or f"Game {store.last_number + 1}", "", {})
        with ExitStack() as undoing:
            game = self._hosted(stored)
            undoing.callback(game.close)
            game.worker.submit(game.begin, form).result()
            self._keep(games=[*store.games, stored], last_number=stored.number)
            undoing.pop_all()
        self._games[stored.number] = game
        self._relink()
        return self._list(form)

    def _keep(self, holder: object = None, **changes: object) -> None:
        """Changes the store, or a game in it. What cannot be saved is not done."""
        values = vars(holder or self._store)
        before = {name: values[name] for name in changes}
        values.update(changes)
        try:
            self._store.save()
        except HexlexError:
            values.update(before)
            raise

    def _game(self, form: Form) -> HostedGame:
        if (number := form.number("game")) not in self._games:
            raise error("no-game", f"there is no game {number}", None, "reload the page")
        return self._games[number]

    def _replace(self, form: Form) -> Json:
        """The link of a game's `seat`, or else of its spectators; with no game, the host's own."""
        stored = self._game(form).stored if "game" in form else None
        if stored is None:
            self._keep(host=new_key())
        elif "seat" in form:
            form.one_of("seat", stored.seats)
            self._keep(stored, seats=stored.seats | {form.text("seat"): new_key()})
        else:
            self._keep(stored, spectator=new_key())
        self._relink()
        return self._list(form)

    def _end(self, form: Form) -> Json:
        """Its links lead nowhere from now on. Its record stays in the folder."""
        game = self._game(form)
        self._keep(games=[each for each in self._store.games if each is not game.stored])
        del self._games[game.stored.number]
        self._relink()
        game.close()
        return self._list(form)
