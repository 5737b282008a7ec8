"""The worth of a position, as against one that it has come from."""

from __future__ import annotations

from collections.abc import Iterable
from math import fsum
from typing import NamedTuple

from hexlex.checker.types import Kind
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Piece, Place, Value, winners
from hexlex.opponent.judging import weights
from hexlex.opponent.judging.outlook import Outlook
from hexlex.opponent.reading.advice import Maxim
from hexlex.opponent.reading.forces import as_float
from hexlex.opponent.trial import Trial
from hexlex.runtime.state import OCCUPANTS, State, changed_indexes

_VICTORY_A_PIECE = 2


class AdviceError(Exception):
    """A rule of advice has no value. It is no `HexlexError`, since the game is not at fault."""

    def __init__(self, failure: HexlexError) -> None:
        self.failure = failure


class Gain(NamedTuple):
    """By how much one position is better than another, in average pieces, and for what."""

    victory: float = 0
    goals: float = 0
    own: float = 0
    enemy: float = 0
    ground: float = 0
    safety: float = 0
    advice: float = 0
    duty: float = 0

    @property
    def total(self) -> float:
        """Rounded, so that a tie stays one."""
        return round(fsum(self), 6)

    def plus(self, other: Gain, times: float = 1) -> Gain:
        return Gain(*[a + times * b for a, b in zip(self, other, strict=True)])


def mean_gain(gains: Iterable[Gain]) -> Gain:
    return Gain(*[fsum(each) / len(each) for each in zip(*gains, strict=True)])


