"""`hexlex serve`."""

from __future__ import annotations

import webbrowser
from contextlib import closing, suppress
from importlib.util import find_spec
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
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
@ruleset_command
def serve(settings: Settings, ruleset: str, port: int | None, no_open: bool) -> int:
    """Open the workbench in the browser: play, trace, step through examples, and edit."""
    if not (find_spec("starlette") and find_spec("uvicorn")):
        advice = "in hexlex's folder, run `pip install '.[web]'`"
        raise error("missing-extra", "the workbench needs starlette and uvicorn", None, advice)
    from hexlex.web.server import address, application, listen, server
    from hexlex.web.workbench import Workbench

    loaded = settings.load(ruleset)
    with closing(Workbench(loaded, Path.cwd())) as workbench:
        try:
            listening = listen(_USUAL_PORT if port is None else port)
        except HexlexError:
            if port is not None:
                raise
            listening = listen(0)
        url = address(listening)
        if settings.as_json:
            show_json({"url": url})
        else:
            welcome = Text.assemble(f"{loaded.files.title or ruleset} is at ", (url, "bold"))
            show([welcome, Text("Games are saved in this folder. Ctrl-C stops.", "dim")])
        if not no_open:  # A browser in the terminal would not return until it is left.
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        with listening, suppress(KeyboardInterrupt):
            server(application(workbench, loaded.limits.record_bytes)).run([listening])
    return 0
