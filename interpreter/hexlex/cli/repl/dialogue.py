"""What each line typed at the REPL does."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from random import Random

import click
from rich.text import Text

from hexlex.analysis.causes import read_fact
from hexlex.analysis.explanation import Explained, explain_in
from hexlex.analysis.seats import Seat
from hexlex.checker import ir
from hexlex.checker.check import with_section
from hexlex.cli.play.inspection import look_at_map, look_at_position, look_at_section
from hexlex.cli.play.prompt import TerminalPrompt
from hexlex.cli.repl.history import History
from hexlex.cli.repl.moments import (
    Answer,
    Begin,
    CallFailedError,
    Moment,
    Move,
    Opening,
    SetState,
    Start,
)
from hexlex.cli.repl.questions import Why, odds_of, why_of_call, working
from hexlex.cli.terminal import screen, show
from hexlex.cli.watch import Watch
from hexlex.core import values
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.folding import folded, folded_code
from hexlex.core.wording import counted
from hexlex.game.answers import plain_answer
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.text.causes import fact_lines
from hexlex.render.text.diagnostics import diagnostics_lines
from hexlex.render.text.explanations import refusal_lines, wrapped
from hexlex.render.text.narration import told_lines
from hexlex.render.text.stories import shown_lines
from hexlex.render.text.traces import trace_lines
from hexlex.runtime.legality.refusals import Refusal

COMMANDS = {
    "why": ("[QUESTION]", "trace the last result, or a question; takes the flags of `explain`"),
    "odds": ("CALL", "the chance of each result; takes the flags of `odds`"),
    "set": ("X = VALUE", "change the state; also `+=`, `-=`, and several with commas between"),
    "show": ("[NAME]", "show the position, or one piece or place in full"),
    "map": ("[PLACE]", "show the map, round a place or a piece"),
    "cite": ("SECTION", "show a rule"),
    "random": ("", "let chance answer the request"),
    "cancel": ("", "take back the call that is waiting for an answer"),
    "undo": ("", "take back the last call, answer or change"),
    "log": ("", "list what has been done"),
    "position": ("[NAME]", "start again, or from another scenario, example or file"),
    "reload": ("", "read the files again, and redo what has been done"),
    "help": ("", "show this list"),
    "quit": ("", "leave"),
}
_HELP = """\
An expression gives its value. A call of an action or a procedure changes the position.
While the rules wait for an answer, write `? EXPRESSION` to ask them something.
Where an option has a command's name, write the command as /quit."""
_MOST_ITEMS = 200


