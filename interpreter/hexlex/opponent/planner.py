"""Choosing the answer to one request."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from math import fsum
from random import Random

from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Place, Value
from hexlex.opponent.assaults import Assault, Assaults, blows
from hexlex.opponent.duties import has_duty, progress
from hexlex.opponent.foresight import Foresight
from hexlex.opponent.judging import weights
from hexlex.opponent.judging.evaluation import Gain
from hexlex.opponent.reading.marches import end_of
from hexlex.opponent.trial import (
    Arguments,
    legal_acts,
    next_arguments,
    options_of,
    passes_its_tests,
)
from hexlex.runtime.requests import OPEN, PASS, Act, ChooseSome, Decision, Offer
from hexlex.runtime.state import OCCUPANTS

_WORTH_DOING = 0.002
_MOST_PROSPECTS, _ANSWERS_TO_AN_OFFER = 12, 4


@dataclass(frozen=True)
class Choice:
    """An answer, with what it gains over doing nothing or over the usual option."""

    answer: Value
    gain: Gain = field(default_factory=Gain)
    target: Place | None = None  # That of the attack which it is part of.
    company: tuple[Piece, ...] = ()  # The pieces that attack, or that muster in the `goal`.
    goal: Place | None = None  # Where a piece that marches is bound.
    then: tuple[Act, ...] = ()  # What is to follow at once.


@dataclass
class Agenda:
    """What is left to do at one offer. It is kept from one answer to the next."""

    queued: list[Choice] = field(default_factory=list)
    marchers: list[Piece] | None = None  # None until the assaults have been planned.
    has_deeds: bool = True  # Whether an action other than a move may be worth taking.
    taken: list[Value] = field(default_factory=list)

    def copy(self) -> Agenda:
        marchers = None if self.marchers is None else [*self.marchers]
        return replace(self, queued=[*self.queued], marchers=marchers, taken=[*self.taken])


class Planner:
    """`earlier` are the game's latest answers."""

    def __init__(self, view: Foresight, earlier: Sequence[Value] = ()) -> None:
        self._view, self._machine, self._earlier = view, view.machine, earlier
        self._outlook, self._briefing, self._level = (
            view.outlook,
            view.briefing,
            view.effort.level,
        )
        self._moves: dict[Piece, list[dict[Place, Act]]] = {}
        self._progress = cache(self._progress_by)

    def choose(self, agenda: Agenda) -> Choice:
        request = self._machine.request
        if not isinstance(request, Offer):
            return self._among_options()
        if request.site.subject.once:
            return self._best_of_all()
        # Where nothing stops a piece from going to and fro, something else must.
        if len(agenda.taken) > 12 * self._briefing.size and request.may_pass:
            return Choice(PASS)
        choice = self._next_on(agenda) or self._best_of_all(only_if_forced=True)
        agenda.queued += [replace(choice, answer=each, then=()) for each in choice.then]
        agenda.taken.append(choice.answer)
        return choice

    # ---- Choices

    def _among_options(self) -> Choice:
        view, request = self._view, self._machine.request
        options = options_of(self._machine, self._level.options, view.effort.random)
        gains: list[tuple[Value, Gain]] = []
        for each in options:
            if len(options) > 1 and not view.effort.is_spent:
                gain = view.outcome([each])
                if isinstance(request, ChooseSome):
                    gain = gain.plus(Gain(enemy=self._wanted_elsewhere(each)), -1)
                elif len(options) <= _MOST_PROSPECTS:
                    gain = gain.plus(self._prospect(each))
                gains.append((each, gain))
        if not gains:
            return Choice(options[0])
        if not isinstance(request, ChooseSome):
            view.effort.random.shuffle(gains)  # So that equal options do not make it predictable.
        gains.sort(key=lambda each: -each[1].total)
        return Choice(gains[0][0], gains[0][1].plus(gains[len(gains) // 2][1], -1))

    def _wanted_elsewhere(self, chosen: Arguments) -> float:
        """A piece that stands next to several enemies might be of use against another."""
        forces, state, theirs = self._briefing.forces, self._machine.state, self._outlook.theirs
        occupants, price = state.columns[OCCUPANTS], 0.0
        for piece in chosen if self._level.plans else ():
            if isinstance(piece, Piece) and piece in self._outlook.ours:
                at = forces.place(piece, state)
                stacks = [occupants[each.index] for each in at.neighbours] if at else []
                if sum(any(it in theirs for it in each) for each in stacks) > 1:
                    price += weights.SHARING * forces.worth(piece, state) * self._outlook.material
        return price

    def _prospect(self, option: Value) -> Gain:
        """What the player could do in the phase that an option opens, as when a card is chosen."""
        machine, random = self._machine.copy(), Random(0)
        if self._briefing.actions_under_way(machine):
            return Gain()
        with suppress(HexlexError):
            machine.give(option)
            for _ in range(_ANSWERS_TO_AN_OFFER):
                request = machine.request
                if not (isinstance(request, Decision) and request.player is self._briefing.player):
                    break
                if isinstance(request, Offer):
                    if request.site.subject.once or not request.may_pass:
                        break
                    return Planner(Foresight(self._outlook, [machine], self._view.effort))._hopes()
                machine.give(options_of(machine, 2, random)[0])
        return Gain()

    def _hopes(self) -> Gain:
        assaults = self._assaults()
        busy = [piece for each in assaults for piece in each.moves]
        marches = (self._best_march(each) for each in self._movers() if each not in busy)
        total = Gain()
        for each in (*assaults, *marches, self._best_deed()):
            if each and each.gain.total > 0:
                total = total.plus(each.gain)
        return total

    # ---- Offers

    @property
    def _offer(self) -> Offer:
        assert isinstance(self._machine.request, Offer)
        return self._machine.request

    def _next_on(self, agenda: Agenda) -> Choice | None:
        """The assaults come first, then any other action that pays, and then the marches."""
        if agenda.marchers is None:
            assaults = self._assaults()
            agenda.queued += [
                self._part_in(each, act)
                for each in assaults
                for act in filter(None, each.moves.values())
            ]
            busy = {piece for each in assaults for piece in each.moves}
            free = [each for each in self._movers() if each not in busy]
            free.sort(key=lambda each: -round(self._promise(each), 6))
            # The second time round is for those that others stood in the way of.
            agenda.marchers = free * (1 + self._level.plans)
        while agenda.queued:
            if self._machine.is_open_to((choice := agenda.queued.pop(0)).answer):
                return choice
        has_tried_deeds = agenda.has_deeds and not self._is_setting_up(agenda.marchers)
        if has_tried_deeds and _pays(deed := self._best_deed(agenda.taken)):
            return deed
        agenda.has_deeds = False
        while agenda.marchers:
            if _pays(march := self._best_march(agenda.marchers[0])):
                return march
            del agenda.marchers[0]
        if not has_tried_deeds and _pays(deed := self._best_deed(agenda.taken)):
            return deed
        return None

    def _part_in(self, assault: Assault, move: Act) -> Choice:
        """A piece that only makes way for another is none of the company."""
        posts, state = (assault.target, *assault.target.neighbours), assault.after[0].state
        company = (it for it in assault.moves if self._briefing.forces.place(it, state) in posts)
        choice = Choice(move, assault.gain, company=tuple(company))
        if self._has_enemy(assault.target):
            return replace(choice, target=assault.target)
        return replace(choice, goal=assault.target)

    def _is_setting_up(self, marchers: list[Piece]) -> bool:
        """Then a deed that puts all the pieces down would look better than placing any one."""
        places = (self._briefing.forces.place(each, self._machine.state) for each in marchers)
        return bool(marchers) and not self._offer.may_pass and not any(places)

    def _best_of_all(self, *, only_if_forced: bool = False) -> Choice:
        offer, effort = self._offer, self._view.effort
        if only_if_forced and offer.may_pass:
            return Choice(PASS)
        movers = self._movers()
        effort.random.shuffle(movers)
        found = [self._best_deed()]
        found += [self._best_march(each) for each in movers if not effort.is_spent]
        best = max(filter(None, found), key=lambda each: each.gain.total, default=None)
        if offer.may_pass:
            return best if best and _pays(best) else Choice(PASS)
        return best or Choice(self._machine.menu.pick(effort.random))

    def _best_deed(self, taken: Sequence[Value] = ()) -> Choice | None:
        """The best action that is no move."""
        view, marches = self._view, self._briefing.marches
        offered = [each for each in self._offer.acts if each.action not in marches]
        acts = [it for act in offered for it in legal_acts(self._machine, act, self._level.options)]
        view.effort.random.shuffle(acts)
        tried = [[each] for each in acts]
        if self._level.plans and not self._offer.site.subject.once:
            offered = [it for it in self._offer.acts if not self._briefing.only_moves(it.action)]
            targets = dict.fromkeys(self._outlook.enemies.values())
            together = (blows(self._machine, each, offered) for each in targets)
            tried = [each for each in together if len(each) > 1 and self._is_quiet(each[0])] + tried
        best = None
        for each in tried:
            if best and view.effort.is_spent:
                break
            gain = view.outcome(each).plus(view.of_passing(), -1)
            # Inside an action, as when pieces join an attack, one more may tell only with the next.
            if not any(gain) and each[0] not in taken and self._is_joining():
                gain = Gain(ground=2 * _WORTH_DOING)
            if not best or gain.total > best.gain.total:
                best = Choice(each[0], gain, then=tuple(each[1:]))
        return best

    def _is_joining(self) -> bool:
        is_inside = self._briefing.actions_under_way(self._machine) > 0
        return is_inside and not self._offer.site.subject.once

    def _is_quiet(self, act: Act) -> bool:
        """Whether an action only declares something, so that the same offer follows."""
        with suppress(HexlexError):
            (machine := self._machine.copy()).give(act)
            return machine.request is not None and machine.request.site is self._offer.site
        return False

    # ---- Moves

    def _movers(self) -> list[Piece]:
        found: dict[Piece, None] = {}
        for act in self._offer.acts:
            if march := self._briefing.marches.get(act.action):
                for known in self._beginnings(act, march.piece_at + 1):
                    if known[-1] and self._moves_of(known[-1]):
                        found[known[-1]] = None
        return list(found)

    def _beginnings(self, act: Act, length: int, known: Arguments = ()) -> Iterator[Arguments]:
        if len(known) == length:
            yield known
        else:
            for each in next_arguments(self._machine, act, known):
                yield from self._beginnings(act, length, (*known, each))

    def _moves_of(self, piece: Piece) -> list[dict[Place, Act]]:
        """For each way of moving, the places that are listed. They are not yet tested."""
        if piece not in self._moves:
            found: dict[tuple[Value, ...], dict[Place, Act]] = {}
            for act in self._offer.acts:
                march = self._briefing.marches.get(act.action)
                if march and march.takes(piece) and act.arguments[march.piece_at] in (OPEN, piece):
                    given = list(act.arguments)
                    given[march.piece_at] = piece
                    for each in self._beginnings(Act(act.action, tuple(given)), len(given)):
                        if each[march.place_at]:
                            way = (act.action, *each[: march.place_at], *each[march.place_at + 1 :])
                            places = found.setdefault(way, {})
                            places.setdefault(end_of(each[march.place_at]), Act(act.action, each))
            self._moves[piece] = list(found.values())
        return self._moves[piece]

    def _likely(self, piece: Piece, moves: dict[Place, Act], most: int) -> list[Act]:
        """The legal moves that look best, with those into a goal or on to an enemy."""
        state, outlook, goals = self._machine.state, self._outlook, self._outlook.goals
        occupants, theirs = state.columns[OCCUPANTS], outlook.theirs
        merits = {each: round(fsum(outlook.station(piece, each, state)), 6) for each in moves}
        found: list[Act] = []
        places = list(merits)
        self._view.effort.random.shuffle(places)  # So that a secret set-up is not always the same.
        for place in sorted(places, key=lambda each: -merits[each]):
            is_telling = place in goals or any(each in theirs for each in occupants[place.index])
            act, is_wanted = moves[place], len(found) < most or is_telling
            is_legal = is_wanted and passes_its_tests(self._machine, act.action, act.arguments)
            if is_legal and self._progress(act) >= 0:
                found.append(act)
        return found

    def _progress_by(self, move: Act) -> int:
        with suppress(HexlexError):
            if has_duty(self._offer):
                after = self._briefing.completed(self._machine, move)
                return progress(self._briefing.margin, self._machine, after)
        return 0

    def _promise(self, piece: Piece) -> float:
        """About what a piece would gain by its best ordinary move."""
        view, marches = self._view, self._briefing.marches
        acts = [
            each for moves in self._moves_of(piece)[:1] for each in self._likely(piece, moves, 1)
        ]
        free = [each for each in acts if not self._has_enemy(marches[each.action].place(each))]
        return max([0, *(view.outcome([each], is_deep=False).total for each in free)])

    def _best_march(self, piece: Piece) -> Choice | None:
        view, briefing, best = self._view, self._briefing, None
        most = self._level.options if briefing.advice else self._level.places
        start = briefing.forces.place(piece, self._machine.state)
        objective = self._outlook.objectives.get(piece)
        is_last = self._offer.site.subject.once and self._offer.may_pass
        for moves in self._moves_of(piece):
            for act in self._likely(piece, moves, most if len(moves) > 2 * most else 2 * most):
                if best and view.effort.is_spent:
                    break
                end = briefing.marches[act.action].place(act)
                if is_last or self._is_in_contact(end) or (start and self._is_in_contact(start)):
                    gain = view.outcome([act]).plus(view.of_passing(), -1)
                else:
                    gain = view.outcome([act], is_deep=False)
                duty = weights.DUTY * self._progress(act) if start else 0
                gain = gain.plus(Gain(ground=-self._staleness(act), duty=duty))
                if not best or gain.total > best.gain.total:
                    best = Choice(act, gain, goal=objective.goal if objective else None)
        return best

    def _staleness(self, act: Act) -> float:
        """A player who must make one move a turn would otherwise go to and fro for ever."""
        is_forced = self._offer.site.subject.once and not self._offer.may_pass
        return (
            weights.STALENESS * self._earlier.count(act) if is_forced and self._level.plans else 0
        )

    def _has_enemy(self, place: Place) -> bool:
        there = self._machine.state.columns[OCCUPANTS][place.index]
        return any(each in self._outlook.theirs for each in there)

    def _is_in_contact(self, place: Place) -> bool:
        """Whether a battle may come of standing there."""
        near = place.neighbours if self._briefing.is_grid else ()
        return any(map(self._has_enemy, (place, *near)))

    def _assaults(self) -> list[Assault]:
        plans = self._level.line_ups and self._briefing.is_for_moving(self._offer)
        movers = self._movers() if plans else []
        on_the_map = [it for it in movers if self._briefing.forces.place(it, self._machine.state)]
        moves: dict[Piece, dict[Place, Act]] = {each: {} for each in on_the_map}
        for piece, places in moves.items():
            for each in reversed(self._moves_of(piece)):
                places.update(each)
        if not moves:
            return []
        elsewhere = {each: self._promise(each) for each in moves}
        return list(Assaults(self._view, moves, elsewhere).chosen())


def _pays(choice: Choice | None) -> bool:
    return choice is not None and choice.gain.total > _WORTH_DOING
