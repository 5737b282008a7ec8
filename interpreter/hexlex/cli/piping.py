"""Lines that are piped in, which may come from a file that was saved in any way."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from contextlib import suppress

from hexlex.core.diagnostics import HexlexError
from hexlex.files.encodings import WESTERN, decode, unicode_form


def piped_lines() -> Iterator[str]:
    """Each is given as soon as it comes, since a program may be waiting for the reply."""
    stdin, usual = sys.stdin, "utf-8"
    if isinstance(stdin, io.TextIOWrapper) and isinstance(stdin.buffer, io.BufferedReader):
        usual, (_, encoding) = stdin.encoding, unicode_form(stdin.buffer.peek())
        errors = "surrogateescape" if encoding == "utf-8" else "replace"
        stdin.reconfigure(encoding=encoding, errors=errors)
    for line in stdin:
        yield _text(line.encode(errors="surrogateescape"), usual).strip("\ufeff\x1a").strip()


def _text(line: bytes, usual: str) -> str:
    """A line that is not UTF-8 is in the system's own code page, or guessed on a Western system."""
    with suppress(UnicodeDecodeError):
        return line.decode()
    if usual in ("utf-8", WESTERN):
        with suppress(HexlexError):
            return decode(line, "").text
    return line.decode(usual, "replace")
