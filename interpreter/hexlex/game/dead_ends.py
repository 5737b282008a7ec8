"""Finding a way through, for a player who has no legal action and may not pass.

What a player has decided since the last roll, draw or decision of another is theirs to take back. A
way through is a run of their answers, from one of those decisions, that gets as far as the next
roll, draw or decision of another, or to the end. Only a search that has tried every answer says
that there is none. The start and the end of a body of a `together` count as another's decision.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise
from random import Random

from hexlex.checker import ir
from hexlex.checker.active_rules import ActiveRules
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.values import Value
from hexlex.core.wording import counted
from hexlex.game.chance import legal_acts, random_answer
from hexlex.game.game import Step
from hexlex.runtime.answer_checks import BadAnswerError, may_not_pass
from hexlex.runtime.budget import RunBudget
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import PASS, Act, Choose, ChooseSome, Decision, Offer, Request
from hexlex.runtime.subsets.search import SubsetSearch, TooManySubsetsError
from hexlex.runtime.support.faults import DeadEndError
from hexlex.runtime.why_not.wording import sentences

Answers = tuple[Value, ...]
_TRIES_AT_THE_LAST_DECISION = 40
_LONGEST_GUESS = 300
_STEPS_A_TRY = 100


@dataclass(frozen=True)
class WayThrough:
    """Keep so many steps, which leaves a machine at `point`, and then give `answers`."""

    keep: int
    point: Machine
    answers: Answers
    work: int  # The steps that it took to find.


class UnsettledError(HexlexError):
    """The search ended before it had found a way through or tried every answer."""


class _FoundError(Exception):
    def __init__(self, answers: Answers) -> None:
        self.answers = answers


class WaySearch:
    """One player's answers, tried on copies of a machine. `dead` has the hopeless situations."""

    def __init__(self, machine: Machine, dead: set[Hashable] | None = None) -> None:
        assert isinstance(machine.request, Decision)
        self._first, self._player = machine.request, machine.request.player
        self._limits = machine.context.limits
        self._dead = set() if dead is None else dead
        self._random = Random(0)
        self._tried = self.work = 0
        self._at = 0  # The point that answers are being tried from.
        self._is_whole = True

    def leads_on(self, machine: Machine, answer: Value) -> bool:
        """Whether some way through starts with this answer. Raises `UnsettledError`."""
        try:
            if following := self._after(machine, (), answer):
                self._search([following])
        except _FoundError:
            return True
        return False

    def among(
        self, points: Sequence[Machine], taken: Sequence[Answers]
    ) -> tuple[int, Answers] | None:
        """A way from one of a run of decisions. `taken` has the answers that followed each point.

        The quick tries come first, and keep as much as they can of what the player did.
        """
        try:
            self._at = len(points) - 1
            for _ in islice(self._every_answer(points[-1]), _TRIES_AT_THE_LAST_DECISION):
                pass
            passable = [at for at, each in enumerate(points) if _may_pass(each)]
            for self._at in reversed(passable):
                if self._at == passable[-1]:
                    self._guess(*self._salvaged(points[self._at], taken[self._at :]))
                self._guess(points[self._at], ())
            self._search(points)
        except _FoundError as found:
            return self._at, found.answers
        return None

    def _salvaged(self, machine: Machine, taken: Sequence[Answers]) -> tuple[Machine, Answers]:
        """Takes again each action that is still legal, and after which the player may pass."""
        offer, way = machine.request, Answers()
        assert offer
        actions: list[Answers] = []  # Each with the choices that were made within it.
        for answers in taken:
            is_part = actions and not (isinstance(answers[0], Act) or answers[0] is PASS)
            actions.append(actions.pop() + answers if is_part else answers)
        for answers in actions:
            trial = machine.copy()
            with suppress(HexlexError):
                for answer in answers:
                    if not _fits(trial.request, answer):
                        break
                    trial.answer(answer)
                else:
                    if (
                        trial.request
                        and trial.request.site is offer.site
                        and trial.request == offer
                    ):
                        machine, way = trial, (*way, *answers)
            self.work += _STEPS_A_TRY * len(answers)
        return machine, way

    def _search(self, points: Sequence[Machine]) -> None:
        """Tries every answer from the first point. Half the work goes on guesses, which go deep."""
        self._at = guessed = 0
        before = self._tried
        for _ in self._every_answer(points[0]):
            if guessed * 2 < self._tried - before:
                self._at, tried = self._random.randrange(len(points)), self._tried
                self._guess(points[self._at], ())
                self._at, guessed = 0, guessed + max(self._tried - tried, 1)
        if not self._is_whole:
            raise self._unsettled()

    def _every_answer(self, start: Machine) -> Iterator[None]:
        """Breadth first. It pauses after each answer."""
        seen, waiting = {start.key()}, deque[tuple[Machine, Answers]]([(start, ())])
        while waiting:
            machine, way = waiting.popleft()
            for answer in self._answers(machine):
                following = self._after(machine, way, answer)
                if following and (key := following.key()) not in seen and key not in self._dead:
                    seen.add(key)
                    waiting.append((following, (*way, answer)))
                    if _may_pass(following):
                        self._guess(following, (*way, answer))
                yield
        if self._is_whole:
            self._dead |= seen

    def _guess(self, start: Machine, way: Answers) -> None:
        """Passes wherever it may, and otherwise answers at random."""
        machine: Machine | None = start
        for _ in range(_LONGEST_GUESS):
            if machine is None:
                return
            try:
                answer = PASS if _may_pass(machine) else random_answer(machine, self._random)
            except HexlexError:
                return
            machine, way = self._after(machine, way, answer), (*way, answer)

    def _answers(self, machine: Machine) -> Iterator[Value]:
        request = machine.request
        try:
            if isinstance(request, Offer):
                yield from [PASS] * request.may_pass
                yield from legal_acts(machine)
            elif isinstance(request, ChooseSome):
                yield from SubsetSearch(machine.context, request).listed(self._limits.take_back)
            else:
                assert isinstance(request, Choose)
                yield from request.options
        except (HexlexError, TooManySubsetsError):
            self._is_whole = False

    def _after(self, machine: Machine, way: Answers, answer: Value) -> Machine | None:
        """The player's next situation, or None at a dead end. Getting through raises."""
        self._tried += 1
        if self._tried > self._limits.take_back or self.work > self._limits.game_steps:
            raise self._unsettled()
        following = machine.copy(Mode.PLAIN)
        before = following.steps
        try:
            following.answer(answer)
        except HexlexError as failure:
            is_own = isinstance(failure, DeadEndError) and failure.offer.player is self._player
            if is_own and following.within is machine.within:
                return None
            raise _FoundError((*way, answer)) from None  # That fault is told when it is met.
        finally:
            self.work += _STEPS_A_TRY + following.steps - before
        asked = following.request
        goes_on = isinstance(asked, Decision) and (asked.forced or asked.player is self._player)
        if goes_on and following.within is machine.within:
            return following
        raise _FoundError((*way, answer))

    def _unsettled(self) -> UnsettledError:
        what = (
            f"{self._player} has met a dead end, and a way through was sought among only some of"
            " their answers"
        )
        return UnsettledError(self._limits.diagnostic("take_back", what, self._first.site.span))


