"""What a record shows of its dice: each rewind past one, and each that its seed does not give.

Nothing in a record says that a die was typed. But the seed in its first line gives every roll and
draw, so one that differs came from somewhere else. That holds for steps that were taken back too.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from hexlex.core.diagnostics import HexlexError
from hexlex.game.answers import plain_answer, read_plain_answer
from hexlex.game.game import Game
from hexlex.game.players import Chance
from hexlex.game.prompts import Prompt
from hexlex.game.records.reader import GameRecord, RecordLine
from hexlex.loading.position import Position
from hexlex.runtime.linkage import Mode


@dataclass(frozen=True)
class Fall:
    """A roll or a draw, with its answer as the record has it. `line` is that of the file.

    In a game with secrets, the answer is None.
    """

    step: int
    line: int
    name: str
    answer: Any


@dataclass(frozen=True)
class Rewind:
    """A take-back from step `start` to step `end`, with the rolls and draws that it undid."""

    line: int
    start: int
    end: int
    undone: list[Fall]


@dataclass(frozen=True)
class TypedDie:
    """A roll or a draw that is not what the seed gives. Unless it `stands`, it was taken back."""

    fall: Fall
    seeded: Any
    stands: bool


@dataclass(frozen=True)
class DiceAudit:
    """`unchecked` counts the rolls and draws that could not be held to a seed."""

    seed: int | None
    rewinds: list[Rewind]
    typed: list[TypedDie]
    unchecked: int

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.rewinds or self.typed)


def audit_dice(record: GameRecord, start: Position) -> DiceAudit:
    """`start` is the position that the record was replayed from."""
    rewinds = [
        Rewind(each.span.line, each.kept + len(each.undone), each.kept, undone)
        for each in record.take_backs
        if (undone := [_fall(line) for line in each.undone if _is_chance(line)])
    ]
    falls = {line.span.line: _fall(line) for line in record.history if _is_chance(line)}
    seed = record.header.data.get("seed")
    seeded = {} if seed is None else dict(_seeded(record.history, start, Chance(seed)))
    standing = {each.span.line for each in record.entries}
    typed = [
        TypedDie(fall, seeded[number], number in standing)
        for number, fall in falls.items()
        if not _is_alike(seeded.get(number, fall.answer), fall.answer)
    ]
    if start.program.active_rules.secrets:  # The audit is for a player, and a card may be hidden.
        rewinds = [replace(each, undone=[*map(_veiled, each.undone)]) for each in rewinds]
        typed = [replace(each, fall=_veiled(each.fall), seeded=None) for each in typed]
    return DiceAudit(seed, rewinds, typed, len(falls.keys() - seeded.keys()))


def _is_chance(line: RecordLine) -> bool:
    return "by" not in line.data


def _fall(line: RecordLine) -> Fall:
    return Fall(int(line.data["step"]), line.span.line, line.data["ask"], line.data["answer"])


def _veiled(fall: Fall) -> Fall:
    return replace(fall, answer=None)


def _is_alike(seeded: object, recorded: object) -> bool:
    """A single face may be written without its list."""
    return seeded in (recorded, [recorded])


def _seeded(
    history: list[RecordLine], start: Position, chance: Chance
) -> Iterator[tuple[int, object]]:
    """What the seed gives at the line of each roll and draw that legal answers lead to."""
    game = Game(start, Mode.PLAIN)
    for line in history:
        game.rewind(before := int(line.data["step"]) - 1)
        if len(game.steps) < before or not (request := game.request):
            continue
        if (prompt := Prompt(game, request)).is_chance != _is_chance(line):
            continue
        if prompt.is_chance:
            yield line.span.line, plain_answer(chance.answer(prompt))
        with suppress(HexlexError):
            game.answer(read_plain_answer(line.data["answer"], game.machine, line.span))
