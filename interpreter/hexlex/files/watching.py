"""Noticing that a ruleset's files have been saved.

Folders are polled: a ruleset has few files, and polling also works on network drives and with
editors that save by renaming.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hexlex.files.workbooks import WORKBOOKS

_PICTURES = {".png", ".jpg", ".jpeg", ".webp", ".svg"}
_READ = {".rules", ".yaml", ".yml", ".csv", ".tsv", ".txt", *WORKBOOKS, *_PICTURES}

Stamps = dict[Path, tuple[int, int]]


def stamps(folders: Iterable[Path]) -> Stamps:
    """The time and size of each file that a ruleset could read. A save makes it differ."""
    found: Stamps = {}
    for folder in folders:
        for parent, subfolders, names in os.walk(folder):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            for path in (
                Path(parent, name) for name in names if not name.startswith((".", "#", "~$"))
            ):
                if path.suffix.lower() in _READ:
                    with suppress(OSError):  # It may go while an editor saves it.
                        status = path.stat()
                        found[path] = status.st_mtime_ns, status.st_size
    return found