def _may_pass(machine: Machine) -> bool:
    return isinstance(machine.request, Offer) and machine.request.may_pass


def _fits(request: Request | None, answer: Value) -> bool:
    """Whether an answer to some other request is of the sort that this one can judge."""
    if isinstance(request, ChooseSome):
        return type(answer) is tuple
    return isinstance(request, Choose) or (isinstance(request, Offer) and isinstance(answer, Act))


def own_decisions(steps: Sequence[Step], player: Value, floor: int = 0) -> list[int]:
    """The indexes of the steps that the player may take back. None is below `floor`."""
    found = []
    for index in reversed(range(floor, len(steps))):
        request = steps[index].request
        if not isinstance(request, Decision):
            break
        if not request.forced:
            if request.player is not player:
                break
            found.append(index)
    return found[::-1]


def way_through(
    steps: Sequence[Step],
    machine_after: Callable[[int], Machine],
    dead_end: DeadEndError,
    floor: int = 0,
) -> WayThrough:
    """For steps that led to a dead end. `machine_after` gives a copy as it was after so many.

    Raises `DeadEndError` if there is none, and `UnsettledError` if that cannot be told.
    """
    own = own_decisions(steps, dead_end.offer.player, floor)
    if not own:
        raise dead_end
    taken = [tuple(each.answer for each in steps[a:b]) for a, b in pairwise([*own, len(steps)])]
    points = [machine_after(own[0])]
    for answers in taken[:-1]:
        points.append(points[-1].copy())
        for answer in answers:
            points[-1].answer(answer)
    barred = sum(each.within != dead_end.within for each in points)
    own, taken, points = own[barred:], taken[barred:], points[barred:]
    if not own:
        raise dead_end
    search = WaySearch(points[0])
    if found := search.among(points, taken):
        return WayThrough(own[found[0]], points[found[0]], found[1], search.work)
    which = "decision" if len(own) == 1 else f"{len(own):,} decisions"
    verdict = f": there was no way through, whatever their last {which} had been"
    raise DeadEndError(dead_end.offer, verdict, dead_end.within)


