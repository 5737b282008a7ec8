"""A game at the terminal: who answers what, what is shown, and the commands beside the answers."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module

from rich.text import Text

from hexlex.analysis.explanation import explain_in
from hexlex.checker.check import with_section
from hexlex.cli.piping import piped_lines
from hexlex.cli.play.inspection import look_at_map, look_at_position, look_at_section
from hexlex.cli.play.prompt import TerminalPrompt
from hexlex.cli.terminal import screen, show
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.folding import folded_code
from hexlex.core.values import Value
from hexlex.game.game import Game
from hexlex.game.records.reader import Line
from hexlex.game.records.writer import RecordError, RecordFile, RecordWriter
from hexlex.game.seats import Seats
from hexlex.game.snapshots import PlayerView
from hexlex.render.safety import printable
from hexlex.render.text.diagnostics import diagnostics_lines
from hexlex.render.text.explanations import explanation_lines, refusal_lines, wrapped
from hexlex.render.text.narration import happenings, step_line, why_lines
from hexlex.render.text.traces import trace_lines
from hexlex.runtime.budget import RunBudget
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.requests import PASS, Act, Decision, Request

_HELP = """\
Answer with an option's name or number; an empty line lists them in full.
An action may be given on one line: its name, then its arguments.
  why [STEP]    explain the last result or refusal, or any step
  map [PLACE]   show the map, round a place or a piece
  show [NAME]   show the position, or one piece or place in full
  log           list the last steps
  cite SECTION  show a rule
  ? EXPRESSION  ask the rules anything, changing nothing
  back          take back the last word of an unfinished action
  undo          take your last decision back, if no die has been rolled since
  rewind STEP   go back to just after any step, past dice too (for authors)
  quit          stop here; the record can be resumed
Where an option has a command's name, write /quit."""
_STEPS_IN_THE_LOG = 20


class _QuitError(Exception):
    pass


