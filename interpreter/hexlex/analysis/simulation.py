"""Random games: the designer's playtest.

Each game has a generator of its own, seeded by the run's seed and the game's number. So the result
does not depend on who plays which game, and any one game can be played again to record it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from hexlex.analysis.coverage import citable_sections
from hexlex.checker.check import with_section
from hexlex.checker.model import Section
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.values import Value
from hexlex.game.chance import random_answer
from hexlex.game.game import Game, Step, play_routine
from hexlex.game.record import RecordFile, free_path, whole_record
from hexlex.runtime.context import Mode
from hexlex.runtime.position import Position


@dataclass(frozen=True)
class Played:
    """One game, as data that can pass between processes."""

    number: int
    ending: str  # win, draw, undecided or fault
    winner: str | None
    answers: int
    cited: int
    fault: str | None = None  # The same for two games that met the same fault.


def play_one(
    position: Position,
    seed: int,
    number: int,
    most_answers: int,
    hear: Callable[[Step], None] | None = None,
) -> tuple[Played, HexlexError | None]:
    random, machine = Random(f"{seed}:{number}"), position.machine(Mode.CITED, ask_forced=True)
    machine.context.thorough = True
    answers, failure = 0, None
    try:
        machine.call(play_routine(position), ())
        while request := machine.request:
            if answers == most_answers:
                message = f"the game has not ended after {answers:,} answers"
                raise error(
                    "endless", message, None, "see whether it can end, or raise `--max-length`"
                )
            answer: Value = request.forced[0] if request.forced else random_answer(machine, random)
            answers += 1
            if hear:
                hear(Step(request, answer))
            machine.answer(answer)
            machine.context.notes.clear()
    except HexlexError as raised:
        failure = raised
    cited, winner = machine.context.cited, machine.victory and machine.victory[0]
    if failure:
        found = failure.diagnostics[0]
        place = (found.file or "").rpartition("/")[2]
        return Played(
            number, "fault", None, answers, cited, f"{found.code} {place}:{found.line}"
        ), failure
    ending = "win" if winner else "draw" if machine.victory else "undecided"
    return Played(number, ending, str(winner) if winner else None, answers, cited), None


@dataclass
class Fault:
    """One kind of fault, told by the shortest game that met it."""

    diagnostic: Diagnostic
    games: int
    example: int
    record: Path


@dataclass
class Simulation:
    position: Position
    position_name: str
    seed: int
    most_answers: int
    asked: int
    played: list[Played] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def wins(self) -> dict[str, int]:
        players = self.position.ruleset.rulebook.players
        counts = Counter(each.winner for each in self.played if each.winner)
        return {name: counts[name] for name in (players.members if players else sorted(counts))}

    def count(self, ending: str) -> int:
        return sum(each.ending == ending for each in self.played)

    @property
    def lengths(self) -> list[int]:
        return sorted(each.answers for each in self.played if each.ending != "fault")

    @property
    def cited(self) -> int:
        cited = 0
        for each in self.played:
            cited |= each.cited
        return cited

    def unused_sections(self) -> list[Section]:
        edition = self.position.program.edition
        citable = citable_sections(edition.in_force(edition.rulebook.passages()))
        return [each for each in self.position.sections(~self.cited) if each in citable]

    def record_faults(self, folder: Path) -> None:
        kinds: dict[str, list[Played]] = {}
        for each in sorted(self.played, key=lambda each: each.number):
            if each.fault:
                kinds.setdefault(each.fault, []).append(each)
        for games in kinds.values():
            shortest, game = min(games, key=lambda each: each.answers), Game(self.position)
            _, failure = play_one(
                self.position, self.seed, shortest.number, self.most_answers, game.steps.append
            )
            assert failure
            found = with_section(failure.diagnostics[0], self.position.ruleset.rulebook)
            folder.mkdir(parents=True, exist_ok=True)
            with RecordFile(
                free_path(folder, f"{self.position.ruleset.files.name}-{found.code}")
            ) as file:
                file.add(*whole_record(game, self.position_name))
            self.faults.append(Fault(found, len(games), shortest.number, file.path))