class Retracer:
    """Backs up a run that keeps only its steps. It is made at the run's first request."""

    def __init__(self, machine: Machine, steps: list[Step]) -> None:
        self._machine, self._steps, self._done = machine.copy(Mode.PLAIN), steps, 0

    def back_up(self, machine: Machine, dead_end: DeadEndError, floor: int = 0) -> WayThrough:
        """Cuts the steps, and puts the machine where the way starts. Raises as `way_through`."""
        try:
            way = way_through(self._steps, self._machine_after, dead_end, floor)
        except UnsettledError:
            del self._steps[own_decisions(self._steps, dead_end.offer.player)[-1] :]
            raise
        del self._steps[way.keep :]
        assert way.point.request
        machine.restore(way.point.state, way.point.frames(), way.point.request)
        machine.within = way.point.within
        machine.earlier_steps += way.work
        return way

    def _machine_after(self, count: int) -> Machine:
        """Each dead end lies beyond the way through the last, so this need never go back."""
        for step in self._steps[self._done : count]:
            self._machine.answer(step.answer)
            self._machine.context.notes.clear()
        self._done = count
        return self._machine.copy()


class RandomRun:
    """Answers a machine whose trace, notes and citations must keep nothing that is taken back."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._steps: list[Step] = []
        self._marks: list[tuple[int, int, int]] = []  # The events, notes and citations before each.
        self._retracer = Retracer(machine, self._steps)
        self._given = 0  # So many steps stand, since the last of them was not at random.

    def answer(self, answer: Value, *, is_given: bool = False) -> None:
        machine, c = self._machine, self._machine.context
        assert machine.request
        self._steps.append(Step(machine.request, answer))
        self._marks.append((len(c.events or ()), len(c.notes), c.cited))
        self._given = len(self._steps) if is_given else self._given
        try:
            machine.answer(answer)
        except DeadEndError as dead_end:
            notes = c.notes.copy()
            way = self._retracer.back_up(machine, dead_end, self._given)
            events, noted, cited = self._marks[way.keep]
            del self._marks[way.keep :], (c.events or [])[events:]
            c.notes[:], c.cited = notes[:noted], cited | c.world.rulebook.guesses_in(c.cited)
            for each in way.answers:
                self.answer(each)


def has_dead_ends(active_rules: ActiveRules) -> bool:
    """Whether any offer has a `finish when`."""
    return any(
        isinstance(node, ir.Offer) and node.finish
        for routine in active_rules.rulebook.routines.values()
        if not routine.is_pure
        for node in active_rules.dependencies.nodes(routine)
    )


def dead_end_ahead(machine: Machine) -> DeadEndError | None:
    """The one that the machine will meet, if only forced choices lie before it."""
    ahead = machine.copy(Mode.PLAIN)
    budget = RunBudget(ahead)
    try:
        while isinstance(ahead.request, Decision) and (forced := ahead.request.forced):
            budget.charge(ahead)
            ahead.answer(forced[0])
    except HexlexError as failure:
        return failure if isinstance(failure, DeadEndError) else None
    return None


# ---- Telling the player


def _bar(offer: Offer) -> str:
    section, condition = offer.site.section, offer.site.subject.finish.span.one_line
    return f"{section.label if section else 'the offer'} bars passing until {condition}"


def turned_back(
    dead_end: DeadEndError, steps: Sequence[Step], way: WayThrough | None
) -> BadAnswerError:
    """For a person whose answer, after these steps, is not taken. `way` is None if unsettled."""
    offer, (c, live) = dead_end.offer, dead_end.there
    message = f"that is a dead end: {offer.player} would have no legal action, and {_bar(offer)}"
    obstacles = may_not_pass(c, offer, live).obstacles
    message = ". ".join([message, *map(str, sentences(obstacles))])
    if way is None:
        advice = "choose otherwise, or undo; the search for a way through was cut short"
    elif undone := [each for each in steps[way.keep :] if each.is_free]:
        which = "decision" if len(undone) == 1 else f"{len(undone)} decisions"
        advice = f"`undo` takes back your last {which}, and there is a way through from there"
    else:
        advice = "choose otherwise, or undo; there is a way through from here"
    return BadAnswerError(Diagnostic("dead-end", message, None, advice))


def backed_up(offer: Offer, steps: Sequence[Step], way: WayThrough) -> Diagnostic:
    """For those who watch a machine player take steps back."""
    undone = counted(sum(each.is_free for each in steps[way.keep :]), "decision")
    message = f"{offer.player} met a dead end, and takes back {undone}, from step {way.keep + 1}"
    return Diagnostic("taken-back", message, None, _bar(offer), severity="warning")
