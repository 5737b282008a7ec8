"""A game at the terminal: who answers what, what is shown, and the commands beside the answers."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module

from rich.text import Text

from hexlex.analysis.goals import Goal
from hexlex.analysis.hints import hint_for
from hexlex.analysis.seats import HotSeat, Seat
from hexlex.cli.piping import piped_lines
from hexlex.cli.play.inspection import look_at_map, look_at_position, look_at_section
from hexlex.cli.play.prompt import TerminalPrompt
from hexlex.cli.play.shared_screen import SharedScreen
from hexlex.cli.terminal import screen, show
from hexlex.core.diagnostics import HexlexError, Report
from hexlex.core.folding import folded_code
from hexlex.game.answers import plain_answer
from hexlex.game.records.writer import RecordError
from hexlex.game.redo import Redo
from hexlex.game.session import Session
from hexlex.game.snapshots import PlayerView
from hexlex.naming.english import capitalised
from hexlex.opponent.computer import Computer
from hexlex.render.outline import Display
from hexlex.render.safety import printable
from hexlex.render.text.causes import fact_lines, why_lines
from hexlex.render.text.diagnostics import diagnostics_lines
from hexlex.render.text.explanations import assumption_lines, refusal_lines, wrapped
from hexlex.render.text.goals import figures, goal_text
from hexlex.render.text.narration import step_line
from hexlex.render.text.stories import shown_lines
from hexlex.render.text.traces import trace_lines
from hexlex.render.words.hints import hint_reason
from hexlex.runtime.legality.refusals import Refusal
from hexlex.style.stylesheet import Style, check_style

_HELP = """\
Answer with an option's name or number; an empty line lists them in full.
An action may be given on one line: its name, then its arguments.
  why [STEP]    explain the last result or refusal, or any step; add --tree for the trace
  why FACT      find the step that set something, as in `why b1.at`
  map [PLACE]   show the map, round a place or a piece
  show [NAME]   show the position and the goal, or one piece or place in full
  log           list the last steps
  cite SECTION  show a rule
  ? EXPRESSION  ask the rules anything, changing nothing
  hint          say what the computer would answer, and why
  back          take back the last word of an unfinished action
  undo          take your last decision back, if no die has been rolled since
  rewind STEP   go back to just after any step, past dice too (for authors)
  redo          play again all that was taken back
  quit          stop here; the record can be resumed
Where an option has a command's name, write /quit."""
_STEPS_IN_THE_LOG = 20
_AS_REFEREE = "quit, and resume the record with --referee"


class _QuitError(Exception):
    pass


