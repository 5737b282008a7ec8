"""Playing a game from Python: the pending request, its options, an answer, a copy."""

from __future__ import annotations

import os
from collections.abc import Hashable
from copy import deepcopy
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any

from hexlex.analysis.hints import hint_for
from hexlex.analysis.seats import Seat, seat_at
from hexlex.api.arguments import Texts, as_integer, as_optional_string, as_string
from hexlex.api.explanations import Explanation, explanation_of
from hexlex.api.maps import Map, map_options
from hexlex.api.players import Hint
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Value, winner_keys, winners
from hexlex.game.answers import plain_answer
from hexlex.game.game import Stretch
from hexlex.game.log import Log
from hexlex.game.prompts import Prompt
from hexlex.game.session import Session
from hexlex.opponent.computer import Briefings, Computer
from hexlex.opponent.levels import DEFAULT_LEVEL, level_numbered
from hexlex.render.svg.maps import draw_map
from hexlex.render.text.narration import entry_json
from hexlex.render.views import seen_json, view_json
from hexlex.render.words.hints import hint_reason
from hexlex.runtime import requests
from hexlex.runtime.plain import json_value, plain_value

_KINDS = {
    requests.Roll: "roll",
    requests.Draw: "draw",
    requests.Choose: "choose",
    requests.ChooseSome: "choose_some",
    requests.Offer: "offer",
}
_MOST_REQUESTS = 1024
_NOTHING = object()
_FLAT = frozenset([str, int, bool, type(None)])
# An answer that was made for the caller: a spare of its plain data, since they may change a list,
# then the data that they were given, and its value in the rules.
_Drawn = tuple[object, object, Value]


@dataclass(frozen=True)
class Request:
    """What the game is waiting for. A roll or a draw has no `player`; only a roll has `dice`."""

    kind: str
    name: str
    player: str | None
    prompt: str
    citation: str | None
    dice: int = 0


