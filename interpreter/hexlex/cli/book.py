"""`hexlex book`: the ruleset as one printable HTML file."""

from __future__ import annotations

import sys
from pathlib import Path

import click
from rich.text import Text

from hexlex.cli.options import AT_FAULT, Settings, ruleset_command
from hexlex.cli.terminal import show, show_errors, show_json
from hexlex.core.diagnostics import error
from hexlex.core.wording import counted
from hexlex.render.diagnostics import diagnostics_json
from hexlex.render.html.book import write_book
from hexlex.render.html.page import GENERATOR

_HEAD_BYTES = 400


@click.command()
@click.argument("ruleset")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the book to this file.",
)
@ruleset_command
def book(settings: Settings, ruleset: str, out: Path | None) -> int:
    """Write the ruleset as one printable HTML rulebook.

    Without --out it is printed, unless that would be on a terminal: then it goes to NAME.html.
    """
    loaded = settings.load(ruleset)
    if out is None and _is_terminal() and not settings.as_json:
        out = Path(f"{loaded.root.resolve().name}.html")
    written = write_book(loaded)
    failures = [each.diagnostic for result in written.examples for each in result.failures]
    if out:
        _save(written.html, out)
    if settings.as_json:
        found = {"file": str(out)} if out else {"html": written.html}
        show_json(found | {"diagnostics": diagnostics_json(failures)})
        return AT_FAULT if failures else 0
    if out:
        sections = counted(len(loaded.rulebook.sections), "section")
        show([Text(f"Wrote {out}: {sections} and {counted(len(written.examples), 'example')}.")])
    else:
        _print(written.html)
    if failures:
        show_errors(failures, as_json=False)
    return AT_FAULT if failures else 0


def _is_terminal() -> bool:
    return sys.stdout.isatty()


def _print(html: str) -> None:
    """The page says that it is UTF-8, whatever the console's encoding."""
    if buffer := getattr(sys.stdout, "buffer", None):
        buffer.write(html.encode())
    else:
        sys.stdout.write(html)
    sys.stdout.flush()


def _save(html: str, out: Path) -> None:
    """An earlier book is replaced, and nothing else is."""
    try:
        if out.is_file() and out.stat().st_size:
            with out.open("rb") as file:
                is_a_book = GENERATOR.markup.encode() in file.read(_HEAD_BYTES)
            if not is_a_book:
                message = f"`{out}` is already there, and is not a book that hexlex wrote"
                raise error("exists", message, None, "give another `--out`, or remove that file")
        out.write_bytes(html.encode())
    except OSError as failure:
        message = f"cannot write `{out}`: {failure.strerror}"
        raise error("unwritable", message, None, "check the folder and its permissions") from None
