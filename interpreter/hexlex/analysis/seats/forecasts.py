"""The odds of what would follow an answer, as one viewer can work them out."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from random import Random

from hexlex.analysis.odds.answer import NEVER, Distribution
from hexlex.analysis.odds.graph import Ending
from hexlex.analysis.preview.next_roll import Change, Consequences, Preview, Subject, preview_of
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Piece, Value
from hexlex.game.knowledge.guessing.all_games import Weighed, all_games
from hexlex.game.knowledge.guessing.evidence import Attempt
from hexlex.game.knowledge.guessing.sampler import Guesswork, Sampler
from hexlex.game.knowledge.labels import pieces_in
from hexlex.game.knowledge.veiling import Renaming
from hexlex.game.session import Session

Odds = tuple[Subject, Distribution]

# All in steps played, so that the odds are the same on any computer.
_WORK_FOR_EXACT_ODDS, _WORK_FOR_SAMPLES, _WORK_FOR_CASTS = 2_000, 1_200, 4_000
_FEWEST_SAMPLES, _MOST_SAMPLES = 4, 50
_MOST_CASTS, _CASTS_DRAWN = 24, 400
_MOST_MEANINGS = 12


@dataclass
class Forecast:
    """The odds of the next roll's own call, and of the whole fight if it is part of one.

    `preview` has the working, where that is no secret. With `samples`, the odds are an estimate:
    the mean over so many games that fit what the viewer has seen.
    """

    odds: Odds
    contest: Odds | None
    preview: Preview | None = None
    samples: int | None = None


def forecast_of(preview: Preview | None) -> Forecast | None:
    return Forecast(preview.odds(), preview.contest_odds(), preview) if preview else None


class Forecaster:
    """It never touches the true game, and keeps its guessed ones from one question to the next."""

    def __init__(self, guesswork: Guesswork) -> None:
        self.guesswork = guesswork
        self._samplers: list[Sampler] = []
        # The last clue, the games that fit, and whether they are all.
        self._found: tuple[object, Weighed, bool] = None, [], False

    def _sampler(self, number: int) -> Sampler:
        while len(self._samplers) <= number:
            self._samplers.append(Sampler(self.guesswork, Random(len(self._samplers))))
        return self._samplers[number]

    def _sampled(self, steps: int) -> Weighed:
        """To guess a game is slow, and to recast it quick. Where casts are few, each is tried."""
        most = min(max(_WORK_FOR_CASTS // steps, _FEWEST_SAMPLES), _MOST_CASTS)
        later, random = self.guesswork.casting.possible()[0], Random(0)
        casts = Counter[tuple[tuple[int, Piece], ...]]()
        for _ in range(_CASTS_DRAWN):
            cast = tuple(sorted((self.guesswork.first_cast(later, {}, random) or {}).items()))
            if cast not in casts and len(casts) == most:
                break
            casts[cast] += 1
        count = min(max(_WORK_FOR_SAMPLES // (steps * len(casts)), _FEWEST_SAMPLES), _MOST_SAMPLES)
        each = -(-count // len(casts))
        games = [(cast, times) for cast, times in casts.items() for _ in range(each)]
        return [
            (Fraction(times, casts.total() * each), self._sampler(at % count).with_cast(dict(cast)))
            for at, (cast, times) in enumerate(games)
        ]

    def is_risky(self, answer: Value) -> bool:
        """Going by one game that fits."""
        try:
            attempt = self._sampler(0).attempt()
            return bool(preview_of(Session(attempt.game, ""), next(attempt.meanings(answer))))
        except HexlexError:
            return False

    def forecast(self, answer: Value) -> Forecast | None:
        clues = self.guesswork.evidence.clues
        if self._found[0] is not clues[-1]:
            listed = all_games(self.guesswork, _WORK_FOR_EXACT_ODDS)
            self._found = clues[-1], listed or self._sampled(len(clues)), bool(listed)
        (_, games, is_exact), parts = self._found, []
        for chance, attempt in games:
            meanings = [*islice(attempt.meanings(answer), _MOST_MEANINGS)]
            among = len(games) * len(meanings)
            parts += [
                (chance / len(meanings), _in_one(attempt, answer, it, among)) for it in meanings
            ]
            if (last := parts and parts[-1][1]) and last.odds[1].cut_by:
                return replace(last, samples=1)  # The other games would only take as long again.
        if not any(each for _, each in parts):
            return None
        if not (odds := _mixed([(chance, each.odds if each else None) for chance, each in parts])):
            message = "this needs a secret: what is rolled for depends on something hidden"
            raise error("secret", message, None, "")
        contest = _mixed([(chance, each.contest if each else None) for chance, each in parts])
        return Forecast(odds, contest, samples=None if is_exact else len(games))


def _in_one(attempt: Attempt, answer: Value, meant: Value, among: int) -> Forecast | None:
    """In one game of guesses, with its pieces under the viewer's names."""
    try:
        preview = preview_of(Session(attempt.game, ""), meant)
        found = forecast_of(preview and replace(preview, among=among))
    except HexlexError:
        return None
    observer = attempt.observer.fork()
    observer.single_out(meant)
    shown = observer.renaming()
    named = dict(zip(pieces_in(shown(meant)), pieces_in(answer), strict=True))
    swapped = {new: old for old, new in named.items()} | named
    renaming = Renaming({it: swapped.get(label, label) for it, label in shown.pieces.items()})
    return found and Forecast(
        _renamed(found.odds, renaming), found.contest and _renamed(found.contest, renaming)
    )


