"""Reading a person's answer to one request, a parameter at a time."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from copy import copy

from rich.text import Text

from hexlex.checker import types
from hexlex.checker.literals import read_literal
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.folding import folded, folded_code
from hexlex.core.source import Source
from hexlex.core.values import Place, Value, as_text
from hexlex.core.wording import counted, quoted, suggest
from hexlex.files.yaml_nodes import Scalar
from hexlex.game.game import Game
from hexlex.render.outline import Display
from hexlex.render.text.boards import place_of
from hexlex.render.text.prompts import Question
from hexlex.runtime.requests import PASS, Act, Choose, ChooseSome, Decision, Draw, Offer, Roll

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

    def __init__(self, game: Game, view: Display) -> None:
        assert game.request
        self._game = game
        self._view = view
        self._request = request = game.request
        self._sight = game.view(request.player if isinstance(request, Decision) else None)
        self._actions = list(game.machine.menu.actions()) if isinstance(request, Offer) else []
        self._start = self._only_action()
        self._partial: Act | None = None
        self._numbered: Sequence[Value] = ()  # The options as they were last shown with numbers.
        self._go_to(None)

    def _go_to(self, partial: Act | None) -> None:
        partial = partial or self._start
        self._options, self._partial = self._options_after(partial), partial

    def _only_action(self) -> Act | None:
        """Where only one action is legal, its name is not asked, unless nothing else would be."""
        if len(self._actions) != 1:
            return None
        act = self._game.machine.menu.filled(Act(self._actions[0], ()))
        return act if len(act.arguments) < len(act.action.parameters) else None

    def _before(self, act: Act) -> Act | None:
        """As it stood before the player's last word."""
        menu, chosen = self._game.machine.menu, act.arguments
        earlier = (chosen[:count] for count in reversed(range(len(chosen))))
        return next((Act(act.action, k) for k in earlier if not menu.given(act.action, k)), None)

    def _options_after(self, partial: Act | None) -> list[Value]:
        request = self._request
        if partial:
            return list(self._game.machine.menu.options(partial.action, partial.arguments))
        if isinstance(request, ChooseSome):
            return list(request.options)
        if isinstance(request, Draw | Choose):
            return list(dict.fromkeys(request.options))
        return list(self._actions)

    @property
    def prompt(self) -> str:
        request = self._request
        return f"{request.player if isinstance(request, Decision) else request.site.kind}> "

    def lines(self, *, with_position: bool = False, in_full: bool = False) -> list[Text]:
        question = Question(
            self._game.position.program.active_rules,
            self._sight,
            self._request,
            self._partial,
            self._options,
            can_go_back=self._partial != self._start,
            is_begun=bool(self._partial and self._before(self._partial)),
        )
        lines, is_numbered = question.lines(self._view, with_position, in_full)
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
            faces = _items(line.replace("+", " "))
            if not all(re.fullmatch("[0-9]{1,9}", each) for each in faces):
                raise _wrong(
                    f"`{line}` is not a roll", f"give each die's face, 1 to {request.sides}"
                )
            return (tuple(map(int, faces)),)
        if isinstance(request, Offer):
            return self._take_action(line)
        type_ = request.site.subject.into.type
        if not isinstance(request, ChooseSome):
            return (self._option(line, self._options, type_),)
        if line in ("all", "none") and not self.offers(line):
            return (request.options if line == "all" else (),)
        words = [line] if self.offers(line) else _items(line)
        return (tuple(self._option(word, self._options, type_.item) for word in words),)

    def _option(self, word: str, options: Sequence[Value], type_: types.Type | None) -> Value:
        """An option by its name or its number; else whatever the word means as that type."""
        name, world = word.removeprefix("@").strip('"'), self._sight.world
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
        place = place_of(self._sight, world.pieces.get(name))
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
        partial = self._partial
        if line == "pass":
            return (PASS,)
        if line == "back" and not self.offers(line):
            self._go_to(partial and self._before(partial))
            return None
        if self.offers(line):
            first, words = line, []
        elif call := re.fullmatch(r"(\w+)\((.*)\)", line):
            first, words = call[1], _words(call[2])
        else:
            first, *words = _words(line) or [line]
        named = self._sight.world.rulebook.routines.get(first)
        is_argument = partial and first in map(as_text, self._options)
        if named and named.category == "action" and not is_argument:
            return self._extend(Act(named, ()), words)
        if partial:
            return self._extend(partial, [first, *words])
        return self._extend(Act(self._option(first, self._options, None), ()), words)

    def _extend(self, act: Act, words: list[str]) -> tuple[Value] | None:
        action = act.action
        if len(act.arguments) + len(words) > len(action.parameters):
            message = f"`{action}` takes {counted(len(action.parameters), 'argument')}"
            raise _wrong(message, f"it is `{action.signature}`")
        self._require_possible(act)
        menu = self._game.machine.menu
        for index, word in enumerate(words):
            # An argument that is no choice may be left out.
            while (
                len(act.arguments) + len(words) - index < len(action.parameters)
                and (given := menu.given(action, act.arguments))
                and as_text(given[0]) != word
            ):
                act = Act(action, act.arguments + given)
            options = self._options if act == self._partial else self._options_after(act)
            type_ = action.parameters[len(act.arguments)][1]
            act = Act(action, (*act.arguments, self._option(word, options, type_)))
            self._require_possible(act)
        act = menu.filled(act)
        if len(act.arguments) == len(action.parameters):
            return (act,)
        self._go_to(act)
        return None

    def _require_possible(self, act: Act) -> None:
        machine = self._game.machine
        if act.action not in machine.menu.offered():
            legal = quoted(map(str, self._actions), "or")
            raise _wrong(f"`{act.action}` is not on offer now", f"take {legal}")
        if not machine.menu.can_complete(act.action, act.arguments):
            raise machine.why_not(act)
