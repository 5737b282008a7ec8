"""Games of random players, or of the computer: the designer's playtest.

Each game has a generator of its own, seeded by the run's seed and the game's number. So the result
does not depend on who plays which game, and any one game can be played again to record it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from random import Random

from hexlex.analysis.examples.coverage import citable_sections
from hexlex.analysis.simulation.course import Course, Onlooker
from hexlex.analysis.simulation.end_values import EndValue, Spread, end_value
from hexlex.analysis.simulation.players import Company
from hexlex.analysis.simulation.seen import Seen
from hexlex.checker import ir
from hexlex.checker.check import with_section
from hexlex.checker.model import Section, UncertainValue
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.values import Value, winners
from hexlex.game.chance import random_answer
from hexlex.game.dead_ends import Retracer
from hexlex.game.game import Game, Step, endless, play_routine
from hexlex.game.players import PlayerError
from hexlex.game.records.writer import free_path, save_game
from hexlex.game.weighing import weighed
from hexlex.loading.position import Position
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import ChooseSome
from hexlex.runtime.support.faults import DeadEndError


@dataclass(frozen=True)
class Played:
    """One game, as data that can pass between processes."""

    number: int
    ending: str  # win, draw, undecided or fault
    winners: tuple[str, ...]
    answers: int
    cited: int  # It may also hold what other games of the run have cited.
    fault: str | None = None  # The same for two games that met the same fault.
    values: tuple[EndValue, ...] = ()
    course: Course | None = None  # Kept only for a report, and only of a game that ended.


@dataclass(frozen=True)
class Manner:
    """How a run's games are played, beyond their rules and their seed."""

    computer: tuple[
        tuple[str, int], ...
    ] = ()  # Its players, each with a level. The rest are random.
    keeps_courses: bool = False


_AT_RANDOM = Manner()


def play_one(
    position: Position,
    seed: int,
    number: int,
    most_answers: int,
    of: Sequence[ir.Expression] = (),
    seen: Seen | None = None,
    manner: Manner = _AT_RANDOM,
) -> tuple[Played, list[Step], HexlexError | None]:
    seen = seen or Seen(position)
    random, machine = Random(f"{seed}:{number}"), seen.machine()
    most_steps = position.ruleset.limits.game_steps
    steps: list[Step] = []
    pick: Callable[[Machine], Value] = partial(random_answer, random=random)
    if manner.computer:
        pick = Company(
            position, dict(manner.computer), f"{seed}:{number}", seen.briefings, steps
        ).answer
    onlooker = Onlooker(position, of) if manner.keeps_courses else None
    try:
        machine.call(play_routine(position), ())
        retracer, way = Retracer(machine, steps), list[Value]()
        c = machine.context
        while request := machine.request:
            if len(steps) == most_answers:
                raise endless(request, len(steps), "`--max-length`")
            if machine.steps > most_steps:
                raise endless(request, len(steps), f"the limit `game_steps` from {most_steps:,}")
            if way:
                answer = way.pop()
            elif forced := request.forced:
                answer = forced[0]
            elif manner.computer or type(request) is ChooseSome:
                answer = weighed(machine, pick)
            else:  # A run that is thorough already rests on all that it tests.
                answer = random_answer(machine, random)
            steps.append(Step(request, answer))
            if onlooker:
                onlooker.look(machine, steps[-1])
            try:
                machine.answer(answer)
            except DeadEndError as dead_end:
                way = list(reversed(retracer.back_up(machine, dead_end).answers))
            if c.notes:
                c.notes.clear()
    except PlayerError:
        raise
    except HexlexError as failure:
        if steps and machine.request is steps[-1].request:
            steps.pop()  # The answer was not taken.
        kind = _kind_of(failure.diagnostics[0])
        return (
            Played(number, "fault", (), len(steps), machine.context.cited, kind),
            steps,
            failure,
        )
    seen.add(machine)
    won = tuple(winners(machine.victory))
    ending = "win" if won else "draw" if machine.victory else "undecided"
    values = tuple(end_value(machine, each) for each in of)
    played = Played(number, ending, won, len(steps), machine.context.cited, values=values)
    if onlooker:
        onlooker.look(machine, None)
        played = replace(played, course=onlooker.course())
    return played, steps, None


