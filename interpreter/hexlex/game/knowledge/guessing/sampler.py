"""Finding one game that fits what a viewer has seen."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from itertools import islice, takewhile
from random import Random

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Piece, Value
from hexlex.game.chance import random_answer
from hexlex.game.game import Game
from hexlex.game.knowledge.guessing.casting import Casting, Possible, fits, match
from hexlex.game.knowledge.guessing.evidence import (
    Attempt,
    Clue,
    Evidence,
    number_of,
    spelled,
    words_in,
)
from hexlex.game.knowledge.guessing.starts import Starts
from hexlex.game.knowledge.history import Knowledge
from hexlex.game.knowledge.labels import LabelGroup
from hexlex.game.knowledge.veiling import Renaming
from hexlex.loading.position import Position
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import Act, Choose, ChooseSome, Draw, Offer
from hexlex.runtime.secrets import SECRET

_MOST_TRIES_AT_A_STEP = 150
_MENDS_BEFORE_STARTING_AFRESH = 60
_LEAST_WORK, _WORK_A_STEP = 5_000, 50  # In steps tried.


class Guesswork:
    """All that is worked out once for a viewer, and shared by their samplers."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.evidence, self.casting = Evidence(knowledge), Casting(knowledge)
        self.starts = Starts(knowledge.first)

    def turn_to(self, knowledge: Knowledge) -> None:
        """To another of the same viewer's, as when a `together` opens. What they share is kept."""
        self.evidence.knowledge = self.casting.knowledge = knowledge

    def first_cast(
        self, later: Possible, before: Mapping[int, Piece], random: Random
    ) -> dict[int, Piece] | None:
        """A piece for each label that the game begins with, given what they prove `later` to be."""
        candidates = self.starts.candidates
        possible = {it: frozenset(map(str, pieces)) for it, pieces in candidates.items()}
        possible |= {it: names & possible[it] for it, names in later.items() if it in possible}
        everyone = sorted({each for pieces in candidates.values() for each in pieces})
        return match(LabelGroup(tuple(sorted(possible)), tuple(everyone)), possible, before, random)

    def begin(self, position: Position) -> Attempt:
        game = Game(position, Mode.PLAIN, self.evidence.call, self.evidence.excerpt)
        return Attempt.begin(game, self.evidence.viewer)


