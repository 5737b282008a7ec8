"""A game at the terminal: who answers what, what is shown, and the commands beside the answers."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import import_module

from rich.text import Text

from hexlex.analysis.explanation import explain_in
from hexlex.analysis.references import look_up
from hexlex.checker.check import with_section
from hexlex.cli.asking import Asking
from hexlex.cli.terminal import screen, show
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Place, Value
from hexlex.game.game import Game
from hexlex.game.record import Line, RecordError, RecordFile, Scribe
from hexlex.game.snapshots import Sight
from hexlex.render.boards import detail_lines, forces_lines, map_lines, place_of, state_lines
from hexlex.render.diagnostics import diagnostics_lines
from hexlex.render.explanations import explanation_lines, refusal_lines
from hexlex.render.narration import happenings, step_line, why_lines
from hexlex.render.safety import defused
from hexlex.render.sections import reference_lines
from hexlex.render.traces import trace_lines
from hexlex.runtime.refusals import Refusal
from hexlex.runtime.requests import Decision, Offer

_HELP = """\
Answer with an option's name or number. An action may be given whole: move b1 0403.
  why [STEP]    explain the last result or refusal, or any step
  map [PLACE]   show the map, round a place or a piece
  show [NAME]   show the position, or one piece or place in full
  log           list the last steps
  cite SECTION  show a rule
  ? EXPRESSION  ask the rules anything, changing nothing
  undo          take your last decision back, if no die has been rolled since
  rewind STEP   go back to just after any step, past dice too (for authors)
  quit          stop here; the record can be resumed
Where an option has a command's name, write /quit."""
_STEPS_IN_THE_LOG = 20


@dataclass(frozen=True)
class Seats:
    """Players that are not `random` are people."""

    seed: int
    random: frozenset[str]
    own_dice: bool

    def is_person(self, player: Value) -> bool:
        return "all" not in self.random and str(player) not in self.random


class _QuitError(Exception):
    pass