def _kind_of(fault: Diagnostic) -> str:
    if fault.code == "endless":  # Where such a game is cut off says nothing.
        return fault.code
    # A worker keeps the ruleset in another folder, so only the file's own name is used.
    return f"{fault.code} {(fault.file or '').rpartition('/')[2]}:{fault.line}"


@dataclass
class Fault:
    """One kind of fault, told by the shortest game that met it."""

    diagnostic: Diagnostic
    games: int
    example: int
    record: Path | None = None
    unsaved_because: str = ""


@dataclass
class RandomGames:
    position: Position
    position_name: str
    seed: int
    most_answers: int
    asked: int
    of: tuple[str, ...] = ()  # The expressions to read at each game's end.
    manner: Manner = _AT_RANDOM
    played: list[Played] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    stopped_by: Diagnostic | None = None  # A lost worker or scheduler, after some games had ended.

    @property
    def computer(self) -> dict[str, int]:
        return dict(self.manner.computer)

    @property
    def wins(self) -> dict[str, int]:
        """A shared victory counts for each of its winners."""
        players = self.position.ruleset.rulebook.players
        counts = Counter(name for each in self.played for name in each.winners)
        return {name: counts[name] for name in (players.members if players else sorted(counts))}

    def count(self, ending: str) -> int:
        return sum(each.ending == ending for each in self.played)

    @property
    def lengths(self) -> list[int]:
        return sorted(each.answers for each in self.played if each.ending != "fault")

    def spreads(self) -> list[Spread]:
        """A game that met a fault has no end to read."""
        ended = [each for each in self.played if each.ending != "fault"]
        return [
            Spread(text, (each.values[index] for each in ended))
            for index, text in enumerate(self.of)
        ]

    @property
    def cited(self) -> int:
        cited = 0
        for each in self.played:
            cited |= each.cited
        return cited

    @property
    def assumptions(self) -> list[Section | UncertainValue]:
        return self.position.assumptions(self.cited)

    def unused_sections(self) -> list[Section]:
        active_rules = self.position.program.active_rules
        citable = citable_sections(active_rules.in_force(active_rules.rulebook.passages()))
        return [each for each in self.position.sections(~self.cited) if each in citable]

    def record_faults(self, folder: Path | None) -> None:
        kinds: dict[str, list[Played]] = {}
        for each in sorted(self.played, key=lambda each: each.number):
            if each.fault:
                kinds.setdefault(each.fault, []).append(each)
        for games in kinds.values():
            shortest = min(games, key=lambda each: each.answers)
            self.faults.append(self._recorded(shortest.number, len(games), folder))

    def _recorded(self, number: int, games: int, folder: Path | None) -> Fault:
        game, ruleset = Game(self.position), self.position.ruleset
        _, game.steps, game.fault = play_one(
            self.position, self.seed, number, self.most_answers, manner=self.manner
        )
        assert game.fault
        found = with_section(game.fault.diagnostics[0], ruleset.rulebook)
        if folder is None:
            return Fault(found, games, number, None, "`save` names no folder for it")
        path = free_path(folder, f"{ruleset.files.name}-{found.code}")
        # A record that cannot be written must not cost the report of a long run.
        try:
            folder.mkdir(parents=True, exist_ok=True)
            save_game(game, self.position_name, path)
        except OSError as failure:
            return Fault(found, games, number, None, f"cannot write `{path}`: {failure.strerror}")
        except HexlexError as failure:
            return Fault(found, games, number, None, failure.diagnostics[0].message)
        return Fault(found, games, number, path)
