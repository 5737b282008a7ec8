"""What an answer leads to, found by playing it out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from random import Random

from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Value
from hexlex.game.chance import random_answer
from hexlex.opponent.judging.evaluation import Evaluation, Gain, mean_gain
from hexlex.opponent.judging.outlook import Outlook
from hexlex.opponent.levels import Level
from hexlex.opponent.trial import Trial, options_of
from hexlex.runtime.requests import (
    PASS,
    ChooseSome,
    Decision,
    Draw,
    Marker,
    Offer,
    Request,
    Roll,
    Summary,
)
from hexlex.runtime.support.faults import DeadEndError

_STOP = Marker("stop")
_LONGEST_PLAYOUT, _MOST_ACTS = 60, 6
_MOST_THROWS_LISTED = 216
_DEAD_END = Gain(own=-1000)


class Effort:
    """What one decision may spend, and the luck with which all its options are tried.

    The samples of each roll are spread evenly over its faces. So six of them give one die exactly,
    and the difference between two options is not a difference in luck.
    """

    def __init__(self, level: Level, random: Random) -> None:
        self.level, self.random = level, random
        self.answers = 0
        #: How each decision on the way was taken. One with the same options is taken alike.
        self.habits: dict[object, Value] = {}
        self._spreads: list[list[float]] = []

    @property
    def is_spent(self) -> bool:
        return self.answers > self.level.answers

    def luck(self, sample: int) -> Iterator[float]:
        """Numbers from 0 to 1, for one sample's rolls."""
        count, at = self.level.samples, 0
        while True:
            if at == len(self._spreads):
                offset = self.random.random()
                self._spreads.append([(each + offset) / count for each in range(count)])
                self.random.shuffle(self._spreads[-1])
            yield self._spreads[at][sample]
            at += 1


@lru_cache(maxsize=16)
def _throws(faces: Sequence[int], count: int) -> list[tuple[int, ...]]:
    return sorted(product(faces, repeat=count), key=sum)


def _by_luck(request: Request, luck: Iterator[float]) -> Value:
    def pick(items: Sequence[Value]) -> Value:
        return items[min(int(next(luck) * len(items)), len(items) - 1)]

    if isinstance(request, Draw):
        return pick(request.options)
    assert isinstance(request, Roll)
    if request.reading == "sum" and request.sides ** min(request.count, 8) <= _MOST_THROWS_LISTED:
        return pick(_throws(request.faces, request.count))
    return tuple([pick(request.faces) for _ in range(request.count)])


@dataclass
class _Horizon:
    """How far one playout has come, and where it is to stop."""

    root: Decision  # The request that is being answered.
    floor: int  # With more actions under way than this, a request is part of one.
    is_deep: bool  # Whether it goes on to the end of the phase, or only of the action.
    thinks: bool = True  # Whether it weighs the decisions on its way.
    has_passed: bool = False
    has_acted: bool = False
    has_rolled: bool = False
    acts: int = 0
    steps: int = 0


