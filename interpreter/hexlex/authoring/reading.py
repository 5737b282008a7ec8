"""Reading a file that the user names on the command line."""

from __future__ import annotations

import os
from pathlib import Path

from hexlex.core.diagnostics import Diagnostic, NothingToReadError
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.files.folder import read_bytes, read_source
from hexlex.files.workbooks import FIRST_LINE, sheet_as_csv, workbook_and_sheet


def read_named_sheet(path: Path, limits: Limits) -> Source:
    """A text file, or a workbook's sheet as CSV."""
    if found := workbook_and_sheet(str(path)):
        file, sheet = found
        data, top = read_named_bytes(Path(file), limits), Source(str(path), "").whole()
        text = sheet_as_csv(data, file, sheet, limits, top, fill=False)
        return Source(str(path), text, FIRST_LINE)
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        raise no_such_file(path)
    return read_source(path, str(path), limits)


def read_named_bytes(path: Path, limits: Limits) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        raise no_such_file(path)
    return read_bytes(path, str(path), limits, Source(str(path), "").whole(), "document_bytes")


def no_such_file(path: Path) -> NothingToReadError:
    is_there = os.path.exists(path)  # noqa: PTH110 (never raises)
    message = f"`{path}` is not a plain file" if is_there else f"there is no file `{path}`"
    return NothingToReadError(Diagnostic("missing-file", message, None, "check the path"))