class Sampler:
    """Its game follows the viewer's: asked again, it keeps as much of the last as still fits.

    Where a piece proves to be another, the two change parts, and the game is played again quickly.
    Where a step does not fit, one earlier guess is changed, by preference to or from something that
    the step names. The change is kept unless the game then goes wrong sooner. So every game that
    fits can come out, but not with exactly its chance.
    """

    def __init__(self, guesswork: Guesswork, random: Random) -> None:
        self._guesswork, self._random = guesswork, random
        self._clues: list[Clue] = []
        self._possible: list[Possible] = []
        # The game after each clue that has been met, or after the last one that was watched.
        self._trail: list[Attempt] = []
        self._cast: dict[int, Piece] = {}
        # The last guess at each secret answer, by its step; and at what the position hides.
        self._answers: dict[int, str] = {}
        self._starting: dict[object, tuple[Value, Sequence[Value]]] = {}
        self._missed: frozenset[str] = frozenset()  # The words of the last step that did not fit.
        self._work = 0

    def attempt(self) -> Attempt:
        clues, self._possible = self._guesswork.evidence.clues, self._guesswork.casting.possible()
        same = takewhile(lambda pair: pair[0] is pair[1], zip(self._clues, clues, strict=False))
        self._cut(len([*same]))
        self._clues, self._work = clues, _LEAST_WORK + _WORK_A_STEP * len(clues)
        if self._trail and not self._recast(self._trail[-1]):
            self._exchange_pieces(len([*takewhile(self._recast, self._trail)]))
        failures = 0
        is_whole = self._run_from(len(self._trail))
        while not is_whole:
            if self._work < 0:
                message = "no game was found that fits all that this player has seen"
                raise error("no-sample", message, None, "another seed may find one")
            reached, failures = len(self._trail), failures + 1
            if failures % _MENDS_BEFORE_STARTING_AFRESH:
                is_whole = self._mend()
            else:
                self._cast, self._answers, self._starting = {}, {}, {}
                is_whole = self._run_from(0)
            failures *= len(self._trail) <= reached
        return self._trail[-1]

    def with_cast(self, cast: Mapping[int, Piece]) -> Attempt:
        """Its game, but with other pieces under the first labels, as far as those fit."""
        last, twin = self.attempt(), copy(self)
        if cast.items() <= self._cast.items():
            return last
        twin._trail, twin._answers, twin._cast = [*self._trail], dict(self._answers), dict(cast)
        twin._exchange_pieces(0)
        return twin.attempt()

    # ---- Going forward

    def _run_from(self, number: int) -> bool:
        """Whether it gets to the end."""
        self._cut(number)
        while len(self._trail) < len(self._clues):
            if not self._go_on():
                return False
        self._work -= 1
        return self._guesswork.evidence.is_waiting_alike(self._trail[-1])

    def _go_on(self) -> bool:
        """Whether it meets the next clue."""
        found = (each for each in self._ways(len(self._trail)) if each and self._fits(each))
        if attempt := next(found, None):
            self._keep(attempt)
        return attempt is not None

    def _keep(self, attempt: Attempt) -> None:
        trail, steps = self._trail, attempt.game.steps
        for number in range(len(trail), len(steps) + 1):
            if (told := self._clues[number].step) and told.answer is SECRET:
                self._answers[number] = repr(steps[number - 1].answer)
            trail.append(attempt if number == len(steps) else trail[-1])

    def _fits(self, attempt: Attempt) -> bool:
        if (text := spelled(attempt.seen)) != self._clues[len(self._trail)].text:
            self._missed = words_in(text)
            return False
        return self._recast(attempt)

    def _recast(self, attempt: Attempt) -> bool:
        """Whether the labels can still be all that they prove to be after a step."""
        possible, cast = self._possible[len(attempt.game.steps) + 1], dict(self._cast)
        for group in attempt.observer.labels.groups:
            if not fits(group, possible, cast):
                if (found := match(group, possible, cast, self._random)) is None:
                    return False
                cast |= found
        self._cast = cast
        return True

    def _ways(self, number: int) -> Iterator[Attempt | None]:
        self._work, self._missed, clue = self._work - 1, frozenset(), self._clues[number]
        if clue.step is None:
            yield self._start()
            return
        last, excerpt = self._trail[-1], self._guesswork.evidence.excerpt
        if last.game.request is None or not self._recast(last):
            return
        if clue.step.answer is not SECRET:
            if _is_asked_alike(last, clue):
                yield last.following(last.meaning(clue.step.answer, self._cast), excerpt)
            return
        for answer in islice(self._guesses(last, number), _MOST_TRIES_AT_A_STEP):
            self._work -= 1
            yield last.following(answer, excerpt)

    def _start(self) -> Attempt | None:
        starts, earlier = self._guesswork.starts, self._starting
        cast = self._guesswork.first_cast(self._possible[0], self._cast, self._random)
        if cast is None:
            return None
        self._cast, self._starting = cast, {}

        def guess(name: object, options: Sequence[Value]) -> Value:
            is_kept = name in earlier and earlier[name][0] in options
            value = earlier[name][0] if is_kept else self._random.choice(options)
            self._starting[name] = value, [*options]
            return value

        try:
            return self._guesswork.begin(starts.position(cast, guess))
        except HexlexError:
            return None

    def _guesses(self, last: Attempt, number: int) -> Iterator[Value]:
        """For an answer that the viewer did not see: what the step hints at, or the last guess."""
        machine, random = last.game.machine, self._random
        request, words = machine.request, self._hints(self._clues[number], last)
        if isinstance(request, Draw):  # A hint would load the odds.
            words = frozenset()
        was = words_in(wanted := self._answers.get(number, ""))

        def in_turn(options: Sequence[Value]) -> list[Value]:
            shuffled = dict.fromkeys(random.sample(options, len(options)))
            return sorted(
                shuffled,
                key=lambda it: (repr(it) != wanted, not _named(it, words), not _named(it, was)),
            )

        try:
            if isinstance(request, Draw | Choose):
                yield from in_turn(request.options)
            elif isinstance(request, Offer):
                for action in in_turn([*machine.menu.actions()]):
                    yield from _completions(machine, Act(action, ()), in_turn)
            else:
                drawn = [random_answer(machine, random) for _ in range(_MOST_TRIES_AT_A_STEP // 5)]
                if isinstance(request, ChooseSome):
                    drawn += [
                        tuple(each for each in request.options if _named(each, some))
                        for some in (words, was)
                    ]
                yield from sorted(dict.fromkeys(drawn), key=lambda each: repr(each) != wanted)
        except HexlexError:  # The rules fail here, as they did not in the true game.
            return

    def _hints(self, clue: Clue, last: Attempt) -> frozenset[str]:
        """The words of a step, with the names of the pieces that are cast for its labels."""
        labels = last.observer.renaming().pieces.values()
        numbers = (number_of(each, last) for each in labels if _named(each, clue.words))
        return clue.words | {self._cast[it].name.casefold() for it in numbers if it in self._cast}

    # ---- Going back

    def _cut(self, length: int) -> None:
        """To no more than that, ending with a step that was watched."""
        del self._trail[length:]
        if self._trail:
            del self._trail[len(self._trail[-1].game.steps) + 1 :]

    def _exchange_pieces(self, kept: int) -> None:
        """Goes back to where the labels are cast anew, and on again by the same answers."""
        last, labels = self._trail[-1], self._trail[-1].observer.labels.numbers()
        self._cut(kept)
        if not (self._trail or self._go_on()):
            return
        first = self._trail[-1]
        pieces = first.game.position.world.pieces
        exchange = {
            each: pieces[self._cast.get(labels.get(each, 0), each).name]
            for each in last.game.position.world.pieces.values()
        }
        if len({*exchange.values()}) == len(exchange):
            found = first.going_on_as(last, Renaming(exchange), self._guesswork.evidence.excerpt)
            if found and self._recast(found):
                self._keep(found)

    def _mend(self) -> bool:
        saved = self._trail.copy(), dict(self._cast), dict(self._answers), dict(self._starting)
        missed = self._missed
        is_whole = self._run_from(self._change_a_guess())
        if not is_whole and len(self._trail) < len(saved[0]):
            self._trail, self._cast, self._answers, self._starting = saved
            self._missed = missed
        return is_whole

    def _change_a_guess(self) -> int:
        """Gives the step to go on from."""
        random, reached = self._random, len(self._trail)
        clue = self._clues[min(reached, len(self._clues) - 1)]
        wanted, named = clue.words - self._missed, clue.words | self._missed
        guesses: list[tuple[int, object, Value, Sequence[Value]]] = [
            (0, name, value, options) for name, (value, options) in self._starting.items()
        ]
        for number in (each for each in self._answers if each < reached):
            step = self._trail[-1].game.steps[number - 1]
            guesses.append((number, None, step.answer, getattr(step.request, "options", ())))
        others = [
            (number, name, option)
            for number, name, value, options in guesses
            for option in options
            if option != value
        ]
        towards = [each for each in others if _named(each[2], wanted)] or [
            each for each in others if _named(each[2], named)
        ]
        away = [each for each in guesses if _named(each[2], named)]
        change = random.random()
        if towards and change < 0.45:
            # A late guess is the less likely to have been borne out, and the quicker to change.
            return self._guess(*max(random.choices(towards, k=3), key=lambda each: each[0]))
        if not guesses or (self._cast and change > 0.85):
            return self._change_the_cast(clue)
        number, name, _, _ = random.choice(away if away and change < 0.75 else guesses)
        if options := [each for each in others if each[:2] == (number, name)]:
            return self._guess(*random.choice(options))
        self._answers.pop(number, None)
        self._starting.pop(name, None)
        return number

    def _guess(self, number: int, name: object, option: Value) -> int:
        if number:
            self._answers[number] = repr(option)
        else:
            self._starting[name] = option, ()
        return number

    def _change_the_cast(self, clue: Clue) -> int:
        """Swaps a piece that the step is about with another, from the start."""
        if len(self._cast) > 1:
            hints = self._hints(clue, self._trail[-1]) if self._trail else clue.words
            numbers = sorted(self._cast)
            named = [each for each in numbers if _named(self._cast[each], hints | self._missed)]
            one, other = self._random.choice(named or numbers), self._random.choice(numbers)
            self._cast[one], self._cast[other] = self._cast[other], self._cast[one]
        return 0


def _named(value: Value, words: frozenset[str]) -> bool:
    if isinstance(value, Act):
        value = value.arguments
    if isinstance(value, tuple):
        return any(_named(each, words) for each in value)
    return str(value).casefold() in words


def _is_asked_alike(last: Attempt, clue: Clue) -> bool:
    request, asked = last.game.request, clue.step and clue.step.request
    return bool(request and asked and request.site.span == asked.site.span)


def _completions(
    machine: Machine, act: Act, in_turn: Callable[[Sequence[Value]], list[Value]]
) -> Iterator[Act]:
    action, known = act.action, act.arguments
    if len(known) == len(action.parameters):
        yield act
        return
    for value in in_turn(machine.menu.candidates(action, known)):
        if machine.menu.can_complete(action, (*known, value)):
            yield from _completions(machine, Act(action, (*known, value)), in_turn)
