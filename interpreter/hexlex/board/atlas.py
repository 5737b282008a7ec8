"""A ruleset's maps, each read when it is first needed."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from hexlex.board.board import Board
from hexlex.board.mapfile import MapFile, read_map
from hexlex.core.diagnostics import HexlexError
from hexlex.files.ruleset import RulesetFiles


class Atlas:
    def __init__(self, files: RulesetFiles) -> None:
        self._files = files
        self._read: dict[str, MapFile | HexlexError] = {}

    def __getitem__(self, name: str) -> MapFile:
        if name not in self._read:
            try:
                self._read[name] = read_map(self._files.maps[name].read(), self._files.limits)
            except HexlexError as failure:
                self._read[name] = failure
        found = self._read[name]
        if isinstance(found, HexlexError):
            raise HexlexError(*found.diagnostics)
        return found

    def missing(self, name: str, names_of: Callable[[Board], Iterable[str]]) -> list[str] | None:
        """If no map has this name among its `names_of`, the names that the maps do have."""
        try:
            boards = [self[each].board for each in self._files.maps]
        except HexlexError:
            return None  # The broken map is reported, and may well have it.
        if any(name in names_of(board) for board in boards):
            return None
        return [each for board in boards for each in names_of(board)]
