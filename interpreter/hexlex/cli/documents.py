"""Handing over a document that a command has made: to a file, or to standard output."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hexlex.core.diagnostics import error
from hexlex.files.writing import write_file

_END_BYTES = 400


def destination(out: Path | None, usual: str, as_json: bool) -> Path | None:
    """`None` is standard output, which will do unless it is a terminal."""
    return Path(usual) if out is None and not as_json and sys.stdout.isatty() else out


def print_document(text: str) -> None:
    """As UTF-8, whatever the console's encoding."""
    if buffer := getattr(sys.stdout, "buffer", None):
        buffer.write(text.encode())
    else:
        sys.stdout.write(text)
    sys.stdout.flush()


def save_document(text: str | bytes, out: Path, noun: str, mark: str) -> None:
    """An earlier one, which has `mark` near either end, is replaced. Nothing else is."""
    require_room(out, noun, mark)
    with _writing(out):
        write_file(out, text.encode() if isinstance(text, str) else text)


def require_room(out: Path, noun: str, mark: str) -> None:
    """What can be told before the work is done: that `save_document` will not refuse."""
    with _writing(out):
        out.parent.stat()
        if out.is_file() and out.stat().st_size:
            with out.open("rb") as file:
                head = file.read(_END_BYTES)
                file.seek(max(out.stat().st_size - _END_BYTES, 0))
                is_ours = mark.encode() in head + file.read()
            if not is_ours:
                message = f"`{out}` is already there, and is not a {noun} that hexlex wrote"
                raise error("exists", message, None, "give another name, or remove that file")


@contextmanager
def _writing(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as failure:
        message = f"cannot write `{out}`: {failure.strerror}"
        raise error("unwritable", message, None, "check the folder and its permissions") from None
