"""Writing new files: all of them or none, and never over another."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath

from hexlex.core.diagnostics import error
from hexlex.core.wording import quoted
from hexlex.files.writing import create_file


def write_new(folder: Path, files: Mapping[str, str]) -> None:
    """The folder may exist, but may hold nothing of the same name as a new file or subfolder."""
    tops = dict.fromkeys(PurePosixPath(relative).parts[0] for relative in files)
    if taken := [top for top in tops if os.path.lexists(folder / top)]:
        message = f"`{folder}` already holds {quoted(taken)}, so nothing was written"
        raise error("exists", message, None, "hexlex never overwrites: choose another name")
    write_all({folder / relative: text for relative, text in files.items()})


def write_all(files: Mapping[Path, str | bytes]) -> None:
    if taken := [str(path) for path in files if os.path.lexists(path)]:
        message = f"there is already {quoted(taken)}, so nothing was written"
        raise error("exists", message, None, "hexlex never overwrites: choose another name")
    with ExitStack() as undo:
        try:
            for path, content in files.items():
                _create(path, content, undo)
        except OSError as failure:
            message = f"cannot write `{failure.filename or path}`: {failure.strerror}"
            raise error("unwritable", message, None, "check the path and the disk") from None
        undo.pop_all()


def _create(path: Path, content: str | bytes, undo: ExitStack) -> None:
    for parent in reversed(path.parents):
        if not parent.is_dir():
            parent.mkdir()
            undo.callback(_remove, parent)
    create_file(path, content.encode(errors="replace") if isinstance(content, str) else content)
    undo.callback(_remove, path)


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            path.rmdir()
        else:
            path.unlink()