class TerminalGame:
    def __init__(self, game: Game, seats: Seats, file: RecordFile | None) -> None:
        self._game = game
        self._seats = seats
        self._file = file
        self._writer = RecordWriter(game)
        self._view = screen()
        self._refusal: Refusal | None = None
        self._shown_for: object = None
        self._piped = piped_lines()

    def run(self) -> None:
        """Returns when the game is over, stopped by a fault, or left."""
        if sys.stdin.isatty():
            with suppress(ImportError):
                import_module("readline")
        game, budget = self._game, RunBudget(self._game.machine)
        with suppress(_QuitError):
            while request := game.request:
                by_hand = self._seats.is_by_hand(request)
                if not by_hand:
                    budget.charge(game.machine)
                try:
                    if by_hand:
                        self._ask()
                        budget = RunBudget(game.machine)
                    else:
                        self._answer_unasked(request)
                except RecordError:
                    raise
                except HexlexError as failure:  # The rules failed as the options were worked out.
                    game.fault = failure
                    self._write(self._writer.unanswerable())

    def _answer_unasked(self, request: Request) -> None:
        forced = request.forced
        self._answer(forced[0] if forced else self._game.seeded_answer(self._seats.seed))

    def _answer(self, answer: Value) -> None:
        game = self._game
        game.answer(answer)
        self._refusal = None
        self._write(self._writer.last_step())
        show([step_line(len(game.steps), game.steps[-1]), *happenings(game, self._view.width)])

    def _write(self, line: Line) -> None:
        if self._file:
            self._file.add(line)

    @property
    def _sight(self) -> PlayerView:
        request = self._game.request
        return self._game.view(request.player if isinstance(request, Decision) else None)

    def _ask(self) -> None:
        """Returns once the game has moved, forwards or back."""
        game, request = self._game, self._game.request
        asking, machine, count = TerminalPrompt(game, self._view), game.machine, len(game.steps)
        # The position is shown once in each period, when a player is first asked.
        is_new = isinstance(request, Decision) and self._sight.periods != self._shown_for
        if is_new:
            self._shown_for = self._sight.periods
        show(asking.lines(with_position=is_new))
        while game.machine is machine and len(game.steps) == count:
            try:
                self._obey(self._read(asking.prompt), asking)
            except RecordError:
                raise
            except Refusal as refusal:
                self._refusal = refusal
                show(refusal_lines(refusal, self._view.width))
                show([Text("Type `why` for the working.", "dim")])
            except HexlexError as failure:
                for found in failure.diagnostics:
                    message = found.message[0].upper() + found.message[1:]
                    text = ": ".join(filter(None, [message, found.suggestion]))
                    show(wrapped(text, self._view.width, style="red"))

    def _obey(self, line: str, asking: TerminalPrompt) -> None:
        typed = folded_code(line)
        word, _, rest = (f"? {typed[1:]}" if typed.startswith("?") else typed).partition(" ")
        command = self._commands().get(word.removeprefix("/"))
        if command and not asking.offers(word) and not asking.offers(line):
            command(rest.strip())
        elif not line:
            show(asking.lines(in_full=True))
        elif answer := asking.take(line):
            self._answer(answer[0])
        else:
            show(asking.lines())

    def _read(self, prompt: str) -> str:
        prompt = printable(prompt)
        try:
            if sys.stdin.isatty():
                return input(prompt).strip()
            print(prompt, end="", flush=True)
            line = next(self._piped)
        except (EOFError, StopIteration, KeyboardInterrupt, UnicodeDecodeError):
            show([Text()])
            raise _QuitError from None
        show([Text(line)])
        return line

    # ---- Commands

    def _commands(self) -> dict[str, Callable[[str], None]]:
        ruleset = self._game.position.ruleset
        return {
            "help": self._help,
            "why": self._why,
            "map": lambda rest: show(look_at_map(self._sight, rest, self._view)),
            "show": lambda rest: show(look_at_position(self._sight, rest, self._view)),
            "log": self._log,
            "cite": lambda rest: show(look_at_section(ruleset, rest, self._view)),
            "?": self._evaluate,
            "undo": self._undo,
            "rewind": lambda rest: self._go_back(self._step_number(rest)),
            "quit": self._quit,
        }

    def _help(self, rest: str) -> None:
        show(map(Text, _HELP.split("\n")))

    def _step_number(self, text: str) -> int:
        count = len(self._game.steps)
        if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) <= count):
            raise error("bad-answer", "that is no step's number", None, f"give 0 to {count}")
        return int(text)

    def _why(self, rest: str) -> None:
        if self._refusal and not rest:
            show([*trace_lines(self._refusal.trace, self._view), *refusal_lines(self._refusal)])
        else:
            number = self._step_number(rest) if rest else self._last_result()
            show(why_lines(self._game, number, self._view))

    def _last_result(self) -> int:
        """The last roll or draw since a person acted; failing that, the last step but a pass."""
        latest_first = list(enumerate(self._game.steps, 1))[::-1]
        for number, step in latest_first:
            if step.is_chance:
                return number
            if isinstance(step.answer, Act) and self._seats.is_by_hand(step.request):
                break
        return next((number for number, step in latest_first if step.answer is not PASS), 0)

    def _log(self, rest: str) -> None:
        show([step_line(*each) for each in enumerate(self._game.steps, 1)][-_STEPS_IN_THE_LOG:])

    def _evaluate(self, rest: str) -> None:
        if not rest:
            self._help(rest)
            return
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
            self._refusal = self._shown_for = None

    def _quit(self, rest: str) -> None:
        raise _QuitError


def report_fault(game: Game) -> None:
    assert game.fault
    found = [with_section(each, game.position.ruleset.rulebook) for each in game.fault.diagnostics]
    if game.machine.request is None:  # Otherwise the last step was sound, and has nothing to show.
        show(why_lines(game, len(game.steps), screen()))
    show(diagnostics_lines(found), sys.stderr)
