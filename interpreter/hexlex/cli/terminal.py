"""Printing: one JSON object, or styled text with diagnostics on the error stream."""

from __future__ import annotations

import io
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from rich.text import Text

from hexlex.core.diagnostics import Diagnostic
from hexlex.render.outline import Display
from hexlex.render.safety import defused, json_text, printable
from hexlex.render.text.diagnostics import diagnostics_json, diagnostics_lines

_ASCII = str.maketrans(
    {
        "├": "|",
        "└": "`",
        "─": "-",
        "│": "|",
        "→": ">",
        "“": '"',
        "”": '"',
        "…": "~",
        "█": "#",
        "░": ".",
        "≈": "~",
        **dict.fromkeys("▏▎▍▌▋▊▉", " "),
    }
)
_LINES_FOR_THE_FOOTER = 6


def _can_encode(stream: TextIO, text: str) -> bool:
    try:
        text.encode(stream.encoding or "utf-8")
    except UnicodeError:
        return False
    return True


def screen(**settings: Any) -> Display:
    """A view that fits the terminal, or the usual page when the output is not one.

    `COLUMNS` sets the width of either.
    """
    columns, rows = shutil.get_terminal_size()
    if sys.stdout.isatty():
        settings |= {
            "lines": max(rows - _LINES_FOR_THE_FOOTER, 18),
            "width": min(max(columns, 40), 120),
        }
    if os.environ.get("COLUMNS") == str(columns):
        settings["width"] = max(columns, 40)
    return Display(**settings)


def show(lines: Iterable[Text], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    safe = [defused(line) for line in lines]
    if not _can_encode(stream, "├→“…▏"):
        safe = [Text(line.plain.translate(_ASCII), line.style, spans=line.spans) for line in safe]
    if stream.isatty() or os.environ.get("FORCE_COLOR"):
        from rich.console import Console

        console = Console(file=stream, soft_wrap=True)
        for line in safe:
            console.print(line)
    else:
        stream.writelines(line.plain + "\n" for line in safe)
    stream.flush()


@contextmanager
def progress(title: str, total: int | None) -> Iterator[Callable[..., None]]:
    """Gives a function to call as work is done. The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done=1: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(escape(printable(title)), total=total)
        yield lambda done=1: bar.advance(task, done)


def show_json(data: dict[str, Any]) -> None:
    is_unicode = (sys.stdout.encoding or "utf-8").lower().replace("-", "") == "utf8"
    print(json_text(data, ascii_only=not is_unicode), flush=True)


def show_errors(diagnostics: Iterable[Diagnostic], as_json: bool, **extra: Any) -> None:
    if as_json:
        show_json({"diagnostics": diagnostics_json(diagnostics), **extra})
    else:
        show(diagnostics_lines(diagnostics), sys.stderr)