class Foresight:
    """Looks ahead from some guesses at one situation. `machine` is the first of them."""

    def __init__(self, outlook: Outlook, guesses: Sequence[Trial], effort: Effort) -> None:
        self.outlook, self.effort, self.guesses = outlook, effort, guesses
        self.briefing, self.machine = outlook.briefing, guesses[0]
        self._evaluations: dict[int, Evaluation] = {}
        self._of_passing: Gain | None = None

    def _evaluation(self, number: int) -> Evaluation:
        if number not in self._evaluations:
            self._evaluations[number] = Evaluation(self.outlook, self.guesses[number])
        return self._evaluations[number]

    def moved_on(self, guesses: Sequence[Trial]) -> Foresight:
        """From later situations, whose gains are still measured from this one."""
        later = Foresight(self.outlook, guesses, self.effort)
        later._evaluations = {at: self._evaluation(at) for at in range(len(guesses))}
        return later

    def now(self) -> Gain:
        return mean_gain(self._evaluation(at)(each) for at, each in enumerate(self.guesses))

    def of_passing(self) -> Gain:
        """What comes of doing nothing more at an offer."""
        if self._of_passing is None:
            request = self.machine.request
            may_pass = isinstance(request, Offer) and request.may_pass
            self._of_passing = self.outcome([PASS]) if may_pass else self.now()
        return self._of_passing

    def outcome(self, answers: Sequence[Value], *, is_deep: bool = True) -> Gain:
        """What comes on average of the first answer, and of the others at the same offer."""
        root, floor = self.machine.request, self.briefing.actions_under_way(self.machine)
        assert isinstance(root, Decision)
        horizon = _Horizon(root, floor, is_deep, has_acted=isinstance(root, Offer))
        if not isinstance(root, Offer):
            horizon.floor = max(floor - 1, 0)
        guesses = self.guesses if is_deep else self.guesses[:1]
        return mean_gain(
            self._played(
                each.awaiting(root),
                [*map(each.own, answers)],
                copy(horizon),
                self._evaluation(at),
                self.effort.luck(at) if len(guesses) > 1 else None,
            )
            for at, each in enumerate(guesses)
        )

    def _played(
        self,
        machine: Trial,
        answers: list[Value],
        horizon: _Horizon,
        evaluate: Evaluation,
        luck: Iterator[float] | None,
    ) -> Gain:
        """Without `luck`, it branches into the samples at the first roll or draw."""
        try:
            while (request := machine.request) and horizon.steps < _LONGEST_PLAYOUT:
                if answers and (not horizon.steps or _is_again(request, horizon.root)):
                    answer = answers.pop(0)
                    if not machine.is_open_to(answer, is_known=not horizon.steps):
                        continue
                elif self._is_beyond(machine, request, horizon):
                    break
                elif isinstance(request, Decision):
                    answer = self._decided(machine, request, horizon, evaluate)
                elif luck:
                    answer, horizon.has_rolled = _by_luck(request, luck), True
                else:
                    return mean_gain(
                        self._played(machine.copy(), [*answers], copy(horizon), evaluate, each)
                        for each in map(self.effort.luck, range(self.effort.level.samples))
                    )
                if answer is _STOP:
                    break
                if answer is PASS and self._ends_the_phase(machine, request, horizon):
                    assert isinstance(request, Offer)
                    horizon.has_passed = True
                    machine.summarised = self.briefing.next_rounds(request)
                horizon.steps += 1
                self.effort.answers += 1
                machine.give(answer)
        except DeadEndError:
            return _DEAD_END
        except HexlexError:
            pass  # The computer neither seeks a fault in the rules nor avoids it.
        return evaluate(machine)

    def _is_in_an_action(self, machine: Trial, horizon: _Horizon) -> bool:
        under_way = self.briefing.actions_under_way(machine)
        horizon.floor = min(horizon.floor, under_way)
        return under_way > horizon.floor

    def _ends_the_phase(self, machine: Trial, request: Request, horizon: _Horizon) -> bool:
        assert isinstance(request, Offer)
        return not (self._is_minor(request, horizon) or self._is_in_an_action(machine, horizon))

    def _is_minor(self, offer: Offer, horizon: _Horizon) -> bool:
        """Whether an offer is no phase of its own, but one more decision on the way."""
        return offer.site.subject.once or (
            horizon.has_rolled and self.briefing.is_for_placing(offer)
        )

    def _is_beyond(self, machine: Trial, request: Request, horizon: _Horizon) -> bool:
        if isinstance(request, Summary):
            return True
        if self._is_in_an_action(machine, horizon):
            return False
        if not horizon.is_deep:
            return True
        if isinstance(request, Draw):  # A chit or a card after the player's go begins another.
            return horizon.has_acted and not horizon.has_passed
        is_again = _is_again(request, horizon.root)
        if not isinstance(request, Offer):
            return is_again
        horizon.has_acted = True
        if self._is_another_go(machine, request, horizon):
            return False
        if self._is_minor(request, horizon) or not request.may_pass:
            return is_again or (self.briefing.is_for_moving(request) and horizon.has_passed)
        is_ours = request.player is self.briefing.player
        is_returning = not isinstance(horizon.root, Offer) and self._began_in_an_action
        return horizon.has_passed or not (is_again or (is_ours and is_returning))

    def _is_another_go(self, machine: Trial, offer: Offer, horizon: _Horizon) -> bool:
        """Whether one action is offered again in one phase. To stop here would flatter a pass."""
        is_same_phase = () != machine.state.periods == self.machine.state.periods
        is_single = offer.site.subject.once and offer.may_pass
        return is_single and is_same_phase and _is_again(offer, horizon.root)

    @property
    def _began_in_an_action(self) -> bool:
        return self.briefing.actions_under_way(self.machine) > 0

    def _decided(
        self, machine: Trial, request: Decision, horizon: _Horizon, evaluate: Evaluation
    ) -> Value:
        """A decision on the way is taken for what it brings at once, by whoever takes it."""
        level, random = self.effort.level, self.effort.random
        is_ours = request.player is self.briefing.player
        if machine.within.body is not None and not is_ours:
            return random_answer(machine, random)  # They cannot know what this player has chosen.
        if isinstance(request, Offer):
            if self._is_another_go(machine, request, horizon):
                return PASS
            horizon.acts += 1
            if not is_ours and any(each.action in self.briefing.marches for each in request.acts):
                return PASS if request.may_pass else _STOP  # The outlook's threats stand for these.
            is_idle = (
                not horizon.thinks or horizon.acts > _MOST_ACTS or not (is_ours or level.plans)
            )
            if is_idle or (request.may_pass and self._ends_the_phase(machine, request, horizon)):
                return PASS if request.may_pass else _STOP
        options = options_of(machine, level.replies, random)
        if len(options) == 1 or not horizon.thinks:
            return options[-1]
        if isinstance(request, Offer) and not is_ours and len(options) >= level.replies:
            return PASS if request.may_pass else _STOP
        if isinstance(request, ChooseSome):
            if self._leads_to_chance(machine, options[-1]):
                return options[-1]  # As with those who attack: nothing tells until the die falls.
            options = options[::-1] if options[0] else options
        sign, habits = 1 if is_ours else -1, self.effort.habits
        if (key := (request.site, sign, evaluate, *options)) not in habits:
            habits[key] = max(options, key=lambda it: sign * self._at_once(machine, it, evaluate))
        return habits[key]

    def _leads_to_chance(self, machine: Trial, answer: Value) -> bool:
        machine = machine.copy()
        machine.give(answer)
        return isinstance(machine.request, Roll | Draw)

    def _at_once(self, machine: Trial, answer: Value, evaluate: Evaluation) -> float:
        request, under_way = machine.request, self.briefing.actions_under_way(machine)
        assert isinstance(request, Decision)
        horizon = _Horizon(request, under_way, is_deep=False, thinks=False)
        return self._played(machine.copy(), [answer], horizon, evaluate, None).total


def _is_again(request: Request, root: Decision) -> bool:
    is_theirs = isinstance(request, Decision) and request.player is root.player
    return is_theirs and request.site.span == root.site.span
