"""What a viewer saw of a game, in a form that any other game can be held to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, permutations, product

from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Value
from hexlex.game.game import Game, Step
from hexlex.game.knowledge.history import Knowledge, Observation, observe
from hexlex.game.knowledge.labels import pieces_in
from hexlex.game.knowledge.observer import Observer
from hexlex.game.knowledge.veiling import Renaming
from hexlex.game.snapshots import view_of
from hexlex.runtime.machine import Excerpt
from hexlex.runtime.requests import Request
from hexlex.runtime.secrets import Unidentified
from hexlex.runtime.sites import SiteKind

_MOST_MEANINGS = 5_000


def spelled_request(request: Request | None) -> str:
    if request is None:
        return ""
    told = ("player", "options", "prompt", "acts", "may_pass", "count")
    details = [getattr(request, each, None) for each in told]
    return repr((type(request).__name__, request.site.span.start, *details))


def spelled(observation: Observation) -> str:
    """Equal for two steps exactly when the viewer cannot tell them apart."""
    step, parts = observation.step, list[object]()
    for site, *rest in (each.event for each in observation.seen):
        is_note = site and site.kind is SiteKind.NOTE
        parts.append(site and (str(site.kind), site.name, rest[1:] if is_note else rest))
    return repr((step and (spelled_request(step.request), step.answer), parts))


def _spelled_view(observer: Observer) -> str:
    view = view_of(observer.position())
    return repr((view.state.columns, [[*view.fields(it).values()] for it in view.world.kind_of]))


@dataclass(eq=False)
class Clue:
    """One step, or the game's start."""

    step: Step | None
    text: str

    @cached_property
    def words(self) -> frozenset[str]:
        """The names that it mentions, which say what is worth trying."""
        return words_in(self.text)


def words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.casefold())) - {"none"}  # That is in every step.


@dataclass
class Attempt:
    """A game of guesses, and what the viewer would have seen of its last step."""

    game: Game
    seen: Observation
    notes: tuple[tuple[int, str], ...] = ()  # All that its steps have made, whoever saw them.

    @property
    def observer(self) -> Observer:
        return self.seen.after

    @classmethod
    def begin(cls, game: Game, viewer: Value) -> Attempt:
        return cls(game, observe(game, 0, Observer(game.position, viewer)))

    def following(self, answer: Value, excerpt: Excerpt | None) -> Attempt | None:
        """None if the answer is refused."""
        try:
            game = self.game.with_excerpt(excerpt, [answer])
            return Attempt(
                game, observe(game, len(game.steps), self.observer), self.notes + _notes(game)
            )
        except HexlexError:
            return None

    def going_on_as(
        self, other: Attempt, exchange: Renaming, excerpt: Excerpt | None
    ) -> Attempt | None:
        """With the further answers of another game, in which some pieces have changed parts.

        Watching a step takes far longer than playing it, so these are not watched. None unless
        the two games ask the same, make the same notes, and look the same at the end.
        """
        game, notes = self.game, self.notes
        try:
            for step in other.game.steps[len(game.steps) :]:
                if not (game.request and game.request.site.span == step.request.site.span):
                    return None
                game = game.with_excerpt(excerpt, [exchange(step.answer)])
                notes += _notes(game)
            after = self.observer.in_place_of(other.observer, game.machine.state, exchange)
            is_alike = _spelled_view(after) == _spelled_view(other.observer)
        except HexlexError:
            return None
        is_alike &= notes == exchange(other.notes)
        return Attempt(game, replace(other.seen, after=after), notes) if is_alike else None

    def meaning(self, answer: Value, cast: Mapping[int, Piece]) -> Value:
        """A viewer's answer in this game's pieces. `cast` has one for the number of each label."""
        world = self.game.position.world
        pieces = {
            each: cast[number_of(each, self)]
            if isinstance(each, Unidentified)
            else world.pieces[each.name]
            for each in pieces_in(answer)
        }
        return Renaming(pieces)(answer)

    def meanings(self, answer: Value) -> Iterator[Value]:
        """The same for every way that its labels could be cast."""
        named = {number_of(it, self) for it in pieces_in(answer) if isinstance(it, Unidentified)}
        groups = [each for each in self.observer.labels.groups if named & {*each.numbers}]
        if len(named) > sum(len(named & {*each.numbers}) for each in groups):
            return
        wanted = [sorted(named & {*each.numbers}) for each in groups]
        ways = (permutations(it.pieces, len(some)) for it, some in zip(groups, wanted, strict=True))
        for chosen in product(*(islice(each, _MOST_MEANINGS) for each in ways)):
            pairs = (zip(some, it, strict=True) for some, it in zip(wanted, chosen, strict=True))
            yield self.meaning(answer, {number: it for each in pairs for number, it in each})


def _notes(game: Game) -> tuple[tuple[int, str], ...]:
    return tuple([(len(game.steps), each) for each in game.machine.context.notes])


def number_of(label: Piece, attempt: Attempt) -> int:
    return label.index - len(attempt.game.position.world.pieces) + 1


class Evidence:
    """The only way from the true game to a guessed one."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._clues: dict[Observation, Clue] = {}
        self.viewer, self.call = knowledge.viewer, knowledge.game.call

    @property
    def excerpt(self) -> Excerpt | None:
        return self.knowledge.game.machine.excerpt

    @property
    def clues(self) -> list[Clue]:
        """A step that is taken back and made again is a new clue."""
        self._clues = {it: self._clues.get(it) or _clue(it) for it in self.knowledge.observations}
        return [*self._clues.values()]

    def is_waiting_alike(self, attempt: Attempt) -> bool:
        """Whether a game that fits every step also asks what the viewer sees asked."""
        true, now = self.knowledge.game, self.knowledge.now.after
        asked = true.request and now.request(true.request)
        guessed = attempt.game.request and attempt.observer.request(attempt.game.request)
        is_sound = bool(true.fault) == bool(attempt.game.fault)
        return is_sound and spelled_request(asked) == spelled_request(guessed)


def _clue(observation: Observation) -> Clue:
    return Clue(observation.step, spelled(observation))