class Evaluation:
    """Scores the positions that can come of one `base`."""

    def __init__(self, outlook: Outlook, base: Trial) -> None:
        self._outlook, self._briefing = outlook, outlook.briefing
        forces = self._briefing.forces
        self._pieces = list(self._briefing.world.pieces.values())
        self._watched = sorted({each.number for each in (*forces.at.values(), *forces.conditions)})
        self._points, self._verdict = self._briefing.margin.of(self._briefing.player, base)
        self._advice = self._advised(base)
        self._machine = base.copy()
        self._base = self._machine.state
        self._goals = self._held(self._base)
        self._guard = self._guarded(self._base)
        self._before: dict[Piece, tuple[float, float]] = {}
        self._losses: dict[Place, float] = {}
        homes = (forces.place(each, self._base) for each in outlook.ours)
        self._manned = {each.index: each for each in homes if each}

    def __call__(self, machine: Trial) -> Gain:
        state, base, outlook = machine.state, self._base, self._outlook
        own = enemy = ground = 0.0
        changed = {
            index
            for each in self._watched
            for index in changed_indexes(base.columns[each], state.columns[each])
        }
        for index in sorted(changed):
            piece = self._pieces[index]
            if piece not in self._before:
                self._before[piece] = self._standing(piece, base)
            now, before = self._standing(piece, state), self._before[piece]
            if piece in outlook.ours:
                own += now[0] - before[0]
                ground += now[1] - before[1]
            elif piece in outlook.theirs:
                enemy -= (now[0] - before[0]) * outlook.importance.get(piece, 1)
        goals = (self._held(state) - self._goals) * outlook.stake if changed else 0
        safety = (
            self._guarded(state) - self._guard - outlook.caution * self._endangered(changed, state)
        )
        advice = self._advised(machine) - self._advice if self._briefing.advice else 0
        return Gain(self._victory(machine), goals, own, enemy, ground, safety, advice)

    def _endangered(self, changed: set[int], state: State) -> float:
        """How much more the enemy's next turn may cost, now that these pieces have changed."""
        outlook, forces, base = self._outlook, self._briefing.forces, self._base
        threats, places = outlook.threats, set[Place]()
        for index in changed if threats.menaced else ():
            if (piece := self._pieces[index]) in outlook.ours:
                for at in filter(None, (forces.place(piece, base), forces.place(piece, state))):
                    places.add(at)
                    if self._briefing.is_grid:
                        places.update(each for each in at.neighbours if each.index in self._manned)
            elif struck := threats.menaced.get(piece):
                places.update(at for index, at in self._manned.items() if index in struck)
        for each in places - self._losses.keys():
            self._losses[each] = threats.loss(each, base)
        return fsum([threats.loss(each, state) - self._losses[each] for each in places])

    def _standing(self, piece: Piece, state: State) -> tuple[float, float]:
        forces, outlook = self._briefing.forces, self._outlook
        place = forces.place(piece, state) if piece in forces.at else None
        if place is None:
            return 0, 0
        ground = outlook.ground(piece, place, state) if piece in outlook.ours else 0
        return forces.worth(piece, state) * outlook.material, ground

    def _victory(self, machine: Trial) -> float:
        briefing, gain = self._briefing, 0.0
        now, before = machine.state.columns, self._base.columns
        if any(now[each] is not before[each] for each in briefing.margin.columns):
            points, verdict = briefing.margin.of(briefing.player, machine)
            banked, stake = self._banked(machine.state), self._outlook.stake
            gain += (
                (points - self._points - banked) * stake + banked * weights.BANKED
            ) * briefing.point
            gain += (verdict - self._verdict) * self._outlook.verdict
        if machine.victory:
            won = winners(machine.victory)
            result = (1 if str(briefing.player) in won else -1) if won else -self._verdict / 2
            gain += result * briefing.size * _VICTORY_A_PIECE
        return gain

    def _banked(self, state: State) -> float:
        """The points gained that do not hang on who stands where, and so are not soon lost."""
        briefing, before = self._briefing, self._base.columns
        changed = [each for each in briefing.tallies if state.columns[each] != before[each]]
        if not (changed and self._outlook.plans):
            return 0
        machine = self._machine.copy()
        for each in changed:
            machine.state.writable(each)
            machine.state.columns[each] = state.columns[each].copy()
        return briefing.margin.of(briefing.player, machine)[0] - self._points

    def _guarded(self, state: State) -> float:
        """A piece that the game hangs on wants friends all round it."""
        outlook, occupants, forces = self._outlook, state.columns[OCCUPANTS], self._briefing.forces
        homes = (forces.place(each, state) for each in outlook.wards)
        ways = (occupants[each.index] for at in homes if at for each in at.neighbours)
        return -weights.GUARDING * sum(not any(it in outlook.ours for it in each) for each in ways)

    def _held(self, state: State) -> float:
        """Standing in a goal keeps it, or wins it when the score is next counted."""
        return fsum([self._holding(each, state) * it for each, it in self._outlook.goals.items()])

    def _holding(self, goal: Place, state: State) -> float:
        outlook, there = self._outlook, state.columns[OCCUPANTS][goal.index]
        if not there:
            near = state.nearby[goal] if outlook.plans and outlook.ahead.enemy_acts else ()
            is_open = any(each in outlook.theirs for each in near)
            return -weights.EVICTING * weights.STEPPING_BACK if is_open else 0
        holding = weights.HOLDING if outlook.plans else weights.GREEDY_HOLDING
        evicting = weights.EVICTING if outlook.plans else weights.GREEDY_EVICTING
        share = 0.0
        if defenders := [each for each in there if each in outlook.theirs]:
            share = -evicting - self._firmness(goal, defenders, state)
        if any(each in outlook.ours for each in there):
            kept = 1 - weights.IN_DANGER * outlook.threats.risk(goal, state)
            share += holding * outlook.exposure[goal] * kept
        return share

    def _firmness(self, goal: Place, defenders: list[Piece], state: State) -> float:
        """The enemy holds a goal less well, the more strength stands round it for turns to come."""
        outlook, power = self._outlook, self._briefing.forces.power
        if not (outlook.plans and outlook.ahead.turns):
            return 0
        besiegers = fsum(
            [power(each, state) for each in state.nearby[goal] if each in outlook.ours]
        )
        odds = besiegers / fsum([power(each, state) for each in defenders])
        return weights.BESIEGING * max(1 - odds / weights.ODDS_TO_STORM, 0)

    def _advised(self, machine: Trial) -> float:
        return fsum([self._followed(each, machine) for each in self._briefing.advice])

    def _followed(self, maxim: Maxim, machine: Trial) -> float:
        """What the player has by one rule of advice, less what the others have."""
        briefing, outlook, kind = self._briefing, self._outlook, maxim.subject.type
        subjects: dict[Value, Value]
        if isinstance(kind, Kind):
            subjects = {
                each: owner
                for each, owner in outlook.owners.items()
                if owner and kind.name in each.kinds and briefing.forces.place(each, machine.state)
            }
        else:
            players = briefing.players.members.values() if kind is briefing.players else ()
            subjects = {each: each for each in players}
        total = 0.0
        for subject, owner in subjects.items():
            try:
                value = as_float(machine.evaluate(maxim.value, {maxim.subject: subject}))
            except HexlexError as failure:
                why = failure.diagnostics[0].message
                message = f"the advice `{maxim.name}` has no value for {subject}: {why}"
                suggestion = "give it one in every position, as with `... if COND else 0`"
                raise AdviceError(
                    error("bad-advice", message, maxim.value.span, suggestion)
                ) from None
            total += value if owner is briefing.player else -value
        return total
