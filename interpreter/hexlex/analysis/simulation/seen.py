"""Sparing a run of games the work of citing what has already come up.

Such a run reports only which sections and assumptions came up in some game. So from time to time
the rules are compiled again, without the citations that have been seen.
"""

from __future__ import annotations

from hexlex.compiler.program import LinkedProgram
from hexlex.loading.position import Position
from hexlex.opponent.computer import Briefings
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine

_FIRST_STEPS = 1_000_000  # They take about as long as compiling a large ruleset.
_GROWTH = 8


class Seen:
    """The citations of the games that one process has played, of one run."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._link = position.program.link(position.world, Mode.CITED)
        self._cited = 0
        self.briefings = Briefings()  # What the computer has made of the rules is kept with them.
        self._steps, self._due = 0, _FIRST_STEPS

    def machine(self) -> Machine:
        """One for the next game, which starts with the citations that its code leaves out."""
        position = self._position
        if self._steps >= self._due:
            self._due = self._steps * _GROWTH
            seen = self._cited | position.world.rulebook.guesses_in(self._cited)
            if seen != self._link.seen:
                self._link = LinkedProgram(position.program, position.world, Mode.CITED, seen)
        machine = Machine(self._link, position.state, ask_forced=True)
        machine.context.thorough, machine.context.cited = True, self._link.seen
        return machine

    def add(self, machine: Machine) -> None:
        self._cited |= machine.context.cited
        self._steps += machine.steps
