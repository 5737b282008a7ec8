"""Every game that fits what a viewer has seen, with its chance, where they are few enough.

A decision that the viewer did not see has no odds of its own, so each of its options is taken to be
as likely as any other.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, combinations, islice, product
from random import Random

from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Value
from hexlex.game.chance import legal_acts
from hexlex.game.knowledge.guessing.casting import Possible, match
from hexlex.game.knowledge.guessing.evidence import Attempt, Clue, spelled
from hexlex.game.knowledge.guessing.sampler import Guesswork
from hexlex.runtime.requests import PASS, Choose, ChooseSome, Draw, Offer, Roll
from hexlex.runtime.secrets import SECRET
from hexlex.runtime.subsets.search import allows

Weighed = list[tuple[Fraction, Attempt]]
_MOST_LABELS = 8


class _TooManyError(Exception):
    pass


def all_games(guesswork: Guesswork, most: int) -> Weighed | None:
    """Their chances come to 1. None if that takes more than `most` steps to work out."""
    try:
        return _Listing(guesswork, most).games() or None
    except _TooManyError:
        return None


class _Listing:
    def __init__(self, guesswork: Guesswork, most: int) -> None:
        self._guesswork, self._left = guesswork, most

    def _few(self, items: Iterable[Value]) -> list[Value]:
        found = [*islice(items, self._left + 1)]
        if len(found) > self._left:
            raise _TooManyError
        return found

    def games(self) -> Weighed:
        clues, possible = self._guesswork.evidence.clues, self._guesswork.casting.possible()
        games = self._fitting(self._starts(possible[0]), clues[0], possible[1])
        for number, clue in enumerate(clues[1:], 2):
            if len(games) * (len(clues) - number) > self._left:
                raise _TooManyError
            ways = (it for chance, each in games for it in self._following(chance, each, clue))
            games = self._fitting(ways, clue, possible[number])
        games = [each for each in games if self._guesswork.evidence.is_waiting_alike(each[1])]
        total = sum(chance for chance, _ in games)
        return [(chance / total, each) for chance, each in games]

    def _fitting(
        self, ways: Iterable[tuple[Fraction, Attempt | None]], clue: Clue, possible: Possible
    ) -> Weighed:
        """Games that have come to the same situation go on as one."""
        found: dict[object, tuple[Fraction, Attempt]] = {}
        for chance, attempt in ways:
            self._left -= 1
            if self._left < 0:
                raise _TooManyError
            if attempt and spelled(attempt.seen) == clue.text:
                groups, game = attempt.observer.labels.groups, attempt.game
                if all(match(each, possible, {}, Random(0)) for each in groups):
                    key = game.position.world, game.machine.key(), *groups
                    found[key] = chance + found.get(key, (0, None))[0], attempt
        return [*found.values()]

    def _starts(self, possible: Possible) -> Iterator[tuple[Fraction, Attempt | None]]:
        starts = self._guesswork.starts
        labels = sorted(
            starts.candidates.items(), key=lambda it: (len(possible.get(it[0], it[1])), it[0])
        )
        if len(labels) > _MOST_LABELS:
            raise _TooManyError
        for cast in self._few(_casts(labels, possible, {})):
            waiting: list[tuple[int, ...]] = [()]
            while waiting:
                picks = _Picks(waiting.pop())
                position = starts.position(cast, picks.guess)
                waiting += picks.others
                try:
                    yield picks.chance, self._guesswork.begin(position)
                except HexlexError:
                    yield picks.chance, None

    def _following(
        self, chance: Fraction, last: Attempt, clue: Clue
    ) -> Iterator[tuple[Fraction, Attempt | None]]:
        request, told = last.game.request, clue.step
        assert told
        if request is None:
            return
        if told.answer is SECRET:
            answers = Counter(self._few(self._answers(last)))
            share = Fraction(1, answers.total() or 1)
        elif request.site.span == told.request.site.span:
            answers = Counter(self._few(last.meanings(told.answer)))
            if isinstance(request, Draw):
                answers = Counter({each: request.options.count(each) for each in answers})
            share = Fraction(
                1, len(request.options) if isinstance(request, Draw) else answers.total() or 1
            )
        else:
            return
        for answer, times in answers.items():
            yield chance * share * times, last.following(answer, self._guesswork.evidence.excerpt)

    def _answers(self, last: Attempt) -> Iterable[Value]:
        machine = last.game.machine
        match machine.request:
            case Roll(faces=faces, count=count):
                return product(faces, repeat=count)
            case Draw(options=options) | Choose(options=options):
                return options
            case ChooseSome(options=options):
                sizes = range(len(options) + 1)
                subsets = self._few(it for size in sizes for it in combinations(options, size))
                return [it for it in subsets if allows(machine.context, machine.request, it)]
        assert isinstance(machine.request, Offer)
        return chain(legal_acts(machine), [PASS] * machine.request.may_pass)


def _casts(
    labels: Sequence[tuple[int, set[Piece]]], possible: Possible, chosen: dict[int, Piece]
) -> Iterator[dict[int, Piece]]:
    if len(chosen) == len(labels):
        yield chosen
        return
    number, pieces = labels[len(chosen)]
    for piece in sorted(pieces - {*chosen.values()}):
        if number not in possible or piece.name in possible[number]:
            yield from _casts(labels, possible, chosen | {number: piece})


class _Picks:
    """One way through the guesses at a position: these first, then the first option of each."""

    def __init__(self, given: tuple[int, ...]) -> None:
        self._given, self._made = given, list[int]()
        self.chance = Fraction(1)
        self.others: list[tuple[int, ...]] = []  # The ways that part from this one after those.

    def guess(self, name: object, options: Sequence[Value]) -> Value:
        distinct, depth = [*dict.fromkeys(options)], len(self._made)
        if depth >= len(self._given):
            self.others += [(*self._made, each) for each in range(1, len(distinct))]
        self._made.append(self._given[depth] if depth < len(self._given) else 0)
        value = distinct[self._made[-1]]
        self.chance *= Fraction(options.count(value), len(options))
        return value