class TerminalGame:
    """A session at the terminal: it shows each step, and reads the people's answers."""

    def __init__(self, session: Session, hot_seat: HotSeat) -> None:
        self._session, self._hot_seat = session, hot_seat
        self._screen = SharedScreen(hot_seat, self._read)
        self._display = screen()
        self._refusal: Refusal | None = None
        self._shown_for: object = None
        self._piped = piped_lines()
        self._redo = Redo(session)
        self._adviser = Computer(seed=session.seats.chance.seed)

    def run(self) -> None:
        """Returns when the game is over, stopped by a fault, or left."""
        if sys.stdin.isatty():
            with suppress(ImportError):
                import_module("readline")
        session = self._session
        with suppress(_QuitError):
            while session.prompt:
                if session.step():
                    self._tell()
                elif self._hot_seat.due:
                    self._screen.hand_over()
                    self._refusal = self._shown_for = None
                elif session.needs_a_person:
                    self._ask()

    def _tell(self) -> None:
        self._refusal = None
        show(diagnostics_lines(self._seat.take_warnings()), sys.stderr)
        self._screen.tell()

    @property
    def _seat(self) -> Seat:
        return self._hot_seat.seat

    @property
    def _view(self) -> PlayerView:
        return self._seat.view()

    def _ask(self) -> None:
        """Returns once the game has moved, forwards or back."""
        session = self._session
        prompt, count = session.prompt, len(session.steps)
        # The position is shown once in each period, when a player is first asked.
        is_new = bool(prompt and not prompt.is_chance) and self._view.periods != self._shown_for
        if is_new:
            self._shown_for = self._view.periods
        try:
            asking = TerminalPrompt(self._seat, self._display)
            show(asking.lines(with_position=is_new))
        except HexlexError as failure:
            session.stop(failure)
            return
        while len(session.steps) == count:
            try:
                self._obey(self._read(asking.prompt), asking)
            except RecordError:
                raise
            except Refusal as refusal:
                self._refusal = refusal
                show(refusal_lines(refusal, self._display.width, quoting=True))
                show([Text("Type `why` for the working.", "dim")])
            except HexlexError as failure:
                for found in failure.diagnostics:
                    text = ": ".join(filter(None, [capitalised(found.message), found.suggestion]))
                    show(wrapped(text, self._display.width, style="red"))

    def _obey(self, line: str, asking: TerminalPrompt) -> None:
        typed = folded_code(line)
        word, _, rest = (f"? {typed[1:]}" if typed.startswith("?") else typed).partition(" ")
        command = self._commands().get(word.removeprefix("/"))
        if command and not asking.offers(word) and not asking.offers(line):
            command(rest.strip())
        elif not line:
            show(asking.lines(in_full=True))
        elif answer := asking.take(line):
            self._seat.answer(answer[0])
            self._tell()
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
        ruleset = self._session.start_position.ruleset
        return {
            "help": self._help,
            "why": self._why,
            "map": lambda rest: show(look_at_map(self._view, rest, self._display)),
            "show": self._show,
            "log": self._log,
            "cite": lambda rest: show(look_at_section(ruleset, rest, self._display)),
            "?": self._evaluate,
            "hint": self._hint,
            "undo": self._undo,
            "rewind": self._rewind,
            "redo": self._play_again,
            "quit": self._quit,
        }

    def _help(self, rest: str) -> None:
        show(map(Text, _HELP.split("\n")))

    def _why(self, line: str) -> None:
        seat, (rest, view) = self._seat, self._how(line)
        if self._refusal and not rest:
            show(refusal_lines(self._refusal, view.width))
            show(trace_lines(self._refusal.trace, view))
            show(assumption_lines(seat.position.assumptions(self._refusal.cited), view))
            return
        if not rest or re.fullmatch(r"-?[0-9]+", rest):
            number = _step_number(rest) if rest else seat.last_result()
            show(why_lines(seat.cause_of_step(number), view))
        else:
            fact = seat.why_fact(rest)
            show([*fact_lines(fact, view), *diagnostics_lines(fact.working.diagnostics)])

    def _how(self, line: str) -> tuple[str, Display]:
        """A question is answered in words, unless `--tree` goes with it."""
        rest, flags = re.subn(r"^--tree\b|\s--tree$", "", line)
        return rest.strip(), replace(self._display, words=not flags)

    def _show(self, name: str) -> None:
        show(look_at_position(self._view, name, self._display))
        if name:
            return
        position, report = self._seat.stage_position, Report()
        style = check_style(position.ruleset, report)
        try:
            report.raise_errors()
        except HexlexError:
            style = Style()
            show(
                [Text("The style has errors, so its score is left out: see `hexlex check`.", "dim")]
            )
        goal = Goal(position, style)
        if goal.sections:
            cited = " ".join(map(str, goal.sections))
            show(wrapped(f"Goal: {goal_text(goal)} {cited}", self._display.width, "", "  "))
        told = (": ".join(each) for each in figures(goal.standings(self._view)))
        show(wrapped("; ".join(told), self._display.width, style="bold"))

    def _log(self, rest: str) -> None:
        show([step_line(*each) for each in enumerate(self._seat.steps, 1)][-_STEPS_IN_THE_LOG:])

    def _evaluate(self, rest: str) -> None:
        if not rest:
            self._help(rest)
            return
        explained = self._seat.ask(rest)
        show([*shown_lines(explained, self._display), *diagnostics_lines(explained.diagnostics)])

    def _hint(self, rest: str) -> None:
        prompt, width = self._seat.asked(), self._display.width
        choice = hint_for(prompt, self._adviser)
        said = plain_answer(choice.answer)
        words = " ".join(map(str, said)) or "none" if isinstance(said, list) else said
        show(wrapped(f"Hint: {words}", width, style="bold") + wrapped(hint_reason(choice), width))

    def _undo(self, rest: str) -> None:
        self._redo.remember()
        self._seat.undo("an author can `rewind` to any step")
        self._went_back()

    def _rewind(self, rest: str) -> None:
        self._hot_seat.require_referee("rewind it", _AS_REFEREE)
        count = len(self._session.steps)
        self._redo.remember()
        self._session.rewind(_step_number(rest))
        if len(self._session.steps) < count:
            self._went_back()

    def _play_again(self, rest: str) -> None:
        self._hot_seat.require_referee("redo its steps", _AS_REFEREE)
        self._redo.play()
        self._went_back("On")

    def _went_back(self, way: str = "Back") -> None:
        show([Text(f"{way} to just after step {len(self._seat.steps)}.", "bold")])
        show(diagnostics_lines(self._seat.take_warnings()), sys.stderr)
        self._screen.skip()
        self._refusal = self._shown_for = None

    def _quit(self, rest: str) -> None:
        raise _QuitError


def _step_number(text: str) -> int:
    """What is no number is no step's number either."""
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else -1


def report_fault(session: Session, seat: Seat) -> None:
    # If the last step was sound, it has nothing to show.
    if session.last_step_failed and seat.is_referee:
        show(why_lines(seat.whole_story(len(seat.steps)), screen()))
    show(diagnostics_lines(seat.fault_diagnostics()), sys.stderr)
