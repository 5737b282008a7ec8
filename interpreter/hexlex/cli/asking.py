"""Asking a person at the terminal for one answer, a parameter at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hexlex.checker import types
from hexlex.checker.literals import read_literal
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source
from hexlex.core.values import Place, Value, as_text
from hexlex.core.wording import counted, suggest
from hexlex.files.yaml_nodes import Scalar
from hexlex.game.answers import read_answer
from hexlex.game.game import Game
from hexlex.render.boards import map_lines, place_of, summary
from hexlex.render.explanations import wrapped
from hexlex.render.outline import View
from hexlex.runtime.questions import Questions
from hexlex.runtime.requests import PASS, Act, Choose, ChooseSome, Decision, Draw, Offer, Roll

_MOST_LISTED_ONE_A_LINE = 24
_MOST_LISTED = 400
_LINES_FOR_OPTIONS = 8


def _scalar(text: str) -> Scalar:
    return Scalar(text, Source("<input>", text).whole())


def _words(line: str) -> list[str]:
    return [word.strip('"') for word in re.findall(r'"[^"]*"|[^\s,{}\[\]]+', line)]


class Asking:
    """One pending request. `take` gives the answer once it is whole, and raises on a wrong word."""

    def __init__(self, game: Game, view: View) -> None:
        assert game.request
        self._game = game
        self._view = view
        self._request = game.request
        self._sight = game.view(
            self._request.player if isinstance(self._request, Decision) else None
        )
        self._partial: Act | None = None
        self._actions = (
            list(game.machine.menu.actions()) if isinstance(self._request, Offer) else []
        )
        self._options: Sequence[Value] = ()
        self.restart()

    def restart(self) -> None:
        only = self._actions[0] if len(self._actions) == 1 else None
        self._go_on(Act(only, ()) if only and only.parameters else None)

    def _go_on(self, partial: Act | None) -> None:
        self._partial = partial
        if partial:
            self._options = list(self._game.machine.menu.options(partial.action, partial.arguments))
        elif isinstance(self._request, Draw | Choose | ChooseSome):
            options = self._request.options
            self._options = (
                options if isinstance(self._request, ChooseSome) else list(dict.fromkeys(options))
            )
        else:
            self._options = self._actions

    # ---- The question

    @property
    def prompt(self) -> str:
        request = self._request
        return f"{request.player if isinstance(request, Decision) else request.site.kind}> "

    @property
    def shows_map(self) -> bool:
        board = self._sight.world.board
        return bool(
            board and board.is_grid and any(isinstance(each, Place) for each in self._options)
        )

    def lines(self) -> Iterator[Text]:
        if self.shows_map:
            places = {each for each in self._options if isinstance(each, Place)}
            yield from map_lines(
                self._sight, None, places, self._view.width, self._view.lines - _LINES_FOR_OPTIONS
            )
        yield from wrapped(self._question(), self._view.width, style="bold")
        yield from self._option_lines()

    def _question(self) -> str:
        request, partial = self._request, self._partial
        if isinstance(request, Roll):
            faces = "face" if request.count == 1 else "faces"
            return f"Roll {request.dice} for {request.site.name}, and type the {faces}."
        if isinstance(request, Draw):
            return f"Draw {request.site.name}, and type what you drew."
        if isinstance(request, Choose | ChooseSome):
            several = (
                " (several on one line, `all` or `none`)" if isinstance(request, ChooseSome) else ""
            )
            return (request.prompt or f"Choose {request.site.name}.") + several
        assert isinstance(request, Offer)
        ways_out = ["`back`"] if partial and (partial.arguments or self._actions[1:]) else []
        ways_out += ["`pass`"] if request.may_pass and not (partial and partial.arguments) else []
        leave = f"  (or {', '.join(ways_out)})" if ways_out else ""
        if partial is None:
            return f"Which action?{leave}"
        name, type_ = partial.action.parameters[len(partial.arguments)]
        what = str(type_).lower() if isinstance(type_, types.Declared) else name
        label = (
            name
            if len(name) > 2 and name != "from"
            else what
            if len(name) < 2
            else f"{what} ({name})"
        )
        so_far = " ".join([partial.action.name, *map(as_text, partial.arguments)])
        return f"{so_far}: which {label}?{leave}"

    def _numbered(self) -> bool:
        """Options that are numbers themselves, or hex labels, go by their own names."""
        return not any(re.match(r"[-0-9]", as_text(each)) for each in self._options)

    def _option_lines(self) -> Iterator[Text]:
        names, numbered = [as_text(each) for each in self._options[:_MOST_LISTED]], self._numbered()
        if len(names) > _MOST_LISTED_ONE_A_LINE or (
            self.shows_map and len(names) > _LINES_FOR_OPTIONS
        ):
            more = (
                f" and {len(self._options) - len(names):,} more"
                if self._options[len(names) :]
                else ""
            )
            yield from wrapped(" ".join(names) + more, self._view.width, "  ")
            return
        for number, (name, option) in enumerate(zip(names, self._options, strict=True), 1):
            line = Text.assemble(
                (f"  {number:>2} " if numbered else "  ", "dim"),
                set_cell_size(name, max(map(cell_len, names))),
                (f"  {self._about(option)}", "dim"),
            )
            line.rstrip()
            line.truncate(self._view.width, overflow="ellipsis")
            yield line

    def _about(self, option: Value) -> str:
        if option in self._actions:
            definition = self._game.position.program.edition.definition(option)
            return definition.section.label if definition else ""
        return summary(self._sight, option)

    # ---- The answer

    def offers(self, word: str) -> bool:
        """Whether a word is an answer here, and so no command."""
        return word in map(as_text, [*self._options, *self._actions])

    def take(self, line: str) -> tuple[Value] | None:
        request, words = self._request, _words(line)
        if isinstance(request, Roll):
            return (
                read_literal(
                    _scalar(", ".join(words) or line), types.List(types.INT), self._sight.world
                ),
            )
        if isinstance(request, Offer):
            return self._take_action(line, words)
        type_ = request.site.subject.into.type
        if not isinstance(request, ChooseSome):
            return (self._option(line, type_),)
        if line in ("all", "none") and not self.offers(line):
            return (request.options if line == "all" else (),)
        return (
            tuple(
                self._option(word, type_.item) for word in ([line] if self.offers(line) else words)
            ),
        )

    def _option(self, word: str, type_: types.Type | None) -> Value:
        """An option by its name or its number; else whatever the word means as that type."""
        for compare in (str, str.casefold):
            if found := [each for each in self._options if compare(as_text(each)) == compare(word)]:
                return found[0]
        if (
            self._numbered()
            and re.fullmatch(r"[1-9][0-9]{0,5}", word)
            and int(word) <= len(self._options)
        ):
            return self._options[int(word) - 1]
        world = self._sight.world
        if (
            word in world.pieces
            and (place := place_of(self._sight, world.pieces[word]))
            and place in self._options
        ):
            return place
        with suppress(HexlexError):  # What is no option may still earn a refusal with its reasons.
            if type_:
                return world.bind(read_literal(_scalar(word), type_, world), None)
        advice = suggest(
            word, map(as_text, self._options), "an empty line lists them, and `help` the commands"
        )
        raise error("bad-answer", f"`{word}` is not one of the options", None, advice)

    def _take_action(self, line: str, words: list[str]) -> tuple[Value] | None:
        machine, routines = self._game.machine, self._sight.world.rulebook.routines
        if line == "pass":
            return (PASS,)
        if line == "back" and not self.offers(line):
            partial = self._partial
            self._go_on(
                Act(partial.action, partial.arguments[:-1])
                if partial and partial.arguments
                else None
            )
            if not self._partial:
                self.restart()
            return None
        if re.match(r"\w+\(", line) and not self.offers(line):
            return (read_answer(_scalar(line), machine, Questions(self._game.position)),)
        if self.offers(line) or not words:
            words = [line]
        is_option = self._partial and words[0] in map(as_text, self._options)
        if not is_option and (named := routines.get(words[0])) and named.category == "action":
            act, words = Act(named, ()), words[1:]
        elif self._partial:
            act = self._partial
        else:
            act, words = Act(self._option(words[0], None), ()), words[1:]
        return self._extend(act, words)

    def _extend(self, act: Act, words: list[str]) -> tuple[Value] | None:
        machine, action, before = self._game.machine, act.action, self._partial
        if len(act.arguments) + len(words) > len(action.parameters):
            message = f"`{action}` takes {counted(len(action.parameters), 'argument')}"
            raise error("bad-answer", message, None, f"it is `{action.signature}`")
        try:
            for word in (None, *words):
                if word is not None:
                    self._go_on(act)
                    act = Act(
                        action,
                        (
                            *act.arguments,
                            self._option(word, action.parameters[len(act.arguments)][1]),
                        ),
                    )
                if not machine.menu.can_complete(action, act.arguments):
                    raise machine.why_not(act)
        finally:
            self._go_on(before)
        if len(act.arguments) == len(action.parameters):
            return (act,)
        self._go_on(act)
        return None
