"""`hexlex serve`."""

from __future__ import annotations

import re
import signal
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from threading import Thread

import click
from rich.text import Text

from hexlex.cli.options import Settings, ruleset_command
from hexlex.cli.terminal import show, show_json
from hexlex.core.diagnostics import HexlexError, error

_USUAL_PORT = 8866


@click.command()
@click.argument("ruleset")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"By default {_USUAL_PORT}, or a free one if that is taken.",
)
@click.option(
    "--listen",
    metavar="ADDRESS",
    help="Host games for players at other screens, as in 0.0.0.0 or 127.0.0.1:8866.",
)
@click.option(
    "--url", metavar="URL", help="With --listen, where players reach it, as behind a proxy."
)
@click.option("--compare", metavar="OLD", help="Offer to show what changes from this ruleset.")
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
@ruleset_command
def serve(
    settings: Settings,
    ruleset: str,
    port: int | None,
    listen: str | None,
    url: str | None,
    compare: str | None,
    no_open: bool,
) -> int:
    """Open the workbench in the browser: play, trace, step through examples, and edit."""
    if not (find_spec("starlette") and find_spec("uvicorn")):
        advice = "in hexlex's folder, run `pip install '.[web]'`"
        raise error("missing-extra", "the workbench needs starlette and uvicorn", None, advice)
    if listen is not None and compare is not None:
        raise click.UsageError("Give --listen or --compare, not both.")
    if listen is not None:
        _host(settings, ruleset, *_address(listen, port), url and _public(url), no_open)
    elif url is not None:
        raise click.UsageError("--url goes with --listen.")
    else:
        _serve_alone(settings, ruleset, port, compare, no_open)
    return 0


def _serve_alone(
    settings: Settings, ruleset: str, port: int | None, compare: str | None, no_open: bool
) -> None:
    from hexlex.web.server import address, application, listen, server
    from hexlex.web.workbench import Workbench

    others = [] if compare is None else [settings.load(compare)]
    loaded = settings.load(ruleset)
    with closing(Workbench(loaded, Path.cwd())) as workbench:
        workbench.comparisons.others += others
        try:
            listening = listen(_USUAL_PORT if port is None else port)
        except HexlexError:
            if port is not None:
                raise
            listening = listen(0)
        _welcome(settings, f"{loaded.files.title or ruleset} is at ", address(listening), no_open)
        with listening, _until_interrupted():
            server(application(workbench, loaded.limits.record_bytes)).run([listening])


def _host(
    settings: Settings, ruleset: str, host: str, port: int, url: str | None, no_open: bool
) -> None:
    """It never falls back on a free port, since the links that were sent out name this one."""
    from hexlex.web.hosting.allowance import GuestBounds
    from hexlex.web.hosting.lobby import Lobby
    from hexlex.web.hosting.server import hosting_application
    from hexlex.web.server import address, listen, server

    loaded, bounds = settings.load(ruleset), GuestBounds()
    with listen(port, host) as listening:
        url = url or address(listening)
        remarks = ["Keep this link to yourself: it leads to the players' own, and to every secret."]
        if url.startswith("http:") and not ip_address(listening.getsockname()[0]).is_loopback:
            remarks += ["Nothing is encrypted. Beyond a network that you trust, use HTTPS."]
        with closing(Lobby(loaded, Path.cwd(), url, bounds)) as lobby:
            lead = f"Host {loaded.files.title or ruleset} at "
            _welcome(settings, lead, lobby.host_address, no_open, remarks)
            with _until_interrupted():
                server(hosting_application(lobby, bounds)).run([listening])


@contextmanager
def _until_interrupted() -> Iterator[None]:
    """Work that has been begun is finished before the process ends, unless Ctrl-C comes again."""
    try:
        yield
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def _welcome(
    settings: Settings, lead: str, url: str, no_open: bool, remarks: Sequence[str] = ()
) -> None:
    if settings.as_json:
        show_json({"url": url})
    else:
        last = Text("Games are saved in this folder. Ctrl-C stops.", "dim")
        show([Text.assemble(lead, (url, "bold")), *map(Text, remarks), last])
    if not no_open:  # A browser in the terminal would not return until it is left.
        Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _address(written: str, port: int | None) -> tuple[str, int]:
    """`HOST` or `HOST:PORT`. An IPv6 address needs brackets only before a port."""
    parts = re.fullmatch(r"(?:\[([\w:.%]+)\]|([\w.-]+))(?::([0-9]{1,5}))?|(.*:.*:.*)", written)
    if not parts or int(parts[3] or 0) > 65535 or written.isdigit():
        advice = f"`{written}` is no address: write one such as 0.0.0.0 or 127.0.0.1:8866."
        raise click.BadParameter(advice, param_hint="--listen")
    if parts[3] and port is not None:
        raise click.UsageError("Give the port in --listen or in --port, not in both.")
    port = int(parts[3]) if parts[3] else _USUAL_PORT if port is None else port
    return parts[1] or parts[2] or parts[4], port


def _public(url: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", url):
        advice = f"`{url}` is no address of a site: write one such as https://games.example.org/."
        raise click.BadParameter(advice, param_hint="--url")
    return url.rstrip("/") + "/"
