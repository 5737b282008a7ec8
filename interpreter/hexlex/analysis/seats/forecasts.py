"""The odds of what would follow an answer, as one viewer can work them out."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from random import Random

from hexlex.analysis.odds.answer import NEVER, Distribution
from hexlex.analysis.odds.graph import Ending
from hexlex.analysis.preview.next_roll import Change, Consequences, Preview, Subject, preview_of
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Value
from hexlex.game.knowledge.guessing.all_games import Weighed, all_games
from hexlex.game.knowledge.guessing.evidence import Attempt
from hexlex.game.knowledge.guessing.sampler import Guesswork, Sampler
from hexlex.game.knowledge.labels import pieces_in
from hexlex.game.knowledge.veiling import Renaming
from hexlex.game.session import Session

Odds = tuple[Subject, Distribution]

# All in steps played, so that the odds are the same on any computer.
_WORK_FOR_EXACT_ODDS, _WORK_FOR_SAMPLES = 2_000, 2_000
_FEWEST_SAMPLES, _MOST_SAMPLES = 8, 100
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
        self._guesswork = guesswork
        self._samplers: list[Sampler] = []
        self._listed: tuple[object, Weighed | None] = None, None

    def _sampled(self, count: int) -> list[Attempt]:
        while len(self._samplers) < count:
            self._samplers.append(Sampler(self._guesswork, Random(len(self._samplers))))
        return [each.attempt() for each in self._samplers[:count]]

    def is_risky(self, answer: Value) -> bool:
        """Going by one game that fits."""
        try:
            (attempt,) = self._sampled(1)
            return bool(preview_of(Session(attempt.game, ""), next(attempt.meanings(answer))))
        except HexlexError:
            return False

    def forecast(self, answer: Value) -> Forecast | None:
        clues, samples = self._guesswork.evidence.clues, None
        if self._listed[0] is not clues[-1]:
            self._listed = clues[-1], all_games(self._guesswork, _WORK_FOR_EXACT_ODDS)
        if (games := self._listed[1]) is None:
            samples = min(max(_WORK_FOR_SAMPLES // len(clues), _FEWEST_SAMPLES), _MOST_SAMPLES)
            games = [(Fraction(1, samples), each) for each in self._sampled(samples)]
        parts = []
        for chance, attempt in games:
            meanings = [*islice(attempt.meanings(answer), _MOST_MEANINGS)]
            among = len(games) * len(meanings)
            parts += [
                (chance / len(meanings), _in_one(attempt, answer, it, among)) for it in meanings
            ]
        if not any(each for _, each in parts):
            return None
        if not (odds := _mixed([(chance, each.odds if each else None) for chance, each in parts])):
            message = "this needs a secret: what is rolled for depends on something hidden"
            raise error("secret", message, None, "")
        contest = _mixed([(chance, each.contest if each else None) for chance, each in parts])
        return Forecast(odds, contest, samples=samples)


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
