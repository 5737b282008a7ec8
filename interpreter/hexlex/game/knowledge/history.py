"""One viewer's knowledge of a game, step by step."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from functools import cached_property

from hexlex.core.values import Value
from hexlex.game.game import Game, Step, Stretch
from hexlex.game.knowledge.observer import Observer, Seen
from hexlex.game.knowledge.sight import secrets_of
from hexlex.loading.position import Position
from hexlex.runtime.linkage import Mode
from hexlex.runtime.sites import SiteKind
from hexlex.runtime.trace import Event


@dataclass(eq=False)
class Observation:
    """What a viewer saw of one step, or of the game's start, and the observer just `after` it."""

    true_step: Step | None
    step: Step | None
    seen: list[Seen]
    after: Observer

    @cached_property
    def position(self) -> Position:
        return self.after.position()

    @property
    def reveals(self) -> bool:
        """Whether something that was hidden came into sight, or a note may have told of it."""
        telling = secrets_of(self.after.start).flow.telling
        return any(
            details[1] if site.kind is SiteKind.SIGHT else site.subject in telling
            for site, details, *_ in (each.event for each in self.seen)
            if site and site.kind in (SiteKind.SIGHT, SiteKind.NOTE)
        )


def observe(game: Game, number: int, before: Observer) -> Observation:
    """Runs a step again, with the trace on."""
    stretch, observer = game.retrace(number, number), before.fork()
    true_step = game.steps[number - 1] if number else None
    step = observer.answer(true_step) if true_step else None
    seen = [*observer.follow(stretch.events)]
    seen += observer.finish(
        game.machine_after(number, Mode.PLAIN).state if stretch.is_cut else None
    )
    return Observation(true_step, step, seen, observer)


class Knowledge:
    """It keeps up with the game, forwards and back, whenever it is asked."""

    def __init__(self, game: Game, viewer: Value) -> None:
        self.game, self.viewer = game, viewer
        self.first = Observer(game.position, viewer)
        self._observations: list[Observation] = []

    def following(self, game: Game, shared: int | None = None) -> Knowledge:
        """That of a copy of the game. So many of the first observations need not be made again."""
        twin = copy(self)
        twin.game, twin._observations = game, self._observations[:shared]
        return twin

    @property
    def observations(self) -> list[Observation]:
        """The start, then one for each step."""
        found, steps = self._observations, self.game.steps
        del found[len(steps) + 1 :]
        while found[1:] and found[-1].true_step is not steps[len(found) - 2]:
            found.pop()
        while len(found) <= len(steps):
            found.append(observe(self.game, len(found), self.before(len(found))))
        return found

    def before(self, number: int) -> Observer:
        return self._observations[number - 1].after if number else self.first

    @property
    def now(self) -> Observation:
        return self.observations[-1]

    def stretch(self, first: int, last: int) -> Stretch:
        """Some steps as the viewer saw them. It holds no working, and so cites nothing."""
        observations, events, offsets = self.observations, list[Event](), []
        for each in observations[first : last + 1]:
            offsets.append(len(events))
            events += [seen.event for seen in each.seen]
        steps = [each.step for each in observations[first : last + 1] if each.step]
        start = self.before(first).position()
        return Stretch(start, self.game.call, first, last, steps, events, offsets, 0, None)