class Game:
    """A game in progress, as `Ruleset.start` gives it. Choices with one option are made for you."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._log = Log(session, _log_entry)
        self._logs: dict[object, Log[dict[str, Any]]] = {}  # Each viewer's, if there are secrets.
        self._drawn: _Drawn | None = None
        self._requests: dict[Hashable, Request] = {}  # One is slow to make. Copies share them.
        self._briefings = Briefings()
        self._advisers: dict[int, Computer] = {}  # By level. Each keeps its plan for the phase.
        self._run_on()

    def _run_on(self) -> None:
        self._drawn = None
        self._session.run_on()
        if self._session.fault:
            raise HexlexError(*self._session.fault_diagnostics())

    def _pending(self, player: str | None = None) -> Prompt:
        if (prompt := self._session.prompt) is None:
            raise error("game-over", "the game is over", None, "test `request` first")
        if player is None:
            return prompt
        self._session.prompt_for(self._session.player(as_string("player", player)))
        return self._seat(player).asked()  # With the pieces as that player knows them.

    @property
    def request(self) -> Request | None:
        """What the game is waiting for. None once it is over."""
        if (asked := self._session.waits_for()) is None:
            return None
        if (request := self._requests.get(key := asked.heading())) is None:
            if len(self._requests) >= _MOST_REQUESTS:
                self._requests.clear()
            request = self._requests[key] = _request(asked)
        return request

    @property
    def requests(self) -> list[Request]:
        """All that can be answered now: `request`, and in a `together` one for each other player.

        To answer one of those, give its `player` to `options`, `answer` and `random_answer`.
        """
        return [_request(each.request) for each in self._session.prompts()]

    @property
    def winner(self) -> str | None:
        """The first of the `winners`, or None if there are none."""
        return next(iter(self.winners), None)

    @property
    def winners(self) -> list[str]:
        """All who share the victory. It is empty for a draw, and until the game is over."""
        return winners(self._session.victory)

    def options(self, *chosen: object, player: str | None = None) -> list[Any]:
        """A die's faces, or the items to draw or choose from.

        For an offer it goes a word at a time: first the legal actions' names, with "pass" if that
        is allowed; then, after a name and any first arguments, the values for the next one. It is
        empty once the action is whole.
        """
        prompt = self._pending(player)
        if not isinstance(prompt.request, requests.Offer):
            return [plain_value(each) for each in prompt.options()]
        if not chosen:
            return _first_options(prompt)
        if chosen == ("pass",):
            return []
        return [plain_value(each) for each in prompt.read_draft(chosen).options]

    def answer(self, answer: object, *, player: str | None = None) -> None:
        """A list of faces, an option, a list of options, "pass", or `["move", "b1", "0403"]`.

        An answer that is wrong or refused raises `HexlexError` and changes nothing. A fault in
        the rules raises it too, and ends the game. An answer that walks into a dead end is refused,
        unless `random_answer` gave it: then the game backs up and takes a way through.
        """
        drawn = self._drawn
        at_random = drawn is not None and drawn[0] == answer
        if drawn and at_random and drawn[1] is answer and player is None:
            self._session.answer(drawn[2], at_random=True)
        else:
            value = self._pending(player).read(answer)
            asked = self._session if player is None else self._seat(player)
            asked.answer(value, at_random=at_random)
        self._run_on()

    def random_answer(self, random: Random, *, player: str | None = None) -> Any:
        """A fair roll or draw, or a legal decision, ready for `answer`."""
        if player is not None or not self._session.waits_for():
            return self._offer(self._pending(player).random_answer(random))
        plain = plain_answer(value := self._session.random_answer(random))
        self._drawn = plain if type(plain) is str else _spare(plain), plain, value
        return plain

    def _offer(self, value: Value) -> Any:
        """Gives out an answer that must be read again, since it may be in a viewer's pieces."""
        self._drawn = _spare(plain := plain_answer(value)), _NOTHING, None
        return plain

    def computer_answer(
        self, random: Random, *, player: str | None = None, level: int = DEFAULT_LEVEL
    ) -> Any:
        """The computer's decision, or a fair roll or draw, ready for `answer`."""
        prompt, adviser = self._pending(player), self._adviser(level)
        if prompt.is_chance:
            return self.random_answer(random, player=player)
        return self._offer(hint_for(prompt, adviser, random).answer)

    def hint(self, *, player: str | None = None, level: int = DEFAULT_LEVEL) -> Hint:
        """What the computer would decide, from what the one who is asked can see, and why."""
        choice = hint_for(self._pending(player), self._adviser(level))
        return Hint(plain_answer(choice.answer), hint_reason(choice))

    def _adviser(self, level: int) -> Computer:
        number = level_numbered(level).number
        return self._advisers.setdefault(number, Computer(number, 0, self._briefings))

    def evaluate(self, expression: str, *, player: str | None = None) -> Any:
        """The value of an expression as the game now stands; for a `player`, if they can know."""
        asked = self._session if player is None else self._seat(player).view()
        return plain_value(asked.evaluate(expression))

    def undo(self) -> None:
        """Takes back the last decision. Raises if a roll or a draw has followed it."""
        self._session.undo("`rewind` goes back to any step")
        self._run_on()

    def rewind(self, step: int) -> None:
        """Goes back to just after a step of the log, past dice too."""
        self._session.rewind(as_integer("step", step))
        self._run_on()

    def log(self) -> list[dict[str, Any]]:
        """An entry for the game's start and one for each step, with the lines that it led to."""
        return deepcopy(self._log.entries())

    def view(self, player: str | None = None) -> dict[str, Any]:
        """The game as a player knows it, ready for JSON. None is a spectator."""
        seat = self._seat(player)
        if seat.keeps_secrets or self._session.has_seals:
            tell = _seen_entry if seat.keeps_secrets else _log_entry
            log = self._logs.setdefault(seat.player, Log(seat, tell))
        else:
            log = self._log
        return view_json(seat.view()) | {
            "log": deepcopy(log.entries()),
            "request": _request_json(seat),
            **winner_keys(seat.victory),
        }

    def _seat(self, player: str | None) -> Seat:
        session = self._session
        return seat_at(session, session.player(as_optional_string("player", player)))

    def _seat_or_referee(self, player: str | None) -> Seat:
        return Seat(self._session) if player is None else self._seat(player)

    def why(
        self, about: int | str | None = None, line: int | None = None, *, player: str | None = None
    ) -> Explanation:
        """Explains a step of the log, or one `line` of it; by default the last roll or action.

        Given an expression that reads a `var`, it explains the step that last set it. With a
        `player`, it holds only what they know.
        """
        seat = self._seat_or_referee(player)
        if isinstance(about, str):
            fact = seat.why_fact(about)
            return explanation_of(fact.cause.explained() if fact.cause else fact.working)
        step = seat.last_result() if about is None else as_integer("about", about)
        if line is None:
            find = seat.whole_story if about is None else seat.cause_of_step
            return Explanation(find(step).explained())
        return Explanation(seat.cause_of_line(step, as_integer("line", line)).explained())

    def map(
        self,
        player: str | None = None,
        *,
        show: Texts = (),
        path: Texts = (),
        label: str | None = None,
        crop: bool = False,
        legend: bool = True,
    ) -> Map:
        """Draws a player's view of the game. The other arguments are those of `Ruleset.map`."""
        seat, options = self._seat(player), map_options(show, path, label, crop, legend)
        return Map(draw_map(seat.stage_position, options, seat.view()))

    def copy(self) -> Game:
        """An independent game in the same situation, for looking ahead."""
        twin = object.__new__(Game)
        twin._session, twin._drawn = self._session.copy(), self._drawn
        twin._requests, twin._log = self._requests, self._log.following(twin._session)
        twin._briefings = self._briefings
        twin._advisers = {level: each.copy() for level, each in self._advisers.items()}
        twin._logs = {
            it: log.following(seat_at(twin._session, it)) for it, log in self._logs.items()
        }
        return twin

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a record for `hexlex replay` and `Ruleset.resume`. The file must be new."""
        self._session.save(Path(path))


def _spare(plain: Any) -> Any:
    """A deep copy. Most answers need far less."""
    if type(plain) is list and _FLAT.issuperset(map(type, plain)):
        return plain.copy()
    return plain if type(plain) in _FLAT else deepcopy(plain)


def _log_entry(told: Stretch) -> dict[str, Any]:
    step = told.steps[0] if told.steps else None
    asked = step.request if step else None
    return entry_json(told) | {
        "player": str(asked.player) if isinstance(asked, requests.Decision) else None,
        "answer": plain_answer(step.answer) if step else None,
    }


def _seen_entry(told: Stretch) -> dict[str, Any]:
    asked = asdict(_request(told.steps[0].request)) if told.steps else None
    return _log_entry(told) | {"request": asked, "seen": seen_json(told)}


def _request_json(seat: Seat) -> dict[str, Any] | None:
    """Where there are secrets the options are part of it, since they are part of what is known."""
    if seat.is_waiting:
        return asdict(Request("together", "together", None, "", None))
    if not (request := seat.request):
        return None
    found, prompt = asdict(_request(request)), seat.prompt
    if seat.keeps_secrets:
        found["options"] = _first_options(prompt) if prompt and not prompt.is_chance else None
    return found


def _first_options(prompt: Prompt) -> list[Any]:
    if not isinstance(prompt.request, requests.Offer):
        return [json_value(each) for each in prompt.options()]
    return [*(each.name for each in prompt.options()), *["pass"] * prompt.request.may_pass]


def _request(asked: requests.Request) -> Request:
    site, player, prompt, dice = asked.site, None, "", 0
    if isinstance(asked, requests.Decision):
        player = str(asked.player)
        if isinstance(asked, (requests.Choose, requests.ChooseSome)):
            prompt = asked.prompt
    elif isinstance(asked, requests.Roll):
        dice = asked.count
    citation = site.section.citation if site.section else None
    return Request(_KINDS[type(asked)], site.name, player, prompt, citation, dice)
