"""A real workbench server in a thread, and a client for its private routes."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Thread
from typing import Any

import httpx

from hexlex.loading.ruleset import LoadedRuleset
from hexlex.web.server import address, application, listen, server
from hexlex.web.workbench import Workbench


class Site:
    def __init__(self, url: str, folder: Path, requests: list[str]) -> None:
        self.url = url
        self.requests = requests
        self.folder = folder
        self.http = httpx.Client(
            base_url=url, headers={"Origin": url.rstrip("/")}, trust_env=False, timeout=60
        )

    def post(self, name: str, /, **form: Any) -> httpx.Response:
        return self.http.post(f"api/{name}", json=form)

    def ask(self, name: str, /, **form: Any) -> Any:
        response = self.post(name, **form)
        assert response.status_code == 200, response.text
        return response.json()

    @property
    def revision(self) -> int:
        return self.ask("pulse")["revision"]

    def game(self, name: str, /, **form: Any) -> Any:
        """A request about the game as it stands."""
        return self.ask(f"game/{name}", revision=self.revision, **form)

    def objection(self, name: str, /, **form: Any) -> Any:
        """The first problem of a request that must fail."""
        response = self.post(name, **{"revision": self.revision} | form)
        assert response.status_code in (409, 422), response.text
        return response.json()["problems"][0]

    @property
    def records(self) -> list[Path]:
        return sorted(self.folder.glob("*.jsonl"))


@contextmanager
def serving(ruleset: str | Path, folder: Path, port: int = 0) -> Iterator[Site]:
    loaded = LoadedRuleset(ruleset)
    with closing(Workbench(loaded, folder)) as workbench, listen(port) as listening:
        running = server(application(workbench, loaded.limits.record_bytes))
        site = Site(address(listening), folder, list(workbench.requests))
        thread = Thread(target=running.run, args=[[listening]])
        thread.start()
        try:
            yield site
        finally:
            site.http.close()
            running.should_exit = True
            thread.join()


def upload(data: bytes) -> dict[str, str]:
    return {"name": "mine.jsonl", "file": b64encode(data).decode()}


def edit(path: Path, old: str, new: str) -> int:
    """Saves a change all at once, as editors do. Gives the number of its line."""
    text = path.read_text("utf-8")
    draft = path.with_name(".draft")
    draft.write_text(text.replace(old, new, 1), "utf-8")
    draft.replace(path)
    return text[: text.index(old)].count("\n") + 1