def _renamed(odds: Odds, renaming: Renaming) -> Odds:
    subject, distribution = odds
    if call := subject.call:
        bare = replace(call, arguments=renaming.key(call.arguments), children=[])
        subject = replace(subject, call=bare)
    chances: dict[Ending, tuple[Fraction, Fraction]] = {}
    for ending, (worst, best) in distribution.chances.items():
        ending = replace(ending, value=_outcome(ending.value, renaming))
        before = chances.get(ending, NEVER)
        chances[ending] = before[0] + worst, before[1] + best
    return subject, replace(distribution, chances=chances, unknowns=[], mean=None)


def _outcome(value: Value, renaming: Renaming) -> Value:
    if not isinstance(value, Consequences):
        return renaming(value)
    changes = sorted(
        (
            Change(it.field, renaming.key(it.key), renaming(it.old), renaming(it.new))
            for it in value.changes
        ),
        key=lambda each: (each.field.number, repr(each.key)),
    )
    told = [(each.field.number, *each[1:]) for each in changes]
    asked = value.decision and (value.decision.player, value.decision.site.name)
    return Consequences(repr((told, asked, value.victory)), changes, value.decision, value.victory)


def _mixed(parts: list[tuple[Fraction, Odds | None]]) -> Odds | None:
    """None unless they are all the odds of one thing."""
    found = [(chance, each) for chance, each in parts if each]
    about = {(it.call and it.call.routine, it.of_changes, it.place) for _, (it, _) in found}
    if len(found) < len(parts) or len(about) != 1:
        return None
    mixed, alike = Distribution(), dict[str, Ending]()
    for chance, (_, odds) in found:
        for ending, (worst, best) in odds.chances.items():
            # Each game has pieces of its own, so outcomes are matched by their words.
            ending = alike.setdefault(
                repr((ending.kind, getattr(ending.value, "likeness", ending.value))), ending
            )
            before = mixed.chances.get(ending, NEVER)
            mixed.chances[ending] = before[0] + chance * worst, before[1] + chance * best
        mixed.cut_by = [*dict.fromkeys(mixed.cut_by + odds.cut_by)]
        mixed.decisions = [*dict.fromkeys(mixed.decisions + odds.decisions)]
        mixed.assumptions = [*dict.fromkeys(mixed.assumptions + odds.assumptions)]
    return found[0][1][0], mixed
