"""The computer as a player: what it remembers from one answer to the next."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, replace
from random import Random

from hexlex.core.diagnostics import HexlexError
from hexlex.core.source import Span
from hexlex.core.values import Value
from hexlex.game.game import Game
from hexlex.game.players import PlayerError
from hexlex.game.prompts import Prompt
from hexlex.loading.position import Position
from hexlex.opponent.foresight import Effort, Foresight
from hexlex.opponent.guesses import Guesser, Guesses, guessed_start
from hexlex.opponent.judging.evaluation import AdviceError
from hexlex.opponent.judging.outlook import Outlook
from hexlex.opponent.levels import DEFAULT_LEVEL, level_numbered
from hexlex.opponent.planner import Agenda, Choice, Planner
from hexlex.opponent.reading.advice import read_advice
from hexlex.opponent.reading.briefing import Briefing
from hexlex.opponent.trial import Trial
from hexlex.runtime.machine import Frame
from hexlex.runtime.requests import PASS, Act, Decision, Offer

Frames = tuple[Frame, ...]
_MOST_BRIEFINGS, _STEPS_RECALLED = 12, 200


class Briefings:
    """What the computer has made of the positions that it has played from. Games may share it."""

    def __init__(self, *, takes_advice: bool = True) -> None:
        self._takes_advice = takes_advice
        self._found: dict[tuple[object, ...], Briefing] = {}

    def of(self, real: Position, guessed: Position, player: Value) -> Briefing:
        """A guess has a world of its own if it has had to guess at a piece's fixed field."""
        position = real if guessed.world is real.world else guessed
        key = position.program, position.world, position.state.version, player
        if key not in self._found:
            if len(self._found) >= _MOST_BRIEFINGS:
                del self._found[next(iter(self._found))]
            advice = read_advice(position.ruleset) if self._takes_advice else []
            start = (
                guessed_start(real, player) if position is real else Trial.of(Game(guessed).machine)
            )
            self._found[key] = Briefing(position, start, player, advice)
        return self._found[key]


@dataclass(frozen=True)
class _Memory:
    """The plan for a phase, as it stood once `answer` had been chosen after so many `steps`."""

    steps: int
    answer: Value
    periods: object
    frames: Frames | None  # Those of the phase's offer, by which one turn is told from the next.
    outlook: Outlook
    agendas: dict[Span, Agenda]


class Computer:
    """A player that any seat can take. Its answers depend only on the seed and on what it sees."""

    def __init__(
        self, level: int = DEFAULT_LEVEL, seed: object = 0, briefings: Briefings | None = None
    ) -> None:
        self.level, self._seed = level_numbered(level), seed
        self._briefings = briefings or Briefings()
        self._guessers: dict[Value, Guesser] = {}
        self._memories: dict[Value, tuple[_Memory, ...]] = {}  # The last two, for each player.

    def copy(self) -> Computer:
        twin = copy(self)
        twin._guessers, twin._memories = {}, self._memories.copy()
        return twin

    def answer(self, prompt: Prompt) -> Value:
        return self.choose(prompt).answer

    def choose(self, prompt: Prompt, random: Random | None = None) -> Choice:
        """The answer to a decision of the real game, with its reasons."""
        game, player = prompt.game, prompt.player
        if player not in self._guessers or self._guessers[player].game is not game:
            self._guessers[player] = Guesser(game, player)
        guesser = self._guessers[player]
        steps = guesser.steps
        random = Random(random.random() if random else f"{self._seed}:{player}:{steps}")
        guesses = guesser.guesses(self.level.guesses, random)
        if guesses is None:
            return Choice(prompt.random_answer(random))
        try:
            briefing = self._briefings.of(game.position, guesses.game.position, player)
        except HexlexError as failure:
            raise PlayerError(*failure.diagnostics) from None
        try:
            choice = self._chosen(briefing, guesses, Effort(self.level, random))
        except AdviceError as raised:
            raise PlayerError(*raised.failure.diagnostics) from None
        answer = guesses.to_truth(choice.answer)
        if guesses.game is not game and not _is_taken(game, answer):
            return Choice(prompt.random_answer(random))  # What is legal depends on a secret.
        return replace(choice, answer=answer, company=guesses.to_truth(choice.company))

    def _chosen(self, briefing: Briefing, guesses: Guesses, effort: Effort) -> Choice:
        game, machine = guesses.game, guesses.machines[0]
        kept = self._memories.get(briefing.player, ())
        is_the_offer = isinstance(machine.request, Offer) and not briefing.actions_under_way(
            machine
        )
        frames = machine.frames() if is_the_offer else None
        memory = next((it for it in kept if _still_holds(it, game, briefing, frames)), None)
        earlier, plans = [each.answer for each in game.steps[-_STEPS_RECALLED:]], self.level.plans
        outlook = memory.outlook if memory else Outlook(briefing, machine, earlier, plans=plans)
        agendas = {at: each.copy() for at, each in memory.agendas.items()} if memory else {}
        request, agenda = machine.request, Agenda()
        if isinstance(request, Offer) and not request.site.subject.once:
            agenda = agendas.setdefault(request.site.span, agenda)
        choice = Planner(Foresight(outlook, guesses.machines, effort), earlier).choose(agenda)
        if request and choice.answer is PASS:
            agendas.pop(request.site.span, None)
        frames, periods = frames or (memory.frames if memory else None), machine.state.periods
        latest = _Memory(len(game.steps), choice.answer, periods, frames, outlook, agendas)
        self._memories[briefing.player] = (latest, memory) if memory else (latest,)
        return choice


def _still_holds(memory: _Memory, game: Game, briefing: Briefing, frames: Frames | None) -> bool:
    """Whether its answer was given, in an offer that is still open, and nobody else has acted."""
    since = game.steps[memory.steps :]
    if not (since and memory.agendas and memory.outlook.briefing is briefing):
        return False
    others = (
        each
        for each in since[1:]
        if isinstance(each.request, Decision) and isinstance(each.answer, Act)
    )
    is_same_phase = memory.periods == game.machine.state.periods and frames in (None, memory.frames)
    return is_same_phase and since[0].answer == memory.answer and not any(others)


def _is_taken(game: Game, answer: Value) -> bool:
    machine = game.machine.copy()
    try:
        machine.answer(answer)
    except HexlexError:
        return machine.request is not game.request
    return True