class Dialogue:
    """`failed` tells whether any line has been at fault, or refused."""

    def __init__(self, ruleset: LoadedRuleset, opening: Opening) -> None:
        self._history = History(ruleset, opening)
        self._watch = Watch(*(each.root for each in ruleset.files.folders))
        self._why: Why | None = None
        self.asking: TerminalPrompt | None = None
        self.failed = False
        self.is_over = False

    @property
    def now(self) -> Moment:
        return self._history.now

    @property
    def prompt(self) -> str:
        return self.asking.prompt if self.asking else f"{self.now.position.ruleset.files.name}> "

    def obey(self, line: str) -> None:
        try:
            self._obey(line.strip())
        except click.UsageError as misuse:
            self.complain(error("usage", misuse.format_message(), None, "see `help`"))
        except HexlexError as failure:
            self.complain(failure)
        if not self.is_over and self._watch.saved():
            show([Text("The files have changed: `reload` reads them.", "yellow")])

    def _obey(self, line: str) -> None:
        word, rest = [*line.split(maxsplit=1), "", ""][:2]
        name, sign, asking = folded(word).removeprefix("/"), folded(line[:1]), self.asking
        if sign == "#" or not (line or asking):
            return
        if sign == "?":
            self._query(line[1:].strip())
        elif name in COMMANDS and not (asking and (asking.offers(word) or asking.offers(line))):
            usage = COMMANDS[name][0]
            if (rest and not usage) or (not rest and usage[:1].isalpha()):
                raise click.UsageError(f"write `{f'{name} {usage}'.strip()}`")
            self._commands()[name](rest if name == "position" else folded_code(rest))
        elif not asking:
            if isinstance(self.now.check(line), ir.Do):
                self._make(Begin(line))
            else:
                self._evaluate(line)
        elif not line:
            show(asking.lines(in_full=True))
        elif answer := self._take(asking, line):
            self._answer(line, answer[0])
        else:
            show(asking.lines())

    def _take(self, asking: TerminalPrompt, line: str) -> tuple[values.Value] | None:
        try:
            return asking.take(line)
        except HexlexError as failure:
            found = failure.diagnostics[0]
            if found.code != "bad-answer" or not self._is_question(line):
                raise
            advice = f"to ask the rules while they wait, write `? {line}`"
            raise HexlexError(replace(found, suggestion=advice)) from None

    def _is_question(self, line: str) -> bool:
        """A bare name or number is more likely a wrong answer."""
        try:
            return bool({*line} & {*".("}) and not isinstance(self.now.check(line), ir.Do)
        except HexlexError:
            return False

    def complain(self, failure: HexlexError) -> None:
        self.failed = True
        if isinstance(failure, CallFailedError):
            self._why, failure = partial(why_of_call, failure.call, 0), failure.failure
        elif isinstance(failure, Refusal):
            trace, reasons = failure.trace, list(refusal_lines(failure, screen().width))
            self._why = lambda view: [*reasons, *trace_lines(trace, view)]
        if isinstance(failure, Refusal):
            show(refusal_lines(failure, screen().width))
        elif self.asking and (found := failure.diagnostics[0]).code == "bad-answer":
            show(diagnostics_lines([replace(found, span=None)]), sys.stderr)
        else:
            rulebook = self.now.position.ruleset.rulebook
            placed = (with_section(each, rulebook) for each in failure.diagnostics)
            show(diagnostics_lines(placed), sys.stderr)

    # ---- Values and moves

    def _query(self, text: str) -> None:
        """Changes nothing, even if it is a call."""
        if not text:
            raise click.UsageError("write `? EXPRESSION`")
        (self._explain if isinstance(self.now.check(text), ir.Do) else self._evaluate)(text)

    def _evaluate(self, text: str) -> None:
        explained = explain_in(self.now.position, text, (), (), None)
        self._why = partial(shown_lines, explained)
        if explained.main.failure:
            raise explained.main.failure
        show([*_value_lines(explained.value), *_caveat(explained)])

    def _answer(self, line: str, answer: values.Value) -> None:
        assert self.now.request
        self._make(Answer(line, self.now.request.site.name, plain_answer(answer)))

    def _make(self, move: Move) -> None:
        earlier = self.now.call.session.steps if self.now.call and self.now.request else None
        after = move.make(self.now)
        call, width = after.call, screen().width
        assert call
        session, first = call.session, 0 if earlier is None else len(earlier) + 1
        numbers = range(first, len(session.steps) + 1)
        told = [line for each in numbers for line in told_lines(session.events_of(each), width)]
        if not after.request:
            if call.question.routine.result and not session.victory:
                told += _value_lines(session.result)
            told = [*(told or [Text("Done.", "dim")]), *_caveat(call.explained())]
        # Only here, so that a move that is interrupted has done nothing.
        self._history.add(move, after)
        self._why, self.asking = partial(why_of_call, call, max(first - 1, 0)), None
        show(told)
        self._ask()

    def _ask(self) -> None:
        self.asking = None
        if self.now.call and self.now.request:
            try:
                self.asking = TerminalPrompt(Seat(self.now.call.session), screen())
                show(self.asking.lines())
            except HexlexError as failure:  # The rules failed as the options were worked out.
                self.complain(failure)
                self._went_back(self._history.undo())

    def _went_back(self, move: Move) -> None:
        show([Text(f"Undone: {move.line}", "bold")])
        self._start_afresh()

    def _start_afresh(self) -> None:
        """What `why` held is of another moment."""
        call = self.now.call
        self._why = partial(why_of_call, call, len(call.session.steps) - 1) if call else None
        self._ask()

    # ---- Commands

    def _commands(self) -> dict[str, Callable[[str], None]]:
        now, display = self.now, screen()
        return {
            "why": self._explain,
            "odds": lambda rest: show(odds_of(now.position, rest)),
            "set": lambda rest: self._history.make(SetState(f"set {rest}", rest)),
            "show": lambda rest: show(look_at_position(now.view, rest, display)),
            "map": lambda rest: show(look_at_map(now.view, rest, display)),
            "cite": lambda rest: show(look_at_section(now.position.ruleset, rest, display)),
            "random": self._random,
            "cancel": lambda rest: self._went_back(self._history.cancel()),
            "undo": lambda rest: self._went_back(self._history.undo()),
            "log": self._log,
            "position": self._position,
            "reload": self._reload,
            "help": lambda rest: show(_help_lines()),
            "quit": self._quit,
        }

    def _explain(self, rest: str) -> None:
        explained, view = working(self.now.position, rest)
        if explained:
            self._why = self._why_of(explained)
        if not self._why:
            advice = "evaluate something first, or write `why EXPRESSION`"
            raise error("no-result", "there is no result to explain", None, advice)
        show(self._why(view))
        if explained and explained.diagnostics:
            raise HexlexError(*explained.diagnostics)

    def _why_of(self, explained: Explained) -> Why:
        """A `var` that has changed here is explained by what changed it."""
        fact = read_fact(explained)
        origin = self._history.origin_of(*fact.state) if fact.state else None
        if isinstance(origin, Move):
            return lambda view: [Text(f"It was last changed by `{origin.line}`.", "bold")]
        if origin:
            return partial(fact_lines, replace(fact, cause=origin))
        return partial(shown_lines, explained)

    def _random(self, rest: str) -> None:
        if not (prompt := self.now.prompt):
            advice = "call an action or a procedure first"
            raise error("bad-answer", "nothing is being asked", None, advice)
        seed = self.now.seed
        random = Random(None if seed is None else f"{seed}:{-len(self._history.moves)}")
        answer = prompt.random_answer(random)
        self._answer(values.show(answer).strip("{}") or "none", answer)

    def _log(self, rest: str) -> None:
        lines = [Text("  " * isinstance(each, Answer) + each.line) for each in self._history.moves]
        show(lines or [Text("Nothing has been done.", "dim")])

    def _position(self, rest: str) -> None:
        opening = self._history.opening
        other = Opening(rest, (), opening.seed) if rest else opening
        self._history.make(Start(f"position {rest}".strip(), other))
        show([self.heading()])
        self._start_afresh()

    def heading(self) -> Text:
        position = self.now.position
        title = position.layers[-1].text("title").strip() if position.layers else "no position"
        return Text(": ".join(filter(None, [position.ruleset.files.name, title])), "bold")

    def _reload(self, rest: str) -> None:
        self._watch.saved()
        old = self.now.position.ruleset
        try:
            new = LoadedRuleset(old.given_as, old.options, old.limits).require_sound()
            self._watch.include(each.root for each in new.files.folders)
            self._history, failure = self._history.again(new)
        except HexlexError as broken:
            self.failed = True
            show(diagnostics_lines(broken.diagnostics), sys.stderr)
            show([Text("The rules stay as they were.", "bold")])
            return
        done, waiting = len(self._history.moves), self._history.waiting
        redone = f", and redid {counted(done, 'line')}" if done else ""
        show([Text(f"Read the files again{redone}.", "bold")])
        if failure:
            self._why = self.asking = None
            self.complain(failure)
            text = f"Stopped before `{waiting[0].line}`. Mend the rules and `reload`, or go on."
            show(wrapped(text, screen().width, style="bold"))
            self._ask()
        else:
            self._start_afresh()

    def _quit(self, rest: str) -> None:
        self.is_over = True


def _value_lines(value: values.Value) -> list[Text]:
    text = values.show(value, _MOST_ITEMS)
    if isinstance(value, tuple):
        return wrapped(text, screen().width, "", " ", "bold")
    return [Text(text, "bold")]


def _caveat(explained: Explained) -> list[Text]:
    if not explained.assumptions:
        return []
    return [
        Text(f"Rests on {counted(len(explained.assumptions), 'assumption')}: see `why`.", "yellow")
    ]


def _help_lines() -> Iterable[Text]:
    yield from map(Text, _HELP.split("\n"))
    for name, (usage, purpose) in COMMANDS.items():
        yield Text(f"  {f'{name} {usage}':<17}{purpose}")
