"""Reading a person's answer to one request, a parameter at a time."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from copy import copy

from rich.text import Text

from hexlex.analysis.seats import Seat
from hexlex.checker import types
from hexlex.checker.literals import read_literal
from hexlex.checker.model import Routine
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.folding import folded, folded_code
from hexlex.core.source import Source
from hexlex.core.values import Place, Value, as_text
from hexlex.core.wording import counted, quoted, suggest
from hexlex.files.yaml_nodes import Scalar
from hexlex.game.answers import read_roll
from hexlex.game.prompts import Draft
from hexlex.game.routes import asks_for_a_route
from hexlex.render.outline import Display
from hexlex.render.text.boards import place_of
from hexlex.render.text.prompts import Question
from hexlex.runtime.requests import PASS, ChooseSome, Decision, Offer, Roll

# A quoted name, a list, a record or a bare word.
_WORD = re.compile(r'@?"[^"]*"|\{[^{}]*\}|\w+\([^()]*\)|[^\s,]+')


def _words(line: str) -> list[str]:
    return _WORD.findall(line)


def _items(line: str) -> list[str]:
    return _words(line[1:-1] if line[:1] + line[-1:] in ("{}", "[]") else line)


def _wrong(message: str, suggestion: str) -> HexlexError:
    return error("bad-answer", message, None, suggestion)


class TerminalPrompt:
    """One pending request. `take` gives the answer once it is whole, and raises on a wrong word."""

    def __init__(self, seat: Seat, display: Display) -> None:
        prompt = seat.asked()
        self._prompt, self._request = prompt, prompt.request
        self._active_rules = seat.stage_position.program.active_rules
        self._display = display
        self._view = seat.view()
        listed = prompt.options() if not isinstance(self._request, Roll) else []
        self._listed = listed if isinstance(self._request, ChooseSome) else [*dict.fromkeys(listed)]
        self._actions = listed if isinstance(self._request, Offer) else []
        self._start = self._only_action()
        self._draft: Draft | None = None
        self._numbered: Sequence[Value] = ()  # The options as they were last shown with numbers.
        self._go_to(None)

    def _go_to(self, draft: Draft | None) -> None:
        draft = draft or self._start
        self._options, self._draft = draft.options if draft else self._listed, draft

    def _only_action(self) -> Draft | None:
        """Where only one action is legal, its name is not asked, unless nothing else would be."""
        if len(self._actions) != 1:
            return None
        draft = self._prompt.draft(self._actions[0]).filled()
        return draft if draft.parameter else None

    @property
    def prompt(self) -> str:
        request = self._request
        return f"{request.player if isinstance(request, Decision) else request.site.kind}> "

    def lines(self, *, with_position: bool = False, in_full: bool = False) -> list[Text]:
        question = Question(
            self._active_rules,
            self._view,
            self._request,
            self._draft.act if self._draft else None,
            self._options,
            can_go_back=self._draft != self._start,
            is_begun=bool(self._draft and self._draft.back()),
        )
        lines, is_numbered = question.lines(self._display, with_position, in_full)
        self._numbered = self._options if is_numbered else ()
        return lines

    def offers(self, text: str) -> bool:
        """Whether this is an answer here, and so no command."""
        return text in map(as_text, [*self._options, *self._actions])

    def next_words(self, begun: str) -> list[str]:
        """What may follow the whole words that a line begins with."""
        ahead, request = copy(self), self._request
        if not isinstance(request, Offer):
            if isinstance(request, ChooseSome):
                return [each for each in map(as_text, self._options) if each not in _words(begun)]
            return [] if begun else list(map(as_text, self._options))
        if not begun:
            words = [*self._options, *self._actions, *[PASS] * request.may_pass]
            return list(dict.fromkeys(map(as_text, words)))
        with suppress(HexlexError):
            if ahead.take(begun) is None:
                return list(map(as_text, ahead._options))
        return []

    def take(self, line: str) -> tuple[Value] | None:
        request = self._request
        line = line if self.offers(line) else folded_code(line).strip()
        if isinstance(request, Roll):
            return (read_roll(request, line),)
        if isinstance(request, Offer):
            return self._take_action(line)
        if asks_for_a_route(request) and not self._is_a_number(line) and not self.offers(line):
            places = line if line.startswith("Route(") else _items(re.sub("→|->|@", " ", line))
            return (self._prompt.read(places, Source("<input>", line).whole()),)
        type_ = request.site.subject.into.type
        if not isinstance(request, ChooseSome):
            return (self._option(line, self._options, type_),)
        if line in ("all", "none") and not self.offers(line):
            return (request.options if line == "all" else (),)
        words = [line] if self.offers(line) else _items(line)
        return (tuple(self._option(word, self._options, type_.item) for word in words),)

    def _is_a_number(self, word: str) -> bool:
        """Whether it is that of an option."""
        return word in map(str, range(1, len(self._numbered) + 1))

    def _option(self, word: str, options: Sequence[Value], type_: types.Type | None) -> Value:
        """An option by its name or its number; else whatever the word means as that type."""
        name, world = word.removeprefix("@").strip('"'), self._view.world
        for fold in (str, folded, lambda text: folded(text).casefold()):
            for option in options:
                if fold(as_text(option)) in (fold(word), fold(name)):
                    return option
        if options is self._numbered:
            for number, option in enumerate(options, 1):
                if word == str(number):
                    return option
        places = [each for each in options if isinstance(each, Place)]
        if len(short := [each for each in places if each.name.lstrip("0") == name]) == 1:
            return short[0]
        place = place_of(self._view, world.pieces.get(name))
        if place and place in options:  # A piece may stand for its place.
            return place
        with suppress(HexlexError):  # What is no option may still earn a refusal with its reasons.
            if type_:
                written = Scalar(word, Source("<input>", word).whole())
                return world.bind(read_literal(written, type_, world), None)
        advice = "an empty line lists them, and `help` the commands"
        raise _wrong(
            f"`{word}` is not one of the options", suggest(name, map(as_text, options), advice)
        )

    def _take_action(self, line: str) -> tuple[Value] | None:
        draft = self._draft
        if line == "pass":
            return (PASS,)
        if line == "back" and not self.offers(line):
            self._go_to(draft and draft.back())
            return None
        if self.offers(line):
            first, words = line, []
        elif call := re.fullmatch(r"(\w+)\((.*)\)", line):
            first, words = call[1], _words(call[2])
        else:
            first, *words = _words(line) or [line]
        named = self._view.world.rulebook.routines.get(first)
        is_argument = draft and first in map(as_text, self._options)
        if named and named.category == "action" and not is_argument:
            return self._extend(named, None, words)
        if draft:
            return self._extend(draft.act.action, draft, [first, *words])
        return self._extend(self._option(first, self._options, None), None, words)

    def _extend(
        self, action: Routine, begun: Draft | None, words: list[str]
    ) -> tuple[Value] | None:
        missing = len(action.parameters) - len(begun.act.arguments if begun else ()) - len(words)
        if missing < 0:
            message = f"`{action}` takes {counted(len(action.parameters), 'argument')}"
            raise _wrong(message, f"it is `{action.signature}`")
        if not self._prompt.is_offered(action):
            legal = quoted(map(str, self._actions), "or")
            raise _wrong(f"`{action}` is not on offer now", f"take {legal}")
        draft = begun or self._prompt.draft(action)
        for word in words:
            # An argument that is no choice may be left out.
            while missing and (given := draft.given) and as_text(given[0]) != word:
                draft, missing = self._followed_by(draft, given[0]), missing - 1
            assert draft.parameter
            options = self._options if draft == self._draft else draft.options
            draft = self._followed_by(draft, self._option(word, options, draft.parameter[1]))
        draft = draft.filled()
        if not draft.parameter:
            return (draft.act,)
        self._go_to(draft)
        return None

    def _followed_by(self, draft: Draft, argument: Value) -> Draft:
        return self._prompt.draft(draft.act.action, (*draft.act.arguments, argument))
