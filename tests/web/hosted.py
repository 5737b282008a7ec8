"""A real server of hosted games on loopback, in a thread, and a client for each of its links."""

from contextlib import closing, contextmanager
from random import Random
from threading import Thread
from unittest.mock import patch

from hexlex.loading.ruleset import LoadedRuleset
from hexlex.web.hosting.allowance import GuestBounds
from hexlex.web.hosting.lobby import Lobby
from hexlex.web.hosting.server import hosting_application
from hexlex.web.server import address, listen, server
from support import ROOT
from web.serving import Site

BEACONS = ROOT / "examples" / "beacons"


class Host(Site):
    def __init__(self, url, folder, lobby=None):
        super().__init__(url, folder, [])
        self.lobby = lobby

    def at(self, url):
        """The client of another link. Making one is slow, so it shares this one's connections."""
        site = object.__new__(Site)
        site.url, site.folder = url, self.folder
        site.post = lambda name, /, **form: self.http.post(f"{url}api/{name}", json=form)
        return site

    def links(self, number=1):
        """Each seat's by its name, the spectators' under None, and the referee's."""
        game = next(each for each in self.ask("hosting/games")["games"] if each["number"] == number)
        urls = game["seats"] | {None: game["spectator"], "referee": f"{self.url}games/{number}/"}
        return {name: self.at(url) for name, url in urls.items()}

    def begin(self, position="", **form):
        return self.links(
            self.ask("hosting/begin", position=position, **form)["games"][0]["number"]
        )


@contextmanager
def hosting(ruleset, folder, **bounds):
    """Its dice are seeded, since a hand of five equal cards would leave nothing to ask."""
    held = GuestBounds(**bounds)
    with (
        patch("hexlex.game.players.SystemRandom", return_value=Random(0)),
        listen(0) as listening,
        closing(Lobby(LoadedRuleset(ruleset), folder, address(listening), held)) as lobby,
    ):
        running = server(hosting_application(lobby, held))
        thread = Thread(target=running.run, args=[[listening]])
        thread.start()
        host = Host(lobby.host_address, folder, lobby)
        try:
            yield host
        finally:
            host.http.close()
            running.should_exit = True
            thread.join()


def an_answer(link, question, random):
    """A legal one, put together through the link's own requests."""
    if question["kind"] != "offer":
        return random.choice(question["options"])["value"]
    draft = random.choice(question["actions"])
    act = [draft["name"], *(each["value"] for each in draft["chosen"])]
    while draft["parameter"]:
        draft = link.game(
            "consider", act=[*act, random.choice(draft["parameter"]["options"])["value"]]
        )
        act = [act[0], *(each["value"] for each in draft["chosen"])]
    return act