class Table:
    def __init__(self, game: Game, seats: Seats, file: RecordFile | None) -> None:
        self._game = game
        self._seats = seats
        self._file = file
        self._scribe = Scribe(game)
        self._view = screen()
        self._refusal: Refusal | None = None
        self._shown_for: object = None

    def run(self) -> None:
        """Returns when the game is over, stopped by a fault, or left."""
        if sys.stdin.isatty():
            with suppress(ImportError):
                import_module("readline")
        game, limits = self._game, self._game.position.ruleset.limits
        unattended = 0
        with suppress(_QuitError):
            while request := game.request:
                by_hand = (
                    self._seats.is_person(request.player)
                    if isinstance(request, Decision)
                    else self._seats.own_dice
                )
                unattended = 0 if by_hand and not request.forced else unattended + 1
                if unattended > limits.answers:
                    raise limits.exceeded(
                        "answers", "the game goes on without end", request.site.span
                    )
                if request.forced:
                    self._answer(request.forced[0])
                elif by_hand:
                    self._ask()
                else:
                    self._answer(game.seeded_answer(self._seats.seed))

    def _answer(self, answer: Value) -> None:
        game = self._game
        game.answer(answer)
        self._refusal = None
        self._write(self._scribe.last_step())
        show([step_line(len(game.steps), game.steps[-1]), *happenings(game, self._view.width)])

    def _write(self, line: Line) -> None:
        if self._file:
            self._file.add(line)

    @property
    def _sight(self) -> Sight:
        request = self._game.request
        return self._game.view(request.player if isinstance(request, Decision) else None)

    def _ask(self) -> None:
        """Returns once the game has moved, forwards or back."""
        game, request = self._game, self._game.request
        moment = self._sight.periods, isinstance(request, Decision) and request.player
        asking, machine, count = Asking(game, self._view), game.machine, len(game.steps)
        if isinstance(request, Offer) and moment != self._shown_for:
            self._shown_for = moment
            if not asking.shows_map:
                self._map("")
            show(state_lines(self._sight, self._view.width))
        show(asking.lines())
        while game.machine is machine and len(game.steps) == count:
            line = self._read(asking.prompt)
            word, _, rest = line.replace("?", "? ", line.startswith("?")).partition(" ")
            command = None if asking.offers(word) else self._commands().get(word.removeprefix("/"))
            try:
                if command:
                    command(rest.strip())
                elif line and (answer := asking.take(line)):
                    self._answer(answer[0])
                else:
                    show(asking.lines())
            except RecordError:
                raise
            except Refusal as refusal:
                self._refusal = refusal
                show([*refusal_lines(refusal), Text("Type `why` for the working.", "dim")])
            except HexlexError as failure:
                for found in failure.diagnostics:
                    message = found.message[0].upper() + found.message[1:]
                    show([Text.assemble((f"{message}: ", "red"), found.suggestion)])

    def _read(self, prompt: str) -> str:
        try:
            line = input(defused(Text(prompt)).plain).strip()
        except (EOFError, KeyboardInterrupt, UnicodeDecodeError):
            show([Text()])
            raise _QuitError from None
        if not sys.stdin.isatty():
            show([Text(line)])
        return line

    # ---- Commands

    def _commands(self) -> dict[str, Callable[[str], None]]:
        return {
            "help": lambda rest: show(map(Text, _HELP.split("\n"))),
            "why": self._why,
            "map": self._map,
            "show": self._show,
            "log": self._log,
            "cite": lambda rest: show(
                reference_lines(look_up(self._game.position.ruleset, rest), self._view.width)
            ),
            "?": self._evaluate,
            "undo": self._undo,
            "rewind": lambda rest: self._go_back(self._step_number(rest)),
            "quit": self._quit,
        }

    def _step_number(self, text: str) -> int:
        count = len(self._game.steps)
        if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) <= count):
            raise error("bad-answer", "that is no step's number", None, f"give 0 to {count}")
        return int(text)

    def _why(self, rest: str) -> None:
        if self._refusal and not rest:
            show([*trace_lines(self._refusal.trace, self._view), *refusal_lines(self._refusal)])
        else:
            show(
                why_lines(
                    self._game,
                    self._step_number(rest) if rest else len(self._game.steps),
                    self._view,
                )
            )

    def _thing(self, name: str) -> Value:
        world = self._game.position.world
        return world.pieces.get(name) or world.place(name.removeprefix("@"), None)

    def _map(self, rest: str) -> None:
        sight, thing = self._sight, self._thing(rest) if rest else None
        centre = thing if thing is None or isinstance(thing, Place) else place_of(sight, thing)
        lines = list(map_lines(sight, centre, (), self._view.width, self._view.lines - 8))
        show(lines or forces_lines(sight, self._view.width))

    def _show(self, rest: str) -> None:
        sight, width = self._sight, self._view.width
        if rest:
            show(detail_lines(sight, self._thing(rest), width))
        else:
            show(
                [
                    Text(" / ".join(sight.periods), "bold"),
                    *forces_lines(sight, width),
                    *state_lines(sight, width),
                ]
            )

    def _log(self, rest: str) -> None:
        show([step_line(*each) for each in enumerate(self._game.steps, 1)][-_STEPS_IN_THE_LOG:])

    def _evaluate(self, rest: str) -> None:
        position = replace(self._game.position, state=self._game.machine.state.copy())
        explained = explain_in(position, rest, (), (), None)
        show([*explanation_lines(explained, self._view), *diagnostics_lines(explained.diagnostics)])

    def _undo(self, rest: str) -> None:
        count = self._game.undo_point(self._seats.is_person)
        if count is None:
            message = "there is no decision of yours since the last roll or draw"
            raise error("no-undo", message, None, "an author can `rewind` to any step")
        self._go_back(count)

    def _go_back(self, count: int) -> None:
        if count < len(self._game.steps):
            self._write({"back_to": count})
            show([Text(f"Back to just after step {count}.", "bold")])
            self._game.rewind(count)
            self._refusal = None

    def _quit(self, rest: str) -> None:
        raise _QuitError


def report_fault(game: Game) -> None:
    assert game.fault
    found = [with_section(each, game.position.ruleset.rulebook) for each in game.fault.diagnostics]
    show(why_lines(game, len(game.steps), screen()))
    show(diagnostics_lines(found), sys.stderr)
