"""Taking places out of a list of labels, in which a block such as `0101..0409` is many."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from itertools import groupby

from hexlex.authoring.editing.yaml_drafts import YamlDraft, scalar
from hexlex.board.board import Board
from hexlex.board.joining import JoinedBoards, lay_out, read_boards
from hexlex.board.sheet import Printed
from hexlex.core.folding import folded
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.files.documents import read_document
from hexlex.files.yaml_nodes import Mapping, Scalar


class PlaceLists:
    def __init__(self, board: Board, source: Source, limits: Limits) -> None:
        self._names, self._source, self._limits = board.names, source, limits

    @cached_property
    def _layout(self) -> JoinedBoards:
        return lay_out(read_boards(read_document(self._source, "map", self._limits)))

    def _block(self, label: str) -> list[Printed]:
        """Its cells by column and then by row, the missing ones too."""
        first, _, last = (each.strip() for each in label.partition(".."))
        board = next(each for each in self._layout.boards.values() if first in each)
        cells = map(board.__getitem__, self._layout.block(first, last) or ())
        return sorted(cells, key=lambda each: (each.column, each.row))

    def places(self, label: Scalar) -> list[int]:
        if (text := folded(label.text)) in self._names:
            return [self._names[text]]
        return [self._names[it.label] for it in self._block(text) if it.label in self._names]

    def take_out(self, draft: YamlDraft, holder: Mapping, key: str, gone: Collection[int]) -> None:
        emptied = []
        for at, label in enumerate(holder.scalars(key)):
            are_gone = [each in gone for each in self.places(label)]
            if all(are_gone):
                emptied.append(at)
            elif any(are_gone):
                draft.split_item(holder, key, at, self._rest(folded(label.text), gone))
        draft.drop_items(holder, key, emptied)

    def _rest(self, label: str, gone: Collection[int]) -> list[str]:
        """Smaller blocks: a stretch of one column, or the same stretch of several in a row."""

        def stays(cell: Printed) -> bool:
            return cell.label in self._names and self._names[cell.label] not in gone

        blocks: list[list[Printed]] = []  # The two corners of each.
        last_column: dict[tuple[int, int], list[Printed]] = {}
        for _, cells in groupby(self._block(label), lambda each: each.column):
            earlier, last_column = last_column, {}
            for run in [list(run) for is_kept, run in groupby(cells, stays) if is_kept]:
                if (rows := (run[0].row, run[-1].row)) not in earlier:
                    blocks.append([run[0], run[-1]])
                last_column[rows] = block = earlier.get(rows, blocks[-1])
                block[1] = run[-1]
        return [scalar("..".join(dict.fromkeys(it.label for it in each))) for each in blocks]
