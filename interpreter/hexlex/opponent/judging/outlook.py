"""The situation as a phase begins: the time that is left, the objectives and the threats."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import fsum

from hexlex.core.values import Piece, Place, Value
from hexlex.opponent.judging import weights
from hexlex.opponent.judging.forecast import MOST_TURNS, Future, forecast
from hexlex.opponent.judging.threats import Threats
from hexlex.opponent.reading.briefing import Briefing
from hexlex.opponent.reading.ground import Going
from hexlex.opponent.trial import Trial
from hexlex.runtime.requests import Act, Offer, Request
from hexlex.runtime.state import OCCUPANTS, State


@dataclass(frozen=True)
class Objective:
    """Where a piece is bound: `costs` to there from each place, and the worth of a unit saved."""

    goal: Place | None  # None is the nearest enemy.
    costs: list[float]
    pull: float
    start: float


class Outlook:
    """Unless it `plans`, each piece makes for the nearest goal, and no threat is seen.

    `earlier` are the game's latest answers.
    """

    def __init__(
        self, briefing: Briefing, machine: Trial, earlier: Sequence[Value] = (), *, plans: bool
    ) -> None:
        self.briefing, self.plans = briefing, plans
        forces, state = briefing.forces, machine.state.copy()
        self._state = state
        self._ways: dict[object, list[float]] = {}
        self.owners: dict[Piece, Value] = {it: forces.owner(it, machine) for it in forces.pieces}
        self.ours = {each: None for each, it in self.owners.items() if it is briefing.player}
        self.theirs = {
            each: None for each, it in self.owners.items() if it and each not in self.ours
        }
        self._friends = self._placed(self.ours)
        self.enemies = self._placed(self.theirs)
        beset = (each for each in briefing.weak_spots if plans and self._is_beset(each))
        #: The places that matter, each with its worth.
        self.goals = briefing.goals | dict.fromkeys(beset, weights.WEAK_SPOT * briefing.size)
        self.wards = [each for each in briefing.prizes if plans and each in self.ours]
        self.ahead = ahead = forecast(briefing, machine) if plans else Future()
        #: Pieces count for less as the end nears, and the verdict for more.
        self.material = min(1.0, 0.15 + weights.WORTH_A_TURN * ahead.turns)
        self.verdict = briefing.verdict * 3 / (1 + ahead.turns * ahead.turns)
        #: A place that is won early may be lost again.
        self.stake = weights.STAKE / (1 + weights.TRANSIENCE * ahead.turns) if plans else 1.0
        self.caution = self.material * (
            weights.CAUTION if ahead.is_won else weights.CAUTION_WHEN_BEHIND
        )
        feared = self.enemies if plans and ahead.enemy_acts else {}
        self.threats = Threats(briefing, state, self.ours, feared)
        self._approach = {
            goal: {each: self._turns(each, at, (goal,)) for each, at in self.enemies.items()}
            for goal in (self.goals if plans else ())
        }
        self.exposure = {goal: self._exposure(goal) for goal in self.goals}
        #: An enemy near a goal is worth more.
        self.importance = {
            each: 1
            + weights.NEAR_A_GOAL / (1 + 2 * min(turns[each] for turns in self._approach.values()))
            for each in (self.enemies if self._approach else ())
        }
        #: A player who is losing stakes everything on a place where a crowd wins outright.
        self.stronghold = self._within_reach() if plans and not ahead.is_won else None
        self.stake *= weights.BESIDE_A_STRONGHOLD if self.stronghold else 1
        is_hunting = plans and briefing.prizes and not self.goals
        self._roaming = self._lately_moved(machine.request, earlier) if is_hunting else {}
        self.objectives = self._shared_out() if briefing.world.places else {}

    def _placed(self, pieces: dict[Piece, None]) -> dict[Piece, Place]:
        places = ((each, self.briefing.forces.place(each, self._state)) for each in pieces)
        return {each: place for each, place in places if place}

    def _turns(self, piece: Piece, start: Place, goals: tuple[Place, ...]) -> float:
        ground = self.briefing.ground
        return ground.going(piece, self._state).costs_to(goals)[start.index] / ground.pace(piece)

    def _is_beset(self, place: Place) -> bool:
        """Whether a quarter of the enemy's army is within a move of it."""
        near = sum(self._turns(each, at, (place,)) <= 1 for each, at in self.enemies.items())
        return 4 * near >= len(self.enemies)

    def _within_reach(self) -> Place | None:
        """A stronghold that half the army can reach in the turns that are left."""
        friends, left = self._friends, self.ahead.turns + 1
        for place in self.briefing.strongholds:
            in_time = sum(self._turns(it, at, (place,)) <= left for it, at in friends.items())
            if 2 * in_time >= len(friends):
                return place
        return None

    def _is_held(self, goal: Place) -> bool:
        there = self._state.columns[OCCUPANTS][goal.index]
        if any(each in self.theirs for each in there):
            return False
        holder = self.briefing.holder(goal, self._state)
        return holder is self.briefing.player or (not holder and bool(there))

    def _is_manned(self, place: Place) -> bool:
        return bool(self._state.columns[OCCUPANTS][place.index])

    def _exposure(self, goal: Place) -> float:
        """How much it matters to stand in a goal, from 0 to 1."""
        soonest = min(self._approach.get(goal, {}).values(), default=3)
        threats = self.threats
        is_threatened = goal.index in (threats.against if self._is_manned(goal) else threats.open)
        exposure = self.ahead.enemy_acts * (1.0 if is_threatened else 0.2 if soonest <= 2 else 0.03)
        return exposure if self.briefing.holders else max(exposure, 0.7)

    def station(self, piece: Piece, place: Place, state: State) -> tuple[float, float]:
        """What it is worth to have a piece there: for the ground gained, and for its safety."""
        worth = self.briefing.forces.worth(piece, state)
        safety = -self.caution * worth * self.threats.risk(place, state, piece)
        return self.ground(piece, place, state), safety

    def ground(self, piece: Piece, place: Place, state: State) -> float:
        """What a piece has gained by coming there."""
        objective = self.objectives.get(piece)
        gain = objective.pull * (objective.start - objective.costs[place.index]) if objective else 0
        is_next = not self.plans and any(each in self.theirs for each in state.nearby[place])
        return gain + 0.05 * is_next

    # ---- Objectives

    def _shared_out(self) -> dict[Piece, Objective]:
        briefing, friends = self.briefing, self._friends
        if self.stronghold:
            return {it: self._objective(it, self.stronghold, (self.stronghold,)) for it in friends}
        wanted = [each for each in self.goals if not self._is_held(each)]
        prizes = [at for each, at in self.enemies.items() if self.plans and each in briefing.prizes]
        enemies = sorted({*(prizes or self.enemies.values())}) or briefing.front
        anywhere = tuple(wanted or self.goals or enemies)
        is_shared = self.plans and self.goals
        loose = (each for each in self.ours if anywhere and not (is_shared and each in friends))
        found = {each: self._objective(each, None, self._prey(each) or anywhere) for each in loose}
        if not is_shared:
            return found
        needs = {each: self._need(each, is_wanted=each in wanted) for each in self.goals}
        sent = dict.fromkeys(needs, 0.0)
        bids = {
            piece: {goal: self._appeal(piece, at, goal, is_wanted=goal in wanted) for goal in needs}
            for piece, at in friends.items()
        }
        while bids:  # The best match is made first, and each makes its goal less pressing.
            filled = {goal: sent[goal] / need for goal, need in needs.items()}
            rates = {goal: 1 / (needs[goal] * (1 + it * it * it)) for goal, it in filled.items()}
            piece, goal = max(
                ((piece, goal) for piece in bids for goal in needs),
                key=lambda pair: bids[pair[0]][pair[1]] * rates[pair[1]],
            )
            del bids[piece]
            sent[goal] += briefing.forces.power(piece, self._state)
            found[piece] = self._objective(piece, goal, (goal,))
        return found

    def _lately_moved(self, offer: Request | None, earlier: Sequence[Value]) -> dict[Piece, Place]:
        """The enemies that have made a move of the sort that is now on offer."""
        offered = {each.action for each in offer.acts} if isinstance(offer, Offer) else set()
        marches = {it: each for it, each in self.briefing.marches.items() if it in offered}
        moves = (each for each in earlier if isinstance(each, Act) and each.action in marches)
        moved = {each.arguments[marches[each.action].piece_at] for each in moves}
        return {each: at for each, at in self.enemies.items() if each in moved}

    def _prey(self, piece: Piece) -> tuple[Place, ...]:
        """A strong piece hunts the weaker ones that roam, and leaves a prize to cheaper ones."""
        power = partial(self.briefing.forces.power, state=self._state)
        if not self._roaming or power(piece) <= weights.HUNTER:
            return ()
        return tuple(sorted({at for it, at in self._roaming.items() if power(it) < power(piece)}))

    def _need(self, goal: Place, *, is_wanted: bool) -> float:
        """The power that it takes to win a goal, or to keep it."""
        power = self.briefing.forces.power
        near = fsum(
            power(each, self._state) / (1 + turns * turns * (2 if is_wanted else 0.5))
            for each, turns in self._approach[goal].items()
        )
        return 0.7 + near * (weights.TO_TAKE if is_wanted else weights.TO_KEEP)

    def _appeal(self, piece: Piece, at: Place, goal: Place, *, is_wanted: bool) -> float:
        turns, left = self._turns(piece, at, (goal,)), self.ahead.turns + 1
        appeal = self.goals[goal] / (1 + turns / 2) * (1 if turns <= left + 0.3 else 0.05)
        if is_wanted:
            return appeal * (0.5 if self.ahead.is_won else 1)
        soonest = min(self._approach[goal].values(), default=MOST_TURNS)
        appeal *= 1 if self.ahead.is_won else weights.KEEPING_WHEN_BEHIND
        return appeal / (1 + soonest * soonest / 4) * (1 if soonest <= left + 0.3 else 0.05)

    def _costs(self, going: Going, pace: float, places: tuple[Place, ...]) -> list[float]:
        """With the enemy in the way."""
        if (key := (going, pace, places)) not in self._ways:
            held = [*self.enemies.values()]
            fronts = held if self.briefing.is_grid else []
            zones = (it for at in fronts for it in at.neighbours if going.has_zones)
            delays = {each.index: pace * weights.DELAY_BY_A_ZONE for each in zones}
            delays |= {each.index: pace * weights.DELAY_BY_AN_ENEMY for each in held}
            # Those who come late must go round to the sides of an enemy that are still free.
            sides = {it for at in places if at in fronts for it in at.neighbours}
            for each in sides.intersection(self._friends.values()):
                delays[each.index] = pace * weights.DELAY_BY_A_FRIEND
            self._ways[key] = going.costs_past(places, delays)
        return self._ways[key]

    def _screening(self, going: Going, goal: Place) -> list[float]:
        """To keep a goal, a piece stands near it on the enemy's way there, and not behind it."""
        if (key := (going, goal)) not in self._ways:
            home = going.costs_to((goal,))
            front = going.costs_to(tuple(sorted({*self.enemies.values()})))
            self._ways[key] = [
                back + weights.SCREENING * min(back + ahead - front[goal.index], 4 * going.usual)
                for back, ahead in zip(home, front, strict=True)
            ]
        return self._ways[key]

    def _objective(self, piece: Piece, goal: Place | None, places: tuple[Place, ...]) -> Objective:
        ground, at = self.briefing.ground, self._friends.get(piece)
        going, pace = ground.going(piece, self._state), ground.pace(piece)
        costs = self._costs(going, pace, places) if self.plans else going.costs_to(places)
        if goal and goal in self.goals and self.enemies and self._is_held(goal):
            costs = self._screening(going, goal)
        start = costs[at.index] if at else sorted(costs)[len(costs) * 9 // 10]
        pull = weights.PULL if self.plans else weights.GREEDY_PULL
        if self.plans and not self.ahead.is_won:
            pull = weights.PULL_WHEN_BEHIND + weights.HURRY * min(
                1.0, (1 + 2 * start / pace) / (self.ahead.turns + 2)
            )
        if not self.ahead.turns:
            pull = weights.LAST_PULL
        worth = self.briefing.forces.worth(piece, self._state)
        return Objective(goal, costs, pull * worth / pace, start)
