"""A ruleset's maps, each read when it is first needed."""

from __future__ import annotations

from functools import cached_property

from hexlex.board.board import Board
from hexlex.board.mapfile import MapFile, read_map
from hexlex.board.near_labels import NearLabels
from hexlex.core.diagnostics import HexlexError
from hexlex.core.effort import spend
from hexlex.core.source import Span
from hexlex.files.ruleset import File, RulesetFiles


class Atlas:
    def __init__(self, files: RulesetFiles) -> None:
        self._files = files
        self._read: dict[File, MapFile | HexlexError] = {}
        self._places = 0

    def __getitem__(self, name: str) -> MapFile:
        file = self._files.maps[name]
        if file not in self._read:
            try:
                map_file = read_map(file.read(), self._files.limits, self._places, file.folder)
                self._read[file] = map_file
                self._places += len(map_file.board.labels)
            except HexlexError as failure:
                self._read[file] = failure
        found = self._read[file]
        if isinstance(found, HexlexError):
            raise HexlexError(*found.diagnostics)
        return found

    def _boards(self) -> list[Board] | None:
        """None if a map is broken: that is reported, and it may well have what is sought."""
        spend(len(self._files.maps))
        try:
            return [self[each].board for each in self._files.maps]
        except HexlexError:
            return None

    def lacks_place(self, label: str) -> bool:
        boards = self._boards()
        return boards is not None and not any(label in board.names for board in boards)

    def label_in_a_sheet(self, cell: str, span: Span) -> str:
        return self._near_labels.in_a_sheet(cell, span)

    def suggest_place(self, label: str) -> str:
        return self._near_labels.suggest(label) if self._files.maps else "add a map in maps/"

    @cached_property
    def _near_labels(self) -> NearLabels:
        return NearLabels({label: 0 for board in self._boards() or () for label in board.names})

    def regions(self) -> set[str] | None:
        """Those of all the maps, unless one is broken."""
        boards = self._boards()
        spend(sum(len(board.regions) for board in boards or ()) // 10)
        return None if boards is None else {name for board in boards for name in board.regions}
