"""Reading a file that the user names on the command line."""

from __future__ import annotations

import os
from pathlib import Path

from hexlex.core.diagnostics import Diagnostic, NothingToReadError
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.files.folder import read_source


def read_named(path: Path, limits: Limits) -> Source:
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        message = f"there is no file `{path}`"
        raise NothingToReadError(Diagnostic("missing-file", message, None, "check the path"))
    return read_source(path, str(path), limits)
