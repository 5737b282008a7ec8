"""Waiting for an author to save."""

from __future__ import annotations

import time
from collections.abc import Iterable
from pathlib import Path

from hexlex.files.folder import resolved
from hexlex.files.watching import Stamps, stamps

_SECONDS_BETWEEN_LOOKS = 0.2


class Watch:
    """Make it before reading the files, so that a save during the reading is not missed."""

    def __init__(self, *folders: Path) -> None:
        self._folders: set[Path] = set()
        self._seen: Stamps = {}
        self.include(folders)

    def include(self, folders: Iterable[Path]) -> None:
        new = {resolved(each) for each in folders} - self._folders
        self._folders |= new
        self._seen = stamps(new) | self._seen

    def saved(self) -> set[Path]:
        """The files that have been written, added or removed since it was last asked."""
        before, self._seen = self._seen, stamps(self._folders)
        return {path for path, _ in before.items() ^ self._seen.items()}


def next_saves(watches: dict[str, Watch]) -> dict[str, set[Path]]:
    """Waits for a save, and then for quiet: an editor may write a file in several steps."""
    saved: dict[str, set[Path]] = {}
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        latest = {name: paths for name, each in watches.items() if (paths := each.saved())}
        if saved and not latest:
            return saved
        for name, paths in latest.items():
            saved.setdefault(name, set()).update(paths)
