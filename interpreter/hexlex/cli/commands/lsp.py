"""`hexlex lsp`."""

from __future__ import annotations

from importlib.util import find_spec

import click

from hexlex.cli.options import AT_FAULT, limit_option
from hexlex.cli.terminal import show_errors
from hexlex.core.diagnostics import Diagnostic
from hexlex.core.limits import Limits


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors add it.
@limit_option
def lsp(limits: Limits) -> None:
    """Run the language server for an editor, on standard input and output."""
    if not find_spec("pygls"):
        advice = "in hexlex's folder, run `pip install '.[lsp]'`"
        missing = Diagnostic("missing-extra", "the language server needs pygls", None, advice)
        show_errors([missing], as_json=False)
        raise click.exceptions.Exit(AT_FAULT)
    from hexlex.lsp.server import serve

    raise click.exceptions.Exit(serve(limits))
