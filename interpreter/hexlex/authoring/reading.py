"""Reading a file that the user names on the command line."""

from __future__ import annotations

import os
from pathlib import Path

from hexlex.core.diagnostics import Diagnostic, NothingToReadError
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.files.folder import read_bytes, read_source


def read_named(path: Path, limits: Limits) -> Source:
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        raise no_such_file(path)
    return read_source(path, str(path), limits)


def read_named_bytes(path: Path, limits: Limits, limit: str = "document_bytes") -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        raise no_such_file(path)
    return read_bytes(path, str(path), limits, Source(str(path), "").whole(), limit)


def no_such_file(path: Path) -> NothingToReadError:
    is_there = os.path.exists(path)  # noqa: PTH110 (never raises)
    message = f"`{path}` is not a plain file" if is_there else f"there is no file `{path}`"
    return NothingToReadError(Diagnostic("missing-file", message, None, "check the path"))
